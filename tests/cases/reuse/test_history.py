"""The asset, the date and the cost of a case, and an asset's history in the answer."""

import pandas as pd
import pytest

import creek
from creek.cases.model.timeline import timeline_of
from creek.views.answer_html import report

LOG = pd.DataFrame(
    [
        ("a", "North", "P1", "2021-03-01", "seal leaking", "replaced seal", 4321),
        ("b", "North", "P1", "2022-01-10", "bearing noisy", "greased bearing", 50),
        ("c", "North", "P2", "2021-06-01", "coupling cracked", "replaced coupling", 900),
        ("d", "South", "P1", "2021-09-09", "seal leaking", "tightened gland", 30),
        ("e", "North", "P1", "2020-05-05", "leak from seal", "tightened gland", 20),
    ],
    columns=["order", "site", "tag", "raised", "fault", "action", "usd"],
)
COLUMNS = {"id": "order", "text": "fault", "solution": "action"}
ROLES = {"asset": ["site", "tag"], "date": "raised", "cost": "usd"}
NORTH_P1 = {"site": "North", "tag": "P1"}


@pytest.fixture
def kb():
    return creek.build(LOG, **COLUMNS, **ROLES)


def ids(answer):
    return "".join(case.id for case in answer.history)


def test_the_history_is_the_assets_own_cases_the_latest_first(kb):
    answer = kb.ask(NORTH_P1, text="seal leak")
    assert [(c.id, c.same_trouble) for c in answer.history] == [("b", 0), ("a", 1), ("e", 1)]
    assert answer.to_dict()["history"][1]["solution"] == ["replaced seal"]
    assert "This is a repeat: 2 such cases before. Last time, 2021-03-01 (a)" in report(answer)


def test_there_is_no_history_without_an_asset_and_no_repeat_without_a_trouble(kb):
    assert kb.ask(text="seal leak").history == ()
    assert not any(case.same_trouble for case in kb.ask(NORTH_P1).history)


def test_a_broader_level_or_a_limit_has_a_history_too(kb):
    assert ids(kb.ask({"site": "North"})) == "bcae"
    assert ids(kb.ask(text="leak", where=["tag=P1", "raised<2021-05-01"])) == "ae"


def test_a_whole_has_the_history_of_its_parts(kb):
    kb.edit.link("P2", "part-of", "P1")
    assert ids(kb.ask(NORTH_P1)) == "bcae"
    assert ids(kb.ask({"tag": "P2"})) == "c"


def test_the_same_trouble_on_a_sister_machine_ranks_first(kb):
    assert kb.ask(NORTH_P1, text="coupling cracked").matches[0].id == "c"


def test_a_report_leaves_out_a_private_cost(kb):
    assert "4,321" in report(kb.ask(NORTH_P1, text="seal leak"))
    kb.edit.set("usd", private=True)
    assert "4,321" not in report(kb.ask(NORTH_P1, text="seal leak"))


def test_the_roles_outlast_a_rename_and_both_stored_forms(kb, tmp_path):
    kb.edit.rename("tag", "unit")
    kb.edit.rename("raised", "when")
    kb.save(tmp_path / "log.creek")
    kb.export(tmp_path / "folder")
    for stored in "log.creek", "folder":
        info = creek.open(tmp_path / stored).info()
        assert (info.asset, info.date, info.cost) == (("site", "unit"), "when", "usd")


def test_the_roles_can_be_set_later_and_undone():
    kb = creek.build(LOG, **COLUMNS, findings=[])
    for column, holds in ("site", "asset"), ("tag", "asset"), ("raised", "date"):
        kb.edit.set(column, holds=holds)
    assert ids(kb.ask(NORTH_P1)) == "bae"
    assert timeline_of(kb.snapshot).assets.names == ("North / P1", "North / P2", "South / P1")
    kb.undo()
    assert kb.info().date is None


def test_build_suggests_the_roles_that_are_plain_and_not_named(kb):
    notes = " ".join(creek.build(LOG, **COLUMNS, cost="usd").notes)
    assert "tag looks like the asset" in notes
    assert "raised looks like the date" in notes
    assert "the cost" not in notes
    assert not any("looks like" in note for note in kb.notes)


@pytest.mark.parametrize(
    ("roles", "cause"),
    [
        ({"date": "site"}, "the date must be a date or a number"),
        ({"cost": "raised"}, "the cost must be a number"),
        ({"asset": "tag", "date": "tag"}, "given as asset and as date"),
        ({"asset": "order"}, "given as id and as asset"),
    ],
)
def test_a_column_that_cannot_play_its_role_is_refused(roles, cause):
    with pytest.raises(creek.CreekError, match=cause):
        creek.build(LOG, **COLUMNS, **roles)


def test_the_rows_of_one_job_are_one_case_now_and_later():
    rows = LOG.assign(order=["W1", "W1", "W2", "W3", "W1"])
    kb = creek.build(rows, **COLUMNS, **ROLES, join_rows=True)
    job = kb.cases["W1"]
    assert job["action"] == ("tightened gland", "replaced seal", "greased bearing")
    assert (len(kb.cases), job["raised"], job["usd"]) == (3, "2020-05-05", 4391)
    kb.retain(rows.assign(order=rows.order + "b"))
    assert kb.cases["W1b"] == job | {"order": "W1b"}


def test_rows_are_joined_only_by_a_job_that_each_names():
    with pytest.raises(creek.CreekError, match="which rows are one job"):
        creek.build(LOG, text="fault", join_rows=True)
    with pytest.raises(creek.CreekError, match="the job order is blank"):
        creek.build(LOG.assign(order=["W1", None, "W1", "W2", "W2"]), **COLUMNS, join_rows=True)
