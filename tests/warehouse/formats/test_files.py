"""Files as people save them give the table of a clean file, or a message that says why not."""

import csv
import datetime as dt
import io
import json
import random
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy.io import arff

from creek.core.errors import CreekError, LimitError
from creek.core.safe_files import spreadsheet_text
from creek.warehouse import raw
from creek.warehouse.column import NOT_APPLICABLE
from creek.warehouse.formats import workbook
from creek.warehouse.options import ReadOptions
from creek.warehouse.reader import read
from tests.data import shared

CLEAN = """id,site,cost,day
007,Montréal,1250.5,1970-01-14
008,NA,3.25,1970-01-02
009,Oslo,,1970-01-03
"""
CELLS = {
    "id": ["007", "008", "009"],
    "site": ["Montréal", "NA", "Oslo"],
    "cost": [1250.5, 3.25, None],
    "day": [13, 1, 2],
}
EUROPEAN = (
    "id;site;cost;day\n007;Montréal;1.250,5;14.01.1970\n008;NA;3,25;02.01.1970\n009;Oslo;;3.1.1970"
)


def cells_of(table):
    return {name: column.cells() for name, column in table.columns.items()}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="cases.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture
def book(tmp_path):
    def save(**sheets):
        made = openpyxl.Workbook()
        made.remove(made.active)
        for name, rows in sheets.items():
            sheet = made.create_sheet(name)
            for row in rows:
                sheet.append(row)
        made.save(tmp_path / "cases.xlsx")
        return tmp_path / "cases.xlsx"

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(saved, encoding, ending):
    assert cells_of(read(saved(CLEAN.replace("\n", ending), encoding=encoding))) == CELLS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["µm,€", "é,½”", "±,°C"])
def test_a_few_odd_characters_do_not_hide_the_encoding(saved, encoding, text):
    table = read(saved(f"a,b\n{text}\npump,leak\n", encoding=encoding))
    assert [column[0] for column in table.columns.values()] == text.split(",")


@pytest.mark.parametrize(
    ("text", "headers"),
    [
        ("Report,2020\nid,a,b\n1,x,y\n2,x,y\n", ["id", "a", "b"]),
        (",a\n0,x\n1,y\n", ["column 1", "a"]),
        ("a,b,c,\nw,x,y,z\nw,x,y,z\n", ["a", "b", "c", "column 4"]),
        ("a,b,c\nx,,\ny,,\n", ["a", "b", "c"]),
    ],
)
def test_a_header_with_gaps_is_told_from_a_title(saved, text, headers):
    assert list(read(saved(text)).columns) == headers


def test_another_encoding_takes_the_option(saved):
    path = saved("site\nŁódź\n", encoding="cp1250")
    assert cells_of(read(path, ReadOptions(encoding="cp1250"))) == {"site": ["Łódź"]}
    with pytest.raises(CreekError, match="another `encoding`"):
        read(path, ReadOptions(encoding="utf-8"))
    with pytest.raises(CreekError, match='no encoding "klingon"'):
        read(path, ReadOptions(encoding="klingon"))


@pytest.mark.parametrize(
    ("text", "lines", "note"),
    [
        (CLEAN.replace(",", "\t"), [2, 3, 4], None),
        (CLEAN.replace(",", " | "), [2, 3, 4], None),
        (EUROPEAN, [2, 3, 4], None),
        (CLEAN.replace(",Oslo", ', "Oslo"'), [2, 3, 4], None),
        (CLEAN.replace("\n", ",\n"), [2, 3, 4], None),
        (CLEAN.replace("\n0", "\n,0").replace("id", ",id"), [2, 3, 4], None),
        ("sep=;\n" + EUROPEAN, [3, 4, 5], "row 1, above the header"),
        ("Failures, 1970\n\n" + CLEAN, [4, 5, 6], "row 1, above the header"),
        ('"Two\nlines",,,\n' + CLEAN, [3, 4, 5], "row 1, above the header"),
        (CLEAN.replace("008", "\n,,,\n008") + "\n\n", [2, 5, 6], "rows 3 and 4: empty"),
        (CLEAN.replace("008", "id,site,cost,day\n008"), [2, 4, 5], "row 3: the header again"),
        (CLEAN.replace("007", ",,$,\n007"), [3, 4, 5], "row 2: units"),
        (CLEAN + "Total,,1253.75,\n", [2, 3, 4], "row 5: totals"),
        (CLEAN.replace("009", "Subtotal,,1253.75,\n009"), [2, 3, 5], "row 4: totals"),
        (CLEAN + "\nExported on Monday\n", [2, 3, 4], "row 6: a note below the table"),
    ],
)
@pytest.mark.parametrize("needs", [[], ["ID", " Cost"]])
def test_layouts_give_the_clean_table_and_say_what_was_skipped(saved, text, lines, note, needs):
    table = read(saved(text), needs=needs)
    assert (cells_of(table), table.lines.tolist()) == (CELLS, lines)
    assert note in "".join(table.notes) if note else not table.notes


