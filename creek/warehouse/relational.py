"""Several tables, and the foreign keys between them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from creek import names
from creek.errors import CreekError
from creek.warehouse.column import ORDERED, Column, Kind
from creek.warehouse.files import read_file
from creek.warehouse.keys import ForeignKey, Rows, as_written, inferred_keys, matched_rows
from creek.warehouse.options import ReadOptions
from creek.warehouse.raw import RawTable
from creek.warehouse.reader import raw_table, read
from creek.warehouse.table import Table

__all__ = ["ForeignKey", "Tables", "read_tables"]


@dataclass(frozen=True, eq=False)
class Tables:
    """Named tables and their keys. `main` is the one that has a row for each case."""

    tables: Mapping[str, Table]
    keys: tuple[ForeignKey, ...]
    main: str

    def __getitem__(self, spelling: str) -> Table:
        return self.tables[names.find("table", spelling, self.tables)]

    def parent_rows(self, key: ForeignKey) -> Rows:
        """For each row of `key.table`, its row in `key.parent`; -1 if it has none.

        7, 7.0 and "7" are one key, and "007" is another. A parent's repeated key is an error.
        """
        child, parent = self.tables[key.table], self.tables[key.parent]
        own = [child.columns[name] for name in key.columns]
        theirs = [parent.columns[name] for name in key.parent_columns]
        return matched_rows(key, own, theirs, parent.lines)

    def key_columns(self, table: str) -> set[str]:
        """The columns of a table that are on either side of a key."""
        return _key_columns(self.keys, table)


def read_tables(
    source: Any,
    *,
    main: str | None = None,
    key: str | Sequence[str] | None = None,
    keys: Iterable[ForeignKey | str] = (),
    kinds: Mapping[str, Kind] = {},
    **reading: Any,
) -> Tables:
    """Read a dict of DataFrames, a folder, a database's URL or a mapping file.

    Each table that has the column or columns `key` refers to `main` by them. `keys` declares
    others. A database's own keys are read, and those of other sources are inferred from their
    names. `kinds` go by `COLUMN` or `TABLE.COLUMN`. `reading` takes the fields of `ReadOptions`.

    >>> cars = [{"train": "t2", "wheels": 2}, {"train": "t3", "wheels": 3}]
    >>> found = read_tables({"trains": [{"train": "t1"}, {"train": "t2"}], "cars": cars},
    ...                     main="trains", key="train")
    >>> print(*found.keys, found.parent_rows(found.keys[0]))
    cars(train) -> trains(train) [ 1 -1]
    """
    if isinstance(source, Tables):
        return replace(source, main=names.find("table", main or source.main, source.tables))
    options = ReadOptions(**reading)
    if isinstance(source, Mapping):
        raws = {str(n): replace(raw_table(t, options, ()), origin=n) for n, t in source.items()}
    else:
        paths = sorted(p for p in Path(source).iterdir() if p.suffix != ".md")
        raws = {path.stem: read_file(path, options) for path in paths}
    if main is None:
        raise CreekError(f"name the main table, with a row for each case: {', '.join(raws)}.")
    main = names.find("table", main, raws)
    headers = {name: raw.headers for name, raw in raws.items()}
    stated = [ForeignKey.parse(k) if isinstance(k, str) else k for k in keys]
    stated += _shared_keys(headers, main, (key,) if isinstance(key, str) else tuple(key or ()))
    found = [k.spelt_as(headers, "the tables") for k in stated]
    taken = {(k.table, column) for k in found for column in (*k.columns,)}
    taken |= {(k.parent, column) for k in found for column in k.parent_columns}
    found += [k for k in inferred_keys(raws) if (k.table, k.columns[0]) not in taken]
    tables = {
        name: _typed(name, raw, _key_columns(found, name), kinds, options)
        for name, raw in raws.items()
    }
    return Tables(tables, tuple(dict.fromkeys(found)), main)


def _shared_keys(
    headers: Mapping[str, Sequence[str]], main: str, key: tuple[str, ...]
) -> list[ForeignKey]:
    for column in key:
        names.find("column", column, headers[main], main)
    return [
        ForeignKey(name, key, main, key)
        for name, own in headers.items()
        if key and name != main and {*map(names.fold, key)} <= {*map(names.fold, own)}
    ]


def _key_columns(keys: Sequence[ForeignKey], table: str) -> set[str]:
    own = (k.columns for k in keys if k.table == table)
    return set[str]().union(*own, *(k.parent_columns for k in keys if k.parent == table))


def _typed(
    name: str, raw: RawTable, keyed: set[str], kinds: Mapping[str, Kind], options: ReadOptions
) -> Table:
    """Keys keep their spelling: "aB" and "Ab" may well name two rows."""
    own = {column.removeprefix(f"{name}."): kind for column, kind in kinds.items()}
    table = read(raw, options, kinds=own | dict.fromkeys(keyed, "text"))
    columns = dict(table.columns)
    for header in keyed:
        column = as_written(raw, header)
        ordered = column.kind in ORDERED
        columns[header] = column if ordered else Column("symbol", column.values, column.codes)
    return replace(table, columns=columns)
