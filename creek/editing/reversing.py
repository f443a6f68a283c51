"""Whose change the next undo or redo would reverse."""

from collections.abc import Sequence
from typing import Literal

from creek.store.history import Entry, stacks


def next_to(action: Literal["undo", "redo"], history: Sequence[Entry]) -> Entry | None:
    """The entry that first made that change, however often it has been undone and redone.

    >>> made = Entry(1, "change", "added rust", "Ann", "")
    >>> next_to("redo", [made, Entry(2, "undo", "added rust", "Bo", "")]).author
    'Ann'
    """
    while True:
        done, undone = stacks(history)
        if not (stack := done if action == "undo" else undone):
            return None
        if (entry := stack[-1]).action == "change":
            return entry
        history = [earlier for earlier in history if earlier.revision < entry.revision]
        action = "undo" if entry.action == "undo" else "redo"
