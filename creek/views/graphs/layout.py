"""Layered layout of a directed graph (Sugiyama, Tagawa and Toda 1981).

Nodes are assigned to layers, long arcs get a dummy box in each layer that they cross, and the boxes
of each layer are then ordered and placed by the barycentre heuristic. Positions are measured
*along* the direction of the arcs and *across* it, so a drawing may run rightward or downward.
"""

from __future__ import annotations

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, NamedTuple

Arc = tuple[int, int]

_SWEEPS = 12
"""Passes over the layers in each phase of placement. More hardly change a drawing."""

_PORT_SPACING = 9
"""Pixels between arcs that meet one side of a node: just over an arrowhead's width."""

CORNER = 3
"""Pixels at each end of a node's side that no arc meets, since the corners are rounded."""

_LABEL_INSET = 2
"""An arc runs this many pixels inside the far edge of its label, like an underline."""


class Size(NamedTuple):
    """A box's extent along the direction of the arcs, and across it."""

    along: float = 0
    across: float = 0


class Spacing(NamedTuple):
    """The room in pixels around the drawing, between columns, and between a column's boxes."""

    margin: float
    columns: float
    boxes: float


@dataclass
class Box:
    """A node, or a dummy that an arc passes through. `along` and `across` give its centre."""

    column: int
    size: Size
    along: float = 0
    across: float = 0


class Route(NamedTuple):
    """An arc's way through the columns."""

    boxes: list[Box]
    """Its source, its dummies and its target."""
    levels: list[float]
    """Where it runs in each of those boxes, measured across."""
    label: Box

    @property
    def heading(self) -> int:
        """Return 1 if the arc arrives in the usual direction, and -1 if against it."""
        return _heading(self.boxes[-2], self.boxes[-1])

    @property
    def tip(self) -> float:
        """Return where the arc meets its target, measured along."""
        target = self.boxes[-1]
        return target.along - self.heading * target.size.along / 2


@dataclass(frozen=True)
class Layout:
    """A box for each node and a route for each arc, in the order in which they were given."""

    nodes: list[Box]
    routes: list[Route]
    size: Size
    depths: dict[int, float]
    """The extent of each column, measured along."""

    def path(self, route: Route, direction: Literal["right", "down"], arrow: float) -> str:
        """Return a route as SVG path data that stops `arrow` pixels short of its target.

        The path is straight across each column, so it passes no other box, and curves between them.
        """

        def point(along: float, across: float) -> str:
            x, y = (along, across) if direction == "right" else (across, along)
            return f"{x:.1f} {y:.1f}"

        source, target = route.boxes[0], route.boxes[-1]
        start = source.along + _heading(source, route.boxes[1]) * source.size.along / 2
        commands = [f"M{point(start, route.levels[0])}"]
        stops = zip(route.boxes, route.levels, strict=True)
        for (here, level), (there, next_level) in itertools.pairwise(stops):
            heading = _heading(here, there)
            leaves = here.along + heading * self.depths[here.column] / 2
            enters = there.along - heading * self.depths[there.column] / 2
            if there is target:
                enters -= heading * arrow
            bend = (leaves + enters) / 2
            curve = point(bend, level), point(bend, next_level), point(enters, next_level)
            commands.append(f"L{point(leaves, level)} C{' '.join(curve)}")
        commands.append(f"L{point(route.tip - route.heading * arrow, route.levels[-1])}")
        return " ".join(commands)


