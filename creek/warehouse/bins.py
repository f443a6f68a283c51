"""Discretisation. A bin includes its lower cut and excludes its upper one."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from creek.core.arrays import Floats, Ints
from creek.warehouse.column import Column, Kind, spell

_NEIGHBOURS = 10
"""The usual spacing beside a gap is the mean over this many values on each side."""

_WIDE = 10.0
"""A gap is wide at this many times the usual spacing, which one gap in a thousand is by chance."""

_LEAST_WIDTH = 0.2
"""A wide gap is also this share of the interquartile range, so that rounding makes none."""

_FEWEST_BEYOND = 3
"""A wide gap has this many rows on each side. Fewer are outliers, too few for a bin."""

_GAP_DIGITS = 4
"""A cut keeps so many digits beyond the first of the gap in which it lies."""

_ROUNDING = 1e-9
"""A gain in bits must pass its cost by more than the error of the arithmetic."""


def equal_frequency(column: Column, bins: int) -> tuple[float, ...]:
    """Return cuts that share the rows evenly among at most `bins` bins.

    >>> equal_frequency(Column.of("number", [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]), 3)
    (3.0, 5.0)
    """
    return _even_cuts(*_distribution(column), bins)


def gap_aware(column: Column, bins: int) -> tuple[float, ...]:
    """Return a cut in the middle of each wide gap, and equal-frequency cuts between the gaps.

    The stretches between gaps share `bins` by their rows, and each has at least one.

    >>> gap_aware(Column.of("number", [*map(float, range(70, 76)), 301.0, 302.0, 303.0]), 3)
    (73.0, 188.0)
    """
    values, counts = _distribution(column)
    starts = _wide_gaps(values, counts)
    cuts = [halfway(values.item(start - 1), values.item(start)) for start in starts]
    for stretch, rows in zip(np.split(values, starts), np.split(counts, starts), strict=True):
        share = bins if len(values) <= bins else round(bins * rows.sum() / counts.sum())
        cuts += _even_cuts(stretch, rows, max(share, 1))
    return tuple(sorted(cuts))


def _distribution(column: Column) -> tuple[Floats, Ints]:
    """Return the column's distinct numbers in order, and how many rows hold each."""
    held = np.flatnonzero((column.frequencies > 0) & ~np.isnan(column.numbers))
    held = held[np.argsort(column.numbers[held])]
    return column.numbers[held], column.frequencies[held]


def _wide_gaps(values: Floats, counts: Ints) -> list[int]:
    """Return the position of the first value after each wide gap."""
    if len(values) < 3:
        # With no spacing to go by, any gap is wide but that between two whole numbers in a row.
        return [1] if len(values) == 2 and values[1] != values[0] + 1 else []
    # The scale is taken out, so that no difference overflows.
    values = values / np.abs(values).max()
    gaps, below = np.diff(values), np.cumsum(counts)
    lower, upper = values[np.searchsorted(below, [below[-1] / 4, below[-1] * 3 / 4])]
    beyond = np.minimum(below, below[-1] - below)[:-1]
    large = (gaps >= _LEAST_WIDTH * (upper - lower)) & (beyond >= _FEWEST_BEYOND)
    spacing_below, spacing_above = _spacing_before(gaps), _spacing_before(gaps[::-1])[::-1]
    # The geometric mean of the two sides; at either end, the one side that there is.
    spacing_below[0], spacing_above[-1] = spacing_above[0], spacing_below[-1]
    usual = np.sqrt(spacing_below) * np.sqrt(spacing_above)
    return (np.flatnonzero(large & (gaps > _WIDE * usual)) + 1).tolist()


def _spacing_before(gaps: Floats) -> Floats:
    """Return the mean of the few gaps before each gap; 0 for the first."""
    sums = np.convolve(np.append(0, gaps), np.ones(_NEIGHBOURS))[: len(gaps)]
    return sums / np.arange(len(gaps)).clip(1, _NEIGHBOURS)


def _even_cuts(values: Floats, counts: Ints, bins: int) -> tuple[float, ...]:
    below = np.cumsum(counts)
    if len(values) <= bins:
        return tuple(values[1:].tolist())
    wanted = below[-1] * np.arange(1, bins) / bins
    closest = np.searchsorted((below[:-2] + below[1:-1]) / 2, wanted)
    return tuple(values[np.unique(closest) + 1].tolist())


