"""The cases in time: each one's asset, date, cost and trouble, and when that trouble came back."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from creek.cases.model.attributes import Attribute, Schema
from creek.cases.model.casebase import CaseBase
from creek.cases.model.snapshot import Snapshot
from creek.core.arrays import Floats, Ints, Mask
from creek.text.gist import Gists
from creek.warehouse.column import FIRST_CODE, Column, spell
from creek.warehouse.recurrence import NONE, next_occurrences

LEVEL_MARK = " / "
"""Joins the levels in the name of an asset, as in "North / Cooling / P1"."""

_FEWEST_TO_RETIRE = 10
"""An asset with fewer cases has shown no pace, so its silence says nothing."""
_RETIRING_SILENCE = 3
"""An asset has left service if it has been silent for so many times its longest pause."""


class Groups(NamedTuple):
    """For each case, the position of its group in `names`, or `NONE`."""

    codes: Ints
    names: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Timeline:
    """Every array has an entry for each case. Without the roles, all entries are absent."""

    schema: Schema
    cases: CaseBase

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
        cells = ([column[row] for column in columns] for row in rows[examples].tolist())
        names = (LEVEL_MARK.join(cell for cell in path if isinstance(cell, str)) for path in cells)
        return Groups(codes, tuple(names))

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
    def gists(self) -> Gists | None:
        """What each narrative is about; `None` if there are no narratives."""
        texts = tuple(attribute.id for attribute in self.schema.texts)
        return Gists(self.cases.corpus(texts)) if texts else None

    @cached_property
    def troubles(self) -> Groups:
        """Each case's diagnosis, or else the parts and symptoms that its narrative names.

        A case with no diagnosis takes the usual one of the cases that name the same things. The
        diagnoses come first in `names`, and the other troubles go by their commonest wording.
        """
        codes, names = np.full(len(self.cases), NONE, np.int64), list[str]()
        if diagnoses := self._diagnoses:
            codes = diagnoses.by_row(np.arange(len(diagnoses.values)), NONE, NONE)
            codes[~self.cases.teaching] = NONE
            names = [spell(diagnoses.kind, value) for value in diagnoses.values.tolist()]
        if self.gists is None or NONE not in codes:
            return Groups(codes, tuple(names))
        alike = defaultdict(list)
        for row in range(len(self.cases)):
            if subject := self.gists.of_row(row).subject:
                alike[subject].append(row)
        narratives = [self.cases.columns[attribute.id] for attribute in self.schema.texts]
        for rows in alike.values():
            if diagnosed := Counter(code for code in codes[rows].tolist() if code != NONE):
                trouble = min(diagnosed, key=lambda code: (-diagnosed[code], code))
            else:
                trouble = len(names)
                names.append(_commonest_wording(narratives, rows))
            codes[[row for row in rows if codes[row] == NONE]] = trouble
        return Groups(codes, tuple(names))

    @property
    def _diagnoses(self) -> Column | None:
        return self.cases.columns[self.schema.diagnosis.id] if self.schema.diagnosis else None

    @cached_property
    def _causes(self) -> tuple[Ints, Ints]:
        """Pairs of a row and a cause. A diagnosis that holds several causes gives several pairs."""
        causes = [[trouble] for trouble in range(len(self.troubles.names))]
        if (diagnoses := self._diagnoses) and diagnoses.traits.is_many_valued:
            members = diagnoses.members
            split = np.split(members.indices + len(causes), members.starts[1:-1])
            causes[: len(diagnoses.values)] = [indices.tolist() for indices in split]
        troubled = np.flatnonzero(self.troubles.codes != NONE)
        held = [causes[trouble] for trouble in self.troubles.codes[troubled].tolist()]
        rows = np.repeat(troubled, np.fromiter(map(len, held), np.int64))
        return rows, np.array([cause for some in held for cause in some], np.int64)

    @cached_property
    def following(self) -> Ints:
        """The row of the next case with the same trouble on the same asset, or `NONE`."""
        return next_occurrences(self.assets.codes, self.times, *self._causes)

    @cached_property
    def preceding(self) -> Ints:
        """The row of the last case with the same trouble on the same asset, or `NONE`."""
        return next_occurrences(self.assets.codes, -self.times, *self._causes)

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
        return np.where(self.troubles.codes != NONE, until - self.times, np.nan)


def _commonest_wording(narratives: list[Column], rows: list[int]) -> str:
    cells = ([column[row] for column in narratives] for row in rows)
    wordings = Counter(" ".join(cell for cell in some if isinstance(cell, str)) for some in cells)
    return min(wordings, key=lambda wording: (-wordings[wording], len(wording), wording))


_TIMELINES: WeakKeyDictionary[Snapshot, Timeline] = WeakKeyDictionary()


def timeline_of(snapshot: Snapshot) -> Timeline:
    """Return a snapshot's timeline, which is worked out once and only as far as it is read."""
    return _TIMELINES.setdefault(snapshot, Timeline(snapshot.schema, snapshot.cases))
