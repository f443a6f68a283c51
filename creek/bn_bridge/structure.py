"""Structure search over orders of the variables (BOSS, Andrews et al. 2023)."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass

from creek import progress
from creek.bn_bridge.families import TIE, Choice, Family
from creek.bn_bridge.graph import Parents, cells, mask_of, members, triangulate
from creek.bn_bridge.prior import Prior, limits_of
from creek.bn_bridge.scores import Scorer
from creek.errors import CreekError, LimitError
from creek.warehouse.coded import CodedTable

RESTARTS = 10
MAX_TREE_CELLS = 500_000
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
    """Each variable's parents, the strongest first, in the best structure found.

    Each of the `restarts` shakes the best order and climbs again. Weak arcs are then dropped until
    the junction tree has at most `max_cells`.
    """
    names = [variable.name for variable in table.variables]
    sizes = table.sizes.tolist()
    if 0 in sizes:
        raise CreekError(f'"{names[sizes.index(0)]}" has no states. Leave it out.')
    scorer, limits = Scorer(table, score), limits_of(prior, names)
    if _tree_cells(sizes, limits.required) > max(max_cells, sum(sizes)):
        raise LimitError(
            f"the required arcs alone need a junction tree of over {max_cells:,} cells. "
            "Require fewer, or raise max_cells."
        )
    children = progress.track("comparing variables", range(len(names)))
    families = [Family(scorer, limits, child, max_cells) for child in children]
    chance = random.Random(seed)
    best = _Order.of(families, limits.earlier, chance.sample(range(len(names)), len(names)))
    best.climb(chance)
    for _ in progress.track("searching for a structure", range(restarts)):
        other = best.shaken(chance)
        other.climb(chance)
        if other.gain > best.gain - TIE:
            best = other
    masks = _thinned(families, sizes, [choice.parents for choice in best.choices], max_cells)
    losses = [family.losses(mask) for family, mask in zip(families, masks, strict=True)]
    return tuple(tuple(sorted(loss, key=loss.__getitem__, reverse=True)) for loss in losses)


@dataclass
class _Order:
    """An order of the variables, with each one's choice of parents among those before it."""

    families: list[Family]
    earlier: list[int]
    variables: list[int]
    choices: list[Choice]

    @classmethod
    def of(cls, families: list[Family], earlier: list[int], wished: list[int]) -> "_Order":
        """The order that follows `wished` as far as the limits allow."""
        variables, choices, placed, waiting = [], {}, 0, list(wished)
        while waiting:
            variable = next(v for v in waiting if not earlier[v] & ~placed)
            waiting.remove(variable)
            variables.append(variable)
            choices[variable] = families[variable].choose(placed)
            placed |= 1 << variable
        return cls(families, earlier, variables, [choices[v] for v in sorted(choices)])

    @property
    def gain(self) -> float:
        return sum(choice.gain for choice in self.choices)

    def shaken(self, chance: random.Random) -> "_Order":
        wished = list(self.variables)
        for variable in chance.sample(wished, len(wished) // 4):
            wished.remove(variable)
            wished.insert(chance.randrange(len(wished) + 1), variable)
        return self.of(self.families, self.earlier, wished)

    def climb(self, chance: random.Random) -> None:
        """Move each variable to its best place, until a whole round gains nothing."""
        before = -math.inf
        while self.gain > before + TIE:
            before = self.gain
            for variable in chance.sample(self.variables, len(self.variables)):
                progress.report("searching for a structure")
                self._move(variable)

    def _move(self, variable: int) -> None:
        start = self.variables.index(variable)
        best, target, changes = TIE, start, {}
        for step in (-1, 1):
            for gain, place, changed in self._slide(start, step):
                if gain > best:
                    best, target, changes = gain + TIE, place, dict(changed)
        self.variables.insert(target, self.variables.pop(start))
        for other, choice in changes.items():
            self.choices[other] = choice

    def _slide(self, start: int, step: int) -> Iterator[tuple[float, int, dict[int, Choice]]]:
        """Pass one neighbour after another; yield wherever a choice of parents is made anew."""
        order, choices, families = self.variables, self.choices, self.families
        variable = order[start]
        bit, own, ahead = 1 << variable, choices[variable], mask_of(order[:start])
        gain, changed = 0.0, {}
        for place in range(start + step, len(order) if step > 0 else -1, step):
            other = order[place]
            other_bit = 1 << other
            if self.earlier[variable] & other_bit or self.earlier[other] & bit:
                return
            ahead ^= other_bit
            theirs = choices[other]
            if not (own.watched & other_bit or theirs.watched & bit):
                continue
            gain -= own.gain + theirs.gain
            if own.watched & other_bit:
                own = changed[variable] = families[variable].choose(ahead)
            if theirs.watched & bit:
                offered = ahead ^ (other_bit if step > 0 else bit)
                theirs = changed[other] = families[other].choose(offered)
            gain += own.gain + theirs.gain
            yield gain, place, changed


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
