"""The protocol: in each fold, what teaches, what is searched and what is asked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from creek.cases.fitting.holdout import teaching_rows
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.batch import read_queries
from creek.core import names
from creek.core.arrays import Ints
from creek.core.errors import CreekError, LimitError
from creek.core.messages import Option, Phrase
from creek.experiments.experiment import Experiment
from creek.experiments.queries import Grades, JudgedQuery, diagnoses_of, draw, posed
from creek.experiments.splits import folds_of
from creek.experiments.training import Training
from creek.experiments.trec import read_qrels
from creek.warehouse.folds import shuffled
from creek.warehouse.options import ReadOptions
from creek.warehouse.reader import read

MAX_QUERIES = 100_000
"""Every method's ranking for every query is kept in memory."""


class Trial(NamedTuple):
    """One fold. Every method learns from `training`, and is asked `questions`."""

    training: Training
    questions: list[JudgedQuery]


def trials_of(
    snapshot: Snapshot, experiment: Experiment, labels: int | None = None
) -> Iterator[Trial]:
    """Yield the folds that have queries. These depend on neither `experiment.train` nor `labels`.

    With `labels`, only so many random training cases keep their diagnosis. Relevance is still
    judged by the hidden diagnoses.
    """
    judgements = read_qrels(Path(experiment.judgements), snapshot) if experiment.judgements else {}
    searched = _searched_rows(snapshot, experiment)
    if experiment.queries:
        training = Training(snapshot, experiment, teaching_rows(snapshot), searched)
        yield Trial(training, _written_questions(training, experiment.queries, judgements))
        return
    folds = folds_of(snapshot, experiment)
    asked = _asked_rows(snapshot, experiment, judgements, np.concatenate([f.test for f in folds]))
    if (count := len(asked) * (experiment.repeats or 1)) > MAX_QUERIES:
        raise LimitError(
            f"that makes {count:,} queries, and the limit is {MAX_QUERIES:,}.",
            Phrase("Lower {} or {}.", Option("sample"), Option("repeats")),
        )
    for number, (train, test) in enumerate(folds):
        random = np.random.default_rng([experiment.seed, number])
        if drawn := draw(snapshot, test[np.isin(test, asked)].tolist(), experiment, random):
            taught = _judgeable(snapshot, experiment, train)[: experiment.train]
            training = Training(snapshot, experiment, taught, searched, number)
            questions = posed(drawn, training.searched, experiment, judgements)
            if labels is not None and labels < len(taught):
                training = replace(training, labelled=np.arange(labels))
            yield Trial(training, questions)


def _searched_rows(snapshot: Snapshot, experiment: Experiment) -> Ints | None:
    """Return the rows that every fold searches, or `None` if each searches its training cases."""
    if experiment.task == "diagnosis":
        rows = _judgeable(snapshot, experiment, teaching_rows(snapshot))
        return rows if experiment.leave_one_out else None
    return shuffled(snapshot.fingerprints(np.arange(len(snapshot.cases))))


def _judgeable(snapshot: Snapshot, experiment: Experiment, rows: Ints) -> Ints:
    """Drop the cases without a diagnosis, if the task would count them as misses."""
    if experiment.task != "diagnosis":
        return rows
    diagnoses = diagnoses_of(snapshot)
    return rows[np.array([bool(diagnoses[row]) for row in rows.tolist()], np.bool_)]


def _asked_rows(
    snapshot: Snapshot,
    experiment: Experiment,
    judgements: Mapping[str, Grades],
    tested: Ints,
) -> list[int]:
    rows = teaching_rows(snapshot, experiment.seed)
    askable = _judgeable(snapshot, experiment, rows[np.isin(rows, tested)]).tolist()
    for query in judgements.keys() - snapshot.cases.rows.keys():
        raise CreekError(
            f'{experiment.judgements}: query "{query}" is no case\'s id.',
            Phrase("Give the table of queries with {}.", Option("queries")),
        )
    named = [snapshot.row(case) for case in experiment.cases or judgements]
    for row in sorted(set(named) - set(askable)):
        raise CreekError(
            f"{snapshot.cases.ids[row]} cannot be asked about: it is not confirmed, has no "
            "diagnosis, or has no cases before it in time. Leave it out."
        )
    return named or askable[: experiment.sample]


def _written_questions(
    training: Training, path: str, judgements: Mapping[str, Grades]
) -> list[JudgedQuery]:
    """Read the judged queries. An id is in the cases' id column, or else is the row from 1."""
    searched = training.searched
    queries = read_queries(searched, path, ReadOptions())
    id_column = searched.settings.id_column
    table = read(path, kinds={id_column: "text"}, uses=[])
    ids: list[str] = [str(row + 1) for row in range(len(queries))]
    if names.fold(id_column) in map(names.fold, table.columns):
        column = read(path, id=id_column, uses=[]).columns[table.name(id_column)]
        ids = [*map(str, column.cells())]
    for query in sorted(judgements.keys() - set(ids)):
        raise names.unknown_name("query", query, ids, path)
    questions = (JudgedQuery(id_, id_, query) for id_, query in zip(ids, queries, strict=True))
    return [replace(q, grades=judgements[q.id]) for q in questions if q.id in judgements]
