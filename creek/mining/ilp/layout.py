"""Tables as facts: a predicate for each foreign key, and one for each other column."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Container, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Unpack

import numpy as np

from creek.core import names
from creek.core.arrays import Ints
from creek.core.errors import CreekError
from creek.mining.ilp.facts import Facts
from creek.mining.ilp.modes import Mode, reachable
from creek.semnet.net import numbered
from creek.warehouse.column import (
    FIRST_CODE,
    NOT_APPLICABLE,
    NOT_APPLICABLE_CODE,
    Column,
    Kind,
)
from creek.warehouse.options import ReadKeywords
from creek.warehouse.relational import ForeignKey, Tables, read_tables

_ID_WORDS = ("id", "no", "nr", "key")


class Source(NamedTuple):
    """The column behind a predicate, and its symbols by their folded spelling."""

    table: str
    column: str
    kind: Kind
    spellings: Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Layout:
    """Tables as predicates: `has_cars(Train, Car)` is a key, `cars_roof(Car, V)` a column."""

    main: str
    links: dict[str, ForeignKey] = field(default_factory=dict)
    columns: dict[str, Source] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, tables: Tables, ignored: Container[tuple[str, str]]) -> Layout:
        """Make predicates for all but these columns. A table that no key leads to is an error."""
        layout = cls(tables.main)
        keys = Counter(key.table for key in tables.keys)
        pairs = Counter((key.table, key.parent) for key in tables.keys)
        for key in tables.keys:
            parts = ["has", key.table] if keys[key.table] == 1 else [key.parent, "has", key.table]
            parts += key.columns if pairs[key.table, key.parent] > 1 else ()
            layout.links[layout._free("_".join(parts))] = key
        for name, table in tables.tables.items():
            for header, column in table.columns.items():
                if header in tables.key_columns(name) or (name, header) in ignored:
                    continue
                if column.traits.is_free_text or _is_id(name, header, column, name == tables.main):
                    layout.notes.append(f"Left out, as an id or free text: {name}.{header}.")
                    continue
                symbols = () if column.traits.is_ordered else column.members.symbols
                source = Source(name, header, column.kind, {names.fold(s): s for s in symbols})
                layout.columns[layout._free(f"{name}_{header}")] = source
        if apart := sorted(tables.tables.keys() - reachable([tables.main], [*layout.modes()])):
            raise CreekError(
                f"the modes are incomplete: no key leads from {tables.main} to "
                f"{names.quoted(apart)}. Name the key, or leave the table out."
            )
        return layout

    def _free(self, name: str) -> str:
        return next(n for n in numbered(name) if n not in self.links and n not in self.columns)

    def modes(self) -> Iterator[Mode]:
        """Yield the modes. A key leads both ways, but not back to the main row of a detail."""
        for predicate, source in self.columns.items():
            yield Mode(predicate, "+#", (source.table, predicate))
        to_main = Counter(key.table for key in self.links.values() if key.parent == self.main)
        for predicate, key in self.links.items():
            yield Mode(predicate, "+-", (key.parent, key.table))
            if key.parent != self.main or key.table == self.main or to_main[key.table] > 1:
                yield Mode(predicate, "-+", (key.parent, key.table))

    def read(
        self, source: Any, predicates: Collection[str], **reading: Unpack[ReadKeywords]
    ) -> Tables:
        """Read new tables, with the keys and kinds that these predicates had."""
        keys = [key for predicate, key in self.links.items() if predicate in predicates]
        used = (source for predicate, source in self.columns.items() if predicate in predicates)
        kinds = {f"{s.table}.{s.column}": s.kind for s in used}
        return read_tables(source, main=self.main, keys=keys, kinds=kinds, **reading)

    def facts(self, tables: Tables, predicates: Container[str]) -> tuple[Facts, Ints]:
        """Return these predicates' facts, and the code of each main row.

        A blank cell states nothing.
        """
        facts = Facts()
        rows = {
            names.fold(name): facts.coded(f"{name}_{row + 1}" for row in range(len(table)))
            for name, table in tables.tables.items()
        }
        for predicate, key in self.links.items():
            if predicate in predicates:
                parents = tables.parent_rows(_respelt(key, tables))
                found = parents >= 0
                above, below = rows[names.fold(key.parent)], rows[names.fold(key.table)]
                facts.state(predicate, np.array([above[parents[found]], below[found]]))
        for predicate, source in self.columns.items():
            if predicate in predicates:
                table = tables[source.table]
                at, values = _cells(facts, source, table.columns[table.name(source.column)])
                facts.state(predicate, np.array([rows[names.fold(source.table)][at], values]))
        return facts, rows[names.fold(self.main)]


def _respelt(key: ForeignKey, tables: Tables) -> ForeignKey:
    table, parent = (names.find("table", name, tables.tables) for name in (key.table, key.parent))
    own, theirs = map(tables[table].name, key.columns), map(tables[parent].name, key.parent_columns)
    return ForeignKey(table, tuple(own), parent, tuple(theirs))


def _cells(facts: Facts, source: Source, column: Column) -> tuple[Ints, Ints]:
    """Return the rows that have a value, with its code. A set has one for each member."""

    def coded(values: Any) -> Ints:
        known = source.spellings
        return facts.coded(known.get(names.fold(v), v) if isinstance(v, str) else v for v in values)

    if column.traits.is_many_valued:
        sets = ((row, cell) for row, cell in enumerate(column.cells()) if isinstance(cell, tuple))
        pairs = [(row, member) for row, cell in sets for member in dict.fromkeys(cell)]
        return np.array([row for row, _ in pairs], np.int64), coded(member for _, member in pairs)
    rows = np.flatnonzero(column.codes >= (FIRST_CODE if column.traits.is_ordered else 1))
    codes = coded([str(NOT_APPLICABLE), *column.values.tolist()])
    return rows, codes[column.codes[rows] - NOT_APPLICABLE_CODE]


def _is_id(table: str, header: str, column: Column, main: bool) -> bool:
    """Return whether a column is an id.

    It has whole numbers, each once, that are named like an id or count a detail table's rows.
    """
    if column.kind != "number" or len(column.values) < max(len(column), 2):
        return False
    name, numbers = names.fold(header), column.numbers
    named = name.split("-")[-1] in _ID_WORDS or names.fold(table) in (name, f"{name}s")
    counting = not main and np.ptp(numbers) == len(numbers) - 1
    return not (numbers % 1).any() and bool(named or counting or header.endswith(("Id", "ID")))
