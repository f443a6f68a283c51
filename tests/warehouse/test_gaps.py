"""Bins where the values have gaps. All numbers are simulated."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

import creek
from creek import bn_bridge
from creek.warehouse.bins import equal_frequency, gap_aware
from creek.warehouse.column import Column


def column(values):
    return Column.of("number", map(float, values))


@pytest.mark.parametrize("seed", range(20))
def test_each_wide_gap_has_one_cut_which_is_in_its_middle(seed):
    random = np.random.default_rng(seed)
    starts = np.cumsum(random.uniform(30, 60, 4))
    groups = [start + random.random(random.integers(5, 300)) for start in starts]
    cuts = np.array(gap_aware(column(np.concatenate(groups)), 3))
    for lower, upper in pairwise(groups):
        inside = cuts[(cuts > lower.max()) & (cuts <= upper.min())]
        assert inside == pytest.approx([(lower.max() + upper.min()) / 2], abs=0.01)


@pytest.mark.parametrize("shape", ["normal", "uniform", "exponential"])
def test_values_without_gaps_get_bins_of_equal_frequency(shape):
    values = column(getattr(np.random.default_rng(0), shape)(size=2_000).round(2))
    assert gap_aware(values, 5) == equal_frequency(values, 5)


@pytest.mark.parametrize(
    ("values", "cuts"),
    [
        ([], ()),
        ([7], ()),
        ([0, 1], (1,)),
        ([75, 301], (188,)),
        ([74, 75, 301] * 5, (75, 188)),
        ([-1e308, 0, 1e308], (0, 1e308)),
    ],
)
def test_few_values_keep_a_bin_each(values, cuts):
    assert gap_aware(column(values), 4) == cuts


def test_a_number_just_past_a_group_belongs_to_it_and_not_to_the_far_one():
    random = np.random.default_rng(0)
    groups = {"loose": (10, 150), "bent": (20, 150), "worn": (30, 150), "burst": (400, 12)}
    frame = pd.concat(
        pd.DataFrame({"load": low + 4 * random.random(count), "fault": fault})
        for fault, (low, count) in groups.items()
    )
    kb = creek.build(frame, diagnosis="fault", findings=["load"])
    for network in (kb.networks.diagnostic, bn_bridge.learn(frame)):
        assert network.posteriors({"load": 34.1})["fault"]["worn"] > 0.8
        chances = network.posteriors({"load": 390})["fault"]
        assert max(chances, key=chances.get) == "burst"
