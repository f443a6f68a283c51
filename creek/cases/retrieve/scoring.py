"""Retrieve: what answers queries on a snapshot, and one query's view of its search."""

from __future__ import annotations

import operator
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from creek import workers
from creek.arrays import Floats, Ints, Mask
from creek.cases.learning.models import Models
from creek.cases.retrieve.diagnose import Diagnoser
from creek.cases.retrieve.expectation import Expecter
from creek.cases.retrieve.layers import net_in_use
from creek.cases.retrieve.likeness import Likeness
from creek.cases.retrieve.matrix import Matrix
from creek.cases.retrieve.query import Finding, Query
from creek.cases.retrieve.ranking import Ranker, Ranking
from creek.cases.retrieve.reasons import Reasons
from creek.cases.retrieve.rules import Fired, Rulebook
from creek.cases.retrieve.search import Search
from creek.cases.retrieve.terms import Term, TermMaker
from creek.cases.snapshot import Snapshot
from creek.warehouse.column import FIRST_CODE

T = TypeVar("T")

_CELLS_AT_ONCE = 4_000_000
"""Queries are searched together until their arrays have so many cells."""

_QUERIES_AT_ONCE = 512


class Retriever:
    """Answers queries on one snapshot. `models` may come from a fold of its cases."""

    def __init__(self, snapshot: Snapshot, models: Models | None = None) -> None:
        self.snapshot = snapshot
        self.models = models or Models(snapshot)
        self.expecter = Expecter(snapshot, self.models)
        self._thread = threading.local()

    @cached_property
    def likeness(self) -> Likeness:
        """How well stored values stand for stated ones."""
        return Likeness(self.snapshot, net_in_use(self.snapshot, self.models), self.models)

    @cached_property
    def term_maker(self) -> TermMaker:
        """Turns findings into terms."""
        return TermMaker(self.likeness)

    @cached_property
    def matrix(self) -> Matrix:
        """The cases' codes."""
        return Matrix(self.likeness)

    @cached_property
    def diagnoser(self) -> Diagnoser:
        """The opinions on the diagnosis, and their pool."""
        return Diagnoser(self.likeness)

    @cached_property
    def rulebook(self) -> Rulebook:
        """The rules in the net."""
        return Rulebook(self.snapshot, self.likeness.net, self.models)

    def recorded(self, rows: Ints) -> list[str | None]:
        """The diagnoses that these cases record, whether or not they teach them."""
        codes, labels = self._recorded
        return labels[codes[rows]].tolist()

    @cached_property
    def _recorded(self) -> tuple[NDArray[Any], NDArray[np.object_]]:
        if (diagnosis := self.snapshot.schema.diagnosis) is None:
            return np.zeros(len(self.snapshot.cases), np.uint8), np.array([None])
        column = self.snapshot.column(diagnosis)
        labels = (value if isinstance(value, str) else None for value in column.values)
        return column.codes, np.array([*[None] * FIRST_CODE, *labels], object)

    def following(self, snapshot: Snapshot) -> Retriever:
        """The retriever for a later snapshot. The models are kept if only the net has changed."""
        old = self.snapshot
        if snapshot is old:
            return self
        # A kept scoring refers back here, and that cycle would keep all these arrays in memory.
        self._thread = threading.local()
        same = snapshot.cases is old.cases and snapshot.schema is old.schema
        keep = same and snapshot.learned is old.learned
        return Retriever(snapshot, self.models if keep else None)

    def rankings(self, queries: Sequence[Query], k: int) -> Iterator[tuple[Ranking, Floats]]:
        """For each query, its `k` best cases and the probability of each diagnosis."""

        def ranked(search: Search) -> Iterator[tuple[Ranking, Floats]]:
            return zip(Ranker(search).best(k), search.probabilities, strict=True)

        return chain.from_iterable(self.searching(queries, ranked))

    def score(self, query: Query) -> Scoring:
        """One query against every case. A thread's latest is kept, for its answer's reasons."""
        scoring: Scoring | None = getattr(self._thread, "latest", None)
        if scoring is None or scoring.query != query:
            scoring = self._thread.latest = Scoring(Ranker(Search(self, [query])))
        return scoring

    def searching(self, queries: Sequence[Query], work: Callable[[Search], T]) -> Iterator[T]:
        """`work` on searches of these queries, in order. The machine's cores share many."""
        cells = len(self.snapshot.cases) + len(self.matrix.ranks) + 10 * len(self.diagnoser.labels)
        step = min(1 + _CELLS_AT_ONCE // (1 + cells), _QUERIES_AT_ONCE)
        searches = (Search(self, queries[at : at + step]) for at in range(0, len(queries), step))
        # The first is made here, where any compiling and counting can report its progress.
        yield from map(work, islice(searches, 1))
        if len(queries) > step:
            with workers.pool(operator.call, work) as spread:
                yield from spread(searches)


@dataclass(frozen=True, eq=False)
class Scoring:
    """A search of one query. See `Search` for what each property is."""

    ranker: Ranker

    @cached_property
    def reasons(self) -> Reasons:
        return Reasons(self.ranker)

    @property
    def search(self) -> Search:
        return self.ranker.search

    @property
    def retriever(self) -> Retriever:
        return self.search.retriever

    @property
    def snapshot(self) -> Snapshot:
        return self.search.retriever.snapshot

    @property
    def query(self) -> Query:
        return self.search.queries[0]

    @property
    def recognised(self) -> list[Finding]:
        return self.search.recognised.get(0, [])

    @cached_property
    def terms(self) -> list[tuple[Term, float]]:
        return self.search.by_findings.terms.of(0)

    @property
    def searched(self) -> Mask | None:
        return self.search.searched.get(0)

    @property
    def text(self) -> Floats | None:
        return self.search.texts.get(0)

    @property
    def fired(self) -> tuple[Fired, ...]:
        return self.search.fired.get(0, ())

    @property
    def evidence(self) -> Floats:
        return self.search.evidence[0]

    @property
    def probabilities(self) -> Floats:
        return self.search.probabilities[0]

    def within_search(self, values: NDArray[Any], otherwise: float) -> NDArray[Any]:
        """`values`, and `otherwise` for the cases that are not searched."""
        return values if self.searched is None else np.where(self.searched, values, otherwise)

    def best(self, k: int, among: Mask | None = None) -> Ranking:
        """The `k` best cases."""
        return self.ranker.best(k, among)[0]
