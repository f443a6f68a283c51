"""Single values as people write them, in a file, a query, YAML or a dict."""

import datetime as dt
import math
import numbers
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from decimal import Decimal
from enum import Enum
from typing import Any

import numpy as np

from creek.core import names
from creek.core.errors import CreekError
from creek.warehouse.kinds import hints


class Absent(Enum):
    """A cell that cannot have a value, such as the seam type of a valve."""

    NOT_APPLICABLE = "n/a"

    def __str__(self) -> str:
        return self.value


NOT_APPLICABLE = Absent.NOT_APPLICABLE

Value = str | float | tuple[str, ...]
"""A symbol or text; a number, or a date in days since 1970; a sorted set, or a sequence."""

Cell = Value | Absent | None
"""What a row holds in one column. `None` is unknown."""

EPOCH = dt.datetime(1970, 1, 1)
SECONDS_PER_DAY = 86_400
MICROSECONDS_PER_DAY = SECONDS_PER_DAY * 1e6
_FIRST_SECOND = (dt.datetime.min - EPOCH) // dt.timedelta(seconds=1)
_LAST_SECOND = (dt.datetime.max - EPOCH) // dt.timedelta(seconds=1)

NOT_APPLICABLE_WORDS = ("n/a", "not applicable", "not-applicable", "not_applicable")
UNIT_MARKS = "$€£¥%"
COMMA_OR_THOUSANDS = "a decimal comma or thousands?"
DAY_OR_MONTH = "the day or the month first?"

SERIAL = r"[1-6][0-9]{4}(\.[0-9]+)?"
"""A spreadsheet's count of days, for the years 1927 to 2091."""
SERIAL_OF_1970 = 25_569

_YEARS_PLANNED = 30
"""How far ahead a due date may lie."""
_LONGEST_SYMBOL = 3
"""Letters in a word whose case may matter, as in a formula or a unit. "LEAK" is only shouted."""
_SHORT_ANSWERS = frozenset({"yes", "no", "y", "n", "ok", "on", "off", "low", "and", "or", "of"})

_LONGEST_NOT_APPLICABLE = 40
"""Longer text cannot be one of `NOT_APPLICABLE_WORDS`, and is spared the tidying."""
_LONGEST_NUMBER = 400
"""The largest float has 309 digits. The bound keeps the patterns from backtracking."""

_COLLECTIONS = (list, tuple, set, frozenset, np.ndarray)
_DRESSED_NUMBER = re.compile(r"([-+]?)(?:[$€£¥] ?)?([-+]?[0-9.,][-+0-9.,'eE ]*?) ?[$€£¥%]?")
_LEDGER_NEGATIVE = re.compile(r"\((.+)\)|(.+)-")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_TYPOGRAPHY = _FULL_WIDTH | str.maketrans("\N{MINUS SIGN}\N{RIGHT SINGLE QUOTATION MARK}", "-'")
_NUMBER_BY_DECIMAL = {
    decimal: re.compile(
        rf"[-+]?(?:[0-9]*|[1-9][0-9]{{0,2}}([{group} '])(?:[0-9]{{3}}\1)*[0-9]{{3}})"
        rf"(?:[{decimal}][0-9]*)?(?:[eE][-+]?[0-9]+)?"
    )
    for decimal, group in (".,", ",.")
}
_MEASURE = re.compile(r"([-+]?[.,]?[0-9][0-9.,' ]*+(?:[eE][-+]?[0-9]+)?+) ?([^\s0-9.,].*)")
_LETTERS = re.compile(r"[^\W\d_]+")
_ALLELES = re.compile(r"(?i)(?:([a-z])/?\1 ?)+")
_MILLI = re.compile(r"(?<![^\W\d])m(?=[A-ZΩ])")

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name[:length]: number
    for number, name in enumerate(_MONTHS.split(), 1)
    for length in (3, 4, len(name))
}
_DATE = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]* )?"
    r"(?P<a>[0-9]{4}|[0-9]{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?(?:[-/.]|\.? )"
    r"(?P<b>[0-9]{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?(?:[-/.]|[.,]? )"
    r"(?P<c>[0-9]{4}|[0-9]{1,2})"
    r"(?:(?:t|,? )(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2}(?:\.[0-9]+)?))?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt)?(?P<offset>[-+][0-9]{2}(?::?[0-9]{2})?)?)?"
)


