"""A sitting at the backlog."""

import threading

import pytest

import creek
from creek.cases.fitting import learn
from tests.work_orders import TRUTH, work_orders


def test_a_sitting_offers_each_case_once_and_every_third_is_a_spot_check():
    kb = work_orders(coded=26)
    session, offered = kb.coding_session(author="Ann"), []
    while case := session.current:
        offered.append(case)
        session.confirm(TRUTH[case.id], alone=True)
    backlog = session.finish()
    assert sorted(case.id for case in offered) == sorted(list(TRUTH)[26:])
    assert [case.spot_check for case in offered[:6]] == [False, False, True] * 2
    assert (backlog.undiagnosed, backlog.estimate.checks, session.confirmed) == (0, 3, 10)
    assert kb.history()[-1].author == "Ann"


def test_the_next_case_does_not_wait_for_learning(monkeypatch):
    kb, released = work_orders(), threading.Event()
    session = kb.coding_session()
    monkeypatch.setattr(learn, "keep_current", lambda now, _: released.wait() and now.learned)
    first = session.current
    saved = session.confirm("leak")
    moved_on = session.current.id != first.id and not saved.done()
    released.set()
    assert moved_on
    assert saved.result().revision == 1


def test_undo_takes_back_only_the_sittings_own_changes():
    kb = work_orders()
    session = kb.coding_session()
    first = session.current
    session.confirm("leak").result()
    kb.edit.add("rust")
    second = session.current
    session.confirm("leak")
    session.undo()
    assert session.current == second
    assert "cause" not in kb.cases[second.id]
    with pytest.raises(creek.CreekError, match="has been changed since"):
        session.undo()
    assert kb.cases[first.id]["cause"] == "leak"


def test_another_persons_diagnosis_is_not_overwritten():
    kb = work_orders()
    session = kb.coding_session()
    case = session.current
    kb.edit.diagnose(case.ids, "crack")
    with pytest.raises(creek.CreekError, match="already"):
        session.confirm("leak")
    session.skip()
    assert session.current.id != case.id
    assert kb.cases[case.id]["cause"] == "crack"
