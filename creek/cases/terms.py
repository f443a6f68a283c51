"""A stated finding as look-up tables over the cases' codes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from creek.bn_bridge.junction import Floats
from creek.cases.attributes import Attribute
from creek.cases.likeness import Likeness
from creek.cases.query import Finding
from creek.warehouse.column import UNKNOWN_CODE, Column

Rows = NDArray[np.int64] | slice
EVERY_ROW = slice(None)


class Probe(NamedTuple):
    """One way to match: `table[code]` of a case's cell, times its relevance in that case."""

    attribute: Attribute
    column: Column
    table: Floats
    relevance: Floats | None = None
    label: str = ""
    """The stored value that it looks for, if just one."""
    holds: NDArray[np.bool_] | None = None
    """By code: whether the cell is the stated finding, and does not merely stand for it."""

    def read(self, rows: Rows) -> Floats:
        """The match in these cases."""
        match = self.table.take(self.column.codes[rows])
        return match if self.relevance is None else match * self.relevance[rows]


@dataclass(frozen=True, eq=False)
class Term:
    """A finding counts by its best probe. Where a case records its attribute, only `own` counts."""

    finding: Finding
    weight: float
    own: Probe | None
    others: tuple[Probe, ...]

    def match(self, rows: Rows, size: int) -> Floats:
        """How well each of these `size` cases matches, from 0 to 1."""
        if self.own is None:
            return self._best_other(rows, size)
        match = self.own.read(rows)
        if self.others:
            silent = np.flatnonzero(self.own.column.codes[rows] == UNKNOWN_CODE)
            match[silent] = self._best_other(
                silent if rows is EVERY_ROW else rows[silent], len(silent)
            )  # type: ignore[index]
        return match

    def holds(self, rows: NDArray[np.int64]) -> NDArray[np.bool_]:
        """Whether each of these cases has the finding itself."""
        holds = np.zeros(len(rows), np.bool_)
        for probe in [self.own] if self.own else self.others:
            if probe.holds is not None:
                holds |= probe.holds.take(probe.column.codes[rows])
        return holds

    def best_probe(self, row: int) -> Probe | None:
        """The probe by which one case matches; if it does not, the finding's own."""
        if self.own and self.own.column.codes[row] != UNKNOWN_CODE:
            return self.own
        rows = np.array([row])
        held = [p for p in self.others if p.holds is not None and p.holds[p.column.codes[row]]]
        found = held or [probe for probe in self.others if probe.read(rows)[0] > 0]
        return max(found, key=lambda probe: probe.read(rows)[0], default=self.own)

    def _best_other(self, rows: Rows, size: int) -> Floats:
        best = np.zeros(size)
        for probe in self.others:
            np.maximum(best, probe.read(rows), out=best)
        return best


def terms_of(
    likeness: Likeness, findings: Sequence[Finding], weights: Sequence[float]
) -> list[Term]:
    """A term for each finding. A stored finding serves only the one that it explains best."""
    schema = likeness.snapshot.schema
    settled = {f.attribute for f in findings if f.attribute and schema[f.attribute].kind != "set"}
    held = [_held(likeness, finding) for finding in findings]
    claims: dict[str, tuple[float, int, float]] = {}
    for i, (finding, weight) in enumerate(zip(findings, weights, strict=True)):
        if not finding.concept or finding.negated:
            continue
        for concept, (strength, _) in likeness.reach(finding.concept).items():
            attribute = schema.bindings[concept].attribute
            usable = attribute.is_matched or (
                attribute.role == "diagnosis" and not finding.attribute
            )
            if usable and attribute.id not in settled and not any(concept in some for some in held):
                if weight * strength > claims.get(concept, (0.0,))[0]:
                    claims[concept] = weight * strength, i, min(strength, 0.99)

    terms = []
    for i, (finding, weight) in enumerate(zip(findings, weights, strict=True)):
        own, others = None, []
        if finding.attribute and (finding.attribute in settled or finding.negated):
            attribute = schema[finding.attribute]
            table, holds = likeness.table(finding)
            relevance = None if finding.negated else likeness.relevance(attribute)
            own = Probe(attribute, likeness.snapshot.column(attribute), table, relevance, "", holds)
        elif not finding.negated:
            others = [_probe(likeness, concept, 1.0) for concept in held[i]]
        others += [
            _probe(likeness, c, s) for c, (_, owner, s) in sorted(claims.items()) if owner == i
        ]
        terms.append(Term(finding, weight, own, tuple(others)))
    return terms


def _held(likeness: Likeness, finding: Finding) -> list[str]:
    """The stored concepts that are the finding, where they are not one attribute's only value."""
    schema = likeness.snapshot.schema
    if finding.attribute:
        attribute = schema[finding.attribute]
        return [attribute.values[label] for label in finding.labels if attribute.kind == "set"]
    below = (finding.concept, *likeness.net.descendants(finding.concept))
    bound = ((concept, schema.bindings.get(concept)) for concept in below)
    return [c for c, b in bound if b and b.attribute.role in ("task", "finding", "diagnosis")]


def _probe(likeness: Likeness, concept: str, strength: float) -> Probe:
    attribute, label = likeness.snapshot.schema.bindings[concept]
    cells = likeness.cells_of(attribute, label)
    column, relevance = likeness.snapshot.column(attribute), likeness.relevance(attribute, label)
    return Probe(
        attribute, column, strength * cells, relevance, label, cells if strength == 1 else None
    )
