"""The history: one entry for each revision. Undoing a change is a new entry, never an erasure."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from creek.results import Result

Action = Literal["create", "change", "undo", "redo", "review", "none"]
"""A review offers or decides proposals, and undo passes over it. "none" is never stored."""

BUILT = "built from"
"""How the first entry starts if the cases came straight from records."""


@dataclass(frozen=True)
class Entry(Result):
    """Who made a revision, when (in UTC) and why."""

    revision: int
    action: Action
    summary: str
    author: str
    time: str
    reason: str = ""

    def __str__(self) -> str:
        if self.action == "none":
            return f"nothing to change ({self.summary}): still at revision {self.revision}"
        lead = {"undo": "undid: ", "redo": "redid: "}.get(self.action, "")
        return f"revision {self.revision}: {lead}{self.summary}"


def stacks(history: Iterable[Entry]) -> tuple[list[Entry], list[Entry]]:
    """The entries that undo would reverse, and those that redo would; the next one is last."""
    done: list[Entry] = []
    undone: list[Entry] = []
    for entry in history:
        if entry.action == "change":
            done.append(entry)
            undone.clear()
        elif entry.action == "undo":
            done.pop()
            undone.append(entry)
        elif entry.action == "redo":
            undone.pop()
            done.append(entry)
    return done, undone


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
