"""Single values as people write them, in a file, a query, YAML or a dict."""

import datetime as dt
import math
import numbers
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from decimal import Decimal
from typing import Any

import numpy as np

from creek import names
from creek.errors import CreekError
from creek.warehouse.column import EPOCH, NOT_APPLICABLE, spell

NOT_APPLICABLE_WORDS = ("n/a", "not applicable", "not-applicable", "not_applicable")
UNIT_MARKS = "$€£¥%"
COMMA_OR_THOUSANDS = "a decimal comma or thousands?"
DAY_OR_MONTH = "the day or the month first?"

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


def is_blank(value: object) -> bool:
    """Whether `value` is `None`, NaN, NaT, `pd.NA` or only spaces."""
    if isinstance(value, str):
        return not value.strip()
    if isinstance(value, _COLLECTIONS):
        return False
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def means_not_applicable(value: object) -> bool:
    """Whether `value` says "does not apply". `NA` and `None` do not: they may be values."""
    if isinstance(value, str):
        return len(value) < 40 and symbol(value).lower() in NOT_APPLICABLE_WORDS
    return value is NOT_APPLICABLE


def is_collection(value: object) -> bool:
    """Whether `value` is a list, a tuple, a set or an array."""
    return isinstance(value, _COLLECTIONS)


def is_number(value: object) -> bool:
    """Whether `value` is a number already, as text and `True` are not."""
    return isinstance(value, float | int | numbers.Real | Decimal) and not isinstance(value, bool)


def symbol(value: object) -> str:
    """`value` as the name of a symbol.

    >>> symbol("  girth   weld "), symbol(24.0), symbol(True)
    ('girth weld', '24', 'True')
    """
    if isinstance(value, float | np.floating):
        return str(value + 0).removesuffix(".0")  # Adding turns -0.0 into 0.0.
    if isinstance(value, dt.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return " ".join(unicodedata.normalize("NFC", str(value)).split())


def case_twins(symbols: Iterable[str]) -> list[list[str]]:
    """Spellings of one name that may be different things: genotypes, or milli and mega.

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


def split_members(value: object, separator: str | None = None) -> list[str]:
    """The symbols in a collection, or in text that `separator` (";" by default) divides.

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
    """`value` as a number, or `None`. `decimal` settles text that reads in two ways.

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
        raise CreekError(f'"{symbol(value)}": {COMMA_OR_THOUSANDS} Write {ways}.')
    return by_comma if decimal == "," else by_point


def number_readings(text: str) -> tuple[float | None, float | None]:
    """What `text` is with a decimal point, and with a decimal comma."""
    text = symbol(text).translate(_TYPOGRAPHY)
    if negative := _LEDGER_NEGATIVE.fullmatch(text):
        text = f"-{negative[1] or negative[2]}"
    dressed = _DRESSED_NUMBER.fullmatch(text) if len(text) <= 400 else None
    bare = "".join(dressed.groups()) if dressed else ""
    return _number(bare, "."), _number(bare, ",")


def amount_and_unit(text: str) -> tuple[str, str] | None:
    """The number that starts `text`, as it is written, and the words after it.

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


def parse_date(value: object, day_first: bool | None = None) -> float | None:
    """`value` in days since 1970, or `None`. A time with a zone is taken to UTC.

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
    by_month, by_day = date_readings(text)
    if by_month is None or by_day is None:
        return by_day if by_month is None else by_month
    if day_first is None and by_month != by_day:
        ways = f"{spell('date', by_day)} or {spell('date', by_month)}"
        raise CreekError(f'"{text}": {DAY_OR_MONTH} Write {ways}.')
    return by_day if day_first else by_month


def date_readings(text: str) -> tuple[float | None, float | None]:
    """What `text` is with the month first, and with the day first."""
    if len(text) == 8 and text.isdigit():
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    match = _DATE.fullmatch(symbol(text).lower())
    if not match:
        return None, None
    a, b, c = match.group("a", "b", "c")
    if a.isdigit() and len(a) == 4:
        days = _days(a, b, c, match)
    elif len(c) == 1:
        days = None
    elif a.isalpha():
        days = _days(c, a, b, match)
    elif b.isalpha():
        days = _days(c, b, a, match)
    else:
        return _days(c, a, b, match), _days(c, b, a, match)
    return days, days


def _days(year: str, month: str, day: str, time: re.Match[str]) -> float | None:
    # Two digits mean 1969 to 2068, as in POSIX.
    full_year = int(year) if len(year) == 4 else 1969 + (int(year) - 69) % 100
    hour, second = int(time["hour"] or 0), float(time["second"] or 0)
    if time["half"] and hour <= 12:
        hour = hour % 12 + 12 * (time["half"] == "pm")
    try:
        number = _MONTH_NUMBERS.get(month) or int(month)
        moment = dt.datetime(full_year, number, int(day), hour, int(time["minute"] or 0))
        zone = dt.time.fromisoformat("00:00" + time["offset"]) if time["offset"] else dt.time()
    except ValueError:
        return None
    since = moment - EPOCH - (zone.utcoffset() or dt.timedelta()) + dt.timedelta(seconds=second)
    return since / dt.timedelta(days=1)
