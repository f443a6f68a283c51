"""The one table writer. A file appears whole, and a cell is never a formula."""

from __future__ import annotations

import csv
import datetime as dt
import io
import json
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from creek.core import progress
from creek.core.errors import CreekError, LimitError
from creek.core.results import plain
from creek.core.safe_files import spreadsheet_text, whole_file
from creek.warehouse.cells import SECONDS_PER_DAY, is_number
from creek.warehouse.column import NOT_APPLICABLE, Column, spell

if TYPE_CHECKING:
    import pandas as pd

# The limits of an Excel sheet: rows below the header, columns, and characters in a cell.
_EXCEL_ROWS = 1_048_575
_EXCEL_COLUMNS = 16_384
_EXCEL_CHARACTERS = 32_767
_EXCEL_FIRST_DAY = dt.datetime(1900, 3, 1)
"""Excel has no dates before 1900, and takes that for a leap year. Earlier ones go as text."""

_BATCH_CELLS = 200_000
"""So many cells are held as Python objects at a time."""
_LIKE_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")


def write_table(frame: pd.DataFrame, path: Path, *, overwrite: bool = False) -> None:
    """Write `frame` in the format that the suffix of `path` asks for."""
    if (suffix := path.suffix.lower()) not in FORMATS:
        raise CreekError(f"cannot write a table to {path}. Name it {', '.join(FORMATS)}.")
    with whole_file(path, overwrite=overwrite) as draft:
        FORMATS[suffix](frame, draft)


def series(column: Column) -> Any:
    """Return a column for a DataFrame. Unknown is missing, and not applicable is "n/a"."""
    values = column.values
    missing: Any = np.nan
    if column.kind == "date" and column.is_numeric:
        values = np.round(values * SECONDS_PER_DAY).astype("datetime64[s]")
        missing = np.datetime64("NaT", "s")
    if not column.is_numeric or column.has_not_applicable:
        return column.by_row(values.astype(object), None, str(NOT_APPLICABLE))
    return column.by_row(values, missing, missing)


def _cells(column: pd.Series[Any]) -> list[Any]:
    """Return a column as Python values, with `None` for unknown."""
    return column.astype(object).where(column.notna(), None).tolist()


def _text(cell: Any) -> str:
    if isinstance(cell, float | tuple | str | None):
        return spell("number", cell)
    return str(cell).removesuffix(" 00:00:00")


