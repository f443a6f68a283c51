import itertools
import random

import networkx as nx
import pytest

from creek.semnet.check import net_errors, net_warnings
from creek.semnet.model import Concept, RelationType
from creek.semnet.net import Net
from creek.semnet.typos import slips


def net_of(*statements):
    return Net.of([(*statement.split(), 0.5)[:4] for statement in statements])


@pytest.mark.parametrize("seed", range(20))
def test_each_knot_of_the_taxonomy_is_one_cycle(seed):
    graph = nx.gnm_random_graph(12, 13, seed=seed, directed=True)
    net = net_of(*(f"n{a} subclass-of n{b}" for a, b in graph.edges))
    above = {concept: {concept, *net.ancestors(concept)} for concept in net.concepts}
    knots = {frozenset(other for other in above[c] if c in above[other]) for c in above}
    assert [f.kind for f in net_errors(net)] == ["cycle"] * sum(len(knot) > 1 for knot in knots)


def test_a_class_of_itself_is_a_cycle_and_a_causal_loop_is_not():
    [fault] = net_errors(net_of("a instance-of a", "b causes c", "c causes b"))
    assert "a instance-of a." in fault.message


def test_a_long_cycle_is_told_briefly():
    [fault] = net_errors(net_of(*(f"n{n} subclass-of n{(n + 1) % 3000}" for n in range(3000))))
    assert len(fault.message) < 300


def test_a_relation_to_a_removed_concept_dangles():
    net = net_of("rust causes leak").changed(concepts={"leak": None})
    assert [fault.kind for fault in (*net_errors(net), *net_warnings(net))] == ["dangling-name"]


def test_a_name_has_one_owner():
    net = net_of("rust causes leak").changed(
        {"drip": Concept(id="drip", name="drip", synonyms=["Leak"])},
        {"makes": RelationType(name="makes", inverse="caused by", carries=["cause"])},
    )
    kinds = [fault.kind for fault in net_errors(net)]
    assert kinds == ["repeated-name", "repeated-name", "dangling-name"]


TANGLE = [
    *("boat located-in water", "car located-in road", "duck subclass-of boat"),
    *("duck subclass-of car", "toy subclass-of duck", "toy subclass-of gift"),
]


def test_a_conflict_is_told_once_where_it_arises():
    [fault] = net_warnings(net_of(*TANGLE))
    assert (fault.kind, fault.severity) == ("conflict", "warning")
    assert fault.message.startswith("duck inherits")


def test_an_own_value_settles_a_conflict():
    assert list(net_warnings(net_of(*TANGLE, "duck located-in shore"))) == []


@pytest.mark.parametrize(
    "pair",
    [
        ("gas tank", "GasTank"),
        ("pump-1", "pump1"),
        ("leak", "leaks"),
        ("high-pressure", "high-presure"),
        ("bad-colour", "bad-color"),
        ("corrosion", "corrosoin"),
        ("carburettor", "carburetter"),
        ("town=Smoky Lake", "town=Smokey Lake"),
    ],
)
def test_a_slip_is_found(pair):
    assert slips(pair) == [tuple(sorted(pair))]


def test_siblings_are_no_slips():
    siblings = (
        "high-x low-x case-1 case-2 case-12 case-1-2 grade-a grade-b grade-a+ grade-a- <2m >2m "
        "1.5in 15in inlet outlet internal external increasing decreasing stable unstable seam "
        "steam micro macro tripping dripping sulfide sulfite oil-in-water water-in-oil los loss "
        "a=yes b=yes minimum maximum onshore offshore interstate intrastate"
    )
    assert slips(siblings.split()) == []


def one_slip_apart(first, second):
    short, long = sorted([first, second], key=len)
    if len(long) > len(short):
        return len(long) >= 6 and any(
            long[:i] + long[i + 1 :] == short for i in range(1, len(long))
        )
    at = [i for i in range(len(long)) if long[i] != short[i]]
    if len(at) == 1:
        return len(long) >= 9 and at[0] > 0
    i = at[0]
    return (
        len(long) >= 6 and i > 0 and at == [i, i + 1] and long[i : i + 2] == short[i : i + 2][::-1]
    )


def test_the_index_finds_what_comparing_every_pair_does():
    rng = random.Random(0)
    words = sorted({"".join(rng.choices("ab", k=rng.randint(4, 10))) for _ in range(150)})
    pairs = [pair for pair in itertools.combinations(words, 2) if one_slip_apart(*pair)]
    assert len(pairs) > 50
    assert slips(words) == pairs


def test_linked_concepts_are_known_to_differ():
    assert list(net_warnings(net_of("leak subclass-of leaks"))) == []