class AmbiguousCellError(CreekError):
    """A number or a date that reads in two ways, with nothing to say which."""


class NoTextError(CreekError):
    """A Python object that cannot be a cell, since its only text is its repr."""


def is_blank(value: object) -> bool:
    """Return whether `value` is `None`, NaN, NaT, `pd.NA` or only spaces."""
    if isinstance(value, str):
        return not value.strip()
    if isinstance(value, _COLLECTIONS):
        return False
    if value is None or type(value).__name__ == "NAType":
        return True
    differs: object = (
        value != value
    )  # Only NaN and NaT differ from themselves; a Series gives a Series.
    return differs is True or differs is np.True_


def means_not_applicable(value: object) -> bool:
    """Return whether `value` says "does not apply". `NA` and `None` do not: they may be values."""
    if isinstance(value, str):
        return (
            len(value) < _LONGEST_NOT_APPLICABLE and symbol(value).lower() in NOT_APPLICABLE_WORDS
        )
    return value is NOT_APPLICABLE


def is_collection(value: object) -> bool:
    """Return whether `value` is a list, a tuple, a set or an array."""
    return isinstance(value, _COLLECTIONS)


def is_number(value: object) -> bool:
    """Return whether `value` is a number already, as text and `True` are not."""
    return isinstance(value, float | int | numbers.Real | Decimal) and not isinstance(value, bool)


def as_text(value: object) -> str:
    """Return the text of a single value. Refuse an object whose text would be only its repr.

    >>> as_text(b"x")
    Traceback (most recent call last):
    creek.warehouse.cells.NoTextError: a cell cannot hold bytes. Decode them to text first.
    """
    if isinstance(value, str):
        return str(value)
    if isinstance(value, bytes | bytearray | memoryview):
        raise NoTextError("a cell cannot hold bytes.", "Decode them to text first.")
    # A class that defines `__str__`, as a UUID or a path does, says how people write it.
    has_text = type(value).__str__ is not object.__str__ and not isinstance(value, np.ndarray)
    if not (has_text or isinstance(value, numbers.Number) or is_blank(value)):
        raise NoTextError(
            f"a value of type {type(value).__name__} cannot be a cell.",
            "Give text, a number or a date.",
        )
    return str(value)


def symbol(value: object) -> str:
    """Return `value` as the name of a symbol, with its spaces and accents normalised.

    >>> symbol("  girth   weld "), symbol(24.0), symbol(True)
    ('girth weld', '24', 'True')
    """
    if isinstance(value, float | np.floating):
        return str(value + 0).removesuffix(".0")  # Adding turns -0.0 into 0.0.
    if isinstance(value, dt.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, dt.timedelta):
        # The days are always written, or 1:30:00 could be taken for a time of day.
        sign, length = "-" if value < dt.timedelta() else "", abs(value)
        clock = (dt.datetime.min + dt.timedelta(0, length.seconds, length.microseconds)).time()
        return f"{sign}{length.days} days {clock}"
    return " ".join(unicodedata.normalize("NFC", as_text(value)).split())


def case_twins(symbols: Iterable[str]) -> list[list[str]]:
    """Return the spellings of one name that may differ in meaning, as milli and mega do.

    >>> case_twins(["AA", "Aa", "aa", "5 mW", "5 MW", "NO", "No", "no"])
    [['5 MW', '5 mW'], ['AA', 'Aa', 'aa']]
    """
    spellings = defaultdict(set)
    for text in symbols:
        spellings[names.fold(text)].add(text)
    return sorted(sorted(s) for s in spellings.values() if len(s) > 1 and _case_matters(s))


