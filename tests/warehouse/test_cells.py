import datetime as dt
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from creek.core.errors import CreekError
from creek.warehouse import cells
from creek.warehouse.column import NOT_APPLICABLE, spell

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def days(text):
    return (pd.Timestamp(text) - pd.Timestamp("1970-01-01")) / pd.Timedelta(days=1)


@pytest.mark.parametrize(
    ("value", "number"),
    [
        *[(" 24 ", 24), ("5.318", 5.318), ("0,318", 0.318), ("1,5", 1.5), ("1234,567", 1234.567)],
        *[("1,234.5", 1234.5), ("1.234,5", 1234.5), ("1,234,567", 1234567), ("1'234.5", 1234.5)],
        *[("1\xa0234,5", 1234.5), ("\N{MINUS SIGN}3", -3), ("+.5", 0.5), ("1E-3", 0.001)],
        *[("(4.5)", -4.5), ("4.5-", -4.5), ("\uff11\uff0e\uff15", 1.5)],
        *[("-$1,200.50", -1200.5), ("12 %", 12), (np.float32(0.1), 0.1), (Decimal("2.5"), 2.5)],
    ],
)
def test_numbers_are_read_as_people_write_them(value, number):
    assert cells.parse_number(value) == number


@pytest.mark.parametrize(
    "value", ["", ".", "nan", "inf", "1e999", "1_000", "1,2,3", "12 in", "1 2", True, None, np.nan]
)
def test_what_is_no_number_gives_none(value):
    assert cells.parse_number(value) is None


def test_a_comma_before_three_digits_needs_the_option():
    with pytest.raises(CreekError, match=r"a decimal comma or thousands\? Write 5.318 or 5318"):
        cells.parse_number("5,318")
    assert cells.parse_number("5,318", ",") == 5.318
    assert cells.parse_number("5,318", ".") == cells.parse_number("5.318", ",") == 5318


@seeded
@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_spelt_number_reads_back(number):
    assert cells.parse_number(spell("number", number)) == number


@pytest.mark.parametrize(
    "value",
    [
        *["2020-03-14", "2020/3/14", "14.03.2020", "3/14/20", "14-Mar-20", "20200314"],
        *["March 14th, 2020", "Sat, 14 Mar 2020", "14 March 2020 12:00 AM"],
        *["2020-03-14T01:00:00+01:00", dt.date(2020, 3, 14), np.datetime64("2020-03-14", "ns")],
        pd.Timestamp("2020-03-14 01:00", tz="Europe/Oslo"),
    ],
)
def test_dates_are_read_in_their_usual_spellings(value):
    assert cells.parse_date(value) == days("2020-03-14")


@pytest.mark.parametrize("value", ["2020-02-30", "13/13/2020", "1.2.3", "May", 2020, pd.NaT])
def test_what_is_no_date_gives_none(value):
    assert cells.parse_date(value) is None


def test_a_date_that_reads_in_two_ways_needs_the_option():
    with pytest.raises(CreekError, match=r"Write \d{4}-\d\d-\d\d or \d{4}-"):
        cells.parse_date("03/04/2020")
    assert cells.parse_date("03/04/2020", day_first=True) == days("2020-04-03")
    assert cells.parse_date("03/04/2020 1:30 pm", day_first=False) == days("2020-03-04 13:30")
    assert cells.parse_date("04/04/2020") == days("2020-04-04")


@seeded
@given(st.datetimes(dt.datetime(1800, 1, 1), dt.datetime(2200, 1, 1)))
def test_a_spelt_date_reads_back(moment):
    number = cells.parse_date(moment.replace(microsecond=0))
    assert cells.parse_date(spell("date", number)) == number


@seeded
@given(st.text("0123456789.,-+/: eT$'z", max_size=28))
def test_any_text_gives_a_finite_number_or_none(text):
    for number in cells.parse_number(text, ","), cells.parse_date(text, True):
        assert number is None or np.isfinite(number)


def test_blank_and_not_applicable_are_narrow():
    assert all(map(cells.is_blank, [None, np.nan, pd.NaT, pd.NA, np.datetime64("NaT", "s"), " \t"]))
    assert not any(map(cells.is_blank, [0, False, "NA", "None", np.array([1, 2])]))
    assert all(map(cells.means_not_applicable, ["N/A", " Not  applicable", NOT_APPLICABLE]))
    assert not any(map(cells.means_not_applicable, ["NA", "None", None]))


def test_single_values_load_no_pandas():
    code = "import sys, creek.warehouse.cells, creek.warehouse.options; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "pyarrow"} & set(loaded)
