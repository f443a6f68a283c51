"""Numbers are close when few cases lie between them, so outliers and bin edges don't matter."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from creek.arrays import Floats
from creek.cases.attributes import Attribute
from creek.compiled import kernel
from creek.warehouse.column import FIRST_CODE, Column

NEAR = 0.7
"""What a number counts for beside one that is all but equal to it."""

REACH = 0.35
"""Numbers with this share of the cases between them no longer match at all."""

NO_RANK = 2.0
"""The rank of a cell without a number, which is out of every number's reach."""


def closeness(rank: Any, low: float, high: float, height: float) -> Any:
    """How close a rank, or each of an array, lies to those from `low` to `high`."""
    return height * np.maximum(1 - np.maximum(np.maximum(low - rank, rank - high), 0) / REACH, 0)


one_closeness = kernel(closeness)
"""The same, compiled for one rank."""


class Peak(NamedTuple):
    """A range's match with a column of numbers, which needs no entry for each of them.

    The codes from `first` to `last` lie in the range. Any other counts for its `closeness`.
    """

    first: int
    last: int
    low: float
    high: float
    height: float
    ranks: Floats

    def item(self, code: int) -> float:
        """The match with one code."""
        if self.first <= code <= self.last:
            return 1.0
        return one_closeness(self.ranks.item(code), self.low, self.high, self.height)


@dataclass(frozen=True, eq=False)
class Scale:
    """A column's values as numbers; and each of those once, in order, with its count of cases."""

    numbers: Floats
    ranks: Floats
    """Mid-ranks, by code."""
    known: Floats
    known_ranks: Floats
    counts: Floats

    @classmethod
    def of(cls, attribute: Attribute, column: Column) -> Scale:
        """An interval that a case records by name stands at its middle, or at its only end."""
        numbers = known = column.numbers
        counts, places = column.frequencies.astype(float), np.arange(len(numbers))
        if not column.is_numeric:
            numbers = np.array([_typical(attribute, value) for value in column.values])
            known, places = np.unique(numbers, return_inverse=True)
            counts = np.bincount(places, counts)
        ranks = (np.cumsum(counts) - counts / 2) / max(counts.sum(), 1)
        return cls(numbers, np.append([NO_RANK] * FIRST_CODE, ranks[places]), known, ranks, counts)

    def peak(self, low: float, high: float) -> Peak:
        """The match with a range.

        >>> column = Column.of("number", [*map(float, range(9)), 1000.0])
        >>> peak = Scale.of(Attribute(id="x", name="x", kind="number"), column).peak(8, 8)
        >>> [round(peak.item(code), 2) for code in column.codes[-4:].tolist()]
        [0.3, 0.5, 1.0, 0.5]
        """
        if not len(self.known):
            return Peak(FIRST_CODE, FIRST_CODE - 1, 0.0, 0.0, 0.0, self.ranks)
        first = FIRST_CODE + int(self.known.searchsorted(low))
        last = FIRST_CODE + int(self.known.searchsorted(high, "right")) - 1
        lowest, highest = np.interp([low, high], self.known, self.known_ranks).tolist()
        # Past the recorded range ranks stand still, so distance takes over.
        least, most = self.known.item(0), self.known.item(-1)
        beyond = max(low - most, least - high, 0) / (most - least or abs(most) or 1)
        return Peak(first, last, lowest, highest, NEAR / (1 + beyond), self.ranks)

    def matching(self, peak: Peak) -> float:
        """The sum of all cases' matches. The slopes are straight, so running totals give it."""
        ends = peak.low - REACH, peak.low, peak.high, peak.high + REACH
        totals = self._running_totals[:, self.known_ranks.searchsorted(ends)]
        (below, level, above), ranks = (totals[:, 1:] - totals[:, :-1]).tolist()
        apart = peak.low * below - ranks[0] + ranks[2] - peak.high * above
        before, through = (
            self._running_totals.item(0, code - FIRST_CODE) for code in (peak.first, peak.last + 1)
        )
        inside = through - before
        return inside + peak.height * (below + level + above - apart / REACH - inside)

    @cached_property
    def _running_totals(self) -> Floats:
        return np.pad(np.cumsum([self.counts, self.counts * self.known_ranks], 1), [(0, 0), (1, 0)])

    def by_curve(self, low: float, high: float, curve: tuple[tuple[float, float], ...]) -> Floats:
        """How close each value lies by an expert's points of (stored minus stated, similarity)."""
        differences, similarities = zip(*sorted(curve), strict=True)
        return np.interp(self.numbers - self.numbers.clip(low, high), differences, similarities)


def _typical(attribute: Attribute, value: str | float) -> float:
    if isinstance(value, float):
        return value
    ends = [end for end in attribute.intervals[value] if end is not None]
    return sum(ends) / max(len(ends), 1)
