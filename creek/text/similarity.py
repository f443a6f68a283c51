"""The similarity of two texts: a kernel over their words, their letters and their meaning."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from creek.core.arrays import Floats, Ints
from creek.core.lazy import cached_property
from creek.text.corpus import Corpus, text_key
from creek.text.encoder import Encoder
from creek.text.features import Features, dot_products
from creek.text.negation import affirmed
from creek.text.vectors import UnitVectors, Vectors, unit

if TYPE_CHECKING:
    from scipy.sparse import csr_array

WORDS = 0.2
LETTERS = 0.4
MEANING = 0.4
"""The weights in the kernel. Letters count for more than words, since records are full of slips."""

_SHARPNESS = 2.0
"""Meaning counts as exp(2 (cosine - 1)), which is a Gaussian kernel on the unit sphere."""

_UNRELATED_SPELLING = 0.02
_UNRELATED_MEANING = 0.1
"""The kernel of two texts that have nothing in common, without vectors and with them."""


def kernel(words: Floats, letters: Floats, meaning: Floats | None) -> Floats:
    """Return the similarity from 0 to 1, given the three cosines. Without vectors, two will do."""
    spelling = WORDS * words + LETTERS * letters
    if meaning is None:
        return spelling / (WORDS + LETTERS)
    has_vectors = meaning != 0
    return spelling + MEANING * np.exp(_SHARPNESS * (meaning - 1)) * has_vectors


class Embedded(NamedTuple):
    """Some texts as unit vectors: of their words, of their letter n-grams, and of their meaning."""

    words: csr_array
    letters: csr_array
    meaning: UnitVectors | None

    def similarities(self, other: Embedded) -> Floats:
        """Return the kernel of each of these texts with each of the other's."""
        meaning = None
        if self.meaning is not None and other.meaning is not None:
            meaning = self.meaning.astype(float) @ other.meaning.T
        words = dot_products(self.words, other.words)
        return kernel(words, dot_products(self.letters, other.letters), meaning)

    def take(self, which: Ints) -> Embedded:
        """Return these texts alone."""
        meaning = None if self.meaning is None else self.meaning[which]
        return Embedded(self.words[which], self.letters[which], meaning)

    def joined(self, other: Embedded) -> Embedded:
        """Return these texts, and then the other's."""
        from scipy.sparse import vstack

        meaning = None
        if self.meaning is not None and other.meaning is not None:
            meaning = np.vstack([self.meaning, other.meaning])
        return Embedded(
            vstack([self.words, other.words]), vstack([self.letters, other.letters]), meaning
        )


@dataclass(frozen=True, eq=False)
class TextSpace:
    """A corpus in the kernel's space. With no `encoder`, meaning is left out."""

    corpus: Corpus
    vectors: Vectors
    encoder: Encoder | None

    @property
    def unrelated(self) -> float:
        """The kernel of two texts that have nothing in common."""
        return _UNRELATED_SPELLING if self.encoder is None else _UNRELATED_MEANING

    def embed(self, texts: Sequence[str], further_words: Sequence[str] = ()) -> Embedded:
        """Place other texts in this space. Each one's `further_words` count for spelling alone."""
        meaning = None
        if self.encoder is not None:
            keys = np.fromiter(map(text_key, texts), np.uint64)
            meaning = self.vectors.of(keys)
            if len(new := np.flatnonzero(~meaning.any(axis=1))):
                meaning[new] = unit(self.encoder.encode([texts[i] for i in new.tolist()]))
            meaning[np.array([not affirmed(text) for text in texts], bool)] = 0
        spelt = list(map("\n".join, zip_longest(texts, further_words, fillvalue="")))
        return Embedded(*self._features.like(spelt).among(np.arange(len(texts))), meaning)

    def rows(self, rows: Ints) -> Embedded:
        """Return these rows of the corpus."""
        meaning = None if self._meaning is None else self._meaning[rows]
        return Embedded(*self._features.among(rows), meaning)

    def similarities(self, queries: Embedded) -> Floats:
        """Return the kernel by query and row. It never makes all the rows' letter n-grams."""
        meaning = None
        if self._meaning is not None and queries.meaning is not None:
            # One query at a time, since a matrix product's rounding would depend on the batch.
            meaning = np.array([self._meaning @ query for query in queries.meaning], float)
        words = self._features.word_cosines(queries.words)
        return kernel(words, self._features.letter_cosines(queries.letters), meaning)

    @cached_property
    def distinct(self) -> tuple[Ints, Ints]:
        """A row with each distinct text, in an order that the texts decide; and each row's text."""
        _, rows, texts = np.unique(self.corpus.keys, return_index=True, return_inverse=True)
        return rows, texts

    @cached_property
    def _features(self) -> Features:
        return Features.of(self.corpus)

    @cached_property
    def _meaning(self) -> UnitVectors | None:
        return None if self.encoder is None else self.vectors.of(self.corpus.keys)
