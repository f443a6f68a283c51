"""Cells as a source gave them, before their kind is known: each distinct cell once, as text."""

from __future__ import annotations

import datetime as dt
import json
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from creek.core import names
from creek.core.arrays import Ints, Mask
from creek.core.errors import LimitError
from creek.core.messages import Phrase
from creek.warehouse import cells
from creek.warehouse.column import (
    FIRST_CODE,
    NOT_APPLICABLE_CODE,
    UNKNOWN_CODE,
    Column,
    Kind,
    spell,
)
from creek.warehouse.kinds.column_notes import ColumnNote
from creek.warehouse.units import unit_headers

MAX_FILE_BYTES = 2 * 2**30
MAX_UNPACKED_BYTES = 2 * 2**30
MAX_COLUMNS = 20_000
MAX_CELLS = 500_000_000
"""The limits on a source, which keep its columns within a workstation's memory."""


_BRIEF = 60
"""The most characters of a cell that a message quotes."""
_ROWS_LISTED = 5
"""The most row numbers that a message lists."""

_PLAIN_TYPES = frozenset({str, int, float, type(None), dt.date, dt.datetime})
"""Values of these types serve as their own keys, with no conversion."""


@dataclass(frozen=True, eq=False)
class RawColumn:
    """Row `i` holds `texts[codes[i]]`: trimmed text in an Arrow array, empty for a blank."""

    texts: Any
    codes: NDArray[Any]
    numeric: Mask
    """The texts that were numbers in the source, so that no decimal mark is in doubt."""
    lists: Mapping[int, list[str]] = field(default_factory=dict)
    """The members of the texts that were lists in the source."""
    declared_text: bool = False
    """Whether a database holds the column as text, while it holds others as numbers."""

    @classmethod
    def of_texts(cls, texts: Any) -> RawColumn:
        """Return the column of a chunked Arrow array of strings."""
        encoded = texts.dictionary_encode().combine_chunks()
        distinct = pc.utf8_trim_whitespace(encoded.dictionary)
        codes = encoded.indices.to_numpy().astype(np.min_scalar_type(len(distinct)))
        return cls(distinct, codes, np.zeros(len(distinct), bool))

    @classmethod
    def of(cls, values: Iterable[object]) -> RawColumn:
        """Return the column of any Python values."""
        keys = list(values)
        if not _PLAIN_TYPES.issuperset(map(type, keys)):
            keys = [value if type(value) in _PLAIN_TYPES else _key(value) for value in keys]
        index = {key: code for code, key in enumerate(dict.fromkeys(keys))}
        codes = np.fromiter(map(index.__getitem__, keys), np.int32, len(keys))
        distinct = [key[1] if type(key) is tuple else key for key in index]
        lists = {i: list(value) for i, value in enumerate(distinct) if type(value) is tuple}
        numeric = np.array([type(v) is not str and cells.is_number(v) for v in distinct], bool)
        return cls(pa.array([_text(v) for v in distinct], pa.string()), codes, numeric, lists)

    @classmethod
    def of_column(cls, column: Column) -> RawColumn:
        """Return a typed column of numbers or dates as text, to be read as another kind."""
        texts = ["", "n/a", *(spell(column.kind, value) for value in column.values.tolist())]
        numeric = np.full(len(texts), column.kind == "number")
        return cls(pa.array(texts, pa.string()), column.codes, numeric)

    @cached_property
    def counts(self) -> Ints:
        """The number of rows that hold each text."""
        return np.bincount(self.codes, minlength=len(self.texts))

    @cached_property
    def blank(self) -> Mask:
        """A mask of the texts that are empty."""
        return mask(pc.equal(self.texts, ""))

    @cached_property
    def absent_codes(self) -> Ints:
        """For each text, the code for unknown or not applicable; -1 if it is a value."""
        codes = np.full(len(self.texts), -1)
        codes[self.among(cells.NOT_APPLICABLE_WORDS)] = NOT_APPLICABLE_CODE
        codes[self.blank | self.among(["?"]) | (self.counts == 0)] = UNKNOWN_CODE
        return codes

    @cached_property
    def filled(self) -> Mask:
        """A mask of the texts that are values, and that some row holds."""
        return self.absent_codes < 0

    def among(self, words: Sequence[str]) -> Mask:
        """Return a mask of the texts that are one of these lower-case words, in any case."""
        return mask(pc.is_in(pc.ascii_lower(self.texts), pa.array(words, pa.string())))

    def matching(self, pattern: str) -> Mask:
        """Return a mask of the texts that hold a match of a regular expression."""
        return mask(pc.match_substring_regex(self.texts, pattern))

    def chosen(self, which: Mask) -> Any:
        """Return the texts that a mask selects, as an Arrow array."""
        return self.texts.filter(pa.array(which))

    def cell(self, row: int) -> str:
        """Return the text of one row."""
        return str(self.texts[int(self.codes[row])].as_py())

    def first_row(self, which: Mask) -> int:
        """Return the first row that holds one of these texts."""
        return int(which[self.codes].argmax())

    def take(self, rows: NDArray[Any]) -> RawColumn:
        """Return a column of these rows."""
        return replace(self, codes=self.codes[rows])

    def column(self, kind: Kind, values: Any, positions: NDArray[Any], held: Mask) -> Column:
        """Return a typed column: the `held` texts are `values[positions]`, the rest absent."""
        recode = np.maximum(self.absent_codes, UNKNOWN_CODE)
        recode[held] = positions + FIRST_CODE
        recode = recode.astype(np.min_scalar_type(len(values) + FIRST_CODE))
        return Column.from_codes(kind, values, recode.take(self.codes))


