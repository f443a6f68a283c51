"""The first tab: finding a concept, and its graph and frame."""

from functools import partial

from creek.cases.model.snapshot import Snapshot
from creek.core.wording import counted
from creek.inspection.show import show
from creek.views.graphs.surroundings import surroundings
from creek.web.pages.net import forms
from creek.web.pages.net.finder import Finder
from creek.web.pages.net.frame import frame, title
from creek.web.pages.net.graph import graph
from creek.web.pages.net.page_state import PageState
from creek.web.widgets.basics import box, button, empty

_ADDING = {"Add a concept": forms.add_concept, "Add an attribute": forms.add_attribute}


class Concepts:
    """The Concepts tab. The finder keeps its state while concepts are opened beside it."""

    def __init__(self, desk: PageState) -> None:
        self._desk = desk
        with box("net-columns"):
            with box("panel stack net-finder"):
                self._finder = Finder(desk)
                if desk.visit.may("edit"):
                    with box("cluster net-adding"):
                        for label, form in _ADDING.items():
                            button(label, partial(form, desk), "quiet")
            self._open = box("stack net-frame")

    async def draw(self) -> None:
        """Draw the concept that was opened last, or else advice on how to begin."""
        desk, snapshot, names = self._desk, self._desk.snapshot, self._desk.opened_names
        await self._finder.draw()
        if not names:
            with self._open.clear(), box("panel"):
                _welcome(snapshot)
            return
        report = desk.report if desk.marked else None
        read = await desk.visit.run(
            lambda: (show(snapshot, names[0]), surroundings(snapshot, names, report)),
            latest="frame",
        )
        if read is None:
            return
        shown, near = read
        with self._open.clear():
            with box("panel stack"):
                title(desk, shown)
                graph(desk, near)
            frame(desk, shown)


def _welcome(snapshot: Snapshot) -> None:
    net = snapshot.net
    if not net.concepts:
        empty("The net is empty", "Add a concept, or bring in a file under Import and export.")
        return
    empty(
        f"{counted(len(net.concepts), 'concept')} and {counted(len(net.relations), 'link')}",
        "Search for a concept or pick one from the tree, to see what the net says of it. "
        "Every change can be previewed first, and undone afterwards.",
    )
