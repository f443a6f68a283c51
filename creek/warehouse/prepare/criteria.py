"""How well a subset of findings parts the classes. No criterion falls when a finding is added."""

from collections.abc import Callable, Sequence

import numpy as np

from creek.core.arrays import Floats
from creek.core.errors import CreekError, LimitError
from creek.warehouse.prepare.describe import joint
from creek.warehouse.prepare.information import States, joint_entropy

Criterion = Callable[[Sequence[int]], float]
MAX_CLASSES = 50
"""A distance is taken between every pair of classes, so its cost is quadratic."""
_RIDGE = 1e-6
"""Keeps the covariance invertible when a finding is constant."""


def information(findings: Sequence[States], classes: States) -> Criterion:
    """Return the mutual information of the subset and the classes, in bits."""
    whole = joint_entropy(classes)

    def criterion(subset: Sequence[int]) -> float:
        keys = joint([*(findings[i] for i in subset), classes])
        return whole + joint_entropy(keys // (int(classes.max()) + 1)) - joint_entropy(keys)

    return criterion


def gaussian(name: str, numbers: Floats, classes: States) -> Criterion:
    """Return the "bhattacharyya" distance or the symmetric "divergence" of normal classes, in nats.

    It is the mean over the pairs of classes, weighted by their sizes. `numbers` has a column for
    each finding, and a row with a NaN is left out.
    """
    total, complete = len(numbers), ~np.isnan(numbers).any(axis=1)
    numbers, classes = numbers[complete], classes[complete]
    labels, sizes = np.unique(classes, return_counts=True)
    if len(labels) < 2 or 2 * len(numbers) < total:
        raise CreekError(
            f"{name} needs two classes and most rows complete, and {len(numbers):,} of "
            f"{total:,} have every number. Fill the blanks, or use information."
        )
    if len(labels) > MAX_CLASSES:
        raise LimitError(f"{name} takes {MAX_CLASSES} classes, not {len(labels):,}. Group them.")
    spread = numbers.std(axis=0)
    members = [numbers[classes == label] / np.where(spread > 0, spread, 1) for label in labels]
    means = np.array([rows.mean(axis=0) for rows in members])
    centred = [rows - mean for rows, mean in zip(members, means, strict=True)]
    scatter = np.array([rows.T @ rows for rows in centred])
    # One row's worth of the pooled covariance keeps that of a small class invertible.
    pooled = scatter.sum(axis=0) / len(classes) + _RIDGE * np.eye(len(spread))
    covariances = (scatter + pooled) / sizes[:, None, None]
    a, b = np.triu_indices(len(labels), 1)

    def criterion(subset: Sequence[int]) -> float:
        own, gap = covariances[:, subset][:, :, subset], (means[a] - means[b])[:, subset]
        if name == "divergence":
            inverse = np.linalg.inv(own)
            shape = np.einsum("pij,pji->p", own[a] - own[b], inverse[b] - inverse[a]) / 2
            metric = (inverse[a] + inverse[b]) / 2
        else:
            mixed, volume = (own[a] + own[b]) / 2, np.linalg.slogdet(own)[1]
            shape = np.linalg.slogdet(mixed)[1] / 2 - (volume[a] + volume[b]) / 4
            metric = np.linalg.inv(mixed) / 8
        apart = shape + np.einsum("pi,pij,pj->p", gap, metric, gap)
        return float(np.average(apart, weights=sizes[a] * sizes[b]))

    return criterion
