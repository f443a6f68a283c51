"""CSV, TSV and other delimited text."""

import importlib.util
import itertools
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TextIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from creek.core import progress
from creek.core.errors import CreekError, LimitError
from creek.core.messages import Option, Phrase
from creek.core.safe_files import from_spreadsheet_text
from creek.core.wording import counted
from creek.warehouse.formats import layout
from creek.warehouse.formats.documents import encoding_of
from creek.warehouse.options import ReadOptions
from creek.warehouse.raw import (
    MAX_CELLS,
    RawColumn,
    RawTable,
    brief,
    check_limit,
    check_shape,
    mask,
)

MAX_ROW_CHARACTERS = 10_000_000
"""A longer line is no row of a table, and would be read into memory whole."""
_SEPARATORS = ",;\t|"
_SNIFFED_CHARACTERS = 20_000
"""The separator is detected from this much of the file's start."""
_BATCH_CELLS = 500_000
"""So many cells are held as Python strings at a time."""
_BLOCK_BYTES = 2**22
"""The file is read in blocks of this size."""


def _own_csv_parser() -> Any:
    """Return a private instance of the standard library's CSV parser, which takes long cells.

    The limit on a cell's length belongs to the module. To raise it in the shared instance would
    change it for the whole process; an extension module's instances share no state (PEP 489).
    """
    spec = importlib.util.find_spec("_csv")
    assert spec is not None
    assert spec.loader is not None
    parser = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(parser)
    parser.field_size_limit(MAX_ROW_CHARACTERS)
    return parser


csv = _own_csv_parser()


def read_delimited(path: Path, options: ReadOptions, needs: Collection[str]) -> RawTable:
    """Return the table in a delimited file. Rows are numbered as a spreadsheet would show them."""
    _check_cells(path, options.separator or _SEPARATORS)
    encoding = encoding_of(path, options.encoding)
    separator = options.separator or _separator(path, encoding)
    head_rows = max(layout.HEAD_ROWS, options.header_row or 0)
    head = list(itertools.islice(_rows(path, encoding, separator), head_rows))
    check_shape(path.name, 1, max(map(len, head), default=0))
    unguarded = [[from_spreadsheet_text(cell) for cell in row] for row in head]
    header = layout.find_header(path.name, unguarded, needs, options.header_row)
    first = header.names or next(row for row in head if row)

    texts = None
    if not any("\n" in cell for row in head[: header.last] for cell in row):
        texts = _plain_columns(path, encoding, separator, header.last, len(first))
    columns = _encoded(texts) if texts else []
    # Arrow keeps the quotes of a cell that starts with a space.
    if not columns or any(_starts(raw, '"') for raw in columns):
        body = itertools.islice(_rows(path, encoding, separator), header.last, None)
        rows = _rectangular(path.name, body, header.last, first, head[: max(header.first - 1, 0)])
        columns = _encoded(_columns(path.name, rows, len(first)))
    _refuse_nul(path.name, columns, header.last)
    columns = [_without_formula_guards(raw) for raw in columns]
    return layout.tidy(path.name, unguarded, header, columns)


def _refuse_nul(origin: str, columns: list[RawColumn], header: int) -> None:
    """Refuse a NUL in any cell, for it is what a write that was cut short leaves behind."""
    found = ((raw, mask(pc.match_substring(raw.texts, "\0"))) for raw in columns)
    if places := [(raw.first_row(nul), n) for n, (raw, nul) in enumerate(found, 1) if nul.any()]:
        row, column = min(places)
        raise CreekError(
            f"{origin}, row {header + row + 1}, column {column} holds a NUL character.",
            "Delete it, or export the file again.",
        )


def _check_cells(path: Path, separators: str) -> None:
    """Refuse too many cells by their separators, which is quicker than reading them."""
    if path.stat().st_size > MAX_CELLS:
        counts = np.zeros(len(separators), np.int64)
        with path.open("rb") as file:
            while block := file.read(_BLOCK_BYTES):
                counts += [block.count(mark.encode()) for mark in separators]
        check_limit(path.name, int(counts.max()), MAX_CELLS, "cells")


def _separator(path: Path, encoding: str) -> str:
    """Return the separator that a `sep=` line states, or else the one that CleverCSV detects."""
    with path.open(encoding=encoding) as file:
        sample = file.read(_SNIFFED_CHARACTERS)
    if "\0" in sample.partition("\n")[0]:
        raise CreekError(
            f"{path.name} is not plain text.",
            Phrase("{Pass} {}, or save it as CSV.", Option("encoding")),
        )
    if hint := re.match(r'"?sep=(.)"?\n', sample):
        return hint[1]
    if len(sample) == _SNIFFED_CHARACTERS:
        sample = sample.rpartition("\n")[0] or sample
    sample = sample.replace("\0", "")
    import clevercsv  # It takes a quarter of a second, which other formats are spared.

    dialect = clevercsv.Detector().detect(sample, delimiters=[*_SEPARATORS]) if sample else None
    return (dialect and dialect.delimiter) or ","


