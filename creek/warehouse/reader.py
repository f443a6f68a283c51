"""The one table reader: a file, a database, a DataFrame or a list of dicts into typed columns."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, get_args

import numpy as np
import pandas as pd

from creek.core import names, progress
from creek.core.arrays import Mask
from creek.core.errors import CreekError
from creek.warehouse.coded import FEW_VALUES
from creek.warehouse.column import FIRST_CODE, ORDERED, UNKNOWN_CODE, Column, Kind
from creek.warehouse.formats import frames
from creek.warehouse.formats.files import read_file
from creek.warehouse.kinds import codes, dates, durations, quantities
from creek.warehouse.kinds.hints import hint
from creek.warehouse.kinds.symbols import worded_column
from creek.warehouse.options import Notation, ReadOptions
from creek.warehouse.raw import RawColumn, RawTable, Site, rows_named
from creek.warehouse.sources.address import is_relational, local_path
from creek.warehouse.table import Table
from creek.warehouse.units.measures import Measures, StatedUnits, measures_of

Source = str | os.PathLike[str] | pd.DataFrame | Iterable[Mapping[Any, Any]] | RawTable


class _Known(NamedTuple):
    """What the caller says of the columns, by their folded names."""

    kinds: Mapping[str, Kind]
    strict: Collection[str]
    labels: Mapping[str, Collection[str]]
    units: Mapping[str, str]
    notations: Mapping[str, Notation]
    used: Collection[str] | None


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

    `needs` must be there; they pick the sheet and the header. `kinds` overrules inference. `id`
    is kept as it is written, and must be unique. `labels` are the names of intervals that may
    stand among a column's numbers, or its known symbols, which no comma divides. Cells such as
    "4 bar" are converted to their column's entry in `units`; an empty one allows no unit.
    `notations` are those of an earlier file, and hold unless this one's cells prove others.
    The `decision` column shows whether spellings such as "Co" and "CO" are different values.
    An ambiguous column is an error only if the caller `uses` it.
    A stray word among numbers is an error if their kind is given, unless the column is `lenient`.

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
    notes = list(raw.notes)
    used = None if uses is None else {names.fold(name) for name in (*uses, *needs)}
    headers = _headers(raw, used, notes)
    if needs and not headers:
        raise CreekError(f"{raw.origin} is empty. It needs a row for each case.")
    for name in needs:
        names.find("column", name, headers, raw.origin)
    forced = _by_key(raw.declared) | _by_key(kinds) | _by_key({} if id is None else {id: "text"})

    diagnoses = _diagnoses(raw, headers, decision)
    sites = [Site(raw.origin, header, raw.lines, notes, diagnoses) for header in headers]
    strict = forced.keys() - map(names.fold, lenient)
    known = _Known(forced, strict, _by_key(labels), _by_key(units), _by_key(notations), used)
    columns, found, settled = _typed(raw, sites, known, options)
    unread = _unread(raw, columns)
    table = Table(columns, raw.origin, raw.lines, tuple(notes), unread, found, settled)
    if id is not None:
        _check_ids(table, table.name(id))
    return table


def read_states(source: Source, options: ReadOptions, needs: Sequence[str] = ()) -> Table:
    """A table for a learner. Among a few numbers, a word such as "5more" is a value and no slip."""
    raw = raw_table(source, options, needs)
    table = read(raw, options, needs=needs, uses=())
    worded: dict[str, Kind] = {
        name: "symbol"
        for written, (name, column) in zip(raw.columns, table.columns.items(), strict=True)
        if isinstance(written, RawColumn)
        and column.kind in ORDERED
        and len(column.values) <= FEW_VALUES
        and written.filled[written.codes[column.codes == UNKNOWN_CODE]].any()
    }
    return read(raw, options, needs=needs, uses=(), kinds=worded) if worded else table


def _by_key(by_name: Mapping[str, Any]) -> dict[str, Any]:
    return {names.fold(name): value for name, value in by_name.items()}


def raw_table(source: Source, options: ReadOptions, needs: Sequence[str]) -> RawTable:
    """A source's cells, before their kinds are known."""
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
        from creek.warehouse.sources.flat import read_source

        return read_source(source, options)
    if options.table or options.query:
        raise CreekError(
            f"{Path(source).name} is one table, and --table and --query are for a database or a "
            "folder. Leave them out, or name the file's folder."
        )
    return read_file(local_path(source), options, needs)


def _headers(raw: RawTable, used: Collection[str] | None, notes: list[str]) -> list[str]:
    """A name of its own for every column."""
    headers = []
    seen: dict[str, int] = {}
    for position, written in enumerate(raw.headers, 1):
        header = written or f"column {position}"
        key = names.fold(header)
        if seen.setdefault(key, position) != position:
            both = f'columns {seen[key]} and {position} are both called "{header}"'
            if used is None or key in used:
                raise CreekError(
                    f"{raw.origin}: {both}. Rename one, or pass --header-row if the header is "
                    "another row."
                )
            header = f"{header} (column {position})"
            notes.append(f'{both}; the second is now "{header}". Rename one')
        headers.append(header)
    return headers


