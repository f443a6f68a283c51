"""Where the table is on a page that people laid out: under titles, among gaps, above totals."""

import re
import statistics
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from creek.core import names
from creek.core.arrays import Ints, Mask
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.warehouse import cells
from creek.warehouse.formats import header_rows, spread_lists
from creek.warehouse.raw import RawColumn, RawTable, brief, rows_named
from creek.warehouse.units import conversion

HEAD_ROWS = 100
"""The header is looked for in so many rows."""

_TOTAL = r"(?i)^((grand |sub-? ?)?totals?|sum|summe|gesamt|average)( ?\(.*\))?:?$"
_RULE = r"^[-=+|:]*(---|===)[-=+|:]*$"
"""A cell of the lines that frame a list from SAP, a SQL shell or Markdown."""
_UNIT = re.compile(r"^[(\[].+[)\]]$|[$€£¥%°²³]")
_BRACKETS = re.compile(r"^[(\[](.+)[)\]]$")
_LONGEST_UNIT = 12
"""In characters. Longer words above a column of numbers are no unit."""
_FOOT_ROWS = 10
"""Totals and footnotes are looked for in so many rows at the end."""
_TOTAL_TOLERANCE = 1e-3
"""A total may miss the sum of its column by this share, since its parts are rounded."""


Rows = Sequence[Sequence[object]]


class Header(NamedTuple):
    """The columns' names, and the first and last row that give them: from 1, or 0 if none does."""

    names: list[str]
    first: int
    last: int


def texts_of(row: Sequence[object]) -> list[str]:
    """Return a row's cells as tidy text."""
    return ["" if cells.is_blank(cell) else cells.symbol(cell) for cell in row]


def needs_met(row: Sequence[object], needs: Collection[str]) -> int:
    """Return how many of the needed columns this row names."""
    return len(set(map(names.fold, needs)) & set(map(names.fold, texts_of(row)))) if needs else 0


def is_rule(row: Sequence[object]) -> bool:
    """Return whether a row is a ruled line."""
    filled = [cell for cell in row if not cells.is_blank(cell)]
    return bool(filled) and all(isinstance(c, str) and re.match(_RULE, c.strip()) for c in filled)


def is_page_title(row: Sequence[str], above: Rows) -> bool:
    """Return whether a row repeats one from above the header, but for a page number or a time."""

    def wording(row: Sequence[object]) -> list[str]:
        return re.sub(r"\d+", " 0 ", " ".join(texts_of(row))).split()

    return wording(row) in filter(None, map(wording, above))


def find_header(origin: str, head: Rows, needs: Collection[str], stated: int | None) -> Header:
    """Return the header among a page's first rows. One that is stated is that row alone."""
    number = _header_row(origin, head, needs, stated)
    if not number:
        return Header([], 0, 0)
    above, own, under, below = (
        texts_of(head[n - 1]) if 0 < n <= len(head) else [] for n in range(number - 1, number + 3)
    )
    if stated is None:
        if named := header_rows.joined(own, under, below):
            return Header(named, number, number + 1)
        # A title also stands over words and numbers, but it names no column that lacks a name.
        fills_gaps = any(top and not name for top, name in zip(above[1:], own[1:], strict=False))
        if fills_gaps and (named := header_rows.joined(above, own, under)):
            return Header(named, number - 1, number)
        if named := header_rows.told_apart(above, own):
            return Header(named, number - 1, number)
    return Header(own, number, number)


def _header_row(origin: str, head: Rows, needs: Collection[str], stated: int | None) -> int:
    """Return the header's number among a page's first rows, from 1; 0 if there is none."""
    if not any(any(texts_of(row)) for row in head):
        raise CreekError(f"{origin} is empty. It needs a header and a row for each case.")
    if stated is not None:
        if stated and not (stated <= len(head) and any(texts_of(head[stated - 1]))):
            raise CreekError(
                f"{origin}, row {stated} is empty.",
                Phrase("{Pass} another {}.", Option("header_row")),
            )
        return stated
    likeliest = first_full_row(head)
    if needs_met(head[likeliest], needs):
        return likeliest + 1
    # One name alone may as well be a title, or a cell in a list of the fields.
    for number, row in enumerate(head, 1):
        fewest = 2 if number > likeliest and len(needs) > 1 else 1
        if needs_met(row, needs) >= fewest:
            return number
    filled = [text for text in texts_of(head[likeliest]) if text]
    if 2 * sum(_are_figures([text]) for text in filled) > len(filled):
        raise CreekError(
            f"{origin}, row {likeliest + 1} holds numbers: a header or a case?",
            Phrase(
                "{Pass} {}, or {} if there is no header.",
                Option("header_row", likeliest + 1),
                Option("header_row", 0),
            ),
        )
    return likeliest + 1


