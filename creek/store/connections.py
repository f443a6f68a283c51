"""Transactions on a SQLite file or in memory, for any number of threads and processes.

The file keeps SQLite's rollback journal, since a write-ahead log would make it three files and
need a writable folder. A writer then shuts readers out only while its commit goes to disk.
"""

from __future__ import annotations

import os
import sqlite3
import threading
import time
from collections.abc import Hashable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from creek.core import progress
from creek.core.errors import StoreError
from creek.core.messages import Operation, Phrase
from creek.core.safe_files import sqlite_uri

PATIENCE = 120.0
"""Seconds to wait for another process."""

DAMAGED = "It is damaged or cut short; restore it from a copy."
FOREIGN = Phrase("Make a knowledge base from records with {}.", Operation("build"))
_REMEDIES: dict[str, str | Phrase] = {
    "SQLITE_FULL": "Free some disk space, and try again.",
    "SQLITE_IOERR": "Check that the disk is sound and has space, and try again.",
    "SQLITE_READONLY": "Copy it to a place where you may write.",
    "SQLITE_READONLY_DBMOVED": "It was replaced meanwhile; try again.",
    "SQLITE_READONLY_ROLLBACK": "A change was cut short; someone who may write must open it once.",
    "SQLITE_CANTOPEN": "Check that it is there, that you may read it, and write in its folder.",
    "SQLITE_BUSY": "Another program is changing it; try again when that has finished.",
    "SQLITE_NOTADB": FOREIGN,
    "SQLITE_CORRUPT": DAMAGED,
    "SQLITE_CONSTRAINT": DAMAGED,
    "SQLITE_NOMEM": "Close other programs to free some memory, and try again.",
}
_OTHER_REMEDY = "Open it again; if that fails too, try a copy on a local disk."
_SIGNS_OF_DAMAGE = ("no such table", "no such column", "has no column", "unsupported file format")
"""SQLite gives these the same general code as errors that say nothing about the file."""

_LOCK_POLL = 0.002
"""Seconds between looks at another writer's lock: about the time of a small change."""


class UnavailableError(StoreError):
    """The file is locked or missing, perhaps only for the moment."""


@contextmanager
def explained(place: object) -> Iterator[None]:
    """Turn SQLite's errors into ones that name the place and the remedy."""
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorname", "")
        family = "_".join(code.split("_")[:2])
        remedy = _REMEDIES.get(code) or _REMEDIES.get(family)
        remedy = remedy or (DAMAGED if _shows_damage(error, code) else _OTHER_REMEDY)
        kind = UnavailableError if family in ("SQLITE_BUSY", "SQLITE_CANTOPEN") else StoreError
        cause = str(error).partition(" with text")[0].rstrip(".")
        raise kind(f"{place}: {cause}. Nothing was changed.", remedy) from error


def _shows_damage(error: Exception, code: str) -> bool:
    if code:
        return any(sign in str(error) for sign in _SIGNS_OF_DAMAGE)
    # Without a code it is Python that objects: to the bytes that it read, or to how it was called.
    return not isinstance(error, sqlite3.ProgrammingError | sqlite3.InterfaceError)


class InMemory:
    """A database in memory. It has one connection, with which threads take turns."""

    def __init__(self) -> None:
        self._connection = sqlite3.connect(
            ":memory:", isolation_level=None, check_same_thread=False
        )
        self._turn = threading.Lock()

    @contextmanager
    def transaction(self, writing: bool, patience: float) -> Iterator[sqlite3.Connection]:
        """Yield the connection, and commit if all goes well."""
        with self._turn, self._connection:
            self._connection.execute("BEGIN")
            yield self._connection

    def stamp(self) -> Hashable:
        """Return a constant token, since no other process can write here."""
        return 0

    def close(self) -> None:
        """Free the memory, once the running transaction is over."""
        with self._turn:
            self._connection.close()


class OnDisk:
    """A database in a file. Each transaction connects anew, in case the file was replaced."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._watcher: sqlite3.Connection | None = None
        self._watched = 0
        self._watching = threading.Lock()

    @contextmanager
    def transaction(self, writing: bool, patience: float) -> Iterator[sqlite3.Connection]:
        """Yield a connection that holds its lock, and commit if all goes well."""
        with closing(_locked(self._path, writing, patience)) as connection:
            (page,) = connection.execute("PRAGMA page_size").fetchone()
            # SQLite takes a last page that is cut short for one that ends in zeros.
            with suppress(OSError):
                if self._path.stat().st_size % page:
                    raise sqlite3.DatabaseError("it ends in the middle of a page")
            yield connection
            connection.commit()

    def stamp(self) -> Hashable:
        """Return a cheap token, which differs from the last one if the file may have changed."""
        with self._watching:
            try:
                status = self._path.stat()
                if self._watcher is None or status.st_ino != self._watched:
                    self._stop_watching()
                    self._watcher, self._watched = _connected(self._path), status.st_ino
                (commits,) = self._watcher.execute("PRAGMA data_version").fetchone()
            except (OSError, sqlite3.Error):
                return object()
            return self._watcher, commits, status.st_mtime_ns, status.st_ctime_ns

    def close(self) -> None:
        """Let go of the file."""
        with self._watching:
            self._stop_watching()

    def _stop_watching(self) -> None:
        if self._watcher:
            self._watcher.close()
        self._watcher = None


def is_anothers(path: Path, application_id: int) -> bool:
    """Return whether a file is another program's database, without touching even its journal."""
    options = "mode=ro&immutable=1"
    with suppress(sqlite3.Error), closing(_connected(path.resolve(), options)) as file:
        return bool(file.execute("PRAGMA application_id").fetchone() != (application_id,))
    return False


@contextmanager
def retiring(path: Path) -> Iterator[None]:
    """Make a file ready to be replaced: its writers have finished, and it has no journal.

    SQLite finds a journal by its name, and would play the old file's back into the new one.
    """
    path = path.resolve()
    with ExitStack() as lock:
        try:
            # Taking the lock rolls a killed writer's change back, so the old file stays whole.
            lock.enter_context(closing(_locked(path, True, PATIENCE)))
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if _is_busy(error):
                raise
        if not path.exists() or os.access(path, os.W_OK):
            with suppress(OSError):
                Path(f"{path}-journal").unlink()
        if os.name == "nt":
            lock.close()  # Windows replaces no file that is open, which is lock enough.
        yield


def _connected(path: Path, options: str = "mode=rw") -> sqlite3.Connection:
    uri = sqlite_uri(path, options)
    return sqlite3.connect(uri, timeout=0, isolation_level=None, check_same_thread=False, uri=True)


def _locked(path: Path, writing: bool, patience: float) -> sqlite3.Connection:
    """Return a connection in a transaction. It waits for the lock in Python, so Ctrl-C works."""
    deadline = time.monotonic() + patience
    while True:
        connection = _connected(path)
        try:
            if writing:
                # Changed pages that spilt to the file would shut readers out until the commit.
                connection.execute("PRAGMA cache_spill = OFF")
                connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            connection.execute("PRAGMA schema_version").fetchone()
            connection.execute(f"PRAGMA busy_timeout = {PATIENCE * 1000:.0f}")
            return connection
        except BaseException as error:
            connection.close()
            if not _is_busy(error) or time.monotonic() >= deadline:
                raise
        progress.report("waiting for another writer")
        time.sleep(_LOCK_POLL)


def _is_busy(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
