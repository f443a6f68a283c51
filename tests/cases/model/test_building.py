import json
import pickle

import pandas as pd
import pytest

import creek
from tests import simulated
from tests.data import shared

QUERY = {"item": "pipe", "age": 31, "leak": "pinhole"}


def kinds(kb):
    return {attribute.name: (attribute.role, attribute.kind) for attribute in kb.info().attributes}


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet", ".jsonl"])
def test_a_file_gives_the_same_answer_as_its_frame(suffix, tmp_path):
    frame, path = simulated.records(60), tmp_path / f"records{suffix}"
    {
        ".csv": lambda: frame.to_csv(path, index=False),
        ".xlsx": lambda: frame.to_excel(path, index=False),
        ".parquet": lambda: frame.to_parquet(path),
        ".jsonl": lambda: frame.to_json(path, orient="records", lines=True, date_format="iso"),
    }[suffix]()
    stored = simulated.build(path, path=tmp_path / "kb.creek")
    expected = simulated.build(frame).ask(QUERY).to_dict()
    assert stored.ask(QUERY).to_dict() == expected
    assert creek.open(tmp_path / "kb.creek").ask(QUERY).to_dict() == expected


def test_findings_are_chosen_and_the_rest_explained():
    frame = simulated.records().assign(plant="A", code=lambda f: f["cause"].str.upper() + "-1")
    frame["corrosion depth"] = frame["age"].where(frame["cause"] == "corrosion")
    left_out = simulated.build(frame, findings=None, id=None).info().left_out
    assert set(left_out) == {"ref", "plant", "code", "corrosion depth"}
    assert "by being filled" in left_out["corrosion depth"]


def test_values_become_concepts_and_predictable_blanks_do_not_apply():
    kb = simulated.build()
    assert kb.frame("leak=pinhole").name == "leak=pinhole"
    frame = kb.cases.to_frame()
    assert set(frame.query("item == 'valve'")["seam"]) == {"n/a"}
    assert frame["age"].isna().sum() == simulated.records()["age"].isna().sum()


def test_listed_steps_keep_their_order_and_prose_stays_whole():
    frame = simulated.records(30).assign(fix="Weld; Inspect; weld")
    assert simulated.build(frame).ask(QUERY).matches[0].solution == ("Weld", "Inspect", "Weld")
    frame["fix"] = [f"Took out part {i}; it was worn right through at one end" for i in range(30)]
    best = simulated.build(frame).ask(QUERY).matches[0]
    assert best.solution == (frame.set_index("ref")["fix"][best.id],)


def test_a_case_base_needs_no_diagnosis():
    answer = simulated.build(diagnosis=None).ask(QUERY)
    assert answer.diagnoses == {}
    assert answer.matches[0].diagnosis is None
    assert json.loads(answer.to_json())["matches"][0]["id"] == answer.to_frame()["id"][0]


@pytest.mark.parametrize("rows", [1, 2, 5, 13])
def test_a_tiny_table_works(rows):
    frame = simulated.records(rows)
    answer = simulated.build(frame).ask({"item": frame["item"][0], "age": 3})
    assert len(answer.matches) == min(rows, 10)
    assert sum(answer.diagnoses.values()) == pytest.approx(1)
    assert answer.to_json()


def test_one_diagnosis_and_undiagnosed_rows_work():
    frame = simulated.records(40).assign(cause=["wear", None] * 20)
    assert simulated.build(frame).ask(QUERY).diagnoses == {"wear": 1}


