"""The one way from a DataFrame, a file or a table to the coded table that miners count over."""

from __future__ import annotations

import statistics
import sys
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Number
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from creek.core import names
from creek.core.arrays import Ints
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.mining.options import Labels, RelationalOptions
from creek.warehouse import cells
from creek.warehouse.bins import equal_frequency, halfway
from creek.warehouse.coded import (
    FEW_VALUES,
    UNKNOWN,
    CodedTable,
    Codes,
    Variable,
    variables_of,
)
from creek.warehouse.column import (
    NOT_APPLICABLE_CODE,
    Column,
    Kind,
)
from creek.warehouse.options import ReadKeywords, ReadOptions
from creek.warehouse.table import Table

if TYPE_CHECKING:
    from creek.warehouse.reader import Source
    from creek.warehouse.relational import Tables

Minable: TypeAlias = "Source | Table | CodedTable | MiningTable"

NOTHING_UNKNOWN = "n/a, as is ?"
"""The meaning of a blank for a learner that has no way to pass over an unknown cell."""

_MOST_NUMBERED_CLASSES = 50
"""A column with more distinct whole numbers is a measurement, and no set of classes."""
_SPELLINGS_TRIED = 100
"""The rows that are read to find the usual spelling of a decision's value."""


@dataclass(frozen=True, eq=False)
class Coding:
    """How a user's cells become states, and how states go back. A decision is the last variable."""

    variables: tuple[Variable, ...]
    kinds: Mapping[str, Kind]
    """By column."""
    decided: bool
    blank: str = "unknown"
    """What a blank means: "unknown", "n/a" or `NOTHING_UNKNOWN`."""
    labels: Mapping[str, Hashable] = field(default_factory=dict)
    """A DataFrame's own label for each column, which need not be text."""
    outcomes: tuple[Any, ...] = ()
    """The user's own value for each state of the decision."""
    units: Mapping[str, str] = field(default_factory=dict)

    @property
    def conditions(self) -> int:
        """How many variables there are, beside the decision."""
        return len(self.variables) - self.decided

    def label(self, position: int) -> Any:
        """Return a variable's name as the user knows it."""
        name = self.variables[position].name
        return self.labels.get(name, name)

    def kind(self, position: int) -> Kind:
        """Return the kind of a variable's column."""
        variable = self.variables[position]
        return self.kinds[variable.column or variable.name]

    def encode(self, source: Minable, options: ReadOptions | None = None) -> Codes:
        """Code new rows. An unseen value is unknown, and so is an absent column.

        It is an error if no column is there, or if one seems to be misspelt.
        """
        if isinstance(source, MiningTable | CodedTable):
            if source.variables != self.variables:
                raise CreekError("these rows are coded by other variables. Pass their DataFrame.")
            return source.codes
        table = self.read(source, options)
        given = {names.fold(name): name for name in table.columns}
        strangers = given.keys() - map(names.fold, self.kinds)
        decision = [variable.name for variable in self.variables[self.conditions :]]
        codes = np.full((len(self.variables), len(table)), UNKNOWN, np.int16)
        for row, variable in zip(codes, self.variables, strict=True):
            name = variable.column or variable.name
            if (header := given.get(names.fold(name))) is not None:
                row[:] = variable.encode(_blanks_read(table, header, self.blank))
            elif len(table) and _is_slip(name, strangers, given) and name not in decision:
                raise names.unknown_name("column", name, table.columns, table.origin)
        return codes

    def decode(self, decisions: NDArray[Any]) -> NDArray[Any]:
        """Return states of the decision, as the user's own values."""
        plain = all(isinstance(v, np.number | np.bool_ | int | float) for v in self.outcomes)
        return (np.array(self.outcomes) if plain else np.fromiter(self.outcomes, object))[decisions]

    def read(self, source: Source | Table, options: ReadOptions | None) -> Table:
        """Read new rows, with each column of the kind that it had."""
        from creek.warehouse.reader import read

        if isinstance(source, Table):
            return source
        symbols = {v.name: v.states for v in self.variables if self.kinds.get(v.name) == "symbol"}
        units = dict.fromkeys(self.kinds, "") | dict(self.units)
        known: dict[str, Any] = {"kinds": self.kinds, "labels": symbols, "units": units}
        table = read(source, options or ReadOptions(), uses=(), lenient=self.kinds, **known)
        table.tell()
        return table


