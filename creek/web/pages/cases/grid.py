"""The grid. The browser is sent one page of it, and the library does the rest."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from starlette.datastructures import QueryParams

from creek.core.errors import CreekError
from creek.core.markup import Markup
from creek.inspection.browsing import STATUSES, Selection
from creek.interchange.export import export
from creek.web.pages.cases.navigation import cases_heading
from creek.web.pages.cases.sheet import PAGE, sheet_markup
from creek.web.shell import Visit, page
from creek.web.widgets.address import Address
from creek.web.widgets.basics import box
from creek.web.widgets.chips import chip, chips, item_chips
from creek.web.widgets.combo import FindingBox
from creek.web.widgets.downloads import download_menu
from creek.web.widgets.live import Live, act
from creek.web.widgets.notices import ErrorLine

_FILES = {"cases.csv": "These cases as CSV", "cases.xlsx": "These cases for Excel"}

_MOST_DIGITS = 12
"""An address may hold a number of any length, and `int` refuses very long ones."""


@dataclass(frozen=True)
class _View:
    """The state that the page's address holds."""

    selection: Selection = field(default_factory=Selection)
    start: int = 0

    @classmethod
    def of(cls, given: QueryParams) -> _View:
        status, sort, order, start = (
            given.get(name, "") for name in ("status", "sort", "order", "start")
        )
        where, words = (tuple(given.getlist(name)) for name in ("where", "words"))
        selection = Selection(where, status, words, sort, order == "down")
        return cls(selection, int(start[:_MOST_DIGITS]) if start.isdecimal() else 0)

    def parameters(self) -> dict[str, str | Sequence[str]]:
        return {
            "where": self.selection.where,
            "status": self.selection.status,
            "words": self.selection.words,
            "sort": self.selection.sort,
            "order": "down" if self.selection.descending else "",
            "start": str(self.start or ""),
        }


@page("/cases", "Cases")
async def cases(visit: Visit) -> None:
    """Show the grid of cases, with the filters, the order and the page that the address gives."""
    cases_heading("/cases")
    await _Grid(visit).follow_address(visit.query)


class _Grid:
    def __init__(self, visit: Visit) -> None:
        self.visit, self.view = visit, _View()
        self.address = Address(self.follow_address)
        with box("stack tight"):
            with box("cluster no-print"):
                prompt = "Filter by value, id or words"
                search = FindingBox(
                    visit, "Filter", prompt, self.add_limit, self.add_words, limits=True
                )
                search.classes("cases-filter")
                self.statuses = Live({"status": self.status}).classes("segments")
                download_menu(visit, _FILES, self.export)
            self.chips = Live({"where": self.remove_limit, "words": self.remove_words})
        self.problem = ErrorLine()
        self.grid = Live({"sort": self.sort, "page": self.turn_to})

    def export(self, path: Path) -> None:
        """Write every case that passes the filters, with all its columns."""
        export(self.visit.kb.browser.narrowed(self.view.selection), path)

    async def add_limit(self, item: str) -> None:
        await self.select(lambda s: replace(s, where=tuple(dict.fromkeys([*s.where, item]))))

    async def remove_limit(self, item: str) -> None:
        await self.select(lambda s: replace(s, where=tuple(w for w in s.where if w != item)))

    async def add_words(self, words: str) -> None:
        await self.select(lambda s: replace(s, words=tuple(dict.fromkeys([*s.words, words]))))

    async def remove_words(self, words: str) -> None:
        await self.select(lambda s: replace(s, words=tuple(w for w in s.words if w != words)))

    async def status(self, status: str) -> None:
        await self.select(lambda s: replace(s, status=status))

    async def sort(self, name: str) -> None:
        await self.select(
            lambda s: replace(s, sort=name, descending=s.sort == name and not s.descending)
        )

    async def select(self, step: Callable[[Selection], Selection]) -> None:
        await self.go(_View(step(self.view.selection)))

    async def turn_to(self, start: str) -> None:
        await self.go(replace(self.view, start=int(start)))

    async def go(self, view: _View) -> None:
        self.address.follow(view.parameters())
        await self.show(view)

    async def follow_address(self, parameters: QueryParams) -> None:
        await self.show(_View.of(parameters))

    async def show(self, view: _View) -> None:
        self.view = view
        self.statuses.show(*(_status(s, view.selection.status) for s in ("", *STATUSES)))
        if shown := await self.visit.run(lambda: self._drawn(view), latest="grid"):
            filters, grid, error = shown
            self.chips.show(filters)
            self.grid.show(grid)
            self.problem.show(error)

    def _drawn(self, view: _View) -> tuple[Markup, Markup, CreekError | None]:
        browser, selection = self.visit.kb.browser, view.selection
        snapshot = browser.snapshot
        words = [chip("words", typed, "words", typed, "words") for typed in selection.words]
        filters = chips(*item_chips(snapshot, selection.where, "where", limits=True), *words)
        try:
            found = browser.sheet(selection, browser.usual_columns(selection), view.start, PAGE)
        except CreekError as refusal:
            return filters, Markup(), refusal
        return filters, sheet_markup(snapshot, selection, found), None


def _status(status: str, chosen: str) -> Markup:
    pressed = str(status == chosen).lower()
    return act("status", status, status.capitalize() or "All", aria_pressed=pressed)
