"""The answer to a query. Reasons are worked out when they are first read."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from creek import names
from creek.cases.casebase import Status
from creek.cases.consult.questions import Question, questions
from creek.cases.consult.risks import Risk, risks
from creek.cases.events import steps_of
from creek.cases.retrieve.query import Finding, Query, case_text
from creek.cases.retrieve.reasons import Part, parts_of
from creek.cases.retrieve.rules import Fired
from creek.cases.retrieve.scoring import Ranking, Retriever, Scoring
from creek.cases.reuse.adaptation import solution
from creek.cases.reuse.sequel import Sequel, sequels
from creek.cases.reuse.solutions import Solution, solution_of
from creek.cases.snapshot import Snapshot
from creek.errors import CreekError
from creek.exports import write_text
from creek.results import Deferred
from creek.warehouse.column import ORDERED, spell

GOOD_MATCH = 0.5
"""With no case that matches this share of the findings, the answer says so."""

_RIVALS, _QUESTIONS = 7, 3


@dataclass(frozen=True)
class Match(Deferred):
    """A past case, with a score from 0 to 1 that its parts add up to."""

    rows = "parts"
    derived = ("solution", "outcome", "status", "text", "parts")
    id: str
    score: float
    diagnosis: str | None
    complete: bool
    """Whether it has every stated finding."""
    _retriever: Retriever = field(repr=False, compare=False)
    _query: Query = field(repr=False, compare=False)
    _row: int = field(repr=False, compare=False)

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """Why it matched."""
        return parts_of(self._retriever.score(self._query), self._row)

    @cached_property
    def solution(self) -> tuple[str, ...]:
        """What was done, step by step."""
        return solution_of(self._retriever.snapshot, self._row)

    @cached_property
    def outcome(self) -> str | None:
        """How it ended."""
        snapshot = self._retriever.snapshot
        columns = map(snapshot.column, snapshot.schema.with_role("outcome"))
        return "; ".join(filter(None, (spell(c.kind, c[self._row]) for c in columns))) or None

    @cached_property
    def status(self) -> Status:
        """Whether its diagnosis and repair have been borne out."""
        return self._retriever.snapshot.cases.standing(self._row).status

    @cached_property
    def text(self) -> str:
        """Its narrative."""
        return case_text(self._retriever.snapshot, self._row)

    def __str__(self) -> str:
        return f"{self.score:.2f}  {self.id}  {self.diagnosis or ''}".rstrip()


@dataclass(frozen=True)
class Answer(Deferred):
    """The most similar cases, and the likely diagnoses."""

    rows = "matches"
    derived = ("rules", "rivals", "risks", "solution", "questions", "sequels")
    findings: tuple[str, ...]
    """The findings as they were understood."""
    matches: tuple[Match, ...]
    diagnoses: dict[str, float]
    """The most probable first. Each is its share among recorded failures like this one."""
    notes: tuple[str, ...]
    revision: int
    _retriever: Retriever = field(repr=False, compare=False)
    _query: Query = field(repr=False, compare=False)
    _k: int = field(repr=False, compare=False)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write a one-page report as HTML, which `KnowledgeBase.replay` can ask again."""
        from creek.cases.consult.report import page

        write_text(Path(path), page(self), overwrite=overwrite)

    @cached_property
    def rules(self) -> tuple[Fired, ...]:
        """The net's rules that the findings satisfy, the strongest first."""
        return self._scoring.fired

    @cached_property
    def rivals(self) -> dict[str, Match]:
        """The best case for each likely diagnosis other than the first case's."""
        scoring, diagnoser = self._scoring, self._retriever.diagnoser
        first = self.matches[0].diagnosis if self.matches else None
        rivals: dict[str, Match] = {}
        for label in [label for label in self.diagnoses if label != first][:_RIVALS]:
            ranking = scoring.best(1, diagnoser.of_cases == diagnoser.labels.index(label))
            rivals.update((label, match) for match in _matches(scoring, ranking))
        return rivals

    @cached_property
    def risks(self) -> tuple[Risk, ...]:
        """Grave diagnoses other than the leading one, each with the check that rules it out."""
        return risks(self._scoring)

    @cached_property
    def solution(self) -> Solution:
        """The repair for the leading diagnosis, adapted to the causes at work here."""
        return solution(self._scoring, next(iter(self.diagnoses), None))

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        """What to check next, the best first."""
        return questions(self._scoring, _QUESTIONS)

    @cached_property
    def sequels(self) -> tuple[Sequel, ...]:
        """After a query of events: what came next in the cases that began alike."""
        return sequels(self._scoring)

    @property
    def _scoring(self) -> Scoring:
        return self._retriever.score(self._query)

    def __str__(self) -> str:
        likely = (f"{share:4.0%}  {label}" for label, share in list(self.diagnoses.items())[:5])
        return "\n".join([*self.notes, *likely, *map(str, self.matches)])


