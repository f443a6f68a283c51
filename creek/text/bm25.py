"""Narratives as bags of words, and BM25 over them (Robertson and Zaragoza 2009)."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from creek.core import progress
from creek.core.arrays import Floats, Ints, Mask
from creek.core.compiled import kernel
from creek.warehouse.coded import Codes

_WORD = re.compile(r"[^\W_]+")
_SATURATION, _LENGTH_SHARE = 1.2, 0.75
_BATCH = 2_000

_FIRST_QUERIES = 4
"""So many queries look up their own terms alone. To index all terms takes many times as long."""

_Postings = tuple[Ints, NDArray[np.int32], Floats]
"""Term `t` is in the rows, and has the weights, at `firsts[t]:firsts[t + 1]`."""


def split_words(text: str) -> list[str]:
    """The words of a text, in lower case.

    >>> split_words("Pinhole, at a girth-weld.")
    ['pinhole', 'at', 'a', 'girth', 'weld']
    """
    return _WORD.findall(text.casefold())


@dataclass(frozen=True, eq=False)
class Words:
    """Row `i` has the words `terms[starts[i]:starts[i + 1]]`, each `counts` times."""

    vocabulary: dict[str, int]
    starts: Ints
    terms: NDArray[np.int32]
    counts: NDArray[np.int32]
    _found: dict[bytes, _Postings] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, texts: Sequence[object]) -> Words:
        """The bags of these cells. One that is not text has no words."""
        none = np.zeros(0, np.int32)
        return cls({}, np.zeros(1, np.int64), none, none).extended(texts)

    def extended(self, texts: Sequence[object]) -> Words:
        """With a row more for each text."""
        vocabulary = defaultdict(count(len(self.vocabulary)).__next__, self.vocabulary)
        parts = [(np.diff(self.starts), self.terms, self.counts)]
        for first in progress.track("splitting text", range(0, len(texts), _BATCH)):
            parts.append(_bags(texts[first : first + _BATCH], vocabulary))
        sizes, terms, counts = map(np.concatenate, zip(*parts, strict=True))
        return Words(dict(vocabulary), np.concatenate([[0], np.cumsum(sizes)]), terms, counts)

    def take(self, rows: Ints) -> Words:
        """These rows alone."""
        sources = self.starts[rows]
        starts = np.concatenate([[0], np.cumsum(self.starts[1:][rows] - sources)])
        terms, counts = (_gather(held, sources, starts) for held in (self.terms, self.counts))
        return Words(self.vocabulary, starts, terms, counts)

    def known(self, words: Iterable[str]) -> Ints:
        """The terms of those words that some row has, each once."""
        terms = (self.vocabulary.get(word, -1) for word in sorted(set(words)))
        return np.array([t for t in terms if t >= 0 and self.rows_with[t]], np.int64)

    @cached_property
    def rows_with(self) -> Ints:
        """For each term, how many rows have it."""
        return self._totals[0]

    @cached_property
    def rarity(self) -> Floats:
        """Each term's inverse document frequency."""
        return np.log1p((self.documents - self.rows_with + 0.5) / (self.rows_with + 0.5))

    @cached_property
    def documents(self) -> int:
        """How many rows have any word."""
        return int(np.count_nonzero(np.diff(self.starts)))

    @cached_property
    def _totals(self) -> tuple[Ints, Ints]:
        """The rows that have each term, and the words that each row has."""
        return _total(self.starts, self.terms, self.counts, len(self.vocabulary))

    def _postings(self, terms: Ints) -> _Postings:
        """Of these terms at least."""
        if (postings := self._found.get(terms.tobytes())) is not None:
            return postings
        if "_index" in vars(self) or len(self._found) >= _FIRST_QUERIES:
            self._found.clear()
            return self._index
        wanted = np.zeros(len(self.vocabulary), np.bool_)
        wanted[terms] = True
        return self._found.setdefault(terms.tobytes(), self._inverted(wanted))

    @cached_property
    def _index(self) -> _Postings:
        return self._inverted(np.ones(len(self.vocabulary), np.bool_))

    def _inverted(self, wanted: Mask) -> _Postings:
        lengths = self._totals[1]
        usual = lengths.sum() / max(np.count_nonzero(lengths), 1)
        damping = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * lengths / max(usual, 1))
        firsts = np.concatenate([[0], np.cumsum(self.rows_with * wanted)])
        return firsts, *_invert(self.starts, self.terms, self.counts, damping, firsts, wanted)

    def bm25(self, words: Iterable[str]) -> Floats:
        """Every row's score for a query of these words."""
        terms = self.known(words)
        return _score(terms, self.rarity, *self._postings(terms), len(self.starts) - 1)

    def frequency(self, word: str) -> int:
        """Return how many rows have a word."""
        return self.rows_with.item(self.vocabulary[word]) if word in self.vocabulary else 0

    def rows_of(self, word: str, among: Iterable[str]) -> Ints:
        """Return the rows that have a word, in order. It is one of a query's words, `among`."""
        if not self.frequency(word):
            return np.zeros(0, np.int64)
        (firsts, rows, _), term = self._postings(self.known(among)), self.vocabulary[word]
        return rows[firsts[term] : firsts[term + 1]].astype(np.int64)

    def sizes(self, rows: Ints) -> Ints:
        """Return how many different words each of these rows has."""
        return self.starts[rows + 1] - self.starts[rows]

    def tally(self, terms: Ints, labels: Codes, size: int) -> Floats:
        """For each term and label, how many rows have both. A negative label is none."""
        firsts, rows, _ = self._postings(terms)
        return _tally(terms, firsts, rows, labels, size)

    def shared(self, row: int, words: Iterable[str]) -> list[str]:
        """Those of `words` that a row has, the rarest first."""
        held = set(self.terms[self.starts[row] : self.starts[row + 1]].tolist())
        found = {word for word in words if self.vocabulary.get(word) in held}
        return sorted(found, key=lambda word: (self.rows_with[self.vocabulary[word]], word))


