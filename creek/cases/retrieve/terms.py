"""Stated findings as terms of the score: look-ups over the cases' codes, with their weights."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from creek.arrays import Floats, Ints
from creek.cases.attributes import Attribute
from creek.cases.retrieve.closeness import Peak
from creek.cases.retrieve.likeness import NEARLY, Likeness
from creek.cases.retrieve.query import Finding
from creek.cases.retrieve.statements import Statements
from creek.cases.retrieve.weights import finding_weight
from creek.lazy import cached_property, remembering
from creek.warehouse.column import UNKNOWN_CODE, Column


class Probe(NamedTuple):
    """One way to match: `table.item(code)` of a case's cell, times its relevance in that case.

    The table has 1 for the stated finding itself, and less for what only stands for it.
    """

    attribute: Attribute
    column: Column
    table: Floats | Peak
    relevance: Floats | None = None
    label: str = ""
    """The stored value that it looks for, if just one."""

    def similarity(self, row: int) -> float:
        """The table's entry for one case."""
        return self.table.item(self.column.codes.item(row))

    def factor(self, row: int) -> float:
        """The relevance in one case."""
        return 1.0 if self.relevance is None else self.relevance.item(row)


@dataclass(frozen=True, eq=False)
class Term:
    """A finding counts by its best probe. Where a case records its attribute, only `own` counts."""

    finding: Finding
    own: Probe | None
    others: tuple[Probe, ...]

    @cached_property
    def summit(self) -> tuple[int, float]:
        """The code that its own table likes best, and the most that any other code gets."""
        table = self.own.table if self.own else None
        if not isinstance(table, np.ndarray):
            return 0, 1
        return int(table.argmax()), float(np.partition(table, -2)[-2])

    def best_probe(self, row: int) -> Probe | None:
        """The probe by which one case matches; if it does not, the finding's own."""
        if self.own and (not self.others or self.own.column.codes.item(row) != UNKNOWN_CODE):
            return self.own

        def worth(probe: Probe) -> tuple[float, bool]:
            return probe.similarity(row) * probe.factor(row), probe.similarity(row) == 1

        return max((p for p in self.others if any(worth(p))), key=worth, default=self.own)


@dataclass(frozen=True, eq=False)
class Terms:
    """In entry `i`, query `queries[i]` has the term `distinct[picks[i]]`. Queries are in order."""

    size: int
    distinct: list[Term]
    queries: Ints
    picks: Ints
    weights: Floats
    """Those of one query add up to 1."""

    @cached_property
    def starts(self) -> Ints:
        """The entries of query `q` lie at `starts[q]:starts[q + 1]`."""
        return self.queries.searchsorted(np.arange(self.size + 1))

    @cached_property
    def counts(self) -> Ints:
        """How many terms each query has."""
        return self.starts[1:] - self.starts[:-1]

    def of(self, query: int) -> list[tuple[Term, float]]:
        """One query's terms, with their weights."""
        entries = slice(*self.starts[query : query + 2])
        terms = map(self.distinct.__getitem__, self.picks[entries].tolist())
        return list(zip(terms, self.weights[entries].tolist(), strict=True))

    def only(self, entries: Ints) -> Terms:
        """These entries alone, with the weights that they had."""
        kept = self.queries[entries], self.picks[entries], self.weights[entries]
        return Terms(self.size, self.distinct, *kept)


