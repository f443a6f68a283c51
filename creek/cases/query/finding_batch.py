"""The findings of several queries, laid out so that arrays can work on all of them at once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import TypeVar

import numpy as np

from creek.cases.query.findings import Finding
from creek.core.arrays import Floats, Ints, Mask

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class FindingBatch:
    """In statement `i`, query `queries[i]` states `findings[picks[i]]`. Queries are in order.

    Whatever depends on one finding alone is worked out once, however many queries state it.
    """

    size: int
    """How many queries there are."""
    findings: list[Finding]
    queries: Ints
    picks: Ints

    @classmethod
    def of(cls, groups: Sequence[Sequence[Finding]]) -> FindingBatch:
        """Lay out a batch, given the findings of each query."""
        stated, places = list(chain.from_iterable(groups)), dict[Finding, int]()
        # Queries read from one table share their findings, and an identity is quick to hash.
        objects = dict(zip(map(id, stated), stated, strict=True))
        by_id = {key: places.setdefault(f, len(places)) for key, f in objects.items()}
        picks = np.fromiter(map(by_id.__getitem__, map(id, stated)), np.int64, len(stated))
        queries = np.arange(len(groups)).repeat(list(map(len, groups)))
        return cls(len(groups), list(places), queries, picks)

    def of_query(self, query: int) -> list[Finding]:
        """Return one query's findings."""
        return [self.findings[pick] for pick in self.picks[self.queries == query].tolist()]

    def each(self, by_finding: Sequence[T]) -> list[tuple[T, ...]]:
        """Given a value for each distinct finding, return those of each query's findings."""
        stated = tuple(map(by_finding.__getitem__, self.picks.tolist()))
        starts = self.queries.searchsorted(np.arange(self.size + 1)).tolist()
        return [stated[start:stop] for start, stop in pairwise(starts)]

    def totals(self, by_finding: Sequence[float]) -> Floats:
        """Given a number for each distinct finding, return each query's sum."""
        sums = np.bincount(self.queries, np.array(by_finding, float)[self.picks], self.size)
        return sums.astype(float, copy=False)

    def spread(self, counts: Sequence[int]) -> tuple[Ints, Ints]:
        """Pair each query with the items of its findings, as two parallel arrays.

        Finding `f` has `counts[f]` items, and all the items are numbered end to end.

        >>> rain, wind = Finding("", "rain", ""), Finding("", "wind", "")
        >>> [part.tolist() for part in FindingBatch.of([[rain, wind], [wind]]).spread([1, 2])]
        [[0, 0, 0, 1, 1], [0, 1, 2, 1, 2]]
        """
        sizes = np.array(counts, np.int64)
        stated = sizes[self.picks]
        shifts = (sizes.cumsum()[self.picks] - stated.cumsum()).repeat(stated)
        return self.queries.repeat(stated), np.arange(len(shifts)) + shifts

    def marks(self, by_finding: Sequence[Sequence[int]], width: int) -> Mask:
        """Return, by query and position, whether one of the query's findings lists the position."""
        queries, items = self.spread(list(map(len, by_finding)))
        marks = np.zeros((self.size, width), np.bool_)
        marks[queries, np.fromiter(chain.from_iterable(by_finding), np.int64)[items]] = True
        return marks
