"""The logarithmic opinion pool (Genest and Zidek 1986), and its pull toward the plain counts."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from creek.cases.diagnose.kin import Kinship
from creek.cases.diagnose.opinions import Opinion
from creek.core.arrays import Floats
from creek.core.lazy import cached_property
from creek.core.results import Result

REGIMES = ("no findings", "every finding", "words")
"""An opinion has a weight for each kind of query. A query is a mixture of these."""

DEFAULT_WEIGHTS = {
    "diagnostic network": (0.3, 0.3, 0.15),
    "domain network": (0.4, 0.4, 0.2),
    "nearest cases": (0.2, 0.2, 0.1),
    "near cases": (0.1, 0.1, 0.05),
    "net": (0.5, 0.5, 0.5),
    "rules": (0.1, 0.1, 0.1),
    "background": (1.0, 0.9, 0.5),
    "background rules": (0.6, 0.6, 0.3),
    "named in the text": (0.5, 0.5, 0.5),
    "words": (0.9, 0.9, 0.9),
    "kin": (0.0, 0.0, 0.0),
}
"""Each opinion's weights until cases can tell better, by the name under which they are stored.

Words describe this very failure, while findings beside them are often only its setting. Kin lend
nothing until held-out cases show that the diagnoses of a class look alike.
"""

FIXED_WEIGHTS = {"denials": (1.0, 1.0, 1.0)}
"""These are never fitted. Stored narratives seldom deny a cause, so they cannot tell its worth."""

_FROM_LOCAL_FINDINGS = ("diagnostic network", "domain network", "nearest cases", "near cases")
"""These say what a background network says, from the local cases alone, and so give way to it."""

_LENT_TO_KIN = (*_FROM_LOCAL_FINDINGS, "words")
"""These are learned from cases, of which a rare diagnosis has too few. Paths reach kin already."""

POOL_CASES = 20.0
"""Against the cases that fit a query, the pool counts as this many cases."""

_SLACK_SHARE = 0.016
_SLACK_CASES = 2.4
"""A share may differ from its count by `_SLACK_SHARE` and this many cases, and by no more.

That is under 8 points at 40 cases and under 3 at 200: about one standard error of the count.
"""

_NOTABLE_FACTOR = 1.1
"""An opinion that changes the odds by less than this is not worth a reader's time."""


@dataclass(frozen=True)
class Support(Result):
    """One opinion in favour of a diagnosis, which multiplies its odds by `factor`."""

    source: str
    factor: float
    reason: str

    def __str__(self) -> str:
        return f"{self.source}: {self.reason}"


@dataclass(frozen=True, eq=False)
class Pool:
    """The opinions on a batch of queries, by name. An opinion that is absent says nothing."""

    priors: Floats
    """By query and diagnosis."""
    opinions: Mapping[str, Opinion]
    regimes: Floats
    """By query, its share of each of `REGIMES`."""
    fitted: Mapping[str, tuple[float, ...]]
    """The weights that were fitted to this knowledge base, by opinion and regime."""
    background_share: float = 0.0
    """How much of the evidence from findings is the background network's."""
    kinship: Kinship | None = None
    """If diagnoses have kin, a further opinion is drawn from the others."""

    @cached_property
    def probabilities(self) -> Floats:
        """The prior times each opinion's likelihood ratio raised to its weight, normalised."""
        logits = np.log(self.priors) + sum(map(self._weighted, self.evidence))
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    @cached_property
    def evidence(self) -> dict[str, Floats]:
        """Each opinion's log-likelihood ratios, by query and diagnosis."""
        if self.kinship is None:
            return self._own_evidence
        borrowed = self.kinship.log_likelihood_ratios(self.priors, self._to_lend)
        return self._own_evidence | {"kin": borrowed}

    @cached_property
    def _to_lend(self) -> Floats:
        """The evidence from cases, at weights that do not depend on those being fitted."""
        own, lent = self._own_evidence, np.zeros_like(self.priors)
        for name in filter(own.__contains__, _LENT_TO_KIN):
            lent += (self.regimes @ DEFAULT_WEIGHTS[name])[:, None] * own[name]
        return lent

    @cached_property
    def _own_evidence(self) -> dict[str, Floats]:
        shares = dict.fromkeys(_FROM_LOCAL_FINDINGS, 1 - self.background_share)
        shares["background"] = self.background_share
        return {
            name: shares.get(name, 1.0) * opinion.log_likelihood_ratios()
            for name, opinion in self.opinions.items()
        }

    def explain(self, diagnosis: int) -> tuple[Support, ...]:
        """Return the opinions in favour of a diagnosis in the first query, the strongest first."""
        rivals = np.delete(self.priors[0], diagnosis)
        supports = []
        for name in self.evidence if len(rivals) else ():
            ratios = np.exp(self._weighted(name)[0])
            factor = ratios[diagnosis] / np.average(np.delete(ratios, diagnosis), weights=rivals)
            if factor >= _NOTABLE_FACTOR:
                supports.append(Support(name, float(factor), self._reason(name, diagnosis)))
        return tuple(sorted(supports, key=lambda support: -support.factor))

    def _reason(self, name: str, diagnosis: int) -> str:
        if name == "kin" and self.kinship:
            return self.kinship.explain(self.priors, self._to_lend, diagnosis)
        return self.opinions[name].explain(diagnosis)

    def _weighted(self, name: str) -> Floats:
        by_regime = {**DEFAULT_WEIGHTS, **self.fitted, **FIXED_WEIGHTS}[name]
        return (self.regimes @ by_regime)[:, None] * self.evidence[name]


def toward_counts(pooled: Floats, counts: Floats) -> Floats:
    """Move each query's pooled shares toward the shares among the cases that fit it.

    This is the m-estimate, with limited translation (Efron and Morris 1971): however sure the
    pool is, it never holds a share far from the count of many cases.

    >>> toward_counts(np.array([[0.5, 0.5]] * 3), np.array([[0, 0], [2, 0], [200, 0]])).round(2)
    array([[0.5 , 0.5 ],
           [0.55, 0.45],
           [0.97, 0.03]])
    """
    cases = counts.sum(axis=1, keepdims=True)
    observed = counts / np.maximum(cases, 1)
    gap = np.abs(pooled - observed).max(axis=1, keepdims=True)
    slack = _SLACK_SHARE + _SLACK_CASES / np.maximum(cases, 1)
    trust = np.minimum(POOL_CASES / (cases + POOL_CASES), slack / np.maximum(gap, slack))
    return trust * pooled + (1 - trust) * observed
