import itertools
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from creek import CreekError, mining
from creek.core import progress
from creek.core.errors import LimitError
from creek.mining.guha import cedents, conjunctions, search
from tests.mining.guha.definition import simulated

FRAME = simulated(400)
TASK = {"confidence": 0.6, "base": 3}


@pytest.fixture(scope="module")
def every():
    return mining.associations(FRAME, "fault", **TASK)


@pytest.fixture
def _small_fragments(monkeypatch):
    monkeypatch.setattr(conjunctions, "_FRAGMENT_COUNTS", 4)


def test_a_row_with_a_missing_cell_is_left_out_of_the_table():
    rows = [("a", "p", "x")] * 3 + [("a", "p", None), ("b", None, "x"), ("b", "q", "y")]
    rules = mining.associations(pd.DataFrame(rows, columns=[*"uvw"]), "w", base=3)
    tables = {rule.condition: (rule.a, rule.b, rule.c, rule.d) for rule in rules}
    assert tables == {"u = a": (3, 0, 1, 1), "v = p": (3, 0, 0, 1), "u = a and v = p": (3, 0, 0, 1)}


def test_rules_predict_in_the_users_own_values():
    frame = pd.DataFrame({"code": [f"c{n}" for n in range(30)] * 5, "class": [*range(30)] * 5})
    assert (mining.associations(frame, ["CLASS"]).predict(frame) == frame["class"]).all()


def test_a_measurement_is_put_in_bins_and_a_set_gives_its_members():
    rows = [{"depth": n / 7, "signs": {"rust", "pit" if n < 20 else "dent"}} for n in range(100)]
    texts = [rule.text for rule in mining.associations(pd.DataFrame(rows), "depth")]
    assert texts[0].startswith("if signs has pit then depth < 2.857")
    assert not any("lacks" in text for text in texts)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"succedent": "fault", "quantifier": "below-average"},
        {"succedent": "fault", "literals": {"fault": "subsets"}},
    ],
)
def test_rules_that_make_no_decision_refuse_to_predict(options):
    rules = mining.associations(FRAME, base=2, **options)
    assert len(rules.to_frame()) == len(rules.to_dict()["rules"]) > 0
    with pytest.raises(CreekError, match="no decision"):
        rules.predict(FRAME)


@pytest.mark.parametrize("options", [{}, {"condition": "seal"}, {"succedent": "fault"}])
def test_a_task_in_which_nothing_holds_gives_no_rules(options):
    rules = mining.associations(FRAME, base=1_000, **options)
    assert rules.complete
    assert rules.to_frame().empty
    assert str(rules).startswith("0 rules")


@pytest.mark.usefixtures("_small_fragments")
@pytest.mark.parametrize("top", [1, 3, 20])
def test_the_top_rules_are_the_first_of_all_and_say_that_they_were_cut(every, top):
    rules = mining.associations(FRAME, "fault", top=top, **TASK)
    assert rules.rules == every.rules[:top]
    assert rules.notes == (f"Cut to the top {top}: more rules hold.",)
    assert mining.associations(FRAME, "fault", top=len(every), **TASK).notes == ()


def test_a_rising_threshold_spares_work():
    def verified(**options):
        totals = {}
        with progress.listening(lambda task, _, total: totals.update({task: total})):
            mining.associations(FRAME.assign(copy=FRAME["fault"]), "fault", **TASK, **options)
        return totals.get("verifying antecedents of length 3", 0)

    assert verified(top=2) < verified() / 10


def test_too_many_rules_are_refused_unless_they_may_be_cut(monkeypatch):
    monkeypatch.setattr(search, "MAX_RESULTS", 10)
    with pytest.raises(LimitError, match="refused: more than 10 rules hold.*`top`"):
        mining.associations(FRAME, **TASK)
    assert len(mining.associations(FRAME, top=10, **TASK)) == 10


@pytest.mark.parametrize(
    ("module", "limit"),
    [(search, "MAX_PREFIXES"), (cedents, "MAX_BITS"), (cedents, "MAX_LITERALS")],
)
def test_a_task_past_a_limit_is_refused(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 3)
    with pytest.raises(LimitError, match="refused"):
        mining.associations(FRAME, **TASK)


