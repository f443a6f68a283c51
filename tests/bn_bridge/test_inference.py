import itertools
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pgmpy.inference import VariableElimination

from creek import CreekError
from creek.bn_bridge import Network, estimate, learn
from creek.bn_bridge.graph import cells, triangulate
from creek.core.errors import LimitError, UnknownNameError
from creek.warehouse.coded import Variable
from tests.bn_bridge.networks import joint, margin, network_of, published, random_network

COPY = [[1, 0], [0, 1]]
NOISY = [[0.9, 0.1], [0.2, 0.8]]


@pytest.mark.parametrize("seed", range(40))
def test_marginals_and_counts_equal_those_of_the_joint_table(seed):
    network, random = random_network(seed, zeros=0.2), np.random.default_rng(seed)
    shape = 6, network.offsets[-1]
    likelihoods, weights = 2 * random.random(shape) * (random.random(shape) > 0.1), random.random(6)
    marginals, log_probability = network.infer(likelihoods)
    counts, _ = network.expected_counts(likelihoods, weights)

    wholes = [joint(network, row) for row in likelihoods]
    assert np.exp(log_probability) == pytest.approx([whole.sum() for whole in wholes])
    shares = [whole / (whole.sum() or 1) for whole in wholes]
    for found, share in zip(marginals, shares, strict=True):
        assert found == pytest.approx(np.concatenate([margin(share, [v]) for v in range(7)]))
    each = [network.marginal(v, likelihoods) for v in range(7)]
    assert np.array_equal(np.hstack(each), marginals)
    weighted = np.tensordot(weights, shares, 1)
    for v, found in enumerate(counts):
        assert found == pytest.approx(margin(weighted, [*network.parents[v], v]))


def test_alarm_agrees_with_pgmpy():
    network, evidence = published("alarm"), {"HRBP": "HIGH", "BP": "LOW", "SAO2": "LOW"}
    oracle, found = VariableElimination(network.to_pgmpy()), network.posteriors(evidence)
    for name in found.keys() - evidence:
        expected = oracle.query([name], evidence, show_progress=False).values
        assert list(found[name].values()) == pytest.approx(expected, abs=1e-9)


def test_a_state_that_falls_far_below_the_smallest_float_can_still_win():
    sure = [[0.999, 0.001], [0.001, 0.999]]
    network = network_of(root=("", [0.5, 0.5]), **{f"f{i}": ("root", sure) for i in range(601)})
    found = network.posteriors({f"f{i}": "s0" if i < 300 else "s1" for i in range(601)})
    assert found["root"]["s1"] == pytest.approx(0.999)


def test_impossible_evidence_names_only_the_findings_in_conflict():
    network = network_of(a=("", [0.5, 0.5]), b=("a", COPY), c=("b", COPY), d=("a", NOISY))
    with pytest.raises(CreekError, match=r'^"a=s0" and "c=s1" are impossible together'):
        network.posteriors({"a": "s0", "d": "s0", "c": "s1"})
    with pytest.raises(CreekError, match=r'^row y: "a=s0" and "c=s1"'):
        network.posteriors_many(pd.DataFrame({"a": "s0", "c": ["s0", "s1"]}, index=["x", "y"]))
    with pytest.raises(CreekError, match=r'^"a=s1" is impossible'):
        network_of(a=("", [1, 0])).posteriors({"a": "s1"})


@pytest.mark.parametrize(
    ("value", "state"),
    [(9.9, "<10"), (10, ">=10"), ("12", ">=10"), (np.int8(3), "<10"), ("N/A", "n/a")],
)
def test_a_number_goes_into_its_bin(value, state):
    depth = Variable("Well Depth", ("<10", ">=10", "n/a"), cuts=(10.0,))
    network = Network((depth,), ((),), (np.full(3, 1 / 3),))
    assert network.posteriors({"well_depth": value})["Well Depth"][state] == 1


@pytest.mark.parametrize("blank", [None, float("nan"), np.float32("nan"), pd.NA, pd.NaT])
def test_a_blank_is_unknown(blank):
    network = network_of(a=("", [0.3, 0.7]), b=("a", NOISY))
    assert network.posteriors({"b": blank}) == network.posteriors({})


def test_a_slip_is_an_error_with_the_nearest_name():
    with pytest.raises(UnknownNameError, match='Did you mean "HRBP"'):
        published("alarm").posteriors({"HRBPP": "HIGH"})
    with pytest.raises(UnknownNameError, match='Did you mean "HIGH"'):
        published("alarm").posteriors({"HRBP": "HIHG"})
    with pytest.raises(CreekError, match="given twice"):
        published("alarm").posteriors({"HRBP": "HIGH", "hrbp": "LOW"})


