"""Mutual information: what each finding says of the decision, and which findings say the same."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from creek.core import progress
from creek.core.errors import LimitError
from creek.core.results import Result
from creek.warehouse.coded import variables_of
from creek.warehouse.column import Column
from creek.warehouse.prepare.describe import joint

States = NDArray[Any]
MAX_COMPARED_CELLS = 500_000_000
_SHUFFLES = 10


@dataclass(frozen=True)
class Information(Result):
    """In bits. Many values tell much by chance alone, so findings rank by what lies beyond it."""

    column: str
    bits: float
    beyond_chance: float


@dataclass(frozen=True)
class Related(Result):
    """Findings that say much the same. `shared` is the mean over their pairs, from 0 to 1."""

    columns: tuple[str, ...]
    shared: float


def states_of(column: Column) -> States:
    """Each row's state, with numbers in the default bins. Unknown and n/a are two more states."""
    return (
        variables_of("", column)[0].encode(column) + 1 if column.traits.is_ordered else column.codes
    )


def entropy(*columns: States) -> float:
    """Of the columns taken together, in bits."""
    shares = np.unique(joint(columns), return_counts=True)[1] / len(columns[0])
    return float(-shares @ np.log2(shares))


def ranking(findings: Mapping[str, States], classes: States) -> tuple[Information, ...]:
    """The findings, the one that says most of the classes first."""
    random = np.random.default_rng(0)
    # Sorted first, so that the order of the rows changes nothing.
    shuffles = [random.permutation(np.sort(classes)) for _ in range(_SHUFFLES)]
    found, whole = [], entropy(classes)
    for name in progress.track("weighing findings", list(findings)):
        states, together = np.sort(findings[name]), entropy(findings[name], classes)
        by_chance = float(np.mean([entropy(states, shuffled) for shuffled in shuffles]))
        bits = entropy(states) + whole - together
        found.append(Information(name, max(bits, 0.0), max(by_chance - together, 0.0)))
    return tuple(sorted(found, key=lambda item: (-item.beyond_chance, item.column)))


def related(findings: Mapping[str, States], least: float) -> tuple[Related, ...]:
    """Average-linkage groups of findings that share at least `least` of their information.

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
    alone, shares = [entropy(states) for states in columns], []
    for a, b in progress.track("comparing findings", list(combinations(range(len(names)), 2))):
        by_chance = entropy(shuffled[a], shuffled[b])
        room = by_chance - (alone[a] + alone[b]) / 2
        shares.append((by_chance - entropy(columns[a], columns[b])) / room if room > 1e-9 else 0)
    shared = np.clip(shares, 0, 1)
    labels = fcluster(linkage(1 - shared, "average"), 1 - least + 1e-9, "distance")
    groups = []
    for label in np.flatnonzero(np.bincount(labels) > 1):
        members = np.flatnonzero(labels == label)
        inside = squareform(squareform(shared)[np.ix_(members, members)])
        groups.append(Related(tuple(names[i] for i in members), float(inside.mean())))
    return tuple(sorted(groups, key=lambda group: -group.shared))
