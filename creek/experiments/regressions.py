"""Baselines for diagnosis: logistic regression on words, on sentence vectors, or with findings.

They know nothing of creek's word forms, short forms or negation, and they rank no cases.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Query
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.experiments.predictions import Ask, Prediction, prior_of
from creek.experiments.queries import JudgedQuery, diagnoses_of, draw
from creek.experiments.sentence_vectors import VerbatimVectors
from creek.experiments.text_search import plain_words
from creek.experiments.training import Training

C = 20.0
"""The inverse strength of the penalty. Rows of unit length need less than the default of 1."""

_ITERATIONS = 1_000
"""Ample for L-BFGS to converge, which scikit-learn's default of 100 is not."""

_COPIES = 5
"""Where queries state only some findings, each case teaches with so many draws of them."""

_QUANTILES = 5
"""A number is coded by the fifth of the stored values that it lies in."""

Features = Callable[[Sequence[Query]], Any]
"""Returns a matrix with a row for each query."""


def word_regression(training: Training) -> Ask:
    """Regress on the TF-IDF of words."""
    examples = _whole_narratives(training)
    return _fitted(training, examples, *_tf_idf(examples, _words))


def vector_regression(vectors: VerbatimVectors, training: Training) -> Ask:
    """Regress on sentence vectors."""
    taught, examples = training.taught, _whole_narratives(training)
    rows = [taught.cases.rows[example.case] for example in examples]

    def features(queries: Sequence[Query]) -> Any:
        return vectors.of_queries(taught, [query.text for query in queries])

    return _fitted(training, examples, vectors.of_cases(taught)[rows], features)


def regression(training: Training) -> Ask:
    """Regress on findings and words together, each coded by TF-IDF to a length of 1."""
    from scipy.sparse import hstack

    taught, experiment = training.taught, training.experiment
    copies = 1 if experiment.findings == "all" else _COPIES
    words = "all" if experiment.words else 0
    drawing = experiment.model_copy(update={"repeats": copies, "words": words})
    examples = draw(taught, _diagnosed_rows(training), drawing, training.random())
    by_words, of_words = _tf_idf(examples, _words)
    by_findings, of_findings = _tf_idf(examples, lambda query: _findings(taught, query))

    def features(queries: Sequence[Query]) -> Any:
        return hstack([of_words(queries), of_findings(queries)])

    return _fitted(training, examples, hstack([by_words, by_findings]), features, copies)


def _diagnosed_rows(training: Training) -> list[int]:
    if training.experiment.task != "diagnosis":
        needed = Option("task", "diagnosis")
        raise CreekError(Phrase("a regression only diagnoses, so it needs {}.", needed))
    return [row for row, diagnosis in enumerate(diagnoses_of(training.taught)) if diagnosis]


def _whole_narratives(training: Training) -> list[JudgedQuery]:
    """Return each diagnosed case that has a narrative, as a query of all its words."""
    whole = {"findings": 0, "wrong": 0, "words": "all", "repeats": 1}
    drawing = training.experiment.model_copy(update=whole)
    return draw(training.taught, _diagnosed_rows(training), drawing, training.random())


def _words(query: Query) -> list[str]:
    return plain_words(query.text)


def _findings(snapshot: Snapshot, query: Query) -> list[str]:
    """Return a token for each finding: its attribute with its value, or with its quantile."""
    tokens = []
    for finding in query.findings:
        value: object = finding.value
        if finding.bounds:
            numbers = snapshot.cases.columns[finding.attribute].numbers
            value = _QUANTILES * np.searchsorted(numbers, finding.bounds[0]) // (len(numbers) + 1)
        tokens.append(f"{finding.attribute}={value}")
    return tokens


def _tf_idf(
    examples: Sequence[JudgedQuery], tokens: Callable[[Query], list[str]]
) -> tuple[Any, Features]:
    """Return the examples' TF-IDF rows, and the function that codes other queries likewise."""
    from scipy.sparse import csr_array
    from sklearn.feature_extraction.text import TfidfVectorizer

    queries = [example.query for example in examples]
    if not any(map(tokens, queries)):
        return csr_array((len(queries), 1)), lambda asked: csr_array((len(asked), 1))
    vectoriser = TfidfVectorizer(analyzer=tokens, sublinear_tf=True)
    return vectoriser.fit_transform(queries), vectoriser.transform


def _fitted(
    training: Training,
    examples: Sequence[JudgedQuery],
    matrix: Any,
    features: Features,
    copies: int = 1,
) -> Ask:
    """Fit the regression. With fewer than two diagnoses to tell apart, answer with the prior."""
    from sklearn.linear_model import LogisticRegression

    diagnoses = [example.diagnosis for example in examples]
    if len(set(diagnoses)) < 2:
        reply = Prediction(None, np.zeros(0), prior_of(training))
        return lambda questions, depth: (reply for _ in questions)
    # The copies of a case together weigh as one case does against the penalty.
    model = LogisticRegression(C=C / copies, max_iter=_ITERATIONS).fit(matrix, diagnoses)
    labels = model.classes_.tolist()

    def ask(questions: Sequence[JudgedQuery], depth: int) -> Iterator[Prediction]:
        for shares in model.predict_proba(features([question.query for question in questions])):
            yield Prediction(None, np.zeros(0), dict(zip(labels, shares.tolist(), strict=True)))

    return ask