@dataclass(frozen=True, eq=False)
class MiningTable:
    """A coded table, as `codes[variable, row]`, without the rows whose decision is unknown."""

    coding: Coding
    codes: Codes
    rows: Ints
    """Each row's position in the source."""
    notes: tuple[str, ...] = ()
    """What was left out or put in bins."""
    bins_note: str = ""
    """The one of `notes` that says how many bins the numbers have."""

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def variables(self) -> tuple[Variable, ...]:
        """The conditions, and then the decision if there is one."""
        return self.coding.variables

    @property
    def decisions(self) -> Codes:
        """Each row's decision."""
        return self.codes[-1]

    @cached_property
    def classes(self) -> Ints:
        """How many rows have each decision."""
        return self.frequencies(-1)

    def frequencies(self, position: int) -> Ints:
        """Return how many rows have each state of a variable."""
        states = len(self.variables[position].states)
        return np.bincount(self.codes[position] - UNKNOWN, minlength=states + 1)[1:]

    def take(self, rows: NDArray[Any]) -> MiningTable:
        """Return a table of these rows only."""
        return replace(self, codes=np.ascontiguousarray(self.codes[:, rows]), rows=self.rows[rows])

    def shuffled(self, seed: int) -> Ints:
        """Return the rows in a random order that follows from what they hold."""
        return np.lexsort(self.codes)[np.random.default_rng(seed).permutation(len(self))]


def mining_table(
    source: Minable,
    decision: Hashable | None = None,
    *,
    attributes: Labels = None,
    bins: int | None = None,
    centred: bool = False,
    members: bool = True,
    blank: str = "unknown",
    describing: bool = False,
    **reading: Unpack[ReadKeywords],
) -> MiningTable:
    """Code a source for mining. `reading` takes the fields of `ReadOptions`.

    A column of more than `FEW_VALUES` numbers is put in `bins`, if they are given. A set has a
    variable for each of its `members`, or else counts as one symbol. For `describing`, rows with
    no decision stay, and a set or a measurement is no decision but a column like the others.
    A `centred` cut lies between two values, and not on the upper one.

    >>> table = mining_table([{"size": n, "odd": n % 2} for n in range(30)], "odd", bins=3)
    >>> table.variables[0].states, table.coding.outcomes, table.notes
    (('<10', '10..<20', '>=20'), (0, 1), ('Numbers were put in bins: size (3).',))
    """
    if isinstance(source, MiningTable):
        return source
    if blank != NOTHING_UNKNOWN:
        blank = names.find("meaning of a blank", blank, ["unknown", "n/a"])
    wanted = None if decision is None else cells.symbol(decision)
    chosen = None if attributes is None else headers(attributes)
    if isinstance(source, CodedTable):
        return _decided(_of_coded(source, wanted, chosen), source, describing)
    table = read_table(source, wanted, reading)
    last = [] if wanted is None else [table.name(wanted)]
    last = [name for name in last if not describing or _has_classes(table.columns[name])]
    used = table.columns if chosen is None else table.select(chosen).columns
    columns = {name: _blanks_read(table, name, blank) for name in used if name not in last}
    variables = [v for n, c in columns.items() for v in _variables(n, c, bins, centred, members)]
    bins_note = _bins_note(columns, variables)
    notes = [*table.notes, *filter(None, [_unused_note(columns, variables), bins_note])]
    columns |= {name: table.columns[name] for name in last}
    variables += [variable for name in last for variable in _as_given(name, columns[name])]
    kinds = {variable.column: columns[variable.column].kind for variable in variables}
    labels = _labels(source, table)
    coding = Coding(tuple(variables), kinds, bool(last), blank, labels, units=table.units)
    codes = CodedTable.encode(variables, columns).codes
    coded = MiningTable(coding, codes, np.arange(len(table)), tuple(notes), bins_note)
    return _decided(coded, source, describing)


def require_decision(table: MiningTable, result: str) -> None:
    """Refuse a table that has no decision, for a miner whose `result` needs one."""
    if not table.coding.decided:
        remedy = Phrase("Name its column with {}.", Option("decision"))
        raise CreekError(f"{result} need a decision.", remedy)


def headers(labels: Any) -> list[str]:
    """Return none, one or several of a DataFrame's labels, as the reader spells them.

    >>> headers(None), headers(3), headers([" age", 2.0])
    ([], ['3'], ['age', '2'])
    """
    if labels is None:
        return []
    return [*map(cells.symbol, [labels] if isinstance(labels, str | Number) else labels)]


def _has_classes(column: Column) -> bool:
    if not column.traits.is_ordered:
        return not column.traits.is_many_valued
    whole = not (column.numbers % 1).any()
    return len(column.values) <= (_MOST_NUMBERED_CLASSES if whole else FEW_VALUES)


def read_table(source: Source | Table, decision: str | None, reading: ReadKeywords) -> Table:
    """Read a source as the miners need it."""
    from creek.warehouse.reader import read_states

    if isinstance(source, Table):
        return source
    return read_states(source, ReadOptions(**reading), [decision] if decision else [])


def related_tables(source: Any, options: RelationalOptions) -> Tables:
    """Read a source of several tables, with the keys that join them."""
    from creek.warehouse.relational import read_tables

    return read_tables(
        source,
        main=options.main,
        key=options.key,
        keys=options.keys,
        kinds=options.kinds or {},
        **options.reading,
    )


def _is_slip(name: str, strangers: Collection[str], given: Collection[str]) -> bool:
    return len(strangers) == len(given) or bool(names.nearest(name, strangers))


