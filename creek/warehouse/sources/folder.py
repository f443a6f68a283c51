"""Tables that no database holds: the files of a folder, or DataFrames."""

from __future__ import annotations

import os
import re
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from creek.core.errors import CreekError
from creek.warehouse.column import Column, spell
from creek.warehouse.formats.files import read_file
from creek.warehouse.inference import Expectations, typed_table
from creek.warehouse.keys import ForeignKey, as_written, inferred_keys, named_key
from creek.warehouse.options import ReadOptions
from creek.warehouse.raw import RawTable

if TYPE_CHECKING:
    from creek.warehouse.sources.database import SqlCatalog

_TEXT = (".csv", ".tsv", ".tab", ".txt", ".asc", ".dat", ".arff", ".json", ".jsonl", ".ndjson")
_SUFFIXES = (*_TEXT, ".parquet", ".pq", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_NO_TABLES = (".", "~$", "readme", "license", "licence")
_WHOLE = re.compile(r"0|[1-9][0-9]{0,14}")
_ROW = " row"
"""No header starts with a space."""


def table_files(folder: Path) -> list[Path]:
    """Return the files of a folder that are read as tables."""
    paths = (path for path in sorted(folder.glob("*")) if path.suffix.lower() in _SUFFIXES)
    return [path for path in paths if not path.name.lower().startswith(_NO_TABLES)]


class FolderCatalog:
    """Files as tables, with the methods of a `SqlCatalog`. SQL runs on a copy in SQLite."""

    def __init__(self, name: str, raws: Mapping[str, RawTable], options: ReadOptions) -> None:
        self.name = name
        self.tables = list(raws)
        self._raws = raws
        self._options = options

    @classmethod
    def of(cls, folder: Path, options: ReadOptions) -> FolderCatalog:
        """Return a table for each file, named as the file is without its suffix."""
        if not os.path.isdir(folder):  # noqa: PTH112 (`is_dir` raises if the name is too long.)
            raise CreekError(f"there is no folder {folder}. Check the path.")
        raws: dict[str, RawTable] = {}
        for path in table_files(folder):
            if path.stem in raws:
                raise CreekError(f'{folder} has two files for "{path.stem}". Move one away.')
            raws[path.stem] = read_file(path, options)
        return cls(folder.absolute().name, raws, options)

    def headers(self, table: str) -> Sequence[str]:
        """Return a table's columns."""
        return self._raws[table].headers

    def primary_key(self, table: str) -> Sequence[str]:
        """Return a unique column that is called `id`, or after its table."""
        return [*filter(None, [named_key(table, self._raws[table])])]

    def foreign_keys(self, table: str) -> list[ForeignKey]:
        """Return the keys that a table seems to have."""
        return [key for key in self._keys if key.table == table]

    @cached_property
    def _keys(self) -> list[ForeignKey]:
        return list(inferred_keys(self._raws))

    def read(
        self,
        table: str,
        columns: Mapping[str, str] = {},
        where: str = "",
        joins: Sequence[ForeignKey] = (),
    ) -> RawTable:
        """Return a table as its file has it. `columns` and `where` are SQL over it and `joins`."""
        raw = self._raws[table]
        if not (columns or where):
            return raw
        sql = " ".join([table, *(key.parent for key in joins), *columns.values(), where])
        with self._copy(sql) as copy:
            found = copy.read(table, {**columns, _ROW: f"{_quoted(table)}._rowid_"}, where, joins)
        rows = np.array(as_written(found, _ROW).cells(), np.int64) - 1
        kept = [column.take(rows) for column in raw.columns]
        defined = found.columns[len(kept) : -1]
        headers = [*raw.headers, *columns]
        return replace(raw, headers=headers, columns=[*kept, *defined], lines=raw.lines[rows])

    def query(self, sql: str) -> RawTable:
        """Return the rows of a query over the tables."""
        with self._copy(sql) as copy:
            return copy.query(sql)

    @contextmanager
    def _copy(self, sql: str) -> Iterator[SqlCatalog]:
        """Copy the tables that `sql` may name into SQLite, in memory."""
        from creek.warehouse.sources.connecting import reported, sqlite_engine
        from creek.warehouse.sources.database import SqlCatalog

        memory = sqlite3.connect(":memory:")
        engine = sqlite_engine(memory)
        with reported(self.name, engine.url), engine.connect() as connection:
            for table in (name for name in self.tables if mentions(sql, name)):
                self._load(memory, table)
            memory.commit()
            memory.execute("PRAGMA query_only = ON")
            yield SqlCatalog(connection, self.name)

    def _load(self, memory: sqlite3.Connection, table: str) -> None:
        columns = typed_table(self._raws[table], self._options, Expectations(uses=())).columns
        name = _quoted(table)
        types = (
            f"{_quoted(header)} {'NUMERIC' if _is_numeric(column) else 'TEXT'}"
            for header, column in columns.items()
        )
        memory.execute(f"CREATE TABLE {name} ({', '.join(types)})")
        rows = zip(*map(_stored, columns.values()), strict=True)
        memory.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns))})", rows)
        for key in self.foreign_keys(table):
            memory.execute(f"CREATE INDEX {_quoted(str(key))} ON {name} ({_quoted(*key.columns)})")


def mentions(sql: str, table: str) -> bool:
    """Return whether SQL may name a table."""
    return table.casefold() in sql.casefold()


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _is_numeric(column: Column) -> bool:
    """Return whether SQL should compare a column as numbers, as it may codes that lose no digit."""
    if column.kind != "symbol":
        return column.kind == "number"
    return bool(len(column.values)) and all(map(_WHOLE.fullmatch, column.values))


def _stored(column: Column) -> list[str | None]:
    spelt = np.array([spell(column.kind, value) for value in column.values.tolist()], object)
    return column.by_row(spelt, None, None).tolist()
