"""The index, the features and the regression, against libraries and plain definitions."""

import bm25s
import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.kernel_ridge import KernelRidge

from creek.text import regression
from creek.text.bm25 import WordIndex, as_typed
from creek.text.corpus import Corpus
from creek.text.features import Features
from creek.text.negation import analyse
from creek.text.similarity import TextSpace
from creek.text.vectors import Vectors

WORDS = [
    "pump",
    "seal",
    "leak",
    "motor",
    "hot",
    "noisy",
    "shaft",
    "worn",
    "valve",
    "stuck",
    "hose",
    "burst",
    "belt",
    "slip",
]


@pytest.fixture(scope="module")
def texts():
    random = np.random.default_rng(0)
    return [" ".join(random.choice(WORDS, random.integers(1, 7))) for _ in range(120)]


def scores(texts, query):
    index = WordIndex(Corpus.of(texts))
    return index.scores(index.expand(analyse(query), {}))


def test_exact_words_score_as_in_bm25s(texts):
    peer = bm25s.BM25(k1=1.2, b=0.75, method="lucene")
    peer.index([text.split() for text in texts], show_progress=False)
    ours = WordIndex(Corpus.of(texts)).scores([as_typed("seal"), as_typed("hot")])
    assert ours == pytest.approx(peer.get_scores(["seal", "hot"]), rel=1e-5)


def test_the_cosine_on_words_is_scikit_learns(texts):
    vectors = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True).fit_transform(texts)
    features = Features.of(Corpus.of(texts))
    assert features.word_cosines(features.words) == pytest.approx((vectors @ vectors.T).toarray())


def test_both_ways_to_the_kernel_agree(texts):
    space = TextSpace(Corpus.of(texts), Vectors(), None)
    rows = space.rows(np.arange(len(texts)))
    assert space.similarities(space.embed(texts)) == pytest.approx(rows.similarities(rows))
    assert rows.similarities(rows).diagonal() == pytest.approx(1)


def test_with_every_case_near_the_regression_is_scikit_learns(texts):
    texts = [f"fault {text}" for text in texts + texts[:30]]
    labels = np.random.default_rng(1).integers(3, size=len(texts))
    space, prior = TextSpace(Corpus.of(texts), Vectors(), None), np.array([0.5, 0.3, 0.2])
    rows, asked = space.rows(np.arange(len(texts))), space.embed(["fault hot seal"])
    peer = KernelRidge(alpha=regression.RIDGE_WITHOUT_MEANING, kernel="precomputed")
    peer.fit(rows.similarities(rows), np.eye(3)[labels] - prior)
    ridge = regression.LocalRidge(space, space.embed([]), [], 3)
    near = ridge.neighbourhood(space.similarities(asked)[0], labels, np.zeros(0))
    expected = peer.predict(space.similarities(asked)) + prior
    assert ridge.predict([near], prior[None]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("leaking", "leaks"),
        ("corroded", "corrosion"),
        ("hyd", "hydraulic"),
        ("brg", "bearing"),
        ("svce", "service"),
        ("cylinder", "cylander"),
        ("fuel", "fule"),
        ("L/H", "left hand"),
        ("c/o", "change out"),
        ("u/s", "unserviceable"),
        ("o/heating", "overheating"),
        ("topup", "top up"),
        ("pto", "power take off"),
    ],
)
def test_variants_match_both_ways_and_the_very_word_matches_better(one, other):
    for asked, stored in [(one, other), (other, one)]:
        variant, _, unrelated = scores([stored, stored, "wiper blade"], asked)
        assert variant > unrelated == 0
    if len(analyse(one)) == len(analyse(other)):
        exact, variant = scores([one, other], one)
        assert exact > variant


@pytest.mark.parametrize(
    ("asked", "stored"),
    [("hose", "hole"), ("cake", "ca"), ("L/H", "leaking hose"), ("f101", "f102")],
)
def test_other_words_do_not_match(asked, stored):
    assert not scores([stored, stored], asked).any()


def test_a_short_form_stands_only_for_its_usual_meaning():
    texts = ["eng oil", *["engine rough"] * 9]
    assert scores(texts, "engines")[0] > 0 == scores(texts, "engage")[0]


def test_a_very_long_run_of_letters_matches_only_itself():
    junk = "ab" * 50_000
    assert (scores([junk, junk[:-1], "abab"], f"pump {junk}") > 0).tolist() == [True, False, False]


def test_words_close_together_in_a_long_narrative_beat_words_far_apart():
    filler = "the crew went on with the work. " * 20
    apart, together = f"flange {filler} crack {filler}", f"{filler} flange crack {filler}"
    first, second = scores([apart, together, filler], "flange crack")[:2]
    assert second > first


def test_a_part_of_a_corpus_is_as_if_it_were_analysed_alone(texts):
    rows = np.array([5, 90, 2, 119])
    taken = Corpus.of(texts[:60]).extended(texts[60:]).take(rows)
    alone = Corpus.of([texts[row] for row in rows])
    for corpus in taken, alone:
        assert [corpus.spellings[term] for term in corpus.terms_of(1)] == texts[90].split()
    assert (taken.keys == alone.keys).all()
