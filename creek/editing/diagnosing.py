"""Giving undiagnosed cases their diagnosis, and finding the spot checks among those changes."""

from __future__ import annotations

from collections.abc import Iterable

from creek.cases.backlog.estimate import SpotChecks
from creek.cases.backlog.uncoded import diagnosis_attribute
from creek.cases.model.casebase import Case
from creek.cases.model.records import admit, read_case
from creek.cases.model.snapshot import Snapshot
from creek.core.errors import CreekError
from creek.core.messages import Operation, Phrase
from creek.core.wording import some
from creek.editing.cases import (
    has_no_cause,
    marked,
    refuse_misspelling,
    refuse_too_many_diagnoses,
)
from creek.editing.change import Change
from creek.store.database import Database
from creek.store.history import ChangeKind, stacks

_MOST_SPOT_CHECKS = 200
"""The latest ones were drawn from what is most like today's backlog, and so many are ample."""

_IDS_SUMMARISED = 3


def diagnose(
    snapshot: Snapshot,
    ids: Iterable[str],
    diagnosis: str,
    *,
    new_diagnosis: bool = False,
    spot_check: bool = False,
) -> Change:
    """Return the change that confirms one diagnosis for these cases. It overwrites no other."""
    attribute = diagnosis_attribute(snapshot)
    stored = [snapshot.cases.case(row) for row in dict.fromkeys(map(snapshot.row, ids))]
    if not stored:
        raise CreekError("give the ids of the cases to diagnose.")
    given = read_case(snapshot, {attribute.name: diagnosis}, stored[0].id)
    if has_no_cause(snapshot, given):
        raise CreekError(f'"{diagnosis}" is no diagnosis. Give one, or leave the case as it is.')
    if not new_diagnosis:
        refuse_misspelling(snapshot, given)
    grown, (given,) = admit(snapshot, [given])
    refuse_too_many_diagnoses(snapshot, [given])

    changed = {}
    for case in stored:
        if has_no_cause(snapshot, case):
            cells = {**case.cells, **given.cells}
            changed[case.id] = marked(Case(case.id, cells, case.standing), "confirmed")
        elif not given.cells.items() <= case.cells.items():
            raise CreekError(
                f"case {case.id} has the diagnosis {_spelt(snapshot, case)} already. "
                "Nothing was changed.",
                Phrase("Leave it out, or change it with {}.", Operation("edit.correct_case")),
            )
    listed = some(list(changed) or [case.id for case in stored], _IDS_SUMMARISED)
    summary = f"diagnosed {listed} as {_spelt(snapshot, given)}"
    if grown is not snapshot:
        summary += " (new)"
    kind: ChangeKind = "spot-check" if spot_check else "other"
    return Change.of(summary, snapshot, grown, changed, kind=kind)


def _spelt(snapshot: Snapshot, case: Case) -> str:
    """Return a case's diagnosis at each level that it records, the broadest first."""
    cells = (case.cells.get(level.id) for level in snapshot.schema.diagnosis_levels)
    return ": ".join(cell for cell in cells if isinstance(cell, str))


def spot_checks(database: Database, snapshot: Snapshot) -> SpotChecks:
    """Return the ids of the cases in each spot check that has not been undone."""
    standing, _ = stacks(database.history()[: snapshot.revision + 1])
    revisions = [entry.revision for entry in standing if entry.kind == "spot-check"]
    return [list(database.inverse(at).cases) for at in revisions[-_MOST_SPOT_CHECKS:]]
