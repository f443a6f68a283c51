"""Active trails: the chains of arcs along which one variable informs about another."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from creek.bn_bridge.network import Network
from creek.core.arrays import Floats
from creek.core.results import Result
from creek.core.statistics import mutual_information

_TRAILS_THROUGH = 8
"""Only this many trails go on from a variable in one direction, which bounds the search."""


@dataclass(frozen=True)
class Trail(Result):
    """A chain of arcs that carries information while nothing is known: up, and then down."""

    variables: tuple[str, ...]
    arrows: tuple[str, ...]
    bits: tuple[float, ...]
    """The mutual information across each arc."""

    def __str__(self) -> str:
        hops = zip(self.arrows, self.variables[1:], strict=True)
        return " ".join([self.variables[0], *(f"{arrow} {name}" for arrow, name in hops)])


def joint(network: Network, first: int, second: int) -> Floats:
    """Return the joint distribution of two variables."""
    size, offsets = network.sizes[first], network.offsets
    likelihoods = np.ones((size, offsets[-1]))
    likelihoods[:, offsets[first] : offsets[first + 1]] = np.eye(size)
    marginals, log_probability = network.infer(likelihoods)
    return marginals[:, offsets[second] : offsets[second + 1]] * np.exp(log_probability)[:, None]


def arc_joints(network: Network) -> dict[tuple[int, int], Floats]:
    """Return the joint distribution of each arc's parent and child, from one inference."""
    families, _ = network.expected_counts(np.ones((1, network.offsets[-1])), np.ones(1))
    return {
        (parent, child): family.sum(axis=tuple({*range(family.ndim - 1)} - {axis}))
        for child, family in enumerate(families)
        for axis, parent in enumerate(network.parents[child])
    }


def active_trails(network: Network, first: int, second: int) -> Iterator[Trail]:
    """Yield the trails without a collider, the one that loses least information first."""
    hops: list[list[tuple[int, str, float]]] = [[] for _ in network.names]
    for (parent, child), pairs in arc_joints(network).items():
        bits = mutual_information(pairs)
        hops[parent].append((child, "->", bits))
        hops[child].append((parent, "<-", bits))
    visits = Counter[tuple[int, tuple[str, ...]]]()
    frontier: list[tuple[float, int, tuple[int, ...], tuple[str, ...], tuple[float, ...]]]
    frontier = [(-np.inf, 0, (first,), (), ())]
    while frontier:
        _, length, passed, arrows, carried = heapq.heappop(frontier)
        visits[passed[-1], arrows[-1:]] += 1
        if passed[-1] == second and arrows:
            yield Trail(tuple(network.names[v] for v in passed), arrows, carried)
        elif visits[passed[-1], arrows[-1:]] <= _TRAILS_THROUGH:
            for other, arrow, bits in hops[passed[-1]]:
                if other not in passed and (*arrows[-1:], arrow) != ("->", "<-"):
                    longer = (*passed, other), (*arrows, arrow), (*carried, bits)
                    heapq.heappush(frontier, (-_correlation(longer[2]), length + 1, *longer))


def _correlation(bits: tuple[float, ...]) -> float:
    """Return the correlation of a chain's ends, were each arc Gaussian with these bits."""
    return math.prod(math.sqrt(1 - 4**-amount) for amount in bits)