def test_a_case_called_total_is_kept(saved):
    assert len(read(saved("loss,cost\npartial,3\npartial,4\ntotal,90\n"))) == 3
    assert len(read(saved("firm,site,cost\nBP,a,3\nTotal,b,3\n"))) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("NA", "NA,x"), "row 3 has 5 cells, and the header has 4.*`separator`"),
        (CLEAN.replace("NA,", ""), "row 3 has 3 cells"),
        (CLEAN + "010", "row 5 has 1 cell,"),
        ('a,b\n1,"x\n2,y\n3,z\n', "row 2: a quoted cell does not end"),
        ('a,b\n1,"x\n2,"y"\n3,z\n', "row 2: a quoted cell does not end"),
        ("a,b,A \nx,y,z\n", 'columns 1 and 3 are both called "A".*`header_row`'),
        ("5.1,3.5,setosa\n4.9,3.0,setosa\n", "header_row=0"),
        ("", "is empty"),
        ("\n,,\n", "is empty"),
    ],
)
def test_what_is_ambiguous_is_named(saved, text, message):
    with pytest.raises(CreekError, match=message):
        read(saved(text))


def test_options_settle_the_header_and_the_separator(saved):
    table = read(saved("5.1  x\n4.9 y\n", "iris.data"), ReadOptions(separator=" ", header_row=0))
    assert cells_of(table) == {"column 1": [5.1, 4.9], "column 2": ["x", "y"]}
    assert cells_of(read(saved("a,b\nc,d\ne,f\n"), ReadOptions(header_row=2))) == {
        "c": ["e"],
        "d": ["f"],
    }


def test_a_repeated_header_that_nobody_uses_is_renamed(saved):
    table = read(saved("a,note,note\nx,y,z\n"), uses=["a"])
    assert list(table.columns) == ["a", "note", "note (column 3)"]


def test_a_missing_column_or_file_gets_the_nearest_names(saved):
    with pytest.raises(CreekError, match=r'no column "cots" in cases.csv. Did you mean "cost"'):
        read(saved(CLEAN), needs=["cots"])
    with pytest.raises(CreekError, match=r'Did you mean "cases.csv"'):
        read(saved(CLEAN).with_name("case.csv"))


def test_odd_paths_are_refused(saved):
    with pytest.raises(CreekError, match="no file"):
        read("~$cases.xlsx")
    with pytest.raises(CreekError, match="no folder"):
        read(saved(f"source: {'x' * 5_000}", "cases.yaml"))


def test_the_smallest_tables(saved):
    assert cells_of(read(saved("a,b\n"))) == {"a": [], "b": []}
    assert cells_of(read(saved("a,b"))) == {"a": [], "b": []}
    assert cells_of(read(saved("fault\nseal leak\n"))) == {"fault": ["seal leak"]}
    assert len(read([])) == len(read(pd.DataFrame())) == 0


