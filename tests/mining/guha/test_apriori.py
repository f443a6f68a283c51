from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from creek import CreekError, mining
from creek.core.errors import LimitError
from creek.mining.guha import conjunctions
from tests.mining.guha.definition import simulated

TICKS = pd.DataFrame(
    np.random.default_rng(0).random((100, 6)) < [0.8, 0.7, 0.6, 0.5, 0.3, 0.02], columns=[*"abcdef"]
).assign(g=np.arange(100) < 7)
BASKETS = [[*TICKS.columns[row]] for row in TICKS.to_numpy()]


def counted(baskets, least):
    parts = (part for basket in baskets for n in range(1, 5) for part in combinations(basket, n))
    return {part: n for part, n in Counter(map(frozenset, parts)).items() if n >= least}


def found(source, **options):
    return {
        frozenset(s.items): s.count for s in mining.itemsets(source, 0.07, max_length=4, **options)
    }


def test_every_shape_of_baskets_gives_the_same_itemsets():
    expected = counted(BASKETS, 7)
    assert expected[frozenset("g")] == 7  # In floats, 0.07 * 100 is above 7.
    frame = pd.DataFrame({"order": range(100), "part": BASKETS})
    assert found([basket * 2 for basket in BASKETS]) == expected
    assert found(TICKS) == found(TICKS.astype(int)) == expected
    assert found(frame, item="part") == expected
    assert found(frame.explode("part"), basket="order", item="part") == expected


def test_the_items_of_a_table_are_its_known_cells():
    frame = simulated(100, blanks=0.1).drop(columns="age")
    baskets = [[f"{k} = {v}" for k, v in row.dropna().items()] for _, row in frame.iterrows()]
    assert found(frame) == counted(baskets, 7)


def test_rules_part_each_itemset_in_every_way():
    counts = counted(BASKETS, 7)
    expected = {
        (part, whole - part): (n, counts[part] - n, counts[whole - part] - n)
        for whole, n in counts.items()
        for part in counts
        if part < whole and Fraction(n, counts[part]) >= Fraction(1, 2)
    }

    def items(literals):
        return frozenset(literal.variable.member for literal in literals)

    itemsets = mining.itemsets(BASKETS, 0.07, max_length=4)
    rules = itemsets.rules(0.5)
    own = {(items(r.antecedent), items([r.succedent, *r.also])): (r.a, r.b, r.c) for r in rules}
    assert own == expected
    assert any(rule.also for rule in rules)
    assert itemsets.rules(0.5, top=4).rules == rules.rules[:4]
    assert "Cut to the top 4" in str(itemsets.rules(0.5, top=4))


def test_no_frequent_item_gives_no_itemsets():
    itemsets = mining.itemsets([["a"], ["b"]], 1)
    assert len(itemsets) == len(itemsets.rules()) == 0


def test_too_many_itemsets_are_refused(monkeypatch):
    monkeypatch.setattr(conjunctions, "MAX_RESULTS", 10)
    with pytest.raises(LimitError, match="more than 10 itemsets. Raise `support`"):
        mining.itemsets(BASKETS)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (BASKETS, {"support": 5}, "at most 1"),
        ([], {}, "no baskets"),
        (TICKS, {"basket": "a"}, "with item"),
        ([{"o": 1, "p": "a"}, {"o": None, "p": "b"}], {"basket": "o", "item": "p"}, "row 2"),
    ],
)
def test_bad_input_is_named(source, options, message):
    with pytest.raises(CreekError, match=message):
        mining.itemsets(source, **options)
