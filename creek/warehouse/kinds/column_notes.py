"""Notes on how one column was read, so that work which ignores the column can drop them."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Self

from creek.core.messages import Note, Phrase

UNREAD = "unread cells"
"""The kind of a note that some cells were taken as unknown."""


class ColumnNote(Note):
    """A note that concerns only the column named in `column`."""

    column: str

    def __new__(
        cls, cause: str | Phrase, *remedies: str | Phrase, column: str = "", kind: str = ""
    ) -> Self:
        note = super().__new__(cls, cause, *remedies, kind=kind)
        note.column = column
        return note


def without_notes_on(columns: Collection[str], notes: Iterable[str]) -> list[str]:
    """Return the notes, other than those on these columns.

    >>> notes = [ColumnNote("pump age is in years", column="pump age"), "skipped row 2"]
    >>> without_notes_on({"pump"}, notes) == notes
    True
    >>> without_notes_on({"pump age"}, notes)
    ['skipped row 2']
    """
    return [note for note in notes if not (isinstance(note, ColumnNote) and note.column in columns)]
