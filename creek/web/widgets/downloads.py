"""Files for the browser, which leave nothing on the server."""

import tempfile
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from nicegui import ui

from creek.web.shell import Caller
from creek.web.widgets.basics import button

Writer = Callable[[Path], object]


async def download(caller: Caller, name: str, write: Writer) -> None:
    """Send what `write` saves at a temporary path called `name`."""

    def written() -> bytes:
        with tempfile.TemporaryDirectory(prefix="creek-") as folder:
            write(path := Path(folder, Path(name).name))
            return path.read_bytes()

    if (content := await caller.run(written)) is not None:
        ui.download.content(content, name)


def download_menu(caller: Caller, files: Mapping[str, str], write: Writer) -> None:
    """Add a Download menu. `files` maps each file's name to its label."""
    with button("Download", icon="download"), ui.menu():
        for name, label in files.items():
            ui.menu_item(label, partial(download, caller, name, write)).props("role=menuitem")
