"""From an uploaded file, by way of a preview of its columns, to a knowledge base."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from nicegui import ui

import creek
from creek.cases.model.narratives import NO_ENCODER
from creek.cases.model.plan import Plan
from creek.core import progress
from creek.core.errors import CreekError
from creek.core.names import listed
from creek.core.wording import counted
from creek.inspection.columns import Columns, columns, proposed_plan
from creek.inspection.info import AttributeSummary, OutcomeSummary
from creek.interchange.foreign import is_table
from creek.interchange.locate import shipped_domains
from creek.knowledge_base import KnowledgeBase
from creek.warehouse.options import ReadOptions
from creek.warehouse.raw import brief
from creek.warehouse.reader import raw_table
from creek.web.dialect import in_page_words
from creek.web.shell import Caller
from creek.web.widgets.basics import box, button, fold, heading, text
from creek.web.widgets.notices import ErrorLine, note
from creek.web.widgets.reading import Reading
from creek.web.widgets.tables import table
from creek.web.widgets.uploads import TABLE_FORMATS, table_button
from creek.web.workbench import Workbench

T = TypeVar("T")

_FEW = 5
"""A list of up to this many notes or columns starts unfolded."""

_SET_APART = 15
"""Up to this many columns that are left out are shown, with their reasons, unasked."""

_EXAMPLES = 3
"""This many of a column's values fit in a cell of the preview."""

_STATUS_INTERVAL = 0.2
"""Seconds between updates of the line of progress."""

_MOST_OUTCOMES = 50
"""An outcome in free text has thousands of values, and the commonest are the ones to settle."""
_ROLES = {
    "diagnosis": ("Diagnosis", "What turned out to be wrong; for levels, the broadest first"),
    "id": ("Id", "Names each case; without it, they are numbered"),
    "text": ("Narrative", "Free text to match words against"),
    "solution": ("Solution", "What was done about it"),
    "outcome": ("Outcome", "Whether that worked"),
    "asset": ("Asset", "The machine; for site, system and unit, the broadest first"),
    "date": ("Date", "With the asset, it shows which repairs lasted"),
    "cost": ("Cost", "What the job cost"),
    "show": ("Show", "What tells a case in a list; by default, its asset and date"),
    "findings": ("Findings", "Leave empty to have them chosen for you"),
    "exclude": ("Exclude", "Neither matched nor put in a report"),
}
_ONE_COLUMN = ("id", "outcome", "date", "cost")
_WORDS = {
    "unknown": ("Not recorded", "Type any more placeholders, such as “see notes”"),
    "worked": ("Worked", "Outcomes that mean that the repair worked"),
    "failed": ("Failed", "Outcomes that mean that the repair failed"),
}


