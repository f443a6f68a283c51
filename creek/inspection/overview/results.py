"""The overview and its rows. Every row can list its cases."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.core import names
from creek.core.arrays import Ints
from creek.core.choices import PeriodLength
from creek.core.results import Deferred, Result
from creek.core.safe_files import write_text
from creek.inspection.overview.log import Log
from creek.warehouse.column import spell
from creek.warehouse.recurrence import NONE

Measure = Literal["cases", "cost"]

REPEAT_DAYS = 30
"""The same trouble on the same asset within so many days is a repeat."""

TABLES = (
    "diagnoses",
    "classes",
    "suggested",
    "parts",
    "symptoms",
    "groups",
    "periods",
    "assets",
    "repeats",
    "lifetimes",
)
"""The fields of an overview that hold rows."""


@dataclass(frozen=True)
class CaseLine(Result):
    """A case in one line. What it does not record, or keeps private, is empty."""

    id: str
    date: str
    asset: str
    diagnosis: str
    narrative: str
    cost: float | None


@dataclass(frozen=True)
class Row(Deferred):
    """Some cases, counted. Their `cost` is `None` if no column holds costs."""

    name: str
    cases: int
    cost: float | None
    where: tuple[str, ...]
    """Limits that select just these cases. It is empty if no limits can."""
    _rows: Ints = field(repr=False, compare=False)
    _log: Log = field(repr=False, compare=False)

    @property
    def ids(self) -> list[str]:
        """The ids of the cases, the costliest first and then the latest."""
        return list(self._log.snapshot.cases.id_array[self._ordered])

    def lines(self, start: int = 0, limit: int | None = None) -> list[CaseLine]:
        """Return a line for each case, in the order of `ids`.

        Args:
            start: How many cases to skip.
            limit: The most lines to return. By default all are returned.
        """
        return [_line(self._log, row) for row in self._ordered[start:][:limit].tolist()]

    @cached_property
    def _ordered(self) -> Ints:
        timeline, rows = self._log.timeline, self._rows
        return rows[np.lexsort((-timeline.times[rows], -timeline.costs[rows]))]


@dataclass(frozen=True)
class Group(Row):
    """The cases with one cause, class or value. A case that has several is in each one's group."""

    is_blank: bool
    """Whether these are the cases that record none."""
    running_cases: int
    """The cases in this group or a commoner one, each counted once."""
    running_cost: float | None
    """The cost of the cases in this group or a costlier one, each counted once."""


@dataclass(frozen=True)
class Period(Row):
    """The cases of one day, week, month, quarter or year."""

    start: str
    exposure: float
    expected: float
    """Its cases, had each asset then in service kept to its own average rate."""
    is_partial: bool
    """Whether the records or the limits cover only some of its days."""


@dataclass(frozen=True)
class Asset(Row):
    """One asset's cases, beside those that the fleet's rate predicts for its exposure."""

    exposure: float | None
    expected: float | None
    is_worse: bool
    """Whether its rate is at least a quarter above the other assets', beyond chance."""


@dataclass(frozen=True)
class Repeat(Row):
    """The cases in which one trouble came back to one asset within `REPEAT_DAYS`."""

    asset: str
    trouble: str
    expected: float
    """How many would have, had the asset's cases of that trouble fallen on random days."""


@dataclass(frozen=True)
class Lifetime(Row):
    """The days between failures on one asset, with 95% intervals.

    A median or a limit that lies beyond the longest gap is infinite.
    """

    gaps: int
    """How many gaps ended in a failure."""
    censored: int
    """How many were still running when the records, or the asset's service, ended."""
    mean: float
    mean_interval: tuple[float, float]
    median: float
    median_interval: tuple[float, float]


@dataclass(frozen=True)
class Change(Result):
    """A lasting change in the cases or their cost per unit of exposure, beyond chance."""

    name: str
    """The group whose rate changed. It is empty for all the cases together."""
    measure: Measure
    since: str
    """The date that best splits the time before from the time after."""
    before: float
    after: float
    p: float


@dataclass(frozen=True)
class Overview(Result):
    """What fails most, where and when. A table that needs a missing column is empty."""

    rows = "diagnoses"
    name: str
    revision: int
    where: tuple[str, ...]
    cases: int
    cost: float | None
    span: tuple[str, str] | None
    """The dates of the first and the last case."""
    diagnoses: tuple[Group, ...]
    """The commonest first, and last the cases that are not coded."""
    classes: tuple[Group, ...]
    """The diagnoses rolled up to their broadest classes, if they have any."""
    suggested: tuple[Group, ...]
    """The cases that are not coded, by the diagnosis that creek suggests, if that was asked for."""
    parts: tuple[Group, ...]
    """The things that the narratives name most, if most cases are not coded."""
    symptoms: tuple[Group, ...]
    """The same for what they say was wrong."""
    by: str
    groups: tuple[Group, ...]
    """The cases by the column or the class that `by` names."""
    period: PeriodLength | None
    periods: tuple[Period, ...]
    changes: tuple[Change, ...]
    exposure_unit: str
    """The column that gave the exposure. If it is empty, exposure is years in service."""
    assets: tuple[Asset, ...]
    """Those that are worse beyond chance first, and then by their cases over those expected."""
    repeats: tuple[Repeat, ...]
    """Those furthest beyond chance come first."""
    repeats_expected: float
    """The repeats that chance would bring, over all assets and troubles."""
    lifetimes: tuple[Lifetime, ...]
    """For all the cases together, and then for each of the commonest groups."""
    notes: tuple[str, ...]
    """What the figures assume, what they leave out, and what would add more."""

    def row(self, name: str) -> Row:
        """Return a row by its name, or as `TABLE/NAME` where two tables share the name.

        Args:
            name: Such as "Leak", "2020-Q1" or "assets/P-101".
        """
        rows: dict[str, Row] = {}
        for table in TABLES:
            for row in getattr(self, table):
                rows.setdefault(row.name, row)
                rows[f"{table}/{row.name}"] = row
        return rows[name if name in rows else names.find("row", name, rows, "the overview")]

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write the report: one page of HTML that needs no other file.

        Args:
            path: The file to write.
            overwrite: Whether to replace a file that exists.
        """
        from creek.views.overview.html import report

        write_text(Path(path), report(self), overwrite=overwrite)

    def __str__(self) -> str:
        from creek.views.overview.terminal import plain_text

        return plain_text(self)

    def _repr_html_(self) -> str:
        """Return the display for a notebook."""
        from creek.views.overview.html import embedded

        return embedded(self)


def _line(log: Log, row: int) -> CaseLine:
    snapshot, schema, timeline = log.snapshot, log.snapshot.schema, log.timeline

    def cells(*attributes: Attribute | None) -> str:
        public = (a for a in attributes if a and not a.private)
        held = ((a.kind, snapshot.column(a)[row]) for a in public)
        return " ".join(spell(kind, cell) for kind, cell in held if cell is not None)

    asset, cost = timeline.assets.codes.item(row), timeline.costs.item(row)
    label = snapshot.causes.column[row] if schema.diagnosis else None
    return CaseLine(
        snapshot.cases.ids[row],
        cells(schema.date),
        "" if asset == NONE else timeline.assets.names[asset],
        label if isinstance(label, str) else "",
        cells(*schema.texts),
        None if np.isnan(cost) else cost,
    )