def _case_matters(spellings: Collection[str]) -> bool:
    return any(
        (_ALLELES.fullmatch(text) and not (text.islower() or text.isupper()))
        or (_MILLI.search(text) and _MILLI.sub("M", text) in spellings)
        for text in spellings
    )


def case_may_matter(one: str, other: str) -> bool:
    """Return whether two spellings of a name differ in the case of short symbols alone.

    >>> case_may_matter("high Co", "high CO"), case_may_matter("Leak", "LEAK")
    (True, False)
    """
    if one == other or names.fold(one) != names.fold(other):
        return False
    pairs = zip(_LETTERS.findall(one), _LETTERS.findall(other), strict=False)
    differing = [word.casefold() for word, twin in pairs if word != twin]
    short = (len(word) <= _LONGEST_SYMBOL and word not in _SHORT_ANSWERS for word in differing)
    return bool(differing) and (all(short) or _case_matters({one, other}))


def split_members(value: object, separator: str | None = None) -> list[str]:
    """Return the symbols in a collection, or in text that `separator` (";" by default) divides.

    >>> split_members("dent;  rust;"), split_members([24.0, None])
    (['dent', 'rust'], ['24'])
    """
    items: Any = [value]
    if isinstance(value, str):
        items = value.split(separator or ";")
    elif isinstance(value, set | frozenset):
        items = sorted(value, key=symbol)
    elif isinstance(value, np.ndarray):
        items = value.ravel()
    elif is_collection(value):
        items = value
    return [symbol(item) for item in items if not is_blank(item)]


def parse_number(value: object, decimal: str | None = None) -> float | None:
    """Return `value` as a number, or `None`. `decimal` settles text that reads in two ways.

    >>> parse_number("1,5"), parse_number("1,234.5"), parse_number("5,318", decimal=".")
    (1.5, 1234.5, 5318.0)
    """
    if not isinstance(value, str):
        return _finite(str(value)) if is_number(value) else None
    by_point, by_comma = number_readings(value)
    if by_point is None or by_comma is None:
        return by_comma if by_point is None else by_point
    if decimal is None and "," in value and by_point != by_comma:
        ways = f"{symbol(by_comma)} or {symbol(by_point)}"
        raise AmbiguousCellError(f'"{symbol(value)}": {COMMA_OR_THOUSANDS} Write {ways}.')
    return by_comma if decimal == "," else by_point


def number_readings(text: str) -> tuple[float | None, float | None]:
    """Return the number that `text` is with a decimal point, and with a decimal comma."""
    text = symbol(text).translate(_TYPOGRAPHY)
    if negative := _LEDGER_NEGATIVE.fullmatch(text):
        text = f"-{negative[1] or negative[2]}"
    dressed = _DRESSED_NUMBER.fullmatch(text) if len(text) <= _LONGEST_NUMBER else None
    bare = "".join(dressed.groups()) if dressed else ""
    return _number(bare, "."), _number(bare, ",")


def is_figure(text: str) -> bool:
    """Return whether `text` is a number, with either decimal mark."""
    return number_readings(text) != (None, None)


def amount_and_unit(text: str) -> tuple[str, str] | None:
    """Return the number that starts `text`, as it is written, and the words after it.

    >>> amount_and_unit("1 200,5 kg/l"), amount_and_unit("1e5"), amount_and_unit("10..20 bar")
    (('1 200,5', 'kg/l'), None, None)
    """
    match = _MEASURE.fullmatch(symbol(text).translate(_TYPOGRAPHY))
    if not match or number_readings(match[1]) == (None, None):
        return None
    return match[1].strip(), match[2]


def _number(bare: str, decimal: str) -> float | None:
    match = _NUMBER_BY_DECIMAL[decimal].fullmatch(bare)
    return _finite(bare.replace(match[1] or " ", "").replace(",", ".")) if match else None


