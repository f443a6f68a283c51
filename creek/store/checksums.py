"""Checksums of the file's tables. SQLite has none, and would hand on a changed byte as data."""

from __future__ import annotations

import sqlite3
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Sums(NamedTuple):
    """For each table, the sum of its rows' CRC-32, which a change updates from its own rows."""

    entries: int
    columns: int
    history: int


def checksum(rows: Iterable[Iterable[object]]) -> int:
    """Return the sum of the rows' CRC-32, which does not depend on their order."""
    total = 0
    for row in rows:
        crc = 0
        for cell in row:
            crc = zlib.crc32(cell if isinstance(cell, bytes) else f"{cell}\0".encode(), crc)
        total += crc
    return total


def counted(connection: sqlite3.Connection, columns: Sequence[Sequence[object]] = ()) -> Sums:
    """Compute each table's checksum. Pass the rows of `columns` if they have been read already."""
    entries, history = (connection.execute(f"SELECT * FROM {t}") for t in ("entries", "history"))
    blobs = columns or connection.execute("SELECT * FROM columns")
    return Sums(checksum(entries), checksum(blobs), checksum(history))


def recorded(connection: sqlite3.Connection, revision: int) -> Sums | None:
    """Return the checksums that a revision recorded. The format lets a file do without them."""
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'checksums'").fetchone():
        return None
    query = "SELECT entries, columns, history FROM checksums WHERE revision = ?"
    row = connection.execute(query, [revision]).fetchone()
    return Sums(*row) if row else None


def record(connection: sqlite3.Connection, revision: int, sums: Sums) -> None:
    """Store a revision's checksums."""
    connection.execute(
        "CREATE TABLE IF NOT EXISTS checksums "
        "(revision INTEGER PRIMARY KEY, entries INTEGER, columns INTEGER, history INTEGER)"
    )
    connection.execute("REPLACE INTO checksums VALUES (?, ?, ?, ?)", [revision, *sums])