class Building:
    """The panel that takes an upload and the roles of its columns, and previews the result."""

    def __init__(
        self, workbench: Workbench, caller: Caller, serve: Callable[[KnowledgeBase], None]
    ) -> None:
        self._workbench, self._caller, self._serve = workbench, caller, serve
        self._file, self._task, self._turn = Path(), "", object()
        ui.context.client.on_delete(self._leave)
        with heading(
            "Build one from your records", f"A row for each past failure: {TABLE_FORMATS}."
        ):
            table_button(self._received)
        self._choices = box("stack")
        self._problem: ErrorLine = ErrorLine()
        self._settling = box("fields")
        with box("cluster") as self._actions:
            self._build_button = button("Build", self._build, "primary")
            self._stop_button = button("Stop", self._interrupt, "quiet")
            self._again_button = button("Preview again", self._preview, "quiet")
            self._status = text("span", "", "muted").props("role=status")
        self._shown = box("stack")
        self._actions.visible = False
        ui.timer(_STATUS_INTERVAL, lambda: self._status.set_text(self._task))

    async def _received(self, file: Path) -> None:
        """Start afresh with a new upload, since one file's options could misread the next."""
        self._file, self._domains = file, shipped_domains()
        self._has_proposed = False
        self._settling.clear()
        self._shown.clear()
        with self._choices.clear():
            text("h3", file.name)
            self._proposal = text("p", "", "notice optional")
            with box("fields"):
                self._roles = {role: self._chooser(role) for role in _ROLES}
                self._words = {name: self._word_list(name) for name in _WORDS}
                self._domain = ui.select([*self._domains], label="Expert's net", clearable=True)
                self._domain.props["hint"] = "An example's net, or a table of your own"
                self._domain.on_value_change(self._preview)
            with box("cluster"):
                table_button(self._received_domain, "Add your codes")
                text("span", "A list of failure codes, a troubleshooting table or an FMEA", "muted")
            # A page never names a model or a folder: whoever runs the server chooses it.
            self._meaning = ui.checkbox("Match narratives by meaning too", value=True)
            self._join_rows = ui.checkbox("Rows that share an id are one job")
            self._join_rows.on_value_change(self._preview)
            self._reading = Reading(self._preview)
        await self._preview()

    async def _received_domain(self, file: Path) -> None:
        """Offer an uploaded table as the expert's net, and choose it."""
        if not is_table(file):
            self._problem.show(CreekError(f"{file.name} is no CSV file or workbook. Choose one."))
            return
        self._domains[file.name] = file
        is_chosen = self._domain.value == file.name
        self._domain.set_options([*self._domains], value=file.name)
        if is_chosen:  # The name is the same, but the file is new.
            await self._preview()

    def _chooser(self, role: str) -> ui.select:
        label, hint = _ROLES[role]
        several = role not in _ONE_COLUMN
        select = ui.select([], label=label, with_input=True, multiple=several, clearable=True)
        select.props.update({"hint": hint, "use-chips": several})
        return select.on_value_change(self._preview)

    def _word_list(self, name: str) -> ui.select:
        label, hint = _WORDS[name]
        select = ui.select([], label=label, multiple=True, new_value_mode="add-unique")
        select.props.update({"hint": hint, "use-chips": True})
        return select.on_value_change(self._preview)

    def _plan(self) -> dict[str, Any]:
        chosen = {**self._roles, **self._words, "join_rows": self._join_rows}
        return {name: select.value for name, select in chosen.items() if select.value}

    def _offer(self, outcomes: Sequence[OutcomeSummary]) -> None:
        """Let the file's own outcomes be picked as having worked or failed."""
        offered = [summary.outcome for summary in outcomes[:_MOST_OUTCOMES]]
        for select in (self._words["worked"], self._words["failed"]):
            select.set_options(list(dict.fromkeys([*offered, *select.value])))

    async def _preview(self) -> None:
        """Preview the build. The columns can be chosen once known, even if the rest is refused."""
        file, reading = self._file, self._reading.options()
        raw = await self._work(lambda: raw_table(file, ReadOptions(**reading), ()))
        if raw is None:
            return
        for select in self._roles.values():
            select.set_options([header for header in dict.fromkeys(raw.headers) if header])
        if not self._has_proposed:
            proposed = await self._work(lambda: proposed_plan(file, ReadOptions(**reading)))
            if proposed is None:
                return
            self._propose(proposed)
        plan, domain = Plan(**self._plan()), self._domains.get(self._domain.value)

        def reading_columns() -> Columns:
            expert = creek.init(source=domain).snapshot if domain else None
            return columns(file, plan, ReadOptions(**reading), expert)

        if read := await self._work(reading_columns):
            with self._shown.clear():
                _show(read)
            self._offer(read.outcomes)
            self._build_button.enable()

    def _propose(self, plan: Plan) -> None:
        """Fill in the roles that are plain, once for a file. What the person chose stays."""
        self._has_proposed = True
        chosen = {name for select in self._roles.values() for name in listed(select.value)}
        filled = []
        for role, select in self._roles.items():
            proposed = listed(getattr(plan, role))
            # A column with no header, or with a repeated one, is not among the options.
            if proposed and not select.value and {*proposed} <= {*select.options} - chosen:
                select.value = getattr(plan, role)
                filled.append(_ROLES[role][0].lower())
        if filled:
            self._proposal.text = (
                f"Proposed from the file: {', '.join(filled)}. Change any that is wrong."
            )

    async def _build(self) -> None:
        file, options = self._file, self._plan() | self._reading.options()
        options["domain"] = self._domains.get(self._domain.value)
        options["encoder"] = None if self._meaning.value else NO_ENCODER

        def build() -> KnowledgeBase:
            return creek.build(file, path=self._workbench.free_path(file.stem), **options)

        if kb := await self._work(build):
            self._serve(kb)
        else:
            self._build_button.enable()

    async def _work(self, work: Callable[[], T]) -> T | None:
        """Run `work` and show its progress. Stop, newer work or leaving the page ends it."""
        turn = self._begin("starting")

        def listener(task: str, done: int, total: int | None) -> None:
            if self._turn is not turn:
                raise CreekError("Stopped. Nothing was saved.")
            self._task = f"{task} {done:,} of {total:,}…" if total else f"{task}…"

        def watched() -> T:
            self._caller.person.require("edit")
            with progress.listening(listener):
                return work()

        try:
            result = await self._caller.run(watched, self._problem, latest="work")
        finally:
            if self._turn is turn:
                self._stop()
        if error := self._problem.error:
            self._reading.offer(error, self._settling)
        return result

    def _begin(self, task: str) -> object:
        self._task, self._turn = f"{task}…", object()
        self._problem.show(None)
        self._actions.visible = self._stop_button.visible = True
        self._again_button.visible = False
        self._build_button.disable()
        return self._turn

    def _interrupt(self) -> None:
        """Stop the work, and offer both ways on, since a build needs no preview."""
        self._stop()
        self._again_button.visible = True
        self._build_button.enable()

    def _stop(self) -> None:
        self._task, self._turn = "", object()
        self._stop_button.visible = False

    def _leave(self) -> None:
        self._turn = object()


