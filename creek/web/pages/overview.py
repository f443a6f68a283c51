"""The overview, and the cases behind each of its bars."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_args

from nicegui import ui
from starlette.datastructures import QueryParams

from creek.cases.model.snapshot import Snapshot
from creek.core.choices import PeriodLength
from creek.core.errors import CreekError
from creek.core.markup import Markup, tag
from creek.inspection.overview.results import Overview, Row
from creek.knowledge_base import KnowledgeBase
from creek.views.overview.html import linked
from creek.views.overview.view import USUAL_BARS, case_table, overview_view, row_summary
from creek.views.terminal import clipped
from creek.web.dialect import PAGES
from creek.web.shell import Visit, page
from creek.web.widgets.address import Address, case_link, query_string
from creek.web.widgets.basics import box, heading
from creek.web.widgets.chips import chips, item_chips
from creek.web.widgets.combo import FindingBox
from creek.web.widgets.downloads import download_menu
from creek.web.widgets.live import Live, act
from creek.web.widgets.notices import ErrorLine

_FILES = {"overview.html": "This overview as a report"}

_MORE_BARS = 100
"""What "Show more bars" shows of each ranking. A fleet may have thousands of assets."""

_PAGE = 50
_LONGEST_CELL = 200

_MOST_DIGITS = 12
"""An address may hold a number of any length, and `int` refuses very long ones."""


@dataclass(frozen=True)
class _Scope:
    """The state that the page's address holds. What is not chosen is empty."""

    where: tuple[str, ...] = ()
    by: str = ""
    period: str = ""
    exposure: str = ""
    suggest: str = ""
    more: str = ""

    @classmethod
    def of(cls, given: QueryParams) -> _Scope:
        chosen = (given.get(name, "") for name in ("by", "period", "exposure", "suggest", "more"))
        return cls(tuple(given.getlist("where")), *chosen)

    def address(self, path: str, **others: str) -> str:
        return f"{path}?{query_string(vars(self) | others)}"

    def overview(self, kb: KnowledgeBase) -> Overview:
        return kb.overview(
            self.where,
            by=self.by or None,
            period=next((one for one in get_args(PeriodLength) if one == self.period), None),
            suggest=bool(self.suggest),
            exposure=self.exposure or None,
        )


@page("/overview", "Overview")
async def overview(visit: Visit) -> None:
    """Show the overview of the cases that the address selects."""
    await _Page(visit).follow_address(visit.query)


