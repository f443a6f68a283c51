import pytest

import creek
from creek.core.errors import CreekError
from creek.interchange.foreign import read_foreign
from tests.data import shared

CODES = "ID,Title,Description\n1,Seal leak,Drips at the shaft\n2,Wiring,Shorted\n3,Unknown,"
LISTS = {
    "titles": CODES,
    "names alone": "Fault\nSeal leak\nWiring",
    "codes and texts": "Code;Description\nSL;Seal leak\nWR;Wiring",
    "codes that are words": "Code,Description\nSeal leak,Drips\nWiring,Shorted",
    "levels": "System,Fault,Description\nPump,Seal leak,Drips\nPump,Wiring,Shorted",
    "groups": "Category,Failure mode\nWet,Seal leak\nElectric,Wiring",
    "parents": "id,fault,parent\n1,Any,\n2,Seal leak,1\n3,Wiring,1",
    "flags": "Active,Fault,Description\nY,Seal leak,Drips\nY,Wiring,Shorted",
}
JOBS = [{"note": "drips from the shaft"}, {"note": "cable shorted out"}, {"note": "smells hot"}]


def written(tmp_path, text):
    (tmp_path / "codes.csv").write_text(text)
    return tmp_path / "codes.csv"


def with_causes(*causes):
    return [job | {"CAUSE": cause} for job, cause in zip(JOBS, causes, strict=True)]


def recorded(kb):
    return kb.snapshot.column(kb.snapshot.schema.diagnosis).cells()


@pytest.mark.parametrize("layout", LISTS)
def test_each_layout_gives_the_same_diagnoses(tmp_path, layout):
    snapshot = read_foreign(written(tmp_path, LISTS[layout]))
    assert set(snapshot.schema.diagnosis.values) == {"Seal leak", "Wiring"}


def test_other_in_two_groups_is_two_codes(tmp_path):
    rows = "Wet,Drip,a\n,Flood,b\n,Other,c\nDry,Dust,d\n,Other,e"
    snapshot = read_foreign(written(tmp_path, f"Category,Fault,Description\n{rows}"))
    assert {"Other (Wet)", "Other (Dry)"} < set(snapshot.schema.diagnosis.values)


def test_a_code_with_no_name_is_refused(tmp_path):
    with pytest.raises(CreekError, match=r"codes\.csv, row 3: Title is blank"):
        read_foreign(written(tmp_path, "ID,Title\n1,Leak\n2,"))


@pytest.mark.parametrize("column", [None, "CAUSE"])
def test_records_with_no_cause_are_answered_by_the_descriptions(tmp_path, column):
    records = with_causes(None, None, None) if column else JOBS
    kb = creek.build(records, diagnosis=column, text=["note"], domain=written(tmp_path, CODES))
    assert next(iter(kb.ask(text="dripping shaft").diagnoses)) == "Seal leak"
    assert recorded(kb) == [None, None, None]


def test_the_records_spellings_and_ids_join_the_codes(tmp_path):
    records = with_causes("SEAL_LEAK", "2", "Unknown")
    kb = creek.build(records, diagnosis="CAUSE", text=["note"], domain=written(tmp_path, CODES))
    assert recorded(kb) == ["Seal leak", "Wiring", None]


def test_the_column_that_holds_the_codes_is_the_diagnosis(tmp_path):
    records = with_causes("seal leak", "wiring", None)
    kb = creek.build(records, text=["note"], domain=written(tmp_path, CODES))
    assert kb.snapshot.schema.diagnosis.name == "CAUSE"


def test_a_word_named_as_unknown_is_no_code(tmp_path):
    records, codes = with_causes("Seal leak", "Wiring", None), written(tmp_path, CODES)
    kb = creek.build(records, diagnosis="CAUSE", text=["note"], domain=codes, unknown=["wiring"])
    assert recorded(kb) == ["Seal leak", None, None]


def test_the_leaves_of_any_taxonomy_fill_a_blank_diagnosis(tmp_path):
    tree = written(tmp_path, "name,parent\nSeal leak,Wet\nWiring,Electric")
    kb = creek.build(with_causes(None, None, None), diagnosis="CAUSE", text=["note"], domain=tree)
    assert set(kb.ask(text="wiring").diagnoses) == {"Seal leak", "Wiring"}


def test_an_import_describes_known_diagnoses_and_adds_the_rest(tmp_path):
    kb = creek.build(with_causes("SEAL LEAK", "fire", None), diagnosis="CAUSE", text=["note"])
    kb.import_(written(tmp_path, CODES))
    snapshot = kb.snapshot
    assert set(snapshot.schema.diagnosis.values) == {"SEAL LEAK", "fire", "Wiring"}
    assert snapshot.net.concepts[snapshot.concept("CAUSE=1")].description == "Drips at the shaft"


def test_a_glossary_of_a_finding_adds_no_diagnosis(tmp_path):
    records = [{"item": "pump", "why": "wear"}, {"item": "fan", "why": "dust"}]
    kb = creek.build(records, diagnosis="why", findings=["item"])
    kb.import_(written(tmp_path, "name,description\npump,Moves water\nfan,Moves air"))
    snapshot = kb.snapshot
    assert set(snapshot.schema.diagnosis.values) == {"wear", "dust"}
    assert snapshot.net.concepts[snapshot.concept("item=fan")].description == "Moves air"


@pytest.mark.parametrize(("name", "codes"), [("compcat", 19), ("dustup", 18), ("printcat", 22)])
def test_the_published_lists_need_no_options(name, codes):
    snapshot = read_foreign(shared(f"open-repair/{name}_fault_types.csv"))
    assert len(snapshot.schema.diagnosis.values) == codes
