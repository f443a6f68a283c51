"""Type inference: from the raw cells of a table to a typed column for each header."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from creek.core import names, progress
from creek.core.arrays import Mask
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.warehouse.column import UNKNOWN_CODE, Column, Kind
from creek.warehouse.kinds import codes, dates, durations, quantities
from creek.warehouse.kinds.hints import hint
from creek.warehouse.kinds.symbols import worded_column
from creek.warehouse.options import Notation, ReadOptions
from creek.warehouse.raw import RawColumn, RawTable, Site
from creek.warehouse.table import Table
from creek.warehouse.units.measures import Measures, StatedUnits, measures_of


class Expectations(NamedTuple):
    """What the caller knows of the columns, by name. `reader.read` describes each field."""

    kinds: Mapping[str, Kind] = {}
    labels: Mapping[str, Collection[str]] = {}
    units: Mapping[str, str] = {}
    notations: Mapping[str, Notation] = {}
    uses: Collection[str] | None = None
    lenient: Collection[str] = ()


class _ByKey(NamedTuple):
    """The expectations by folded name, with the kinds that the source declares among them."""

    kinds: Mapping[str, Kind]
    strict: Collection[str]
    labels: Mapping[str, Collection[str]]
    units: Mapping[str, str]
    notations: Mapping[str, Notation]
    used: Collection[str] | None


def typed_table(
    raw: RawTable,
    options: ReadOptions,
    expected: Expectations,
    *,
    needs: Sequence[str] = (),
    decision: str | None = None,
) -> Table:
    """Return the table with each column read as its expected kind, or else as it seems to be."""
    notes = list(raw.notes)
    used = None if expected.uses is None else set(map(names.fold, expected.uses))
    headers = _headers(raw, used, notes)
    if needs and not headers:
        raise CreekError(f"{raw.origin} is empty. It needs a row for each case.")
    for name in needs:
        names.find("column", name, headers, raw.origin)
    kinds = _by_key(raw.declared) | _by_key(expected.kinds)
    known = _ByKey(
        kinds=kinds,
        strict=kinds.keys() - map(names.fold, expected.lenient),
        labels=_by_key(expected.labels),
        units=_by_key(expected.units),
        notations=_by_key(expected.notations),
        used=used,
    )
    diagnoses = _diagnoses(raw, headers, decision)
    sites = [Site(raw.origin, header, raw.lines, notes, diagnoses) for header in headers]
    columns, units, notations = _typed_columns(raw, sites, known, options)
    unread = _unread(raw, columns)
    return Table(columns, raw.origin, raw.lines, tuple(notes), unread, units, notations)


def _by_key(by_name: Mapping[str, Any]) -> dict[str, Any]:
    return {names.fold(name): value for name, value in by_name.items()}


def _headers(raw: RawTable, used: Collection[str] | None, notes: list[str]) -> list[str]:
    """Return a distinct name for every column. A repeated header that is `used` is an error."""
    headers = []
    seen: dict[str, int] = {}
    for position, written in enumerate(raw.headers, 1):
        header = written or f"column {position}"
        key = names.fold(header)
        if seen.setdefault(key, position) != position:
            both = f'columns {seen[key]} and {position} are both called "{header}"'
            if used is None or key in used:
                raise CreekError(
                    f"{raw.origin}: {both}.",
                    Phrase(
                        "Rename one, or {pass} {} if the header is another row.",
                        Option("header_row"),
                    ),
                )
            header = f"{header} (column {position})"
            notes.append(f'{both}; the second is now "{header}". Rename one')
        headers.append(header)
    return headers


def _typed_columns(
    table: RawTable, sites: Sequence[Site], known: _ByKey, options: ReadOptions
) -> tuple[dict[str, Column], dict[str, str], dict[str, Notation]]:
    """Return the typed columns, with the units and the notations of those that have one."""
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
            if raw.traits.has_unit and (unit := stated.own or stated.bare):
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
        must_be_clear = known.used is None or key in known.used or key in known.kinds
        # A doubt about any other column becomes a note, which need not name the file again.
        doubted = site if must_be_clear else replace(site, origin="")
        try:
            notation = quantities.settle(
                raw,
                readings,
                doubted,
                stated=options.notations,
                shown=shown,
                remembered=known.notations.get(key),
            )
            numbers = readings.read_as(notation)
            if measures and kind == "number":
                numbers = measures.converted(numbers, doubted, strict=key in known.strict)
                units[site.name] = measures.unit
        except quantities.AmbiguousError as doubt:
            if must_be_clear:
                raise
            why = doubt.note
            cause = Phrase(
                "{} is kept as symbols, for it reads in two ways: {}", site.name, why.cause
            )
            site.note(cause, *why.remedies)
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
    """Return the raw cells of the decision column, if one is named."""
    if name is None:
        return None
    column = table.columns[headers.index(names.find("column", name, headers, table.origin))]
    return RawColumn.of_column(column) if isinstance(column, Column) else column


def _unread(table: RawTable, columns: Mapping[str, Column]) -> dict[str, Mask]:
    """Return, by column, the rows that are unknown although they were not blank."""
    unread = {}
    for raw, (name, column) in zip(table.columns, columns.items(), strict=True):
        if isinstance(raw, RawColumn):
            unknown = column.codes == UNKNOWN_CODE
            if not raw.blank[raw.codes[unknown]].all():
                unread[name] = unknown & ~raw.blank[raw.codes]
    return unread
