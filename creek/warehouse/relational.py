"""Several tables, and the foreign keys between them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Unpack

import numpy as np

from creek.core import names
from creek.core.arguments import checked
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.warehouse.column import UNKNOWN_CODE, Column, Kind
from creek.warehouse.keys import ForeignKey, Rows, as_written, matched_rows
from creek.warehouse.options import ReadKeywords, ReadOptions
from creek.warehouse.raw import RawTable
from creek.warehouse.reader import Source, raw_table, read
from creek.warehouse.sources.catalog import Catalog, Store, opened
from creek.warehouse.sources.folder import FolderCatalog
from creek.warehouse.sources.mapping import SourceMap, source_map
from creek.warehouse.table import Table

__all__ = ["ForeignKey", "Tables", "read_tables"]


@dataclass(frozen=True, eq=False)
class Tables:
    """Named tables and their keys. `main` is the one that has a row for each case."""

    tables: Mapping[str, Table]
    keys: tuple[ForeignKey, ...]
    main: str
    id: tuple[str, ...] = ()
    """The columns that name a main row, if the source says."""

    def __getitem__(self, spelling: str) -> Table:
        return self.tables[names.find("table", spelling, self.tables)]

    def parent_rows(self, key: ForeignKey) -> Rows:
        """Return, for each row of `key.table`, its row in `key.parent`; -1 if it has none.

        7, 7.0 and "7" are one key, and "007" is another. A parent's repeated key is an error.
        """
        child, parent = self.tables[key.table], self.tables[key.parent]
        own = [child.columns[name] for name in key.columns]
        theirs = [parent.columns[name] for name in key.parent_columns]
        return matched_rows(key, own, theirs, parent.lines)

    def key_columns(self, table: str) -> set[str]:
        """Return the columns of a table that are on either side of a key."""
        return _key_columns(self.keys, table)

    def deciding(self, spelling: str) -> tuple[Tables, str]:
        """Return the tables for learning a decision, which may be `TABLE.COLUMN`, and its name.

        The key that holds the decision would give it away, so it goes, with what only it reaches.
        """
        main, own = self.tables[self.main], [key for key in self.keys if key.table == self.main]
        looked_up = {f"{k.parent}.{c}": (k, c) for k in own for c in self.tables[k.parent].columns}
        name = names.find("column", spelling, [*main.columns, *looked_up], main.origin)
        columns, telling = dict(main.columns), [key for key in own if name in key.columns]
        if name not in columns:
            key, header = looked_up[name]
            column, telling = self.tables[key.parent].columns[header], [key]
            codes = np.append(column.codes, UNKNOWN_CODE)
            columns[name] = replace(column, codes=codes).take(self.parent_rows(key))
        if not telling:
            return self, name
        keys = [key for key in self.keys if key not in telling]
        gone = _key_columns(telling, self.main) - _key_columns(keys, self.main) - {name}
        tables = {table: self.tables[table] for table in _connected(self.main, keys)}
        tables[self.main] = replace(
            main, columns={h: c for h, c in columns.items() if h not in gone}
        )
        return Tables(tables, tuple(key for key in keys if key.table in tables), self.main), name


@checked
def read_tables(
    source: Mapping[Any, Source] | str | os.PathLike[str] | Tables,
    *,
    main: str | None = None,
    key: str | Sequence[str] | None = None,
    keys: Iterable[ForeignKey | str] = (),
    kinds: Mapping[str, Kind] = {},
    **reading: Unpack[ReadKeywords],
) -> Tables:
    """Read a dict of DataFrames, a folder, a database's URL or a mapping file.

    A database's own keys are read, and those of other sources are inferred from their names.

    Args:
        source: Tables by name, a folder, a database's URL or a mapping file.
        main: The table that has a row for each case.
        key: The column or columns by which every table that has them refers to `main`.
        keys: Other foreign keys, each written as `TABLE(A, B) -> PARENT(A, B)`.
        kinds: Kinds that overrule inference, by `COLUMN` or `TABLE.COLUMN`.
        **reading: How to read the files; see `ReadKeywords`.

    >>> cars = [{"train": "t2", "wheels": 2}, {"train": "t3", "wheels": 3}]
    >>> found = read_tables({"trains": [{"train": "t1"}, {"train": "t2"}], "cars": cars},
    ...                     main="trains", key="train")
    >>> print(*found.keys, found.parent_rows(found.keys[0]))
    cars(train) -> trains(train) [ 1 -1]
    """
    if isinstance(source, Tables):
        return replace(source, main=names.find("table", main or source.main, source.tables))
    options = ReadOptions(**reading)
    with _opened(source, options) as (store, mapping):
        catalog = Catalog.of(store, [*mapping.keys, *keys])
        main = catalog.table(main or mapping.table)
        catalog = Catalog.of(store, [*catalog.declared, *_shared_keys(store, main, key)])
        found = [foreign for name in store.tables for foreign in catalog.keys(name)]
        # A database may hold far more than this job needs; files are read already.
        wanted = store.tables if isinstance(store, FolderCatalog) else _connected(main, found)
        raws = {n: catalog.main_rows(n, mapping) if n == main else store.read(n) for n in wanted}
        id_ = tuple(mapping.id or store.primary_key(main))
    if unused := [field for field in ("pivot", "drop") if getattr(mapping, field)]:
        note = f"the mapping's {names.quoted(unused)} is not used where tables are kept apart"
        raws[main] = replace(raws[main], notes=(*raws[main].notes, note))
    found = [foreign for foreign in found if foreign.table in raws]
    tables = {
        name: _typed(name, raw, _key_columns(found, name), kinds, options)
        for name, raw in raws.items()
    }
    return Tables(tables, tuple(found), main, id_)


@contextmanager
def _opened(
    source: Mapping[Any, Source] | str | os.PathLike[str], options: ReadOptions
) -> Iterator[tuple[Store, SourceMap]]:
    if isinstance(source, Mapping):
        own = replace(options, table=None, query=None)
        raws = {str(n): replace(raw_table(t, own, ()), origin=str(n)) for n, t in source.items()}
        yield FolderCatalog("the dict", raws, options), SourceMap(source="", table=options.table)
        return
    if (mapping := source_map(source, options)).query:
        raise CreekError(
            "a query gives one table, and this needs several.",
            Phrase("Name one with {}.", Option("table")),
        )
    with opened(mapping.source, options) as store:
        yield store, mapping


def _shared_keys(store: Store, main: str, key: str | Sequence[str] | None) -> list[ForeignKey]:
    """Return a key to `main` from every other table that has the columns `key`."""
    shared = tuple(names.find("column", c, store.headers(main), main) for c in names.listed(key))
    return [
        ForeignKey(name, shared, main, shared)
        for name in (store.tables if shared else ())
        if name != main and {*map(names.fold, shared)} <= {*map(names.fold, store.headers(name))}
    ]


def _connected(main: str, keys: Sequence[ForeignKey]) -> list[str]:
    """Return the tables that keys join to `main`, in either direction."""
    reached, ends = {main}, [{key.table, key.parent} for key in keys]
    while more := {name for pair in ends if pair & reached for name in pair} - reached:
        reached |= more
    return sorted(reached)


def _key_columns(keys: Sequence[ForeignKey], table: str) -> set[str]:
    own = (k.columns for k in keys if k.table == table)
    return set[str]().union(*own, *(k.parent_columns for k in keys if k.parent == table))


def _typed(
    name: str, raw: RawTable, keyed: set[str], kinds: Mapping[str, Kind], options: ReadOptions
) -> Table:
    """Return a typed table whose keys keep their spelling: "aB" and "Ab" may name two rows."""
    own = {column.removeprefix(f"{name}."): kind for column, kind in kinds.items()}
    table = read(raw, options, kinds=own | dict.fromkeys(keyed, "text"))
    columns = dict(table.columns)
    for header in keyed:
        column = as_written(raw, header)
        ordered = column.traits.is_ordered
        columns[header] = column if ordered else Column("symbol", column.values, column.codes)
    return replace(table, columns=columns)
