"""Statistics that several packages share: entropy, mutual information and false discoveries."""

import numpy as np
from numpy.typing import ArrayLike

from creek.core.arrays import Floats, Mask

_TINY = 1e-300
"""Stands in for a probability of 0 under a logarithm, so that 0 log 0 is 0."""


def entropy_terms(probabilities: Floats) -> Floats:
    """Return -p log2 p for each probability. Their sum over a distribution is its entropy."""
    return -probabilities * np.log2(np.maximum(probabilities, _TINY))


def entropy(probabilities: Floats) -> Floats:
    """Return the Shannon entropy, in bits, of each distribution along the last axis.

    >>> entropy(np.array([[0.5, 0.5], [0.25, 0.75]])).round(2).tolist()
    [1.0, 0.81]
    """
    bits: Floats = entropy_terms(probabilities).sum(axis=-1)
    return bits


def mutual_information(joint: Floats) -> float:
    """Return the mutual information, in bits, of the rows and columns of a joint distribution.

    >>> mutual_information(np.eye(2) / 2)
    1.0
    """
    independent = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    possible = joint > 0
    return max(float(joint[possible] @ np.log2(joint[possible] / independent[possible])), 0.0)


def discoveries(p_values: ArrayLike, rate: float, tried: int = 0) -> Mask:
    """Return which tests pass at a false discovery `rate` (Benjamini and Yekutieli 2001).

    The rate holds under any dependence. The tests may be the best-looking of a larger number that
    were `tried`; the others count as p = 1.

    >>> discoveries([0.001, 0.04], 0.05).tolist(), discoveries([0.001, 0.04], 0.05, 100).tolist()
    ([True, False], [False, False])
    """
    from scipy.special import digamma

    p = np.asarray(p_values, np.float64)
    tried, ordered = max(tried, len(p), 1), np.sort(p)
    harmonic = digamma(tried + 1.0) + np.euler_gamma
    passed = ordered[ordered <= np.arange(1, len(p) + 1) * (rate / harmonic / tried)]
    return p <= passed.max(initial=-1)
