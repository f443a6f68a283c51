"""Explanation paths: why one concept may stand for another (Aamodt 1994).

A path follows asserted relations, and may turn once: from a cause back down to another of its
effects, from an effect to another of its causes, or from a class down to another of its members.
"""

from __future__ import annotations

import functools
import heapq
import itertools
import math
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from creek.core.results import Result
from creek.semnet.model import Family, Source
from creek.semnet.net import Link, Net

MAX_LINKS = 6
"""A longer path is no explanation that a reader would follow."""

MIN_STRENGTH = 0.1
"""A weaker path counts as none, which stops the spreading."""

_DILUTION = 0.75
"""A path that turns at a class is weakened by the number of its other members, to this power."""

_ROUTES_THROUGH = 4
"""Only this many routes go on from a concept in one manner, which bounds the search."""


@dataclass(frozen=True)
class PathStep(Result):
    """One relation of a path, read in the path's direction."""

    subject: str
    relation: str
    object: str
    strength: float
    source: Source
    evidence: str = ""


@dataclass(frozen=True)
class Path(Result):
    """A chain of relations. Its strength is their product, less where it turns at a wide class."""

    rows = "steps"
    strength: float
    steps: tuple[PathStep, ...]

    def __str__(self) -> str:
        hops = (
            f"{_as_verb(step.relation)} {step.object}"
            + (f" ({step.evidence})" if step.evidence else "")
            for step in self.steps
        )
        return f"{self.steps[0].subject} {', which '.join(hops)}"


class Route(NamedTuple):
    """A path as the search holds it."""

    strength: float
    links: tuple[Link, ...]
    turned: bool = False

    def in_words(self, net: Net) -> Path:
        """Return the route under the names that the concepts have now."""
        steps = []
        for link in self.links:
            relation = link.relation
            start = net.name(relation.subject if link.forward else relation.object)
            facts = relation.strength, relation.source, relation.evidence
            steps.append(PathStep(start, net.label(link), net.name(link.other), *facts))
        return Path(self.strength, tuple(steps))


class _Manner(NamedTuple):
    """The state of a route that decides which links it may follow next."""

    heading: tuple[str, bool] | None = None
    rising: bool | None = None
    turns: int = 0


def _as_verb(relation: str) -> str:
    return f"is {relation}" if relation.endswith(("-by", "-in", "-of", "-to", "-for")) else relation


def parallel_strength(strengths: Iterable[float]) -> float:
    """Return the strength of independent explanations taken together, by noisy-OR.

    >>> round(parallel_strength([0.81, 0.64]), 4)
    0.9316
    """
    return 1 - math.prod(1 - strength for strength in strengths)


def independent(routes: Iterable[Route]) -> list[Route]:
    """Choose routes greedily, the strongest first, so that no two share a relation."""
    taken, used = [], set[object]()
    for route in sorted(routes, key=lambda route: (-route.strength, len(route.links))):
        keys = [link.relation.key for link in route.links]
        if used.isdisjoint(keys):
            taken.append(route)
            used.update(keys)
    return taken


def activate(net: Net, start: str, goal: Sequence[Container[str]] = ()) -> dict[str, list[Route]]:
    """Run spreading activation from a concept: return each one reached, with its routes.

    With a `goal` from `surroundings` it lists only those concepts, and spares routes that miss.

    >>> net = Net.of([("rust", "causes", "pit", 0.9), ("pit", "causes", "leak", 0.5)])
    >>> route = activate(net, "rust")["leak"][0]
    >>> print(route.strength, route.in_words(net))
    0.45 rust causes pit, which causes leak
    """
    within = [*goal, *[net.concepts] * MAX_LINKS]
    reached = defaultdict(list)
    visits: dict[tuple[str, _Manner], int] = {}
    narrowness: dict[str, float] = {}
    tickets = itertools.count()
    frontier: list[tuple[float, int, tuple[str, ...], _Manner, tuple[Link, ...]]]
    frontier = [(-1.0, next(tickets), (start,), _Manner(), ())]
    while frontier:
        minus, _, passed, manner, links = heapq.heappop(frontier)
        concept, links_left = passed[-1], MAX_LINKS - len(passed)
        near = within[links_left]
        visit = visits[concept, manner] = visits.get((concept, manner), 0) + 1
        if visit > _ROUTES_THROUGH:
            continue
        for type_, family, forward, others, fan in net.fans(concept):
            if -minus * fan[0][0] < MIN_STRENGTH or not any(map(near.__contains__, others)):
                continue
            symmetric = family == "associative" and net.types[type_].inverse == type_
            if not (onward := _follow(manner, type_, family, forward or symmetric)):
                continue
            width = 1.0
            if manner.rising and onward.rising is False:
                if concept not in narrowness:
                    narrowness[concept] = specificity(net, concept)
                width = narrowness[concept]
            for strength, other, link in fan:
                if (strength := -minus * strength * width) < MIN_STRENGTH:
                    break
                if other not in near or other in passed:
                    continue
                if other in within[0]:
                    reached[other].append(Route(strength, (*links, link), bool(onward.turns)))
                if links_left:
                    longer = (*passed, other), onward, (*links, link)
                    heapq.heappush(frontier, (-strength, next(tickets), *longer))
    for excluded in net.related(start, "excludes"):
        reached.pop(excluded, None)
    return dict(reached)


def surroundings(net: Net, concepts: Iterable[str]) -> list[set[str]]:
    """Return three sets: these concepts, all within one link of them, and all within two."""
    rings = [set(concepts)]
    for _ in range(2):
        rings.append(rings[-1] | {link.other for near in rings[-1] for link in net.links(near)})
    return rings


def specificity(net: Net, concept: str) -> float:
    """Return what sharing this class is worth: 1 for a class of two, 0 for most of the net."""
    too_wide = math.ceil(MIN_STRENGTH ** (-1 / _DILUTION)) + 2
    members = net.class_size(concept, too_wide)
    return 0.0 if members > len(net.concepts) / 2 else max(members - 1, 1) ** -_DILUTION


@functools.cache
def _follow(manner: _Manner, type_: str, family: Family, forward: bool) -> _Manner | None:
    heading, rising, turns = manner
    if family == "none":
        return None
    if family == "taxonomic":
        if forward and rising is False:
            return None  # Two classes are not alike for having a member in common.
        turns += bool(rising and not forward)
        return _Manner(heading, forward, turns) if turns <= 1 else None
    if family == "associative":
        onward = type_, forward
        if heading == (type_, not onward[1]):
            return None  # Nor are two faults alike for having a test in common.
    else:
        onward = "causes", forward == (family == "causal")
    turns += heading not in (None, onward)
    return _Manner(onward, None, turns) if turns <= 1 else None
