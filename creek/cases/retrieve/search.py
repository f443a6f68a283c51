"""A search joins the parts: evidence gives opinions and signals, and they give shares and scores.

A new opinion is added in `Search.opinions`, and a new signal in `Search.score`.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from creek.cases.diagnose.opinions import (
    BackgroundOpinion,
    NeighbourOpinion,
    Neighbours,
    NetworkOpinion,
    Opinion,
    PathOpinion,
    RuleOpinion,
)
from creek.cases.diagnose.pool import Pool, toward_counts
from creek.cases.diagnose.text_opinions import DenialOpinion, RegressionOpinion
from creek.cases.query.finding_batch import FindingBatch
from creek.cases.retrieve.evidence import Evidence
from creek.cases.retrieve.score import Score, signal_weights
from creek.cases.retrieve.signals.base import Bounded, Signal
from creek.cases.retrieve.signals.custom import UserSignal
from creek.cases.retrieve.signals.diagnosis import DiagnosisSignal, GatedDiagnosisSignal
from creek.cases.retrieve.signals.findings import FindingSignal, RecognisedSignal, UnseenSignal
from creek.cases.retrieve.signals.inferred import Beliefs, InferredSignal, LeafSignal
from creek.cases.retrieve.signals.words import TextSignal
from creek.cases.retrieve.top_k import top_k
from creek.core.arrays import Floats
from creek.core.lazy import cached_property

VOTERS = 50
"""So many of the best matches vote on the diagnosis, with any that tie with the last."""

_NARROW = 0.03
_WIDE = 0.12
"""The bandwidths of two votes. The pool weighs them, and so fits the bandwidth to the cases."""


@dataclass(frozen=True, eq=False)
class Search:
    """A batch of queries against every case. A single query is a batch of one."""

    evidence: Evidence

    def __len__(self) -> int:
        return len(self.evidence)

    @cached_property
    def score(self) -> Score:
        """Each case's score: the signals that these queries have a use for, with their weights."""
        evidence, index = self.evidence, self.evidence.index
        cases, settings = len(index.snapshot.cases), index.snapshot.settings
        signals: list[tuple[Floats, Signal]]
        if settings.level == "low":
            signals = [(np.ones(len(self)), self.leaves)]
        else:
            signals = self._signals()
        for custom in index.custom.signals:
            signal = UserSignal.of(custom, index.snapshot, index.frame, evidence.queries)
            signals.append((np.full(len(self), custom.weight), signal))
        return Score(signals, cases)

    def _signals(self) -> list[tuple[Floats, Signal]]:
        evidence, index = self.evidence, self.evidence.index
        settings, terms = index.snapshot.settings, evidence.findings.terms
        recognised, in_words = np.zeros((2, len(self)))
        for i, match in evidence.words.items():
            in_words[i] = match.information
        if evidence.recognised:
            recognised = evidence.recognised_findings.terms.information
        weights = signal_weights(terms.information, recognised, in_words)

        signals: list[tuple[Floats, Signal]]
        signals = [
            (weights.findings, FindingSignal(index.local, evidence.findings, weights.partial))
        ]
        if evidence.recognised:
            named = RecognisedSignal(index.local, evidence.recognised_findings, weights.partial)
            signals.append((weights.recognised, named))
        if evidence.words:
            signals.append((weights.words, self.words))
        if len(index.diagnoses) > 1 and settings.uses("diagnosis") and settings.level != "activate":
            likely = DiagnosisSignal(index.diagnoses, self.probabilities, evidence.fired)
            signals.append((weights.diagnosis, likely))
            if evidence.words:
                signals.append((weights.gated_diagnosis, GatedDiagnosisSignal(likely, self.words)))
        if settings.uses("inference"):
            inferred = InferredSignal(self._beliefs, evidence.stated)
            signals.append((weights.inferred * inferred.by_state.any(axis=1), inferred))
        if evidence.unseen.any():
            # Each unseen value weighs as much as a known finding, or the words, do on average.
            known = np.maximum(terms.counts + (in_words + recognised > 0), 1)
            weight = sum(weight for weight, _ in signals) * evidence.unseen / known
            signals.insert(1, (weight, UnseenSignal(index.local, evidence.stated)))
        return signals

    @cached_property
    def words(self) -> TextSignal:
        """The match of the words with each narrative."""
        return TextSignal.of(self.evidence.words, len(self), self.evidence.snapshot)

    @cached_property
    def leaves(self) -> LeafSignal:
        """Each case's posterior as a leaf of the domain network."""
        return LeafSignal(self._beliefs, self.evidence.index.local)

    @cached_property
    def _beliefs(self) -> Beliefs:
        evidence, index = self.evidence, self.evidence.index
        places = index.state_places
        return Beliefs(index.snapshot, index.models, places, evidence.marginals, evidence.fired)

    @cached_property
    def probabilities(self) -> Floats:
        """The probability of each label: the pool's, moved toward the counts."""
        if not len(self.evidence.index.diagnoses):
            return np.zeros((len(self), 0))
        stated = self.evidence.stated
        # Counts take every finding for certain, so they cannot speak where the user doubts one.
        certain = stated.totals([finding.certainty < 1 for finding in stated.findings]) == 0
        # Nor where a cause is denied, since many of its cases never name it.
        certain[[i for i, text in self.evidence.texts.items() if text.denied]] = False
        return toward_counts(self.pool.probabilities, self.counts * certain[:, None])

    @cached_property
    def shares(self) -> Floats:
        """The share of each cause at the finest level, over the labels that hold it."""
        return self.evidence.index.diagnoses.membership.shares(self.probabilities)

    @cached_property
    def counts(self) -> Floats:
        """How many of the cases that fit the whole query have each diagnosis."""
        return self.evidence.index.diagnoses.tally(len(self), *self.evidence.fitting)

    @cached_property
    def pool(self) -> Pool:
        """The opinions on the diagnosis, with their weights."""
        fitted = self.evidence.index.models.snapshot.learned.pool
        background = self.evidence.index.background
        share = background.share if background else 0.0
        kinship = self.evidence.index.diagnoses.kinship
        return Pool(self._priors, self.opinions, self._regimes, fitted, share, kinship)

    @cached_property
    def opinions(self) -> dict[str, Opinion]:
        """The opinions that have something to say on these queries, by their names in the pool."""
        evidence, index = self.evidence, self.evidence.index
        diagnoses, models, settings = index.diagnoses, index.models, index.snapshot.settings
        opinions: dict[str, Opinion] = {"net": self._by_paths(evidence.observed)}
        if models.root is not None and settings.uses("network") and settings.level != "high":
            network, span = models.diagnostic, models.span(models.root)
            posteriors = network.marginal(models.root, evidence.likelihoods)
            opinions["diagnostic network"] = NetworkOpinion(
                diagnoses, posteriors, network.tables[-1]
            )
            posteriors = evidence.marginals[:, span]
            opinions["domain network"] = NetworkOpinion(diagnoses, posteriors, models.prior[span])
        if evidence.findings.terms.counts.any():
            nearest = self.neighbours(evidence.findings)
            opinions["nearest cases"] = NeighbourOpinion(diagnoses, nearest, self._priors, _NARROW)
            opinions["near cases"] = NeighbourOpinion(diagnoses, nearest, self._priors, _WIDE)
        if index.background:
            opinions["background"] = BackgroundOpinion(diagnoses, index.background, evidence.held)
        if any(evidence.fired):
            # Rules add little to a network of the same cases, and much where it is absent.
            stand_alone = index.snapshot.background.rules and not index.background
            opinions["background rules" if stand_alone else "rules"] = RuleOpinion(
                diagnoses, evidence.fired
            )
        if evidence.recognised:
            opinions["named in the text"] = self._by_paths(
                evidence.recognised_findings.terms.stated
            )
        if evidence.texts:
            opinions["words"] = RegressionOpinion(index.text_model, evidence.texts, self._priors)
            opinions["denials"] = DenialOpinion(diagnoses, evidence.texts, len(self))
        return opinions

    def neighbours(self, match: Bounded) -> Neighbours:
        """Return the diagnosed cases that match best, if they match at all."""
        allowed = self.evidence.allowed(self.evidence.index.diagnoses.diagnosed)
        best = top_k(match, VOTERS, allowed)
        return Neighbours(*best.take(best.scores > 0))

    def _by_paths(self, stated: FindingBatch) -> PathOpinion:
        index = self.evidence.index
        return PathOpinion(index.path_support, stated, index.local.information)

    @cached_property
    def _priors(self) -> Floats:
        """A query's limits say which cases it is about, and so they set its prior."""
        evidence, diagnoses = self.evidence, self.evidence.index.diagnoses
        priors = np.tile(diagnoses.prior, (len(self), 1))
        for i, searched in evidence.searched.items():
            if evidence.queries[i].where:
                priors[i] = diagnoses.prior_within(searched)
        return priors

    @cached_property
    def _regimes(self) -> Floats:
        """With no words, a query slides between two regimes by the share of attributes stated."""
        stated, matched = self.evidence.stated, self.evidence.snapshot.schema.matched
        place = {attribute.id: i for i, attribute in enumerate(matched)}
        known = [
            [place[f.attribute]] if f.attribute and not f.is_unseen else [] for f in stated.findings
        ]
        share = stated.marks(known, len(matched)).sum(axis=1) / max(len(matched), 1)
        has_words = np.zeros(len(self), np.bool_)
        for i, text in self.evidence.texts.items():
            unrelated = self.evidence.index.text_space.unrelated
            has_words[i] = text.to_cases is not None and text.to_cases.max(initial=0) > unrelated
        return np.column_stack([(1 - share) * ~has_words, share * ~has_words, has_words])
