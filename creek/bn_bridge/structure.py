"""Structure search over orders of the variables (BOSS, Andrews et al. 2023)."""

import math
from random import Random

from creek.bn_bridge.graph import Parents, cells, mask_of, members, triangulate
from creek.bn_bridge.order_search import Order
from creek.bn_bridge.parent_sets import TIE, Family
from creek.bn_bridge.prior import Prior, limits_of
from creek.bn_bridge.scores import Scorer
from creek.core import progress
from creek.core.errors import LimitError
from creek.warehouse.coded import CodedTable

RESTARTS = 6
"""How many times the search reverses each family to escape a local optimum."""

MAX_TREE_CELLS = 500_000
"""The largest junction tree of a learned network, which keeps its queries quick."""

NO_PRIOR = Prior()


def search(
    table: CodedTable,
    *,
    score: str = "bic",
    prior: Prior = NO_PRIOR,
    seed: int = 0,
    restarts: int = RESTARTS,
    max_cells: int = MAX_TREE_CELLS,
) -> Parents:
    """Return each variable's parents, the strongest first, in the best structure found.

    Each of the `restarts` turns every family round, in turn, and climbs again from there. Weak arcs
    are then dropped until the junction tree has at most `max_cells`.
    """
    names = [variable.name for variable in table.variables]
    sizes = table.sizes.tolist()
    scorer, limits = Scorer(table, score), limits_of(prior, names)
    if _tree_cells(sizes, limits.required) > max(max_cells, sum(sizes)):
        raise LimitError(
            f"the required arcs alone need a junction tree of over {max_cells:,} cells. "
            "Require fewer, or raise max_cells."
        )
    children = progress.track("comparing variables", range(len(names)))
    families = [Family(scorer, limits, child, max_cells) for child in children]
    chance = Random(seed)
    best = Order.random(families, limits.earlier, chance)
    best.climb(chance)
    kicks = [v for _ in range(restarts) for v in chance.sample(range(len(names)), len(names))]
    for variable in progress.track("searching for a structure", kicks):
        if best.choices[variable].parents:
            other = best.kicked(variable, chance)
            best = other if other.gain > best.gain - TIE else best
    best.climb(chance)
    masks = _thinned(families, sizes, [choice.parents for choice in best.choices], max_cells)
    losses = [family.losses(mask) for family, mask in zip(families, masks, strict=True)]
    return tuple(tuple(sorted(loss, key=loss.__getitem__, reverse=True)) for loss in losses)


def _tree_cells(sizes: list[int], masks: list[int]) -> int:
    return cells(sizes, triangulate(sizes, tuple(tuple(members(mask)) for mask in masks)))


def _thinned(
    families: list[Family], sizes: list[int], masks: list[int], max_cells: int
) -> list[int]:
    """Drop the weakest arcs around the largest clique until the tree is small enough."""
    while True:
        progress.report("keeping the network cheap")
        cliques = triangulate(sizes, tuple(tuple(members(mask)) for mask in masks))
        excess = cells(sizes, cliques) / max(max_cells, 1)
        if excess <= 1:
            return masks
        largest = mask_of(max(cliques, key=lambda clique: cells(sizes, [clique])))
        arcs = sorted(
            (not largest & (masks[child] | 1 << child), loss, parent, child)
            for child, family in enumerate(families)
            for parent, loss in family.losses(masks[child]).items()
            if not family.required >> parent & 1
        )
        if not arcs:
            return masks
        for _, _, parent, child in arcs[: math.ceil(math.log2(excess))]:
            masks[child] ^= 1 << parent
