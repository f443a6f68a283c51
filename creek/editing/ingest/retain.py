"""Retaining cases: one change, and its receipt."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

from creek.cases.model.records import admit
from creek.cases.model.settings import Settings
from creek.cases.model.snapshot import Snapshot
from creek.cases.retain import drift
from creek.cases.retain.lessons import network_change, new_values, retained
from creek.cases.retain.receipt import Receipt
from creek.cases.retain.spelling import misspelt_diagnoses
from creek.cases.retrieve.retriever import Retriever
from creek.core.wording import counted, some
from creek.discovery.rules_check import contradictions
from creek.editing.cases import refuse_misspelling, refuse_too_many_diagnoses
from creek.editing.change import Change
from creek.editing.ingest.incoming import Arrivals, Sorted, identified, read_arrivals, sort_out
from creek.editing.journal import Journal
from creek.editing.proposals import Proposals
from creek.editing.retrievers import Retrievers
from creek.semnet.proposals import Proposal
from creek.store.database import Database
from creek.store.history import ChangeKind, stacks
from creek.warehouse.options import ReadOptions


def retain(
    journal: Journal,
    retrievers: Retrievers,
    source: Any,
    *,
    id: str | None = None,
    status: str | None = None,
    replace: bool = False,
    repeats: bool = False,
    new_diagnosis: bool = False,
    author: str = "",
    reason: str = "",
    dry_run: bool = False,
    **reading: Any,
) -> Receipt:
    """Store a record, a list of them, a DataFrame or a file: all of it, or nothing.

    Of several records without ids, those that are stored already are skipped, unless `repeats`
    says that they are further failures. A single record is always stored, but is refused if its
    diagnosis looks like a typing error, unless `new_diagnosis` is true.

    Other writers wait meanwhile, so it is always worked out against the latest revision.
    """
    with journal.writing(dry_run) as before:
        arrivals = read_arrivals(before, source, id, status, ReadOptions(**reading))
        if not (arrivals.is_single or repeats or all(case.id for case in arrivals.cases)):
            arrivals = _without_known_records(journal.database, before, arrivals)
        new = sort_out(before, arrivals, replacing=replace)
        if arrivals.is_single and new.cases and not new_diagnosis:
            refuse_misspelling(before, new.cases[0])
        making: dict[str, Any] = {"author": author, "reason": reason, "dry_run": dry_run}
        summary, notes = _summary(new), arrivals.notes
        receipt = store(journal, retrievers, before, new, summary, notes, before.settings, **making)
    return dataclasses.replace(receipt, misspelt=()) if new_diagnosis else receipt


def _without_known_records(database: Database, snapshot: Snapshot, arrivals: Arrivals) -> Arrivals:
    """Move the records that have no id, and are stored already, to `unchanged`."""
    compared = snapshot.schema.attributes
    arrivals, known = identified(database, snapshot, arrivals, compared, removed=False)
    if not known:
        return arrivals
    note = (
        f"skipped {counted(len(known), 'row')} with no id and the content of a stored case. "
        "If all the rows are new failures, pass --repeats"
    )
    return dataclasses.replace(
        arrivals.only([i for i, case in enumerate(arrivals.cases) if case.id not in known]),
        unchanged=[*arrivals.unchanged, *(case.id for case in arrivals.cases if case.id in known)],
        notes=(*arrivals.notes, note),
    )


def store(
    journal: Journal,
    retrievers: Retrievers,
    before: Snapshot,
    new: Sorted,
    summary: str,
    notes: tuple[str, ...],
    settings: Settings,
    *,
    kind: ChangeKind = "retain",
    author: str,
    reason: str,
    dry_run: bool,
) -> Receipt:
    """Commit cases that were sorted out against `before`, and say what they teach."""
    skipped = tuple(new.skipped)
    if not new.cases:
        return Receipt(summary, before.revision, dry_run, skipped, notes=notes)
    grown, cases = admit(before, new.cases)
    refuse_too_many_diagnoses(before, cases)
    grown = dataclasses.replace(grown, settings=settings)
    change = Change.of(summary, before, grown, {case.id: case for case in cases}, kind=kind)
    earlier = retrievers.of(before).models
    if dry_run:
        after, _ = change.outcome(before)
    else:
        journal.commit(change, author=author, reason=reason)
        after = journal.latest()
    models = retrievers.of(after).models
    if not new.replaced:
        models.count_on(earlier)
    found, proposals = None, tuple[Proposal, ...]()
    if len(models.table) // drift.STEP > len(earlier.table) // drift.STEP:
        pending = [case.id for case in reversed(cases) if case.id not in before.cases.rows]
        recent = latest_cases(journal.database, pending)
        found = drift.drift(models, recent)
        if found.flagged:
            proposals = tuple(drift.proposals(models, recent, found))
    if proposals and not dry_run:
        proposals = Proposals(journal).offer("drift", proposals, author=author)
    return Receipt(
        summary,
        before.revision if dry_run else after.revision,
        dry_run,
        skipped,
        retained(earlier, models, cases),
        tuple(new.replaced),
        new_values(before, after),
        network_change(earlier, models),
        after.learned is not before.learned,
        found,
        proposals,
        notes,
        contradictions(retrievers.of(after).rulebook, cases),
        misspelt_diagnoses(before, cases),
    )


def present_drift(journal: Journal, retriever: Retriever) -> drift.Drift:
    """The test for drift, without waiting for the retain that makes it due."""
    return drift.drift(retriever.models, latest_cases(journal.database))


def latest_cases(database: Database, pending: Sequence[str] = ()) -> list[str]:
    """Ids of the cases last added, the latest first, as far back as the test for drift looks.

    They are read from the changes that stand, so all processes agree, and undo takes drift back.
    """
    ids = dict.fromkeys(pending)
    for entry in reversed(stacks(database.history())[0]):
        if len(ids) >= drift.WINDOWS[-1]:
            break
        if entry.kind in ("retain", "sync"):
            undoing = database.inverse(entry.revision).cases
            ids |= dict.fromkeys(id_ for id_ in reversed([*undoing]) if undoing[id_] is None)
    return list(ids)


def _summary(new: Sorted) -> str:
    if not new.cases:
        return f"stored already: {some(new.skipped)}" if new.skipped else "no records"
    if len(new.cases) == 1:
        summary = f"retained case {new.cases[0].id} as {new.cases[0].standing.status}"
    else:
        unsettled = sum(case.standing.status == "open" for case in new.cases)
        summary = f"retained {counted(len(new.cases), 'case')}"
        summary += f", {unsettled:,} of them open" * bool(unsettled)
    summary += f"; replaced {some(new.replaced)}" * bool(new.replaced)
    return summary + f"; skipped {len(new.skipped):,} stored already" * bool(new.skipped)
