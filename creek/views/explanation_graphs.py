"""Explanations as small graphs, for `semnet.draw`."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from creek.cases.answer.answer import Answer, Match
from creek.cases.consult.risks import percent
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Finding, holding
from creek.core.arrays import Mask
from creek.inspection.explain import strongest_path
from creek.semnet.draw import Edge
from creek.semnet.paths import Path

_FINDINGS, _LINKS = 6, 3
_CASES = 5
"""A share of fewer cases than this explains nothing."""


def grounds(answer: Answer) -> dict[str, list[Edge]]:
    """How the findings that speak most for the leading diagnosis lead to it, by their names.

    The net's strongest path is drawn, if it is short. Else a dashed edge gives the diagnosis'
    share among the cases with the finding, if that stands out from its share among all.
    """
    retriever = answer._retriever
    snapshot, attribute = retriever.snapshot, retriever.snapshot.schema.diagnosis
    if attribute is None or not answer.diagnoses:
        return {}
    label = next(iter(answer.diagnoses))
    has_it = snapshot.column(attribute).by_row(
        snapshot.column(attribute).values == label, False, False
    )
    ranked = []
    for finding in answer._query.findings:
        name, held = _name(snapshot, finding), _holders(snapshot, finding)
        cases = int(np.count_nonzero(held))
        share = np.count_nonzero(held & has_it) / max(cases, 1)
        path = None
        if finding.concept and not finding.negated:
            path = strongest_path(retriever, finding.concept, attribute.values[label])
        if path and len(path.steps) <= _LINKS:
            ranked.append((True, share, name, list(_edges(path, name, label))))
        elif cases >= _CASES and _stands_out(share, cases, has_it[snapshot.cases.teaching]):
            counts = f"{percent(share)} of {cases:,} cases"
            ranked.append((False, share, name, [Edge(name, label, counts, dashed=True)]))
    ranked.sort(key=lambda ground: ground[:2], reverse=True)
    return {name: edges for _, _, name, edges in ranked[:_FINDINGS]}


def bridges(match: Match) -> dict[str, list[Edge]]:
    """The paths by which stated findings matched others in a case, by the findings' names."""
    paths = [part.paths[0] for part in match.parts if part.paths]
    return {
        path.steps[0].subject: list(_edges(path, path.steps[0].subject, path.steps[-1].object))
        for path in paths[:_FINDINGS]
    }


def _stands_out(share: float, cases: int, among_all: Mask) -> bool:
    """By a standard error, at least."""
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
    """The cases that teach, and hold a finding."""
    if not finding.attribute:
        return np.zeros(len(snapshot.cases), np.bool_)
    codes = snapshot.cases.columns[finding.attribute].codes
    return holding(snapshot, finding).take(codes) & snapshot.cases.teaching
