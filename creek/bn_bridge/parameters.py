"""Tables from counts, each smoothed toward the table with one parent fewer."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from creek.bn_bridge.graph import cells
from creek.bn_bridge.junction_tree import MAX_CELLS
from creek.bn_bridge.network import Network
from creek.core.arrays import Floats
from creek.core.errors import CreekError, LimitError
from creek.warehouse.coded import CodedTable
from creek.warehouse.counts import count

SMOOTHING = 1.5
"""How many rows the table with one parent fewer is worth."""

_FLOOR = 0.2
"""Part of a row for every cell. Without it, an unseen state would shrink again with each parent."""


def fit(
    table: CodedTable,
    parents: Sequence[Sequence[int]],
    *,
    smoothing: float = SMOOTHING,
    counts: Callable[[tuple[int, ...]], Floats] | None = None,
) -> Network:
    """Fit the tables of a structure. Each counts the rows that know all its variables.

    The last parent is dropped first, down to the marginal, which is smoothed toward uniform. So no
    probability is zero, and a combination that no row has falls back on the first parents.
    `counts` stands in for counting the table, where a caller keeps them.
    """
    if not 0 < smoothing < np.inf:
        raise CreekError(f"smoothing must be above 0, not {smoothing}.")
    sizes, tables, counts = table.sizes.tolist(), [], counts or partial(count, table)
    for child, its_parents in enumerate(parents):
        if cells(sizes, [(*its_parents, child)]) > MAX_CELLS:
            raise LimitError(
                f'the table of "{table.variables[child].name}" would have over {MAX_CELLS:,} '
                "cells. Give it fewer parents."
            )
        levels = [counts((*its_parents, child))]
        for kept in reversed(range(len(its_parents))):
            complete = levels[-1].sum() == len(table)
            fewer = (*its_parents[:kept], child)
            levels.append(levels[-1].sum(axis=-2) if complete else counts(fewer))
        tables.append(_back_off(levels, smoothing))
    return Network(table.variables, tuple(map(tuple, parents)), tuple(tables))


def smoothed(counts: Floats, smoothing: float = SMOOTHING) -> Floats:
    """Return the table that `fit` makes of a family's counts.

    >>> smoothed(np.array([[6.0, 0.0], [0.0, 0.0]]), 2.0).round(3).tolist()
    [[0.942, 0.058], [0.798, 0.202]]
    """
    levels = [counts]
    while levels[-1].ndim > 1:
        levels.append(levels[-1].sum(axis=-2))
    return _back_off(levels, smoothing)


def _back_off(levels: list[Floats], smoothing: float) -> Floats:
    """Smooth a family's counts by back-off. `levels` are its counts with ever fewer parents."""
    table = np.ones_like(levels[-1]) / len(levels[-1])
    for counts in reversed(levels):
        fewer = table[..., None, :] if counts.ndim > 1 else table
        table = counts + smoothing * fewer + _FLOOR * min(smoothing, 1)
        table /= table.sum(axis=-1, keepdims=True)
    return table
