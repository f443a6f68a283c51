"""Learning: bins, the networks' structures, and weights fitted out of fold."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from creek import progress
from creek.bn_bridge.augmented import tree_augmented
from creek.bn_bridge.graph import Parents
from creek.bn_bridge.grounding import expert_arcs
from creek.bn_bridge.junction import Floats
from creek.bn_bridge.prior import Prior
from creek.bn_bridge.structure import search
from creek.cases.diagnose import DEFAULT_WEIGHTS
from creek.cases.holdout import query_of, split, teaching_rows
from creek.cases.models import Models
from creek.cases.retrieve import Retriever
from creek.cases.settings import Learned
from creek.cases.snapshot import Snapshot
from creek.warehouse.bins import equal_frequency
from creek.warehouse.column import ORDERED

SAMPLE = 20_000
"""Structures and weights are learned from at most this many cases. All cases are counted."""

GROWTH = 1.25
"""Learning is due again when the cases have grown, or shrunk, by this factor."""

_MEMBERS = 64
_TREE_CELLS = 20_000
"""Keeps inference, which every query waits for, to a fraction of a millisecond."""
_FOLDS, _QUERIES, _FEWEST_CASES = 4, 1_600, 12
_PULL = 5.0
"""How many cases' worth the default weights count for."""


def learn(snapshot: Snapshot) -> Learned:
    """All that a snapshot's cases teach."""
    rows = teaching_rows(snapshot)
    sample = snapshot.take(rows[:SAMPLE])
    return _structures(sample).model_copy(update={"cases": len(rows), "pool": _pool(sample)})


def keep_current(snapshot: Snapshot, before: Snapshot) -> Learned:
    """What a changed snapshot should go by: what it has learned, or more if that is outdated."""
    learned, taught = snapshot.learned, int(snapshot.cases.teaching.sum())
    if (
        learned.attributes != _signature(snapshot)
        or not learned.cases / GROWTH <= taught <= learned.cases * GROWTH
        or any(c not in snapshot.schema.bindings for some in learned.members.values() for c in some)
        or snapshot.settings.level != before.settings.level
        or snapshot.settings.without != before.settings.without
    ):
        return learn(snapshot)
    net, old = snapshot.net, before.net
    if (
        net.relations is old.relations
        and net.types is old.types
        and snapshot.schema is before.schema
    ):
        return learned
    if (arcs := _expert_arcs(Models(snapshot))) == learned.expert_arcs:
        return learned
    return _with_domain_network(Models(snapshot.take(teaching_rows(snapshot)[:SAMPLE])), arcs)


def _signature(snapshot: Snapshot) -> tuple[str, ...]:
    schema = snapshot.schema
    used = filter(None, (*schema.matched, *schema.texts, schema.diagnosis))
    return tuple(
        sorted(f"{a.role} {a.kind} {a.id} {sorted(map(a.bounds, a.intervals))}" for a in used)
    )


def _structures(snapshot: Snapshot) -> Learned:
    """Bins, structures and attribute weights, from cases that all teach."""
    progress.report("learning networks")
    cuts, members = {}, {}
    bins = int(np.clip(math.log2(len(snapshot.cases) + 1) / 2, 3, 8))
    for attribute in snapshot.schema.matched:
        column = snapshot.column(attribute)
        if attribute.kind in ORDERED:
            cuts[attribute.id] = equal_frequency(column, bins)
        elif attribute.kind == "set":
            held = column.members
            counts = np.bincount(held.indices, np.repeat(column.frequencies, np.diff(held.starts)))
            commonest = np.argsort(-counts, kind="stable")[:_MEMBERS]
            members[attribute.id] = tuple(
                sorted(attribute.values[held.symbols[i]] for i in commonest)
            )
    learned = Learned(attributes=_signature(snapshot), cuts=cuts, members=members)
    models = Models(replace(snapshot, learned=learned))
    learned = _with_domain_network(models, _expert_arcs(models))
    if models.root is None:
        return learned
    parents = _by_key(models, tree_augmented(models.table, models.root))
    return learned.model_copy(update={"diagnostic_parents": parents})


