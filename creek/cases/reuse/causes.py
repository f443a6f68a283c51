"""Which causes and effects are at work in a new failure, by the expert's causal relations.

Each concept is a noisy OR of its causes. Beliefs spread by Pearl's messages, which are exact where
the relations form no loop, and an estimate where they do.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import numpy as np

from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Finding
from creek.core.arrays import Floats
from creek.semnet.net import Net

ROOT_PRIOR = 0.1
"""The chance of a concept that has no causes."""

LEAK = 0.02
"""The chance of a concept that has causes, when none of them is present."""

_SURE = 0.999
"""No probability or strength is nearer to certainty than this, so that log odds stay finite."""

_ROUNDS = 30
"""So many rounds of messages are passed, which is many more than a causal chain has links."""

_MOST_LOG_ODDS = 30
"""Support is clipped to this before it is exponentiated, so that it cannot overflow."""


def observed(snapshot: Snapshot, findings: Iterable[Finding]) -> dict[str, float]:
    """Return the concepts that findings settle, each with the probability that it holds."""
    net, seen = snapshot.net, dict[str, float]()
    for finding in sorted(findings, key=lambda finding: finding.certainty):
        attribute = snapshot.schema.attributes.get(finding.attribute)
        values = attribute.values if attribute else {}
        held = {values[label] for label in finding.labels if label in values} | {finding.concept}
        if finding.negated:
            seen |= dict.fromkeys(held - {""}, 1 - finding.certainty)
            continue
        if finding.steps:
            held = {concept.id for concept in map(net.get, finding.steps) if concept}
            seen |= dict.fromkeys(held, finding.certainty)
            continue
        denied = set(net.related(finding.concept, "excludes"))
        if attribute and not finding.applicable:
            denied |= {*values.values()}
        elif attribute and not attribute.traits.has_independent_members and finding.concept:
            denied |= {*values.values()} - held
        seen |= dict.fromkeys(denied, (1 - finding.certainty) * ROOT_PRIOR)
        if finding.concept:
            above = net.ancestors(finding.concept)
            seen |= dict.fromkeys([finding.concept, *above], finding.certainty)
    return seen


def chain(net: Net, starts: Iterable[str], label: str) -> list[str]:
    """Return these concepts and all that one kind of relation leads to, breadth first."""
    queue = sorted(set(starts))
    seen = set(queue)
    for concept in queue:
        new = [other for other in net.related(concept, label) if other not in seen]
        seen.update(new)
        queue += new
    return queue


def beliefs(net: Net, seen: Mapping[str, float], asked: Iterable[str]) -> dict[str, float]:
    """Return the probability of each concept that is asked for or seen, and of their causes.

    >>> net = Net.of([("rust", "causes", "leak", 0.8), ("dent", "causes", "leak", 0.8)])
    >>> [round(beliefs(net, {"leak": 1, "dent": d}, [])["rust"], 2) for d in (0, 1)]
    [0.82, 0.12]
    """
    concepts = chain(net, [*seen, *asked], "caused-by")
    position = {concept: i for i, concept in enumerate(concepts)}
    arcs = [
        (position[cause], effect, min(strength, _SURE))
        for effect, concept in enumerate(concepts)
        for cause, strength in net.related(concept, "caused-by").items()
    ]
    stated = np.array([seen.get(concept, np.nan) for concept in concepts])
    believed = _propagate(np.array(arcs).reshape(-1, 3), stated)
    return dict(zip(concepts, np.where(np.isnan(stated), believed, stated).tolist(), strict=True))


def involved(net: Net, seen: Mapping[str, float], failure: Iterable[str]) -> dict[str, float]:
    """Return the failure's causes and effects, each with the belief in its weakest link to it."""
    starts = sorted(failure)
    believed = beliefs(net, seen, chain(net, starts, "causes"))
    result: dict[str, float] = {}
    for label in ("caused-by", "causes"):
        joined, queue = {start: believed[start] for start in starts}, list(starts)
        for concept in queue:
            for other in net.related(concept, label):
                if (belief := min(joined[concept], believed[other])) > joined.get(other, -1):
                    joined[other] = belief
                    queue.append(other)
        result |= {c: max(belief, result.get(c, 0.0)) for c, belief in joined.items()}
    return result


def _propagate(arcs: Floats, stated: Floats) -> Floats:
    """Return each concept's probability, by loopy belief propagation (Pearl, 1988).

    `arcs` are rows of cause, effect and strength. `stated` is NaN where nothing is stated.
    Messages down to effects are probabilities, and those up to causes are log odds.
    """
    size = len(stated)
    causes, effects = arcs[:, :2].T.astype(np.int64)
    strengths = arcs[:, 2]
    uncaused = np.where(np.bincount(effects, minlength=size), 1 - LEAK, 1 - ROOT_PRIOR)
    # What is stated must outweigh any prior, so its odds are squared.
    evidence = np.nan_to_num(2 * _log_odds(stated))
    down, up = np.full(len(arcs), ROOT_PRIOR), np.zeros(len(arcs))
    for _ in range(_ROUNDS):
        idle = 1 - strengths * down
        absent = uncaused * np.exp(np.bincount(effects, np.log(idle), size))
        support = evidence + np.bincount(causes, up, size)
        odds = _log_odds(1 - absent) + support
        without, ratio = (
            absent[effects] / idle,
            np.exp(np.clip(support, -_MOST_LOG_ODDS, _MOST_LOG_ODDS))[effects],
        )
        with_it = without * (1 - strengths)
        message = (ratio * (1 - with_it) + with_it) / (ratio * (1 - without) + without)
        # Half steps keep the messages from swinging round a loop.
        down = (down + _probability(odds[causes] - up)) / 2
        up = (up + np.log(message)) / 2
    return _probability(odds)


def _log_odds(probabilities: Floats) -> Floats:
    bounded = np.clip(probabilities, 1 - _SURE, _SURE)
    return np.log(bounded / (1 - bounded))


def _probability(log_odds: Floats) -> Floats:
    return (1 + np.tanh(log_odds / 2)) / 2
