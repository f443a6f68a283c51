"""The runs of one kind on this server, and the one that is open."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from creek.core.errors import CreekError
from creek.web.jobs import Job, Status
from creek.web.shell import Visit
from creek.web.widgets.basics import box, empty, heading, text
from creek.web.widgets.job_view import BETWEEN_LOOKS, job_view
from creek.web.widgets.notices import ErrorLine

_TAGS = {"running": "accent", "done": "good", "failed": "bad"}


class RunList:
    """A form, a panel for the open run, and the list. `show(job)` lays out a result."""

    def __init__(self, visit: Visit, kind: str, show: Callable[[Job], object], advice: str) -> None:
        self._visit, self._kind, self._show = visit, kind, show
        self._open: Job | None = None
        self._listed: list[tuple[int, str, bool]] = []
        with box("runs"):
            self.form = box("panel stack runs-form", "section")
            self._panel = box("panel stack runs-open", "section")
            self._panel.props("tabindex=-1 aria-label=Result")
            self._list = box("stack tight runs-list", "section")
        with self._panel:
            empty("Nothing has run yet", advice)
        self._open_the_linked()
        ui.timer(3 * BETWEEN_LOOKS, self._relist)

    async def start(self, start: Callable[[], Job], problem: ErrorLine) -> None:
        """Start a job and open it; or show why it cannot start."""
        if job := await self._visit.run(start, problem):
            self._go_to(job)

    def _open_the_linked(self) -> None:
        """The run in the address; or else the visitor's own latest, or anyone's."""
        jobs, wanted = self._visit.jobs.list(self._kind), self._visit.query.get("run")
        own = [job for job in jobs if job.author == self._visit.person.name]
        chosen = [job for job in jobs if str(job.id) == wanted] if wanted else own or jobs
        if chosen:
            self._lay_out(chosen[0])
        elif wanted:
            with self._panel.clear():
                ErrorLine().show(CreekError("That run is gone. Runs last until the server stops."))

    def _go_to(self, job: Job) -> None:
        ui.navigate.history.replace(f"?run={job.id}")
        ui.run_javascript(f"getHtmlElement({self._panel.id}).focus()")
        self._lay_out(job)

    def _lay_out(self, job: Job) -> None:
        self._open = job
        with self._panel.clear():
            heading(f"Run {job.id}", job.title)
            job_view(self._visit, job, lambda _: self._show(job))
        self._relist()

    def _relist(self) -> None:
        jobs = self._visit.jobs.list(self._kind)
        listed = [(job.id, str(job.state), job is self._open) for job in jobs]
        if listed != self._listed:
            self._listed = listed
            with self._list.clear():
                text("h2", "Runs on this server")
                with box("runs-entries"):
                    for job in jobs:
                        entry = _entry(job.status()).on("click", partial(self._go_to, job))
                        entry.props["aria-current"] = job is self._open


def _entry(status: Status) -> ui.element:
    with box("runs-entry", "button") as entry:
        text("span", f"Run {status.id}", "strong")
        took = f" · {status.seconds:.0f} s" * (status.state == "done")
        text("span", status.author + took, "muted small clipped")
        text("span", status.state, f"tag {_TAGS.get(status.state, '')}")
        text("span", status.title, "small runs-title")
    return entry
