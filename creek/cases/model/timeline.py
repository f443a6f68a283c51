"""The cases in time: each one's asset, date, cost and trouble, and when that trouble came back."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from creek.cases.model.attributes import Attribute, Schema
from creek.cases.model.casebase import CaseBase
from creek.cases.model.causes import Causes
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.troubles import Groups, Troubles
from creek.core.arrays import Floats, Ints, Mask
from creek.core.lazy import once_for_each
from creek.warehouse.column import FIRST_CODE
from creek.warehouse.recurrence import NONE, next_occurrences

LEVEL_MARK = " / "
"""Joins the levels in the name of an asset, as in "North / Cooling / P1"."""

_FEWEST_TO_RETIRE = 10
"""An asset with fewer cases has shown no pace, so its silence says nothing."""
_RETIRING_SILENCE = 3
"""An asset has left service if it has been silent for so many times its longest pause."""


@dataclass(frozen=True, eq=False)
class Timeline:
    """Every array has an entry for each case. Without the roles, all entries are absent."""

    schema: Schema
    cases: CaseBase
    causes: Causes

    @cached_property
    def assets(self) -> Groups:
        """Each case's asset, named by all its levels."""
        return self.assets_down_to(len(self.schema.assets))

    def assets_down_to(self, levels: int) -> Groups:
        """Group the cases by the broadest asset columns. The last of those must be filled."""
        columns = [self.cases.columns[a.id] for a in self.schema.assets[:levels]]
        codes = np.full(len(self.cases), NONE, np.int64)
        if not columns:
            return Groups(codes, ())
        rows = np.flatnonzero(columns[-1].codes >= FIRST_CODE)
        paths = np.column_stack([column.codes[rows] for column in columns])
        _, examples, codes[rows] = np.unique(paths, return_index=True, return_inverse=True, axis=0)
        return Groups(codes, tuple(self.asset_name(row, levels) for row in rows[examples].tolist()))

    def asset_name(self, row: int, levels: int | None = None) -> str:
        """Return the name of a case's asset: the levels that it records, or the broadest ones."""
        cells = (self.cases.columns[level.id][row] for level in self.schema.assets[:levels])
        return LEVEL_MARK.join(cell for cell in cells if isinstance(cell, str))

    @property
    def unit(self) -> str:
        """The unit of `times`; empty for a bare number."""
        date = self.schema.date
        return date.unit if date and date.kind == "number" else "days"

    @cached_property
    def times(self) -> Floats:
        """Each case's date in days since 1970, or its reading if the date is a number; or NaN."""
        return self._numbers(self.schema.date)

    @cached_property
    def costs(self) -> Floats:
        """Each case's cost, or NaN."""
        return self._numbers(self.schema.cost)

    def _numbers(self, attribute: Attribute | None) -> Floats:
        if attribute is None:
            return np.full(len(self.cases), np.nan)
        column = self.cases.columns[attribute.id]
        return column.by_row(column.numbers, np.nan, np.nan)

    @cached_property
    def placed(self) -> Mask:
        """The cases that have both an asset and a time."""
        return np.asarray((self.assets.codes != NONE) & ~np.isnan(self.times))

    @cached_property
    def trouble(self) -> Troubles:
        """What was the matter in each case, and which cases had the same."""
        return Troubles(self.schema, self.cases, self.causes)

    @property
    def troubles(self) -> Groups:
        """Each case's trouble by name: its diagnosis, or else the commonest wording of it."""
        return self.trouble.groups

    @cached_property
    def following(self) -> Ints:
        """The row of the next case with the same trouble on the same asset, or `NONE`."""
        return next_occurrences(self.assets.codes, self.times, *self.trouble.pairs)

    @cached_property
    def preceding(self) -> Ints:
        """The row of the last case with the same trouble on the same asset, or `NONE`."""
        return next_occurrences(self.assets.codes, -self.times, *self.trouble.pairs)

    @cached_property
    def service(self) -> tuple[Floats, Floats]:
        """For each asset, the time of its first case and the time until which it was watched.

        That is the end of the records, unless the asset fell silent for far longer than it ever
        had. Then it is taken to have left service at its last case.
        """
        starts, ends = np.full((2, len(self.assets.names)), np.nan)
        rows = np.flatnonzero(self.placed)
        rows = rows[np.lexsort((self.times[rows], self.assets.codes[rows]))]
        assets, firsts = np.unique(self.assets.codes[rows], return_index=True)
        end = self.times[rows].max(initial=-np.inf)
        for asset, times in zip(assets, np.split(self.times[rows], firsts[1:]), strict=False):
            has_retired = (
                len(times) >= _FEWEST_TO_RETIRE
                and end - times[-1] > _RETIRING_SILENCE * np.diff(times).max()
            )
            starts[asset], ends[asset] = times[0], times[-1] if has_retired else end
        return starts, ends

    @cached_property
    def came_back(self) -> Mask:
        """The cases whose trouble came back. The others' `durations` are right-censored."""
        return np.asarray(self.following != NONE)

    @cached_property
    def durations(self) -> Floats:
        """How long each trouble stayed away, or has so far. NaN if that cannot be told."""
        watched_until = np.append(self.service[1], np.nan)[self.assets.codes]
        until = np.where(self.came_back, self.times[self.following], watched_until)
        return np.where(self.trouble.families != NONE, until - self.times, np.nan)

    def chance_anyway(self, rows: Ints, span: float) -> Floats:
        """Return the chance of each case's trouble within `span`, whatever its repair.

        The asset's other cases of that trouble are taken to fall at random over its service.
        """
        starts, ends = self.service
        covered = span / np.maximum((ends - starts)[self.assets.codes[rows]], span)
        return 1 - (1 - covered) ** self._other_occurrences[rows]

    @cached_property
    def _other_occurrences(self) -> Ints:
        """How many times each case's trouble came to its asset before it and after it."""
        rows = np.flatnonzero(self.placed)
        rows = rows[np.argsort(self.times[rows])].tolist()
        before = _chain_lengths(self.preceding.tolist(), rows)
        return before + _chain_lengths(self.following.tolist(), rows[::-1])


def _chain_lengths(links: list[int], rows: list[int]) -> Ints:
    """Return how many links lead on from each row. In `rows`, a row comes after its link."""
    lengths = [0] * len(links)
    for row in rows:
        lengths[row] = 0 if links[row] == NONE else lengths[links[row]] + 1
    return np.array(lengths, np.int64)


@once_for_each
def timeline_of(snapshot: Snapshot) -> Timeline:
    """Return a snapshot's timeline, which is worked out once and only as far as it is read."""
    return Timeline(snapshot.schema, snapshot.cases, snapshot.causes)
