"""In a diagnosis or a solution, a placeholder means that nothing was recorded."""

import pytest

import creek
from creek.core.errors import CreekError


def jobs(placeholder):
    coded = {"noise": "click", "cause": "battery", "fix": "charge battery"}
    uncoded = {"noise": "click", "cause": placeholder, "fix": placeholder}
    other = {"noise": "hiss", "cause": "leak", "fix": "replace hose"}
    rows = [uncoded] * 12 + [coded] * 3 + [other] * 5
    return [{"wo": f"w{n}", **row} for n, row in enumerate(rows)]


def build(records, **options):
    return creek.build(records, id="wo", diagnosis="cause", solution=["fix"], **options)


@pytest.mark.parametrize(
    "placeholder", ["NA", "n.a.", "#N/A", "-", "???", "NULL", "TBD", "Unknown", "not recorded"]
)
def test_a_usual_placeholder_is_neither_a_diagnosis_nor_a_repair(placeholder):
    kb = build(jobs(placeholder))
    answer = kb.ask({"noise": "click"})
    assert kb.info().diagnoses == {"leak": 5, "battery": 3}
    assert next(iter(answer.diagnoses)) == "battery"
    assert [step.step for step in answer.solution] == ["charge battery"]


@pytest.mark.parametrize("conclusion", ["Other", "No fault found", "None", "Na"])
def test_a_conclusion_stays_a_diagnosis(conclusion):
    assert build(jobs(conclusion)).info().diagnoses[conclusion] == 12


def test_the_build_says_what_it_took_for_a_placeholder():
    notes = build(jobs("NA"), unknown=["see note"]).notes
    assert 'cause is read as not recorded where it is "NA" (12 rows)' in notes
    assert 'no case has the placeholder "see note" yet' in notes


def test_a_finding_keeps_such_words():
    records = [row | {"region": "NA" if n % 3 else "EU"} for n, row in enumerate(jobs("-"))]
    assert build(records).cases["w1"]["region"] == "NA"


def test_placeholders_can_be_named_for_other_columns():
    readings = [
        {"site": "NA", "heat": -999},
        {"site": "EU", "heat": 70.5},
        {"site": "AS", "heat": 9},
    ]
    records = [row | readings[n % 3] for n, row in enumerate(jobs("-"))]
    kb = build(records, unknown=["*=NA", "heat=-999"])
    kb.retain({"wo": "x1", "noise": "hum", "cause": "leak", "site": "na", "heat": "-999.0"})
    assert kb.cases["w1"]["heat"] == 70.5
    assert not {"site", "heat"} & {*kb.cases["w0"], *kb.cases["x1"]}


def test_a_placeholder_among_steps_is_no_step():
    records = [row | {"fix": "isolate; TBD"} for row in jobs("-")]
    assert build(records).cases["w0"]["fix"] == ("isolate",)


def test_a_value_that_the_expert_declared_is_no_placeholder(tmp_path):
    (tmp_path / "attributes.yaml").write_text("cause: {role: diagnosis, values: [NA]}\n")
    assert build(jobs("NA"), domain=tmp_path).info().diagnoses["NA"] == 12


def test_later_cases_are_read_as_the_first_were(tmp_path):
    build(jobs("See notes"), unknown=["see notes"], path=tmp_path / "kb.creek")
    later = tmp_path / "later.csv"
    later.write_text("wo,noise,cause,fix\nx1,hum,SEE NOTES,NA\nx2,hum,TBD,see notes\n")
    kb = creek.open(tmp_path / "kb.creek")
    kb.retain(later)
    kb.retain({"wo": "x3", "noise": "hum", "cause": "leak", "fix": "see notes"})
    assert kb.info().diagnoses == {"leak": 6, "battery": 3}
    assert not any("fix" in kb.cases[case] for case in ("x1", "x2", "x3"))


def test_placeholders_need_a_column_to_be_read_in():
    with pytest.raises(CreekError, match="COLUMN=x"):
        creek.build(jobs("-"), unknown=["x"])
