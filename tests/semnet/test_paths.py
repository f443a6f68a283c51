import math
import random

import networkx as nx
import pytest

from creek.semnet.net import Net
from creek.semnet.paths import MAX_LINKS, MIN_STRENGTH, activate, independent, parallel_strength

BYSTANDERS = [(f"x{i}", "part-of", "y", 0.5) for i in range(20)]


def strength(statements, first, second):
    routes = activate(Net.of([*statements, *BYSTANDERS]), first).get(second, [])
    return parallel_strength(route.strength for route in independent(routes))


def causes(*triples):
    return [(cause, "causes", effect, s) for cause, effect, s in triples]


def test_paths_that_share_no_relation_combine():
    net = causes(("a", "b", 0.9), ("b", "d", 0.9), ("a", "c", 0.8), ("c", "d", 0.8))
    assert strength(net, "a", "d") == strength(net, "d", "a") == pytest.approx(0.9316)


def test_paths_that_share_a_relation_count_once():
    net = causes(("s", "a", 0.5), ("a", "d", 0.9), ("a", "c", 0.8), ("c", "d", 0.8))
    assert strength(net, "s", "d") == pytest.approx(0.45)


def test_a_shared_cause_or_effect_explains_but_a_zigzag_does_not():
    net = causes(("c", "a", 0.9), ("c", "b", 0.8), ("d", "b", 0.9))
    assert strength(net, "a", "b") == pytest.approx(0.72)
    assert strength(net, "c", "d") == pytest.approx(0.72)
    assert strength(net, "a", "d") == 0


def test_indicates_runs_against_causes():
    net = [("smoke", "indicates", "fire", 0.5), *causes(("spark", "fire", 0.8))]
    assert strength(net, "spark", "smoke") == pytest.approx(0.4)


def test_a_cause_is_inherited():
    net = [("pitting", "subclass-of", "corrosion", 1), *causes(("corrosion", "leak", 0.7))]
    assert strength(net, "pitting", "leak") == pytest.approx(0.7)


def test_a_class_explains_less_the_wider_it_is():
    def siblings(count):
        return strength([(f"m{i}", "subclass-of", "c", 0.9) for i in range(count)], "m0", "m1")

    assert siblings(2) == pytest.approx(0.81)
    assert siblings(2) > siblings(4) > siblings(10) > siblings(40) == 0


def test_a_root_that_everything_shares_explains_nothing():
    net = Net.of([(name, "subclass-of", "thing", 1) for name in "abc"])
    assert set(activate(net, "a")) == {"thing"}


@pytest.mark.parametrize("relation", ["has-subclass", "tested-by"])
def test_a_shared_member_or_test_explains_nothing(relation):
    assert strength([("a", relation, "t", 0.9), ("b", relation, "t", 0.9)], "a", "b") == 0


def test_concepts_that_exclude_each_other_are_not_alike():
    net = [*causes(("c", "a", 0.9), ("c", "b", 0.9)), ("a", "excludes", "b", 1)]
    assert strength(net, "a", "b") == strength(net, "b", "a") == 0


@pytest.mark.parametrize("seed", range(25))
def test_the_best_causal_path_equals_brute_force(seed):
    rng = random.Random(seed)
    graph = nx.gnm_random_graph(9, 13, seed=seed)
    arcs = {
        tuple(rng.sample([str(a), str(b)], 2)): round(rng.uniform(0.4, 1), 3)
        for a, b in graph.edges
    }
    net = Net.of(causes(*((a, b, s) for (a, b), s in arcs.items())))
    start, undirected = next(iter(arcs))[0], nx.Graph(list(arcs))
    expected = {}
    for end in set(undirected) - {start}:
        for path in nx.all_simple_edge_paths(undirected, start, end, MAX_LINKS):
            forward = [edge in arcs for edge in path]
            turns = sum(forward[i] != forward[i - 1] for i in range(1, len(path)))
            product = math.prod(arcs.get(edge) or arcs[edge[::-1]] for edge in path)
            if turns <= 1 and product >= MIN_STRENGTH:
                expected[end] = max(expected.get(end, 0), product)
    found = {end: max(r.strength for r in routes) for end, routes in activate(net, start).items()}
    assert found == pytest.approx(expected)


def test_a_dense_net_with_cycles_is_searched_in_bounded_time():
    names = [f"c{i}" for i in range(40)]
    net = Net.of(causes(*((a, b, 1) for a in names for b in names if a != b)))
    assert set(activate(net, "c0")) == set(names[1:])
