"""A Download button that offers several formats."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from pathlib import Path

from nicegui import ui

from creek.web.widgets.basics import button
from creek.web.widgets.downloads import written


def download_menu(
    run: Callable[[Callable[[], bytes]], Awaitable[bytes | None]],
    files: Mapping[str, str],
    write: Callable[[Path], object],
) -> None:
    """`files` has each choice's label by its file's name. `run` is `visit.run`."""

    async def download(name: str) -> None:
        if (content := await run(partial(written, name, write))) is not None:
            ui.download.content(content, name)

    with button("Download", icon="download"), ui.menu():
        for name, label in files.items():
            ui.menu_item(label, partial(download, name)).props("role=menuitem")
