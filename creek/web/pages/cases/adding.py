"""Adding cases from an uploaded file: a dry run first, and then the same for real."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from nicegui import events, ui

from creek.cases.retain.receipt import Receipt
from creek.errors import CreekError
from creek.web.limits import UPLOAD_BYTES
from creek.web.pages.cases.navigation import cases_heading
from creek.web.pages.start.building import SUFFIXES
from creek.web.pages.start.reading import Reading, in_page_words
from creek.web.shell import Visit, page
from creek.web.widgets.basics import box, button, heading, text
from creek.web.widgets.notices import Problem
from creek.web.widgets.receipt import receipt_view
from creek.web.workbench import plain_name
from creek.wording import counted

_ADVICE = (
    f"CSV, Excel, Parquet, ARFF or JSON, up to {UPLOAD_BYTES / 1e6:g} MB, with a row for each case "
    "and the columns named as in an export."
)
_REPLACE = "Replace stored cases that have the same id"


@page("/cases/add", "Add cases")
def add(visit: Visit) -> None:
    """Nothing is stored until the receipt of a dry run has been seen."""
    cases_heading("/cases/add")
    if visit.may("retain"):
        _Adding(visit)
    visit.explain_missing("retain")


class _Adding:
    def __init__(self, visit: Visit) -> None:
        self.visit, self.file = visit, Path()
        self.folder = tempfile.TemporaryDirectory(prefix="creek-upload-")
        ui.context.client.on_delete(self.folder.cleanup)
        with box("panel stack"):
            self._chooser()
            with box("stack tight").set_visibility(False) as self.options:
                self.name = text("h3", "")
                self.replace = ui.checkbox(_REPLACE, on_change=self.try_it).props("dense")
                self.replace.visible = visit.may("edit")
                self.reading = Reading(self.try_it)
            self.problem = Problem()
            self.settling = box("fields cases-optional")
        self.outcome = box("panel stack cases-optional")

    def _chooser(self) -> None:
        self.upload = ui.upload(
            auto_upload=True,
            max_file_size=UPLOAD_BYTES,
            on_upload=self.received,
            on_rejected=self.refuse,
        )
        self.upload.classes("cases-upload").props(f"accept={','.join(SUFFIXES)}")
        pick = f"() => getElement({self.upload.id}).$refs.qRef.pickFiles()"
        with heading("Add cases from a file", f"{_ADVICE} You see what it would store first."):
            button("Choose a file", icon="upload_file").on("click", js_handler=pick)

    def refuse(self) -> None:
        self.problem.show(CreekError(f"Choose another file: {_ADVICE}"))

    async def received(self, upload: events.UploadEventArguments) -> None:
        self.upload.reset()
        given = Path(upload.file.name)
        if given.suffix.lower() not in SUFFIXES:
            self.refuse()
            return
        self.outcome.clear()
        self.file = Path(self.folder.name, plain_name(given.stem) + given.suffix.lower())
        await upload.file.save(self.file)
        self.name.text, self.options.visible = self.file.name, True
        await self.try_it()

    async def try_it(self) -> None:
        options = {"replace": self.replace.value, **self.reading.options()}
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
        with self.outcome:
            self._wait("Retaining")
            receipt = await self.visit.write("edit" if replaces else "retain", retain, self.problem)
        self.options.visible = receipt is None
        self._show(receipt)

    def _wait(self, doing: str) -> None:
        self.problem.show(None)
        with self.outcome.clear(), box("cluster muted"):
            ui.spinner()
            text("span", f"{doing}…")

    def _show(self, receipt: Receipt | None) -> None:
        if receipt:
            with self.outcome.clear():
                receipt_view(receipt)
        elif error := self.problem.error:
            self.outcome.clear()
            self.reading.offer(str(error), self.settling)
            self.problem.text = in_page_words(
                str(error).replace("pass --replace", "tick “Replace”")
            )
