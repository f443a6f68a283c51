"""One network, and its probabilities as findings are set and cleared."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from nicegui import ui

from creek import bn_bridge
from creek.bn_bridge import results
from creek.bn_bridge.network import Network
from creek.bn_bridge.noisy_or import CompiledNet
from creek.core.markup import Markup
from creek.core.wording import counted, sentence, some
from creek.discovery.networks import Networks
from creek.knowledge_base import KnowledgeBase
from creek.views.graphs.cards import CardDiagram, card_diagram
from creek.web.pages.models.graph import Graph
from creek.web.pages.models.shares import state_bar
from creek.web.shell import Visit
from creek.web.widgets.basics import box, empty, heading, text
from creek.web.widgets.downloads import download_menu
from creek.web.widgets.notices import ErrorLine, note, toast

_NETWORKS = {
    "domain": "Learned from the cases",
    "diagnostic": "Built around the diagnosis",
    "net": "From the expert's net alone",
}
_FILES = {
    "network.xmlbif": "XMLBIF, which most programs read",
    "network.bif": "BIF",
    "network.net": "Hugin NET",
    "network.svg": "Drawing (SVG)",
    "network.dot": "Drawing (Graphviz)",
}

# The side panel has room for so many variables, states of each, and diagnoses.
_MOVERS = 3
_STATES = 3
_DIAGNOSES = 7

_NOTICEABLE = 0.005
"""A variable that moves less would show the same percentages as before."""


@dataclass(frozen=True)
class _Drawn:
    networks: Networks
    model: Network | CompiledNet
    network: Network
    diagram: CardDiagram
    arrows: Markup
    diagnosis: str | None
    notes: tuple[str, ...]
    at_rest: results.Inference

    def infer(self, states: dict[str, str], typed: list[str]) -> results.Inference:
        return self.networks.infer(self.model, typed, states).about(self.diagram.places)

    def save(self, path: Path) -> None:
        (results.draw if path.suffix in (".svg", ".dot") else bn_bridge.write)(self.network, path)


def _drawn(kb: KnowledgeBase, which: str) -> _Drawn:
    networks, diagnosis = kb.networks, kb.snapshot.schema.diagnosis
    model: Network | CompiledNet
    if which == "net":
        model = compiled = networks.compile()
        network, shown, notes = compiled.network, compiled.shown, compiled.notes
    else:
        model = network = networks.domain if which == "domain" else networks.diagnostic
        shown, notes = network.names, ()
    root = diagnosis.name if diagnosis and diagnosis.name in shown else None
    laid, at_rest = card_diagram(network, shown), results.inference(network, {}).about(shown)
    return _Drawn(networks, model, network, laid, laid.arrows(), root, notes, at_rest)


class NetworkView:
    """The choice of a network, its findings, its drawing, and what has moved."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._findings: dict[str, str] = {}
        self._typed: list[str] = []
        """Findings that were typed as on the Ask page, and not picked from the list."""
        self._pairs: list[tuple[str, str]] = []
        with box("models-controls"):
            self._which = ui.select(_NETWORKS, label="Network", value="domain")
            self._chosen = ui.select(
                {},
                label="Findings",
                multiple=True,
                with_input=True,
                new_value_mode="add-unique",
                key_generator=str,
            )
            self._chosen.props(
                "use-chips clearable options-dense popup-content-class=models-list"
            ).classes("models-findings")
        # The list would hide the probabilities that a choice has just changed.
        box_ = f"getElement({self._chosen.id}).$refs.qRef"
        close = f"() => {{ {box_}.updateInputValue('', true); {box_}.hidePopup(); }}"
        self._chosen.on("add", js_handler=close)
        self._problem = ErrorLine()
        self._body = box("columns models-network")

    async def open(self) -> None:
        """Draw the network that the cases teach; if they teach none, the expert's."""
        if not await self._visit.run(lambda: len(self._visit.kb.retriever.models.table)):
            self._which.value = "net"
        await self._draw()
        self._which.on_value_change(self._draw)
        self._chosen.on_value_change(self._choose)

    async def _draw(self) -> None:
        self._body.props["aria-busy"] = True
        work = partial(_drawn, self._visit.kb, self._which.value)
        if not (drawn := await self._visit.run(work, self._problem, latest="network")):
            if self._problem.error:
                self._draw_nothing()
            return
        self._drawn, self._inference, places = drawn, drawn.at_rest, drawn.diagram.places
        with self._body.clear().props("aria-busy=false"):
            with box("panel stack", "section"):
                sizes = counted(len(places), "variable"), counted(len(drawn.diagram.arcs), "arrow")
                hint = "Each card shows its likeliest state. Choose a card to set a finding."
                with heading(", ".join(sizes), hint):
                    download_menu(self._visit, _FILES, drawn.save)
                for hub in drawn.diagram.hubs:
                    text("p", f"{hub} also points to every other variable.", "notice")
                self._graph = Graph(drawn.diagram, drawn.arrows, drawn.diagnosis, self._states)
                for remark in drawn.notes:
                    note(remark)
            self._side = box("panel stack models-side models-chances", "section")
            self._side.props("aria-label=Probabilities tabindex=0")
        pairs = [(v, state) for v in sorted(places) for state in drawn.at_rest.priors[v]]
        kept = {
            variable: state for variable, state in pairs if self._findings.get(variable) == state
        }
        typed = self._typed
        if lost := [variable for variable in self._findings if variable not in kept]:
            toast(f"Cleared, since this network records it otherwise or not at all: {some(lost)}")
        self._offer(pairs)
        self._show()
        await self._set(kept, typed)

    def _draw_nothing(self) -> None:
        with self._body.clear().props("aria-busy=false"), box("panel models-whole"):
            empty("There is no such network yet", sentence(self._problem.text))
        self._problem.show(None)
        self._offer([])

    def _offer(self, pairs: list[tuple[str, str]]) -> None:
        self._pairs, self._findings, self._typed = pairs, {}, []
        self._show_chips()
        self._chosen.enabled = bool(pairs)

    def _show_chips(self) -> None:
        """List every state, keyed by its place; and each typed finding, keyed by itself."""
        listed = {at: " = ".join(pair) for at, pair in enumerate(self._pairs)}
        chosen = [*map(self._pairs.index, self._findings.items()), *self._typed]
        self._chosen.set_options({**listed, **{item: item for item in self._typed}}, value=chosen)

    async def _choose(self) -> None:
        """Follow the box. A later state of a variable takes the place of an earlier one."""
        keys = self._chosen.value or ()
        chosen = [self._pairs[key] for key in keys if isinstance(key, int)]
        typed = [key for key in keys if isinstance(key, str)]
        if chosen != [*self._findings.items()] or typed != self._typed:
            await self._set(dict(chosen), typed)

    async def _set_states(self, findings: dict[str, str]) -> None:
        await self._set(findings, self._typed)

    async def _set(self, findings: dict[str, str], typed: list[str]) -> None:
        """Infer from these findings. If they are refused, the last ones stay."""
        drawn = self._drawn
        work = partial(drawn.infer, findings, typed)
        inference = await self._visit.run(work, self._problem, latest="inference")
        if drawn is not self._drawn or not self._pairs or not (inference or self._problem.error):
            return
        if inference:
            self._findings, self._typed, self._inference = findings, typed, inference
            self._show()
        self._show_chips()

    def _states(self, variable: str) -> None:
        others = {name: state for name, state in self._findings.items() if name != variable}
        text("p", variable, "strong models-menu-title")
        arcs = self._drawn.diagram.arcs
        parents = [hub for hub in self._drawn.diagram.hubs if hub != variable]
        parents += [parent for parent, child in arcs if child == variable]
        children = [child for parent, child in arcs if parent == variable]
        for lead, linked in (("Arrows from", parents), ("Arrows to", children)):
            if linked:
                text("p", f"{lead} {some(linked)}", "muted small models-menu-links")
        if variable in self._findings:
            ui.menu_item("Clear this finding", partial(self._set_states, others)).props(
                "role=menuitem"
            )
        for state in self._inference.posteriors[variable]:
            choose = partial(self._set_states, others | {variable: state})
            with ui.menu_item(on_click=choose).props("role=menuitem"):
                state_bar(self._inference, variable, state)

    def _show(self) -> None:
        inference, diagnosis = self._inference, self._drawn.diagnosis
        self._graph.show(inference, self._findings)
        moved = [name for name, share in inference.moved().items() if share > _NOTICEABLE]
        movers = [name for name in moved if name != diagnosis and name not in self._findings]
        with self._side.clear():
            if diagnosis:
                with box("stack"):
                    text("h2", "Diagnosis")
                    self._likeliest(diagnosis, _DIAGNOSES)
            with box("stack"):
                if not (self._findings or self._typed):
                    hint = "Set a finding to see what it makes more or less likely."
                else:
                    hint = "A tick marks the chance before." if movers else "Nothing else moves."
                heading("Moved most", hint)
                for name in movers[:_MOVERS]:
                    self._likeliest(name, _STATES)
                for remark in inference.notes:
                    note(remark, "notice warn")

    def _likeliest(self, variable: str, most: int) -> None:
        with box("stack tight"):
            text("h3", variable, "muted small")
            for state in self._inference.likeliest(variable)[:most]:
                state_bar(self._inference, variable, state)
