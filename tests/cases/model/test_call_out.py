"""Only what can be known at the call-out is asked for, and a report names no one."""

import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest

import creek
from creek.core.errors import CreekError
from creek.warehouse.reader import read
from creek.warehouse.screening.afterwards import known_afterwards
from creek.warehouse.screening.bookkeeping import contacts_and_records
from tests.data import shared

ROWS = 120
PEOPLE = {
    "c1": ["ann@example.org", "bo@example.org", "cy@example.org"],
    "c2": ["12 Mill Road", "7 Dock Lane, Hull", "PO Box 44"],
    "c3": ["+44 20 7946 0001", "(202) 555-0102", "202-555-0103"],
    "Raised by": ["AE", "BS", "CT"],
}


def jobs():
    """Simulated jobs, in which who wrote the record and what it cost both tell the cause."""
    rng = np.random.default_rng(0)
    cause = rng.integers(3, size=ROWS)

    def hinting(values, share):
        return np.take(
            values, np.where(rng.random(ROWS) < share, cause, rng.integers(3, size=ROWS))
        )

    columns = {name: hinting(values, 0.7) for name, values in PEOPLE.items()}
    columns["item"] = hinting(["pump", "fan", "mixer"], 0.1)
    columns["noise"] = hinting(["hiss", "rumble", "hum"], 0.5)
    columns["SITE_NOTE"] = hinting(["north gate", "dog", "key at desk"], 0.1)
    columns["Total cost"] = 500 * cause + rng.normal(300, 50, ROWS).round(2)
    return pd.DataFrame(columns | {"cause": np.take(["seal", "bearing", "winding"], cause)})


def asked(kb):
    return {question.attribute for question in kb.ask({"item": "pump"}).questions}


def report(kb, path):
    kb.ask({"item": "pump"}).save(path, overwrite=True)
    return path.read_text()


def one_column(header, values):
    return read(pd.DataFrame({header: values * 4}))


@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("OwnerEMail", ["on file", "none"]),
        ("FAX", ["555-0101", "555-0102"]),
        ("Tel. no", [2025550101, 2025550102]),
        ("SHIPSTREET", ["Quayside", "Old Yard"]),
        ("Address line 1", ["Quayside", "Old Yard"]),
        ("ZIP", ["AB1", "CD2"]),
        ("PREPARER_TITLE", ["clerk", "lead"]),
        ("Technician", ["AE", "BS"]),
        ("Contact", ["Ann Example", "B. Sample"]),
        ("createdBy", ["ae", "bs"]),
        ("Last modified", ["2024-01-02", "2024-03-04"]),
        ("Form version", ["a", "b"]),
        ("Status", ["Open", "Closed", "In progress"]),
    ],
)
def test_contacts_and_paperwork_are_known_by_their_headers(header, values):
    assert header in contacts_and_records(one_column(header, values).columns)


@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("Phone model", ["A12", "S9"]),
        ("Phone", ["Pixel 7", "Galaxy S9"]),
        ("Microphone", ["dead", "faint"]),
        ("Contact", ["welded", "pitted"]),
        ("Contact resistance", [0.1, 0.4]),
        ("Modbus address", [17, 18]),
        ("Street light type", ["LED", "sodium"]),
        ("Vibration signature", ["1x", "2x"]),
        ("Valve status", ["open", "closed"]),
        ("Valve closed", ["yes", "no"]),
        ("Status", ["running", "tripped"]),
        ("State", ["TX", "OK"]),
        ("Event ID", [41, 6008]),
        ("Detected by", ["patrol", "alarm"]),
        ("Transmission", ["4 wheel drive", "2 wheel drive"]),
        ("Part", ["555-0101", "555-0102"]),
        ("Cost centre", ["north", "south"]),
        ("Purchase price", ["$500", "$900"]),
        ("Completion type", ["open hole", "cased"]),
        ("Days since last repair", [3, 40]),
        ("Suspected cause", ["seal", "bearing"]),
        ("Test result", ["high", "low"]),
    ],
)
def test_findings_that_only_look_like_them_are_asked(header, values):
    table = one_column(header, values)
    assert contacts_and_records(table.columns) == known_afterwards(table, [header]) == {}


@pytest.mark.parametrize(
    "header",
    [
        "Labour hours", "TOTALCOST", "Date closed", "CompletionDate", "Downtime (h)", "Root cause",
        "Action taken", "Parts replaced", "Corrective action", "Days lost", "Time to repair",
    ],
)  # fmt: skip
def test_the_aftermath_is_known_by_its_headers(header):
    assert header in known_afterwards(one_column(header, [1, 2]), [header])


def test_money_and_follow_up_questions_are_known_afterwards():
    held = {"Investigated": "yes", "Team size": 3, "Bill": "$40", "Noise": "hum"}
    table = read([held, {"Investigated": "no", "Bill": "$70", "Noise": "hiss"}] * 20)
    assert list(known_afterwards(table, table.columns)) == ["Investigated", "Team size", "Bill"]


def test_an_owner_s_city_is_part_of_an_address_and_a_site_s_is_not():
    table = read([{"OWNER_STREET": "Quayside", "OWNER_CITY": "Hull", "SITE_CITY": "York"}])
    assert list(contacts_and_records(table.columns)) == ["OWNER_STREET", "OWNER_CITY"]