class TermMaker:
    """Makes terms on one snapshot. What a finding is by itself is worked out once."""

    def __init__(self, likeness: Likeness) -> None:
        self.likeness = likeness
        self._alone = remembering(self._new_alone, likeness.cached_findings)

    def terms(self, stated: Statements) -> Terms:
        """The findings that some case could match."""
        alone = list(map(self._alone, stated.findings))
        distinct, weights = [term for term, _, _ in alone], np.array([w for _, w, _ in alone])
        counted = weights[stated.picks] > 0
        queries, picks = stated.queries[counted], stated.picks[counted]
        weights = weights[picks] / np.bincount(queries, weights[picks])[queries]
        terms = Terms(stated.size, distinct, queries, picks, weights)
        for query in np.flatnonzero(stated.totals([linked for _, _, linked in alone])).tolist():
            for i, term in self._with_stand_ins(terms.of(query)):
                picks[terms.starts[query] + i] = len(distinct)
                distinct.append(term)
        return terms

    def _new_alone(self, finding: Finding) -> tuple[Term, float, bool]:
        """Its term and its weight; and whether the net offers stand-ins for it."""
        if not finding.can_match:
            return Term(finding, None, ()), 0, False
        if finding.negated or self._settles(finding):
            term = Term(finding, self._own(finding), ())
        else:
            term = Term(finding, None, tuple(self._probe(c, 1) for c in self._held(finding)))
        return term, self._weight(finding), bool(self.likeness.stand_ins(finding))

    def _weight(self, finding: Finding) -> float:
        """As the expert says, or else the more for being rare."""
        snapshot = self.likeness.snapshot
        attribute = snapshot.schema.attributes.get(finding.attribute)
        if attribute and attribute.weight is not None:
            return attribute.weight * finding.certainty
        if not (attribute and snapshot.settings.uses("weights")):
            return finding.certainty
        return finding_weight(self.likeness.table(finding).surprise) * finding.certainty

    def _with_stand_ins(self, terms: Sequence[tuple[Term, float]]) -> Iterator[tuple[int, Term]]:
        """The terms that gain probes. A stored finding serves only the one it explains best."""
        bindings = self.likeness.snapshot.schema.bindings
        settled = {term.finding.attribute for term, _ in terms if self._settles(term.finding)}
        taken = {p.attribute.values[p.label] for term, _ in terms for p in term.others}
        claims: dict[str, tuple[float, int, float]] = {}
        for i, (term, weight) in enumerate(terms):
            for concept, strength in self.likeness.stand_ins(term.finding).items():
                free = concept not in taken and bindings[concept].attribute.id not in settled
                if free and weight * strength > claims.get(concept, (0,))[0]:
                    claims[concept] = weight * strength, i, min(strength, NEARLY)
        gained: dict[int, list[Probe]] = {}
        for concept, (_, i, strength) in sorted(claims.items()):
            gained.setdefault(i, []).append(self._probe(concept, strength))
        for i, probes in gained.items():
            yield i, replace(terms[i][0], others=(*terms[i][0].others, *probes))

    def _settles(self, finding: Finding) -> bool:
        """Whether a finding leaves no room for another value of its attribute."""
        schema = self.likeness.snapshot.schema
        return bool(finding.attribute) and schema[finding.attribute].kind != "set"

    def _held(self, finding: Finding) -> list[str]:
        """The stored concepts that are the finding: members of a set, or values of anything."""
        likeness = self.likeness
        if finding.attribute:
            values = likeness.snapshot.schema[finding.attribute].values
            return [values[label] for label in finding.labels]
        below = (finding.concept, *likeness.net.descendants(finding.concept))
        return [concept for concept in below if likeness.is_comparable(finding, concept)]

    def _own(self, finding: Finding) -> Probe:
        likeness, snapshot = self.likeness, self.likeness.snapshot
        attribute = snapshot.schema[finding.attribute]
        relevance = None if finding.negated else likeness.relevance(attribute)
        return Probe(
            attribute, snapshot.column(attribute), likeness.table(finding).similarity, relevance
        )

    def _probe(self, concept: str, strength: float) -> Probe:
        likeness, snapshot = self.likeness, self.likeness.snapshot
        attribute, label = snapshot.schema.bindings[concept]
        table = np.where(likeness.cells_of(attribute, label), strength, 0.0)
        relevance = likeness.relevance(attribute, label)
        return Probe(attribute, snapshot.column(attribute), table, relevance, label)