@pytest.mark.parametrize("seed", range(20))
def test_text_written_by_the_csv_module_reads_back(saved, seed):
    rng = random.Random(seed)
    letters = "ab =,;'\"é" + "\n" * (seed % 2)
    rows = [[f"{''.join(rng.choices(letters, k=5))}x".strip() for _ in "abc"] for _ in range(9)]
    text = io.StringIO()
    csv.writer(text).writerows([list("abc"), *([*map(spreadsheet_text, row)] for row in rows)])
    table = read(saved(text.getvalue()), kinds=dict.fromkeys("abc", "text"))
    assert [list(row) for row in zip(*cells_of(table).values(), strict=True)] == rows
    assert table.lines.tolist() == list(range(2, 11))


def test_the_sheet_with_the_needed_columns_is_read(book):
    fields = [["Field", "Meaning"], *[[name, "what it says"] for name in ["id", "day"] * 9]]
    cases = [["Failures"], [], [None, "id", "day"], [None, 20100001, dt.date(1970, 1, 2)]]
    path = book(fields=fields, cases=cases, empty=[])
    table = read(path, id="ID")
    assert (cells_of(table), table.lines.tolist()) == ({"id": ["20100001"], "day": [1]}, [4])
    assert list(read(path, ReadOptions(sheet="FIELDS")).columns) == ["Field", "Meaning"]


def test_two_sheets_that_fit_need_the_option(book):
    path = book(north=[["id"], ["a"]], south=[["id"], ["b"]])
    with pytest.raises(CreekError, match=r'"north" and "south".*`sheet`'):
        read(path, needs=["id"])
    assert cells_of(read(path, ReadOptions(sheet="2"))) == {"id": ["b"]}


FRAME = {
    "flag": ([True, False], "bool", "symbol", ["True", "False"]),
    "maybe": ([True, None], "boolean", "symbol", ["True", None]),
    "count": ([3, None], "Int64", "number", [3, None]),
    "small": ([0.1, np.nan], "float32", "number", [0.1, None]),
    "huge": ([2**60 + 1, 1], "int64", "symbol", [str(2**60 + 1), "1"]),
    "grade": (["2", None], "category", "symbol", ["2", None]),
    "word": (["NA", None], "string", "symbol", ["NA", None]),
    "day": (["1970-01-02", None], "datetime64[ns]", "date", [1, None]),
    "zoned": (["1970-01-02 01:00", None], "datetime64[ns, Europe/Oslo]", "date", [1, None]),
    "marks": ([["b", "a"], None], "object", "set", [("a", "b"), None]),
    "nothing": ([np.nan, np.nan], "float64", "symbol", [None, None]),
}


@pytest.mark.parametrize("through_parquet", [False, True])
def test_every_dtype_of_a_frame(tmp_path, through_parquet):
    frame = pd.DataFrame({name: pd.Series(v, dtype=t) for name, (v, t, _, _) in FRAME.items()})
    before = frame.copy()
    frame.to_parquet(tmp_path / "cases.parquet")
    table = read(tmp_path / "cases.parquet" if through_parquet else frame)
    found = {name: (column.kind, column.cells()) for name, column in table.columns.items()}
    assert found == {name: (kind, cells) for name, (_, _, kind, cells) in FRAME.items()}
    pd.testing.assert_frame_equal(frame, before)


def test_a_frame_keeps_its_named_index_and_its_empty_rows():
    frame = pd.DataFrame({0: [1.0, np.nan, 3.0], 1: [NOT_APPLICABLE, None, "a"]}, [7, 8, 9])
    expected = {"0": ["1", None, "3"], "1": [NOT_APPLICABLE, None, "a"]}
    assert cells_of(read(frame, kinds={"0": "symbol"})) == expected
    assert cells_of(read(frame.rename_axis("id"), id="id"))["id"] == ["7", "8", "9"]


def test_json_lines_with_nested_and_respelt_keys(saved):
    records = [{"Site": "a", "pump": {"hours": 3}}, {"site ": "b"}, {"Site": None}]
    expected = {"Site": ["a", "b", None], "pump.hours": [3, None, None]}
    table = read(saved("\n\n".join(map(json.dumps, records)), "cases.jsonl"))
    assert (cells_of(table), table.lines.tolist()) == (expected, [1, 3, 5])
    assert cells_of(read(saved(json.dumps(records), "cases.json"))) == expected