def _typed(
    table: RawTable, sites: Sequence[Site], known: _Known, options: ReadOptions
) -> tuple[dict[str, Column], dict[str, str], dict[str, Notation]]:
    """The columns, with the units and the notations of those that have one."""
    columns: dict[str, Column] = {}
    units: dict[str, str] = {}
    notations: dict[str, Notation] = {}
    pending = []
    for site, raw in zip(progress.track("reading columns", sites), table.columns, strict=True):
        key = names.fold(site.name)
        kind = known.kinds.get(key)
        stated = StatedUnits.of(site.name, known.units.get(key), table.units.get(site.name))
        if isinstance(raw, Column) and _keeps_its_type(raw, kind, site.name):
            columns[site.name] = stated.applied(raw, site)
            if raw.kind == "number" and (unit := stated.own or stated.bare):
                units[site.name] = unit
            continue
        raw = RawColumn.of_column(raw) if isinstance(raw, Column) else raw
        readings, measures = _quantities(raw, kind, stated, site)
        if readings:
            pending.append((site, raw, readings, measures))
        else:
            columns[site.name] = worded_column(raw, kind, site, known.labels.get(key, ()))

    # Numbers and dates come last, because one column may show how all of them are written.
    # A column that is written as it was before shows nothing new about its neighbours.
    shown = {
        notation
        for site, _, readings, _ in pending
        for notation in readings.proven
        if notation != known.notations.get(names.fold(site.name))
    }
    for site, raw, readings, measures in pending:
        key, kind = names.fold(site.name), readings.kind
        try:
            notation = quantities.settle(
                raw,
                readings,
                site,
                stated=options.notations,
                shown=shown,
                remembered=known.notations.get(key),
            )
            numbers = readings.read_as(notation)
            if measures and kind == "number":
                numbers = measures.converted(numbers, site, strict=key in known.strict)
                units[site.name] = measures.unit
        except quantities.AmbiguousError as doubt:
            if known.used is None or key in known.used or key in known.kinds:
                raise
            why = str(doubt).removeprefix(f"{site.origin}, ")
            site.note(f"{site.name} is kept as symbols, for it reads in two ways: {why}")
            columns[site.name] = worded_column(raw, "symbol", site)
            continue
        if notation:
            notations[site.name] = notation
        columns[site.name] = quantities.quantity_column(
            raw, kind, numbers, site, key in known.strict, known.labels.get(key, ())
        )
    for site in sites:
        if names.fold(site.name) not in known.kinds:
            dates.note_serials(columns[site.name], site)
    return {site.name: columns[site.name] for site in sites}, units, notations


def _keeps_its_type(column: Column, kind: Kind | None, header: str) -> bool:
    """Return whether a column that its source typed stays so. Numbers may be codes or dates."""
    if kind is not None:
        return kind == column.kind
    if column.kind != "number" or hint(header) in ("measurement", "duration"):
        return True
    return hint(header) is None and not dates.may_be_dates(column)


def _quantities(
    raw: RawColumn, kind: Kind | None, stated: StatedUnits, site: Site
) -> tuple[quantities.Readings | None, Measures | None]:
    """Return the readings of a column of numbers or dates, and the units in its cells."""
    if kind is None and not raw.lists:
        if dates.are_written_as_numbers(raw, site.name):
            kind = "date"
        elif not stated.bare and codes.are_codes(raw, site):
            return None, None
    measures = None
    if kind in (None, "number"):
        timed = durations.in_hours(raw, site.name, is_number=kind == "number", unit=stated.own)
        measures = measures_of(timed, kind, stated.own, stated.bare)
    return quantities.readings_of(measures.amounts if measures else raw, kind, site), measures


def _diagnoses(table: RawTable, headers: Sequence[str], name: str | None) -> RawColumn | None:
    if name is None:
        return None
    column = table.columns[headers.index(names.find("column", name, headers, table.origin))]
    return RawColumn.of_column(column) if isinstance(column, Column) else column


def _unread(table: RawTable, columns: Mapping[str, Column]) -> dict[str, Mask]:
    unread = {}
    for raw, (name, column) in zip(table.columns, columns.items(), strict=True):
        if isinstance(raw, RawColumn):
            unknown = column.codes == UNKNOWN_CODE
            if not raw.blank[raw.codes[unknown]].all():
                unread[name] = unknown & ~raw.blank[raw.codes]
    return unread


def _check_ids(table: Table, name: str) -> None:
    ids = table.columns[name]
    remedy = "Give each row an id of its own, or leave out --id to have the rows numbered."
    if (blank := table.lines[ids.codes < FIRST_CODE]).size:
        raise CreekError(f"{table.origin}, {rows_named(blank)}: the id {name} is blank. {remedy}")
    if (repeated := np.flatnonzero(ids.by_row(ids.frequencies > 1, False, False))).size:
        rows = table.lines[ids.codes == ids.codes[repeated[0]]]
        more = int((ids.frequencies > 1).sum()) - 1
        raise CreekError(
            f'{table.origin}, {rows_named(rows)}: the id {name} is "{ids[repeated[0]]}" in each'
            + (f", and {more:,} more repeat. " if more else ". ")
            + remedy
        )
