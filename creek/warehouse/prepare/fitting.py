"""What the steps learn from the training rows: overlaps, groups and fill values."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from creek.warehouse.bins import tidy
from creek.warehouse.column import FIRST_CODE, Column, Value, spell

# The names of the values that the steps make up.
MISSING = "missing"
RARE = "other"
NEUTRAL = "neutral"

_PERCENTILES = 100
"""A recipe stores at most so many numbers to fill a column with."""
_SIGNIFICANCE = 0.05
"""Of the binomial test, before Bonferroni's correction for the number of decisions."""


def overlaps(column: Column, cuts: Sequence[float]) -> tuple[float, ...]:
    """Return, for each cut, a quarter of the narrower bin beside it.

    >>> overlaps(Column.of("number", [0.0, 10.0]), [2.0, 6.0])
    (0.5, 1.0)
    """
    if not cuts:
        return ()
    widths = np.diff([np.nanmin(column.numbers), *cuts, np.nanmax(column.numbers)])
    widths[widths <= 0] = np.inf  # The last bin may hold the greatest value alone.
    return tuple(float(f"{w / 4:.4g}") for w in np.minimum(widths[:-1], widths[1:]))


def rare_values(column: Column, least: int) -> dict[str, list[str]]:
    """Return one group of the values, or members, that fewer than `least` rows hold."""
    counted = zip(column.members.symbols, column.member_frequencies, strict=True)
    rare = [symbol for symbol, count in counted if count < least]
    return {RARE: rare} if len(rare) > 1 else {}


def values_by_decision(column: Column, decision: Column) -> dict[str, list[str]]:
    """Group the values by the decision that they favour, by a binomial test."""
    from scipy.stats import binom
    from sklearn.metrics.cluster import contingency_matrix

    known = (column.codes >= FIRST_CODE) & (decision.codes >= FIRST_CODE)
    column, decision = column.take(known), decision.take(known)
    if len(decision.values) < 2:
        return {}
    counts = contingency_matrix(column.codes, decision.codes)
    rows, shares = counts.sum(axis=1, keepdims=True), counts.sum(axis=0) / counts.sum()
    clear = binom.sf(counts - 1, rows, shares) < _SIGNIFICANCE / len(shares)
    excess = np.where(clear, (counts - rows * shares) / np.sqrt(shares * (1 - shares)), -np.inf)
    groups = defaultdict(list)
    for value, leans, to in zip(column.values, clear.any(1), excess.argmax(1), strict=True):
        favoured = spell(decision.kind, decision.values[to])
        groups[f"favours {favoured}" if leans else NEUTRAL].append(value)
    return {name: values for name, values in groups.items() if len(values) > 1}


def fill_values(column: Column, method: str) -> list[tuple[Value, float]]:
    """Return the values that fill a column's blanks, with weights; none if the method has none."""
    if method == "value":
        value = (MISSING,) if column.traits.is_many_valued else MISSING
        return [] if column.traits.is_ordered else [(value, 1)]
    values: NDArray[Any] = column.numbers if column.traits.is_ordered else column.values
    held = (column.frequencies > 0) & (values == values)  # An interval's name is no number.
    values, counts = values[held], column.frequencies[held]
    if not len(values):
        return []
    if method == "mean" and column.traits.is_ordered and len(values) > 1:
        return [(tidy(np.average(values, weights=counts), values.std()), 1)]
    if method != "proportional":
        return [(values.item(counts.argmax()), 1)]
    if column.traits.is_ordered and len(values) > _PERCENTILES:
        points = (np.arange(_PERCENTILES) + 0.5) / _PERCENTILES
        marks = np.quantile(values, points, weights=counts, method="inverted_cdf")
        values, counts = np.unique(marks, return_counts=True)
    return list(zip(values.tolist(), counts.tolist(), strict=True))
