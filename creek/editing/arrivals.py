"""Records that arrive to be retained: which are new, which are stored already, which clash."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import repeat
from typing import Any

import numpy as np

from creek import names, progress
from creek.arrays import Ints, Mask
from creek.cases.casebase import Case, codes_in
from creek.cases.records import (
    STATUS,
    read_case,
    read_standing,
    read_table,
    record_from_items,
    table_cases,
    table_columns,
)
from creek.cases.snapshot import Snapshot
from creek.editing.cases import differences, gives, is_undiagnosed, marked, status_after
from creek.errors import CreekError
from creek.warehouse import cells
from creek.warehouse.column import (
    FIRST_CODE,
    MANY_VALUED,
    NOT_APPLICABLE,
    UNKNOWN_CODE,
    Absent,
    Column,
)
from creek.warehouse.folds import scramble
from creek.warehouse.options import ReadOptions
from creek.warehouse.table import Table
from creek.wording import some

_COINCIDENCE = 0.01


@dataclass(frozen=True)
class Arrivals:
    """Cases as their records give them. `stated` says whose status is given, not assumed."""

    cases: list[Case]
    stated: list[bool]
    place: Callable[[int], str] = lambda _: ""
    notes: tuple[str, ...] = ()
    unchanged: Sequence[str] = ()
    """The ids of a table's other rows, which say just what is stored and so are made no cases."""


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
        arrivals = Arrivals([_case(snapshot, source)], [gives(snapshot, source, STATUS)])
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
    return Arrivals(cases, stated, lambda i: f"record {i + 1}: ")


def _of_table(
    snapshot: Snapshot, source: Any, options: ReadOptions, compared: Collection[str]
) -> Arrivals:
    """As in `build`, a stray word among a detail's numbers is unknown, with a note.

    Among a finding's it is an error, unless the file brings nothing new.
    """
    details = [header for header, a in snapshot.headers.items() if a.role == "detail"]
    try:
        table = read_table(snapshot, source, options, ids=False, lenient=details)
        return _tabled(snapshot, table, compared)
    except CreekError:
        with contextlib.suppress(CreekError):
            table = read_table(snapshot, source, options, ids=False, lenient=[*snapshot.headers])
            arrivals = _tabled(snapshot, table, compared)
            if not sort_out(snapshot, arrivals, replacing=False).cases:
                return arrivals
        raise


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


def sort_out(snapshot: Snapshot, arrivals: Arrivals, *, replacing: bool) -> Sorted:
    """Give each case its id and status. One that cannot be stored refuses them all."""
    repeated = [] if arrivals.unchanged else _repeated(snapshot, arrivals.cases)
    numbers = snapshot.cases.free_ids(case.id for case in arrivals.cases)
    result, met = Sorted(skipped=list(arrivals.unchanged)), dict[str, Case]()
    for i, case in enumerate(progress.track("sorting records", arrivals.cases)):
        case = replace(case, id=case.id or (repeated[i] if i < len(repeated) else next(numbers)))
        old = met.get(case.id) or snapshot.cases.get(case.id)
        case = _spelt_as(snapshot, case, old) if old else case
        case = _with_standing(snapshot, case, old, stated=arrivals.stated[i])
        if case == old:
            result.skipped.append(case.id)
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


def _repeated(snapshot: Snapshot, cases: Sequence[Case]) -> list[str]:
    """The stored ids of leading records that have none, if they have been stored before.

    Equal records may well be different failures. So they must repeat a run of numbered cases in
    order, and the run must be all the cases, or too long to be a coincidence.
    """
    stored, schema = snapshot.cases, snapshot.schema
    if len(cases) < 2 or any(case.id for case in cases):
        return []
    columns = {a.id: snapshot.column(a) for a in schema.matched or schema.texts}
    alike = np.ones(len(stored), np.bool_)
    for key, column in columns.items():
        alike &= column.codes == codes_in(column, Column.of(column.kind, [cases[0].cells.get(key)]))

    def repeats(case: Case, id_: str) -> bool:
        old = stored.get(id_)
        return old is not None and _spelt_as(snapshot, case, old).cells == old.cells

    starts, length = [int(id_) for id_ in stored.id_array[alike] if id_.isdecimal()], 0
    for offset, case in enumerate(cases):
        if not (left := [start for start in starts if repeats(case, str(start + offset))]):
            break
        starts, length = left, offset + 1
    if not (run := [str(starts[0] + offset) for offset in range(length)]):
        return []
    keys = np.zeros(len(stored), np.uint64)
    for column in columns.values():
        keys = scramble(keys + column.codes)
    _, groups, copies = np.unique(keys, return_inverse=True, return_counts=True)
    chance = len(stored) * np.prod(copies[groups[[stored.rows[id_] for id_ in run]]] / len(stored))
    return run if chance < _COINCIDENCE or len(run) == len(stored) else []