def equal_width(column: Column, bins: int) -> tuple[float, ...]:
    """Return cuts that divide the range of the values into `bins` equal parts.

    >>> equal_width(Column.of("number", [0.0, 0.1, 0.9]), 3)
    (0.3, 0.6)
    """
    values = column.numbers[(column.frequencies > 0) & ~np.isnan(column.numbers)]
    if len(values) < 2:
        return ()
    width = values.max() / bins - values.min() / bins
    return tuple(sorted({tidy(values.min() + width * i, width) for i in range(1, bins)}))


def entropy(column: Column, decision_codes: NDArray[Any]) -> tuple[float, ...]:
    """Return the cuts that separate the decisions, while each is worth its description length.

    This is the MDL method of Fayyad and Irani (1993). A cut lies halfway between two values.
    Rows with no number, or with a negative code, which is an unknown decision, are left out.

    >>> entropy(Column.of("number", [1.0, 2.0, 4.0, 5.0]), np.array([0, 0, 1, 1]))
    (3.0,)
    """
    numbers = column.by_row(column.numbers, np.nan, np.nan)
    rows = np.flatnonzero(~np.isnan(numbers) & (decision_codes >= 0))
    rows = rows[np.argsort(numbers[rows])]
    cuts, pending = [], [(numbers[rows], decision_codes[rows])]
    while pending:
        values, decisions = pending.pop()
        if at := _mdl_split(values, decisions):
            cuts.append(halfway(*values[at - 1 : at + 1].tolist()))
            pending += [(values[:at], decisions[:at]), (values[at:], decisions[at:])]
    return tuple(sorted(cuts))


def halfway(low: float, high: float) -> float:
    """Return a cut between two values, with no more digits than it needs."""
    middle = tidy(low / 2 + high / 2, high - low)
    return middle if low < middle <= high else high


def _mdl_split(values: Floats, decisions: NDArray[Any]) -> int:
    """Return how many of these sorted rows lie below the best cut; 0 if MDL rejects it."""
    places = np.flatnonzero(values[1:] != values[:-1]) + 1
    if not len(places):
        return 0
    below, above = _prefix_bits(decisions), _prefix_bits(decisions[::-1])[::-1]
    # Rounded, so that the lowest of equal cuts wins whatever the order of the rows.
    at = int(places[np.round(below[places] + above[places], 7).argmin()])
    rows = len(values)
    whole, left, right = (len(np.unique(d)) for d in (decisions, decisions[:at], decisions[at:]))
    saved = whole * below[-1] / rows - left * below[at] / at - right * above[at] / (rows - at)
    cost = math.log2(rows - 1) + math.log2(3**whole - 2) - saved
    return at if below[-1] - below[at] - above[at] > cost + _ROUNDING else 0


def _prefix_bits(decisions: NDArray[Any]) -> Floats:
    """Return, for each n from 0 up, n times the entropy of the first n decisions."""
    order = np.argsort(decisions, kind="stable")
    earlier = np.empty(len(order), np.int64)
    earlier[order] = np.arange(len(order)) - np.searchsorted(decisions[order], decisions[order])
    n = np.arange(len(order) + 1)
    n_log_n = n * np.log2(np.maximum(n, 1))
    return n_log_n - np.append(0, np.cumsum(np.diff(n_log_n)[earlier]))


def tidy(number: float, gap: float) -> float:
    """Round `number` to the digits that matter beside `gap`, to keep the names of bins short."""
    return round(float(number), _GAP_DIGITS - math.floor(math.log10(gap))) + 0.0


def bin_names(kind: Kind, cuts: Sequence[float]) -> tuple[str, ...]:
    """Return a name for each bin.

    >>> bin_names("number", [3.0, 5.0])
    ('<3', '3..<5', '>=5')
    """
    if not cuts:
        return ("any",)
    edges = [spell(kind, cut) for cut in cuts]
    inner = [f"{low}..<{high}" for low, high in pairwise(edges)]
    return (f"<{edges[0]}", *inner, f">={edges[-1]}")
