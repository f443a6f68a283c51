"""The expert's prior over network structures."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from creek.bn_bridge.graph import mask_of, members, topological_order
from creek.core import names
from creek.core.errors import CreekError

Arc = tuple[str, str]


@dataclass(frozen=True)
class Prior:
    """Beliefs, which enough data overrules, and limits, which always hold.

    An arc is (parent, child).
    """

    arcs: Mapping[Arc, float] = field(default_factory=dict)
    """The expert's belief in each arc, in (0, 1]."""
    required: Collection[Arc] = ()
    forbidden: Collection[Arc] = ()
    order: Sequence[Collection[str] | str] = ()
    """Tiers in time: no path leads from a later tier to an earlier. Other variables are free."""


@dataclass(frozen=True)
class Limits:
    """A prior by the variables' positions: beliefs in parents, and bit sets of variables."""

    beliefs: list[dict[int, float]]
    required: list[int]
    forbidden: list[int]
    earlier: list[int]
    """What has to come before it in any order, by a required arc or by its tier."""


def limits_of(prior: Prior, variables: Sequence[str]) -> Limits:
    """Look up the names in `prior`, and check that some structure can meet it."""
    positions = {name: position for position, name in enumerate(variables)}

    def position(name: str) -> int:
        return positions[names.find("variable", name, positions, "the table")]

    def by_child(arcs: Collection[Arc]) -> list[int]:
        masks = [0] * len(variables)
        for parent, child in arcs:
            masks[position(child)] |= 1 << position(parent)
        return masks

    beliefs: list[dict[int, float]] = [{} for _ in variables]
    for (parent, child), belief in sorted(prior.arcs.items(), key=lambda item: -item[1]):
        if not 0 < belief <= 1:
            raise CreekError(f"the belief in {parent} -> {child} is {belief}. Give one in (0, 1].")
        beliefs[position(child)].setdefault(position(parent), belief)

    required, forbidden = by_child(prior.required), by_child(prior.forbidden)
    for at, name in enumerate(variables):
        for other in members(required[at] & forbidden[at]):
            raise CreekError(
                f"{variables[other]} -> {name} is both required and forbidden. Choose one."
            )

    named = map(names.listed, prior.order)
    tiers = [mask_of(map(position, tier)) for tier in named if tier]
    earlier, past = list(required), 0
    for before, tier in pairwise(tiers):
        past |= before
        for twice in members(past & tier):
            raise CreekError(f'"{variables[twice]}" is in two tiers of the order. Choose one.')
        for at in members(tier):
            earlier[at] |= past
    topological_order(
        [list(members(m)) for m in earlier], variables, "the required arcs and the order"
    )
    return Limits(beliefs, required, forbidden, earlier)
