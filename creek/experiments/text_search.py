"""Baselines for search by words: plain BM25, and hybrid search.

They know nothing of creek's word forms, short forms, negation or passages.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Query
from creek.core.arrays import Floats
from creek.experiments.predictions import Ask, by_scores
from creek.experiments.sentence_vectors import VerbatimVectors
from creek.experiments.training import Training

K1 = 1.2
"""How slowly a repeated word's weight saturates. This is Lucene's default."""

B = 0.75
"""How far a text's length is normalised. This is Lucene's default."""

_FUSION_OFFSET = 60
"""The customary constant of reciprocal-rank fusion, which damps the lead of the first ranks."""


def plain_words(text: str) -> list[str]:
    """Return a text's runs of letters and digits, in lower case.

    >>> plain_words("No oil, L/H cyl #4")
    ['no', 'oil', 'l', 'h', 'cyl', '4']
    """
    return re.findall(r"\w+", text.lower())


class Bm25:
    """Okapi BM25 over a snapshot's narratives, as Lucene defines it."""

    def __init__(self, snapshot: Snapshot) -> None:
        from scipy.sparse import csr_array

        self._vocabulary: dict[str, int] = {}
        words = [plain_words(snapshot.narrative(row)) for row in range(len(snapshot.cases))]
        lengths = np.array([len(some) for some in words])
        rows = [
            self._vocabulary.setdefault(w, len(self._vocabulary)) for some in words for w in some
        ]
        cells = np.array(rows, int), np.repeat(np.arange(len(words)), lengths)
        counts = csr_array((np.ones(len(rows)), cells), (len(self._vocabulary), len(words)))
        holders = np.diff(counts.indptr)
        rarity = np.log1p((len(words) - holders + 0.5) / (holders + 0.5))
        damping = K1 * (1 - B + B * lengths[counts.indices] / lengths.mean())
        counts.data = np.repeat(rarity, holders) * counts.data / (counts.data + damping)
        self._weights = counts
        """A row for each word, and a column for each case."""

    def scores(self, query: Query) -> Floats:
        """Return each case's score for the query's words, divided by the best score."""
        counts = Counter(
            self._vocabulary[w] for w in plain_words(query.text) if w in self._vocabulary
        )
        scores = np.array(list(counts.values()), float) @ self._weights[list(counts)]
        if query.leave_out is not None:
            scores[query.leave_out] = 0
        return scores / scores.max(initial=1e-9)


def bm25(training: Training) -> Ask:
    """Rank by BM25."""
    return by_scores(training, Bm25(training.searched).scores)


def hybrid(vectors: VerbatimVectors, training: Training) -> Ask:
    """Rank by the reciprocal-rank fusion of BM25 and the cosine of sentence vectors."""
    searched = training.searched
    cases, index = vectors.of_cases(searched), Bm25(searched)

    def score(query: Query) -> Floats:
        (asked,) = vectors.of_queries(searched, [query.text])
        cosines = (cases @ asked).astype(np.float64)
        if query.leave_out is not None:
            cosines[query.leave_out] = 0
        return reciprocal_rank_fusion([index.scores(query), cosines])

    return by_scores(training, score)


def reciprocal_rank_fusion(scorings: Sequence[Floats]) -> Floats:
    """Fuse searches by their ranks, so that a case that is first in all of them scores 1.

    A search has not found a case that it scores 0 or less. Tied cases share their mean rank.

    >>> reciprocal_rank_fusion([np.array([9, 5, 0]), np.array([0.8, 0.1, 0.2])]).round(3)
    array([1.   , 0.976, 0.492])
    """
    from scipy.stats import rankdata

    parts = [(scores > 0) / (_FUSION_OFFSET + rankdata(-scores)) for scores in scorings]
    return (_FUSION_OFFSET + 1) * np.mean(parts, axis=0)
