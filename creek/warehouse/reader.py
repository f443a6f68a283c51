"""The one table reader: a file, a database, a DataFrame or a list of dicts into typed columns."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

import numpy as np
import pandas as pd

from creek.core import names
from creek.core.arguments import checked
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.warehouse.coded import FEW_VALUES
from creek.warehouse.column import FIRST_CODE, UNKNOWN_CODE, Kind
from creek.warehouse.formats import frames
from creek.warehouse.formats.files import read_file
from creek.warehouse.inference import Expectations, typed_table
from creek.warehouse.options import Notation, ReadOptions
from creek.warehouse.raw import RawColumn, RawTable, rows_named
from creek.warehouse.sources.address import is_relational, local_path
from creek.warehouse.table import Table

Source = str | os.PathLike[str] | pd.DataFrame | Iterable[Mapping[Any, Any]] | RawTable


@checked
def read(
    source: Source,
    options: ReadOptions = ReadOptions(),  # noqa: B008
    *,
    needs: Sequence[str] = (),
    kinds: Mapping[str, Kind] = {},
    id: str | None = None,
    labels: Mapping[str, Collection[str]] = {},
    units: Mapping[str, str] = {},
    notations: Mapping[str, Notation] = {},
    decision: str | None = None,
    uses: Collection[str] | None = None,
    lenient: Collection[str] = (),
) -> Table:
    """Read a table, and give each column its kind.

    Args:
        source: A file, a folder, a database's URL, a mapping file, a DataFrame or a list of dicts.
        options: What the file does not say about itself, such as its sheet or decimal mark.
        needs: Columns that must be there. They also pick the sheet and the header row.
        kinds: By column, a kind that overrules inference.
        id: The column that names each row. It is kept as it is written, and must be unique.
        labels: By column, the names of intervals that may stand among its numbers, or its known
            symbols, which no comma divides.
        units: By column, the unit that cells such as "4 bar" are converted to. An empty one
            allows no unit.
        notations: By column, the decimal mark or the order of dates in an earlier file. It holds
            unless this file's cells prove another.
        decision: The column of diagnoses, which shows whether spellings such as "Co" and "CO"
            are different values.
        uses: The columns in which an ambiguous cell is an error; all by default.
        lenient: Columns of a given kind in which a stray word is read as unknown, not refused.

    >>> table = read([{"year": "1972", "fault": "Leak"}, {"year": "UNKNOWN", "fault": "leak "}])
    >>> {name: column.cells() for name, column in table.columns.items()}
    {'year': [1972.0, None], 'fault': ['Leak', 'Leak']}
    >>> table.notes  # doctest: +NORMALIZE_WHITESPACE
    ('fault is read with "leak" as "Leak". If they are different values, rename them',
     'year is read as numbers, and "UNKNOWN" (row 2) as unknown')
    """
    needs = [*needs, *([] if id is None else [id])]
    for kind in kinds.values():
        if kind not in get_args(Kind):
            raise names.unknown_name("kind", kind, get_args(Kind))
    raw = raw_table(source, options, needs).under_known_headers(units, keep=needs)
    if id is not None:
        kinds = {name: k for name, k in kinds.items() if name != id} | {id: "text"}
    used = None if uses is None else [*uses, *needs]
    expected = Expectations(kinds, labels, units, notations, used, lenient)
    table = typed_table(raw, options, expected, needs=needs, decision=decision)
    if id is not None:
        _check_ids(table, table.name(id))
    return table


def read_states(source: Source, options: ReadOptions, needs: Sequence[str] = ()) -> Table:
    """Read a table for a miner, in which a word such as "5more" among few numbers is a value."""
    raw = raw_table(source, options, needs)
    table = read(raw, options, needs=needs, uses=())
    worded: dict[str, Kind] = {
        name: "symbol"
        for written, (name, column) in zip(raw.columns, table.columns.items(), strict=True)
        if isinstance(written, RawColumn)
        and column.traits.is_ordered
        and len(column.values) <= FEW_VALUES
        and written.filled[written.codes[column.codes == UNKNOWN_CODE]].any()
    }
    return read(raw, options, needs=needs, uses=(), kinds=worded) if worded else table


def raw_table(source: Source, options: ReadOptions, needs: Sequence[str]) -> RawTable:
    """Return the cells of any source, before their kinds are known."""
    if isinstance(source, RawTable):
        return source
    if isinstance(source, pd.DataFrame):
        return frames.read_frame(source)
    if not isinstance(source, str | os.PathLike):
        if isinstance(source, Mapping) or not isinstance(source, Iterable):
            raise CreekError(
                f"cannot read a table from a {type(source).__name__}. "
                "Pass a path, a DataFrame or a list of dicts."
            )
        return frames.read_records(source)
    if is_relational(source):
        # Databases and mapping files need libraries that are slow to import.
        from creek.warehouse.sources.flat import read_source

        return read_source(source, options)
    if options.table or options.query:
        raise CreekError(
            Phrase(
                "{} is one table, and {} and {} are for a database or a folder.",
                Path(source).name,
                Option("table"),
                Option("query"),
            ),
            "Leave them out, or name the file's folder.",
        )
    return read_file(local_path(source), options, needs)


def _check_ids(table: Table, name: str) -> None:
    """Refuse a column of ids in which one is blank or repeated."""
    ids = table.columns[name]
    remedy = Phrase(
        "Give each row an id of its own, or leave out {} to have the rows numbered.", Option("id")
    )
    if (blank := table.lines[ids.codes < FIRST_CODE]).size:
        raise CreekError(f"{table.origin}, {rows_named(blank)}: the id {name} is blank.", remedy)
    if (repeated := np.flatnonzero(ids.by_row(ids.frequencies > 1, False, False))).size:
        rows = table.lines[ids.codes == ids.codes[repeated[0]]]
        more = int((ids.frequencies > 1).sum()) - 1
        others = f", and {more:,} more repeat" if more else ""
        cause = f'the id {name} is "{ids[repeated[0]]}" in each{others}.'
        raise CreekError(f"{table.origin}, {rows_named(rows)}: {cause}", remedy)
