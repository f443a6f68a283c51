"""The answer to a query. Reasons are worked out when they are first read."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from creek.cases.answer.notes import notes
from creek.cases.consult.questions import Question, questions
from creek.cases.consult.risks import Risk, risks
from creek.cases.diagnose.pool import Support
from creek.cases.model.casebase import Status
from creek.cases.model.stories import shown_cells
from creek.cases.networks.rules import Fired
from creek.cases.query.findings import Query
from creek.cases.retrieve.ranking import Ranking, rank
from creek.cases.retrieve.retriever import Retriever, Scoring
from creek.cases.retrieve.search import Search
from creek.cases.retrieve.signals.base import Part
from creek.cases.reuse.adaptation import solution
from creek.cases.reuse.advice import Advice, advice
from creek.cases.reuse.history import PastCase, history
from creek.cases.reuse.next_events import NextEvent, next_events
from creek.cases.reuse.solutions import Solution, solution_of
from creek.core import progress
from creek.core.arguments import checked
from creek.core.arrays import Floats
from creek.core.errors import CreekError
from creek.core.messages import Note
from creek.core.results import Deferred
from creek.core.safe_files import write_text
from creek.core.wording import percent
from creek.text.excerpts import Excerpt
from creek.warehouse.column import spell

_RIVALS = 7
"""So many other diagnoses get their best case. Each costs a search."""

_QUESTIONS = 3
"""An answer offers so many questions. `KnowledgeBase.questions` gives more."""

_PRINTED_DIAGNOSES = 5
"""An answer's `str` lists so many diagnoses."""

_TIE_DECIMALS = 12
"""Shares that agree to this many decimals differ only by rounding, and count as equal."""


@dataclass(frozen=True)
class Match(Deferred):
    """A past case, with a score from 0 to 1 that its parts add up to."""

    rows = "parts"
    derived = ("solution", "outcome", "status", "shown", "text", "excerpt", "marks", "parts")
    id: str
    score: float
    diagnosis: str | None
    """All that it records as wrong, which may be several causes."""
    complete: bool
    """Whether it has every stated finding."""
    _retriever: Retriever = field(repr=False, compare=False)
    _query: Query = field(repr=False, compare=False)
    _row: int = field(repr=False, compare=False)

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """What each attribute adds to the score, and why."""
        return self._retriever.score(self._query).explain(self._row)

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
    def shown(self) -> dict[str, str]:
        """Its asset and date, or its values in the columns that were chosen to be shown."""
        return shown_cells(self._retriever.snapshot, self._row)

    @cached_property
    def text(self) -> str:
        """Its narrative."""
        return self._retriever.snapshot.narrative(self._row)

    @cached_property
    def excerpt(self) -> Excerpt:
        """The passage of its narrative that matched, or else its opening. It is a string."""
        return self._retriever.score(self._query).excerpt(self._row)

    @cached_property
    def marks(self) -> tuple[tuple[int, int], ...]:
        """Where each word that matched starts and ends in `excerpt`, in characters."""
        return self.excerpt.marks

    def __str__(self) -> str:
        return f"{self.score:.2f}  {self.id}  {self.diagnosis or ''}".rstrip()


