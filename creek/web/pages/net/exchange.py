"""Bringing knowledge in from an uploaded file, and taking it out as a download."""

import os
import shutil
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from nicegui import events, ui

from creek.editing.preview import Preview
from creek.errors import CreekError, StaleRevisionError
from creek.knowledge_base import KnowledgeBase
from creek.store.history import Entry
from creek.web.limits import UPLOAD_BYTES
from creek.web.pages.net.desk import Desk
from creek.web.widgets.basics import box, button, heading, text
from creek.web.widgets.downloads import written
from creek.web.widgets.notices import toast
from creek.wording import some

_FORMATS = {
    ".zip": "Text form (zip)",
    ".ttl": "Turtle",
    ".rdf": "RDF/XML",
    ".jsonld": "JSON-LD",
    ".nt": "N-Triples",
}
_OPTIONS = {
    "attribute": "Attribute: the one whose values the file names",
    "sheet": "Sheet: the one to read in a workbook",
    "levels": "Levels: a taxonomy's columns, the most general first, with commas",
    "parent": "Parent: the column with each row's parent",
}
_ADDS = "A taxonomy (spreadsheet or YAML), an ontology (RDF) or a myCBR project adds to the net."
_REPLACES = "The unzipped files of a text form, chosen together, replace the net and the cases."
_EXPORTS = "The text form is YAML and CSV to edit by hand. The rest are RDF, for ontology editors."


class Exchange:
    """An import is one change, like any other: previewed, and open to undo."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        with box("net-pair"):
            with box("panel stack"):
                heading("Import", "You see what a file would change before it does.")
                text("p", _ADDS)
                text("p", _REPLACES)
                if desk.visit.may("edit"):
                    self._chooser()
            with box("panel stack"):
                heading("Export", "The net, with its attributes and cases.")
                text("p", _EXPORTS)
                with box("cluster"):
                    for suffix, label in _FORMATS.items():
                        button(label, partial(self._export, suffix), icon="download")

    async def draw(self) -> None:
        """Nothing here depends on the net."""

    def _chooser(self) -> None:
        too_large = CreekError(f"An import may have {UPLOAD_BYTES // 10**6} MB at most. Split it.")
        self._upload = ui.upload(
            multiple=True,
            auto_upload=True,
            max_total_size=UPLOAD_BYTES,
            on_multi_upload=self._import,
            on_rejected=lambda: toast(too_large),
        ).classes("net-upload")
        pick = f"() => getElement({self._upload.id}).$refs.qRef.pickFiles()"
        with box("cluster"):
            button("Choose a file", kind="primary", icon="upload_file").on("click", js_handler=pick)

    async def _import(self, upload: events.MultiUploadEventArguments) -> None:
        self._upload.reset()
        files = {file.name: await file.read() for file in upload.files}
        kb, dialog = self._desk.visit.kb, self._desk.dialog(f"Import {some([*files])}", "Import")
        with dialog.fields:
            cases = ui.checkbox("Bring in its cases too", value=True)
            with box(tag="details"):
                text("summary", "Options for reading it: attribute, sheet, levels, parent")
                with box("stack net-options"):
                    typed = {key: ui.input(label) for key, label in _OPTIONS.items()}
        dialog.fields.visible = len(files) == 1

        def make(**making: Any) -> Entry | Preview:
            options = {key: field.value for key, field in typed.items() if field.value}
            return _imported(kb, files, cases=cases.value, **options, **making)

        await self._desk.change(dialog, make, preview=True)

    async def _export(self, suffix: str) -> None:
        visit = self._desk.visit
        name = Path(self._desk.snapshot.name).stem + suffix
        write = partial(_zip_text_form, visit.kb) if suffix == ".zip" else visit.kb.export
        if content := await visit.run(lambda: written(name, write)):
            ui.download.content(content, name)


def _imported(kb: KnowledgeBase, files: dict[str, bytes], **options: Any) -> Entry | Preview:
    """One file by its suffix; several as a text folder. No message gives the temporary path."""
    with tempfile.TemporaryDirectory(prefix="creek-") as temporary:
        folder = Path(temporary, "text-form")
        folder.mkdir()
        paths = [folder / Path(name).name for name in files]
        try:
            for path, content in zip(paths, files.values(), strict=True):
                path.write_bytes(content)
            return kb.import_(paths[0] if len(paths) == 1 else folder, **options)
        except StaleRevisionError:
            raise
        except (CreekError, OSError) as error:
            said = str(error).replace(f"{folder}{os.sep}", "").replace(temporary + os.sep, "")
            raise CreekError(said) from None


def _zip_text_form(kb: KnowledgeBase, archive: Path) -> None:
    kb.export(folder := archive.with_name("text-form"))
    shutil.make_archive(str(archive.with_suffix("")), "zip", folder)
