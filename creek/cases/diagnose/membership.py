"""From the labels that the opinions score to the causes and classes that an answer reports.

Each combination of causes is scored as one label, which is the label powerset method (Tsoumakas
and Katakis 2007). A cause's share is then the sum over the labels that hold it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from creek.cases.model.causes import Cause, Causes
from creek.core.arrays import Floats, Mask

_TINY = 1e-300
"""Keeps a division by a share of 0 finite."""


@dataclass(frozen=True, eq=False)
class Membership:
    """Which causes and classes each label holds."""

    labels: tuple[str, ...]
    reading: Causes

    @cached_property
    def causes(self) -> tuple[Cause, ...]:
        """The causes at the finest level. If each label is one of them, they are in its order."""
        return tuple(cause for cause in self._recorded if cause not in self._broad)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The name of each of `causes`."""
        return tuple(cause.name for cause in self.causes)

    @cached_property
    def is_plain(self) -> bool:
        """Whether each label is just one cause, so that their shares are the same."""
        return self.names == self.labels

    @cached_property
    def is_joint(self) -> bool:
        """Whether some label holds several causes, so that their shares may sum past 1."""
        return any(len(causes) > 1 for causes in self.by_label)

    @cached_property
    def by_label(self) -> list[tuple[Cause, ...]]:
        """The causes in each label."""
        return list(map(self.reading.of, self.labels))

    @cached_property
    def holds(self) -> Floats:
        """By label and cause: 1 where the label holds the cause."""
        return _incidence(self.by_label, self.causes)

    @cached_property
    def covers(self) -> Floats:
        """Like `holds`, with a 1 also for each sub-cause of a broad cause that stands alone."""
        return self.holds + self._holds_broad @ self._under

    @cached_property
    def classes(self) -> tuple[str, ...]:
        """The classes of the causes, but for any that holds them all and so tells nothing."""
        every = dict.fromkeys(name for names in self._classes_by_label for name in names)
        return tuple(n for n in every if not all(n in names for names in self._classes_by_label))

    @cached_property
    def within(self) -> Floats:
        """By label and class: 1 where the label counts for the class."""
        return _incidence(self._classes_by_label, self.classes)

    def shares(self, probabilities: Floats) -> Floats:
        """Turn the labels' probabilities into each cause's share, along the last axis.

        What falls to a broad cause alone is divided among its sub-causes, in their proportions.
        """
        if self.is_plain:
            return probabilities
        shares = probabilities @ self.holds
        undivided = probabilities @ self._holds_broad / np.maximum(shares @ self._under.T, _TINY)
        return np.minimum(shares * (1 + undivided @ self._under), 1)

    def mean_shares(self, shares: Floats) -> Floats:
        """Return for each label the mean of its causes' `shares`, along the last axis."""
        if self.is_plain:
            return shares
        return shares @ self.covers.T / [len(causes) for causes in self.by_label]

    def counts(self, by_label: Floats) -> dict[str, int]:
        """Turn counts of cases by label into counts by cause, broad ones included."""
        counts = dict.fromkeys((cause.name for cause in self._recorded), 0)
        for label in np.flatnonzero(by_label).tolist():
            for cause in self.by_label[label]:
                counts[cause.name] += int(by_label[label])
        return counts

    def holding(self, name: str) -> Mask:
        """Return which labels hold a cause."""
        if self.is_plain:
            return np.arange(len(self.labels)) == self.labels.index(name)
        return self.holds[:, self.names.index(name)] > 0

    def label_for(self, name: str, probabilities: Floats) -> int:
        """Return the position of the likeliest label that holds a cause."""
        return int(np.where(self.holding(name), probabilities, -1).argmax())

    @cached_property
    def _recorded(self) -> tuple[Cause, ...]:
        return tuple(dict.fromkeys(cause for causes in self.by_label for cause in causes))

    @cached_property
    def _broad(self) -> tuple[Cause, ...]:
        """The causes at which some cases stop, though others go on to a sub-cause."""
        above = {cause.path[:n] for cause in self._recorded for n in range(1, len(cause.path))}
        return tuple(cause for cause in self._recorded if cause.path in above)

    @cached_property
    def _holds_broad(self) -> Floats:
        return _incidence(self.by_label, self._broad)

    @cached_property
    def _under(self) -> Floats:
        return _incidence([[*filter(b.is_above, self.causes)] for b in self._broad], self.causes)

    @cached_property
    def _classes_by_label(self) -> list[tuple[str, ...]]:
        return list(map(self.reading.classes, self.labels))


def _incidence(rows: Sequence[Iterable[object]], columns: Sequence[object]) -> Floats:
    """Return a matrix with a 1 where a row holds a column's item."""
    position = {item: i for i, item in enumerate(columns)}
    matrix = np.zeros((len(rows), len(columns)))
    for row, items in zip(matrix, rows, strict=True):
        row[[position[item] for item in items if item in position]] = 1
    return matrix
