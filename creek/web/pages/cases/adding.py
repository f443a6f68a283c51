"""Adding cases from an uploaded file: a dry run first, and then the same for real."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from nicegui import ui

from creek.cases.retain.receipt import Receipt
from creek.core.wording import counted
from creek.web.pages.cases.navigation import cases_heading
from creek.web.people import Right
from creek.web.shell import Visit, page
from creek.web.widgets.basics import box, button, heading, text
from creek.web.widgets.notices import ErrorLine, waiting
from creek.web.widgets.reading import Reading
from creek.web.widgets.receipt import receipt_view
from creek.web.widgets.undoing import undo_button
from creek.web.widgets.uploads import TABLE_FORMATS, table_button

_ADVICE = (
    f"A row for each case, and the columns named as in a download: {TABLE_FORMATS}. "
    "You see what it would store first."
)
_REPLACE = "Replace stored cases that have the same id, whole"
_REPEATS = "All new: store rows without an id even if a stored case equals them"


@page("/cases/add", "Add cases")
def add(visit: Visit) -> None:
    """Show the Add cases page, which stores nothing until a dry run's receipt has been seen."""
    cases_heading("/cases/add")
    if visit.may("retain"):
        _Adding(visit)
    visit.explain_missing("retain")


class _Adding:
    def __init__(self, visit: Visit) -> None:
        self.visit, self.file = visit, Path()
        with box("panel stack"):
            with heading("Add cases from a file", _ADVICE):
                table_button(self.received)
            with box("stack tight").set_visibility(False) as self.options:
                self.name = text("h3", "")
                self.replace = ui.checkbox(_REPLACE, on_change=self._ticked).props("dense")
                self.replace.visible = visit.may("edit")
                self.repeats = ui.checkbox(_REPEATS, on_change=self._ticked).props("dense")
                self.reading = Reading(self.preview)
            self.problem = ErrorLine()
            self.settling = box("fields optional")
        self.outcome = box("panel stack optional")

    async def received(self, file: Path) -> None:
        self.options.visible = False  # So that clearing the ticks previews nothing.
        self.replace.value = self.repeats.value = False
        self.file, self.name.text, self.options.visible = file, file.name, True
        await self.preview()

    def _ticked(self) -> Awaitable[None] | None:
        return self.preview() if self.options.visible else None

    async def preview(self) -> None:
        options = {
            "replace": self.replace.value,
            "repeats": self.repeats.value,
            **self.reading.options(),
        }
        retain = partial(self.visit.kb.retain, self.file, author=self.visit.person.name, **options)
        self._wait("Reading the file")
        receipt = await self.visit.run(partial(retain, dry_run=True), self.problem, latest="try")
        self._show(receipt)
        if receipt and receipt.cases:
            with self.outcome, box("cluster"):
                label = f"Retain {counted(len(receipt.cases), 'case')}"
                button(label, partial(self.retain, retain, options["replace"]), "primary")

    async def retain(self, retain: Callable[[], Receipt], replaces: bool) -> None:
        if not self.options.visible:  # A second click, while the first is under way.
            return
        self.options.visible = False
        right: Right = "edit" if replaces else "retain"
        with self.outcome:
            self._wait("Retaining")
            receipt = await self.visit.write(right, retain, self.problem)
        self.options.visible = receipt is None
        self._show(receipt)
        if receipt and receipt.cases:
            with self.outcome, box("cluster"):
                undo_button(self.visit, right, receipt.revision, partial(self.received, self.file))

    def _wait(self, doing: str) -> None:
        self.problem.show(None)
        with self.outcome.clear():
            waiting(doing)

    def _show(self, receipt: Receipt | None) -> None:
        if receipt:
            with self.outcome.clear():
                receipt_view(receipt)
        elif error := self.problem.error:
            self.outcome.clear()
            self.reading.offer(error, self.settling)
