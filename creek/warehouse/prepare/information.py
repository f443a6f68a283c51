"""Mutual information: what each finding says of the decision, and which findings say the same."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from creek.core import progress, statistics
from creek.core.errors import LimitError
from creek.core.results import Result
from creek.warehouse.coded import variables_of
from creek.warehouse.column import Column
from creek.warehouse.prepare.describe import joint

States = NDArray[Any]
MAX_COMPARED_CELLS = 500_000_000
"""Comparing all pairs reads the rows times the square of the findings."""
_SHUFFLES = 10
"""The information that chance gives is the mean over so many permutations."""

_ROUNDING = 1e-9
"""Smaller differences of entropy are the error of the arithmetic."""


@dataclass(frozen=True)
class Information(Result):
    """A finding's mutual information with the decision, and the part of it beyond chance."""

    column: str
    bits: float
    beyond_chance: float


@dataclass(frozen=True)
class Related(Result):
    """Findings that say much the same. `shared` is the mean over their pairs, from 0 to 1."""

    columns: tuple[str, ...]
    shared: float


def states_of(column: Column) -> States:
    """Return each row's state, with numbers in the default bins.

    Unknown and n/a are two more states.
    """
    return (
        variables_of("", column)[0].encode(column) + 1 if column.traits.is_ordered else column.codes
    )


def joint_entropy(*columns: States) -> float:
    """Return the entropy of the columns taken together, in bits."""
    shares = np.unique(joint(columns), return_counts=True)[1] / len(columns[0])
    return float(statistics.entropy(shares))


def ranking(findings: Mapping[str, States], classes: States) -> tuple[Information, ...]:
    """Rank the findings by their mutual information with the classes, beyond chance."""
    random = np.random.default_rng(0)
    # Sorted first, so that the order of the rows changes nothing.
    shuffles = [random.permutation(np.sort(classes)) for _ in range(_SHUFFLES)]
    found, whole = [], joint_entropy(classes)
    for name in progress.track("weighing findings", list(findings)):
        states, together = np.sort(findings[name]), joint_entropy(findings[name], classes)
        by_chance = float(np.mean([joint_entropy(states, shuffled) for shuffled in shuffles]))
        bits = joint_entropy(states) + whole - together
        found.append(Information(name, max(bits, 0.0), max(by_chance - together, 0.0)))
    return tuple(sorted(found, key=lambda item: (-item.beyond_chance, item.column)))


def related(findings: Mapping[str, States], least: float) -> tuple[Related, ...]:
    """Return average-linkage clusters of findings that share `least` of their information.

    The share is the mutual information over the mean of the two entropies, both less chance.
    """
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    names, columns = list(findings), list(findings.values())
    if len(names) < 2:
        return ()
    if len(names) ** 2 * len(columns[0]) > MAX_COMPARED_CELLS:
        raise LimitError(
            f"{len(names):,} findings in {len(columns[0]):,} rows are too many to compare in "
            "pairs. Name fewer findings, or take a sample first."
        )
    random = np.random.default_rng(0)
    shuffled = [random.permutation(np.sort(states)) for states in columns]
    alone, shares = [joint_entropy(states) for states in columns], []
    for a, b in progress.track("comparing findings", list(combinations(range(len(names)), 2))):
        by_chance = joint_entropy(shuffled[a], shuffled[b])
        room = by_chance - (alone[a] + alone[b]) / 2
        shares.append(
            (by_chance - joint_entropy(columns[a], columns[b])) / room if room > _ROUNDING else 0
        )
    shared = np.clip(shares, 0, 1)
    labels = fcluster(linkage(1 - shared, "average"), 1 - least + _ROUNDING, "distance")
    groups = []
    for label in np.flatnonzero(np.bincount(labels) > 1):
        members = np.flatnonzero(labels == label)
        inside = squareform(squareform(shared)[np.ix_(members, members)])
        groups.append(Related(tuple(names[i] for i in members), float(inside.mean())))
    return tuple(sorted(groups, key=lambda group: -group.shared))
