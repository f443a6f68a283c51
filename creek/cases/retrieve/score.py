"""The global similarity: a case's score is the weighted mean of the signals."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from creek.cases.retrieve.signals.base import Bounds, Part, Signal
from creek.core.arrays import Floats, Ints, Mask
from creek.core.compiled import kernel
from creek.core.lazy import cached_property

DIAGNOSIS_WEIGHT = 0.22
"""Against 1 for the findings: a likely diagnosis makes up for about one finding in five."""

DIAGNOSIS_BY_WORDS_WEIGHT = 1.0
"""Against 1 for the words. It is higher, since two narratives of one fault share few words."""

INFERENCE_WEIGHT = 0.05
"""Enough to order cases that match alike, and too little to outweigh a stated finding."""

FULL_MATCH_LEAD = DIAGNOSIS_WEIGHT + INFERENCE_WEIGHT
"""What a full match gains in a query with no words: as much as any other case could make up."""

SINGLING_OUT = 12.0
"""So many nats single out one case among 160,000. Past that, evidence mostly repeats itself."""


@dataclass(frozen=True, eq=False)
class Score:
    """Every case's score for a batch of queries."""

    weighted_signals: Sequence[tuple[Floats, Signal]]
    """Each signal, with its weight in each query."""
    cases: int

    def score(self, queries: Ints, rows: Ints) -> Floats:
        """Return the weighted mean of the signals, for case `rows[i]` and query `queries[i]`."""
        terms = (share[queries] * signal.score(queries, rows) for share, signal in self._shares)
        return sum(terms, start=np.zeros(len(rows)))

    def upper_bound(self) -> Bounds:
        """Return the same mean of the signals' bounds."""
        return self._bounds

    def explain(self, row: int) -> list[Part]:
        """Return the parts that add up to a case's score for the first query."""
        shares = ((share.item(0), signal) for share, signal in self._shares)
        return [part for share, signal in shares for part in signal.explain(row, share)]

    @cached_property
    def _shares(self) -> list[tuple[Floats, Signal]]:
        total = sum(weight for weight, _ in self.weighted_signals)
        return [(weight / total, signal) for weight, signal in self.weighted_signals]

    @cached_property
    def _bounds(self) -> Bounds:
        total = np.zeros((len(self._shares[0][0]), self.cases), np.uint16)
        for share, signal in self._shares:
            _add_scaled(total, signal.upper_bound(), share)
        return total


class Weights(NamedTuple):
    """The weights of creek's own signals, by query."""

    findings: Floats
    recognised: Floats
    words: Floats
    diagnosis: Floats
    gated_diagnosis: Floats
    inferred: Floats
    partial: Floats
    """The share of the findings' weight that a case can earn without having them all."""


def signal_weights(findings: Floats, recognised: Floats, words: Floats) -> Weights:
    """Share a weight of 1 among the findings and the words, by how many nats each tells.

    An asset that a fifth of the cases have, beside two rare words:

    >>> weights = signal_weights(np.array([1.6]), np.zeros(1), np.array([11.0]))
    >>> weights.findings.round(2), weights.words.round(2)
    (array([0.13]), array([0.87]))
    """
    findings, recognised, words = map(effective_information, (findings, recognised, words))
    has_words: Mask = recognised + words > 0
    total = np.where(has_words, findings + recognised + words, 1)
    return Weights(
        findings=np.where(has_words, findings / total, 1 + FULL_MATCH_LEAD),
        recognised=recognised / total,
        words=words / total,
        diagnosis=DIAGNOSIS_WEIGHT * (1 - words / total),
        gated_diagnosis=DIAGNOSIS_BY_WORDS_WEIGHT * words / total,
        inferred=np.full(len(total), INFERENCE_WEIGHT),
        partial=np.where(has_words, 1, 1 / (1 + FULL_MATCH_LEAD)),
    )


def effective_information(nats: Floats | float) -> Floats:
    """Discount a sum of information for overlap: past `SINGLING_OUT`, it grows as a square root."""
    return np.minimum(nats, np.sqrt(SINGLING_OUT * np.asarray(nats)))


@kernel
def _add_scaled(total: Bounds, bounds: Bounds, shares: Floats) -> None:
    """Add each query's share of the bounds, rounding up. The casts keep the arithmetic narrow."""
    u16, u32 = np.uint16, np.uint32
    for query in range(len(total)):
        factor = u16(min(np.ceil(shares[query] * 2**16), 2**16 - 1))
        sums, terms = total[query], bounds[query]
        if len(terms) == 1:
            constant = u16((u32(terms[0]) * u32(factor) >> 16) + 1)
            for row in range(len(sums)):
                sums[row] += constant
        else:
            for row in range(len(sums)):
                sums[row] += u16(u16(u32(terms[row]) * u32(factor) >> 16) + u16(1))
