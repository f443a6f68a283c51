"""What kind a column is, and what becomes of each cell."""

import datetime as dt
import random

import numpy as np
import pandas as pd
import pytest

from creek.core.errors import CreekError
from creek.warehouse import cells
from creek.warehouse.column import NOT_APPLICABLE, spell
from creek.warehouse.options import ReadOptions
from creek.warehouse.reader import read


def table_of(values, options=None, **keywords):
    return read([{"x": value} for value in values], options or ReadOptions(), **keywords)


def column_of(values, options=None, **keywords):
    return table_of(values, options, **keywords).columns["x"]


@pytest.mark.parametrize(
    ("values", "kind", "expected"),
    [
        (["1972", "UNKNOWN", "Not Applicable"], "number", [1972, None, NOT_APPLICABLE]),
        (["NA", "None", "?", " ", "n/a"], "symbol", ["NA", "None", None, None, NOT_APPLICABLE]),
        (["007", "12"], "symbol", ["007", "12"]),
        (["12345678901234567890", "1"], "symbol", ["12345678901234567890", "1"]),
        (["2", "3", "4", "5more"], "symbol", ["2", "3", "4", "5more"]),
        (["$5", "€5"], "symbol", ["$5", "€5"]),
        (["5,318", "1,5", "1.200"], "number", [5.318, 1.5, 1200]),
        (["5,318", "1.5"], "number", [5318, 1.5]),
        (["5.318", "1.200"], "number", [5.318, 1.2]),
        ([5.318, "1,5"], "number", [5.318, 1.5]),
        ([True, 1, "true"], "symbol", ["True", "1", "True"]),
        (["02/01/1970", "13/01/1970"], "date", [1, 12]),
        ([dt.date(1970, 1, 2), "1970-01-03 12:00", "-"], "date", [1, 2.5, None]),
        (["WELD", "weld ", "weld", "a  b", "A_B"], "symbol", ["weld"] * 3 + ["A_B"] * 2),
        (["rust; dent", "Rust", "rust;"], "set", [("dent", "rust"), ("rust",), ("rust",)]),
        (["Fire, Leak", "Fire", "Leak"], "set", [("Fire", "Leak"), ("Fire",), ("Leak",)]),
        ([["b", "a", "b"], [], "c", ["d; e"]], "set", [("a", "b"), None, ("c",), ("d; e",)]),
    ],
)
def test_cells_decide_the_kind(values, kind, expected):
    column = column_of(values)
    assert (column.kind, column.cells()) == (kind, expected)


@pytest.mark.parametrize(
    "values",
    [
        ["Edson, AB", "Edson", "Hardisty, AB", "Edmundston, N.B.", "Taylor, BC", "Taylor"],
        ["ONSHORE PIPELINE, INCLUDING VALVE SITES", "OFFSHORE PIPELINE, INCLUDING RISER"] * 9,
        ["ONSHORE PIPELINE, INCLUDING VALVE SITES AND THEIR YARDS"] * 3 + ["YARD"],
        ["1 Main St; Suite 4", "1 Main St", "2 High St", "3 Low Rd", "9 Mill Lane", "7 Quay"],
    ],
)
def test_a_mark_inside_a_symbol_makes_no_set(values):
    assert column_of(values).kind == "symbol"


def test_the_ends_of_the_calendar_can_be_written_again():
    days = column_of(["9999-12-31 23:59:59.997", "0001-01-01 00:00+01:00"]).cells()
    assert [spell("date", day) for day in days] == ["9999-12-31 23:59:59", "0001-01-01"]


def test_sentences_are_text():
    values = [f"the pump tripped {n} times, and then; it stopped" for n in range(9)]
    column = column_of(values)
    assert (column.kind, column.cells()) == ("text", values)


def test_a_stray_among_numbers_is_reported_with_its_row():
    table = table_of([*map(str, range(60)), "12 approx"])
    assert table.columns["x"].kind == "number"
    assert '"12 approx" (row 61) as unknown' in table.notes[0]


def test_many_strays_keep_every_cell_and_say_why():
    table = table_of(["1", "2", "3", "4", "<1", ">9"])
    assert table.columns["x"].cells() == ["1", "2", "3", "4", "<1", ">9"]
    assert "not read as numbers" in table.notes[0]


