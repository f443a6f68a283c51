"""Centuries, and dates that were written as numbers."""

import datetime as dt

import numpy as np
import pandas as pd
import pytest

import creek
from creek.warehouse.column import spell
from creek.warehouse.reader import read

THIS_YEAR = dt.date.today().year


def spelt(header, values):
    column = read([{header: value} for value in values]).columns[header]
    return [spell(column.kind, cell) for cell in column.cells()]


def years_read(header, years):
    return [int(text[:4]) for text in spelt(header, [f"14/03/{y % 100:02}" for y in years])]


@pytest.mark.parametrize(
    ("header", "years"),
    [
        ("installed", [1960, 1985, 2004, THIS_YEAR + 1]),
        ("installed", [THIS_YEAR - 95, THIS_YEAR - 70, THIS_YEAR]),
        ("next test", [THIS_YEAR - 40, THIS_YEAR + 20]),
        ("calibration", [THIS_YEAR - 1, THIS_YEAR, THIS_YEAR + 4]),
    ],
)
def test_a_year_of_two_digits_is_past_unless_the_column_looks_ahead(header, years):
    assert years_read(header, years) == years


@pytest.mark.parametrize("header", ["Failure date", "startDate", "RAISED", "closed_on"])
@pytest.mark.parametrize("typed", [str, int])
def test_serial_and_compact_dates_agree_with_pandas(header, typed):
    serials = np.random.default_rng(0).integers(30_000, 46_000, 20)
    days = pd.to_datetime(serials, unit="D", origin="1899-12-30")
    for written in (serials, days.strftime("%Y%m%d")):
        column = read(pd.DataFrame({header: [typed(n) for n in written]})).columns[header]
        assert [spell(column.kind, cell) for cell in column.cells()] == [*days.strftime("%F")]


def test_the_cells_alone_may_show_dates():
    compact = ["20240114", "20240215", "20231216", "20240417", "20240518"]
    assert spelt("x", compact)[0] == "2024-01-14"
    assert spelt("x", ["2024-03-13", "45365", "20240315"]) == [f"2024-03-{d}" for d in (13, 14, 15)]


@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("cost to date", ["45365", "45400"]),
        ("days since last date", ["45365", "45400"]),
        ("date", ["45365", "12", "7"]),
        ("x", ["45365", "45400"]),
        ("x", [f"2024010{n}" for n in range(1, 9)]),
    ],
)
def test_other_numbers_are_no_dates(header, values):
    assert spelt(header, values) == values


def test_a_date_of_zeros_is_unknown_and_24_o_clock_starts_the_next_day():
    written = ["13.03.2024", "00.00.0000", "0000-00-00 00:00:00", "31.03.2024 24:00:00"]
    assert spelt("x", written) == ["2024-03-13", "", "", "2024-04-01"]
    assert spelt("date", ["20240313", "00000000", "0"]) == ["2024-03-13", "", ""]


@pytest.mark.parametrize("written", [45365, 20240314])
def test_numbers_can_be_made_dates_afterwards(written):
    rows = [{"x": written + n % 2, "cause": "ab"[n % 2]} for n in range(4)]
    kb = creek.build(rows, diagnosis="cause", findings=["x"])
    kb.edit.set("x", kind="date")
    assert [kb.cases[id_]["x"] for id_ in "12"] == ["2024-03-14", "2024-03-15"]