def test_a_batch_equals_its_rows():
    network, rows = published("alarm"), [{"bp": "low", "HR": None}, {"bp": None, "HR": "HIGH"}]
    assert network.posteriors_many(pd.DataFrame(rows)) == list(map(network.posteriors, rows))


@pytest.mark.parametrize("row", [[1, 1, 1], [1, -1], [1, np.nan], [1, np.inf]])
def test_bad_likelihoods_are_refused(row):
    with pytest.raises(CreekError, match="likelihoods"):
        network_of(a=("", [0.5, 0.5])).infer(np.array([row]))


@pytest.mark.parametrize(
    ("families", "message"),
    [
        ({"a": ("b", COPY), "b": ("a", COPY)}, "cycle: a -> b -> a"),
        ({"a": ("", [0.5, 0.4])}, "shares of 1"),
        ({"a": ("", [1.5, -0.5])}, "shares of 1"),
        ({"a": ("", [np.nan, 1])}, "shares of 1"),
        ({"a": ("", COPY)}, "has shape"),
    ],
)
def test_an_unsound_network_is_refused(families, message):
    with pytest.raises(CreekError, match=message):
        network_of(**families)


def test_threads_and_networks_of_one_structure_share_a_tree():
    network = published("alarm")
    assert replace(network).tree is network.tree
    rows = np.random.default_rng(0).random((8, 100, network.offsets[-1]))
    with ThreadPoolExecutor(4) as pool:
        together = [marginals for marginals, _ in pool.map(network.infer, rows)]
    assert np.array_equal(together, [network.infer(some)[0] for some in rows])


def test_samples_follow_the_joint_table():
    network = random_network(3, count=4, fewest_states=2, zeros=0.3)
    found, expected = np.zeros(network.sizes), joint(network)
    np.add.at(found, tuple(network.sample(50_000, seed=1).codes), 1 / 50_000)
    assert found == pytest.approx(expected, abs=0.01)
    assert not found[expected == 0].any()


def test_a_network_too_large_is_refused_and_can_be_sampled():
    either = [[[0.9, 0.1], [0.2, 0.8]], [[0.2, 0.8], [0.2, 0.8]]]
    roots = {f"r{i}": ("", [0.5, 0.5]) for i in range(30)}
    network = network_of(
        **roots, **{a + b: (f"{a} {b}", either) for a, b in itertools.combinations(roots, 2)}
    )
    with pytest.raises(LimitError, match="estimate"):
        network.posteriors({})
    found = estimate(network, {"r0r1": "s1"}, samples=5_000)
    assert found.error < 0.01
    assert found.posteriors["r0"]["s1"] == pytest.approx(1.6 / 2.5, abs=4 * found.error)


def test_an_estimate_is_within_its_error_or_refused():
    network, evidence = published("alarm"), {"HRBP": "LOW", "BP": "LOW"}
    found = estimate(network, evidence, samples=20_000)
    exact = [p for states in network.posteriors(evidence).values() for p in states.values()]
    assert found.to_frame().probability.tolist() == pytest.approx(exact, abs=4 * found.error)
    with pytest.raises(LimitError, match="too unlikely"):
        estimate(network_of(a=("", [1, 0])), {"a": "s1"}, samples=100)


def test_the_package_imports_no_heavy_library():
    # Numba imports the top of SciPy, to see whether it is there.
    heavy = "{'pandas', 'pgmpy', 'networkx', 'scipy.special', 'scipy.stats'}"
    code = f"import sys, creek.bn_bridge; print(*{heavy} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []


def test_triangulation_gives_up_at_the_first_clique_past_the_limit():
    sizes, parents = [2] * 12, tuple(tuple(range(child)) for child in range(12))
    assert len(triangulate(sizes, parents, 2**12)) == 12
    assert cells(sizes, triangulate(sizes, parents, 2**12 - 1)) == 2**12


def test_a_network_takes_the_rows_that_it_was_learned_from():
    days = pd.to_datetime(["2020-01-01", "2021-01-01", None])
    frame = pd.DataFrame({"laid": days, "soil": ["clay", "?", "sand"]})
    network = learn(frame)
    first, second, third = network.posteriors_many(frame)
    assert first["laid"]["2020-01-01"] == third["soil"]["sand"] == 1
    assert second == network.posteriors({"laid": "2021-01-01", "soil": ""})
    assert 0 < second["soil"]["clay"] < 1
