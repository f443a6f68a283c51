"""Start: open an example or a saved knowledge base, or build one from a file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from nicegui import ui
from starlette.requests import Request

import creek
from creek.core.wording import counted
from creek.interchange.locate import shipped_domains
from creek.knowledge_base import KnowledgeBase
from creek.web.pages.start.building import Building
from creek.web.shell import Caller, frame
from creek.web.widgets.address import previous_address
from creek.web.widgets.basics import box, button, heading, text
from creek.web.widgets.uploads import table_button
from creek.web.workbench import Workbench, person_of, workbench_of

_KNOWLEDGE = (
    "A troubleshooting table, an FMEA sheet or a list of failure codes answers with no case."
)


@ui.page("/start", title="Start · creek", response_timeout=60)
async def start(request: Request) -> None:
    """Show the Start page. What is opened here is served to all, which takes the right to edit."""
    with frame(request).classes("start"):
        await Start(workbench_of(request), Caller(person_of(request))).show()


class Start:
    """The Start page, as one person sees it."""

    def __init__(self, workbench: Workbench, caller: Caller) -> None:
        self.workbench, self.caller = workbench, caller
        self._previous = previous_address()

    async def show(self) -> None:
        """Lay out the page."""
        kb, may_edit = self.workbench.kb, self.caller.person.may("edit")
        if kb:
            await self._present(kb)
        else:
            about = "creek finds past failures like a new one, with their causes and their fixes."
            heading("Start with a knowledge base", about, level=1)
        if self.workbench.named:
            text("p", "To choose or build another, run “creek serve” with no name.", "muted")
        elif may_edit:
            with box("panel stack"):
                Building(self.workbench, self.caller, self._serve)
            with box("panel stack"), heading("Or start from what you know", _KNOWLEDGE):
                table_button(self._from_table, "Choose a table")
            self._saved()
            self._examples()
        else:
            text("p", "Opening a knowledge base takes a token that may edit.", "notice")

    async def _present(self, kb: KnowledgeBase) -> None:
        if not (info := await self.caller.run(kb.info)):
            return
        sizes = {"case": info.cases, "attribute": len(info.attributes), "concept": info.concepts}
        with heading(info.name, ", ".join(counted(n, noun) for noun, n in sizes.items()), level=1):
            if kb.journal.read_only and self.caller.person.may("edit"):
                button("Make a copy that you can change", partial(self._copy, kb), "primary")
            else:
                button("Ask about a failure", lambda: ui.navigate.to("/ask"), "primary")
        path = kb.journal.database.path
        if kb.journal.read_only:
            text("p", "It is read-only: you can ask and explore, but not retain or edit.", "notice")
        elif path and self.caller.person.may("edit"):
            with box("notice"):
                text("span", "It is saved, with every change, as")
                text("code", str(path.absolute()))

    def _saved(self) -> None:
        present = self.workbench.kb and self.workbench.kb.journal.database.path
        if not (paths := [path for path in self.workbench.saved() if path != present]):
            return
        with box("stack"):
            heading("Or open one that you made earlier", f"They are in {self.workbench.folder}.")
            with box("cluster"):
                for path in paths:
                    button(path.name, partial(self._open, partial(creek.open, path)))

    def _examples(self) -> None:
        with box("stack"):
            heading(
                "Or try an example", "An example is read-only. A copy of it is yours to change."
            )
            with box("start-examples"):
                for name, folder in shipped_domains().items():
                    with box("panel stack tight", "section") as card:
                        card.props["aria-label"] = name
                        with box("cluster"):
                            text("h3", name.capitalize())
                            if not any(folder.glob("cases.*")):
                                text("span", "a net with no cases", "tag")
                        text("p", _first_sentence(folder / "README.md"), "muted grow")
                        with box("cluster"):
                            button("Open", partial(self._open, partial(creek.open, folder)))
                            button("Make a copy", partial(self._copy, folder), "quiet")

    async def _from_table(self, file: Path) -> None:
        def starting() -> KnowledgeBase:
            return creek.init(self.workbench.free_path(file.stem), source=file)

        await self._open(starting)

    async def _open(self, opening: Callable[[], KnowledgeBase], then: str = "/ask") -> None:
        if kb := await self.caller.write("edit", opening):
            self._serve(kb, then)

    async def _copy(self, source: KnowledgeBase | Path) -> None:
        def copying() -> KnowledgeBase:
            kb = creek.open(source) if isinstance(source, Path) else source
            kb.save(path := self.workbench.free_path(Path(kb.snapshot.name).stem))
            return creek.open(path)

        served = self.workbench.kb
        is_served = not isinstance(source, Path) or (
            served is not None and served.journal.seen.name == source.name
        )
        # A query or a filter that led here holds for the copy too.
        then = self._previous if is_served and "?" in self._previous else "/start"
        if isinstance(source, Path) or source is served:
            await self._open(copying, then)
        else:  # Someone else has just made one.
            ui.navigate.to(then)

    def _serve(self, kb: KnowledgeBase, then: str = "/start") -> None:
        self.workbench.kb = kb
        ui.navigate.to(then)


def _first_sentence(readme: Path) -> str:
    paragraph = readme.read_text(encoding="utf-8").split("\n\n")[1]
    return " ".join(paragraph.split()).split(". ")[0].rstrip(".") + "."
