"""Each metric as counts that add up over queries, so that cases can be resampled and swapped."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from creek.cases.diagnose.membership import Membership
from creek.core.arrays import Floats, Ints, Mask
from creek.experiments.predictions import Prediction
from creek.experiments.queries import JudgedQuery

TITLES = {
    "precision": "P@{k}",
    "first": "P@1",
    "mrr": "MRR",
    "ndcg": "nDCG@{k}",
    "accuracy": "accuracy",
    "macro_f1": "macro F1",
    "log_loss": "log loss",
    "calibration": "ECE",
}
LOWER_IS_BETTER = ("log_loss", "calibration")


BINS = 10
"""The usual number of bins for the expected calibration error."""

LEAST_PROBABILITY = 1e-6
"""What log loss takes a smaller probability for, such as that of a diagnosis never taught."""


class Tally(NamedTuple):
    """A row of counts for each query, and the metric of any sum of rows, along the last axis."""

    counts: Floats
    finish: Callable[[Floats], Floats]

    @property
    def value(self) -> float:
        """The metric over all queries."""
        return float(self.finish(self.counts.sum(axis=0)))


class QueryScores(NamedTuple):
    """Each query's true and likeliest diagnosis, by position, and their probabilities."""

    truths: Ints
    guesses: Ints
    of_truth: Floats
    of_guess: Floats


def mean(values: Floats | Mask) -> Tally:
    """Return the mean over queries."""
    return Tally(np.column_stack([values, np.ones(len(values))]), lambda t: t[..., 0] / t[..., 1])


def reciprocal_rank(question: JudgedQuery, reply: Prediction) -> float:
    """Return one over the rank of the first relevant case, or zero if none is ranked."""
    ranked = enumerate(reply.cases or (), 1)
    return next((1 / rank for rank, case in ranked if question.grades.get(case, 0) > 0), 0)


def of_rankings(
    questions: Sequence[JudgedQuery], replies: Sequence[Prediction], k: int
) -> dict[str, Tally]:
    """Return precision, reciprocal rank and nDCG, as trec_eval defines them."""
    found, best = np.zeros((2, len(questions), k))
    for i, (question, reply) in enumerate(zip(questions, replies, strict=True)):
        grades = [question.grades.get(case, 0) for case in (reply.cases or ())[:k]]
        ideal = question.best_grades(k)
        found[i, : len(grades)], best[i, : len(ideal)] = grades, ideal
    discounts = 1 / np.log2(np.arange(2, k + 2))
    return {
        "precision": mean((found > 0).mean(axis=1)),
        "first": mean(found[:, 0] > 0),
        "mrr": mean(np.array(list(map(reciprocal_rank, questions, replies)))),
        "ndcg": mean(found @ discounts / np.maximum(best @ discounts, 1e-12)),
    }


def verdicts_of(
    questions: Sequence[JudgedQuery], replies: Sequence[Prediction], membership: Membership
) -> QueryScores:
    """Return what the replies say of the diagnosis, beside the truth.

    The leading cause is right if the case has it. The truth's probability is that of all that the
    case records, which keeps log loss a proper score. Position 0 is for a reply that names none.
    """
    labels = membership.labels
    chances = np.array([[reply.diagnoses.get(label, 0.0) for label in labels] for reply in replies])
    position = {label: i for i, label in enumerate(labels)}
    recorded = np.array([position[question.diagnosis or ""] for question in questions])
    shares = membership.shares(chances)
    truths = 1 + np.where(membership.covers[recorded], shares, -1).argmax(axis=1)
    guesses = np.where(shares.any(axis=1), 1 + shares.argmax(axis=1), 0)
    of_truth = chances[np.arange(len(recorded)), recorded]
    return QueryScores(truths, guesses, of_truth, shares.max(axis=1))


def of_diagnoses(verdicts: QueryScores, labels: int) -> dict[str, Tally]:
    """Return accuracy, macro F1, log loss in nats, and the expected calibration error."""
    right, label = verdicts.guesses == verdicts.truths, np.eye(labels)
    truths, guesses = label[verdicts.truths], label[verdicts.guesses]
    gaps = np.eye(BINS)[bins_of(verdicts.of_guess)] * (verdicts.of_guess - right)[:, None]
    return {
        "accuracy": mean(right),
        "macro_f1": Tally(np.hstack([truths * guesses, truths + guesses]), _macro_f1),
        "log_loss": mean(-np.log(np.maximum(verdicts.of_truth, LEAST_PROBABILITY))),
        "calibration": Tally(np.column_stack([gaps, np.ones(len(right))]), _calibration_error),
    }


def bins_of(probabilities: Floats) -> Ints:
    """Return the equal-width bin that each probability is in."""
    return np.searchsorted(np.linspace(0, 1, BINS + 1)[1:-1], probabilities)


def _macro_f1(totals: Floats) -> Floats:
    hits, mentions = np.split(totals, 2, axis=-1)
    return (2 * hits / np.maximum(mentions, 1)).sum(axis=-1) / (mentions > 0.5).sum(axis=-1)


def _calibration_error(totals: Floats) -> Floats:
    return np.abs(totals[..., :-1]).sum(axis=-1) / totals[..., -1]
