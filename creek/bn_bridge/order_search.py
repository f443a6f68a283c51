"""Hill climbing over orders of the variables, each standing for its best structure."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from creek.bn_bridge.graph import members
from creek.bn_bridge.parent_sets import TIE, Family, ParentSet
from creek.core import progress

_VALLEY = 30.0
"""After a kick, a variable slides no further once the score has fallen by so much."""


@dataclass
class Order:
    """An order of the variables, with the best parents of each among those before it."""

    families: list[Family]
    earlier: list[int]
    """What the expert puts before each variable."""
    near: list[set[int]]
    """The only variables that it matters to pass: in a wide table, they are few."""
    variables: list[int]
    ahead: dict[int, int]
    """The set of those before each variable."""
    choices: list[ParentSet]

    @classmethod
    def random(cls, families: list[Family], earlier: list[int], chance: Random) -> Order:
        """Return a random order within the expert's limits."""
        near = [set[int]() for _ in families]
        for child, family in enumerate(families):
            for other in (*family.candidates, *members(earlier[child])):
                near[child].add(other)
                near[other].add(child)
        ahead = _ahead(variables := _shuffled(earlier, chance))
        choices = [family.choose(ahead[child]) for child, family in enumerate(families)]
        return cls(families, earlier, near, variables, ahead, choices)

    @property
    def gain(self) -> float:
        """The structure's score, less that of the structure without arcs."""
        return sum(choice.gain for choice in self.choices)

    def climb(self, chance: Random) -> None:
        """Move each variable to its best place, until none moves."""
        moved = True
        while moved:
            shuffled = chance.sample(self.variables, len(self.variables))
            moved = sum(map(self._move, progress.track("ordering variables", shuffled))) > 0

    def kicked(self, variable: int, chance: Random) -> Order:
        """Return a perturbed order: reverse all arcs into `variable`, then climb around them.

        Climbing cannot do this, since turning a family round one arc at a time leads downhill.
        """
        parents = [choice.parents for choice in self.choices]
        for parent in members(parents[variable]):
            parents[parent] |= 1 << variable
        parents[variable] = 0
        variables = _sorted(_shuffled(parents, chance), self.earlier)

        other = replace(self, variables=variables, ahead=_ahead(variables), choices=[*self.choices])
        for v, ahead in other.ahead.items():
            if (ahead ^ self.ahead[v]) & self.choices[v].watched:
                other.choices[v] = self.families[v].choose(ahead)

        settled, moved = self.choices, True
        while moved:
            touched = 0
            for v, (old, new) in enumerate(zip(settled, other.choices, strict=True)):
                if old.parents != new.parents:
                    touched |= 1 << v | old.parents | new.parents
            settled = list(other.choices)
            shuffled = chance.sample(list(members(touched)), touched.bit_count())
            moved = sum(other._move(v, _VALLEY) for v in shuffled) > 0
        return other

    def _move(self, variable: int, valley: float = math.inf) -> bool:
        """Put `variable` in its best place, and say whether that is a new one."""
        start = self.variables.index(variable)
        best, target, changes = TIE, start, {}
        for step in (-1, 1):
            for gain, place, changed in self._slide(start, step):
                if gain > best:
                    best, target, changes = gain + TIE, place, dict(changed)
                elif gain < -valley:
                    break
        if target != start:
            self.variables.insert(target, self.variables.pop(start))
            self.ahead = _ahead(self.variables)
        for other, choice in changes.items():
            self.choices[other] = choice
        return target != start

    def _slide(self, start: int, step: int) -> Iterator[tuple[float, int, dict[int, ParentSet]]]:
        """Pass one neighbour after another; yield wherever a choice of parents is made anew."""
        order, choices, families = self.variables, self.choices, self.families
        variable = order[start]
        bit, own, near = 1 << variable, choices[variable], self.near[variable]
        gain, changed = 0.0, {}
        for place in range(start + step, len(order) if step > 0 else -1, step):
            if (other := order[place]) not in near:
                continue
            other_bit = 1 << other
            if self.earlier[variable] & other_bit or self.earlier[other] & bit:
                return
            theirs = choices[other]
            if not (own.watched & other_bit or theirs.watched & bit):
                continue
            gain -= own.gain + theirs.gain
            if own.watched & other_bit:
                offered = self.ahead[other] ^ (bit | other_bit if step > 0 else 0)
                own = changed[variable] = families[variable].choose(offered)
            if theirs.watched & bit:
                theirs = changed[other] = families[other].choose(self.ahead[other] ^ bit)
            gain += own.gain + theirs.gain
            yield gain, place, changed


def _ahead(variables: Sequence[int]) -> dict[int, int]:
    ahead, placed = {}, 0
    for variable in variables:
        ahead[variable] = placed
        placed |= 1 << variable
    return ahead


def _shuffled(before: Sequence[int], chance: Random) -> list[int]:
    return _sorted(chance.sample(range(len(before)), len(before)), before)


def _sorted(wished: list[int], before: Sequence[int]) -> list[int]:
    """Return `wished`, with the set `before[v]` pulled ahead of each `v`."""
    order, placed, stack = [], 0, wished[::-1]
    while stack:
        if missing := before[stack[-1]] & ~placed:
            stack.append(missing.bit_length() - 1)
        elif not placed >> (variable := stack.pop()) & 1:
            order.append(variable)
            placed |= 1 << variable
    return order