def test_contacts_are_not_matched_and_costs_are_not_asked():
    kb = creek.build(jobs(), diagnosis="cause")
    assert set(kb.info().left_out) == set(kb.info().private) == set(PEOPLE)
    assert asked(kb) <= {"noise", "SITE_NOTE"}
    assert next(iter(kb.ask({"Total cost": 1300}).diagnoses)) == "winding"


@pytest.mark.parametrize("findings", [None, ["item", "noise"]])
def test_a_report_holds_no_contact(tmp_path, findings):
    page = report(creek.build(jobs(), diagnosis="cause", findings=findings), tmp_path / "r.html")
    assert "Total cost" in page
    assert not re.search("example.org|Mill Road|Dock Lane|PO Box|555-01|7946|Raised by", page)


def test_a_column_that_is_named_as_a_finding_is_taken_at_its_word():
    kb = creek.build(jobs(), diagnosis="cause", findings=["item", "Raised by", "Total cost"])
    assert asked(kb) == {"Raised by", "Total cost"}


def test_an_expert_overrules_the_build(tmp_path):
    kb = creek.build(jobs(), diagnosis="cause")
    kb.edit.set("Total cost", afterwards=False)
    kb.edit.set("noise", afterwards=True)
    kb.edit.set("c1", private=False)
    kb.edit.set("item", private=True)
    assert "Total cost" in asked(kb)
    assert "noise" not in asked(kb)
    page = report(kb, tmp_path / "r.html")
    assert "example.org" in page
    assert not re.search(r"\b(fan|mixer)\b", page)
    assert page.count("item: ") == 1  # In the query, and in no case's reasons.


def test_excluded_columns_are_neither_matched_nor_reported(tmp_path):
    kb = creek.build(jobs(), diagnosis="cause", exclude=["*_note", "c*"])
    assert kb.info().left_out["SITE_NOTE"] == "is excluded"
    assert kb.info().diagnoses
    assert "SITE_NOTE" not in report(kb, tmp_path / "r.html")


def test_an_exclusion_that_can_do_nothing_is_refused():
    with pytest.raises(CreekError, match='Did you mean "noise"'):
        creek.build(jobs(), exclude=["noize"])
    with pytest.raises(CreekError, match="cause is given a role and is excluded"):
        creek.build(jobs(), diagnosis="cause", exclude=["cause"])


@pytest.mark.parametrize("form", ["folder", "kb.ttl"])
def test_what_the_build_settled_survives_an_export(run, tmp_path, form):
    records = jobs().assign(result=["A", "No"] * (ROWS // 2))
    told = {"unknown": ["0", "see notes"], "failed": ["No"]}
    kb = creek.build(
        records, diagnosis="cause", outcome="result", path=tmp_path / "a.creek", **told
    )
    assert run("export", tmp_path / "a.creek", tmp_path / form).code == 0
    assert creek.open(tmp_path / form).snapshot.schema.ordered == kb.snapshot.schema.ordered


@pytest.mark.parametrize("option", ["--id", "--outcome", "--status", "--domain"])
def test_an_option_of_one_value_is_refused_twice(run, tmp_path, option):
    jobs().to_csv(source := tmp_path / "jobs.csv", index=False)
    ran = run("build", source, "-o", tmp_path / "kb.creek", option, "cause", f"{option}=item")
    assert ran.code == 2
    assert f"{option} is given twice" in ran.err
    assert not (tmp_path / "kb.creek").exists()


def test_two_outcomes_are_refused():
    with pytest.raises(CreekError, match='"cause" and "item" are given'):
        creek.build(jobs(), outcome=["cause", "item"])


def first_questions(kb):
    """Return the first five questions of 100 queries, each of one to four cells of some case."""
    rng = np.random.default_rng(0)
    plain = [a.name for a in kb.snapshot.schema.matched if a.kind in ("symbol", "number")]
    questions = []
    for row in rng.choice(len(kb.cases), 100, replace=False):
        case = kb.cases[kb.snapshot.cases.ids[row]]
        known = [name for name in plain if case.get(name, "n/a") != "n/a"]
        stated = rng.choice(known, rng.integers(1, 5), replace=False).tolist()
        questions += [q.attribute for q in kb.questions({n: case[n] for n in stated}, n=5)]
    print(f"{len(questions)} questions: {Counter(questions).most_common()}")
    assert len(questions) > 450
    return questions


def test_the_gas_form_asks_for_no_paperwork_cost_or_investigation():
    source = shared("phmsa-gas-transmission/incidents.xlsx")
    header = list(pd.read_excel(source, 1, engine="calamine", nrows=0))
    # By the form's own parts: the report and its operator, the costs, and all from the inquiry on.
    unknowable = {*header[:3], *header[4:14], *header[172:197], *header[237:], "RESTART_DATETIME"}
    kb = creek.build(source, diagnosis="MAP_CAUSE", id="REPORT_NUMBER", text=["NARRATIVE"])
    assert [name for name in first_questions(kb) if name in unknowable] == []


def test_the_canadian_form_asks_for_no_paperwork_repair_or_investigation():
    source = shared("cer-pipeline-incidents/pipeline-incidents-comprehensive-data.csv")
    kb = creek.build(source, diagnosis="What happened category", id="Incident Number")
    unknowable = re.compile(
        "Status|Closed|Reported|happened|Repair|Investigation|NEB|Significant|Workdays|Duration"
    )
    assert list(filter(unknowable.search, first_questions(kb))) == []
