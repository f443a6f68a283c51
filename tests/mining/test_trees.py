import threading

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.tree import DecisionTreeClassifier

from creek import CreekError, mining
from creek.core import progress
from creek.mining.decision_tree import Tree
from creek.mining.discretisation import fine
from creek.mining.options import TreeOptions


def mixed(rows, seed):
    """Simulated symbols, numbers, dates and blanks, with a noisy decision."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({"size": random.normal(size=rows), "legs": random.integers(5, size=rows)})
    frame["kind"] = random.choice([*"abcd"], rows)
    frame["day"] = pd.Timestamp("2020") + pd.to_timedelta(random.integers(90, size=rows), "D")
    decision = (frame["size"] > 0.3) * 1 + (frame.kind == "a") + (random.random(rows) < 0.1)
    return frame.mask(random.random(frame.shape) < 0.1).assign(d=decision)


@pytest.mark.parametrize("price", [0, 8])
def test_the_rules_decide_as_the_tree_does_and_one_matches_each_row(price):
    train, test = mixed(700, 0), mixed(500, 1)
    table = fine(train, TreeOptions("d"), "n/a")
    tree, rules = (
        Tree.grown(table, seed=0).pruned(price),
        mining.tree_rules(train, "d", price=price),
    )
    known, new = (
        np.transpose([feature.of(codes[feature.position]) for feature in tree.features])
        for codes in (table.codes, table.coding.encode(test))
    )
    oracle = clone(tree.model).set_params(ccp_alpha=price / len(train)).fit(known, table.decisions)
    assert len(rules) == oracle.get_n_leaves()
    assert [*rules.predict(test)] == [*oracle.predict(new)]
    assert [*tree.predict(table.coding.encode(test))] == [*oracle.predict(new)]
    assert {*map(len, rules.matching(test))} == {1}


def test_on_plain_numbers_the_leaves_are_those_of_scikit_learn():
    frame = mixed(300, 0).dropna()[["size", "d"]]
    tree = DecisionTreeClassifier(criterion="entropy", ccp_alpha=4 / len(frame))
    tree.fit(frame[["size"]], frame.d)
    rules = mining.tree_rules(frame, "d", price=4)
    assert len(rules) == tree.get_n_leaves()
    new = mixed(500, 1).dropna()[["size"]]
    assert [*rules.predict(new)] == [*tree.predict(new)]


def test_held_out_rows_prune_the_noise_away():
    frame = mixed(600, 0)
    assert len(mining.tree_rules(frame, "d")) < 15 < len(mining.tree_rules(frame, "d", price=0))


def test_growing_can_be_stopped_while_scikit_learn_is_at_work(monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(DecisionTreeClassifier, "fit", lambda *_: released.wait())

    def stop(task, *_):
        if task == "growing the tree":
            raise KeyboardInterrupt

    with progress.listening(stop), pytest.raises(KeyboardInterrupt):
        mining.tree_rules(mixed(50, 0), "d", price=1)
    released.set()


def test_many_rare_decisions_draw_no_warning_from_scikit_learn(recwarn):
    assert mining.tree_rules(mixed(40, 0).assign(d=[f"d{n % 30}" for n in range(40)]), "d")
    assert not recwarn


def test_a_negative_price_is_refused():
    with pytest.raises(CreekError, match="0 or more"):
        mining.tree_rules(mixed(10, 0), "d", price=-1)
