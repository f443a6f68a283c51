"""Dates in the patterns of Java's `SimpleDateFormat`, which Weka and myCBR declare."""

import datetime as dt
import re
from functools import lru_cache

from creek.core.errors import CreekError

_PIECE = re.compile(r"'(?P<quoted>(?:[^']|'')*)'|(?P<field>([A-Za-z])\3*)|.")
_DIRECTIVES = {
    "yy": "%y",
    "y+": "%Y",
    "MM?": "%m",
    "MMM": "%b",
    "M+": "%B",
    "d+": "%d",
    "D+": "%j",
    "E{1,3}": "%a",
    "E+": "%A",
    "H+": "%H",
    "h+": "%I",
    "a+": "%p",
    "m+": "%M",
    "s+": "%S",
    "S+": "%f",
    "z+": "%Z",
    "Z+|X+": "%z",
}
"""The directive of `strptime` for each of Java's fields. The first that matches holds."""

_YEARS_AHEAD = 20
"""Java puts a year of two digits in the century that ends so many years from now."""


def parse_java_date(text: str, pattern: str) -> dt.datetime:
    """Return the moment that `text` names under a Java date pattern.

    >>> parse_java_date("20-03-04T5", "yy-MM-dd'T'H")
    datetime.datetime(2020, 3, 4, 5, 0)
    """
    directives = _strptime_format(pattern)
    try:
        moment = dt.datetime.strptime(text, directives)
    except (ValueError, re.error):  # A field that is given twice is an error of `re`.
        raise CreekError(
            f'"{text}" is no date in the declared pattern {pattern}. Mend one of the two.'
        ) from None
    if "%y" in directives and moment.year > dt.date.today().year + _YEARS_AHEAD:
        return moment.replace(year=moment.year - 100)
    return moment


@lru_cache
def _strptime_format(pattern: str) -> str:
    def translated(piece: re.Match[str]) -> str:
        if field := piece["field"]:
            for letters, directive in _DIRECTIVES.items():
                if re.fullmatch(letters, field):
                    return directive
            raise CreekError(
                f'creek does not read the "{field}" of the date pattern {pattern}. '
                "Save the dates as yyyy-MM-dd HH:mm:ss."
            )
        return (piece["quoted"] or piece[0]).replace("''", "'").replace("%", "%%")

    return _PIECE.sub(translated, pattern)
