"""From a network back to the net: its arcs as relations between values."""

from collections.abc import Collection

import numpy as np

from creek.bn_bridge.active_trails import arc_joints
from creek.bn_bridge.grounding import Grounding, state_concepts
from creek.bn_bridge.network import Network
from creek.bn_bridge.prior import Arc
from creek.core.arrays import Floats
from creek.semnet.model import Relation
from creek.semnet.paths import MIN_STRENGTH

RELATIONS_PER_ARC = 3
"""One arc between many-valued variables must not flood the expert with relations."""

_TINY = 1e-12
"""Stands in for zero in a divisor."""


def learned_relations(
    network: Network, grounding: Grounding, causal: Collection[Arc] = ()
) -> list[Relation]:
    """Return relations for the few pairs of values that carry most of each arc's information.

    A relation is `causes` only along an arc in `causal`: data alone, selected on failure and with
    much unrecorded, cannot warrant that. Elsewhere the child's value `indicates` the parent's.
    """
    concepts, relations = state_concepts(grounding, network.variables), []
    for (source, target), pairs in arc_joints(network).items():
        arc = network.names[source], network.names[target]
        type_ = "causes" if arc in causal else "indicates"
        if type_ == "indicates":
            source, target, pairs = target, source, pairs.T
        subjects, objects = concepts[source], concepts[target]
        named = np.outer([*map(bool, subjects)], [*map(bool, objects)])
        given, otherwise = chances(pairs)
        strengths = causal_power(given, otherwise)
        for a, b in telling_pairs(pairs, named & (strengths >= MIN_STRENGTH))[:RELATIONS_PER_ARC]:
            relations.append(
                Relation(
                    subject=subjects[a],
                    type=type_,
                    object=objects[b],
                    strength=round(float(strengths[a, b]), 2),
                    source="network",
                    evidence=f"{given[a, b]:.0%} with it, {otherwise[a, b]:.0%} without",
                )
            )
    return relations


def chances(pairs: Floats) -> tuple[Floats, Floats]:
    """Return P(b | a) and P(b | not a) for each cell of a joint distribution, or of counts."""
    rows = pairs.sum(axis=1, keepdims=True)
    given = pairs / np.maximum(rows, _TINY)
    otherwise = (pairs.sum(axis=0) - pairs) / np.maximum(pairs.sum() - rows, _TINY)
    return given, np.where(pairs.sum() - rows > _TINY, otherwise, given)


def causal_power(given: Floats, otherwise: Floats) -> Floats:
    """Return the noisy-OR strength that lifts an effect's chance from `otherwise` to `given`.

    >>> causal_power(np.array([0.75]), np.array([0.5])).tolist()
    [0.5]
    """
    return (given - otherwise) / np.maximum(1 - otherwise, _TINY)


def telling_pairs(pairs: Floats, among: np.ndarray) -> list[tuple[int, int]]:
    """Rank the cells in `among` by their terms of the mutual information."""
    rows, columns = np.nonzero(among & (pairs > 0))
    apart = pairs.sum(axis=1)[rows] * pairs.sum(axis=0)[columns] / pairs.sum()
    order = np.argsort(-pairs[rows, columns] * np.log(pairs[rows, columns] / apart), kind="stable")
    return list(zip(rows[order].tolist(), columns[order].tolist(), strict=True))
