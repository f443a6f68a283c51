"""The audit and the test for drift."""

from collections.abc import Sequence
from functools import partial

from creek.cases.model.snapshot import Snapshot
from creek.cases.retain.drift import Drift
from creek.core.markup import Markup, tag
from creek.core.wording import sentence
from creek.inspection.audit import Audit, Remark, dismissed_rows
from creek.knowledge_base import KnowledgeBase
from creek.web import runs
from creek.web.jobs import Job
from creek.web.pages.cases.navigation import cases_heading
from creek.web.shell import Visit, page
from creek.web.widgets.address import case_link
from creek.web.widgets.basics import box, button, heading, text
from creek.web.widgets.job_view import job_view
from creek.web.widgets.live import Live, act
from creek.web.widgets.notices import toast

_SHOWN = 200
"""More remarks than this in one list would only make the page slow."""

_LISTS = (
    ("Their findings point firmly to another diagnosis. Check them first.", "flags"),
    ("No other case is much like them, or a number lies far out. Look for slips.", "flags"),
    ("Answers are weakest here, so more cases would help most.", "regions"),
    ("No other case covers what they do. Keep them.", "cases"),
    ("Another case says much the same.", "cases"),
)
"""What each of the audit's lists means, and what it holds. Flags can be dismissed."""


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


async def _audit(visit: Visit, audit: Audit, job: Job) -> None:
    async def dismiss(id_: str) -> None:
        work = partial(visit.kb.edit.dismiss_flags, id_, author=visit.person.name)
        if await visit.write("edit", work):
            toast(f"Case {id_} is not doubted again unless it changes.")
            await show()

    async def show() -> None:
        if shown := await visit.run(lambda: _lists(audit, visit.kb.snapshot, visit.may("edit"))):
            lists.show(*shown)

    text("p", audit.headline)
    if job.revision != visit.kb.journal.seen.revision:
        text("p", "There have been changes since this audit. Run it again.", "notice warn")
    lists = Live({"dismiss": dismiss}).classes("stack")
    await show()


def _lists(audit: Audit, snapshot: Snapshot, may_dismiss: bool) -> list[Markup]:
    """Return a fold for each list, without the flags that were dismissed since the audit."""
    dismissed, folds = {snapshot.cases.ids[row] for row in dismissed_rows(snapshot)}, []
    for (title, remarks), (meaning, kind) in zip(audit.sections.items(), _LISTS, strict=True):
        left = [r for r in remarks if kind != "flags" or r.subject not in dismissed]
        count = tag("span", f"{len(left):,}", class_="tag")
        summary = tag("summary", tag("b", title.capitalize()), " ", count, " ", meaning)
        table = _remarks(left, kind != "regions", may_dismiss and kind == "flags")
        folds.append(tag("details", summary, table, class_="cases-remarks", data_key=title))
    return folds


def _remarks(remarks: Sequence[Remark], of_cases: bool, may_dismiss: bool) -> Markup:
    def row(remark: Remark) -> Markup:
        subject = remark.subject
        cells = [tag("a", subject, href=case_link(subject)) if of_cases else subject, remark.reason]
        if may_dismiss:
            label = f"Dismiss {subject}"
            cells.append(act("dismiss", subject, "Dismiss", class_="pill", aria_label=label))
        return tag("tr", *(tag("td", cell) for cell in cells))

    table = tag("table", *map(row, remarks[:_SHOWN]), class_="table")
    note = "" if remarks else "There are none."
    if len(remarks) > _SHOWN:
        note = f"These are the first {_SHOWN}. Mend some, and run the audit again."
    return tag("div", table, tag("p", note, class_="muted small"))