def answer(retriever: Retriever, query: Query, k: int = 10) -> Answer:
    """The `k` best cases for a query."""
    if not isinstance(k, int | np.integer) or k < 1:
        raise CreekError(f"k must be a whole number from 1 up, not {k!r}.")
    scoring = retriever.score(query)
    ranking = scoring.best(int(k))
    shares = zip(retriever.diagnoser.labels, scoring.probabilities.tolist(), strict=True)
    return Answer(
        tuple(map(str, query.findings)),
        tuple(_matches(scoring, ranking)),
        dict(sorted(shares, key=lambda item: (-round(item[1], 12), item[0]))),
        (*_finding_notes(scoring), *_match_notes(scoring, ranking)),
        retriever.snapshot.revision,
        retriever,
        query,
        int(k),
    )


def _matches(scoring: Scoring, ranking: Ranking) -> Iterator[Match]:
    snapshot = scoring.snapshot
    diagnosis = snapshot.schema.diagnosis
    for row, score in zip(ranking.rows.tolist(), ranking.scores.tolist(), strict=True):
        label = snapshot.column(diagnosis)[row] if diagnosis else None
        facts = label if isinstance(label, str) else None, bool(scoring.has_all[row])
        yield Match(snapshot.cases.ids[row], score, *facts, scoring.retriever, scoring.query, row)


def _finding_notes(scoring: Scoring) -> Iterator[str]:
    snapshot, query = scoring.snapshot, scoring.query
    for finding in query.findings:
        if not finding.attribute:
            continue
        attribute = snapshot.schema[finding.attribute]
        if finding.is_unseen:
            yield _unseen(finding.value, finding.name, attribute.values)
        elif finding.steps:
            yield from _step_notes(snapshot, finding)
        elif attribute.kind in ORDERED and finding.bounds and not finding.labels:
            numbers = snapshot.column(attribute).values
            recorded, (low, high) = numbers.dtype != object and len(numbers), finding.bounds
            if recorded and (low > numbers[-1] or high < numbers[0]):
                ends = " to ".join(spell(attribute.kind, numbers.item(i)) for i in (0, -1))
                yield f"{finding} lies outside all recorded values, {ends}."
    if scoring.recognised:
        named = (str(finding).rpartition("@")[0] for finding in scoring.recognised)
        yield f"Recognised in your words: {', '.join(named)}."
    elif query.text and not snapshot.schema.texts:
        yield "Your words name no finding, and the cases have no text to match them against."


def _step_notes(snapshot: Snapshot, finding: Finding) -> Iterator[str]:
    recorded = set(steps_of(snapshot.cases.columns[finding.attribute].members.symbols))
    for step in finding.steps:
        if step not in recorded and not snapshot.net.get(step):
            yield _unseen(step, finding.name, recorded)


def _unseen(value: str, attribute: str, known: Iterable[str]) -> str:
    near = names.nearest(value, known)
    hint = f" Did you mean {names.quoted(near, 'or')}?" if near else ""
    return f'"{value}" has never been seen for {attribute}; the rest still counts.{hint}'


def _match_notes(scoring: Scoring, ranking: Ranking) -> Iterator[str]:
    if not len(scoring.snapshot.cases):
        yield "There are no cases yet. The diagnoses come from the expert's net alone."
    elif not len(ranking.rows):
        yield "No case lies within your limits."
    elif scoring.terms:
        stated = len(scoring.terms) + sum(f.is_unseen for f in scoring.query.findings)
        best = scoring.stated[ranking.rows].max() * len(scoring.terms) / stated
        complete = np.count_nonzero(scoring.within_search(scoring.has_all, False))
        if best < GOOD_MATCH:
            yield f"No case is a good match: the best agrees with {best:.0%} of your findings."
        elif complete > max(len(ranking.rows), 4) and scoring.text is None:
            yield f"{complete:,} cases tie: each has all your findings. Add one to narrow it."
        elif ranking.tied > max(len(ranking.rows), 4):
            yield f"{ranking.tied:,} cases tie for first place. Add a finding to tell them apart."
    elif scoring.text is not None and scoring.text.max() < GOOD_MATCH:
        yield "No case is a good match: none has many of your words."
    elif scoring.text is not None and ranking.tied > max(len(ranking.rows), 4):
        yield f"{ranking.tied:,} cases tie for first place. Add words to tell them apart."
    elif scoring.text is None and not scoring.recognised_terms:
        yield "No case is a good match, for no finding could be matched. These are typical cases."
