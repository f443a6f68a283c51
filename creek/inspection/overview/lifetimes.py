"""The time between failures, from gaps of which each asset's last is still running."""

from __future__ import annotations

import math
import warnings
from typing import NamedTuple

import numpy as np

from creek.core.arrays import Floats, Ints, Mask

_CONFIDENCE = 0.95
_Z = 1.959964
"""The normal quantile that leaves 2.5% in each tail."""

_HALF = 0.5 + 1e-12
"""A product of fractions that is exactly a half may be rounded to just above it."""


class Gaps(NamedTuple):
    """Days from a failure to the next, or to the end of observation where not `ended`."""

    days: Floats
    ended: Mask


class Estimate(NamedTuple):
    """A figure with its 95% interval. What lies beyond the longest gap is infinite."""

    value: float
    low: float
    high: float


def gaps_between(spells: Ints, days: Ints, last_days: Ints) -> Gaps:
    """Return the gaps between failures. An asset's cases of one day are one failure.

    Args:
        spells: The spell of service in which each case came.
        days: Each case's day.
        last_days: The last day of each spell.

    >>> gaps = gaps_between(np.zeros(3, int), np.array([3, 3, 10]), np.array([30]))
    >>> gaps.days.tolist(), gaps.ended.tolist()
    ([7.0, 20.0], [True, False])
    """
    order = np.lexsort((days, spells))
    spells, days = spells[order], days[order]
    ended = np.diff(spells, append=-1) == 0
    lengths = np.where(ended, np.roll(days, -1), last_days[spells]) - days
    return Gaps(lengths[lengths > 0].astype(np.float64), ended[lengths > 0])


def mean_gap(gaps: Gaps) -> Estimate:
    """Return the mean time between failures: all the time observed, over the failures in it.

    The interval is normal in the logarithm. Its variance is the exponential distribution's, or the
    sandwich estimate if that is larger, as it is when failures come in bursts.
    """
    time, failures = float(gaps.days.sum()), int(gaps.ended.sum())
    mean = time / failures
    sandwich = float(((gaps.days - mean * gaps.ended) ** 2).sum()) / time**2
    factor = math.exp(_Z * math.sqrt(max(sandwich, 1 / failures)))
    return Estimate(mean, mean / factor, mean * factor)


def median_gap(gaps: Gaps) -> Estimate:
    """Return the Kaplan-Meier median, with the interval from the curve's log-log limits."""
    from scipy import stats

    survival = stats.ecdf(stats.CensoredData.right_censored(gaps.days, ~gaps.ended)).sf
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        # SciPy warns that the limits are undefined where the curve is 0 or 1. They equal it there.
        limits = survival.confidence_interval(_CONFIDENCE, method="log-log")

    def halfway(curve: Floats) -> float:
        curve = np.where(np.isnan(curve), survival.probabilities, curve)
        return float(survival.quantiles[curve <= _HALF].min(initial=math.inf))

    curves = survival.probabilities, limits.low.probabilities, limits.high.probabilities
    return Estimate(*map(halfway, curves))
