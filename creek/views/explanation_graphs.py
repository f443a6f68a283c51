"""Small graphs that explain a diagnosis or a match."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from creek.cases.answer.answer import Answer, Match
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Finding, holding
from creek.core.arrays import Mask
from creek.core.markup import Markup
from creek.core.wording import percent
from creek.inspection.explain import strongest_path
from creek.semnet.graph import Edge, Node, NodeStyle
from creek.semnet.paths import Path
from creek.views.graphs import to_svg

_FINDINGS = 6
"""A graph with more findings than this is too tall to take in."""

_LINKS = 3
"""A path with more relations than this is too wide, and too weak to convince."""

_CASES = 5
"""A share of fewer cases than this explains nothing."""


@dataclass(frozen=True)
class Graph:
    """Chains of edges, by the name of the finding that each starts from."""

    chains: Mapping[str, Sequence[Edge]]

    @property
    def edges(self) -> list[Edge]:
        """The edges of all chains, each once."""
        return list(dict.fromkeys(edge for chain in self.chains.values() for edge in chain))

    @property
    def svg(self) -> Markup:
        """The picture."""
        edges = self.edges
        styles: dict[str, NodeStyle] = {}
        for edge in edges:
            styles[edge.source] = styles[edge.target] = "between"
        for chain in self.chains.values():
            styles[chain[-1].target] = "reached"
        for finding in self.chains:
            styles[finding] = "stated"
        return to_svg([Node(name, style) for name, style in styles.items()], edges)

    @property
    def description(self) -> str:
        """The picture in words, for a screen reader."""
        return "; ".join(f"{edge.source}, {edge.label}, {edge.target}" for edge in self.edges)

    @property
    def legend(self) -> str:
        """What the kinds of arrow in the picture mean."""
        sentences = []
        if not all(edge.dashed for edge in self.edges):
            sentences.append("A solid arrow is a relation in the net.")
        if any(edge.dashed for edge in self.edges):
            sentences.append(
                "A dashed arrow says how many cases with that finding had this diagnosis."
            )
        return " ".join(sentences)


class _Ground(NamedTuple):
    """A finding that speaks for the diagnosis, and the edges that lead from it."""

    by_net: bool
    share: float
    name: str
    edges: list[Edge]


def grounds(answer: Answer) -> dict[str, list[Edge]]:
    """Return the chains from the most telling findings to the leading diagnosis, by finding.

    The net's strongest path is drawn, if it is short. Else a dashed edge gives the diagnosis'
    share among the cases with the finding, if that stands out from its share among all.
    """
    retriever = answer._retriever
    snapshot, attribute = retriever.snapshot, retriever.snapshot.schema.diagnosis
    if attribute is None or not answer.diagnoses:
        return {}
    label = next(iter(answer.diagnoses))
    has_it = snapshot.causes.having(label)
    ranked = []
    for finding in answer._query.findings:
        name, held = _name(snapshot, finding), _holders(snapshot, finding)
        cases = int(np.count_nonzero(held))
        share = np.count_nonzero(held & has_it) / max(cases, 1)
        path = None
        if finding.concept and not finding.negated:
            path = strongest_path(retriever, finding.concept, snapshot.causes.concept(label))
        if path and len(path.steps) <= _LINKS:
            ranked.append(_Ground(True, share, name, list(_edges(path, name, label))))
        elif cases >= _CASES and _stands_out(share, cases, has_it[snapshot.cases.teaching]):
            counts = f"{percent(share)} of {cases:,} cases"
            ranked.append(_Ground(False, share, name, [Edge(name, label, counts, dashed=True)]))
    ranked.sort(key=lambda ground: (ground.by_net, ground.share), reverse=True)
    return {ground.name: ground.edges for ground in ranked[:_FINDINGS]}


def bridges(match: Match) -> dict[str, list[Edge]]:
    """Return the paths by which stated findings matched others in a case, by finding."""
    paths = [part.paths[0] for part in match.parts if part.paths]
    return {
        path.steps[0].subject: list(_edges(path, path.steps[0].subject, path.steps[-1].object))
        for path in paths[:_FINDINGS]
    }


def _stands_out(share: float, cases: int, among_all: Mask) -> bool:
    """Return whether a share exceeds the one among all cases by at least a standard error."""
    usual = float(among_all.mean())
    return share > usual + math.sqrt(usual * (1 - usual) / cases)


def _edges(path: Path, first: str, last: str) -> Iterator[Edge]:
    stops = [first, *(step.object for step in path.steps[:-1]), last]
    for step, source, target in zip(path.steps, stops, stops[1:], strict=False):
        yield Edge(source, target, step.relation)


def _name(snapshot: Snapshot, finding: Finding) -> str:
    if finding.concept and not finding.negated and not finding.bounds:
        return snapshot.net.name(finding.concept)
    return str(finding)


def _holders(snapshot: Snapshot, finding: Finding) -> Mask:
    """Return which of the teaching cases hold a finding."""
    if not finding.attribute:
        return np.zeros(len(snapshot.cases), np.bool_)
    codes = snapshot.cases.columns[finding.attribute].codes
    return holding(snapshot, finding).take(codes) & snapshot.cases.teaching
