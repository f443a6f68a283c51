"""Adding, correcting and removing cases."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import replace

from creek.cases.model.building import MAX_DIAGNOSES
from creek.cases.model.casebase import Case, Status
from creek.cases.model.records import (
    RELEVANCE,
    STATUS,
    admit,
    keys_of,
    read_case,
    record_from_items,
    record_of,
    reserved,
)
from creek.cases.model.snapshot import Snapshot
from creek.cases.retain.spelling import MisspeltDiagnosisError, misspelt_diagnoses
from creek.core import names
from creek.core.errors import CreekError, LimitError
from creek.core.messages import Operation, Phrase
from creek.core.wording import some
from creek.editing.change import Change
from creek.inspection.audit import fingerprints
from creek.warehouse import cells
from creek.warehouse.column import spell

Record = Mapping[str, object] | Sequence[str]
"""Values by attribute, or `ATTRIBUTE=VALUE` items and the names of values."""

# A summary in the history is one line, so it names only a few cells, each cut short.
_CELLS_SUMMARISED = 3
_LONGEST_CELL = 40


def add_case(
    snapshot: Snapshot,
    record: Record,
    *,
    id: str | int | None = None,
    status: str | None = None,
    new_diagnosis: bool = False,
) -> Change:
    """Return the change that adds a case: confirmed if it has a diagnosis, and otherwise open.

    A diagnosis that looks like a typing error is refused, unless `new_diagnosis` is true.
    """
    record = _with_status(snapshot, record, status)
    case = read_case(snapshot, record, "" if id is None else str(id).strip())
    if id is not None and case.id != str(id).strip():
        raise CreekError(f'the case is given two ids, "{id}" and "{case.id}". Keep one.')
    if not case.cells:
        raise CreekError("the case records nothing. Give it some findings, as ATTRIBUTE=VALUE.")
    case = replace(case, id=case.id or next(snapshot.cases.free_ids()))
    _refuse_taken(snapshot, case.id)
    if has_no_cause(snapshot, case) and not gives(snapshot, record, STATUS):
        case = marked(case, "open")
    if not new_diagnosis:
        refuse_misspelling(snapshot, case)
    return replace(_storing(f"added case {case.id}", snapshot, case), kind="retain")


def correct_case(
    snapshot: Snapshot,
    id: str,
    record: Record = (),
    *,
    status: str | None = None,
    new_diagnosis: bool = False,
) -> Change:
    """Return the change that sets some cells of a case; `None` or `?` makes one unknown.

    Unless a status is given, another diagnosis marks it corrected, and a first one confirmed.
    `new_diagnosis` is as for `add_case`.
    """
    old, record = snapshot.cases.case(snapshot.row(id)), _with_status(snapshot, record, status)
    if not record:
        raise CreekError("nothing is given to correct. Give ATTRIBUTE=VALUE, or a status.")
    given = read_case(snapshot, record, old.id)
    if given.id != old.id:
        _refuse_taken(snapshot, given.id)
    stated = {a.id for key in record if (a := snapshot.get_attribute(str(key)))}
    kept = {key: cell for key, cell in old.cells.items() if key not in stated}
    standing = given.standing if gives(snapshot, record, RELEVANCE) else old.standing
    new = Case(given.id, {**kept, **given.cells}, standing)
    if gives(snapshot, record, STATUS):
        new = marked(new, given.standing.status)
    else:
        new = marked(new, status_after(snapshot, old, new))
    if new == old:
        return Change.of(f"case {old.id} says so already", snapshot, snapshot)
    if not new_diagnosis:
        refuse_misspelling(snapshot, new)
    summary = f"corrected case {old.id}: {some(differences(snapshot, old, new), _CELLS_SUMMARISED)}"
    change = _storing(summary, snapshot, new, instead_of=old.id)
    # Under another id it is still the same case, and no later arrival.
    serial = snapshot.cases.serials_of({old.id: old})[old.id]
    return replace(change, delta=replace(change.delta, serials={new.id: serial}))


def remove_cases(snapshot: Snapshot, *ids: str) -> Change:
    """Return the change that removes cases. The values that only they had stay in the net."""
    gone = dict.fromkeys(snapshot.cases.ids[snapshot.row(id_)] for id_ in ids)
    if not gone:
        raise CreekError("give the ids of the cases to remove.")
    noun = "cases" if len(gone) > 1 else "case"
    return Change.of(f"removed {noun} {some(list(gone))}", snapshot, snapshot, gone)


def dismiss_flags(snapshot: Snapshot, *ids: str) -> Change:
    """Return the change that keeps the audit from doubting these cases, as they now are."""
    checked = list(dict.fromkeys(snapshot.cases.ids[snapshot.row(id_)] for id_ in ids))
    if not checked:
        raise CreekError("give the ids of the cases that you have checked.")
    dismissed = snapshot.settings.dismissed | fingerprints(snapshot, checked)
    after = replace(
        snapshot, settings=snapshot.settings.model_copy(update={"dismissed": dismissed})
    )
    return Change.of(f"dismissed the audit's flags on {some(checked)}", snapshot, after)


def weigh_by_reducts(snapshot: Snapshot) -> Change:
    """Give each case relevance factors that favour its own reduct, unless it has some."""
    from creek.discovery.mining import Mining

    cases = Mining(snapshot).weighed_cases()
    return Change.of(f"weighed {len(cases):,} cases by reducts", snapshot, snapshot, cases)


def _with_status(snapshot: Snapshot, record: Record, status: str | None) -> Mapping[str, object]:
    if isinstance(record, list | tuple) and all(isinstance(item, str) for item in record):
        record = record_from_items(snapshot, record)
    if not hasattr(record, "items"):
        raise CreekError(f"a case is a dict of attributes and values, not {record!r}.")
    return dict(record.items()) | ({} if status is None else {f"@{STATUS}": status})


def gives(snapshot: Snapshot, record: Mapping[str, object], word: str) -> bool:
    """Return whether a record states a reserved field, such as `STATUS` or `RELEVANCE`."""
    keys = keys_of(snapshot, word)
    return any(names.fold(str(k)) in keys and not cells.is_blank(v) for k, v in record.items())


def marked(case: Case, status: Status) -> Case:
    """Return the case with another status."""
    return replace(case, standing=case.standing.model_copy(update={"status": status}))


def is_undiagnosed(snapshot: Snapshot, case: Case) -> bool:
    """Return whether a case lacks the diagnosis that others record. "n/a" counts as none."""
    diagnosis = snapshot.schema.diagnosis
    return diagnosis is not None and not isinstance(case.cells.get(diagnosis.id), str)


def has_no_cause(snapshot: Snapshot, case: Case) -> bool:
    """Return whether a case lacks the diagnosis at every level. A broad cause alone teaches."""
    cells_ = (case.cells.get(level.id) for level in snapshot.schema.diagnosis_levels)
    return is_undiagnosed(snapshot, case) and not any(isinstance(cell, str) for cell in cells_)


def status_after(snapshot: Snapshot, old: Case, new: Case) -> Status:
    """Return the status that follows from what a correction did to the diagnosis."""
    levels = (level.id for level in snapshot.schema.diagnosis_levels)
    replaced = [old.cells.get(id_) for id_ in levels if old.cells.get(id_) != new.cells.get(id_)]
    if not replaced:
        return old.standing.status
    if has_no_cause(snapshot, new):
        return "open"
    return "corrected" if any(isinstance(cell, str) for cell in replaced) else "confirmed"


def refuse_misspelling(snapshot: Snapshot, case: Case) -> None:
    """Raise a `MisspeltDiagnosisError` if the case's diagnosis looks like a typing error."""
    if misspelt := misspelt_diagnoses(snapshot, [case]):
        raise MisspeltDiagnosisError(misspelt[0])


