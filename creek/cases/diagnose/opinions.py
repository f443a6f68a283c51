"""The opinions on the diagnosis: each is one source of evidence, as log-likelihood ratios."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple, Protocol

import numpy as np

from creek.cases.diagnose.diagnoses import Diagnoses
from creek.cases.networks.activation import Activation
from creek.cases.networks.background import BackgroundModels
from creek.cases.networks.rules import Fired
from creek.cases.query.finding_batch import FindingBatch
from creek.cases.query.findings import Finding
from creek.core.arrays import Floats, Ints
from creek.core.lazy import cached_property, remembering
from creek.core.wording import counted
from creek.semnet.paths import Route, parallel_strength

_SMALLEST_RATIO = 1e-6
"""A network never rules a diagnosis out, since the other opinions could not then restore it."""

_NAMED_SUPPORT = 2.0
"""The support of a finding that is the diagnosis or its class. A path gives at most 1."""

DENIAL = 3.0
"""In nats, how a sure sign's absence speaks against its cause: it is missed 1 time in 20."""

_SUREST_RULE = 0.999
"""Keeps the odds of a rule with no exception finite."""

_NAMED_IN_A_REASON = 3


class Opinion(Protocol):
    """One source of evidence on the diagnosis, for a batch of queries."""

    def log_likelihood_ratios(self) -> Floats:
        """Return the evidence by query and diagnosis, in nats. Zero means nothing to say."""

    def explain(self, diagnosis: int) -> str:
        """Say what speaks for a diagnosis in the batch's first query."""


@dataclass(frozen=True, eq=False)
class NetworkOpinion:
    """A Bayesian network's posterior of the diagnosis, against its prior."""

    diagnoses: Diagnoses
    posteriors: Floats
    """By query and taught diagnosis."""
    prior: Floats

    def log_likelihood_ratios(self) -> Floats:
        taught = np.log(np.maximum(self.posteriors / self.prior, _SMALLEST_RATIO))
        # A diagnosis that no case has is no likelier than the least likely one that some have.
        untaught = taught.min(axis=1, keepdims=True).repeat(
            len(self.diagnoses) - taught.shape[1], 1
        )
        return np.hstack([taught, untaught])

    def explain(self, diagnosis: int) -> str:
        if diagnosis >= len(self.prior):
            return "your findings speak against the recorded diagnoses"
        before, after = self.prior[diagnosis], self.posteriors[0, diagnosis]
        return f"your findings take it from {before:.0%} to {after:.0%}"


@dataclass(frozen=True, eq=False)
class BackgroundOpinion:
    """The posterior of the network that came with the domain, against the local prior."""

    diagnoses: Diagnoses
    models: BackgroundModels
    stated: FindingBatch

    def log_likelihood_ratios(self) -> Floats:
        return np.log(np.maximum(self._posteriors / self.diagnoses.prior, _SMALLEST_RATIO))

    def explain(self, diagnosis: int) -> str:
        background = self.models.snapshot.background
        return (
            f"the network of {background.source} ({counted(background.cases, 'case')}) "
            f"gives it {self._posteriors[0, diagnosis]:.0%}"
        )

    @cached_property
    def _posteriors(self) -> Floats:
        """A diagnosis that neither base has a case of is as likely as the least likely one."""
        models = self.models
        known = models.domain.marginal(
            len(models.table.variables) - 1, models.evidence(self.stated)
        )
        by_label, least = dict(zip(models.diagnoses, known.T, strict=True)), known.min(axis=1)
        # One that takes several columns to name is beyond the network, and keeps its prior.
        for label, prior in zip(
            self.diagnoses.models.diagnoses, self.diagnoses.prior, strict=False
        ):
            by_label.setdefault(label, np.full(len(known), prior))
        return np.column_stack([by_label.get(label, least) for label in self.diagnoses.labels])


class Neighbours(NamedTuple):
    """Query `queries[i]` has the case `rows[i]` as a neighbour, with a match from 0 to 1."""

    queries: Ints
    rows: Ints
    matches: Floats


