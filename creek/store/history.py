"""The history: one entry for each revision. Undoing a change is a new entry, never an erasure."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from creek.core.results import Result

Action = Literal["create", "change", "undo", "redo", "review", "none"]
"""A review offers or decides proposals, and undo passes over it. "none" is never stored."""

ChangeKind = Literal["build", "retain", "sync", "rename", "merge", "convert", "spot-check", "other"]
"""What a revision did, for the code that reads the history. Adding one case is a "retain" too."""

EDITS: tuple[ChangeKind, ...] = ("spot-check", "other")
"""In these a person sets cells. A spot check diagnoses a case that was drawn at random."""

REWORDING: tuple[ChangeKind, ...] = ("rename", "merge", "convert")
"""These rewrite cells under another name or in another unit, and so correct nothing."""


@dataclass(frozen=True)
class Entry(Result):
    """One revision in the history: who made it, when (in UTC) and why.

    The summary is for people, and no code reads it. An undo or a redo has the `summary` and the
    `kind` of the change that it reverses.
    """

    revision: int
    action: Action
    summary: str
    author: str
    time: str
    reason: str = ""
    kind: ChangeKind = "other"
    folder: str = ""
    """For the import of a text folder: a key that tells that folder from others."""

    @property
    def description(self) -> str:
        """The summary, which says so if the change was undone or redone."""
        return {"undo": "undid: ", "redo": "redid: "}.get(self.action, "") + self.summary

    def __str__(self) -> str:
        if self.action == "none":
            return f"nothing to change ({self.summary}): still at revision {self.revision}"
        return f"revision {self.revision}: {self.description}"


def stacks(history: Iterable[Entry]) -> tuple[list[Entry], list[Entry]]:
    """Return the undo stack and the redo stack. The next entry to reverse is the last of each."""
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
    """Return the entry that first made the change that an undo or a redo would reverse next.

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
