"""Finding the largest few of many values without sorting them."""

import numpy as np

from creek.arrays import Floats, Ints

TOLERANCE = 1e-9
"""Scores this close are equal, whatever order their parts were added in."""

_GLANCE = 16_384


def leading(values: Floats, k: int, slack: float = 0) -> Ints:
    """Where `values` come within `slack` of their `k`th largest. Negative ones never do.

    >>> leading(np.array([0.2, 0.9, -1.0, 0.5, 0.5]), 2).tolist()
    [1, 3, 4]
    """
    # The kth largest of the first few is a floor that rules out nearly all the rest.
    rows = np.flatnonzero(values >= _floor(values[:_GLANCE], k, slack))
    if len(values) <= _GLANCE:
        return rows
    return rows[values[rows] >= _floor(values[rows], k, slack)]


def _floor(values: Floats, k: int, slack: float) -> float:
    kth = np.partition(values, -k)[-k] if len(values) >= k else 0
    return max(kth - slack - TOLERANCE, 0)
