"""Records that arrive to be retained: which are new, which are stored already, which clash."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import repeat
from typing import Any

import numpy as np

from creek.cases.model.casebase import Case, codes_in
from creek.cases.model.records import (
    STATUS,
    read_case,
    read_standing,
    read_table,
    record_from_items,
    record_notes,
    table_cases,
    table_columns,
)
from creek.cases.model.snapshot import Snapshot
from creek.core import names, progress
from creek.core.arrays import Ints, Mask
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.core.wording import some
from creek.editing.cases import differences, gives, has_no_cause, marked, status_after
from creek.editing.ingest.linkage import Linkage, earlier_versions, former_numbers
from creek.store.database import Database
from creek.warehouse import cells
from creek.warehouse.column import (
    FIRST_CODE,
    NOT_APPLICABLE,
    UNKNOWN_CODE,
    Absent,
    Column,
)
from creek.warehouse.jobs import joined_jobs
from creek.warehouse.options import ReadOptions
from creek.warehouse.reader import raw_table, read
from creek.warehouse.table import Table


@dataclass(frozen=True)
class Incoming:
    """The cases that arrive, as their records give them."""

    cases: list[Case]
    stated: list[bool]
    """For each case, whether its record gives its status."""
    place: Callable[[int], str] = lambda _: ""
    """Returns the start of an error about the case at a position, such as "record 3: "."""
    notes: tuple[str, ...] = ()
    unchanged: Sequence[str] = ()
    """The ids of a table's other rows, which say just what is stored and so are made no cases."""
    rows: Sequence[int] = ()
    """Each case's row, if they come from a table."""
    is_single: bool = False
    """Whether it is one record given by itself, and no table."""
    linked: Collection[str] = ()
    """The ids that `identified` gave to records that had none."""

    def only(self, positions: Sequence[int]) -> Incoming:
        """Return a copy with only the cases at these positions."""
        return replace(
            self,
            cases=[self.cases[position] for position in positions],
            stated=[self.stated[position] for position in positions],
            place=lambda i: self.place(positions[i]),
            rows=[self.rows[position] for position in positions] if self.rows else (),
        )


@dataclass(frozen=True)
class Triage:
    """The incoming cases, divided by what is to be done with them."""

    cases: list[Case] = field(default_factory=list)
    """The cases to store."""
    replaced: list[str] = field(default_factory=list)
    """The ids of the stored cases that some of those replace."""
    skipped: list[str] = field(default_factory=list)
    """The ids of the cases that are stored already, just as they came."""


def read_incoming(
    snapshot: Snapshot,
    source: Any,
    id_: str | None,
    status: str | None,
    options: ReadOptions,
    compared: Collection[str] | None = None,
) -> Incoming:
    """Read cases from a record or its items, a list of records, a DataFrame or a file.

    `status` overrides the records' own. A table's row is unchanged if a stored case agrees with it
    on the attributes `compared`, by default all.
    """
    if isinstance(source, list | tuple) and source and all(isinstance(i, str) for i in source):
        source = record_from_items(snapshot, source)
    if hasattr(source, "items") and not hasattr(source, "columns"):
        incoming = Incoming(
            [_read_record(snapshot, source)],
            [gives(snapshot, source, STATUS)],
            notes=record_notes(snapshot, [source]),
            is_single=True,
        )
    elif isinstance(source, list | tuple):
        incoming = _from_records(snapshot, source)
    else:
        compared = snapshot.schema.attributes if compared is None else compared
        overridden = id_ is not None or status is not None
        incoming = _from_table(snapshot, source, options, () if overridden else compared)
    if id_ is not None:
        if len(incoming.cases) != 1 or incoming.cases[0].id not in ("", str(id_).strip()):
            raise CreekError("an id can be given only to one record that has none. Leave it out.")
        incoming = replace(incoming, cases=[replace(incoming.cases[0], id=str(id_).strip())])
    if status is None:
        return incoming
    given = read_standing(snapshot, status, None).status
    cases = [marked(case, given) for case in incoming.cases]
    return replace(incoming, cases=cases, stated=[True] * len(cases))


def _read_record(snapshot: Snapshot, record: Any) -> Case:
    """Read one record as a case. A blank value means what it does in a file."""
    if not hasattr(record, "items"):
        raise CreekError(f"a case is a dict of attributes and values, not {record!r}.")
    case = read_case(snapshot, record)
    blank = (snapshot.get_attribute(str(k)) for k, v in record.items() if cells.is_blank(v))
    inapplicable = {a.id: NOT_APPLICABLE for a in blank if a and a.blank == "n/a"}
    return replace(case, cells={**inapplicable, **case.cells})


