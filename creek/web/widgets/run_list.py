"""The runs of one kind on this server, and the one that is open."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from creek.core.errors import CreekError
from creek.web.jobs import Job, Status
from creek.web.shell import Visit
from creek.web.widgets.basics import box, empty, heading, text
from creek.web.widgets.job_view import job_view
from creek.web.widgets.notices import ErrorLine

_RELIST_SECONDS = 1.0
"""How often the list takes in what others have started, and what has ended."""

_TAGS = {"running": "accent", "done": "good", "failed": "bad"}


class RunList:
    """A form, a panel for the open run, and the list. `show(job)` lays out a result."""

    def __init__(self, visit: Visit, kind: str, show: Callable[[Job], object], advice: str) -> None:
        self._visit, self._kind, self._show = visit, kind, show
        self._open: Job | None = None
        self._entries: dict[Job, _Entry] = {}
        with box("runs"):
            self.form = box("panel stack runs-form", "section")
            self._panel = box("panel stack runs-open", "section")
            self._panel.props("tabindex=-1 aria-label=Result")
            self._list = box("stack tight runs-list", "section")
        with self._panel:
            empty("Nothing has run yet", advice)
        self._open_the_linked()
        ui.timer(_RELIST_SECONDS, self._relist)

    async def start(self, start: Callable[[], Job], problem: ErrorLine) -> None:
        """Start a job and open it; or show why it cannot start."""
        if job := await self._visit.run(start, problem):
            self._go_to(job)

    def _open_the_linked(self) -> None:
        """Open the run in the address; or else the visitor's own latest, or anyone's."""
        jobs, wanted = self._visit.jobs.list(self._kind), self._visit.query.get("run")
        own = [job for job in jobs if job.author == self._visit.person.name]
        chosen = [job for job in jobs if job.key == wanted] if wanted else own or jobs
        if chosen:
            self._lay_out(chosen[0])
        elif wanted:
            with self._panel.clear():
                ErrorLine().show(CreekError("That run is gone. Runs last until the server stops."))

    def _go_to(self, job: Job) -> None:
        ui.navigate.history.replace(f"?run={job.key}")
        ui.run_javascript(f"getHtmlElement({self._panel.id}).focus()")
        self._lay_out(job)

    def _lay_out(self, job: Job) -> None:
        self._open = job
        with self._panel.clear():
            heading(f"Run {job.id}", job.title)
            job_view(self._visit, job, lambda _: self._show(job))
        self._relist()

    def _relist(self) -> None:
        """Bring the list up to date in place. A click on an entry that was replaced is lost."""
        jobs = self._visit.jobs.list(self._kind)
        if jobs and not self._entries:
            with self._list.clear():
                text("h2", "Runs on this server")
                self._column = box("runs-entries")
        for forgotten in self._entries.keys() - set(jobs):
            self._entries.pop(forgotten).delete()
        for job in reversed(jobs):
            if job not in self._entries:
                with self._column:
                    self._entries[job] = _Entry(job).on("click", partial(self._go_to, job))
                self._entries[job].move(target_index=0)
            self._entries[job].show(job.status(), is_open=job is self._open)


class _Entry(ui.element):
    """The button for one run in the list."""

    def __init__(self, job: Job) -> None:
        super().__init__("button")
        self._shown: tuple[str, bool] | None = None
        with self.classes("runs-entry"):
            text("span", f"Run {job.id}", "strong")
            self._byline = text("span", "", "muted small clipped")
            self._state = text("span", "")
            text("span", job.title, "small runs-title")

    def show(self, status: Status, *, is_open: bool) -> None:
        if self._shown == (status.state, is_open):
            return
        self._shown = status.state, is_open
        took = f" · {status.seconds:.0f} s" if status.state == "done" else ""
        self._byline.text = status.author + took
        self._state.text = status.state
        self._state.classes(replace=f"tag {_TAGS.get(status.state, '')}")
        self.props["aria-current"] = is_open
