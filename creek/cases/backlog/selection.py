"""Active learning: the cases whose diagnoses would teach most about the rest.

The criterion is Gaussian-process variance reduction (Cohn 1996), taken greedily. A case counts
for more when the margin between its two likeliest diagnoses is small.
"""

from __future__ import annotations

import numpy as np

from creek.cases.backlog.kernel import CaseKernel
from creek.cases.backlog.uncoded import in_random_order, probabilities, uncoded_rows
from creek.cases.retrieve.retriever import Retriever
from creek.core.arrays import Floats, Ints
from creek.text.regression import RIDGE

SAMPLE = 500
"""So many cases stand for the whole backlog. Each confirmation brings another sample."""

_MOST_TEACHERS = 800
"""The variance is conditioned on so many diagnosed cases. The margins speak for the others."""

_MARGIN_DECAY = 4.0
"""A case weighs exp(-4 x margin), so one that is sure counts a fiftieth of one that is open."""


def most_informative(retriever: Retriever, n: int, among: Ints | None = None) -> Ints:
    """Return the rows of the `n` undiagnosed cases most worth confirming, the best first.

    They are chosen `among` these rows, or all. Once a random sample of them is used up, the rest
    follow in a random order.
    """
    snapshot, kernel = retriever.snapshot, CaseKernel(retriever)
    teachers = np.flatnonzero(retriever.diagnoses.of_cases >= 0)
    rows = uncoded_rows(snapshot) if among is None else among
    rows = in_random_order(snapshot, rows, seed=1 + len(teachers))
    if not (n and len(rows)):
        return rows[:0]
    keys = kernel.copy_keys
    sample, in_sample = kernel.without_copies(rows[:SAMPLE])
    teachers, _ = kernel.without_copies(in_random_order(snapshot, teachers))

    covariance = _posterior_covariance(kernel, sample, teachers[:_MOST_TEACHERS])
    doubts = np.exp(-_MARGIN_DECAY * _margins(probabilities(retriever, sample)))
    # Each sampled case stands for several others, but a chosen one settles only its true copies.
    weights = np.tile(doubts * in_sample * len(rows) / in_sample.sum(), (len(sample), 1))
    np.fill_diagonal(weights, doubts * np.bincount(keys[rows])[keys[sample]])
    chosen = sample[greedy_variance_reduction(covariance, weights, n)]
    return np.append(chosen, rows[~np.isin(rows, chosen)])[:n]


def greedy_variance_reduction(covariance: Floats, weights: Floats, n: int) -> list[int]:
    """Choose up to `n` points in turn, each the one whose label most lowers the weighted variance.

    `weights[i, j]` is the worth of the variance at `j`, if `i` is chosen.

    >>> twins_and_a_loner = np.array([[1, 0.9, 0], [0.9, 1, 0], [0, 0, 1]])
    >>> greedy_variance_reduction(twins_and_a_loner, np.ones((3, 3)), 3)
    [0, 2, 1]
    """
    chosen: list[int] = []
    for _ in range(min(n, len(covariance))):
        noisy = covariance.diagonal() + RIDGE
        gains = np.einsum("ij,ij,ij->i", covariance, covariance, weights) / noisy
        gains[chosen] = -np.inf
        chosen.append(best := int(gains.argmax()))
        covariance = covariance - np.outer(covariance[best], covariance[best]) / noisy[best]
    return chosen


def _posterior_covariance(kernel: CaseKernel, rows: Ints, teachers: Ints) -> Floats:
    both, size = np.append(rows, teachers), len(rows)
    gram = kernel.between(both, both)
    noisy, across = gram[size:, size:] + RIDGE * np.eye(len(teachers)), gram[size:, :size]
    return gram[:size, :size] - across.T @ np.linalg.solve(noisy, across)


def _margins(shares: Floats) -> Floats:
    """Return the lead of each likeliest diagnosis over the next, or 0 if there are not two."""
    if shares.shape[1] < 2:
        return np.zeros(len(shares))
    second, first = np.sort(shares)[:, -2:].T
    return first - second
