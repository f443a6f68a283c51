"""AutoClass's search: EM from several starts, with the number of classes left to the evidence.

The score is the Cheeseman-Stutz approximation of the log marginal likelihood. At the E step it
equals the marginal likelihood of the rows as they are shared out, plus the entropy of the sharing.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import entr, gammaln

from creek.core import progress
from creek.core.arrays import Floats
from creek.mining.distributions import Multinomials, Normals, Rows

Terms = Sequence[Multinomials | Normals]

_STARTS = (8, 3, 16, 5, 2, 12)
"""How many classes each try starts with."""

_TRIED_ROWS = 2_000
"""The random starts run on a sample of this size."""
_SEARCHED_ROWS = 20_000
"""Classes are split and pruned on a sample of this size, and then fitted to all rows."""
_STEPS = 40
"""The most steps in one run of EM."""
_TRIAL_STEPS = 4
"""The steps that show whether a mixture does as well without one class."""
_SPLITS = 3
"""The random starts of a try to split one class."""
_GAIN = 0.1
"""A smaller rise of the score, in nats, counts as none."""


class Mixture(NamedTuple):
    """A fitted mixture. Its arrays go by class and row, and `joint` is log P(class, row)."""

    memberships: Floats
    joint: Floats
    score: float


def search(terms: Terms, rows: int, *, tries: int, most: int, seed: int) -> Mixture:
    """Return the best mixture found.

    Tries run on a sample; more rows then split and prune the best.
    """
    random = np.random.default_rng(seed)
    order = random.permutation(rows)
    tried = _taken(terms, order[:_TRIED_ROWS])
    count = min(rows, _TRIED_ROWS)
    best = fitted(tried, np.ones((1, count)))
    for turn in progress.track("trying classes", range(tries)):
        start = _started(tried, min(_STARTS[turn % len(_STARTS)], most, count), count, random)
        best = max(best, _pruned(tried, start), key=lambda mixture: mixture.score)
    searched = _taken(terms, order[:_SEARCHED_ROWS])
    best = _grown(searched, _spread(searched, best, min(rows, _SEARCHED_ROWS)), most, random)
    memberships, joint, score = _spread(_taken(terms, order), best, rows)
    places = np.argsort(order)
    return Mixture(memberships[:, places], joint[:, places], score)


def fitted(terms: Terms, memberships: Floats) -> Mixture:
    """Take the M step: fit classes to these memberships, and score them."""
    sizes, classes = memberships.sum(axis=1), len(memberships)
    score = gammaln(classes) - gammaln(sizes.sum() + classes) + gammaln(sizes + 1).sum()
    joint = np.zeros(memberships.shape) + np.log((sizes + 1) / (sizes.sum() + classes))[:, None]
    for term in terms:
        densities, marginal = term.fit(memberships)
        joint += densities
        score += marginal
    return Mixture(memberships, joint, float(score + entr(memberships).sum()))


def _memberships(joint: Floats) -> Floats:
    """Take the E step, and drop any class that is no row's likeliest."""
    relative = joint - joint.max(axis=0)
    # The floor keeps exp and log off the slow path of denormal numbers.
    odds = np.exp(np.maximum(relative[(relative == 0).any(axis=1)], -100))
    return odds / odds.sum(axis=0)


def _em(terms: Terms, joint: Floats, steps: int = _STEPS) -> Mixture:
    mixture = fitted(terms, _memberships(joint))
    for step in range(steps - 1):
        if joint.shape[1] > _SEARCHED_ROWS:
            progress.report("fitting classes to all rows", step)
        before, mixture = mixture, fitted(terms, _memberships(mixture.joint))
        if mixture.score < before.score + _GAIN and len(mixture.joint) == len(before.joint):
            break
    return mixture


def _started(terms: Terms, classes: int, rows: int, random: np.random.Generator) -> Mixture:
    """Run EM from classes that each begin as one random row."""
    seeds = np.zeros((classes, rows))
    seeds[np.arange(classes), random.choice(rows, classes, replace=False)] = 1
    return _em(terms, fitted(terms, seeds).joint)


def _spread(terms: Terms, mixture: Mixture, rows: int) -> Mixture:
    """Extend a mixture that was fitted to the first rows to all of them."""
    known = np.pad(mixture.memberships, ((0, 0), (0, rows - mixture.joint.shape[1])))
    return _em(terms, fitted(terms, known).joint)


def _pruned(terms: Terms, mixture: Mixture) -> Mixture:
    """Drop the classes that do not raise the score, trying the smallest first."""
    kept = 0
    while kept < len(mixture.joint) > 1:
        progress.report("pruning classes")
        doubted = np.argsort(mixture.memberships.sum(axis=1))[kept]
        fewer = _em(terms, np.delete(mixture.joint, doubted, axis=0), _TRIAL_STEPS)
        if fewer.score > mixture.score - _GAIN:
            mixture = fewer
        else:
            kept += 1
    return _em(terms, mixture.joint)


def _grown(terms: Terms, mixture: Mixture, most: int, random: np.random.Generator) -> Mixture:
    """Split every class whose own rows are better told as two, for as long as the whole gains."""
    while room := most - len(mixture.joint):
        parts, labels = list(mixture.memberships), mixture.joint.argmax(axis=0)
        for label in progress.track("splitting classes", range(len(parts))):
            members = np.flatnonzero(labels == label)
            if room and (share := _half(terms, members, random)) is not None:
                parts.append(np.zeros(len(labels)))
                parts[-1][members] = parts[label][members] * share
                parts[label], room = parts[label] - parts[-1], room - 1
        if len(parts) == len(mixture.joint):
            break
        more = _em(terms, fitted(terms, np.array(parts)).joint)
        if more.score < mixture.score + _GAIN:
            break
        mixture = more
    return _pruned(terms, mixture)


def _half(terms: Terms, members: Rows, random: np.random.Generator) -> Floats | None:
    """Split a class in two, and return the memberships of one half; `None` if that is no better."""
    if len(members) < 2:
        return None
    own = _taken(terms, members)
    whole = fitted(own, np.ones((1, len(members))))
    halves = (_started(own, 2, len(members), random) for _ in range(_SPLITS))
    return next((two.memberships[0] for two in halves if two.score > whole.score + _GAIN), None)


def _taken(terms: Terms, rows: Rows) -> Terms:
    return [term.take(rows) for term in terms]
