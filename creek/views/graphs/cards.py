"""A Bayesian network as rows of cards that fit a page's width, with its arcs running downward."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from creek.bn_bridge.network import Network
from creek.core.markup import Markup
from creek.views.graphs.layout import Size, Spacing, lay_out
from creek.views.html import render

# Sizes in pixels, before the page scales the drawing to its width.
CARD_WIDTH = 152
CARD_HEIGHT = 62
_ARROWHEAD = 8
_SPACING = Spacing(margin=2, columns=24, boxes=10)

_CARDS_IN_A_ROW = 5
"""Without a limit, a learned network would be several screens wide."""

_LEAST_WIDTH = _CARDS_IN_A_ROW * (CARD_WIDTH + _SPACING.boxes)
"""A narrower network is centred, so that the page does not enlarge its cards."""

_FEWEST_FOR_A_HUB = 8
"""A parent of fewer variables than this keeps its arcs, even if it is a parent of all."""


@dataclass(frozen=True)
class CardDiagram:
    """Where a network's cards go, and the arrows between them."""

    width: float
    height: float
    places: dict[str, tuple[float, float]]
    """The centre of each variable's card, in reading order."""
    labels: dict[str, str]
    """A member of a set goes by its own name, unless that is another variable's too."""
    arcs: dict[tuple[str, str], str]
    """The SVG path of each arc, by its parent and child."""
    hubs: tuple[str, ...]
    """Parents of every other variable. Their arcs would hide the rest, and are left out."""
    offset: tuple[float, float]
    """How far the paths must move, right and down, to meet the cards."""

    def arrows(self) -> Markup:
        """Return all arcs as SVG. Those of the card under the pointer or the focus stand out."""
        numbers = {name: number for number, name in enumerate(self.places)}
        return render("card_arrows.svg", diagram=self, numbers=numbers, arrowhead=_ARROWHEAD)


def card_diagram(network: Network, shown: Sequence[str]) -> CardDiagram:
    """Lay out the variables `shown`. Arcs that pass through other variables are joined."""
    arcs = _arcs_among(network, shown)
    children = Counter(parent for parent, _ in arcs)
    enough = max(len(shown) - 1, _FEWEST_FOR_A_HUB)
    hubs = [name for name in shown if children[name] >= enough]
    arcs = [(parent, child) for parent, child in arcs if parent not in hubs]
    index = {name: i for i, name in enumerate(name for name in shown if name not in hubs)}
    layout = lay_out(
        [Size(CARD_HEIGHT, CARD_WIDTH)] * len(index),
        [(index[parent], index[child]) for parent, child in arcs],
        [Size()] * len(arcs),
        _SPACING,
        _CARDS_IN_A_ROW,
    )
    width = max(layout.size.across, _LEAST_WIDTH)
    indent = (width - layout.size.across) / 2
    hub_row = CARD_HEIGHT + _SPACING.columns
    top = len(hubs) * hub_row
    places = {hub: (width / 2, row * hub_row + CARD_HEIGHT / 2) for row, hub in enumerate(hubs)}
    cards = zip(index, layout.nodes, strict=True)
    for name, box in sorted(cards, key=lambda card: (card[1].along, card[1].across)):
        places[name] = indent + box.across, top + box.along
    paths = (layout.path(route, "down", _ARROWHEAD) for route in layout.routes)
    return CardDiagram(
        width=width,
        height=top + layout.size.along,
        places=places,
        labels=_labels(network, shown),
        arcs=dict(zip(arcs, paths, strict=True)),
        hubs=tuple(hubs),
        offset=(indent, top),
    )


def _arcs_among(network: Network, shown: Sequence[str]) -> list[tuple[str, str]]:
    names = {network.index(name): name for name in shown}

    def shown_parents(variable: int) -> Iterator[int]:
        for parent in network.parents[variable]:
            if parent in names:
                yield parent
            else:
                yield from shown_parents(parent)

    return [
        (names[parent], name)
        for variable, name in names.items()
        for parent in sorted(set(shown_parents(variable)))
    ]


def _labels(network: Network, shown: Sequence[str]) -> dict[str, str]:
    short = {name: network.variables[network.index(name)].member or name for name in shown}
    uses = Counter(short.values())
    return {name: label if uses[label] == 1 else name for name, label in short.items()}
