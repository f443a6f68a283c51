"""The tables of a SQL database, read in chunks."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import sqlalchemy as sa
from sqlalchemy.engine.interfaces import ReflectedForeignKeyConstraint

from creek.core import progress
from creek.core.errors import CreekError
from creek.warehouse.keys import ForeignKey
from creek.warehouse.raw import RawColumn, RawTable, as_scalar, check_shape
from creek.warehouse.sources.connecting import require_one_read

CHUNK_ROWS = 20_000
"""So many rows are held as Python objects at a time."""

_KEYS_TO_PARTITIONS = sa.text("""
    SELECT copy.conname FROM pg_constraint copy
    JOIN pg_constraint own ON own.oid = copy.conparentid AND own.conrelid = copy.conrelid
    WHERE copy.conrelid = to_regclass(quote_ident(:table))""")
"""PostgreSQL copies a key to a partitioned table for each of the partitions."""

_STREAMED: dict[str, Any] = {"stream_results": True}
_AS_CELLS: dict[type, Any] = {
    list: lambda items: tuple(None if item is None else str(as_scalar(item)) for item in items),
    dict: as_scalar,
    memoryview: bytes,
    dt.timedelta: lambda span: span / dt.timedelta(days=1),
}


class SqlCatalog:
    """The tables that one connection can read. Nothing is looked at before it is needed."""

    def __init__(self, connection: sa.Connection, name: str) -> None:
        self.name = name
        self._connection = connection
        self._inspector = sa.inspect(connection)

    @cached_property
    def tables(self) -> list[str]:
        """The names of the tables and views."""
        found = {*self._inspector.get_table_names(), *self._inspector.get_view_names()}
        with suppress(NotImplementedError):  # Most databases have no materialized views.
            found.update(self._inspector.get_materialized_view_names())
        return sorted(found)

    def headers(self, table: str) -> Sequence[str]:
        """Return a table's columns."""
        nothing = sa.select(sa.text("*")).select_from(self._table(table)).where(sa.false())
        with self._connection.execute(nothing) as result:
            return list(result.keys())

    def primary_key(self, table: str) -> Sequence[str]:
        """Return the columns that name a row, if any do."""
        return self._inspector.get_pk_constraint(table)["constrained_columns"]

    def foreign_keys(self, table: str) -> list[ForeignKey]:
        """Return the keys that a table declares to others in this schema, in a fixed order."""
        known = {name.casefold() for name in self.tables}
        keys = (
            ForeignKey(table, (*k["constrained_columns"],), parent, self._referred(k))
            for k in self._declared_keys(table)
            if (parent := k["referred_table"]).casefold() in known and not k["referred_schema"]
        )
        return sorted(keys, key=str)

    def read(
        self,
        table: str,
        columns: Mapping[str, str] = {},
        where: str = "",
        joins: Sequence[ForeignKey] = (),
    ) -> RawTable:
        """Return a table in the order of its key.

        `columns` and `where` are SQL over it and `joins`.
        """
        headers = self.headers(table)
        main = joined = self._table(table, headers)
        named = {table: main}
        for key in joins:
            parent = named[key.parent] = self._table(key.parent, self.headers(key.parent))
            pairs = zip(key.columns, key.parent_columns, strict=True)
            on = (named[key.table].c[own] == parent.c[theirs] for own, theirs in pairs)
            joined = joined.outerjoin(parent, sa.and_(*on))
        conditions = [_expression(where)] if where else []
        count = sa.select(sa.func.count()).select_from(joined if where else main)
        total = self._connection.execute(count.where(*conditions)).scalar_one()
        check_shape(table, total, len(headers))

        defined = (_expression(sql).label(f"sql_{i}") for i, sql in enumerate(columns.values()))
        select = sa.select(main, *defined).select_from(joined).where(*conditions)
        select = select.order_by(*(main.c[name] for name in self.primary_key(table)))
        result = self._connection.execute(select, execution_options=_STREAMED)
        found = _fetched(result, table, [*headers, *columns], total)
        if columns and len(found.lines) != total:
            raise CreekError(
                f"with its columns in SQL, {table} has {len(found.lines):,} rows and not "
                f"{total:,}. Each must give one value a row: put an aggregate in a subquery, and "
                "join by keys that do not repeat."
            )
        return replace(found, notes=(*found.notes, *self._notes_on_other_schemas(table)))

    def query(self, sql: str) -> RawTable:
        """Return the rows of a query, which goes to the database as it is written."""
        require_one_read(sql)
        options = _STREAMED | {"no_parameters": True}
        result = self._connection.exec_driver_sql(sql, execution_options=options)
        return _fetched(result, "the query", list(result.keys()), None)

    def _referred(self, key: ReflectedForeignKeyConstraint) -> tuple[str, ...]:
        """Return the parent's columns. SQLite's key may name none, and its table in any case."""
        if key["referred_columns"]:
            return tuple(key["referred_columns"])
        parent = key["referred_table"].casefold()
        return tuple(self.primary_key(next(t for t in self.tables if t.casefold() == parent)))

    def _declared_keys(self, table: str) -> list[ReflectedForeignKeyConstraint]:
        keys = self._inspector.get_foreign_keys(table)
        if not keys or self._connection.dialect.name != "postgresql":
            return keys
        copies = set(self._connection.scalars(_KEYS_TO_PARTITIONS, {"table": table}))
        return [key for key in keys if key["name"] not in copies]

    def _notes_on_other_schemas(self, table: str) -> Iterator[str]:
        """Yield a note for each key that leads out of the schemas that are read."""
        for key in self._declared_keys(table):
            if schema := key["referred_schema"]:
                remedy = "join it in a view or a query"
                if self._connection.dialect.name == "postgresql":
                    path = f"{self._inspector.default_schema_name},{schema}"
                    remedy = f"add ?options=-csearch_path={path} to the URL"
                yield (
                    f"{', '.join(key['constrained_columns'])} refers to {schema}."
                    f"{key['referred_table']}, in another schema. To have its columns, {remedy}"
                )

    def _quoted(self, name: str) -> sa.quoted_name:
        # Where names are folded to upper case, as in Oracle, quotes would change their meaning.
        return sa.quoted_name(name, not self._connection.dialect.requires_name_normalize or None)

    def _table(self, name: str, headers: Sequence[str] = ()) -> sa.FromClause:
        """Return a table with untyped columns, so that cells arrive as the driver gives them."""
        return sa.table(self._quoted(name), *(sa.column(self._quoted(h)) for h in headers))


