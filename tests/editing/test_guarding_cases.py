"""What retain and sync refuse, so that no value is lost and no slip becomes a diagnosis."""

import pandas as pd
import pytest

import creek
from creek import CreekError
from creek.cases.retain.spelling import intended
from creek.core.errors import LimitError

CAUSES = ["corrosion", "fatigue", "F101"]


@pytest.fixture
def orders():
    rows = [(f"w{n}", f"sign {n % 4}", 10 + n, f"crew {n % 2}", CAUSES[n % 3]) for n in range(30)]
    return pd.DataFrame(rows, columns=["wo", "sign", "hours", "crew", "cause"], dtype=object)


def built(orders, id="wo"):
    return creek.build(orders, id=id, diagnosis="cause", findings=["sign", "hours"])


@pytest.mark.parametrize("blank", [None, "n/a"])
@pytest.mark.parametrize("column", ["cause", "hours", "crew"])
def test_a_sync_that_would_wipe_a_column_is_refused_unless_told(orders, column, blank):
    kb = built(orders)
    orders.loc[10:, column] = blank
    with pytest.raises(CreekError, match=f"erase {column} in 20 of 30 cases.*erase=.*{column}"):
        kb.sync(orders, replace=True, erase=["sign"])
    assert kb.revision == 0
    assert len(kb.sync(orders, erase=[column]).changed) == 20


def test_a_few_cells_may_be_blanked(orders):
    kb = built(orders)
    orders.loc[:2, "cause"] = None
    assert len(kb.sync(orders).changed) == 3


@pytest.mark.parametrize("id_", ["wo", None])
@pytest.mark.parametrize("bring", ["retain", "sync"])
@pytest.mark.parametrize("rows", [slice(None), slice(3, 4)])
def test_the_stray_cell_that_build_took_is_taken_again(orders, id_, bring, rows):
    orders.loc[3, "hours"] = "see log"
    kb = built(orders, id_)
    later = pd.concat([orders[rows], orders[:1].assign(wo="new", hours=99)])
    assert '"see log"' in str(getattr(kb, bring)(later))
    assert len(kb.cases) == 31


def test_a_new_row_with_a_word_for_a_number_is_refused_beside_a_stored_one(orders):
    orders.loc[3, "hours"] = "see log"
    later = pd.concat([orders[3:4], orders[:1].assign(wo="new", hours="long")])
    with pytest.raises(CreekError, match='row 2: hours is "long"'):
        built(orders).retain(later)


def test_no_door_passes_the_limit_on_diagnoses(orders, monkeypatch):
    kb, record = built(orders), {"wo": "new", "sign": "sign 1", "cause": "dent"}
    monkeypatch.setattr("creek.editing.cases.MAX_DIAGNOSES", len(CAUSES))
    for attempt in (
        lambda: kb.retain(record),
        lambda: kb.sync(pd.DataFrame([record])),
        lambda: kb.edit.add_case(record),
        lambda: kb.edit.correct_case("w1", {"cause": "dent"}),
    ):
        with pytest.raises(LimitError, match="cause would have 4 different values"):
            attempt()
    assert kb.retain(record | {"cause": "fatigue"}).cases


@pytest.mark.parametrize(
    ("written", "known"),
    [
        ("corosion", "Corrosion"),
        ("corossion", "corrosion"),
        ("orrosion", "corrosion"),
        ("faitgue", "fatigue"),
        ("seal laek", "seal-leak"),
        ("over heating", "overheating"),
        ("bearing 2 waer", "bearing 2 wear"),
    ],
)
def test_typing_errors_are_recognised(written, known):
    assert intended(written, ["other", known]) == known


@pytest.mark.parametrize(
    ("written", "known"),
    [
        ("F102", "F101"),
        ("ELU", "ELP"),
        ("phase B open", "phase A open"),
        ("bearing 3 wear", "bearing 2 wear"),
        ("external corrosion", "internal corrosion"),
        ("erosion", "corrosion"),
        ("tear", "wear"),
        ("seal leak", "seal"),
        ("1.12", "11.2"),
        ("grade A+", "grade A-"),
    ],
)
def test_codes_and_other_words_are_no_typing_errors(written, known):
    assert intended(written, [known]) is None


@pytest.mark.parametrize("command", ["retain KB", "cases add KB", "cases correct KB w1"])
def test_a_misspelt_diagnosis_is_refused_unless_it_is_said_to_be_new(
    orders, run, tmp_path, command
):
    built(orders).save(path := tmp_path / "kb.creek")
    words = [path if word == "KB" else word for word in command.split()] + ["hours=3"]
    refused = run(*words, "cause=corosion")
    assert (refused.code, '"corrosion"' in refused.err, creek.open(path).revision) == (2, True, 0)
    assert run(*words, "cause=F102").code == 0
    assert run(*words, "cause=corosion", "--new-diagnosis").code == 0
    assert "corosion" in creek.open(path).snapshot.attribute("cause").values


def test_a_name_that_the_expert_gave_is_no_typing_error(orders):
    kb = built(orders)
    kb.edit.add("corrasion")
    assert kb.retain({"hours": 3, "cause": "corrasion"}).misspelt == ()


def test_a_files_receipt_lists_the_words_that_look_misspelt(orders):
    causes = ["corosion", "F102", "cavitation", "cavitation", "cavitaton"]
    receipt = built(orders).retain(orders[:5].assign(wo=list("abcde"), cause=causes))
    assert [(m.written, m.meant, m.cases) for m in receipt.misspelt] == [
        ("corosion", "corrosion", ("a",)),
        ("cavitaton", "cavitation", ("e",)),
    ]
    assert '"corosion" may be a slip for "corrosion" (case a)' in str(receipt)
