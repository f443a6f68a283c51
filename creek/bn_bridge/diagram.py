"""A network laid out to a page's width, like bricks in a wall, with linked variables close.

Layers would make a learned network several screens wide. A wall only grows downwards.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from creek.bn_bridge.network import Network
from creek.core.arrays import Floats, Ints
from creek.core.compiled import kernel

Point = tuple[float, float]
Arcs = tuple[tuple[int, int], ...]

CARD = 152, 62
"""The width and the height of a variable."""

_COLUMNS, _PITCH = 5, (188, 96)
WIDTH = (_COLUMNS - 1) * _PITCH[0] + CARD[0]

_ROOM, _HIDDEN, _BOW = 1.3, 3.0, 90
_SWAPS, _FEWEST_FOR_A_HUB = 20_000, 8


@dataclass(frozen=True)
class Diagram:
    """The middle of each variable, in reading order, and the arcs between them."""

    places: dict[str, Point]
    arcs: tuple[tuple[str, str], ...]
    labels: dict[str, str]
    """A member of a set goes by its own name, unless that is another variable's too."""
    hubs: tuple[str, ...]
    """Parents of every other variable. Their arcs would hide the rest, and are left out."""

    @property
    def height(self) -> float:
        """Down to the foot of the last row."""
        return max((y for _, y in self.places.values()), default=0) + CARD[1] / 2

    def route(self, parent: str, child: str) -> Floats:
        """From one card's edge to the other's, by a Bézier curve's three points.

        An arc that passes under cards bows toward the middle, or it would lie along their arcs.
        """
        start, end = np.array(self.places[parent]), np.array(self.places[child])
        bend = (start + end) / 2
        if not self.is_clear(parent, child):
            aside = np.array([[0, -1], [1, 0]]) @ (end - start) / math.dist(start, end) * _BOW
            middle = np.array([WIDTH, self.height]) / 2
            bend = min(bend + aside, bend - aside, key=lambda point: math.dist(point, middle))
        ends = [at + (bend - at) / np.abs(2 * (bend - at) / CARD).max() for at in (start, end)]
        return np.array([ends[0], bend, ends[1]])

    def is_clear(self, parent: str, child: str) -> bool:
        """Whether an arc passes under no other card."""
        cards = np.array([*self.places.values()])
        return _crossed(np.array(self.places[parent]), np.array(self.places[child]), cards) <= 2


def diagram(network: Network, shown: Sequence[str], chief: str | None = None) -> Diagram:
    """Of the variables `shown`, with `chief` in the upper half. Arcs through others are joined."""
    number = {network.index(name): i for i, name in enumerate(shown)}

    def parents(variable: int) -> Iterator[int]:
        for parent in network.parents[variable]:
            yield from [number[parent]] if parent in number else parents(parent)

    arcs = [
        (parent, i) for variable, i in number.items() for parent in sorted({*parents(variable)})
    ]
    children = np.bincount([parent for parent, _ in arcs], minlength=len(shown))
    hubs = np.flatnonzero(children >= max(len(shown) - 1, _FEWEST_FOR_A_HUB)).tolist()
    drawn = tuple(arc for arc in arcs if arc[0] not in hubs)
    linked = sorted({variable for arc in drawn for variable in arc})
    alone = [i for i in range(len(shown)) if i not in linked and i not in hubs]
    among = tuple((linked.index(parent), linked.index(child)) for parent, child in drawn)
    cells = _cells(len(linked), among)
    if chief in (names := [shown[i] for i in linked]):
        cells = cells * (1, 1 if cells[names.index(chief), 1] <= cells[:, 1].mean() else -1)
    blocks = [(hubs, np.array([(WIDTH / 2, hub) for hub in hubs])), (linked, cells)]
    places = _stacked([*blocks, (alone, _wall(len(alone)))])
    named = tuple((shown[parent], shown[child]) for parent, child in drawn)
    in_order = {shown[i]: places[i] for i in sorted(places, key=lambda i: places[i][::-1])}
    return Diagram(in_order, named, _labels(network, shown), tuple(shown[hub] for hub in hubs))


def _labels(network: Network, shown: Sequence[str]) -> dict[str, str]:
    short = {name: network.variables[network.index(name)].member or name for name in shown}
    uses = Counter(short.values())
    return {name: label if uses[label] == 1 else name for name, label in short.items()}


def _stacked(blocks: Sequence[tuple[list[int], Floats]]) -> dict[int, Point]:
    """Each block of variables under the last, without its empty rows."""
    places: dict[int, Point] = {}
    top = CARD[1] / 2
    for variables, cells in blocks:
        taken = cells[: len(variables)].tolist()
        rows = sorted({y for _, y in taken})
        for variable, (x, y) in zip(variables, taken, strict=True):
            places[variable] = x, top + rows.index(y) * _PITCH[1]
        top += len(rows) * _PITCH[1]
    return places


@lru_cache(16)
def _cells(count: int, arcs: Arcs) -> Floats:
    """A short arc is cheap, and one that would pass under a card is dear."""
    cells = _wall(math.ceil(count * _ROOM))
    lengths = np.linalg.norm((cells[:, None] - cells) / _PITCH, axis=2)
    costs = lengths + _HIDDEN * (lengths > 1.2)
    upright = (cells[:, None, 0] == cells[:, 0]) & (lengths == 2)
    costs[upright] = 2  # It runs through the joint between two cards.
    linked = np.array(sorted([*arcs, *(arc[::-1] for arc in arcs)]), np.int64).reshape(-1, 2)
    starts = np.searchsorted(linked[:, 0], np.arange(len(cells) + 1))
    return cells[_annealed(costs, starts, linked[:, 1].copy(), _SWAPS * count)[:count]]


def _wall(count: int) -> Floats:
    """Whole rows with room for `count`. Every other row is one shorter, and set in by a half."""
    cells: list[Point] = []
    row = 0
    while len(cells) < count:
        columns = np.arange(row % 2 / 2, _COLUMNS - 0.5)
        cells += [(CARD[0] / 2 + column * _PITCH[0], row * _PITCH[1]) for column in columns]
        row += 1
    return np.array(cells).reshape(-1, 2)


def _crossed(start: Floats, end: Floats, cards: Floats) -> int:
    along = np.linspace(start, end, 4 + int(np.abs(end - start).max()) // 8)
    return int((np.abs(along[:, None] - cards) * 2 < CARD).all(axis=2).any(axis=0).sum())


@kernel
def _annealed(costs: Floats, starts: Ints, neighbours: Ints, swaps: int) -> Ints:
    """A cell for each variable, and then for each gap, by simulated annealing."""
    np.random.seed(0)  # noqa: NPY002  Numba's own generator, one for each thread.
    cells = np.arange(len(costs))
    for swap in range(swaps):
        one, other = np.random.randint(len(cells)), np.random.randint(len(cells))  # noqa: NPY002
        rise = 0.0
        for moved, away in ((one, other), (other, one)):
            for neighbour in neighbours[starts[moved] : starts[moved + 1]]:
                if neighbour != away:
                    there = cells[neighbour]
                    rise += costs[cells[away], there] - costs[cells[moved], there]
        heat = 5 * 0.02 ** (swap / swaps)
        if rise < -heat * np.log(np.random.random()) * (rise != 0):  # noqa: NPY002
            cells[one], cells[other] = cells[other], cells[one]
    return cells