def lay_out(
    sizes: Sequence[Size],
    arcs: Sequence[Arc],
    labels: Sequence[Size],
    spacing: Spacing,
    most_per_layer: int | None = None,
) -> Layout:
    """Lay out nodes of these sizes, and arcs between them with labels of these sizes.

    With `most_per_layer`, the drawing is no broader than its fullest layer, and longer instead.
    """
    layers = assign_layers(len(sizes), arcs, most_per_layer)
    # Nodes take every other column, which leaves the columns between them for the labels.
    boxes = [Box(2 * layer, size) for layer, size in zip(layers, sizes, strict=True)]
    chains, label_boxes = [], []
    for (source, target), label in zip(arcs, labels, strict=True):
        start, end = boxes[source].column, boxes[target].column
        step = _heading(boxes[source], boxes[target])
        dummies = [Box(column, Size()) for column in range(start + step, end, step) or [start + 1]]
        between_layers = dummies[::2]
        label_boxes.append(between_layers[len(dummies) // 4])  # The middle one.
        label_boxes[-1].size = label
        chains.append([source, *range(len(boxes), len(boxes) + len(dummies)), target])
        boxes += dummies
    segments = [segment for chain in chains for segment in itertools.pairwise(chain)]
    _place_across(boxes, segments, spacing, compact=most_per_layer is not None)
    depths = _place_along(boxes, spacing)
    routes = [
        Route([boxes[box] for box in chain], levels, label)
        for chain, levels, label in zip(chains, _levels(boxes, chains), label_boxes, strict=True)
    ]
    length = max((box.along + box.size.along / 2 for box in boxes), default=0)
    breadth = max((box.across + box.size.across / 2 for box in boxes), default=0)
    size = Size(length + spacing.margin, breadth + spacing.margin)
    return Layout(boxes[: len(sizes)], routes, size, depths)


def assign_layers(count: int, arcs: Sequence[Arc], most_per_layer: int | None = None) -> list[int]:
    """Return each node's layer. Arcs lead to later layers, except for a few that close cycles.

    This is longest-path layering. With `most_per_layer`, a node takes the first layer that has room
    after its predecessors, and nodes without arcs come last.

    >>> assign_layers(4, [(0, 1), (1, 2), (3, 2), (2, 0)])
    [0, 1, 2, 1]
    >>> assign_layers(4, [(0, 1), (0, 2), (0, 3)], most_per_layer=2)
    [0, 2, 1, 1]
    """
    order = _reverse_postorder(count, arcs)
    place = {node: i for i, node in enumerate(order)}
    before, after = defaultdict(list), defaultdict(list)
    for arc in arcs:
        first, second = sorted(arc, key=place.__getitem__)
        if first != second:
            after[first].append(second)
            before[second].append(first)
    room = most_per_layer or count
    layers, filled = [0] * count, Counter[int]()

    def put(node: int, earliest: int) -> None:
        layers[node] = next(layer for layer in itertools.count(earliest) if filled[layer] < room)
        filled[layers[node]] += 1

    linked = [node for node in order if before[node] or after[node]]
    for node in linked:
        put(node, max((layers[other] + 1 for other in before[node]), default=0))
    # A node moves up to its successors if that shortens more arcs than it stretches.
    for node in reversed(linked):
        if len(after[node]) > len(before[node]):
            filled[layers[node]] -= 1
            reach = range(layers[node], min(layers[other] for other in after[node]))
            layers[node] = max(layer for layer in reach if filled[layer] < room)
            filled[layers[node]] += 1
    first_free = max(filled, default=-1) + 1 if most_per_layer else 0
    for node in sorted(set(order) - set(linked)):
        put(node, first_free)
    used = sorted(set(layers))
    return [used.index(layer) for layer in layers]


def _heading(here: Box, there: Box) -> int:
    return 1 if there.column >= here.column else -1


def _reverse_postorder(count: int, arcs: Sequence[Arc]) -> list[int]:
    """Return the nodes in a depth-first order that is topological if there is no cycle."""
    successors = defaultdict(list)
    for source, target in arcs:
        successors[source].append(target)
    finished, seen = [], set()
    virtual_root = -1
    stack = [(virtual_root, iter(range(count)))]
    while stack:
        _, onward = stack[-1]
        if (other := next((n for n in onward if n not in seen), None)) is None:
            finished.append(stack.pop()[0])
        else:
            seen.add(other)
            stack.append((other, iter(successors[other])))
    return [node for node in reversed(finished) if node != virtual_root]


def _place_along(boxes: Sequence[Box], spacing: Spacing) -> dict[int, float]:
    """Set the columns one after another, and return the depth of each."""
    columns = defaultdict(list)
    for box in boxes:
        columns[box.column].append(box)
    depths, start = {}, spacing.margin
    for column, members in sorted(columns.items()):
        depths[column] = max(box.size.along for box in members)
        for box in members:
            box.along = start + depths[column] / 2
        start += depths[column] + spacing.columns
    return depths


def _place_across(
    boxes: Sequence[Box], segments: Sequence[Arc], spacing: Spacing, *, compact: bool
) -> None:
    """Put each box near the barycentre of its neighbours. Segments join adjacent columns."""
    members = defaultdict(list)
    for index, box in enumerate(boxes):
        members[box.column].append(index)
    behind, ahead = defaultdict(list), defaultdict(list)
    for segment in segments:
        first, second = sorted(segment, key=lambda index: boxes[index].column)
        ahead[first].append(second)
        behind[second].append(first)
    both = {index: behind[index] + ahead[index] for index in range(len(boxes))}
    sizes = [box.size.across + spacing.boxes for box in boxes]
    fullest = max((sum(sizes[i] for i in column) for column in members.values()), default=0)
    limit = fullest / 2 if compact else math.inf
    # A hub pulls less, so that the arcs bend where they fan out from it.
    pulls = [1 / (1 + len(both[index])) ** 3 for index in range(len(boxes))]
    centres = [0.0] * len(boxes)
    # Sweeps from side to side untangle the arcs; those that look both ways then straighten them.
    for sweep, neighbours in enumerate([behind, ahead] * (_SWEEPS // 2) + [both] * _SWEEPS):
        for column in sorted(members, reverse=sweep % 2 == 1):
            wanted = {}
            for index in members[column]:
                others = neighbours[index] or [index]
                wanted[index] = fmean([centres[i] for i in others], [pulls[i] for i in others])
            members[column].sort(key=wanted.__getitem__)
            for index, centre in _without_overlap(members[column], wanted, sizes, limit).items():
                centres[index] = centre
    placed = list(zip(boxes, centres, strict=True))
    edge = min((centre - box.size.across / 2 for box, centre in placed), default=0)
    for box, centre in placed:
        box.across = centre - edge + spacing.margin


def _without_overlap(
    boxes: Sequence[int], wanted: Mapping[int, float], sizes: Sequence[float], limit: float
) -> dict[int, float]:
    """Return the centres nearest to those wanted at which the boxes, in order, do not overlap.

    This is an isotonic regression, by pooling adjacent violators. All lie within `limit` of zero.
    """
    offsets, breadth = [], 0.0
    pools: list[tuple[float, int]] = []
    for box in boxes:
        offsets.append(breadth + sizes[box] / 2)
        breadth += sizes[box]
        total, count = wanted[box] - offsets[-1], 1
        while pools:
            earlier_total, earlier_count = pools[-1]
            if earlier_total / earlier_count <= total / count:
                break
            pools.pop()
            total, count = total + earlier_total, count + earlier_count
        pools.append((total, count))
    shifts = (
        min(max(total / count, -limit), limit - breadth)
        for total, count in pools
        for _ in range(count)
    )
    return {box: offset + shift for box, offset, shift in zip(boxes, offsets, shifts, strict=True)}


def _levels(boxes: Sequence[Box], chains: Sequence[Sequence[int]]) -> list[list[float]]:
    """Return where each arc runs in each of its boxes. Its ends are spread along a node's side."""
    levels = [[_underline(boxes[box]) for box in chain] for chain in chains]
    sides = defaultdict(list)
    for arc, chain in enumerate(chains):
        for end, beside in ((0, 1), (len(chain) - 1, len(chain) - 2)):
            neighbour = boxes[chain[beside]]
            sides[chain[end], neighbour.column].append((neighbour.across, arc, end))
    for (node, _), ports in sides.items():
        step = min(_PORT_SPACING, (boxes[node].size.across - 2 * CORNER) / len(ports))
        for place, (_, arc, end) in enumerate(sorted(ports)):
            levels[arc][end] = boxes[node].across + (place - (len(ports) - 1) / 2) * step
    return levels


def _underline(box: Box) -> float:
    return box.across + max(box.size.across / 2 - _LABEL_INSET, 0)
