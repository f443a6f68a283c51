import itertools
import math

import pytest

from creek import CreekError
from creek.bn_bridge.noisy_or import compile_net
from creek.semnet.net import Net


def chance(compiled, effect, **known):
    return compiled.network.posteriors(known)[effect]["yes"]


@pytest.mark.parametrize("parents", [3, 60])
def test_tables_follow_the_noisy_or_formula_and_stay_small(parents):
    strengths = {f"c{i}": 0.02 + 0.1 * (i % 4) for i in range(parents)}
    compiled = compile_net(Net.of((c, "causes", "e", s) for c, s in strengths.items()), leak=0.1)
    for step in (1, 2, 7):
        present = list(strengths)[::step]
        known = {cause: "yes" if cause in present else "no" for cause in strengths}
        expected = 1 - 0.9 * math.prod(1 - strengths[cause] for cause in present)
        assert chance(compiled, "e", **known) == pytest.approx(expected)
    assert max(table.size for table in compiled.network.tables) <= 512


def test_posteriors_agree_with_pgmpy():
    from pgmpy.inference import VariableElimination

    links = itertools.combinations("abcde", 2)
    compiled = compile_net(Net.of((a, "causes", b, 0.1 + i / 15) for i, (a, b) in enumerate(links)))
    theirs = VariableElimination(compiled.network.to_pgmpy()).query(["b"], {"e": "yes"})
    assert chance(compiled, "b", e="yes") == pytest.approx(theirs.get_value(b="yes"))


def test_values_of_one_attribute_exclude_each_other():
    net = Net.of([("plug", "causes", "high", 0.6), ("plug", "causes", "low", 0.3)])
    network = compile_net(net, {"pressure": ["high", "low"]}, leak=0).network
    expected = {"high": 0.6, "low": 0.3, "other": 0.1}
    assert network.posteriors({"plug": "yes"})["pressure"] == pytest.approx(expected)


def test_a_member_inherits_its_class_s_effect_unless_it_states_its_own():
    net = Net.of(
        [
            ("fault", "causes", "noise", 0.8),
            ("crack", "subclass-of", "fault", 0.9),
            ("wear", "subclass-of", "fault", 0.9),
            ("wear", "causes", "noise", 0.2),
        ]
    )
    compiled = compile_net(net, {"diagnosis": ["crack", "wear"]}, leak=0)
    assert chance(compiled, "noise", diagnosis="crack") == pytest.approx(0.8)
    assert chance(compiled, "noise", diagnosis="wear") == pytest.approx(0.2)
    chosen = compile_net(net, concepts=["crack", "noise"], leak=0)
    assert chance(chosen, "noise", crack="yes") == pytest.approx(0.8)
    assert chosen.shown == ("crack", "fault", "noise")


def test_a_cycle_loses_its_weakest_link_and_says_so():
    net = Net.of([("a", "causes", "b", 0.9), ("b", "causes", "c", 0.8), ("c", "causes", "a", 0.3)])
    compiled = compile_net(net)
    assert compiled.network.edges == [("a", "b"), ("b", "c")]
    assert compiled.notes == ('left out "c causes a" (0.3), which closes a cycle',)


def test_a_net_without_causes_is_refused():
    with pytest.raises(CreekError, match="no causal relations"):
        compile_net(Net.of([("van", "subclass-of", "car", 1)]))
