"""The search: short antecedents first, in fragments, keeping all rules that hold or the best."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from creek.core import progress, workers
from creek.core.arrays import Mask
from creek.core.errors import LimitError
from creek.core.messages import Option, Phrase
from creek.mining.guha.conjunctions import Conjunctions, Extensions, singles
from creek.mining.guha.verify import Found, Task, Verified, WorkUnit, verify
from creek.mining.options import MAX_RESULTS

MAX_PREFIXES = 20_000_000
"""Antecedents of one length that wait to be extended."""

_SLACK = 1.25
"""The best rules are sorted out only when there are this many times too many, to save sorts."""


class Harvest:
    """The rules found so far. Of equal ones the earlier wins, however the work was split."""

    def __init__(self, empty: Found, top: int | None, *, may_cut: bool) -> None:
        self._parts, self._size, self._top, self._may_cut = [empty], 0, top, may_cut
        self.bar: tuple[float, int] | None = None
        """Once rules have been dropped, the merit and the support of the last one kept."""

    def add(self, found: Found) -> None:
        """Take in more rules; refuse if they are too many and none may be dropped."""
        self._parts.append(found)
        self._size += len(found)
        if self._top is None and self._size > MAX_RESULTS:
            cut = Phrase("Raise the thresholds, or keep the best with {}.", Option("top"))
            remedy = cut if self._may_cut else "Raise the thresholds."
            raise LimitError(f"refused: more than {MAX_RESULTS:,} rules hold.", remedy)
        if self._top is not None and self._size > _SLACK * self._top:
            self.best()

    def best(self) -> Found:
        """Return the rules so far, by merit and then by support."""
        found = np.concatenate(self._parts)
        best = found[np.lexsort((-found["support"], -found["merit"]))[: self._top]]
        if len(best) < len(found):
            self.bar = float(best["merit"][-1]), int(best["support"][-1])
        self._parts, self._size = [best], len(best)
        return best


class Stop(NamedTuple):
    """Why a search ended early, and the length of the antecedents that it had come to."""

    cause: str
    length: int

    def __str__(self) -> str:
        return f"Stopped by {self.cause}: rules of length {self.length} or more may be missing."


def search(task: Task, harvest: Harvest, seconds: float | None, cluster: str | None) -> Stop | None:
    """Verify the task into `harvest`, until its end or a stop."""
    start, length = time.monotonic(), 1
    with workers.pool(verify, task, cluster) as spread:
        try:
            for length, done, total, found in _levels(task, spread, harvest):
                harvest.add(found)
                progress.report(f"verifying antecedents of length {length}", done, total)
                late = seconds is not None and time.monotonic() - start > seconds
                if late and (length, done) != (task.max_length, total):
                    return Stop("the time limit", length + (done == total))
        except KeyboardInterrupt:
            return Stop("Ctrl-C", length)
    return None


def _levels(
    task: Task, spread: Callable[[Iterable[WorkUnit]], Iterator[Verified]], harvest: Harvest
) -> Iterator[tuple[int, int, int, Found]]:
    """Yield each fragment's length, the antecedents done and in all, and its rules."""
    size, frontier = task.targets.fragment_size, dict[int, list[Conjunctions]]()
    for length in range(1, task.max_length + 1):
        if length == 1:
            free = ~task.in_condition[task.variables].T
            total, pieces = int(free.sum()), _firsts(free, size)
        else:
            longer = {c: Extensions(np.concatenate(f), task.variables) for c, f in frontier.items()}
            total = sum(map(len, longer.values()))
            pieces = ((c, piece) for c, some in longer.items() for piece in some.fragments(size))
        frontier, done, waiting = defaultdict(list), 0, 0
        for verified in spread(WorkUnit(*piece, harvest.bar) for piece in pieces):
            done += verified.tried
            yield length, done, total, verified.found
            if length < task.max_length:
                frontier[verified.condition].append(verified.frequent)
                waiting += len(verified.frequent)
            if waiting > MAX_PREFIXES:
                raise LimitError(
                    f"refused: more than {MAX_PREFIXES:,} antecedents of length {length} reach the "
                    "base.",
                    Phrase("Raise {}, or {pass} {}.", Option("base"), Option("max_length", length)),
                )


def _firsts(free: Mask, size: int) -> Iterator[tuple[int, Conjunctions]]:
    for condition, literals in enumerate(map(np.flatnonzero, free)):
        for start in range(0, len(literals), size):
            yield condition, singles(literals[start : start + size])
