"""The percent and currency signs that a workbook shows beside its numbers.

A workbook stores 10% as 0.1, and £500 as 500. The sign is in the cell's format, which calamine
does not report, so it is read here. So are the merged cells of an OpenDocument file.
"""

from __future__ import annotations

import io
import re
import sys
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from xml.parsers import expat

import numpy as np
import xlrd

from creek.warehouse.units import conversion

_BUILT_IN = {"9": "0%", "10": "0.00%"}
"""ECMA-376's numbered formats of percentages. A workbook spells out those of its currency."""
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].|([$€£¥])')
_REFERENCE = re.compile(r"([A-Z]{1,3})[0-9]+")
_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥"}

Attributes = Mapping[str, str]


class Sign(NamedTuple):
    """What is shown beside a number, and the factor by which the number is shown."""

    text: str
    factor: int = 1

    def beside(self, number: float) -> str:
        """Return the number as a CSV file would have it, with all its digits.

        >>> PERCENT.beside(0.07), Sign("£").beside(500.0)
        ('7%', '£500')
        """
        digits = np.format_float_positional(
            number * self.factor, sys.float_info.dig, fractional=False, trim="-"
        )
        if self.text.isalpha():
            return f"{digits} {self.text}"
        return f"{digits}%" if self.text == "%" else f"{self.text}{digits}"


PERCENT = Sign("%", 100)

Signs = dict[tuple[int, int], Sign]
"""By row and column, each from 0."""

Merge = tuple[tuple[int, int], tuple[int, int]]
"""The first and the last cell that are merged, as calamine gives them."""


def sign_of(code: str) -> Sign | None:
    """Return the sign that a format code shows. A quoted percent sign does not scale.

    >>> sign_of("0.0%") == PERCENT, sign_of('0"%"'), sign_of("[$€-407]#,##0"), sign_of("[$-409]0")
    (True, Sign(text='%', factor=1), Sign(text='€', factor=1), None)
    """
    if "%" in _LITERAL.sub("", code):
        return PERCENT
    literals = ("".join(groups).strip() for groups in _LITERAL.findall(code))
    return next(
        (Sign(text) for text in literals if text == "%" or conversion.is_currency(text)), None
    )


def signs_in(archive: zipfile.ZipFile, sheet: str, height: int, width: int) -> Signs:
    """Return the signs of the cells in one sheet of an .xlsx or .ods file."""
    parts = archive.namelist()
    if "content.xml" in parts:
        reader = _OpenDocumentReader(sheet, height, width)
        _scan(archive, "content.xml", reader.start, only_if=rb'type="(percentage|currency)"')
        return reader.signs
    if "xl/styles.xml" in parts and (styles := _signed_styles(archive)):
        return _excel_signs(archive, _sheet_part(archive, sheet), styles)
    return {}


def merges_in_ods(archive: zipfile.ZipFile, sheet: str, height: int, width: int) -> list[Merge]:
    """Return the cells that are merged over several rows in one sheet of an .ods file."""
    reader = _OpenDocumentReader(sheet, height, width)
    _scan(archive, "content.xml", reader.start, only_if=b"number-rows-spanned")
    return reader.merges


def signs_in_xls(path: Path, sheet: str) -> Signs:
    """Return the signs of the cells in one sheet of an Excel 97 to 2003 file."""
    with xlrd.open_workbook(
        path, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
    ) as book:
        styles = [sign_of(book.format_map[xf.format_key].format_str or "") for xf in book.xf_list]
        if not any(styles):
            return {}
        return {
            (row, column): sign
            for row, held in enumerate(book.sheet_by_name(sheet).get_rows())
            for column, cell in enumerate(held)
            if cell.ctype == xlrd.XL_CELL_NUMBER and (sign := styles[cell.xf_index])
        }


def _scan(
    archive: zipfile.ZipFile,
    part: str,
    start: Callable[[str, Attributes], None],
    only_if: bytes = b"",
) -> None:
    """Call `start` with each element's local name. `only_if` spares most sheets the parsing."""
    content = archive.read(part)
    if re.search(only_if, content):
        parser = expat.ParserCreate()
        parser.StartElementHandler = lambda name, found: start(name.rpartition(":")[2], found)
        parser.Parse(content, True)


