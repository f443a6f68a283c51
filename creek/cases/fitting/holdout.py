"""Stored cases as queries against the other cases, for fitting, previews and experiments."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Query, finding_of, stated_values
from creek.core.arrays import Ints
from creek.warehouse.column import NOT_APPLICABLE
from creek.warehouse.folds import deal, shuffled


class Fold(NamedTuple):
    """Rows to learn from and rows to ask about, both in an order that their content decides."""

    train: Ints
    test: Ints


def teaching_rows(snapshot: Snapshot, seed: int = 0) -> Ints:
    """Return the teaching cases' rows, shuffled by content, so any prefix is a fair sample."""
    rows = np.flatnonzero(snapshot.cases.teaching)
    return rows[shuffled(snapshot.fingerprints(rows), seed)]


def split(snapshot: Snapshot, folds: int, seed: int = 0) -> list[Fold]:
    """Split the teaching cases for k-fold cross-validation, stratified by diagnosis."""
    rows, diagnosis = teaching_rows(snapshot, seed), snapshot.schema.diagnosis
    strata = snapshot.causes.column.codes[rows] if diagnosis else np.zeros(len(rows))
    fold = deal(np.arange(len(rows)), strata, folds)
    return [Fold(rows[fold != i], rows[fold == i]) for i in range(folds)]


def query_of(
    snapshot: Snapshot,
    row: int,
    *,
    findings: int | None = None,
    words: int | None = 0,
    random: np.random.Generator | None = None,
) -> Query:
    """Return a query of a case's random `findings` and first `words`. `None` takes them all."""
    known = [
        (attribute, value)
        for attribute in snapshot.schema.matched
        for value in stated_values(attribute, snapshot.column(attribute)[row])
        if value is not NOT_APPLICABLE
    ]
    if findings is not None and findings < len(known):
        chosen = (random or np.random.default_rng(0)).permutation(len(known))[:findings]
        known = [known[i] for i in chosen]
    text = " ".join(snapshot.narrative(row).split()[:words]) if words != 0 else ""
    return Query(tuple(sorted(finding_of(snapshot, *stated) for stated in known)), text)
