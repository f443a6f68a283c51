import json
from dataclasses import replace

import pandas as pd
import pytest

import creek
from creek.cases.answer.answer import answer
from creek.cases.fitting.holdout import query_of
from creek.editing import preview
from creek.editing.change import Change


def test_a_preview_writes_nothing(pumps_file):
    before = pumps_file.read_bytes()
    with creek.open(pumps_file) as kb:
        outcome = kb.edit.remove("signs", cascade=True, dry_run=True)
        assert kb.snapshot.get_attribute("signs")
    assert pumps_file.read_bytes() == before
    assert "1 attribute removed" in outcome.effects
    assert json.loads(outcome.to_json())["before"]["accuracy"] == outcome.before.accuracy
    assert len(outcome.to_frame()) == len(outcome.shifts)


@pytest.mark.parametrize("name", ["water", "rattle", "cavitation", "trip", "hot", "signs", "cause"])
def test_a_pure_rename_shows_no_difference(kb, name):
    outcome = kb.edit.rename(name, "aardvark", dry_run=True)
    assert (outcome.shifts, outcome.after, outcome.relearns) == ((), outcome.before, False)
    assert outcome.asked == outcome.cases == 29


def test_losing_the_telling_finding_shows_as_worse_answers(kb):
    outcome = kb.edit.remove("signs", cascade=True, dry_run=True)
    assert outcome.after.accuracy < outcome.before.accuracy
    assert outcome.after.same_diagnosis < outcome.before.same_diagnosis
    assert outcome.relearns
    assert outcome.shifts[0].diagnosis_before != outcome.shifts[0].diagnosis_after


def test_the_shifts_are_those_that_the_change_then_brings(kb):
    # Without the networks an answer does not depend on the fold, so plain asking is the oracle.
    settings = kb.snapshot.settings.model_copy(update={"without": ("network", "diagnosis")})
    kb.edit.make(lambda old: Change.of("", old, replace(old, settings=settings)))

    def neighbours():
        snapshot, found = kb.snapshot, {}
        for id_ in kb.cases.keys() - {"p5"}:
            query = replace(query_of(snapshot, row := snapshot.row(id_)), leave_out=row)
            found[id_] = {match.id for match in answer(kb.retriever, query, 5).matches}
        return found

    before, outcome = neighbours(), kb.edit.set("fluid", weight=5, dry_run=True)
    kb.edit.set("fluid", weight=5)
    after = neighbours()
    expected = {id_: after[id_] - before[id_] for id_ in before if before[id_] != after[id_]}
    assert {shift.id: {*shift.gained} for shift in outcome.shifts if shift.gained} == expected != {}
    cause = {id_: case["cause"] for id_, case in kb.cases.items()}
    same = [cause[id_] == cause[other] for id_ in after for other in after[id_]]
    assert outcome.after.same_diagnosis == pytest.approx(sum(same) / len(same))


def test_a_case_does_not_vouch_for_itself():
    # Each case has a value that no other has, so only its own record could give it away.
    frame = pd.DataFrame({"mark": [f"m{i}" for i in range(60)], "cause": ["a", "b", "c"] * 20})
    kb = creek.build(frame, diagnosis="cause", findings=["mark"], kinds={"mark": "symbol"})
    assert kb.edit.add("x", dry_run=True).before.accuracy < 0.5


def test_a_large_case_base_is_sampled_whatever_the_order_of_its_rows(kb, monkeypatch):
    monkeypatch.setattr(preview, "SAMPLE", 10)
    first = kb.edit.set("fluid", weight=5, dry_run=True)
    for id_ in "p9", "p1", "p20":
        kb.edit.remove_cases(id_)
        kb.undo()
    second = kb.edit.set("fluid", weight=5, dry_run=True)
    assert (first.asked, first.cases) == (10, 29)
    assert "A sample of 10" in first.method
    assert replace(second, revision=0) == first


def test_an_undo_can_be_previewed(kb):
    forward = kb.edit.remove("signs", cascade=True, dry_run=True)
    kb.edit.remove("signs", cascade=True)
    backward = kb.edit.undo(dry_run=True)
    assert backward.summary.startswith('undo: removed "signs"')
    assert "1 attribute added" in backward.effects
    assert (len(backward.shifts) > 0, kb.revision) == (len(forward.shifts) > 0, 1)


def test_with_no_cases_a_preview_says_that_it_asked_none():
    outcome = creek.init().edit.add("x", dry_run=True)
    assert (outcome.asked, outcome.before.accuracy) == (0, None)
    assert "none was asked" in outcome.method
