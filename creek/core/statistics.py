"""Which of many tests to believe."""

import numpy as np
from numpy.typing import ArrayLike

from creek.core.arrays import Mask


def discoveries(p_values: ArrayLike, rate: float, tried: int = 0) -> Mask:
    """Which tests pass, with at most the share `rate` false (Benjamini and Yekutieli 2001).

    It holds under any dependence. The tests may have been picked, for looking good, from a larger
    number that were `tried`; the others count as p = 1.

    >>> discoveries([0.001, 0.04], 0.05).tolist(), discoveries([0.001, 0.04], 0.05, 100).tolist()
    ([True, False], [False, False])
    """
    from scipy.special import digamma

    p = np.asarray(p_values, np.float64)
    tried, ordered = max(tried, len(p), 1), np.sort(p)
    harmonic = digamma(tried + 1.0) + np.euler_gamma
    passed = ordered[ordered <= np.arange(1, len(p) + 1) * (rate / harmonic / tried)]
    return p <= passed.max(initial=-1)
