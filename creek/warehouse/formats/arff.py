"""Weka's ARFF, dense or sparse, with the types that it declares."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from creek.core.errors import CreekError
from creek.warehouse.column import Kind
from creek.warehouse.formats.java_dates import parse_java_date
from creek.warehouse.raw import RawColumn, RawTable, check_shape, rows_named

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{|\w+)(.*)")
_CELL = re.compile(rf"\s*+((?:\d++\s++)?(?:{_QUOTED})|[^,%]*+)\s*+(,|%.*|$)")
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_KINDS: dict[str, Kind] = {
    "{": "symbol",
    "numeric": "number",
    "real": "number",
    "integer": "number",
    "date": "date",
    "string": "text",
}


_DATE_ZERO = "1970-01-01"
"""What a sparse row means by leaving a date out: Weka holds milliseconds since then."""


class _Attribute(NamedTuple):
    """An `@attribute` line. `zero` is the cell of a sparse row that leaves the attribute out."""

    name: str
    kind: Kind
    zero: str = "0"
    date_pattern: str = ""


def read_arff(path: Path, encoding: str) -> RawTable:
    """Return the table in an ARFF file."""
    attributes: list[_Attribute] = []
    rows, lines, weighted = [], [], []
    in_data = False
    with path.open(encoding=encoding) as file:
        for number, line in enumerate(map(str.strip, file), 1):
            place = f"{path.name}, row {number}"
            if not line or line.startswith("%"):
                continue
            if in_data:
                if (values := _without_weight(line)) != line:
                    weighted.append(number)
                rows.append(_row(place, values, attributes))
                lines.append(number)
            elif (match := _ATTRIBUTE.match(line)) and match[2].lower() in _KINDS:
                attributes.append(_attribute(*match.groups()))
            elif line.lower().startswith("@data"):
                in_data = True
            elif not line.lower().startswith("@relation"):
                raise CreekError(
                    f"{place}: expected @data, or an @attribute that is numeric, nominal, a "
                    "string or a date. Mend the line, or save the table as CSV."
                )
            check_shape(path.name, len(rows), len(attributes))
    if not (in_data and attributes):
        raise CreekError(f"{path.name} is not ARFF: it needs @attribute lines, then @data.")
    columns = [
        _column(path.name, attribute, [row[i] for row in rows], lines)
        for i, attribute in enumerate(attributes)
    ]
    notes = []
    if weighted:
        notes.append(f"{rows_named(np.array(weighted))}: the weight is left out; a row is one case")
    headers, declared = [a.name for a in attributes], {a.name: a.kind for a in attributes}
    return RawTable(path.name, headers, columns, np.array(lines, np.int64), (*notes,), declared)


def _attribute(name: str, type_: str, rest: str) -> _Attribute:
    name, kind = _unquoted(name), _KINDS[type_.lower()]
    if kind == "symbol":
        return _Attribute(name, kind, _cells(rest.rpartition("}")[0])[0])
    if kind == "date":
        words = [token[0] for token in _tokens(rest)]
        pattern = _unquoted(words[0]) if words and words[0] != "{" else ""
        return _Attribute(name, kind, _DATE_ZERO, pattern)
    return _Attribute(name, kind)


def _column(
    origin: str, attribute: _Attribute, cells: Sequence[str | None], lines: Sequence[int]
) -> RawColumn:
    """Return an attribute's column. `None` is a cell that a sparse row leaves out."""

    @cache
    def value(cell: str | None) -> object:
        if cell is None:
            return _unquoted(attribute.zero)
        if (text := _unquoted(cell)) and attribute.date_pattern:
            return parse_java_date(text, attribute.date_pattern)
        return text

    values = []
    for line, cell in zip(lines, cells, strict=True):
        try:
            values.append(value(cell))
        except CreekError as error:
            raise error.at(f"{origin}, row {line}, column {attribute.name}") from None
    return RawColumn.of(values)


def _tokens(line: str) -> list[re.Match[str]]:
    """Return the tokens of a line as Weka finds them, between commas or spaces."""
    return [token for token in _TOKEN.finditer(line) if not token[0].startswith("%")]


def _without_weight(line: str) -> str:
    """Return a row without the weight in braces that may end it."""
    match _tokens(line) if "}" in line else []:
        case [*_, last, opening, _, closing] if (opening[0], closing[0]) == ("{", "}"):
            return line[: last.end()]
    return line


def _row(place: str, line: str, attributes: Sequence[_Attribute]) -> Sequence[str | None]:
    if line.startswith("{") and "}" in line:
        row: list[str | None] = [None] * len(attributes)
        for entry in filter(None, _cells(line[1:].rpartition("}")[0])):
            index, *value = entry.split(maxsplit=1)
            if not (value and re.fullmatch("[0-9]{1,9}", index) and int(index) < len(row)):
                raise CreekError(f'{place}: "{entry}" is not an index and a value. Mend the row.')
            row[int(index)] = value[0]
        return row
    if len(tokens := _tokens(line)) == len(attributes):
        return [token[0] for token in tokens]
    # Other programs leave cells empty, or spaces unquoted, which Weka would refuse.
    if len(cells := _cells(line if "," in line else line.replace("\t", ","))) == len(attributes):
        return cells
    raise CreekError(
        f"{place} has {len(cells if ',' in line else tokens)} cells, and {len(attributes)} "
        "attributes are declared. Mend the row."
    )


def _cells(line: str) -> list[str]:
    found = []
    for cell, end in _CELL.findall(line):
        found.append(cell.strip())
        if end != ",":
            break
    return found


def _unquoted(cell: str) -> str:
    if len(cell) < 2 or cell[0] != cell[-1] or cell[0] not in "'\"":
        return "" if cell == "?" else cell
    inner = cell[1:-1]
    return re.sub(r"\\(.)", lambda m: _ESCAPES.get(m[1], m[1]), inner) if "\\" in inner else inner
