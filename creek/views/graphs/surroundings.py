"""A picture of the net that grows as concepts are opened, and can show the cases' verdicts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from creek.cases.model.snapshot import Snapshot
from creek.semnet import outline
from creek.semnet.graph import Edge
from creek.semnet.model import Relation
from creek.views.graphs.drawing import EDGE_COLOURS

if TYPE_CHECKING:
    from creek.bn_bridge.validation.report import Validation
    from creek.bn_bridge.validation.verdicts import Verdict

MOST_SPOKES = 12
"""The links that are drawn at each opened concept."""

_MOST_MISSING = 3
"""The missing relations that are drawn at a concept, so that its own links keep their room."""


class Look(NamedTuple):
    """A verdict has a mark as well as a colour, so that it can be read without colour."""

    mark: str
    colour: str


_MARKS: dict[Verdict, str] = {
    "contradicted": "✕",
    "wrong strength": "≠",
    "missing": "+",
    "not decidable": "?",
    "supported": "✓",
}
LOOKS = {verdict: Look(mark, EDGE_COLOURS[verdict]) for verdict, mark in _MARKS.items()}


class Surroundings(NamedTuple):
    """Names and the edges among them. `opened` are those that fitted, the latest first."""

    opened: list[str]
    names: list[str]
    edges: list[Edge]
    left_out: int
    """How many links of the opened concepts are not drawn."""


def surroundings(
    snapshot: Snapshot, opened: Sequence[str], report: Validation | None = None
) -> Surroundings:
    """Return the links at as many of these concepts as fit in a picture, the latest first.

    >>> import creek
    >>> near = surroundings(creek.open("car").snapshot, ["dim-lights"])
    >>> {"battery-low", "lights"} <= {*near.names}
    True
    """
    kept: list[str] = []
    drawn: dict[str, None] = {}
    every: dict[Edge, None] = {}
    for name in opened:
        spokes = _spokes(snapshot, name, report)
        ends = (end for edge in spokes[:MOST_SPOKES] for end in (edge.source, edge.target))
        grown = drawn | dict.fromkeys([name, *ends])
        if len(grown) > outline.MAX_NODES:
            break
        drawn = grown
        kept.append(name)
        every |= dict.fromkeys(spokes)
    edges = [edge for edge in every if edge.source in drawn and edge.target in drawn]
    edges = edges[: outline.MAX_EDGES]
    return Surroundings(kept, list(drawn), edges, len(every) - len(edges))


def _spokes(snapshot: Snapshot, name: str, report: Validation | None) -> list[Edge]:
    net, concept = snapshot.net, snapshot.identity(name)
    attribute = snapshot.schema.attributes.get(concept)
    spokes = [_judged(snapshot, link.relation, report) for link in outline.in_turn(net, concept)]
    if binding := snapshot.schema.bindings.get(concept):
        spokes.insert(0, Edge(binding.attribute.name, name, "has value"))
    values = sorted(attribute.values.values()) if attribute else []
    spokes += [Edge(name, net.name(value), "has value") for value in values]
    missing = [
        Edge(
            arc.source, arc.target, f"{_MARKS[arc.verdict]} {arc.relation}", "missing", dashed=True
        )
        for arc in (report.about(name) if report else ())
        if arc.verdict == "missing" and _still_missing(snapshot, arc.source, arc.target)
    ]
    return missing[:_MOST_MISSING] + spokes


def _judged(snapshot: Snapshot, relation: Relation, report: Validation | None) -> Edge:
    edge = outline.edge(snapshot.net, relation)
    if report is None:
        return edge
    if (verdict := report.verdict_on(relation)) is None:
        return edge._replace(style="plain")
    return edge._replace(label=f"{_MARKS[verdict]} {edge.label}", style=verdict)


def _still_missing(snapshot: Snapshot, *ends: str) -> bool:
    """Return whether two concepts are still unlinked. The net may have changed since the check."""
    net = snapshot.net
    source, target = map(net.get, ends)
    if not (source and target) or (source.name, target.name) != ends:
        return False
    return all(link.other != target.id for link in net.links(source.id))
