"""The fleet and its exposure: from an inventory, from a stored column, or else from the dates."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from creek.cases.model.timeline import LEVEL_MARK
from creek.core import names
from creek.core.arrays import Floats, Ints
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.inspection.overview.log import Log
from creek.inspection.overview.service import DAYS_A_YEAR, Service
from creek.warehouse import reader
from creek.warehouse.column import Column
from creek.warehouse.recurrence import NONE
from creek.warehouse.table import Table


@dataclass(frozen=True, eq=False)
class Fleet:
    """Assets in the order of the timeline's, followed by those that only an inventory lists."""

    names: tuple[str, ...]
    service: Service | None
    """The service that the limits allow; `None` if no case has a date."""
    exposure: Floats
    """Each asset's exposure within the limits. With nothing to tell it by, each has 1."""
    unit: str
    has_listed_dates: bool


def fleet_of(log: Log, inventory: reader.Source | None, exposure: str | None) -> Fleet:
    """Return the assets with their service and exposure.

    Args:
        log: The cases.
        inventory: A table with a row for each asset.
        exposure: The column of each asset's total exposure, in the inventory or else in the cases.
    """
    schema = log.snapshot.schema
    if not schema.assets and (inventory is not None or exposure):
        raise CreekError(
            "exposure belongs to assets, and no column names them.",
            Phrase("{Pass} {} when you build.", Option("asset")),
        )
    known = log.timeline.assets.names if schema.assets else ("",)
    listed = None if inventory is None else _Inventory.read(log, inventory)
    all_names = listed.names if listed else known
    totals, unit = None, ""
    if listed and (unit := listed.exposure_column(exposure)):
        totals = listed.by_asset(unit)
    elif exposure:
        totals, unit = _stored_totals(log, exposure), log.snapshot.attribute(exposure).name

    allowed = log.fleet(len(all_names))
    if not log.placed.any():
        amounts = np.ones(len(all_names)) if totals is None else np.nan_to_num(totals)
        return Fleet(all_names, None, amounts * allowed, unit, False)
    days = log.days[log.placed]
    lifelong = Service.inferred(log.assets[log.placed], days, len(all_names))
    if listed and listed.date_columns:
        lifelong = listed.service(int(days.min()), int(days.max()))
    if totals is not None:
        lifelong = lifelong.with_totals(totals)
    service = lifelong.of_assets(allowed).within(*log.window)
    has_dates = bool(listed and listed.date_columns)
    return Fleet(all_names, service, service.exposure, unit, has_dates)


def _stored_totals(log: Log, name: str) -> Floats:
    """Return each asset's greatest value in a column, which may be a total or a meter's reading."""
    attribute = log.snapshot.attribute(name)
    if attribute.kind != "number":
        raise _not_a_number(attribute.name)
    numbers, known = _numbers(log.snapshot.column(attribute)), log.assets != NONE
    totals = np.zeros(len(log.timeline.assets.names))
    np.fmax.at(totals, log.assets[known], numbers[known])
    return totals


@dataclass(frozen=True, eq=False)
class _Inventory:
    table: Table
    names: tuple[str, ...]
    """The assets that have cases, and then the others."""
    assets: Ints
    """The position in `names` of each row's asset."""

    @classmethod
    def read(cls, log: Log, source: reader.Source) -> _Inventory:
        levels = [attribute.name for attribute in log.snapshot.schema.assets]
        table = reader.read(source, needs=levels, kinds=dict.fromkeys(levels, "symbol"))
        all_names = list(log.timeline.assets.names)
        positions = {names.fold(name): i for i, name in enumerate(all_names)}
        positions |= {name: i for i, name in enumerate(all_names)}
        rows: dict[int, int] = {}
        paths = zip(*(table.columns[table.name(level)].cells() for level in levels), strict=True)
        for row, path in enumerate(paths):
            if not isinstance(path[-1], str):
                raise CreekError(f"{table.place(row)}: {levels[-1]} is blank. Name the asset.")
            name = LEVEL_MARK.join(cell for cell in path if isinstance(cell, str))
            if name not in positions and names.fold(name) not in positions:
                positions[name] = len(all_names)
                all_names.append(name)
            asset = positions[name if name in positions else names.fold(name)]
            if rows.setdefault(asset, row) != row:
                raise CreekError(f'{table.place(row)}: "{name}" is listed twice. Keep one row.')
        return cls(table, tuple(all_names), np.fromiter(rows, np.int64))

    def _columns(self, kind: str) -> list[str]:
        return [name for name, column in self.table.columns.items() if column.kind == kind]

    def exposure_column(self, wanted: str | None) -> str:
        """Return the column that was asked for, or else the only one of numbers, if any."""
        numeric = self._columns("number")
        if wanted and self.table.name(wanted) not in numeric:
            raise _not_a_number(wanted).at(self.table.origin)
        if not wanted and len(numeric) > 1:
            raise CreekError(
                f"{self.table.origin}: the exposure could be {names.quoted(numeric, 'or')}.",
                Phrase("{Pass} {}.", Option("exposure", numeric[0])),
            )
        name = self.table.name(wanted) if wanted else next(iter(numeric), "")
        if name and (negative := np.flatnonzero(_numbers(self.table.columns[name]) < 0)).size:
            raise CreekError(f"{self.table.place(negative[0])}: {name} is negative. Correct it.")
        return name

    @property
    def date_columns(self) -> list[str]:
        """The dates of entering and leaving service, in that order."""
        dates = self._columns("date")
        if len(dates) > 2:
            raise CreekError(
                f"{self.table.origin} has {len(dates)} columns of dates.",
                "Keep the date of entering service, and after it the date of leaving.",
            )
        return dates

    def by_asset(self, column: str) -> Floats:
        """Return a column's number for each asset, or NaN."""
        numbers = np.full(len(self.names), np.nan)
        numbers[self.assets] = _numbers(self.table.columns[column])
        return numbers

    def service(self, first: int, last: int) -> Service:
        """Return the listed service between two days. A blank date sets no bound."""
        entered, *left = (self.by_asset(column) for column in self.date_columns)
        if left and (swapped := np.flatnonzero((left[0] < entered)[self.assets])).size:
            raise CreekError(
                f"{self.table.place(swapped[0])}: the asset leaves service before it enters it.",
                "Put the date of entering first.",
            )
        starts = np.fmax(entered, first).astype(np.int64)
        ends = np.fmin(left[0] if left else np.full_like(entered, last), last).astype(np.int64)
        daily = np.full(len(self.names), 1 / DAYS_A_YEAR)
        return Service(np.arange(len(self.names)), starts, ends, daily).within(first, last)


def _numbers(column: Column) -> Floats:
    return column.by_row(column.numbers, np.nan, np.nan)


def _not_a_number(name: str) -> CreekError:
    return CreekError(f"{name} holds no numbers. An exposure is an amount, such as hours run.")
