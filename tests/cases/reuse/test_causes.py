import itertools
import math

import numpy as np
import pytest

from creek.cases.reuse.causes import LEAK, ROOT_PRIOR, beliefs, involved
from creek.semnet.net import Net


def by_enumeration(arcs, seen):
    concepts = sorted({end for cause, _, effect, _ in arcs for end in (cause, effect)})
    totals, whole = dict.fromkeys(concepts, 0.0), 0.0
    for states in itertools.product([0, 1], repeat=len(concepts)):
        world, weight = dict(zip(concepts, states, strict=True)), 1.0
        for concept in concepts:
            idle = [1 - s * world[cause] for cause, _, effect, s in arcs if effect == concept]
            absent = (1 - LEAK) * math.prod(idle) if idle else 1 - ROOT_PRIOR
            weight *= 1 - absent if world[concept] else absent
        if seen.items() <= world.items():
            whole += weight
            totals = {concept: totals[concept] + weight * world[concept] for concept in concepts}
    return {concept: total / whole for concept, total in totals.items()}


@pytest.mark.parametrize("seed", range(10))
def test_beliefs_are_exact_where_causes_form_no_loop(seed):
    random, arcs = np.random.default_rng(seed), []
    for node in range(1, 8):
        cause, effect = random.permutation([node, random.integers(node)])
        arcs.append((f"c{cause}", "causes", f"c{effect}", random.uniform(0.2, 0.95)))
    seen = {f"c{node}": int(random.integers(2)) for node in random.permutation(8)[:3]}
    exact = by_enumeration(arcs, seen)
    assert beliefs(Net.of(arcs), seen, exact) == pytest.approx(exact, abs=0.005)


def test_a_causal_cycle_gives_probabilities():
    net = Net.of([("wear", "causes", "heat", 1), ("heat", "causes", "wear", 1)])
    assert 0.9 < involved(net, {"heat": 1}, ["heat"])["wear"] <= 1


def test_a_cause_is_not_involved_across_a_link_that_is_absent():
    net = Net.of([("rain", "causes", "rust", 0.9), ("rust", "causes", "leak", 0.9)])
    assert involved(net, {"rain": 1, "rust": 0, "leak": 1}, ["leak"])["rain"] == 0
