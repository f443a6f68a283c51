"""Ranges of numbers and periods of time, as queries write them."""

from __future__ import annotations

import datetime as dt
import math
import re
from typing import Any

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.values import read_number
from creek.cases.query.findings import closed
from creek.core.errors import CreekError
from creek.warehouse import cells
from creek.warehouse.column import EPOCH, spell

_ONE_SIDED = re.compile(r"\s*(>=|<=|>|<)(.+)")
_PERIOD = re.compile(r"\s*([12][0-9]{3})(?:-(0?[1-9]|1[0-2]))?\s*")


def read_range(
    snapshot: Snapshot, attribute: Attribute, written: object
) -> tuple[float, float] | None:
    """Return the inclusive bounds of `10..20`, `>=10`, `(10, 20)` or a year, if it is a range."""
    if isinstance(written, range):
        written = (written.start, written.stop - 1)
    if isinstance(written, slice):
        written = (written.start, written.stop)
    if isinstance(written, str) and snapshot.label(attribute, written):
        return None
    if isinstance(written, str) and (sided := _ONE_SIDED.fullmatch(written)):
        first, last = extent(attribute, sided[2])
        return {
            ">=": (first, math.inf),
            ">": (float(np.nextafter(last, math.inf)), math.inf),
            "<=": (-math.inf, last),
            "<": closed(-math.inf, first),
        }[sided[1]]
    ends: Any = written.split("..") if isinstance(written, str) else written
    if isinstance(ends, tuple | list) and len(ends) == 2:
        if attribute.kind == "number" and (unit := cells.amount_and_unit(str(ends[1]))):
            ends = [
                f"{end} {unit[1]}" if cells.parse_number(end) is not None else end for end in ends
            ]
        low = -math.inf if cells.is_blank(ends[0]) else extent(attribute, ends[0])[0]
        high = math.inf if cells.is_blank(ends[1]) else extent(attribute, ends[1])[1]
        if low > high:
            raise CreekError(f"{attribute.name}: the range {written} is empty. Swap its ends.")
        return low, high
    if attribute.kind == "date" and _PERIOD.fullmatch(str(written)):
        return extent(attribute, written)
    return None


def extent(attribute: Attribute, written: object) -> tuple[float, float]:
    """Return the first and last moment of a year, a month or a day. A number is both its ends."""
    if attribute.kind == "date" and (period := _PERIOD.fullmatch(str(written))):
        year, month = int(period[1]), int(period[2] or 1)
        ends_the_year = period[2] is None or month == 12
        after = dt.datetime(year + 1, 1, 1) if ends_the_year else dt.datetime(year, month + 1, 1)
        return closed(float((dt.datetime(year, month, 1) - EPOCH).days), (after - EPOCH).days)
    number = read_number(attribute, written)
    if number is None:
        raise CreekError(f'{attribute.name}: "{written}" cannot be the end of a range.')
    whole_day = attribute.kind == "date" and number.is_integer()
    return closed(number, number + 1) if whole_day else (number, number)


def spell_range(attribute: Attribute, bounds: tuple[float, float]) -> str:
    """Write a range as `read_range` takes it."""
    return "..".join(spell(attribute.kind, end) if math.isfinite(end) else "" for end in bounds)
