import itertools

import numpy as np
import pytest

import creek
from creek.bn_bridge import results
from creek.bn_bridge.diagram import CARD, WIDTH, diagram
from creek.bn_bridge.network import Network
from creek.warehouse.coded import Variable


def network_of(parents):
    variables = [Variable(f"v{i}", ("no", "yes")) for i in range(len(parents))]
    return Network(variables, parents, [np.full((2,) * (len(p) + 1), 0.5) for p in parents])


@pytest.mark.parametrize("count", [1, 2, 30, 200])
def test_cards_fit_the_width_and_never_overlap(count):
    random = np.random.default_rng(count)
    parents = [random.permutation(i)[: random.integers(3)] for i in range(count)]
    network = network_of(parents)
    laid = diagram(network, network.names, network.names[-1])
    assert sorted(laid.arcs) == sorted(network.edges)
    places = np.array([*laid.places.values()])
    assert len(places) == count
    assert (places >= np.divide(CARD, 2)).all()
    assert (places + np.divide(CARD, 2) <= (WIDTH, laid.height)).all()
    assert all((abs(a - b) > CARD).any() for a, b in itertools.combinations(places, 2))
    for arc in laid.arcs:
        for name, end in zip(arc, laid.route(*arc)[::2], strict=True):
            assert (2 * abs(end - laid.places[name]) / CARD).max() == pytest.approx(1)


def test_a_chain_is_laid_so_that_its_arcs_pass_under_no_card():
    network = network_of([(), *((i,) for i in range(19))])
    laid = diagram(network, np.random.default_rng(0).permutation(network.names).tolist())
    assert all(laid.is_clear(*arc) for arc in laid.arcs)


def test_a_parent_of_all_stands_on_top_without_its_arcs():
    network = network_of([(), (0,), *((0, i) for i in range(1, 10))])
    laid = diagram(network, network.names)
    assert laid.hubs == ("v0",) == tuple(laid.places)[:1]
    assert len(laid.arcs) == 9


def test_arcs_through_a_variable_that_is_not_shown_are_joined():
    laid = diagram(network_of([(), (), (0, 1), (2, 0)]), ["v0", "v1", "v3"])
    assert laid.arcs == (("v0", "v3"), ("v1", "v3"))


def test_a_member_of_a_set_goes_by_its_own_name():
    network = creek.open("drilling").networks.domain
    assert diagram(network, network.names).labels["has-activity=reaming"] == "reaming"


def test_grouping_puts_alike_values_side_by_side_and_keeps_each_figure():
    matrix = ((1, 0.1, 0.9, 0.2), (0.1, 1, 0.1, 0.6), (0.7, 0.1, 1, 0.1), (0.2, 0.6, 0.1, 1))
    similarity = results.Similarity("part", tuple("abcd"), matrix)
    grouped = similarity.grouped()
    assert {frozenset(grouped.values[:2]), frozenset(grouped.values[2:])} == {
        frozenset("ac"),
        frozenset("bd"),
    }
    assert grouped.to_frame().loc[[*"abcd"], [*"abcd"]].equals(similarity.to_frame())
    assert similarity.closest(2) == [("a", "c", pytest.approx(0.8)), ("b", "d", 0.6)]
