"""The cases' narratives as sequences of terms, with a positional inverted index over them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from creek.core import progress
from creek.core.arrays import Ints
from creek.core.compiled import kernel
from creek.core.lazy import cached_property
from creek.text.negation import analyse
from creek.text.tokens import BREAK, COLON

Terms = NDArray[np.int32]
Keys = NDArray[np.uint64]

ANALYSER_VERSION = 1
"""Raise it when a text would give other terms, so that stored ones are made again."""

FIRST_WORD = 2
"""The terms before this one are punctuation."""

PASSAGE_TERMS = 40
"""A long narrative is matched in passages of about two sentences."""

_TEXTS_AT_ONCE = 2_000


@dataclass(frozen=True, eq=False)
class Corpus:
    """Row `i` has the terms `terms[starts[i]:starts[i + 1]]`, the last of which is a `BREAK`.

    A position is an index into `terms`.
    """

    vocabulary: dict[str, int]
    starts: Ints
    terms: Terms
    keys: Keys
    """A hash of each row's text, under which its vector is stored. It is 0 for no text."""

    @classmethod
    def of(cls, texts: Sequence[str]) -> Corpus:
        """Analyse these texts."""
        nothing = np.zeros(1, np.int64), np.zeros(0, np.int32), np.zeros(0, np.uint64)
        return cls({BREAK: 0, COLON: 1}, *nothing).extended(texts)

    def __len__(self) -> int:
        return len(self.keys)

    def extended(self, texts: Sequence[str]) -> Corpus:
        """Return the corpus with a row more for each text."""
        vocabulary = defaultdict(count(len(self.vocabulary)).__next__, self.vocabulary)
        sizes, terms = np.diff(self.starts).tolist(), [self.terms]
        for first in progress.track("reading words", range(0, len(texts), _TEXTS_AT_ONCE)):
            rows = [[*analyse(text), BREAK] for text in texts[first : first + _TEXTS_AT_ONCE]]
            sizes += map(len, rows)
            terms.append(np.fromiter(map(vocabulary.__getitem__, chain(*rows)), np.int32))
        keys = np.append(self.keys, np.fromiter(map(text_key, texts), np.uint64))
        return Corpus(dict(vocabulary), np.cumsum([0, *sizes]), np.concatenate(terms), keys)

    def take(self, rows: Ints) -> Corpus:
        """Return these rows alone."""
        sizes = np.diff(self.starts)[rows]
        starts = np.append(0, np.cumsum(sizes))
        positions = np.arange(starts[-1]) + np.repeat(self.starts[rows] - starts[:-1], sizes)
        return Corpus(self.vocabulary, starts, self.terms[positions], self.keys[rows])

    @cached_property
    def spellings(self) -> list[str]:
        """Each term as a string."""
        return list(self.vocabulary)

    @cached_property
    def frequencies(self) -> Ints:
        """How often each term occurs."""
        return np.bincount(self.terms, minlength=len(self.vocabulary))

    @cached_property
    def lengths(self) -> Ints:
        """How many words each row has."""
        words_before = np.append(0, np.cumsum(self.terms >= FIRST_WORD))
        return np.diff(words_before[self.starts])

    @cached_property
    def documents(self) -> int:
        """How many rows have any word."""
        return int(np.count_nonzero(self.lengths))

    @cached_property
    def rows(self) -> Terms:
        """The row at each position."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts))

    def terms_of(self, row: int) -> Terms:
        """Return a row's terms, without the break that ends it."""
        return self.terms[self.starts[row] : self.starts[row + 1] - 1]

    def frequency(self, spelling: str) -> int:
        """Return how often a term occurs."""
        term = self.vocabulary.get(spelling)
        return 0 if term is None else self.frequencies.item(term)

    def has(self, spelling: str) -> bool:
        """Tell whether any row has a term."""
        return self.frequency(spelling) > 0

    def positions(self, phrase: Sequence[str]) -> Terms:
        """Return the positions at which these terms follow each other, in order."""
        if not all(map(self.vocabulary.__contains__, phrase)):
            return np.zeros(0, np.int32)
        first, *others = map(self.vocabulary.__getitem__, phrase)
        offsets, positions = self._postings
        found = positions[offsets[first] : offsets[first + 1]]
        for distance, term in enumerate(others, 1):
            found = found[self.terms[found + distance] == term]
        return found

    @cached_property
    def _postings(self) -> tuple[Ints, Terms]:
        offsets = np.append(0, np.cumsum(self.frequencies))
        return offsets, _counting_sort(self.terms, offsets)


def text_key(text: str) -> int:
    """Return a 64-bit hash of a text, or 0 if it is empty."""
    digest = blake2b(text.encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest) if text else 0


@kernel
def _counting_sort(terms: Terms, offsets: Ints) -> Terms:
    positions, free = np.empty(len(terms), np.int32), offsets.copy()
    for position in range(len(terms)):
        positions[free[terms[position]]] = position
        free[terms[position]] += 1
    return positions
