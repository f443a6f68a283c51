"""Files that were written once, and that every later release must read as they are."""

import shutil
from pathlib import Path
from typing import get_args

import pytest

import creek
from creek.store.history import Action, stacks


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
