"""A stated finding as look-up tables over the cases' codes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from creek.arrays import Floats, Ints, Mask
from creek.cases.attributes import Attribute
from creek.cases.retrieve.likeness import NEARLY, Likeness
from creek.cases.retrieve.query import Finding
from creek.compiled import kernel
from creek.warehouse.column import UNKNOWN_CODE, Column

Rows = Ints | slice
EVERY_ROW = slice(None)


class Probe(NamedTuple):
    """One way to match: `table[code]` of a case's cell, times its relevance in that case."""

    attribute: Attribute
    column: Column
    table: Floats
    relevance: Floats | None = None
    label: str = ""
    """The stored value that it looks for, if just one."""
    holds: Mask | None = None
    """By code: whether the cell is the stated finding, and does not merely stand for it."""

    def read(self, rows: Rows, weight: float = 1) -> Floats:
        """The match in these cases, times `weight`."""
        match = (weight * self.table).take(self.column.codes[rows])
        return match if self.relevance is None else match * self.relevance[rows]

    def at(self, row: int) -> float:
        """The match in one case."""
        match = self.table.item(self.column.codes.item(row))
        return match if self.relevance is None else match * self.relevance.item(row)

    def holds_at(self, row: int) -> bool:
        """Whether one case has the stated finding itself."""
        return self.holds is not None and self.holds.item(self.column.codes.item(row))


@dataclass(frozen=True, eq=False)
class Term:
    """A finding counts by its best probe. Where a case records its attribute, only `own` counts."""

    finding: Finding
    weight: float
    own: Probe | None
    others: tuple[Probe, ...]

    def add_to(self, total: Floats, rows: Rows = EVERY_ROW) -> None:
        """Add to each of these cases' totals its match, from 0 up to `weight`."""
        if self.own and self.own.relevance is None:
            _add_looked_up(total, self.own.table, self.own.column.codes[rows], self.weight)
        elif self.own:
            total += self.own.read(rows, self.weight)
        if not self.others:
            return
        silent: Rows = EVERY_ROW
        if self.own:
            silent = np.flatnonzero(self.own.column.codes[rows] == UNKNOWN_CODE)
            rows = silent if isinstance(rows, slice) else rows[silent]
        best = self.others[0].read(rows, self.weight)
        for probe in self.others[1:] if len(best) else ():
            np.maximum(best, probe.read(rows, self.weight), out=best)
        total[silent] += best

    def holds(self, rows: Ints) -> Mask:
        """Whether each of these cases has the finding itself."""
        holds = np.zeros(len(rows), np.bool_)
        for probe in [self.own] if self.own else self.others:
            if probe.holds is not None:
                holds |= probe.holds.take(probe.column.codes[rows])
        return holds

    def best_probe(self, row: int) -> Probe | None:
        """The probe by which one case matches; if it does not, the finding's own."""
        if self.own and self.own.column.codes.item(row) != UNKNOWN_CODE:
            return self.own
        found = [probe for probe in self.others if probe.holds_at(row) or probe.at(row)]
        return max(found, key=lambda probe: (probe.at(row), probe.holds_at(row)), default=self.own)


@kernel
def _add_looked_up(total: Floats, table: Floats, codes: NDArray[Any], weight: float) -> None:
    """The scan. NumPy would take three passes and two arrays for it."""
    for row in range(len(total)):
        total[row] += weight * table[codes[row]]


def terms_of(
    likeness: Likeness, findings: Sequence[Finding], weights: Sequence[float]
) -> list[Term]:
    """A term for each finding. A stored finding serves only the one that it explains best."""
    schema = likeness.snapshot.schema
    settled = {f.attribute for f in findings if f.attribute and schema[f.attribute].kind != "set"}
    direct = [f.attribute in settled or f.negated for f in findings]
    held = [[] if own else _held(likeness, f) for f, own in zip(findings, direct, strict=True)]
    others = [[_probe(likeness, concept, 1) for concept in concepts] for concepts in held]

    taken = {concept for concepts in held for concept in concepts}
    claims: dict[str, tuple[float, int, float]] = {}
    for i, (finding, weight) in enumerate(zip(findings, weights, strict=True)):
        for concept, strength in likeness.stand_ins(finding).items():
            free = concept not in taken and schema.bindings[concept].attribute.id not in settled
            if free and weight * strength > claims.get(concept, (0,))[0]:
                claims[concept] = weight * strength, i, min(strength, NEARLY)
    for concept, (_, i, strength) in sorted(claims.items()):
        others[i].append(_probe(likeness, concept, strength))

    return [
        Term(finding, weight, _own(likeness, finding) if own else None, tuple(probes))
        for finding, weight, own, probes in zip(findings, weights, direct, others, strict=True)
    ]


def _held(likeness: Likeness, finding: Finding) -> list[str]:
    """The stored concepts that are the finding: members of a set, or values of any attribute."""
    schema = likeness.snapshot.schema
    if finding.attribute:
        return [schema[finding.attribute].values[label] for label in finding.labels]
    below = (finding.concept, *likeness.net.descendants(finding.concept))
    return [concept for concept in below if likeness.is_comparable(finding, concept)]


def _own(likeness: Likeness, finding: Finding) -> Probe:
    attribute = likeness.snapshot.schema[finding.attribute]
    table, holds, _ = likeness.table(finding)
    relevance = None if finding.negated else likeness.relevance(attribute)
    return Probe(attribute, likeness.snapshot.column(attribute), table, relevance, "", holds)


def _probe(likeness: Likeness, concept: str, strength: float) -> Probe:
    attribute, label = likeness.snapshot.schema.bindings[concept]
    cells = likeness.cells_of(attribute, label)
    column, relevance = likeness.snapshot.column(attribute), likeness.relevance(attribute, label)
    table = np.where(cells, strength, 0.0)
    return Probe(attribute, column, table, relevance, label, cells if strength == 1 else None)
