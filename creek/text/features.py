"""Texts as TF-IDF vectors over words, pairs of words and letter n-grams, compared by cosine."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from creek.core.arrays import Floats, Ints
from creek.core.compiled import kernel
from creek.core.lazy import cached_property
from creek.text.corpus import Corpus, Keys
from creek.text.negation import DENIED
from creek.text.tokens import is_word

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_BUCKETS = 1 << 18
"""Features are hashed (Weinberger et al. 2009), so that a query needs no shared vocabulary."""

_UNSEEN = 0.5
"""A query's feature that no row has counts for less, so that idle words dilute the others less."""

_SHORTEST_GRAM = 3
_LONGEST_GRAM = 5
_FNV_OFFSET = np.uint64(0xCBF29CE484222325)
_FNV_PRIME = np.uint64(0x100000001B3)
_SPACE = 32


class Counts(NamedTuple):
    """A corpus' features before they are weighted. Denied words have none."""

    words: csr_array
    """By row and bucket: the words, and the pairs of adjacent words."""
    terms: csr_array
    """By row and term."""
    grams: csr_array
    """By term and bucket. A row's letter n-grams are `terms @ grams`, which is too big to keep."""

    @classmethod
    def of(cls, corpus: Corpus) -> Counts:
        """Count a corpus' features. A repeated one counts by its logarithm."""
        used = np.array([is_word(term) and term[0] != DENIED for term in corpus.spellings])
        letters = np.frombuffer(f" {' '.join(corpus.spellings)} ".encode("utf-32-le"), np.uint32)
        hashes, gram_terms, gram_buckets = _hash_terms(letters.copy(), len(used))
        held = used[corpus.terms]
        paired = np.flatnonzero(held[:-1] & held[1:])
        pairs = hashes[corpus.terms[paired]] * _FNV_PRIME + hashes[corpus.terms[paired + 1]]
        rows, terms = corpus.rows[held], corpus.terms[held]
        buckets = _bucket(np.append(hashes[terms], pairs))
        return cls(
            _sublinear(np.append(rows, corpus.rows[paired]), buckets, (len(corpus), _BUCKETS)),
            _sublinear(rows, terms, (len(corpus), len(used))),
            _sublinear(gram_terms, _bucket(gram_buckets), (len(used), _BUCKETS)),
        )


@dataclass(frozen=True, eq=False)
class Features:
    """Unit vectors for each row of a corpus. The weights are inverse document frequencies."""

    words: csr_array
    terms: csr_array
    grams: csr_array
    word_weights: Floats
    gram_weights: Floats

    @classmethod
    def of(cls, corpus: Corpus) -> Features:
        """Return a corpus' own features."""
        counts = Counts.of(corpus)
        rows_with_word = np.bincount(counts.words.indices, minlength=_BUCKETS)
        rows_with_term = np.bincount(counts.terms.indices, minlength=counts.terms.shape[1])
        # The rows with an n-gram are estimated as if its terms fell in rows independently.
        misses = np.log1p(-rows_with_term / (corpus.documents + 1))
        rows_with_gram = -corpus.documents * np.expm1(counts.grams.sign().T @ misses)
        word_weights = _idf(rows_with_word, corpus.documents)
        return cls._weighted(counts, word_weights, _idf(rows_with_gram, corpus.documents))

    def like(self, texts: Sequence[str]) -> Features:
        """Return the features of other texts, with these weights."""
        return self._weighted(Counts.of(Corpus.of(texts)), self.word_weights, self.gram_weights)

    @classmethod
    def _weighted(cls, counts: Counts, word_weights: Floats, gram_weights: Floats) -> Features:
        words, terms, grams = counts
        words.data *= word_weights[words.indices]
        grams.data *= gram_weights[grams.indices]
        _scale_rows(words, words.multiply(words).sum(axis=1))
        squares = _squared_norms(*_arrays(terms), *_arrays(grams))
        _scale_rows(terms, squares)
        return cls(words, terms, grams, word_weights, gram_weights)

    def word_cosines(self, queries: csr_array) -> Floats:
        """Return the cosine with these vectors of words, by query and row."""
        return (queries @ self._rows_by_word).toarray()

    def letter_cosines(self, queries: csr_array) -> Floats:
        """Return the cosine with these vectors of letter n-grams, by query and row."""
        by_term = (queries @ self._terms_by_gram).toarray()
        return (self.terms @ by_term.T).T

    def among(self, rows: Ints) -> tuple[csr_array, csr_array]:
        """Return these rows' unit vectors on words, and on letters."""
        return self.words[rows], self.terms[rows] @ self.grams

    @cached_property
    def _rows_by_word(self) -> csr_array:
        return self.words.T.tocsr()

    @cached_property
    def _terms_by_gram(self) -> csr_array:
        return self.grams.T.tocsr()


