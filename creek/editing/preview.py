"""What a change would do to answers: stored cases are asked before it and after it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from creek.cases.fitting.holdout import query_of, teaching_rows
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.models import Models
from creek.cases.query.findings import Query
from creek.cases.retrieve.retriever import Retriever
from creek.core import names, progress
from creek.core.arrays import Floats
from creek.core.results import Result
from creek.core.wording import counted
from creek.editing.change import Change
from creek.store.delta import Delta

SAMPLE = 300
"""The most cases that are asked."""

NEIGHBOURS = 5
"""How many of each case's nearest are compared before and after."""

_FOLDS = 4
"""The networks' tables are counted once for each fold, so a few folds keep a preview quick."""

_TIE_DIGITS = 9
"""Probabilities that agree to so many digits are tied, whatever the order of summation."""

_NOUNS = {
    "concepts": "concept",
    "types": "relation type",
    "relations": "relation",
    "attributes": "attribute",
    "cases": "case",
}


@dataclass(frozen=True)
class Quality(Result):
    """How well the cases asked are answered; `None` if none of them has a diagnosis."""

    same_diagnosis: float | None
    """The share of a case's five nearest that have its diagnosis."""
    accuracy: float | None
    """The share of cases whose diagnosis is the likeliest one."""


@dataclass(frozen=True)
class AnswerChange(Result):
    """A stored case that would be answered differently."""

    id: str
    recorded: str | None
    """Its own diagnosis, after the change."""
    diagnosis_before: str | None
    diagnosis_after: str | None
    other_diagnosis: bool
    """Whether those two differ by more than their spelling."""
    lost: tuple[str, ...]
    gained: tuple[str, ...]
    """The cases that would join its five nearest, in place of those `lost`."""


@dataclass(frozen=True)
class Preview(Result):
    """A change that was not made, and what it would do."""

    rows = "shifts"
    derived = ("method",)
    summary: str
    revision: int
    """The revision that it was worked out against."""
    effects: tuple[str, ...]
    """What would be added, changed and removed, in numbers."""
    relearns: bool
    """Whether the networks' structures or the weights would be different ones."""
    cases: int
    """How many confirmed or corrected cases there are both before and after."""
    asked: int
    before: Quality
    after: Quality
    shifts: tuple[AnswerChange, ...]
    """The cases that would be answered differently. Those with another diagnosis come first."""
    notes: tuple[str, ...]

    @property
    def meaning(self) -> str:
        """What it would touch, in a sentence."""
        effects = list(self.effects)
        if self.relearns:
            effects.append("the networks learned again")
        return f"It would mean: {', '.join(effects)}." if effects else "It would change nothing."

    @property
    def method(self) -> str:
        """What was measured, and what the figures can be trusted for."""
        if not self.asked:
            return "No confirmed case is there both before and after, so none was asked."
        which = "Each of the"
        if self.asked < self.cases:
            which = f"A sample of {self.asked:,}, chosen by content, of the"
        return (
            f"{which} {counted(self.cases, 'confirmed case')} was asked by its "
            "findings, or by its text if it has none. It was left out of the search, and the "
            "networks' tables were counted without it and a quarter of the others asked. "
            "Structures, bins and weights were not learned again without it, so the figures "
            "may flatter both sides: read their difference."
        )

    def __str__(self) -> str:
        diagnoses = sum(shift.other_diagnosis for shift in self.shifts)
        neighbours = sum(bool(shift.lost or shift.gained) for shift in self.shifts)
        return (
            f"Of {counted(self.asked, 'case')} asked, {neighbours:,} would get other neighbours "
            f"and {diagnoses:,} another diagnosis."
        )


class _Reply(NamedTuple):
    """The answer to one stored case. Diagnoses are concept ids, which outlast a renaming."""

    truth: str
    likeliest: str
    neighbours: tuple[str, ...]
    agreeing: int


def preview(before: Snapshot, change: Change) -> Preview:
    """Measure what a change would do to the answers for stored cases. Nothing is written."""
    after, delta = change.outcome(before)
    shared = _teaching_in_both(before, after)
    asked = shared[:SAMPLE].tolist()
    old = _replies(before, asked, "asking before the change")
    new = _replies(after, asked, "asking after the change") if delta else old
    shifts = [
        _shift(id_, before, old[id_], after, new[id_])
        for id_ in sorted(asked, key=names.natural)
        if old[id_].likeliest != new[id_].likeliest
        or {*old[id_].neighbours} != {*new[id_].neighbours}
    ]
    return Preview(
        change.summary,
        before.revision,
        effects(delta, before),
        after.learned != before.learned,
        len(shared),
        len(asked),
        _quality(old),
        _quality(new),
        tuple(sorted(shifts, key=lambda shift: not shift.other_diagnosis)),
        change.notes,
    )


