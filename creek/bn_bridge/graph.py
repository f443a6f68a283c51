"""Directed acyclic graphs, as each variable's parents. A set of variables is the bits of an int."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from creek.core.errors import CreekError

Parents = tuple[tuple[int, ...], ...]
Cliques = list[tuple[int, ...]]
_Cost = Callable[[int, int], tuple[int, int]]

# Inference on a tree this small takes less time than looking for a smaller one.
_SMALL_TREE = 20_000


def mask_of(variables: Iterable[int]) -> int:
    """Return the bit set of `variables`."""
    return sum({1 << variable for variable in variables})


def members(mask: int) -> Iterator[int]:
    """Yield the variables in a set.

    >>> list(members(mask_of([5, 2])))
    [2, 5]
    """
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def topological_order(
    parents: Sequence[Iterable[int]], names: Sequence[str], what: str = "the arcs"
) -> list[int]:
    """Return a topological order of the variables. A cycle is an error that spells it out."""
    try:
        return list(TopologicalSorter(dict(enumerate(parents))).static_order())
    except CycleError as error:
        cycle = " -> ".join(names[variable] for variable in error.args[1])
        raise CreekError(f"{what} form a cycle: {cycle}. Remove one link of it.") from None


def cells(sizes: Sequence[int], cliques: Iterable[Iterable[int]]) -> int:
    """Return the total number of cells in one table for each clique."""
    return sum(math.prod(sizes[variable] for variable in clique) for clique in cliques)


def triangulate(sizes: Sequence[int], parents: Parents, most: float = math.inf) -> Cliques:
    """Eliminate the variables greedily. Each one's clique is its neighbours then, and itself.

    It gives up at the first clique of more than `most` cells, which is then the last of the list.

    >>> triangulate([2, 2, 2], ((), (0,), (1,)))
    [(1, 0), (2, 1), (2,)]
    """
    best = _eliminate(sizes, parents, lambda fill, size: (fill, size), most)
    if cells(sizes, best) <= _SMALL_TREE:
        return best
    other = _eliminate(sizes, parents, lambda fill, size: (fill * size, size), most)
    return min(best, other, key=lambda cliques: cells(sizes, cliques))


def _moral_graph(parents: Parents) -> list[int]:
    """Return the moral graph: for each variable, the set of all that share a family with it."""
    around = [0] * len(parents)
    for child, its_parents in enumerate(parents):
        family = mask_of((*its_parents, child))
        for variable in (*its_parents, child):
            around[variable] |= family
    return around


def _eliminate(sizes: Sequence[int], parents: Parents, cost: _Cost, most: float) -> Cliques:
    """Eliminate variables greedily, by the `cost` of their fill-in and their clique's size."""
    around = _moral_graph(parents)

    def entry(variable: int) -> tuple[tuple[int, int], int]:
        clique, fill, size = around[variable], 0, 1
        for other in members(clique):
            fill += (clique & ~around[other]).bit_count()
            size *= sizes[other]
        return cost(fill, size), variable

    current = {variable: entry(variable) for variable in range(len(parents))}
    queue = sorted(current.values())
    cliques = []
    while queue:
        _, variable = popped = heapq.heappop(queue)
        if current.get(variable) != popped:
            continue
        del current[variable]
        others = around[variable] ^ 1 << variable
        neighbours = tuple(members(others))
        cliques.append((*neighbours, variable))
        if cells(sizes, cliques[-1:]) > most:
            break
        for other in neighbours:
            around[other] = (around[other] | others) ^ 1 << variable
        for other in neighbours:
            current[other] = entry(other)
            heapq.heappush(queue, current[other])
    return cliques