def _from_records(snapshot: Snapshot, records: Sequence[Any]) -> Incoming:
    cases = []
    for number, record in enumerate(progress.track("reading records", records), 1):
        try:
            cases.append(_read_record(snapshot, record))
        except CreekError as error:
            error.at(f"record {number}")
            raise
    stated = [gives(snapshot, record, STATUS) for record in records]
    notes = record_notes(snapshot, records)
    return Incoming(cases, stated, lambda i: f"record {i + 1}: ", notes, is_single=len(cases) == 1)


def _from_table(
    snapshot: Snapshot, source: Any, options: ReadOptions, compared: Collection[str]
) -> Incoming:
    """Read the rows of a file or a DataFrame as cases.

    A stray word among numbers is unknown, with a note, wherever `build` would take it so.

    Among a finding's numbers any other is an error, unless its row is stored already.
    """
    raw = raw_table(source, options, ())
    lenient = [header for header, a in snapshot.headers.items() if a.role == "detail"]
    with contextlib.suppress(CreekError):
        table = read_table(snapshot, raw, options, ids=False, lenient=lenient)
        return _table_cases(snapshot, table, compared)

    table = read_table(snapshot, raw, options, ids=False, lenient=[*snapshot.headers])
    incoming = _table_cases(snapshot, table, compared)
    for header, as_built in read(raw, options, uses=()).columns.items():
        ours = table.columns[header]
        if np.array_equal(ours.codes == UNKNOWN_CODE, as_built.codes == UNKNOWN_CODE):
            lenient.append(header)
    records = [replace(case, id="") for case in incoming.cases]
    stored = Linkage(snapshot, records, compared or snapshot.schema.attributes, {}).equal()
    if len(new_rows := np.delete(incoming.rows, list(stored))):
        # This reading is only for its error, which names the first cell that cannot be excused.
        columns = [column.take(new_rows) for column in raw.columns]
        new = replace(raw, columns=columns, lines=raw.lines[new_rows])
        read_table(snapshot, new, options, ids=False, lenient=lenient)
    return incoming


def _table_cases(snapshot: Snapshot, table: Table, compared: Collection[str]) -> Incoming:
    lines, table = table.lines, _with_jobs_joined(snapshot, table)
    columns, stated = table_columns(snapshot, table), np.zeros(len(table), np.bool_)
    for name, column in table.columns.items():
        if gives(snapshot, {name: name}, STATUS):
            stated |= column.codes != UNKNOWN_CODE
    stored = _stored_rows(snapshot, table)
    unchanged = _unchanged_rows(snapshot, columns, stored, compared) & ~stated
    rows = np.flatnonzero(~unchanged)
    return Incoming(
        table_cases(snapshot, table, columns, rows),
        stated[rows].tolist(),
        lambda i: f"{table.place(rows[i])}: ",
        table.notes,
        snapshot.cases.id_array[stored[unchanged]].tolist(),
        np.flatnonzero(np.isin(lines, table.lines))[rows].tolist(),
    )


def _with_jobs_joined(snapshot: Snapshot, table: Table) -> Table:
    """Return a table with a row for each job, if the base was built so and the rows have ids."""
    id_column = names.fold(snapshot.settings.id_column)
    job = next((header for header in table.columns if names.fold(header) == id_column), None)
    if not (snapshot.settings.join_rows and job):
        return table
    known = {header: a for header in table.columns if (a := snapshot.get_attribute(header))}
    holders = {attribute.holds: header for header, attribute in known.items()}
    closing = [header for header, a in known.items() if a.role in ("diagnosis", "outcome")]
    return joined_jobs(
        table,
        job,
        date=holders.get("date"),
        cost=holders.get("cost"),
        steps=[header for header, attribute in known.items() if attribute.role == "solution"],
        last=[*closing, *(h for h in table.columns if gives(snapshot, {h: h}, STATUS))],
    )


def _stored_rows(snapshot: Snapshot, table: Table) -> Ints:
    """Return the stored row of each table row's id, or -1 for a new or a repeated id."""
    for name, ids in table.columns.items():
        if names.fold(name) == names.fold(snapshot.settings.id_column):
            rows = np.fromiter(map(snapshot.cases.rows.get, ids.values, repeat(-1)), np.int64)
            return ids.by_row(np.where(ids.frequencies == 1, rows, -1), -1, -1)
    return np.full(len(table), -1)


def _unchanged_rows(
    snapshot: Snapshot, columns: Mapping[str, Column], stored: Ints, compared: Collection[str]
) -> Mask:
    """Return a mask of the rows that hold a finding, and equal the cases in their `stored` rows."""
    same, has_finding = stored >= 0, np.zeros(len(stored), np.bool_)
    findings = {attribute.id for attribute in (*snapshot.schema.matched, *snapshot.schema.texts)}
    if not same.any():
        return same
    for key in progress.track("comparing records", [*compared]):
        old = snapshot.cases.columns[key]
        codes = old.codes[stored]
        same &= codes == (codes_in(old, columns[key]) if key in columns else UNKNOWN_CODE)
        has_finding |= (codes >= FIRST_CODE) & (key in findings)
    return same & has_finding