def _teaching_in_both(before: Snapshot, after: Snapshot) -> NDArray[Any]:
    """Return the ids of the cases that teach in both snapshots, in the order of sampling."""
    ids = before.cases.id_array[teaching_rows(before)]
    removed = -1
    rows = np.fromiter(map(after.cases.rows.get, ids, repeat(removed)), np.int64)
    kept = rows != removed
    return ids[kept][after.cases.teaching[rows[kept]]]


def _replies(snapshot: Snapshot, asked: Sequence[str], task: str) -> dict[str, _Reply]:
    replies: dict[str, _Reply] = {}
    for fold in range(min(_FOLDS, len(asked))):
        progress.report(task, len(replies), len(asked))
        replies |= _fold(snapshot, asked[fold::_FOLDS])
    return replies


def _fold(snapshot: Snapshot, asked: Sequence[str]) -> dict[str, _Reply]:
    """Answer these cases, with networks whose tables have counted none of them."""
    rows = [snapshot.cases.rows[id_] for id_ in asked]
    others = snapshot.take(np.delete(np.arange(len(snapshot.cases)), rows))
    retriever = Retriever(snapshot, Models(others))
    found = retriever.rankings([_query(snapshot, row) for row in rows], NEIGHBOURS)
    return {
        snapshot.cases.ids[row]: _reply(retriever, row, ranking.rows.tolist(), probabilities)
        for row, (ranking, probabilities) in zip(rows, found, strict=True)
    }


def _query(snapshot: Snapshot, row: int) -> Query:
    query = query_of(snapshot, row)
    return replace(query if query.findings else query_of(snapshot, row, words=None), leave_out=row)


def _reply(retriever: Retriever, row: int, nearest: list[int], probabilities: Floats) -> _Reply:
    snapshot = retriever.snapshot
    neighbours = tuple(snapshot.cases.ids[other] for other in nearest)
    if snapshot.schema.diagnosis is None:
        return _Reply("", "", neighbours, 0)
    column = snapshot.causes.column
    shares = zip(
        retriever.diagnoses.concepts, probabilities.round(_TIE_DIGITS).tolist(), strict=True
    )
    _, likeliest = min(((-share, concept) for concept, share in shares), default=(0, ""))
    agreeing = sum(column[other] == column[row] for other in nearest)
    truth = snapshot.causes.concept(label) if isinstance(label := column[row], str) else ""
    return _Reply(truth, likeliest, neighbours, agreeing)


def _quality(replies: Mapping[str, _Reply]) -> Quality:
    judged = [reply for reply in replies.values() if reply.truth]
    if not judged:
        return Quality(None, None)
    return Quality(
        sum(reply.agreeing for reply in judged) / max(sum(len(r.neighbours) for r in judged), 1),
        sum(reply.likeliest == reply.truth for reply in judged) / len(judged),
    )


def _shift(id_: str, before: Snapshot, old: _Reply, after: Snapshot, new: _Reply) -> AnswerChange:
    def label(snapshot: Snapshot, concept: str) -> str | None:
        return snapshot.schema.bindings[concept].label if concept else None

    return AnswerChange(
        id_,
        label(after, new.truth),
        label(before, old.likeliest),
        label(after, new.likeliest),
        old.likeliest != new.likeliest,
        tuple(other for other in old.neighbours if other not in new.neighbours),
        tuple(other for other in new.neighbours if other not in old.neighbours),
    )


def effects(delta: Delta, before: Snapshot) -> tuple[str, ...]:
    """Return a count in words of each kind of thing that a delta adds, changes or removes."""
    net = before.net
    present: dict[str, Mapping[Any, Any]] = {
        "concepts": net.concepts,
        "types": net.types,
        "relations": net.relations,
        "attributes": before.schema.attributes,
        "cases": before.cases.rows,
    }
    counts = Counter(
        (noun, "removed" if entry is None else "changed" if key in present[kind] else "added")
        for kind, noun in _NOUNS.items()
        for key, entry in getattr(delta, kind).items()
    )
    said = [f"{counted(number, noun)} {verb}" for (noun, verb), number in counts.items()]
    if delta.settings:
        said.append("settings changed")
    return tuple(said)
