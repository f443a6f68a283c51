"""The baselines for words, against the libraries that define them. The records are simulated."""

import bm25s
import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from creek import CreekError
from creek.cases.query.findings import Query
from creek.experiments import evaluate
from creek.experiments.regressions import word_regression
from creek.experiments.sentence_vectors import VerbatimVectors
from creek.experiments.text_search import Bm25
from creek.text import encoder
from creek.text.vectors import unit
from tests.experiments import simulated
from tests.experiments.test_methods import first_trial

ENDINGS = ["", ", no pitted road", ". Pitting on L/H side", " (road, ROAD)"]
"""A denial, a word form, a short form and a repeat: creek reads these, and a baseline must not."""


def shorthand(**options):
    frame = simulated.table()
    frame["story"] += np.resize(ENDINGS, len(frame))
    return simulated.build(frame, findings=[], **options)


def stories(snapshot):
    return [snapshot.narrative(row) for row in range(len(snapshot.cases))]


@pytest.fixture(scope="module")
def worded():
    return shorthand()


@pytest.fixture(scope="module")
def encoded():
    return shorthand(encoder=encoder.DEFAULT_MODEL)


@pytest.mark.parametrize("text", ["Pitted road seam", "no pitted pitted", "left hand l/h zebra"])
def test_bm25_agrees_with_bm25s(worded, text):
    plain = {"token_pattern": r"\w+", "stopwords": None, "show_progress": False}
    peer = bm25s.BM25(k1=1.2, b=0.75, method="lucene")
    peer.index(bm25s.tokenize(stories(worded.snapshot), **plain), show_progress=False)
    expected = peer.get_scores(bm25s.tokenize(text, return_ids=False, **plain)[0])
    ours = Bm25(worded.snapshot).scores(Query((), text))
    assert ours == pytest.approx(expected / expected.max(), rel=1e-5)


def test_bm25_finds_nothing_by_unknown_words(worded):
    assert not Bm25(worded.snapshot).scores(Query((), "zebra")).any()


def test_the_word_regression_is_scikit_learns_pipeline(worded):
    training, questions = first_trial(worded, words=3)
    taught = training.taught
    peer = make_pipeline(
        TfidfVectorizer(token_pattern=r"\w+", sublinear_tf=True), LogisticRegression(C=20)
    ).fit(stories(taught), taught.column(taught.schema.diagnosis).cells())
    expected = peer.predict_proba([question.query.text for question in questions])
    replies = word_regression(training)(questions, 5)
    ours = [[reply.diagnoses[label] for label in peer.classes_] for reply in replies]
    assert np.array(ours) == pytest.approx(expected, abs=1e-6)


def test_the_regression_on_both_learns_from_whichever_tells():
    frame = simulated.table()
    by_words = simulated.build(frame.assign(story=frame.cause), findings=["maker"])
    by_number = frame.assign(story="leak", depth=(frame.cause == "rust") * 9 + frame.depth)
    by_number = by_number.assign(cause=frame.cause.where(frame.cause == "rust", "other"))
    for kb in (by_words, simulated.build(by_number, findings=["depth"])):
        found = evaluate(kb, methods=["regression"], words=1)
        assert found.figure("regression", "accuracy").value > 0.85


def test_the_task_words_states_no_findings(kb):
    found = evaluate(kb, task="words", methods=["bm25"])
    assert found.figures == evaluate(kb, findings=0, words=40, methods=["bm25"]).figures
    assert "from 40 words" in found.description


def test_a_metric_is_tested_against_the_first_method_that_has_it(worded):
    found = evaluate(worded, sample=20)
    assert list(found.methods) == ["word-regression", "bm25", "creek"]
    for metric, baseline in (("accuracy", "word-regression"), ("precision", "bm25")):
        ours, theirs = found.figure("creek", metric), found.figure(baseline, metric)
        assert ours.difference == pytest.approx(ours.value - theirs.value)
        assert (theirs.p, ours.p is None) == (None, False)
    assert "than word-regression, or in ranking than bm25" in found.legend


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"task": "words", "findings": 3}, "states no findings"),
        ({"methods": "bm25"}, "reads only words"),
        ({"methods": "hybrid", "words": 3}, "need an encoder"),
        ({"methods": "regression", "task": "known-case"}, "only diagnoses"),
    ],
)
def test_a_baseline_that_cannot_run_is_refused(kb, options, message):
    with pytest.raises(CreekError, match=message):
        evaluate(kb, **options)


def test_the_baselines_vectors_keep_their_denials(encoded):
    snapshot, vectors = encoded.snapshot, VerbatimVectors()
    expected = unit(encoder.load(encoder.DEFAULT_MODEL).encode_verbatim(stories(snapshot)))
    assert vectors.of_cases(snapshot.take(np.arange(9))) == pytest.approx(expected[:9])
    assert vectors.of_cases(snapshot) == pytest.approx(expected)
    assert snapshot.vectors.of(snapshot.corpus.keys) != pytest.approx(expected)


def test_with_an_encoder_the_usual_methods_use_vectors_too(encoded):
    found = evaluate(encoded, sample=30, folds=2, words=2)
    assert list(found.methods) == [
        *("word-regression", "vector-regression", "bm25", "hybrid", "creek")
    ]
    assert all(found.figure(method, "accuracy").value > 0.6 for method in found.methods)
