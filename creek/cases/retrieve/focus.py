"""Focus: the few best cases of each query, exactly, without matching all the others."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from creek.arrays import Floats, Ints, Mask
from creek.cases.retrieve.ceilings import WHOLE, Ceilings, ceilings
from creek.cases.retrieve.matching import Matcher, Pairs
from creek.compiled import kernel
from creek.lazy import cached_property
from creek.warehouse.coded import Codes

TOLERANCE = 1e-9
"""Scores this close are equal, whatever order their parts were added in."""

_GLANCE = 100
"""So many cases, at least, are matched to learn how good the best must be."""

_LANES_EACH, _ABOVE_ALL = 5, 2**16 - 1


@dataclass(frozen=True, eq=False)
class Focus:
    """Matches only the cases whose ceilings could put them among the best."""

    matcher: Matcher
    searched: Mapping[int, Mask]
    """The cases that a query is limited to, if it is."""
    groups: Codes
    """Each case's group, such as its diagnosis, on which the match that it needs may depend."""

    @cached_property
    def complete(self) -> Ints:
        """For each query, how many of the searched cases have every finding."""
        _, pairs = self._glance
        return np.bincount(pairs.queries[pairs.complete], minlength=len(self._ceilings))

    def best(
        self,
        k: int,
        score: Callable[[Pairs], Floats],
        needed: Callable[[Floats], Floats],
        among: Mask | None = None,
        slack: Floats | float = 0,
    ) -> tuple[Pairs, Floats]:
        """The cases that come within `slack` of each query's `k`th best, with their scores.

        A `score` never falls as the match rises. Given a score for each query, `needed` says by
        query and group below what match a case that lacks a finding cannot reach it.
        """
        bounds = self._ceilings if among is None else self._ceilings * among
        usual = among is None and k <= _GLANCE
        level, pairs = self._glance if usual else self._highest(bounds, max(k, _GLANCE))
        scores = score(pairs)
        floor = floors(pairs.queries, scores, len(bounds), k) - slack
        least = (needed(floor) * WHOLE).clip(1, _ABOVE_ALL).astype(np.uint16)
        if (least < level[:, None]).any():
            hopes = self._hopes(bounds, least, level)
            hopeful = score(hopes) >= floor[hopes.queries]
            more = self.matcher.pairs(hopes.queries[hopeful], hopes.rows[hopeful])
            pairs = Pairs._make(map(np.concatenate, zip(pairs, more, strict=True)))
            scores = np.concatenate([scores, score(more)])
            floor = floors(pairs.queries, scores, len(bounds), k) - slack
        kept = np.flatnonzero(scores >= floor[pairs.queries])
        return pairs.take(kept), scores[kept]

    @cached_property
    def _ceilings(self) -> Ceilings:
        bounds = ceilings(self.matcher)
        for query, searched in self.searched.items():
            bounds[query] *= searched
        return bounds

    @cached_property
    def _glance(self) -> tuple[Ceilings, Pairs]:
        return self._highest(self._ceilings, _GLANCE)

    def _highest(self, bounds: Ceilings, k: int) -> tuple[Ceilings, Pairs]:
        """A level that `k` ceilings reach, as does that of any complete case; and those cases."""
        level, lanes = np.ones(len(bounds), np.uint16), min(_LANES_EACH * k, bounds.shape[1])
        if lanes >= k:
            # Dealt into lanes, the cases give a kth highest peak that is nearly their own kth.
            dealt = bounds[:, : bounds.shape[1] // lanes * lanes].reshape(len(bounds), -1, lanes)
            peaks = dealt.max(axis=1).astype(np.int32)  # These sort ten times as fast.
            level = np.sort(peaks)[:, -k].clip(1, WHOLE).astype(np.uint16)
        return level, self.matcher.pairs(*_reaching(bounds, level))

    def _hopes(self, bounds: Ceilings, least: Ceilings, below: Ceilings) -> Pairs:
        """The cases from their group's `least` up to `below`, as if they matched their ceilings."""
        lowest = least.min(axis=1)
        queries, rows = _reaching(bounds, np.where(lowest < below, lowest, _ABOVE_ALL))
        ceiling = bounds.take(queries * bounds.shape[1] + rows)
        kept = ceiling < below[queries]
        if least.shape[1] > 1:
            kept &= ceiling >= least[queries, self.groups.take(rows)]
        at = np.flatnonzero(kept)
        return Pairs(queries[at], rows[at], ceiling[at] / WHOLE, np.zeros(len(at), np.bool_))


def _reaching(bounds: Ceilings, levels: Ceilings) -> tuple[Ints, Ints]:
    """The queries and rows whose ceilings reach their query's level."""
    places, cases = np.flatnonzero(bounds >= levels[:, None]), max(bounds.shape[1], 1)
    queries = places // cases
    return queries, places - queries * cases


def leading(values: Floats, k: int) -> Ints:
    """Where `values` are positive and reach their `k`th largest.

    >>> leading(np.array([0.2, 0.9, 0.0, 0.5, 0.5]), 2).tolist()
    [1, 3, 4]
    """
    (floor,) = floors(np.zeros(len(values), np.int64), values, 1, k)
    return np.flatnonzero((values >= floor) & (values > 0))


def floors(queries: Ints, scores: Floats, size: int, k: int) -> Floats:
    """For each of `size` queries, what equals its `k`th best score; negative if it has fewer."""
    heaps = np.full((size, min(k, len(scores) + 1)), -1.0)
    _keep_largest(queries, scores, heaps)
    return heaps[:, 0] - TOLERANCE


@kernel
def _keep_largest(queries: Ints, scores: Floats, heaps: Floats) -> None:
    """Each query's heap has its least at the root, which a larger score displaces."""
    size = heaps.shape[1]
    for i in range(len(scores)):
        query, score, node = queries[i], scores[i], 0
        if score > heaps[query, 0]:
            while 2 * node + 1 < size:
                left, right = 2 * node + 1, min(2 * node + 2, size - 1)
                child = right if heaps[query, right] < heaps[query, left] else left
                if heaps[query, child] >= score:
                    break
                heaps[query, node], node = heaps[query, child], child
            heaps[query, node] = score
