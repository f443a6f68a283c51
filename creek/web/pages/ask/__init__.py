"""Ask: findings in, and an answer that follows them."""

import asyncio
from collections.abc import Callable
from dataclasses import fields, replace
from typing import NamedTuple

from starlette.datastructures import QueryParams

from creek.cases.answer.answer import Answer
from creek.cases.answer.inquiry import Inquiry, of_case, recognised_items
from creek.cases.model.snapshot import Snapshot
from creek.core.errors import CreekError
from creek.core.markup import Markup
from creek.core.messages import worded
from creek.views.answer_view import answer_view
from creek.views.html import render
from creek.web.dialect import PAGES
from creek.web.pages.ask.query import inquiry_of, parameters_of, query_markup, welcome_markup
from creek.web.pages.ask.retaining import Retaining
from creek.web.shell import Visit, page
from creek.web.widgets.address import Address, case_link
from creek.web.widgets.basics import box, button, heading, text
from creek.web.widgets.combo import FindingBox, Taker
from creek.web.widgets.downloads import download
from creek.web.widgets.live import Live
from creek.web.widgets.notices import ErrorLine, toast

_CASES = 8
"""The page shows so many cases at first, and so many more at each request."""

_MOST_CASES = 48
"""Past this many cases, another finding helps more than a longer list."""

_COPY_LINK = """async () => emit(
    await navigator.clipboard?.writeText(location.href).then(() => true, () => false) ?? false)"""


@page("/ask", "Ask")
async def ask(visit: Visit) -> None:
    """Answer the query in the address, where `?case=ID` stands for that case's findings."""
    await _AskPage(visit).returned(visit.query)


class _Shown(NamedTuple):
    """What the page shows for one query."""

    chips: Markup
    results: Markup
    answer: Answer | None = None
    refusal: CreekError | None = None


