import csv
import itertools
import json
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

from creek import CreekError, mining
from creek.mining.rough.reducts import METHODS
from creek.mining.rules import by_strongest, by_support


def table(rows, seed=0):
    random = np.random.default_rng(seed)
    return pd.DataFrame(random.integers(3, size=(rows, 5)), columns=[*"abcef"])


def matches(rule, frame):
    held = [frame[one.attribute].astype(str).isin(one.states) for one in rule.antecedent]
    return np.logical_and.reduce(held)


@pytest.mark.parametrize(
    ("method", "objects"), [("selective", False), *zip(METHODS, [False, True] * 2, strict=True)]
)
def test_every_method_learns_a_conjunction_and_counts_truly(method, objects):
    frame, new = pd.DataFrame(itertools.product(range(3), repeat=4), columns=[*"abce"]), table(50)
    frame["d"] = np.where((frame.a == 1) & (frame.b == 2), 7, 3)
    rules = mining.rough_rules(frame, decision="d", method=method, objects=objects)
    assert rules.predict(new).tolist() == np.where((new.a == 1) & (new.b == 2), 7, 3).tolist()
    assert len(rules) == len(rules.to_frame()) == len(json.loads(rules.to_json())["rules"])
    for rule in rules:
        left, right = matches(rule, frame), frame.d.astype(str).isin(rule.succedent.states)
        cells = left & right, left & ~right, ~left & right, ~left & ~right
        assert [rule.a, rule.b, rule.c, rule.d] == [cell.sum() for cell in cells]


def test_planted_rules_come_first_and_noise_gives_few_others():
    frame, random = table(900), np.random.default_rng(5)
    frame["mode"] = random.choice([*"KLMNOPQR", "AIR", "FTS"], 900)
    frame["d"] = np.where(frame["mode"].isin(["AIR", "FTS"]), "C", random.choice([*"CDI"], 900))
    rules = mining.rough_rules(frame, "d")
    assert {rule.condition for rule in rules[:2]} == {"mode = AIR", "mode = FTS"}
    assert len(rules) < 8


def test_parity_is_found_though_no_attribute_tells_alone():
    frame = table(300) % 2
    frame["d"] = frame.a != frame.b
    assert (mining.rough_rules(frame, "d").predict(frame) == frame.d).all()


def test_the_order_of_rows_changes_nothing():
    frame = table(120).assign(d=lambda f: (f.a + (f.index % 5 == 0)) % 3)
    assert mining.rough_rules(frame, "d").lines() == mining.rough_rules(frame[::-1], "d").lines()


def test_definite_rules_decide_every_consistent_row_and_default_rules_are_shorter():
    frame = table(80).assign(d=lambda f: (f.a + (f.index % 9 == 0)) % 3).drop_duplicates([*"abcef"])
    definite = mining.rough_rules(frame, "d", "johnson", accuracy=1, support=1)
    assert {rule.accuracy for rule in definite} == {1}
    assert (definite.predict(frame) == frame.d).all()
    default = mining.rough_rules(frame, "d", "johnson", accuracy=0.8, support=1)
    assert 0.8 <= min(rule.accuracy for rule in default) < 1
    assert "if a = 0 then d = 0" in [rule.text for rule in default]


def test_the_vote_is_a_function_that_the_set_is_given():
    rows = [{"a": 0, "b": 0, "d": d} for d in "x" * 9 + "yy"] + [{"a": 1, "b": 1, "d": "y"}] * 5
    for vote, winner in (by_support, "x"), (by_strongest, "y"):
        rules = mining.rough_rules(rows, "d", "exhaustive", accuracy=0.6, vote=vote)
        assert rules.predict([{"a": 0, "b": 1}]).tolist() == [winner]


def test_unknown_forms_no_literal_but_not_applicable_does():
    seams = ["n/a"] * 8 + [None] * 6 + ["welded"] * 9
    frame = pd.DataFrame({"seam": seams, "d": ["valve"] * 8 + ["other"] * 6 + ["pipe"] * 9})
    rules = mining.rough_rules(frame, "d")
    assert [rule.condition for rule in rules] == ["seam = welded", "seam = n/a"]
    new = pd.DataFrame({"seam": ["N/A", None, "glued", "Welded"], "d": ["valve", *["pipe"] * 3]})
    assert rules.predict(new).tolist() == ["valve", "other", "other", "pipe"]
    confusion = rules.confusion(new)
    assert confusion.to_frame().loc["pipe"].tolist() == [0, 1, 0, 2]
    assert confusion.accuracy == 0.5
    assert [len(some) for some in rules.matching(new)] == [1, 0, 0, 1]


