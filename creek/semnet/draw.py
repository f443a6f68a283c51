"""Drawing a small directed graph as SVG, which needs no other program, or as DOT."""

from __future__ import annotations

import itertools
import textwrap
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import NamedTuple

from creek.core.errors import CreekError
from creek.core.safe_files import write_text
from creek.semnet import layers

GREY, BLUE, RED, AMBER = "#5b6470", "#2563a8", "#c2410c", "#a16207"
PALE, BRIGHT = "#f3f5f8", "#ffe9a8"

_NODE_FONT, _EDGE_FONT, _LINE = 13, 11, 16
_LINE_CHARACTERS, _MOST_LINES = 30, 3
_MARGIN, _GAP, _ARROW = 20, 46, 8


class Node(NamedTuple):
    """A box, known by its name."""

    name: str
    colour: str = PALE


class Edge(NamedTuple):
    """An arrow between two names; a plain line if it is not `directed`."""

    source: str
    target: str
    label: str = ""
    colour: str = GREY
    dashed: bool = False
    directed: bool = True


def save(nodes: Sequence[Node], edges: Sequence[Edge], path: Path, *, overwrite: bool) -> None:
    """Write the drawing that the suffix of `path` asks for."""
    writer = {".svg": to_svg, ".dot": to_dot, ".gv": to_dot}.get(path.suffix.lower())
    if writer is None:
        raise CreekError(f"cannot draw to {path}. Name a file that ends in .svg or .dot.")
    write_text(path, writer(nodes, edges), overwrite=overwrite)


def to_dot(nodes: Sequence[Node], edges: Sequence[Edge]) -> str:
    """The graph for Graphviz.

    >>> dot = to_dot([Node("rust"), Node("leak")], [Edge("rust", "leak", "causes")])
    >>> print(dot.splitlines()[-2])
      n0 -> n1 [label="causes", color="#5b6470", fontcolor="#5b6470"];
    """
    index = {node.name: i for i, node in enumerate(nodes)}
    lines = [
        "digraph {",
        "  rankdir=LR;",
        '  node [shape=box, style="rounded,filled", fontname=Helvetica];',
        "  edge [fontname=Helvetica, fontsize=11];",
    ]
    for i, node in enumerate(nodes):
        lines.append(f"  n{i} [label={_quoted(node.name)}, fillcolor={_quoted(node.colour)}];")
    for edge in edges:
        colour = _quoted(edge.colour)
        style = ", style=dashed" * edge.dashed + ", dir=none" * (not edge.directed)
        look = f"label={_quoted(edge.label)}, color={colour}, fontcolor={colour}{style}"
        lines.append(f"  n{index[edge.source]} -> n{index[edge.target]} [{look}];")
    return "\n".join([*lines, "}", ""])


def _quoted(text: str) -> str:
    escaped = _printable(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return f'"{escaped}"'


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


@dataclass
class _Box:
    """A node; or a point that an edge passes through, perhaps with its label."""

    column: int
    lines: list[str]
    width: float
    height: float
    x: float = 0
    y: float = 0


def to_svg(nodes: Sequence[Node], edges: Sequence[Edge]) -> str:
    """The graph as a picture, laid out from left to right."""
    boxes, routes = _laid_out(nodes, edges)
    width = max((box.x + box.width / 2 for box in boxes), default=0) + _MARGIN
    height = max((box.y + box.height / 2 for box in boxes), default=0) + _MARGIN
    ports = _ports(boxes, routes)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" font-family="Helvetica, Arial, sans-serif" '
        'text-anchor="middle">',
        f'<rect width="{width:.0f}" height="{height:.0f}" fill="white"/>',
    ]
    reach: dict[int, float] = defaultdict(float)
    for box in boxes:
        reach[box.column] = max(reach[box.column], box.width / 2)
    for edge, route, ends in zip(edges, routes, ports, strict=True):
        parts += _edge(edge, [boxes[i] for i in route], ends, reach)
    for node, box in zip(nodes, boxes, strict=False):
        parts += _node(node, box)
    return "\n".join([*parts, "</svg>", ""])