def test_a_cell_that_does_not_fit_a_forced_kind_is_an_error():
    with pytest.raises(CreekError, match='row 2: x is "high", which is not a number'):
        column_of(["1", "high"], kinds={"X": "number", "absent": "date"})


def test_intervals_may_be_named_among_numbers():
    values = ["High mud", "2", "unknown", "n/a", "1"]
    column = column_of(values, kinds={"x": "number"}, labels={"X": ["high-mud", "low-mud"]})
    assert column.cells() == ["high-mud", 2, None, NOT_APPLICABLE, 1]
    assert column.values.tolist() == [1, 2, "high-mud"]


def test_forced_kinds_overrule_the_cells():
    assert column_of([" a  b ", "?", ""], kinds={"x": "text"}).cells() == ["a  b", "?", None]
    assert column_of([24.0, "24"], kinds={"x": "symbol"}).cells() == ["24", "24"]
    assert column_of(["b, c; a; a"], kinds={"x": "sequence"}).cells() == [("b, c", "a", "a")]
    assert column_of(["b, a", ","], kinds={"x": "set"}).cells() == [("a", "b"), None]
    assert column_of([25570.5], kinds={"x": "date"}).cells() == [1.5]
    assert column_of(["007"], kinds={"x": "number"}).cells() == [7]


@pytest.mark.parametrize(
    ("value", "option", "options", "expected"),
    [
        ("5,318", 'decimal=","', ReadOptions(decimal=","), 5.318),
        ("03/01/1970", "day_first=True", ReadOptions(day_first=True), 2),
    ],
)
def test_an_ambiguous_column_stops_only_those_who_use_it(value, option, options, expected):
    with pytest.raises(CreekError, match=f'row 1: x is "{value}": .*{option}'):
        column_of([value])
    assert column_of([value], options).cells() == [expected]
    unused = table_of([value], uses=[])
    assert unused.columns["x"].cells() == [value]
    assert "two ways" in unused.notes[0]


def test_other_columns_show_how_a_table_writes_its_dates():
    table = read([{"opened": "03/01/1970", "closed": "13/01/1970"}])
    assert table.columns["opened"].cells() == [2]
    assert table.notes == ("opened is read with the day first, as other columns are",)


def test_a_column_that_proves_both_ways_is_an_error():
    with pytest.raises(CreekError, match="in one way"):
        column_of(["13/01/2020", "01/13/2020", "03/04/2020"])


def test_ids_stay_as_written():
    assert column_of(["007", 20100001.0, "NA"], id="X").cells() == ["007", "20100001", "NA"]
    with pytest.raises(CreekError, match=r'rows 1 and 3: the id x is "a" in each.*`id`'):
        column_of(["a", "b", "a "], id="x")
    with pytest.raises(CreekError, match="row 2: the id x is blank"):
        column_of(["a", None], id="x")


def test_the_order_of_rows_changes_nothing():
    values = ["a", "A", "b; a", "B", "a;b", "", "c"]
    first = column_of(values)
    for seed in range(10):
        order = random.Random(seed).sample(range(len(values)), len(values))
        shuffled = column_of([values[i] for i in order])
        assert shuffled.values.tolist() == first.values.tolist()
        assert shuffled.codes.tolist() == first.codes[order].tolist()


def test_spellings_meet_among_thousands_of_symbols():
    values = [f"part {n}" for n in range(6000)]
    assert len(column_of(values).values) == len(column_of([*values, "PART-7"]).values) == 6000


def test_a_column_reads_as_its_cells_do_alone():
    rng = np.random.default_rng(0)
    forms = ["{:.3f}", "{:,.2f}", "{:.0f}", "{:e}", "{:+.1f}"]
    numbers = [form.format(n) for n in rng.normal(0, 3000, 60) for form in forms]
    assert column_of(numbers).cells() == [cells.parse_number(text) for text in numbers]
    moments = pd.to_datetime(rng.integers(0, 2e9, 60), unit="s")
    forms = ["%F", "%F %T", "%FT%H:%M", "%d %b %Y", "%A, %B %d, %Y", "%d.%m.%Y %H:%M"]
    dates = [moment.strftime(form) for moment in moments for form in forms]
    assert column_of(dates).cells() == [cells.parse_date(text, True) for text in dates]
