import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import creek
from creek.core.errors import CreekError
from creek.interchange.fault_tables.entries import entries
from creek.interchange.foreign import notes_on_table, read_foreign
from creek.views.answer_view import answer_view

PUMP = {
    ("blocked strainer", "causes", "no flow"),
    ("air lock", "causes", "no flow"),
    ("worn bearing", "causes", "noise"),
    ("clean it", "treats", "blocked strainer"),
    ("vent casing", "treats", "air lock"),
    ("fit a new one", "treats", "worn bearing"),
}
LAST = "noise,worn bearing,fit a new one"
FULL = f"no flow,blocked strainer,clean it\nno flow,air lock,vent casing\n{LAST}"
HEADER = "TROUBLE,PROBABLE CAUSE,REMEDY\n"
LAYOUTS = {
    "full": HEADER + FULL,
    "other headers": "Symptom,Possible cause(s),Corrective Action\n" + FULL,
    "title": "Table 7. Troubleshooting,,\n,,\n" + HEADER + FULL,
    "export details": "Exported: today\nBy: someone\n\n" + HEADER + FULL,
    "separator line": "sep=,\n" + HEADER + FULL,
    "continued": f"{HEADER}no flow,blocked strainer,clean it\n,air lock,vent casing\n{LAST}",
    "ditto": f"{HEADER}no flow,blocked strainer,clean it\nditto,air lock,vent casing\n{LAST}",
    "own row": f"{HEADER}no flow,,\n,1. blocked strainer,clean it.\n"
    f",2. air lock,vent casing\n{LAST}",
    "semicolons": f"{HEADER}no flow,blocked strainer; air lock,clean it; vent casing\n{LAST}",
    "lines": f'{HEADER}no flow,"blocked strainer\nair lock","clean it\nvent casing"\n{LAST}',
    "bullets": f"{HEADER}no flow,• blocked strainer • air lock,• clean it • vent casing\n{LAST}",
    "lettered": f"{HEADER}no flow,a) blocked strainer b) air lock,"
    f'"b) vent casing\na) clean it"\n{LAST}',
    "two pages": HEADER + FULL.replace("noise", HEADER + "noise"),
    "numbered rows": "No.,Problem,Cause,Solution\n1,no flow,blocked strainer,clean it\n"
    f",,air lock,vent casing\n2,{LAST}",
}
FMEA = [
    ["FAILURE MODE AND EFFECTS ANALYSIS"],
    ["System:", "Cooling", "Prepared by:", "AB", "Date:", "2024-01-02", "Sheet:", "1", "Rev", "B"],
    [
        *("Item / Function", "System", "Potential Failure Mode", "Potential Effect(s) of Failure"),
        *("SEV", "Potential Cause(s) of Failure", "Current Controls Detection", "Detection"),
        *("Recommended Action(s)", "Target date", "SEV"),
    ],
    ["Seal", "Pump", "Leaks", "Wet floor", 6, "Dry running", "Check flush", 4, "Flush", None, 2],
    [None, None, None, None, None, "Wear", "None", 4, "Replace seal"],
    ["Bearing", None, "Seizes", "Pump stops", 9, "Wear", "Feel it", 3, "Replace bearing"],
    [None, None, None, None, None, None, None, None, "Regrease"],
]


def links(snapshot):
    net = snapshot.net
    return {(net.name(one), type_, net.name(other)) for one, type_, other in net.relations}


def written(tmp_path, text):
    (tmp_path / "t.csv").write_text(text, encoding="utf-8")
    return tmp_path / "t.csv"


def fmea(tmp_path, merged=()):
    book = openpyxl.Workbook()
    book.active.append(["A cover sheet"])
    sheet = book.create_sheet("FMEA")
    for row in FMEA:
        sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    book.save(tmp_path / "fmea.xlsx")
    return tmp_path / "fmea.xlsx"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_causes_and_remedies(tmp_path, layout):
    snapshot = read_foreign(written(tmp_path, LAYOUTS[layout]))
    assert links(snapshot) == PUMP
    assert set(snapshot.schema.diagnosis.values) == {"blocked strainer", "air lock", "worn bearing"}


