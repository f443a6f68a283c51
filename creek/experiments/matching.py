"""The baselines: attribute matching as CBRkit and myCBR do it by default, and that plus BM25."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Finding, Query, holding
from creek.core.arrays import Floats
from creek.experiments.predictions import Ask, best_rows, by_scores
from creek.experiments.queries import draw, posed
from creek.experiments.text_search import Bm25
from creek.experiments.training import Training

_TEXT_SHARES = (0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.97)
"""The grid of BM25's shares that is searched."""

_TUNING_QUERIES = 1_000
"""The most training cases that serve as queries for that search."""

_TUNING_DEPTH = 10
"""A relevant case at a lower rank adds too little to count."""


def matching(training: Training) -> Ask:
    """Rank by equality on symbols and range-scaled closeness on numbers, equally weighted."""
    return by_scores(training, lambda query: match(training.searched, query))


def matching_with_bm25(training: Training) -> Ask:
    """Rank by `matching` mixed with BM25, in the shares that serve the training cases best."""
    searched, share, bm25 = training.searched, text_share(training), Bm25(training.searched)
    return by_scores(training, lambda q: _mixed(match(searched, q), bm25.scores(q), share))


def match(snapshot: Snapshot, query: Query) -> Floats:
    """Return each case's mean similarity on the stated attributes. An unknown cell adds nothing."""
    findings = [finding for finding in query.findings if finding.attribute]
    total = np.zeros(len(snapshot.cases))
    for finding in findings:
        codes = snapshot.cases.columns[finding.attribute].codes
        total += _similarity(snapshot, finding).take(codes)
    return total / max(len(findings), 1)


def _similarity(snapshot: Snapshot, finding: Finding) -> Floats:
    """Return a finding's similarity to each code of its column."""
    column = snapshot.cases.columns[finding.attribute]
    if not column.traits.is_ordered:
        # Only the value itself: what lies below it in the taxonomy is the net's knowledge.
        labels = (finding.value,) if finding.labels else ()
        return holding(snapshot, replace(finding, labels=labels)).astype(np.float64)
    equal = holding(snapshot, finding).astype(np.float64)
    numbers = column.numbers[~np.isnan(column.numbers)]
    if finding.negated or not finding.bounds or len(numbers) < 2:
        return equal
    low, high = finding.bounds
    gaps = np.abs(column.numbers - np.clip(column.numbers, low, high))
    return np.fmax(equal, np.concatenate([[0, 0], 1 - gaps / np.ptp(numbers)]))


def text_share(training: Training) -> float:
    """Tune BM25's share for the best reciprocal rank, with training cases as queries."""
    taught, experiment = training.taught, training.experiment
    if not (experiment.findings and experiment.words):
        return float(bool(experiment.words))
    known_case = experiment.task == "known-case" or not taught.schema.diagnosis
    task = "known-case" if known_case else "diagnosis"
    experiment = experiment.model_copy(update={"task": task, "repeats": 1})
    random = training.random()
    drawn = draw(taught, range(min(len(taught.cases), _TUNING_QUERIES)), experiment, random)
    merits, bm25 = np.zeros(len(_TEXT_SHARES)), Bm25(taught)
    for question in posed(drawn, taught, experiment, {}):
        query = question.query
        parts = match(taught, query), bm25.scores(query)
        for i, share in enumerate(_TEXT_SHARES):
            rows = best_rows(_mixed(*parts, share), query.leave_out, _TUNING_DEPTH, random)
            hits = [case in question.grades for case in taught.cases.id_array[rows]]
            merits[i] += 1 / (hits.index(True) + 1) if any(hits) else 0
    return _TEXT_SHARES[merits.argmax()]


def _mixed(findings: Floats, text: Floats, share: float) -> Floats:
    return (1 - share) * findings + share * text
