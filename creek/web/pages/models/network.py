"""One network, and its probabilities as findings are set and cleared."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from nicegui import ui
from starlette.datastructures import QueryParams

from creek import bn_bridge
from creek.bn_bridge import results
from creek.bn_bridge.network import Network
from creek.bn_bridge.noisy_or import CompiledNet
from creek.cases.model.snapshot import Snapshot
from creek.core.markup import Markup
from creek.core.wording import counted, sentence, some
from creek.discovery.networks import Networks
from creek.knowledge_base import KnowledgeBase
from creek.views.graphs.cards import CardDiagram, card_diagram
from creek.web.pages.models.evidence import Evidence
from creek.web.pages.models.graph import Graph
from creek.web.pages.models.shares import state_bar
from creek.web.shell import Visit
from creek.web.widgets.address import Address
from creek.web.widgets.basics import box, empty, heading, text
from creek.web.widgets.combo import FindingBox
from creek.web.widgets.downloads import download_menu
from creek.web.widgets.live import Live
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

    def infer(self, evidence: Evidence) -> results.Inference:
        found = self.networks.infer(self.model, evidence.typed, evidence.states)
        return found.about(self.diagram.places)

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
        self._evidence, self._turn = Evidence(), asyncio.Lock()
        self._address = Address(self._returned)
        with box("models-controls"):
            self._which = ui.select(_NETWORKS, label="Network", value="domain")
            self._box = FindingBox(visit, "Findings", "Type a finding, as on Ask", self._state)
        self._chips = Live({"variable": self._clear, "item": self._remove})
        self._problem = ErrorLine()
        self._body = box("columns models-network")

    async def open(self) -> None:
        """Draw the address's network; or the one that the cases teach, or else the expert's."""
        is_taught = await self._visit.run(lambda: len(self._visit.kb.retriever.models.table))
        self._usual = "domain" if is_taught else "net"
        await self._returned(self._visit.query)
        self._which.on_value_change(self._choose_network)

    async def _returned(self, parameters: QueryParams) -> None:
        """Take the network and the findings from the address."""
        async with self._working():
            named = parameters.get("network", "")
            self._chosen = named if named in _NETWORKS else self._usual
            self._which.value = self._chosen
            await self._draw(Evidence.of(parameters))

    async def _choose_network(self) -> None:
        async with self._working():
            if self._which.value != self._chosen:
                self._chosen = self._which.value
                await self._draw(self._evidence)
                self._follow()

    @contextlib.asynccontextmanager
    async def _working(self) -> AsyncIterator[None]:
        """Make one change at a time, and mark the chances as out of date meanwhile."""
        async with self._turn:
            self._body.props("aria-busy=true")
            try:
                yield
            finally:
                self._body.props("aria-busy=false")

    def _follow(self) -> None:
        network = "" if self._chosen == self._usual else self._chosen
        self._address.follow({"network": network, **self._evidence.parameters()})

    async def _draw(self, evidence: Evidence) -> None:
        """Draw the chosen network, with as much of the evidence as it has states for."""
        drawn = await self._visit.run(partial(_drawn, self._visit.kb, self._chosen), self._problem)
        self._evidence, self._box.visible = Evidence(), drawn is not None
        self._chips.show()
        if drawn is None:
            self._draw_nothing()
            return
        self._drawn, self._inference, places = drawn, drawn.at_rest, drawn.diagram.places
        with self._body.clear():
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
        priors = drawn.at_rest.priors
        kept = {v: state for v, state in evidence.states.items() if state in priors.get(v, ())}
        if lost := [variable for variable in evidence.states if variable not in kept]:
            toast(f"Cleared, since this network records it otherwise or not at all: {some(lost)}")
        if not await self._infer(lambda _: Evidence(kept, evidence.typed)):
            self._show()

    def _draw_nothing(self) -> None:
        with self._body.clear(), box("panel models-whole"):
            empty("There is no such network yet", sentence(self._problem.text))
        self._problem.show(None)

    async def _state(self, item: str) -> None:
        await self._change(lambda s: self._evidence.stating(s, item, self._drawn.at_rest.priors))

    async def _set(self, variable: str, state: str) -> None:
        await self._change(lambda snapshot: self._evidence.setting(snapshot, variable, state))

    async def _clear(self, variable: str) -> None:
        await self._change(lambda _: self._evidence.without_variable(variable))

    async def _remove(self, item: str) -> None:
        await self._change(lambda _: self._evidence.without_item(item))

    async def _change(self, step: Callable[[Snapshot], Evidence]) -> None:
        async with self._working():
            if await self._infer(step):
                self._follow()

    async def _infer(self, step: Callable[[Snapshot], Evidence]) -> bool:
        """Show the chances under new evidence. If it is refused, the last stays."""

        def infer() -> tuple[Evidence, results.Inference, Markup]:
            snapshot = self._drawn.networks.retriever.snapshot
            evidence = step(snapshot)
            return evidence, self._drawn.infer(evidence), evidence.markup(snapshot)

        if found := await self._visit.run(infer, self._problem):
            self._evidence, self._inference, chips = found
            self._chips.show(chips)
            self._show()
        return found is not None

    def _states(self, variable: str) -> None:
        text("p", variable, "strong models-menu-title")
        arcs = self._drawn.diagram.arcs
        parents = [hub for hub in self._drawn.diagram.hubs if hub != variable]
        parents += [parent for parent, child in arcs if child == variable]
        children = [child for parent, child in arcs if parent == variable]
        for lead, linked in (("Arrows from", parents), ("Arrows to", children)):
            if linked:
                text("p", f"{lead} {some(linked)}", "muted small models-menu-links")
        if variable in self._evidence.states:
            ui.menu_item("Clear this finding", partial(self._clear, variable)).props(
                "role=menuitem"
            )
        for state in self._inference.posteriors[variable]:
            choose = partial(self._set, variable, state)
            with ui.menu_item(on_click=choose).props("role=menuitem"):
                state_bar(self._inference, variable, state)

    def _show(self) -> None:
        inference, diagnosis = self._inference, self._drawn.diagnosis
        states = dict(self._evidence.states)
        self._graph.show(inference, states)
        moved = [name for name, share in inference.moved().items() if share > _NOTICEABLE]
        movers = [name for name in moved if name != diagnosis and name not in states]
        with self._side.clear():
            if diagnosis:
                with box("stack"):
                    text("h2", "Diagnosis")
                    self._likeliest(diagnosis, _DIAGNOSES)
            with box("stack"):
                if not (states or self._evidence.typed):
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