@dataclass(frozen=True)
class Answer(Deferred):
    """The most similar cases, and the likely diagnoses."""

    rows = "matches"
    derived = (
        "groups",
        "recognised",
        "counts",
        "support",
        "rules",
        "rivals",
        "risks",
        "solution",
        "advice",
        "history",
        "questions",
        "sequels",
    )
    findings: tuple[str, ...]
    """The findings as they were understood."""
    matches: tuple[Match, ...]
    diagnoses: dict[str, float]
    """The most probable first. Each is its share among recorded failures like this one.

    They are at the finest level. Where cases have several causes, the shares may sum past 1.
    """
    notes: tuple[Note, ...]
    revision: int
    id: str | None
    """The id of the query's row, in a batch that has ids."""
    _retriever: Retriever = field(repr=False, compare=False)
    _query: Query = field(repr=False, compare=False)
    _k: int = field(repr=False, compare=False)

    @checked
    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write a one-page report as HTML, which `KnowledgeBase.replay` can ask again.

        Args:
            path: The file to write.
            overwrite: Whether to replace a file that exists.
        """
        from creek.views.answer_html import report

        write_text(Path(path), report(self), overwrite=overwrite)

    def _repr_html_(self) -> str:
        """Return the display for a notebook."""
        from creek.views.answer_html import notebook_display

        return notebook_display(self)

    @cached_property
    def groups(self) -> dict[str, float]:
        """The share of each class of diagnoses, the most probable first.

        The classes are the broader levels of the diagnosis, and those of the net's taxonomy.
        """
        membership = self._retriever.diagnoses.membership
        shares = self._scoring.search.probabilities @ membership.within
        return next(_ranked(membership.classes, shares))

    @cached_property
    def recognised(self) -> dict[str, str]:
        """The findings that were read from the text, each with the words that state it."""
        found = self._scoring.recognised if self._query.text else {}
        return {str(finding.as_certain): words for finding, words in found.items()}

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many confirmed cases had each diagnosis, of those that fit the whole query.

        A case fits if it is within the limits, and has every finding and every word. It counts for
        each of its causes; and for its broad cause, if it records no finer one.
        """
        counts = self._retriever.diagnoses.membership.counts(self._scoring.search.counts[0])
        commonest_first = sorted({**self.diagnoses, **counts}, key=lambda name: -counts[name])
        return {name: counts[name] for name in commonest_first if counts[name]}

    @cached_property
    def support(self) -> tuple[Support, ...]:
        """What speaks for the leading diagnosis, the strongest first."""
        if not self.diagnoses:
            return ()
        scoring, membership = self._scoring, self._retriever.diagnoses.membership
        leader = membership.label_for(next(iter(self.diagnoses)), scoring.probabilities)
        return scoring.search.pool.explain(leader)

    @cached_property
    def rules(self) -> tuple[Fired, ...]:
        """The net's rules that the findings satisfy, the strongest first."""
        return self._scoring.fired

    @cached_property
    def rivals(self) -> dict[str, Match]:
        """The best case for each likely diagnosis other than the first case's."""
        scoring, diagnoses = self._scoring, self._retriever.diagnoses
        first = self.matches[0].diagnosis if self.matches else None
        shown = scoring.snapshot.causes.names(first) if first else ()
        rivals: dict[str, Match] = {}
        for label in [label for label in self.diagnoses if label not in shown][:_RIVALS]:
            ranking = scoring.best(1, diagnoses.having(label))
            rivals.update(
                (label, match) for match in _matches(self._retriever, self._query, ranking)
            )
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
    def history(self) -> tuple[PastCase, ...]:
        """The earlier cases of the asset that the query names, the latest first."""
        return history(self._scoring, next(iter(self.diagnoses), None))

    @cached_property
    def advice(self) -> dict[str, Advice]:
        """The net's checks and remedies for each diagnosis that has any, the likeliest first."""
        return advice(self._retriever.diagnoses, self.diagnoses)

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        """What to check next, the best first."""
        return questions(self._scoring, _QUESTIONS)

    @cached_property
    def sequels(self) -> tuple[NextEvent, ...]:
        """After a query of events: what came next in the cases that began alike."""
        return next_events(self._scoring)

    @property
    def _scoring(self) -> Scoring:
        return self._retriever.score(self._query)

    @property
    def tally(self) -> str:
        """The counts in words, as "12 of 15 such cases were corrosion"; empty if no case fits."""
        if not self.counts:
            return ""
        label, count = next(iter(self.counts.items()))
        if (total := int(self._scoring.search.counts[0].sum())) == 1:
            return f"The one such case was {' and '.join(self.counts)}."
        return f"{count:,} of {total:,} such cases {'were' if count > 1 else 'was'} {label}."

    def __str__(self) -> str:
        leading = list(self.diagnoses.items())[:_PRINTED_DIAGNOSES]
        likely = (f"{percent(share):>4}  {label}" for label, share in leading)
        return "\n".join(
            [*self.notes, *likely, *filter(None, [self.tally]), *map(str, self.matches)]
        )


def answer(retriever: Retriever, query: Query, k: int = 10) -> Answer:
    """Answer a query with its `k` best cases."""
    return next(_answers(retriever, retriever.score(query).search, _checked_count(k)))


def answers(retriever: Retriever, queries: Sequence[Query], k: int = 10) -> list[Answer]:
    """Answer each query with its `k` best cases, searching for many at once."""
    k = _checked_count(k)
    found: list[Answer] = []
    for some in retriever.searching(queries, lambda search: [*_answers(retriever, search, k)]):
        found += some
        progress.report("asking", len(found), len(queries))
    return found


def _checked_count(k: int) -> int:
    if not isinstance(k, int | np.integer) or k < 1:
        raise CreekError(f"k must be a whole number from 1 up, not {k!r}.")
    return int(k)


def _answers(retriever: Retriever, search: Search, k: int) -> Iterator[Answer]:
    evidence, rankings, revision = search.evidence, rank(search, k), retriever.snapshot.revision
    spelt = evidence.stated.each(list(map(str, evidence.stated.findings)))
    shares = _ranked(evidence.index.diagnoses.membership.names, search.shares)
    columns = spelt, rankings, shares, notes(evidence, rankings), evidence.queries
    for findings, ranking, diagnoses, noted, query in zip(*columns, strict=True):
        matches = _matches(retriever, query, ranking)
        yield Answer(findings, matches, diagnoses, noted, revision, query.id, retriever, query, k)


def _ranked(labels: Sequence[str], shares: Floats) -> Iterator[dict[str, float]]:
    """Return each query's shares by name: the most probable first, ties by name."""
    by_name = np.array(sorted(range(len(labels)), key=labels.__getitem__), np.int64)
    order = by_name[np.argsort(-shares[:, by_name].round(_TIE_DECIMALS), kind="stable")]
    shares = np.take_along_axis(shares, order, axis=1)
    return map(dict, map(zip, np.array(labels, object)[order].tolist(), shares.tolist()))


def _matches(retriever: Retriever, query: Query, ranking: Ranking) -> tuple[Match, ...]:
    ids = retriever.snapshot.cases.ids
    columns = zip(
        ranking.rows.tolist(),
        ranking.scores.tolist(),
        retriever.recorded_diagnoses(ranking.rows),
        ranking.complete.tolist(),
        strict=True,
    )
    return tuple(
        Match(ids[row], score, diagnosis, complete, retriever, query, row)
        for row, score, diagnosis, complete in columns
    )