@pytest.mark.parametrize("line", ['{"a": 1', "3", '{"a": 1, "a": 2}', '{"a":' * 5000])
def test_a_bad_json_line_is_named(saved, line):
    with pytest.raises(CreekError, match=r"cases.jsonl, row 2"):
        read(saved('{"a": 1}\n' + line, "cases.jsonl"))


ARFF = """% A comment
@relation r
@attribute 'pipe size' {1, 2}
@ATTRIBUTE depth REAL
@attribute story string
@data
2, 1.5, 'it\\'s 5%, or so' % A comment
?,?,"x"
{1 4, 2 'a, b'}
"""


def test_arff_keeps_its_declared_types(saved):
    assert cells_of(read(saved(ARFF, "cases.arff"))) == {
        "pipe size": ["2", None, "1"],
        "depth": [1.5, None, 4],
        "story": ["it's 5%, or so", "x", "a, b"],
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.csv", CLEAN), ("a.csv", EUROPEAN), ("a.arff", ARFF), ("a.jsonl", '{"a": [1], "b": "x"}')],
)
def test_damaged_files_are_read_or_refused(saved, name, text):
    rng, refused = random.Random(0), 0
    for _ in range(60):
        damaged = bytearray(text.encode())
        for _ in range(3):
            at = rng.randrange(len(damaged))
            damaged[at : at + rng.randrange(3)] = rng.choices(b"\"',;\n\r{}%\\?0 \0\xe9", k=2)
        try:
            table = read(saved(bytes(damaged), name))
        except CreekError:
            refused += 1
        else:
            assert {len(column) for column in table.columns.values()} <= {len(table)}
    assert refused


@pytest.mark.parametrize("name", ["a.xlsx", "a.parquet", "a.arff", "a.jsonl"])
def test_a_file_of_another_format_is_refused(saved, name):
    with pytest.raises(CreekError, match=name):
        read(saved(CLEAN, name))


def test_input_past_a_limit_is_refused(saved, book, monkeypatch):
    with pytest.raises(LimitError, match="20,001 columns"):
        read(saved("a," * raw.MAX_COLUMNS + "a\n"))
    path = book(cases=[["a"], ["x" * 30_000]])
    with zipfile.ZipFile(path) as archive:
        monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", archive.infolist()[0].file_size)
    with pytest.raises(LimitError, match="when unpacked"):
        read(path)
    monkeypatch.setattr("creek.warehouse.formats.files.MAX_FILE_BYTES", 10)
    with pytest.raises(LimitError, match="bytes, and the limit is 10"):
        read(saved(CLEAN))


def test_real_arff_agrees_with_scipy():
    rows, facts = arff.loadarff(shared("uci/iris.arff"))
    expected = {name: rows[name].tolist() for name in facts.names()}
    expected["class"] = [label.decode() for label in expected["class"]]
    assert cells_of(read(shared("uci/iris.arff"))) == expected


def test_a_real_messy_file_agrees_with_pandas():
    path = shared("cer-pipeline-incidents/pipeline-incidents-comprehensive-data.csv")
    table, frame = read(path, id="Incident Number"), pd.read_csv(path, encoding="cp1252")
    assert table.columns["Latitude"].cells() == pytest.approx(frame["Latitude"].tolist())
    reported = pd.to_datetime(frame["Reported Date"]) - pd.Timestamp("1970-01-01")
    assert table.columns["Reported Date"].cells() == reported.dt.days.tolist()
    causes = frame["What happened category"].str.split(", ").map(lambda c: tuple(sorted(set(c))))
    assert table.columns["What happened category"].cells() == causes.tolist()
    assert table.columns["Nearest Populated Centre"].kind == "symbol"


def test_a_cell_merged_over_several_rows_belongs_to_each(book):
    path = book(cases=[["site", "fault"], ["north", "leak"], [None, "fire"], [None, "dent"]])
    made = openpyxl.load_workbook(path)
    made.active.merge_cells("A2:A3")
    made.save(path)
    assert cells_of(read(path))["site"] == ["north", "north", None]