def _with_domain_network(models: Models, arcs: tuple[tuple[str, str, float], ...]) -> Learned:
    variables = models.table.variables
    name = {models.key(position): variable.name for position, variable in enumerate(variables)}
    prior = Prior({(name[a], name[b]): belief for a, b, belief in arcs if a in name and b in name})
    parents = (
        _by_key(models, search(models.table, prior=prior, restarts=0, max_cells=_TREE_CELLS))
        if variables
        else {}
    )
    update = {"domain_parents": parents, "expert_arcs": arcs}
    return models.snapshot.learned.model_copy(update=update)


def _expert_arcs(models: Models) -> tuple[tuple[str, str, float], ...]:
    if not models.snapshot.settings.uses("net"):
        return ()
    key = {v.name: models.key(position) for position, v in enumerate(models.table.variables)}
    arcs = expert_arcs(models.snapshot.net, models.grounding)
    return tuple(sorted((key[a], key[b], strength) for (a, b), strength in arcs.items()))


def _by_key(models: Models, parents: Parents) -> dict[str, tuple[str, ...]]:
    return {models.key(v): tuple(map(models.key, some)) for v, some in enumerate(parents) if some}


def _pool(snapshot: Snapshot) -> dict[str, tuple[float, float]]:
    """The opinions' weights that best foretell held-out cases from parts of them."""
    diagnosis = snapshot.schema.diagnosis
    if not diagnosis or len(snapshot.cases) < _FEWEST_CASES:
        return {}
    labels = {label: i for i, label in enumerate(sorted(diagnosis.values))}
    random = np.random.default_rng(0)
    stated = sum(4 if a.kind == "set" else 1 for a in snapshot.schema.matched)
    opinions, priors, truths = [], [], []
    for train, test in progress.track("fitting weights", split(snapshot, _FOLDS)):
        taught = snapshot.take(train)
        retriever = Retriever(replace(taught, learned=_structures(taught)))
        diagnoser = retriever.diagnoser
        places = [labels[label] for label in diagnoser.labels]
        for row in np.resize(test, min(_QUERIES // _FOLDS, 4 * len(test))).tolist():
            if (truth := snapshot.column(diagnosis)[row]) not in diagnoser.labels:
                continue
            with_text = snapshot.schema.texts and (not stated or random.random() < 0.4)
            findings = int((stated + 1) ** random.uniform(0 if with_text else 0.2, 1)) - bool(
                with_text
            )
            words = int(random.integers(5, 60)) if with_text else 0
            query = query_of(snapshot, row, findings=findings, words=words, random=random)
            fullness = diagnoser.fullness(query.findings)
            said = np.zeros((2, len(DEFAULT_WEIGHTS), len(labels)), np.float32)
            said[:, :, places] = np.multiply.outer(
                [1 - fullness, fullness], retriever.score(query).opinions
            )
            prior = np.full(len(labels), -np.inf)
            prior[places] = np.log(diagnoser.prior)
            opinions.append(said.reshape(-1, len(labels)))
            priors.append(prior)
            truths.append(labels[str(truth)])
    if not truths:
        return {}
    share = min(len(snapshot.cases) / len(truths), 1)
    weights = _fit_weights(np.array(opinions), np.array(priors), np.array(truths), _PULL / share)
    pairs = weights.reshape(2, -1).T.round(4).tolist()
    return {name: (few, many) for name, (few, many) in zip(DEFAULT_WEIGHTS, pairs, strict=True)}


def _fit_weights(
    opinions: NDArray[np.float32], priors: Floats, truths: NDArray[np.int64], pull: float
) -> Floats:
    """Non-negative weights of least log loss, drawn toward the defaults."""
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    defaults, queries = np.tile(list(DEFAULT_WEIGHTS.values()), 2), np.arange(len(truths))

    def loss(weights: Floats) -> tuple[float, Floats]:
        logs = log_softmax(priors + np.einsum("w,qwd->qd", weights, opinions), axis=1)
        errors = np.exp(logs)
        errors[queries, truths] -= 1
        gap = weights - defaults
        slope = np.einsum("qd,qwd->w", errors, opinions) + 2 * pull * gap
        return pull * gap @ gap - logs[queries, truths].sum(), slope

    fitted: Floats = minimize(loss, defaults, jac=True, bounds=[(0, None)] * len(defaults)).x
    return fitted
