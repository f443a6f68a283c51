"""A table of queries, one a row."""

from __future__ import annotations

from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from creek.cases.model.attributes import for_reading
from creek.cases.model.records import is_id_or_status
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Finding, Query
from creek.cases.query.parsing import Stated, parse_query
from creek.core import names
from creek.core.errors import CreekError
from creek.core.messages import Note
from creek.warehouse.column import Cell, Column, Kind, spell
from creek.warehouse.kinds.column_notes import UNREAD
from creek.warehouse.kinds.quantities import PLACEHOLDERS
from creek.warehouse.options import ReadOptions
from creek.warehouse.raw import RawColumn
from creek.warehouse.reader import raw_table, read
from creek.warehouse.table import Table


def read_queries(
    snapshot: Snapshot, source: Any, options: ReadOptions, where: Stated = None
) -> list[Query]:
    """Return a query for each row, with the row's id if it has one.

    A blank is unknown. Columns that are no findings, such as the diagnosis, are passed over.
    """
    schema = snapshot.schema
    table = _read(snapshot, source, options)
    stated: dict[str, list[list[tuple[Finding, ...]]]] = {}
    narratives: list[list[str]] = [[""] * len(table)]
    for name, column in table.columns.items():
        if is_id_or_status(snapshot, name):
            continue
        try:
            attribute = snapshot.attribute(name)
        except CreekError as error:
            raise error.at(table.origin) from None
        if attribute.is_matched or attribute in schema.texts:
            _, firsts, by_row = np.unique(column.codes, return_index=True, return_inverse=True)
            parsed = {row: _parsed(snapshot, table, name, row) for row in sorted(firsts.tolist())}
            pieces = [parsed[row] for row in firsts.tolist()]
            if attribute.is_matched:
                spread = map([piece.findings for piece in pieces].__getitem__, by_row.tolist())
                stated.setdefault(attribute.id, []).append(list(spread))
            else:
                narratives.append([pieces[piece].text for piece in by_row.tolist()])

    # A query's findings are in the order of their attributes.
    columns = [[()] * len(table), *(column for key in sorted(stated) for column in stated[key])]
    findings = map(tuple, map(chain.from_iterable, zip(*columns, strict=True)))
    texts = ("\n".join(filter(None, row)) for row in zip(*narratives, strict=True))
    limits = parse_query(snapshot, where=where).where
    rows = zip(findings, texts, _ids(snapshot, table), strict=True)
    return [Query(found, text, limits, id=id_) for found, text, id_ in rows]


def _ids(snapshot: Snapshot, table: Table) -> list[str | None]:
    """Return each row's cell in the column that names cases. Queries may share an id."""
    for name, column in table.columns.items():
        if names.fold(name) == names.fold(snapshot.settings.id_column):
            return [None if cell is None else spell(column.kind, cell) for cell in column.cells()]
    return [None] * len(table)


def _parsed(snapshot: Snapshot, table: Table, name: str, row: int) -> Query:
    column = table.columns[name]
    try:
        return parse_query(snapshot, {name: _written(column.kind, column[row])})
    except CreekError as error:
        raise error.at(table.place(row)) from None


def _read(snapshot: Snapshot, source: Any, options: ReadOptions) -> Table:
    """Read the table, and keep any range, unit or interval among its numbers as it is written."""
    known = for_reading(snapshot.headers)
    used = [header for header, attribute in snapshot.headers.items() if attribute.is_matched]
    known["kinds"] |= dict.fromkeys(snapshot.headers.keys() - used, "text")
    known["kinds"][snapshot.settings.id_column] = "text"
    raw = raw_table(source, options, ())
    table = read(raw, options, uses=used, lenient=used, **known)
    # What is unread here is read below, as a query.
    notes = (note for note in table.notes if not (isinstance(note, Note) and note.kind == UNREAD))
    replace(table, notes=tuple(notes)).tell()
    columns = dict(table.columns)
    for written, (name, column) in zip(raw.columns, table.columns.items(), strict=True):
        if column.traits.is_ordered and name in table.unread and isinstance(written, RawColumn):
            held = column.cells()
            unread = table.unread[name] & ~written.among(PLACEHOLDERS)[written.codes]
            for row in np.flatnonzero(unread).tolist():
                held[row] = written.cell(row)
            columns[name] = Column.of(column.kind, held)
    return replace(table, columns=columns)


def _written(kind: Kind, cell: Cell) -> object:
    return spell(kind, cell) if kind == "date" and isinstance(cell, float) else cell