class _Page:
    def __init__(self, visit: Visit) -> None:
        self.visit, self.scope = visit, _Scope.of(visit.query)
        self.address = Address(self.follow_address)
        with heading("Overview", "What fails most, where and when. Click a bar for its cases.", 1):
            download_menu(visit, _FILES, self.export)
        with box("stack tight no-print"):
            with box("overview-controls"):
                prompt = "Limit by a value, a class or a date"
                FindingBox(visit, "Limit", prompt, self.add_limit, limits=True)
                self.selects = dict(self._selects(visit.kb.snapshot))
            self.chips = Live({"where": self.remove_limit})
        self.problem = ErrorLine()
        self.charts = Live({"suggest": self.suggest, "more": self.more})

    def _selects(self, snapshot: Snapshot) -> Iterator[tuple[str, ui.select]]:
        schema, net = snapshot.schema, snapshot.net
        public = [a for a in schema.ordered if not a.private and not a.traits.is_free_text]
        classes = sorted({net.name(above) for _, _, above in net.taxonomy()})
        amounts = [a.name for a in public if a.kind == "number" and a != schema.cost]
        choices: dict[str, tuple[str, Sequence[str]]] = {
            "by": ("Group by", [*(attribute.name for attribute in public), *classes]),
            "period": ("Period", get_args(PeriodLength) if schema.date else ()),
            "exposure": ("Exposure", amounts if schema.assets else ()),
        }
        for name, (label, options) in choices.items():
            if options:
                select = ui.select(
                    [*dict.fromkeys(options)], label=label, with_input=True, clearable=True
                )
                yield name, select.on_value_change(self.choose)

    def export(self, path: Path) -> None:
        self.scope.overview(self.visit.kb).save(path)

    async def choose(self) -> None:
        chosen: dict[str, Any] = {name: select.value or "" for name, select in self.selects.items()}
        if chosen != {name: self._listed(name) or "" for name in chosen}:
            await self.go(replace(self.scope, **chosen))

    def _listed(self, name: str) -> str | None:
        """Return the scope's choice for a select, if the select offers it."""
        value: str = getattr(self.scope, name)
        return value if value in self.selects[name].options else None

    async def add_limit(self, item: str) -> None:
        await self.go(replace(self.scope, where=tuple(dict.fromkeys([*self.scope.where, item]))))

    async def remove_limit(self, item: str) -> None:
        await self.go(replace(self.scope, where=tuple(w for w in self.scope.where if w != item)))

    async def suggest(self, value: str) -> None:
        await self.go(replace(self.scope, suggest=value))

    async def more(self, value: str) -> None:
        await self.go(replace(self.scope, more=value))

    async def go(self, scope: _Scope) -> None:
        self.address.follow(vars(scope))
        await self.show(scope)

    async def follow_address(self, parameters: QueryParams) -> None:
        await self.show(_Scope.of(parameters))

    async def show(self, scope: _Scope) -> None:
        self.scope = scope
        for name, select in self.selects.items():
            select.value = self._listed(name)
        self.charts.props("aria-busy=true")
        if shown := await self.visit.run(lambda: self._drawn(scope), latest="overview"):
            limits, charts, error = shown
            self.chips.show(limits)
            self.charts.show(charts)
            self.charts.props(remove="aria-busy")
            self.problem.show(error)

    def _drawn(self, scope: _Scope) -> tuple[Markup, Markup, CreekError | None]:
        kb = self.visit.kb
        limits = chips(*item_chips(kb.snapshot, scope.where, "where", limits=True))
        try:
            result = scope.overview(kb)
        except CreekError as refusal:
            return limits, Markup(), refusal
        view = overview_view(result, PAGES, _MORE_BARS if scope.more else USUAL_BARS)
        switches = []
        if any(group.is_blank for group in result.diagnoses):
            switches.append(_switch("suggest", "Suggest causes for uncoded cases", scope.suggest))
        if scope.more or any(chart.hidden for s in view.sections for chart in s.charts):
            switches.append(_switch("more", "Show more bars", scope.more))
        dates = tag("span", view.scope, class_="muted small grow")
        charts = linked(view, lambda bar: scope.address("/overview/cases", row=bar.key))
        top = tag("div", dates, *switches, class_="cluster overview-switches")
        return limits, tag("div", top, charts, class_="panel stack overview-panel"), None


def _switch(name: str, label: str, state: str) -> Markup:
    pressed = str(bool(state)).lower()
    return act(name, "" if state else "yes", label, aria_pressed=pressed, class_="no-print")


@page("/overview/cases", "Overview")
async def overview_cases(visit: Visit) -> None:
    """List the cases of the bar that the address names."""
    scope, key = _Scope.of(visit.query), visit.query.get("row", "")
    start = visit.query.get("start", "")
    first = int(start[:_MOST_DIGITS]) if start.isdecimal() else 0
    ui.link("Back to the overview", scope.address("/overview"))

    def listed() -> tuple[Row, Markup]:
        # Suggesting causes is slow, and only their own bars need it.
        needed = scope if key.startswith("suggested/") else replace(scope, suggest="")
        row = needed.overview(visit.kb).row(key)
        return row, _cases(row, first)

    if (found := await visit.run(listed, ErrorLine())) is None:
        return
    row, cases = found
    order = "latest" if row.cost is None else "costliest"
    with heading(row.name, f"{row_summary(row)}. The {order} come first.", 1):
        if row.where and row.where != scope.where:
            ui.link("Overview of only these", replace(scope, where=row.where).address("/overview"))
        if row.where:
            ui.link("Open in Cases", f"/cases?{query_string({'where': row.where})}")
    Live({}).classes("panel scrolls").show(cases)
    with box("cluster"):
        for label, other in ("Previous", first - _PAGE), ("Next", first + _PAGE):
            if 0 <= other < row.cases:
                ui.link(label, scope.address("/overview/cases", row=key, start=str(other)))


def _cases(row: Row, start: int) -> Markup:
    headers, lines = case_table(row.lines(start, _PAGE))

    def cell(header: str, content: str) -> Markup:
        if header == "Case":
            return tag("td", tag("a", content, href=case_link(content)))
        return tag("td", clipped(content, _LONGEST_CELL), class_=header.lower())

    head = tag("tr", *(tag("th", header, class_=header.lower()) for header in headers))
    body = (tag("tr", *map(cell, headers, line)) for line in lines)
    return tag("table", tag("thead", head), tag("tbody", *body), class_="table overview-cases")
