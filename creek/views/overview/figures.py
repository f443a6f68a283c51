"""How the overview writes its numbers: no more digits than a manager would quote."""

import datetime as dt
import math

_SCALES = ((1e9, "bn"), (1e6, "M"), (1e3, "k"))

_SHORTENED_FROM = 10_000
"""A smaller amount is as short in full."""


def amount(value: float) -> str:
    """Write a rate or a number of days: whole from 10 on, and otherwise with two digits.

    >>> amount(1234.5), amount(2.345), amount(0.01234), amount(7.0), amount(math.inf)
    ('1,234', '2.3', '0.012', '7', '?')
    """
    if math.isinf(value):
        return "?"
    return f"{value:,.0f}" if abs(value) >= 10 else f"{float(f'{value:.2g}'):g}"


def money(cost: float) -> str:
    """Write a cost, with three digits if it is large.

    >>> money(183.05), money(17_813.75), money(999_999), money(-2_450_000)
    ('183', '17.8k', '1M', '-2.45M')
    """
    rounded = float(f"{cost:.3g}")
    if abs(cost) < _SHORTENED_FROM:
        return amount(cost)
    size, suffix = next(scale for scale in _SCALES if abs(rounded) >= scale[0])
    return f"{rounded / size:,g}{suffix}"


def share(part: float, whole: float) -> str:
    """Write a part of a whole as a percentage. Only all of it is 100%.

    >>> share(1, 3), share(1, 1000), share(999, 1000), share(5, 5), share(1, 0)
    ('33%', '<1%', '>99%', '100%', '')
    """
    if whole <= 0:
        return ""
    fraction = round(part / whole, 9)
    if 0 < fraction < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= fraction < 1 else f"{fraction:.0%}"


def interval(ends: tuple[float, float]) -> str:
    """Write an interval, which may have no upper end.

    >>> interval((3, 12.4)), interval((40, math.inf))
    ('3-12', '40+')
    """
    low, high = ends
    if math.isinf(high):
        return "" if math.isinf(low) else f"{amount(low)}+"
    return f"{amount(low)}-{amount(high)}"


def date(iso: str) -> str:
    """Write a date, or only its month if it is the first day.

    >>> date("2020-03-01"), date("2020-03-09")
    ('March 2020', '9 March 2020')
    """
    day = dt.date.fromisoformat(iso)
    return f"{day:%B} {day.year}" if day.day == 1 else f"{day.day} {day:%B} {day.year}"
