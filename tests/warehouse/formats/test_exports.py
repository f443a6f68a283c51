"""What maintenance systems export gives the same cases as a clean table."""

import openpyxl
import pandas as pd
import pytest
import yaml

import creek
from creek import CreekError
from creek.warehouse.options import ReadOptions
from creek.warehouse.reader import read

ROWS = [
    ["Order", "Item", "Hours", "Cause"],
    ["a1", "pump", "1,5", "wear"],
    ["a2", "fan", "2,25", "leak"],
    ["a3", "Öler", "4,5", "leak"],
]
CELLS = {
    "Order": ["a1", "a2", "a3"],
    "Item": ["pump", "fan", "Öler"],
    "Hours": [1.5, 2.25, 4.5],
    "Cause": ["wear", "leak", "leak"],
}
HEADER, *FRAMED = ("|" + "|".join(cell.ljust(6) for cell in row) + "|" for row in ROWS)
TABBED = ["\t" + "\t".join(row) for row in ROWS]
RULE = "-" * len(HEADER)


def cells_of(table):
    return {name: column.cells() for name, column in table.columns.items()}


@pytest.fixture
def saved(tmp_path):
    def save(text, name="orders.txt", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return tmp_path / name

    return save


def framed_page(number, rows):
    return [f"02.05.2023   Orders   {number}", RULE, HEADER, f"|{RULE[2:]}|", *rows, RULE]


def tabbed_page(number, rows):
    return [f"02.05.2023   Orders   {number}\t\t\t\t", "", TABBED[0], "", *rows, ""]


@pytest.mark.parametrize(
    "lines",
    [
        framed_page(1, FRAMED),
        [*framed_page(9, FRAMED[:2]), "\f", *framed_page(10, FRAMED[2:])],
        [*tabbed_page(1, TABBED[1:3]), *tabbed_page(2, TABBED[3:])],
        [HEADER, "|:---|---|---:|---|", *FRAMED],
        ["+------+------+", HEADER, "+------+------+", *FRAMED, "+------+------+"],
        [HEADER[1:-1], "------+------+------+------", *(row[1:-1] for row in FRAMED)],
    ],
    ids=["SAP framed", "SAP framed pages", "SAP pages", "Markdown", "mysql", "psql"],
)
@pytest.mark.parametrize("id", [None, "Order"])
def test_frames_and_page_titles_are_no_cases(saved, lines, id):
    table = read(saved("\n".join(lines)), id=id)
    assert cells_of(table) == CELLS
    assert [lines[line - 1].strip("|\t")[:2] for line in table.lines] == CELLS["Order"]


def test_a_title_that_starts_no_page_is_refused(saved):
    lines = [*framed_page(1, FRAMED[:2]), "02.05.2023   Orders   2", FRAMED[2]]
    with pytest.raises(CreekError, match="row 8 has 1 cell"):
        read(saved("\n".join(lines)))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_xls_may_be_text_or_html(saved, encoding):
    frame = pd.DataFrame(ROWS[1:], columns=ROWS[0])
    page = f"<table><tr><td>Orders</table>{frame.to_html(index=False)}"
    for text in (frame.to_csv(sep="\t", index=False), page):
        assert cells_of(read(saved(text, "orders.xls", encoding))) == CELLS


def test_html_cells_span_rows_and_keep_their_text(saved):
    page = """<table><tr><th rowspan=2>site<th colspan=2>Inlet<th rowspan=2>job
        <tr><th>flow<th>temp
        <tr><td rowspan=2>A &amp; B<td>1<td>2<td><b>oil</b>
          leak<br>at seal<script>x()</script>
        <tr><td>3<td>&nbsp;<td>&lt;b&gt;</table>"""
    assert cells_of(read(saved(page, "orders.html"), kinds={"job": "text"})) == {
        "site": ["A & B", "A & B"],
        "Inlet flow": [1, 3],
        "Inlet temp": [2, None],
        "job": ["oil leak\nat seal", "<b>"],
    }
    with pytest.raises(CreekError, match="orders.xls is HTML or XML, and holds no HTML table"):
        read(saved("<html><p>Session expired</html>", "orders.xls"))


@pytest.mark.parametrize(
    "header",
    [
        "id,Inlet,,Outlet,\n,flow,temp,flow,temp",
        ",Inlet,,Outlet,\nid,flow,temp,flow,temp",
        "id,Inlet,Inlet,Outlet,Outlet\n,flow,temp,flow,temp",
    ],
)
@pytest.mark.parametrize("id", [None, "id"])
def test_two_header_rows_name_the_columns_together(saved, tmp_path, header, id):
    text = f"{header}\na,1,2,3,4\nb,5,6,7,8"
    book = openpyxl.Workbook()
    for line in text.split("\n"):
        book.active.append([int(c) if c.isdigit() else c or None for c in line.split(",")])
    book.save(tmp_path / "orders.xlsx")
    for path in (saved(text, "orders.csv"), tmp_path / "orders.xlsx"):
        table = read(path, id=id)
        assert [*table.columns] == ["id", "Inlet flow", "Inlet temp", "Outlet flow", "Outlet temp"]
        assert (cells_of(table)["Outlet temp"], table.lines.tolist()) == ([4, 8], [3, 4])
        assert "read rows 1 and 2 as one header" in table.notes


def test_a_case_is_no_second_header(saved):
    assert len(read(saved("id,site,item,\na,x,pump,spare\nb,y,fan,\nc,y,fan,\n"))) == 3
    assert len(read(saved("id,hours,\na,few,many\nb,1,2\n"), ReadOptions(header_row=1))) == 2


def test_a_bare_row_of_units_gives_the_units(saved):
    table = read(saved("id,vibration,item\n,mm/s,\na,2.5,pump\nb,3,fan\n"), id="id")
    assert (len(table), table.units) == (2, {"vibration": "mm/s"})


def test_a_list_spread_over_columns_is_one_column(saved):
    text = """key,Labels,Labels,Comment,Comment
a,noise,heat,it runs hot at the drive end,we greased it again last night
b,drip,,oil lies on the floor under it,
c,,,,
"""
    found = cells_of(read(saved(text)))
    assert found["Labels"] == [("heat", "noise"), ("drip",), None]
    assert found["Comment"][0] == "it runs hot at the drive end\nwe greased it again last night"


@pytest.mark.parametrize("rows", ["a,1,2\nb,3,", "a,open,open\nb,shut,", "a,,open\nb,shut,"])
def test_different_fields_of_one_name_are_not_merged(saved, rows):
    with pytest.raises(CreekError, match='both called "x"'):
        read(saved(f"id,x,x\n{rows}"))


@pytest.mark.parametrize("flow", [False, True])
def test_a_yaml_list_holds_cases(saved, flow):
    records = [
        {"id": "007", "unit": {"kind": "pump"}, "hours": 12, "signs": ["hum"], "cause": "wear"},
        {"id": "008", "unit": {"kind": "fan"}, "hours": None, "signs": [], "cause": "leak"},
    ]
    text = yaml.safe_dump(records, default_flow_style=flow, explicit_start=True, sort_keys=False)
    path = saved(f"# Orders\n{text}", "orders.yaml")
    assert cells_of(read(path, id="id")) == cells_of(read(records, id="id"))
    assert list(creek.build(path, id="id", diagnosis="cause").cases) == ["007", "008"]


@pytest.mark.parametrize("sound_rows", [0, 9_000])
def test_a_nul_is_named_by_its_row(saved, sound_rows):
    text = "id,job\n" + "a,leak\n" * sound_rows + "b,hum\0\n"
    with pytest.raises(CreekError, match=f"row {sound_rows + 2}, column 2 holds a NUL"):
        read(saved(text))
