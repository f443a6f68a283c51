"""Retrieve: score every case against a query, and focus on the best."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from creek.bn_bridge.junction import Floats
from creek.cases.diagnose import Diagnoser
from creek.cases.expectation import Expectation, Expecter
from creek.cases.likeness import Likeness
from creek.cases.models import Models
from creek.cases.query import Finding, Query, holding
from creek.cases.recognise import recognise
from creek.cases.snapshot import Snapshot
from creek.cases.terms import EVERY_ROW, Rows, Term, terms_of
from creek.cases.words import split_words
from creek.semnet.net import Net

DIAGNOSIS_WEIGHT = 0.2
INFERENCE_WEIGHT = 0.05
TEXT_WEIGHT = 0.4
RECOGNISED_WEIGHT = 0.1
"""Each against a weight of 1 for the stated findings, or for the text if none is stated."""

FULL_MATCH = 0.9
"""A case with every stated finding scores at least this, and any other case less."""

_WEAK_TEXT = 0.25
"""The best narrative counts in full only if it reaches this share of the query's BM25 bound."""
_ACTIVATED = 100


class Shares(NamedTuple):
    """The most that each part of a score can be."""

    stated: float
    recognised: float
    text: float
    diagnosis: float
    inferred: float


class Ranking(NamedTuple):
    """The best cases' rows and scores, and how many cases in all tie with the first."""

    rows: NDArray[np.int64]
    scores: Floats
    tied: int


class Retriever:
    """Answers queries on one snapshot. `models` may come from a fold of its cases."""

    def __init__(self, snapshot: Snapshot, models: Models | None = None) -> None:
        self.snapshot = snapshot
        self.models = models or Models(snapshot)
        self.likeness = Likeness(snapshot, _net_in_use(snapshot, self.models), self.models)
        self.diagnoser = Diagnoser(self.likeness)
        self.expecter = Expecter(snapshot, self.models)
        self._latest: Scoring | None = None

    def following(self, snapshot: Snapshot) -> Retriever:
        """The retriever for a later snapshot. The models are kept if only the net has changed."""
        old = self.snapshot
        if snapshot is old:
            return self
        same = snapshot.cases is old.cases and snapshot.schema is old.schema
        return Retriever(
            snapshot, self.models if same and snapshot.learned is old.learned else None
        )

    def score(self, query: Query) -> Scoring:
        """The scores of all cases for one query."""
        scoring = self._latest
        if scoring is None or scoring.query != query:
            scoring = self._latest = Scoring(self, query)
        return scoring

    def weight(self, finding: Finding) -> float:
        """How much a finding counts among those stated."""
        attribute = self.snapshot.schema.attributes.get(finding.attribute)
        if attribute and attribute.weight is not None:
            return attribute.weight * finding.certainty
        learned = (
            self.models.snapshot.learned.weights if self.snapshot.settings.uses("weights") else {}
        )
        return learned.get(finding.attribute, 1.0) * finding.certainty