def first_full_row(head: Rows) -> int:
    """Return the index of the first row that is too full to be a title."""
    filled = [[cell for cell in row if cell != "" and not cells.is_blank(cell)] for row in head]
    if not all(is_rule(row) for row in filled if row):
        filled = [[] if is_rule(row) else row for row in filled]
    widths = [len(row) for row in filled]
    usual = statistics.median_high(width for width in widths if width)
    wide = sorted(widths)[-2:][0] if usual > 1 else 1  # The very widest row may be ragged.
    for index, row in enumerate(filled):
        # A DataFrame's index has no name above it.
        has_bare_index = len(head[index]) == 2 and len(row) == 1 and head[index][0] == ""
        width = 2 if has_bare_index else len(row)
        if width >= usual and 2 * width > wide:
            return index
        if 2 * width > max(wide, 4):
            label = cells.symbol(row[0])
            set_apart = 0 in widths[index + 1 : index + 2]
            if not (set_apart or label.endswith(":") or label.startswith("#")):
                return index
    return widths.index(max(widths))


def tidy(origin: str, head: Rows, header: Header, columns: Sequence[RawColumn]) -> RawTable:
    """Return the table in `columns`, which hold every row below the header."""
    named = header.names + [""] * (len(columns) - len(header.names))
    headers, columns = _in_use(named, columns)
    lines = np.arange(len(columns[0].codes)) + header.last + 1

    notes = []
    titles = head[: max(header.first - 1, 0)]
    if above := [n for n, row in enumerate(titles, 1) if any(texts_of(row))]:
        notes.append(f"skipped {rows_named(above)}, above the header in row {header.first}")
    if header.first < header.last:
        notes.append(f"read rows {header.first} and {header.last} as one header")
    widths = np.zeros(len(lines), np.int16)
    for raw in columns:
        widths += (~raw.blank).take(raw.codes) if raw.blank.any() else 1
    skipped = widths == 0
    if (inner := lines[skipped & (lines < lines[~skipped].max(initial=0))]).size:
        notes.append(f"skipped {rows_named(inner)}: empty")
    if (rules := _rules(columns, widths)).size:
        skipped[rules], widths[rules] = True, 0
        notes.append(f"skipped {rows_named(lines[rules])}: a ruled line")
    if (again := _header_again(headers, columns)).size:
        skipped[again] = True
        notes.append(f"skipped {rows_named(lines[again])}: the header again")
        if repeated := _page_titles(columns, titles, again, skipped):
            skipped[repeated] = True
            notes.append(f"skipped {rows_named(lines[repeated])}: the title again")
    has_units = bool(header.last) and _starts_with_units(columns)
    stated = _units_in_first_row(headers, columns) if has_units else {}
    not_cases = _foot(columns, widths)
    if has_units:
        not_cases.insert(0, (0, "units"))
    for row, what in not_cases:
        skipped[row] = True
        label = next(filter(None, (raw.cell(row) for raw in columns)))
        notes.append(f'skipped row {lines[row]}: {what} ("{brief(label)}")')
    if skipped.any():
        headers, columns = _in_use(headers, [raw.take(~skipped) for raw in columns])
    headers, columns = spread_lists.gathered(headers, columns, notes)
    return RawTable(origin, headers, columns, lines[~skipped], notes, units=stated)


def _in_use(
    headers: Sequence[str], columns: Sequence[RawColumn]
) -> tuple[list[str], list[RawColumn]]:
    """Return the headers and columns, without those that have neither a name nor a cell."""
    kept = [i for i, raw in enumerate(columns) if headers[i] or raw.counts[~raw.blank].any()]
    return [headers[i] for i in kept], [columns[i] for i in kept]


def _header_again(headers: Sequence[str], columns: Sequence[RawColumn]) -> Ints:
    """Return the rows that repeat the header, as they do where files were joined."""
    rows = np.arange(len(columns[0].codes) if len(columns) > 1 else 0)
    for header, raw in zip(headers, columns, strict=True):
        if rows.size:
            spellings = [header, header.lower(), f"\ufeff{header.lower()}"]
            rows = rows[raw.among(spellings)[raw.codes[rows]]]
    return rows


