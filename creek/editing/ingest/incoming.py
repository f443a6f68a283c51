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
from creek.core.wording import some
from creek.editing.cases import differences, gives, is_undiagnosed, marked, status_after
from creek.editing.ingest.linkage import Linkage, earlier_versions, former_numbers
from creek.store.database import Database
from creek.warehouse import cells
from creek.warehouse.column import (
    FIRST_CODE,
    MANY_VALUED,
    NOT_APPLICABLE,
    UNKNOWN_CODE,
    Absent,
    Column,
)
from creek.warehouse.options import ReadOptions
from creek.warehouse.reader import raw_table, read
from creek.warehouse.table import Table


@dataclass(frozen=True)
class Arrivals:
    """Cases as their records give them. `stated` says whose status is given, not assumed."""

    cases: list[Case]
    stated: list[bool]
    place: Callable[[int], str] = lambda _: ""
    notes: tuple[str, ...] = ()
    unchanged: Sequence[str] = ()
    """The ids of a table's other rows, which say just what is stored and so are made no cases."""
    rows: Sequence[int] = ()
    """Each case's row, if they come from a table."""
    is_single: bool = False
    """Whether it is one record given by itself, and no table."""
    linked: Collection[str] = ()
    """The ids that `identified` gave to records that had none."""

    def only(self, positions: Sequence[int]) -> Arrivals:
        """Return the arrivals with only the cases at these positions."""
        return replace(
            self,
            cases=[self.cases[position] for position in positions],
            stated=[self.stated[position] for position in positions],
            place=lambda i: self.place(positions[i]),
            rows=[self.rows[position] for position in positions] if self.rows else (),
        )


@dataclass(frozen=True)
class Sorted:
    """The cases to store; the ids of those that they replace; and of those stored already."""

    cases: list[Case] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


def read_arrivals(
    snapshot: Snapshot,
    source: Any,
    id_: str | None,
    status: str | None,
    options: ReadOptions,
    compared: Collection[str] | None = None,
) -> Arrivals:
    """From a record or its items, a list of records, a DataFrame or a file.

    `status` overrides the records' own. A table's row is unchanged if a stored case agrees with it
    on the attributes `compared`, by default all.
    """
    if isinstance(source, list | tuple) and source and all(isinstance(i, str) for i in source):
        source = record_from_items(snapshot, source)
    if hasattr(source, "items") and not hasattr(source, "columns"):
        arrivals = Arrivals(
            [_case(snapshot, source)],
            [gives(snapshot, source, STATUS)],
            notes=record_notes(snapshot, [source]),
            is_single=True,
        )
    elif isinstance(source, list | tuple):
        arrivals = _of_records(snapshot, source)
    else:
        compared = snapshot.schema.attributes if compared is None else compared
        overridden = id_ is not None or status is not None
        arrivals = _of_table(snapshot, source, options, () if overridden else compared)
    if id_ is not None:
        if len(arrivals.cases) != 1 or arrivals.cases[0].id not in ("", str(id_).strip()):
            raise CreekError("an id can be given only to one record that has none. Leave it out.")
        arrivals = replace(arrivals, cases=[replace(arrivals.cases[0], id=str(id_).strip())])
    if status is None:
        return arrivals
    given = read_standing(snapshot, status, None).status
    cases = [marked(case, given) for case in arrivals.cases]
    return replace(arrivals, cases=cases, stated=[True] * len(cases))


def _case(snapshot: Snapshot, record: Any) -> Case:
    """A value that is given but blank means what it does in a file."""
    if not hasattr(record, "items"):
        raise CreekError(f"a case is a dict of attributes and values, not {record!r}.")
    case = read_case(snapshot, record)
    blank = (snapshot.get_attribute(str(k)) for k, v in record.items() if cells.is_blank(v))
    inapplicable = {a.id: NOT_APPLICABLE for a in blank if a and a.blank == "n/a"}
    return replace(case, cells={**inapplicable, **case.cells})


