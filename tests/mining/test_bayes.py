import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from creek import CreekError, mining

ROWS = [
    *[{"seal": "worn", "fault": "leak"}] * 3,
    {"seal": "new", "fault": "leak"},
    *[{"seal": "new", "fault": "none"}] * 6,
]


@pytest.mark.parametrize(
    ("correction", "strength", "given_leak", "given_none"),
    [
        ("laplace", 1, 4 / 6, 1 / 8),
        ("laplace", 0.5, 3.5 / 5, 0.5 / 7),
        ("m-estimate", 2, (3 + 2 * 0.3) / 6, 2 * 0.3 / 8),
        ("no-match", 1, 3 / 4, 0.6 / 10),
    ],
)
def test_each_correction_gives_what_its_formula_does(correction, strength, given_leak, given_none):
    model = mining.naive_bayes(ROWS, "fault", correction=correction, strength=strength)
    expected = 0.4 * given_leak / (0.4 * given_leak + 0.6 * given_none)
    assert model.probabilities([{"seal": "worn"}]).leak[0] == pytest.approx(expected)


def test_unknown_and_unseen_values_leave_the_prior():
    chances = mining.naive_bayes(ROWS, "fault").probabilities([{"seal": None}, {"seal": "odd"}])
    assert [*chances.leak] == pytest.approx([0.4, 0.4])


def test_symbols_agree_with_scikit_learn():
    random = np.random.default_rng(0)
    classes = random.integers(3, size=200)
    codes = (random.integers(3, size=(200, 4)) + classes[:, None]) // 2
    frame = pd.DataFrame(np.array([*"abc"])[codes]).assign(d=classes)
    model, peer = mining.naive_bayes(frame, "d"), CategoricalNB().fit(codes, classes)
    np.testing.assert_allclose(model.probabilities(frame), peer.predict_proba(codes))
    assert [*model.predict(frame)] == [*peer.predict(codes)]


def test_normal_numbers_agree_with_scikit_learn():
    random = np.random.default_rng(0)
    classes = random.integers(3, size=200)
    numbers = random.normal(classes[:, None], 1 + classes[:, None], (200, 3))
    model = mining.naive_bayes(pd.DataFrame(numbers).assign(d=classes), "d", numbers="normal")
    peer = GaussianNB(var_smoothing=0).fit(numbers, classes).predict_proba(numbers + 0.1)
    np.testing.assert_allclose(model.probabilities(pd.DataFrame(numbers + 0.1)), peer)


@pytest.mark.parametrize("numbers", ["bins", "normal"])
def test_constant_and_missing_numbers_do_no_harm(numbers):
    rows = [{"x": 1.5, "same": 2, "d": "a"}] * 9 + [{"x": 4.5, "same": 2, "d": "b"}] * 9
    model = mining.naive_bayes([*rows, {"d": "c"}, {"x": 9.5}], "d", numbers=numbers)
    assert [*model.predict([{"x": 1.4, "same": 3}, {"x": 4.6}])] == ["a", "b"]
    assert [*model.to_frame().columns] == ["attribute", "value", "a", "b", "c"]


@pytest.mark.parametrize("options", [{"correction": "none"}, {"strength": 0}, {"numbers": "x"}])
def test_impossible_options_are_refused(options):
    with pytest.raises(CreekError):
        mining.naive_bayes(ROWS, "fault", **options)


def test_probabilities_keep_a_frame_s_index():
    model, rows = mining.naive_bayes(ROWS, "fault"), pd.DataFrame(ROWS).iloc[[9, 0]]
    assert model.probabilities(rows).idxmax(axis=1).to_dict() == {9: "none", 0: "leak"}
