"""A network as cards that are joined by arrows. Each card opens its variable's states."""

from collections.abc import Callable, Mapping
from functools import partial

from nicegui import ui

from creek.bn_bridge.diagram import CARD, WIDTH, Diagram
from creek.bn_bridge.results import Inference
from creek.core.markup import Markup, tag
from creek.web.widgets.basics import box, percent, text

_FULL_TINT = 0.4
"""A variable is coloured in full once findings move so much of its probability."""


def arrows(diagram: Diagram) -> Markup:
    """All arcs as SVG. Those of the card under the pointer or the focus stand out."""
    number = {name: at for at, name in enumerate(diagram.places)}
    lines = []
    for parent, child in diagram.arcs:
        curve = "M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}".format(
            *diagram.route(parent, child).flat
        )
        kinds = f"models-arc of-{number[parent]} of-{number[child]}"
        kinds += " far" * (not diagram.is_clear(parent, child))
        lines.append(tag("path", d=curve, class_=kinds))
    lit = (
        f".models-graph:has(.card-{at}:is(:hover, :focus-visible, [aria-expanded=true])) .of-{at}"
        for at in number.values()
    )
    look = "opacity: 1; stroke: var(--accent); stroke-width: 2; stroke-dasharray: none"
    style = f"{','.join(lit)} {{ {look} }}"
    size = {"markerWidth": 9, "markerHeight": 8, "markerUnits": "userSpaceOnUse"}
    tip = tag("path", d="M0 0L9 4L0 8z")
    head = tag("marker", tip, id="models-tip", refX=8, refY=4, orient="auto", **size)
    frame = f"0 0 {WIDTH} {diagram.height}"
    return tag("svg", tag("style", style), head, *lines, viewBox=frame, aria_hidden="true")


class Graph:
    """`states(variable)` fills the menu of a card that is opened."""

    def __init__(
        self, diagram: Diagram, drawn: Markup, chief: str | None, states: Callable[[str], object]
    ) -> None:
        with box("cluster muted small models-key"):
            keys = {"chief": "the diagnosis"} if chief else {}
            for look, meaning in (
                keys | {"set": "a finding", "moved": "moved by findings"}
            ).items():
                text("span", meaning, f"models-key-{look}")
            text("span", "passes under cards", "models-key-far")
        with box("scrolls"), box("models-graph"):
            ui.html(drawn, sanitize=False)
            self._cards = {
                name: _Card(name, diagram, states).classes(f"card-{at}")
                for at, name in enumerate(diagram.places)
            }
        if chief:
            self._cards[chief].classes("chief")

    def show(self, inference: Inference, findings: Mapping[str, str]) -> None:
        """Give each card its likeliest state."""
        for name, moved in inference.moved().items():
            state, card = inference.likeliest(name)[0], self._cards[name]
            card.state.text = state
            card.share.text = (
                "set" if name in findings else percent(inference.posteriors[name][state])
            )
            card.props["title"] = f"{name}: {state}"
            card.props["data-set"] = name in findings
            card.style(f"--moved: {min(moved / _FULL_TINT, 1):.0%}")


class _Card(ui.element):
    def __init__(self, name: str, diagram: Diagram, states: Callable[[str], object]) -> None:
        super().__init__("button")
        x, y = diagram.places[name]
        self.classes("models-card").props("aria-haspopup=menu")
        self.style(
            f"left: {x / WIDTH:.2%}; top: {y / diagram.height:.3%}; "
            f"width: {CARD[0] / WIDTH:.2%}; height: {CARD[1] / diagram.height:.3%}"
        )
        with self:
            # A name may break after these marks, and not only at a space.
            label = diagram.labels[name].replace("_", "_\u200b").replace("=", "=\u200b")
            text("span", label, "models-card-name")
            self.state, self.share = text("span", "", "clipped"), text("span", "", "strong")
            self._menu = ui.menu().classes("models-menu")
        self._menu.on_value_change(partial(self._toggled, partial(states, name)))

    def _toggled(self, fill: Callable[[], object]) -> None:
        self.props["aria-expanded"] = self._menu.value
        if self._menu.value:
            with self._menu.clear():
                fill()
