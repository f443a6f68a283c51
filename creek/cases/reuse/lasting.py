"""Did it last? Where a trouble comes back to the same asset, the repair before it did not."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Literal

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.model.timeline import Timeline, timeline_of
from creek.cases.retrieve.retriever import Scoring
from creek.core.arrays import Floats, Ints, Mask
from creek.core.results import Result
from creek.core.survival import kaplan_meier, log_rank
from creek.core.wording import percent
from creek.warehouse.column import FIRST_CODE
from creek.warehouse.recurrence import NONE

SIGNIFICANCE = 0.05
"""The chance, over all the comparisons in one answer, of calling like repairs different."""

FEWEST = 5
"""With fewer cases a repair gets a count, but no share and no verdict."""

_HORIZONS = (1.0, 7.0, 30.0, 90.0, 365.0)
"""The spans that people count in: a day, a week, a month, a quarter and a year."""

_MOST = 5_000
"""Of a very common trouble, so many of the latest cases are read."""

Verdict = Literal["longer", "shorter"]


@dataclass(frozen=True)
class Lasting(Result):
    """How long a trouble stayed away after one repair. It is a record, and not a trial."""

    cases: int
    horizon: float
    """The span that the counts and shares refer to, for every repair in an answer."""
    unit: str
    came_back: int
    """In how many cases the trouble was back within the horizon."""
    too_recent: int
    """How many have been watched for less than that. They are censored, and no successes."""
    share: float
    """The Kaplan-Meier estimate of the share that comes back within the horizon."""
    anyway: float
    """The share that would, if each asset's cases of that trouble fell at random times."""
    median: float | None
    """The time by which half came back; `None` while more than half have not."""
    verdict: Verdict | None
    """Whether it lasted longer or shorter than the other repairs, beyond chance."""

    def __str__(self) -> str:
        span, judged = spell_span(self.horizon, self.unit), self.cases - self.too_recent
        if not judged:
            return "too recent to judge"
        if judged < FEWEST:
            recent = f", {self.too_recent} too recent" if self.too_recent else ""
            return f"{self.came_back} of {judged} came back within {span}{recent}"
        words = f"{_share(self.share)} of {self.cases:,} came back within {span}"
        words += f" ({_share(self.anyway)} anyway)"
        if self.median is not None:
            words += f", half within {spell_span(self.median, self.unit)}"
        return words


def spell_span(length: float, unit: str) -> str:
    """Write a length of time.

    >>> spell_span(1.0, "days"), spell_span(1234.5, "h"), spell_span(0.25, "days")
    ('1 day', '1,234 h', '0.25 days')
    """
    number = f"{length:,.0f}" if length >= 1 else f"{length:.2g}"
    return "1 day" if (number, unit) == ("1", "days") else f"{number} {unit}".rstrip()


def _share(share: float) -> str:
    return f"{share:.0%}" if share in (0, 1) else percent(share)