def _rules(columns: Sequence[RawColumn], widths: NDArray[np.int16]) -> Ints:
    """Return the rows that are ruled lines. In a single column, dashes may be a value."""
    rows = np.flatnonzero(widths if len(columns) > 1 else [])
    for raw in columns:
        if rows.size:
            rows = rows[(raw.blank | raw.matching(_RULE))[raw.codes[rows]]]
    return rows


def _page_titles(
    columns: Sequence[RawColumn], titles: Rows, headers: Ints, skipped: Mask
) -> list[int]:
    """Return the rows that repeat the titles just above each of the repeated `headers`."""
    near = {row for header in headers.tolist() for row in range(header - len(titles), header)}
    return [
        row
        for row in sorted(near)
        if row >= 0
        and not skipped[row]
        and is_page_title([raw.cell(row) for raw in columns], titles)
    ]


def _starts_with_units(columns: Sequence[RawColumn]) -> bool:
    """Return whether the first row has only short words above numbers, a plain unit among them."""
    if len(columns[0].codes) < 2:
        return False
    pairs = [(text, raw.cell(1)) for raw in columns if (text := raw.cell(0))]
    if not pairs or not all(
        len(text) <= _LONGEST_UNIT and not _are_figures([text]) and _are_figures([below])
        for text, below in pairs
    ):
        return False
    if any(_UNIT.search(text) for text, _ in pairs):
        return True
    # A bare "m" or "bar" may be a value, so only a figure below it makes it a unit.
    return all(below and conversion.is_usual_unit(text) for text, below in pairs)


def _units_in_first_row(headers: Sequence[str], columns: Sequence[RawColumn]) -> dict[str, str]:
    """Return the known units in a row of units, by header."""
    written = (_BRACKETS.sub(r"\1", raw.cell(0)).strip() for raw in columns)
    pairs = zip(headers, written, strict=True)
    return {header: unit for header, unit in pairs if unit and conversion.is_usual_unit(unit)}


def _foot(columns: Sequence[RawColumn], widths: NDArray[np.int16]) -> list[tuple[int, str]]:
    """Return the totals and footnotes that end the table, and the subtotals inside it."""
    rows = np.flatnonzero(widths)
    found = {}
    for count, row in enumerate(rows[:0:-1][:_FOOT_ROWS].tolist(), 1):
        if _is_total(columns, row, rows[:-count]):
            found[row] = "totals"
        elif widths[row] == 1 and _is_footnote(columns, row, widths):
            found[row] = "a note below the table"
        else:
            break
    subtotals = columns[0].among(["subtotal", "sub-total", "sub total"])
    for row in np.flatnonzero(subtotals[columns[0].codes]).tolist():
        if _are_figures([raw.cell(row) for raw in columns[1:]]):
            found[row] = "totals"
    return sorted(found.items())


def _are_figures(texts: Sequence[str]) -> bool:
    return all(cells.is_figure(text) for text in texts if text)


def _is_total(columns: Sequence[RawColumn], row: int, above: Ints) -> bool:
    filled = [(raw, text) for raw in columns if (text := raw.cell(row))]
    (labels, label), *figures = filled
    if not re.match(_TOTAL, label) or labels.counts[labels.codes[row]] > 1:
        return False
    if not _are_figures([text for _, text in figures]):
        return False
    # "Total" is also a company, and a degree of loss: a full row must add up.
    return len(filled) < len(columns) or any(_adds_up(raw, text, above) for raw, text in figures)


def _adds_up(raw: RawColumn, total: str, rows: Ints) -> bool:
    readings = np.array([cells.number_readings(text) for text in raw.texts.to_pylist()], float)
    sums = np.nansum(readings[raw.codes[rows]], axis=0)
    stated: Mask = np.isclose(
        sums, np.array(cells.number_readings(total), float), rtol=_TOTAL_TOLERANCE
    )
    return bool(stated.any())


def _is_footnote(columns: Sequence[RawColumn], row: int, widths: NDArray[np.int16]) -> bool:
    """Return whether a row is words alone, set apart by an empty row from fuller rows."""
    fuller = np.flatnonzero(widths[:row] > 1)
    if not fuller.size or (widths[: fuller[-1]] == 1).any() or " " not in columns[0].cell(row):
        return False
    return bool((widths[fuller[-1] : row] == 0).any())
