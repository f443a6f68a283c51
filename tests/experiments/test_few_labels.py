"""Learning curves over the number of diagnosed cases. The records are simulated."""

from dataclasses import replace

import numpy as np
import pytest

from creek import CreekError
from creek.experiments import Experiment, evaluate
from creek.experiments.active_learning import Chooser
from creek.experiments.experiment import with_defaults
from creek.experiments.queries import diagnoses_of
from creek.experiments.trials import trials_of
from tests.experiments import simulated


def trial_with(kb, labels):
    return next(trials_of(kb.snapshot, with_defaults(Experiment(words=2), kb.snapshot), labels))


@pytest.fixture(scope="module")
def curve(tmp_path_factory):
    codes = tmp_path_factory.mktemp("codes") / "codes.csv"
    rows = [f"{cause},{words}" for cause, words in simulated.CAUSES.items()]
    codes.write_text("\n".join(["name,description", *rows, "flood,washed out"]))
    kb = simulated.build(findings=[], domain=codes)
    methods = ["word-regression", "creek", "creek-choosing", "without-net"]
    return evaluate(kb, methods=methods, labels=[0, 12, 99], folds=2, words=2)


def accuracy(found, method, labels):
    points = (f for f in found.curve if (f.method, f.labels) == (method, labels))
    return next(figure.value for figure in points if figure.metric == "accuracy")


@pytest.mark.parametrize("labels", [0, 1, 7])
def test_every_case_is_stored_and_only_some_are_diagnosed(kb, labels):
    (whole, asked), (training, questions) = trial_with(kb, None), trial_with(kb, labels)
    taught = training.taught
    assert taught.cases.ids == whole.taught.cases.ids
    assert diagnoses_of(taught) == [*diagnoses_of(whole.taught)[:labels], *[None] * (40 - labels)]
    assert {*taught.schema.diagnosis.values} == {*diagnoses_of(taught)} - {None}
    assert [(q.query, q.grades) for q in questions] == [(q.query, q.grades) for q in asked]


def test_the_choice_owes_nothing_to_the_diagnoses_that_are_hidden(kb):
    training = trial_with(kb, 10).training
    whole, diagnosis = training.whole, training.whole.schema.diagnosis
    shuffled = whole.column(diagnosis).take(np.random.default_rng(0).permutation(60))
    cases = replace(whole.cases, columns={**whole.cases.columns, diagnosis.id: shuffled})
    other = replace(training, whole=replace(whole, cases=cases))
    chosen = Chooser().relabelled(training).labelled.tolist()
    assert chosen == Chooser().relabelled(other).labelled.tolist()
    assert chosen != training.labelled.tolist()


def test_a_longer_choice_extends_a_shorter_one(kb):
    few, more = (Chooser().relabelled(trial_with(kb, n).training).labelled for n in (4, 39))
    assert more[:4].tolist() == few.tolist()
    assert len(set(more)) == 39


@pytest.mark.slow
def test_a_list_of_codes_answers_before_any_label(curve):
    assert accuracy(curve, "creek", 0) > 0.7
    assert accuracy(curve, "word-regression", 0) == accuracy(curve, "without-net", 0) == 0


@pytest.mark.slow
def test_methods_are_compared_though_only_some_offer_a_code_that_no_case_has(curve):
    offered = {m: "flood" in curve._replies[m][0].diagnoses for m in ("creek", "word-regression")}
    assert offered == {"creek": True, "word-regression": False}
    assert curve.figure("creek", "macro_f1").p is not None


@pytest.mark.slow
def test_more_labels_than_cases_are_all_of_them(curve):
    for method in curve.methods:
        assert accuracy(curve, method, 99) == curve.figure(method, "accuracy").value


@pytest.mark.slow
def test_the_curve_is_printed_and_plotted(curve, tmp_path):
    assert "accuracy by the cases with a diagnosis" in str(curve)
    assert curve.curve_table("log_loss")[0] == ["method", "0", "12", "99"]
    curve.save(tmp_path / "report.html")
    assert "cases with a diagnosis, at most" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"labels": 5, "curve": 5}, "each draw a learning curve"),
        ({"labels": 5, "leave_one_out": True}, "hides the training cases' diagnoses"),
        ({"labels": 5, "task": "known-case"}, "hides the training cases' diagnoses"),
        ({"labels": -1}, "labels cannot be"),
        ({"methods": "creek-choosing"}, "Say how many"),
        ({"labels": 0, "methods": "tree"}, "Raise `labels`"),
    ],
)
def test_a_curve_that_cannot_be_drawn_is_refused(kb, options, message):
    with pytest.raises(CreekError, match=message):
        evaluate(kb, **options)
