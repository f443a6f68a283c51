"""Cross-validation of stored cases, under networks that have not counted them."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from creek.cases.fitting.holdout import query_of
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.models import Models
from creek.cases.retrieve.ranking import rank
from creek.cases.retrieve.retriever import Retriever
from creek.cases.retrieve.search import Search
from creek.core import progress
from creek.core.arrays import Ints

NEIGHBOURS = 5
"""A case is solved if one of so many nearest cases has its diagnosis."""

_FOLDS = 5
"""At most a fifth of the teaching cases is held out at a time."""

_QUERY_WORDS = 60
"""A case is asked by the start of its narrative, so that long ones cost no more."""


class HeldOutResult(NamedTuple):
    """The answer for one held-out case. `match` is its similarity to `nearest`, its best match."""

    row: int
    neighbours: list[int]
    nearest: int
    match: float
    diagnoses: dict[str, float]


def trials(snapshot: Snapshot, rows: Ints) -> Iterator[HeldOutResult]:
    """Yield the answer for each of these teaching cases that has a finding or a narrative."""
    teaching = np.flatnonzero(snapshot.cases.teaching)
    if len(teaching) < 2:
        return
    folds = min(math.ceil(_FOLDS * len(rows) / len(teaching)), len(rows))
    done = 0
    for held in np.array_split(rows, folds):
        taught = snapshot.take(np.setdiff1d(teaching, held, assume_unique=True))
        queries = [query_of(snapshot, row, words=_QUERY_WORDS) for row in held.tolist()]
        asked = [replace(q, leave_out=row) for q, row in zip(queries, held.tolist(), strict=True)]
        retriever = Retriever(snapshot, Models(taught))
        for some in retriever.searching(asked, lambda search: [*_trials(search)]):
            progress.report("asking about stored cases", done := done + len(some), len(rows))
            yield from some


def _trials(search: Search) -> Iterator[HeldOutResult]:
    evidence = search.evidence
    labels, terms = evidence.index.diagnoses.labels, evidence.findings.terms
    for i, ranking in enumerate(rank(search, NEIGHBOURS, evidence.snapshot.cases.teaching)):
        row = evidence.queries[i].leave_out
        if row is not None and (terms.counts[i] or i in evidence.words):
            matches = ranking.stated if terms.counts[i] else evidence.words[i].scores[ranking.rows]
            nearest = int(ranking.rows[matches.argmax()]), float(matches.max())
            diagnoses = dict(zip(labels, search.probabilities[i].tolist(), strict=True))
            yield HeldOutResult(row, ranking.rows.tolist(), *nearest, diagnoses)