def refuse_too_many_diagnoses(snapshot: Snapshot, cases: Sequence[Case]) -> None:
    """Raise a `LimitError` if these cases bring new diagnoses past the limit that `build` has."""
    if (diagnosis := snapshot.schema.diagnosis) is None:
        return
    given = (case.cells.get(diagnosis.id) for case in cases)
    recorded = set(snapshot.column(diagnosis).values)
    new = {cell for cell in given if isinstance(cell, str)} - recorded
    if new and (total := len(recorded) + len(new)) > MAX_DIAGNOSES:
        raise LimitError(
            f"{diagnosis.name} would have {total:,} different values, and the limit for a "
            f"diagnosis is {MAX_DIAGNOSES:,}. Nothing was stored.",
            Phrase("Use the known diagnoses, or make room with {}.", Operation("edit.merge")),
        )


def _refuse_taken(snapshot: Snapshot, id_: str) -> None:
    if id_ in snapshot.cases.rows:
        raise CreekError(
            f'there is a case "{id_}" already.',
            Phrase("Give another id, or use {}.", Operation("edit.correct_case")),
        )


def differences(snapshot: Snapshot, old: Case, new: Case) -> list[str]:
    """Describe each cell in which two cases differ, and then any difference in their status."""
    status = reserved(snapshot, STATUS)
    before, after = ({status: c.standing.status, **record_of(snapshot, c)} for c in (old, new))
    return [
        f"{key} {_brief(before.get(key))} → {_brief(after.get(key))}"
        for key in sorted({**before, **after}, key=lambda key: key == status)
        if before.get(key) != after.get(key)
    ]


def _brief(written: object) -> str:
    words = spell("number", written) if isinstance(written, str | float | tuple) else "…"
    return "?" if written is None else textwrap.shorten(words, _LONGEST_CELL, placeholder="…")


def _storing(summary: str, snapshot: Snapshot, case: Case, instead_of: str = "") -> Change:
    """Return the change that stores a case. Its summary names new values, to expose typos."""
    grown, (case,) = admit(snapshot, [case])
    refuse_too_many_diagnoses(snapshot, [case])
    bindings = grown.schema.bindings
    if new := sorted(bindings.keys() - snapshot.schema.bindings.keys()):
        values = [f"{bindings[c].attribute.name}={bindings[c].label}" for c in new]
        summary += f" (new: {some(values)})"
    return Change.of(summary, snapshot, grown, {instead_of or case.id: None, case.id: case})
