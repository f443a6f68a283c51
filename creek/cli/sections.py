"""Headings, and rows that keep to one line each."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from creek.cli.terminal import table, text

if TYPE_CHECKING:
    from rich.text import Text

_PIPED_WIDTH = 200


def heading(title: str, aside: str = "") -> Text:
    """A title, with a remark beside it."""
    return text("").append(text(title, "bold")).append(text(f" ({aside})" * bool(aside), "dim"))


def lines(columns: Sequence[str], rows: Iterable[Sequence[object]], full: bool) -> Iterator[object]:
    """Rows as for `table`, indented. Unless `full`, what would not fit its line is cut short."""
    from rich.text import Text

    cells = [[cell if isinstance(cell, Text) else text(cell) for cell in row] for row in rows]
    if full:
        yield from [table(columns, cells, indent=2)] * bool(cells)
        return
    screen = shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPED_WIDTH
    widths = [max(cell.cell_len for cell in column) for column in zip(*cells, strict=True)]
    for row in cells:
        line = text("")
        for column, cell, width in zip(columns, row, widths, strict=True):
            if width and cell is not row[-1]:
                cell.truncate(screen // 2, overflow="ellipsis")
                cell.align("right" if column == ">" else "left", min(width, screen // 2))
            line.append("  " * bool(width)).append(cell)
        line.rstrip()
        line.truncate(screen, overflow="ellipsis")
        yield line
