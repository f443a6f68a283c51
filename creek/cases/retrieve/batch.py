"""A table of queries, one a row."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from creek import names
from creek.cases.attributes import Schema
from creek.cases.records import STATUS
from creek.cases.retrieve.parsing import Stated, parse_query
from creek.cases.retrieve.query import Query
from creek.cases.snapshot import Snapshot
from creek.errors import CreekError
from creek.warehouse import cells
from creek.warehouse.column import ORDERED, Cell, Column, Kind, spell
from creek.warehouse.options import ReadOptions
from creek.warehouse.quantities import PLACEHOLDERS
from creek.warehouse.raw import RawColumn
from creek.warehouse.reader import raw_table, read
from creek.warehouse.table import Table


def read_queries(
    snapshot: Snapshot, source: Any, options: ReadOptions, where: Stated = None
) -> list[Query]:
    """A blank is unknown. Columns that are no findings, such as the diagnosis, are passed over."""
    schema = snapshot.schema
    table = _read(schema, source, options)
    passed_over = {names.fold(snapshot.settings.id_column), STATUS, f"@{STATUS}"}
    parsed: list[tuple[Any, list[Query]]] = []
    for name, column in table.columns.items():
        if names.fold(name) in passed_over and not schema.get(name):
            continue
        try:
            attribute = snapshot.attribute(name)
        except CreekError as error:
            raise CreekError(f"{table.origin}: {error}") from error
        if not (attribute.is_matched or attribute in schema.texts):
            continue
        by_code = [Query()] * (int(column.codes.max(initial=0)) + 1)
        firsts = {code: row for row, code in reversed(list(enumerate(column.codes.tolist())))}
        for code, row in firsts.items():
            try:
                by_code[code] = parse_query(snapshot, {name: _written(column.kind, column[row])})
            except CreekError as error:
                raise CreekError(f"{table.place(row)}: {error}") from error
        parsed.append((column.codes.tolist(), by_code))

    limits, queries = parse_query(snapshot, where=where), []
    for row in range(len(table)):
        pieces = [by_code[codes[row]] for codes, by_code in parsed]
        findings = tuple(sorted(finding for piece in pieces for finding in piece.findings))
        text = "\n".join(piece.text for piece in pieces if not cells.is_blank(piece.text))
        queries.append(replace(limits, findings=findings, text=text))
    return queries


def _read(schema: Schema, source: Any, options: ReadOptions) -> Table:
    """The table, with any range, unit or interval among its numbers and dates kept as written."""
    kinds: dict[str, Kind] = {a.name: a.kind if a.is_matched else "text" for a in schema.ordered}
    used = [attribute.name for attribute in schema.matched]
    raw = raw_table(source, options, ())
    known: dict[str, Any] = {"kinds": kinds, "labels": schema.labels, "units": schema.units}
    table = read(raw, options, uses=used, lenient=used, **known)
    # What is unread here is read below, as a query.
    replace(table, notes=tuple(n for n in table.notes if " as unknown" not in n)).tell()
    columns = dict(table.columns)
    for written, (name, column) in zip(raw.columns, table.columns.items(), strict=True):
        if column.kind in ORDERED and name in table.unread and isinstance(written, RawColumn):
            held = column.cells()
            unread = table.unread[name] & ~written.among(PLACEHOLDERS)[written.codes]
            for row in np.flatnonzero(unread).tolist():
                held[row] = written.cell(row)
            columns[name] = Column.of(column.kind, held)
    return replace(table, columns=columns)


def _written(kind: Kind, cell: Cell) -> object:
    return spell(kind, cell) if kind == "date" and isinstance(cell, float) else cell
