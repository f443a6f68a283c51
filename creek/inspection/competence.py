"""Which cases the others can stand in for, and which they cannot (Smyth and Keane 1995)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

Reachability = Mapping[int, frozenset[int]]
"""For each case, the other cases that solve it."""

_SPARE = 2
"""No removal may leave a case with fewer solvers than this."""


def coverage(reachability: Reachability) -> dict[int, set[int]]:
    """For each case, the other cases that it solves.

    >>> dict(coverage({1: frozenset({2}), 2: frozenset(), 3: frozenset({2})}))
    {2: {1, 3}}
    """
    covered = defaultdict(set)
    for case, solvers in reachability.items():
        for solver in solvers:
            covered[solver].add(case)
    return covered


def pivotal(reachability: Reachability) -> dict[int, set[int]]:
    """The cases that no other solves, or that alone solve another: what is lost with each.

    >>> pivotal({1: frozenset({2}), 2: frozenset(), 3: frozenset({1, 2})})
    {2: {1, 2}}
    """
    lost = defaultdict(set)
    for case, solvers in reachability.items():
        if len(solvers) < 2:
            lost[min(solvers, default=case)].add(case)
    return dict(lost)


def redundant(reachability: Reachability, candidates: Iterable[int]) -> list[int]:
    """Candidates, in turn, that can go together: each, and all that it solves, keeps two solvers.

    >>> redundant({case: frozenset({1, 2, 3, 4} - {case}) for case in (1, 2, 3, 4)}, [4, 3, 2, 1])
    [4]
    """
    covered, gone = coverage(reachability), []
    left = {case: len(solvers) for case, solvers in reachability.items()}
    for case in candidates:
        if left[case] >= _SPARE and all(left[other] > _SPARE for other in covered[case]):
            gone.append(case)
            for other in covered[case]:
                left[other] -= 1
    return gone
