"""The findings signal: the weighted mean of the local similarities, and why each is what it is."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.query.finding_batch import FindingBatch
from creek.cases.query.findings import Finding
from creek.cases.retrieve.local_similarity import WEAK, LocalSimilarity
from creek.cases.retrieve.matching import Matcher
from creek.cases.retrieve.signals.base import ONE, Bounds, Part, PartKind
from creek.cases.retrieve.terms import Lookup, Term
from creek.core.arrays import Floats, Ints
from creek.core.compiled import kernel
from creek.core.lazy import cached_property
from creek.semnet.paths import Path
from creek.warehouse.column import NOT_APPLICABLE_CODE, UNKNOWN_CODE, spell

Verdict = tuple[PartKind, str, tuple[Path, ...]]
"""How a stored value stands to a stated one: the kind of part, its reason, and any paths."""


@dataclass(frozen=True, eq=False)
class FindingSignal:
    """A case with every finding scores 1. Any other scores its match, times `partial`."""

    local: LocalSimilarity
    matcher: Matcher
    partial: Floats
    """By query. Below 1, it keeps a full match ahead of any other."""
    _worded: dict[Hashable, Part] = field(default_factory=dict, init=False)

    def score(self, queries: Ints, rows: Ints) -> Floats:
        matches, complete = self.matcher.match(queries, rows)
        return np.where(complete, 1, self.partial[queries] * matches)

    def upper_bound(self) -> Bounds:
        return _discounted(self.matcher.upper_bound(), self.partial)

    def explain(self, row: int, weight: float) -> Iterator[Part]:
        complete = self.matcher.is_complete(row)
        weight *= 1 if complete else self.partial.item(0)
        for term, share in self._terms:
            yield self._part(term, row, weight * share, complete)
        for finding in self._unweighted:
            yield _without_weight(self.local, finding, row)

    @cached_property
    def _terms(self) -> list[tuple[Term, float]]:
        return self.matcher.terms.of(0)

    @cached_property
    def _unweighted(self) -> list[Finding]:
        weighted = {term.finding for term, _ in self._terms}
        stated = self.matcher.terms.stated.of_query(0)
        return [f for f in stated if f not in weighted and not f.is_unseen]

    def _part(self, term: Term, row: int, most: float, complete: bool) -> Part:
        """Explain one term. Cases that match it alike share a part, which is worded once."""
        finding, lookup = term.finding, term.best_lookup(row)
        if lookup is None:
            return Part(finding.name, 0.0, "unknown", "not recorded in this case", _spelt(finding))
        code, relevance = (
            lookup.column.codes.item(row),
            1.0 if complete else lookup.relevance_in(row),
        )
        key = id(lookup), code, relevance, most, complete
        if key not in self._worded:
            stored = lookup.label or spell(lookup.attribute.kind, lookup.column[row])
            kind, reason, paths = _verdict(self.local, term, lookup, code, stored)
            match = 1.0 if complete else lookup.table.item(code) * relevance
            if match and relevance < 1:
                reason += f" (relevance {relevance:.2f} in this case)"
            stated = _spelt(finding)
            self._worded[key] = Part(
                finding.name, most * match, kind, reason, stated, stored, paths
            )
        return self._worded[key]


class RecognisedSignal(FindingSignal):
    """The same, for findings that were recognised in the words. Only those that count are shown."""

    def explain(self, row: int, weight: float) -> Iterator[Part]:
        for part in super().explain(row, weight):
            if part.contribution:
                yield replace(part, reason=f"in your words, {part.reason}")


@dataclass(frozen=True, eq=False)
class UnseenSignal:
    """Values that no case has. Every case scores 0 on them, so they lower all scores alike."""

    local: LocalSimilarity
    stated: FindingBatch

    def score(self, queries: Ints, rows: Ints) -> Floats:
        return np.zeros(len(rows))

    def upper_bound(self) -> Bounds:
        return np.zeros((self.stated.size, 1), np.uint16)

    def explain(self, row: int, weight: float) -> Iterator[Part]:
        for finding in self.stated.of_query(0):
            if finding.is_unseen:
                reason = f"{finding.value} has never been seen"
                stored = _stored(self.local, finding, row)
                yield Part(finding.name, 0.0, "unseen", reason, finding.value, stored)


def _verdict(local: LocalSimilarity, term: Term, lookup: Lookup, code: int, stored: str) -> Verdict:
    finding, attribute, similarity = term.finding, lookup.attribute, lookup.table.item(code)
    stated = _spelt(finding)
    if code == UNKNOWN_CODE:
        return "unknown", "not recorded in this case", ()
    if code == NOT_APPLICABLE_CODE:
        return "different", "does not apply in this case", ()
    if similarity == 1:
        return "matched", _held(finding, attribute, stored), ()
    if finding.negated:
        return "different", f"has {finding.value}", ()
    if similarity and (paths := _paths(local, finding, attribute, stored, similarity)):
        return "path", f"{'; and '.join(map(str, paths[:2]))} ({similarity:.0%})", paths
    if similarity < WEAK:
        return "different", f"{stored}, not {stated}", ()
    if attribute.id in local.functions:
        likeness = f"is like {stated} by your similarity"
    elif attribute.traits.is_ordered:
        likeness = f"is near {stated}"
    elif finding.steps:
        likeness = f"aligns with {stated}"
    elif stored in attribute.similarities.get(finding.value, {}):
        likeness = f"is like {stated} by the expert's table"
    else:
        likeness = f"is like {stated} in the records"
    return "similar", f"{stored} {likeness} ({similarity:.0%})", ()


def _held(finding: Finding, attribute: Attribute, stored: str) -> str:
    """Say how a case holds a finding."""
    stated = _spelt(finding)
    if stored == stated or (finding.negated and attribute.traits.has_independent_members):
        return stated
    if finding.negated:
        return f"{stored} is {stated}"
    return f"{stated} counts as {stored}" if finding.is_point else f"{stored} counts as {stated}"


def _paths(
    local: LocalSimilarity, finding: Finding, attribute: Attribute, stored: str, similarity: float
) -> tuple[Path, ...]:
    """Return the net's paths to the stored value, if they are what makes it similar."""
    reach = local.activation.reach(finding.concept).get(attribute.values.get(stored, ""))
    if reach is None:
        return ()
    if attribute.id == finding.attribute and (
        attribute.kind not in ("symbol", "set")
        or attribute.id in local.functions
        or stored in attribute.similarities.get(finding.value, {})
        or reach.strength < similarity
    ):
        return ()
    return tuple(route.in_words(local.activation.net) for route in reach.routes)


