from dataclasses import replace

import numpy as np
import pytest

from creek import CreekError
from creek.bn_bridge import divergence, em, fill, fit, gibbs_fill, log_likelihood, with_hidden
from creek.core.errors import LimitError
from creek.warehouse.coded import UNKNOWN, CodedTable
from tests.bn_bridge.networks import blanked, joint, network_of, published, random_network, variable

NOISY = [[0.9, 0.1], [0.2, 0.8]]


def table_of(*rows):
    return CodedTable(tuple(map(variable, "abc")), np.array(rows, np.int16).T.copy())


def test_an_unseen_combination_falls_back_on_the_first_parent():
    table = table_of(*[(0, 0, 0), (1, 1, 1)] * 50)
    assert fit(table, [(), (), (0, 1)]).tables[2][0, 1, 0] > 0.85
    assert fit(table, [(), (), (1, 0)]).tables[2][1, 0, 1] > 0.85


def test_a_row_without_the_last_parent_still_informs_the_table():
    table = table_of(*[(0, UNKNOWN, 0), (1, UNKNOWN, 1)] * 50)
    assert fit(table, [(), (), (0, 1)]).tables[2][0, :, 0].min() > 0.85


def test_little_smoothing_gives_the_shares_and_no_zero():
    table = table_of((0, 0, 0), (0, 1, 0), (0, 1, 0), (1, 1, 0))
    found = fit(table, [(), (0,), ()], smoothing=1e-9).tables[1]
    assert found == pytest.approx(np.array([[1 / 3, 2 / 3], [0, 1]]), abs=1e-6)
    assert found.min() > 0


def test_no_rows_give_uniform_tables():
    network = random_network(0)
    for table in fit(network.sample(0), network.parents).tables:
        assert table == pytest.approx(np.full(table.shape, 1 / table.shape[-1]))


def test_a_table_too_large_to_hold_is_refused():
    with pytest.raises(LimitError, match="fewer parents"):
        fit(published("alarm").sample(1), [range(1, 37)] + [()] * 36)


def test_em_undoes_blanks_that_depend_on_a_known_cell():
    truth = network_of(a=("", [0.5, 0.5]), b=("a", NOISY))
    table = truth.sample(20_000)
    table.codes[0, (table.codes[1] == 1) & (np.arange(20_000) % 5 > 0)] = UNKNOWN
    assert divergence(truth, fit(table, truth.parents)).total > 0.1
    assert divergence(truth, em(table, truth.parents)).total < 0.002


def test_each_step_of_em_raises_the_likelihood():
    network = random_network(4, fewest_states=2)
    table = blanked(network.sample(500), 0.4)
    fits = [em(table, network.parents, smoothing=1e-9, max_steps=n) for n in range(1, 6)]
    assert (np.diff([log_likelihood(found, table) for found in fits]) > 0).all()


def test_em_finds_a_hidden_cause():
    truth = network_of(a=("h", NOISY), b=("h", NOISY), c=("h", NOISY), h=("", [0.3, 0.7]))
    table = with_hidden(truth.sample(20_000).select([0, 1, 2]), [variable("h")])
    assert sorted(em(table, truth.parents).tables[3]) == pytest.approx([0.3, 0.7], abs=0.02)


@pytest.mark.parametrize("method", [fill, gibbs_fill])
@pytest.mark.parametrize("seed", range(3))
def test_filled_cells_follow_their_joint_posterior(method, seed):
    network = random_network(seed, count=5, fewest_states=2)
    row = np.array([[UNKNOWN], [1], [UNKNOWN], [UNKNOWN], [UNKNOWN]], np.int16)
    expected, found = joint(network, network.likelihoods(row)[0]), np.zeros(network.sizes)
    filled = method(network, CodedTable(network.variables, row.repeat(10_000, axis=1)))
    np.add.at(found, tuple(filled.codes), 1e-4)
    assert found == pytest.approx(expected / expected.sum(), abs=0.015)


@pytest.mark.parametrize("method", [fill, gibbs_fill])
def test_an_impossible_row_is_not_filled(method):
    network = network_of(a=("", [0.5, 0.5]), b=("a", np.eye(2)), c=("b", np.eye(2)))
    with pytest.raises(CreekError, match="row 2"):
        method(network, table_of((0, UNKNOWN, 0), (0, UNKNOWN, 1)))
    with pytest.raises(CreekError, match="not the network's"):
        method(network, random_network(0).sample(1))


@pytest.mark.parametrize("seed", range(5))
def test_divergence_is_that_of_the_joint_tables(seed):
    truth = random_network(seed, zeros=0.2)
    other = fit(truth.sample(30), [parents[::-1] for parents in truth.parents])
    p, q = joint(truth), joint(other)
    assert divergence(truth, other).total == pytest.approx(p[p > 0] @ np.log((p / q)[p > 0]))


def test_divergence_names_the_family_that_changed_and_needs_one_structure():
    before = network_of(a=("", [0.5, 0.5]), b=("a", NOISY))
    after = replace(before, tables=(before.tables[0], before.tables[1][::-1]))
    changed, same = divergence(before, after).families
    assert (changed.variable, same.divergence) == ("b", 0)
    with pytest.raises(CreekError, match='"b"'):
        divergence(before, fit(before.sample(0), [(), ()]))
