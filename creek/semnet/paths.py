"""Explanation paths: why one concept may stand for another (Aamodt 1994).

A path follows asserted relations, and may turn once: from a cause back down to another of its
effects, from an effect to another of its causes, or from a class down to another of its members.
"""

from __future__ import annotations

import heapq
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from creek.results import Result
from creek.semnet.model import Source
from creek.semnet.net import Link, Net

MAX_LINKS = 6
MIN_STRENGTH = 0.1
_ROUTES_THROUGH = 4
"""Only this many routes go on from a concept in one manner, which bounds the search."""


@dataclass(frozen=True)
class Step(Result):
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
    steps: tuple[Step, ...]

    def __str__(self) -> str:
        hops = (
            f"{step.relation} {step.object}" + (f" ({step.evidence})" if step.evidence else "")
            for step in self.steps
        )
        return f"{self.steps[0].subject} {', which '.join(hops)}"


class Route(NamedTuple):
    """A path as the search holds it."""

    strength: float
    links: tuple[Link, ...]

    def in_words(self, net: Net) -> Path:
        """The route under the names that the concepts have now."""
        steps = []
        for link in self.links:
            relation = link.relation
            start = net.name(relation.subject if link.forward else relation.object)
            facts = relation.strength, relation.source, relation.evidence
            steps.append(Step(start, net.label(link), net.name(link.other), *facts))
        return Path(self.strength, tuple(steps))


class _Manner(NamedTuple):
    """All that decides how a route may go on."""

    heading: tuple[str, bool] | None = None
    rising: bool | None = None
    turns: int = 0


def parallel_strength(strengths: Iterable[float]) -> float:
    """Strength of independent explanations taken together.

    >>> round(parallel_strength([0.81, 0.64]), 4)
    0.9316
    """
    return 1 - math.prod(1 - strength for strength in strengths)


def independent(routes: Iterable[Route]) -> list[Route]:
    """The strongest route, then each next strongest that shares no relation with those taken."""
    taken, used = [], set[object]()
    for route in sorted(routes, key=lambda route: (-route.strength, len(route.links))):
        keys = [link.relation.key for link in route.links]
        if used.isdisjoint(keys):
            taken.append(route)
            used.update(keys)
    return taken


def activate(net: Net, start: str) -> dict[str, list[Route]]:
    """Spread from a concept, strongest first: every concept reached, with the routes to it.

    >>> net = Net.of([("rust", "causes", "pit", 0.9), ("pit", "causes", "leak", 0.5)])
    >>> route = activate(net, "rust")["leak"][0]
    >>> print(route.strength, route.in_words(net))
    0.45 rust causes pit, which causes leak
    """
    reached = defaultdict(list)
    visits = Counter[tuple[str, _Manner]]()
    narrowness: dict[str, float] = {}
    tickets = itertools.count()
    frontier = [(-1.0, next(tickets), start, _Manner(), Route(1.0, ()))]
    while frontier:
        _, _, concept, manner, route = heapq.heappop(frontier)
        visits[concept, manner] += 1
        if visits[concept, manner] > _ROUTES_THROUGH:
            continue
        behind = {start, *(link.other for link in route.links)}
        for link in net.links(concept):
            if link.other in behind or not (onward := _follow(net, manner, link)):
                continue
            strength = route.strength * link.relation.strength
            if manner.rising and onward.rising is False:
                if concept not in narrowness:
                    narrowness[concept] = specificity(net, concept)
                strength *= narrowness[concept]
            if strength >= MIN_STRENGTH:
                longer = Route(strength, (*route.links, link))
                reached[link.other].append(longer)
                if len(longer.links) < MAX_LINKS:
                    heapq.heappush(frontier, (-strength, next(tickets), link.other, onward, longer))
    for excluded in net.related(start, "excludes"):
        reached.pop(excluded, None)
    return dict(reached)


def specificity(net: Net, concept: str) -> float:
    """How much it says to share this class: 1 for a class of two, 0 for most of the net."""
    too_wide = math.ceil(MIN_STRENGTH**-2) + 2
    members = sum(1 for _ in itertools.islice(net.descendants(concept), too_wide))
    return 0.0 if members > len(net.concepts) / 2 else 1 / math.sqrt(max(members - 1, 1))


def _follow(net: Net, manner: _Manner, link: Link) -> _Manner | None:
    type_ = net.types[link.relation.type]
    heading, rising, turns = manner
    if type_.family == "none":
        return None
    if type_.family == "taxonomic":
        if link.forward and rising is False:
            return None  # Two classes are not alike for having a member in common.
        turns += bool(rising and not link.forward)
        return _Manner(heading, link.forward, turns) if turns <= 1 else None
    if type_.family == "associative":
        onward = type_.name, link.forward or type_.name == type_.inverse
        if heading == (type_.name, not onward[1]):
            return None  # Nor are two faults alike for having a test in common.
    else:
        onward = "causes", link.forward == (type_.family == "causal")
    turns += heading not in (None, onward)
    return _Manner(onward, None, turns) if turns <= 1 else None
