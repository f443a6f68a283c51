"""Where a troubleshooting table or an FMEA lies on a sheet, and what each column holds."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from creek.core.errors import CreekError
from creek.interchange.sheets import sheet_names
from creek.warehouse import cells
from creek.warehouse.formats.layout import HEAD_ROWS
from creek.warehouse.options import ReadOptions
from creek.warehouse.raw import RawColumn
from creek.warehouse.reader import raw_table

Role = Literal["item", "mode", "sign", "cause", "check", "remedy", "severity"]

_QUALIFIER = re.compile(
    r"\b(potential|possible|probable|likely|recommended|suggested|corrective|current|existing"
    r"|observed|root|main|design|process)\b(?= )| of (the )?failures?\b| (name|description)$"
)
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]|^[0-9]+[.)]|[:?*]")
_ALTERNATIVES = re.compile(r"/|&|,| and | or ")

_ITEMS = (
    "system",
    "sub ?system",
    "equipment|machine|unit|(sub ?)?assembly",
    "item",
    "component",
    "part",
)
"""The headers of items, from the whole down to its parts."""

_HEADERS: dict[Role, str] = {
    "item": "|".join(_ITEMS),
    "mode": "(failure|fault) modes?|modes?",
    "sign": "((local|end|final|next (higher )?level|system|failure) )?effects?|consequences?"
    "|troubles?|symptoms?|problems?|faults?|malfunctions?|complaints?|conditions?|issues?"
    "|indications?|signs?",
    "cause": "(failure )?(causes?|mechanisms?)|reasons?",
    "check": "checks?|tests?|inspections?|what to check|how to check|controls?"
    "|(controls? |failure |method of |means of )?detection( (methods?|controls?|means))?",
    "remedy": "remed(y|ies)|(remedial |maintenance )?actions?|solutions?|corrections?|fix(es)?"
    "|repairs?|(counter ?)?measures?|resolutions?|cures?|mitigations?|recommendations?|what to do",
    "severity": "s|sev|severity( (rating|rank|ranking|class|score))?",
}
"""The usual headers of each role, without their qualifiers."""

_OF_RECORDS = re.compile(
    r"(wo|work order|order|ticket|notification|incident|case|job)( (id|no|number))?"
    r"|(.* )?date|raised|reported|outcome|result"
)
"""A table with such a header tells of events, and not of what may happen."""


class Field(NamedTuple):
    """A column that is read."""

    role: Role
    position: int
    header: str


class Line(NamedTuple):
    """A row of a sheet as text, with its number."""

    number: int
    cells: Sequence[str]


@dataclass(frozen=True)
class FaultTable:
    """The rows of one sheet below its header."""

    origin: str
    fields: Sequence[Field]
    lines: Sequence[Line]
    unread: Sequence[str]
    """The headers of the other columns."""

    def with_role(self, role: Role) -> list[Field]:
        """Return the columns that play one role. Items run from the whole to the part."""
        return self._by_role[role]

    @cached_property
    def _by_role(self) -> dict[Role, list[Field]]:
        ordered = sorted(self.fields, key=_depth)
        return {role: [field for field in ordered if field.role == role] for role in _HEADERS}


def fault_tables(path: Path, options: ReadOptions) -> list[FaultTable]:
    """Return the troubleshooting table or FMEA of each sheet that has one."""
    sheets: Sequence[str | None] = [] if options.sheet else sheet_names(path)
    sheets = sheets or [options.sheet]
    return list(filter(None, (_on_sheet(path, replace(options, sheet=s)) for s in sheets)))


def _on_sheet(path: Path, options: ReadOptions) -> FaultTable | None:
    """Return the table below the reader's header; or below a better one, further down a form."""
    found = []
    for header_row in (None, 0) if options.header_row is None else (options.header_row,):
        # What cannot be read is no such table. If nothing is, the next reader says why.
        with contextlib.suppress(CreekError):
            raw = raw_table(path, replace(options, header_row=header_row), ())
            texts = (_texts(column) for column in raw.columns if isinstance(column, RawColumn))
            lines = list(map(Line, raw.lines.tolist(), zip(*texts, strict=True)))
            headers = [Line(0, raw.headers), *(lines[:HEAD_ROWS] if header_row == 0 else ())]
            header = max(headers, key=lambda line: len({*map(role_of, line.cells)} - {None}))
            found.append(_below(header, raw.origin, lines))
    return max(filter(None, found), key=lambda table: len(table.fields), default=None)


def _texts(column: RawColumn) -> list[str]:
    distinct = column.texts.to_pylist()
    return [distinct[code] for code in column.codes.tolist()]


def _below(header: Line, origin: str, lines: Sequence[Line]) -> FaultTable | None:
    """Return the table below a header, if it is that of a troubleshooting table or an FMEA."""
    # A header comes again on each page, and in each row that its cells are merged over.
    below = [line for line in lines if line.number > header.number and not _repeats(line, header)]
    fields = list(_fields(header, below))
    roles = {field.role for field in fields}
    if "mode" in roles:
        is_one = not roles.isdisjoint(("sign", "cause"))
    else:
        is_one = "sign" in roles and not roles.isdisjoint(("cause", "remedy"))
    read = {field.position for field in fields}
    unread = [" ".join(text.split()) for i, text in enumerate(header.cells) if i not in read]
    # An FMEA has dates and results too, of the actions that it calls for.
    is_fmea = {"mode", "sign"} <= roles
    if not is_one or (not is_fmea and any(_OF_RECORDS.fullmatch(_plain(h)) for h in unread)):
        return None
    return FaultTable(origin, fields, below, list(dict.fromkeys(filter(None, unread))))


def _repeats(line: Line, header: Line) -> bool:
    return (
        sum(bool(text) and text == own for text, own in zip(line.cells, header.cells, strict=True))
        > 1
    )


def _fields(header: Line, below: Sequence[Line]) -> Iterator[Field]:
    """Yield the columns to read. Ratings and numberings are not among them, but for severity."""
    has_severity = False
    for position, text in enumerate(header.cells):
        role = role_of(text)
        filled = [line.cells[position] for line in below if line.cells[position]]
        if role == "severity":
            # A second severity is what remains after the action.
            is_read, has_severity = not has_severity, True
        else:
            is_read = not filled or any(cells.parse_number(cell, ".") is None for cell in filled)
        if role and is_read:
            yield Field(role, position, " ".join(text.split()))


def _depth(field: Field) -> int:
    named = _names_in(field.header)
    depths = (i for i, item in enumerate(_ITEMS) if any(re.fullmatch(item, n) for n in named))
    return next(depths, 0) if field.role == "item" else 0


def role_of(header: str) -> Role | None:
    """Return what a column with this header holds.

    >>> role_of("Potential Cause(s) / Mechanism(s) of Failure"), role_of("RPN")
    ('cause', None)
    """
    roles = (
        role
        for name in _names_in(header)
        for role, pattern in _HEADERS.items()
        if re.fullmatch(pattern, name)
    )
    return next(roles, None)


def _names_in(header: str) -> list[str]:
    """Return the names that a header such as "Item / Function" offers, without qualifiers."""
    return [" ".join(_QUALIFIER.sub("", n).split()) for n in _ALTERNATIVES.split(_plain(header))]


def _plain(header: str) -> str:
    return " ".join(re.sub(r"[-_.]", " ", _ASIDE.sub("", header.casefold())).split())
