import gc
import json
import subprocess
import sys
import weakref

import numpy as np
import pandas as pd
import pytest

import creek
from creek import CreekError
from creek.cases.networks.models import Models
from tests.cases.plant import FINDINGS, built, failures, typical
from tests.data import shared


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    path = tmp_path_factory.mktemp("retain") / "pumps.creek"
    built(failures(300), path=path).close()
    return path


@pytest.fixture
def path(stored, tmp_path):
    (tmp_path / stored.name).write_bytes(stored.read_bytes())
    return tmp_path / stored.name


@pytest.fixture
def kb(path):
    with creek.open(path) as kb:
        yield kb


def test_the_cases_of_earlier_revisions_are_let_go(kb):
    revisions = []
    gc.disable()
    try:
        for number in range(5):
            kb.retain(typical("seal", id=f"n{number}"))
            assert kb.ask({"site": "north"}).matches
            revisions.append(weakref.ref(kb.snapshot.cases))
    finally:
        gc.enable()
    assert [cases() for cases in revisions[:-1]] == [None] * 4


def test_the_next_ask_finds_the_case_through_another_connection(kb, path):
    with creek.open(path) as other:
        receipt = kb.retain(typical("seal", id="n1", site="west"))
        assert other.ask({"site": "west"}).matches[0].id == "n1"
    assert (receipt.revision, receipt.case.status, receipt.case.consistent) == (
        1,
        "confirmed",
        True,
    )


@pytest.mark.parametrize(
    ("more", "options"), [({"fault": None}, {}), ({"status": "open"}, {}), ({}, {"status": "open"})]
)
def test_an_open_case_teaches_nothing(kb, more, options):
    receipt = kb.retain(typical("seal") | more, **options)
    assert receipt.case.status == "open"
    assert receipt.divergence.total == 0
    assert (len(kb.cases), len(kb.retriever.models.table)) == (301, 300)


def test_the_same_case_again_is_skipped(kb):
    kb.retain(typical("seal", id="n1"))
    receipt = kb.retain(typical("seal", id="n1", site=" NORTH"))
    assert (receipt.skipped, receipt.cases, kb.revision) == (("n1",), (), 1)
    assert "stored already: n1" in str(receipt)


def test_other_content_under_a_stored_id_needs_replace(kb):
    kb.retain(typical("seal", id="n1"))
    again = typical("seal", id="n1") | {"fault": "bearing"}
    with pytest.raises(CreekError, match=r"fault seal → bearing.*replace=True"):
        kb.retain(again)
    receipt = kb.retain(again, replace=True)
    assert (receipt.replaced, receipt.case.status, len(kb.cases)) == (("n1",), "corrected", 301)
    kb.undo()
    assert kb.cases["n1"]["fault"] == "seal"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({"fault": "seal"}, "no findings"),
        ({}, "no findings"),
        ({"noize": "noise-1"}, 'Did you mean "noise"'),
        ([typical("seal"), {"speed": "fast"}], "record 2: speed is a number"),
        ([typical("seal", id="x"), typical("bearing", id="x")], 'record 2: case "x" comes twice'),
        ([typical("seal"), 7], "record 2: a case is a dict"),
        (["noise-1", "noise=noise-2"], "noise is given twice"),
        (typical("seal", status="done"), 'no status "done"'),
        (pd.DataFrame([typical("seal"), typical("seal", speed="fast")]), "not a number"),
        (pd.DataFrame([typical("seal"), {"fault": "seal"}]), "row 2: the case has no findings"),
    ],
)
def test_a_bad_record_stores_nothing(kb, source, message):
    with pytest.raises(CreekError, match=message):
        kb.retain(source)
    assert (kb.revision, len(kb.cases)) == (0, 300)


def test_a_file_is_one_change(kb, tmp_path):
    pd.concat([failures(300)[:5], failures(12, 1, first=300)]).to_csv(
        tmp_path / "new.csv", index=False
    )
    receipt = kb.retain(tmp_path / "new.csv")
    assert (len(receipt.cases), len(receipt.skipped), kb.revision) == (12, 5, 1)
    assert len(receipt.to_frame()) == len(json.loads(receipt.to_json())["cases"]) == 12
    kb.undo()
    assert len(kb.cases) == 300


def test_a_file_without_ids_is_not_stored_twice(tmp_path):
    frame = failures(11).drop(columns="id").astype({"speed": object})
    frame.loc[3, "fault"] = None
    frame[:10].to_csv(tmp_path / "old.csv", index=False)
    kb = creek.build(tmp_path / "old.csv", diagnosis="fault", findings=FINDINGS)
    assert (len(kb.retain(tmp_path / "old.csv").skipped), kb.revision) == (10, 0)
    assert [case.id for case in kb.retain(frame).cases] == ["11"]


def test_an_equal_record_without_an_id_is_another_case(kb):
    first, second = (kb.retain(typical("seal")).case for _ in range(2))
    assert first.id != second.id
    assert (second.duplicates[0].id, second.duplicates[0].differs_in) == (first.id, ())


def test_the_file_that_a_base_was_built_from_changes_nothing(gas):
    receipt = gas.retain(shared("phmsa-gas-transmission/incidents.xlsx"), dry_run=True)
    assert (len(receipt.skipped), receipt.cases) == (len(gas.cases), ())


