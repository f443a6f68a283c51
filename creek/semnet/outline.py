"""The parts of a net that fit on a page: the top of its taxonomy, and a concept's neighbourhood."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from creek.core import names
from creek.core.results import Result
from creek.semnet.graph import Edge, EdgeStyle, Node
from creek.semnet.model import Family, Relation
from creek.semnet.net import Link, Net

MAX_LINES = 120
"""The most lines of a taxonomy: two or three screens."""

MAX_NODES = 40
"""The most concepts in a picture that can still be read."""

MAX_EDGES = 100
"""The most relations in such a picture."""

_MOST_ROOTS = MAX_LINES // 3
"""The top level leaves most of the lines to the levels below it."""

_MOST_SIBLINGS = 15
"""One wide class must not use up the lines."""

_STYLES: dict[Family, EdgeStyle] = {
    "taxonomic": "taxonomic",
    "causal": "causal",
    "evidential": "evidential",
}


@dataclass(frozen=True)
class Branch(Result):
    """One line of a taxonomy. `hidden` counts the concepts directly below that are not listed."""

    name: str
    depth: int
    hidden: int


@dataclass(frozen=True)
class Taxonomy(Result):
    """The classes from the top down. A concept with several parents is listed under each."""

    rows = "branches"
    branches: tuple[Branch, ...]
    hidden_roots: int
    outside: int
    """How many concepts have neither a class nor members."""

    def __str__(self) -> str:
        lines = []
        for branch in self.branches:
            below = f" (+{branch.hidden:,} below)" if branch.hidden else ""
            lines.append("  " * branch.depth + branch.name + below)
        if self.hidden_roots:
            lines.append(f"(+{self.hidden_roots:,} more at the top)")
        if self.outside:
            lines.append(f"Concepts outside the taxonomy: {self.outside:,}")
        return "\n".join(lines) or "The net is empty."


def taxonomy(net: Net, depth: int | None = None) -> Taxonomy:
    """Return as much of the taxonomy as fits, the upper levels and large classes first.

    >>> print(taxonomy(Net.of([("van", "subclass-of", "car", 1), ("car", "causes", "jam", 1)])))
    car
      van
    Concepts outside the taxonomy: 1
    """
    below: dict[str | None, set[str]] = defaultdict(set)
    for child, _, parent in net.taxonomy():
        below[parent].add(child)
    children = set().union(*below.values())
    inside = len(children | below.keys())
    below[None] = {parent for parent in below if parent and parent not in children}

    listed: dict[tuple[str | None, int], list[str]] = {}
    queue: list[tuple[str | None, int]] = [(None, 0)]
    opened: set[str | None] = set()
    for parent_, level in queue:
        if parent_ not in opened and (depth is None or level <= depth):
            opened.add(parent_)
            room = MAX_LINES + 1 - len(queue)
            largest = sorted(below[parent_], key=lambda c: (-len(below[c]), net.name(c)))
            chosen = largest[: min(room, _MOST_SIBLINGS if parent_ else _MOST_ROOTS)]
            listed[parent_, level] = sorted(chosen, key=lambda c: names.natural(net.name(c)))
            queue += [(child, level + 1) for child in listed[parent_, level]]

    def branches(concepts: list[str], level: int) -> Iterator[Branch]:
        for concept in concepts:
            shown = listed.pop((concept, level + 1), [])
            yield Branch(net.name(concept), level, len(below[concept]) - len(shown))
            yield from branches(shown, level + 1)

    roots = listed.get((None, 0), [])
    hidden = len(below[None]) - len(roots)
    return Taxonomy(tuple(branches(roots, 0)), hidden, len(net.concepts) - inside)


def neighbourhood(
    net: Net, centres: Sequence[str], depth: int = 1
) -> tuple[list[Node], list[Edge], int]:
    """Return the concepts within `depth` links, their relations, and how many did not fit."""
    rings, seen = [list(centres)], set(centres)
    while len(rings) <= depth and rings[-1]:
        # The concepts of a ring take turns, so that one hub does not use up the room.
        turns = zip_longest(*([to.other for to in in_turn(net, c)] for c in rings[-1]))
        rings.append([c for c in dict.fromkeys(chain(*turns)) if c and c not in seen])
        seen.update(rings[-1])
    place = {concept: i for i, concept in enumerate(list(chain(*rings))[:MAX_NODES])}
    links = (link for concept in place for link in net.links(concept) if link.other in place)
    relations = list({link.relation.key: link.relation for link in links}.values())
    edges = [edge(net, relation) for relation in relations[:MAX_EDGES]]
    nodes = [Node(net.name(c), "focus" if c in centres else "plain") for c in place]
    return nodes, edges, len(seen) - len(place) + len(relations) - len(edges)


def edge(net: Net, relation: Relation) -> Edge:
    """Return a relation as an edge in its family's style. One that was learned is dashed."""
    type_ = net.types[relation.type]
    return Edge(
        net.name(relation.subject),
        net.name(relation.object),
        f"{relation.type} {relation.strength:.2g}",
        _STYLES.get(type_.family, "plain"),
        dashed=relation.source != "expert",
        directed=type_.inverse != relation.type,
    )


def in_turn(net: Net, concept: str) -> list[Link]:
    """Return a concept's links, the strongest of each name in turn, so that all names show."""
    by_label = defaultdict(list)
    for link in sorted(net.links(concept), key=lambda link: -link.relation.strength):
        by_label[net.label(link)].append(link)
    return [link for link in chain(*zip_longest(*by_label.values())) if link]
