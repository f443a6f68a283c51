"""A table in HTML, which is what many systems' "export to Excel" writes into an `.xls`."""

from collections.abc import Collection
from dataclasses import dataclass, field
from html.parser import HTMLParser
from pathlib import Path

from creek.core.errors import CreekError
from creek.warehouse.formats import layout
from creek.warehouse.formats.documents import encoding_of, refuse_large
from creek.warehouse.options import ReadOptions
from creek.warehouse.raw import RawColumn, RawTable, check_shape

_LINE_BREAKS = ("br", "p", "div", "li")
_MAX_SPAN_DIGITS = 5
"""HTML allows no span above 65,534."""


def read_html(path: Path, options: ReadOptions, needs: Collection[str]) -> RawTable:
    """Return the largest table of a page."""
    refuse_large(path)
    parser = _TableParser()
    parser.feed(path.read_text(encoding_of(path, options.encoding)))
    parser.close()
    largest = max(parser.tables, key=lambda table: sum(map(len, table)), default=[])
    if not any(largest):
        raise CreekError(
            f"{path.name} is HTML or XML, and holds no HTML table.",
            "Open it in a spreadsheet, and save it as .xlsx or CSV.",
        )
    rows = _grid(path.name, largest)
    head = rows[: max(layout.HEAD_ROWS, options.header_row or 0)]
    header = layout.find_header(path.name, head, needs, options.header_row)
    columns = [RawColumn.of(column[header.last :]) for column in zip(*rows, strict=True)]
    return layout.tidy(path.name, head, header, columns)


@dataclass
class _Cell:
    height: int
    width: int
    lines: list[str] = field(default_factory=lambda: [""])

    @property
    def text(self) -> str:
        return "\n".join(" ".join(line.split()) for line in self.lines if line.strip())


class _TableParser(HTMLParser):
    """Collects the cells of every table. As in a browser, a cell or a row need not be closed."""

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[list[list[_Cell]]] = []
        self._open: list[list[list[_Cell]]] = []
        self._cell: _Cell | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self.tables.append([])
            self._open.append(self.tables[-1])
        elif tag == "tr" and self._open:
            self._open[-1].append([])
        elif tag in ("td", "th") and self._open and self._open[-1]:
            spans = dict(attrs)
            self._cell = _Cell(_span(spans.get("rowspan")), _span(spans.get("colspan")))
            self._open[-1][-1].append(self._cell)
        elif tag in _LINE_BREAKS and self._cell:
            self._cell.lines.append("")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self._cell = None
        if tag == "table" and self._open:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        if self._cell and self.cdata_elem is None:  # Not a script or a style.
            self._cell.lines[-1] += data


def _span(written: str | None) -> int:
    if written and written.isdecimal() and len(written) <= _MAX_SPAN_DIGITS:
        return max(int(written), 1)
    return 1


def _grid(origin: str, table: list[list[_Cell]]) -> list[list[str]]:
    """Lay the cells out in rows of one width. A cell over several rows belongs to each."""
    rows: list[dict[int, str]] = [{} for _ in table]
    width = 0
    for top, written in enumerate(table):
        left = 0
        for cell in written:
            while left in rows[top]:
                left += 1
            width = max(width, left + cell.width)
            check_shape(origin, len(rows), width)
            spread = dict.fromkeys(range(left, left + cell.width), "") | {left: cell.text}
            for row in rows[top : top + cell.height]:
                row.update(spread)
    return [[row.get(column, "") for column in range(width)] for row in rows]
