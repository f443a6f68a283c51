"""The Backlog page: one undiagnosed case at a time, confirmed by one key or one tap."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from nicegui import background_tasks, events, ui

from creek.cases.backlog.new_codes import NewCode
from creek.core.wording import counted, sentence
from creek.editing.coding_session import CodingSession
from creek.store.history import Entry
from creek.views.backlog_view import Card, card_of, matching
from creek.views.html import render
from creek.web.shell import Visit, page
from creek.web.widgets.basics import box, button, empty, fold, heading, text
from creek.web.widgets.downloads import download_menu
from creek.web.widgets.live import Live
from creek.web.widgets.notices import ErrorLine, waiting

T = TypeVar("T")

_FILES = {"coded.csv": "The cases with suggestions (CSV)", "coded.xlsx": "The same for Excel"}


@page("/backlog", "Backlog")
def backlog(visit: Visit) -> None:
    """Offer the undiagnosed cases, and the groups of them that fit no diagnosis."""
    top = heading("Backlog", "Only what you confirm is stored.", 1)
    if visit.kb.journal.seen.schema.diagnosis is None:
        empty("There is no diagnosis to fill in", "Build with a diagnosis, or a list of codes.")
        return
    with top:
        download_menu(visit, _FILES, partial(visit.kb.export, suggestions=True))
    visit.explain_missing("retain")
    with box("stack backlog") as root:
        waiting("Choosing the cases that would teach most")

    async def start() -> None:
        with root:
            session = await visit.run(partial(visit.kb.coding_session, author=visit.person.name))
        if root.is_deleted:  # The visitor has left.
            return
        with root.clear():
            if session is not None:
                Coder(visit, session)
                _new_codes(visit)

    background_tasks.create(start())


class Coder:
    """The current case's card, with the keys and buttons that decide on it."""

    def __init__(self, visit: Visit, session: CodingSession) -> None:
        self._visit, self._session = visit, session
        self._alone, self._unsaved, self._busy = False, 0, asyncio.Lock()
        self._commands: dict[str, Callable[[], Awaitable[None]]] = {
            "a": self._toggle_group,
            "s": partial(self._decide, session.skip),
            "u": self._undo,
        }
        self._root = box("stack")
        with self._root:
            self._summary = text("p", "", "notice backlog-summary")
            self._shown = Live({"key": self._press})
            self._problem = ErrorLine()
            self._status = text("p", "", "muted small").props("role=status")
            with box("stack tight") as self._other:
                self._typed = ui.input("Another diagnosis (key O)", on_change=self._list_codes)
                self._typed.on("keydown.enter", self._take_typed)
                self._typed.on("keydown.escape", lambda: self._typed.run_method("blur"))
                self._codes = Live({"code": self._confirm, "new": self._add_typed})
            ui.keyboard(self._on_key, repeating=False, ignore=["input", "select", "textarea"])
        self._draw()

    @property
    def _card(self) -> Card | None:
        current = self._session.current
        return None if current is None else card_of(current, alone=self._alone)

    def _draw(self) -> None:
        may_confirm, card = self._visit.may("retain"), self._card
        self._summary.text = self._session.backlog.summary
        self._shown.show(
            render(
                "backlog_card.html",
                card=card,
                alone=self._alone,
                may_confirm=may_confirm,
                may_undo=bool(self._session.confirmed),
            )
        )
        self._other.visible = may_confirm and card is not None
        self._typed.value = ""
        self._list_codes()

    def _list_codes(self) -> None:
        typed = self._typed.value.strip()
        found = matching(typed, self._session.backlog.diagnoses)
        self._codes.show(render("backlog_codes.html", typed=typed, found=found))

    async def _on_key(self, event: events.KeyEventArguments) -> None:
        held = event.modifiers
        if event.action.keydown and not (held.ctrl or held.alt or held.meta):
            await self._press(event.key.name.lower())

    async def _press(self, key: str) -> None:
        card = self._card
        if card and (diagnosis := card.chosen_by(key)):
            await self._confirm(diagnosis)
        elif key == "o":
            self._typed.run_method("focus")
        elif key in self._commands:
            await self._commands[key]()

    async def _take_typed(self) -> None:
        """Enter takes the one diagnosis that fits. A new one needs its own button."""
        found = matching(self._typed.value.strip(), self._session.backlog.diagnoses)
        if self._typed.value.strip() and len(found) == 1:
            await self._confirm(found[0])

    async def _add_typed(self, typed: str) -> None:
        await self._confirm(typed, new_diagnosis=True)

    async def _toggle_group(self) -> None:
        self._alone = not self._alone
        self._draw()

    async def _confirm(self, diagnosis: str, *, new_diagnosis: bool = False) -> None:
        def confirm() -> Future[Entry]:
            self._visit.person.require("retain")
            return self._session.confirm(diagnosis, alone=self._alone, new_diagnosis=new_diagnosis)

        if (saved := await self._decide(confirm)) is None:
            return
        self._unsaved += 1
        self._status.text = "Saving…"
        with self._root:
            entry = await self._visit.run(saved.result)
        self._unsaved -= 1
        if not self._unsaved:
            so_far = f"{counted(self._session.confirmed, 'case')} in this sitting."
            self._status.text = f"{sentence(entry.summary)} {so_far}" if entry else ""

    async def _undo(self) -> None:
        if entry := await self._decide(self._session.undo):
            self._status.text = sentence(entry.description)

    async def _decide(self, decision: Callable[[], T]) -> T | None:
        """Act, and draw the next card. A key that comes meanwhile was not meant for that card."""
        if self._busy.locked():
            return None
        async with self._busy:
            self._shown.props["aria-busy"] = "true"
            outcome = await self._visit.run(decision, self._problem)
            self._shown.props["aria-busy"] = "false"
            if self._problem.error is None:
                self._alone = False
                self._typed.run_method("blur")
                self._draw()
        return outcome


def _new_codes(visit: Visit) -> None:
    """Draw a fold that seeks the groups when it is first opened."""
    with fold("Cases that fit no diagnosis") as folded, box("stack") as listed:
        waiting("Grouping them")

    async def seek() -> None:
        codes = await visit.run(visit.kb.new_codes)
        with listed.clear():
            if not codes:
                text("p", "No group of like cases is without a likely diagnosis.", "muted")
            for code in codes or ():
                _new_code(visit, code)

    folded.on("toggle.once", seek)


def _new_code(visit: Visit, code: NewCode) -> None:
    with box("panel stack tight backlog-group"):
        text("h3", str(code))
        ticks = {
            id_: ui.checkbox(says, value=True).props("dense") for id_, says in code.examples.items()
        }
        with box("cluster") as adopting:
            name = ui.input("Name of the new diagnosis", value=code.name).classes("grow")
            adopt = button("Diagnose the ticked cases")
        problem = ErrorLine()
        adopting.visible = visit.may("retain")

    async def diagnose() -> None:
        ids = [id_ for id_, tick in ticks.items() if tick.value]
        change = partial(
            visit.kb.edit.diagnose, ids, name.value, new_diagnosis=True, author=visit.person.name
        )
        if entry := await visit.write("retain", change, problem):
            with adopting.clear():
                text("p", sentence(entry.summary), "tag good")

    adopt.on_click(diagnose)
