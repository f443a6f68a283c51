"""What the network expects of a case, given the query: inferred findings, and cases as leaves."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from creek.arrays import Floats, Ints
from creek.cases.learning.models import Models
from creek.cases.retrieve.likeness import Likeness
from creek.cases.retrieve.query import Finding
from creek.cases.retrieve.statements import Statements
from creek.cases.snapshot import Snapshot
from creek.compiled import kernel
from creek.warehouse.coded import ABSENT, UNKNOWN

NOWHERE = -1


@dataclass(frozen=True, eq=False)
class Expecter:
    """Finds each case's findings in a flat row of the network's beliefs."""

    snapshot: Snapshot
    models: Models

    @cached_property
    def places(self) -> NDArray[np.signedinteger[Any]]:
        """By case and variable: the place of its state, or `NOWHERE` if it has no such finding."""
        models = self.models
        variables = models.table.variables[: models.root]
        width = np.promote_types(np.int16, np.min_scalar_type(-1 - int(models.domain.offsets[-1])))
        places = np.empty((len(variables), len(self.snapshot.cases)), width)
        for position, variable in enumerate(variables):
            column = self.snapshot.cases.columns[variable.column]
            states = variable.value_codes(column).astype(np.int32)
            lacking = states == (UNKNOWN if variable.member is None else variable.code(ABSENT))
            by_value = np.where(lacking, NOWHERE, states + models.span(position).start).astype(
                width
            )
            places[position] = column.by_row(by_value, NOWHERE, NOWHERE)
        return places

    def expect(self, marginals: Floats, stated: Statements) -> Floats:
        """By query and place: a state's share of the inferred match, which is at most 1 in all.

        That is its probability over its variable's likeliest state's, and 0 for a stated variable.
        """
        network, worth = self.models.domain, np.zeros((stated.size, marginals.shape[1] + 1))
        if len(self.places):
            unstated = ~stated.marks(list(map(self._spoken, stated.findings)), len(network.sizes))
            unstated[:, len(self.places) :] = False
            shares = unstated / np.maximum(unstated.sum(axis=1, keepdims=True), 1)
            likeliest = np.maximum.reduceat(marginals, network.offsets[:-1], axis=1)
            relative = marginals / likeliest.repeat(network.sizes, axis=1)
            worth[:, :NOWHERE] = relative * shares.repeat(network.sizes, axis=1)
        return worth

    def _spoken(self, finding: Finding) -> list[int]:
        variables = self.models.table.variables
        positions = () if finding.is_unseen else self.models.positions.get(finding.attribute, ())
        return [v for v in positions if variables[v].member in (None, *finding.labels)]

    def sums(self, worth: Floats, queries: Ints, rows: Ints) -> Floats:
        """Each of these cases' inferred match for its query."""
        sums = np.zeros(len(rows))
        _add_worth(worth, self.places, queries, rows, sums)
        return sums

    def leaf_parts(self, marginals: Floats, likeness: Likeness, rows: Ints) -> Floats:
        """A leaf holds with the relevance-weighted share of its findings that hold."""
        weights = np.array([*self._weights(likeness, rows)]).reshape(len(self.places), len(rows))
        shares = weights / np.maximum(weights.sum(axis=0), 1e-12)
        parts: Floats = marginals[self.places[:, rows]] * shares
        return parts

    def leaves(self, marginals: Floats, likeness: Likeness) -> Floats:
        """By query: the posterior of every case's leaf, which is the sum of its `leaf_parts`."""
        totals = np.zeros(len(self.snapshot.cases))
        sums = np.zeros((len(marginals), len(totals)))
        for places, weights in zip(self.places, self._weights(likeness, slice(None)), strict=True):
            _add_beliefs(marginals, places, weights, sums)
            totals += weights
        return sums / np.maximum(totals, 1e-12)

    def _weights(self, likeness: Likeness, rows: Ints | slice) -> Iterator[Floats]:
        """For each variable, its relevance to each of these cases that has a finding of it."""
        for places, variable in zip(self.places, self.models.table.variables, strict=False):
            relevance = likeness.relevance(self.snapshot.schema[variable.column], variable.member)
            yield (places[rows] != NOWHERE) * (1.0 if relevance is None else relevance[rows])


@kernel
def _add_beliefs(marginals: Floats, places: NDArray[Any], weights: Floats, sums: Floats) -> None:
    for query in range(len(marginals)):
        for row in range(len(places)):
            sums[query, row] += marginals[query, places[row]] * weights[row]


@kernel
def _add_worth(
    worth: Floats, places: NDArray[Any], queries: Ints, rows: Ints, sums: Floats
) -> None:
    for variable in range(len(places)):
        for i in range(len(rows)):
            sums[i] += worth[queries[i], places[variable, rows[i]]]
