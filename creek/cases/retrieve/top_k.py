"""Exact top-k search by filter and refine (Seidl and Kriegel 1998), over any bounded score."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from creek.cases.retrieve.signals.base import ONE, Bounded, Bounds
from creek.core.arrays import Floats, Ints, Mask
from creek.core.compiled import kernel

TOLERANCE = 1e-9
"""Scores this close are equal, whatever order their parts were added in."""

FIRST_PASS = 2
"""The first pass scores this many times k cases, so that its k-th best is nearly the final one."""

_BLOCKS_PER_CASE = 5
"""With so many blocks for each case sought, two of the best seldom share a block."""


class Scored(NamedTuple):
    """Case `rows[i]` has the score `scores[i]` for query `queries[i]`."""

    queries: Ints
    rows: Ints
    scores: Floats

    def take(self, which: NDArray[Any]) -> Scored:
        """Return these entries alone."""
        return Scored(*(values[which] for values in self))

    def joined(self, other: Scored) -> Scored:
        """Return these entries, and then the other's."""
        return Scored._make(map(np.concatenate, zip(self, other, strict=True)))


def top_k(score: Bounded, k: int, allowed: Mask | None = None) -> Scored:
    """Return each query's `k` best cases, with all that tie with the last, in no order.

    The cases with the highest bounds are scored first. Any other is scored only if its bound
    reaches the k-th best of those. `allowed` is by case, or by query and case.
    """
    bounds = score.upper_bound() if allowed is None else score.upper_bound() * allowed

    def scored(lowest: Bounds, below: Bounds | None = None) -> Scored:
        queries, rows = cases_reaching(bounds, lowest, below)
        return Scored(queries, rows, score.score(queries, rows))

    level = _level_reached_by(bounds, FIRST_PASS * k)
    found = scored(level)
    threshold = _kth_best(found, len(bounds), k)
    needed = (threshold * ONE).clip(min=1).astype(np.uint16)
    if (needed < level).any():
        found = found.joined(scored(needed, below=level))
        threshold = _kth_best(found, len(bounds), k)
    return found.take(np.flatnonzero(found.scores >= threshold[found.queries]))


def cases_reaching(
    bounds: Bounds, lowest: Bounds, below: Bounds | None = None
) -> tuple[Ints, Ints]:
    """Return the queries and rows whose bounds lie from their query's `lowest` to `below`."""
    places = np.flatnonzero(bounds >= lowest[:, None])
    queries = places // max(bounds.shape[1], 1)
    if below is not None:
        kept = bounds.take(places) < below[queries]
        places, queries = places[kept], queries[kept]
    return queries, places - queries * bounds.shape[1]


def _level_reached_by(bounds: Bounds, count: int) -> Bounds:
    """The k-th largest block maximum is a cheap lower bound on the k-th largest value.

    The level is at least 1, since a bound of 0 marks a case that is not allowed.
    """
    queries, cases = bounds.shape
    blocks = min(max(_BLOCKS_PER_CASE * count, 512), cases)  # Fewer blocks vectorise badly.
    if blocks < count:
        return np.ones(queries, np.uint16)
    maxima = bounds[:, : cases // blocks * blocks].reshape(queries, -1, blocks).max(axis=1)
    in_order = np.sort(maxima.astype(np.int32))  # NumPy sorts these ten times as fast.
    return in_order[:, -count].clip(min=1).astype(np.uint16)


def _kth_best(found: Scored, queries: int, k: int) -> Floats:
    """Return the least that equals each query's k-th best score; negative if it has fewer."""
    heaps = np.full((queries, min(k, len(found.scores) + 1)), -1.0)
    _keep_largest(found.queries, found.scores, heaps)
    return heaps[:, 0] - TOLERANCE


@kernel
def _keep_largest(queries: Ints, scores: Floats, heaps: Floats) -> None:
    """Fill a min-heap for each query: a larger score displaces the root, and sifts down."""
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
