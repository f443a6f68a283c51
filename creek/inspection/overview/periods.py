"""Cutting a span of days into calendar periods. A day is counted from 1970-01-01."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from creek.core.arrays import Ints
from creek.core.choices import PeriodLength
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase

_DAYS: dict[PeriodLength, float] = {"day": 1, "week": 7, "month": 30.4, "quarter": 91.3}
_MONTHS: dict[PeriodLength, int] = {"month": 1, "quarter": 3, "year": 12}

_MOST_PERIODS = 2_000
"""A chart has fewer pixels than this to draw them in."""

_A_MONDAY = 4
"""The fifth of January 1970."""


@dataclass(frozen=True, eq=False)
class Calendar:
    """Period `i` runs from the day `edges[i]` up to, but not including, `edges[i + 1]`.

    >>> Calendar.covering(18_300, 18_400, "quarter").names
    ['2020-Q1', '2020-Q2']
    """

    length: PeriodLength
    edges: Ints

    @classmethod
    def fitting(cls, first: int, last: int, most: int) -> Calendar:
        """Return the shortest periods of which about `most` hold these two days, or else years."""
        short = (length for length, days in _DAYS.items() if last - first < days * most)
        return cls.covering(first, last, next(short, "year"))

    @classmethod
    def covering(cls, first: int, last: int, length: PeriodLength) -> Calendar:
        """Return the periods from the one that holds `first` to the one that holds `last`."""
        if length in _MONTHS:
            step = _MONTHS[length]
            start, end = np.array([first, last], "M8[D]").astype("M8[M]").astype(np.int64)
            months = np.arange(start - start % step, end + step + 1, step)
            edges = months.astype("M8[M]").astype("M8[D]").astype(np.int64)
        else:
            step = int(_DAYS[length])
            edges = np.arange(first - (first - _A_MONDAY) % step, last + step + 1, step)
        if len(edges) > _MOST_PERIODS and length != "year":
            raise CreekError(
                f"the cases span {len(edges) - 1:,} {length}s, which is too many to show.",
                Phrase("Choose a longer {}, or limit the dates.", Option("period")),
            )
        return cls(length, edges)

    def __len__(self) -> int:
        return len(self.edges) - 1

    @property
    def names(self) -> list[str]:
        """Each period's name. A week goes by its Monday."""
        starts = map(spell_day, self.edges[:-1].tolist())
        if self.length == "quarter":
            return [f"{start[:4]}-Q{(int(start[5:7]) + 2) // 3}" for start in starts]
        characters = {"year": len("2020"), "month": len("2020-01")}.get(self.length)
        return [start[:characters] for start in starts]

    def of_days(self, days: Ints) -> Ints:
        """Return the period that holds each day."""
        return np.searchsorted(self.edges, days, side="right") - 1


def spell_day(day: int) -> str:
    """Write a day as an ISO date."""
    return str(np.datetime64(day, "D"))
