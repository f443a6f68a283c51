"""What a miner found: filter it, sort it, see the cases behind it, and propose some of it."""

from collections.abc import Sequence
from functools import partial

from nicegui import events, ui

from creek.core.wording import counted
from creek.discovery.finds import Find, Finds
from creek.web.jobs import Job
from creek.web.shell import Visit
from creek.web.widgets.address import query_string
from creek.web.widgets.basics import box, button, empty, heading, text
from creek.web.widgets.downloads import download_menu
from creek.web.widgets.notices import ErrorLine, note
from creek.web.widgets.witnesses import witnesses

_PAGE = 15
"""The finds on one page."""
_FORMATS = {".csv": "Spreadsheet (CSV)", ".json": "JSON", ".txt": "Text", ".pl": "Prolog"}
_NOUNS = {"reducts": "reduct", "classes": "result", "network": "suggestion"}
_GROUPS = {"exceptions": "Against it", "cases": "Bearing it out"}
_FIGURES = {
    "cases": ("{:,}", "The cases that bear it out"),
    "exceptions": ("{:,}", "The cases that meet its conditions, but end otherwise"),
    "accuracy": ("{:.0%}", "Of the cases that meet its conditions, the share that bear it out"),
    "coverage": ("{:.0%}", "Of the cases with its conclusion, the share that it explains"),
    "weight": ("{:.2f}", "How hard it pushes for its conclusion; 0.5 is not at all"),
    "attributes": ("{:,}", "How many it takes"),
    "stability": ("{:.0%}", "The share of random samples of the cases in which it holds too"),
}


