"""Stored cases put to the rest of the case base, under networks that have not counted them."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from creek import progress
from creek.arrays import Ints
from creek.cases.learning.holdout import query_of
from creek.cases.learning.models import Models
from creek.cases.retrieve.scoring import Retriever
from creek.cases.snapshot import Snapshot

NEIGHBOURS = 5
_FOLDS, _WORDS = 5, 60


class Trial(NamedTuple):
    """What the other cases say of one. `match` is with `nearest`, on what the case records."""

    row: int
    neighbours: list[int]
    nearest: int
    match: float
    diagnoses: dict[str, float]


def trials(snapshot: Snapshot, rows: Ints) -> Iterator[Trial]:
    """A trial for each of these teaching cases that has a finding, and another case to find."""
    teaching = np.flatnonzero(snapshot.cases.teaching)
    if len(teaching) < 2:
        return
    folds = min(math.ceil(_FOLDS * len(rows) / len(teaching)), len(rows))
    done = 0
    for held in np.array_split(rows, folds):
        taught = snapshot.take(np.setdiff1d(teaching, held, assume_unique=True))
        retriever = Retriever(snapshot, Models(taught))
        for row in held.tolist():
            progress.report("asking about stored cases", done := done + 1, len(rows))
            query = replace(query_of(snapshot, row, words=_WORDS), leave_out=row)
            scoring = retriever.score(query)
            matches = scoring.stated if scoring.terms else scoring.text
            if matches is None:
                continue
            neighbours = scoring.best(NEIGHBOURS, snapshot.cases.teaching).rows
            nearest = int(neighbours[matches[neighbours].argmax()])
            labels, chances = retriever.diagnoser.labels, scoring.probabilities.tolist()
            diagnoses = dict(zip(labels, chances, strict=True))
            yield Trial(row, neighbours.tolist(), nearest, float(matches[nearest]), diagnoses)
