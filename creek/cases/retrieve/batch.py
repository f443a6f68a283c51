"""A table of queries, one a row."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from creek import names
from creek.cases.records import STATUS
from creek.cases.retrieve.parsing import Stated, parse_query
from creek.cases.retrieve.query import Query
from creek.cases.snapshot import Snapshot
from creek.errors import CreekError
from creek.warehouse import cells
from creek.warehouse.column import Cell, Kind, spell
from creek.warehouse.options import ReadOptions
from creek.warehouse.reader import read


def read_queries(
    snapshot: Snapshot, source: Any, options: ReadOptions, where: Stated = None
) -> list[Query]:
    """A blank is unknown. Columns that are no findings, such as the diagnosis, are passed over."""
    schema = snapshot.schema
    # Numbers are left to inference, since a query may hold a range, a unit or an interval.
    kinds: dict[str, Kind] = {a.name: a.kind for a in schema.ordered if a.kind != "number"}
    kinds |= {a.name: "text" for a in schema.ordered if not a.is_matched}
    used = [attribute.name for attribute in schema.matched]
    table = read(source, options, kinds=kinds, uses=used)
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


def _written(kind: Kind, cell: Cell) -> object:
    return spell(kind, cell) if kind == "date" and isinstance(cell, float) else cell
