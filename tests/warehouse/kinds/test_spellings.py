"""Spellings that look alike, and are different values."""

import random

import pandas as pd
import pytest

import creek
from creek.core.errors import CreekError
from creek.core.names import fold
from creek.warehouse.reader import read


def rows_of(*pairs, times=8):
    return [{"x": x, "cause": cause} for x, cause in pairs] * times


def base_of(*pairs):
    return creek.build(rows_of(*pairs), diagnosis="cause", findings=["x"])


def leading(kb, *stated):
    return next(iter(kb.ask(stated).diagnoses))


TWINS = [("zone -1", "zone 1"), ("10²", "102"), ("Co", "CO"), ("high Co", "high CO"), ("mW", "MW")]


@pytest.mark.parametrize(("one", "other"), TWINS)
@pytest.mark.parametrize("export", ["", "folder", "net.ttl"])
def test_look_alikes_keep_their_own_cases(tmp_path, one, other, export):
    kb = base_of((one, "wear"), (other, "fire"), ("none", "leak"))
    if export:
        kb.export(tmp_path / export)
        kb = creek.init(source=tmp_path / export)
    assert [kb.cases[id_]["x"] for id_ in "12"] == [one, other]
    assert (leading(kb, f"x={one}"), leading(kb, f"x={other}")) == ("wear", "fire")
    assert (leading(kb, one), leading(kb, other)) == ("wear", "fire")
    assert {m.diagnosis for m in kb.ask(where={"x": one}, k=50).matches} == {"wear"}


@pytest.mark.parametrize(
    "spellings",
    [
        ("zone-1", "Zone 1", "ZONE_1", "zone - 1"),
        ("zone -1", "ZONE_-1"),
        ("m²", "m2"),
        ("CO₂", "co2"),
    ],
)
def test_other_spellings_still_meet(spellings):
    assert len(set(map(fold, spellings))) == 1


def test_folding_twice_changes_nothing():
    rng = random.Random(0)
    for _ in range(5_000):
        key = fold("".join(rng.choices("aB1 -_.²", k=rng.randint(1, 8))))
        assert fold(key) == key


@pytest.mark.parametrize(
    "rows",
    [
        rows_of(("Co", "wear"), ("CO", "WEAR"), ("Co", "fire"), ("CO", "FIRE")),
        rows_of(("Leak", "wear"), ("LEAK", "fire")),
        rows_of(("No", "wear"), ("NO", "fire")),
        [*rows_of(("CO", "fire")), {"x": "Co", "cause": "wear"}],
    ],
    ids=["same causes", "a word", "an answer", "a slip"],
)
def test_case_alone_makes_no_second_value(rows):
    table = read(rows, decision="cause")
    assert len(table.columns["x"].values) == 1
    assert "x is read with" in table.notes[0]


def test_members_of_sets_are_told_apart_too():
    rows = rows_of(("Co; Fe", "wear"), ("CO; H2", "fire"), ("Fe; H2", "leak"))
    assert {"Co", "CO"} <= set(read(rows, decision="cause").columns["x"].members.symbols)


def test_both_twins_can_be_retained_and_a_third_spelling_is_refused():
    kb = base_of(("Co", "wear"), ("CO", "fire"))
    kb.retain(pd.DataFrame({"id": ["a", "b", "c"], "x": ["Co", "CO", "CO"]}))
    kb.retain({"id": "d", "x": "Co"})
    assert [kb.cases[id_]["x"] for id_ in "abcd"] == ["Co", "CO", "CO", "Co"]
    with pytest.raises(CreekError, match='"CO" and "Co" as different values'):
        kb.retain({"x": "co"})


def test_retaining_a_file_says_when_it_changes_the_case_of_a_symbol():
    receipt = base_of(("CO", "fire"), ("H2", "arcing")).retain(pd.DataFrame({"x": ["Co"]}))
    assert any('"Co" as "CO"' in note for note in receipt.notes)


@pytest.mark.parametrize("source", [{"x": "Co"}, ["x=Co"], [{"x": "Co"}, {"x": "H2"}]])
def test_retaining_records_says_so_too(source):
    receipt = base_of(("CO", "fire"), ("H2", "arcing")).retain(source)
    assert '"Co" as "CO"' in str(receipt)