@dataclass(frozen=True, eq=False)
class TrackRecord:
    """The cases of some troubles, among which repairs are compared. A repair is a mask of them."""

    timeline: Timeline
    rows: Ints

    def cost(self, repair: Mask) -> float | None:
        """Return the median cost. A cost of zero means that none was booked, and is left out."""
        costs = self.timeline.costs[self.rows[repair]]
        return float(np.median(costs[costs > 0])) if (costs > 0).any() else None

    def lasting(self, repair: Mask, comparisons: int) -> Lasting | None:
        """Return how a repair lasted; `None` if none of its cases has an asset and a date."""
        timed = repair & self._timed
        if not timed.any():
            return None
        durations, came_back = self._durations[timed], self._came_back[timed]
        curve = kaplan_meier(durations, came_back)
        return Lasting(
            cases=len(durations),
            horizon=self._horizon,
            unit=self.timeline.unit,
            came_back=int(np.sum(came_back & (durations <= self._horizon))),
            too_recent=int(np.sum(~came_back & (durations < self._horizon))),
            share=1 - curve.at(self._horizon),
            anyway=float(self.timeline.chance_anyway(self.rows[timed], self._horizon).mean()),
            median=curve.median,
            verdict=self.compare(repair, ~repair, comparisons),
        )

    def can_judge(self, repair: Mask) -> bool:
        """Return whether a repair has enough cases to be compared."""
        return int(np.sum(repair & self._timed)) >= FEWEST

    def compare(self, repair: Mask, other: Mask, comparisons: int) -> Verdict | None:
        """Return how a repair lasted beside another, if a log-rank test tells them apart.

        Repairs are compared only for the same trouble. A bad asset would blacken whatever is tried
        on it, so the difference must also hold within assets, or else across many of them.
        """
        if not (self.can_judge(repair) and self.can_judge(other)):
            return None
        both = (repair | other) & self._timed
        lifetimes = self._durations[both], self._came_back[both], repair[both]
        troubles = self.timeline.trouble.families[self.rows[both]]
        assets = self.timeline.assets.codes[self.rows[both]]
        overall = log_rank(*lifetimes, troubles)
        within_assets = log_rank(*lifetimes, troubles * (assets.max() + 1) + assets)
        level = SIGNIFICANCE / max(comparisons, 1)
        holds_within = within_assets.p_value < level and within_assets.excess * overall.excess > 0
        if overall.p_value < level and (holds_within or overall.clustered_p_value(assets) < level):
            return "shorter" if overall.excess > 0 else "longer"
        return None

    def longest_lasting_first(self, repairs: Sequence[Mask]) -> list[int]:
        """Return the repairs' positions in their order, but each after all that outlast it."""
        pairs = list(combinations([i for i, one in enumerate(repairs) if self.can_judge(one)], 2))
        outlasted_by: dict[int, set[int]] = {position: set() for position in range(len(repairs))}
        for first, second in pairs:
            if verdict := self.compare(repairs[first], repairs[second], len(pairs)):
                longer, shorter = (first, second) if verdict == "longer" else (second, first)
                outlasted_by[shorter].add(longer)
        order: list[int] = []
        while outlasted_by:
            order.append(min(outlasted_by, key=lambda i: len(outlasted_by[i].difference(order))))
            del outlasted_by[order[-1]]
        return order

    @cached_property
    def _durations(self) -> Floats:
        if not self.timeline.placed[self.rows].any():  # This spares working out any recurrence.
            return np.full(len(self.rows), np.nan)
        return self.timeline.durations[self.rows]

    @cached_property
    def _came_back(self) -> Mask:
        return self.timeline.came_back[self.rows]

    @cached_property
    def _timed(self) -> Mask:
        return ~np.isnan(self._durations)

    @cached_property
    def _horizon(self) -> float:
        """The usual time until a return, or else the usual time watched, as a round figure."""
        telling = self._came_back if self._came_back.any() else self._timed
        usual = float(np.median(self._durations[telling]))
        if self.timeline.unit == "days":
            return min(_HORIZONS, key=lambda days: max(usual / days, days / (usual or 1)))
        return float(f"{usual:.1g}") or 1.0


def track_record(scoring: Scoring, similar: Ints, attributes: Sequence[Attribute]) -> TrackRecord:
    """Return all the searched cases that record a repair for the troubles of the `similar` ones.

    It is empty unless the base can say what a repair cost or how it lasted.
    """
    snapshot, timeline = scoring.snapshot, timeline_of(scoring.snapshot)
    if not (snapshot.schema.cost or (snapshot.schema.assets and snapshot.schema.date)):
        return TrackRecord(timeline, similar[:0])
    families = timeline.trouble.families
    alike = np.isin(families, families[similar]) & (families != NONE)
    alike[similar] = True
    alike &= np.any([snapshot.column(a).codes >= FIRST_CODE for a in attributes], axis=0)
    rows = np.flatnonzero(scoring.within_search(alike, False))
    return TrackRecord(timeline, rows[np.argsort(-timeline.times[rows], kind="stable")[:_MOST]])
