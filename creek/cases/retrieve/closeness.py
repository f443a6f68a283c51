"""Numbers are close when few cases lie between them, so outliers and bin edges don't matter."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from creek.arrays import Floats
from creek.cases.attributes import Attribute
from creek.warehouse.column import Column

NEAR = 0.7
"""What a number counts for beside one that is all but equal to it."""

REACH = 0.35
"""Numbers with this share of the cases between them no longer match at all."""


@dataclass(frozen=True, eq=False)
class Scale:
    """A column's values as numbers with their mid-ranks; `known` has each once, in order."""

    numbers: Floats
    ranks: Floats
    known: Floats
    known_ranks: Floats

    @classmethod
    def of(cls, attribute: Attribute, column: Column) -> Scale:
        """An interval that a case records by name stands at its middle, or at its only end."""
        numbers = known = column.numbers
        counts, places = column.frequencies, np.arange(len(numbers))
        if column.values.dtype == object:
            numbers = np.array([_typical(attribute, value) for value in column.values])
            known, places = np.unique(numbers, return_inverse=True)
            counts = np.bincount(places, counts)
        ranks = (np.cumsum(counts) - counts / 2) / max(counts.sum(), 1)
        return cls(numbers, ranks[places], known, ranks)

    def closeness(self, low: float, high: float) -> Floats:
        """How close each value lies to a range.

        >>> column = Column.of("number", [*map(float, range(9)), 1000.0])
        >>> scale = Scale.of(Attribute(id="x", name="x", kind="number"), column)
        >>> scale.closeness(8, 8)[-4:].round(2).tolist()
        [0.3, 0.5, 0.7, 0.5]
        """
        if not len(self.known):
            return np.zeros(0)
        first, last = np.interp([low, high], self.known, self.known_ranks)
        between = np.abs(self.ranks - self.ranks.clip(first, last))
        # Past the recorded range ranks stand still, so distance takes over.
        least, most = self.known[0], self.known[-1]
        beyond = max(low - most, least - high, 0) / (most - least or abs(most) or 1)
        return NEAR / (1 + beyond) * np.maximum(1 - between / REACH, 0)

    def by_curve(self, low: float, high: float, curve: tuple[tuple[float, float], ...]) -> Floats:
        """The same by an expert's points of (stored minus stated, similarity)."""
        differences, similarities = zip(*sorted(curve), strict=True)
        return np.interp(self.numbers - self.numbers.clip(low, high), differences, similarities)


def _typical(attribute: Attribute, value: str | float) -> float:
    if isinstance(value, float):
        return value
    ends = [end for end in attribute.intervals[value] if end is not None]
    return sum(ends) / max(len(ends), 1)
