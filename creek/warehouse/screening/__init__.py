"""Which columns make findings, and which of their blanks mean "does not apply"."""

import re
import sys
import zlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from creek.warehouse.column import FIRST_CODE, NOT_APPLICABLE, Column, spell
from creek.warehouse.screening import leaks
from creek.warehouse.screening.afterwards import written_with_the_diagnosis
from creek.warehouse.screening.gates import Gate, Gatekeepers
from creek.warehouse.screening.reasons import reason
from creek.warehouse.table import Table

_ID_NAME = re.compile(r"(?i:(^|[^a-z])(id|key))$|[a-z]I[dD]$")
_NUMBER_NAME = re.compile(r"(?i)(^|[^a-z])(no|nr|num|number|code|#)\.?$")

_FEWEST_FILLED = 50
_ROWS_PER_FILLED = 100
"""A column is nearly empty with fewer filled rows than the first, and than one in the second."""
_FEWEST_ROWS_FOR_ONE = 20
"""From so many rows up, a column with one filled row is nearly empty too."""
_CONSTANT_SHARE = 0.95
"""One value in more of the rows than this is a constant. In fewer, it is a ticked box."""
_FEWEST_IDS = 8
"""Fewer values may all differ, or run in a row, by chance."""
_ID_UNIQUE_SHARE = 0.8
"""Symbols are ids or remarks if more than this share of them occur once."""
_NUMBERED_DISTINCT_SHARE = 0.9
"""Under a header such as "job no", numbers are ids if more than this share are distinct."""
_NEIGHBOURS_PER_REPEAT = 20
"""Running numbers have so many consecutive pairs for each repeat; measurements have few."""
_FEWEST_DIFFERING_ROWS = 10
"""Two columns with fewer rows off their commonest value may be equal by chance."""
_VALUES_LISTED = 4
"""The most values that a reason lists."""


class Screening(NamedTuple):
    """Columns by name, each with its reason."""

    left_out: dict[str, str]
    telling: dict[str, str]
    """Findings that all but name the diagnosis, and that nothing shows to have come after it."""


def choose_findings(
    table: Table, candidates: Sequence[str], diagnosis: str | None
) -> dict[str, str]:
    """Return the candidates that make no finding, each with its reason.

    >>> from creek.warehouse.reader import read
    >>> table = read({"n": n, "site": "A", "noise": n % 3} for n in range(12))
    >>> choose_findings(table, ["n", "site", "noise"], None)
    {'n': 'is an id: 12 running numbers', 'site': 'is the same in 12 of 12 rows'}
    """
    return screen(table, candidates, diagnosis).left_out


def screen(table: Table, candidates: Sequence[str], diagnosis: str | None) -> Screening:
    """Return the candidates to leave out, and those that are kept though they may leak."""
    spelling = {table.name(name): name for name in candidates}
    columns = {name: table.columns[name] for name in spelling}
    reasons = {name: why for name, column in columns.items() if (why := _useless(name, column))}
    telling: dict[str, str] = {}
    if diagnosis is not None:
        usable = _without(columns, reasons)
        giveaways, telling = _giveaways(table, usable, table.name(diagnosis))
        # In a short table, the only findings there are get the benefit of the doubt.
        if len(table) >= leaks.FEW_ROWS or len(giveaways) < len(usable):
            reasons |= giveaways
    reasons |= _copies(_without(columns, reasons))
    return Screening(
        {spelling[name]: reasons[name] for name in columns if name in reasons},
        {spelling[name]: why for name, why in telling.items() if name not in reasons},
    )


def _without(columns: Mapping[str, Column], reasons: Mapping[str, str]) -> dict[str, Column]:
    return {name: column for name, column in columns.items() if name not in reasons}


def _giveaways(
    table: Table, columns: Mapping[str, Column], diagnosis: str
) -> tuple[dict[str, str], dict[str, str]]:
    """Return the telling columns with their reasons: those to leave out, and those to keep."""
    answers = table.columns[diagnosis]
    telling = {n: why for n, column in columns.items() if (why := leaks.by_value(column, answers))}
    repeats = {name for name in telling if leaks.spells_out(columns[name], answers)}
    telling |= leaks.by_filling(_without(columns, telling), answers)
    late = repeats | written_with_the_diagnosis(
        table, telling, _without(columns, telling), diagnosis
    )
    giveaways = {name: why for name, why in telling.items() if name in late}
    return giveaways, {name: why for name, why in telling.items() if name not in late}


