"""Retrieve: score every case against a query, and focus on the best."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from creek.arrays import Floats, Ints, Mask
from creek.cases.learning.models import Models
from creek.cases.retrieve.diagnose import Diagnoser
from creek.cases.retrieve.expectation import Expectation, Expecter
from creek.cases.retrieve.focus import leading
from creek.cases.retrieve.layers import net_in_use
from creek.cases.retrieve.likeness import Likeness
from creek.cases.retrieve.query import Finding, Query, holding
from creek.cases.retrieve.recognise import named_by_events, recognise
from creek.cases.retrieve.rules import Fired, Rulebook
from creek.cases.retrieve.terms import Rows, Term, terms_of
from creek.cases.retrieve.weights import Shares, finding_weight, shares_of
from creek.cases.snapshot import Snapshot
from creek.cases.words import split_words

ACTIVATED = 100
"""At the level `activate`, how many cases the network hands to the net."""

_WEAK_TEXT = 0.25
"""The best narrative counts in full only if it reaches this share of the query's BM25 bound."""


class Ranking(NamedTuple):
    """The best cases' rows and scores, and how many cases in all tie with the first."""

    rows: Ints
    scores: Floats
    tied: int


class Retriever:
    """Answers queries on one snapshot. `models` may come from a fold of its cases."""

    def __init__(self, snapshot: Snapshot, models: Models | None = None) -> None:
        self.snapshot = snapshot
        self.models = models or Models(snapshot)
        self.expecter = Expecter(snapshot, self.models)
        self._latest: Scoring | None = None

    @cached_property
    def likeness(self) -> Likeness:
        """How well stored values stand for stated ones."""
        return Likeness(self.snapshot, net_in_use(self.snapshot, self.models), self.models)

    @cached_property
    def diagnoser(self) -> Diagnoser:
        """The opinions on the diagnosis, and their pool."""
        return Diagnoser(self.likeness)

    @cached_property
    def rulebook(self) -> Rulebook:
        """The rules in the net."""
        return Rulebook(self.snapshot, self.likeness.net, self.models)

    def following(self, snapshot: Snapshot) -> Retriever:
        """The retriever for a later snapshot. The models are kept if only the net has changed."""
        old = self.snapshot
        if snapshot is old:
            return self
        same = snapshot.cases is old.cases and snapshot.schema is old.schema
        keep = same and snapshot.learned is old.learned
        return Retriever(snapshot, self.models if keep else None)

    def score(self, query: Query) -> Scoring:
        """The scores of all cases for one query."""
        scoring = self._latest
        if scoring is None or scoring.query != query:
            scoring = self._latest = Scoring(self, query)
        return scoring

    def weight(self, finding: Finding) -> float:
        """How much a finding counts: as the expert says, or else the more for being rare."""
        attribute = self.snapshot.schema.attributes.get(finding.attribute)
        if attribute and attribute.weight is not None:
            return attribute.weight * finding.certainty
        if not (attribute and self.snapshot.settings.uses("weights")):
            return finding.certainty
        return finding_weight(self.likeness.table(finding).surprise) * finding.certainty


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
        return self._terms(self.query.findings)

    @cached_property
    def recognised_terms(self) -> list[Term]:
        """Likewise, for the findings in the text."""
        return self._terms(self.recognised)

    def _terms(self, findings: Sequence[Finding]) -> list[Term]:
        matchable = (finding for finding in findings if finding.can_match)
        weights = {f: weight for f in matchable if (weight := self.retriever.weight(f)) > 0}
        total = sum(weights.values())
        return terms_of(self.retriever.likeness, [*weights], [w / total for w in weights.values()])

    @cached_property
    def searched(self) -> Mask | None:
        """Which cases the query's limits let through; `None` if all."""
        if not self.query.where and self.query.leave_out is None:
            return None
        searched = np.ones(len(self.snapshot.cases), np.bool_)
        for group in self.query.where:
            searched &= np.logical_or.reduce([self._cases_holding(limit) for limit in group])
        if self.query.leave_out is not None:
            searched[self.query.leave_out] = False
        return searched

    def _cases_holding(self, finding: Finding) -> Mask:
        if finding.attribute:
            codes = self.snapshot.cases.columns[finding.attribute].codes
            return holding(self.snapshot, finding).take(codes)
        (term,) = self._terms([Finding("", finding.name, "", finding.concept)])
        return term.holds(np.arange(len(self.snapshot.cases))) != finding.negated

    def within_search(self, values: NDArray[Any], otherwise: float) -> NDArray[Any]:
        """`values`, and `otherwise` for the cases that are not searched."""
        return values if self.searched is None else np.where(self.searched, values, otherwise)

    @cached_property
    def stated(self) -> Floats:
        """Each case's match on the stated findings, from 0 to 1."""
        return self._stated[0]

    @cached_property
    def complete(self) -> Ints:
        """The cases that hold every stated finding."""
        return self._stated[1]

    @cached_property
    def _stated(self) -> tuple[Floats, Ints]:
        stated, cases = self._sum(self.terms), self.snapshot.cases
        # Only a relevance factor can keep a case with every finding from adding up to 1.
        least = 0 if cases.relevances and self.terms else 1 - 1e-9
        rows = np.flatnonzero(stated >= least)
        for term in self.terms:
            rows = rows[term.holds(rows)] if len(rows) else rows
        stated[rows] = 1
        return stated, rows

    def _sum(self, terms: list[Term]) -> Floats:
        total = np.zeros(len(self.snapshot.cases))
        for term in terms:
            term.add_to(total)
        return total

    @cached_property
    def has_all(self) -> Mask:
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

    @cached_property
    def evidence(self) -> Floats:
        """All that the query says, as likelihoods for the networks."""
        limits = [group[0] for group in self.query.where if len(group) == 1]
        return self.retriever.models.evidence([*self._observed, *self.recognised, *limits])

    @cached_property
    def _observed(self) -> list[Finding]:
        return [*self.query.findings, *named_by_events(self.snapshot, self.query)]

    @cached_property
    def fired(self) -> tuple[Fired, ...]:
        """The rules that the query satisfies, the strongest first."""
        return self.retriever.rulebook.fired([*self._observed, *self.recognised])

    @cached_property
    def marginals(self) -> Floats:
        """The domain network's belief in every state as a flat row, with what rules infer."""
        beliefs = self.retriever.models.domain.infer(self.evidence[None])[0][0]
        return self.retriever.rulebook.informed(beliefs, self.fired)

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
            self._observed,
            self.recognised,
            self.fired,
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
        return diagnoser.pool(self.opinions, self.blend)

    @property
    def blend(self) -> Floats:
        """What kind of query this is, to the pool."""
        return self.retriever.diagnoser.blend(self.query.findings, self.text is not None)

    def diagnosis_match(self, rows: Rows) -> Floats:
        """The probability of each case's diagnosis, over the largest such probability."""
        relative = np.append(self.probabilities / self.probabilities.max(initial=1e-300), 0)
        return relative[self.retriever.diagnoser.of_cases[rows]]

    @cached_property
    def expectation(self) -> Expectation:
        """What the network expects of the findings that were not stated."""
        seen = [finding for finding in self.query.findings if not finding.is_unseen]
        return self.retriever.expecter.expect(self.marginals, seen)

    @cached_property
    def leaves(self) -> Floats:
        """Each case's posterior as a leaf of the network."""
        return self.retriever.expecter.leaves(self.marginals, self.retriever.likeness)

    @cached_property
    def shares(self) -> tuple[Shares, Shares]:
        """What each part is worth, in a partial match and in a full one."""
        settings, by_words = self.snapshot.settings, self.text is not None
        by_diagnosis = settings.level in ("medium", "high") and settings.uses("diagnosis")
        present = Shares(
            bool(self.terms),
            bool(self.recognised_terms),
            by_words,
            by_diagnosis and len(self.retriever.diagnoser.labels) > 1,
            settings.uses("inference") and bool(self.expectation.positions),
        )
        # A value never seen matches no case, so it lowers every score alike.
        unseen = sum(finding.is_unseen for finding in self.query.findings)
        known = len(self.terms) + bool(self.recognised_terms or by_words)
        return shares_of(present, known / (known + unseen) if unseen else 1)

    def scores(self, rows: Ints) -> Floats:
        """The scores of these cases."""
        if self.snapshot.settings.level == "low":
            return self.leaves[rows]
        return self._with_inferred(rows, self._before_inferred(rows))

    def _before_inferred(self, rows: Ints) -> Floats:
        partial = self.shares[0]
        matches = np.zeros((len(partial), len(rows)))
        matches[0] = self.stated[rows]
        for term in self.recognised_terms:
            term.add_to(matches[1], rows)
        if self.text is not None:
            matches[2] = self.text[rows]
        if partial.diagnosis:
            matches[3] = self.diagnosis_match(rows)
        by_kind = np.einsum("kp,pr->kr", self.shares, matches)
        return np.where(self.has_all[rows], by_kind[1], by_kind[0])

    def _with_inferred(self, rows: Ints, scores: Floats) -> Floats:
        partial, full = self.shares
        if not partial.inferred:
            return scores
        shares = np.where(self.has_all[rows], full.inferred, partial.inferred)
        return scores + shares * self.expectation.parts(rows).sum(axis=0)

    def best(self, k: int, among: Mask | None = None) -> Ranking:
        """The `k` best cases. Equal scores go by what the cases hold, and then by id."""
        rows, scores = self._contenders(k, among)
        scores = scores.round(12).clip(max=1)
        keep = leading(scores, k)
        rows, scores = rows[keep], scores[keep]
        keys: list[NDArray[Any]] = [-scores]
        if len(np.unique(scores)) < len(scores):
            ids = self.snapshot.cases.id_array[rows].astype(str)
            keys = [ids, np.strings.str_len(ids), self.snapshot.fingerprints(rows), *keys]
        order = np.lexsort(keys)[:k]
        return Ranking(rows[order], scores[order], int((scores == scores.max(initial=0)).sum()))

    def _contenders(self, k: int, among: Mask | None) -> tuple[Ints, Floats]:
        """Each part is added only for the cases that the parts still to come could lift enough."""
        level = self.snapshot.settings.level
        first = self.within_search(self.leaves if level == "low" else self.stated, -1)
        if level == "activate":
            activated = leading(self.within_search(self.leaves, -1), max(ACTIVATED, k))
            first = np.where(np.isin(np.arange(len(first)), activated), first, -1)
        first = first if among is None else np.where(among, first, -1)
        if level == "low":
            return (rows := leading(first, k)), first[rows]
        partial, full = self.shares
        rows = self.complete[first[self.complete] >= 0]
        if len(rows) < k:
            rows = leading(first, k, sum(partial[1:]) / partial.stated if partial.stated else 1)
        scores = self._before_inferred(rows)
        keep = leading(scores, k, max(partial.inferred, full.inferred))
        return rows[keep], self._with_inferred(rows[keep], scores[keep])
