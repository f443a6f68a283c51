"""The coded table, which networks and miners count over: a few states for each variable."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from creek.core import names
from creek.core.arrays import Ints
from creek.core.errors import LimitError
from creek.core.messages import Phrase
from creek.warehouse.bins import bin_names, gap_aware
from creek.warehouse.column import (
    NOT_APPLICABLE,
    Column,
    spell,
)

if TYPE_CHECKING:
    import pandas as pd

UNKNOWN = -1
"""The code of an unknown cell. Not applicable is a state, the variable's last."""

MAX_STATES = 30_000
"""The most states that a variable may have, since a code is a 16-bit integer."""

DEFAULT_BINS = 5
"""Quintiles show a trend, and still leave enough rows in each bin to count."""

FEW_VALUES = 20
"""For a learner, a column with at most so many values has a state for each."""

ABSENT = "no"
PRESENT = "yes"
"""The two states of the variable for a member of a set."""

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
        """Return the code of a state, however it is spelt; `UNKNOWN` if there is none."""
        codes = self._codes
        return codes[state] if state in codes else codes.get(names.fold(state), UNKNOWN)

    def value_codes(self, column: Column) -> Codes:
        """Return the state of each distinct value of `column`; `UNKNOWN` where none fits."""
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
        """Return the state of each row of `column`."""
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
        """Return the position of a variable, however its name is spelt."""
        known = [variable.name for variable in self.variables]
        return known.index(names.find("column", spelling, known))

    def take(self, rows: NDArray[Any]) -> CodedTable:
        """Return a table of these rows, with the same variables."""
        return CodedTable(self.variables, np.ascontiguousarray(self.codes[:, rows]))

    def select(self, indices: Sequence[int]) -> CodedTable:
        """Return a table of these variables, with the same rows."""
        return CodedTable(tuple(self.variables[i] for i in indices), self.codes[list(indices)])

    def to_frame(self) -> pd.DataFrame:
        """Return a categorical column for each variable. An unknown cell is missing."""
        import pandas as pd

        pairs = zip(self.variables, self.codes, strict=True)
        return pd.DataFrame(
            {v.name: pd.Categorical.from_codes(codes, pd.Index(v.states)) for v, codes in pairs}
        )


def variables_of(
    name: str,
    column: Column,
    bins: int = DEFAULT_BINS,
    *,
    key: str | None = None,
    cuts: tuple[float, ...] | None = None,
    states: Iterable[str] | None = None,
    members: Iterable[str] | None = None,
    not_applicable: bool = True,
    remedy: str | Phrase = "Leave it out, or group its values.",
) -> list[Variable]:
    """Return the discrete variables that stand for a column.

    A symbol has one variable, and so has a number or a date, in bins. A set or a sequence has a
    binary variable for each member. Free text has none.

    Args:
        name: The name of the variable, or the stem of the members' names.
        column: The cells to code.
        bins: How many gap-aware bins an ordered column gets, unless `cuts` are given.
        key: What `CodedTable.encode` finds the column under, if not `name`.
        cuts: Where to cut an ordered column.
        states: The names of the bins, if there are `cuts`. Without them, the values that each
            get a state, whatever the column's kind.
        members: The members that get a variable; all by default.
        not_applicable: Whether "does not apply" is a last state, if any row says it.
        remedy: What to advise if there are more than `MAX_STATES` states.

    >>> variables_of("size", Column.of("number", [2.0, 4.0, NOT_APPLICABLE]))[0].states
    ('2', '4', 'n/a')
    """
    key, traits = name if key is None else key, column.traits
    last = (str(NOT_APPLICABLE),) if not_applicable and column.has_not_applicable else ()
    if traits.is_free_text:
        return []
    if traits.is_many_valued and states is None:
        return [
            Variable(f"{name}={member}", (ABSENT, PRESENT, *last), key, member=member)
            for member in (column.members.symbols if members is None else members)
        ]
    if states is not None:
        states = tuple(states)
    elif cuts is not None:
        states = bin_names(column.kind, cuts)
    elif traits.is_ordered:
        cuts = gap_aware(column, bins)
        states = _bins_or_values(column, cuts)
    else:
        states = tuple(sorted(column.values[column.frequencies > 0]))
    if cuts is None and len(states) > MAX_STATES:
        cause = f"{name} has {len(states):,} distinct values, and the limit is {MAX_STATES:,}."
        raise LimitError(cause, remedy)
    return [Variable(name, (*states, *last), key, cuts)]


def _bins_or_values(column: Column, cuts: tuple[float, ...]) -> tuple[str, ...]:
    """Return the names of the bins, or the values themselves if each has a bin of its own."""
    held = np.unique(column.numbers[column.frequencies > 0])
    if len(held) == len(cuts) + 1:
        return tuple(map(column.traits.spell, held.tolist()))
    return bin_names(column.kind, cuts)
