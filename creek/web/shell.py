"""What every page has: its `Visit`, the header and the navigation."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeVar

import anyio
from nicegui import ui
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from creek.core.errors import CreekError
from creek.knowledge_base import KnowledgeBase
from creek.web import signing
from creek.web.jobs import Jobs
from creek.web.people import Person, Right
from creek.web.widgets.basics import button, empty, page_links
from creek.web.widgets.notices import ErrorLine, toast
from creek.web.workbench import Workbench, person_of, workbench_of

T = TypeVar("T")

_PAGES = {
    f"/{name.lower()}": name
    for name in ("Ask", "Net", "Proposals", "Cases", "Overview", "Backlog", "Models", "Experiments")
}
_BUILD_SECONDS = 120
"""A page may take this long to lay out, since the first one may have to compile kernels."""

_WATCH_SECONDS = 1.0
"""How often a page looks whether its knowledge base is still the one that is served."""


@dataclass
class Caller:
    """Calls the library for one person's page."""

    person: Person
    _newest: dict[str, object] = field(default_factory=dict, init=False)

    async def run(
        self, work: Callable[[], T], problem: ErrorLine | None = None, *, latest: str = ""
    ) -> T | None:
        """Do `work` off the event loop. If it is refused, show why, and return `None`.

        The refusal goes to `problem`, or else to a toast. Of calls with the same `latest`,
        one that a newer call has overtaken returns `None` too.
        """
        turn = self._newest[latest] = object()
        result, refusal = None, None
        try:
            result = await anyio.to_thread.run_sync(work, abandon_on_cancel=True)
        except CreekError as error:
            refusal = error
        if latest and self._newest[latest] is not turn:
            return None
        if problem is not None:
            problem.show(refusal)
        elif refusal:
            toast(refusal)
        return result

    async def write(
        self, right: Right, work: Callable[[], T], problem: ErrorLine | None = None
    ) -> T | None:
        """Run `work` as `run` does, if the person has `right`; otherwise show the refusal."""

        def checked() -> T:
            self.person.require(right)
            return work()

        return await self.run(checked, problem)


@dataclass
class Visit(Caller):
    """One person's view of one page."""

    kb: KnowledgeBase
    jobs: Jobs
    query: QueryParams
    """What follows the `?` in the page's address."""
    workbench: Workbench

    async def write(
        self, right: Right, work: Callable[[], T], problem: ErrorLine | None = None
    ) -> T | None:
        """Run `work` as a `Caller` does, unless another knowledge base has been opened since."""

        def checked() -> T:
            if refusal := self.superseded():
                raise refusal
            return work()

        return await super().write(right, checked, problem)

    def superseded(self) -> CreekError | None:
        """Return the reason to leave this page, if its knowledge base is no longer served."""
        if (served := self.workbench.kb) is None or served is self.kb:
            return None
        return CreekError(
            f"{served.journal.seen.name} has been opened in place of {self.kb.journal.seen.name}, "
            "so this page stores nothing. Copy what you have typed, and reload it."
        )

    @property
    def read_only(self) -> bool:
        """Whether nobody can change this knowledge base."""
        return self.kb.journal.read_only

    def may(self, right: Right) -> bool:
        """Return whether the page should offer what needs this right."""
        return self.person.may(right) and (right == "ask" or not self.read_only)

    def explain_missing(self, right: Right) -> None:
        """If this visit lacks `right`, say why and offer the way on."""
        if self.may(right):
            return
        with ui.element().classes("notice").props("role=note"):
            if not self.person.may(right):
                ui.label(f"Your token may {self.person.right}, but not {right}.")
            else:
                ui.label(f"{self.kb.journal.seen.name} is read-only.")
                if self.person.may("edit"):
                    ui.link("Make a copy that you can change", "/start")


Builder = Callable[[Visit], Awaitable[None] | None]


def page(path: str, title: str) -> Callable[[Builder], Builder]:
    """Declare a page, whose function fills the space under the header."""

    def declare(build: Builder) -> Builder:
        @ui.page(path, title=f"{title} · creek", response_timeout=_BUILD_SECONDS)
        async def visited(request: Request) -> Response | None:
            workbench = workbench_of(request)
            if workbench.kb is None:
                return RedirectResponse("/start")
            visit = Visit(
                person_of(request), workbench.kb, workbench.jobs, request.query_params, workbench
            )
            with frame(request):
                _watch_base(visit)
                try:
                    built = build(visit)
                    if inspect.isawaitable(built):
                        await built
                except CreekError as error:
                    ErrorLine().show(error)
            return None

        return build

    return declare


def _watch_base(visit: Visit) -> None:
    """Say so at the top of the page, once another knowledge base has been opened."""
    notice = ErrorLine()
    ui.timer(_WATCH_SECONDS, lambda: notice.show(visit.superseded()), immediate=False)


def missing(request: Request) -> None:
    """Lay out the page for an unknown address."""
    ui.context.client.status_code = 404
    with frame(request):
        empty("There is no such page", "Check the address, or choose a page above.")


def broken() -> None:
    """Lay out the page that stands in for one that raised."""
    with frame(ui.context.client.request):
        empty("Something went wrong", "The server's log says what. Reload the page to try again.")


def frame(request: Request) -> ui.element:
    """Lay out the header, and return the space under it."""
    kb, person = workbench_of(request).kb, person_of(request)
    ui.on_exception(lambda: toast(CreekError("something went wrong. The server's log says what.")))
    ui.link("Skip to the content", "#content").classes("skip")
    with ui.element("header").classes("masthead"):
        ui.link("creek", "/").classes("brand")
        page_links("Pages", _PAGES if kb else {}, "/" + request.url.path.split("/")[1])
        with ui.element().classes("whereabouts"):
            if kb:
                ui.link(kb.journal.seen.name, "/start").classes("base")
                if kb.journal.read_only:
                    ui.label("read-only").classes("tag")
            with (
                button(person.name, kind="quiet").classes("person").props("icon-right=expand_more")
            ):
                _person_menu(person)
    return ui.element().props("id=content tabindex=-1")


def _person_menu(person: Person) -> None:
    with ui.menu().classes("person-menu"):
        ui.label(f"Your token may {person.right}.").classes("muted small")
        ui.menu_item("The REST API").props('href="/api/docs"')
        leave = f"() => signOut('{signing.SIGN_OUT}')"
        ui.menu_item("Sign out").on("click", js_handler=leave)