@dataclass(frozen=True, eq=False)
class RawTable:
    """The output of a format's reader. A column that its source typed may be a `Column`."""

    origin: str
    headers: Sequence[str]
    columns: Sequence[RawColumn | Column]
    lines: Ints
    notes: Sequence[str] = ()
    declared: Mapping[str, Kind] = field(default_factory=dict)
    id: str | None = None
    """The column that names each row, if the source says so."""
    units: Mapping[str, str] = field(default_factory=dict)
    """By header, the unit of a column's bare numbers, where the header does not state it."""

    def column(self, header: str) -> RawColumn | Column:
        """Return the column under a header."""
        return self.columns[self.headers.index(header)]

    def under_known_headers(self, known: Mapping[str, str], keep: Collection[str] = ()) -> RawTable:
        """Return the table with "Head (ft)" as the `known` column "Head" or "Head (m)", in feet."""
        kept = set(map(names.fold, keep))
        found = unit_headers.known_as(self.headers, known)
        found = {old: new for old, new in found.items() if names.fold(old) not in kept}
        stated = {new.subject: new.unit for new in found.values()}
        headers = [found[h].subject if h in found else h for h in self.headers]
        return replace(self, headers=headers, units={**self.units, **stated})

    def without(self, headers: Iterable[str]) -> RawTable:
        """Return the table without these columns."""
        gone = set(headers)
        kept = [i for i, header in enumerate(self.headers) if header not in gone]
        return replace(
            self,
            headers=[self.headers[i] for i in kept],
            columns=[self.columns[i] for i in kept],
            id=None if self.id in gone else self.id,
        )


@dataclass(frozen=True, eq=False)
class Site:
    """The place of a column, for its errors, and the list that collects its notes."""

    origin: str
    name: str
    lines: Ints
    notes: list[str]
    decision: RawColumn | None = None
    """The table's diagnoses, if it has some."""

    def note(self, cause: str | Phrase, *remedies: str | Phrase, kind: str = "") -> None:
        """Record something about how this column was read."""
        self.notes.append(ColumnNote(cause, *remedies, column=self.name, kind=kind))

    def cell(self, raw: RawColumn, which: Mask) -> str:
        """Return the start of a message about the first row that holds one of these texts."""
        row = raw.first_row(which)
        place = ", ".join(filter(None, [self.origin, f"row {self.lines[row]}"]))
        return f'{place}: {self.name} is "{brief(raw.cell(row))}"'


def mask(flags: Any) -> Mask:
    """Return an Arrow array as NumPy booleans."""
    return np.array(flags.to_numpy(zero_copy_only=False), bool)


def brief(text: str) -> str:
    """Return `text`, cut short enough for a message."""
    text = cells.symbol(text)
    return text if len(text) <= _BRIEF else text[: _BRIEF - 3] + "..."


def rows_named(lines: Iterable[int]) -> str:
    """Return row numbers as a message lists them.

    >>> rows_named([4]), rows_named([4, 9]), rows_named(range(1, 9))
    ('row 4', 'rows 4 and 9', 'rows 1, 2, 3, 4, 5 and 3 more')
    """
    *others, last = map(str, lines)
    if len(others) > _ROWS_LISTED:
        others, last = others[:_ROWS_LISTED], f"{len(others) + 1 - _ROWS_LISTED:,} more"
    return f"rows {', '.join(others)} and {last}" if others else f"row {last}"


def check_limit(origin: str, size: int, limit: int, what: str) -> None:
    """Refuse a source that has more of something than creek reads."""
    if size > limit:
        raise LimitError(
            f"{origin} has {size:,} {what}, and the limit is {limit:,}. "
            "Split it, or leave out what you do not need."
        )


def check_shape(origin: str, rows: int, columns: int) -> None:
    """Refuse a table that is too wide or too large."""
    check_limit(origin, columns, MAX_COLUMNS, "columns")
    check_limit(origin, rows * columns, MAX_CELLS, "cells")


def _key(value: object) -> object:
    """Return a hashable stand-in for a cell, which equal cells share."""
    if isinstance(value, list | tuple | np.ndarray):
        value = [
            as_scalar(item) for item in (value.flat if isinstance(value, np.ndarray) else value)
        ]
    if cells.is_collection(value):
        members = tuple(cells.split_members(value))
        return (tuple, members) if members else ""
    value = as_scalar(value)
    # The type keeps True apart from 1.
    return (type(value), value) if isinstance(value, Hashable) else cells.as_text(value)


def as_scalar(value: object) -> object:
    """Return a source's binary data decoded, its nested data as JSON, and all else as it is."""
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, dict | list | tuple | np.ndarray):
        return json.dumps(value, ensure_ascii=False, default=_for_json)
    return value


def _for_json(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return cells.symbol(as_scalar(value))


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.strip().replace("\r\n", "\n")
    if isinstance(value, tuple):
        return "; ".join(value)
    return "" if cells.is_blank(value) else cells.symbol(value)
