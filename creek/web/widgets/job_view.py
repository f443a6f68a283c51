"""A job in a page: its progress and Cancel, and then its result or why it has none."""

import inspect
from collections.abc import Callable
from typing import Any

from nicegui import ui

from creek.web.jobs import Job, Status
from creek.web.shell import Visit
from creek.web.widgets.basics import box, button, text
from creek.web.widgets.notices import ErrorLine

POLL_SECONDS = 0.3
"""How often a page looks at a job: often enough for its progress bar to move."""


def job_view(visit: Visit, job: Job, show: Callable[[Any], object]) -> ui.element:
    """Follow `job`. Once it is done, `show(result)`, which may be async, fills the space."""

    async def look() -> None:
        status = job.status()
        if status.state in ("waiting", "running"):
            doing.text, taken.text = _doing(status), f"{status.seconds:.0f} s"
            meter.value = status.done / (status.total or 1)
            meter.props["indeterminate"] = not status.total
            return
        timer.cancel()
        with space.clear():
            if status.state == "failed":
                ErrorLine().show(job.failure)
            elif status.state == "cancelled":
                text("p", "This run was cancelled.", "notice").props("role=status")
            elif inspect.isawaitable(shown := show(job.result)):
                await shown

    with box("stack") as view:
        with box("stack") as space, box("stack tight").set_visibility(job.active):
            with box("cluster"):
                doing = text("span", "", "grow")
                taken = text("span", "", "muted small")
                if job.yields_to(visit.person):
                    button("Cancel", job.cancel)
            meter = ui.linear_progress(0, size="6px", show_value=False)
            meter.props("rounded aria-label=Progress")
        timer = ui.timer(POLL_SECONDS, look)
    return view


def _doing(status: Status) -> str:
    if status.state == "waiting":
        return "Waiting for other runs to end"
    task = status.task or "working"
    steps = f": {status.done:,} of {status.total:,}" if status.total else ""
    return task[0].upper() + task[1:] + steps
