"""What a virtual attribute is, and its value for each main row."""

from __future__ import annotations

import typing
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from creek.core import names
from creek.core.arrays import Floats, Ints, Mask
from creek.mining.relational.paths import Path, Walker
from creek.warehouse.column import FIRST_CODE, Column, Kind, spell
from creek.warehouse.writer import series

Function = typing.Literal["count", "sum", "mean", "min", "max", "distinct", "any", "implies"]

CONFIDENCE = 0.9
"""A hypothesis holds if this share of its rows bear it out."""
BASE = 2
"""It also needs this many such rows, since one row shows no pattern."""


@dataclass(frozen=True)
class Field:
    """A column at the end of a path. With `age`, a time is read as how long before the cut-off."""

    path: Path
    column: str
    kind: Kind
    age: bool = False

    def label(self, start: int = 0) -> str:
        """Return its name, as seen from `start` steps along the path."""
        dotted = ".".join([*(step.label for step in self.path[start:]), self.column])
        unit = "days" if self.kind == "date" else "time"
        return f"{unit} since {dotted}" if self.age else dotted


@dataclass(frozen=True)
class Condition:
    """A test that a field holds a symbol, or lies on one side of a cut."""

    field: Field
    relation: typing.Literal["is", "under", "at least"]
    value: str | float

    def label(self, start: int) -> str:
        """Return the test in words, with no "=" or "," to mislead a command line."""
        return f"{self.field.label(start)} {self.relation} {spell('number', self.value)}"


@dataclass(frozen=True)
class Virtual:
    """A virtual attribute's definition.

    It is `function` over the rows that `path` reaches and `where` holds; without one, a look-up.

    With `per`, the rows are first summed or counted for each month of a field, or for each row
    of the table above them. A hypothesis says that `where` implies `then`.
    """

    path: Path
    function: Function | None
    field: Field | None = None
    where: tuple[Condition, ...] = ()
    then: Condition | None = None
    per: Field | typing.Literal["parent"] | None = None

    @property
    def type(self) -> str:
        """One of look-up, aggregate, existential and hypothesis."""
        special = {None: "look-up", "any": "existential", "implies": "hypothesis"}
        return special.get(self.function, "aggregate")

    @property
    def name(self) -> str:
        """What it is, in words."""
        rows, start = ".".join(step.label for step in self.path), len(self.path)
        subject = self.field.label() if self.field else rows
        where = " and ".join(condition.label(start) for condition in self.where)
        if self.function is None:
            return subject
        if self.then:
            return f"in {rows} {where} implies {self.then.label(start)}"
        if self.per:
            per = self.per
            group = f"month of {per.column}" if isinstance(per, Field) else self.path[-2].label
            subject = f"{'sum' if self.field else 'count'} of {subject} per {group}"
        verb = self.function if self.function in ("any", "distinct") else f"{self.function} of"
        return f"{verb} {subject}" + (f" where {where}" if where else "")

    @property
    def fields(self) -> list[Field]:
        """The fields that it reads."""
        tested = (condition.field for condition in (*self.where, self.then) if condition)
        return [field for field in (self.field, self.per, *tested) if isinstance(field, Field)]


