"""Weka's ARFF, dense or sparse, with the types that it declares."""

import re
from pathlib import Path

import numpy as np

from creek.core.errors import CreekError
from creek.warehouse.column import Kind
from creek.warehouse.raw import RawColumn, RawTable, check_shape

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{|\w+)(.*)")
_CELL = re.compile(rf"\s*+((?:\d++\s++)?(?:{_QUOTED})|[^,%]*+)\s*+(,|%.*|$)")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_KINDS: dict[str, Kind] = {
    "{": "symbol",
    "numeric": "number",
    "real": "number",
    "integer": "number",
    "date": "date",
    "string": "text",
}


def read_arff(path: Path, encoding: str) -> RawTable:
    """Return the table in an ARFF file."""
    headers: list[str] = []
    kinds: list[Kind] = []
    zeros: list[str] = []
    rows, lines = [], []
    in_data = False
    with path.open(encoding=encoding) as file:
        for number, line in enumerate(map(str.strip, file), 1):
            place = f"{path.name}, row {number}"
            if not line or line.startswith("%"):
                continue
            if in_data:
                rows.append(_row(place, line, zeros))
                lines.append(number)
            elif (match := _ATTRIBUTE.match(line)) and match[2].lower() in _KINDS:
                headers.append(_unquoted(match[1]))
                kinds.append(_KINDS[match[2].lower()])
                zeros.append(_cells(match[3].rpartition("}")[0])[0] if match[2] == "{" else "0")
            elif line.lower().startswith("@data"):
                in_data = True
            elif not line.lower().startswith("@relation"):
                raise CreekError(
                    f"{place}: expected @data, or an @attribute that is numeric, nominal, a "
                    "string or a date. Mend the line, or save the table as CSV."
                )
            check_shape(path.name, len(rows), len(headers))
    if not (in_data and headers):
        raise CreekError(f"{path.name} is not ARFF: it needs @attribute lines, then @data.")
    columns = [RawColumn.of(_unquoted(row[i]) for row in rows) for i in range(len(headers))]
    declared = dict(zip(headers, kinds, strict=True))
    return RawTable(path.name, headers, columns, np.array(lines, np.int64), (), declared)


def _row(place: str, line: str, zeros: list[str]) -> list[str]:
    if line.startswith("{") and "}" in line:
        row = list(zeros)
        for entry in filter(None, _cells(line[1:].rpartition("}")[0])):
            index, *value = entry.split(maxsplit=1)
            if not (value and re.fullmatch("[0-9]{1,9}", index) and int(index) < len(row)):
                raise CreekError(f'{place}: "{entry}" is not an index and a value. Mend the row.')
            row[int(index)] = value[0]
        return row
    row = _cells(line if "," in line else line.replace("\t", ","))
    if len(row) != len(zeros):
        raise CreekError(
            f"{place} has {len(row)} cells, and {len(zeros)} attributes are declared. Mend the row."
        )
    return row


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
