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

_FOLDS = 4
"""Each fold learns its own structures, so more folds would slow every build."""

_QUERIES = 2_000
"""About this many held-out queries are asked in all, which is ample for so few weights."""

_WIDE = 50
"""A table with more attributes than this has long queries, so it gets fewer of them."""

_FEWEST_CASES = 12
"""With fewer, a fold would hold out under three cases, and the default weights stay."""

_MEMBERS_STATED = 4
"""A set counts as this many findings towards the length of a query."""

_TEXT_SHARE = 0.5
"""Where cases have narratives, this share of the queries include words."""

_TEXT_QUERIES = 120
"""The most queries with words in a fold. They are slow, and have few weights to fit."""

_QUERY_WORDS = (5, 60)
"""The range of a query's words: from a line of shorthand to a short paragraph."""

_PENALTY = 10.0
"""The L2 penalty on the weights' distance from the defaults, against the summed log loss."""


class _Trial(NamedTuple):
    """One held-out query, with the true diagnosis first on the last axis."""

    opinions: Floats
    log_prior: Floats


class ValidationFold(NamedTuple):
    """What one fold has learned, and random parts of the cases that it has not seen."""

    models: Models
    queries: list[Query]
    truths: list[str]


def validation_folds(
    snapshot: Snapshot, learn_fold: Callable[[Snapshot], Learned]
) -> list[ValidationFold]:
    """Learn each fold, and make its queries. There are none without a diagnosis or enough cases."""
    diagnosis = snapshot.schema.diagnosis
    if not diagnosis or len(snapshot.cases) < _FEWEST_CASES:
        return []
    each = _QUERIES * _WIDE // max(len(snapshot.schema.matched), _WIDE) // _FOLDS + 1
    random = np.random.default_rng(0)
    column = snapshot.causes.column
    folds = []
    for train, test in progress.track("holding cases out", split(snapshot, _FOLDS)):
        taught = snapshot.take(train)
        retriever = Retriever(replace(taught, learned=learn_fold(taught)))
        rows = np.resize(test, min(each, 2 * len(test))).tolist()
        rows = [row for row in rows if column[row] in retriever.diagnoses.labels]
        asked = [(_partial_query(snapshot, row, random), str(column[row])) for row in rows]
        with_words = [pair for pair in asked if pair[0].text]
        asked = [pair for pair in asked if not pair[0].text] + with_words[:_TEXT_QUERIES]
        folds.append(ValidationFold(retriever.models, [q for q, _ in asked], [t for _, t in asked]))
    return folds


def fit_pool(
    folds: list[ValidationFold], settings: Settings, cases: int
) -> dict[str, tuple[float, ...]]:
    """Return each opinion's weights by regime, fitted to queries from this many `cases`."""
    tried = (_trials(settings, one) for one in progress.track("fitting weights", folds))
    trials = list(chain.from_iterable(tried))
    if not trials:
        return {}
    # Two queries from one case are not worth two cases.
    weights = _least_loss(trials, _PENALTY * max(len(trials) / cases, 1))
    by_opinion = weights.reshape(len(REGIMES), -1).T.round(4).tolist()
    return dict(zip(DEFAULT_WEIGHTS, map(tuple, by_opinion), strict=True))


def _partial_query(snapshot: Snapshot, row: int, random: np.random.Generator) -> Query:
    """Return a random part of a case: a log-uniform number of findings, and perhaps some words."""
    most = sum(
        _MEMBERS_STATED if attribute.traits.has_independent_members else 1
        for attribute in snapshot.schema.matched
    )
    if snapshot.schema.texts and (not most or random.random() < _TEXT_SHARE):
        findings = int((most + 1) ** random.random()) - 1
        words = int(random.integers(*_QUERY_WORDS))
    else:
        # With no words to go on, the very shortest queries are made rarer.
        findings = int((most + 1) ** random.uniform(0.2, 1))
        words = 0
    return query_of(snapshot, row, findings=findings, words=words, random=random)


def _trials(settings: Settings, fold: ValidationFold) -> list[_Trial]:
    models, queries, truths = fold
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


def _least_loss(trials: list[_Trial], penalty: float) -> Floats:
    """Return the non-negative weights of least penalised log loss, by L-BFGS-B.

    The trials' diagnoses lie end to end in one array, and the softmax is taken by segments.
    """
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
        return penalty * gap @ gap - logs[truths].sum(), opinions @ errors + 2 * penalty * gap

    return minimize(loss, defaults, jac=True, bounds=[(0, None)] * len(defaults)).x