def dot_products(some: csr_array, others: csr_array) -> Floats:
    """Return the product of each row of one matrix with each of another, as a dense matrix.

    For a few hundred rows this is several times as quick as a product that stays sparse.
    """
    by_column = others.tocsc()
    products = np.zeros((some.shape[0], others.shape[0]))
    _add_products(products, *_arrays(some), *_arrays(by_column), some is others)
    return products + np.tril(products, -1).T if some is others else products


def _arrays(matrix: csr_array) -> tuple[Ints, Ints, Floats]:
    """SciPy picks the width of the indices, and a kernel would be compiled for each."""
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False), matrix.data


def _bucket(hashes: Keys) -> NDArray[np.int32]:
    return ((hashes ^ (hashes >> np.uint64(32))) % np.uint64(_BUCKETS)).astype(np.int32)


def _sublinear(
    rows: NDArray[np.int32], columns: NDArray[np.int32], shape: tuple[int, int]
) -> csr_array:
    from scipy.sparse import csr_array

    counts = csr_array((np.ones(len(rows)), (rows, columns)), shape)
    counts.data = 1 + np.log(counts.data)
    return counts


def _idf(rows_with: Floats | Ints, rows: int) -> Floats:
    return (1 + np.log((1 + rows) / (1 + rows_with))) * np.where(rows_with > 0, 1, _UNSEEN)


def _scale_rows(matrix: csr_array, squared_norms: Floats) -> None:
    matrix.data /= np.repeat(np.sqrt(squared_norms), np.diff(matrix.indptr))


@kernel
def _hash_terms(letters: NDArray[np.uint32], terms: int) -> tuple[Keys, NDArray[np.int32], Keys]:
    """Hash each of some terms that have spaces around them, and each n-gram, by FNV-1a."""
    most = len(letters) * (_LONGEST_GRAM - _SHORTEST_GRAM + 1)
    hashes = np.full(terms, _FNV_OFFSET)
    gram_terms, gram_hashes = np.empty(most, np.int32), np.empty(most, np.uint64)
    term, grams = -1, 0
    for start in range(len(letters) - 1):
        if letters[start] == _SPACE:
            term += 1
        else:
            hashes[term] = (hashes[term] ^ np.uint64(letters[start])) * _FNV_PRIME
        gram = _FNV_OFFSET
        for length in range(1, _LONGEST_GRAM + 1):
            letter = letters[start + length - 1]
            gram = (gram ^ np.uint64(letter)) * _FNV_PRIME
            if length >= _SHORTEST_GRAM:
                gram_terms[grams], gram_hashes[grams] = term, gram
                grams += 1
            if length > 1 and letter == _SPACE:
                break
    return hashes, gram_terms[:grams], gram_hashes[:grams]


@kernel
def _add_products(
    products: Floats,
    row_starts: Ints,
    columns: Ints,
    values: Floats,
    column_starts: Ints,
    others: Ints,
    other_values: Floats,
    lower_triangle: bool,
) -> None:
    for row in range(len(products)):
        line, last = products[row], row if lower_triangle else products.shape[1]
        for entry in range(row_starts[row], row_starts[row + 1]):
            for other in range(column_starts[columns[entry]], column_starts[columns[entry] + 1]):
                if others[other] > last:
                    break
                line[others[other]] += values[entry] * other_values[other]


@kernel
def _squared_norms(
    row_starts: Ints, terms: Ints, counts: Floats, term_starts: Ints, grams: Ints, weights: Floats
) -> Floats:
    """Return the squared norm of each row of a sparse product, without making the product."""
    squares, sums = np.zeros(len(row_starts) - 1), np.zeros(_BUCKETS)
    for row in range(len(squares)):
        for entry in range(row_starts[row], row_starts[row + 1]):
            for gram in range(term_starts[terms[entry]], term_starts[terms[entry] + 1]):
                sums[grams[gram]] += counts[entry] * weights[gram]
        for entry in range(row_starts[row], row_starts[row + 1]):
            for gram in range(term_starts[terms[entry]], term_starts[terms[entry] + 1]):
                squares[row] += sums[grams[gram]] ** 2
                sums[grams[gram]] = 0
    return squares
