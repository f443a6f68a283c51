"""The steps of a recipe. Each holds all that was fitted, so applying it learns nothing."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveFloat, model_validator

from creek.core import names
from creek.core.errors import CreekError
from creek.warehouse.bins import bin_names
from creek.warehouse.cells import case_twins
from creek.warehouse.column import (
    FIRST_CODE,
    NOT_APPLICABLE,
    ORDERED,
    UNKNOWN_CODE,
    Column,
    Kind,
    Value,
    spell,
)
from creek.warehouse.table import Table


class Strict(BaseModel):
    """The base of the models in a recipe file: frozen, and refusing any unknown field."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Discretise(Strict):
    """Numbers or dates become the names of their bins.

    With `overlaps` the bins are fuzzy. Each becomes a column of degrees, and within its overlap
    on either side of a cut the degree passes in a straight line from one bin to the next.
    """

    step: Literal["discretise"] = "discretise"
    column: str
    cuts: tuple[float, ...]
    overlaps: tuple[PositiveFloat, ...] = ()

    @model_validator(mode="after")
    def _sound(self) -> Self:
        if any(low >= high for low, high in pairwise(self.cuts)):
            raise ValueError("the cuts must rise")
        if self.overlaps and len(self.overlaps) != len(self.cuts):
            raise ValueError("each cut needs one overlap")
        zones = pairwise(zip(self.cuts, self.overlaps, strict=False))
        if any(low + up > high - down for (low, up), (high, down) in zones):
            raise ValueError("the overlaps of two cuts must not meet")
        return self

    def __str__(self) -> str:
        if not self.cuts:
            return f"{self.column}: no cut, so one bin"
        bins = "fuzzy bins" if self.overlaps else "bins"
        return f"{self.column}: {len(self.cuts) + 1} {bins}"

    def apply(self, table: Table) -> Table:
        column = column_of(table, self.column, ORDERED)
        if self.overlaps:
            return _with(table, self.column, self._degrees(column))
        labels = np.array(bin_names(column.kind, self.cuts), object)
        binned = labels[np.searchsorted(self.cuts, column.numbers, side="right")]
        named = np.where(np.isnan(column.numbers), column.values, binned)
        return _with(table, self.column, {self.column: _revalued(column, "symbol", named.tolist())})

    def _degrees(self, column: Column) -> dict[str, Column]:
        edges = [spell(column.kind, cut) for cut in self.cuts]
        labels = [f"below {edges[0]}", *map(" to ".join, pairwise(edges)), f"from {edges[-1]}"]
        past = np.clip(0.5 + (column.numbers[:, None] - self.cuts) / self.overlaps / 2, 0, 1)
        degrees = -np.diff(past, axis=1, prepend=1, append=0)
        return {
            f"{self.column} {label}": _revalued(
                column, "number", [None if np.isnan(d) else round(d, 6) + 0 for d in held.tolist()]
            )
            for label, held in zip(labels, degrees.T, strict=True)
        }


class Group(Strict):
    """Values become the name of their group. Any other value is kept."""

    step: Literal["group"] = "group"
    column: str
    groups: dict[Annotated[str, Field(min_length=1)], tuple[str, ...]]

    @model_validator(mode="after")
    def _sound(self) -> Self:
        key = self._key(())
        uses = Counter(name for group in self.groups.values() for name in {*map(key, group)})
        if twice := [name for name, count in uses.items() if count > 1]:
            raise ValueError(f"{names.quoted(twice)} cannot be in two groups")
        return self

    def __str__(self) -> str:
        sizes = (f"{name} ({len(group)} values)" for name, group in self.groups.items())
        return f"{self.column}: grouped as {', '.join(sizes)}"

    def apply(self, table: Table) -> Table:
        column = column_of(table, self.column, ("symbol", "set"))
        key = self._key(column.members.symbols)
        group_of = {key(name): name for name in self.groups}
        group_of |= {key(v): name for name, group in self.groups.items() for v in group}

        def grouped(value: str | tuple[str, ...]) -> Value:
            if isinstance(value, tuple):
                return tuple(sorted({str(grouped(member)) for member in value}))
            return group_of.get(key(value), value)

        return _with(table, self.column, {self.column: column.mapped(column.kind, grouped)})

    def _key(self, symbols: Sequence[str]) -> Callable[[str], str]:
        """Return how values are matched: in any case, unless their case tells them apart."""
        grouped = (value for group in self.groups.values() for value in group)
        exact = {value for twins in case_twins([*symbols, *grouped]) for value in twins}
        return lambda value: value if value in exact else names.fold(value)


