import numpy as np
import pytest

import creek
from creek import CreekError
from creek.cases.query.findings import case_findings
from creek.core import progress
from creek.experiments import Experiment, evaluate
from creek.experiments.experiment import with_defaults
from creek.experiments.options import ExperimentOptions
from creek.experiments.trials import trials_of
from tests.experiments import simulated


def trials(kb, **options):
    return list(trials_of(kb.snapshot, with_defaults(Experiment(**options), kb.snapshot)))


def sides(kb, column, **options):
    """For each fold: a column's values in the cases that teach, and in those asked about."""
    values = kb.cases.to_frame().set_index("id")[column]
    for training, questions in trials(kb, **options):
        yield values[training.taught.cases.ids], values[[q.case for q in questions]]


def test_each_case_is_asked_once_by_models_that_never_saw_it(kb):
    asked = []
    for taught, tested in sides(kb, "cause", folds=4):
        assert set(taught.index) == set(kb.cases) - set(tested.index)
        assert tested.value_counts().tolist() == [5, 5, 5]
        asked += list(tested.index)
    assert sorted(asked) == sorted(kb.cases)


def test_only_the_past_teaches(kb):
    folds = list(sides(kb, "day", time="day"))
    assert len(folds) == 3
    assert all(past.max() < future.min() for past, future in folds)
    assert sum(map(len, folds[-1])) == 60


def test_a_group_is_never_on_both_sides(kb):
    folds = list(sides(kb, "site", group="site"))
    assert all(set(taught).isdisjoint(tested) for taught, tested in folds)
    assert sum(len(tested) for _, tested in folds) == 60


def test_queries_are_cut_and_made_wrong_as_asked(kb):
    for _, questions in trials(kb, findings=3, wrong=1, words=2):
        for question in questions:
            own = set(case_findings(kb.snapshot, kb.snapshot.row(question.case)))
            stated = set(question.query.findings)
            assert (len(stated), len(stated - own)) == (3, 1)
            assert question.query.text.split() == kb.cases[question.case]["story"].split()[:2]


def test_a_known_case_is_searched_but_does_not_teach(kb):
    [(training, questions)] = trials(kb, cases=["leak 16"])
    assert "leak 16" in set(training.searched.cases.ids) - set(training.taught.cases.ids)
    assert [dict(q.judged()) for q in questions] == [{"leak 16": 1}] * 20


def test_a_learning_curve_asks_the_same_queries_of_fewer_cases(kb):
    for small, large in zip(trials(kb, train=6), trials(kb), strict=True):
        assert small.training.taught.cases.ids == large.training.taught.cases.ids[:6]
        assert [[*map(str, q.query.findings)] for q in small.questions] == [
            [*map(str, q.query.findings)] for q in large.questions
        ]
    curve = evaluate(kb, methods="matching", curve=[30, 4]).curve
    precision = {figure.train: figure.value for figure in curve if figure.metric == "precision"}
    assert list(precision) == [4, 30]
    assert precision[4] < 0.4 < 0.7 < precision[30]


def test_an_unconfirmed_case_is_neither_asked_about_nor_a_hit():
    kb = simulated.build()
    kb.edit.add_case({"id": "guess", "mark": "pit", "cause": "rust", "status": "open"})
    for training, questions in trials(kb, leave_one_out=True):
        assert "guess" not in [*training.searched.cases.ids, *(q.case for q in questions)]
    with pytest.raises(CreekError, match="guess cannot be asked about"):
        trials(kb, cases=["guess"])


def test_the_seed_decides_every_figure_and_the_order_of_rows_none(kb):
    def figures(base, seed):
        options = {"findings": 3, "wrong": 1, "words": 2, "sample": 30, "folds": 2, "seed": seed}
        found = evaluate(base, methods=["matching+bm25", "creek"], **options)
        # The order of the words' ids decides that of some sums, and so their last bit.
        return found.to_frame().round(12).to_csv()

    ours = figures(kb, 1)
    assert ours == figures(simulated.build(simulated.table().iloc[::-1, ::-1]), 1)
    assert ours != figures(kb, 2)


def test_text_alone_is_judged_by_finding_a_known_case():
    stories = [f"leak near marker m{i} on line n{i % 7} today" for i in range(30)]
    found = evaluate(creek.build([{"story": s} for s in stories], text=["story"]))
    assert (found.experiment.task, list(found.methods)) == (
        "known-case",
        ["bm25", "creek"],
    )
    assert [found.figure(method, "mrr").value for method in found.methods] == [1, 1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fold": 3}, "Did you mean `folds`"),
        ({"folds": 1}, 'folds cannot be "1"'),
        ({"folds": 61}, "60 confirmed cases, too few"),
        ({"findings": "some"}, 'findings cannot be "some"'),
        ({"findings": 0, "words": 0}, "would be empty"),
        ({"findings": 2, "wrong": 3}, "Lower `wrong`"),
        ({"methods": "creak"}, 'Did you mean "creek"'),
        ({"methods": "os:getcwd"}, "only `functions` runs"),
        ({"methods": "forest", "task": "known-case"}, "only diagnoses"),
        ({"time": "site"}, "needs a date or a number"),
        ({"time": "day", "folds": 40}, "do not make 41 periods"),
        ({"time": "day", "group": "site"}, "Give one"),
        ({"group": "site", "folds": 8}, "7 groups"),
        ({"cases": "leak 99"}, 'no case "leak 99"'),
        ({"task": "known-case", "leave_one_out": True}, "left out"),
        ({"task": "judged"}, "go together"),
        ({"train": 10, "leave_one_out": True}, "limit the cases"),
    ],
)
def test_an_experiment_that_cannot_be_run_is_refused(kb, options, message):
    with pytest.raises(CreekError, match=message):
        evaluate(kb, **options)


def test_too_many_queries_are_refused_before_the_work():
    with pytest.raises(CreekError, match="the limit is 100,000"):
        evaluate(creek.open("drilling"), repeats=1_000)


def test_the_baseline_on_real_incidents_is_where_the_peers_are(gas):
    precision = evaluate(gas, methods="matching").figure("matching", "precision")
    assert np.isclose(precision.value, 0.49, atol=0.02)


def test_a_name_is_no_knowledge_base():
    with pytest.raises(creek.CreekError, match="must be a KnowledgeBase"):
        evaluate("drilling")


def test_progress_runs_once_through_folds_methods_and_the_curve(kb):
    heard = []
    with progress.listening(lambda _, *step: heard.append(step)):
        evaluate(kb, methods=["matching", "naive-bayes"], folds=2, curve=[20], sample=10)
    assert list(dict.fromkeys(heard)) == [(done, 8) for done in range(8)]


def test_the_keywords_and_flags_are_the_fields_of_an_experiment():
    assert list(ExperimentOptions.__annotations__) == list(Experiment.model_fields)
