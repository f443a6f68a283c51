"""Excel and OpenDocument workbooks."""

import struct
import zipfile
import zlib
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)
from xlrd import XLRDError
from xlrd.compdoc import CompDocError

from creek.core import names
from creek.core.errors import CreekError, LimitError
from creek.core.messages import Note, Option, Phrase
from creek.warehouse import cells
from creek.warehouse.formats import layout, number_formats
from creek.warehouse.formats.number_formats import Merge, Signs
from creek.warehouse.options import ReadOptions
from creek.warehouse.raw import (
    MAX_UNPACKED_BYTES,
    RawColumn,
    RawTable,
    check_limit,
    check_shape,
    mask,
)

MAX_SHEET_CELLS = 100_000_000
"""Counted to the farthest cell. It is calamine that refuses more."""

_UNREADABLE_FORMATS = (
    *(ExpatError, zipfile.BadZipFile, XLRDError, CompDocError),
    *(AssertionError, LookupError, ValueError, struct.error),  # xlrd lets these out too.
)


def read_workbook(path: Path, options: ReadOptions, needs: Collection[str]) -> RawTable:
    """Return the table on the stated sheet, or else on the sheet that has the needed columns."""
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                unpacked = sum(member.file_size for member in archive.infolist())
                check_limit(path.name, unpacked, MAX_UNPACKED_BYTES, "bytes when unpacked")
                # This also finds a part that is larger than it says, which calamine would unpack.
                if damaged := archive.testzip():
                    raise zipfile.BadZipFile(f"{damaged} is damaged")
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            sheets = _sheets(path, book, options.sheet)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        if "Cell limit" in str(error):
            raise LimitError(
                f"{path.name} has a sheet of over {MAX_SHEET_CELLS:,} cells, which is the limit. "
                "Delete any stray cell far below the table, or save it as CSV."
            ) from error
        raise CreekError(
            f"cannot read {path.name} as a workbook: {error}. "
            "Save the table alone in a new one, without a password."
        ) from error

    sheet = _choose(path.name, sheets, options, needs)
    origin = f'{path.name}, sheet "{sheet.name}"' if len(sheets) > 1 else path.name
    rows = sheet.to_python(skip_empty_area=False)
    head = rows[: max(layout.HEAD_ROWS, options.header_row or 0)]
    header = layout.find_header(origin, head, needs, options.header_row)
    signs, merges = _formats(path, sheet, len(rows), len(rows[0]))
    signed = _put_signs(signs, rows, header.last)
    # A cell that is merged down over several cases belongs to each.
    for (top, left), (bottom, _) in merges:
        if top >= header.last and left < len(rows[0]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    columns = [_column(column[header.last :], signed) for column in zip(*rows, strict=True)]
    table = layout.tidy(origin, head, header, columns)
    if len(sheets) == 1:
        return table
    others = names.quoted(other.name for other in sheets if other is not sheet)
    note = Note(
        Phrase(
            'read sheet "{}", and not {}; {} chooses another', sheet.name, others, Option("sheet")
        )
    )
    return replace(table, notes=[note, *table.notes])


def _formats(
    path: Path, sheet: CalamineSheet, height: int, width: int
) -> tuple[Signs, Sequence[Merge]]:
    """Return the signs beside a sheet's numbers, and its merged cells."""
    merges = sheet.merged_cell_ranges if _shows_merges(path) else []
    try:
        if not zipfile.is_zipfile(path):
            return number_formats.signs_in_xls(path, sheet.name), merges
        with zipfile.ZipFile(path) as archive:
            if not _shows_merges(path):
                merges = number_formats.merges_in_ods(archive, sheet.name, height, width)
            return number_formats.signs_in(archive, sheet.name, height, width), merges
    except _UNREADABLE_FORMATS as error:
        raise CreekError(
            f"cannot read the formats of the cells in {path.name}: {error}. Save it again."
        ) from error


def _put_signs(signs: Signs, rows: list[list[Any]], header: int) -> set[str]:
    """Write 10% and £500 in `rows` as the workbook shows them, and return these texts."""
    signed = set()
    for (row, column), sign in signs.items():
        if (
            header <= row < len(rows)
            and column < len(rows[row])
            and cells.is_number(rows[row][column])
        ):
            rows[row][column] = text = sign.beside(rows[row][column])
            signed.add(text)
    return signed


def _column(values: Sequence[object], signed: Collection[str]) -> RawColumn:
    """Return a column in which the `signed` texts count as numbers, with a known decimal mark."""
    raw = RawColumn.of(values)
    if not signed or not (own := [v for v in values if isinstance(v, str) and v in signed]):
        return raw
    return replace(raw, numeric=raw.numeric | mask(pc.is_in(raw.texts, pa.array(own))))


def _shows_merges(path: Path) -> bool:
    return path.suffix.lower() != ".ods"


def _sheets(path: Path, book: CalamineWorkbook, stated: str | None) -> list[CalamineSheet]:
    """Return the stated sheet, or all that can be seen and hold something."""
    listed = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    wanted = [sheet.name for sheet in listed if sheet.visible == SheetVisibleEnum.Visible]
    if stated is not None:
        known = [sheet.name for sheet in listed]
        by_position = {str(position): name for position, name in enumerate(known, 1)}
        stated = stated if stated in known else by_position.get(stated, stated)
        wanted = [names.find("sheet", stated, known, path.name)]
    sheets = []
    for name in wanted:
        sheet = book.get_sheet_by_name(name, load_merged_cells=_shows_merges(path))
        if sheet.end is not None:
            check_shape(path.name, sheet.end[0] + 1, sheet.end[1] + 1)
            sheets.append(sheet)
    if not sheets:
        raise CreekError(f"{path.name} is empty. It needs a header and a row for each case.")
    return sheets


def _choose(
    origin: str, sheets: list[CalamineSheet], options: ReadOptions, needs: Collection[str]
) -> CalamineSheet:
    """Return the sheet that names most of the needed columns; of equals, the largest."""
    if len(sheets) == 1:
        return sheets[0]
    heads = [sheet.to_python(skip_empty_area=False, nrows=layout.HEAD_ROWS) for sheet in sheets]
    met = [_needs_met(head, needs, options.header_row) for head in heads]
    rivals = [sheet for sheet, count in zip(sheets, met, strict=True) if count == max(met)]
    if len(rivals) > 1 and max(met) == len(set(map(names.fold, needs))) > 0:
        raise CreekError(
            f"{origin}: sheets {names.quoted(sheet.name for sheet in rivals)} each have the "
            "columns that you named.",
            Phrase("{Pass} {}.", Option("sheet")),
        )
    return max(rivals, key=lambda sheet: sheet.height * sheet.width)


def _needs_met(head: layout.Rows, needs: Collection[str], stated: int | None) -> int:
    """Count the needed columns in the likeliest header, and not in a list of fields below it."""
    if not any(any(layout.texts_of(row)) for row in head):
        return 0
    index = stated - 1 if stated else layout.first_full_row(head)
    return layout.needs_met(head[index], needs) if index < len(head) else 0
