"""Signals from the domain network's beliefs: inferred findings, and cases as its leaves."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.models import Models
from creek.cases.networks.rules import Fired
from creek.cases.query.finding_batch import FindingBatch
from creek.cases.query.findings import Finding
from creek.cases.retrieve.local_similarity import LocalSimilarity
from creek.cases.retrieve.signals.base import ONE, Bounds, Part, as_bounds
from creek.cases.retrieve.signals.diagnosis import by_rule
from creek.core.arrays import Floats, Ints
from creek.core.compiled import kernel
from creek.core.lazy import cached_property
from creek.warehouse.coded import ABSENT, UNKNOWN
from creek.warehouse.column import spell

NOWHERE = -1
"""The place of a finding that a case lacks. A flat row has a last entry of 0 for it."""

Places = NDArray[np.signedinteger[Any]]


def state_places(snapshot: Snapshot, models: Models) -> Places:
    """Return, by variable and case, where the case's state lies in a flat row of beliefs."""
    variables = models.table.variables[: models.root]
    width = np.promote_types(np.int16, np.min_scalar_type(-1 - int(models.domain.offsets[-1])))
    places = np.empty((len(variables), len(snapshot.cases)), width)
    for position, variable in enumerate(variables):
        column = snapshot.cases.columns[variable.column]
        states = variable.value_codes(column).astype(np.int32)
        lacking = states == (UNKNOWN if variable.member is None else variable.code(ABSENT))
        by_value = np.where(lacking, NOWHERE, states + models.span(position).start)
        places[position] = column.by_row(by_value.astype(width), NOWHERE, NOWHERE)
    return places


@dataclass(frozen=True, eq=False)
class Beliefs:
    """What the domain network believes given each query, and where each case's states lie."""

    snapshot: Snapshot
    models: Models
    places: Places
    marginals: Floats
    """By query, a flat row with every state's probability."""
    fired: Sequence[Sequence[Fired]]
    _worded: dict[tuple[int, int, float], Part] = field(default_factory=dict, init=False)

    def parts(self, row: int, contributions: Floats) -> Iterator[Part]:
        """Explain what each variable adds to a case's score, the most first."""
        variables, columns = self.models.table.variables, self.snapshot.cases.columns
        order = np.argsort(-contributions.round(12), kind="stable")
        order = order[contributions[order] > 0]
        for position, amount in zip(order.tolist(), contributions[order].tolist(), strict=True):
            key = position, columns[variables[position].column].codes.item(row), amount
            if key not in self._worded:
                self._worded[key] = self._part(position, row, amount)
            yield self._worded[key]

    def _part(self, position: int, row: int, contribution: float) -> Part:
        variable = self.models.table.variables[position]
        attribute = self.snapshot.schema[variable.column]
        cell = self.snapshot.column(attribute)[row]
        stored = variable.member or spell(attribute.kind, cell)
        chance = self.marginals.item(0, self.places.item(position, row))
        about = "a value like " if attribute.traits.is_ordered else ""
        reason = f"{about}{stored} is {chance:.0%} likely from your findings"
        if fired := self.fired[0]:
            value = attribute.interval_of(cell) if isinstance(cell, float) else stored
            reason += by_rule(fired, attribute.name, value)
        return Part(attribute.name, contribution, "inferred", reason, stored=stored)


@dataclass(frozen=True, eq=False)
class InferredSignal:
    """Over the unstated attributes, the mean of P(the case's value) / P(the likeliest value)."""

    beliefs: Beliefs
    stated: FindingBatch

    def score(self, queries: Ints, rows: Ints) -> Floats:
        return _sum_by_case(self.by_state, self.beliefs.places, queries, rows)

    def upper_bound(self) -> Bounds:
        """The signal weighs so little that a bound for each case would not repay its cost."""
        return np.full((self.stated.size, 1), ONE, np.uint16)

    def explain(self, row: int, weight: float) -> Iterator[Part]:
        return self.beliefs.parts(row, weight * self.by_state[0, self.beliefs.places[:, row]])

    @cached_property
    def by_state(self) -> Floats:
        """By query and place, what that state adds to the score of a case that has it."""
        network, marginals = self.beliefs.models.domain, self.beliefs.marginals
        by_state = np.zeros((self.stated.size, marginals.shape[1] + 1))
        if finding_variables := len(self.beliefs.places):
            spoken = list(map(self._variables_of, self.stated.findings))
            unstated = ~self.stated.marks(spoken, len(network.sizes))
            unstated[:, finding_variables:] = False
            # What is known only after the repair is no reason to choose a case.
            schema, variables = self.beliefs.snapshot.schema, self.beliefs.models.table.variables
            unstated &= [schema[variable.column].is_asked for variable in variables]
            shares = unstated / np.maximum(unstated.sum(axis=1, keepdims=True), 1)
            likeliest = np.maximum.reduceat(marginals, network.offsets[:-1], axis=1)
            by_state[:, :NOWHERE] = marginals * (shares / likeliest).repeat(network.sizes, axis=1)
        return by_state

    def _variables_of(self, finding: Finding) -> list[int]:
        models = self.beliefs.models
        positions = () if finding.is_unseen else models.positions.get(finding.attribute, ())
        return [v for v in positions if models.table.variables[v].member in (None, *finding.labels)]


@dataclass(frozen=True, eq=False)
class LeafSignal:
    """A case as a leaf of the network: the relevance-weighted mean probability of its findings."""

    beliefs: Beliefs
    local: LocalSimilarity

    def score(self, queries: Ints, rows: Ints) -> Floats:
        return self.posteriors[queries, rows]

    def upper_bound(self) -> Bounds:
        return as_bounds(self.posteriors)

    def explain(self, row: int, weight: float) -> Iterator[Part]:
        relevances = np.array(list(self._relevances(row)), float)
        chances = self.beliefs.marginals[0, self.beliefs.places[:, row]]
        return self.beliefs.parts(row, weight * chances * relevances / (relevances.sum() or 1))

    @cached_property
    def posteriors(self) -> Floats:
        """By query and case."""
        marginals, totals = self.beliefs.marginals, np.zeros(len(self.beliefs.snapshot.cases))
        sums = np.zeros((len(marginals), len(totals)))
        by_variable = zip(self.beliefs.places, self._relevances(slice(None)), strict=True)
        for places, relevances in by_variable:
            _add_beliefs(marginals, places, relevances, sums)
            totals += relevances
        return np.divide(sums, totals, out=sums, where=totals > 0)

    def _relevances(self, rows: int | slice) -> Iterator[Floats]:
        """For each variable, yield its relevance to these cases: 0 where they lack it."""
        schema, variables = self.beliefs.snapshot.schema, self.beliefs.models.table.variables
        for places, variable in zip(self.beliefs.places, variables, strict=False):
            relevance = self.local.relevance(schema[variable.column], variable.member)
            yield (places[rows] != NOWHERE) * (1.0 if relevance is None else relevance[rows])


@kernel
def _add_beliefs(marginals: Floats, places: Places, weights: Floats, sums: Floats) -> None:
    for query in range(len(marginals)):
        for row in range(len(places)):
            sums[query, row] += marginals[query, places[row]] * weights[row]


@kernel
def _sum_by_case(by_state: Floats, places: Places, queries: Ints, rows: Ints) -> Floats:
    sums = np.zeros(len(rows))
    for variable in range(len(places)):
        for i in range(len(rows)):
            sums[i] += by_state[queries[i], places[variable, rows[i]]]
    return sums
