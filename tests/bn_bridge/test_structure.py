import itertools
import math

import numpy as np
import pandas as pd
import pytest
from pgmpy.base import DAG
from pgmpy.structure_score import AIC, BIC, K2, BDeu

from creek import CreekError
from creek.bn_bridge import Prior, equivalence_class, fit, search, structure_score, tree_augmented
from creek.bn_bridge.scores import SCORES, Scorer
from creek.core.errors import LimitError
from creek.warehouse.coded import CodedTable
from tests.bn_bridge.networks import blanked, distance, published, random_network, variable


def learned(table, **options):
    return fit(table, search(table, **options))


@pytest.mark.parametrize(
    ("score", "oracle"), [("bic", BIC), ("aic", AIC), ("bdeu", BDeu), ("k2", K2)]
)
def test_scores_equal_pgmpys(score, oracle):
    # pgmpy's K2 rewards combinations of parents that no row has, so here all occur.
    network = random_network(1, fewest_states=2)
    table = network.sample(20_000)
    theirs = oracle(pd.DataFrame(table.codes.T, columns=network.names).astype(str))
    expected = theirs.score(network.to_pgmpy())
    assert structure_score(table, network.parents, score) == pytest.approx(expected, abs=1e-6)


def test_mdl_is_bic_less_the_cost_of_naming_each_parent():
    network = random_network(1)
    table = network.sample(100)
    bic, mdl = (structure_score(table, network.parents, score) for score in ("bic", "mdl"))
    assert bic - mdl == pytest.approx(len(network.edges) * math.log(7))


@pytest.mark.parametrize("score", SCORES)
@pytest.mark.parametrize("unknown", [0, 0.2, 0.6])
def test_counting_many_candidates_at_once_changes_no_gain(score, unknown):
    table = blanked(random_network(2, count=9).sample(500), unknown)
    scorer, others = Scorer(table, score), np.arange(3, 9)
    gains = [scorer.gain(0, [2, 1, other]) for other in others]
    assert scorer.gains(0, [2, 1], others) == pytest.approx(gains)


@pytest.mark.parametrize("seed", range(6))
def test_search_finds_the_best_of_all_structures(seed):
    table = random_network(seed, count=5, fewest_states=2).sample(2_000)
    scorer = Scorer(table)
    subsets = [s for size in range(5) for s in itertools.combinations(range(5), size)]
    scores = [{s: scorer.score(v, s) for s in subsets if v not in s} for v in range(5)]
    best = max(
        sum(
            max(score for s, score in scores[v].items() if set(s) <= set(order[:place]))
            for place, v in enumerate(order)
        )
        for order in itertools.permutations(range(5))
    )
    assert structure_score(table, search(table)) == pytest.approx(best)


def test_alarm_is_recovered_from_shuffled_columns():
    alarm = published("alarm")
    table = alarm.sample(10_000).select(np.random.default_rng(0).permutation(37))
    assert distance(alarm, learned(table, score="sparse")) <= 5


def test_the_order_of_rows_does_not_matter_and_parents_come_strongest_first():
    table = blanked(published("alarm").sample(1_000), 0.1)
    parents, scorer = search(table, restarts=1), Scorer(table)
    assert search(table.take(np.arange(1_000)[::-1]), restarts=1) == parents
    for child, some in enumerate(parents):
        without = [scorer.gain(child, [v for v in some if v != gone]) for gone in some]
        assert without == sorted(without)


@pytest.mark.parametrize("score", ["bic", "sparse"])
def test_the_expert_decides_on_few_rows_and_the_data_on_many(score):
    alarm = published("alarm")
    false = {("HYPOVOLEMIA", "FIO2"), ("DISCONNECT", "HISTORY"), ("KINKEDTUBE", "BP")}
    prior = Prior(dict.fromkeys([*alarm.edges, *false], 0.7))
    few, many = (learned(alarm.sample(n), score=score, prior=prior).edges for n in (50, 10_000))
    assert len(prior.arcs.keys() & few) >= 44
    assert not false & set(many)