def _bags(
    texts: Sequence[object], vocabulary: defaultdict[str, int]
) -> tuple[Ints, NDArray[np.int32], NDArray[np.int32]]:
    """How many terms each text has; those terms; and their counts."""
    split = [split_words(text) if isinstance(text, str) else [] for text in texts]
    terms = np.fromiter(map(vocabulary.__getitem__, chain.from_iterable(split)), np.int64)
    rows = np.repeat(np.arange(len(split)), list(map(len, split)))
    pairs, counts = np.unique(rows << 32 | terms, return_counts=True)
    sizes = np.bincount(pairs >> 32, minlength=len(split))
    return sizes, pairs.astype(np.int32), counts.astype(np.int32)


@kernel
def _gather(held: NDArray[np.int32], sources: Ints, starts: Ints) -> NDArray[np.int32]:
    gathered = np.empty(starts[-1], np.int32)
    for row in range(len(sources)):
        for entry in range(starts[row], starts[row + 1]):
            gathered[entry] = held[entry - starts[row] + sources[row]]
    return gathered


@kernel
def _total(
    starts: Ints, terms: NDArray[np.int32], counts: NDArray[np.int32], size: int
) -> tuple[Ints, Ints]:
    rows_with, lengths = np.zeros(size, np.int64), np.zeros(len(starts) - 1, np.int64)
    for row in range(len(lengths)):
        for entry in range(starts[row], starts[row + 1]):
            rows_with[terms[entry]] += 1
            lengths[row] += counts[entry]
    return rows_with, lengths


@kernel
def _invert(
    starts: Ints,
    terms: NDArray[np.int32],
    counts: NDArray[np.int32],
    damping: Floats,
    firsts: Ints,
    wanted: Mask,
) -> tuple[NDArray[np.int32], Floats]:
    rows, weights = np.empty(firsts[-1], np.int32), np.empty(firsts[-1])
    free = firsts.copy()
    for row in range(len(starts) - 1):
        for entry in range(starts[row], starts[row + 1]):
            if wanted[terms[entry]]:
                slot = free[terms[entry]]
                free[terms[entry]] += 1
                rows[slot], weights[slot] = row, counts[entry] / (counts[entry] + damping[row])
    return rows, weights


@kernel
def _score(
    terms: Ints,
    rarity: Floats,
    firsts: Ints,
    rows: NDArray[np.int32],
    weights: Floats,
    size: int,
) -> Floats:
    scores = np.zeros(size)
    for term in terms:
        for slot in range(firsts[term], firsts[term + 1]):
            scores[rows[slot]] += rarity[term] * weights[slot]
    return scores


@kernel
def _tally(
    terms: Ints,
    firsts: Ints,
    rows: NDArray[np.int32],
    labels: Codes,
    size: int,
) -> Floats:
    counts = np.zeros((len(terms), size))
    for i, term in enumerate(terms):
        for slot in range(firsts[term], firsts[term + 1]):
            if labels[rows[slot]] >= 0:
                counts[i, labels[rows[slot]]] += 1
    return counts
