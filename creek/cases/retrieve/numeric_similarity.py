"""The similarity of numbers: close when few cases lie between them, and the gap is small too."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.core.arrays import Floats
from creek.core.compiled import kernel
from creek.warehouse.column import FIRST_CODE, Column

NEAR = 0.7
"""What a number counts for beside one that is all but equal to it."""

REACH = 0.3
"""Numbers whose positions are this far apart no longer match at all."""

NO_POSITION = 1e6
"""The position of a cell without a number, which is out of every number's reach."""

_SIZE_SHARE = 0.5
"""The share of a position that comes from the number's size. The rest comes from its rank."""

_BULK = 0.05, 0.95
"""Sizes are measured in the distance between these quantiles, which outliers do not stretch."""


def closeness(position: Any, low: float, high: float) -> Any:
    """Return how close a position, or each of an array, lies to those from `low` to `high`."""
    distance = np.maximum(np.maximum(low - position, position - high), 0)
    return NEAR * np.maximum(1 - distance / REACH, 0)


compiled_closeness = kernel(closeness)


class Peak(NamedTuple):
    """A range's similarity to a column of numbers, which needs no entry for each of them.

    The codes from `first` to `last` lie in the range, whose ends have the positions `low` and
    `high`. Any other code counts for its `closeness`.
    """

    first: int
    last: int
    low: float
    high: float
    positions: Floats

    def item(self, code: int) -> float:
        """Return the similarity of one code."""
        if self.first <= code <= self.last:
            return 1.0
        return compiled_closeness(self.positions.item(code), self.low, self.high)


@dataclass(frozen=True, eq=False)
class Scale:
    """Gives each number of a column a position, on which most cases lie between 0 and 1."""

    numbers: Floats
    """The number of each of the column's values."""
    distinct: Floats
    """Those in order, each once."""
    counts: Floats
    """How many cases have each of `distinct`."""

    @classmethod
    def of(cls, attribute: Attribute, column: Column) -> Scale:
        """Return a column's scale. An interval that a case records by name stands at its middle."""
        if column.is_numeric:
            return cls(column.numbers, column.numbers, column.frequencies.astype(float))
        numbers = np.array([_typical(attribute, value) for value in column.values])
        distinct, places = np.unique(numbers, return_inverse=True)
        return cls(numbers, distinct, np.bincount(places, column.frequencies).astype(float))

    def position(self, numbers: Floats) -> Floats:
        """Return the mean of the mid-rank and of the size, which is logarithmic in the tails."""
        if not len(self.distinct):
            return np.zeros(len(numbers))
        median, spread = self._median_and_spread
        size = 0.5 + np.arcsinh((numbers - median) / spread)
        rank = np.interp(numbers, self.distinct, self._ranks)
        position = _SIZE_SHARE * size + (1 - _SIZE_SHARE) * rank
        return position.clip(-NO_POSITION / 2, NO_POSITION / 2)

    @cached_property
    def positions(self) -> Floats:
        """The position of each of the column's codes."""
        return np.append([NO_POSITION] * FIRST_CODE, self.position(self.numbers))

    def peak(self, low: float, high: float) -> Peak:
        """Return the similarity to a range.

        >>> column = Column.of("number", [*map(float, range(40)), 1000.0])
        >>> peak = Scale.of(Attribute(id="x", name="x", kind="number"), column).peak(39, 39)
        >>> [round(peak.item(code), 2) for code in column.codes[-4:].tolist()]
        [0.59, 0.64, 1.0, 0.0]
        """
        first = FIRST_CODE + int(self.distinct.searchsorted(low))
        last = FIRST_CODE + int(self.distinct.searchsorted(high, "right")) - 1
        lowest, highest = self.position(np.array([low, high])).tolist()
        return Peak(first, last, lowest, highest, self.positions)

    def total(self, peak: Peak) -> float:
        """Return the sum of all cases' similarities, from running totals over the two slopes."""
        corners = peak.low - REACH, peak.low, peak.high, peak.high + REACH
        totals = self._running_totals[:, self.positions[FIRST_CODE:].searchsorted(corners)]
        (below, level, above), (below_sum, _, above_sum) = (totals[:, 1:] - totals[:, :-1]).tolist()
        distances = peak.low * below - below_sum + above_sum - peak.high * above
        cases = self._running_totals[0]
        inside = cases.item(peak.last + 1 - FIRST_CODE) - cases.item(peak.first - FIRST_CODE)
        return inside + NEAR * (below + level + above - distances / REACH - inside)

    def neighbours(self, low: float, high: float) -> Floats:
        """Return the recorded numbers in a range, with the nearest one on either side."""
        first, end = self.distinct.searchsorted(low), self.distinct.searchsorted(high, "right")
        return self.distinct[max(first - 1, 0) : end + 1]

    def by_curve(self, low: float, high: float, curve: tuple[tuple[float, float], ...]) -> Floats:
        """Return the similarities by an expert's (stored minus stated, similarity) points."""
        differences, similarities = zip(*sorted(curve), strict=True)
        return np.interp(self.numbers - self.numbers.clip(low, high), differences, similarities)

    @cached_property
    def _ranks(self) -> Floats:
        return (np.cumsum(self.counts) - self.counts / 2) / max(self.counts.sum(), 1)

    @cached_property
    def _median_and_spread(self) -> tuple[float, float]:
        low, median, high = np.interp([_BULK[0], 0.5, _BULK[1]], self._ranks, self.distinct)
        return median, high - low or abs(median) or 1.0

    @cached_property
    def _running_totals(self) -> Floats:
        """The number of cases, and the sum of their positions, before each distinct number."""
        totals = np.cumsum([self.counts, self.counts * self.positions[FIRST_CODE:]], axis=1)
        return np.pad(totals, [(0, 0), (1, 0)])


def _typical(attribute: Attribute, value: str | float) -> float:
    if isinstance(value, float):
        return value
    ends = [end for end in attribute.intervals[value] if end is not None]
    return sum(ends) / max(len(ends), 1)
