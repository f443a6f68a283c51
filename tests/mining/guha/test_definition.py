import itertools
import math

import numpy as np
import pytest
from scipy import stats

from creek import mining
from creek.core.statistics import discoveries
from creek.mining.guha import conjunctions
from creek.mining.guha.missing import MODES, completed
from creek.mining.guha.quantifiers import Quantifier
from tests.mining.guha import definition
from tests.mining.guha.definition import PARAMETERS, sides, simulated

VALUES = {"site": "nsew", "age": "1234", "seal": "ab", "fault": "xyz"}


@pytest.fixture(autouse=True)
def _small_fragments(monkeypatch):
    monkeypatch.setattr(conjunctions, "_FRAGMENT_COUNTS", 100)


def assert_same(rules, expected):
    def key(rule):
        own = [literal for literal in rule.antecedent if literal not in rule.given]
        parts = own, (rule.succedent, *rule.also), rule.given
        return tuple(frozenset((x.attribute, frozenset(x.states)) for x in part) for part in parts)

    assert expected
    assert len(rules) == len(expected)
    assert set(map(key, rules)) == set(expected)
    for rule in rules:
        measure, tables = expected[key(rule)]
        assert rule.measure == pytest.approx(measure)
        assert (rule.a, rule.b, rule.c, rule.d) in tables


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("quantifier", PARAMETERS)
def test_each_quantifier_in_each_mode_for_missing_cells(quantifier, mode):
    frame = simulated(150, blanks=0.02, seed=3)
    frame.loc[:2, ["site", "seal", "fault"]] = None
    options = {"quantifier": quantifier, "missing": mode, **PARAMETERS[quantifier]}
    rules = mining.associations(frame, "fault", max_length=2, base=4, **options)
    parts = sides(VALUES, ["site", "age", "seal"], 2), sides(VALUES, ["fault"], 1), [()]
    assert_same(rules, definition.rules(frame, *parts, quantifier, mode, 4))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("kind", "negate", "expected"),
    [
        ("values", ["age"], "1 2 3 4 234 134 124 123"),
        ("only:1", [], "1"),
        ("subsets:2", [], "1 2 3 4 12 13 14 23 24 34"),
        ("intervals", [], "1 2 3 4 12 23 34 123 234"),
        ("intervals:2", ["age"], "1 2 3 4 12 23 34 14 234 134 124 123"),
        ("cuts", [], "1 12 123 4 34 234"),
        ("left-cuts:2", [], "1 12"),
        ("right-cuts", [], "4 34 234"),
    ],
)
def test_each_kind_of_literal_on_either_side(kind, negate, expected, mode):
    frame, literals = simulated(blanks=0.05)[["age", "seal"]], VALUES | {"age": expected.split()}
    options = {"literals": {"age": kind}, "negate": negate, "missing": mode}
    rules = mining.associations(frame, confidence=0.6, base=3, **options)
    parts = sides(literals, frame, 1), sides(literals, frame, 1), [()]
    assert_same(rules, definition.rules(frame, *parts, "implication", mode, 3))


@pytest.mark.parametrize(("mode", "blanks"), [("secured", 0), *((mode, 0.04) for mode in MODES)])
def test_conditions_and_succedents_of_several_literals(mode, blanks):
    frame, names = simulated(blanks=blanks), ["site", "age", "fault"]
    shape = {"antecedent": names, "condition": ["seal", "site"], "max_length": 1, "base": 4}
    options = {"max_succedent": 2, "max_condition": 2, "quantifier": "equivalence"}
    rules = mining.associations(frame, names, missing=mode, confidence=0.65, **shape, **options)
    parts = sides(VALUES, names, 1), sides(VALUES, names, 2), sides(VALUES, ["seal", "site"], 2)
    assert any(rule.also for rule in rules)
    assert_same(rules, definition.rules(frame, *parts, "equivalence", mode, 4))


def test_long_antecedents_for_every_succedent():
    frame = simulated(130)
    rules = mining.associations(frame, max_length=9, confidence=0.6, base=2)
    parts = sides(VALUES, frame, 3), sides(VALUES, frame, 1), [()]
    assert_same(rules, definition.rules(frame, *parts, "implication", "delete", 2))


@pytest.mark.parametrize("quantifier", PARAMETERS)
def test_no_completion_is_worse_than_the_secured_or_better_than_the_optimistic(quantifier):
    chosen = Quantifier.of(quantifier, PARAMETERS[quantifier])
    cells = list(itertools.product([True, None, False], repeat=2))
    bounds = [1, 0, 0, 0, 0, 0, 0, 0, 0], [9, 2, 7, 2, 6, 2, 7, 2, 14]
    for counts in np.random.default_rng(0).integers(*bounds, (25, 9)):
        pairs = [cell for cell, count in zip(cells, counts, strict=True) for _ in range(count)]
        merits = [definition.merit(quantifier, *t) for t in definition.completions(pairs)]
        nested = counts.reshape(3, 3, 1).cumsum(axis=0).cumsum(axis=1)
        for mode, extreme in (("secured", min), ("optimistic", max)):
            table = completed(nested, chosen, mode)[:, 0].tolist()
            assert definition.merit(quantifier, *table) == pytest.approx(extreme(merits))


def holds(name, table, **parameters):
    quantifier, tables = Quantifier.of(name, parameters), np.array([table]).T
    return quantifier.holds(tables, quantifier.merit(tables)).item()


@pytest.mark.parametrize(
    ("name", "table", "parameter", "value", "stricter"),
    [
        ("implication", (55, 45, 0, 0), "confidence", 0.55, math.nextafter(0.55, 1)),
        ("implication", (5, 1, 0, 0), "confidence", 5 / 6, 0.83333333334),
        ("double-implication", (950, 30, 20, 69_000), "confidence", 0.95, 0.950000000001),
        ("equivalence", (3, 2, 1, 4), "confidence", 0.7, 0.700000000001),
        ("above-average", (57, 43, 43, 57), "margin", 0.14, 0.140000000001),
        ("below-average", (5, 45, 45, 5), "margin", 0.8, 0.800000000001),
        ("fisher", (3, 0, 0, 3), "alpha", 0.05, 0.0499999),
    ],
)
def test_a_rule_exactly_on_a_threshold_holds(name, table, parameter, value, stricter):
    assert holds(name, table, **{parameter: value})
    assert not holds(name, table, **{parameter: stricter})


@pytest.mark.parametrize("table", [(8, 2, 1, 5), (3, 0, 4, 9), (260, 740, 22_000, 77_000)])
def test_p_values_are_scipys(table):
    (a, b, c, d), square = table, np.reshape(table, (2, 2))

    def p(name, table=table):
        return np.exp(Quantifier.of(name, {}).log_p(np.array([table]).T)).item()

    def about(result):
        return pytest.approx(result.pvalue, rel=1e-8)

    assert p("fisher") == about(stats.fisher_exact(square, "greater"))
    assert p("below-average", (b, a, d, c)) == about(stats.fisher_exact(square[:, ::-1], "less"))
    assert p("chi-square") == about(stats.chi2_contingency(square, correction=False))
    assert p("critical-implication") == about(stats.binomtest(a, a + b, 0.9, "greater"))


def test_the_false_discovery_control_is_scipys():
    p = np.random.default_rng(0).random(200) ** 8
    expected = stats.false_discovery_control([*p, *[1] * 300], method="by")[:200] <= 0.05
    assert 0 < expected.sum() < 200
    assert (discoveries(p, 0.05, 500) == expected).all()