def _without_weight(local: LocalSimilarity, finding: Finding, row: int) -> Part:
    if not finding.attribute:
        reason = "its absence informs the diagnosis only"
        return Part(finding.name, 0.0, "unknown", reason, str(finding))
    reason = "has no weight" if finding.applicable else "n/a informs the diagnosis only"
    return Part(finding.name, 0.0, "unknown", reason, finding.value, _stored(local, finding, row))


def _spelt(finding: Finding) -> str:
    value = finding.value or finding.name
    return f"not {value}" if finding.negated else value


def _stored(local: LocalSimilarity, finding: Finding, row: int) -> str:
    column = local.snapshot.cases.columns[finding.attribute]
    return spell(column.kind, column[row])


@kernel
def _discounted(bounds: Bounds, partial: Floats) -> Bounds:
    """Scale the bounds of the cases that cannot be full matches, rounding up."""
    discounted = np.empty_like(bounds)
    for query in range(len(bounds)):
        factor = np.uint16(min(np.ceil(partial[query] * 2**16), 2**16 - 1))
        for row in range(bounds.shape[1]):
            bound = bounds[query, row]
            scaled = np.uint16(np.uint16(np.uint32(bound) * np.uint32(factor) >> 16) + np.uint16(1))
            discounted[query, row] = bound if bound >= ONE else scaled
    return discounted