def test_a_dry_run_gives_the_receipt_and_writes_nothing(kb):
    dry = kb.retain(typical("seal", site="west"), dry_run=True)
    assert (kb.revision, len(kb.cases)) == (0, 300)
    assert dry.cases == kb.retain(typical("seal", site="west")).cases


def test_a_new_value_becomes_a_concept_and_names_its_nearest_spelling(kb):
    (new,) = kb.retain(typical("seal", site="norht")).new_values
    assert (new.attribute, new.value, new.nearest) == ("site", "norht", "north")
    assert kb.snapshot.net.get("site=norht")


def test_one_by_one_gives_the_tables_of_counting_afresh(kb):
    records = failures(40, 1, first=300).to_dict("records")
    records[5] |= {"site": "west"}
    records[9] |= {"status": "open", "site": "far"}
    records[12] |= {"noise": None}
    records[20] |= {"heat": "n/a"}
    records[30] |= {"fault": "shaft"}
    for record in records:
        assert not kb.retain(record).relearned
        ours, afresh = kb.retriever.models, Models(kb.snapshot)
        assert ours.table.variables == afresh.table.variables
        assert np.array_equal(ours.table.codes, afresh.table.codes)
        for network in ("domain", "diagnostic"):
            tables = (getattr(models, network).tables for models in (ours, afresh))
            assert all(map(np.array_equal, *tables))


def test_the_divergence_is_that_of_the_two_joint_distributions():
    frame = failures(60)[["id", "noise", "leak", "fault"]]
    kb = creek.build(frame, diagnosis="fault", id="id", findings=["noise", "leak"])
    every = np.indices((3, 3, 3), np.int16).reshape(3, -1)
    before = kb.retriever.models.domain
    receipt = kb.retain({"noise": "noise-0", "leak": "leak-1", "fault": "impeller"})
    new, old = (n.infer(n.likelihoods(every))[1] for n in (kb.retriever.models.domain, before))
    assert receipt.divergence.total == pytest.approx(np.exp(new) @ (new - old))
    assert receipt.divergence.total > 0


def test_names_and_pairs_make_a_case():
    kb = creek.init(source="car")
    stored = kb.retain(["dim-lights", "battery-low"], id="n1").case
    assert {"dim-lights", "battery-low"} <= {*map(str, np.hstack([*kb.cases["n1"].values()]))}
    assert stored.status == "confirmed"


def test_a_read_only_base_refuses():
    with pytest.raises(CreekError, match="read-only"):
        creek.open("car").retain(["dim-lights"])


def test_two_processes_retain_at_once(kb, path):
    program = (
        "import creek, sys\nkb = creek.open(sys.argv[1])\nkb.retain({'site': 'north'})\n"
        "print(flush=True)\nfor _ in range(9): kb.retain({'site': 'north'})"
    )
    with subprocess.Popen([sys.executable, "-c", program, path], stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        for _ in range(10):
            kb.retain({"site": "south"})
    assert (other.returncode, len(kb.cases), kb.revision) == (0, 320, 20)


@pytest.fixture
def renamed():
    """Columns whose kind or unit a lone row does not show, each under a new name."""
    rows = [
        {
            "id": f"c{n}",
            "grade": n % 3,
            "load": f"{n % 7} bar",
            "signs": "drip; hum",
            "fault": n % 2,
        }
        for n in range(30)
    ]
    kinds = {"grade": "symbol", "load": "number", "signs": "set"}
    kb = creek.build(pd.DataFrame(rows), id="id", diagnosis="fault", findings=kinds, kinds=kinds)
    for name in kinds:
        kb.edit.rename(name, f"new {name}")
    return kb


@pytest.mark.parametrize("bring", ["retain", "sync"])
def test_a_column_under_its_old_name_keeps_its_kind_and_unit(renamed, bring):
    old = pd.DataFrame([{"id": "n", "grade": 2, "load": "200 kPa", "signs": "hum", "fault": 1}])
    assert renamed.ask_many(old)[0].findings == ("new grade=2", "new load=2", "new signs=hum")
    getattr(renamed, bring)(old)
    cells = {"new grade": "2", "new load": 2, "new signs": ("hum",)}
    assert renamed.cases["n"] == {"id": "n", "fault": "1", **cells}


def test_two_columns_for_one_attribute_are_joined_unless_they_disagree(renamed):
    renamed.retain(pd.DataFrame({"id": ["a", "b"], "grade": [1, None], "new grade": [None, 2]}))
    assert [renamed.cases[id_]["new grade"] for id_ in "ab"] == ["1", "2"]
    with pytest.raises(CreekError, match='row 1: "grade" and "new grade" are both new grade'):
        renamed.retain(pd.DataFrame([{"grade": 1, "new grade": 2}]))


def test_a_diagnosis_that_does_not_apply_leaves_a_case_open_however_it_comes(renamed):
    renamed.retain({"id": "a", "grade": 1, "fault": "n/a"})
    renamed.edit.add_case({"id": "b", "grade": 1, "fault": "n/a"})
    renamed.edit.correct_case("c1", {"fault": "n/a"})
    assert [renamed.cases[id_].get("status") for id_ in ("a", "b", "c1")] == ["open"] * 3
    renamed.edit.correct_case("a", {"fault": "1"})
    assert "status" not in renamed.cases["a"]
