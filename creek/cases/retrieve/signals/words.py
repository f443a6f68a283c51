"""The words signal: BM25 between the query's words and the cases' narratives."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce

import numpy as np

from creek.cases.model.snapshot import Snapshot
from creek.cases.retrieve.score import effective_information
from creek.cases.retrieve.signals.base import Part, Tabulated
from creek.core.arrays import Floats, Ints, Mask
from creek.core.lazy import cached_property
from creek.text.bm25 import Words

_WORDS_IN_A_REASON = 8


@dataclass(frozen=True, eq=False)
class WordMatch:
    """One query's words against the narratives."""

    snapshot: Snapshot
    words: tuple[str, ...]
    """Each once, in the order typed."""
    searched: Mask | None
    """The cases that are searched; `None` is all."""

    @cached_property
    def scores(self) -> Floats:
        """Each case's BM25 over the best case's, times how much of the words that one holds."""
        bm25 = np.sum([index.bm25(self.words) for index in self._indexes], axis=0)
        if self.searched is not None:
            bm25 *= self.searched
        if not bm25.any():
            return bm25
        return bm25 * (self._coverage(int(bm25.argmax())) / bm25.max())

    @cached_property
    def information(self) -> dict[str, float]:
        """How much each word tells, in nats. One that no case has counts as the rarest."""
        cases = max(index.documents for index in self._indexes)
        return {word: math.log((cases + 2) / (self._frequency(word) + 1)) for word in self.words}

    @cached_property
    def unknown(self) -> list[str]:
        """The words that no narrative has."""
        return [word for word in self.words if not self._frequency(word)]

    @cached_property
    def holding_all(self) -> Ints:
        """The rows of the cases that have every word."""
        rarest, *others = sorted(self.words, key=self._frequency)
        rows = self._rows_of(rarest)
        for word in others:
            if len(rows):
                rows = np.intersect1d(rows, self._rows_of(word), assume_unique=True)
        return rows

    def holds_no_others(self, rows: Ints) -> Mask:
        """Tell which of these cases, which have every word, have no other word."""
        return np.sum([index.sizes(rows) for index in self._indexes], axis=0) == len(self.words)

    def shared(self, row: int) -> list[str]:
        """Return the words that a case has too, the rarest first."""
        held = {word for index in self._indexes for word in index.shared(row, self.words)}
        return sorted(held, key=lambda word: (self._frequency(word), word))

    def _coverage(self, row: int) -> float:
        """Return how much of what the words tell a case holds. Of a long text, a part is enough."""
        total = sum(self.information.values())
        known = total - sum(self.information[word] for word in self.unknown)
        held = sum(self.information[word] for word in self.shared(row))
        return min(held / float(effective_information(known)), 1) * known / total

    def _rows_of(self, word: str) -> Ints:
        return reduce(np.union1d, (index.rows_of(word, self.words) for index in self._indexes))

    def _frequency(self, word: str) -> int:
        return max(index.frequency(word) for index in self._indexes)

    @cached_property
    def _indexes(self) -> list[Words]:
        return [self.snapshot.cases.words(text.id) for text in self.snapshot.schema.texts]


@dataclass(frozen=True, eq=False)
class WordSignal(Tabulated):
    """The `WordMatch.scores` of each query that has words."""

    matches: Mapping[int, WordMatch]

    @classmethod
    def of(cls, matches: Mapping[int, WordMatch], queries: int, cases: int) -> WordSignal:
        """Return the signal of a batch, given the matches of those queries that have words."""
        scores = np.zeros((queries, cases))
        for query, match in matches.items():
            scores[query] = match.scores
        return cls(scores, matches)

    def explain(self, row: int, weight: float) -> Iterator[Part]:
        match = self.matches[0]
        name = ", ".join(attribute.name for attribute in match.snapshot.schema.texts)
        if shared := ", ".join(match.shared(row)[:_WORDS_IN_A_REASON]):
            contribution = weight * self.scores.item(0, row)
            yield Part(name, contribution, "text", f"shares the words {shared}", stored=shared)
        else:
            yield Part(name, 0.0, "different", "shares no word")
