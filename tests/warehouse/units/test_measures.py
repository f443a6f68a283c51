import zipfile

import openpyxl
import pandas as pd
import pytest
import xlwt

import creek
from creek.cases.model.values import read_number
from creek.core.errors import CreekError
from creek.warehouse.reader import read


def column(cells, header="x", **known):
    table = read([{header: cell} for cell in cells], **known)
    return table.columns[header].cells(), table.units.get(header)


@pytest.mark.parametrize(
    ("header", "cells", "numbers", "unit"),
    [
        ("x", ["10 m3", "12 m3", "150 bbl"], [10, 12, 23.84809], "m3"),
        ("x", ["5 ml", "6 ml", "10 ML"], [5, 6, 10], "ml"),
        ("x", ["1500 RPM", "1500 RPM", "50 Hz", "900"], [1500, 1500, 3000, 900], "RPM"),
        ("x", ["9 psi", "9 psi", "0 psig", "14.69595 psia"], [9, 9, 14.69595, 14.69595], "psia"),
        ("x", ["10%", "12.5 %", "7"], [10, 12.5, 7], "%"),
        ("x", ["$1,200.50", "($40)", "USD 7", "8", "9", "10"], [1200.5, -40, 7, 8, 9, 10], "$"),
        ("x", ["$5", "$6", "£7"], ["$5", "$6", "£7"], None),
        ("x", ["$5"] * 60 + ["£7"], [5] * 60 + [None], "$"),
        ("Cost ($)", ["5", "6", "£7"], [5, 6, None], "$"),
        ("Head (m)", ["3", "10 ft", "4"], [3, 3.048, 4], "m"),
        ("Head (m)", [3.5, 4.5], [3.5, 4.5], "m"),
        ("Pressure (min)", ["4 bar", "5 bar"], [4, 5], "bar"),
        ("Size (in)", ["small", "large"], ["small", "large"], None),
    ],
)
def test_a_column_takes_one_unit_from_its_header_or_its_cells(header, cells, numbers, unit):
    assert column(cells, header) == (numbers, unit)


def test_an_ambiguous_unit_stops_the_reading_at_its_row_unless_the_column_is_unused():
    cells = ["300 kg", "400 kg", "2 tons"]
    with pytest.raises(CreekError, match='row 3: x is "2 tons".*tonne, short ton or long ton'):
        column(cells)
    assert column(cells, uses=()) == (cells, None)


@pytest.fixture
def kb():
    rows = [
        {"wo": n, "Head (m)": 10.0 + n, "press": f"{n} psi", "fee": f"${n}", "cause": f"c{n % 2}"}
        for n in range(12)
    ]
    return creek.build(rows, id="wo", diagnosis="cause", findings=["Head (m)", "press", "fee"])


def test_a_later_header_in_another_unit_is_converted(kb):
    kb.retain(pd.DataFrame([{"wo": n, "head [ft]": 100.0, "press_bar": 1.0 * n} for n in (20, 21)]))
    assert (kb.cases["20"]["Head (m)"], kb.cases["20"]["press"]) == (30.48, 290.0755)


def test_a_query_is_converted_to_the_headers_unit(kb):
    assert kb.ask({"Head (m)": "1500 cm"}).matches[0].id == "5"
    assert kb.ask({"fee": "$5..$5"}).matches[0].id == "5"


def test_another_currency_is_refused_at_every_door(kb):
    rows = [{"wo": n, "fee": "£500", "press": 3, "cause": "c0"} for n in (20, 21)]
    for door in (kb.ask, kb.retain):
        with pytest.raises(CreekError, match=r'"£" does not convert to \$'):
            door({"fee": "£500"})
    with pytest.raises(CreekError, match=r'"£" does not convert to \$'):
        kb.sync(rows)


def test_gauge_and_absolute_cannot_both_join_a_column_that_is_neither(kb):
    with pytest.raises(CreekError, match="psi does not say which"):
        kb.sync([{"wo": 20, "press": "5 psig"}, {"wo": 21, "press": "5 psia"}])


def test_the_pipelines_pressures_are_gauge_pressures():
    attribute = creek.open("pipeline").snapshot.attribute("ACCIDENT_PSIG")
    stated = ("590 psig", "590 psi", "604.69595 psia")
    assert [read_number(attribute, text) for text in stated] == pytest.approx([590] * 3)


SHOWN = "load,fee,rest,share\n7%,£500,1.5,5%\n1.234%,£-20.5,2.5,6%\n"


