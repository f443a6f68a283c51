"""Testing a series of counts for a lasting change of rate, by quasi-Poisson regression.

Two alternatives are fitted: one step, and a steady drift. The dispersion is estimated from what
each leaves unexplained, and inflated for autocorrelation, so that busy spells are no change.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from creek.core.arrays import Floats

_FEWEST_PERIODS = 6
"""With fewer, nothing is left from which to estimate the dispersion."""

_SHORTEST_RUN = 2
"""One odd period is not a lasting change."""

_SLIVER = 0.1
"""A period with less than this share of the median exposure tells nothing of the rate."""

_MOST_AUTOCORRELATION = 0.8
"""The variance inflation (1 + r) / (1 - r) grows without bound, and is capped here."""

_STEEPEST_DRIFT = 10.0
"""The bound on the log of the rate's ratio between the ends of a series."""


class RateChange(NamedTuple):
    """The period that best splits a series in two, and the p-value of a constant rate."""

    period: int
    p: float


def rate_change(counts: Floats, exposure: Floats) -> RateChange | None:
    """Test whether the counts' rate per unit of exposure has changed, if they can tell.

    >>> change = rate_change(np.repeat([10.0, 30.0], 6), np.ones(12))
    >>> change.period, change.p < 0.001
    (6, True)
    """
    exposed = exposure[exposure > 0]
    if not len(exposed):
        return None
    used = np.flatnonzero(exposure > _SLIVER * np.median(exposed))
    counts, exposure = counts[used], exposure[used]
    if len(used) < _FEWEST_PERIODS or not counts.any():
        return None
    cuts = range(_SHORTEST_RUN, len(used) - _SHORTEST_RUN + 1)
    cut = max(cuts, key=lambda cut: _log_likelihood(counts, _step(counts, exposure, cut)))

    # A lasting change rests on no single period, so the oddest of the shorter run is set aside.
    constant = _constant(counts, exposure)
    run = np.arange(cut) if cut < len(used) / 2 else np.arange(cut, len(used))
    oddest = run[np.argmax(np.abs(counts - constant)[run] / np.sqrt(constant[run]))]
    counts, exposure = np.delete(counts, oddest), np.delete(exposure, oddest)
    if not counts.any():
        return None
    constant, stepped = _constant(counts, exposure), _step(counts, exposure, cut - (oddest < cut))

    # Bonferroni's correction pays for the choice of the cut, and then for that of the model.
    step = len(cuts) * _p_value(counts, constant, stepped)
    drift = _p_value(counts, constant, _drift(counts, exposure))
    return RateChange(int(used[cut]), min(2 * min(step, drift), 1.0))


def _constant(counts: Floats, exposure: Floats) -> Floats:
    """Return the counts that a constant rate predicts."""
    return exposure * float(counts.sum() / exposure.sum())


def _step(counts: Floats, exposure: Floats, cut: int) -> Floats:
    """Return the counts that one rate before `cut` and another from there on predict."""
    parts = slice(cut), slice(cut, None)
    return np.concatenate([_constant(counts[part], exposure[part]) for part in parts])


def _drift(counts: Floats, exposure: Floats) -> Floats:
    """Return the counts that the likeliest log-linear trend predicts."""
    from scipy.optimize import minimize_scalar

    time = np.linspace(0, 1, len(counts))

    def fitted(slope: float) -> Floats:
        return _constant(counts, exposure * np.exp(slope * time))

    bounds = -_STEEPEST_DRIFT, _STEEPEST_DRIFT
    return fitted(minimize_scalar(lambda s: -_log_likelihood(counts, fitted(s)), bounds=bounds).x)


def _log_likelihood(counts: Floats, fitted: Floats) -> float:
    """Return the Poisson log-likelihood, less the terms that fits with one total share."""
    return float(counts[counts > 0] @ np.log(fitted[counts > 0]))


def _p_value(counts: Floats, constant: Floats, fitted: Floats) -> float:
    """Return the p-value of the F test of `fitted`, with one more parameter, against `constant`."""
    from scipy.special import fdtrc

    possible = fitted > 0
    residuals = (counts - fitted)[possible] / np.sqrt(fitted[possible])
    freedom = max(len(residuals) - 2, 1)
    squares = float(residuals @ residuals)
    lagged = float(residuals[1:] @ residuals[:-1]) / squares if squares else 0.0
    autocorrelation = min(max(lagged, 0.0), _MOST_AUTOCORRELATION)
    dispersion = max(squares / freedom * (1 + autocorrelation) / (1 - autocorrelation), 1.0)
    deviance = 2 * (_log_likelihood(counts, fitted) - _log_likelihood(counts, constant))
    return float(fdtrc(1, freedom, max(deviance, 0.0) / dispersion))
