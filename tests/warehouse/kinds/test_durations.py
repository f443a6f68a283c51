"""Durations are numbers of hours."""

import datetime as dt

import numpy as np
import pandas as pd
import pytest

import creek
from creek.warehouse.reader import read


def table_of(header, values):
    return read([{header: value} for value in values])


@pytest.mark.parametrize(
    ("header", "values", "hours"),
    [
        ("Downtime", ["1:30", "0:45", "12:00", "-"], [1.5, 0.75, 12, None]),
        ("time to repair", ["01:30:00", "00:00:36"], [1.5, 0.01]),
        ("duration", ["2h", "45m", "1h30", "3d"], [2, 0.75, 1.5, 72]),
        ("stop (mm:ss)", ["4:30", "90:00"], [0.075, 1.5]),
        ("x", ["2h 30m", "45 min", "1 day and 2 hours", "1,5 h"], [2.5, 0.75, 26, 1.5]),
        ("x", ["36:15:00", "01:07:30"], [36.25, 1.125]),
    ],
)
def test_durations_are_hours(header, values, hours):
    table = table_of(header, values)
    assert (table.columns[header].cells(), table.units) == (hours, {header: "h"})


@pytest.mark.parametrize(
    ("header", "values"),
    [("start time", ["08:15", "17:40"]), ("mix", ["1:10", "1:50"]), ("x", ["PT101", "P2D"])],
)
def test_times_of_day_ratios_and_tags_are_no_durations(header, values):
    assert table_of(header, values).columns[header].cells() == values


@pytest.mark.parametrize(
    "written", [lambda d: d, str, pd.Timedelta.isoformat, pd.Timedelta.to_pytimedelta]
)
def test_durations_agree_with_pandas(written):
    spans = pd.to_timedelta(np.random.default_rng(0).integers(1, 400_000, 50), unit="s")
    column = read(pd.DataFrame({"x": [written(span) for span in spans]})).columns["x"]
    assert column.cells() == pytest.approx(list(spans / pd.Timedelta(hours=1)))


def test_a_duration_is_a_finding_that_takes_any_form():
    minutes = [11 * n + 600 * (n % 2) for n in range(20)]
    rows = [
        {"downtime": f"{m // 60}:{m % 60:02}", "cause": "ab"[n % 2]} for n, m in enumerate(minutes)
    ]
    kb = creek.build(rows, diagnosis="cause")
    for form in ("1:50", "1h 50m", "110 min", dt.timedelta(minutes=110)):
        assert kb.ask({"downtime": form}).matches[0].id == "11"
    kb.retain(pd.DataFrame({"id": ["a", "b"], "downtime": ["2:15", "45m"]}))
    assert [kb.cases[id_]["downtime"] for id_ in "ab"] == [2.25, 0.75]