class Fill(Strict):
    """Unknown cells are dealt `values`, each as often as its weight says.

    Only a blank can become n/a: a "?" says that there is a value.
    """

    step: Literal["fill"] = "fill"
    column: str
    values: tuple[tuple[Value, PositiveFloat], ...] = Field(min_length=1)
    seed: NonNegativeInt = 0

    def __str__(self) -> str:
        if len(self.values) > 1:
            return f"{self.column}: blanks filled in proportion, from {len(self.values)} values"
        return f"{self.column}: blanks become {spell('number', self.values[0][0])}"

    def apply(self, table: Table) -> Table:
        column = table.columns[table.name(self.column)]
        values, weights = zip(*self.values, strict=True)
        cells = [NOT_APPLICABLE if value == str(NOT_APPLICABLE) else value for value in values]
        fits = column.traits.value_type
        if not all(cell is NOT_APPLICABLE or isinstance(cell, fits) for cell in cells):
            raise CreekError(f"{self.column} holds {column.kind}s. Fill it with one.")
        if cells == [NOT_APPLICABLE]:
            return _with(table, self.column, {self.column: table.without_blanks(self.column)})
        blanks = np.flatnonzero(column.codes == UNKNOWN_CODE)
        # Evenly spaced draws miss each value's share by less than one cell.
        random = np.random.default_rng([self.seed, zlib.crc32(self.column.encode())])
        draws = (random.permutation(len(blanks)) + random.random()) / max(len(blanks), 1)
        rows = np.arange(len(column))
        rows[blanks] = len(column) + np.searchsorted(np.cumsum(weights), draws * sum(weights))
        return _with(table, self.column, {self.column: column.extended(cells).take(rows)})


class Drop(Strict):
    """Columns are left out."""

    step: Literal["drop"] = "drop"
    columns: tuple[str, ...]

    def __str__(self) -> str:
        return f"left out: {', '.join(self.columns) or 'nothing'}"

    def apply(self, table: Table) -> Table:
        return table.select(name for name in table.columns if name not in self.columns)


class Complete(Strict):
    """Rows with an unknown in one of `columns` are left out."""

    step: Literal["complete"] = "complete"
    columns: tuple[str, ...]

    def __str__(self) -> str:
        return "rows with an unknown are left out"

    def apply(self, table: Table) -> Table:
        known = np.ones(len(table), np.bool_)
        for column in table.select(self.columns).columns.values():
            known &= column.codes != UNKNOWN_CODE
        return table.take(np.flatnonzero(known))


class Sample(Strict):
    """A share of the rows, or from 1 up a number of them. `strata` keep their proportions."""

    step: Literal["sample"] = "sample"
    size: PositiveFloat
    strata: str | None = None
    seed: int = Field(0, ge=0, lt=2**32)

    def __str__(self) -> str:
        size = f"{self.size:.0%} of the" if self.size < 1 else f"{self.size:,.0f}"
        strata = f", stratified by {self.strata}" if self.strata else ""
        return f"a sample of {size} rows{strata}"

    def apply(self, table: Table) -> Table:
        strata = table.columns[table.name(self.strata)].codes if self.strata else None
        size = max(1, round(self.size * len(table) if self.size < 1 else self.size))
        if size >= len(table):
            return table
        from sklearn.utils import resample

        drawn = {"n_samples": size, "stratify": strata, "random_state": self.seed}
        return table.take(np.sort(resample(np.arange(len(table)), replace=False, **drawn)))


class Balance(Strict):
    """Every class gets as many rows as the smallest, or the largest. A repeat's `id` is marked."""

    step: Literal["balance"] = "balance"
    column: str
    method: Literal["down", "up"]
    id: str | None = None
    seed: NonNegativeInt = 0

    def __str__(self) -> str:
        return f"{self.column}: classes balanced {self.method}"

    def apply(self, table: Table) -> Table:
        codes = table.columns[table.name(self.column)].codes
        order = np.random.default_rng(self.seed).permutation(len(table))
        classes = [order[codes[order] == code] for code in np.unique(codes[codes >= FIRST_CODE])]
        size = (min if self.method == "down" else max)(map(len, classes), default=0)
        chosen = [np.flatnonzero(codes < FIRST_CODE), *(np.resize(rows, size) for rows in classes)]
        rows = np.sort(np.concatenate(chosen))
        table = table.take(rows)
        if self.id is None or self.id not in table.columns:
            return table
        earlier = np.arange(len(rows)) - np.searchsorted(rows, rows)
        ids = zip(table.columns[self.id].cells(), earlier.tolist(), strict=True)
        marked = Column.of("text", (f"{id_} copy {n}" if n else id_ for id_, n in ids))
        return _with(table, self.id, {self.id: marked})


RowStep = Complete | Sample | Balance
Step = Annotated[Discretise | Group | Fill | Drop | RowStep, Field(discriminator="step")]


def column_of(table: Table, name: str, kinds: tuple[Kind, ...]) -> Column:
    """Return the column, which must be of one of these `kinds`."""
    column = table.columns[table.name(name)]
    if column.kind not in kinds:
        wanted = " or ".join(f"{kind}s" for kind in kinds)
        raise CreekError(f"{name} holds {column.kind}s, and this step takes {wanted}.")
    return column


def _revalued(column: Column, kind: Kind, values: list[Value | None]) -> Column:
    return column.mapped(kind, dict(zip(column.values.tolist(), values, strict=True)).get)


def _with(table: Table, name: str, new: Mapping[str, Column]) -> Table:
    """Return `table` with the `new` columns in the place of one."""
    if taken := sorted(new.keys() - {name} & table.columns.keys()):
        raise CreekError(f"{table.origin} has a column {names.quoted(taken)} already. Rename it.")
    columns: dict[str, Column] = {}
    for other, column in table.columns.items():
        columns |= new if other == name else {other: column}
    return replace(table, columns=columns)
