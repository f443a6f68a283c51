"""The one way by which a knowledge base changes: commit, undo and redo."""

from __future__ import annotations

import contextlib
import datetime as dt
import getpass
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from creek.cases.model.snapshot import Snapshot
from creek.core.errors import CreekError, StaleRevisionError, StoreError
from creek.core.messages import Operation, Option, Phrase
from creek.core.passwords import without_passwords
from creek.editing.change import Change
from creek.editing.conflicts import conflicts
from creek.store.connections import UnavailableError
from creek.store.database import Database
from creek.store.delta import Delta
from creek.store.history import Action, ChangeKind, Entry, stacks

_READER_PATIENCE = 0.05
"""Seconds that a reader gives another process's commit to land, before it uses what it has."""

_LOOK_AGAIN = "Nothing was changed. Look at the history, and make the change again."


def new_entry(
    revision: int,
    action: Action,
    summary: str,
    author: str = "",
    reason: str = "",
    kind: ChangeKind = "other",
) -> Entry:
    """Return an entry dated now. Its author is by default `$CREEK_AUTHOR` or the login name.

    A password in the summary or the reason is hidden, since the history is kept for good.
    """
    summary, reason = without_passwords(summary), without_passwords(reason)
    author = author or os.environ.get("CREEK_AUTHOR", "")
    with contextlib.suppress(KeyError, OSError):
        author = author or getpass.getuser()
    time = dt.datetime.now(dt.UTC).isoformat(timespec="seconds")
    return Entry(revision, action, summary, author, time, reason, kind)


