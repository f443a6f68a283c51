"""From the methods' replies to figures, and to the details behind them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from creek.cases.diagnose.membership import Membership
from creek.cases.model.snapshot import Snapshot
from creek.core.arrays import Floats
from creek.experiments import metrics
from creek.experiments.evaluation import Bin, Detail, Example, Figure, Found, Histogram
from creek.experiments.experiment import Experiment
from creek.experiments.metrics import QueryScores, Tally
from creek.experiments.predictions import Prediction
from creek.experiments.queries import JudgedQuery, diagnoses_of
from creek.experiments.significance import by_case, holm, intervals, paired_p

Key = tuple[str, str]
"""A method and a metric."""

Diagnoses = Mapping[str, str | None]
"""By case id."""

_WORST = 10
"""How many of a method's worst queries are kept for the report."""

_SCORE_BINS = 20
"""The bins of a histogram: a multiple of ten, since the terminal shows tenths."""


@dataclass
class Record:
    """One method's work over all folds."""

    replies: list[Prediction] = field(default_factory=list)
    seconds: float = 0
    in_full: list[tuple[JudgedQuery, Prediction]] = field(default_factory=list)
    """Some questions again, with every case ranked."""


def figures_of(
    snapshot: Snapshot,
    experiment: Experiment,
    questions: Sequence[JudgedQuery],
    records: Mapping[str, Record],
) -> tuple[Figure, ...]:
    """Return every metric of every method, tested against the first method with that metric."""
    cases = [question.case for question in questions]
    diagnosing = experiment.task == "diagnosis"
    membership = _membership(snapshot, records.values()) if diagnosing else None
    tallies = {
        (method, metric): by_case(tally, cases)
        for method, record in records.items()
        for metric, tally in _tallies(membership, experiment, questions, record.replies).items()
    }
    baselines = {metric: method for method, metric in reversed(tallies)}
    bounds, p_values, seed = {}, {}, experiment.seed
    if len(set(cases)) > 1:
        bounds = dict(zip(tallies, intervals(list(tallies.values()), seed), strict=True))
        p_values = _p_values(tallies, baselines, seed)
    figures = []
    for (method, metric), tally in tallies.items():
        low, high = bounds.get((method, metric), (None, None))
        other = None if method == baselines[metric] else tallies[baselines[metric], metric]
        gap, p = tally.value - other.value if other else None, p_values.get((method, metric))
        figures.append(Figure(method, metric, tally.value, low, high, gap, p, experiment.train))
    return tuple(figures)


def _p_values(
    tallies: Mapping[Key, Tally], baselines: Mapping[str, str], seed: int
) -> dict[Key, float]:
    p_values: dict[Key, float] = {}
    for metric, baseline in baselines.items():
        keys = [key for key in tallies if key[1] == metric and key[0] != baseline]
        raw = [paired_p(tallies[baseline, metric], tallies[key], seed) for key in keys]
        p_values |= zip(keys, holm(raw).tolist(), strict=True)
    return p_values


def _tallies(
    membership: Membership | None,
    experiment: Experiment,
    questions: Sequence[JudgedQuery],
    replies: Sequence[Prediction],
) -> dict[str, Tally]:
    tallies: dict[str, Tally] = {}
    if replies[0].cases is not None:
        tallies |= metrics.of_rankings(questions, replies, experiment.k)
        # With one relevant case, precision at k says nothing that the other metrics don't.
        if experiment.task == "known-case":
            del tallies["precision"]
        elif experiment.k == 1:
            del tallies["first"]
    if membership is not None:
        verdicts = metrics.verdicts_of(questions, replies, membership)
        tallies |= metrics.of_diagnoses(verdicts, 1 + len(membership.names))
    return tallies


def _membership(snapshot: Snapshot, records: Iterable[Record]) -> Membership:
    """Return the causes of every diagnosis that a case records or that any of the methods offers.

    Methods are compared on one such list, since a paired test swaps their counts by cause.
    """
    replies = (reply for record in records for reply in record.replies)
    offered = {label for reply in replies for label in reply.diagnoses}
    return Membership(tuple(sorted(offered.union(snapshot.causes.column.values))), snapshot.causes)


