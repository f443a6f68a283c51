"""One person's sitting at the backlog, as the terminal and the page both run it."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from creek.cases.backlog.suggestions import Backlog, Suggestion, backlog
from creek.cases.retrieve.retriever import Retriever
from creek.core.errors import CreekError
from creek.editing.cases import has_no_cause
from creek.editing.diagnosing import diagnose, spot_checks
from creek.editing.journal import Journal
from creek.store.history import Entry, stacks

ROUND = 10
"""So many cases are chosen at a time."""

_RENEW_AFTER = 4
"""After so many decisions the next round is begun, so that it is ready before this one ends."""

_SPOT_CHECK_EVERY = 3
"""Every third case is random. A hundred decisions then put the accuracy within about 14 points."""


class _Confirmation(NamedTuple):
    suggestion: Suggestion
    ids: tuple[str, ...]
    saved: Future[Entry]


class CodingSession:
    """Offers one case after another. Saving, learning and choosing go on meanwhile.

    One worker does those in order. Call the methods from one thread at a time.
    """

    def __init__(self, journal: Journal, retriever: Callable[[], Retriever], author: str) -> None:
        self._journal, self._retriever, self._author = journal, retriever, author
        self._worker = ThreadPoolExecutor(1)
        self._decided: set[str] = set()
        self._confirmations: list[_Confirmation] = []
        self._turn = self._renewed_at = 0
        self._next_round: Future[Backlog] | None = None
        self.backlog = self._choose(frozenset())
        """The latest round, which may be a few decisions old."""
        self.current = self._offer()
        """The case to decide on, or `None` when none is left."""

    @property
    def confirmed(self) -> int:
        """How many cases this session has diagnosed."""
        return sum(len(confirmation.ids) for confirmation in self._confirmations)

    def confirm(
        self, diagnosis: str, *, alone: bool = False, new_diagnosis: bool = False
    ) -> Future[Entry]:
        """Diagnose the current case, with its copies unless `alone`, and move on.

        A bad diagnosis is refused at once. The future tells when the change is stored, or why not.
        """
        if (suggestion := self.current) is None:
            raise CreekError("no case is left to diagnose.")
        self._journal.require_writable()
        ids = (suggestion.id,) if alone else suggestion.ids
        diagnose(self._journal.latest(), ids, diagnosis, new_diagnosis=new_diagnosis)
        saved = self._worker.submit(self._save, ids, diagnosis, suggestion.spot_check)
        self._confirmations.append(_Confirmation(suggestion, ids, saved))
        self._turn += 1
        self._move_past(ids)
        return saved

    def skip(self) -> None:
        """Leave the current case and its copies undiagnosed, and offer them no more."""
        if self.current is not None:
            self._turn += 1
            self._move_past(self.current.ids)

    def undo(self) -> Entry:
        """Take back this session's latest confirmation, and offer its case again."""
        self._worker.submit(lambda: None).result()
        self._forget_unsaved()
        if not self._confirmations:
            raise CreekError("this sitting has confirmed nothing to undo.")
        suggestion, ids, saved = self._confirmations[-1]
        with self._journal.writing():
            standing, _ = stacks(self._journal.database.history())
            if [entry.revision for entry in standing[-1:]] != [saved.result().revision]:
                raise CreekError(
                    f"the knowledge base has been changed since case {suggestion.id} was "
                    "diagnosed, so that cannot be undone here. Correct the case instead."
                )
            entry = self._journal.reverse("undo", author=self._author)
        self._confirmations.pop()
        self._decided.difference_update(ids)
        self._turn -= 1
        self.current, self._next_round = suggestion, None
        return entry

    def finish(self) -> Backlog:
        """Wait until all is stored, and return the backlog as it now stands."""
        self._worker.shutdown()
        self._forget_unsaved()
        return self._backlog(self._retriever(), 0, frozenset())

    def _forget_unsaved(self) -> None:
        self._confirmations = [c for c in self._confirmations if c.saved.exception() is None]

    def _save(self, ids: tuple[str, ...], diagnosis: str, spot_check: bool) -> Entry:
        # Another person's change is no conflict, unless it gave these cases another diagnosis.
        with self._journal.writing() as snapshot:
            change = diagnose(snapshot, ids, diagnosis, new_diagnosis=True, spot_check=spot_check)
            if not change.delta:
                raise CreekError(f"someone else has just diagnosed case {ids[0]}, as you did.")
            return self._journal.commit(change, author=self._author)

    def _move_past(self, ids: tuple[str, ...]) -> None:
        self._decided.update(ids)
        if self._next_round is None and self._turn - self._renewed_at >= _RENEW_AFTER:
            self._begin_round()
        if self._next_round is not None and self._next_round.done():
            self._take_round()
        self.current = self._offer()
        if self.current is None and self._next_round is not None:
            self._take_round()
            self.current = self._offer()
        if self.current is None:
            self._begin_round()
            self._take_round()
            self.current = self._offer()

    def _begin_round(self) -> None:
        self._renewed_at = self._turn
        self._next_round = self._worker.submit(self._choose, frozenset(self._decided))

    def _take_round(self) -> None:
        pending, self._next_round = self._next_round, None
        if pending is not None:
            self.backlog = pending.result()

    def _choose(self, skip: frozenset[str]) -> Backlog:
        return self._backlog(self._retriever(), ROUND, skip)

    def _backlog(self, retriever: Retriever, n: int, skip: frozenset[str]) -> Backlog:
        checks = spot_checks(self._journal.database, retriever.snapshot)
        return backlog(retriever, n, skip & retriever.snapshot.cases.rows.keys(), checks)

    def _offer(self) -> Suggestion | None:
        """Return the round's next case that is still open: on every third turn, a spot check."""
        snapshot = self._journal.latest()

        def is_open(id_: str) -> bool:
            case = snapshot.cases.get(id_)
            return id_ not in self._decided and case is not None and has_no_cause(snapshot, case)

        is_due = (self._turn + 1) % _SPOT_CHECK_EVERY == 0
        waiting = self.backlog.spot_checks if is_due else self.backlog.cases
        return next((case for case in waiting if all(map(is_open, case.ids))), None)