class Journal:
    """A database, and its latest snapshot. Writers take turns, and readers do not wait for them."""

    def __init__(
        self, database: Database, snapshot: Snapshot | None = None, *, read_only: bool = False
    ) -> None:
        self.database, self.read_only = database, read_only
        self._stamp = database.stamp()
        with database.transaction():
            self._version = database.version()
            self.seen = snapshot or database.load()
            """The snapshot last read or committed."""
        self._draft = self.seen
        """The snapshot with the writer's uncommitted changes."""
        self._writer: int | None = None
        """The thread that holds the database's lock."""
        self._write_lock = threading.RLock()
        self._state_lock = threading.Lock()

    def latest(self) -> Snapshot:
        """Return the last committed snapshot. A writer also sees its own uncommitted changes."""
        with self._state_lock:
            if self._writer is not None:
                return self._draft if self._writer == threading.get_ident() else self.seen
            if (stamp := self.database.stamp()) != self._stamp:
                with contextlib.suppress(UnavailableError):
                    self._catch_up()
                    self._stamp = stamp
            return self.seen

    def _catch_up(self) -> None:
        with self.database.transaction(patience=_READER_PATIENCE):
            if (version := self.database.version()) != self._version:
                self.seen, self._version = self.database.follow(self.seen, self._version), version

    def require_writable(self) -> None:
        """Raise a `StoreError` if the knowledge base is read-only."""
        if self.read_only:
            name = self.database.name
            copy = Operation("init", ("my.creek", Option("source", name)))
            raise StoreError(f"{name} is read-only.", Phrase("Make a copy to change: {}.", copy))

    @contextlib.contextmanager
    def writing(self, dry_run: bool = False) -> Iterator[Snapshot]:
        """Keep other writers out, and yield the latest snapshot. All inside is one transaction.

        A `dry_run` gets the snapshot alone, and holds up nobody.
        """
        if dry_run:
            yield self.latest()
            return
        self.require_writable()
        with self._write_lock:
            if self._writer is not None:
                yield self._draft
                return
            try:
                with self.database.transaction(writing=True):
                    with self._state_lock:
                        self._catch_up()
                        self._draft, self._writer = self.seen, threading.get_ident()
                    yield self._draft
                    version = self.database.version()
                with self._state_lock:
                    self.seen, self._version = self._draft, version
            finally:
                self._writer = None

    @contextlib.contextmanager
    def editing(self, revision: int | None, dry_run: bool = False) -> Iterator[Snapshot]:
        """Start `writing`, unless the revision has moved on from `revision` or the last seen."""
        with self._unseen(revision, dry_run) as (snapshot, unseen):
            self._refuse(unseen)
            yield snapshot

    @contextlib.contextmanager
    def rebasing(
        self, edit: Callable[[Snapshot], Change], revision: int | None, dry_run: bool = False
    ) -> Iterator[tuple[Snapshot, Change]]:
        """Start `writing`, and yield the latest snapshot with the change that `edit` makes of it.

        It is refused if it conflicts with a revision after `revision`, or after the last seen.
        """
        with self._unseen(revision, dry_run) as (snapshot, unseen):
            change = edit(snapshot)
            self._refuse(unseen, lambda e: conflicts(change, e, self.database.inverse(e.revision)))
            self._refuse(self._between(change.revision, snapshot))
            yield snapshot, change

    @contextlib.contextmanager
    def _unseen(
        self, revision: int | None, dry_run: bool
    ) -> Iterator[tuple[Snapshot, list[Entry]]]:
        """Start `writing`, and yield also the entries after `revision`, or after the last seen."""
        with contextlib.nullcontext() if dry_run else self._write_lock:
            seen = self._draft if self._writer == threading.get_ident() else self.seen
            with self.writing(dry_run) as snapshot:
                if revision is None:
                    revision = snapshot.revision if dry_run else seen.revision
                yield snapshot, self._between(revision, snapshot)

    def commit(self, change: Change, *, author: str = "", reason: str = "") -> Entry:
        """Make a change the next revision. One made against an older revision is refused."""
        with self.editing(change.revision) as before:
            revision = before.revision + 1
            entry = new_entry(revision, "change", change.summary, author, reason, change.kind)
            entry = replace(entry, folder=change.folder)
            return self._append(entry, *change.outcome(before))

    def review(self, change: Change, *, author: str = "", reason: str = "") -> Entry:
        """Commit a change to the proposals alone. It is no knowledge, so undo passes over it."""
        with self.editing(change.revision) as before:
            entry = new_entry(before.revision + 1, "review", change.summary, author, reason)
            after = replace(change.delta.apply(before), revision=entry.revision)
            return self._append(entry, after, change.delta)

    def reversal(self, action: Action, present: Snapshot) -> Change:
        """Return the change that an undo or a redo would make to `present`."""
        done, undone = stacks(self.database.history()[: present.revision + 1])
        if not (stack := done if action == "undo" else undone):
            raise CreekError(f"there is nothing to {action} in {self.database.name}.")
        delta = _keeping_reviews(self.database.inverse(stack[-1].revision), present)
        # What was learned goes back with the rest, and is not learned anew.
        delta = delta if delta.learned else delta.with_learned(present.learned)
        return Change(stack[-1].summary, delta, present.revision, kind=stack[-1].kind)

    def reverse(
        self, action: Action, *, author: str = "", reason: str = "", revision: int | None = None
    ) -> Entry:
        """Undo the latest change that stands, or redo the latest that was undone."""
        with self._unseen(revision, dry_run=False) as (before, unseen):
            self._refuse(unseen, lambda entry: entry.action != "review")
            change = self.reversal(action, before)
            entry = new_entry(
                before.revision + 1, action, change.summary, author, reason, change.kind
            )
            return self._append(entry, *change.outcome(before))

    def _between(self, revision: int, snapshot: Snapshot) -> list[Entry]:
        """Return the entries that lead from a revision to the snapshot."""
        if revision == snapshot.revision:
            return []
        if not 0 <= revision < snapshot.revision:
            raise StaleRevisionError(
                f"{self.database.name} is at revision {snapshot.revision}, but this change was "
                f"made against revision {revision}. {_LOOK_AGAIN}"
            )
        return self.database.history()[revision + 1 : snapshot.revision + 1]

    def _refuse(
        self, unseen: Sequence[Entry], overtakes: Callable[[Entry], bool] = lambda _: True
    ) -> None:
        """Raise a `StaleRevisionError` that names the last entry that overtakes, if any does."""
        if last := next(filter(overtakes, reversed(unseen)), None):
            raise StaleRevisionError(
                f"{self.database.name} has had revision {last.revision} ({last.author}: "
                f"{last.description}), but this change was made against revision "
                f"{unseen[0].revision - 1}. {_LOOK_AGAIN}"
            )

    def _append(self, entry: Entry, after: Snapshot, delta: Delta) -> Entry:
        self.database.append(entry, delta, self._draft, after)
        self._draft = after
        return entry


def _keeping_reviews(delta: Delta, present: Snapshot) -> Delta:
    """Adjust a reversal so that proposals rejected or reopened since keep that status."""
    proposals = dict(delta.proposals)
    for number, restored in delta.proposals.items():
        now = present.proposals.get(number)
        if restored and now and "rejected" in (restored.status, now.status):
            if restored.status == "accepted":
                raise CreekError(
                    f"redo would accept proposal {number}, which has since been rejected.",
                    Phrase("Reopen it first with {}.", Operation("proposals.reopen")),
                )
            proposals[number] = restored.model_copy(update={"status": now.status})
    return replace(delta, proposals=proposals)
