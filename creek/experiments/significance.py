"""Intervals and paired tests. The unit is the case, since its queries are not independent."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from creek.core.arrays import Floats
from creek.experiments.metrics import Tally

ALPHA = 0.05
"""The significance level of tests and intervals."""

# There are 2,000 resamples, drawn in batches to bound their memory.
_BATCHES = 20
_BATCH = 100


def by_case(tally: Tally, cases: Sequence[str]) -> Tally:
    """Sum a tally's rows by case, in the order in which the cases are first asked about."""
    position = {case: i for i, case in enumerate(dict.fromkeys(cases))}
    counts = np.zeros((len(position), tally.counts.shape[1]))
    np.add.at(counts, [position[case] for case in cases], tally.counts)
    return Tally(counts, tally.finish)


def intervals(tallies: Sequence[Tally], seed: int) -> list[tuple[float, float]]:
    """Return the 95% percentile bootstrap interval of each tally over the same cases."""
    random, size = np.random.default_rng(seed), len(tallies[0].counts)
    values = []
    for _ in range(_BATCHES):
        drawn = random.integers(size, size=(_BATCH, size))
        weights = np.array([np.bincount(row, minlength=size) for row in drawn], np.float64)
        values.append([tally.finish(weights @ tally.counts) for tally in tallies])
    lows, highs = np.quantile(np.hstack(values), [ALPHA / 2, 1 - ALPHA / 2], axis=1)
    # Resampling inflates a small calibration error, which can push its interval past it.
    return [
        (min(low, tally.value), max(high, tally.value))
        for tally, low, high in zip(tallies, lows.tolist(), highs.tolist(), strict=True)
    ]


def paired_p(first: Tally, second: Tally, seed: int) -> float:
    """Return the p-value of Fisher's two-sided randomisation test, paired by case."""
    random, gaps = np.random.default_rng(seed), second.counts - first.counts
    ones, others = first.counts.sum(axis=0), second.counts.sum(axis=0)
    observed, as_large = abs(first.value - second.value) - 1e-12, 0
    for _ in range(_BATCHES):
        moved = random.integers(2, size=(_BATCH, len(gaps)), dtype=np.bool_) @ gaps
        differences = first.finish(ones + moved) - second.finish(others - moved)
        as_large += int((np.abs(differences) >= observed).sum())
    return (as_large + 1) / (_BATCHES * _BATCH + 1)


def holm(p_values: Sequence[float]) -> Floats:
    """Return the p-values corrected for multiple comparisons by Holm's step-down method.

    >>> holm([0.01, 0.04, 0.03]).tolist()
    [0.03, 0.06, 0.06]
    """
    order = np.argsort(p_values)
    scaled = np.array(p_values)[order] * np.arange(len(order), 0, -1)
    return np.minimum(np.maximum.accumulate(scaled), 1)[np.argsort(order)]
