"""The `.creek` file: one SQLite database, in which every revision is one transaction."""

from __future__ import annotations

import dataclasses
import json
import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from creek.cases.snapshot import Snapshot
from creek.errors import StoreError
from creek.exports import whole_file
from creek.semnet.net import Net
from creek.store.columns import blobs_of, cases_of
from creek.store.delta import Delta
from creek.store.history import Entry

FORMAT = 1
APPLICATION_ID = 0x4352454B  # "CREK"

_RECENT_CASES = 500
"""Changed cases are kept as entries, until there are so many that the columns are rewritten."""

_WAIT_SECONDS = 120
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE entries (kind TEXT, key TEXT, body TEXT, PRIMARY KEY (kind, key)) WITHOUT ROWID;
CREATE TABLE columns (attribute TEXT, part TEXT, encoding TEXT, data BLOB);
CREATE TABLE history (
    revision INTEGER PRIMARY KEY, action TEXT, summary TEXT, author TEXT, time TEXT, reason TEXT,
    inverse BLOB
);
"""
_REMEDIES = {
    "SQLITE_FULL": "Free some disk space, and try again",
    "SQLITE_READONLY": "Copy it to a place where you may write",
    "SQLITE_CANTOPEN": "Check that you may read it, and write in its folder",
    "SQLITE_BUSY": "Another program is changing it; try again when that has finished",
    "SQLITE_NOTADB": "Make a knowledge base from records with `creek build`",
    "SQLITE_CORRUPT": "It is damaged or cut short; restore it from a copy",
}


class Database:
    """An open knowledge base. Threads may share it, and processes its file."""

    def __init__(self, name: str, path: Path | None) -> None:
        self.name, self.path = name, path
        self._lock = threading.RLock()
        with self._guarded():
            uri = f"{path.resolve().as_uri()}?mode=rw" if path else ":memory:"
            self._connection = sqlite3.connect(
                uri, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
            )

    @classmethod
    def in_memory(cls, snapshot: Snapshot, entry: Entry) -> Database:
        """A new database whose first revision is `snapshot`."""
        database = cls(snapshot.name, None)
        database._connection.executescript(_SCHEMA)
        with database.transaction(writing=True):
            database._write_entries(Delta.between(Snapshot("", Net(types={})), snapshot))
            database._write_columns(snapshot)
            database._write_history(entry, Delta())
        return database

    @classmethod
    def open(cls, path: Path, name: str) -> Database:
        """An existing file, which opening never alters."""
        database = cls(name, path)
        with database._guarded():
            (application,) = database._connection.execute("PRAGMA application_id").fetchone()
            (version,) = database._connection.execute("PRAGMA user_version").fetchone()
        if application != APPLICATION_ID:
            raise StoreError(f"{path} is not a knowledge base. {_REMEDIES['SQLITE_NOTADB']}.")
        if version > FORMAT:
            raise StoreError(
                f"{path} has format {version}, and this creek reads up to {FORMAT}. Upgrade creek."
            )
        return database

    def save(self, path: Path, *, overwrite: bool) -> None:
        """Copy it, history and all, to a file that appears whole or not at all."""
        with whole_file(path, overwrite=overwrite) as draft, self._guarded(path):
            draft.touch()
            with closing(sqlite3.connect(draft)) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                self._connection.backup(copy)
            # SQLite would play a killed writer's journal back into the new file.
            Path(f"{path}-journal").unlink(missing_ok=True)

    def close(self) -> None:
        """Let go of the file."""
        self._connection.close()

    @contextmanager
    def transaction(self, *, writing: bool = False) -> Iterator[None]:
        """Inside, no other writer's work shows. What is written is kept only if all goes well."""
        with self._guarded():
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            with self._connection:
                yield

    def revision(self) -> int:
        """The latest revision, whoever made it."""
        with self._guarded():
            return int(self._connection.execute("SELECT max(revision) FROM history").fetchone()[0])

    def load(self) -> Snapshot:
        """The latest snapshot."""
        with self.transaction():
            select = self._connection.execute
            try:
                cases = cases_of(select("SELECT attribute, part, encoding, data FROM columns"))
                delta = Delta.from_rows(select("SELECT kind, key, body FROM entries").fetchall())
            except (ValueError, KeyError, TypeError) as error:
                raise StoreError(f"{self.path}: {_REMEDIES['SQLITE_CORRUPT']}.") from error
            bare = Snapshot(self.name, Net(types={}), cases=cases, revision=self.revision())
        return delta.apply(bare)

    def history(self) -> list[Entry]:
        """Every revision, the oldest first."""
        columns = ", ".join(field.name for field in dataclasses.fields(Entry))
        with self._guarded():
            rows = self._connection.execute(f"SELECT {columns} FROM history ORDER BY revision")
            return [Entry(*row) for row in rows]

    def inverse(self, revision: int) -> Delta:
        """What undoes a revision."""
        with self._guarded():
            query = "SELECT inverse FROM history WHERE revision = ?"
            (packed,) = self._connection.execute(query, [revision]).fetchone()
        return Delta.from_rows(json.loads(zlib.decompress(packed)))

    def append(self, entry: Entry, delta: Delta, before: Snapshot, after: Snapshot) -> None:
        """Write a revision. The caller holds a writing transaction."""
        query = "SELECT count(*) FROM entries WHERE kind = 'cases'"
        (recent,) = self._connection.execute(query).fetchone()
        if recent + len(delta.cases) > _RECENT_CASES or after.schema.kinds != before.schema.kinds:
            self._write_entries(dataclasses.replace(delta, cases={}))
            self._write_columns(after)
        else:
            self._write_entries(delta)
        self._write_history(entry, delta.inverse(before))

    def _write_entries(self, delta: Delta) -> None:
        rows = list(delta.rows())
        self._connection.executemany("REPLACE INTO entries VALUES (?, ?, ?)", rows)
        # A removed case must stay listed, to hide its row in the columns.
        gone = [(kind, key) for kind, key, body in rows if body is None and kind != "cases"]
        self._connection.executemany("DELETE FROM entries WHERE kind = ? AND key = ?", gone)

    def _write_columns(self, snapshot: Snapshot) -> None:
        for attribute in snapshot.schema.texts:
            snapshot.cases.words(attribute.id)
        self._connection.execute("DELETE FROM entries WHERE kind = 'cases'")
        self._connection.execute("DELETE FROM columns")
        blobs = blobs_of(snapshot.cases)
        self._connection.executemany("INSERT INTO columns VALUES (?, ?, ?, ?)", blobs)

    def _write_history(self, entry: Entry, inverse: Delta) -> None:
        packed = zlib.compress(json.dumps(list(inverse.rows())).encode(), 1)
        row = (*dataclasses.astuple(entry), packed)
        self._connection.execute("INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    @contextmanager
    def _guarded(self, path: Path | None = None) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except sqlite3.Error as error:
                code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
                remedy = _REMEDIES.get(code, "Check the file and the disk, and try again")
                place = path or self.path or self.name
                cause = str(error).rstrip(".")
                raise StoreError(f"{place}: {cause}. Nothing was changed. {remedy}.") from error
