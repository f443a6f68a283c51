"""Suggestions for undiagnosed cases, their order, and the estimate of how right they are."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF

import creek
from creek.cases.backlog.estimate import CONFIDENCE, wilson_interval
from creek.cases.backlog.selection import greedy_variance_reduction
from creek.text.regression import RIDGE
from tests.work_orders import PARTS, TRUTH, work_orders

RADIOS = [f"two way radio {trouble}" for trouble in ("dead", "faulty", "noisy", "is out", "u/s")]


@pytest.mark.slow
def test_a_suggestion_is_what_ask_says_and_nothing_is_stored():
    kb = work_orders()
    backlog = kb.backlog(100)
    assert {case.id for case in backlog} == set(list(TRUTH)[4:])
    for case in backlog:
        assert case.diagnosis == TRUTH[case.id]
        assert case.probability == pytest.approx(kb.ask(text=case.text).diagnoses[case.diagnosis])
        assert case.reason
    assert (kb.revision, backlog.undiagnosed) == (0, len(TRUTH) - 4)


def test_a_common_unknown_trouble_comes_first_and_only_once():
    kb = work_orders(coded=20, more=[*RADIOS, "seat torn"])
    (first,) = kb.backlog(1)
    assert "radio" in first.text
    kb.edit.diagnose(first.ids, "radio fault")
    assert "radio" not in kb.backlog(1)[0].text


def test_each_greedy_choice_lowers_the_variance_most_by_scikit_learn():
    random = np.random.default_rng(0)
    points, weights = random.normal(size=(12, 2)), random.random(12)

    def variance(chosen):
        process = GaussianProcessRegressor(RBF(), alpha=RIDGE, optimizer=None)
        process.fit(points[chosen], np.zeros(len(chosen)))
        return weights @ process.predict(points, return_std=True)[1] ** 2

    best = []
    for _ in range(4):
        best.append(min({*range(12)} - {*best}, key=lambda point: variance([*best, point])))
    assert greedy_variance_reduction(RBF()(points), np.tile(weights, (12, 1)), 4) == best


@pytest.mark.parametrize(("right", "checks"), [(0, 5), (7, 9), (40, 40)])
def test_the_interval_is_scipys(right, checks):
    expected = binomtest(right, checks).proportion_ci(CONFIDENCE, "wilson")
    assert wilson_interval(right, checks) == pytest.approx(tuple(expected))


def test_near_copies_are_confirmed_and_undone_as_one_change():
    kb = work_orders(coded=len(TRUTH), more=["track tensioner leaking"] * 3 + ["seat torn"])
    case = kb.backlog(1, skip=["x3"])[0]
    assert sorted(case.ids) == ["x0", "x1", "x2"]
    assert case.wordings == {"track tensioner leaking": 2}
    kb.edit.diagnose(case.ids, "LEAK")
    assert [kb.cases[id_].get("cause") for id_ in ("x0", "x2", "x3")] == ["leak", "leak", None]
    kb.undo()
    assert kb.backlog(0).undiagnosed == 4


@pytest.mark.parametrize(
    ("ids", "diagnosis", "message"),
    [
        (["w9", "w1"], "leak", "w1 has the diagnosis crack already"),
        (["w9"], "crakc", "crack"),
        (["w9"], "?", "is no diagnosis"),
        (["w999"], "leak", "w999"),
        ([], "leak", "give the ids"),
    ],
)
def test_a_bad_confirmation_changes_nothing(ids, diagnosis, message):
    kb = work_orders()
    with pytest.raises(creek.CreekError, match=message):
        kb.edit.diagnose(ids, diagnosis)
    assert kb.revision == 0


def test_only_standing_spot_checks_count_and_none_vouches_for_itself():
    kb = work_orders()
    kb.edit.diagnose(["w4"], "leak")
    checks = kb.backlog(0).spot_checks
    for case in checks[:-1]:
        kb.edit.diagnose([case.id], TRUTH[case.id], spot_check=True)
    assert kb.backlog(0).estimate.accuracy is None
    # No other case has this diagnosis, so only the case itself could suggest it.
    kb.edit.diagnose([checks[-1].id], "sabotage", spot_check=True)
    estimate = kb.backlog(0).estimate
    assert (estimate.right, estimate.checks) == (4, 5)
    assert estimate.low < estimate.accuracy < estimate.high
    kb.undo()
    assert kb.backlog(0).estimate.checks == 4


def test_the_export_keeps_suggestions_apart_from_facts(tmp_path):
    kb = work_orders()
    kb.export(tmp_path / "coded.csv", suggestions=True)
    table = pd.read_csv(tmp_path / "coded.csv", index_col="id")
    assert table["cause"].dropna().to_dict() == dict(list(TRUTH.items())[:4])
    assert table["cause (suggested)"].dropna().to_dict() == dict(list(TRUTH.items())[4:])
    assert table["cause (probability)"].dropna().between(0.5, 1).all()
    with pytest.raises(creek.CreekError, match="only into a table"):
        kb.export(tmp_path / "coded.ttl", suggestions=True)


def test_cases_that_fit_no_code_are_grouped_under_their_shared_words():
    kb = work_orders(coded=24, more=[*RADIOS, "seat torn"])
    (code,) = kb.new_codes()
    assert code.name == "two way radio"
    assert set(code.examples.values()) == set(RADIOS)
    kb.edit.diagnose(list(code.examples)[:2], "radio fault")
    assert kb.new_codes() == ()


def test_findings_alone_give_an_order_groups_and_suggestions():
    kinds = {"worn": ("loud", 90, "a;b"), "loose": ("rattle", 40, "c"), "new": ("hiss", 10, "d")}
    rows = [
        {"noise": noise, "heat": heat, "marks": marks, "cause": None if n or c == "new" else c}
        for c, (noise, heat, marks) in kinds.items()
        for n in range(4)
    ]
    kb = creek.build(rows, diagnosis="cause", findings=["noise", "heat", "marks"])
    first, *others = kb.backlog(3)
    assert "noise=hiss" in [finding.replace(" ", "") for finding in first.findings]
    assert len(first.ids) == 4
    assert {case.diagnosis for case in others} == {"worn", "loose"}


def test_a_list_of_codes_is_enough_to_start(tmp_path):
    (codes := tmp_path / "codes.csv").write_text("Name,Description\nLeak,Oil escapes\nCrack,\n")
    rows = [{"job": f"{part} {word}"} for part in PARTS for word in ("leaking", "cracked")]
    for case in creek.build(rows, text=["job"], domain=codes).backlog(12):
        assert case.diagnosis.lower() in case.text


def test_with_no_diagnosis_to_choose_cases_are_still_offered(tmp_path):
    kb = work_orders(coded=0)
    case = kb.backlog(1)[0]
    assert case.diagnosis is None
    kb.export(tmp_path / "coded.csv", suggestions=True)
    kb.edit.diagnose(case.ids, "leak")
    assert kb.backlog(1)[0].diagnosis == "leak"


def test_an_empty_backlog_and_a_base_with_no_diagnosis_say_so():
    kb = work_orders(coded=len(TRUTH))
    assert (str(kb.backlog()), kb.new_codes()) == ("Every case has a diagnosis.", ())
    with pytest.raises(creek.CreekError, match="no diagnosis to fill in"):
        creek.build([{"job": "oil leak"}, {"job": "crack"}], text=["job"]).backlog()


def test_a_diagnosis_with_levels_is_confirmed_at_each():
    jobs = [
        ("seal weeping", "wear", "seal"),
        ("belt frayed", "wear", "other"),
        ("dropped from crane", "misuse", "other"),
        ("ran dry", "misuse", None),
        ("dropped from truck", None, None),
        ("seal weeping badly", None, None),
    ]
    rows = pd.DataFrame(jobs, columns=["job", "cause", "part"])
    kb = creek.build(rows, text=["job"], diagnosis=["cause", "part"])
    backlog = kb.backlog()
    assert backlog.undiagnosed == 2
    for case in backlog:
        kb.edit.diagnose(case.ids, case.diagnosis)
    assert [kb.snapshot.causes.column[row] for row in (4, 5)] == ["misuse: other", "seal"]
    assert kb.backlog().undiagnosed == 0