def _show(read: Columns) -> None:
    if not any(column.role == "diagnosis" for column in read.used):
        advice = "Choose the diagnosis above. Without one, creek finds similar cases but no causes."
        text("p", advice, "notice")
    heading(f"{counted(read.cases, 'case')}, as they will be read", level=3)
    if notes := read.notes:
        with fold(f"{counted(len(notes), 'note')} on how it was read", is_open=len(notes) <= _FEW):
            for remark in notes:
                note(remark, "small")
    if read.outcomes:
        _outcomes(read.outcomes)
    if left_out := read.left_out:
        title = f"{counted(len(left_out), 'column')} left out of matching"
        with fold(title, is_open=len(left_out) <= _SET_APART):
            _columns(left_out, read.cases, "Why", lambda column: in_page_words(column.note))
    with fold(f"{counted(len(read.used), 'column')} in use", is_open=True):
        _columns(read.used, read.cases, "Used as", _use)


def _use(column: AttributeSummary) -> str:
    return f"{column.role}, never asked: known afterwards" if column.afterwards else column.role


def _outcomes(outcomes: Sequence[OutcomeSummary]) -> None:
    with fold(f"{counted(len(outcomes), 'outcome')}", is_open=True):
        rows = ((o.outcome, o.meaning, f"{o.cases:,}") for o in outcomes[:_MOST_OUTCOMES])
        table(["Outcome", "Read as", "Cases"], rows)
        if any(outcome.verdict == "unclear" for outcome in outcomes):
            advice = (
                "A repair whose outcome is not understood is not offered as one that worked. "
                "Settle it under “Worked” or “Failed” above."
            )
            text("p", advice, "notice")


def _columns(
    shown: Sequence[AttributeSummary], cases: int, title: str, fate: Callable[[Any], str]
) -> None:
    rows = (
        (
            c.name,
            fate(c),
            c.kind,
            f"{c.filled / cases:.0%}",
            " · ".join(map(brief, c.values[:_EXAMPLES])),
        )
        for c in shown
    )
    table(["Column", title, "Read as", "Filled", "Examples"], rows).classes("start-columns")
