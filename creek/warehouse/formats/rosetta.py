"""ROSETTA's table: a line of names, a line of types, then the objects. `%` starts a comment."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from pathlib import Path

import numpy as np

from creek.core.errors import CreekError
from creek.warehouse.column import Kind
from creek.warehouse.formats.documents import read_head
from creek.warehouse.raw import RawColumn, RawTable, check_shape

UNDEFINED = "Undefined"
_TYPE = re.compile(r"(?i)integer|string|float(\(-?[0-9]+\))?")
_CELL = re.compile(r'("(?:[^"]|"")*+"|[^\s,]+|(?=,)|(?<=,)$)\s*,?')
_BARE = re.compile(r"[\w.+-]+")
_HEAD_BYTES = 2**20
"""This much of a file holds its names and types, even for the widest table."""
_DIGITS = 9
"""ROSETTA holds a `Float(n)` as a 32-bit integer, times 10**n. So many digits always fit."""
_MOST_DECIMALS = 15
"""ROSETTA prints a number into 20 characters."""


def is_rosetta(path: Path) -> bool:
    """Return whether a file is named `.ros`, or its second line is one of types."""
    head = _rows(read_head(path, _HEAD_BYTES))
    next(head, None)
    _, types = next(head, (0, [""]))
    return path.suffix.lower() == ".ros" or all(map(_TYPE.fullmatch, types))


def read_rosetta(path: Path, encoding: str) -> RawTable:
    """Return the table in a ROSETTA file, with the types that it declares."""
    numbered = list(_rows(path.read_text(encoding)))
    if len(numbered) < 2 or not all(map(_TYPE.fullmatch, numbered[1][1])):
        raise CreekError(
            f"{path.name} is no ROSETTA table: it needs a line of names, and then one that says "
            "Integer, Float(n) or String for each."
        )
    (_, names), (_, types), *objects = numbered
    check_shape(path.name, len(objects), len(names))
    for number, row in numbered:
        if row[len(names) :] == [""]:  # A comma may end the line.
            row.pop()
        if len(row) != len(names):
            raise CreekError(
                f"{path.name}, row {number} has {len(row)} cells for {len(names)} names. "
                f"Put quotes around a value with a space, and {UNDEFINED} for a missing one."
            )
    headers = [*map(_unquoted, names)]
    kinds: list[Kind] = ["symbol" if type_.lower() == "string" else "number" for type_ in types]
    columns = [
        RawColumn.of("" if row[i] == UNDEFINED else _unquoted(row[i]) for _, row in objects)
        for i in range(len(names))
    ]
    lines = np.array([number for number, _ in objects], np.int64)
    return RawTable(path.name, headers, columns, lines, (), dict(zip(headers, kinds, strict=True)))


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the names, the types and the objects, each with the number of its line."""
    rows = (
        (number, _CELL.findall(line))
        for number, line in enumerate(map(str.strip, text.split("\n")), 1)
        if line and not line.startswith("%")
    )
    head = list(itertools.islice(rows, 2))
    if len(head) == 2 and _is_dimensions(head[0][1], head[1][1]):
        head = [head[1], *itertools.islice(rows, 1)]
    for number, cells in head:
        yield number, cells if cells[-1] else cells[:-1]
    yield from rows


def _is_dimensions(first: list[str], second: list[str]) -> bool:
    """Return whether the first line counts the objects and the attributes, as ROSETTA allows."""
    is_counts = len(first) == 2 and all(map(str.isdecimal, first))
    return is_counts and not all(map(_TYPE.fullmatch, second))


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def rosetta_text(columns: Mapping[str, Sequence[str | float | None]]) -> str:
    """Return columns of text or numbers, with `None` for unknown, as a ROSETTA table."""
    written = [[_quoted(name), *_typed(cells)] for name, cells in columns.items()]
    return "".join("\t".join(row) + "\n" for row in zip(*written, strict=True))


def _typed(cells: Sequence[str | float | None]) -> list[str]:
    """Return the type, and then the cells. Numbers among words, such as n/a, are words too."""
    texts = [
        UNDEFINED if c is None else _quoted(c) if isinstance(c, str) else _plain(c) for c in cells
    ]
    if any(isinstance(cell, str) for cell in cells):
        return ["String", *texts]
    numbers = [Decimal(text) for text in texts if text != UNDEFINED]
    needed = max((len(text.partition(".")[2]) for text in texts), default=0)
    whole_digits = max((number.adjusted() + 1 for number in numbers if number), default=1)
    # The cells keep all their digits, and ROSETTA rounds them to the type.
    decimals = min(needed, _DIGITS - whole_digits, _MOST_DECIMALS)
    return [f"Float({decimals})" if decimals or needed else "Integer", *texts]


def _plain(number: float) -> str:
    return format(Decimal(str(number)), "f").removesuffix(".0")


def _quoted(text: str) -> str:
    """Return a text as one cell. ROSETTA cannot escape a quote, so two apostrophes stand for it."""
    bare = _BARE.fullmatch(text) and text != UNDEFINED
    return text if bare else '"' + " ".join(text.split()).replace('"', "''") + '"'
