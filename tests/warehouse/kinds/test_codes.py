"""Codes stay as they were typed, and measurements are numbers however they were typed."""

import sqlite3
from contextlib import closing

import pandas as pd
import pytest

import creek
from creek.core.errors import CreekError
from creek.warehouse.options import ReadOptions
from creek.warehouse.reader import read

SERIAL = "89014103211118510720"


def cells_under(header, values):
    return read([{header: value} for value in values]).columns[header].cells()


def base_with(header, values):
    rows = [
        {"id": f"w{n}", header: value, "item": "ab"[n % 2], "cause": "xy"[n % 2]}
        for n, value in enumerate(values * 2)
    ]
    return creek.build(rows, id="id", diagnosis="cause", findings=[header, "item"])


@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("x", ["1.1", "1.2", "1.10", "2.1"]),
        ("Clause", ["1.1", "1.2", "2.3"]),
        ("firmware", ["2.0", "2.10", "10.1.12"]),
        ("x", ["78E3", "7812", "120"]),
        ("x", ["7E12", "7012", "7013"]),
        ("part", ["5E3", "12"]),
        ("x", ["02134", "10001"]),
        ("x", [SERIAL, "12"]),
        ("ZIP", ["10001", "90210"]),
        ("faultCode", ["1", "2", "-1"]),
        ("Part no.", ["4711", "47110"]),
        ("order number", ["20240114", "20240215", "20240316", "20240417", "20240518"]),
    ],
)
def test_codes_are_kept_as_typed(header, values):
    assert cells_under(header, values) == values


@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("thickness", ["0.25", "0.250", "1.1", "1.10"]),
        ("t (mm)", ["1.1", "1.10", "1.2"]),
        ("x", ["0.25", "0.250", "0.3"]),
        ("x", ["1.5", "1.50", "2.75"]),
        ("x", ["1.1", "1.10", "1.05"]),
        ("x", ["1E5", "2E6", "1.5E+03", "10e3"]),
        ("cycles", ["78E3", "120"]),
        ("run hours", ["0012", "0345", "1200"]),
        ("Reynolds number", ["2300", "4000"]),
        ("number of starts", ["120", "340"]),
        ("cross section", ["1.5", "2.5"]),
        ("pipe ID", ["8.681", "6.1"]),
        ("ID (mm)", ["100", "150"]),
        ("stage no", ["1", "2", "3"]),
    ],
)
def test_measurements_are_numbers(header, values):
    assert cells_under(header, values) == [float(value) for value in values]


def test_a_typed_source_gives_the_same_codes():
    frame = pd.DataFrame({"zip": [10001, None], "serial": [int(SERIAL), 7], "load": [101, 102]})
    cells = {name: column.cells() for name, column in read(frame).columns.items()}
    assert cells == {"zip": ["10001", None], "serial": [SERIAL, "7"], "load": [101, 102]}


def test_a_stated_kind_overrules_the_header():
    assert read([{"zip": "02134"}], kinds={"zip": "number"}).columns["zip"].cells() == [2134]


@pytest.mark.parametrize(("key", "bin_cells"), [("INTEGER", ["12", "7.50"]), ("TEXT", [12, 7.5])])
def test_sql_text_stays_text_unless_every_column_is_text(tmp_path, key, bin_cells):
    with closing(sqlite3.connect(tmp_path / "plant.db")) as database, database:
        database.execute(f"CREATE TABLE job (n {key}, bin TEXT, depth TEXT, seen TEXT)")
        rows = [(1, "12", "3.5", "1970-01-02"), (2, "7.50", "4", "1970-01-03")]
        database.executemany("INSERT INTO job VALUES (?, ?, ?, ?)", rows)
    columns = read(f"sqlite:///{tmp_path / 'plant.db'}", ReadOptions(table="job")).columns
    assert columns["bin"].cells() == bin_cells
    assert columns["depth"].cells() == [3.5, 4]
    assert columns["seen"].kind == "date"


@pytest.mark.parametrize(("header", "code"), [("zip", "02134"), ("serial no", SERIAL)])
def test_a_retained_code_keeps_its_digits(header, code):
    kb = base_with(header, ["10001", "90210", "60601"])
    kb.retain({"id": "one", header: code, "item": "a"})
    kb.retain(pd.DataFrame({"id": ["two"], header: [code], "item": ["b"]}))
    assert kb.cases["one"][header] == kb.cases["two"][header] == code


@pytest.mark.parametrize("code", ["02134", SERIAL, "78E3"])
def test_a_code_is_refused_among_numbers_until_they_are_symbols(code):
    kb = base_with("x", ["10001", "90210", "60601"])
    record = {"id": "new", "x": code, "item": "a"}
    with pytest.raises(CreekError, match=f'"{code}" would be stored as .* kind="symbol"'):
        kb.retain(record)
    with pytest.raises(CreekError, match="row 1: x holds numbers"):
        kb.retain(pd.DataFrame([record]))
    kb.edit.set("x", kind="symbol")
    kb.retain(record)
    assert (kb.cases["new"]["x"], kb.cases["w0"]["x"]) == (code, "10001")


def test_a_padded_quantity_is_retained_as_a_number():
    kb = base_with("month", ["1", "7", "12"])
    kb.retain({"id": "new", "month": "03"})
    assert kb.cases["new"]["month"] == 3


@pytest.mark.parametrize(
    ("stored", "code"), [([f"1.{n}" for n in range(1, 10)], "1.10"), (["7", "104"], "02134")]
)
def test_a_code_that_does_not_fit_the_stored_numbers_is_refused(stored, code):
    kb, record = base_with("x", stored), {"id": "new", "x": code, "item": "a"}
    for source in (record, pd.DataFrame([record])):
        with pytest.raises(CreekError, match='kind="symbol"'):
            kb.retain(source)


def test_a_file_with_two_decimals_throughout_joins_the_numbers():
    kb = base_with("x", [f"1.{n}" for n in range(1, 10)])
    kb.retain(pd.DataFrame({"id": ["a", "b"], "x": ["1.10", "1.20"], "item": "a"}))
    assert kb.cases["a"]["x"] == 1.1


@pytest.mark.parametrize("id_column", ["wo", None])
def test_what_was_typed_comes_back_from_the_source(tmp_path, id_column):
    typed = ["2.50", "3.10", "4.00"] * 4
    jobs = pd.DataFrame({"x": typed, "item": list("ab") * 6, "cause": list("cde") * 4})
    jobs.to_csv(tmp_path / "jobs.csv", index=bool(id_column), index_label=id_column)
    kb = creek.build(tmp_path / "jobs.csv", id=id_column, diagnosis="cause", findings=["x", "item"])
    assert "a sync brings back" in kb.edit.set("x", kind="symbol").summary
    kb.sync(tmp_path / "jobs.csv")
    assert sorted(kb.cases[id_]["x"] for id_ in kb.snapshot.cases.rows) == sorted(typed)
