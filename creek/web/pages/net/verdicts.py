"""The net against the cases: a verdict on each link, with its counts and its mend."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from nicegui import ui

from creek.core.wording import counted
from creek.editing import accepting
from creek.knowledge_base import KnowledgeBase
from creek.views.graphs.surroundings import LOOKS
from creek.web import runs
from creek.web.jobs import Job
from creek.web.pages.net import forms
from creek.web.pages.net.page_state import PageState, concept_link
from creek.web.widgets.basics import bar, box, button, empty, fold, heading, percent, text
from creek.web.widgets.job_view import job_view
from creek.web.widgets.notices import ErrorLine, note
from creek.web.widgets.tables import table
from creek.web.widgets.unfolding import unfolding

if TYPE_CHECKING:
    from creek.bn_bridge.validation.report import Validation
    from creek.bn_bridge.validation.verdicts import ArcCheck, Verdict

_KIND = "validation"

_FIRST_ARCS = 10
"""So many links are drawn at once; the rest unfold on request."""

_MEANINGS: dict[Verdict, str] = {
    "contradicted": "The net states these, but the effect is no likelier with the cause.",
    "wrong strength": "These hold, but are clearly stronger or weaker than the net says.",
    "missing": "These go together in the cases, and no path in the net joins them.",
    "not decidable": "The cases are too few, or do not record one of the ends.",
    "supported": "The cases bear these out.",
}


class VerdictsPanel:
    """The Validation tab. It runs a job, whose report also marks the links in the graph."""

    def __init__(self, desk: PageState) -> None:
        self._desk, self._revision = desk, 0
        self._chosen: Verdict | None = None
        hint = "Hold each causal link against the cases. The verdicts then mark the graph too."
        with box("panel stack"):
            with heading("Validation", hint):
                self._start = button("Validate the net", self._validate, "primary")
            self._problem = ErrorLine()
            self._progress = box("net-progress")
            self._report = box("stack net-progress")
        if done := [job for job in desk.visit.jobs.list(_KIND) if job.state == "done"]:
            self._take(done[0])
        if running := [job for job in desk.visit.jobs.list(_KIND) if job.active]:
            self._follow(running[0])

    async def draw(self) -> None:
        """Draw the latest report, if there is one."""
        report = self._desk.report
        self._start.visible = bool(len(self._desk.snapshot.cases))
        with self._report.clear():
            if not self._start.visible:
                with empty("No cases yet", "The net can only be held against recorded cases."):
                    ui.link("Go to Cases", "/cases")
                return
            if report is None:
                return
            if self._revision != self._desk.snapshot.revision:
                text("p", "There have been changes since. Validate again.", "notice warn")
            if not report.arcs:
                text("p", "The net has no causal link to test. Add one under Concepts.", "muted")
                return
            self._tally(report)
            self._listed = box("stack")
            self._choose(report, self._chosen or report.arcs[0].verdict)
            _small_print(report)

    async def _validate(self) -> None:
        visit = self._desk.visit
        once = partial(runs.start_once, visit.jobs, visit.kb, visit.person)
        if job := await visit.run(lambda: once(_KIND, KnowledgeBase.validate), self._problem):
            self._follow(job)

    def _follow(self, job: Job) -> None:
        with self._progress.clear():
            job_view(self._desk.visit, job, lambda _: self._arrived(job))

    async def _arrived(self, job: Job) -> None:
        self._take(job)
        self._desk.marked = True
        await self._desk.refresh()

    def _take(self, job: Job) -> None:
        self._desk.report, self._revision = job.result, job.revision or 0
        self._start.text = "Validate again"

    def _tally(self, report: Validation) -> None:
        self._tiles = {}
        with box("net-tally").props("role=group aria-label=Verdicts"):
            for verdict, (mark, colour) in LOOKS.items():
                tile = button("", partial(self._choose, report, verdict))
                with tile.style(f"--verdict: {colour}"):
                    text("span", f"{report.tally[verdict]:,} ", "net-figure")
                    text("span", f"{mark} {verdict}")
                self._tiles[verdict] = tile

    def _choose(self, report: Validation, chosen: Verdict) -> None:
        self._chosen = chosen
        for verdict, tile in self._tiles.items():
            tile.props["aria-pressed"] = str(verdict == chosen).lower()
        with self._listed.clear():
            found, against = report.with_verdict(chosen), counted(report.cases, "case")
            text("p", f"Against {against}. {_MEANINGS[chosen] if found else 'None.'}", "muted")
            arcs(self._desk, found)


def verdict_tag(verdict: Verdict, *, brief: bool = False) -> None:
    """Draw a verdict's mark in its colour, and unless `brief` its name."""
    mark, colour = LOOKS[verdict]
    with box("net-verdict", "span").style(f"color: {colour}") as tag:
        tag.props["title"] = verdict
        text("span", f"{mark} ").props("aria-hidden=true")
        text("span", verdict, "unseen" if brief else "")


def arcs(desk: PageState, checks: Sequence[ArcCheck]) -> None:
    """Draw each link with its verdict, its counts and the edit that would mend it."""
    unfolding(checks, partial(_arc, desk), "net-arcs", _FIRST_ARCS)


def _arc(desk: PageState, arc: ArcCheck) -> None:
    with box("stack tight"):
        with box():
            concept_link(arc.source).classes("strong")
            text("span", f" {arc.relation} ")
            concept_link(arc.target).classes("strong")
            for place, name in enumerate(arc.through):
                text("span", ", " if place else " through ", "muted")
                concept_link(name)
        with box("small muted"):
            verdict_tag(arc.verdict)
            text("span", f": {arc.reason}.")
        if desk.visit.may("edit"):
            _mend(desk, arc)
    if counts := arc.counts:
        with box("stack tight small"):
            sides = {
                "with": (counts.both, counts.with_cause),
                "without": (counts.effect_alone, counts.without_cause),
            }
            for side, (some, all_) in sides.items():
                share = some / max(all_, 1)
                label = f"{arc.target}, {side} {arc.source}"
                bar(label, share, f"{some:,} of {all_:,} ({percent(share)})")


def _mend(desk: PageState, arc: ArcCheck) -> None:
    """Offer the edit that mends a link, until it is made or something that it names is gone."""
    snapshot, proposal = desk.snapshot, arc.proposal
    if proposal is None or accepting.holds(snapshot, proposal):
        return
    new = next(iter(proposal.set_relations), None)
    subject, relation, object_ = new.key if new else proposal.remove_relations[0]
    if {subject, object_} <= snapshot.net.concepts.keys():
        ends = snapshot.net.name(subject), relation, snapshot.net.name(object_)
        form = (
            partial(forms.strength, desk, *ends, new.strength)
            if new
            else partial(forms.unlink, desk, *ends)
        )
        button(f"Mend: {proposal.summary}", form, "quiet").classes("net-mend")


def _small_print(report: Validation) -> None:
    with box("stack tight"):
        for caveat in report.caveats:
            note(caveat)
    if report.fragments:
        rows = (
            [f.centre, f.effects, f.cases, f.structure.verdict, f.strengths.verdict]
            for f in report.fragments
        )
        with fold("Whole fragments: each concept with all its causes and effects"):
            table(["Around", "Effects", "Cases", "Structure", "Strengths"], rows).classes("small")
