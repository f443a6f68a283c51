"""What the parts of the Net page share: the state that is shown, and where the expert is in it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Protocol

from nicegui import events, ui

from creek.inspection.navigation import name_of, starting_point
from creek.store.history import Entry
from creek.web.shell import Visit
from creek.web.widgets.address import Address, query_string
from creek.web.widgets.basics import box
from creek.web.widgets.changing import ChangeDialog, Make
from creek.web.widgets.notices import ErrorLine

if TYPE_CHECKING:
    from creek.bn_bridge.validation.report import Validation


class View(Protocol):
    """A part of the page."""

    async def draw(self) -> None:
        """Draw this part from the page's present state."""


class PageState:
    """One expert's place in the net. Every part draws from its one `snapshot`."""

    heading: View

    def __init__(self, visit: Visit) -> None:
        self.visit, self.edit, self.snapshot = visit, visit.kb.edit, visit.kb.journal.seen
        self.history: list[Entry] = []
        self.opened: list[str] = []
        """The ids of the concepts in the graph. The first has its frame shown."""
        self.report: Validation | None = None
        self.marked = True
        """Whether the graph shows the report's verdicts."""
        self.views: dict[str, tuple[ui.element, View]] = {}
        self._view, self._shown = "concepts", self.snapshot.revision

        self.root = box("stack net")
        self.root.on("click", self._clicked, js_handler="event => netLink(event, emit)")
        self.tabs = ui.tabs().on("update:model-value", lambda chosen: self.show(chosen.args))
        self.problem = ErrorLine()
        self._address = Address(self.follow)

    @property
    def opened_names(self) -> list[str]:
        """The present names of the opened concepts that still exist."""
        return [name for id_ in self.opened if (name := name_of(self.snapshot, id_))]

    async def follow(self, address: Mapping[str, str]) -> None:
        """Go where an address says."""
        self._view = view if (view := address.get("view", "")) in self.views else "concepts"
        start = None if address.get("concept") else starting_point(self.snapshot)
        self.opened = [start] if start else []
        await self.refresh(address.get("concept"), remember=False)

    async def show(self, view: str) -> None:
        """Go to a tab."""
        self._view = view
        await self.refresh()

    async def open(self, name: str, *, grow: bool = False) -> None:
        """Show a concept's frame. With `grow`, its links join the graph that is there."""
        self._view, self.opened = "concepts", self.opened if grow else []
        await self.refresh(name)

    def dialog(self, title: str, verb: str = "Apply") -> ChangeDialog:
        """Return a dialog for a change against the revision that is on the screen."""
        return ChangeDialog(self.visit, self._shown, title, verb)

    async def change(
        self, dialog: ChangeDialog, make: Make, *, preview: bool = False
    ) -> Entry | None:
        """Run a change's dialog to its end, and then redraw the page."""
        entry = await dialog.decide(make, preview=preview)
        # Until then, a click would start a change against the revision before this one.
        self.root.props["aria-busy"] = True
        try:
            await self.refresh()
        finally:
            self.root.props["aria-busy"] = False
        return entry

    async def refresh(self, opening: str | None = None, *, remember: bool = True) -> None:
        """Read the latest revision and draw it. With `remember`, Back returns to the last view."""
        kb = self.visit.kb
        with self.root:
            read = await self.visit.run(lambda: (kb.snapshot, kb.history()), latest="desk")
            if read is None:
                return
            snapshot, history = read
            self.snapshot = snapshot
            self.history = [entry for entry in history if entry.revision <= snapshot.revision]
            self.problem.show(None)
            if opening and (
                id_ := await self.visit.run(lambda: snapshot.identity(opening), self.problem)
            ):
                self.opened = list(dict.fromkeys([id_, *self.opened]))
            self.tabs.value = self._view
            for key, (panel, _) in self.views.items():
                panel.visible = key == self._view
            await self.heading.draw()
            _, view = self.views[self._view]
            await view.draw()
            self._shown = snapshot.revision
            concept = next(iter(self.opened_names), "")
            if remember:
                self._address.follow(
                    {"view": "" if self._view == "concepts" else self._view, "concept": concept}
                )
            ui.run_javascript(f"netArrived({json.dumps(concept)})")

    async def _clicked(self, click: events.GenericEventArguments) -> None:
        await self.open(str(click.args["name"]), grow=bool(click.args["grow"]))


def concept_link(name: str, under: str = "") -> ui.link:
    """Draw a link to a concept, which this page follows without loading anew.

    Listed `under` its attribute, `ATTRIBUTE=label` is shown as the label alone.
    """
    link = ui.link(
        name.removeprefix(f"{under}=") if under else name, f"/net?{query_string({'concept': name})}"
    )
    link.props["data-concept"] = name
    return link
