"""One query's words against the cases' narratives: what matches, how well, and where."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

import numpy as np

from creek.cases.query.query_text import QueryText
from creek.core.arrays import Floats, Ints, Mask
from creek.core.lazy import cached_property
from creek.text.bm25 import Occurrence, QueryWord, WordIndex
from creek.text.corpus import FIRST_WORD
from creek.text.excerpts import Highlight
from creek.text.negation import DENIED
from creek.text.variants import SETTLED

WORD_SHARE = 0.85
"""The share of BM25 in a text's match, if some case has all the words. Resemblance has the rest."""

IN_OTHER_WORDS = 0.6
"""How far resemblance makes up for words that no case has. They must still lower the score."""

CLOSE_RESEMBLANCE = 0.35
"""The best case scores 1 if its kernel is this far from that of unrelated texts, toward 1."""

ENOUGH_NATS = 25.0
"""About five telling words. Of a query that tells more, a case need hold only a part."""

CONTRADICTION = 0.5
"""What is left of a case's match if it affirms all that the query denies."""


@dataclass(frozen=True, eq=False)
class TextMatch:
    """Scores run from 0 to 1, by case. They are 0 for a case that is not searched."""

    text: QueryText
    similarities: Floats
    """Each case's kernel with the text."""
    unrelated: float
    """The kernel of texts that have nothing in common."""

    @property
    def index(self) -> WordIndex:
        """The narratives."""
        return self.text.index

    @cached_property
    def scores(self) -> Floats:
        """The whole match. The fewer of the words any case has, the more resemblance decides."""
        coverage = self.by_words.max(initial=0)
        resemblance_share = 1 - WORD_SHARE + IN_OTHER_WORDS * WORD_SHARE * (1 - coverage)
        return WORD_SHARE * self.by_words + resemblance_share * self.by_resemblance

    @cached_property
    def by_words(self) -> Floats:
        """Each case's BM25 over the best case's, times how much of the words that one holds."""
        bm25 = self.index.scores(self.text.words) * self._consistency
        if not bm25.any():
            return bm25
        return bm25 * (self._coverage(int(bm25.argmax())) / bm25.max())

    @cached_property
    def by_resemblance(self) -> Floats:
        """Each case's kernel over the best case's, and less if even that one is not close."""
        excess = ((self.similarities - self.unrelated) / (1 - self.unrelated)).clip(min=0)
        excess *= self._consistency
        return excess / max(excess.max(initial=0), CLOSE_RESEMBLANCE)

    @cached_property
    def information(self) -> float:
        """How much the words tell, in nats. One that no case has counts as the rarest."""
        return sum(map(self._information, self.text.words))

    @cached_property
    def unknown(self) -> list[str]:
        """The affirmed words that no narrative has in any form."""
        return [word.typed for word in self.text.affirmed if not self._is_known(word)]

    @cached_property
    def holding_all(self) -> Ints:
        """The rows of the cases that have every affirmed word, and affirm nothing that is denied.

        A word counts in any of its forms and synonyms, but not as a guess.
        """
        needed = self.text.affirmed or self.text.words
        rows = reduce(np.intersect1d, sorted(map(self._rows_with, needed), key=len))
        return reduce(np.setdiff1d, map(self._rows_with, self.text.denied), rows)

    def holds_no_others(self, rows: Ints) -> Mask:
        """Tell which of these cases have just the query's words, each as it was typed."""
        corpus = self.index.corpus
        asked = {corpus.vocabulary.get(term, -1) for term in self.text.terms} - {*range(FIRST_WORD)}
        same = corpus.lengths[rows] <= 2 * len(self.text.terms)  # Spares reading the longer ones.
        _, firsts, texts = np.unique(corpus.keys[rows[same]], True, True)
        held = (corpus.terms_of(row) for row in rows[same][firsts].tolist())
        same[same] = np.array([{*t[t >= FIRST_WORD].tolist()} == asked for t in held], bool)[texts]
        return same

    def shared(self, row: int) -> list[Occurrence]:
        """Return a case's best match of each telling word, the rarest word first."""
        weakest_first = sorted(
            self.index.occurrences(self.text.words, row), key=lambda o: o.strength
        )
        best = {occurrence.word: occurrence for occurrence in weakest_first}
        return sorted(best.values(), key=lambda found: -self.index.hits(found.word).information)

    def highlights(self, row: int) -> Iterator[Highlight]:
        """Yield the terms of a case that match a telling word."""
        for place, phrase, word, strength in self.index.occurrences(self.text.words, row):
            weight = strength * self.index.hits(word).rarity
            yield from (Highlight(place + i, word.typed, weight) for i in range(len(phrase)))

    def contradictions(self, row: int) -> list[str]:
        """Return what the query denies and a case affirms."""
        return [word.typed for word in self.text.denied if self._strength(word, row)]

    @cached_property
    def _consistency(self) -> Floats:
        """A factor for each case: 0 if it is not searched, and lower for what it contradicts."""
        factors = np.ones(len(self.index.corpus))
        for word in self.text.denied:
            rows, strengths, _ = self.index.hits(word).by_row
            factors[rows] -= (1 - CONTRADICTION) * strengths / len(self.text.denied)
        return factors if self.text.searched is None else factors * self.text.searched

    def _coverage(self, row: int) -> float:
        """Return how much of what the words tell a case holds. Of a long text, a part is enough."""
        known = sum(self._information(word) for word in self.text.words if self._is_known(word))
        held = sum(self._information(word) * self._strength(word, row) for word in self.text.words)
        return min(held / min(known, math.sqrt(ENOUGH_NATS * known)), 1) * known / self.information

    def _information(self, word: QueryWord) -> float:
        """Few cases deny what they lack, so a denial tells only as much as the word's absence."""
        if not word.is_denied:
            return self.index.hits(word).information
        subject = self.index.word(word.typed.removeprefix(DENIED))
        return -np.log1p(-np.exp(-self.index.hits(subject).information))

    def _is_known(self, word: QueryWord) -> bool:
        return bool(len(self.index.hits(word).by_row.units))

    def _strength(self, word: QueryWord, row: int) -> float:
        rows, strengths, _ = self.index.hits(word).by_row
        place = rows.searchsorted(row)
        return strengths.item(place) if place < len(rows) and rows[place] == row else 0.0

    def _rows_with(self, word: QueryWord) -> Ints:
        rows, strengths, _ = self.index.hits(word).by_row
        return rows[strengths >= SETTLED]
