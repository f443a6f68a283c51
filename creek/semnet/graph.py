"""A small graph to show, as data. `creek.views.graphs` gives it a layout and colours."""

from typing import Literal, NamedTuple

NodeStyle = Literal["plain", "focus", "current", "opened", "closed", "stated", "between", "reached"]
"""What a node is in its picture.

A neighbourhood has a `focus`. While a net is browsed, a concept is the `current` one, `opened` or
`closed`. An explanation runs from a `stated` finding, through some `between`, to one `reached`.
"""

EdgeStyle = Literal[
    "plain",
    "taxonomic",
    "causal",
    "evidential",
    "contradicted",
    "wrong strength",
    "missing",
    "not decidable",
    "supported",
]
"""What an edge shows: nothing special, its relation's family, or the cases' verdict on it."""


class Node(NamedTuple):
    """A node, known by its name."""

    name: str
    style: NodeStyle = "plain"


class Edge(NamedTuple):
    """An arrow between two nodes, or a plain line if it is not `directed`."""

    source: str
    target: str
    label: str = ""
    style: EdgeStyle = "plain"
    dashed: bool = False
    directed: bool = True
