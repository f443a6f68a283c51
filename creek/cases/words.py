"""Narratives as bags of words, and BM25 over them (Robertson and Zaragoza 2009)."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from creek.arrays import Floats, Ints
from creek.compiled import kernel
from creek.warehouse.coded import Codes

_WORD = re.compile(r"[^\W_]+")
_SATURATION, _LENGTH_SHARE = 1.2, 0.75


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

    @classmethod
    def of(cls, texts: Iterable[object]) -> Words:
        """The bags of these cells. One that is not text has no words."""
        none = np.zeros(0, np.int32)
        return cls({}, np.zeros(1, np.int64), none, none).extended(texts)

    def extended(self, texts: Iterable[object]) -> Words:
        """With a row more for each text."""
        vocabulary = dict(self.vocabulary)
        terms: list[int] = []
        counts: list[int] = []
        ends = []
        for text in texts:
            bag = Counter(split_words(text) if isinstance(text, str) else ())
            terms += [vocabulary.setdefault(word, len(vocabulary)) for word in bag]
            counts += bag.values()
            ends.append(len(self.terms) + len(terms))
        return Words(
            vocabulary,
            np.concatenate([self.starts, np.array(ends, np.int64)]),
            np.concatenate([self.terms, np.array(terms, np.int32)]),
            np.concatenate([self.counts, np.array(counts, np.int32)]),
        )

    def take(self, rows: Ints) -> Words:
        """These rows alone."""
        sizes = np.diff(self.starts)[rows]
        starts = np.concatenate([[0], np.cumsum(sizes)])
        entries = np.repeat(self.starts[rows] - starts[:-1], sizes) + np.arange(starts[-1])
        return Words(self.vocabulary, starts, self.terms[entries], self.counts[entries])

    def known(self, words: Iterable[str]) -> Ints:
        """The terms of those words that some row has, each once."""
        terms = (self.vocabulary.get(word, -1) for word in sorted(set(words)))
        return np.array([t for t in terms if t >= 0 and self.rows_with[t]], np.int64)

    @cached_property
    def rows_with(self) -> Ints:
        """For each term, how many rows have it."""
        return np.bincount(self.terms, minlength=len(self.vocabulary))

    @cached_property
    def rarity(self) -> Floats:
        """Each term's inverse document frequency."""
        rows = np.count_nonzero(np.diff(self.starts))
        return np.log1p((rows - self.rows_with + 0.5) / (self.rows_with + 0.5))

    @cached_property
    def _postings(self) -> tuple[Ints, NDArray[np.int32], Floats]:
        lengths = np.diff(np.concatenate([[0], np.cumsum(self.counts)])[self.starts])
        usual = lengths.sum() / max(np.count_nonzero(lengths), 1)
        damping = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * lengths / max(usual, 1))
        firsts = np.concatenate([[0], np.cumsum(self.rows_with)])
        return firsts, *_invert(self.starts, self.terms, self.counts, damping, firsts)

    def bm25(self, words: Iterable[str]) -> Floats:
        """Every row's score for a query of these words."""
        terms = self.known(words)
        return _score(terms, self.rarity, *self._postings, len(self.starts) - 1)

    def mass(self, words: Iterable[str]) -> float:
        """A bound on `bm25`, in which a word that no row has counts as the rarest."""
        words = set(words)
        terms = self.known(words)
        return float(
            self.rarity[terms].sum() + (len(words) - len(terms)) * np.log(len(self.starts))
        )

    def tally(self, terms: Ints, labels: Codes, size: int) -> Floats:
        """For each term and label, how many rows have both. A negative label is none."""
        firsts, rows, _ = self._postings
        return _tally(terms, firsts, rows, labels, size)

    def shared(self, row: int, words: Iterable[str]) -> list[str]:
        """Those of `words` that a row has, the rarest first."""
        held = set(self.terms[self.starts[row] : self.starts[row + 1]].tolist())
        found = {word for word in words if self.vocabulary.get(word) in held}
        return sorted(found, key=lambda word: (self.rows_with[self.vocabulary[word]], word))


@kernel
def _invert(
    starts: Ints,
    terms: NDArray[np.int32],
    counts: NDArray[np.int32],
    damping: Floats,
    firsts: Ints,
) -> tuple[NDArray[np.int32], Floats]:
    rows, weights = np.empty(len(terms), np.int32), np.empty(len(terms))
    free = firsts.copy()
    for row in range(len(starts) - 1):
        for entry in range(starts[row], starts[row + 1]):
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
