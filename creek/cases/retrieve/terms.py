"""Stated findings as terms of the match: look-ups over the cases' codes, with their weights."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.query.finding_batch import FindingBatch
from creek.cases.query.findings import Finding
from creek.cases.retrieve.local_similarity import NEARLY, LocalSimilarity
from creek.cases.retrieve.numeric_similarity import Peak
from creek.core.arrays import Floats, Ints
from creek.core.lazy import cached_property, remembering
from creek.warehouse.column import UNKNOWN_CODE, Column

RARITY_WEIGHT = 0.2
"""What a finding's weight gains for each nat that it tells. More would let one slip dominate."""


class Lookup(NamedTuple):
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
        """Return the table's entry for one case."""
        return self.table.item(self.column.codes.item(row))

    def relevance_in(self, row: int) -> float:
        """Return the relevance factor in one case."""
        return 1.0 if self.relevance is None else self.relevance.item(row)


@dataclass(frozen=True, eq=False)
class Term:
    """A finding counts by its best look-up. Where a case records its attribute, only by `own`."""

    finding: Finding
    own: Lookup | None
    others: tuple[Lookup, ...]

    @cached_property
    def best_code(self) -> tuple[int, float]:
        """The code that its own table likes best, and the most that any other code gets."""
        table = self.own.table if self.own else None
        if not isinstance(table, np.ndarray):
            return 0, 1
        return int(table.argmax()), float(np.partition(table, -2)[-2])

    def best_lookup(self, row: int) -> Lookup | None:
        """Return the look-up by which one case matches; if it does not, the finding's own."""
        if self.own and (not self.others or self.own.column.codes.item(row) != UNKNOWN_CODE):
            return self.own

        def worth(lookup: Lookup) -> tuple[float, bool]:
            return lookup.similarity(row) * lookup.relevance_in(row), lookup.similarity(row) == 1

        return max((one for one in self.others if any(worth(one))), key=worth, default=self.own)


@dataclass(frozen=True, eq=False)
class Terms:
    """In entry `i`, query `queries[i]` has the term `distinct[picks[i]]`. Queries are in order."""

    stated: FindingBatch
    distinct: list[Term]
    queries: Ints
    picks: Ints
    weights: Floats
    """Those of one query add up to 1."""
    information: Floats
    """By query, how much its terms tell together, in nats."""

    @cached_property
    def starts(self) -> Ints:
        """The entries of query `q` lie at `starts[q]:starts[q + 1]`."""
        return self.queries.searchsorted(np.arange(self.stated.size + 1))

    @cached_property
    def counts(self) -> Ints:
        """How many terms each query has."""
        return self.starts[1:] - self.starts[:-1]

    def of(self, query: int) -> list[tuple[Term, float]]:
        """Return one query's terms, with their weights."""
        entries = slice(*self.starts[query : query + 2])
        terms = map(self.distinct.__getitem__, self.picks[entries].tolist())
        return list(zip(terms, self.weights[entries].tolist(), strict=True))

    def only(self, entries: Ints) -> Terms:
        """Return these entries alone, with the weights that they had."""
        queries, picks, weights = self.queries[entries], self.picks[entries], self.weights[entries]
        return replace(self, queries=queries, picks=picks, weights=weights)


class _Alone(NamedTuple):
    """What a finding is by itself, whatever else a query states."""

    term: Term
    weight: float
    information: float
    has_stand_ins: bool


