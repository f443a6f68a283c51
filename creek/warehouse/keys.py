"""Foreign keys: how they are written, which rows they join, and which ones a set of files has."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from creek.core import names
from creek.core.arrays import Ints
from creek.core.errors import CreekError
from creek.warehouse.column import Column, spell
from creek.warehouse.kinds.symbols import text_column
from creek.warehouse.raw import RawColumn, RawTable, rows_named

Rows = Ints

_WRITTEN = re.compile(r"(.+?)\((.+)\)\s*->\s*(.+?)(?:\((.+)\))?")
_WHOLE = re.compile(r"(-?(?:0|[1-9][0-9]*))\.0+")


@dataclass(frozen=True)
class ForeignKey:
    """The `columns` of a row of `table` name one row of `parent`, by its `parent_columns`."""

    table: str
    columns: tuple[str, ...]
    parent: str
    parent_columns: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> ForeignKey:
        """Parse a written key. The parent's columns may be left out if named alike.

        >>> print(ForeignKey.parse("failure(owner, site) -> installation"))
        failure(owner, site) -> installation(owner, site)
        """
        if not (found := _WRITTEN.fullmatch(text.strip())):
            raise CreekError(f'"{text}" is no key. Write it as TABLE(A, B) -> PARENT(A, B).')
        own, theirs = (
            tuple(name.strip() for name in listed.split(","))
            for listed in (found[2], found[4] or found[2])
        )
        return cls(found[1].strip(), own, found[3].strip(), theirs)

    def __str__(self) -> str:
        own, theirs = ", ".join(self.columns), ", ".join(self.parent_columns)
        return f"{self.table}({own}) -> {self.parent}({theirs})"


def as_written(table: RawTable, name: str) -> Column:
    """Return a column with none of its spellings merged, as a key needs."""
    column = table.column(name)
    return text_column(column) if isinstance(column, RawColumn) else column


def key_codes(child: Iterable[Column], parent: Iterable[Column]) -> tuple[Rows, Rows]:
    """Return for each side's rows a number that equal keys share; -1 if a part is blank."""
    joint: Rows | None = None
    for own, theirs in zip(child, parent, strict=True):
        numeric = own.kind == theirs.kind and own.is_numeric and theirs.is_numeric
        values = [column.values if numeric else _texts(column) for column in (own, theirs)]
        shared, distinct = pd.factorize(np.concatenate(values))
        first, second = np.split(shared, [len(own.values)])
        codes = np.concatenate([own.by_row(first, -1, -1), theirs.by_row(second, -1, -1)])
        if joint is not None:
            both = pd.factorize(joint * len(distinct) + codes)[0]
            codes = np.where((joint < 0) | (codes < 0), -1, both)
        joint, rows = codes, len(own)
    assert joint is not None
    return joint[:rows], joint[rows:]


def _texts(column: Column) -> NDArray[np.object_]:
    texts = (spell(column.kind, value) for value in column.values.tolist())
    whole = (found[1] if "." in t and (found := _WHOLE.fullmatch(t)) else t for t in texts)
    return np.fromiter(whole, object, len(column.values))


def matched_rows(key: ForeignKey, child: list[Column], parent: list[Column], lines: Rows) -> Rows:
    """Return each child row's parent row, or -1.

    `lines` number the parent's rows, for the error.
    """
    own, theirs = key_codes(child, parent)
    held = np.flatnonzero(theirs >= 0)
    # The last place stays -1, for the blank keys.
    row_of = np.full(max(own.max(initial=0), theirs.max(initial=0)) + 2, -1)
    row_of[theirs[held]] = held
    if (shadowed := held[row_of[theirs[held]] != held]).size:
        value = ", ".join(spell(column.kind, column[shadowed[0]]) for column in parent)
        raise CreekError(
            f"{key.parent}, {rows_named(lines[theirs == theirs[shadowed[0]]])}: "
            f'{", ".join(key.parent_columns)} is "{value}" in each, so the key {key} would '
            "multiply rows. Remove the repeats, or declare a key with more columns."
        )
    return row_of[own]


def inferred_keys(tables: Mapping[str, RawTable]) -> Iterator[ForeignKey]:
    """Yield the keys of one column that the names suggest and most values bear out.

    A table's own key is a unique column that comes first or is named after the table. Another
    column refers to it if it has the same name, or the table's: `atom1`, `district_id`.
    """
    owned = {name: own for name, table in tables.items() if (own := _own_key(name, table))}
    for name, table in tables.items():
        for header in table.headers:
            named = [parent for parent in owned if _is_named_after(header, parent)]
            alike = [p for p, own in owned.items() if _stem(header) == _stem(own) != "id"]
            parent = max(named or alike, key=lambda p: len(tables[p].lines), default=name)
            if parent != name:
                columns = as_written(table, header), as_written(tables[parent], owned[parent])
                codes, theirs = key_codes(columns[:1], columns[1:])
                if 2 * np.isin(codes[codes >= 0], theirs).sum() > (codes >= 0).sum():
                    yield ForeignKey(name, (header,), parent, (owned[parent],))


def named_key(name: str, table: RawTable) -> str | None:
    """Return a unique column that is called `id`, or after its table."""
    named = (h for h in table.headers if _is_named_after(h, name) or names.fold(h) == "id")
    return _first_unique(table, named)


def _own_key(name: str, table: RawTable) -> str | None:
    return named_key(name, table) or _first_unique(table, table.headers[:1])


def _first_unique(table: RawTable, headers: Iterable[str]) -> str | None:
    return next((h for h in headers if len(as_written(table, h).values) == len(table.lines)), None)


def _stem(header: str) -> str:
    return names.fold(header).rstrip("-0123456789") or header


def _is_named_after(header: str, table: str) -> bool:
    thing = re.sub("-?(id|no|code|key)$", "", _stem(header))
    return any(names.fold(table) in (t, f"{t}s", f"{t}es") for t in (thing, _stem(header)))
