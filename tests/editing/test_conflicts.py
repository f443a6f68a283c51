"""An edit is refused only for a later revision that it conflicts with."""

import pytest

import creek
from creek.core.errors import StaleRevisionError

NEW = {"id": "new", "torque": "wild-torque"}
CHANGES = {
    "retain": lambda kb, **options: kb.retain(NEW),
    "correct new": lambda kb, **options: kb.edit.correct_case("new", status="failed", **options),
    "fail 1": lambda kb, **options: kb.edit.correct_case("case-1", status="failed", **options),
    "fail 2": lambda kb, **options: kb.edit.correct_case("case-2", status="failed", **options),
    "remove 1": lambda kb, **options: kb.edit.remove_cases("case-1", **options),
    "new value": lambda kb, **options: kb.edit.correct_case("case-1", ["torque=odd"], **options),
    "add tar": lambda kb, **options: kb.edit.add("tar", **options),
    "add wax": lambda kb, **options: kb.edit.add("wax", **options),
    "undo": lambda kb, **options: kb.undo(**options),
}


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("retain", "fail 1"),
        ("retain", "new value"),
        ("retain", "add tar"),
        ("fail 2", "fail 1"),
        ("add tar", "remove 1"),
    ],
)
def test_unrelated_changes_both_stand_as_if_made_in_turn(tmp_path, theirs, ours):
    first, in_turn = (
        creek.init(tmp_path / "d.creek", source="drilling"),
        creek.init(source="drilling"),
    )
    second = creek.open(tmp_path / "d.creek")
    CHANGES[theirs](first)
    assert CHANGES[ours](second).revision == 2
    for change in theirs, ours:
        CHANGES[change](in_turn)
    assert dict(first.cases) == dict(in_turn.cases)
    assert first.snapshot.net.concepts == in_turn.snapshot.net.concepts


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [("fail 1", "remove 1"), ("retain", "correct new"), ("add tar", "add wax"), ("retain", "undo")],
)
def test_a_conflict_is_refused_though_other_changes_followed_it(theirs, ours):
    kb = creek.init(source="drilling")
    CHANGES[theirs](kb)
    CHANGES["fail 2"](kb)
    with pytest.raises(StaleRevisionError, match="against revision 0"):
        CHANGES[ours](kb, revision=0)
    assert kb.revision == 2


def test_a_revision_that_has_not_been_made_is_refused():
    with pytest.raises(StaleRevisionError, match="is at revision 0"):
        creek.init(source="drilling").edit.add("tar", revision=1)