def _blanks_read(table: Table, name: str, blank: str) -> Column:
    column = table.columns[name]
    if blank == NOTHING_UNKNOWN:
        return replace(column, codes=np.maximum(column.codes, NOT_APPLICABLE_CODE))
    return column if blank == "unknown" else table.without_blanks(name)


def _variables(
    name: str, column: Column, bins: int | None, centred: bool, members: bool
) -> list[Variable]:
    if column.traits.is_free_text or not len(column.values):
        return []
    if column.traits.is_many_valued and members:
        return variables_of(name, column)
    if column.traits.is_ordered and bins:
        few = len(column.values) <= FEW_VALUES
        if not few or (column.numbers % 1).any():
            cuts = equal_frequency(column, FEW_VALUES if few else bins)
            cuts = _centred(column, cuts) if centred else cuts
            return variables_of(name, column, cuts=cuts)
    return _as_given(name, column)


def _centred(column: Column, cuts: tuple[float, ...]) -> tuple[float, ...]:
    """Move each cut halfway down to the value before it; a date's, to a midnight."""
    held = np.unique(column.numbers)
    moved = map(halfway, held[np.searchsorted(held, cuts) - 1].tolist(), cuts)
    return tuple(np.minimum(np.ceil([*moved]), cuts).tolist() if column.kind == "date" else moved)


def _as_given(name: str, column: Column) -> list[Variable]:
    """Return the one variable that has a state for each of the column's values."""
    remedy = Phrase(
        "Leave it out with {}, or put numbers in {}.", Option("attributes"), Option("bins")
    )
    states = map(column.traits.spell, column.values.tolist())
    return variables_of(name, column, states=states, remedy=remedy)


def _unused_note(columns: Mapping[str, Column], variables: Sequence[Variable]) -> str:
    unused = [name for name in columns if all(v.column != name for v in variables)]
    return f"Left out, as free text or empty: {', '.join(unused)}." if unused else ""


def _bins_note(columns: Mapping[str, Column], variables: Sequence[Variable]) -> str:
    binned = [
        f"{v.name} ({len(v.cuts) + 1})"
        for v in variables
        if v.cuts is not None and len(v.cuts) + 1 < len(columns[v.column].values)
    ]
    return f"Numbers were put in bins: {', '.join(binned)}." if binned else ""


def _is_frame(source: object) -> bool:
    return "pandas" in sys.modules and isinstance(source, sys.modules["pandas"].DataFrame)


def _labels(source: Any, table: Table) -> dict[str, Hashable]:
    own = {cells.symbol(label): label for label in source.columns} if _is_frame(source) else {}
    return {name: own[name] for name in table.columns if name in own}


def _of_coded(table: CodedTable, decision: str | None, chosen: list[str] | None) -> MiningTable:
    last = [] if decision is None else [table.index(decision)]
    used = range(len(table.variables)) if chosen is None else map(table.index, chosen)
    table = table.select([*(v for v in dict.fromkeys(used) if v not in last), *last])
    kinds: dict[str, Kind] = {
        v.column or v.name: "set" if v.member else "symbol" if v.cuts is None else "number"
        for v in table.variables
    }
    return MiningTable(
        Coding(table.variables, kinds, bool(last)), table.codes, np.arange(len(table))
    )


def _decided(table: MiningTable, source: Any, describing: bool) -> MiningTable:
    """Drop the rows that lack the decision, and note the user's own value for each class."""
    coding = table.coding
    if not len(table) or not coding.conditions:
        raise CreekError("there is nothing to mine. It takes rows, and symbols or numbers in them.")
    if not coding.decided:
        return table
    decision, known = coding.variables[-1], table.decisions != UNKNOWN
    if not known.any():
        raise CreekError(f"no row has a value for {decision.name}. Choose another decision.")
    whole = table
    if left := len(table) - int(known.sum()):
        note = f"Left out, since {decision.name} is unknown: {left:,} of {len(table):,} rows."
        table = replace(table.take(known), notes=(*table.notes, note))
    outcomes: list[Any] = list(decision.states)
    for state, row in zip(*np.unique(table.decisions, return_index=True), strict=True):
        own = _own_value(source, coding, outcomes[state], table.rows[row])
        if isinstance(own, str) and own != outcomes[state]:  # This row's spelling may be a slip.
            rows = table.rows[table.decisions == state][:_SPELLINGS_TRIED]
            own = statistics.mode(_own_value(source, coding, outcomes[state], r) for r in rows)
        outcomes[state] = own
    return replace(whole if describing else table, coding=replace(coding, outcomes=tuple(outcomes)))


def _own_value(source: Any, coding: Coding, state: str, row: int) -> Any:
    """Return a row's decision as the source holds it; from a file, as text or a number."""
    name = coding.variables[-1].name
    if name in coding.labels:
        return source[coding.labels[name]].iloc[row]
    if isinstance(source, list) and name in source[row]:
        return source[row][name]
    number = cells.parse_number(state) if coding.kinds.get(name) == "number" else None
    return state if number is None else number if number % 1 else int(number)
