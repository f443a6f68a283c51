"""Baselines for diagnosis: a forest and a tree, trained on rows as blank as the queries are."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.tree import DecisionTreeClassifier

from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Query
from creek.core import progress
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.experiments.predictions import Ask, Prediction, prior_of
from creek.experiments.queries import JudgedQuery, diagnoses_of, draw
from creek.experiments.training import Training
from creek.text.tokens import split_words

_ROWS = 20_000
"""The most training rows, copies included, which bounds the time to grow a forest."""

_MOST_COPIES = 40
"""The most blanked copies of one case."""

_TREES = 200
"""The trees of a forest: twice scikit-learn's default, for steadier probabilities."""

_TREES_AT_ONCE = 10
"""Progress is reported after each so many trees."""

_LEAF = 3
"""The fewest rows in a forest's leaf, so that no leaf is certain from one row."""

_PRIOR_SHARE = 0.01
"""A forest gives some diagnoses no chance at all, which log loss would punish without bound."""

_LEAF_BITS = 4
"""What a leaf of the single tree must save on the cases' diagnoses, or be pruned."""


def forest(training: Training) -> Ask:
    """Train a random forest."""

    def grow(features: Any, diagnoses: Sequence[object], cases: int, seed: int) -> Any:
        model = RandomForestClassifier(min_samples_leaf=_LEAF, random_state=seed, warm_start=True)
        steps = range(_TREES_AT_ONCE, _TREES + 1, _TREES_AT_ONCE)
        for trees in progress.track("growing a forest", steps):
            model.set_params(n_estimators=trees).fit(features, diagnoses)
        return model

    return _grown(training, grow)


def tree(training: Training) -> Ask:
    """Train one pruned decision tree."""

    def grow(features: Any, diagnoses: Sequence[object], cases: int, seed: int) -> Any:
        model = DecisionTreeClassifier(
            criterion="entropy", ccp_alpha=_LEAF_BITS / cases, random_state=seed
        )
        return model.fit(features, diagnoses)

    return _grown(training, grow)


def _grown(training: Training, grow: Callable[[Any, Sequence[object], int, int], Any]) -> Ask:
    """Train a classifier on copies of each case, blanked as the experiment's queries are."""
    taught, experiment = training.taught, training.experiment
    if experiment.task != "diagnosis":
        raise CreekError(
            Phrase(
                "a forest or a tree only diagnoses, so it needs {}.", Option("task", "diagnosis")
            )
        )
    rows = [row for row, diagnosis in enumerate(diagnoses_of(taught)) if diagnosis][:_ROWS]
    copies = min(_ROWS // max(len(rows), 1), _MOST_COPIES)
    blanking = experiment.model_copy(update={"repeats": copies})
    drawn = draw(taught, rows, blanking, training.random())
    # Equal copies of a case would be in every tree's sample, and fill a leaf on their own.
    examples = list({(example.case, example.query): example for example in drawn}.values())
    if not examples:
        raise training.lacking_diagnoses("to grow a tree on")
    encoder = DictVectorizer(dtype=np.float32)
    features = _narrow(encoder.fit_transform(_features(taught, e.query) for e in examples))
    model = grow(features, [e.diagnosis for e in examples], len(rows), experiment.seed)
    labels, shares = model.classes_.tolist(), prior_of(training)
    prior = np.array([shares[label] for label in labels])

    def ask(questions: Sequence[JudgedQuery], depth: int) -> Iterator[Prediction]:
        asked = encoder.transform(_features(taught, question.query) for question in questions)
        for votes in model.predict_proba(_narrow(asked)):
            smoothed = (1 - _PRIOR_SHARE) * votes + _PRIOR_SHARE * prior / prior.sum()
            yield Prediction(None, np.zeros(0), dict(zip(labels, smoothed.tolist(), strict=True)))

    return ask


def _narrow(matrix: Any) -> Any:
    """Convert the encoder's 64-bit indices to the 32-bit ones that the trees take."""
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return matrix


def _features(snapshot: Snapshot, query: Query) -> dict[str, float]:
    """Encode the attributes, values and words stated, and each number's rank. Unknown is 0."""
    features = {f"word {word}": 1.0 for word in split_words(query.text)}
    for finding in query.findings:
        features[f"stated {finding.attribute}"] = 1
        if finding.bounds:
            numbers = snapshot.cases.columns[finding.attribute].numbers
            rank = np.searchsorted(numbers, finding.bounds[0])
            # Counted from both ends, so that one split can part either from the unknown.
            features[f"above {finding.attribute}"] = 1 + float(rank)
            features[f"below {finding.attribute}"] = 1 / (1 + float(rank))
        else:
            features[f"value {finding.attribute} {finding.value}"] = 1
    return features