def _elements(archive: zipfile.ZipFile, part: str) -> list[tuple[str, Attributes]]:
    elements: list[tuple[str, Attributes]] = []
    _scan(archive, part, lambda name, attributes: elements.append((name, attributes)))
    return elements


def _signed_styles(archive: zipfile.ZipFile) -> dict[str, Sign]:
    """Return the sign of each cell style that has one, by the style's number."""
    codes, styles, section = dict(_BUILT_IN), [], ""
    for name, attributes in _elements(archive, "xl/styles.xml"):
        if name in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            section = name
        elif (section, name) == ("numFmts", "numFmt"):
            codes[attributes.get("numFmtId", "")] = attributes.get("formatCode", "")
        elif (section, name) == ("cellXfs", "xf"):
            styles.append(sign_of(codes.get(attributes.get("numFmtId", "0"), "")))
    return {str(number): sign for number, sign in enumerate(styles) if sign}


def _sheet_part(archive: zipfile.ZipFile, sheet: str) -> str:
    links = {
        value
        for name, attributes in _elements(archive, "xl/workbook.xml")
        if name == "sheet" and attributes.get("name") == sheet
        for key, value in attributes.items()
        if key.endswith(":id")
    }
    relationships = _elements(archive, "xl/_rels/workbook.xml.rels")
    targets = [found["Target"] for _, found in relationships if found.get("Id") in links]
    wanted = PurePosixPath("/xl", *targets).as_posix().lstrip("/").lower()
    return {part.lower(): part for part in archive.namelist()}[wanted]


def _excel_signs(archive: zipfile.ZipFile, part: str, styles: Mapping[str, Sign]) -> Signs:
    signs: Signs = {}
    row = column = -1

    def start(name: str, attributes: Attributes) -> None:
        nonlocal row, column
        # A row or a cell that does not give its place follows the one before it.
        if name == "row":
            row, column = int(attributes.get("r", row + 2)) - 1, -1
        elif name == "c":
            placed = _REFERENCE.fullmatch(attributes.get("r", ""))
            column = _column_number(placed[1]) if placed else column + 1
            if sign := styles.get(attributes.get("s", "0")):
                signs[row, column] = sign

    used = "" if "0" in styles else f""" s=["']({"|".join(styles)})["']"""
    _scan(archive, part, start, only_if=used.encode())
    return signs


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


class _OpenDocumentReader:
    """Each cell states its type. A run of equal rows or cells is written once, with its length."""

    def __init__(self, sheet: str, height: int, width: int) -> None:
        self.signs: Signs = {}
        self.merges: list[Merge] = []
        self._sheet, self._height, self._width = sheet, height, width
        self._is_wanted = False
        self._rows = self._columns = range(0)

    def start(self, name: str, attributes: Attributes) -> None:
        if name == "table":
            self._is_wanted, self._rows = attributes.get("table:name") == self._sheet, range(0)
        elif name == "table-row" and self._is_wanted:
            count = int(attributes.get("table:number-rows-repeated", 1))
            self._rows = range(self._rows.stop, min(self._rows.stop + count, self._height))
            self._columns = range(0)
        elif name in ("table-cell", "covered-table-cell") and self._is_wanted:
            count = int(attributes.get("table:number-columns-repeated", 1))
            self._columns = range(self._columns.stop, min(self._columns.stop + count, self._width))
            if sign := self._sign(attributes):
                self.signs |= {(r, c): sign for r in self._rows for c in self._columns}
            if (span := int(attributes.get("table:number-rows-spanned", 1))) > 1 and self._rows:
                top = self._rows.start
                self.merges += [((top, c), (top + span - 1, c)) for c in self._columns]

    @staticmethod
    def _sign(attributes: Attributes) -> Sign | None:
        if attributes.get("office:value-type") == "percentage":
            return PERCENT
        code = attributes.get("office:currency", "")
        return Sign(_SIGNS.get(code, code)) if conversion.is_currency(code) else None
