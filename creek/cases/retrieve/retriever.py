"""The retriever, which answers queries on a snapshot; and one query's view of its search."""

from __future__ import annotations

import operator
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.models import Models
from creek.cases.networks.rules import Fired
from creek.cases.query.findings import Finding, Query
from creek.cases.retrieve.evidence import Evidence
from creek.cases.retrieve.index import CaseIndex
from creek.cases.retrieve.ranking import Ranking, exact_matches, rank
from creek.cases.retrieve.search import Search
from creek.cases.retrieve.signals.base import Part
from creek.cases.retrieve.signals.custom import Customisation
from creek.core import workers
from creek.core.arrays import Floats, Ints, Mask
from creek.core.lazy import cached_property
from creek.text.excerpts import Excerpt, excerpt

T = TypeVar("T")

_CELLS_AT_ONCE = 4_000_000
"""Queries are searched together until their arrays have so many cells."""

_QUERIES_AT_ONCE = 512
"""Larger batches gain no speed, and would leave other cores idle."""


class Retriever(CaseIndex):
    """Answers queries on one snapshot."""

    def __init__(
        self, snapshot: Snapshot, models: Models | None = None, custom: Customisation | None = None
    ) -> None:
        super().__init__(snapshot, models, custom)
        self._thread = threading.local()
        self._customised: Retriever | None = None

    def following(self, snapshot: Snapshot) -> Retriever:
        """Return the retriever for a later snapshot. The models stay if only the net changed."""
        old = self.snapshot
        if snapshot is old:
            return self
        # A kept scoring refers back here, and that cycle would keep all these arrays in memory.
        self._thread, self._customised = threading.local(), None
        same = snapshot.cases is old.cases and snapshot.schema is old.schema
        keep = same and snapshot.learned is old.learned
        return Retriever(snapshot, self.models if keep else None)

    def customised(self, custom: Customisation) -> Retriever:
        """Return a retriever with the user's similarities and signals. The latest one is kept."""
        if not custom:
            return self
        retriever = self._customised
        if retriever is None or retriever.custom != custom:
            retriever = self._customised = Retriever(self.snapshot, self.models, custom)
        return retriever

    def search(self, queries: Sequence[Query]) -> Search:
        """Return one search of all these queries."""
        return Search(Evidence(self, queries))

    def score(self, query: Query) -> Scoring:
        """Return one query's search. A thread's latest is kept, for its answer's reasons."""
        scoring: Scoring | None = getattr(self._thread, "latest", None)
        if scoring is None or scoring.query != query:
            scoring = self._thread.latest = Scoring(self, self.search([query]))
        return scoring

    def rankings(self, queries: Sequence[Query], k: int) -> Iterator[tuple[Ranking, Floats]]:
        """Yield for each query its `k` best cases, and the probability of each diagnosis."""

        def ranked(search: Search) -> Iterator[tuple[Ranking, Floats]]:
            return zip(rank(search, k), search.probabilities, strict=True)

        return chain.from_iterable(self.searching(queries, ranked))

    def searching(self, queries: Sequence[Query], work: Callable[[Search], T]) -> Iterator[T]:
        """Do `work` on batches of these queries, in order. The machine's cores share many."""
        cells = len(self.snapshot.cases) + len(self.matrix.positions) + 10 * len(self.diagnoses)
        step = min(1 + _CELLS_AT_ONCE // (1 + cells), _QUERIES_AT_ONCE)
        searches = (self.search(queries[at : at + step]) for at in range(0, len(queries), step))
        # The first is made here, where any compiling and counting can report its progress.
        yield from map(work, islice(searches, 1))
        if len(queries) > step:
            with workers.pool(operator.call, work) as spread:
                yield from spread(searches)


@dataclass(frozen=True, eq=False)
class Scoring:
    """A search of one query, without the axis over queries."""

    retriever: Retriever
    search: Search

    @property
    def snapshot(self) -> Snapshot:
        """What is searched."""
        return self.retriever.snapshot

    @property
    def query(self) -> Query:
        """What was asked."""
        return self.search.evidence.queries[0]

    @property
    def recognised(self) -> dict[Finding, str]:
        """The findings that the words add, each with its words."""
        return self.search.evidence.recognised.get(0, {})

    @property
    def can_match(self) -> bool:
        """Whether the query has a finding or a word that cases could match."""
        return bool(self.search.evidence.findings.terms.counts[0] or self.search.evidence.words)

    @property
    def searched(self) -> Mask | None:
        """The cases within the limits; `None` is all."""
        return self.search.evidence.searched.get(0)

    @property
    def fitting(self) -> Ints:
        """The rows of the searched cases that have every finding and word."""
        return self.search.evidence.fitting[1]

    @property
    def fired(self) -> tuple[Fired, ...]:
        """The rules that are satisfied, the strongest first."""
        return self.search.evidence.fired[0]

    @property
    def likelihoods(self) -> Floats:
        """The findings as evidence for the networks."""
        return self.search.evidence.likelihoods[0]

    @property
    def probabilities(self) -> Floats:
        """The probability of each label."""
        return self.search.probabilities[0]

    @property
    def shares(self) -> Floats:
        """The share of each cause."""
        return self.search.shares[0]

    def within_search(self, values: NDArray[Any], otherwise: float) -> NDArray[Any]:
        """Return `values`, with `otherwise` for the cases that are not searched."""
        return values if self.searched is None else np.where(self.searched, values, otherwise)

    def best(self, k: int, among: Mask | None = None) -> Ranking:
        """Return the `k` best cases."""
        return rank(self.search, k, among)[0]

    def explain(self, row: int) -> tuple[Part, ...]:
        """Return the parts that add up to a case's score."""
        parts = self.search.score.explain(row)
        if len(twice := [i for i, part in enumerate(parts) if part.kind == "diagnosis"]) == 2:
            # The diagnosis counts beside the findings and beside the words, but is one reason.
            first, second = parts[twice[0]], parts.pop(twice[1])
            parts[twice[0]] = replace(first, contribution=first.contribution + second.contribution)
        if row in self._exact and (rest := 1 - sum(part.contribution for part in parts)) > 1e-9:
            parts.append(Part("whole query", rest, "exact", "holds exactly what you asked"))
        return tuple(parts)

    def excerpt(self, row: int) -> Excerpt:
        """Return the passage of a case's narrative that matches the words best."""
        match = self.search.evidence.words.get(0)
        narrative = self.snapshot.narrative(row)
        if match is None:
            return excerpt(narrative, [])
        return excerpt(narrative, match.highlights(row))

    @cached_property
    def _exact(self) -> list[int]:
        return exact_matches(self.search.evidence)[1].tolist()