@pytest.mark.parametrize("merged", [(), ("A4:A5", "B4:B7", "C4:C5", "D4:D5", "E4:E5", "F6:F7")])
def test_an_fmea_gives_chains_parts_checks_and_severities(tmp_path, merged):
    snapshot = read_foreign(fmea(tmp_path, merged))
    assert {link for link in links(snapshot) if link[1] != "has-fault"} == {
        ("Seal", "part-of", "Pump"),
        ("Bearing", "part-of", "Pump"),
        ("Dry running", "causes", "Leaks"),
        ("Wear (Seal)", "causes", "Leaks"),
        ("Leaks", "causes", "Wet floor"),
        ("Wear (Bearing)", "causes", "Seizes"),
        ("Seizes", "causes", "Pump stops"),
        ("Dry running", "tested-by", "Check flush"),
        ("Wear (Bearing)", "tested-by", "Feel it"),
        ("Flush", "treats", "Dry running"),
        ("Replace seal", "treats", "Wear (Seal)"),
        ("Replace bearing", "treats", "Wear (Bearing)"),
        ("Regrease", "treats", "Wear (Bearing)"),
    }
    values = snapshot.schema.diagnosis.values
    severities = {name: snapshot.net.concepts[id_].severity for name, id_ in values.items()}
    assert severities == {"Dry running": 0.6, "Wear (Seal)": 0.6, "Wear (Bearing)": 0.9}


@pytest.mark.parametrize(
    ("header", "cell", "severity"),
    [("Severity (1-5)", "4", 0.8), ("S", "7 - high", 0.7), ("Severity", "Catastrophic", 1)],
)
def test_a_severity_is_read_on_its_scale(tmp_path, header, cell, severity):
    path = written(tmp_path, f"Failure mode,Effect,{header}\nleak,wet floor,{cell}")
    assert read_foreign(path).net.get("leak").severity == severity


def test_a_severity_off_the_scale_names_its_row(tmp_path):
    with pytest.raises(CreekError, match=r't\.csv, row 3: Severity is "40"'):
        read_foreign(written(tmp_path, "Mode,Effect,Severity\nleak,wet,4\nfire,loss,40"))


def test_doubtful_rows_are_named(tmp_path):
    path = written(tmp_path, HEADER + "hum,wear; rust,oil; paint; weld\nsmell,,\ndrip,hole,plug")
    notes = " ".join(notes_on_table(path))
    assert "left out row 3" in notes
    assert "in row 2, each remedy goes with each cause" in notes
    assert ("hole", "causes", "smell") not in links(read_foreign(path))


@given(st.lists(st.from_regex(r"q[a-z]{2,6} q[a-z]{2,6}", fullmatch=True), min_size=1, max_size=12))
def test_a_list_comes_back_however_it_is_written(items):
    numbered = [f"{n}. {item}" for n, item in enumerate(items, 1)]
    for cell in ("; ".join(items), "\n".join(items), " ".join(numbered), "- " + "\n- ".join(items)):
        assert [entry.text for entry in entries(cell)] == items


def test_a_table_alone_answers_a_sentence_with_causes_checks_and_remedies(tmp_path):
    answer = creek.open(fmea(tmp_path)).ask(text="the seal is leaking")
    assert set(list(answer.diagnoses)[:2]) == {"Dry running", "Wear (Seal)"}
    assert answer.advice["Dry running"].checks == ("Check flush",)
    view = answer_view(answer)
    likely = view.sections[0]
    assert likely.hint == "by the net alone"
    step, other = (
        section.blocks[0].rows[0] for section in view.sections if section.topic == "repair"
    )
    assert {step.label, other.detail} == {"Flush", "Replace seal"}
    assert not any("nothing in the net" in note for note in view.notes)


def test_records_are_not_taken_for_a_troubleshooting_table(tmp_path):
    with pytest.raises(CreekError, match="from records"):
        creek.open(written(tmp_path, "wo,symptom,cause,fix\n1,hum,wear,oil"))


@pytest.mark.parametrize("how", ["domain", "import"])
def test_a_table_meets_the_values_of_the_records(tmp_path, how):
    path = written(tmp_path, LAYOUTS["full"])
    records = [{"seen": "NO FLOW", "why": "Air lock"}, {"seen": "noise", "why": "loose guard"}]
    domain = path if how == "domain" else None
    kb = creek.build(records, diagnosis="why", findings=["seen"], domain=domain)
    if how == "import":
        kb.import_(path)
        assert "nothing new" in kb.import_(path).summary
    assert len(kb.snapshot.schema.diagnosis.values) == 4
    answer = kb.ask({"seen": "no flow"})
    assert next(iter(answer.advice.values())).remedies == ("vent casing",)
    assert kb.explain("blocked strainer", "seen=no flow").strength > 0.5
