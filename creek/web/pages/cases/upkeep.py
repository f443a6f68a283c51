"""The audit and the test for drift."""

from collections.abc import Sequence
from functools import partial

from nicegui import ui

from creek.cases.retain.drift import Drift
from creek.core.markup import Markup, tag
from creek.core.wording import sentence
from creek.inspection.audit import Audit, Remark
from creek.knowledge_base import KnowledgeBase
from creek.web import runs
from creek.web.jobs import Job
from creek.web.pages.cases.navigation import cases_heading
from creek.web.shell import Visit, page
from creek.web.widgets.address import case_link
from creek.web.widgets.basics import box, button, heading, text
from creek.web.widgets.job_view import job_view

_SHOWN = 200
"""More remarks than this in one list would only make the page slow."""

_MEANINGS = (
    "Their findings point firmly to another diagnosis. Check them first.",
    "No other case is much like them, or a number lies far out. Look for slips.",
    "Answers are weakest here, so more cases would help most.",
    "No other case covers what they do. Keep them.",
    "Another case says much the same.",
)


@page("/cases/upkeep", "Audit and drift")
async def upkeep(visit: Visit) -> None:
    """Test for drift at once, and offer the audit, which takes longer and so runs as a job."""
    cases_heading("/cases/upkeep")
    with box("panel stack"):
        heading("Drift", "Whether the cases retained last differ from those before them.")
        if drift := await visit.run(visit.kb.drift):
            _drift(drift)

    def follow(job: Job) -> None:
        with space.clear():
            job_view(visit, job, lambda audit: _audit(visit, audit, job))

    async def start() -> None:
        once = partial(runs.start_once, visit.jobs, visit.kb, visit.person)
        if job := await visit.run(lambda: once("audit", KnowledgeBase.audit)):
            follow(job)

    with box("panel stack"):
        with heading("Audit", "Puts each case to all the others, and changes nothing."):
            button("Run the audit", start, "primary")
        space = box("stack optional")
    for job in visit.jobs.list("audit")[:1]:
        follow(job)


def _drift(drift: Drift) -> None:
    text("p", sentence(drift.headline), "notice warn" if drift.flagged else "")
    for shift in drift.shifts:
        text("p", str(shift))


def _audit(visit: Visit, audit: Audit, job: Job) -> None:
    text("p", audit.headline)
    if job.revision != visit.kb.journal.seen.revision:
        text("p", "There have been changes since this audit. Run it again.", "notice warn")
    for (title, remarks), meaning in zip(audit.sections.items(), _MEANINGS, strict=True):
        of_cases = remarks is not audit.thin_regions
        count = tag("span", f"{len(remarks):,}", class_="tag")
        summary = tag("summary", tag("b", title.capitalize()), " ", count, " ", meaning)
        listed = tag("details", summary, _remarks(remarks, of_cases), class_="cases-remarks")
        ui.html(listed, sanitize=False)  # `tag` has escaped every name.


def _remarks(remarks: Sequence[Remark], of_cases: bool) -> Markup:
    def row(remark: Remark) -> Markup:
        subject = remark.subject
        named = tag("a", subject, href=case_link(subject)) if of_cases else subject
        return tag("tr", tag("td", named), tag("td", remark.reason))

    table = tag("table", *map(row, remarks[:_SHOWN]), class_="table")
    note = "" if remarks else "There are none."
    if len(remarks) > _SHOWN:
        note = f"These are the first {_SHOWN}. Mend some, and run the audit again."
    return tag("div", table, tag("p", note, class_="muted small"))
