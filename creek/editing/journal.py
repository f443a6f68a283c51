"""The one way by which a knowledge base changes: commit, undo and redo."""

from __future__ import annotations

import contextlib
import datetime as dt
import getpass
import os
from collections.abc import Iterator
from dataclasses import replace

from creek.cases.snapshot import Snapshot
from creek.editing.change import Change
from creek.errors import CreekError, StaleRevisionError, StoreError
from creek.store.database import Database
from creek.store.delta import Delta
from creek.store.history import Action, Entry, stacks


def signed(
    revision: int, action: Action, summary: str, author: str = "", reason: str = ""
) -> Entry:
    """An entry made now. The author is `$CREEK_AUTHOR` or the login name, unless one is given."""
    author = author or os.environ.get("CREEK_AUTHOR", "")
    with contextlib.suppress(KeyError, OSError):
        author = author or getpass.getuser()
    time = dt.datetime.now(dt.UTC).isoformat(timespec="seconds")
    return Entry(revision, action, summary, author, time, reason)


class Journal:
    """A database, and the snapshot that was last read from it or written to it."""

    def __init__(
        self, database: Database, snapshot: Snapshot | None = None, *, read_only: bool = False
    ) -> None:
        self.database, self.read_only = database, read_only
        self.seen = snapshot or database.load()

    def latest(self) -> Snapshot:
        """The present snapshot, with what other processes have written."""
        if self.database.revision() != self.seen.revision:
            with self.database.transaction():
                if self.database.revision() != self.seen.revision:
                    self.seen = self.database.load()
        return self.seen

    @contextlib.contextmanager
    def writing(self) -> Iterator[Snapshot]:
        """Keep other writers out, and yield the latest snapshot."""
        if self.read_only:
            name = self.database.name
            raise StoreError(
                f"{name} is read-only. Make a copy to change: creek init my.creek --from {name}"
            )
        seen = self.seen
        try:
            with self.database.transaction(writing=True):
                seen = self.latest()
                yield seen
        except BaseException:
            self.seen = seen
            raise

    def commit(self, change: Change, *, author: str = "", reason: str = "") -> Entry:
        """Make a change the next revision. One made against an older revision is refused."""
        with self.writing() as before:
            self.require_revision(change.revision)
            entry = signed(before.revision + 1, "change", change.summary, author, reason)
            return self._append(entry, *change.outcome(before))

    def review(self, change: Change, *, author: str = "", reason: str = "") -> Entry:
        """Commit a change to the proposals alone. It is no knowledge, so undo passes over it."""
        with self.writing() as before:
            self.require_revision(change.revision)
            entry = signed(before.revision + 1, "review", change.summary, author, reason)
            after = replace(change.delta.apply(before), revision=entry.revision)
            return self._append(entry, after, change.delta)

    def at(self, revision: int | None = None) -> Snapshot:
        """The snapshot to change: at `revision`, or as last seen. A stale one is refused."""
        self.require_revision(self.seen.revision if revision is None else revision)
        return self.seen

    def require_revision(self, revision: int) -> None:
        """Refuse to go on if the knowledge base is no longer at `revision`."""
        if revision != self.latest().revision:
            last = self.database.history()[-1]
            raise StaleRevisionError(
                f"{self.database.name} is at revision {last.revision} ({last.author}: "
                f"{last.summary}), but this change was made against revision {revision}. "
                "Nothing was changed. Look at the history, and make the change again."
            )

    def reversal(self, action: Action) -> Change:
        """What the next undo or redo would do."""
        with self.database.transaction():
            done, undone = stacks(self.database.history())
            if not (stack := done if action == "undo" else undone):
                raise CreekError(f"there is nothing to {action} in {self.database.name}.")
            delta = self.database.inverse(stack[-1].revision)
            present = self.latest()
        delta = _keeping_reviews(delta, present)
        # What was learned goes back with the rest, and is not learned anew.
        delta = delta if delta.learned else delta.with_learned(present.learned)
        return Change(stack[-1].summary, delta, present.revision)

    def reverse(self, action: Action, *, author: str = "", reason: str = "") -> Entry:
        """Undo the latest change that stands, or redo the latest that was undone."""
        revision = self.seen.revision
        with self.writing() as before:
            self.require_revision(revision)
            change = self.reversal(action)
            entry = signed(revision + 1, action, change.summary, author, reason)
            return self._append(entry, *change.outcome(before))

    def _append(self, entry: Entry, after: Snapshot, delta: Delta) -> Entry:
        self.database.append(entry, delta, self.seen, after)
        self.seen = after
        return entry


def _keeping_reviews(delta: Delta, present: Snapshot) -> Delta:
    """A reversal that leaves rejected, or reopened, whatever has been since."""
    proposals = dict(delta.proposals)
    for number, restored in delta.proposals.items():
        now = present.proposals.get(number)
        if restored and now and "rejected" in (restored.status, now.status):
            if restored.status == "accepted":
                raise CreekError(
                    f"redo would accept proposal {number}, which has since been rejected. "
                    "Reopen it first with `creek proposals reopen`."
                )
            proposals[number] = restored.model_copy(update={"status": now.status})
    return replace(delta, proposals=proposals)
