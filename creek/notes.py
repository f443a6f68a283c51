"""Notes: sentences for the user, with a kind that programs can go by."""

from __future__ import annotations

from typing import Self


class Note(str):
    """A sentence for the user. Code picks notes by their `kind`, and never by their words.

    >>> note = Note("3 cases tie.", "tie")
    >>> note.kind, note
    ('tie', '3 cases tie.')
    """

    kind: str

    def __new__(cls, sentence: str, kind: str = "") -> Self:
        note = super().__new__(cls, sentence)
        note.kind = kind
        return note