def _batches(frame: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Yield the rows in batches. As Python values, all would take many times their size."""
    step = _BATCH_CELLS // max(len(frame.columns), 1) + 1
    for first in progress.track("writing rows", range(0, len(frame), step)):
        yield frame.iloc[first : first + step]


def _with_clear_points(frame: pd.DataFrame) -> pd.DataFrame:
    """Return the frame with 2.125 as 2.1250, in columns where it could be read back as 2,125."""
    frame = frame.copy(deep=False)
    for name, column in frame.items():
        if column.dtype.kind == "f":
            fractions = column[column % 1 > 0].unique()
        elif column.dtype == object:
            fractions = np.array([c for c in column if isinstance(c, float) and c % 1 > 0])
        else:
            continue
        if len(fractions) and all(_LIKE_THOUSANDS.fullmatch(str(n)) for n in fractions):
            frame[name] = [f"{c}0" if isinstance(c, float) and c % 1 else c for c in _cells(column)]
    return frame


def _csv_encoding(frame: pd.DataFrame) -> str:
    """Return UTF-8, with the byte-order mark where Excel needs it to show accents.

    Refuse NUL, the one character that makes a CSV file pass for binary data.
    """
    is_ascii = all(str(name).isascii() for name in frame.columns)
    for name, column in frame.items():
        for row, cell in enumerate(_cells(column) if column.dtype.kind == "O" else ()):
            if "\0" in (text := cell if isinstance(cell, str) else _text(cell)):
                raise CreekError(
                    f"{name} of case {frame.iloc[row, 0]!s} holds a NUL character, which CSV "
                    "cannot. Correct it, or export to .xlsx, .jsonl or .parquet."
                )
            is_ascii &= text.isascii()
    return "utf-8" if is_ascii else "utf-8-sig"


def _write_csv(frame: pd.DataFrame, path: Path) -> None:
    frame = _with_clear_points(frame)
    # Typed, or False would be spelt as a 0.0 before it was.
    safe = lru_cache(_BATCH_CELLS, typed=True)(lambda cell: spreadsheet_text(_text(cell)))
    with path.open("w", encoding=_csv_encoding(frame), newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(safe, frame.columns))
        for batch in _batches(frame):
            columns = [list(map(safe, _cells(batch[name]))) for name in batch.columns]
            writer.writerows(zip(*columns, strict=True))


def _write_jsonl(frame: pd.DataFrame, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        for batch in _batches(frame):
            for row in zip(*(_cells(batch[name]) for name in batch.columns), strict=True):
                record = dict(zip(batch.columns, plain(row), strict=True))
                print(json.dumps(record, ensure_ascii=False), file=file)


def _write_parquet(frame: pd.DataFrame, path: Path) -> None:
    frame = frame.copy(deep=False)
    for name in frame.columns:
        # A Parquet column has one type, so numbers with "n/a" among them become text.
        if frame[name].dtype == object and frame[name].dropna().map(type).nunique() > 1:
            frame[name] = [_text(cell) or None for cell in _cells(frame[name])]
    frame.to_parquet(path, index=False)


def _write_rosetta(frame: pd.DataFrame, path: Path) -> None:
    from creek.warehouse.formats.rosetta import rosetta_text

    columns = {
        name: [c if c is None or is_number(c) else _text(c) for c in _cells(frame[name])]
        for name in frame.columns
    }
    path.write_text(rosetta_text(columns), encoding="utf-8", newline="")


def _write_xlsx(frame: pd.DataFrame, path: Path) -> None:
    from xlsxwriter import Workbook

    if len(frame) > _EXCEL_ROWS or len(frame.columns) > _EXCEL_COLUMNS:
        raise LimitError(
            f"a sheet holds {_EXCEL_ROWS:,} cases of {_EXCEL_COLUMNS:,} columns, and there are "
            f"{len(frame):,} of {len(frame.columns):,}. Export to .csv or .parquet."
        )
    # In memory, so that a full disk is an OSError of the one write below.
    settings = {"default_date_format": "yyyy-mm-dd hh:mm", "in_memory": True}
    with Workbook(packed := io.BytesIO(), settings) as book:
        sheet = book.add_worksheet("cases")
        sheet.freeze_panes(1, 1)
        for column, name in enumerate(progress.track("writing columns", list(frame.columns))):
            for row, cell in enumerate([name, *_cells(frame[name])]):
                is_early = isinstance(cell, dt.datetime) and cell < _EXCEL_FIRST_DAY
                if not (is_early or isinstance(cell, str | tuple)):
                    sheet.write(row, column, cell)
                elif len(text := _text(cell)) > _EXCEL_CHARACTERS:
                    raise LimitError(
                        f"{name} of case {frame.iloc[row - 1, 0]!s} is longer than the "
                        f"{_EXCEL_CHARACTERS:,} characters of a cell. Export to .csv or .parquet."
                    )
                elif text.startswith("<r>") and text.endswith("</r>"):
                    # XlsxWriter would take this for its own XML, and not escape it.
                    sheet.write_rich_string(row, column, text[0], text[1], text[2:])
                else:
                    sheet.write_string(row, column, text)
    path.write_bytes(packed.getvalue())


FORMATS: dict[str, Callable[[pd.DataFrame, Path], None]] = {
    ".csv": _write_csv,
    ".xlsx": _write_xlsx,
    ".jsonl": _write_jsonl,
    ".parquet": _write_parquet,
    ".ros": _write_rosetta,
}
