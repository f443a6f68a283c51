"""The form that starts a miner. Its fields are the miner's options that have a control."""

from functools import partial
from typing import Any

from nicegui import ui

from creek.cases.model.snapshot import Snapshot
from creek.discovery.finds import FINDERS, MinerRun
from creek.web import runs
from creek.web.pages.models.finds import FindsView
from creek.web.shell import Visit
from creek.web.widgets.basics import box, button, text
from creek.web.widgets.notices import ErrorLine
from creek.web.widgets.run_list import RunList

_ADVICE = "Choose a miner and run it. Then browse what it finds, and propose what you trust."
_LONGEST_NARROW = 12
"""A field with a longer choice than this many letters takes the form's whole width."""


async def mining_view(visit: Visit) -> None:
    """Show the form, beside the open run."""
    if (snapshot := await visit.run(lambda: visit.kb.snapshot)) is None:
        return

    async def start() -> None:
        work = partial(runs.start_miner, visit.jobs, visit.kb, visit.person, form.run())
        await run_list.start(work, problem)

    run_list = RunList(visit, runs.MINER, lambda job: FindsView(visit, job), _ADVICE)
    with run_list.form:
        text("h2", "Run a miner")
        form = _Form(snapshot)
        problem = ErrorLine()
        button("Run", start, "primary", "play_arrow")


class _Form:
    """The choice of a miner, and that miner's fields."""

    def __init__(self, snapshot: Snapshot) -> None:
        diagnosis, matched = snapshot.schema.diagnosis, snapshot.schema.matched
        symbols = [attribute for attribute in matched if attribute.kind == "symbol"]
        self._decisions = [a.name for a in (diagnosis, *symbols) if a]
        self._fields: dict[str, ui.select] = {}
        self._chosen: dict[str, Any] = {}
        """By label, what the user has set. It stays when another miner has the same control."""
        titles = {name: finder.title for name, finder in FINDERS.items()}
        self._miner = ui.select(titles, label="Miner", value="rules", on_change=self._lay_out)
        self._summary = text("p", "", "muted small")
        self._box = box("runs-fields")
        has_concepts = any(attribute.values for attribute in matched)
        self._named = ui.checkbox("Only what can join the net", value=has_concepts)
        with self._named.props("dense"):
            ui.tooltip("Named values only: no ranges of numbers, and no “anything but”.")
        self._lay_out()

    def run(self) -> MinerRun:
        """Return what the form asks for."""
        finder = FINDERS[self._miner.value]
        options = finder.options(**{name: field.value for name, field in self._fields.items()})
        return MinerRun(self._miner.value, options, finder.can_be_named and bool(self._named.value))

    def _lay_out(self) -> None:
        finder = FINDERS[self._miner.value]
        self._summary.text, self._named.visible = finder.summary, finder.can_be_named
        self._fields = {}
        with self._box.clear():
            for parameter in finder.options.parameters():
                if (control := parameter.control) is None:
                    continue
                if control.choices is None:
                    choices = {name: name for name in self._decisions}
                    field = self._select(control.label, choices, next(iter(choices), None))
                else:
                    field = self._select(control.label, dict(control.choices), parameter.default)
                if (
                    control.choices is None
                    or max(map(len, control.choices.values())) > _LONGEST_NARROW
                ):
                    field.classes("wide")
                self._fields[parameter.name] = field
        self._box.visible = bool(self._fields)

    def _select(self, label: str, choices: dict[Any, str], default: Any) -> ui.select:
        field = ui.select(choices, label=label, value=self._chosen.get(label, default))
        return field.on_value_change(lambda event: self._chosen.update({label: event.value}))
