"""Fitting the weights of the opinions on the diagnosis, on cases that they have not seen."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from creek.cases.diagnose.pool import DEFAULT_WEIGHTS, REGIMES
from creek.cases.fitting.holdout import query_of, split
from creek.cases.model.settings import Learned, Settings
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.models import Models
from creek.cases.query.findings import Query
from creek.cases.retrieve.retriever import Retriever
from creek.cases.retrieve.search import Search
from creek.core import progress
from creek.core.arrays import Floats

_FOLDS, _QUERIES, _WIDE, _FEWEST_CASES = 4, 2_000, 50, 12
_PULL = 10.0
"""How strongly the weights are drawn toward the defaults, against the log loss of all cases."""


class _Trial(NamedTuple):
    """One held-out query, with the true diagnosis first on the last axis."""

    opinions: Floats
    log_prior: Floats


class ValidationFold(NamedTuple):
    """What one fold has learned, and random parts of the cases that it has not seen."""

    models: Models
    queries: list[Query]
    truths: list[str]


def rehearsals_of(
    snapshot: Snapshot, learn_fold: Callable[[Snapshot], Learned]
) -> list[ValidationFold]:
    """One for each fold; none without a diagnosis, or with too few cases."""
    diagnosis = snapshot.schema.diagnosis
    if not diagnosis or len(snapshot.cases) < _FEWEST_CASES:
        return []
    # A wide table's queries are long, so it gets fewer of them.
    each = _QUERIES * _WIDE // max(len(snapshot.schema.matched), _WIDE) // _FOLDS + 1
    random, column, rehearsals = np.random.default_rng(0), snapshot.column(diagnosis), []
    for train, test in progress.track("holding cases out", split(snapshot, _FOLDS)):
        taught = snapshot.take(train)
        retriever = Retriever(replace(taught, learned=learn_fold(taught)))
        rows = np.resize(test, min(each, 2 * len(test))).tolist()
        rows = [row for row in rows if column[row] in retriever.diagnoses.labels]
        queries = [_blanked(snapshot, row, random) for row in rows]
        rehearsals.append(
            ValidationFold(retriever.models, queries, [str(column[row]) for row in rows])
        )
    return rehearsals


def fit_pool(
    rehearsals: list[ValidationFold], settings: Settings, cases: int
) -> dict[str, tuple[float, ...]]:
    """The weights that best foretell the diagnoses of so many held-out `cases`."""
    tried = (_trials(settings, one) for one in progress.track("fitting weights", rehearsals))
    trials = list(chain.from_iterable(tried))
    if not trials:
        return {}
    # Two queries from one case are not worth two cases.
    weights = _least_loss(trials, _PULL * max(len(trials) / cases, 1))
    by_opinion = weights.reshape(len(REGIMES), -1).T.round(4).tolist()
    return dict(zip(DEFAULT_WEIGHTS, map(tuple, by_opinion), strict=True))


def _blanked(snapshot: Snapshot, row: int, random: np.random.Generator) -> Query:
    """Short queries are commoner than long ones; some come with the narrative's opening."""
    most = sum(4 if attribute.kind == "set" else 1 for attribute in snapshot.schema.matched)
    if snapshot.schema.texts and (not most or random.random() < 0.5):
        findings, words = int((most + 1) ** random.random()) - 1, int(random.integers(5, 60))
    else:
        findings, words = int((most + 1) ** random.uniform(0.2, 1)), 0
    return query_of(snapshot, row, findings=findings, words=words, random=random)


def _trials(settings: Settings, rehearsal: ValidationFold) -> list[_Trial]:
    models, queries, truths = rehearsal
    retriever = Retriever(replace(models.snapshot, settings=settings), models)
    labels, log_prior = retriever.diagnoses.labels, np.log(retriever.diagnoses.prior)
    by_regime = chain.from_iterable(retriever.searching(queries, _by_regime))
    orders = ((np.arange(len(labels)) + labels.index(truth)) % len(labels) for truth in truths)
    pairs = zip(by_regime, orders, strict=True)
    return [_Trial(opinions[:, order], log_prior[order]) for opinions, order in pairs]


def _by_regime(search: Search) -> Floats:
    """Return by query each opinion in each regime, times the query's share of that regime."""
    pool = search.pool
    silent = np.zeros_like(pool.priors)
    opinions = np.stack([pool.evidence.get(name, silent) for name in DEFAULT_WEIGHTS], axis=1)
    by_regime = pool.regimes[:, :, None, None] * opinions[:, None]
    return by_regime.reshape(len(search), -1, by_regime.shape[-1])


def _least_loss(trials: list[_Trial], pull: float) -> Floats:
    """Non-negative weights of least log loss. The trials' diagnoses lie end to end."""
    from scipy.optimize import minimize

    opinions, log_priors = (np.concatenate(parts, axis=-1) for parts in zip(*trials, strict=True))
    sizes = np.array([len(trial.log_prior) for trial in trials])
    truths = np.cumsum(sizes) - sizes
    defaults = np.transpose(list(DEFAULT_WEIGHTS.values())).ravel()

    def loss(weights: Floats) -> tuple[float, Floats]:
        logits = log_priors + weights @ opinions
        logits -= np.maximum.reduceat(logits, truths).repeat(sizes)
        logs = logits - np.log(np.add.reduceat(np.exp(logits), truths)).repeat(sizes)
        errors, gap = np.exp(logs), weights - defaults
        errors[truths] -= 1
        return pull * gap @ gap - logs[truths].sum(), opinions @ errors + 2 * pull * gap

    return minimize(loss, defaults, jac=True, bounds=[(0, None)] * len(defaults)).x
