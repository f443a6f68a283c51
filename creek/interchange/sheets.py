"""Tables of knowledge, read as text: every sheet of a workbook, and columns by their headers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from creek.core import names
from creek.core.errors import CreekError
from creek.core.messages import Note, Option, Phrase
from creek.warehouse.options import ReadOptions
from creek.warehouse.reader import read
from creek.warehouse.table import Table

Columns = dict[str, list[str]]
"""Text by column and row; empty for a blank."""

# The usual headers, as `names.fold` spells them.
PARENT = re.compile(r"(parent|broader|super-?class|subclass-of|is-a)(-\w+)?")
NAME = re.compile(r"name|label|title|term|concept|class|child")
DESCRIPTION = re.compile(r"description|definition|notes?|comments?|remarks?")
SYNONYMS = re.compile(r"synonyms?|aliases")


def read_text(path: Path, options: ReadOptions, needs: Sequence[str] = ()) -> Table:
    """Read every column as text, because 1.10 and 007 are names here."""
    headers = read(path, options, needs=needs, uses=()).columns
    return read(path, options, needs=needs, kinds=dict.fromkeys(headers, "text"), uses=())


def read_sheets(
    path: Path, options: ReadOptions, needs: Sequence[str]
) -> tuple[list[Table], list[str]]:
    """Return every sheet that has the columns `needs`, with the notes on their reading."""
    tables, notes = _sheets(path, options, needs)
    notes += [
        Note(Phrase("{}: {}", table.origin, note)) for table in tables for note in table.notes
    ]
    return tables, notes


def sheet_names(path: Path) -> list[str]:
    """Return the sheets of a workbook. Any other file has none, and its reader judges it."""
    if path.suffix.lower() in (".csv", ".tsv"):
        return []
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_path(path) as book:
            return book.sheet_names
    except CalamineError:
        return []


def _sheets(
    path: Path, options: ReadOptions, needs: Sequence[str]
) -> tuple[list[Table], list[str]]:
    if options.sheet or not (sheets := sheet_names(path)):
        return [read_text(path, options, needs)], []
    tables, faults = {}, {}
    for sheet in sheets:
        try:
            tables[sheet] = read_text(path, replace(options, sheet=sheet), needs)
        except CreekError as error:
            faults[sheet] = error
    if not tables:
        raise faults[sheets[0]]
    notes: list[str] = [
        Note(Phrase('left out sheet "{}": {}', sheet, error.note))
        for sheet, error in faults.items()
    ]
    if len(tables) > 1:
        notes.append(
            Note(
                f"read the sheets {names.quoted(tables)};",
                Phrase("{} chooses one", Option("sheet")),
            )
        )
    return list(tables.values()), notes


def columns_of(table: Table) -> Columns:
    """Return a table's cells, each on one line."""
    return {
        header: [" ".join(cell.split()) if isinstance(cell, str) else "" for cell in column.cells()]
        for header, column in table.columns.items()
    }


def headed(headers: Iterable[str], pattern: re.Pattern[str]) -> str | None:
    """Return the first of the headers that the pattern matches, whatever its case or spacing."""
    return next((header for header in headers if pattern.fullmatch(names.fold(header))), None)
