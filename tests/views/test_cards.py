import itertools
import re

import numpy as np
import pytest

import creek
from creek.bn_bridge.network import Network
from creek.views.graphs.cards import CARD_HEIGHT, CARD_WIDTH, card_diagram
from creek.warehouse.coded import Variable

CARD = CARD_WIDTH, CARD_HEIGHT


def network_of(parents):
    variables = [Variable(f"v{i}", ("no", "yes")) for i in range(len(parents))]
    return Network(variables, parents, [np.full((2,) * (len(p) + 1), 0.5) for p in parents])


@pytest.mark.parametrize("count", [1, 2, 30, 200])
def test_cards_never_overlap_and_arcs_run_down_between_them(count):
    random = np.random.default_rng(count)
    parents = [random.permutation(i)[: random.integers(3)] for i in range(count)]
    network = network_of(parents)
    laid = card_diagram(network, network.names)
    assert sorted(laid.arcs) == sorted(network.edges)
    places = np.array([*laid.places.values()])
    assert len(places) == count
    assert (places >= np.divide(CARD, 2)).all()
    assert (places + np.divide(CARD, 2) <= (laid.width, laid.height)).all()
    assert all((abs(a - b) > CARD).any() for a, b in itertools.combinations(places, 2))
    assert np.unique(places[:, 1], return_counts=True)[1].max() <= 5
    for (parent, child), path in laid.arcs.items():
        points = np.array(re.findall(r"[\d.]+", path), float).reshape(-1, 2) + laid.offset
        assert (np.diff(points[:, 1]) >= 0).all()
        assert points[0, 1] == pytest.approx(laid.places[parent][1] + CARD_HEIGHT / 2)
        assert abs(points[-1, 0] - laid.places[child][0]) < CARD_WIDTH / 2
        assert (2 * abs(points[:, None] - places) >= CARD).any(axis=2).all()


def test_a_parent_of_all_stands_on_top_without_its_arcs():
    network = network_of([(), (0,), *((0, i) for i in range(1, 10))])
    laid = card_diagram(network, network.names)
    assert laid.hubs == ("v0",) == tuple(laid.places)[:1]
    assert len(laid.arcs) == 9


def test_arcs_through_a_variable_that_is_not_shown_are_joined():
    laid = card_diagram(network_of([(), (), (0, 1), (2, 0)]), ["v0", "v1", "v3"])
    assert list(laid.arcs) == [("v0", "v3"), ("v1", "v3")]


def test_a_member_of_a_set_goes_by_its_own_name():
    network = creek.open("drilling").networks.domain
    assert card_diagram(network, network.names).labels["has-activity=reaming"] == "reaming"