@pytest.mark.parametrize("values", [[True, False], [10, -2], [0.5, 2.0], ["007", "7 up"]])
def test_predictions_are_the_users_own_values(values):
    rows = [{"a": "pq"[i % 2], "d": values[i % 2]} for i in range(8)]
    for source in rows, pd.DataFrame(rows):
        found = mining.rough_rules(source, "d").predict([{"a": "p"}, {"a": "q"}]).tolist()
        assert [(value, type(value)) for value in found] == [(v, type(v)) for v in values]


def test_a_constant_decision_needs_no_rule():
    rules = mining.rough_rules(table(40).assign(d="leak"), "d")
    assert (len(rules), set(rules.predict(table(3)))) == (0, {"leak"})


def test_an_absent_column_is_unknown_but_a_misspelt_one_is_an_error():
    frame = pd.DataFrame({"pressure": [0, 1] * 5, "size": 1, "d": [0, 1] * 5})
    rules = mining.rough_rules(frame, "d")
    assert rules.predict(frame[["pressure"]]).tolist() == [0, 1] * 5
    with pytest.raises(CreekError, match='Did you mean "presure"'):
        rules.predict(frame.rename(columns={"pressure": "presure"}))


def test_pruning_picks_the_support_that_does_best_on_held_out_rows():
    frame = table(240).assign(d=lambda f: (f.a + (f.index % 7 == 0)) % 3)
    rules = mining.rough_rules(frame, "d", "johnson", objects=True)
    assert rules.pruning.chosen.accuracy == max(point.accuracy for point in rules.pruning.points)
    assert min(rule.support for rule in rules) >= rules.pruning.support


@pytest.fixture(scope="module")
def awkward():
    random, names = np.random.default_rng(0), ["it's). :- halt(3). %", "å\\", "n/a"]
    frame = pd.DataFrame({"=name": random.choice(names, 200), "mm": random.random(200) * 1e-5})
    frame["cogs"] = random.integers(4, size=200)
    frame["signs"] = [["dent", "rust"] if rusty else ["dent"] for rusty in random.random(200) < 0.5]
    tests = [frame["=name"] == names[0], frame.mm < 3e-6, frame.cogs > 2, frame.signs.str.len() < 2]
    frame["d"] = np.select(tests, ["=1+1", "b'", "c", "e"], "f")
    return frame, mining.rough_rules(frame, "d")


def test_csv_holds_no_formula_and_nothing_is_overwritten(awkward, tmp_path):
    awkward[1].save(path := tmp_path / "rules.csv")
    cells = [cell for row in csv.reader(path.read_text("utf-8").splitlines()) for cell in row]
    assert any(cell.startswith("'=name") for cell in cells)
    assert not any(cell.startswith("=") for cell in cells)
    with pytest.raises(CreekError, match="exists"):
        awkward[1].save(path)


@pytest.mark.skipif(not shutil.which("swipl"), reason="SWI-Prolog is not installed")
def test_swi_prolog_loads_the_rules_and_matches_the_same_rows(awkward, tmp_path):
    frame, rules = awkward
    rules.save(tmp_path / "rules.pl")
    facts = [
        f"assertz(value({row}, '{name}', {json.dumps(value)}))".replace('"', "`")
        for row, record in enumerate(frame[:40].to_dict("records"))
        for name, cell in record.items()
        for value in (cell if isinstance(cell, list) else [cell])
    ]
    script = [
        ":- consult(rules).",
        "state(assertz(value(R, A, V))) :- (is_list(V) -> atom_codes(W, V) ; W = V),",
        "    assertz(value(R, A, W)).",
        *(f":- state({fact})." for fact in facts),
        ":- forall(between(0, 39, R), (findall(S, decision(R, _, S, _), L), print(L), nl)).",
    ]
    (tmp_path / "ask.pl").write_text("\n".join(script))
    command = ["swipl", "-q", "-g", "halt", "ask.pl"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert not ran.stderr
    expected = [[rule.support for rule in some] for some in rules.matching(frame[:40])]
    assert [*map(json.loads, ran.stdout.splitlines())] == expected


def test_exceptions_are_found_where_the_best_attribute_misleads():
    frame = table(900).assign(d=lambda f: (f.a + f.b * (f.c == 0)) % 3)
    assert (mining.rough_rules(frame, "d").predict(frame) == frame.d).all()