def _of_records(snapshot: Snapshot, records: Sequence[Any]) -> Arrivals:
    cases = []
    for number, record in enumerate(progress.track("reading records", records), 1):
        try:
            cases.append(_case(snapshot, record))
        except CreekError as error:
            raise type(error)(f"record {number}: {error}") from error
    stated = [gives(snapshot, record, STATUS) for record in records]
    notes = record_notes(snapshot, records)
    return Arrivals(cases, stated, lambda i: f"record {i + 1}: ", notes, is_single=len(cases) == 1)


def _of_table(
    snapshot: Snapshot, source: Any, options: ReadOptions, compared: Collection[str]
) -> Arrivals:
    """A stray word among numbers is unknown, with a note, wherever `build` would take it so.

    Among a finding's numbers any other is an error, unless its row is stored already.
    """
    raw = raw_table(source, options, ())
    lenient = [header for header, a in snapshot.headers.items() if a.role == "detail"]
    with contextlib.suppress(CreekError):
        table = read_table(snapshot, raw, options, ids=False, lenient=lenient)
        return _tabled(snapshot, table, compared)

    table = read_table(snapshot, raw, options, ids=False, lenient=[*snapshot.headers])
    arrivals = _tabled(snapshot, table, compared)
    for header, as_built in read(raw, options, uses=()).columns.items():
        ours = table.columns[header]
        if np.array_equal(ours.codes == UNKNOWN_CODE, as_built.codes == UNKNOWN_CODE):
            lenient.append(header)
    records = [replace(case, id="") for case in arrivals.cases]
    stored = Linkage(snapshot, records, compared or snapshot.schema.attributes, {}).equal()
    if len(new_rows := np.delete(arrivals.rows, list(stored))):
        # This reading is only for its error, which names the first cell that cannot be excused.
        columns = [column.take(new_rows) for column in raw.columns]
        new = replace(raw, columns=columns, lines=raw.lines[new_rows])
        read_table(snapshot, new, options, ids=False, lenient=lenient)
    return arrivals


def _tabled(snapshot: Snapshot, table: Table, compared: Collection[str]) -> Arrivals:
    columns, stated = table_columns(snapshot, table), np.zeros(len(table), np.bool_)
    for name, column in table.columns.items():
        if gives(snapshot, {name: name}, STATUS):
            stated |= column.codes != UNKNOWN_CODE
    stored = _stored_rows(snapshot, table)
    unchanged = _agreeing(snapshot, columns, stored, compared) & ~stated
    rows = np.flatnonzero(~unchanged)
    return Arrivals(
        table_cases(snapshot, table, columns, rows),
        stated[rows].tolist(),
        lambda i: f"{table.place(rows[i])}: ",
        table.notes,
        snapshot.cases.id_array[stored[unchanged]].tolist(),
        rows.tolist(),
    )


def _stored_rows(snapshot: Snapshot, table: Table) -> Ints:
    """For each of a table's rows, that of the case with its id; -1 for a new or a repeated id."""
    for name, ids in table.columns.items():
        if names.fold(name) == names.fold(snapshot.settings.id_column):
            rows = np.fromiter(map(snapshot.cases.rows.get, ids.values, repeat(-1)), np.int64)
            return ids.by_row(np.where(ids.frequencies == 1, rows, -1), -1, -1)
    return np.full(len(table), -1)


def _agreeing(
    snapshot: Snapshot, columns: Mapping[str, Column], stored: Ints, compared: Collection[str]
) -> Mask:
    """Which rows hold a finding, and the same cells as the cases in their `stored` rows."""
    same, has_finding = stored >= 0, np.zeros(len(stored), np.bool_)
    findings = {attribute.id for attribute in (*snapshot.schema.matched, *snapshot.schema.texts)}
    for key in progress.track("comparing records", [*compared] if same.any() else []):
        old = snapshot.cases.columns[key]
        codes = old.codes[stored]
        same &= codes == (codes_in(old, columns[key]) if key in columns else UNKNOWN_CODE)
        has_finding |= (codes >= FIRST_CODE) & (key in findings)
    return same & has_finding


