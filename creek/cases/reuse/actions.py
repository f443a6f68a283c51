"""Where records hold an action and no steps: the neighbours' actions, grouped by their words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np

from creek.cases.model.snapshot import Snapshot
from creek.cases.retrieve.ranking import Ranking
from creek.cases.reuse.solutions import Step, solution_of
from creek.core import names
from creek.core.arrays import Floats
from creek.text.tokens import split_words

_SAME_ACTION = 0.5
"""The least cosine between an action and the first of its group."""

_STEM = 5
"""A word goes by so many of its first letters, so that "replace" meets "replaced"."""


def grouped_actions(snapshot: Snapshot, neighbours: Ranking) -> tuple[Step, ...]:
    """Group the neighbours' actions by leader clustering, and return the largest group first.

    Each group is given in the words of its medoid.
    """
    rows = neighbours.rows.tolist()
    actions = ["; ".join(solution_of(snapshot, row)) for row in rows]
    alike = _similarities(snapshot, actions)
    groups: list[list[int]] = []
    for action in range(len(actions)):
        nearest = max(groups, key=lambda group: alike[group[0], action], default=None)
        if nearest and alike[nearest[0], action] >= _SAME_ACTION:
            nearest.append(action)
        else:
            groups.append([action])
    steps = []
    for group in sorted(groups, key=lambda group: (-len(group), group[0])):
        typical = group[alike[np.ix_(group, group)].sum(axis=0).round(9).argmax()]
        reason = f"done in {len(group)} of {len(rows)} similar cases"
        case = snapshot.cases.ids[rows[typical]]
        steps.append(Step(actions[typical], "alternative", reason, case, len(group)))
    return tuple(steps)


def _similarities(snapshot: Snapshot, actions: Sequence[str]) -> Floats:
    """Return the cosine of each pair of actions, with stems weighted by their rarity (IDF)."""
    keys = np.array([names.fold(action) for action in actions], str)
    same = (keys[:, None] == keys).astype(np.float64)
    texts = [a for a in snapshot.schema.with_role("solution") if a.traits.is_free_text]
    if not texts:
        return same
    corpus = snapshot.cases.corpus(tuple(attribute.id for attribute in texts))
    # A number only says where the action was taken.
    stems = [{w[:_STEM] for w in split_words(action) if not w.isdigit()} for action in actions]
    holders = Counter[str]()
    for word in {word for action in actions for word in split_words(action)}:
        holders[word[:_STEM]] += corpus.frequency(word)
    known = sorted(set().union(*stems))
    rarity = np.log1p(len(snapshot.cases) / np.array([holders[stem] + 1 for stem in known]))
    vectors = np.array([[stem in some for stem in known] for some in stems]) * rarity
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    return np.maximum(vectors @ vectors.T, same)
