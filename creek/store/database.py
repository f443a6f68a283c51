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
from typing import NamedTuple

from creek.cases.snapshot import Snapshot
from creek.errors import StoreError
from creek.exports import refuse_existing, whole_file
from creek.semnet.net import Net
from creek.store import checksums, connections
from creek.store.checksums import Sums, checksum
from creek.store.columns import blobs_of, cases_of
from creek.store.connections import DAMAGED, FOREIGN, PATIENCE, InMemory, OnDisk, explained
from creek.store.delta import Delta, Row
from creek.store.history import Entry

FORMAT = 1
APPLICATION_ID = 0x4352454B  # "CREK"

_RECENT_CASES = 500
"""Changed cases are kept as entries, until there are so many that the columns are rewritten."""

_RECENT_BYTES = 200_000
"""A reader that is behind by more history than this loads the file afresh."""

_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE entries (kind TEXT, key TEXT, body TEXT, PRIMARY KEY (kind, key)) WITHOUT ROWID",
    "CREATE TABLE columns (attribute TEXT, part TEXT, encoding TEXT, data BLOB)",
    "CREATE TABLE history (revision INTEGER PRIMARY KEY, action TEXT, summary TEXT, author TEXT, "
    "time TEXT, reason TEXT, inverse BLOB)",
)
_CASES = "FROM entries WHERE kind = 'cases'"
_ENTRY = "SELECT * FROM entries WHERE kind = ? AND key = ?"


class Version(NamedTuple):
    """Which state a file is in. The sums tell it from another file's at the same revision."""

    revision: int
    sums: Sums | None


class Database:
    """An open knowledge base. Threads may share it, and processes its file."""

    def __init__(self, name: str, path: Path | None) -> None:
        self.name, self.path = name, path
        self._connections = OnDisk(path) if path else InMemory()
        self._thread = threading.local()
        self._closed = False

    @classmethod
    def in_memory(cls, snapshot: Snapshot, entry: Entry) -> Database:
        """A new database whose first revision is `snapshot`."""
        database = cls(snapshot.name, None)
        with database.transaction(writing=True) as connection:
            for statement in _SCHEMA:
                connection.execute(statement)
            delta = Delta.between(Snapshot("", Net(types={})), snapshot)
            sums = Sums(
                _write_entries(connection, list(delta.rows())),
                _write_columns(connection, snapshot),
                _write_history(connection, entry, Delta()),
            )
            checksums.record(connection, entry.revision, sums)
        return database

    @classmethod
    def open(cls, path: Path, name: str) -> Database:
        """An existing file, which opening never alters."""
        if connections.is_anothers(path, APPLICATION_ID):
            raise _foreign(path)
        return cls(name, path)

    def save(self, path: Path, *, overwrite: bool) -> None:
        """Copy it, history and all, to a file that appears whole or not at all."""
        refuse_existing(path, overwrite)
        with (
            explained(path),
            connections.retiring(path),
            whole_file(path, overwrite=overwrite) as draft,
            self.transaction() as connection,
            explained(path),
            closing(sqlite3.connect(draft)) as copy,
        ):
            copy.execute("PRAGMA journal_mode = OFF")
            connection.backup(copy)

    def detached(self) -> Database:
        """A copy in memory, which needs the file no more."""
        copy = Database(self.name, None)
        with self.transaction() as connection, copy.transaction() as target:
            target.commit()  # SQLite copies into no open transaction.
            connection.backup(target)
        return copy

    def close(self) -> None:
        """Let go of the file."""
        self._closed = True
        self._connections.close()

    @contextmanager
    def transaction(
        self, *, writing: bool = False, patience: float = PATIENCE
    ) -> Iterator[sqlite3.Connection]:
        """Inside, no other writer's work shows. What is written is kept only if all goes well."""
        if outer := getattr(self._thread, "connection", None):
            yield outer
            return
        if self._closed:
            raise StoreError(f"{self.name} has been closed. Open it again.")
        place = self.path or self.name
        with explained(place), self._connections.transaction(writing, patience) as connection:
            try:
                self._thread.connection = connection
                yield connection
            finally:
                self._thread.connection = None

    def stamp(self) -> object:
        """While this stays the same, so does `version`. It costs microseconds, and never waits."""
        return object() if self._closed else self._connections.stamp()

    def version(self) -> Version:
        """The latest revision, whoever made it."""
        with self.transaction() as connection:
            if connection.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
                raise _foreign(self.path)
            if (format_ := connection.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
                raise StoreError(
                    f"{self.path} has format {format_}, and this creek reads up to {FORMAT}. "
                    "Upgrade creek."
                )
            (revision,) = connection.execute("SELECT max(revision) FROM history").fetchone()
            return Version(revision, checksums.recorded(connection, revision))

    def load(self) -> Snapshot:
        """The latest snapshot, from a file that is sound throughout."""
        with self.transaction() as connection, self._decoding():
            version, select = self.version(), connection.execute
            if not _is_sound(connection, version):
                raise self._damaged()
            cases = cases_of(select("SELECT attribute, part, encoding, data FROM columns"))
            delta = Delta.from_rows(select("SELECT kind, key, body FROM entries").fetchall())
            bare = Snapshot(self.name, Net(types={}), cases=cases, revision=version.revision)
            return delta.apply(bare)

    def follow(self, seen: Snapshot, version: Version) -> Snapshot:
        """`load`, given the snapshot of an earlier version. A few changes are read alone."""
        with self.transaction() as connection, self._decoding():
            rows = _changed_since(connection, version)
            if rows is None:
                return self.load()
            latest = Delta.from_rows(rows).apply(seen)
            return dataclasses.replace(latest, revision=self.version().revision)

    def history(self) -> list[Entry]:
        """Every revision, the oldest first."""
        columns = ", ".join(field.name for field in dataclasses.fields(Entry))
        with self.transaction() as connection:
            rows = connection.execute(f"SELECT {columns} FROM history ORDER BY revision")
            return [Entry(*row) for row in rows]

    def inverse(self, revision: int) -> Delta:
        """What undoes a revision."""
        with self.transaction() as connection, self._decoding():
            query = "SELECT inverse FROM history WHERE revision = ?"
            (packed,) = connection.execute(query, [revision]).fetchone()
            return Delta.from_rows(_unpacked(packed))

    def append(self, entry: Entry, delta: Delta, before: Snapshot, after: Snapshot) -> None:
        """Write the revision that follows `before`."""
        with self.transaction(writing=True) as connection:
            sums = checksums.recorded(connection, before.revision) or checksums.counted(connection)
            entries, columns, history = sums
            recent = connection.execute(f"SELECT count(*) {_CASES}").fetchone()[0] + len(
                delta.cases
            )
            written = delta
            if recent > _RECENT_CASES or after.schema.kinds != before.schema.kinds:
                entries -= checksum(connection.execute(f"SELECT * {_CASES}"))
                connection.execute(f"DELETE {_CASES}")
                columns = _write_columns(connection, after)
                written = dataclasses.replace(delta, cases={})
            entries += _write_entries(connection, list(written.rows()))
            history += _write_history(connection, entry, delta.inverse(before))
            checksums.record(connection, entry.revision, Sums(entries, columns, history))

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, LookupError, TypeError, zlib.error) as error:
            raise self._damaged() from error

    def _damaged(self) -> StoreError:
        return StoreError(f"{self.path or self.name}: {DAMAGED}.")


