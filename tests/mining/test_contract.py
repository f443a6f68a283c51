"""What every rule miner promises."""

import json

import numpy as np
import pandas as pd
import pytest

from creek import CreekError, mining

MINERS = {
    "rough_rules": lambda rows, decision: mining.rough_rules(rows, decision=decision),
    "kex": lambda rows, decision: mining.kex(rows, decision=decision),
    "tree_rules": lambda rows, decision: mining.tree_rules(rows, decision=decision),
    "associations": lambda rows, decision: mining.associations(
        rows, succedent=[decision], max_length=2, confidence=0.9, base=5
    ),
}


def pumps(rows, seed):
    """Simulated: a worn seal leaks, else a hot pump seizes; the site is noise."""
    random = np.random.default_rng(seed)
    choices = {"seal": ["worn", "new"], "heat": ["hot", "warm", "cold"], "site": ["A", "B", "C"]}
    frame = pd.DataFrame({name: random.choice(values, rows) for name, values in choices.items()})
    faults = np.select([frame.seal == "worn", frame.heat == "hot"], ["Leak", "Seizure"], "Sound")
    return frame.assign(fault=faults)


TRAIN, TEST = pumps(240, 0), pumps(60, 1)


@pytest.fixture(scope="module", params=MINERS)
def mine(request):
    return MINERS[request.param]


@pytest.fixture(scope="module")
def rules(mine):
    return mine(TRAIN, "fault")


def test_it_decides_new_rows_without_their_decision(rules):
    assert isinstance(rules, mining.RuleSet)
    assert rules.predict(TEST.drop(columns="fault")).tolist() == TEST.fault.tolist()


def test_each_rules_counts_are_those_of_the_rows(rules):
    for rule in rules:
        matched = pd.Series(True, TRAIN.index)
        for literal in rule.antecedent:
            matched &= TRAIN[literal.attribute].isin(literal.states)
        borne = TRAIN.fault.isin(rule.succedent.states)
        cells = [(m & b).sum() for m in (matched, ~matched) for b in (borne, ~borne)]
        assert [rule.a, rule.b, rule.c, rule.d] == cells


def test_it_prints_and_goes_to_a_frame_and_to_json(rules):
    assert len(rules.to_frame()) == len(json.loads(rules.to_json())["rules"]) == len(rules) > 2
    assert "seal = worn" in str(rules)


def test_the_order_of_the_rows_changes_nothing(mine, rules):
    assert [*map(str, mine(TRAIN.sample(frac=1, random_state=0), "fault"))] == [*map(str, rules)]


def test_unknown_and_unseen_cells_get_a_decision_from_the_rest(rules):
    rows = pd.DataFrame({"seal": ["worn", None], "heat": [None, "molten"], "site": ["Z", None]})
    first, second = rules.predict(rows)
    assert first == "Leak"
    assert second in {*TRAIN.fault}


@pytest.mark.parametrize("values", [(7, 8, 9), (True, False, False)])
def test_decisions_come_back_as_the_users_own_values(mine, values):
    spelt = dict(zip(["Leak", "Seizure", "Sound"], values, strict=True))
    guesses = mine(TRAIN.assign(fault=TRAIN.fault.map(spelt)), "fault").predict(TEST.iloc[:, :3])
    assert guesses.tolist() == TEST.fault.map(spelt).tolist()
    assert guesses.dtype == np.array(values).dtype


def test_bad_input_is_refused(mine):
    with pytest.raises(CreekError, match='Did you mean "fault"'):
        mine(TRAIN, "faulty")
    with pytest.raises(CreekError):
        mine(TRAIN.head(0), "fault")