def _rows(path: Path, encoding: str, separator: str) -> Iterator[list[str]]:
    """Yield the cells of every row, empty rows included."""
    lines: list[str] = []
    number = 0

    def seen(file: TextIO) -> Iterator[str]:
        while line := file.readline(MAX_ROW_CHARACTERS + 1):
            if len(line) > MAX_ROW_CHARACTERS:
                raise LimitError(
                    f"{path.name}, row {number + 1} has over {MAX_ROW_CHARACTERS:,} characters, "
                    "which is the limit. Shorten it."
                )
            lines.append(line)
            yield line

    with path.open(encoding=encoding) as file:
        try:
            for row in csv.reader(seen(file), delimiter=separator, skipinitialspace=True):
                # A quote left open swallows the rows below it, and only strict reading objects.
                if len(lines) > 1:
                    next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
                lines.clear()
                number += 1
                yield row
        except csv.Error as error:
            raise CreekError(
                f"{path.name}, row {number + 1}: a quoted cell does not end properly ({error}). "
                'Close its quotes, and write a quote inside it as "".'
            ) from error


def _plain_columns(
    path: Path, encoding: str, separator: str, header: int, width: int
) -> list[pa.ChunkedArray] | None:
    """Return the columns by Arrow's fast reader; `None` unless each line is one full row."""
    keys = [str(position) for position in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.input_stream(path, compression=None),
            pyarrow.csv.ReadOptions(
                block_size=_BLOCK_BYTES,
                skip_rows=header,
                column_names=keys,
                encoding=encoding.removesuffix("-sig"),
            ),
            pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(keys, pa.string())),
        )
    except pa.ArrowInvalid:
        return None
    check_shape(path.name, *table.shape)
    texts = (
        bytes(chunk.buffers()[2] or b"") for column in table.columns for chunk in column.chunks
    )
    return None if any(b"\n" in text or b"\r" in text for text in texts) else list(table.columns)


def _starts(raw: RawColumn, mark: str) -> bool:
    return bool(pc.any(pc.starts_with(raw.texts, mark)).as_py())


def _rectangular(
    origin: str, rows: Iterator[list[str]], header: int, first: list[str], titles: layout.Rows
) -> Iterator[list[str]]:
    """Yield the rows, padded or trimmed of empty cells to the width of the `first`."""
    width, named = len(first), _width(first)
    after_gap, aside, new_page = False, None, None
    for number, row in enumerate(rows, header + 1):
        filled = _width(row) if len(row) != width or aside or not row[0] else width
        is_ragged = filled > width or (filled and len(row) < named)
        if is_ragged and layout.is_rule(row):
            row, after_gap = row[:filled][-1:], True
        elif is_ragged:
            ragged = CreekError(
                f"{origin}, row {number} has {counted(len(row), 'cell')}, and "
                f"{'the header' if header else 'the first row'} has {width}. "
                f'It starts "{brief(row[0])}".',
                Phrase(
                    "Mend the row (quote a cell that holds the separator), or {pass} {} or {}.",
                    Option("separator"),
                    Option("header_row"),
                ),
            )
            # A title starts a new page, if the header follows it. One cell after a gap is a
            # footnote, unless the table goes on below it.
            if filled <= width and layout.is_page_title(row, titles):
                new_page = new_page or ragged
            elif after_gap and filled == 1:
                aside = aside or ragged
            else:
                raise ragged
        elif filled and new_page and not layout.is_rule(row):
            if layout.texts_of(row[:named]) != first[:named]:
                raise new_page
            new_page = None
        elif filled and aside:
            raise aside
        else:
            after_gap = not filled
        yield row if len(row) == width else (row + [""] * width)[:width]
    if new_page:
        raise new_page


def _width(row: list[str]) -> int:
    """Return the number of cells up to the last one that is filled."""
    return next((len(row) - back for back, cell in enumerate(reversed(row)) if cell.strip()), 0)


def _columns(origin: str, rows: Iterator[list[str]], width: int) -> list[pa.ChunkedArray]:
    chunks: list[list[pa.Array]] = [[] for _ in range(width)]
    done = 0
    while batch := list(itertools.islice(rows, _BATCH_CELLS // width)):
        progress.report(f"reading {origin}", done)
        done += len(batch)
        check_shape(origin, done, width)
        for column, texts in zip(chunks, zip(*batch, strict=True), strict=True):
            column.append(pa.array(texts, pa.string()))
    return [pa.chunked_array(column, pa.string()) for column in chunks]


def _encoded(texts: list[pa.ChunkedArray]) -> list[RawColumn]:
    """Dictionary-encode the columns, emptying `texts` so that a file is in memory only once."""
    return [RawColumn.of_texts(texts.pop(0)) for _ in range(len(texts))]


def _without_formula_guards(raw: RawColumn) -> RawColumn:
    """Return the column without the quote marks that keep a cell from being a formula."""
    if not _starts(raw, "'"):
        return raw
    texts = [from_spreadsheet_text(text).strip() for text in raw.texts.to_pylist()]
    return replace(raw, texts=pa.array(texts, pa.string()))