def test_ctrl_c_keeps_the_shorter_rules(every):
    def interrupt(task, *_):
        if task.endswith("length 2"):
            raise KeyboardInterrupt

    with progress.listening(interrupt):
        rules = mining.associations(FRAME, "fault", **TASK)
    assert not rules.complete
    assert rules.notes == ("Stopped by Ctrl-C: rules of length 2 or more may be missing.",)
    assert {rule for rule in every if len(rule.antecedent) == 1} < set(rules) < set(every)


@pytest.mark.usefixtures("_small_fragments")
def test_a_time_limit_leaves_the_rules_of_important_columns():
    rules = mining.associations(FRAME, "fault", important="age", time_limit=1e-9, confidence=0.3)
    assert not rules.complete
    assert {x.attribute for rule in rules for x in rule.antecedent} == {"age"}


def test_the_false_discovery_control_drops_chance_and_keeps_what_is_real():
    noise = pd.DataFrame(np.random.default_rng(0).integers(0, 3, (300, 8)))
    assert len(mining.associations(noise, 0, quantifier="fisher")) > 20
    assert len(mining.associations(noise, 0, quantifier="fisher", fdr=0.05)) == 0
    real = mining.associations(FRAME, "fault", fdr=0.05, **TASK)
    assert mining.associations(FRAME, "fault", fdr=0.05, top=5, **TASK).rules == real.rules[:5]
    assert len(real) > 5


def test_redundant_rules_are_folded_in_the_view_only(every):
    def redundant(rule):
        alike = (r for r in every if r.succedent == rule.succedent and r.measure >= rule.measure)
        return any(set(r.antecedent) < set(rule.antecedent) for r in alike)

    essential = list(itertools.filterfalse(redundant, every))
    assert list(every.folded()) == essential
    assert len(essential) < len(every) == len(every.to_frame()) == len(every.lines()) - 1
    assert str(every).splitlines()[:-1] == list(map(str, essential[:40]))


def test_of_two_equal_rules_the_narrower_is_folded():
    frame = pd.DataFrame({"age": [1] * 5 + [2] + [3] * 5, "fault": [*"xxxxx", None, *"yyyyy"]})
    rules = mining.associations(frame, "fault", literals={"age": "cuts"})
    assert len(rules) == 4
    assert [rule.antecedent[0].states for rule in rules.folded()] == [("1", "2"), ("2", "3")]


def test_the_lattice_joins_each_rule_to_those_that_it_refines(tmp_path):
    rows = [("<b>", "p", "x")] * 9 + [("<b>", "q", "y"), ("c", "p", "y")]
    rules = mining.associations(pd.DataFrame(rows, columns=[*"uvw"]), "w")
    rules.draw(tmp_path / "rules.dot")
    rules.draw(tmp_path / "rules.svg")
    lines = (tmp_path / "rules.dot").read_text().splitlines()
    arcs = {line.split(" [")[0].strip() for line in lines if "->" in line}
    assert arcs == {"n3 -> n1", "n3 -> n2", "n1 -> n0", "n2 -> n0"}
    assert "u = <b>" in "".join(ElementTree.parse(tmp_path / "rules.svg").getroot().itertext())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"succedent": ["falt"]}, 'Did you mean "fault"'),
        ({"quantifier": "fischer"}, 'Did you mean "fisher"'),
        ({"quantifier": "fisher", "confidence": 0.9}, "Leave out confidence"),
        ({"confidence": 90}, "at most 1"),
        ({"base": 0.05}, "whole number"),
        ({"max_length": 0}, "1 or more"),
        ({"literals": {"site": "intervals"}}, "no order"),
        ({"literals": {"age": "cuts:x"}}, "cannot read"),
        ({"condition": [*FRAME]}, "every column"),
        ({"fdr": 0.05, "missing": "optimistic"}, "observed"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(CreekError, match=message):
        mining.associations(FRAME, **options)
