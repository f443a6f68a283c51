"""A network as cards that are joined by arrows. Each card opens its variable's states."""

from collections.abc import Callable, Mapping
from functools import partial

from nicegui import ui

from creek.bn_bridge.results import Inference
from creek.core.markup import Markup
from creek.views.graphs.cards import CARD_HEIGHT, CARD_WIDTH, CardDiagram
from creek.web.widgets.basics import box, percent, text

_FULL_TINT = 0.4
"""A variable is coloured in full once findings move so much of its probability."""


class Graph:
    """A network's cards and arrows. `states(variable)` fills the menu of a card that is opened."""

    def __init__(
        self,
        diagram: CardDiagram,
        drawn: Markup,
        diagnosis: str | None,
        states: Callable[[str], object],
    ) -> None:
        with box("cluster muted small models-key"):
            if diagnosis:
                text("span", "the diagnosis", "models-key-chief")
            text("span", "a finding", "models-key-set")
            text("span", "moved by findings", "models-key-moved")
        with box("scrolls"), box("models-graph").style(f"--width: {diagram.width:.0f}"):
            ui.html(drawn, sanitize=False)
            self._cards = {
                name: _Card(name, diagram, states).classes(f"card-{at}")
                for at, name in enumerate(diagram.places)
            }
        if diagnosis:
            self._cards[diagnosis].classes("chief")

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
    def __init__(self, name: str, diagram: CardDiagram, states: Callable[[str], object]) -> None:
        super().__init__("button")
        x, y = diagram.places[name]
        self.classes("models-card").props("aria-haspopup=menu")
        self.style(
            f"left: {x / diagram.width:.2%}; top: {y / diagram.height:.3%}; "
            f"width: {CARD_WIDTH / diagram.width:.2%}; height: {CARD_HEIGHT / diagram.height:.3%}"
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