@pytest.mark.parametrize("seed", range(8))
def test_limits_always_hold(seed):
    network = random_network(seed, count=8, fewest_states=2)
    forbidden = [arc for arc in network.edges[:3] if arc != ("v0", "v7")]
    prior = Prior(required=[("V0", "v7")], forbidden=forbidden, order=[["v1", "v2"], "v3", ["v4"]])
    found = learned(network.sample(1_000), prior=prior)
    assert ("v0", "v7") in found.edges
    assert not set(forbidden) & set(found.edges)
    model = found.to_pgmpy()
    assert not model.get_ancestors(["v1", "v2"]) & {"v3", "v4"}
    assert "v4" not in model.get_ancestors(["v3"])


@pytest.mark.parametrize(
    ("prior", "message"),
    [
        (Prior(required=[("v0", "v1")], forbidden=[("v0", "v1")]), "both required and forbidden"),
        (Prior(required=[("v0", "v1"), ("v1", "v0")]), "cycle: v0 -> v1 -> v0"),
        (Prior(required=[("v0", "v1"), ("v1", "v2")], order=["v2", "v0"]), "cycle"),
        (Prior(order=["v0", "v1", "v0"]), "two tiers"),
        (Prior({("v0", "v1"): 0}), "belief"),
        (Prior({("v0", "w1"): 1}), 'no variable "w1"'),
    ],
)
def test_a_prior_that_cannot_hold_is_refused(prior, message):
    with pytest.raises(CreekError, match=message):
        search(random_network(0).sample(10), prior=prior)


def test_the_junction_tree_keeps_within_its_bound():
    table = published("alarm").sample(3_000)
    free, bound = learned(table, restarts=0), learned(table, restarts=0, max_cells=600)
    assert bound.tree.cells <= 600 < free.tree.cells
    assert len(bound.edges) > 30
    with pytest.raises(LimitError, match="required"):
        search(table, prior=Prior(required=published("alarm").edges), max_cells=600)


def test_a_table_wider_than_the_list_of_candidates():
    network = random_network(0, count=100, fewest_states=2)
    found, true = (
        set(map(frozenset, some.edges))
        for some in (learned(network.sample(3_000), score="sparse", restarts=0), network)
    )
    assert len(found & true) > 0.8 * max(len(true), len(found))


def test_no_rows_give_no_arcs():
    table = random_network(0).sample(0)
    assert search(table) == ((),) * 7
    assert tree_augmented(table, 0) == ((),) + ((0,),) * 6


@pytest.mark.parametrize("unknown", [0, 0.3])
def test_the_augmented_tree_links_what_depends_and_not_what_has_many_states(unknown):
    random = np.random.default_rng(0)
    root, noise = random.integers(3, size=1_500), random.integers(40, size=1_500)
    a = np.where(random.random(1_500) < 0.5, root, random.integers(3, size=1_500))
    b = np.where(random.random(1_500) < 0.7, a, random.integers(3, size=1_500))
    variables = variable("a", 3), variable("root", 3), variable("noise", 40), variable("b", 3)
    table = CodedTable(variables, np.array([a, root, noise, b], np.int16))
    assert tree_augmented(blanked(table, unknown), 1) == ((1,), (), (1,), (1, 0))


@pytest.mark.parametrize("seed", range(25))
def test_compelled_arcs_are_those_that_every_equivalent_order_shares(seed):
    network = random_network(seed, count=6)

    def colliders(arcs):
        linked = set(map(frozenset, arcs))
        pairs = itertools.permutations(arcs, 2)
        return {(a, b, c) for (a, c), (b, d) in pairs if c == d and {a, b} not in linked}

    shared = set(network.edges)
    for order in itertools.permutations(network.names):
        arcs = {tuple(sorted(arc, key=order.index)) for arc in network.edges}
        if colliders(arcs) == colliders(network.edges):
            shared &= arcs
    links = equivalence_class(network).links
    assert {(link.parent, link.child) for link in links if link.compelled} == shared


def test_alarms_class_is_pgmpys():
    found = equivalence_class(published("alarm")).to_frame()
    compelled = set(zip(found.parent[found.compelled], found.child[found.compelled], strict=True))
    assert compelled == DAG(published("alarm").edges).to_pdag().directed_edges


def test_distance_counts_each_pair_once():
    table = random_network(0, count=3).sample(0)
    chain, fork, collider, empty = (
        fit(table, parents)
        for parents in ([(), (0,), (1,)], [(1,), (), (1,)], [(), (0, 2), ()], [(), (), ()])
    )
    assert [distance(chain, other) for other in (fork, collider, empty)] == [0, 2, 2]
