"""A typed column: each distinct value once, and a small code for each row."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from creek.core.arrays import Floats, Ints, Mask
from creek.core.choices import Kind
from creek.warehouse.cells import EPOCH, NOT_APPLICABLE, Absent, Cell, Value
from creek.warehouse.kinds.traits import KINDS, Traits

__all__ = [
    "EPOCH",
    "FIRST_CODE",
    "MANY_VALUED",
    "NOT_APPLICABLE",
    "NOT_APPLICABLE_CODE",
    "ORDERED",
    "UNKNOWN_CODE",
    "Absent",
    "Cell",
    "Column",
    "Kind",
    "Members",
    "Value",
    "spell",
]

ORDERED = tuple(kind for kind, traits in KINDS.items() if traits.is_ordered)
MANY_VALUED = tuple(kind for kind, traits in KINDS.items() if traits.is_many_valued)

UNKNOWN_CODE = 0
NOT_APPLICABLE_CODE = 1
FIRST_CODE = 2
"""The code of a column's first value. The two below it are for cells with no value."""


@dataclass(frozen=True, eq=False)
class Column:
    """Row `i` holds `values[codes[i] - FIRST_CODE]`, or is unknown or not applicable.

    `values` is an array of floats if all are numbers, else of objects. Among numbers, a string
    names an interval.

    >>> column = Column.of("symbol", ["leak", None, "leak", NOT_APPLICABLE])
    >>> column.codes.tolist(), column[2]
    ([2, 0, 2, 1], 'leak')
    """

    kind: Kind
    values: NDArray[Any]
    codes: NDArray[np.unsignedinteger[Any]]

    @classmethod
    def of(cls, kind: Kind, cells: Iterable[Cell]) -> Column:
        """Return the column of these cells, which are already clean."""
        cells = list(cells)
        distinct = {cell for cell in cells if cell is not None and not isinstance(cell, Absent)}
        words = {value for value in distinct if isinstance(value, str)}
        values: list[Value] = [*sorted(distinct - words), *sorted(words)]
        code = {cell: code for code, cell in enumerate([None, NOT_APPLICABLE, *values])}
        return cls.from_codes(kind, values, np.array([code[cell] for cell in cells], np.int64))

    @classmethod
    def from_codes(cls, kind: Kind, values: Iterable[Value], codes: NDArray[Any]) -> Column:
        """Return a column with `values` and `codes` packed into their smallest types."""
        if not (isinstance(values, np.ndarray) and values.dtype == np.float64):
            values = list(values)
            numeric = KINDS[kind].is_ordered and not any(isinstance(value, str) for value in values)
            values = np.fromiter(values, np.float64 if numeric else object, len(values))
        return cls(kind, values, codes.astype(_code_type(len(values)), copy=False))

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, row: int) -> Cell:
        code = self.codes.item(row)
        if code < FIRST_CODE:
            return NOT_APPLICABLE if code == NOT_APPLICABLE_CODE else None
        value: Value = self.values.item(code - FIRST_CODE)
        return value

    def cells(self) -> list[Cell]:
        """Return the cell of every row."""
        by_code = [None, NOT_APPLICABLE, *self.values.tolist()]
        return [by_code[code] for code in self.codes.tolist()]

    def take(self, rows: NDArray[Any]) -> Column:
        """Return a column of these rows, without the values that only other rows had."""
        codes = self.codes[rows]
        used = np.bincount(codes, minlength=len(self.values) + FIRST_CODE) > 0
        used[:FIRST_CODE] = True
        if used.all():
            return Column(self.kind, self.values, codes)
        recode = (np.cumsum(used) - 1).astype(codes.dtype)
        return Column.from_codes(self.kind, self.values[used[FIRST_CODE:]], recode.take(codes))

    def mapped(self, kind: Kind, function: Callable[[Any], Cell]) -> Column:
        """Apply `function` to each distinct value. Values may merge, or become absent."""
        distinct = Column.of(kind, map(function, self.values.tolist()))
        codes = self.by_row(distinct.codes, UNKNOWN_CODE, NOT_APPLICABLE_CODE)
        return Column(kind, distinct.values, codes)

    def extended(self, cells: Iterable[Cell]) -> Column:
        """Return the column with these clean cells appended. Its values stay sorted."""
        more = Column.of(self.kind, cells)
        if self.traits.is_ordered and object in (self.values.dtype, more.values.dtype):
            return Column.of(self.kind, self.cells() + more.cells())
        at = np.searchsorted(self.values, more.values)
        new = at == np.searchsorted(self.values, more.values, side="right")
        values, codes = self.values, self.codes
        if new.any():
            values = np.insert(values, at[new], more.values[new])
            pushed = np.cumsum(np.bincount(at[new], minlength=len(self.values) + 1))[:-1]
            codes = self._recoded(np.arange(len(self.values)) + pushed, len(values))
        added = more._recoded(at + np.cumsum(new) - new, len(values))
        return Column(self.kind, values, np.concatenate([codes, added]))

    def _recoded(self, positions: NDArray[Any], values: int) -> NDArray[Any]:
        """Return the rows' codes after each value has moved to its place in `positions`."""
        codes = (positions + FIRST_CODE).astype(_code_type(values))
        return self.by_row(codes, UNKNOWN_CODE, NOT_APPLICABLE_CODE)

    def by_row(self, by_value: NDArray[Any], unknown: Any, not_applicable: Any) -> NDArray[Any]:
        """Spread an array with one entry for each value over the rows."""
        absent = np.array([unknown, not_applicable], by_value.dtype)
        return np.concatenate([absent, by_value]).take(self.codes)

    @property
    def traits(self) -> Traits:
        """The behaviour of the column's kind."""
        return KINDS[self.kind]

    @property
    def has_not_applicable(self) -> bool:
        """Whether any row says "does not apply"."""
        return bool((self.codes == NOT_APPLICABLE_CODE).any())

    @property
    def is_numeric(self) -> bool:
        """Whether all values are numbers, and so in order."""
        return self.values.dtype == np.float64

    @cached_property
    def frequencies(self) -> Ints:
        """How many rows hold each value."""
        return np.bincount(self.codes, minlength=len(self.values) + FIRST_CODE)[FIRST_CODE:]

    @cached_property
    def numbers(self) -> Floats:
        """`values` as floats, with NaN for the name of an interval."""
        if self.is_numeric:
            return self.values
        return np.array([v if isinstance(v, float) else np.nan for v in self.values], np.float64)

    @cached_property
    def members(self) -> Members:
        """The symbols inside `values`. A plain symbol counts as a set of one."""
        groups = [value if isinstance(value, tuple) else (value,) for value in self.values]
        symbols = sorted({symbol for group in groups for symbol in group})
        index = {symbol: i for i, symbol in enumerate(symbols)}
        return Members(
            tuple(symbols),
            np.array([index[symbol] for group in groups for symbol in group], np.int64),
            np.cumsum([0, *map(len, groups)]),
        )

    @cached_property
    def member_frequencies(self) -> Ints:
        """How often the rows hold each of the symbols in `members`."""
        uses = np.repeat(self.frequencies, np.diff(self.members.starts))
        return np.bincount(self.members.indices, uses).astype(np.int64)


