"""What the network expects of a case, given the query: inferred findings, and cases as leaves."""

from __future__ import annotations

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
        places = self.places[:, rows]
        weights = (places != NOWHERE).astype(np.float64)
        for weight, variable in zip(weights, self.models.table.variables, strict=False):
            relevance = likeness.relevance(self.snapshot.schema[variable.column], variable.member)
            weight *= 1 if relevance is None else relevance[rows]
        parts: Floats = marginals[places] * weights / np.maximum(weights.sum(axis=0), 1e-12)
        return parts

    def leaves(self, marginals: Floats, likeness: Likeness) -> Floats:
        """The posterior of every case's leaf."""
        rows = np.arange(len(self.snapshot.cases))
        leaves: Floats = self.leaf_parts(marginals, likeness, rows).sum(axis=0)
        return leaves


@kernel
def _add_worth(
    worth: Floats, places: NDArray[Any], queries: Ints, rows: Ints, sums: Floats
) -> None:
    for variable in range(len(places)):
        for i in range(len(rows)):
            sums[i] += worth[queries[i], places[variable, rows[i]]]