def _foreign(path: Path | None) -> StoreError:
    return StoreError(f"{path} is not a knowledge base. {FOREIGN}.")


def _is_sound(connection: sqlite3.Connection, version: Version) -> bool:
    select = connection.execute
    return (
        select("PRAGMA quick_check(1)").fetchone() == ("ok",)
        and select("SELECT count(*) - 1 FROM history").fetchone() == (version.revision,)
        and (version.sums is None or version.sums == checksums.counted(connection))
    )


def _unpacked(inverse: bytes) -> list[Row]:
    return json.loads(zlib.decompress(inverse))


def _changed_since(connection: sqlite3.Connection, version: Version) -> list[Row] | None:
    """The present entries for what later revisions touched; `None` if entries cannot tell."""
    if not version.sums or version.sums != checksums.recorded(connection, version.revision):
        return None
    later = f"FROM history WHERE revision > {version.revision}"
    if connection.execute(f"SELECT total(length(inverse)) {later}").fetchone()[0] > _RECENT_BYTES:
        return None
    inverses = connection.execute(f"SELECT inverse {later} ORDER BY revision").fetchall()
    rows = []
    for kind, key in dict.fromkeys((k, key) for (i,) in inverses for k, key, _ in _unpacked(i)):
        row = connection.execute(_ENTRY, [kind, key]).fetchone()
        if row is None and kind == "cases":
            return None  # It has gone into the columns.
        rows.append(row or (kind, key, None))
    return rows


def _write_entries(connection: sqlite3.Connection, rows: list[Row]) -> int:
    """Returns what that adds to the table's checksum, as `_write_history` does."""
    old = checksum(held for row in rows for held in connection.execute(_ENTRY, row[:2]))
    # A removed case must stay listed, to hide its row in the columns.
    kept = [row for row in rows if row[2] is not None or row[0] == "cases"]
    gone = [row[:2] for row in rows if row[2] is None and row[0] != "cases"]
    connection.executemany("REPLACE INTO entries VALUES (?, ?, ?)", kept)
    connection.executemany("DELETE FROM entries WHERE kind = ? AND key = ?", gone)
    return checksum(kept) - old


def _write_columns(connection: sqlite3.Connection, snapshot: Snapshot) -> int:
    """Returns the table's checksum."""
    for attribute in snapshot.schema.texts:
        snapshot.cases.words(attribute.id)
    connection.execute("DELETE FROM columns")
    total = 0
    for blob in blobs_of(snapshot.cases):
        connection.execute("INSERT INTO columns VALUES (?, ?, ?, ?)", blob)
        total += checksum([blob])
    return total


def _write_history(connection: sqlite3.Connection, entry: Entry, inverse: Delta) -> int:
    packed = zlib.compress(json.dumps(list(inverse.rows())).encode(), 1)
    row = (*dataclasses.astuple(entry), packed)
    connection.execute("INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    return checksum(connection.execute("SELECT * FROM history WHERE revision = ?", row[:1]))
