"""The `.creek` file: one SQLite database, in which every revision is one transaction."""

from __future__ import annotations

import dataclasses
import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from creek.cases.model.snapshot import Snapshot
from creek.core.errors import StoreError
from creek.core.safe_files import refuse_existing, whole_file
from creek.store import connections, tables, vectors
from creek.store.connections import DAMAGED, FOREIGN, PATIENCE, InMemory, OnDisk, explained
from creek.store.delta import Delta
from creek.store.history import Entry
from creek.store.tables import APPLICATION_ID, FORMAT, Version


class Database:
    """The SQLite database of a knowledge base. Threads may share it, and processes its file."""

    def __init__(self, name: str, path: Path | None) -> None:
        self.name, self.path = name, path
        self._connections = OnDisk(path) if path else InMemory()
        self._thread = threading.local()
        self._closed = False

    @classmethod
    def in_memory(cls, snapshot: Snapshot, entry: Entry) -> Database:
        """Create a database in memory, whose first revision is `snapshot`."""
        database = cls(snapshot.name, None)
        with database.transaction(writing=True) as connection:
            tables.create(connection, snapshot, entry)
        return database

    @classmethod
    def open(cls, path: Path, name: str) -> Database:
        """Open an existing file, without altering it."""
        if connections.is_anothers(path, APPLICATION_ID):
            raise _foreign(path)
        return cls(name, path)

    def save(self, path: Path, *, overwrite: bool) -> None:
        """Copy the database and its history to a file, which appears whole or not at all."""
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
        """Return a copy in memory, which no longer needs the file."""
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
        """Isolate a block from other writers. Its writes are committed only if it succeeds."""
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
        """Return a token that changes whenever `version` does. It is quick, and never waits."""
        return object() if self._closed else self._connections.stamp()

    def version(self) -> Version:
        """Return the version of the latest revision, whoever made it."""
        with self.transaction() as connection:
            if connection.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
                raise _foreign(self.path)
            if (format_ := connection.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
                raise StoreError(
                    f"{self.path} has format {format_}, and this creek reads up to {FORMAT}. "
                    "Upgrade creek."
                )
            return tables.read_version(connection)

    def load(self) -> Snapshot:
        """Return the latest snapshot, after checking the whole file for damage."""
        with self.transaction() as connection, self._decoding():
            return tables.read_snapshot(connection, self.name, self.version())

    def follow(self, seen: Snapshot, version: Version) -> Snapshot:
        """Return the latest snapshot, given an earlier one. After few changes, read only those."""
        with self.transaction() as connection, self._decoding():
            rows = tables.changed_since(connection, version)
            if rows is None:
                return self.load()
            latest = Delta.from_rows(rows).apply(seen)
            encoded = vectors.read(connection, seen.vectors)
            return dataclasses.replace(latest, revision=self.version().revision, vectors=encoded)

    def history(self) -> list[Entry]:
        """Return every revision, the oldest first."""
        with self.transaction() as connection:
            return tables.read_history(connection)

    def inverse(self, revision: int) -> Delta:
        """Return the delta that undoes a revision."""
        with self.transaction() as connection, self._decoding():
            return tables.read_inverse(connection, revision)

    def append(self, entry: Entry, delta: Delta, before: Snapshot, after: Snapshot) -> None:
        """Write the revision that follows `before`. A file of an older format is migrated first."""
        with self.transaction(writing=True) as connection:
            with self._decoding():
                tables.upgrade(connection, before)
            tables.append(connection, entry, delta, before, after)

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, LookupError, TypeError, zlib.error) as error:
            raise self._damaged() from error

    def _damaged(self) -> StoreError:
        return StoreError(f"{self.path or self.name}: {DAMAGED}")


def _foreign(path: Path | None) -> StoreError:
    return StoreError(f"{path} is not a knowledge base.", FOREIGN)