def detail_of(
    snapshot: Snapshot, experiment: Experiment, questions: Sequence[JudgedQuery], record: Record
) -> Detail:
    """Return a method's confusions, calibration, scores and worst queries.

    The worst queries find a relevant case latest, and then give the truth the least chance.
    """
    pairs = list(zip(questions, record.replies, strict=True))
    confusion, reliability = {}, list[Bin]()
    if experiment.task == "diagnosis":
        membership = _membership(snapshot, [record])
        verdicts = metrics.verdicts_of(questions, record.replies, membership)
        labels = ["(none)", *membership.names]
        confusion, reliability = _confusion(verdicts, labels), list(_reliability(verdicts))
    diagnoses = dict(zip(snapshot.cases.ids, diagnoses_of(snapshot), strict=True))
    worst = sorted(pairs, key=lambda pair: _merit(*pair))[:_WORST]
    return Detail(
        1_000 * record.seconds / len(questions),
        confusion,
        tuple(reliability),
        _histogram(diagnoses, experiment, record.in_full),
        _example(diagnoses, experiment.k, *pairs[0]),
        tuple(_example(diagnoses, experiment.k, *pair) for pair in worst if _merit(*pair)[1] < 1),
    )


def _merit(question: JudgedQuery, reply: Prediction) -> tuple[bool, float, float]:
    # A query that nothing could answer tells nothing about a method.
    hopeless = not any(question.best_grades(1))
    chance = reply.diagnoses.get(question.diagnosis or "", 0)
    return hopeless, metrics.reciprocal_rank(question, reply), chance


def _confusion(verdicts: QueryScores, labels: Sequence[str]) -> dict[str, dict[str, int]]:
    counts = Counter(zip(verdicts.truths.tolist(), verdicts.guesses.tolist(), strict=True))
    confusion: dict[str, dict[str, int]] = {}
    for (truth, guess), count in sorted(counts.items()):
        confusion.setdefault(labels[truth], {})[labels[guess]] = count
    return confusion


def _reliability(verdicts: QueryScores) -> Iterator[Bin]:
    bins, right = metrics.bins_of(verdicts.of_guess), verdicts.guesses == verdicts.truths
    for inside in (bins == filled for filled in np.unique(bins)):
        stated = float(verdicts.of_guess[inside].mean())
        yield Bin(stated, float(right[inside].mean()), int(inside.sum()))


def _histogram(
    diagnoses: Diagnoses, experiment: Experiment, in_full: Sequence[tuple[JudgedQuery, Prediction]]
) -> Histogram | None:
    scores: Floats = np.concatenate([reply.scores for _, reply in in_full])
    if not len(scores):
        return None
    by_diagnosis = experiment.task != "judged" and all(q.diagnosis for q, _ in in_full)
    alike = np.array(
        [
            diagnoses[case] == q.diagnosis if by_diagnosis else q.grades.get(case, 0) > 0
            for q, reply in in_full
            for case in reply.cases or ()
        ]
    )
    edges = np.linspace(scores.min(initial=0), scores.max(initial=1), _SCORE_BINS + 1)
    ours, others = (np.histogram(scores[side], edges)[0] / len(in_full) for side in (alike, ~alike))
    means = "same diagnosis" if by_diagnosis else "relevant"
    return Histogram(tuple(edges.tolist()), tuple(ours.tolist()), tuple(others.tolist()), means)


def _example(diagnoses: Diagnoses, k: int, question: JudgedQuery, reply: Prediction) -> Example:
    reciprocal = metrics.reciprocal_rank(question, reply)
    best = zip(reply.cases or (), reply.scores[:k].tolist(), strict=False)
    return Example(
        question.id,
        tuple(map(str, question.query.findings)),
        question.query.text,
        question.diagnosis,
        reply.diagnoses.get(question.diagnosis, 0.0) if question.diagnosis else None,
        round(1 / reciprocal) if reciprocal else None,
        tuple(Found(id_, score, diagnoses[id_]) for id_, score in best),
    )