class Evaluator:
    """The calculator of virtual attributes. It keeps for a while the columns that they share."""

    def __init__(self, walker: Walker) -> None:
        self.walker = walker
        self.numbers = lru_cache(32)(self._numbers)
        self._holds = lru_cache(128)(self._test)
        self._groups = lru_cache(4)(self._grouping)
        self._timed = ~np.isnan(walker.cutoffs())

    def values(self, virtual: Virtual) -> Floats:
        """Return a number for each main row.

        It is NaN if unknown, 1 or 0 for a truth, and an index for a symbol.
        """
        if virtual.function is None:
            assert virtual.field
            values = self.numbers(virtual.field)
        else:
            values = _rounded(self._summary(virtual, virtual.function))
        return np.where(self._timed, values, np.nan)

    def series(self, virtual: Virtual) -> Any:
        """Return `values` as a column for a DataFrame."""
        values, field = self.values(virtual), virtual.field
        if virtual.function in ("any", "implies"):
            return np.array(["no", "yes", None])[np.nan_to_num(values, nan=2).astype(int)]
        if field is None or field.kind == "number" or field.age or virtual.function == "distinct":
            return values
        if field.kind == "date":
            return pd.to_datetime(np.round(values * 86_400), unit="s")
        symbols = self.walker.column(field.path, field.column).values
        codes = np.nan_to_num(values + FIRST_CODE).astype(int)
        return series(Column.from_codes(field.kind, symbols, codes))

    def _summary(self, virtual: Virtual, function: Function) -> Floats:
        owners, size = self.walker.reach(virtual.path).owners, len(self.walker)
        values = self.numbers(virtual.field) if virtual.field else None
        if virtual.per:
            groups, owners = self._groups(virtual.path, virtual.per)
            inner = _reduce("sum" if virtual.field else "count", groups, values, len(owners) + 1)
            known = None if values is None else _reduce("count", groups, values, len(inner)) > 0
            values = (inner if known is None else np.where(known, inner, np.nan))[1:]
        if virtual.where:
            rows = np.flatnonzero(np.all([*map(self._holds, virtual.where)], axis=0))
            owners, values = owners[rows], None if values is None else values[rows]
            if virtual.then:
                borne = np.bincount(owners, self._holds(virtual.then)[rows], size)
                tried = _reduce("count", owners, self.numbers(virtual.then.field)[rows], size)
                return ((borne >= BASE) & (borne >= CONFIDENCE * tried - 1e-9)).astype(float)
        return _reduce(function, owners, values, size)

    def _numbers(self, field: Field) -> Floats:
        walker, column = self.walker, self.walker.column(field.path, field.column)
        ordered = field.kind in ("number", "date")
        by_value = column.numbers if ordered else np.arange(len(column.values), dtype=float)
        values = walker.spread(field.path, column, by_value, np.nan)
        if field.age:
            values = walker.cutoffs()[walker.reach(field.path).owners] - values
            # An earlier row may have gained a later date since, such as the day it was closed.
            return np.where(values > 0, values.round(9), np.nan)
        return values

    def _test(self, condition: Condition) -> Mask:
        field, value = condition.field, condition.value
        if not isinstance(value, str):
            numbers = self.numbers(field)
            return numbers < value if condition.relation == "under" else numbers >= value
        column = self.walker.column(field.path, field.column)
        same = [names.fold(symbol) == names.fold(value) for symbol in column.members.symbols]
        by_value = column.members.best(np.array(same)) if same else np.zeros(0, bool)
        return self.walker.spread(field.path, column, by_value, False)

    def _grouping(self, path: Path, per: Field | str) -> tuple[Ints, Ints]:
        """Return each pair's group, from 1, or 0 if it has none; and each group's main row."""
        owners, _, within = self.walker.reach(path)
        if isinstance(per, Field):
            column = self.walker.column(per.path, per.column)
            days = np.floor(column.numbers).astype("datetime64[D]")
            months = np.unique(days.astype("datetime64[M]"), return_inverse=True)[1]
            within = self.walker.spread(per.path, column, months, -1)
            within[np.isnan(self.numbers(per))] = -1
        size = max(len(self.walker), 1)
        groups, keys = pd.factorize(np.append(-1, np.where(within < 0, -1, within * size + owners)))
        return groups[1:], keys[1:] % size


def _reduce(function: Function, owners: Ints, values: Floats | None, size: int) -> Floats:
    """Aggregate each group. As in SQL, unknown values are passed over; but the sum of none is 0."""
    if values is not None and (unknown := np.isnan(values)).any():
        owners, values = owners[~unknown], values[~unknown]
    if values is None or function == "count":
        counts = np.bincount(owners, minlength=size)
        return (counts > 0 if function == "any" else counts).astype(float)
    if function == "distinct":
        return _reduce("count", pd.unique(values.astype(int) * size + owners) % size, None, size)
    if function in ("min", "max"):
        extremes = np.full(size, np.nan)
        extremes[owners] = values
        (np.minimum if function == "min" else np.maximum).at(extremes, owners, values)
        return extremes
    sums = np.bincount(owners, values, size).astype(float)
    with np.errstate(invalid="ignore"):
        return sums if function == "sum" else sums / np.bincount(owners, minlength=size)


def _rounded(values: Floats) -> Floats:
    """Round to 13 digits, which hides the order that a sum was taken in."""
    exponents = np.log10(np.abs(values), out=np.zeros(len(values)), where=values != 0)
    scale = 10 ** np.clip(12 - np.floor(exponents), 0, 300)
    return np.round(values * scale) / scale
