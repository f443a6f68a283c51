"""Searches for reducts. Each result is minimal: it leaves few enough pairs, and no part does."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

import numpy as np

from creek.core.arrays import Ints
from creek.mining.rough.discernibility import Pairs, Subtable, after
from creek.warehouse import bits

Attributes = tuple[int, ...]

_POPULATION = 40
"""The sets of attributes in each generation of the genetic search."""
_GENERATIONS = 25
"""The generations that it breeds."""
_REPAIRED = 30
"""This many of the fittest sets are made into reducts by Johnson's algorithm."""
_LENGTH_WEIGHT = 0.3
"""The weight of a set's length in its cost, against 1 for the pairs that it leaves."""
_MISSES = 300
"""After so many false candidates and new sets, the exhaustive search starts again with them."""


def johnson(pairs: Pairs, allowed: float = 0, start: Iterable[int] = ()) -> Attributes:
    """Add the attribute that tells most of the remaining pairs apart, then drop the needless."""
    chosen = list(start)
    left = after(pairs, chosen)
    while left.count > allowed:
        counts = left.counts()
        chosen.append(counts.index(min(counts)))
        left = left.split(chosen[-1])
    kept: list[int] = []
    for position, attribute in enumerate(chosen, 1):
        if after(pairs, chosen[position:]).count > allowed:
            kept.append(attribute)
            pairs = pairs.split(attribute)
    return tuple(sorted(kept))


def without_each(pairs: Pairs, attributes: Sequence[int]) -> list[Pairs]:
    """Return the pairs that are left without each attribute in turn. Halving shares the work."""
    if len(attributes) < 2:
        return [pairs] * len(attributes)
    early, late = attributes[: len(attributes) // 2], attributes[len(attributes) // 2 :]
    return without_each(after(pairs, late), early) + without_each(after(pairs, early), late)


def exhaustive(
    pairs: Pairs, width: int, stop: Callable[[int], bool]
) -> tuple[set[Attributes], bool]:
    """Return all reducts, and whether the search ended. It asks `stop` as it goes.

    Reducts are the minimal hitting sets of the discernibility sets, of which few matter. So hit
    those known so far, and learn more from each candidate that leaves a pair, until none does.
    """
    found, sets = {johnson(pairs)}, set[int]()
    while True:
        missed, misses = set[int](), 0
        for candidate in _hitting_sets(sets, width):
            if stop(len(found)):
                return found, False
            if candidate is None or candidate in found:
                continue
            chosen = sum(1 << attribute for attribute in candidate)
            if not all(chosen & other for other in missed):
                misses += 1
            elif (left := after(pairs, candidate)).count:
                missed.update(left.witnesses())
            else:
                found.add(candidate)
            if misses + len(missed) > _MISSES + len(found):
                break
        if not missed:
            return found, True
        sets = _least(sets | missed)


def _least(sets: set[int]) -> set[int]:
    """Keep only the minimal sets, since whatever hits a set hits its supersets too."""
    kept = set[int]()
    for one in sorted(sets, key=int.bit_count):
        if all(other & ~one for other in kept):
            kept.add(one)
    return kept


def _hitting_sets(family: set[int], width: int) -> Iterator[Attributes | None]:
    """Yield each minimal hitting set once, and `None` between them so that the caller can stop.

    Every chosen attribute must keep a set that it alone hits.
    """
    sets = sorted(family, key=lambda one: (one.bit_count(), one))
    hits = [sum((one >> a & 1) << i for i, one in enumerate(sets)) for a in range(width)]
    stack: list[tuple[Attributes, list[int], int, int]]
    stack = [((), [], (1 << len(sets)) - 1, (1 << width) - 1)]
    while stack:
        chosen, own, unhit, free = stack.pop()
        yield None if unhit else tuple(sorted(chosen))
        options = sets[(unhit & -unhit).bit_length() - 1] & free if unhit else 0
        while options:
            attribute = options.bit_length() - 1
            options ^= 1 << attribute
            rest = ~hits[attribute]
            if all(still := [one & rest for one in own]):
                still.append(unhit & ~rest)
                stack.append(((*chosen, attribute), still, unhit & rest, free & ~options))


def genetic(
    pairs: Pairs, width: int, share: float, sample: Subtable, random: np.random.Generator
) -> set[Attributes]:
    """Breed sets that are short and leave few pairs in a `sample`; make reducts of the fittest."""
    sampled, allowed = pairs.within(sample), (1 - share) * pairs.count
    floor, scale = (1 - share) * sampled.count, np.log(sampled.count + 2)

    @cache
    def cost(attributes: Attributes) -> float:
        # Nearly any set tells 99% of the pairs apart, so the rest are weighed on a log scale.
        left = np.log1p(max(after(sampled, attributes).count - floor, 0)) / scale
        return left + _LENGTH_WEIGHT * len(attributes) / width

    greedy = johnson(pairs, allowed)
    genes = random.random((_POPULATION, width)) < (len(greedy) + 1) / (width + 1)
    genes[0], met = np.isin(np.arange(width), greedy), set[Attributes]()
    for _ in range(_GENERATIONS):
        members = [tuple(np.flatnonzero(row).tolist()) for row in genes]
        met.update(members)
        genes = genes[np.argsort([cost(member) for member in members], kind="stable")]
        # The fitter of two is a parent, and the fittest of all lives on.
        mothers, fathers = genes[random.integers(_POPULATION, size=(2, 2, _POPULATION - 1)).min(0)]
        children = np.where(random.random(mothers.shape) < 0.5, mothers, fathers)
        genes[1:] = children ^ (random.random(children.shape) < 1 / width)
    fittest = sorted(sorted(met), key=cost)[:_REPAIRED]
    return {greedy, *(johnson(pairs, allowed, member) for member in fittest)}


def dynamic(pairs: Pairs, share: float, subtables: Sequence[Subtable]) -> dict[Attributes, float]:
    """Return dynamic reducts (Bazan), each with the share of subtables that it is a reduct of."""
    parts = [pairs.within(subtable) for subtable in subtables]
    limits = [(1 - share) * part.count for part in parts]
    starts = {(), *map(johnson, parts, limits)}
    stabilities = {}
    for reduct in {johnson(pairs, (1 - share) * pairs.count, start) for start in starts}:
        left, without = after(pairs, reduct), without_each(pairs, reduct)
        stable = (
            all(more.within(subtable).count > limit for more in without)
            and left.within(subtable).count <= limit
            for subtable, limit in zip(subtables, limits, strict=True)
        )
        stabilities[reduct] = sum(stable) / len(subtables)
    return stabilities


def subtable(order: Ints, size: int) -> Subtable:
    """Return the first rows of an order."""
    mask = np.zeros(len(order), np.bool_)
    mask[order[:size]] = True
    return Subtable(mask, bits.string(mask))
