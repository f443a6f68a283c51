"""What a table holds: its columns, their values, and how far its rows contradict each other."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from creek.core.arrays import Ints
from creek.core.results import Result
from creek.warehouse.column import NOT_APPLICABLE_CODE, UNKNOWN_CODE, Column, spell


@dataclass(frozen=True)
class Profile(Result):
    """Rows of figures, all with the same fields."""

    items: tuple[Any, ...]
    rows = "items"

    def __str__(self) -> str:
        return self.to_frame().to_string(index=False) if self.items else "nothing"


@dataclass(frozen=True)
class ColumnProfile(Result):
    """`summary` has the least, median and greatest number, or the commonest value."""

    column: str
    kind: str
    distinct: int
    unknown: int
    not_applicable: int
    summary: str


@dataclass(frozen=True)
class Frequency(Result):
    """The rows that hold a value, which is `None` for unknown; and those of each decision."""

    value: str | None
    count: int
    share: float
    decisions: Mapping[str, int]


@dataclass(frozen=True)
class Noise(Result):
    """Rows that agree in every finding can get only one decision, so their minority is `noise`."""

    objects: int
    distinct: int
    contradicted: int
    noise: float
    best_accuracy: float
    majority_accuracy: float

    def __str__(self) -> str:
        return (
            f"{self.objects:,} rows with a decision: {self.distinct:,} distinct, "
            f"{self.contradicted:,} contradicted by an equal row\n"
            f"noise {self.noise:.1%}, so the best accuracy on them is {self.best_accuracy:.1%}; "
            f"the commonest decision alone gets {self.majority_accuracy:.1%}"
        )


def profile(name: str, column: Column) -> ColumnProfile:
    """Return the counts and the range, or the commonest value, of one column."""
    numbers = column.by_row(column.numbers, np.nan, np.nan)
    summary = ""
    if column.traits.is_ordered and not np.isnan(numbers).all():
        marks = np.nanquantile(numbers, [0, 0.5, 1], method="lower").tolist()
        least, median, greatest = map(column.traits.spell, marks)
        summary = f"{least} to {greatest}, median {median}"
    elif not column.traits.is_free_text and column.frequencies.any():
        top = column.frequencies.argmax()
        share = column.frequencies[top] / len(column)
        summary = f"{share:.0%} {spell(column.kind, column.values[top])}"
    unknown = int((column.codes == UNKNOWN_CODE).sum())
    not_applicable = int((column.codes == NOT_APPLICABLE_CODE).sum())
    distinct = int(np.count_nonzero(column.frequencies))
    return ColumnProfile(name, column.kind, distinct, unknown, not_applicable, summary)


def frequencies(column: Column, decision: Column | None) -> tuple[Frequency, ...]:
    """Count each value, or each member of a set, the commonest first."""
    decisions = decision.cells() if decision else [None] * len(column)
    split: dict[Any, Counter[str]] = defaultdict(Counter)
    for (cell, label), count in Counter(zip(column.cells(), decisions, strict=True)).items():
        for value in set(cell) if isinstance(cell, tuple) else [cell]:
            key = spell(column.kind, value)
            split[key][spell(decision.kind, label) if decision else ""] += count
    return tuple(
        Frequency(
            value or None,
            counts.total(),
            counts.total() / len(column),
            {label: count for label, count in counts.most_common() if label},
        )
        for value, counts in sorted(split.items(), key=lambda item: (-item[1].total(), item[0]))
    )


def noise(findings: Sequence[NDArray[Any]], classes: NDArray[Any]) -> Noise:
    """Return the noise in rows with these codes.

    >>> noise([np.array([0, 0, 0, 1, 1])], np.array([0, 0, 1, 1, 1])).best_accuracy
    0.8
    """
    equal = np.unique(joint(findings), return_inverse=True)[1]
    _, first, counts = np.unique(joint([equal, classes]), return_index=True, return_counts=True)
    sizes, majority = np.bincount(equal), np.zeros(equal.max() + 1, np.int64)
    np.maximum.at(majority, equal[first], counts)
    rows, right = len(classes), int(majority.sum())
    contradicted, commonest = int(sizes[majority < sizes].sum()), int(np.bincount(classes).max())
    wrong = rows - right
    return Noise(rows, len(sizes), contradicted, wrong / rows, right / rows, commonest / rows)


def joint(columns: Sequence[NDArray[Any]]) -> Ints:
    """Return a number for each row, which two rows share if they share every code."""
    keys, span = np.zeros(len(columns[0]), np.int64), 1
    for codes in columns:
        size = int(codes.max()) + 1
        if span * size >= 2**63:
            keys, span = np.unique(keys, return_inverse=True)[1], len(keys)
        keys, span = keys * size + codes, span * size
    return keys