def test_numeric_diagnoses_and_ids_are_spelt_as_written():
    frame = pd.DataFrame({"n": ["007", "010", "3"], "x": ["a", "b", "a"], "y": [1, 2, 1]})
    answer = creek.build(frame, diagnosis="y", id="n", findings=["x"]).ask({"x": "b"})
    assert (answer.matches[0].id, set(answer.diagnoses)) == ("010", {"1", "2"})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"diagnosis": "couse"}, 'Did you mean "cause"'),
        ({"findings": ["item", "cause"]}, "cause is given as diagnosis and as finding"),
        ({"findings": []}, "no column to match cases on"),
        ({"id": "site", "findings": ["item"]}, "site"),
        ({"kinds": {"age": "numbr"}}, 'Did you mean "number"'),
        ({"domain": "driling"}, 'Did you mean "drilling"'),
    ],
    ids=str,
)
def test_a_bad_plan_is_an_error(options, message):
    with pytest.raises(creek.CreekError, match=message):
        simulated.build(**options)


def test_columns_may_be_numbered_and_a_table_needs_rows():
    frame = pd.DataFrame([["x", "a"], ["y", "b"]])
    assert creek.build(frame, diagnosis=0, findings=[1]).ask({1: "b"}).matches[0].diagnosis == "y"
    with pytest.raises(creek.CreekError, match="has no rows"):
        creek.build(frame.iloc[:0])


def test_an_answer_pickles_with_its_reasons():
    answer = simulated.build().ask(QUERY)
    assert pickle.loads(pickle.dumps(answer)).to_dict() == answer.to_dict()


def test_a_column_called_status_is_not_the_cases_status():
    kb = simulated.build(simulated.records(20).assign(status="closed"))
    entry = kb.edit.correct_case("r1", {"cause": "fatigue"})
    assert "@status confirmed → corrected" in entry.summary
    assert kb.cases["r1"]["status"] == "closed"


def test_a_domain_lends_its_net_but_not_its_cases():
    frame = pd.DataFrame(
        {
            "symptom": ["Engine does not fire", "dim lights", "cloudy_fuel"],
            "fault": ["carburettor-valve-stuck", "battery-low", "water-in-gas-tank"],
        }
    )
    kb = creek.build(frame, diagnosis="fault", findings=["symptom"], domain="car")
    best = kb.ask(["too-rich-gas-mixture-in-cylinder"]).matches[0]
    assert (len(kb.cases), best.id, best.parts[0].kind) == (3, "1", "path")
    assert kb.ask(["engine-does-not-fire"]).matches[0].parts[0].stored == "Engine does not fire"


def test_the_gas_table_is_typed_and_answers(gas):
    assert len(gas.cases) == 1489
    assert kinds(gas)["INSTALLATION_YEAR"] == ("finding", "number")
    answer = gas.ask({"RELEASE_TYPE": "mechanical puncture", "INCIDENT_AREA_TYPE": "underground"})
    assert next(iter(answer.diagnoses)) == "EXCAVATION DAMAGE"
    assert all(match.diagnosis == label for label, match in answer.rivals.items())
    assert len(answer.rivals) == 6


def test_the_pipeline_domain_picks_the_columns_and_limits_by_class():
    kb = creek.build(shared("phmsa-gas-transmission/incidents.xlsx"), domain="pipeline")
    assert sum(role == "finding" for role, _ in kinds(kb).values()) == 28 + 1
    matches = kb.ask(["LEAK_TYPE=crack"], k=2000, where={"ITEM_INVOLVED": "pipe-or-weld"}).matches
    items = kb.cases.to_frame().set_index("id")["ITEM_INVOLVED"]
    in_class = items.isin(["PIPE", "WELD/FUSION", "REPAIR SLEEVE OR CLAMP"])
    assert {match.id for match in matches} == set(items.index[in_class])


def test_a_text_only_base_finds_cases_by_their_words():
    source = shared("maintnet-aviation/Aircraft_Annotation_DataFile.csv")
    kb = creek.build(source, id="IDENT", text=["PROBLEM"], solution=["ACTION"])
    best = kb.ask(text="rocker cover gasket leaking").matches[0]
    assert {"rocker", "gasket"} <= set(best.parts[0].stored.split(", "))
    assert best.solution
    notes = kb.ask(text="zebra quilting of the gasket").notes
    assert [note.kind for note in notes] == ["unknown words", "poor match"]
