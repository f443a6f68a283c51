"""What every method gives, and how a plain score for each case becomes that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from creek.cases.query.findings import Query
from creek.core.arrays import Floats, Ints
from creek.experiments.queries import JudgedQuery, diagnoses_of
from creek.experiments.training import Training

_VOTERS = 20
"""So many of the best cases vote on the diagnosis."""


class Prediction(NamedTuple):
    """The best cases' ids and scores, unless the method only diagnoses."""

    cases: Sequence[str] | None
    scores: Floats
    diagnoses: Mapping[str, float]


Ask = Callable[[Sequence[JudgedQuery], int], Iterator[Prediction]]
"""Replies to each question with at most so many cases."""

Method = Callable[[Training], Ask]


def by_scores(training: Training, score: Callable[[Query], Floats]) -> Ask:
    """Rank by a score for each searched case, and let the best cases vote on the diagnosis."""
    ids, vote = training.searched.cases.id_array, voting(training)

    def ask(questions: Sequence[JudgedQuery], depth: int) -> Iterator[Prediction]:
        random = training.random()
        for question in questions:
            scores = score(question.query)
            rows = best_rows(scores, question.query.leave_out, depth, random)
            yield Prediction(cases := ids[rows].tolist(), scores[rows], vote(cases))

    return ask


def best_rows(
    scores: Floats, leave_out: int | None, depth: int, random: np.random.Generator
) -> Ints:
    """Return the best rows. Ties go in random order, since the rows' order may leak the answer."""
    scores = scores.round(12)
    if leave_out is not None:
        scores[leave_out] = -np.inf
    least = np.partition(scores, -depth)[-depth] if len(scores) > depth else -np.inf
    rows = random.permutation(np.flatnonzero((scores >= least) & (scores > -np.inf)))
    return rows[np.argsort(-scores[rows], kind="stable")[:depth]]


def prior_of(training: Training) -> dict[str, float]:
    """Return each diagnosis' share of the cases that teach."""
    counts = Counter(filter(None, diagnoses_of(training.taught)))
    return {label: counts[label] / counts.total() for label in sorted(counts)}


def voting(training: Training) -> Callable[[Sequence[str]], dict[str, float]]:
    """Return a vote on the diagnosis: a case has 1/rank votes, and the prior has half a vote."""
    rows, prior = training.searched.cases.rows, prior_of(training)
    diagnoses = diagnoses_of(training.searched)

    def vote(cases: Sequence[str]) -> dict[str, float]:
        votes = {label: share / 2 for label, share in prior.items()}
        for rank, case in enumerate(cases[:_VOTERS], 1):
            if label := diagnoses[rows[case]]:
                votes[label] = votes.get(label, 0) + 1 / rank
        total = sum(votes.values())
        return {label: count / total for label, count in votes.items()}

    return vote
