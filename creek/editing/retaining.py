"""Retaining cases: one change, and its receipt."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Any

from creek.cases.receipt import Receipt
from creek.cases.records import admit
from creek.cases.retain import network_change, new_values, retained
from creek.cases.retrieve import Retriever
from creek.cases.snapshot import Snapshot
from creek.editing.arrivals import Sorted, read_arrivals, sort_out
from creek.editing.change import Change
from creek.editing.journal import Journal
from creek.editing.wording import counted, some
from creek.warehouse.options import ReadOptions


def retain(
    journal: Journal,
    retriever_of: Callable[[Snapshot], Retriever],
    source: Any,
    *,
    id: str | None = None,
    status: str | None = None,
    replace: bool = False,
    author: str = "",
    reason: str = "",
    dry_run: bool = False,
    **reading: Any,
) -> Receipt:
    """Store a record, a list of them, a DataFrame or a file: all of it, or nothing.

    Other writers wait meanwhile, so it is always worked out against the latest revision.
    """
    with contextlib.nullcontext(journal.latest()) if dry_run else journal.writing() as before:
        arrivals = read_arrivals(before, source, id, status, ReadOptions(**reading))
        new = sort_out(before, arrivals, replacing=replace)
        summary, skipped = _summary(new), tuple(new.skipped)
        if not new.cases:
            return Receipt(summary, before.revision, dry_run, skipped, notes=arrivals.notes)
        grown, cases = admit(before, new.cases)
        change = Change.of(summary, before, grown, {case.id: case for case in cases})
        earlier = retriever_of(before).models
        if dry_run:
            after, _ = change.outcome(before)
        else:
            journal.commit(change, author=author, reason=reason)
            after = journal.seen
        models = retriever_of(after).models
        return Receipt(
            summary,
            journal.seen.revision,
            dry_run,
            skipped,
            retained(earlier, models, cases),
            tuple(new.replaced),
            new_values(before, after),
            network_change(earlier, models),
            after.learned is not before.learned,
            arrivals.notes,
        )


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
