"""A small graph as SVG, which needs no other program, or as DOT for Graphviz."""

from __future__ import annotations

import textwrap
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from creek.core.errors import CreekError
from creek.core.markup import Markup
from creek.core.safe_files import write_text
from creek.semnet.graph import Edge, EdgeStyle, Node, NodeStyle
from creek.views.graphs.layout import CORNER, Size, Spacing, lay_out
from creek.views.html import render

EDGE_COLOURS: dict[EdgeStyle, str] = {
    "plain": "#5b6470",
    "taxonomic": "#2563a8",
    "causal": "#c2410c",
    "evidential": "#a16207",
    "contradicted": "#b91c1c",
    "wrong strength": "#a16207",
    "missing": "#2563a8",
    "not decidable": "#5b6470",
    "supported": "#15803d",
}
NODE_COLOURS: dict[NodeStyle, str] = {
    "plain": "#f3f5f8",
    "focus": "#ffe9a8",
    "current": "#b9dedb",
    "opened": "#e5f1f0",
    "closed": "#ffffff",
    "stated": "#e5f1f0",
    "between": "#ffffff",
    "reached": "#b9dedb",
}

# Sizes in pixels.
_NODE_FONT = 13
_LABEL_FONT = 11
_LINE_HEIGHT = 16
_ARROWHEAD = 8
_PADDING = Size(along=20, across=12)
_SPACING = Spacing(margin=20, columns=46, boxes=10)

# A longer name is cut, and stands in full in its tooltip.
_LINE_CHARACTERS = 30
_MOST_LINES = 3

# The mean widths of Helvetica's letters, in ems.
_CAPITAL_WIDTH = 0.72
_LETTER_WIDTH = 0.56


class _Text(NamedTuple):
    """Wrapped text in a font of some size."""

    lines: list[str]
    font: int

    @classmethod
    def wrapped(cls, text: str, font: int, most_lines: int) -> _Text:
        lines = textwrap.wrap(
            _printable(text), _LINE_CHARACTERS, max_lines=most_lines, placeholder="…"
        )
        return cls(lines, font)

    @property
    def size(self) -> Size:
        """Return an estimate of the width and the height, since the viewer picks the font."""
        ems = max((sum(map(_ems, line)) for line in self.lines), default=0)
        return Size(self.font * ems, _LINE_HEIGHT * len(self.lines))


def save(nodes: Sequence[Node], edges: Sequence[Edge], path: Path, *, overwrite: bool) -> None:
    """Write the graph in the format that the suffix of `path` names."""
    writer = {".svg": to_svg, ".dot": to_dot, ".gv": to_dot}.get(path.suffix.lower())
    if writer is None:
        raise CreekError(f"cannot draw to {path}. Name a file that ends in .svg or .dot.")
    write_text(path, writer(nodes, edges), overwrite=overwrite)


def to_dot(nodes: Sequence[Node], edges: Sequence[Edge]) -> str:
    """Return the graph in the language of Graphviz.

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
        lines.append(
            f'  n{i} [label={_quoted(node.name)}, fillcolor="{NODE_COLOURS[node.style]}"];'
        )
    for edge in edges:
        colour = EDGE_COLOURS[edge.style]
        attributes = [f"label={_quoted(edge.label)}", f'color="{colour}"', f'fontcolor="{colour}"']
        if edge.dashed:
            attributes.append("style=dashed")
        if not edge.directed:
            attributes.append("dir=none")
        lines.append(f"  n{index[edge.source]} -> n{index[edge.target]} [{', '.join(attributes)}];")
    return "\n".join([*lines, "}", ""])


def to_svg(nodes: Sequence[Node], edges: Sequence[Edge]) -> Markup:
    """Return the graph as a picture that runs from left to right. Every name is escaped."""
    index = {node.name: i for i, node in enumerate(nodes)}
    arcs = [(index[edge.source], index[edge.target]) for edge in edges]
    names = [_Text.wrapped(node.name, _NODE_FONT, _MOST_LINES) for node in nodes]
    labels = [_Text.wrapped(edge.label, _LABEL_FONT, 1) for edge in edges]
    arriving = Counter(target for _, target in arcs)
    sizes = [_node_size(name.size, arriving[i]) for i, name in enumerate(names)]
    layout = lay_out(sizes, arcs, [label.size for label in labels], _SPACING)
    paths = [
        layout.path(route, "right", _ARROWHEAD if edge.directed else 0)
        for edge, route in zip(edges, layout.routes, strict=True)
    ]
    titles = [_printable(node.name) for node in nodes]
    return render(
        "graph.svg",
        size=layout.size,
        nodes=zip(nodes, layout.nodes, names, titles, strict=True),
        edges=zip(edges, layout.routes, labels, paths, strict=True),
        node_colours=NODE_COLOURS,
        edge_colours=EDGE_COLOURS,
        line_height=_LINE_HEIGHT,
        arrowhead=_ARROWHEAD,
    )


def _node_size(text: Size, arriving: int) -> Size:
    """Return a size with room for the text, and for each arrowhead that arrives."""
    height = max(text.across + _PADDING.across, _ARROWHEAD * arriving + 2 * CORNER)
    return Size(text.along + _PADDING.along, height)


def _ems(character: str) -> float:
    if unicodedata.east_asian_width(character) in ("W", "F"):
        return 1
    return _CAPITAL_WIDTH if character.isupper() else _LETTER_WIDTH


def _quoted(text: str) -> str:
    escaped = _printable(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return f'"{escaped}"'


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
