"""Lengths of time as people and programs write them: 1:30, 2h 30m, 1 day 02:00:00, PT90M."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa

from creek.warehouse.kinds import hints
from creek.warehouse.raw import RawColumn

UNIT = "h"

_HOURS_IN = {"w": 168.0, "d": 24.0, "h": 1.0, "m": 1 / 60, "s": 1 / 3600}
_DIGITS = 12
"""Hours are rounded to so many decimals, so that 1:10 and 70m are one number."""

_AMOUNT = r"[0-9]{1,9}(?:[.,][0-9]{1,2})?"
_NAME = r"(?:weeks?|wks?|w|days?|d|hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s)"
_PART = rf"{_AMOUNT} ?{_NAME}"
_BETWEEN = r",? ?(?:and )?"
_CLOCK = r"[0-9]{1,6}:[0-5][0-9](?::[0-5][0-9](?:\.[0-9]+)?)?"
# ISO 8601. Its years and months have no fixed length.
_ISO = rf"p(?:{_AMOUNT}[wd])*t(?:{_AMOUNT}[hms])+|p{_AMOUNT}[wd]"

_DAYS_AND_CLOCK = re.compile(rf"(?:([0-9]{{1,9}}) ?d(?:ays?)?,? )?({_CLOCK})")
_HOURS_AND_MINUTES = re.compile(r"([0-9]{1,6})h([0-5][0-9])")
_PARTS = re.compile(rf"{_PART}(?:{_BETWEEN}{_PART})*|{_ISO}")
_AMOUNT_AND_INITIAL = re.compile(rf"({_AMOUNT}) ?([wdhms])")

# These can be nothing else, while 1:30 may be a time of day or a ratio, and 45m a length.
_UNMISTAKABLE = (
    rf"(?i)^-?(?:{_PART}(?:{_BETWEEN}{_PART})+|[0-9]+ ?d(?:ays?)?,? {_CLOCK}"
    r"|p(?:[0-9]+d)?t(?:[0-9.]+[hms])+|(?:2[5-9]|[3-9][0-9]|[0-9]{3,}):[0-5][0-9]:[0-5][0-9])$"
)
_POSSIBLE = rf"(?i)^-?(?:{_CLOCK}|[0-9.]+h(?:[0-5][0-9])?|{_ISO})$"


def hours(text: str, header: str = "") -> float | None:
    """Return the hours that `text` stands for, or `None` if it is no duration.

    >>> hours("1:30"), hours("2h 15m"), hours("1 day, 2:00:00"), hours("PT45M"), hours("soon")
    (1.5, 2.25, 26.0, 0.75, None)
    >>> hours("4:30", "Stop (mm:ss)")
    0.075
    """
    text = " ".join(text.lower().split())
    sign = -1 if text.startswith("-") else 1
    parts = _parts(text.removeprefix("-"), header)
    if not parts:
        return None
    total = sum(float(amount.replace(",", ".")) * _HOURS_IN[unit] for amount, unit in parts)
    return round(sign * total, _DIGITS) + 0.0


def _parts(text: str, header: str) -> list[tuple[str, str]]:
    """Return each amount in a duration, with the initial of its unit."""
    if found := _DAYS_AND_CLOCK.fullmatch(text):
        days, fields = found[1], found[2].split(":")
        short = len(fields) == 2 and not days and hints.counts_minutes(header)
        return [(days or "0", "d"), *zip(fields, "ms" if short else "hms", strict=False)]
    if found := _HOURS_AND_MINUTES.fullmatch(text):
        return [(found[1], "h"), (found[2], "m")]
    return _AMOUNT_AND_INITIAL.findall(text) if _PARTS.fullmatch(text) else []


def in_hours(raw: RawColumn, header: str, *, is_number: bool, unit: str | None) -> RawColumn:
    """Return a column of durations with each written as "1.5 h", and any other column as it is.

    `is_number` and `unit` are what is known of the column already.
    """
    signs = [_UNMISTAKABLE]
    if is_number or hints.hint(header) == "duration":
        signs.append(_POSSIBLE)
    if unit == UNIT:
        signs.append("[0-9] ?m$")
    # Compiling the signs takes longer than this first look, which few columns pass.
    if not raw.matching("(?i)[0-9] ?[:wdhms]").any() or not raw.matching("|".join(signs)).any():
        return raw

    texts, numeric = raw.texts.to_pylist(), raw.numeric.copy()
    for index in np.flatnonzero(raw.filled).tolist():
        if (length := hours(texts[index], header)) is not None:
            texts[index], numeric[index] = f"{length} {UNIT}", True
    return replace(raw, texts=pa.array(texts, pa.string()), numeric=numeric)
