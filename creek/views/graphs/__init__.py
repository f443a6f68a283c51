"""Graphs as pictures: one layered layout, drawn as SVG or as a page's cards; and DOT."""

from creek.views.graphs.drawing import EDGE_COLOURS, save, to_dot, to_svg

__all__ = ["EDGE_COLOURS", "save", "to_dot", "to_svg"]
