"""Naive Bayes, with the three usual remedies for a count of zero."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from creek.core import names
from creek.core.arguments import checked
from creek.core.arrays import Floats
from creek.core.results import Result
from creek.mining import discretisation
from creek.mining.distributions import rounding
from creek.mining.options import NaiveBayesOptions
from creek.mining.parameters import takes
from creek.mining.tables import Coding, read_table
from creek.warehouse.coded import CodedTable
from creek.warehouse.column import Column
from creek.warehouse.counts import count
from creek.warehouse.options import ReadKeywords, ReadOptions
from creek.warehouse.table import Table

if TYPE_CHECKING:
    import pandas as pd

    from creek.warehouse.reader import Source

CORRECTIONS = ("laplace", "m-estimate", "no-match")


def likelihoods(counts: Floats, prior: Floats, correction: str, strength: float = 1) -> Floats:
    """Return P(value | class) from counts by value and class. `strength` is Laplace's k, or m.

    >>> likelihoods(np.array([[3.0, 0], [1, 4]]), np.array([0.5, 0.5]), "no-match").tolist()
    [[0.75, 0.0625], [0.25, 1.0]]
    """
    totals = counts.sum(axis=0)
    if correction == "laplace":
        return (counts + strength) / (totals + strength * len(counts))
    # A value that no row has says nothing, so any share will do that is the same for all classes.
    overall = np.maximum(counts.sum(axis=1, keepdims=True), 1) / max(totals.sum(), 1)
    if correction == "m-estimate":
        return (counts + strength * overall) / (totals + strength)
    shares = np.where(counts > 0, counts / np.maximum(totals, 1), prior / max(totals.sum(), 1))
    return np.where(totals > 0, shares, overall)


def posterior(prior: Floats, log_likelihoods: Iterable[Floats]) -> Floats:
    """Return P(class | evidence), taking each piece of evidence as independent given the class.

    Each array holds log P(evidence | class) along its last axis, for one query or for a batch.

    >>> posterior(np.array([0.5, 0.5]), [np.log([0.6, 0.2])]).round(2).tolist()
    [0.75, 0.25]
    """
    probabilities: Floats = softmax(sum(log_likelihoods, np.log(prior)), axis=-1)
    return probabilities


@dataclass(frozen=True)
class Estimate(Result):
    """A value's probability in each class, or a number's mean or standard deviation in each."""

    attribute: str
    value: str
    by_class: Mapping[str, float]


@dataclass(frozen=True)
class NaiveBayes(Result):
    """A naive Bayes classifier. An unknown cell or an unseen value says nothing about the class."""

    decision: str
    prior: Mapping[str, float]
    estimates: tuple[Estimate, ...] = field(repr=False)
    notes: tuple[str, ...]
    _coding: Coding = field(repr=False, compare=False)
    _tables: Mapping[int, Floats] = field(repr=False, compare=False)
    _normals: Mapping[str, Floats] = field(repr=False, compare=False)

    @checked
    def probabilities(
        self, source: Source | Table, **reading: Unpack[ReadKeywords]
    ) -> pd.DataFrame:
        """Return each row's probability of each class. A DataFrame's index is kept."""
        import pandas as pd

        index = source.index if isinstance(source, pd.DataFrame) else None
        return pd.DataFrame(self._posteriors(source, reading), index, [*self._coding.outcomes])

    @checked
    def predict(self, source: Source | Table, **reading: Unpack[ReadKeywords]) -> NDArray[Any]:
        """Return the most probable class of each row."""
        return self._coding.decode(self._posteriors(source, reading).argmax(axis=1))

    def _posteriors(self, source: Source | Table, reading: ReadKeywords) -> Floats:
        table = self._coding.read(source, ReadOptions(**reading))
        prior = np.tile([*self.prior.values()], (len(table), 1))
        return posterior(prior, self._log_likelihoods(table))

    def _log_likelihoods(self, table: Table) -> Iterator[Floats]:
        codes = self._coding.encode(table)
        for position, chances in self._tables.items():
            # Unknown is the code -1, which picks the added row of zeros.
            yield np.pad(np.log(chances), ((0, 1), (0, 0)))[codes[position]]
        for name, column in table.columns.items():
            if (normal := self._normals.get(names.fold(name))) is not None:
                mean, deviation = normal
                z = (_numbers(column)[:, None] - mean) / deviation
                yield -np.nan_to_num(z**2 / 2 + np.log(deviation))

    def to_frame(self) -> pd.DataFrame:
        """Return a row for the prior and for each estimate, and a column for each class."""
        import pandas as pd

        rows = [(e.attribute, e.value, *e.by_class.values()) for e in self.estimates]
        first = (self.decision, "prior", *self.prior.values())
        return pd.DataFrame([first, *rows], columns=["attribute", "value", *self.prior])

    def __str__(self) -> str:
        shown = self.to_frame().to_string(index=False, float_format="{:.3f}".format)
        return "\n".join([*self.notes, shown])


@takes(NaiveBayesOptions)
def naive_bayes(source: Source | Table, options: NaiveBayesOptions) -> NaiveBayes:
    """Learn a naive Bayes classifier by counting each value in each class.

    Args:
        source: A DataFrame, a list of dicts, a file or a table.

    >>> rows = [{"seal": "worn", "leak": "yes"}] * 3 + [{"seal": "new", "leak": "no"}] * 3
    >>> naive_bayes(rows, "leak").probabilities([{"seal": "worn"}]).round(2).to_dict("records")
    [{'no': 0.2, 'yes': 0.8}]
    """
    correction = names.find("correction", options.correction, CORRECTIONS)
    normal = names.find("model for numbers", options.numbers, ["bins", "normal"]) == "normal"
    source = list(source) if isinstance(source, Iterator) else source
    table = discretisation.by_decision(discretisation.fine(source, options, options.blank))
    *conditions, last = table.variables
    prior, coded = (table.classes + 1e-12) / len(table), CodedTable(table.variables, table.codes)
    columns = (
        read_table(source, last.name, options.reading).take(table.rows).columns if normal else {}
    )
    measured = discretisation.ladders(table) if normal else {}
    tables, normals, estimates = {}, {}, []
    for position, variable in enumerate(conditions):
        if position in measured:
            found = _normal(_numbers(columns[variable.column]), table.decisions, len(prior))
            normals[names.fold(variable.column)], values = found, ["mean", "standard deviation"]
        else:
            counts = count(coded, [position, len(conditions)])
            found = likelihoods(counts, prior, correction, options.strength)
            tables[position], values = found, [*variable.states]
        for value, row in zip(values, found.tolist(), strict=True):
            estimates.append(
                Estimate(variable.name, value, dict(zip(last.states, row, strict=True)))
            )
    shares = dict(zip(last.states, prior.tolist(), strict=True))
    return NaiveBayes(
        last.name, shares, tuple(estimates), table.notes, table.coding, tables, normals
    )


def _numbers(column: Column) -> Floats:
    return column.by_row(column.numbers, np.nan, np.nan)


def _normal(numbers: Floats, decisions: NDArray[Any], classes: int) -> Floats:
    """Return means and standard deviations. A class with too few numbers borrows those of all."""
    known = ~np.isnan(numbers)
    every, least = numbers[known] if known.any() else np.zeros(1), math.sqrt(rounding(numbers))
    groups = [numbers[known & (decisions == decision)] for decision in range(classes)]
    means = [(group if len(group) else every).mean() for group in groups]
    return np.array([means, [max((g if len(g) > 1 else every).std(), least) for g in groups]])
