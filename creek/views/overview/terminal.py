"""An overview in a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from creek.inspection.overview.results import Overview, Row
from creek.views.overview.view import (
    Bar,
    Chart,
    OverviewView,
    Remark,
    Tone,
    case_table,
    overview_view,
    row_summary,
)
from creek.views.terminal import clipped, heading, table, text

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

_STYLES: dict[Tone, str] = {"worse": "red", "better": "green", "blank": "dim", "faint": "dim cyan"}
_BLOCKS: dict[Tone, str] = {"blank": "░", "suggested": "▒"}
_HEIGHTS = " ▁▂▃▄▅▆▇█"
_BAR_WIDTH = 16
_LONGEST_LABEL = 32
_LONGEST_CELL = 60
_PLAIN_WIDTH = 100


def screen(view: OverviewView, *, full: bool = False) -> Iterator[Table | Text]:
    """Yield the lines and tables of an overview. Unless it is `full`, a trend takes one line."""
    yield heading(view.title, view.scope)
    if view.totals:
        yield text("   ".join(f"{name}: {figure}" for name, figure in view.totals.items()))
    yield text("")
    yield from map(_remark, view.findings)
    for section in view.sections:
        yield text(f"\n{section.title}", "bold")
        for chart in section.charts:
            yield _sparkline(chart) if chart.top and not full else _bars(chart)
            if chart.hidden:
                yield text(f"  and {chart.hidden:,} more", "dim")
        yield from map(_remark, section.remarks)
    if view.notes:
        yield text("\nNotes", "bold")
        yield from (text(f"  {note}", "dim") for note in view.notes)


def plain_text(overview: Overview) -> str:
    """Return the screen without its colours, as `print` shows an overview."""
    from rich.console import Console

    console = Console(width=_PLAIN_WIDTH, color_system=None, force_jupyter=False)
    with console.capture() as captured:
        for block in screen(overview_view(overview)):
            console.print(block)
    return "\n".join(line.rstrip() for line in captured.get().splitlines())


def cases(row: Row, most: int | None) -> Iterator[Table | Text]:
    """Yield the first cases of a row."""
    yield heading(row.name, row_summary(row))
    headers, cells = case_table(row.lines(limit=most))
    if cells:
        aligned = [f">{header}" if header == "Cost" else header for header in headers]
        yield table(aligned, ([clipped(cell, _LONGEST_CELL) for cell in line] for line in cells))


def _remark(remark: Remark) -> Text:
    return text(f"  {remark.words}", _STYLES.get(remark.tone, ""))


def _bars(chart: Chart) -> Table:
    rows = (
        [clipped(bar.row.name, _LONGEST_LABEL), _bar(bar), *bar.figures, bar.tag]
        for bar in chart.bars
    )
    return table([chart.title, "", *(f">{header}" for header in chart.headers), ""], rows, indent=2)


def _bar(bar: Bar) -> Text:
    blocks = clipped(_BLOCKS.get(bar.tone, "█") * round(min(bar.size, 2) * _BAR_WIDTH), _BAR_WIDTH)
    return text(blocks or ("▏" if bar.size else ""), _STYLES.get(bar.tone, "cyan"))


def _sparkline(chart: Chart) -> Text:
    first, last = chart.bars[0].row.name, chart.bars[-1].row.name
    line = text("").append(text(f"  {chart.title}, up to {chart.top}\n  {first} ", "dim"))
    for bar in chart.bars:
        height = max(round(bar.size * (len(_HEIGHTS) - 1)), int(bar.size > 0))
        line.append(text(_HEIGHTS[height], _STYLES.get(bar.tone, "cyan")))
    return line.append(text(f" {last}", "dim"))
