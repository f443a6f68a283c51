"""Metrics, intervals and tests, against other people's."""

import ir_measures
import numpy as np
import pytest
from ir_measures import RR, P, nDCG
from scipy import stats
from sklearn.calibration import calibration_curve
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score, log_loss

from creek.experiments import evaluate
from creek.experiments.metrics import mean
from creek.experiments.significance import by_case, intervals, paired_p
from tests.experiments import simulated

MEASURES = {"precision": P @ 5, "first": P @ 1, "mrr": RR, "ndcg": nDCG @ 5}


def assert_trec_eval_agrees(evaluation, folder):
    evaluation.save_trec(folder)
    for method in evaluation.methods:
        qrels = ir_measures.read_trec_qrels(str(folder / "qrels.txt"))
        run = ir_measures.read_trec_run(str(folder / f"{method}.run"))
        theirs = ir_measures.calc_aggregate(MEASURES.values(), qrels, run)
        for metric, measure in MEASURES.items():
            assert evaluation.figure(method, metric).value == pytest.approx(theirs[measure])


def test_ranking_metrics_agree_with_trec_eval(kb, evaluation, tmp_path):
    assert_trec_eval_agrees(evaluation, tmp_path / "folds")
    assert_trec_eval_agrees(evaluate(kb, methods="matching", leave_one_out=True), tmp_path / "all")
    # With two cases to search, some queries have nothing relevant.
    assert_trec_eval_agrees(evaluate(kb, methods="matching", train=2), tmp_path / "two")


def test_graded_judgements_agree_with_trec_eval(kb, tmp_path):
    random = np.random.default_rng(0)
    (tmp_path / "qrels").write_text(
        "".join(
            f"leak%20{query} 0 leak%20{case} {random.integers(-1, 4)}\n"
            for query in range(12)
            for case in random.permutation(60)[:25]
        )
    )
    found = evaluate(kb, methods="matching", judgements=tmp_path / "qrels")
    assert found.queries == 12
    assert_trec_eval_agrees(found, tmp_path / "trec")


def test_diagnosis_metrics_agree_with_scikit_learn(evaluation):
    labels, truths = ["digging", "rust", "weld"], [q.diagnosis for q in evaluation._questions]
    for method, replies in evaluation._replies.items():
        chances = np.array([[reply.diagnoses[label] for label in labels] for reply in replies])
        guesses, stated = np.array(labels)[chances.argmax(axis=1)], chances.max(axis=1)
        right, said = calibration_curve(guesses == truths, stated, n_bins=10, strategy="uniform")
        detail = evaluation.methods[method]
        sizes = [bin_.queries for bin_ in detail.reliability]
        expected = {
            "accuracy": accuracy_score(truths, guesses),
            "macro_f1": f1_score(truths, guesses, average="macro"),
            "log_loss": log_loss(truths, chances),
            "calibration": np.average(abs(right - said), weights=sizes),
        }
        assert {m: evaluation.figure(method, m).value for m in expected} == pytest.approx(expected)
        assert [bin_.right for bin_ in detail.reliability] == pytest.approx(right)
        confusion = [[detail.confusion[a].get(b, 0) for b in labels] for a in labels]
        assert confusion == confusion_matrix(truths, guesses).tolist()


def test_intervals_and_tests_agree_with_scipy():
    random = np.random.default_rng(0)
    first = random.normal(size=200)
    second = first + random.normal(0.1, 1, 200)
    interval = stats.t.interval(0.95, 199, first.mean(), stats.sem(first))
    assert intervals([mean(first)], 0)[0] == pytest.approx(interval, abs=0.015)
    p = stats.ttest_rel(first, second).pvalue
    assert paired_p(mean(first), mean(second), 0) == pytest.approx(p, abs=0.03)
    assert paired_p(mean(first), mean(first), 0) == 1


def test_asking_about_a_case_again_adds_no_certainty():
    first, second = np.random.default_rng(0).normal(size=(2, 30))
    cases = [str(case) for case in range(30)]
    once = [by_case(mean(values), cases) for values in (first, second)]
    often = [by_case(mean(np.tile(values, 9)), cases * 9) for values in (first, second)]
    assert intervals(often, 0)[0] == pytest.approx(intervals(once, 0)[0])
    assert paired_p(*often, 0) == paired_p(*once, 0)


def test_marks_say_better_or_worse_whichever_way_a_metric_runs(kb):
    def blind(training):
        return lambda cases, findings, text: np.zeros(len(cases))

    found = evaluate(kb, methods="matching", functions={"blind": blind})
    assert {found.figure("blind", m).verdict for m in ("precision", "log_loss")} == {"worse"}
    found = evaluate(kb, methods=["blind", "matching"], functions={"blind": blind})
    assert {found.figure("matching", m).verdict for m in ("precision", "log_loss")} == {"better"}


def test_the_histogram_counts_every_searched_case_and_the_worst_come_first(evaluation):
    detail = evaluation.methods["matching"]
    assert sum(detail.histogram.alike) == pytest.approx(40 / 3, abs=0.1)
    assert sum(detail.histogram.alike + detail.histogram.others) == pytest.approx(40)
    ranks = [
        next(i for i, case in enumerate(reply.cases, 1) if case in question.grades)
        for question, reply in zip(
            evaluation._questions, evaluation._replies["matching"], strict=True
        )
    ]
    assert [example.rank for example in detail.worst] == sorted(ranks, reverse=True)[:10]


def test_naming_no_diagnosis_is_never_right():
    frame = simulated.table(6)
    frame.loc[2:, "cause"] = None
    found = evaluate(simulated.build(frame), methods="matching", train=2)
    assert found.figure("matching", "accuracy").value == 0
