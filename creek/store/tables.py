"""The tables of a `.creek` file, read and written inside one transaction."""

from __future__ import annotations

import dataclasses
import sqlite3
from typing import NamedTuple

from creek.cases.model.snapshot import Snapshot
from creek.semnet.net import Net
from creek.store import checksums, migrations, vectors
from creek.store.checksums import Sums, checksum
from creek.store.columns import Blob, blobs_of, cases_of
from creek.store.delta import Delta, Row, packed, unpacked
from creek.store.history import Entry
from creek.text.vectors import Vectors

FORMAT = 2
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
    "time TEXT, reason TEXT, inverse BLOB, kind TEXT, folder TEXT)",
)
_CASES = "FROM entries WHERE kind = 'cases'"
_ENTRY = "SELECT * FROM entries WHERE kind = ? AND key = ?"
_ENTRY_FIELDS = ", ".join(field.name for field in dataclasses.fields(Entry))


class Version(NamedTuple):
    """The identity of a file's state. The checksums tell two files at one revision apart."""

    revision: int
    sums: Sums | None


def create(connection: sqlite3.Connection, snapshot: Snapshot, entry: Entry) -> None:
    """Make the tables, with `snapshot` as their first revision."""
    for statement in _SCHEMA:
        connection.execute(statement)
    delta = Delta.between(Snapshot("", Net(types={})), snapshot)
    sums = Sums(
        _write_entries(connection, list(delta.rows())),
        _write_columns(connection, snapshot),
        _write_history(connection, entry, Delta()),
    )
    checksums.record(connection, entry.revision, sums)
    vectors.write(connection, snapshot.vectors, Vectors())


def upgrade(connection: sqlite3.Connection, snapshot: Snapshot) -> None:
    """Migrate a file of an older format, whose latest revision is `snapshot`.

    Raises a `ValueError` if the file is not sound: new checksums would hide the damage.
    """
    if not migrations.is_format_1(connection):
        return
    if not _is_sound(connection, version := read_version(connection), []):
        raise ValueError(version)
    migrations.rewrite(connection)
    connection.execute(f"DELETE {_CASES}")
    _write_columns(connection, snapshot)
    checksums.record(connection, snapshot.revision, checksums.counted(connection))


def append(
    connection: sqlite3.Connection, entry: Entry, delta: Delta, before: Snapshot, after: Snapshot
) -> None:
    """Write the revision that follows `before`."""
    sums = checksums.recorded(connection, before.revision) or checksums.counted(connection)
    entries, columns, history = sums
    (recent,) = connection.execute(f"SELECT count(*) {_CASES}").fetchone()
    if recent + len(delta.cases) > _RECENT_CASES or after.schema.kinds != before.schema.kinds:
        entries -= checksum(connection.execute(f"SELECT * {_CASES}"))
        connection.execute(f"DELETE {_CASES}")
        columns = _write_columns(connection, after)
        written = dataclasses.replace(delta, cases={})
    else:
        written = dataclasses.replace(delta, serials=after.cases.serials_of(delta.cases))
    entries += _write_entries(connection, list(written.rows()))
    history += _write_history(connection, entry, delta.inverse(before))
    checksums.record(connection, entry.revision, Sums(entries, columns, history))
    vectors.write(connection, after.vectors, before.vectors)


def read_version(connection: sqlite3.Connection) -> Version:
    """Return the version of the latest revision."""
    (revision,) = connection.execute("SELECT max(revision) FROM history").fetchone()
    return Version(revision, checksums.recorded(connection, revision))


def read_snapshot(connection: sqlite3.Connection, name: str, version: Version) -> Snapshot:
    """Return the latest snapshot: the stored columns, with the entries applied to them.

    It raises `ValueError` if the file is damaged.
    """
    blobs = connection.execute("SELECT * FROM columns ORDER BY rowid DESC").fetchall()
    if not _is_sound(connection, version, blobs):
        raise ValueError(version)
    # Each blob is let go as it is decoded, so that the file is in memory only once.
    cases = cases_of(blobs.pop() for _ in range(len(blobs)))
    if migrations.is_format_1(connection):
        rows = migrations.read_entries(connection, cases.rows)
    else:
        rows = connection.execute("SELECT kind, key, body FROM entries").fetchall()
    delta = Delta.from_rows(rows)
    stored = Snapshot(name, Net(types={}), cases=cases, revision=version.revision)
    return dataclasses.replace(delta.apply(stored), vectors=vectors.read(connection, Vectors()))


