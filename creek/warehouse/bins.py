"""Discretisation. A bin includes its lower cut and excludes its upper one."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from creek.warehouse.column import Column, Kind, spell


def equal_frequency(column: Column, bins: int) -> tuple[float, ...]:
    """Cuts that share the rows evenly among at most `bins` bins. Few values get a bin each.

    >>> equal_frequency(Column.of("number", [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]), 3)
    (3.0, 5.0)
    """
    held = np.flatnonzero((column.frequencies > 0) & ~np.isnan(column.numbers))
    held = held[np.argsort(column.numbers[held])]
    values, below = column.numbers[held], np.cumsum(column.frequencies[held])
    if len(values) <= bins:
        return tuple(values[1:].tolist())
    wanted = below[-1] * np.arange(1, bins) / bins
    closest = np.abs(below[:-1, None] - wanted).argmin(axis=0)
    return tuple(values[np.unique(closest) + 1].tolist())


def bin_names(kind: Kind, cuts: Sequence[float]) -> tuple[str, ...]:
    """A name for each bin.

    >>> bin_names("number", [3.0, 5.0])
    ('<3', '3..<5', '>=5')
    """
    if not cuts:
        return ("any",)
    edges = [spell(kind, cut) for cut in cuts]
    inner = [f"{low}..<{high}" for low, high in pairwise(edges)]
    return (f"<{edges[0]}", *inner, f">={edges[-1]}")
