"""What the network expects of a case, given the query: inferred findings, and cases as leaves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from creek.arrays import Floats, Ints
from creek.cases.learning.models import Models
from creek.cases.retrieve.likeness import Likeness
from creek.cases.retrieve.query import Finding
from creek.cases.snapshot import Snapshot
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
        width = np.promote_types(np.int8, np.min_scalar_type(-1 - int(models.domain.offsets[-1])))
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

    def expect(self, marginals: Floats, stated: Sequence[Finding]) -> Expectation:
        """Each state's probability over that of its variable's likeliest, where none is stated."""
        models = self.models
        variables = models.table.variables[: models.root]
        spoken: set[tuple[str, str | None]] = {(finding.attribute, None) for finding in stated}
        spoken |= {(finding.attribute, label) for finding in stated for label in finding.labels}
        positions = [i for i, v in enumerate(variables) if (v.column, v.member) not in spoken]
        if not positions:
            return Expectation(self, [], np.zeros(1))
        likeliest = np.maximum.reduceat(marginals, models.domain.offsets[:-1])
        relative = marginals / np.repeat(likeliest, models.domain.sizes)
        return Expectation(self, positions, np.append(relative / len(positions), 0))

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


@dataclass(frozen=True, eq=False)
class Expectation:
    """The unstated variables, and what each place in a flat row is worth."""

    expecter: Expecter
    positions: list[int]
    worth: Floats

    def parts(self, rows: Ints) -> Floats:
        """By unstated variable and case: its share of the inferred match, which is at most 1."""
        return self.worth[self.expecter.places.take(rows, axis=1)[self.positions]]
