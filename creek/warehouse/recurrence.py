"""Recurrence: when each trouble next befell the same asset. Episodes and cases both use this."""

from __future__ import annotations

import numpy as np

from creek.core.arrays import Floats, Ints, Mask

NONE = -1
"""In place of a row, an asset or a trouble: there is none."""


def next_occurrences(assets: Ints, times: Floats, rows: Ints, troubles: Ints) -> Ints:
    """Return, for each row, the next row of its asset that shares a trouble with it, or `NONE`.

    Rows at one time are one occurrence, so neither follows the other.

    Args:
        assets: Each row's asset, or `NONE`.
        times: Each row's time, or NaN.
        rows: With `troubles`, the pairs that say which row had which. A row may have several.
        troubles: A number for each trouble.

    >>> assets, times = np.array([0, 0, 1, 0]), np.array([1.0, 2, 3, 9])
    >>> next_occurrences(assets, times, np.arange(4), troubles=np.array([5, 6, 5, 5])).tolist()
    [3, -1, -1, -1]
    """
    placed = (assets[rows] != NONE) & ~np.isnan(times[rows])
    rows, troubles = rows[placed], troubles[placed]
    order = np.lexsort((rows, times[rows], troubles, assets[rows]))
    rows, troubles = rows[order], troubles[order]

    # A series is one trouble on one asset, and an occurrence is one time in a series.
    series = np.cumsum(_changes(assets[rows]) | _changes(troubles))
    occurrences = np.cumsum(_changes(series) | _changes(times[rows]))
    after = np.searchsorted(occurrences, occurrences, side="right")
    recurs = np.append(series, NONE)[after] == series
    earlier, later = rows[recurs], rows[after[recurs]]

    soonest_first = np.lexsort((later, times[later]))
    recurring, soonest = np.unique(earlier[soonest_first], return_index=True)
    following = np.full(len(assets), NONE, np.int64)
    following[recurring] = later[soonest_first][soonest]
    return following


def _changes(values: Ints | Floats | Mask) -> Mask:
    """Return a mask of the entries that differ from the one before."""
    return np.asarray(values != np.roll(values, 1))
