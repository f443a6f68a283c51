"""Running an experiment."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Unpack

from creek.cases.model.snapshot import Snapshot
from creek.cases.retrieve.local_similarity import SimilarityFunction
from creek.cases.retrieve.signals.custom import Customisation, CustomSignal
from creek.core import progress, workers
from creek.core.arguments import checked
from creek.core.errors import CreekError
from creek.experiments.evaluation import Evaluation, Figure
from creek.experiments.experiment import DEPTH, Experiment, experiment_of, with_defaults
from creek.experiments.files import read_experiment
from creek.experiments.methods import Function, methods_of
from creek.experiments.options import ExperimentOptions
from creek.experiments.predictions import Method
from creek.experiments.queries import JudgedQuery
from creek.experiments.summary import Record, detail_of, figures_of
from creek.experiments.trec import read_run, replay
from creek.experiments.trials import Trial, trials_of
from creek.knowledge_base import KnowledgeBase, StrPath

_Outcome = tuple[list[JudgedQuery], dict[str, Record]]


_HISTOGRAM_SCORES = 100_000
"""The most scores that a fold adds to the histogram, which bounds its memory."""

_HISTOGRAM_QUERIES = 50
"""The most queries of a fold for which every case is ranked, which bounds its time."""


@checked
def evaluate(
    kb: KnowledgeBase,
    experiment: Experiment | StrPath | None = None,
    *,
    functions: Mapping[str, Function] = {},
    similarities: Mapping[str, SimilarityFunction] | None = None,
    signals: Sequence[CustomSignal] = (),
    cluster: str | None = None,
    **options: Unpack[ExperimentOptions],
) -> Evaluation:
    """Put the same queries to several methods, none of which has learned from the cases asked.

    Args:
        kb: The knowledge base whose cases are asked about and searched.
        experiment: An `Experiment`, or the YAML file of one.
        functions: Methods of your own, by name.
        similarities: As for `KnowledgeBase.ask`. They add the method "creek+custom".
        signals: As for `KnowledgeBase.ask`. They add that method too.
        cluster: The address of a Dask scheduler to run the folds on.
        **options: The fields of `ExperimentOptions`. They overrule those of `experiment`.

    >>> import creek
    >>> evaluation = evaluate(creek.open("car"), task="known-case", findings="all")
    >>> evaluation.figure("creek", "mrr").value
    1.0
    """
    snapshot = kb.snapshot
    if not isinstance(experiment, Experiment | None):
        experiment = read_experiment(Path(experiment))
    stated = experiment.model_dump(exclude_unset=True) if experiment else {}
    experiment = with_defaults(experiment_of({**stated, **options}), snapshot)
    custom = replace(Customisation.of(snapshot, similarities, signals), records=snapshot)
    methods = methods_of(snapshot, experiment, functions, custom)
    runs = {path: read_run(path, snapshot) for path in map(Path, experiment.runs)}
    for path, run in runs.items():
        if path.name in methods:
            raise CreekError(f"two methods are called {path.name}. Rename {path}.")
        methods[path.name] = partial(replay, run)

    questions, records = _run_folds(snapshot, experiment, methods, cluster)
    for path, run in runs.items():
        if not any(question.id in run for question in questions):
            raise CreekError(f'{path} answers none of the queries, such as "{questions[0].id}".')
    curve: list[Figure] = []
    for turn, (train, labels) in enumerate(_curve_points(experiment), 1):
        smaller = experiment.model_copy(update={"train": train})
        outcome = _run_folds(snapshot, smaller, methods, cluster, turn, labels)
        curve += (replace(f, labels=labels) for f in figures_of(snapshot, smaller, *outcome))
    return Evaluation(
        snapshot.name,
        snapshot.revision,
        experiment,
        len({question.case for question in questions}),
        len(questions),
        figures_of(snapshot, experiment, questions, records),
        tuple(curve),
        {name: detail_of(snapshot, experiment, questions, r) for name, r in records.items()},
        questions,
        {name: record.replies for name, record in records.items()},
    )


def _curve_points(experiment: Experiment) -> list[tuple[int | None, int | None]]:
    """Return the limits on the cases and on their diagnoses, at each point of a learning curve."""
    if experiment.labels:
        return [(experiment.train, labels) for labels in sorted(set(experiment.labels))]
    return [(train, None) for train in sorted(set(experiment.curve))]


def _run_folds(
    snapshot: Snapshot,
    experiment: Experiment,
    methods: Mapping[str, Method],
    cluster: str | None,
    turn: int = 0,
    labels: int | None = None,
) -> _Outcome:
    """Run every method on every fold. Each point of a learning curve is one more `turn`."""
    trials = trials_of(snapshot, experiment, labels)
    if cluster is None:
        # In turn, since folds that shared the interpreter would spoil each other's timings.
        folds = [_run_fold(methods, trial, turn) for trial in trials]
    else:
        with workers.pool(_run_fold, methods, cluster) as spread:
            folds = list(spread(trials))
    asked, records = [], {name: Record() for name in methods}
    for questions, parts in folds:
        asked += questions
        for name, part in parts.items():
            records[name].replies += part.replies
            records[name].in_full += part.in_full
            records[name].seconds += part.seconds
    if not asked:
        raise CreekError(
            f"no confirmed case of {snapshot.name} has the findings or words to make a query of."
        )
    return asked, records


def _run_fold(methods: Mapping[str, Method], trial: Trial, turn: int = 0) -> _Outcome:
    training, questions = trial
    experiment, records = training.experiment, {}
    folds = 1 if experiment.queries else experiment.folds
    steps = (1 + len(_curve_points(experiment))) * folds * len(methods)
    for done, name in enumerate(methods, (turn * folds + training.fold) * len(methods)):
        with progress.step(f"fold {training.fold + 1}, {name}", done, steps):
            records[name] = _run_method(methods[name], trial)
    return questions, records


def _run_method(method: Method, trial: Trial) -> Record:
    training, questions = trial
    size, ask, record = len(training.searched.cases), method(training), Record()
    some = questions[: min(max(_HISTOGRAM_SCORES // size, 1), _HISTOGRAM_QUERIES)]
    # This comes first, so that what a method sets up on first use is not timed.
    record.in_full += zip(some, ask(some, size), strict=True)
    start = time.perf_counter()
    for done, reply in enumerate(ask(questions, DEPTH)):
        progress.report("asking", done, len(questions))
        record.replies.append(reply)
    record.seconds = time.perf_counter() - start
    return record
