"""Borrowing strength: a rare diagnosis gains from the evidence for its kin.

Its kin are the other diagnoses in its class, and the combinations that share one of its causes.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from creek.cases.diagnose.membership import Membership
from creek.core.arrays import Floats

_RANGE = 30.0
"""In nats, the most that a label may trail the best, which keeps every logarithm finite."""

_OWN_CASES = 10.0
"""A diagnosis with this many cases of its own takes half of the evidence for its kin."""


@dataclass(frozen=True, eq=False)
class Kinship:
    """The families of labels: each class and each cause that several labels hold."""

    membership: Membership
    cases: Floats
    """How many cases each label has."""

    @cached_property
    def families(self) -> dict[str, Floats]:
        """By a family's name: 1 for each label in it."""
        membership = self.membership
        found = dict(zip(membership.classes, membership.within.T, strict=True))
        if not membership.is_plain:
            found = dict(zip(membership.names, membership.holds.T, strict=True)) | found
        return {name: labels for name, labels in found.items() if labels.sum() > 1}

    @cached_property
    def members(self) -> Floats:
        """By label and family: 1 where the label is in it."""
        return np.column_stack([*self.families.values()])

    @cached_property
    def loans(self) -> Floats:
        """By label and family: the part of the family's evidence that the label takes."""
        need = _OWN_CASES / (self.cases + _OWN_CASES)
        return self.members * (need / np.maximum(self.members.sum(axis=1), 1))[:, None]

    def log_likelihood_ratios(self, priors: Floats, evidence: Floats) -> Floats:
        """Return by query and label what it borrows, given the `evidence` for each label."""
        return self._by_family(priors, evidence) @ self.loans.T

    def explain(self, priors: Floats, evidence: Floats, label: int) -> str:
        """Name the family that lends a label most in the first query."""
        lent = self._by_family(priors, evidence)[0] * self.loans[label]
        if lent.max() <= 0:
            return "the evidence speaks against the other classes"
        return f"the evidence points to {[*self.families][lent.argmax()]} as a whole"

    def _by_family(self, priors: Floats, evidence: Floats) -> Floats:
        """Return the log of each family's posterior over its prior."""
        odds = priors * np.exp(np.maximum(evidence - evidence.max(axis=1, keepdims=True), -_RANGE))
        posteriors = odds / odds.sum(axis=1, keepdims=True)
        return np.log(posteriors @ self.members / (priors @ self.members))