def _finite(digits: str) -> float | None:
    try:
        number = float(digits)
    except ValueError:
        return None
    return number + 0.0 if math.isfinite(number) else None


def parse_date(value: object, day_first: bool | None = None, header: str = "") -> float | None:
    """Return `value` in days since 1970, or `None`. A time with a zone is taken to UTC.

    The `header` of its column tells the century of a year that has two digits.

    >>> parse_date("2 Jan 1970"), parse_date("02/01/1970 12:00", day_first=True)
    (1.0, 1.5)
    """
    if is_blank(value):
        return None
    if isinstance(value, np.datetime64):
        value = value.astype("datetime64[us]").item()
    if isinstance(value, dt.date):
        value = value.isoformat()
    text = symbol(value)
    by_month, by_day = date_readings(text, last_short_year(header))
    if by_month is None or by_day is None:
        return by_day if by_month is None else by_month
    if day_first is None and by_month != by_day:
        ways = f"{spell_date(by_day)} or {spell_date(by_month)}"
        raise AmbiguousCellError(f'"{text}": {DAY_OR_MONTH} Write {ways}.')
    return by_day if day_first else by_month


def spell_date(days: float) -> str:
    """Return days since 1970 as an ISO date, with the time of day unless it is midnight."""
    # Databases write the calendar's ends for "always" and "never", and rounding may pass them.
    seconds = round(min(max(days * SECONDS_PER_DAY, _FIRST_SECOND), _LAST_SECOND))
    return (EPOCH + dt.timedelta(seconds=seconds)).isoformat(" ").removesuffix(" 00:00:00")


def parse_serial(text: str) -> float | None:
    """Return a spreadsheet's count of days as days since 1970, or `None` if `text` is none."""
    return float(text) - SERIAL_OF_1970 if re.fullmatch(SERIAL, text) else None


def last_short_year(header: str) -> int:
    """Return the latest year that two digits may mean. Records are of the past, but for plans."""
    return dt.date.today().year + (_YEARS_PLANNED if hints.looks_ahead(header) else 1)


def date_readings(text: str, last_year: int) -> tuple[float | None, float | None]:
    """Return the date that `text` is with the month first, and with the day first.

    A year of two digits lies in the century that ends with `last_year`.
    """
    if len(text) == 8 and text.isdigit():
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    match = _DATE.fullmatch(symbol(text).lower())
    if not match:
        return None, None
    a, b, c = match.group("a", "b", "c")
    if a.isdigit() and len(a) == 4:
        days = _days(int(a), b, c, match)
        return days, days
    if len(c) == 1:
        return None, None
    year = int(c) if len(c) == 4 else last_year - (last_year - int(c)) % 100
    if a.isalpha() or b.isalpha():
        days = _days(year, a, b, match) if a.isalpha() else _days(year, b, a, match)
        return days, days
    return _days(year, a, b, match), _days(year, b, a, match)


def _days(year: int, month: str, day: str, time: re.Match[str]) -> float | None:
    hour, minute = int(time["hour"] or 0), int(time["minute"] or 0)
    second = float(time["second"] or 0)
    if (hour, minute, second) == (24, 0, 0):  # The midnight that ends the day.
        hour, second = 0, SECONDS_PER_DAY
    if time["half"] and hour <= 12:
        hour = hour % 12 + (12 if time["half"] == "pm" else 0)
    try:
        number = _MONTH_NUMBERS.get(month) or int(month)
        moment = dt.datetime(year, number, int(day), hour, minute)
        zone = dt.time.fromisoformat("00:00" + time["offset"]) if time["offset"] else dt.time()
    except ValueError:
        return None
    since = moment - EPOCH - (zone.utcoffset() or dt.timedelta()) + dt.timedelta(seconds=second)
    return since / dt.timedelta(days=1)
