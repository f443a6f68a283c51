"""The search for the subset of a given size that a criterion rates highest."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from creek.core import progress
from creek.core.errors import LimitError
from creek.core.results import Result
from creek.warehouse.prepare.criteria import Criterion

METHODS = ("floating", "branch-and-bound", "exhaustive")
MAX_SUBSETS = 100_000
MAX_ROWS_READ = 200_000_000
"""The budget of an exact search: in subsets rated, and in rows read to rate them."""
_HOPEFUL_PRUNING = 1_000
"""Branch and bound is tried on so many times the budget, since it prunes most subsets."""
_EQUAL = 1e-10
"""Criteria that differ by less are equal but for rounding."""

Chosen = tuple[int, ...]


@dataclass(frozen=True)
class Subset(Result):
    """The findings that a search chose. If it is `optimal`, no others as many rate higher."""

    columns: tuple[str, ...]
    value: float
    optimal: bool
    evaluations: int

    def __str__(self) -> str:
        proof = "the best there is" if self.optimal else "not proved the best"
        figures = f"criterion {self.value:.4f} after {self.evaluations:,} subsets: {proof}"
        return f"{', '.join(self.columns)}\n{figures}"


def search(names: Sequence[str], criterion: Criterion, size: int, method: str, rows: int) -> Subset:
    """Return the best `size` of `names` that `method` finds. More `rows` allow fewer evaluations.

    >>> search("abc", lambda subset: float(sum(subset)), 2, "branch-and-bound", 1).columns
    ('b', 'c')
    """
    budget, subsets = min(MAX_SUBSETS, MAX_ROWS_READ // rows), math.comb(len(names), size)
    limit = budget * (1 if method == "exhaustive" else _HOPEFUL_PRUNING)
    if method != "floating" and subsets > limit:
        raise LimitError(
            f"{size} of {len(names)} findings make more than {limit:,} subsets, which is the "
            f"limit of {method} search here. Use floating search, or name fewer findings."
        )
    evaluations = 0

    def rate(subset: Sequence[int]) -> float:
        nonlocal evaluations
        evaluations += 1
        progress.report("rating subsets", evaluations, subsets if method == "exhaustive" else None)
        return criterion(subset)

    if method == "exhaustive":
        best, optimal = max(combinations(range(len(names)), size), key=rate), True
    else:
        best, optimal = _floating(rate, len(names), size), size in (1, len(names))
    if method == "branch-and-bound" and not optimal:
        best, optimal = _branch_and_bound(rate, len(names), best, budget)
    return Subset(tuple(names[i] for i in sorted(best)), criterion(best), optimal, evaluations)


def _floating(rate: Criterion, count: int, size: int) -> Chosen:
    """Add the best finding, then drop others while that beats the best smaller subset so far.

    This is the forward floating search of Pudil, Novovicova and Kittler (1994). It goes two past
    `size`, to come back with something better.
    """
    best: dict[int, tuple[float, Chosen]] = {}
    chosen: Chosen = ()

    def improves(candidates: list[Chosen]) -> bool:
        value, subset = max(((rate(c), c) for c in candidates), key=lambda rated: rated[0])
        if better := len(subset) not in best or value > best[len(subset)][0] + _EQUAL:
            best[len(subset)] = value, subset
        return better

    while len(chosen) < min(size + 2, count):
        improves([(*chosen, new) for new in range(count) if new not in chosen])
        chosen = best[len(chosen) + 1][1]
        while len(chosen) > 2 and improves(list(combinations(chosen, len(chosen) - 1))):
            chosen = best[len(chosen) - 1][1]
    return best[size][1]


def _branch_and_bound(
    rate: Criterion, count: int, best: Chosen, budget: int
) -> tuple[Chosen, bool]:
    """Search by branch and bound, pruning sets that rate no higher than the `best` so far.

    Return the best subset, and whether the search ended within its `budget` of evaluations.
    """
    bound, everything = rate(best), tuple(range(count))
    pending = [(rate(everything), everything, everything)]
    while pending:
        value, kept, droppable = pending.pop()
        if value <= bound + _EQUAL:
            continue
        if not (surplus := len(kept) - len(best)):
            bound, best = value, kept
        elif budget <= 0:
            return best, False
        elif surplus == len(droppable):
            leaf = tuple(i for i in kept if i not in droppable)
            pending.append((rate(leaf), leaf, ()))
            budget -= 1
        else:
            # The worst loss heads the largest branch, which is so the likeliest to be cut.
            without = {out: tuple(i for i in kept if i != out) for out in droppable}
            values, order = zip(
                *sorted((rate(without[out]), out) for out in droppable), strict=True
            )
            branches = range(len(order) - surplus + 1)
            pending += [(values[i], without[order[i]], order[i + 1 :]) for i in branches]
            budget -= len(order)
    return best, True