@dataclass(frozen=True, eq=False)
class Members:
    """Value `v` of a column is the symbols at `indices[starts[v]:starts[v + 1]]`; never none."""

    symbols: tuple[str, ...]
    indices: Ints
    starts: Ints

    @cached_property
    def position(self) -> dict[str, int]:
        """Each symbol's index."""
        return {symbol: i for i, symbol in enumerate(self.symbols)}

    def among(self, chosen: Iterable[str]) -> Mask:
        """Return a mask of the symbols that are in `chosen`."""
        mask = np.zeros(len(self.symbols), np.bool_)
        for symbol in filter(self.position.__contains__, chosen):
            mask[self.position[symbol]] = True
        return mask

    def best(self, by_symbol: NDArray[Any]) -> NDArray[Any]:
        """Return, for each value, the largest of its symbols' entries in `by_symbol`."""
        return np.maximum.reduceat(by_symbol[self.indices], self.starts[:-1])


def _code_type(values: int) -> np.dtype[Any]:
    return np.min_scalar_type(values + FIRST_CODE - 1)


def spell(kind: Kind, cell: Cell) -> str:
    """Return a cell as people write it.

    >>> spell("number", 24.0), spell("date", 18262.0), spell("set", ("dent", "rust"))
    ('24', '2020-01-01', 'dent; rust')
    """
    return KINDS[kind].spell(cell)
