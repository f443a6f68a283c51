"""All tables here are simulated."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import adjusted_rand_score

from creek import CreekError, mining
from creek.mining.distributions import PRIOR_ROWS, PRIOR_VARIANCE, Multinomials, Normals


def planted(rows, seed=0):
    """Three classes in symbols and numbers, a column of noise, an id, and a tenth left blank."""
    random = np.random.default_rng(seed)
    classes = random.choice(3, rows, p=[0.5, 0.3, 0.2])
    marks = np.where(random.random((5, rows)) < 0.9, classes, random.integers(3, size=(5, rows)))
    frame = pd.DataFrame(np.array([*"abc"])[marks.T]).add_prefix("mark")
    frame["size"], frame["noise"] = random.normal(6 * classes), random.random(rows)
    return frame.mask(random.random(frame.shape) < 0.1).assign(id=range(rows)), classes


FRAME, CLASSES = planted(400)


@pytest.fixture(scope="module")
def found():
    return mining.clusters(FRAME)


def test_planted_classes_are_found_the_largest_first(found):
    assert np.mean(found.labels == CLASSES) > 0.98
    assert [c.size for c in found.classes] == np.bincount(found.labels).tolist()
    assert [c.weight for c in found.classes] == pytest.approx(np.bincount(CLASSES) / 400, abs=0.01)
    assert max(c.strength for c in found.classes) == 1


def test_the_reports_say_what_marks_each_class(found):
    assert "= c (" in found.classes[2].description
    assert {*FRAME.iloc[found.classes[2].typical, :5]} == {"c"}
    assert [*found.influences][-1] == "noise"
    assert "Left out: id" in str(found)
    assert len(json.loads(found.to_json())["labels"]) == 400
    assert len(found.to_frame()) == 3


def test_an_influence_is_the_divergence_of_a_class_from_the_whole(found):
    cells = FRAME.mark0.fillna("?")
    within = pd.Series(found.memberships[:, 1]).groupby(cells).sum()
    [influence] = [i.influence for i in found.classes[1].influences if i.attribute == "mark0"]
    assert influence == pytest.approx(stats.entropy(within, cells.value_counts().sort_index()))


def test_both_cross_references_list_every_row(found):
    by_case, by_class = found.by_case(), found.by_class()
    assert tuple(by_case["class"]) == found.labels
    assert (by_case.probability >= by_case["next probability"]).all()
    assert tuple(by_class.set_index("id")["class"][[*found.ids]]) == found.labels
    assert by_class["class"].is_monotonic_increasing


def test_the_order_of_rows_and_columns_changes_nothing(found):
    again = mining.clusters(FRAME.iloc[::-1, ::-1])
    assert (again.labels[::-1], again.score) == (found.labels, found.score)


@pytest.mark.parametrize("rows", [1, 40, 2_500])
def test_structureless_rows_are_one_class(rows):
    random = np.random.default_rng(rows)
    frame = pd.DataFrame(random.choice([*"abc", None], (rows, 4)))
    frame["flat"], frame["tail"] = random.random(rows), random.exponential(size=rows)
    frame["whole"], frame["normal"] = random.integers(21, size=rows), random.normal(size=rows)
    assert mining.clusters(frame).labels == (0,) * rows


def test_numbers_that_covary_are_not_cut_into_slices():
    random = np.random.default_rng(0)
    classes = random.integers(2, size=400)
    values = random.multivariate_normal([0, 0], [[1, 0.95], [0.95, 1]], 400)
    frame = pd.DataFrame(values + np.outer(classes, [2, -2]), columns=["x", "y"])
    frame.iloc[:20, 0] = np.nan
    found = mining.clusters(frame)
    assert (found.together, len(found.classes)) == (("x", "y"), 2)
    assert adjusted_rand_score(classes[20:], found.labels[20:]) == 1
    assert len(mining.clusters(frame, together=[]).classes) > 2


def test_one_number_with_two_humps_is_two_classes():
    numbers = np.random.default_rng(0).normal(np.repeat([0, 8], [120, 80]))
    assert mining.clusters(pd.DataFrame({"x": numbers})).labels == (0,) * 120 + (1,) * 80


def test_a_far_outlier_hides_no_class():
    numbers = np.random.default_rng(0).normal(np.repeat([0, 8, -1e9], [120, 80, 1]))
    assert mining.clusters(pd.DataFrame({"x": numbers})).labels[:200] == (0,) * 120 + (1,) * 80


def test_a_blank_set_is_one_fact_and_makes_no_class():
    random = np.random.default_rng(0)
    sets = [[*random.choice([*"abcdefghijklmnop"], 2, replace=False)] for _ in range(150)]
    assert len(mining.clusters([{"signs": signs} for signs in [*sets, *[None] * 30]]).classes) == 1


def test_the_limit_on_classes_is_kept_and_told():
    found = mining.clusters(FRAME, max_classes=2)
    assert len(found.classes) == 2
    assert "Stopped at 2 classes" in str(found)


def test_the_multinomial_marginal_is_the_product_of_its_predictions():
    codes = [0, 2, 2, 0, 2]
    chances = [(codes[:n].count(code) + 1 / 3) / (n + 1) for n, code in enumerate(codes)]
    _, marginal = Multinomials(np.array([codes]), np.array([3])).fit(np.ones((1, 5)))
    assert marginal == pytest.approx(np.log(chances).sum())


@pytest.mark.parametrize("width", [1, 3])
def test_the_normal_marginal_is_the_product_of_its_predictions(width):
    values = np.random.default_rng(0).normal(size=(6, width))
    mean, rows, scatter, expected = np.zeros(width), PRIOR_ROWS, PRIOR_VARIANCE * np.eye(width), 0
    for freedom, value in enumerate(values, 2):
        shape = scatter * (rows + 1) / rows / freedom
        expected += stats.multivariate_t(mean, shape, freedom).logpdf(value)
        scatter = scatter + np.outer(value - mean, value - mean) * rows / (rows + 1)
        mean, rows = (rows * mean + value) / (rows + 1), rows + 1
    densities, marginal = Normals(values[:, None], np.zeros((1, width))).fit(np.ones((1, 6)))
    assert marginal == pytest.approx(expected)
    assert densities[0] == pytest.approx(
        stats.multivariate_normal(mean, scatter / 7).logpdf(values)
    )


@pytest.mark.parametrize(
    ("rows", "options"),
    [(0, {}), (50, {"tries": 0}), (50, {"together": ["mark0", "size"]}), (50, {"attributes": "z"})],
)
def test_bad_input_is_refused(rows, options):
    with pytest.raises(CreekError):
        mining.clusters(FRAME.head(rows), **options)