def _useless(name: str, column: Column) -> str | None:
    """Return why a column says nothing about a case, or `None` if it may."""
    rows, filled = len(column), int(column.frequencies.sum())
    if not filled:
        return reason("is empty", f" in all {rows:,} rows")
    if column.traits.is_free_text:
        return reason("is free text", f", in {filled:,} rows")
    if filled < min(rows / _ROWS_PER_FILLED, _FEWEST_FILLED) or (
        filled == 1 and rows >= _FEWEST_ROWS_FOR_ONE
    ):
        return reason("is nearly empty", f": {filled:,} of {rows:,} rows are filled")
    if len(column.values) == 1 and rows > 1 and filled > _CONSTANT_SHARE * rows:
        return reason("is the same", f" in {filled:,} of {rows:,} rows")
    if column.kind == "number":
        return _numbering(name, column)
    if _is_in_digits(column) and (why := _numbering(name, column.mapped("number", float))):
        return why
    if column.traits.is_ordered or filled < _FEWEST_IDS:
        return None
    frequencies = column.member_frequencies if column.traits.is_many_valued else column.frequencies
    if np.count_nonzero(frequencies == 1) > _ID_UNIQUE_SHARE * frequencies.sum():
        return reason(
            "is an id or a remark", f": {len(column.values):,} different values in {filled:,} rows"
        )
    return None


def _is_in_digits(column: Column) -> bool:
    """Return whether a column holds codes that could be read as whole numbers without loss."""
    return column.kind == "symbol" and all(
        value.isdecimal() and len(value) <= sys.float_info.dig for value in column.values
    )


def _numbering(name: str, column: Column) -> str | None:
    """Return why whole numbers are ids, or `None`. Close measurements repeat, and ids do not."""
    distinct, filled = len(column.values), int(column.frequencies.sum())
    if (column.numbers % 1).any():
        return None
    neighbours = np.count_nonzero(np.diff(column.numbers) == 1)
    unbroken = neighbours + 1 == filled >= _FEWEST_IDS
    if unbroken or neighbours >= _NEIGHBOURS_PER_REPEAT * (filled - distinct + 1):
        return reason("is an id", f": {distinct:,} running numbers")
    if (_ID_NAME.search(name) and distinct > 2) or (
        _NUMBER_NAME.search(name) and distinct > _NUMBERED_DISTINCT_SHARE * filled
    ):
        return reason(
            "is an id by its name", f": {distinct:,} different whole numbers in {filled:,} rows"
        )
    return None


def _copies(columns: Mapping[str, Column]) -> dict[str, str]:
    """Return each column that repeats an earlier one, with its reason."""
    seen: dict[int, list[str]] = {}
    reasons: dict[str, str] = {}
    for name, column in columns.items():
        if len(column) - np.bincount(column.codes).max() < _FEWEST_DIFFERING_ROWS:
            continue
        alike = seen.setdefault(zlib.crc32(column.codes.tobytes()), [])
        if first := next((other for other in alike if _equal(columns[other], column)), None):
            reasons[name] = reason(f"is a copy of {first}", f" in all {len(column):,} rows")
        else:
            alike.append(name)
    return reasons


def _equal(one: Column, other: Column) -> bool:
    return np.array_equal(one.values, other.values) and np.array_equal(one.codes, other.codes)


def blanks_that_do_not_apply(table: Table, findings: Sequence[str]) -> dict[str, str]:
    """Return the findings whose blanks another finding's values predict, each with its reason.

    >>> from creek.warehouse.reader import read
    >>> table = read([{"item": "pipe", "seam": "welded"}, {"item": "valve"}] * 10)
    >>> blanks_that_do_not_apply(table, ["item", "seam"])
    {'seam': 'blank unless item is pipe'}
    """
    columns = {name: table.columns[table.name(name)] for name in findings}
    keepers = Gatekeepers(columns)
    reasons: dict[str, str] = {}
    for name, column in columns.items():
        if column.traits.is_free_text or not table.blanks(table.name(name)).any():
            continue
        if found := keepers.best(name, column.codes >= FIRST_CODE):
            other, gate = found
            reasons[name] = _condition(other, columns[other], gate)
    return reasons


def _condition(name: str, column: Column, gate: Gate) -> str:
    """Return a gate in words, such as "blank unless item is pipe"."""
    opening = np.flatnonzero(~gate.shut & (gate.rows > 0))
    shutting = np.flatnonzero(gate.shut)
    if len(opening) <= len(shutting) or len(opening) < _VALUES_LISTED:
        word, codes = "unless", opening
    else:
        word, codes = "if", shutting
    by_code = [None, NOT_APPLICABLE, *column.values.tolist()]
    spelt = [spell(column.kind, by_code[code]) for code in codes]
    more = f" or {len(spelt) - _VALUES_LISTED} more" if len(spelt) > _VALUES_LISTED else ""
    return f"blank {word} {name} is {' or '.join(spelt[:_VALUES_LISTED])}{more}"
