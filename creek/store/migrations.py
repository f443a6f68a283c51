"""The migration of a `.creek` file from format 1 to format 2.

Opening never alters a file, so the readers here show a format-1 file as format 2 would hold it.
`rewrite` makes it so, in the transaction of the file's first change.

Format 1 kept the kind of a change only in its summary, and a rule's figures only in its evidence.
It kept neither the order in which cases arrived, nor the numbers of those that were removed.
"""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Collection, Sequence

from creek.store.delta import Row, packed, unpacked
from creek.store.format_1_rules import association_rules, upgraded_row
from creek.store.history import ChangeKind, Entry

_KIND_BY_OPENING: dict[str, ChangeKind] = {
    "built from ": "build",
    "retained ": "retain",
    "added case ": "retain",
    "synced with ": "sync",
    "renamed ": "rename",
    "merged ": "merge",
}
"""How format 1 began the summary of each kind of change. These words must never change."""

_RULE_ENTRIES = ("relations", "proposals")


def is_format_1(connection: sqlite3.Connection) -> bool:
    """Return whether the file has yet to be migrated."""
    return bool(connection.execute("PRAGMA user_version").fetchone()[0] == 1)


def read_history(connection: sqlite3.Connection) -> list[Entry]:
    """Return every revision with its kind, the oldest first."""
    query = "SELECT revision, action, summary, author, time, reason FROM history ORDER BY revision"
    return [
        Entry(revision, action, summary, author, time, reason, _kind_of(summary))
        for revision, action, summary, author, time, reason in connection.execute(query)
    ]


def _kind_of(summary: str) -> ChangeKind:
    for opening, kind in _KIND_BY_OPENING.items():
        if summary.startswith(opening):
            return kind
    return "other"


def read_entries(connection: sqlite3.Connection, ids_in_columns: Collection[str]) -> list[Row]:
    """Return the entries, with the cases in their order of arrival and every removed case listed.

    The history tells both: what undoes a change names each case that the change touched.
    """
    first_touched: dict[str, tuple[int, int]] = {}
    query = "SELECT revision, inverse FROM history ORDER BY revision"
    for revision, inverse in connection.execute(query):
        for position, (kind, key, _) in enumerate(unpacked(inverse)):
            if kind == "cases":
                first_touched.setdefault(key, (revision, position))

    rows: list[Row] = connection.execute("SELECT kind, key, body FROM entries").fetchall()
    cases = [row for row in rows if row[0] == "cases"]
    cases.sort(key=lambda row: first_touched.get(row[1], (0, 0)))
    unlisted = first_touched.keys() - {key for _, key, _ in cases}
    cases += [("cases", key, None) for key in unlisted if json.loads(key) not in ids_in_columns]
    return upgraded(connection, [row for row in rows if row[0] != "cases"] + cases)


def upgraded(connection: sqlite3.Connection, rows: Sequence[Row]) -> list[Row]:
    """Return rows of this file, whether its entries or an inverse, as format 2 writes them."""
    rows = [_with_serial(row) for row in rows]
    if not any(kind in _RULE_ENTRIES for kind, _, _ in rows):
        return rows
    proposals = connection.execute("SELECT kind, key, body FROM entries WHERE kind = 'proposals'")
    associations = association_rules(proposals)
    return [upgraded_row(row, associations) for row in rows]


def _with_serial(row: Row) -> Row:
    """Give a case its serial number: its present place if it is stored, or else the last."""
    kind, key, body = row
    if kind != "cases" or body is None:
        return row
    cells, standing = json.loads(body)
    return kind, key, json.dumps([cells, standing, None], ensure_ascii=False)


def rewrite(connection: sqlite3.Connection) -> None:
    """Rewrite the history and the entries in format 2. The caller then writes the cases anew."""
    connection.execute("ALTER TABLE history ADD COLUMN kind TEXT")
    connection.execute("ALTER TABLE history ADD COLUMN folder TEXT")
    for entry in read_history(connection):
        query = "SELECT inverse FROM history WHERE revision = ?"
        (inverse,) = connection.execute(query, [entry.revision]).fetchone()
        connection.execute(
            "UPDATE history SET kind = ?, folder = '', inverse = ? WHERE revision = ?",
            [entry.kind, packed(upgraded(connection, unpacked(inverse))), entry.revision],
        )
    entries = connection.execute("SELECT kind, key, body FROM entries").fetchall()
    connection.executemany("REPLACE INTO entries VALUES (?, ?, ?)", upgraded(connection, entries))
    # The sums of earlier revisions are those of rows that are no more.
    connection.execute("DROP TABLE IF EXISTS checksums")
    connection.execute("PRAGMA user_version = 2")
