"""Retaining cases: one change, and its receipt."""

from __future__ import annotations

import dataclasses
from collections import defaultdict
from collections.abc import Sequence

from creek.cases.model.records import admit
from creek.cases.model.settings import Settings
from creek.cases.model.snapshot import Snapshot
from creek.cases.retain import drift
from creek.cases.retain.lessons import network_change, new_values, retained
from creek.cases.retain.receipt import Receipt
from creek.cases.retain.spelling import misspelt_diagnoses
from creek.cases.retrieve.retriever import Retriever
from creek.core.messages import Note, Option, Phrase
from creek.core.wording import counted, some
from creek.discovery.rules_check import contradictions
from creek.editing.cases import refuse_misspelling, refuse_too_many_diagnoses
from creek.editing.change import Change
from creek.editing.ingest.incoming import Incoming, Triage, identified, read_incoming, triage
from creek.editing.ingest.narrative import NARRATIVE, REPAIR, suggestions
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
    source: object,
    *,
    text: str | None,
    repair: str | None,
    id: str | None,
    status: str | None,
    replace: bool,
    repeats: bool,
    new_diagnosis: bool,
    author: str,
    reason: str,
    dry_run: bool,
    options: ReadOptions,
) -> Receipt:
    """Store a record, a list of them, a DataFrame or a file: all of it, or nothing.

    `KnowledgeBase.retain` describes the parameters. Other writers wait meanwhile, so the change is
    always worked out against the latest revision.
    """
    with journal.writing(dry_run) as before:
        for account, words in (NARRATIVE, text), (REPAIR, repair):
            if words and (room := account.making_room(before)):
                before = _after(journal, before, room, author=author, dry_run=dry_run)
            if words:
                source = account.added_to(before, source, words)
        incoming = read_incoming(before, source, id, status, options)
        if text:
            noted = suggestions(retrievers.of(before).recogniser, before, incoming.cases[0], text)
            incoming = dataclasses.replace(incoming, notes=(*incoming.notes, *noted))
        if not (incoming.is_single or repeats or all(case.id for case in incoming.cases)):
            incoming = _without_known_records(journal.database, before, incoming)
        new = triage(before, incoming, replacing=replace)
        if incoming.is_single and new.cases and not new_diagnosis:
            refuse_misspelling(before, new.cases[0])
        receipt = commit_cases(
            journal,
            retrievers,
            before,
            new,
            summary=_summary(new),
            notes=incoming.notes,
            settings=before.settings,
            kind="retain",
            author=author,
            reason=reason,
            dry_run=dry_run,
        )
    misspelt = () if new_diagnosis else receipt.misspelt
    return dataclasses.replace(receipt, misspelt=misspelt, erased=_erased(before, new))


def _after(
    journal: Journal, before: Snapshot, change: Change, *, author: str, dry_run: bool
) -> Snapshot:
    """Return the snapshot with a change that is committed with the retain, or not at all."""
    if dry_run:
        return dataclasses.replace(change.outcome(before)[0], revision=before.revision)
    journal.commit(change, author=author)
    return journal.latest()


def _erased(before: Snapshot, new: Triage) -> dict[str, tuple[str, ...]]:
    """Return, by attribute, the replaced cases that record it and whose new records do not."""
    stored, losing = before.cases.some(new.replaced), defaultdict(list)
    for case in new.cases:
        if old := stored.get(case.id):
            for key in old.cells.keys() - case.cells.keys():
                losing[key].append(case.id)
    return {a.name: tuple(losing[a.id]) for a in before.schema.ordered if a.id in losing}


def _without_known_records(database: Database, snapshot: Snapshot, incoming: Incoming) -> Incoming:
    """Move the records that have no id, and are stored already, to `unchanged`."""
    compared = snapshot.schema.attributes
    incoming, known = identified(database, snapshot, incoming, compared, removed=False)
    if not known:
        return incoming
    note = Note(
        f"skipped {counted(len(known), 'row')} with no id and the content of a stored case.",
        Phrase("If all the rows are new failures, {pass} {}", Option("repeats", True)),
    )
    return dataclasses.replace(
        incoming.only([i for i, case in enumerate(incoming.cases) if case.id not in known]),
        unchanged=[*incoming.unchanged, *(case.id for case in incoming.cases if case.id in known)],
        notes=(*incoming.notes, note),
    )


def commit_cases(
    journal: Journal,
    retrievers: Retrievers,
    before: Snapshot,
    new: Triage,
    *,
    summary: str,
    notes: tuple[str, ...],
    settings: Settings,
    kind: ChangeKind,
    author: str,
    reason: str,
    dry_run: bool,
) -> Receipt:
    """Commit cases that were triaged against `before`, and return the receipt."""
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
        summary=summary,
        revision=before.revision if dry_run else after.revision,
        dry_run=dry_run,
        skipped=skipped,
        cases=retained(earlier, models, cases),
        replaced=tuple(new.replaced),
        new_values=new_values(before, after),
        divergence=network_change(earlier, models),
        relearned=after.learned is not before.learned,
        drift=found,
        proposals=proposals,
        notes=notes,
        contradicted=contradictions(retrievers.of(after).rulebook, cases),
        misspelt=misspelt_diagnoses(before, cases),
    )


def present_drift(journal: Journal, retriever: Retriever) -> drift.Drift:
    """Run the test for drift now, without waiting for the retain that makes it due."""
    return drift.drift(retriever.models, latest_cases(journal.database))


def latest_cases(database: Database, pending: Sequence[str] = ()) -> list[str]:
    """Return the ids of the cases last added, the latest first, as far back as drift looks.

    They are read from the changes that stand, so all processes agree, and undo takes drift back.
    """
    ids = dict.fromkeys(pending)
    standing, _ = stacks(database.history())
    for entry in reversed(standing):
        if len(ids) >= drift.WINDOWS[-1]:
            break
        if entry.kind in ("retain", "sync"):
            undoing = database.inverse(entry.revision).cases
            ids |= dict.fromkeys(id_ for id_ in reversed([*undoing]) if undoing[id_] is None)
    return list(ids)


def _summary(new: Triage) -> str:
    if not new.cases:
        return f"stored already: {some(new.skipped)}" if new.skipped else "no records"
    if len(new.cases) == 1:
        summary = f"retained case {new.cases[0].id} as {new.cases[0].standing.status}"
    else:
        unsettled = sum(case.standing.status == "open" for case in new.cases)
        summary = f"retained {counted(len(new.cases), 'case')}"
        if unsettled:
            summary += f", {unsettled:,} of them open"
    if new.replaced:
        summary += f"; replaced {some(new.replaced)}"
    if new.skipped:
        summary += f"; skipped {len(new.skipped):,} stored already"
    return summary
