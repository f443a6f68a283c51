"""Text, tables and bars for a terminal. Rich is imported on first use, to keep start-up quick."""

from __future__ import annotations

import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
"""The control characters, all but the line feed."""

_PIPED_LINE = 200
"""A pipe has no width, so a line that may be cut short is cut at this many columns."""

_GAP = "  "
"""What stands between two columns."""


def text(content: object, style: str = "") -> Text:
    """Return plain text, which can neither be styled nor steer the terminal by what it holds."""
    from rich.text import Text

    return Text(_CONTROL.sub(" ", str(content)), style)


def heading(title: str, aside: str = "") -> Text:
    """Return a bold title, with a faint remark in brackets beside it."""
    line = text("").append(text(title, "bold"))
    return line.append(text(f" ({aside})", "dim")) if aside else line


def bar(share: float, width: int = 20) -> Text:
    """Draw a share from 0 to 1 as a bar."""
    return text("█" * round(share * width) or "▏", "cyan")


def clipped(content: str, length: int) -> str:
    """Return the content as one line of at most `length` characters."""
    line = " ".join(content.split())
    return line if len(line) <= length else line[: length - 1] + "…"


def table(headers: Sequence[str], rows: Iterable[Sequence[object]], indent: int = 0) -> Table:
    """Return a borderless table. A header that starts with `>` sets its column to the right."""
    from rich.table import Table

    has_header = any(header.strip(">") for header in headers)
    result = Table(box=None, pad_edge=False, show_header=has_header, header_style="dim")
    margin = []
    if indent:
        result.add_column("")
        margin = [text(" " * (indent - len(_GAP)))]
    for header in headers:
        result.add_column(
            text(header.removeprefix(">")),
            justify="right" if header.startswith(">") else "left",
            overflow="fold",
        )
    for row in rows:
        result.add_row(*margin, *map(_as_text, row))
    return result


def lines(
    columns: Sequence[str], rows: Iterable[Sequence[object]], *, wrap: bool
) -> Iterator[Table | Text]:
    """Yield indented rows, with `columns` as for `table`. A column with no text is left out.

    A row that does not fit the screen is wrapped, or else cut short.
    """
    cells = [list(map(_as_text, row)) for row in rows]
    used = [place for place in range(len(columns)) if any(row[place] for row in cells)]
    if not used:
        return
    columns = [columns[place] for place in used]
    cells = [[row[place] for place in used] for row in cells]
    if wrap:
        yield table(columns, cells, indent=len(_GAP))
    else:
        yield from _cut_to_screen(columns, cells)


def _cut_to_screen(columns: Sequence[str], cells: list[list[Text]]) -> Iterator[Text]:
    """Yield one line for each row. No column but the last takes more than half the screen."""
    screen = shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPED_LINE
    widths = [max(cell.cell_len for cell in column) for column in zip(*cells, strict=True)]
    for row in cells:
        line = text("")
        for column, cell, width in zip(columns, row, widths, strict=True):
            if cell is not row[-1]:
                cell.truncate(screen // 2, overflow="ellipsis")
                cell.align("right" if column == ">" else "left", min(width, screen // 2))
            line.append(_GAP).append(cell)
        line.rstrip()
        line.truncate(screen, overflow="ellipsis")
        yield line


def _as_text(cell: object) -> Text:
    from rich.text import Text

    return cell if isinstance(cell, Text) else text(cell)
