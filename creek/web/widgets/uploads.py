"""Files from the browser."""

import tempfile
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from nicegui import events, ui
from nicegui.elements.upload_files import FileUpload

from creek.core.errors import CreekError
from creek.web.limits import UPLOAD_BYTES
from creek.web.widgets.basics import button
from creek.web.widgets.notices import toast
from creek.web.workbench import plain_name

_TABLES = ".csv .tsv .txt .xlsx .xlsm .xlsb .xls .ods .html .parquet .arff .json .jsonl"
"""Each holds one table. A mapping file or a database could name others on the server."""
_CHOOSE = "Choose a file"
_LIMIT = f"up to {UPLOAD_BYTES / 1e6:g}\N{NO-BREAK SPACE}MB"
TABLE_FORMATS = f"CSV, Excel, Parquet, ARFF or JSON, {_LIMIT}"


def file_button(
    take: Callable[[Sequence[FileUpload]], Awaitable[object]],
    wanted: str = _LIMIT,
    label: str = _CHOOSE,
) -> ui.upload:
    """Add a button that hands the chosen files to `take`, and return its hidden uploader."""

    async def received(arrived: events.MultiUploadEventArguments) -> None:
        upload.reset()
        await take(arrived.files)

    upload = ui.upload(
        multiple=True,
        auto_upload=True,
        max_total_size=UPLOAD_BYTES,
        on_multi_upload=received,
        on_rejected=lambda: _refuse(wanted),
    ).style("display: none")  # NiceGUI refuses uploads to an element that it has hidden itself.
    pick = f"() => getElement({upload.id}).$refs.qRef.pickFiles()"
    chooser = button(label, icon="upload_file").on("click", js_handler=pick)
    upload.on("uploading", js_handler=f"() => getHtmlElement({chooser.id}).ariaBusy = true")
    upload.on("finish", js_handler=f"() => getHtmlElement({chooser.id}).ariaBusy = false")
    return upload


def table_button(take: Callable[[Path], Awaitable[object]], label: str = _CHOOSE) -> None:
    """Add a button that hands one table to `take`, as a file that lasts as long as the page."""
    folder = tempfile.TemporaryDirectory(prefix="creek-upload-")
    ui.context.client.on_delete(folder.cleanup)

    async def save(files: Sequence[FileUpload]) -> None:
        given = Path(files[0].name)
        if (suffix := given.suffix.lower()) not in _TABLES.split():
            _refuse(TABLE_FORMATS)
            return
        await files[0].save(path := Path(folder.name, plain_name(given.stem) + suffix))
        await take(path)

    only_one = {"multiple": False, "accept": _TABLES.replace(" ", ",")}
    file_button(save, TABLE_FORMATS, label).props.update(only_one)


def _refuse(wanted: str) -> None:
    toast(CreekError(f"Choose another file: {wanted}."))
