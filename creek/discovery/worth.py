"""What a proposal would do for answers, in one currency, so that all kinds can be ranked together.

A proposal's worth is what it adds to the log-likelihood of the cases' own diagnoses. A link to a
diagnosis adds what it says against the prior. Any other proposal lets some cases borrow evidence
from others: those with a link's subject from those with its object, a merged value's from its
twin's, a short form's from those that write the word out. That helps only where the borrowers are
too few to speak for themselves. This is an estimate for ranking; a preview measures the effect.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from creek.cases.diagnose.pool import POOL_CASES
from creek.cases.fitting.holdout import teaching_rows
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.models import SAMPLE
from creek.cases.query.findings import finding_of, holding
from creek.core.arrays import Floats, Ints, Mask
from creek.semnet.model import Relation
from creek.semnet.proposals import Proposal
from creek.text.tokens import split_words

_SUREST = 0.99
"""A link of this strength still leaves its exceptions a finite loss."""

_PRIOR_CASES = 2.0
"""Among the cases that lend their evidence, the whole base counts as this many."""


def ranked(snapshot: Snapshot, proposals: Iterable[Proposal]) -> list[Proposal]:
    """Return proposals with their `worth`, the greatest first. Ties keep their order."""
    return sorted(appraised(snapshot, proposals), key=lambda proposal: -proposal.worth)


def appraised(snapshot: Snapshot, proposals: Iterable[Proposal]) -> list[Proposal]:
    """Return proposals with their `worth`. Where no case has a diagnosis, it stays 0."""
    if snapshot.schema.diagnosis is None:
        return list(proposals)
    appraiser = _Appraiser(snapshot)
    return [p.model_copy(update={"worth": round(appraiser.worth(p), 1) or 0.0}) for p in proposals]


@dataclass(frozen=True, eq=False)
class _Appraiser:
    """Masks are over a sample of the cases that teach a diagnosis."""

    snapshot: Snapshot

    def worth(self, proposal: Proposal) -> float:
        """Return the gain of all of a proposal's parts, in nats."""
        return float(sum(self._gains(proposal))) if len(self._rows) else 0.0

    def _gains(self, proposal: Proposal) -> Iterator[float]:
        relations = self.snapshot.net.relations
        for new in proposal.set_relations:
            old = relations.get(new.key)
            yield self._of_link(new, proposal) - (self._of_link(old, proposal) if old else 0)
        for key in relations.keys() & proposal.remove_relations:
            yield -self._of_link(relations[key], proposal)
        if proposal.merge:
            gone, kept = (self._having(concept, proposal) for concept in proposal.merge)
            yield self._borrowed(gone, kept, _SUREST)
        if not proposal.set_relations:
            added = [(c.name, c.synonyms) for c in proposal.add_concepts]
            present = ((c, s) for c, s in proposal.add_synonyms if c in self.snapshot.net.concepts)
            for name, synonyms in (*added, *((self.snapshot.net.name(c), [s]) for c, s in present)):
                yield self._borrowed(self._saying(synonyms), self._saying([name]), _SUREST)

    def _of_link(self, relation: Relation, proposal: Proposal) -> float:
        """A path leads toward a diagnosis, whichever way its relation is stated."""
        type_ = self.snapshot.net.types.get(relation.type)
        if type_ is None or type_.family == "none":
            return 0.0
        start, end = sorted((relation.subject, relation.object), key=self._is_diagnosis)
        borrowers, lenders = self._having(start, proposal), self._having(end, proposal)
        strength = min(relation.strength, _SUREST)
        if not self._is_diagnosis(end):
            return self._borrowed(borrowers, lenders, strength)
        own = self._diagnoses[borrowers]
        return float(np.log(self._mixed(lenders, strength)[own] / self._prior[own]).sum())

    def _borrowed(self, borrowers: Mask, lenders: Mask, strength: float) -> float:
        """Return the gain in the borrowers' leave-one-out m-estimates, under a lent prior."""
        own = self._diagnoses[borrowers]
        others = np.bincount(own)[own] - 1
        lent, before = self._mixed(lenders & ~borrowers, strength)[own], self._prior[own]
        return float(np.log((others + POOL_CASES * lent) / (others + POOL_CASES * before)).sum())

    def _mixed(self, lenders: Mask, strength: float) -> Floats:
        """Return the prior, moved toward the lenders' shares by a link's strength."""
        counts = np.bincount(self._diagnoses[lenders], minlength=len(self._prior))
        lent = (counts + _PRIOR_CASES * self._prior) / (counts.sum() + _PRIOR_CASES)
        return (1 - strength) * self._prior + strength * lent

    def _is_diagnosis(self, concept: str) -> bool:
        bound = self.snapshot.schema.bindings.get(concept)
        return bound is not None and bound.attribute.role == "diagnosis"

    def _having(self, concept: str, proposal: Proposal) -> Mask:
        """Return which cases have a concept: as a value, a conjunction, a class or in words."""
        snapshot, net = self.snapshot, self.snapshot.net
        if concept in snapshot.schema.bindings:
            return self._recording(concept)
        stated = [*proposal.set_relations, *(link.relation for link in net.links(concept))]
        if parts := [r.object for r in stated if r.key[:2] == (concept, "requires")]:
            return np.logical_and.reduce(list(map(self._recording, parts)))
        members = [r.subject for r in stated if r.key[1:] == ("subclass-of", concept)]
        known = {c.id: c for c in proposal.add_concepts}.get(concept, net.concepts.get(concept))
        said = self._saying([known.name, *known.synonyms] if known else [])
        return np.logical_or.reduce([said, *map(self._recording, members)])

    def _recording(self, concept: str) -> Mask:
        if (bound := self.snapshot.schema.bindings.get(concept)) is None:
            return np.zeros(len(self._rows), np.bool_)
        held = holding(self.snapshot, finding_of(self.snapshot, *bound))
        return held[self.snapshot.column(bound.attribute).codes[self._rows]]

    def _saying(self, names: Iterable[str]) -> Mask:
        said = np.zeros(len(self.snapshot.cases), np.bool_)
        for phrase in filter(None, map(split_words, names)) if self.snapshot.schema.texts else ():
            corpus = self.snapshot.corpus
            said[corpus.rows[corpus.positions(phrase)]] = True
        return said[self._rows]

    @cached_property
    def _rows(self) -> Ints:
        column, rows = self.snapshot.causes.column, teaching_rows(self.snapshot)
        diagnosed = column.by_row(np.ones(len(column.values), np.bool_), False, False)
        return rows[diagnosed[rows]][:SAMPLE]

    @cached_property
    def _diagnoses(self) -> Ints:
        return np.unique(self.snapshot.causes.column.codes[self._rows], return_inverse=True)[1]

    @cached_property
    def _prior(self) -> Floats:
        return np.bincount(self._diagnoses) / len(self._rows)
