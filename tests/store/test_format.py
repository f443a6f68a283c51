"""Files that were written once, and that every later release must read as they are."""

import shutil
from pathlib import Path
from typing import get_args

import pytest

import creek
from creek.store.history import Action, ChangeKind, stacks


def test_a_file_of_format_1_opens_whole(tmp_path):
    """format-1.creek is never made again: every later release must read it as it is."""
    kb = creek.open(shutil.copy(Path(__file__).with_name("format-1.creek"), tmp_path))
    assert len(kb.cases) == 11
    assert kb.cases["case#99"]["has-diagnosis"] == "iced-carburettor"
    assert kb.ask(["condensation-in-gas-tank"]).matches[0].diagnosis == "water-in-gas-tank"
    assert [entry.action for entry in kb.history()] == ["create", "change", "change"]
    kb.undo()
    kb.undo()
    assert len(kb.cases) == 10
    assert kb.frame("battery-low").name == "battery-low"


def test_a_file_without_checksums_gains_them_at_its_next_change(tmp_path):
    path = shutil.copy(Path(__file__).with_name("format-1.creek"), tmp_path / "kb.creek")
    asking = creek.open(path)
    creek.open(path).edit.add("tar")
    assert asking.frame("tar").name == "tar"
    path.write_bytes(path.read_bytes().replace(b"case#54", b"case#45"))
    with pytest.raises(creek.CreekError, match="damaged"):
        creek.open(path)


@pytest.fixture
def full(tmp_path):
    """format-1-full.creek is never made again either. Its simulated pumps use all the rest."""
    return creek.open(shutil.copy(Path(__file__).with_name("format-1-full.creek"), tmp_path))


def test_every_kind_of_cell_is_read(full):
    assert full.cases["p31"] == {
        "tag": "p31",
        "fluid": "oil",
        "medium": "n/a",
        "seen": "2021-01-02",
        "signs": ("drip",),
        "story": "wet floor",
        "log": ("0: alarm",),
        "status": "open",
    }
    assert (full.cases["p1"]["heat"], full.cases["p1"]["seen"]) == (52, "2020-03-04")
    assert (full.cases["p3"]["heat"], full.cases["p3"]["log"]) == ("hot", ("0: alarm", "5: trip"))
    assert full.cases["p4"]["relevance"] == {"signs=whine": ("spurious", "informative")}
    assert (full.cases["p5"]["fluid"], full.cases["p5"]["status"]) == ("n/a", "failed")
    assert full.ask(text="wet floor").matches[0].id == "p31"


def test_rules_proposals_and_settings_are_read(full):
    snapshot = full.snapshot
    assert [rule.conditions for rule in full.retriever.rulebook.rules] == [("cool", "signs=drip")]
    statuses = [review.status for review in full.proposals.list(status=None)]
    assert statuses == ["accepted", "rejected", "pending"]
    assert snapshot.attribute("heat").intervals["warm"] == (40, 70)
    assert snapshot.attribute("fluid").similarities["water"] == {"oil": 0.3}
    assert snapshot.settings.source == "sqlite:///plant.db"
    assert snapshot.settings.reading == {"table": "pumps"}
    assert full.sync({"pumps": [{"tag": "p1"}], "stops": [{"tag": "p1"}]}).changed == {}


def test_the_whole_history_can_be_redone_and_undone(full):
    assert {entry.action for entry in full.history()} == {*get_args(Action)} - {"none"}
    assert ("p30" in full.cases, full.redo().revision) == (False, 34)
    assert full.frame("reserve").name == "reserve"
    for _ in stacks(full.history())[0]:
        full.undo()
    assert (len(full.cases), full.snapshot.net.get("liquid")) == (30, None)


@pytest.fixture
def second(tmp_path):
    """format-2.creek is never made again. Its simulated pumps use what format 2 added."""
    return creek.open(shutil.copy(Path(__file__).with_name("format-2.creek"), tmp_path))


def test_a_file_of_format_2_opens_whole(second):
    assert second.snapshot.cases.ids[8:11] == ["p9", "p10", "p11"]
    assert (len(second.cases), second.cases["p1"]["head (kPa)"]) == (41, 250)
    assert second.ask(text="wet floor").matches[0].diagnosis == "seal"
    assert second.info().private == ("who",)
    assert second.snapshot.attribute("cost").afterwards
    assert second.ask({"sign": "drip"}).solution.warnings[0].step == "tighten gland"
    rule = second.snapshot.net.relations["sign=drip", "indicates", "fault=seal"]
    assert (rule.miner, rule.right, rule.matched) == ("rules", 20, 20)


def test_format_2_remembers_how_its_source_was_read_and_which_numbers_were_used(second, tmp_path):
    later = tmp_path / "later.csv"
    later.write_text("sign;cost;seen;fault\ndrip;2.250;03/04/2024;see notes\n")
    second.retain(later)
    case = second.cases["42"]
    assert (case["cost"], case["seen"], case.get("fault")) == (2250, "2024-04-03", None)
    assert second.snapshot.attribute("head (kPa)").source_unit == "bar"


@pytest.fixture
def worded(tmp_path):
    """format-2-words.creek is never made again. It has vectors, roles, levels and a background."""
    return creek.open(shutil.copy(Path(__file__).with_name("format-2-words.creek"), tmp_path))


def test_format_2_keeps_vectors_roles_levels_and_background(worded):
    snapshot, answer = worded.snapshot, worded.ask({"sign": "wet", "tag": "P0"})
    assert snapshot.settings.encoder == "Xenova/all-MiniLM-L6-v2"
    assert not snapshot.vectors.lacks(snapshot.corpus.keys).any()
    assert snapshot.background.diagnoses
    assert (next(iter(answer.groups)), len(answer.history)) == ("leak", 8)
    worded.undo()
    worded.undo()
    assert (len(worded.cases), worded.cases["w12"].get("part")) == (14, None)


def test_the_history_of_format_2_has_every_kind_and_can_be_undone(second, worded):
    kinds = {entry.kind for entry in [*second.history(), *worded.history()]}
    assert kinds == {*get_args(ChangeKind)}
    assert [entry.revision for entry in second.history() if entry.folder] == [11]
    second.redo()
    assert second.frame("salt").name == "salt"
    for _ in stacks(second.history())[0]:
        second.undo()
    case = second.cases["p2"]
    assert (len(second.cases), case["sign"], case["head (bar)"]) == (40, "hum", 3.5)
