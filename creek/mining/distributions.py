"""The terms of a mixture: multinomial, normal and multivariate normal, under conjugate priors.

Given how much each row belongs to each class, a term gives the log density of every row in every
class, and the log marginal likelihood of the rows as they were shared out.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import gammaln

from creek.core.arrays import Floats, Ints, Mask

Rows = Ints

PRIOR_ROWS = 0.05
"""The prior draws a class's mean to 0 as this many rows would."""
PRIOR_VARIANCE = 0.1
"""The prior draws a class's variance toward this. The whole table's is 1."""


@dataclass(frozen=True, eq=False)
class Multinomials:
    """The multinomial terms of a mixture.

    `codes[v, row]` is one of `sizes[v]` states, or -1 for none. A prior weighs as one row.
    """

    codes: NDArray[Any]
    sizes: Ints

    def take(self, rows: Rows) -> Multinomials:
        """Return the terms for these rows only."""
        return Multinomials(self.codes[:, rows], self.sizes)

    def fit(self, memberships: Floats) -> tuple[Floats, float]:
        """Return the log densities by class and row, and the log marginal likelihood."""
        prior = np.repeat(1 / self.sizes, self.sizes)[:, None]
        counts = self._held.T @ memberships.T + prior
        totals = np.add.reduceat(counts, np.cumsum(self.sizes) - self.sizes)
        marginal = (gammaln(counts) - gammaln(prior)).sum() - gammaln(totals).sum()
        return (self._held @ np.log(counts / totals.repeat(self.sizes, axis=0))).T, float(marginal)

    @cached_property
    def _held(self) -> Any:
        return indicators(self.codes, self.sizes)


def indicators(codes: NDArray[Any], sizes: Ints) -> Any:
    """Return a sparse one-hot matrix, by row and state."""
    known, places = codes.T >= 0, codes.T + np.cumsum(sizes) - sizes
    starts = np.append(0, np.cumsum(known.sum(axis=1)))
    return sparse.csr_array((np.ones(starts[-1]), places[known], starts), (len(known), sizes.sum()))


@dataclass(frozen=True, eq=False)
class Normals:
    """The normal terms of a mixture.

    `values[row, block]` is a vector of standardised numbers, with NaN where one is missing.

    Blocks are independent in a class, so blocks of one number are plain normal terms. Only whole
    vectors teach; a partial one is judged on the numbers that it has.
    """

    values: Floats
    errors: Floats
    """The variance that rounding gives each number, which keeps a class from shrinking to a tie."""

    def take(self, rows: Rows) -> Normals:
        """Return the terms for these rows only."""
        return Normals(self.values[rows], self.errors)

    def fit(self, memberships: Floats) -> tuple[Floats, float]:
        """Return the log densities by class and row, and the log marginal likelihood."""
        _, blocks, width = self.values.shape
        sums = (memberships @ self._whole).reshape(-1, blocks, width + 1, width + 1)
        rows, totals, squares = sums[..., 0, 0], sums[..., 0, 1:], sums[..., 1:, 1:]
        mean = totals / (rows + PRIOR_ROWS)[..., None]
        scatter = squares - mean[..., None] * totals[..., None, :] + PRIOR_VARIANCE * np.eye(width)
        covariance = scatter / (rows + 1)[..., None, None]
        densities = _coefficients(mean, covariance) @ self._whole.T
        marginal = _normal_inverse_wishart(rows, scatter)
        for block, known, partial, moments in self._partial:
            within = covariance[:, block][:, known][:, :, known]
            part = _coefficients(mean[:, block, known], within) @ moments.T
            densities[:, partial] += part
            marginal += float((memberships[:, partial] * part).sum())
        return densities, marginal

    @cached_property
    def _whole(self) -> Floats:
        return _moments(self.values, self.errors)

    @cached_property
    def _partial(self) -> list[tuple[int, Mask, Rows, Floats]]:
        """Each way in which a block is partly known, with its rows and their moments."""
        found = []
        for block, known in enumerate(~np.isnan(self.values).swapaxes(0, 1)):
            for pattern in np.unique(known[known.any(axis=1) & ~known.all(axis=1)], axis=0):
                rows = np.flatnonzero((known == pattern).all(axis=1))
                moments = _moments(
                    self.values[rows, block][:, pattern], self.errors[block, pattern]
                )
                found.append((block, pattern, rows, moments))
        return found


def rounding(numbers: Floats) -> float:
    """Return the variance of the numbers' rounding, judged by the usual step between them.

    >>> rounding(np.array([0.0, 6, 6, 12, np.nan, 60]))
    3.0
    """
    steps = np.diff(np.unique(numbers[~np.isnan(numbers)]))
    return float(np.quantile(steps, 0.25) ** 2 / 12) if len(steps) else 1.0


def _moments(values: Floats, errors: Floats) -> Floats:
    """Return each row's flat outer product of (1, x) with itself; zeros if x has a gap."""
    led = np.insert(values, 0, 1, axis=-1)
    moments = led[..., None] * led[..., None, :]
    moments[..., 1:, 1:] += errors[..., None] * np.eye(values.shape[-1])
    moments[np.isnan(values).any(axis=-1)] = 0
    return moments.reshape(len(values), -1)


def _coefficients(mean: Floats, covariance: Floats) -> Floats:
    """Return each class's coefficients, which turn the moments into a log density."""
    width = mean.shape[-1]
    centring = np.concatenate(
        [-mean[..., None], np.broadcast_to(np.eye(width), covariance.shape)], -1
    )
    form = centring.swapaxes(-1, -2) @ np.linalg.solve(covariance, centring)
    form[..., 0, 0] += np.linalg.slogdet(2 * np.pi * covariance)[1]
    return -form.reshape(len(mean), -1) / 2


def _normal_inverse_wishart(rows: Floats, scatter: Floats) -> float:
    """Return the log marginal likelihood of vectors with this count and this posterior scatter."""
    width = scatter.shape[-1]
    before, after, steps = width + 1, width + 1 + rows, np.arange(width)
    gammas = gammaln((after[..., None] - steps) / 2) - gammaln((before - steps) / 2)
    spreads = before * width * np.log(PRIOR_VARIANCE) - after * np.linalg.slogdet(scatter)[1]
    means = np.log(PRIOR_ROWS / (PRIOR_ROWS + rows)) - rows * np.log(np.pi)
    return float(gammas.sum() + (spreads + width * means).sum() / 2)