class FindsView:
    """One page of the finds at a time. What is ticked stays ticked from page to page."""

    def __init__(self, visit: Visit, job: Job) -> None:
        self._visit = visit
        self._finds: Finds = job.result
        self._noun = _NOUNS.get(self._finds.miner, "rule")
        self._ticked: set[int] = set()
        self._sent: set[int] = set()
        self._by, self._rising, self._first = "", False, 0
        self._selected: Sequence[int] = range(len(self._finds.finds))
        self._proposing = visit.may("edit") and any(find.proposal for find in self._finds.finds)
        if self._finds.finds:
            self._lay_out()
        else:
            empty("Nothing was found", "Try looser limits or another miner, or add more cases.")
        if job.revision != visit.kb.journal.seen.revision:
            text("p", f"Mined at revision {job.revision}; there are later ones.", "muted small")
        for remark in self._finds.notes:
            note(remark)

    def _lay_out(self) -> None:
        finds = self._finds
        with box("cluster models-tools"):
            self._words = ui.input("Filter by words", on_change=self._select).classes("grow")
            self._words.props("debounce=200 clearable")
            files = {finds.miner + suffix: _FORMATS[suffix] for suffix in finds.suffixes}
            download_menu(self._visit, files, finds.save)
            if self._proposing:
                self._send = button("", self._propose, "primary")
        if any(find.proposal for find in finds.finds):
            self._visit.explain_missing("edit")
        self._problem = ErrorLine()
        self._receipt = box("models-receipt").props("role=status")
        with box("scrolls"), box("table models-finds", "table"):
            with box(tag="thead"), box(tag="tr"):
                if self._proposing:
                    with box("models-tick", "th"):
                        text("span", "Propose", "unseen")
                text("th", self._noun.capitalize(), "models-find")
                self._headings = {figure: self._heading(figure) for figure in finds.figures}
                with box("number", "th"):
                    text("span", "The cases behind it", "unseen")
            self._rows = box(tag="tbody")
        with box("cluster"):
            self._count = text("p", "", "muted grow").props("role=status")
            self._back = button("Previous", partial(self._turn, -_PAGE)).props("data-repeats")
            self._on = button("Next", partial(self._turn, _PAGE)).props("data-repeats")
        self._dialog = ui.dialog()
        self._show()

    def _heading(self, figure: str) -> ui.element:
        with box("number", "th") as cell:
            sort = text("button", figure.capitalize(), "models-sort")
            sort.on("click", partial(self._sort, figure)).props["title"] = _FIGURES[figure][1]
        return cell

    async def _sort(self, figure: str) -> None:
        self._by, self._rising = figure, figure == self._by and not self._rising
        for name, cell in self._headings.items():
            order = "ascending" if self._rising else "descending"
            cell.props["aria-sort"] = order if name == figure else "none"
        await self._select()

    async def _select(self) -> None:
        work = partial(self._finds.select, self._words.value or "", self._by, rising=self._rising)
        if (selected := await self._visit.run(work, latest="finds")) is not None:
            self._selected, self._first = selected, 0
            self._show()

    def _turn(self, step: int) -> None:
        if 0 <= self._first + step < len(self._selected):
            self._first += step
            self._show()

    def _show(self) -> None:
        shown, total = self._selected[self._first :][:_PAGE], len(self._selected)
        with self._rows.clear():
            for at in shown:
                self._row(at, self._finds.finds[at])
        paged = total > _PAGE
        span = f"{self._first + 1:,} to {self._first + len(shown):,} of " if paged else ""
        self._count.text = span + counted(total, self._noun)
        self._back.visible = self._on.visible = paged
        self._back.enabled, self._on.enabled = self._first > 0, self._first + _PAGE < total
        self._label_send()

    def _row(self, at: int, find: Find) -> None:
        with box(tag="tr"):
            if self._proposing:
                with box("models-tick", "td"):
                    self._tick_box(at, find)
            with box("models-find", "td"):
                self._wording(find)
                if at in self._sent:
                    text("span", "sent", "tag good")
                elif self._proposing and not find.proposal:
                    why = "It has a part that is no concept, or the expert has already said it."
                    text("span", "cannot join the net", "tag").props["title"] = why
            for name in self._headings:
                known = name in find.figures
                text("td", _FIGURES[name][0].format(find.figures[name]) if known else "", "number")
            with box("number", "td"):
                if find.cases or find.exceptions:
                    show = text("button", "See cases", "models-link small")
                    show.on("click", partial(self._open_cases, find))

    def _wording(self, find: Find) -> None:
        if not find.conditions:
            text("p", find.text)
            text("p", find.detail, "muted small")
            return
        with box("models-rule"):
            for at, condition in enumerate(find.conditions):
                text("span", "and" if at else "if", "muted")
                text("span", condition)
            text("span", "then", "muted")
            text("span", find.detail, "strong")

    def _tick_box(self, at: int, find: Find) -> None:
        def ticked(event: events.ValueChangeEventArguments[bool | None]) -> None:
            (self._ticked.add if event.value else self._ticked.discard)(at)
            self._label_send()

        if find.proposal and at not in self._sent:
            tick = ui.checkbox(value=at in self._ticked, on_change=ticked).props("dense")
            tick.props["aria-label"] = f"Propose: {find.proposal.summary}"

    def _label_send(self) -> None:
        if self._proposing:
            count = len(self._ticked)
            self._send.text = f"Send {count} to Proposals" if count else "Tick some to propose"
            self._send.enabled = bool(count)

    async def _propose(self) -> None:
        visit, chosen = self._visit, sorted(self._ticked)
        proposals = [*filter(None, (self._finds.finds[at].proposal for at in chosen))]
        work = partial(visit.kb.proposals.offer, self._finds.miner, proposals)
        filed = await visit.write("edit", lambda: work(author=visit.person.name), self._problem)
        if filed is None:
            return
        self._ticked.difference_update(chosen)
        self._sent.update(chosen)
        self._show()
        with self._receipt.clear(), box("notice"):
            text("span", f"Sent {counted(len(filed), 'new proposal')}.")
            if old := len(chosen) - len(filed):
                text("span", f"Already waiting, rejected or in the net: {old:,}.")
            run = query_string({"run": filed[0].run if filed else ""})
            link = ui.link("Review the proposals", f"/proposals?{run}")
        ui.run_javascript(f"getHtmlElement({link.id}).focus()")

    async def _open_cases(self, find: Find) -> None:
        groups = {"exceptions": find.exceptions, "cases": find.cases}
        kb = self._visit.kb
        lists = await self._visit.run(
            lambda: {group: witnesses(kb.snapshot, ids) for group, ids in groups.items()}
        )
        if lists is None:
            return
        with self._dialog.clear(), box("panel stack models-cases"):
            with heading("The cases behind it"):
                button("Close", self._dialog.close).props("autofocus")
            self._wording(find)
            for group, ids in groups.items():
                if ids:
                    total = find.figures.get(group)
                    some = f"the first {len(ids)} of " if len(ids) < (total or 0) else ""
                    title = _GROUPS[group] if find.conditions else "Members"
                    text("h3", f"{title}: {some}{total:,}" if total else "Some examples")
                    ui.html(lists[group], sanitize=False)
        self._dialog.open()
