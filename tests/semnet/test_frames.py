import pytest

from creek.semnet.frames import frame
from creek.semnet.net import Net


def slots(statements, concept, relation):
    found = frame(Net.of(statements), concept).slots
    return {s.value: (pytest.approx(s.strength), s.origin) for s in found if s.relation == relation}


def test_a_relation_has_its_inverse():
    assert slots([("car", "has-part", "wheel", 0.8)], "wheel", "part-of") == {"car": (0.8, "wheel")}


def test_a_concept_inherits_from_every_parent():
    net = [
        ("van", "subclass-of", "car", 1),
        ("van", "instance-of", "hauler", 1),
        ("car", "has-part", "wheel", 0.9),
        ("hauler", "has-part", "hold", 0.8),
    ]
    assert slots(net, "van", "has-part") == {"wheel": (0.9, "car"), "hold": (0.8, "hauler")}


def test_the_most_specific_value_wins():
    net = [
        ("bug", "subclass-of", "beetle", 1),
        ("bug", "subclass-of", "engine", 1),
        ("beetle", "subclass-of", "engine", 1),
        ("engine", "located-in", "front", 1),
        ("beetle", "located-in", "rear", 1),
    ]
    assert slots(net, "bug", "located-in") == {"rear": (1, "beetle")}
    assert not frame(Net.of(net), "bug").conflicts


def test_equally_specific_values_conflict():
    net = [
        ("c", "subclass-of", "a", 1),
        ("c", "subclass-of", "b", 1),
        ("a", "causes", "leak", 0.9),
        ("b", "causes", "leak", 0.2),
    ]
    (conflict,) = frame(Net.of(net), "c").conflicts
    assert {conflict.first.origin, conflict.second.origin} == {"a", "b"}
    assert not frame(Net.of([*net, ("c", "causes", "leak", 0.5)]), "c").conflicts


def test_causes_carries_causes_even_round_a_cycle():
    net = [("a", "causes", "b", 0.9), ("b", "causes", "c", 0.5), ("c", "causes", "a", 1)]
    assert slots(net, "a", "causes") == {"b": (0.9, "a"), "c": (0.45, "b")}


def test_a_part_takes_its_location_from_the_whole_and_nothing_else():
    net = [
        ("valve", "part-of", "carburettor", 1),
        ("carburettor", "part-of", "engine", 1),
        ("engine", "located-in", "front", 1),
        ("engine", "has-fault", "seizure", 1),
    ]
    assert set(slots(net, "valve", "located-in")) == {"front"}
    assert not slots(net, "valve", "has-fault")


def test_the_net_goes_to_networkx():
    graph = Net.of([("Leak", "caused-by", "Rust", 0.5)]).to_networkx()
    assert graph["Rust"]["Leak"]["causes"]["strength"] == 0.5
