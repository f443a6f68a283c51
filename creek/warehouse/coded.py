"""The coded table, which networks and miners count over: a few states for each variable."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from creek.core import names
from creek.core.arrays import Ints
from creek.core.errors import LimitError
from creek.warehouse.bins import bin_names, gap_aware
from creek.warehouse.column import (
    MANY_VALUED,
    NOT_APPLICABLE,
    NOT_APPLICABLE_CODE,
    ORDERED,
    Column,
    spell,
)

if TYPE_CHECKING:
    import pandas as pd

UNKNOWN = -1
"""The code of an unknown cell. Not applicable is a state, the variable's last."""

MAX_STATES = 30_000
DEFAULT_BINS = 5
FEW_VALUES = 20
"""For a learner, a column with at most so many values has a state for each."""

ABSENT, PRESENT = "no", "yes"

Codes = NDArray[np.int16]


@dataclass(frozen=True)
class Variable:
    """How a column's cells become states: as they are, by `cuts`, or by holding `member`."""

    name: str
    states: tuple[str, ...]
    column: str = ""
    cuts: tuple[float, ...] | None = None
    member: str | None = None

    @property
    def not_applicable(self) -> int:
        """The code for not applicable; `UNKNOWN` if the variable has no such state."""
        return len(self.states) - 1 if self.states[-1:] == (str(NOT_APPLICABLE),) else UNKNOWN

    @cached_property
    def _codes(self) -> dict[str, int]:
        folded = {names.fold(state): code for code, state in enumerate(self.states)}
        return folded | {state: code for code, state in enumerate(self.states)}

    def code(self, state: str) -> int:
        """The code of a state, however it is spelt; `UNKNOWN` if there is none."""
        codes = self._codes
        return codes[state] if state in codes else codes.get(names.fold(state), UNKNOWN)

    def value_codes(self, column: Column) -> Codes:
        """The state of each distinct value of `column`; `UNKNOWN` where none fits."""
        if self.member is not None:
            key, members = names.fold(self.member), column.members
            held = np.array([names.fold(symbol) == key for symbol in members.symbols], np.int16)
            return members.best(held)
        if self.cuts is None:
            return np.array([self.code(spell(column.kind, v)) for v in column.values], np.int16)
        codes = np.searchsorted(self.cuts, column.numbers, side="right").astype(np.int16)
        for interval in np.flatnonzero(np.isnan(column.numbers)):
            codes[interval] = self.code(column.values[interval])
        return codes

    def encode(self, column: Column) -> Codes:
        """The state of each row of `column`."""
        return column.by_row(self.value_codes(column), UNKNOWN, self.not_applicable)


@dataclass(frozen=True, eq=False)
class CodedTable:
    """`codes[v, row]` is the state of `variables[v]` in a row, or `UNKNOWN`."""

    variables: tuple[Variable, ...]
    codes: Codes

    @classmethod
    def encode(cls, variables: Iterable[Variable], columns: Mapping[str, Column]) -> CodedTable:
        """Code `columns` by variables that were chosen on these rows, or on others."""
        variables = tuple(variables)
        rows = len(next(iter(columns.values()), ()))
        codes = np.empty((len(variables), rows), np.int16)
        for row, variable in zip(codes, variables, strict=True):
            row[:] = variable.encode(columns[variable.column or variable.name])
        return cls(variables, codes)

    @classmethod
    def of(cls, columns: Mapping[str, Column], bins: int = DEFAULT_BINS) -> CodedTable:
        """Code `columns` by their default variables."""
        variables = [v for name, c in columns.items() for v in variables_of(name, c, bins)]
        return cls.encode(variables, columns)

    def __len__(self) -> int:
        return int(self.codes.shape[1])

    @cached_property
    def sizes(self) -> Ints:
        """The number of states of each variable."""
        return np.array([len(variable.states) for variable in self.variables], np.int64)

    def index(self, spelling: str) -> int:
        """The position of a variable, however its name is spelt."""
        known = [variable.name for variable in self.variables]
        return known.index(names.find("column", spelling, known))

    def take(self, rows: NDArray[Any]) -> CodedTable:
        """These rows alone, under the same variables."""
        return CodedTable(self.variables, np.ascontiguousarray(self.codes[:, rows]))

    def select(self, indices: Sequence[int]) -> CodedTable:
        """These variables alone."""
        return CodedTable(tuple(self.variables[i] for i in indices), self.codes[list(indices)])

    def to_frame(self) -> pd.DataFrame:
        """A categorical column for each variable. An unknown cell is missing."""
        import pandas as pd

        pairs = zip(self.variables, self.codes, strict=True)
        return pd.DataFrame(
            {v.name: pd.Categorical.from_codes(codes, pd.Index(v.states)) for v, codes in pairs}
        )


def variables_of(name: str, column: Column, bins: int = DEFAULT_BINS) -> list[Variable]:
    """One variable for a symbol or a number, one for each member of a set, and none for text.

    >>> variables_of("size", Column.of("number", [2.0, 4.0, NOT_APPLICABLE]))[0].states
    ('2', '4', 'n/a')
    """
    if column.kind == "text":
        return []
    if column.kind in MANY_VALUED:
        variables = [
            Variable(f"{name}={symbol}", (ABSENT, PRESENT), name, member=symbol)
            for symbol in column.members.symbols
        ]
    elif column.kind in ORDERED:
        cuts = gap_aware(column, bins)
        held = np.unique(column.numbers[column.frequencies > 0])
        states = bin_names(column.kind, cuts)
        if len(held) == len(states):
            states = tuple(spell(column.kind, number) for number in held.tolist())
        variables = [Variable(name, states, name, cuts)]
    elif len(column.values) > MAX_STATES:
        raise LimitError(
            f"{name} has {len(column.values):,} distinct values, and the limit is "
            f"{MAX_STATES:,}. Leave it out, or group its values."
        )
    else:
        variables = [Variable(name, tuple(sorted(column.values[column.frequencies > 0])), name)]
    if (column.codes == NOT_APPLICABLE_CODE).any():
        variables = [replace(v, states=(*v.states, str(NOT_APPLICABLE))) for v in variables]
    return variables
