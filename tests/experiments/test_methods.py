"""One contract, which every method must keep; and the baselines against their definitions."""

import numpy as np
import pytest

import creek
from creek import CreekError
from creek.cases.query.parsing import parse_query
from creek.cases.retrieve.signals.custom import Customisation
from creek.experiments import Experiment, evaluate
from creek.experiments.experiment import with_defaults
from creek.experiments.matching import match, text_share
from creek.experiments.methods import methods_of
from creek.experiments.trials import trials_of
from tests.experiments import simulated

DIAGNOSERS = [
    *("forest", "tree", "word-regression", "regression"),
    *("naive-bayes", "naive-bayes-m-estimate", "naive-bayes-no-match"),
]
METHODS = [
    *DIAGNOSERS,
    *("matching", "matching+bm25", "bm25", "net-alone", "network-alone", "creek", "mine"),
    *(f"level-{level}" for level in ("low", "activate", "medium", "high")),
    *(f"without-{source}" for source in ("net", "network", "diagnosis", "weights", "text")),
]


def first_trial(kb, **options):
    return next(trials_of(kb.snapshot, with_defaults(Experiment(**options), kb.snapshot)))


@pytest.fixture(scope="module", params=[False, True], ids=["k-fold", "leave-one-out"])
def trial(kb, request):
    return first_trial(kb, findings=4, words=2, leave_one_out=request.param)


@pytest.mark.parametrize("name", METHODS)
def test_a_method_ranks_other_cases_and_states_probabilities(kb, trial, name):
    training, questions = trial
    named = training.experiment.model_copy(update={"methods": (name,)})
    ask = methods_of(kb.snapshot, named, {"mine": simulated.same_mark}, Customisation())[name](
        training
    )
    replies = list(ask(questions, 7))

    right = 0
    for question, reply, again in zip(questions, replies, ask(questions, 7), strict=True):
        assert (reply.cases, reply.diagnoses) == (again.cases, again.diagnoses)
        assert sum(reply.diagnoses.values()) == pytest.approx(1)
        assert min(reply.diagnoses.values()) > 0
        right += max(reply.diagnoses, key=reply.diagnoses.get) == question.diagnosis
        if name not in DIAGNOSERS:
            assert len(set(reply.cases)) == len(reply.scores) == 7
            assert set(reply.cases) <= set(training.searched.cases.ids) - {question.case}
            assert 1 >= reply.scores[0] >= reply.scores[-1] >= 0
            assert (np.diff(reply.scores) <= 0).all()
    assert right / len(questions) > 0.5


def test_settings_that_learn_the_same_share_the_learning(kb):
    training, own = first_trial(kb).training, kb.snapshot.settings

    def learned(*without):
        return training.retriever(own.model_copy(update={"without": without})).snapshot.learned

    assert learned() is learned("inference")
    assert learned() is not learned("net")


def test_matching_sums_equality_and_range_scaled_closeness(kb):
    frame = kb.cases.to_frame()
    query = parse_query(kb.snapshot, {"mark": "pit", "depth": 5.5, "signs": "red"})
    expected = (
        (1 - (frame.depth - 5.5).abs() / (frame.depth.max() - frame.depth.min()))
        + (frame.mark == "pit")
        + frame.signs.map(lambda signs: "red" in signs)
    )
    assert match(kb.snapshot, query) == pytest.approx(expected.to_numpy() / 3)


def test_ties_do_not_go_by_row_order():
    frame = simulated.table(90).sort_values("cause").assign(maker="A")
    frame.loc[frame.index[:60], "cause"] = "rust"
    kb = simulated.build(frame, findings=["maker"], text=[])
    found = evaluate(kb, methods=["matching"], leave_one_out=True)
    firsts = {reply.cases[0] for reply in found._replies["matching"]}
    assert len(firsts) > 40
    assert found.figure("matching", "precision").value == pytest.approx(5 / 9, abs=0.08)


def test_text_weighs_more_in_the_baseline_where_it_tells_more():
    frame = simulated.table(90)
    telling = simulated.build(frame.assign(story=frame.cause), findings=["maker", "site", "day"])
    idle = simulated.build(
        frame.assign(story=frame.maker, soil=frame.cause + "y"), findings=["soil"]
    )
    shares = [text_share(first_trial(kb, words=1).training) for kb in (telling, idle)]
    assert shares[0] > shares[1]


def test_a_function_sees_neither_the_case_asked_about_nor_its_diagnosis(kb):
    seen = []

    def spy(training):
        def score(cases, findings, text):
            seen.append((set(training["id"]), set(cases["id"]), findings, text))
            return np.zeros(len(cases))

        return score

    options = {"cases": "leak 7", "task": "diagnosis", "leave_one_out": True, "repeats": 1}
    evaluate(kb, methods="matching", functions={"spy": spy}, words="all", **options)
    taught, searched, findings, text = seen[-1]
    case = kb.cases.to_frame().set_index("id").loc["leak 7"]
    assert (len(taught), len(searched)) == (40, 59)
    assert "leak 7" not in taught | searched
    assert findings == case[simulated.FINDINGS].to_dict()
    assert text == case["story"]


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda training: None, "must return a function"),
        (lambda training: lambda cases, *_: [1, 2], "a number for each case"),
        (lambda training: lambda cases, *_: cases["depth"] * np.nan, "not finite"),
    ],
)
def test_a_faulty_function_is_refused(kb, function, message):
    with pytest.raises(CreekError, match=message):
        evaluate(kb, methods="matching", functions={"mine": function})


@pytest.mark.parametrize("leave_one_out", [False, True])
def test_cases_without_a_diagnosis_are_not_counted_as_misses(leave_one_out):
    causes = [("leak", "rust"), ("dent", "hit"), *[("leak", None), ("dent", None)] * 3] * 12
    records = [{"sign": sign, "cause": cause} for sign, cause in causes]
    kb = creek.build(records, diagnosis="cause", findings=["sign"])
    evaluation = evaluate(kb, methods=["matching"], leave_one_out=leave_one_out)
    assert evaluation.figure("matching", "precision").value == 1