@dataclass(frozen=True, eq=False)
class NeighbourOpinion:
    """A kernel-weighted vote of the nearest cases, against each query's prior."""

    diagnoses: Diagnoses
    neighbours: Neighbours
    priors: Floats
    bandwidth: float
    """A case's vote falls by a factor of e when its match is this far below the best."""

    def log_likelihood_ratios(self) -> Floats:
        queries, rows, matches = self.neighbours
        best = np.zeros(len(self.priors))
        np.maximum.at(best, queries, matches)
        weights = np.exp((matches - best[queries]) / self.bandwidth)
        votes = self.diagnoses.tally(len(self.priors), queries, rows, weights)
        # One more vote is cast as the prior would cast it.
        return np.log((votes / self.priors + 1) / (votes.sum(axis=1, keepdims=True) + 1))

    def explain(self, diagnosis: int) -> str:
        queries, rows, matches = self.neighbours
        own = queries == 0
        nearest = rows[own & (matches >= matches[own].max(initial=0) - self.bandwidth)]
        agreeing = np.count_nonzero(self.diagnoses.of_cases[nearest] == diagnosis)
        return f"{agreeing:,} of the {counted(len(nearest), 'nearest case')} had it"


class PathSupport:
    """How strongly the net leads from a concept to each diagnosis, worked out once."""

    def __init__(self, diagnoses: Diagnoses, activation: Activation) -> None:
        self.diagnoses = diagnoses
        self.activation = activation
        self.of = remembering(self._of)

    def _of(self, concept: str) -> Floats:
        net = self.activation.net
        strengths = {
            other: parallel_strength(route.strength for route in routes if _supports(route))
            for other, (_, routes) in self.activation.reach(concept).items()
        }
        named = [concept, *net.ancestors(concept), *net.descendants(concept)]
        strengths |= dict.fromkeys(named, _NAMED_SUPPORT)
        by_label = self.diagnoses.all_concepts
        return np.array([max(strengths.get(own, 0.0) for own in some) for some in by_label])


def _supports(route: Route) -> bool:
    """A path that turns joins two siblings, and a mined rule has an opinion of its own."""
    return not route.turned and all(link.relation.source != "rule" for link in route.links)


@dataclass(frozen=True, eq=False)
class PathOpinion:
    """The expert's paths from the findings to each diagnosis. A denied finding speaks against."""

    support: PathSupport
    stated: FindingBatch
    information: Callable[[Finding], float]
    """How much a finding tells, in nats. One that most cases share tells little."""

    def log_likelihood_ratios(self) -> Floats:
        ratios = np.zeros((self.stated.size, len(self.support.diagnoses)))
        heard = list(map(self._is_in_net, self.stated.findings))
        if any(heard):
            queries, items = self.stated.spread(heard)
            evidence = np.array(list(map(self._evidence, compress(self.stated.findings, heard))))
            np.add.at(ratios, queries, evidence[items])
        return ratios

    def explain(self, diagnosis: int) -> str:
        findings = filter(self._is_in_net, self.stated.of_query(0))
        evidence = {f.value or f.name: self._evidence(f)[diagnosis] for f in findings}
        if leading := strongest(evidence):
            return f"the net leads to it from {leading}"
        return "what you deny speaks against the others"

    def _is_in_net(self, finding: Finding) -> bool:
        return bool(self.support.activation.net.links(finding.concept) or not finding.attribute)

    def _evidence(self, finding: Finding) -> Floats:
        nats = -DENIAL * finding.certainty if finding.negated else self.information(finding)
        return nats * self.support.of(finding.concept)


@dataclass(frozen=True, eq=False)
class RuleOpinion:
    """The rules that fire. Rules overlap, so each diagnosis gains by its best rule alone."""

    diagnoses: Diagnoses
    fired: Sequence[Sequence[Fired]]
    """By query, the strongest first."""

    def log_likelihood_ratios(self) -> Floats:
        ratios = np.zeros((len(self.fired), len(self.diagnoses)))
        for query, fired in enumerate(self.fired):
            for diagnosis, rule in self._concluding(fired):
                prior = self.diagnoses.prior[diagnosis]
                strength = min(rule.confidence(prior), _SUREST_RULE)
                odds_ratio = strength * (1 - prior) / ((1 - strength) * prior)
                evidence = rule.certainty * np.log(max(odds_ratio, 1))
                ratios[query, diagnosis] = max(ratios[query, diagnosis], evidence)
        return ratios

    def explain(self, diagnosis: int) -> str:
        return next(str(rule) for at, rule in self._concluding(self.fired[0]) if at == diagnosis)

    def _concluding(self, fired: Sequence[Fired]) -> Iterable[tuple[int, Fired]]:
        attribute, labels = self.diagnoses.snapshot.schema.diagnosis, self.diagnoses.labels
        for rule in fired:
            if attribute and rule.attribute == attribute.name and rule.value in labels:
                yield labels.index(rule.value), rule


def strongest(evidence: Mapping[str, float]) -> str:
    """List the names with the most evidence in favour."""
    in_favour = (name for name in evidence if evidence[name] > 0)
    return ", ".join(sorted(in_favour, key=lambda name: -evidence[name])[:_NAMED_IN_A_REASON])