def identified(
    database: Database,
    snapshot: Snapshot,
    incoming: Incoming,
    compared: Collection[str],
    *,
    removed: bool,
) -> tuple[Incoming, set[str]]:
    """Give the records that have no id those of the stored cases that they are.

    Also return the ids of those that bring no news: each equals its case, or what that once was.
    A record can be a case that is no longer stored only if `removed` is true.
    """
    versions = earlier_versions(database, snapshot, removed=removed)
    linkage = Linkage(snapshot, incoming.cases, compared, versions, incoming.unchanged)
    equal = linkage.equal()
    ids = equal | linkage.completed(former_numbers(database, snapshot))
    cases = [
        replace(case, id=ids[i]) if i in ids else case for i, case in enumerate(incoming.cases)
    ]
    return replace(incoming, cases=cases, linked=set(ids.values())), set(equal.values())


def triage(snapshot: Snapshot, incoming: Incoming, *, replacing: bool) -> Triage:
    """Give each case its id and status. One that cannot be stored refuses them all."""
    numbers = snapshot.cases.free_ids(case.id for case in incoming.cases)
    result, met = Triage(skipped=list(incoming.unchanged)), dict[str, Case]()
    for i, case in enumerate(progress.track("sorting records", incoming.cases)):
        case = replace(case, id=case.id or next(numbers))
        old = met.get(case.id) or snapshot.cases.get(case.id)
        case = _spelt_as(snapshot, case, old) if old else case
        case = _with_standing(snapshot, case, old, stated=incoming.stated[i])
        if case == old:
            result.skipped.append(case.id)
        elif old and case.id in incoming.linked and not replacing:
            raise CreekError(
                f'{incoming.place(i)}this has no id, and looks like case "{case.id}", but differs: '
                f"{some(differences(snapshot, old, case))}. Nothing was retained.",
                Phrase("If these are the stored cases, {pass} {}.", Option("replace", True)),
                Phrase("If they are all new ones, {pass} {}.", Option("repeats", True)),
            )
        else:
            _refuse_unstorable(
                snapshot, case, old, incoming.place(i), twice=case.id in met, replacing=replacing
            )
            result.cases.append(case)
            if old:
                result.replaced.append(case.id)
        met[case.id] = case
    return result


def _spelt_as(snapshot: Snapshot, case: Case, old: Case) -> Case:
    """Return the case with the stored spelling of each cell that says the same.

    A reader picks a value's spelling by its whole column, so two files may differ in that alone.
    """

    def same(key: str, cell: object, stored: object) -> bool:
        if stored is NOT_APPLICABLE:
            return cells.means_not_applicable(cell)
        symbols = snapshot.schema[key].traits.is_symbolic
        return symbols and names.fold(str(cell)) == names.fold(str(stored))

    shared = ((k, cell, old.cells[k]) for k, cell in case.cells.items() if k in old.cells)
    spelt = {k: stored for k, cell, stored in shared if cell != stored and same(k, cell, stored)}
    return replace(case, cells={**case.cells, **spelt})


def _with_standing(snapshot: Snapshot, case: Case, old: Case | None, *, stated: bool) -> Case:
    """Return the case with its status and relevance, as stored if the record gives none."""
    status = case.standing.status
    if old and not stated:
        status = status_after(snapshot, old, case)
    elif not stated and has_no_cause(snapshot, case):
        status = "open"
    if old and not case.standing.relevance:
        case = replace(case, standing=old.standing)
    return case if status == case.standing.status else marked(case, status)


def _refuse_unstorable(
    snapshot: Snapshot, case: Case, old: Case | None, place: str, *, twice: bool, replacing: bool
) -> None:
    """Refuse a case that clashes with the `old` one of its id, or that no query could find."""
    if old and (twice or not replacing):
        changes = some(differences(snapshot, old, case))
        if twice:
            raise CreekError(
                f'{place}case "{case.id}" comes twice, and differs: {changes}.', "Keep one of them."
            )
        raise CreekError(
            f'{place}case "{case.id}" is stored already, and differs: {changes}. '
            "Nothing was retained.",
            Phrase("Give another id, or {pass} {}.", Option("replace", True)),
        )
    if not has_findings(snapshot, case):
        raise CreekError(
            f"{place}the case has no findings, so no query could find it.",
            "Give it some, or leave it out.",
        )


def has_findings(snapshot: Snapshot, case: Case) -> bool:
    """Return whether any query could find a case."""
    findings = (case.cells.get(a.id) for a in (*snapshot.schema.matched, *snapshot.schema.texts))
    return not all(cell is None or isinstance(cell, Absent) for cell in findings)