def _laid_out(nodes: Sequence[Node], edges: Sequence[Edge]) -> tuple[list[_Box], list[list[int]]]:
    """The boxes, the nodes' first, and those that each edge goes through."""
    index = {node.name: i for i, node in enumerate(nodes)}
    arcs = [(index[edge.source], index[edge.target]) for edge in edges]
    arriving = Counter(target for _, target in arcs)
    boxes: list[_Box] = []
    # Nodes take every other column, which leaves room for the labels.
    for node, rank in zip(nodes, layers.ranks(len(nodes), arcs), strict=True):
        lines = _wrapped(node.name, _MOST_LINES)
        height = max(_LINE * len(lines) + 12, _ARROW * arriving[len(boxes)] + 6)
        boxes.append(_Box(2 * rank, lines, _width(lines, _NODE_FONT) + 20, height))
    routes = []
    for edge, (source, target) in zip(edges, arcs, strict=True):
        start, end = boxes[source].column, boxes[target].column
        step = 1 if start <= end else -1
        columns = range(start + step, end, step) or [start + 1]
        route = [source]
        for column in columns:
            lines = _wrapped(edge.label, 1) if column == columns[len(columns) // 4 * 2] else []
            route.append(len(boxes))
            boxes.append(_Box(column, lines, _width(lines, _EDGE_FONT), _LINE * len(lines)))
        routes.append([*route, target])

    steps = [step for route in routes for step in itertools.pairwise(route)]
    sizes = [box.height + 10 for box in boxes]
    middles = layers.heights([box.column for box in boxes], sizes, steps)
    top = min((y - box.height / 2 for box, y in zip(boxes, middles, strict=True)), default=0)
    for box, y in zip(boxes, middles, strict=True):
        box.y = y - top + _MARGIN
    left = float(_MARGIN)
    for _, group in itertools.groupby(sorted(boxes, key=lambda b: b.column), lambda b: b.column):
        column_boxes = list(group)
        width = max(box.width for box in column_boxes)
        for box in column_boxes:
            box.x = left + width / 2
        left += width + _GAP
    return boxes, routes


def _wrapped(text: str, most: int) -> list[str]:
    return textwrap.wrap(_printable(text), _LINE_CHARACTERS, max_lines=most, placeholder="…")


def _width(lines: Sequence[str], font: int) -> float:
    """An estimate, since the viewer picks the font."""

    def em(character: str) -> float:
        wide = unicodedata.east_asian_width(character) in "WF"
        return 1 if wide else 0.72 if character.isupper() else 0.56

    return font * max((sum(map(em, line)) for line in lines), default=0)


def _ports(boxes: Sequence[_Box], routes: Sequence[Sequence[int]]) -> list[list[float]]:
    """The height at which each edge leaves and arrives, spread along the sides of the nodes."""
    sides = defaultdict(list)
    for edge, route in enumerate(routes):
        for end, (node, beside) in enumerate([route[:2], route[:-3:-1]]):
            sides[node, boxes[beside].column].append((boxes[beside].y, edge, end))
    ports = [[0.0, 0.0] for _ in routes]
    for (node, _), ends in sides.items():
        spacing = min(_ARROW + 1, (boxes[node].height - 6) / len(ends))
        for place, (_, edge, end) in enumerate(sorted(ends)):
            ports[edge][end] = boxes[node].y + (place - (len(ends) - 1) / 2) * spacing
    return ports


def _edge(
    edge: Edge, route: Sequence[_Box], ends: Sequence[float], reach: dict[int, float]
) -> Iterator[str]:
    """Level across each column, so that it passes no other box, and curved between them."""
    first, last, colour = route[0], route[-1], escape(edge.colour)
    heights = [ends[0], *(box.y + box.height / 2 - 2 * bool(box.lines) for box in route[1:-1])]
    heights.append(ends[1])
    side = 1 if route[1].column > first.column else -1
    path = [f"M{first.x + side * first.width / 2:.1f} {heights[0]:.1f}"]
    for (here, y), (there, to_y) in itertools.pairwise(zip(route, heights, strict=True)):
        side = 1 if there.column > here.column else -1
        x = here.x + side * reach[here.column]
        to_x = there.x - side * (reach[there.column] + _ARROW * (there is last))
        bend = (x + to_x) / 2
        path.append(f"H{x:.1f} C{bend:.1f} {y:.1f} {bend:.1f} {to_y:.1f} {to_x:.1f} {to_y:.1f}")
    tip, y = last.x - side * last.width / 2, heights[-1]
    base = tip - side * _ARROW * edge.directed
    dashes = ' stroke-dasharray="5 3"' * edge.dashed
    yield f'<path d="{" ".join(path)} H{base:.1f}" fill="none" stroke="{colour}"{dashes}/>'
    if edge.directed:
        yield f'<path d="M{tip:.1f} {y:.1f} L{base:.1f} {y - 3.5:.1f} v7 z" fill="{colour}"/>'
    for box in route[1:-1]:
        yield from _text(box, _EDGE_FONT, colour, -2)


def _node(node: Node, box: _Box) -> Iterator[str]:
    yield f"<g><title>{escape(_printable(node.name))}</title>"
    yield (
        f'<rect x="{box.x - box.width / 2:.1f}" y="{box.y - box.height / 2:.1f}" '
        f'width="{box.width:.1f}" height="{box.height:.1f}" rx="6" '
        f'fill="{escape(node.colour)}" stroke="{GREY}"/>'
    )
    yield from _text(box, _NODE_FONT, "#111827", 0)
    yield "</g>"


def _text(box: _Box, font: int, colour: str, shift: float) -> Iterator[str]:
    for number, line in enumerate(box.lines):
        y = box.y + (number - (len(box.lines) - 1) / 2) * _LINE + 0.35 * font + shift
        place = f'x="{box.x:.1f}" y="{y:.1f}"'
        yield f'<text {place} font-size="{font}" fill="{colour}">{escape(line)}</text>'