class DuckDbCatalog(SqlCatalog):
    """DuckDB lists its keys itself, since its SQLAlchemy dialect cannot reflect them."""

    def primary_key(self, table: str) -> Sequence[str]:
        """Return the columns that name a row, if any do."""
        return next((own for own, _, _ in self._constraints(table, "PRIMARY KEY")), [])

    def foreign_keys(self, table: str) -> list[ForeignKey]:
        """Return the keys that a table declares, in a fixed order."""
        keys = self._constraints(table, "FOREIGN KEY")
        return sorted((ForeignKey(table, (*a,), parent, (*b,)) for a, parent, b in keys), key=str)

    def _notes_on_other_schemas(self, table: str) -> Iterator[str]:
        """Yield nothing, since DuckDB allows no key into another schema."""
        yield from ()

    def _constraints(self, table: str, kind: str) -> Sequence[Any]:
        query = sa.text("""
            SELECT constraint_column_names, referenced_table, referenced_column_names
            FROM duckdb_constraints()
            WHERE schema_name = current_schema() AND table_name = :table AND constraint_type = :kind
        """)
        return self._connection.execute(query, {"table": table, "kind": kind}).all()


def _as_cell(value: object) -> object:
    return _AS_CELLS[type(value)](value) if type(value) in _AS_CELLS else value


def _expression(sql: str) -> sa.ColumnClause[Any]:
    bracketed = f"({sql}\n)"  # The SQL may end in a comment.
    require_one_read(f"SELECT {bracketed}")
    return sa.literal_column(bracketed)


def _fetched(
    result: sa.CursorResult[Any], origin: str, headers: list[str], total: int | None
) -> RawTable:
    """Fetch a result in chunks, keeping only each column's distinct values and their codes."""
    distinct: list[dict[object, int]] = [{} for _ in headers]
    codes = [[np.empty(0, np.int32)] for _ in headers]
    rows = 0
    progress.report(f"reading {origin}", 0, total)
    with result:
        for chunk in result.partitions(CHUNK_ROWS):
            rows += len(chunk)
            check_shape(origin, rows, len(headers))
            for values, index, own in zip(zip(*chunk, strict=True), distinct, codes, strict=True):
                if not _AS_CELLS.keys().isdisjoint(map(type, values)):
                    values = tuple(map(_as_cell, values))
                own.append(np.array([index.setdefault(v, len(index)) for v in values], np.int32))
            progress.report(f"reading {origin}", rows, total)
    columns = [
        RawColumn.of(index).take(np.concatenate(own))
        for index, own in zip(distinct, codes, strict=True)
    ]
    # Where all is text, as after SQLite's `.import`, that says nothing of any one column.
    if any(column.numeric.any() for column in columns):
        columns = [replace(column, declared_text=not column.numeric.any()) for column in columns]
    return RawTable(origin, headers, columns, np.arange(1, rows + 1))
