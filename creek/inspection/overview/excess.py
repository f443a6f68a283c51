"""Which assets have more cases than their exposure predicts: a funnel plot's test.

The limits allow for overdispersion, as Spiegelhalter's do for hospitals. It has two sources here:
one failure may bring several cases, and no two assets are quite alike.
"""

from __future__ import annotations

import numpy as np

from creek.core.arrays import Floats, Ints

MATERIAL_RATIO = 1.25
"""A rate that differs by a smaller factor is not worth a manager's time, however sure it is."""

_SLICES = 12
"""An asset's service is cut into so many equal parts, between which its counts are compared."""

_FEWEST_FOR_SPREAD = 8
"""Fewer assets cannot show how much ordinary ones differ."""

_TRIMMED = 0.1
"""This share of the assets, the worst, is left out of the spread that they are judged by."""


def clumping(assets: Ints, progress: Floats) -> float:
    """Return the variance of an asset's counts over their mean, which is 1 for a Poisson process.

    Args:
        assets: Each case's asset.
        progress: How far through its asset's service each case came, from 0 to 1.
    """
    if not len(assets):
        return 1.0
    slices = np.clip(progress * _SLICES, 0, _SLICES - 1).astype(np.int64)
    counts = np.bincount(assets * _SLICES + slices, minlength=(assets.max() + 1) * _SLICES)
    by_asset = counts.reshape(-1, _SLICES)
    return max(float(by_asset.var(axis=1, ddof=1).sum() / by_asset.mean(axis=1).sum()), 1.0)


def excess_p_values(counts: Floats, exposure: Floats, dispersion: float) -> Floats:
    """Return each asset's chance of so many cases, were it only `MATERIAL_RATIO` times the rest.

    The counts are negative binomial. Every exposure must be positive.

    >>> (excess_p_values(np.array([20.0, 24.0, 70.0]), np.ones(3), 1.0) < 0.001).tolist()
    [False, False, True]
    """
    from scipy.special import betainc

    if len(counts) < 2:
        return np.ones(len(counts))
    others = counts.sum() - counts + 0.5  # Jeffreys' half case, so that their rate is never 0.
    mean = MATERIAL_RATIO * exposure * others / (exposure.sum() - exposure)
    relative_variance = _spread(counts, exposure, dispersion) + dispersion / others
    variance = dispersion * mean + relative_variance * mean**2
    size = mean**2 / (variance - mean)
    return np.where(counts > 0, betainc(np.maximum(counts, 1), size, 1 - mean / variance), 1.0)


def _spread(counts: Floats, exposure: Floats, dispersion: float) -> float:
    """Return the squared coefficient of variation of ordinary assets' true rates, by moments."""
    if len(counts) < _FEWEST_FOR_SPREAD or not counts.any():
        return 0.0
    expected = exposure * counts.sum() / exposure.sum()
    ranked = np.argsort((counts - expected) / np.sqrt(expected))
    ordinary = ranked[: -max(round(_TRIMMED * len(counts)), 1)]
    counts, exposure = counts[ordinary], exposure[ordinary]
    if not counts.any():
        return 0.0
    expected = exposure * counts.sum() / exposure.sum()
    unexplained = ((counts - expected) ** 2).sum() - dispersion * expected.sum()
    return max(float(unexplained / (expected**2).sum()), 0.0)
