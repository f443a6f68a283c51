"""Right-censored lifetimes: the Kaplan-Meier estimate and the log-rank test.

They are written out here since importing `scipy.stats` takes longer than answering a query.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from creek.core.arrays import Floats, Ints, Mask

_ROUNDING = 1e-12
"""A product of fractions that should be one half may lie just above it."""


class SurvivalCurve(NamedTuple):
    """The share that is still going, just after each time at which something ended."""

    times: Floats
    survival: Floats

    def at(self, time: float) -> float:
        """Return the share that outlasts `time`."""
        return float(np.append(1.0, self.survival)[np.searchsorted(self.times, time, "right")])

    @property
    def median(self) -> float | None:
        """The time by which half have ended; `None` if more than half are still going."""
        reached = self.times[self.survival <= 0.5 + _ROUNDING]
        return float(reached[0]) if len(reached) else None


def kaplan_meier(durations: Floats, ended: Mask) -> SurvivalCurve:
    """Return the product-limit estimate (Kaplan and Meier 1958). What has not `ended` is censored.

    >>> curve = kaplan_meier(np.array([2.0, 3, 5, 8]), np.array([True, False, True, False]))
    >>> curve.at(4), curve.median
    (0.75, 5.0)
    """
    times, endings = np.unique(durations[ended], return_counts=True)
    at_risk = len(durations) - np.searchsorted(np.sort(durations), times)
    return SurvivalCurve(times, np.cumprod(1 - endings / at_risk, dtype=np.float64))


class LogRank(NamedTuple):
    """A comparison of one group's lifetimes with the other's."""

    excess: float
    """How many more of the group ended than would have, were the two alike."""
    variance: float
    residuals: Floats
    """Each subject's part of the excess: its score residual."""

    @property
    def p_value(self) -> float:
        """The chance of so great a difference, either way, among independent subjects."""
        return _two_sided(self.excess, self.variance)

    def clustered_p_value(self, clusters: Ints) -> float:
        """Return the same where only whole clusters are independent (Lin and Wei 1989)."""
        return _two_sided(self.excess, float(np.sum(np.bincount(clusters, self.residuals) ** 2)))


def log_rank(durations: Floats, ended: Mask, group: Mask, strata: Ints | None = None) -> LogRank:
    """Compare the `group` with the rest by the log-rank test (Mantel 1966), within `strata`."""
    strata = np.zeros(len(durations), np.int64) if strata is None else strata
    order = np.lexsort((durations, strata))
    ends, member, strata = ended[order].astype(float), group[order].astype(float), strata[order]

    # In this order a stratum is a span of positions, and so are the subjects tied at one time.
    moments = strata * len(order) + np.unique(durations[order], return_inverse=True)[1]
    stratum_start, stratum_end = strata.searchsorted(strata), strata.searchsorted(strata, "right")
    tie_start, tie_end = moments.searchsorted(moments), moments.searchsorted(moments, "right")

    at_risk = stratum_end - tie_start
    share = _sums(member, tie_start, stratum_end) / at_risk
    for_ties = (at_risk - _sums(ends, tie_start, tie_end)) / np.maximum(at_risk - 1, 1)
    hazard = _sums(ends / at_risk, stratum_start, tie_end)
    group_hazard = _sums(ends * share / at_risk, stratum_start, tie_end)

    residuals = np.empty(len(order))
    residuals[order] = ends * (member - share) - (member * hazard - group_hazard)
    variance = ends @ (share * (1 - share) * for_ties)
    return LogRank(float(ends @ (member - share)), float(variance), residuals)


def _sums(values: Floats, starts: Ints, ends: Ints) -> Floats:
    """Return the sum of `values[start:end]` for each start and end."""
    running = np.append(0, np.cumsum(values))
    return running[ends] - running[starts]


def _two_sided(deviation: float, variance: float) -> float:
    return math.erfc(abs(deviation) / math.sqrt(2 * variance)) if variance > _ROUNDING else 1.0