class TermMaker:
    """Makes terms on one snapshot."""

    def __init__(self, local: LocalSimilarity) -> None:
        self.local = local
        self._alone = remembering(self._new_alone, local.cached_findings)

    def terms(self, stated: FindingBatch) -> Terms:
        """Return the terms of the findings that some case could match."""
        alone = list(map(self._alone, stated.findings))
        distinct, weights = [one.term for one in alone], np.array([one.weight for one in alone])
        counted = weights[stated.picks] > 0
        queries, picks = stated.queries[counted], stated.picks[counted]
        weights = weights[picks] / np.bincount(queries, weights[picks])[queries]
        information = stated.totals([one.information for one in alone])
        terms = Terms(stated, distinct, queries, picks, weights, information)
        for query in np.flatnonzero(stated.totals([one.has_stand_ins for one in alone])).tolist():
            for i, term in self._with_stand_ins(terms.of(query)):
                picks[terms.starts[query] + i] = len(distinct)
                distinct.append(term)
        return terms

    def _new_alone(self, finding: Finding) -> _Alone:
        if not finding.can_match:
            return _Alone(Term(finding, None, ()), 0, 0, False)
        if finding.negated or self._is_single_valued(finding):
            term = Term(finding, self._own(finding), ())
        else:
            term = Term(finding, None, tuple(self._lookup(c, 1) for c in self._held(finding)))
        attribute = self.local.snapshot.schema.attributes.get(finding.attribute)
        information = self.local.information(finding)
        if attribute and attribute.weight is not None:
            weight, information = attribute.weight, attribute.weight * information
        elif attribute and self.local.snapshot.settings.uses("weights"):
            # A finding that tells one nat weighs 1.
            rarity = self.local.table(finding).information
            weight = (1 + RARITY_WEIGHT * rarity) / (1 + RARITY_WEIGHT)
        else:
            weight = 1
        has_stand_ins = bool(self.local.stand_ins(finding))
        return _Alone(term, weight * finding.certainty, information, has_stand_ins)

    def _with_stand_ins(self, terms: Sequence[tuple[Term, float]]) -> Iterator[tuple[int, Term]]:
        """Yield the terms that gain look-ups. A stored finding serves the one it explains best."""
        bindings = self.local.snapshot.schema.bindings
        findings = (term.finding for term, _ in terms)
        settled = {finding.attribute for finding in findings if self._is_single_valued(finding)}
        taken = {one.attribute.values[one.label] for term, _ in terms for one in term.others}
        claims: dict[str, tuple[float, int, float]] = {}
        for i, (term, weight) in enumerate(terms):
            for concept, strength in self.local.stand_ins(term.finding).items():
                free = concept not in taken and bindings[concept].attribute.id not in settled
                if free and weight * strength > claims.get(concept, (0,))[0]:
                    claims[concept] = weight * strength, i, min(strength, NEARLY)
        gained: dict[int, list[Lookup]] = {}
        for concept, (_, i, strength) in sorted(claims.items()):
            gained.setdefault(i, []).append(self._lookup(concept, strength))
        for i, lookups in gained.items():
            term, _ = terms[i]
            yield i, replace(term, others=(*term.others, *lookups))

    def _is_single_valued(self, finding: Finding) -> bool:
        """Tell whether a finding leaves no room for another value of its attribute."""
        schema = self.local.snapshot.schema
        return (
            bool(finding.attribute) and not schema[finding.attribute].traits.has_independent_members
        )

    def _held(self, finding: Finding) -> list[str]:
        """Return the stored concepts that are the finding: members of a set, or any values."""
        local = self.local
        if finding.attribute:
            values = local.snapshot.schema[finding.attribute].values
            return [values[label] for label in finding.labels]
        below = (finding.concept, *local.activation.net.descendants(finding.concept))
        return [concept for concept in below if local.is_comparable(finding, concept)]

    def _own(self, finding: Finding) -> Lookup:
        local, snapshot = self.local, self.local.snapshot
        attribute = snapshot.schema[finding.attribute]
        relevance = None if finding.negated else local.relevance(attribute)
        table = local.table(finding).similarity
        return Lookup(attribute, snapshot.column(attribute), table, relevance)

    def _lookup(self, concept: str, strength: float) -> Lookup:
        local, snapshot = self.local, self.local.snapshot
        attribute, label = snapshot.schema.bindings[concept]
        table = np.where(local.cells_of(attribute, label), strength, 0.0)
        relevance = local.relevance(attribute, label)
        return Lookup(attribute, snapshot.column(attribute), table, relevance, label)
