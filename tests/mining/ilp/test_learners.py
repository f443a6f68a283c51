from functools import partial
from itertools import combinations_with_replacement, product

import pytest

from creek import mining
from creek.core.errors import CreekError, LimitError
from creek.mining import ilp
from creek.mining.ilp import golem
from creek.mining.ilp.clauses import subsumes
from creek.mining.ilp.coverage import closure
from creek.mining.ilp.facts import Facts
from tests.mining.ilp.units import KEYS, units

MODELS = {2: "P(X, Y) :- Q(X), R(Y, X)", 1: "P(T) :- Q(T, C), R(C, #), S(C, #)"}
LEARNERS = [mining.foil, mining.rlgg, mining.linus, partial(mining.linus, learner="rough"), None]


@pytest.mark.parametrize("learn", LEARNERS)
def test_every_learner_finds_daughter(learn, family):
    learn = learn or partial(mining.rule_models, models=MODELS[2])
    (found,) = learn(family, target="daughter")
    textbook = ilp.parse("daughter(X, Y) :- female(X), parent(Y, X)")
    assert subsumes(found.clause, textbook)
    assert subsumes(textbook, found.clause)


@pytest.mark.parametrize("learn", LEARNERS)
def test_every_learner_finds_the_short_closed_car(learn, trains):
    learn = learn or partial(mining.rule_models, models=MODELS[1])
    theory = learn(trains, main="trains", key="train", decision="direction")
    assert "cars_length(B, short)" in theory.clauses[0].text
    assert "cars_roof(B, closed)" in theory.clauses[0].text
    assert theory.predict(trains).tolist() == trains["trains"].direction.tolist()


def test_features_of_new_tables_are_what_they_say():
    found, new = ilp.features(units(80, seed=0), **KEYS), units(50, seed=1)
    both = new["events"].query("kind == 'p' and shift == 'x'").unit
    column = found.table(new)["has_events(A, B), events_kind(B, p), events_shift(B, x)"]
    assert column.tolist() == new["units"].unit.isin(both).tolist()


def test_the_lgg_subsumes_both_clauses_and_keeps_what_is_linked_later():
    first, second = ilp.parse("p(a) :- r(b), q(a, b), s(a)"), ilp.parse("p(c) :- r(d), q(c, d)")
    general = ilp.lgg(first, second)
    assert str(general) == "p(A) :- r(B), q(A, B)."
    assert subsumes(general, first)
    assert subsumes(general, second)


def test_an_lgg_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(golem, "MAX_LITERALS", 3)
    with pytest.raises(LimitError, match="Lower the depth"):
        mining.rlgg(units(30, seed=0), **KEYS)


def test_a_model_that_nothing_fits_is_an_error(family):
    with pytest.raises(CreekError, match="no predicates fit"):
        mining.rule_models(family, "P(X, Y) :- Q(X, Y, Z)", target="daughter")


def test_an_invented_predicate_changes_nothing_that_follows():
    facts = Facts().add({"f": [(*p,) for p in ("ab", "bc", "ad")], "m": [("d", "e"), ("e", "g")]})
    given = [*map(ilp.parse, ["g(X, Z) :- f(X, Y), f(Y, Z)", "g(Z, X) :- f(Z, Y), m(Y, X)"])]
    for clauses in given, ilp.intra_construct(*given, "parent"):
        assert {a.args for a in closure(facts, clauses).atoms("g")} == {("a", "c"), ("a", "e")}


def test_absorption_does_not_hide_a_variable_that_is_still_needed():
    with pytest.raises(CreekError, match="no separable part"):
        ilp.absorb("g(X, Z) :- f(X, Y), f(Y, Z)", by="father(A) :- f(A, B), f(B, C)")


def test_warmr_finds_each_frequent_query_once_and_counts_keys():
    tables = units(40, seed=0)
    events = tables["events"][["unit", "kind", "shift"]]
    given = {"units": tables["units"][["unit"]], "events": events}
    found = mining.warmr(given, main="units", key="unit", frequency=0.3, confidence=0.6)

    tests = [f"kind == '{v}'" for v in "pqr"] + [f"shift == '{v}'" for v in "xy"]
    holders = {test: {*events.query(test).unit} for test in tests}
    # One test; two on any events; two on the same event; and any event at all.
    expected = [holders[a] & holders[b] for a, b in combinations_with_replacement(tests, 2)]
    expected += [{*events.query(f"{a} and {b}").unit} for a, b in product(tests[:3], tests[3:])]
    supports = sorted(len(keys) for keys in [*expected, {*events.unit}] if len(keys) >= 12)
    assert sorted(query.support for query in found.queries) == supports

    p, x = holders[tests[0]], holders[tests[3]]
    text = "units(A), has_events(A, B), events_kind(B, p) ~> has_events(A, C), events_shift(C, x)."
    (rule,) = (rule for rule in found.rules if rule.text == text)
    assert (rule.support, rule.confidence) == (len(p & x), len(p & x) / len(p))
    assert min(rule.confidence for rule in found.rules) >= 0.6
