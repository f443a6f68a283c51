"""Likelihood-ratio tests that hold up where most cells of a table are nearly empty."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats
from scipy.special import gammaln, kl_div, ndtr, xlogy

from creek.core.arrays import Floats, Ints
from creek.warehouse.coded import UNKNOWN, Codes

NEGLIGIBLE = 0.02
"""A dependence that explains less than this share of either end's entropy is as good as none."""

# The mean deviance of a Poisson count, tabulated by its mean. Above 60 it is 1 to two places.
_MEANS = np.geomspace(1e-9, 60, 400)
_COUNTS = np.arange(200.0)[:, None]
_POISSON = np.exp(xlogy(_COUNTS, _MEANS) - _MEANS - gammaln(_COUNTS + 1))
_DEVIANCES = 2 * (_POISSON * kl_div(_COUNTS, _MEANS)).sum(axis=0)


class Independence(NamedTuple):
    """A G-test of two variables, within each combination of some others."""

    cases: int
    nats: float
    """Their conditional mutual information, less what chance alone would give."""
    p_value: float
    p_present: float
    """The p-value of the opposite: that their dependence is more than `NEGLIGIBLE`."""


def freedom(expected: Floats) -> Floats:
    """Return what each cell adds to a G statistic by chance: 1 if it is well filled.

    >>> freedom(np.array([0.0, 0.01, 1.0, 500.0])).round(2).tolist()
    [0.0, 0.09, 1.15, 1.0]
    """
    return np.interp(np.log(np.maximum(expected, 1e-300)), np.log(_MEANS), _DEVIANCES, 0, 1)


def deviance(counts: Floats, expected: Floats) -> float:
    """Return the G statistic: 2N times the KL divergence of the counts from the expected."""
    return 2 * float(kl_div(counts, np.maximum(expected, 1e-12)).sum())


def patterns(columns: Sequence[NDArray[Any]], rows: int) -> tuple[Ints, Ints]:
    """Number the combinations that occur: each row's number, and the first row of each."""
    numbers, firsts = np.zeros(rows, np.int64), np.zeros(min(rows, 1), np.int64)
    for column in columns:
        keys = numbers * (int(column.max(initial=0)) + 2) + column + 1
        _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
    return numbers, firsts


def independence(first: Codes, second: Codes, given: Sequence[Codes] = ()) -> Independence:
    """Run a G-test on the rows that know both. In `given`, unknown is one more state."""
    known = (first != UNKNOWN) & (second != UNKNOWN)
    if not (cases := int(known.sum())):
        return Independence(0, 0.0, 1.0, 1.0)
    strata, firsts = patterns([column[known] for column in given], cases)
    counts = np.zeros((len(firsts), first.max() + 1, second.max() + 1))
    np.add.at(counts, (strata, first[known], second[known]), 1)
    rows, columns, totals = (counts.sum(axis, keepdims=True) for axis in (2, 1, (1, 2)))
    expected = rows * columns / totals
    statistic = deviance(counts, expected)
    cells, *margins, whole = (freedom(part).sum() for part in (expected, rows, columns, totals))
    degrees = max(cells - sum(margins) + whole, 1)
    least = 2 * NEGLIGIBLE * min(-xlogy(side, side / totals).sum() for side in (rows, columns))
    return Independence(
        cases,
        max(statistic - degrees, 0) / (2 * cases),
        float(stats.chi2.sf(statistic, degrees)),
        float(stats.ncx2.cdf(max(statistic, 1), degrees, least)) if least > 1 else 1.0,
    )


class Excess(NamedTuple):
    """How many more cases have a cause and an effect than chance gives (Mantel and Haenszel)."""

    cases: float
    spread: float
    room: float
    """What `cases` would be if the cause always brought about the effect."""

    def p_above(self, strength: float = 0.0) -> float:
        """Return the p-value for the cause being stronger than this."""
        if not self.spread:
            return 0.5
        return float(ndtr((strength * self.room - self.cases) / self.spread))


def excess(cause: Codes, effect: Codes, strata: NDArray[Any]) -> Excess:
    """Return the Mantel-Haenszel excess within strata, on the rows that know both."""
    known = (cause != UNKNOWN) & (effect != UNKNOWN)
    cells = (4 * strata.astype(np.int64) + 2 * cause + effect)[known]
    counts = np.bincount(cells, minlength=4 * (int(strata.max(initial=0)) + 1)).reshape(-1, 2, 2)
    cases, both = np.maximum(counts.sum(axis=(1, 2), dtype=np.float64), 1), counts[:, 1, 1]
    causes, effects = counts[:, 1].sum(axis=1), counts[:, :, 1].sum(axis=1)
    weight = causes * (cases - causes) / cases
    variance = weight * effects * (cases - effects) / cases / np.maximum(cases - 1, 1)
    return Excess(
        float((both - causes * effects / cases).sum()),
        float(np.sqrt(variance.sum())),
        float(weight @ (1 - effects / cases)),
    )


def p_likelier(both: Any, first: Any, second: Any, cases: Any) -> Any:
    """Return Fisher's one-sided p-value that two things, each in so many cases, go together."""
    return stats.hypergeom.sf(np.asarray(both) - 1, cases, first, second)
