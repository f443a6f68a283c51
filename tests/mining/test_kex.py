import functools

import numpy as np
import pandas as pd
import pytest

from creek import CreekError, mining


def coins(rows, columns):
    return pd.DataFrame(
        np.random.default_rng(0).integers(2, size=(rows, len(columns))), None, [*columns]
    )


@pytest.fixture(scope="module")
def loans():
    """Simulated: each of a and b raises the odds of a bad loan."""
    frame = coins(3_000, "abn")
    chance = 1 / (1 + np.exp(1.5 - 2 * frame.a - frame.b))
    return frame.assign(
        loan=np.where(np.random.default_rng(1).random(3_000) < chance, "bad", "good")
    )


def test_a_consultation_composes_the_weights_of_the_rules_that_it_shows(loans):
    rules = mining.kex(loans, "loan")
    consultations = rules.consult(loans.head(20))
    for verdict in (verdict for consultation in consultations for verdict in consultation.verdicts):
        weights = [rule.weight for rule in verdict.rules]
        composed = functools.reduce(lambda x, y: x * y / (x * y + (1 - x) * (1 - y)), weights)
        assert verdict.weight == pytest.approx(composed)
    assert [c.verdicts[0].decision for c in consultations] == [*rules.predict(loans.head(20))]
    assert "a = 1" in str(rules.consult({"a": 1})[0])
    with pytest.raises(CreekError, match='no attribute "z"'):
        rules.consult({"a": 1, "z": 1})


def test_what_is_composed_for_a_rule_is_its_validity(loans):
    rules = mining.kex(loans, "loan")
    consulted = [{v.decision: v for v in c.verdicts} for c in rules.consult(loans.head(3_000))]
    for rule in rules:
        verdicts = (by_decision[rule.succedent.states[0]] for by_decision in consulted)
        composed = np.mean([v.probability for v in verdicts if rule in v.rules])
        assert composed == pytest.approx(rule.accuracy, abs=0.01)


def test_no_conjunction_or_copy_is_added_where_the_rules_compose_well(loans):
    rules = mining.kex(loans.assign(twin=loans.a), "loan")
    assert max(len(rule.antecedent) for rule in rules) == 1
    assert len(rules) == len(mining.kex(loans, "loan"))


def test_an_empty_row_gets_the_prior(loans):
    [consultation] = mining.kex(loans, "loan").consult([{"a": None}])
    shares = {verdict.decision: verdict.probability for verdict in consultation.verdicts}
    assert shares == pytest.approx(loans.loan.value_counts(normalize=True).to_dict(), abs=1e-3)


def test_parity_takes_conjunctions_as_long_as_it_is():
    frame = coins(600, "abcmn")
    frame["odd"] = (frame.a + frame.b + frame.c) % 2
    assert mining.kex(frame, "odd").confusion(frame).accuracy == 1
    assert mining.kex(frame, "odd", max_length=2).confusion(frame).accuracy < 0.6


def test_numbers_are_cut_where_the_decision_changes_and_ids_make_no_rules():
    rows = [{"id": f"r{n}", "heat": n / 2, "state": "ABC"[(n > 36) + (n > 58)]} for n in range(60)]
    rules = mining.kex(rows, "state")
    assert [*rules.predict([{"heat": 18.2}, {"heat": 18.3}])] == ["A", "B"]
    assert "id" not in {literal.attribute for rule in rules for literal in rule.antecedent}
    assert rules.to_frame().weight.between(0, 1, inclusive="neither").all()


def test_one_decision_is_always_given():
    assert [*mining.kex([{"a": 1, "d": "x"}, {"a": 2, "d": "x"}], "d").predict([{"a": 3}])] == ["x"]


@pytest.mark.parametrize("options", [{"alpha": 0}, {"max_length": 0}])
def test_impossible_options_are_refused(loans, options):
    with pytest.raises(CreekError, match="must be"):
        mining.kex(loans, "loan", **options)


def test_saved_rules_keep_their_weights(loans, tmp_path):
    rules = mining.kex(loans, "loan")
    rules.save(tmp_path / "rules.csv")
    assert [*pd.read_csv(tmp_path / "rules.csv").weight] == pytest.approx([r.weight for r in rules])
    with pytest.raises(CreekError, match="lose the weights"):
        rules.save(tmp_path / "rules.pl")


def test_a_large_table_is_weighed_on_a_sample_and_counted_whole(loans, monkeypatch):
    monkeypatch.setattr("creek.mining.kex_rules.SAMPLE", 1_000)
    rules = mining.kex(loans, "loan")
    assert {rule.a + rule.b + rule.c + rule.d for rule in rules} == {len(loans)}
    assert "if a = 1 then loan = bad" in [rule.text for rule in rules]
    assert [*rules] == [*mining.kex(loans[::-1], "loan")]
