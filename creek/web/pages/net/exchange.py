"""Bringing knowledge in from an uploaded file, and taking it out as a download."""

import io
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from nicegui import ui
from nicegui.elements.mixins.value_element import ValueElement
from nicegui.elements.upload_files import FileUpload

from creek.core.errors import CreekError, LimitError, StaleRevisionError
from creek.core.wording import some
from creek.editing.preview import Preview
from creek.knowledge_base import KnowledgeBase
from creek.store.history import Entry
from creek.store.text.folder import is_own_file
from creek.web.dialect import in_page_words
from creek.web.limits import UNZIPPED_BYTES
from creek.web.pages.net.page_state import PageState
from creek.web.widgets.basics import box, fold, heading, text
from creek.web.widgets.downloads import download_menu
from creek.web.widgets.notices import control_labels
from creek.web.widgets.uploads import file_button

_FORMATS = {
    ".zip": "Text form (zip)",
    ".ttl": "RDF: Turtle",
    ".rdf": "RDF: XML",
    ".jsonld": "RDF: JSON-LD",
    ".nt": "RDF: N-Triples",
}
_OPTIONS = {
    "attribute": "Attribute: the one whose values the file names",
    "sheet": "Sheet: the one to read in a workbook",
    "levels": "Levels: a taxonomy's columns, the most general first, with commas",
    "parent": "Parent: the column with each row's parent",
}
_ADDS = (
    "A list of failure codes, a troubleshooting table, an FMEA sheet, a taxonomy (spreadsheet or "
    "YAML), an ontology (RDF) or a myCBR project adds to the net."
)
_MERGES = (
    "A text form, as a zip or as its files chosen together, brings in the edits made in it. "
    "What was done here since the export stays."
)
_SIDES = {"": "Stop, and list it", "folder": "Take the folder's", "here": "Keep the one here"}
_EXPORTS = "The text form is YAML and CSV to edit by hand. RDF is for ontology editors."


class Exchange:
    """The Import and Export panels. An import is one change: previewed, and open to undo."""

    def __init__(self, state: PageState) -> None:
        self._state = state
        with box("net-pair"):
            with box("panel stack"):
                with heading("Import", "You see what a file would change before it does."):
                    if state.visit.may("edit"):
                        file_button(self._import)
                text("p", _ADDS)
                text("p", _MERGES)
            with box("panel stack"):
                with heading("Export", "The net, with its attributes and cases."):
                    stem = Path(state.snapshot.name).stem
                    files = {stem + suffix: label for suffix, label in _FORMATS.items()}
                    download_menu(state.visit, files, partial(_export, state.visit.kb))
                text("p", _EXPORTS)

    async def draw(self) -> None:
        """Do nothing, since these panels do not depend on the net."""

    async def _import(self, uploads: Sequence[FileUpload]) -> None:
        sent = {file.name: await file.read() for file in uploads}
        if not (files := await self._state.visit.run(partial(_unzipped, sent))):
            return
        kb, dialog = self._state.visit.kb, self._state.dialog(f"Import {some([*sent])}", "Import")
        with dialog.fields:
            cases = ui.checkbox("Bring in its cases too", value=True)
            controls = _file_controls() if _is_one_file(files) else _folder_controls()
        labels = control_labels(cases.client)

        def make(**edit_options: Any) -> Entry | Preview:
            options = {key: field.value for key, field in controls.items() if field.value}
            return _imported(kb, files, labels, cases=cases.value, **options, **edit_options)

        await self._state.change(dialog, make, preview=True)


def _unzipped(files: dict[str, bytes]) -> dict[str, bytes]:
    """Return the files of the text form in a lone zip, and any other upload as it is."""
    name, *others = files
    if others or Path(name).suffix.lower() != ".zip":
        return files
    try:
        with zipfile.ZipFile(io.BytesIO(files[name])) as archive:
            members = [m for m in archive.infolist() if is_own_file(Path(m.filename).name)]
            if len({Path(member.filename).parent for member in members}) != 1:
                raise CreekError(f"{name} holds no text form, or several. Zip the files of one.")
            if sum(member.file_size for member in members) > UNZIPPED_BYTES:
                raise LimitError(
                    f"{name} unzips to over {UNZIPPED_BYTES / 1e6:g} MB. Use “creek import”."
                )
            return {Path(member.filename).name: archive.read(member) for member in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise CreekError(f"{name} cannot be unzipped. Choose the files themselves.") from error


def _is_one_file(names: Collection[str]) -> bool:
    """Return whether the upload is a file in its own right, and not all or part of a text form."""
    return len(names) == 1 and not any(map(is_own_file, names))


def _file_controls() -> dict[str, ValueElement[Any]]:
    with fold("How to read it: attribute, sheet, levels, parent"), box("stack"):
        return {key: ui.input(label) for key, label in _OPTIONS.items()}


def _folder_controls() -> dict[str, ValueElement[Any]]:
    return {
        "remove": ui.checkbox("Remove the cases and attributes that it dropped"),
        "replace": ui.checkbox("Replace everything, and lose what was done since the export"),
        "prefer": ui.select(_SIDES, label="Where both changed one thing", value=""),
    }


def _imported(
    kb: KnowledgeBase, files: dict[str, bytes], labels: Collection[str], **options: Any
) -> Entry | Preview:
    """Import one file by its suffix, or several as a text folder. Errors hide the real path."""
    with tempfile.TemporaryDirectory(prefix="creek-") as temporary:
        folder = Path(temporary, "text-form")
        folder.mkdir()
        paths = [folder / Path(name).name for name in files]
        try:
            for path, content in zip(paths, files.values(), strict=True):
                path.write_bytes(content)
            return kb.import_(paths[0] if _is_one_file(files) else folder, **options)
        except StaleRevisionError:
            raise
        except (CreekError, OSError) as error:
            said = in_page_words(error, labels) if isinstance(error, CreekError) else str(error)
            said = said.replace(f"{folder}{os.sep}", "").replace(temporary + os.sep, "")
            raise CreekError(said) from None


def _export(kb: KnowledgeBase, path: Path) -> None:
    if path.suffix == ".zip":
        kb.export(folder := path.with_name("text-form"))
        shutil.make_archive(str(path.with_suffix("")), "zip", folder)
    else:
        kb.export(path)
