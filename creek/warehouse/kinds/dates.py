"""Columns of dates, among them those that a spreadsheet or a database wrote as numbers."""

import numpy as np
import pyarrow as pa

from creek.core.arrays import Floats, Mask
from creek.core.messages import Option, Phrase
from creek.warehouse import cells
from creek.warehouse.column import Column
from creek.warehouse.kinds import hints
from creek.warehouse.raw import RawColumn, Site

NO_DATE = r"^0+([-/.]0+[-/.]0+)?([ T]0+:0+(:0+)?)?$"
"""What SAP and MySQL write where there is no date."""

_PLAIN = r"^[12][0-9]{3}-[0-9]{2}-[0-9]{2}([ T][0-9]{2}:[0-9]{2}(:[0-9]{2}(\.[0-9]{1,6})?)?)?$"
_WRITTEN = r"^[A-Za-z0-9,. ]{1,22}[-/. ][A-Za-z0-9]{1,9}[-/., ]+[0-9]{1,4}([T, ].{1,30})?$"
_COMPACT = r"^(19|20)[0-9]{2}(0[1-9]|1[0-2])(0[1-9]|[12][0-9]|3[01])$"
_COMPACT_RANGE = (1900_01_01, 2099_12_31)
_SERIAL = f"^{cells.SERIAL}$"
_SHORT_YEAR = r"^[0-9]{1,2}[-/. ]+[0-9A-Za-z]+[-/., ]+[0-9]{2}($|[^0-9])"

_DAYS_IN_YEAR = 365.25
_FEWEST_DATES = 5
"""Fewer different numbers may all look like dates by chance."""
_LEAST_WRITTEN_SHARE = 0.2
"""Of the rows. With fewer dates than this among numbers, it is the dates that are the slips."""
_MOST_OTHER_SHARE = 0.02
"""With more numbers that can be no date, the rest look like dates only by chance."""
_RECENT_YEARS = (2000, 2035)
"""Serial numbers that all lie here are worth a note, whatever the header."""
_NEAR_FUTURE_YEARS = 10


def read_both_ways(raw: RawColumn, header: str) -> tuple[Floats, Floats]:
    """Return each text in days since 1970, with the month first and with the day first."""
    by_month = np.full(len(raw.texts), np.nan)
    plain = raw.filled & raw.matching(_PLAIN)
    try:
        moments = raw.chosen(plain).cast(pa.timestamp("us"))
        by_month[plain] = moments.cast(pa.int64()).to_numpy() / cells.MICROSECONDS_PER_DAY
    except pa.ArrowInvalid:  # A 30 February, which reading one by one will single out.
        plain[:] = False
    by_day = by_month.copy()
    if not (rest := raw.filled & ~plain).any():
        return by_month, by_day

    def read(which: Mask, last_year: int) -> None:
        pairs = [cells.date_readings(text, last_year) for text in raw.chosen(which).to_pylist()]
        by_month[which], by_day[which] = np.array(pairs, float).reshape(-1, 2).T

    rest &= raw.matching(f"{_WRITTEN}|^[0-9]{{8}}$")
    last_year = cells.last_short_year(header)
    read(rest, last_year)
    if _runs_into_future(np.fmax(by_month, by_day), last_year):
        read(rest & raw.matching(_SHORT_YEAR), last_year + _NEAR_FUTURE_YEARS)
    return by_month, by_day


def _runs_into_future(days: Floats, last_year: int) -> bool:
    """Return whether the earliest years, such as 1929 beside 2026, belong after the latest.

    They do if decades with no date lie between them and the others.
    """
    years = 1970 + days[~np.isnan(days)] / _DAYS_IN_YEAR
    wrapped = years < last_year - 99 + _NEAR_FUTURE_YEARS
    return bool(wrapped.any() and not wrapped.all() and years[~wrapped].min() > last_year - 50)


def read_serials(raw: RawColumn) -> Floats:
    """Return each text that may be a spreadsheet's count of days, in days since 1970; else NaN."""
    days = np.full(len(raw.texts), np.nan)
    serials = raw.filled & raw.matching(_SERIAL)
    days[serials] = [cells.parse_serial(text) for text in raw.chosen(serials).to_pylist()]
    return days


def may_be_dates(column: Column) -> bool:
    """Return whether a source's typed numbers all lie where dates such as 20240314 do."""
    first, last = _COMPACT_RANGE
    return bool(((first <= column.numbers) & (column.numbers <= last)).all())


def are_written_as_numbers(raw: RawColumn, header: str) -> bool:
    """Return whether a column is plainly one of dates, though it holds 45365 or 20240314."""
    hint = hints.hint(header)
    if hint not in (None, "date"):
        return False
    numbers = raw.filled & raw.matching(f"{_SERIAL}|{_COMPACT}")
    if not numbers.any():
        return False
    others = raw.filled & ~numbers & raw.matching("[0-9]") & ~raw.matching(NO_DATE)
    written = others & raw.matching(_WRITTEN)
    if raw.counts[others & ~written].sum() > _MOST_OTHER_SHARE * raw.counts[numbers].sum():
        return False
    if raw.counts[written].sum() >= _LEAST_WRITTEN_SHARE * raw.counts[numbers | written].sum():
        return True

    compact = numbers & raw.matching(_COMPACT)
    if hint == "date":
        # Counts that all end before 1970 are more likely days since then, as Unix has them.
        return bool(compact.any() or np.nanmax(read_serials(raw)) >= 0)
    # Running numbers such as 20240101, 20240102, ... stay within one "month".
    months = {text[:6] for text in raw.chosen(compact).to_pylist()}
    return bool((compact == numbers).all() and compact.sum() >= _FEWEST_DATES and len(months) > 1)


def note_serials(column: Column, site: Site) -> None:
    """Note numbers that all lie where a spreadsheet counts recent days, under a silent header."""
    if column.kind != "number" or len(column.values) < _FEWEST_DATES or hints.hint(site.name):
        return
    years = 1970 + (column.numbers[[0, -1]] - cells.SERIAL_OF_1970) / _DAYS_IN_YEAR
    if _RECENT_YEARS[0] <= years[0] and years[1] < _RECENT_YEARS[1]:
        site.note(
            f"{site.name} is read as numbers.",
            Phrase(
                "If they are a spreadsheet's dates, {pass} {}", Option("kinds", {site.name: "date"})
            ),
        )
