"""ROSETTA's table: a line of names, a line of types, then the objects. `%` starts a comment."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from pathlib import Path

import numpy as np

from creek.core.errors import CreekError
from creek.warehouse.column import Kind
from creek.warehouse.raw import RawColumn, RawTable, check_shape

UNDEFINED = "Undefined"
_TYPE = re.compile(r"(?i)integer|string|float(\([0-9]+\))?")
_CELL = re.compile(r'"(?:[^"]|"")*+"|[^\s,]+')
_BARE = re.compile(r"[\w.+-]+")
_HEAD_BYTES = 2**20
"""This much of a file holds its names and types, even for the widest table."""


def is_rosetta(path: Path) -> bool:
    """Return whether a file is named `.ros`, or its second line is one of types."""
    with path.open("rb") as file:
        head = _rows(file.read(_HEAD_BYTES).decode("utf-8-sig", "replace"))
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
    for number, line in enumerate(text.split("\n"), 1):
        if not line.lstrip().startswith("%") and (cells := _CELL.findall(line)):
            yield number, cells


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
    decimals = max((len(text.partition(".")[2]) for text in texts), default=0)
    return [f"Float({decimals})" if decimals else "Integer", *texts]


def _plain(number: float) -> str:
    return format(Decimal(str(number)), "f").removesuffix(".0")


def _quoted(text: str) -> str:
    bare = _BARE.fullmatch(text) and text != UNDEFINED
    return text if bare else '"' + " ".join(text.split()).replace('"', '""') + '"'
