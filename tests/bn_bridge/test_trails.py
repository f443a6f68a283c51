import pytest

from creek.bn_bridge.active_trails import active_trails, joint
from creek.bn_bridge.grounding import Observed
from creek.bn_bridge.noisy_or import compile_net
from creek.bn_bridge.suggest import learned_relations
from creek.core.statistics import mutual_information
from creek.semnet.net import Net

LINKS = [("a", "causes", "c", 0.8), ("b", "causes", "c", 0.6), ("a", "causes", "d", 0.7)]
NETWORK = compile_net(Net.of(LINKS)).network
GROUNDING = {name: Observed(name, ("yes",)) for name in NETWORK.names}


def test_a_trail_passes_a_common_cause_but_not_a_common_effect():
    assert [str(trail) for trail in active_trails(NETWORK, 2, 3)] == ["c <- a -> d"]
    assert list(active_trails(NETWORK, 0, 1)) == []
    assert mutual_information(joint(NETWORK, 0, 1)) == pytest.approx(0, abs=1e-12)


def test_learned_relations_give_back_the_noisy_or_strengths():
    relations = learned_relations(NETWORK, GROUNDING, causal=NETWORK.edges)
    assert {(*relation.key, relation.strength) for relation in relations} == set(LINKS)


def test_without_warrant_an_effect_only_indicates():
    keys = {relation.key for relation in learned_relations(NETWORK, GROUNDING)}
    assert keys == {(b, "indicates", a) for a, _, b, _ in LINKS}
