"""The cases that lack a diagnosis, and what `ask` would say of each."""

from __future__ import annotations

from itertools import chain

import numpy as np

from creek.cases.fitting.holdout import query_of
from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Query
from creek.cases.retrieve.retriever import Retriever
from creek.core import progress
from creek.core.arrays import Floats, Ints
from creek.core.errors import CreekError
from creek.core.messages import Operation, Option, Phrase
from creek.warehouse.column import FIRST_CODE
from creek.warehouse.folds import checksums, shuffled

_QUERY_WORDS = 200
"""A case is asked by the start of its narrative, so that a very long one costs no more."""


def diagnosis_attribute(snapshot: Snapshot) -> Attribute:
    """Return the attribute that holds the diagnosis, or raise an error that says how to get one."""
    if (attribute := snapshot.schema.diagnosis) is None:
        raise CreekError(
            f"{snapshot.name} has no diagnosis to fill in.",
            Phrase(
                "Make it again with {}, and give {} or a list of codes as {}.",
                Operation("build"),
                Option("diagnosis"),
                Option("domain"),
            ),
        )
    return attribute


def uncoded_rows(snapshot: Snapshot) -> Ints:
    """Return the rows of the cases that record no diagnosis, at any level."""
    diagnosis_attribute(snapshot)
    return np.flatnonzero(snapshot.causes.column.codes < FIRST_CODE)


def in_random_order(snapshot: Snapshot, rows: Ints, seed: int = 0) -> Ints:
    """Shuffle rows by their ids, so that two cases keep their order whatever else changes."""
    return rows[shuffled(checksums(snapshot.cases.id_array[rows]), seed)]


def case_query(snapshot: Snapshot, row: int) -> Query:
    """Return a case's findings and words as a query."""
    return query_of(snapshot, row, words=_QUERY_WORDS)


def wording(snapshot: Snapshot, row: int) -> str:
    """Return what a case says on one line: its narrative, or else its findings."""
    query = case_query(snapshot, row)
    return query.text or ", ".join(map(str, query.findings))


def probabilities(retriever: Retriever, rows: Ints) -> Floats:
    """Return by case the probability of each diagnosis. Equal cases are asked once."""
    if not (len(rows) and len(retriever.diagnoses)):
        return np.zeros((len(rows), len(retriever.diagnoses)))
    queries = [case_query(retriever.snapshot, row) for row in rows.tolist()]
    # Cases with one text lie side by side, since a batch reads each of its texts once.
    distinct = sorted(dict.fromkeys(queries), key=lambda query: query.text)
    batches = retriever.searching(distinct, lambda search: search.probabilities)
    answers: dict[Query, Floats] = {}
    for query, shares in zip(distinct, chain.from_iterable(batches), strict=True):
        answers[query] = shares
        progress.report("suggesting diagnoses", len(answers), len(distinct))
    return np.array([answers[query] for query in queries])