def assert_reads_as_shown(path):
    path.with_suffix(".csv").write_text(SHOWN, encoding="utf-8")
    book, text = read(path), read(path.with_suffix(".csv"))
    assert book.units == text.units == {"load": "%", "fee": "£", "share": "%"}
    for name, expected in text.columns.items():
        assert book.columns[name].cells() == expected.cells()


def test_an_excel_workbook_reads_as_the_csv_of_what_it_shows(tmp_path):
    book = openpyxl.Workbook()
    book.active.title, sheet = "empty", book.create_sheet("jobs")
    formats = ("0%", "[$£-809]#,##0.00;[Red]-[$£-809]#,##0.00", "[$-409]0.0", '0"%"')
    for row, values in enumerate([SHOWN.split()[0].split(","), (0.07, 500, 1.5, 5)], 3):
        for place, value in enumerate(values, 2):
            sheet.cell(row, place, value).number_format = formats[place - 2]
    for place, value in enumerate((0.01234, -20.5, 2.5, 6), 2):
        sheet.cell(5, place, value).number_format = formats[place - 2]
    book.save(tmp_path / "jobs.xlsx")
    assert_reads_as_shown(tmp_path / "jobs.xlsx")


def test_an_excel_97_workbook_reads_as_the_csv_of_what_it_shows(tmp_path):
    book = xlwt.Workbook()
    book.add_sheet("empty")
    sheet = book.add_sheet("jobs")
    styles = [xlwt.easyxf(num_format_str=f) for f in ("0%", "[$£-809]#,##0.00", "0.0", '0"%"')]
    rows = [SHOWN.split()[0].split(","), (0.07, 500, 1.5, 5), (0.01234, -20.5, 2.5, 6)]
    for row, values in enumerate(rows, 2):
        for place, (value, style) in enumerate(zip(values, styles, strict=True), 1):
            sheet.write(row, place, value, style)
    book.save(tmp_path / "jobs.xls")
    assert_reads_as_shown(tmp_path / "jobs.xls")


@pytest.mark.parametrize("row", [",mm/s,bar", ",(mm/s),[bar]"])
def test_a_row_of_units_gives_the_columns_their_units(tmp_path, kb, row):
    (tmp_path / "jobs.csv").write_text(f"wo,shake,press\n{row}\n20,2.5,1\n21,3,2\n")
    table = read(tmp_path / "jobs.csv")
    assert (len(table), table.units) == (2, {"shake": "mm/s", "press": "bar"})
    kb.sync(tmp_path / "jobs.csv")
    assert kb.cases["20"]["press"] == 14.50377


def test_an_opendocument_workbook_reads_as_the_csv_of_what_it_shows(tmp_path):
    def cell(kind, value, more=""):
        return f'<table:table-cell office:value-type="{kind}" office:value="{value}"{more}/>'

    header = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{name}</text:p></table:table-cell>'
        for name in SHOWN.split()[0].split(",")
    )
    rows = [header] + [
        cell("percentage", load)
        + cell("currency", fee, ' office:currency="GBP"')
        + cell("float", rest)
        + cell("percentage", share)
        for load, fee, rest, share in [(0.07, 500, 1.5, 0.05), (0.01234, -20.5, 2.5, 0.06)]
    ]
    gap = '<table:table-cell table:number-columns-repeated="2"/>'
    body = f'<table:table-row table:number-rows-repeated="3">{gap}</table:table-row>'
    body += "".join(f"<table:table-row>{gap}{row}</table:table-row>" for row in rows)
    save_ods(tmp_path / "jobs.ods", body)
    assert_reads_as_shown(tmp_path / "jobs.ods")


def test_an_opendocument_cell_merged_over_rows_belongs_to_each(tmp_path):
    def cell(text, span=1):
        return (
            f'<table:table-cell office:value-type="string" table:number-rows-spanned="{span}">'
            f"<text:p>{text}</text:p></table:table-cell>"
        )

    rows = [
        cell("item") + cell("cause"),
        cell("pump", 2) + cell("wear"),
        "<table:covered-table-cell/>" + cell("leak"),
        "<table:table-cell/>" + cell("fire"),
    ]
    save_ods(tmp_path / "a.ods", "".join(f"<table:table-row>{r}</table:table-row>" for r in rows))
    assert read(tmp_path / "a.ods").columns["item"].cells() == ["pump", "pump", None]


def save_ods(path, body):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:spreadsheet><table:table table:name="jobs">{body}</table:table>'
            "</office:spreadsheet>",
        )