def read_history(connection: sqlite3.Connection) -> list[Entry]:
    """Return every revision, the oldest first."""
    if migrations.is_format_1(connection):
        return migrations.read_history(connection)
    rows = connection.execute(f"SELECT {_ENTRY_FIELDS} FROM history ORDER BY revision")
    return [Entry(*row) for row in rows]


def read_inverse(connection: sqlite3.Connection, revision: int) -> Delta:
    """Return the delta that undoes a revision."""
    query = "SELECT inverse FROM history WHERE revision = ?"
    rows = unpacked(connection.execute(query, [revision]).fetchone()[0])
    if migrations.is_format_1(connection):
        rows = migrations.upgraded(connection, rows)
    return Delta.from_rows(rows)


def _is_sound(connection: sqlite3.Connection, version: Version, blobs: list[Blob]) -> bool:
    """Return whether every page, every revision and every checksum is as it was written."""
    select = connection.execute
    return (
        select("PRAGMA quick_check(1)").fetchone() == ("ok",)
        and select("SELECT count(*) - 1 FROM history").fetchone() == (version.revision,)
        and (version.sums is None or version.sums == checksums.counted(connection, blobs))
    )


def changed_since(connection: sqlite3.Connection, version: Version) -> list[Row] | None:
    """Return the present state of what later revisions touched, or `None` if entries lack it."""
    if migrations.is_format_1(connection):
        return None
    if not version.sums or version.sums != checksums.recorded(connection, version.revision):
        return None
    later = f"FROM history WHERE revision > {version.revision}"
    if connection.execute(f"SELECT total(length(inverse)) {later}").fetchone()[0] > _RECENT_BYTES:
        return None
    inverses = connection.execute(f"SELECT inverse {later} ORDER BY revision").fetchall()
    rows = []
    for kind, key in dict.fromkeys((k, key) for (i,) in inverses for k, key, _ in unpacked(i)):
        row = connection.execute(_ENTRY, [kind, key]).fetchone()
        if row is None and kind == "cases":
            return None  # It has gone into the columns.
        rows.append(row or (kind, key, None))
    return rows


def _write_entries(connection: sqlite3.Connection, rows: list[Row]) -> int:
    """Write the entries, and return what they add to the table's checksum."""
    old = checksum(held for row in rows for held in connection.execute(_ENTRY, row[:2]))
    # A removed case must stay listed, to hide its row in the columns.
    kept = [row for row in rows if row[2] is not None or row[0] == "cases"]
    gone = [row[:2] for row in rows if row[2] is None and row[0] != "cases"]
    connection.executemany("REPLACE INTO entries VALUES (?, ?, ?)", kept)
    connection.executemany("DELETE FROM entries WHERE kind = ? AND key = ?", gone)
    return checksum(kept) - old


def _write_columns(connection: sqlite3.Connection, snapshot: Snapshot) -> int:
    """Write the cases column by column, and return the table's checksum."""
    snapshot.analyse_narratives()
    connection.execute("DELETE FROM columns")
    total = 0
    for blob in blobs_of(snapshot.cases):
        connection.execute("INSERT INTO columns VALUES (?, ?, ?, ?)", blob)
        total += checksum([blob])
    return total


def _write_history(connection: sqlite3.Connection, entry: Entry, inverse: Delta) -> int:
    row = (*dataclasses.astuple(entry), packed(inverse.rows()))
    marks = ", ".join("?" * len(row))
    connection.execute(f"INSERT INTO history ({_ENTRY_FIELDS}, inverse) VALUES ({marks})", row)
    return checksum(connection.execute("SELECT * FROM history WHERE revision = ?", row[:1]))