def identified(
    database: Database,
    snapshot: Snapshot,
    arrivals: Arrivals,
    compared: Collection[str],
    *,
    removed: bool,
) -> tuple[Arrivals, set[str]]:
    """Give the records that have no id those of the stored cases that they are.

    Also return the ids of those that bring no news: each equals its case, or what that once was.
    A record can be a case that is no longer stored only if `removed` is true.
    """
    versions = earlier_versions(database, snapshot, removed=removed)
    linkage = Linkage(snapshot, arrivals.cases, compared, versions, arrivals.unchanged)
    equal = linkage.equal()
    ids = equal | linkage.completed(former_numbers(database, snapshot))
    cases = [
        replace(case, id=ids[i]) if i in ids else case for i, case in enumerate(arrivals.cases)
    ]
    return replace(arrivals, cases=cases, linked=set(ids.values())), set(equal.values())


def sort_out(snapshot: Snapshot, arrivals: Arrivals, *, replacing: bool) -> Sorted:
    """Give each case its id and status. One that cannot be stored refuses them all."""
    numbers = snapshot.cases.free_ids(case.id for case in arrivals.cases)
    result, met = Sorted(skipped=list(arrivals.unchanged)), dict[str, Case]()
    for i, case in enumerate(progress.track("sorting records", arrivals.cases)):
        case = replace(case, id=case.id or next(numbers))
        old = met.get(case.id) or snapshot.cases.get(case.id)
        case = _spelt_as(snapshot, case, old) if old else case
        case = _with_standing(snapshot, case, old, stated=arrivals.stated[i])
        if case == old:
            result.skipped.append(case.id)
        elif old and case.id in arrivals.linked and not replacing:
            raise CreekError(
                f'{arrivals.place(i)}this has no id, and looks like case "{case.id}", but differs: '
                f"{some(differences(snapshot, old, case))}. Nothing was retained. If these are the "
                "stored cases, pass --replace. If they are all new ones, pass --repeats."
            )
        elif fault := _fault(snapshot, case, old, twice=case.id in met, replacing=replacing):
            raise CreekError(arrivals.place(i) + fault)
        else:
            result.cases.append(case)
            result.replaced.extend([case.id] if old else [])
        met[case.id] = case
    return result


def _spelt_as(snapshot: Snapshot, case: Case, old: Case) -> Case:
    """With the stored cells where they say the same: a reader spells by the whole column."""

    def same(key: str, cell: object, stored: object) -> bool:
        if stored is NOT_APPLICABLE:
            return cells.means_not_applicable(cell)
        symbols = snapshot.schema[key].kind in ("symbol", *MANY_VALUED)
        return symbols and names.fold(str(cell)) == names.fold(str(stored))

    shared = ((k, cell, old.cells[k]) for k, cell in case.cells.items() if k in old.cells)
    spelt = {k: stored for k, cell, stored in shared if cell != stored and same(k, cell, stored)}
    return replace(case, cells={**case.cells, **spelt})


def _with_standing(snapshot: Snapshot, case: Case, old: Case | None, *, stated: bool) -> Case:
    """What the record leaves unsaid of a stored case stays as it was."""
    status = case.standing.status
    if old and not stated:
        status = status_after(snapshot, old, case)
    elif not stated and is_undiagnosed(snapshot, case):
        status = "open"
    if old and not case.standing.relevance:
        case = replace(case, standing=old.standing)
    return case if status == case.standing.status else marked(case, status)


def _fault(
    snapshot: Snapshot, case: Case, old: Case | None, *, twice: bool, replacing: bool
) -> str:
    if old and (twice or not replacing):
        changes = some(differences(snapshot, old, case))
        if twice:
            return f'case "{case.id}" comes twice, and differs: {changes}. Keep one of them.'
        return (
            f'case "{case.id}" is stored already, and differs: {changes}. Nothing was retained. '
            "Give another id, or pass --replace."
        )
    if not has_findings(snapshot, case):
        return "the case has no findings, so no query could find it. Give it some, or leave it out."
    return ""


def has_findings(snapshot: Snapshot, case: Case) -> bool:
    """Whether any query could find a case."""
    findings = (case.cells.get(a.id) for a in (*snapshot.schema.matched, *snapshot.schema.texts))
    return not all(cell is None or isinstance(cell, Absent) for cell in findings)