@dataclass(frozen=True, eq=False)
class Scoring:
    """One query against every case. Each step is taken when it is first needed."""

    retriever: Retriever
    query: Query

    @property
    def snapshot(self) -> Snapshot:
        """What is searched."""
        return self.retriever.snapshot

    @cached_property
    def recognised(self) -> list[Finding]:
        """The findings that the query's words name."""
        settings = self.snapshot.settings
        used = self.query.text and settings.uses("text") and settings.uses("net")
        return recognise(self.snapshot, self.query) if used else []

    @cached_property
    def terms(self) -> list[Term]:
        """The stated findings that some case could match. Their weights add up to 1."""
        return self._terms([f for f in self.query.findings if f.applicable and not f.is_unseen])

    @cached_property
    def recognised_terms(self) -> list[Term]:
        """Likewise, for the findings in the text."""
        return self._terms([f for f in self.recognised if f.attribute or not f.negated])

    def _terms(self, findings: list[Finding]) -> list[Term]:
        weighted = [(f, weight) for f in findings if (weight := self.retriever.weight(f)) > 0]
        total = sum(weight for _, weight in weighted)
        shares = [weight / total for _, weight in weighted]
        return terms_of(self.retriever.likeness, [finding for finding, _ in weighted], shares)

    @cached_property
    def searched(self) -> NDArray[np.bool_] | None:
        """Which cases the query's limits let through; `None` if all."""
        if not self.query.where and self.query.leave_out is None:
            return None
        size = len(self.snapshot.cases)
        searched = np.ones(size, np.bool_)
        for group in self.query.where:
            searched &= np.logical_or.reduce([self._cases_holding(limit) for limit in group])
        if self.query.leave_out is not None:
            searched[self.query.leave_out] = False
        return searched

    def _cases_holding(self, finding: Finding) -> NDArray[np.bool_]:
        if finding.attribute:
            codes = self.snapshot.cases.columns[finding.attribute].codes
            return holding(self.snapshot, finding).take(codes)
        plain = Finding("", finding.name, "", finding.concept)
        term = terms_of(self.retriever.likeness, [plain], [1.0])[0]
        return term.holds(np.arange(len(self.snapshot.cases))) != finding.negated

    @cached_property
    def stated(self) -> Floats:
        """Each case's match on the stated findings, from 0 to 1."""
        stated = self._sum(self.terms)
        stated[self.complete] = 1
        return stated

    def _sum(self, terms: list[Term]) -> Floats:
        size = len(self.snapshot.cases)
        total = np.zeros(size)
        for term in terms:
            total += term.weight * term.match(EVERY_ROW, size)
        return total

    @cached_property
    def complete(self) -> NDArray[np.int64]:
        """The cases that hold every stated finding."""
        rows = np.arange(len(self.snapshot.cases) if self.terms else 0)
        for term in self.terms:
            if len(rows):
                rows = rows[term.holds(rows)]
        return rows

    @cached_property
    def has_all(self) -> NDArray[np.bool_]:
        """`complete`, as a mask."""
        mask = np.zeros(len(self.snapshot.cases), np.bool_)
        mask[self.complete] = True
        return mask

    @cached_property
    def text(self) -> Floats | None:
        """Each case's match on the query's words, from 0 to 1; `None` if there are none."""
        words, snapshot = split_words(self.query.text), self.snapshot
        if not (words and snapshot.schema.texts and snapshot.settings.uses("text")):
            return None
        bags = [snapshot.cases.words(attribute.id) for attribute in snapshot.schema.texts]
        scores = self.within_search(np.sum([bag.bm25(words) for bag in bags], axis=0), 0)
        bound = max(bag.mass(words) for bag in bags)
        return scores / max(scores.max(initial=0), _WEAK_TEXT * bound, 1e-9)

    def within_search(self, values: NDArray[Any], otherwise: float) -> NDArray[Any]:
        """`values`, and `otherwise` for the cases that are not searched."""
        return values if self.searched is None else np.where(self.searched, values, otherwise)

    @cached_property
    def evidence(self) -> Floats:
        """All that the query says, as likelihoods for the networks."""
        limits = [group[0] for group in self.query.where if len(group) == 1]
        return self.retriever.models.evidence([*self.query.findings, *self.recognised, *limits])

    @cached_property
    def marginals(self) -> Floats:
        """The domain network's belief in every state, as a flat row."""
        marginals: Floats = self.retriever.models.domain.infer(self.evidence[None])[0][0]
        return marginals

    @cached_property
    def opinions(self) -> Floats:
        """What each source of knowledge says of the diagnosis."""
        models, settings, posteriors = self.retriever.models, self.snapshot.settings, {}
        if models.root is not None and settings.uses("network") and settings.level != "high":
            span = models.span(models.root)
            diagnostic = models.diagnostic.infer(self.evidence[None])[0][0]
            posteriors["diagnostic network"] = diagnostic[span] / models.diagnostic.tables[-1]
            posteriors["domain network"] = self.marginals[span] / models.prior[span]
        return self.retriever.diagnoser.opinions(
            self.query.findings,
            self.recognised,
            self.query.text,
            posteriors,
            self.within_search(self.stated, -1) if self.terms else None,
            self.text,
        )

    @cached_property
    def probabilities(self) -> Floats:
        """The probability of each of the diagnoser's labels."""
        diagnoser = self.retriever.diagnoser
        if not diagnoser.labels:
            return np.zeros(0)
        return diagnoser.pool(self.opinions, diagnoser.fullness(self.query.findings))

    def diagnosis_match(self, rows: Rows) -> Floats:
        """The probability of each case's diagnosis, over the largest such probability."""
        relative = np.append(self.probabilities / self.probabilities.max(initial=1e-300), 0)
        return relative[self.retriever.diagnoser.of_cases[rows]]

    @cached_property
    def expectation(self) -> Expectation:
        """What the network expects of the findings that were not stated."""
        return self.retriever.expecter.expect(self.marginals, self.query.findings)

    @cached_property
    def _weights(self) -> Shares:
        settings = self.snapshot.settings
        by_diagnosis = settings.level in ("medium", "high") and settings.uses("diagnosis")
        alone = not self.terms and self.text is None
        return Shares(
            float(bool(self.terms)),
            (1 if alone else RECOGNISED_WEIGHT) * bool(self.recognised_terms),
            0 if self.text is None else TEXT_WEIGHT if self.terms else 1,
            DIAGNOSIS_WEIGHT * (by_diagnosis and len(self.retriever.diagnoser.labels) > 1),
            INFERENCE_WEIGHT * (settings.uses("inference") and bool(self.expectation.positions)),
        )

    @cached_property
    def shares(self) -> tuple[Shares, Shares]:
        """For a partial match and for a full one, which starts where the other can at most end."""
        weights = self._weights
        # A value never seen matches no case, so it lowers every score alike.
        unseen = sum(finding.is_unseen for finding in self.query.findings)
        known = len(self.terms) + bool(self.recognised_terms or self.text is not None)
        scale = known / (known + unseen) if unseen else 1
        ceiling = scale * (FULL_MATCH if self.terms else 1)
        partial = Shares(*(ceiling * weight / (sum(weights) or 1) for weight in weights))
        others = sum(weights[1:])
        rest = [(scale - ceiling) * weight / (others or 1) for weight in weights[1:]]
        return partial, Shares(ceiling if others else scale, *rest)

    @cached_property
    def _floor(self) -> Floats:
        """Every case's score, short of its inferred part; minus infinity if it is not searched."""
        level = self.snapshot.settings.level
        if level == "low":
            return self.within_search(self.leaves, -np.inf)
        floor = self._weighted(self.shares[0], EVERY_ROW)
        floor[self.complete] = self._weighted(self.shares[1], self.complete)
        if level == "activate":
            leaves = self.within_search(self.leaves, -np.inf)
            floor[leaves < _kth_largest(leaves, _ACTIVATED) - 1e-12] = -np.inf
        return self.within_search(floor, -np.inf)

    def _weighted(self, shares: Shares, rows: Rows) -> Floats:
        total = shares.stated * self.stated[rows]
        if shares.recognised:
            total += shares.recognised * self._recognised_match[rows]
        if self.text is not None:
            total += shares.text * self.text[rows]
        if shares.diagnosis:
            total += shares.diagnosis * self.diagnosis_match(rows)
        return total

    @cached_property
    def _recognised_match(self) -> Floats:
        return self._sum(self.recognised_terms)

    @cached_property
    def leaves(self) -> Floats:
        """Each case's posterior as a leaf of the network."""
        return self.retriever.expecter.leaves(self.marginals, self.retriever.likeness)

    def scores(self, rows: NDArray[np.int64]) -> Floats:
        """The scores of these cases."""
        scores = self._floor[rows]
        if self._weights.inferred:
            partial, full = self.shares
            shares = np.where(self.has_all[rows], full.inferred, partial.inferred)
            scores = scores + shares * self.expectation.parts(rows).sum(axis=0)
        return np.minimum(scores, 1)

    def best(self, k: int, among: NDArray[np.bool_] | None = None) -> Ranking:
        """The `k` best cases. Equal scores go by what the cases hold, and then by id."""
        floor = self._floor if among is None else np.where(among, self._floor, -np.inf)
        least = _kth_largest(floor, k) - max(shares.inferred for shares in self.shares) - 1e-9
        rows = np.flatnonzero(floor >= max(least, 0))
        scores = self.scores(rows).round(12)
        keep = scores >= _kth_largest(scores, k)
        rows, scores = rows[keep], scores[keep]
        keys = [-scores]
        if len(np.unique(scores)) < len(scores):
            ids = np.array(self.snapshot.cases.id_array[rows], str)
            keys = [ids, np.strings.str_len(ids), self.snapshot.fingerprints(rows), *keys]
        order = np.lexsort(keys)[:k]
        return Ranking(rows[order], scores[order], int((scores == scores.max(initial=0)).sum()))


def _kth_largest(values: Floats, k: int) -> float:
    return float(np.partition(values, -k)[-k]) if len(values) > k else -np.inf


def _net_in_use(snapshot: Snapshot, models: Models) -> Net:
    net, settings = snapshot.net, snapshot.settings
    if not (settings.uses("net") and settings.uses("rules")):
        unused = {
            key: None
            for key, relation in net.relations.items()
            if not settings.uses("rules" if relation.source == "rule" else "net")
        }
        net = net.changed(relations=unused)
    return net
