"""The competence model of Smyth and Keane (1995): coverage, pivotal and redundant cases."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

Reachability = Mapping[int, frozenset[int]]
"""For each case, the other cases that solve it."""

_LEAST_SOLVERS = 2
"""No removal may leave a case with fewer solvers than this."""


def coverage(reachability: Reachability) -> dict[int, set[int]]:
    """Return, for each case, the other cases that it solves.

    >>> dict(coverage({1: frozenset({2}), 2: frozenset(), 3: frozenset({2})}))
    {2: {1, 3}}
    """
    covered = defaultdict(set)
    for case, solvers in reachability.items():
        for solver in solvers:
            covered[solver].add(case)
    return covered


def pivotal(reachability: Reachability) -> dict[int, set[int]]:
    """Return the cases that no other solves or that alone solve another, with what each saves.

    >>> pivotal({1: frozenset({2}), 2: frozenset(), 3: frozenset({1, 2})})
    {2: {1, 2}}
    """
    lost = defaultdict(set)
    for case, solvers in reachability.items():
        if len(solvers) < 2:
            lost[min(solvers, default=case)].add(case)
    return dict(lost)


def redundant(reachability: Reachability, candidates: Iterable[int]) -> list[int]:
    """Pick candidates greedily that can go together, such that every case keeps two solvers.

    >>> redundant({case: frozenset({1, 2, 3, 4} - {case}) for case in (1, 2, 3, 4)}, [4, 3, 2, 1])
    [4]
    """
    covered, gone = coverage(reachability), []
    left = {case: len(solvers) for case, solvers in reachability.items()}
    for case in candidates:
        if left[case] >= _LEAST_SOLVERS and all(
            left[other] > _LEAST_SOLVERS for other in covered[case]
        ):
            gone.append(case)
            for other in covered[case]:
                left[other] -= 1
    return gone