class _AskPage:
    """The page's state is its `inquiry`. Every control changes that, and all else follows."""

    def __init__(self, visit: Visit) -> None:
        self.visit, self.inquiry, self.cases = visit, Inquiry(), _CASES
        self.answer: Answer | None = None
        self._turn = asyncio.Lock()
        self._is_rewording = False
        self.address = Address(self.returned)
        heading("What have you found?", level=1).classes("no-print")
        text("h1", f"Answer from {visit.kb.journal.seen.name}", "ask-printed")
        with box("stack tight"):
            self._boxes()
            removers = {part.name: self._remover(part.name) for part in fields(Inquiry)}
            self.chips = Live({**removers, "pass": self.pass_, "edit": self.edit_words})
            self._tools()
        self.problem = ErrorLine()
        self.retaining = Retaining(visit, self.confirm, self.refresh)
        actions = {"state": self.state, "pass": self.pass_, "begin": self.box.begin}
        self.results = Live({**actions, "example": self.example, "more": self.more})

    def _boxes(self) -> None:
        prompt = "Type a finding, a measurement, or the failure in your own words"
        self.box = FindingBox(self.visit, "Findings", prompt, self.state, self.say)
        self.box.classes("ask-box").focus()
        prompt = "Search only the cases with a value, a class or a range"
        self.limits = FindingBox(self.visit, "Limits", prompt, self.limit, limits=True)
        self.limits.visible = False

    def _tools(self) -> None:
        with box("cluster ask-tools no-print"):
            button("Limit the search", self.offer_limits, "quiet", "filter_list")
            with box("cluster grow") as self.tools:
                button("Clear", lambda: self.change(lambda *_: Inquiry()), "quiet", "close")
                box("grow")
                copy = button("Copy link", None, "quiet", "link")
                copy.on("click", lambda event: _copied(event.args), js_handler=_COPY_LINK)
                button("Save report", self.save_report, "quiet", "download")
                button("Print", None, "quiet", "print").classes("ask-print").on(
                    "click", js_handler="() => print()"
                )
                self.confirm = button("Confirm and retain", None, "primary")

    def offer_limits(self) -> None:
        self.limits.visible = True
        self.limits.focus()

    async def state(self, item: str) -> None:
        await self.change(lambda inquiry, snapshot: inquiry.stating(snapshot, item))

    async def limit(self, item: str) -> None:
        self.box.focus()
        self.limits.visible = False
        await self.change(lambda inquiry, snapshot: inquiry.limiting(snapshot, item))

    async def say(self, words: str) -> None:
        if self._is_rewording:
            await self.change(lambda inquiry, _: replace(inquiry, text="").saying(words))
        else:
            await self.change(lambda inquiry, _: inquiry.saying(words))

    async def edit_words(self, _: str) -> None:
        """Put the query's words back in the box. They stand until the next change replaces them."""
        self._is_rewording = True
        await self.box.begin(self.inquiry.text)

    async def pass_(self, subject: str) -> None:
        await self.change(lambda inquiry, _: inquiry.passing(subject))

    async def example(self, query: str) -> None:
        await self.change(lambda *_: inquiry_of(QueryParams(query)))

    def _remover(self, part: str) -> Taker:
        return lambda item: self.change(lambda inquiry, _: inquiry.without(part, item))

    async def more(self, _: str) -> None:
        self.cases = min(self.cases + _CASES, _MOST_CASES)
        await self.refresh()

    async def change(self, step: Callable[[Inquiry, Snapshot], Inquiry]) -> None:
        """Change the query. Changes are made in the order given, each on the last one's result."""
        self._is_rewording = False
        async with self._turn:
            changed = await self.visit.run(lambda: step(self.inquiry, self.visit.kb.snapshot))
            if changed is None:
                return
            self.inquiry, self.cases = changed, _CASES
            self.address.follow(parameters_of(changed))
        await self.refresh()

    async def returned(self, parameters: QueryParams) -> None:
        """Take the query from the address."""
        async with self._turn:
            self.inquiry = inquiry_of(parameters)
            if id_ := parameters.get("case"):
                stored = await self.visit.run(lambda: of_case(self.visit.kb.snapshot, id_))
                self.inquiry = stored or self.inquiry
        await self.refresh()

    async def refresh(self) -> None:
        inquiry, cases = self.inquiry, self.cases
        shown = await self.visit.run(lambda: self._view(inquiry, cases), latest="answer")
        if shown is None:
            return
        self.answer = shown.answer
        self.chips.show(shown.chips)
        self.results.show(shown.results)
        self.problem.show(shown.refusal)
        self.tools.visible = not inquiry.is_empty
        await self.retaining.follow(self.answer)

    def _view(self, inquiry: Inquiry, cases: int) -> _Shown:
        """Answer a query. Its chips stand even if it is refused, since removing one mends it."""
        retriever = self.visit.kb.retriever
        snapshot = retriever.snapshot
        chips = query_markup(snapshot, inquiry)
        if inquiry.is_empty:
            return _Shown(chips, welcome_markup(snapshot))
        try:
            answer = inquiry.answer(retriever, cases)
        except CreekError as refusal:
            return _Shown(chips, Markup(), refusal=refusal)
        has_more = len(answer.matches) == cases < _MOST_CASES
        chips = query_markup(snapshot, inquiry, recognised_items(answer))
        # The chips say what the note on recognised findings would.
        notes = tuple(note for note in answer.notes if note.kind != "recognised")
        view = replace(answer_view(answer, PAGES), notes=[worded(note, PAGES) for note in notes])
        results = render("ask_answer.html", view=view, has_more=has_more, case_link=case_link)
        return _Shown(chips, results, answer)

    async def save_report(self) -> None:
        if answer := self.answer:
            await download(self.visit, "answer.html", answer.save)


def _copied(done: object) -> None:
    toast("The link is copied. It holds no token." if done else "Copy it from the address bar.")
