"""Rows are in the order of arrival, and a number is given out once, whatever the store does."""

import random

import pytest

import creek
from creek.store import tables


def small_base(path):
    rows = [{"sign": f"sign {n % 3}", "cause": "wear"} for n in range(6)]
    return creek.build(rows, diagnosis="cause", findings=["sign"], path=path)


@pytest.mark.parametrize("recent_cases", [2, 500])
def test_any_edits_keep_the_order_of_arrival_in_every_reader(tmp_path, monkeypatch, recent_cases):
    monkeypatch.setattr(tables, "_RECENT_CASES", recent_cases)
    kb, chance = small_base(path := tmp_path / "kb.creek"), random.Random(recent_cases)
    follower, orders = creek.open(path), [list("123456")]
    given = set(orders[0])
    for step in range(60):
        order, move = orders[-1], chance.choice(["add", "name", "correct", "remove", "undo", "id"])
        some = chance.choice(order)
        if move == "undo" and len(orders) > 1:
            kb.undo()
            orders.pop()
        elif move == "remove" and len(order) > 2:
            kb.edit.remove_cases(some)
            orders.append([id_ for id_ in order if id_ != some])
        elif move == "correct":
            kb.edit.correct_case(some, {"sign": f"sign at {step}"})
            orders.append(order)
        elif move == "id":
            kb.edit.correct_case(some, {"id": f"as {step}"})
            orders.append([f"as {step}" if id_ == some else id_ for id_ in order])
        elif move == "name":
            kb.edit.add_case({"sign": "sign 0"}, id=f"case {99 - step}")
            orders.append([*order, f"case {99 - step}"])
        else:
            creek.open(path).edit.add_case({"sign": "sign 0"})
            number = kb.snapshot.cases.ids[-1]
            assert number not in given
            given.add(number)
            orders.append([*order, number])
        for reader in (kb, follower, creek.open(path)):
            assert reader.snapshot.cases.ids == orders[-1], (step, move)


def test_the_number_of_a_removed_case_is_not_given_out_again_by_a_copy(tmp_path):
    kb = small_base(tmp_path / "kb.creek")
    kb.edit.remove_cases("6")
    assert creek.init(source=tmp_path / "kb.creek").retain({"sign": "sign 0"}).case.id == "7"
