"""The search box and the tree."""

from nicegui import events, ui

from creek.cases.model.snapshot import Snapshot
from creek.inspection import navigation
from creek.web.pages.net.page_state import PageState, concept_link
from creek.web.widgets.basics import box, button, text
from creek.web.widgets.unfolding import unfolding

Trail = tuple[str, ...]
"""A place in the tree: a heading, and the names down to it."""

_ENTER = "event => { netLink.followed = true; emit(event.target.value); }"
_SKIP = "() => document.querySelector('.net-title')?.focus()"


class Finder:
    """The search box and the tree, of which only the open branches are worked out and sent."""

    def __init__(self, desk: PageState) -> None:
        self._desk = desk
        self._drawn: Snapshot | None = None
        self._open: set[Trail] = set()
        self._words = ui.input("Search the net", on_change=self._search)
        self._words.props("type=search debounce=120 autocomplete=off")
        # The typed words come along, since the debounce may still be holding them.
        self._words.on("keydown.enter", self._open_best, js_handler=_ENTER)
        button("Skip to the open concept").classes("net-skip").on("click", js_handler=_SKIP)
        self._found = box("net-tree").props("role=region aria-label='Search results'")
        self._tree = box("net-tree", "nav").props("aria-label=Taxonomy")

    async def draw(self) -> None:
        """Draw the tree, keeping its open branches when the net has changed."""
        snapshot = self._desk.snapshot
        if snapshot is self._drawn:
            return
        roots = await self._desk.visit.run(lambda: navigation.roots(snapshot), latest="tree")
        if roots is None:
            return
        if self._drawn is None:
            self._open = {("Classes",) if "Classes" in roots else ("Attributes",)}
        self._drawn = snapshot
        with self._tree.clear():
            for heading, names in roots.items():
                self._branch(snapshot, (heading,), names)
        await self._search()

    def _branch(self, snapshot: Snapshot, trail: Trail, below: list[str]) -> None:
        def unfold() -> None:
            opened = trail in self._open
            fold.icon = "expand_more" if opened else "chevron_right"
            fold.props["aria-expanded"] = str(opened).lower()
            with inside.clear():
                if opened:
                    unfolding(below, twig, stretch=50)

        def twig(name: str) -> None:
            self._branch(snapshot, (*trail, name), navigation.below(snapshot, name))

        def toggle() -> None:
            self._open ^= {trail}
            unfold()

        with box("net-twig"):
            if len(trail) == 1:
                fold = button(trail[0], toggle, "quiet").classes("net-root")
            elif below:
                fold = button("", toggle, "quiet").classes("net-fold")
                fold.props["aria-label"] = f"Below {trail[-1]}"
            if len(trail) > 1:
                concept_link(trail[-1], trail[-2])
            if below:
                text("span", f"{len(below):,}", "muted small")
        if below:
            inside = box("net-inside")
            unfold()

    async def _search(self) -> None:
        snapshot, words = self._desk.snapshot, self._words.value.strip()
        found = await self._desk.visit.run(
            lambda: navigation.search(snapshot, words), latest="find"
        )
        if found is None:
            return
        self._found.visible, self._tree.visible = bool(words), not words
        with self._found.clear():
            for name in found:
                with box("net-twig net-hit"):
                    concept_link(name)
            if not found:
                text("p", "No concept has such a name or synonym.", "muted")

    async def _open_best(self, typed: events.GenericEventArguments) -> None:
        snapshot = self._desk.snapshot
        if found := await self._desk.visit.run(lambda: navigation.search(snapshot, typed.args)):
            await self._desk.open(found[0])
