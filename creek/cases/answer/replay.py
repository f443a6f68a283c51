"""A saved answer, asked again of today's knowledge."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import ValidationError

from creek.cases.answer.answer import Answer, answer
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Finding
from creek.cases.query.parsing import parse_query
from creek.cases.retrieve.retriever import Retriever
from creek.core.errors import CreekError
from creek.core.results import Result
from creek.core.wording import percent
from creek.semnet.model import Frozen
from creek.warehouse.formats.documents import read_text

_OPENING = '<script type="application/json" id="creek-answer">'
_DATA = re.compile(re.escape(_OPENING) + "([^<]*)</script>")
_NOTABLE = 0.01
"""The least change in a share or a score that is reported."""


class SavedFinding(Frozen):
    """A finding as it is typed, with the ids that outlast a rename."""

    attribute: str
    name: str
    value: str
    concept: str
    negated: bool
    certainty: float


class Saved(Frozen):
    """What a report holds as data: the query, and enough of the answer to compare with."""

    format: Literal[1] = 1
    base: str
    revision: int
    time: dt.datetime
    findings: tuple[SavedFinding, ...]
    text: str
    where: tuple[SavedFinding, ...]
    declined: tuple[str, ...]
    k: int
    diagnoses: dict[str, float]
    matches: tuple[tuple[str, float, str | None], ...]
    """Each case's id, score and diagnosis."""
    steps: tuple[str, ...]

    def element(self) -> str:
        """Return the data as an HTML element, which no text inside it can end."""
        data = self.model_dump_json().replace("<", r"\u003c")
        return f"{_OPENING}{data}</script>"


@dataclass(frozen=True)
class Difference(Result):
    """One thing that has changed. What was not there, or is no longer, is `None`."""

    kind: Literal["query", "leading diagnosis", "share", "case", "solution"]
    name: str
    before: str | None
    after: str | None

    def __str__(self) -> str:
        head = f"{self.kind} {self.name}".rstrip()
        return f"{head}: {self.before or 'absent'} → {self.after or 'absent'}"


@dataclass(frozen=True)
class Replay(Result):
    """Today's answer to a saved query, and how it differs from the saved one."""

    rows = "changes"
    base: str
    """The knowledge base that the report came from, with its `revision` and the `time` then."""
    revision: int
    time: str
    changes: tuple[Difference, ...]
    answer: Answer

    @property
    def summary(self) -> str:
        """The report and the revision that are compared, and whether they differ."""
        then = f"{self.base}, revision {self.revision}, {self.time}"
        verdict = "what has changed" if self.changes else "nothing has changed"
        return f"Saved from {then}. At revision {self.answer.revision}, {verdict}"

    def __str__(self) -> str:
        return "\n  ".join([self.summary + (":" if self.changes else "."), *map(str, self.changes)])


def saved(given: Answer) -> Saved:
    """Return what a report stores of an answer."""
    snapshot, query = given._retriever.snapshot, given._query
    return Saved(
        base=snapshot.name,
        revision=given.revision,
        time=dt.datetime.now(dt.UTC).replace(microsecond=0),
        findings=tuple(map(_saved_finding, query.findings)),
        text=query.text,
        where=tuple(_saved_finding(limit) for group in query.where for limit in group),
        declined=query.declined,
        k=given._k,
        diagnoses=given.diagnoses,
        matches=tuple((match.id, match.score, match.diagnosis) for match in given.matches),
        steps=tuple(step.step for step in given.solution),
    )


def replay(retriever: Retriever, path: Path) -> Replay:
    """Ask a report's query again. A finding that can no longer be stated is named and left out."""
    snapshot, old = retriever.snapshot, _read(path)
    findings, lost = [], []
    for finding in old.findings:
        typed = _typed(snapshot, finding)
        try:
            parse_query(snapshot, [typed])
            findings.append(typed)
        except CreekError as error:
            lost.append(Difference("query", typed, "stated", f"left out: {error}"))
    if lost and not (findings or old.text):
        raise CreekError(
            f"{path} is from {old.base}, and none of its findings is in {snapshot.name}."
        )
    query = parse_query(snapshot, findings, old.text, [_typed(snapshot, f) for f in old.where])
    today = answer(retriever, replace(query, declined=old.declined), old.k)
    changes = *lost, *_differences(old, saved(today))
    return Replay(old.base, old.revision, f"{old.time:%Y-%m-%d %H:%M} UTC", changes, today)


def _read(path: Path) -> Saved:
    try:
        found = _DATA.search(read_text(path))
        return Saved.model_validate_json(found[1] if found else "")
    except ValidationError as error:
        raise CreekError(
            f"{path} holds no query that can be replayed.", "Give a report that creek has saved."
        ) from error


def _saved_finding(finding: Finding) -> SavedFinding:
    return SavedFinding(**{name: getattr(finding, name) for name in SavedFinding.model_fields})


def _typed(snapshot: Snapshot, old: SavedFinding) -> str:
    """Write a saved finding under today's names."""
    attribute = snapshot.schema.attributes.get(old.attribute)
    bound = snapshot.schema.bindings.get(old.concept)
    concept = snapshot.net.concepts.get(old.concept)
    name, value = attribute.name if attribute else old.name, old.value
    if concept and not old.attribute:
        name = concept.name
    elif concept and attribute and not (attribute.intervals and re.match(r"[-.0-9]", value)):
        value = bound.label if bound and bound.attribute is attribute else concept.name
    return str(Finding(old.attribute, name, value, negated=old.negated, certainty=old.certainty))


def _differences(old: Saved, new: Saved) -> Iterator[Difference]:
    leaders = [next(iter(side.diagnoses), None) for side in (old, new)]
    if leaders[0] != leaders[1]:
        yield Difference("leading diagnosis", "", *leaders)
    for label in new.diagnoses | old.diagnoses:
        shares = [side.diagnoses.get(label) for side in (old, new)]
        if abs((shares[0] or 0) - (shares[1] or 0)) >= _NOTABLE:
            yield Difference("share", label, *(s if s is None else percent(s) for s in shares))
    if old.steps != new.steps:
        yield Difference("solution", "", *("; ".join(side.steps) or None for side in (old, new)))
    yield from _moved_cases(old, new)


class _Place(NamedTuple):
    """Where a case stands in an answer."""

    rank: int
    score: float
    diagnosis: str | None


def _moved_cases(old: Saved, new: Saved) -> Iterator[Difference]:
    """Yield the cases that came or went, or have another rank, score or diagnosis."""
    old_places, new_places = _places(old), _places(new)
    for case in new_places | old_places:
        before, after = old_places.get(case), new_places.get(case)
        corrected = False
        if before and after:
            corrected = before.diagnosis != after.diagnosis
            moved = before.rank != after.rank or abs(before.score - after.score) >= _NOTABLE
            if not (corrected or moved):
                continue
        yield Difference("case", case, _in_words(before, corrected), _in_words(after, corrected))


def _places(side: Saved) -> dict[str, _Place]:
    ranked = enumerate(side.matches, 1)
    return {case: _Place(rank, score, diagnosis) for rank, (case, score, diagnosis) in ranked}


def _in_words(place: _Place | None, with_diagnosis: bool) -> str | None:
    if place is None:
        return None
    words = f"rank {place.rank} ({place.score:.2f})"
    return f"{words}, {place.diagnosis or 'no diagnosis'}" if with_diagnosis else words
