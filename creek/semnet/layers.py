"""Placing a directed graph in columns, after Sugiyama, Tagawa and Toda (1981)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

_SWEEPS = 12

Arc = tuple[int, int]


def ranks(count: int, arcs: Sequence[Arc]) -> list[int]:
    """A column for each node. Arcs run to the right, except for a few that close cycles.

    >>> ranks(4, [(0, 1), (1, 2), (3, 2), (2, 0)])
    [0, 1, 2, 1]
    """
    order = _depth_first(count, arcs)
    place = {node: i for i, node in enumerate(order)}
    later = defaultdict(list)
    for arc in arcs:
        first, second = sorted(arc, key=place.__getitem__)
        if first != second:
            later[first].append(second)
    rank, entering = [0] * count, [0] * count
    for node in order:
        for other in later[node]:
            rank[other] = max(rank[other], rank[node] + 1)
            entering[other] += 1
    # A node moves up to its successors if that shortens more arcs than it stretches.
    for node in reversed(order):
        if len(later[node]) > entering[node]:
            rank[node] = min(rank[other] for other in later[node]) - 1
    return rank


def _depth_first(count: int, arcs: Sequence[Arc]) -> list[int]:
    """The nodes in reverse postorder, which is topological if there is no cycle."""
    successors = defaultdict(list)
    for source, target in arcs:
        successors[source].append(target)
    finished, seen = [], set()
    stack = [(-1, iter(range(count)))]
    while stack:
        _, onward = stack[-1]
        if (other := next((n for n in onward if n not in seen), None)) is None:
            finished.append(stack.pop()[0])
        else:
            seen.add(other)
            stack.append((other, iter(successors[other])))
    return finished[-2::-1]


def heights(columns: Sequence[int], sizes: Sequence[float], arcs: Sequence[Arc]) -> list[float]:
    """The middle of each box, near those of its neighbours. Arcs join adjacent columns."""
    members = defaultdict(list)
    for box, column in enumerate(columns):
        members[column].append(box)
    left, right = defaultdict(list), defaultdict(list)
    for arc in arcs:
        first, second = sorted(arc, key=columns.__getitem__)
        right[first].append(second)
        left[second].append(first)
    both = {box: left[box] + right[box] for box in range(len(columns))}
    middles = [0.0] * len(columns)
    # Sweeps from side to side untangle the arcs; those that look both ways then straighten them.
    for sweep, neighbours in enumerate([left, right] * (_SWEEPS // 2) + [both] * _SWEEPS):
        for column in sorted(members, reverse=bool(sweep % 2)):
            wanted = {}
            for box in members[column]:
                others = neighbours[box] or [box]
                # A hub pulls less, so that the arcs bend where they fan out from it.
                pulls = [1 / (1 + len(both[other])) ** 3 for other in others]
                wanted[box] = fmean([middles[other] for other in others], pulls)
            members[column].sort(key=wanted.__getitem__)
            for box, middle in _stacked(members[column], wanted, sizes).items():
                middles[box] = middle
    return middles


def _stacked(
    boxes: Sequence[int], wanted: Mapping[int, float], sizes: Sequence[float]
) -> dict[int, float]:
    """The middles nearest to those wanted at which no boxes overlap: an isotonic regression."""
    offsets, bottom = [], 0.0
    runs: list[tuple[float, int]] = []
    for box in boxes:
        offsets.append(bottom + sizes[box] / 2)
        bottom += sizes[box]
        total, count = wanted[box] - offsets[-1], 1
        while runs and runs[-1][0] / runs[-1][1] > total / count:
            above = runs.pop()
            total, count = total + above[0], count + above[1]
        runs.append((total, count))
    shifts = (total / count for total, count in runs for _ in range(count))
    return {box: offset + shift for box, offset, shift in zip(boxes, offsets, shifts, strict=True)}
