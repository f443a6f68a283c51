import math
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mutual_info_score

import creek
from creek.core.errors import LimitError
from creek.warehouse.prepare import criteria, search
from creek.warehouse.prepare.describe import joint


@pytest.fixture(scope="module")
def frame():
    """Simulated: the decision is a xor b, which `hint` mostly gives away."""
    random = np.random.default_rng(0)
    a, b, c = random.integers(0, 2, (3, 400))
    hint = np.where(random.random(400) < 0.6, a ^ b, c)
    columns = {"a": a, "b": b, "twin": 1 - b, "hint": hint, "many": random.permutation(400) // 2}
    return pd.DataFrame(columns | {"d": a ^ b}).astype("category")


def test_ranking_gives_mutual_information_and_discounts_many_values(frame):
    ranked = creek.prepare(frame, decision="d").rank().items
    for item in ranked:
        expected = mutual_info_score(frame[item.column], frame.d) / math.log(2)
        assert item.bits == pytest.approx(expected)
    assert max(ranked, key=lambda item: item.bits).column == "many"
    assert ranked[0].column == "hint"


def test_only_findings_that_say_the_same_are_related(frame):
    [group] = creek.prepare(frame, decision="d").related().items
    assert (group.columns, group.shared) == (("b", "twin"), pytest.approx(1))


def test_noise_is_the_minority_among_equal_rows(frame):
    noise = creek.prepare(frame, decision="d", findings=["a", "hint"]).noise()
    right = pd.crosstab([frame.a, frame.hint], frame.d).max(axis=1).sum()
    assert (noise.best_accuracy, noise.distinct, noise.contradicted) == (right / 400, 4, 400)


def test_rows_stay_apart_past_the_range_of_an_integer():
    assert len(set(joint([np.array([0, 1]), *[np.array([1, 1])] * 70]))) == 2


@pytest.mark.parametrize("method", search.METHODS)
def test_search_finds_a_pair_that_is_useless_apart(frame, method):
    found = creek.prepare(frame, decision="d", findings=["hint", "a", "b"]).search(2, method)
    assert found.columns == ("a", "b")
    assert found.value == pytest.approx(mutual_info_score(frame.d, frame.d) / math.log(2))


@pytest.mark.parametrize("name", ["information", "bhattacharyya", "divergence"])
@pytest.mark.parametrize("seed", range(12))
def test_branch_and_bound_equals_exhaustive_search(name, seed):
    random = np.random.default_rng(seed)
    values, classes = random.integers(0, 3, (8, 40)), random.integers(0, 3, 40)
    if name == "information":
        rate = criteria.information(list(values), classes)
    else:
        rate = criteria.gaussian(name, values.T.astype(float), classes)
    size = 2 + seed % 5
    best = max(map(rate, combinations(range(8), size)))
    for method in ("branch-and-bound", "exhaustive"):
        found = search.search("abcdefgh", rate, size, method, 40)
        assert (found.value, found.optimal, len(found.columns)) == (pytest.approx(best), True, size)


def test_distances_between_normal_classes_have_their_closed_forms():
    unit = np.tile([-1.0, 1.0], 5_000)
    numbers, classes = np.concatenate([unit, 3 + 2 * unit])[:, None], np.repeat([0, 1], 10_000)
    distance = criteria.gaussian("bhattacharyya", numbers, classes)([0])
    assert distance == pytest.approx(9 / (4 * 5) + math.log(5 / 4) / 2, rel=1e-3)
    divergence = criteria.gaussian("divergence", numbers, classes)([0])
    assert divergence == pytest.approx((4 + 1 / 4 - 2) / 2 + 9 * (1 + 1 / 4) / 2, rel=1e-3)


@pytest.mark.parametrize("method", ["exhaustive", "branch-and-bound"])
def test_a_search_too_large_is_refused_before_it_starts(method):
    with pytest.raises(LimitError, match="Use floating"):
        search.search([*map(str, range(60))], pytest.fail, 20, method, 100)


def test_a_search_that_runs_out_gives_what_it_has_and_says_so():
    found = search.search("abcdefghij", len, 4, "branch-and-bound", search.MAX_ROWS_READ // 20)
    assert (len(found.columns), found.optimal) == (4, False)
