"""Why a case matched: parts in words, which add up to its score."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from creek.arrays import Floats, Ints
from creek.cases.attributes import Attribute
from creek.cases.retrieve.likeness import NETWORK_SHARE, Likeness
from creek.cases.retrieve.query import Finding
from creek.cases.retrieve.ranking import Ranker
from creek.cases.retrieve.terms import Probe, Term
from creek.cases.retrieve.weights import Shares
from creek.cases.snapshot import Snapshot
from creek.cases.words import split_words
from creek.results import Result
from creek.semnet.paths import Path
from creek.warehouse.column import NOT_APPLICABLE_CODE, ORDERED, UNKNOWN_CODE, Column, spell

PartKind = Literal[
    "matched", "similar", "path", "text", "diagnosis", "inferred", "different", "unknown", "unseen"
]


@dataclass(frozen=True)
class Part(Result):
    """What one attribute adds to a case's score, and why."""

    attribute: str
    contribution: float
    kind: PartKind
    reason: str
    stated: str = ""
    stored: str = ""
    paths: tuple[Path, ...] = ()

    def __str__(self) -> str:
        return f"+{self.contribution:.3f} {self.attribute}: {self.reason}"


class Reasons:
    """Those of a search of one query. Cases that match alike share a part, which is worded once."""

    def __init__(self, ranker: Ranker) -> None:
        self._ranker, self._search, self._snapshot = ranker, ranker.search, ranker.search.snapshot
        self._retriever, self._query = ranker.search.retriever, ranker.search.queries[0]
        self._terms = self._search.by_findings.terms.of(0)
        self._fired = self._search.fired.get(0, ())
        self._said: dict[Hashable, Part] = {}

    def parts(self, row: int, complete: bool) -> tuple[Part, ...]:
        """The stated findings first, then the text, the diagnosis and what was inferred."""
        search, expecter = self._search, self._retriever.expecter
        if self._snapshot.settings.level == "low":
            leaf = expecter.leaf_parts(
                search.marginals[0], self._retriever.likeness, np.array([row])
            )
            return tuple(self._expected(row, leaf[:, 0], np.flatnonzero(leaf)))
        shares = Shares(*self._ranker.shares[0, int(complete)].tolist())
        parts = [self._stated(term, row, shares.stated * w, complete) for term, w in self._terms]
        if len(parts) < len(self._query.findings):
            scored = {term.finding for term, _ in self._terms}
            unscored = (finding for finding in self._query.findings if finding not in scored)
            parts += [_unscored(self._snapshot, finding, row) for finding in unscored]
        for term, weight in search.by_recognised.terms.of(0) if search.recognised else ():
            if (part := self._stated(term, row, shares.recognised * weight, False)).contribution:
                parts.append(replace(part, reason=f"in your words, {part.reason}"))
        if search.texts:
            parts.append(self._text(row, shares.text * search.texts[0].item(row)))
        if shares.diagnosis:
            parts += self._diagnosis(row, shares.diagnosis)
        if shares.inferred:
            amounts = shares.inferred * self._ranker.expected[0, expecter.places[:, row]]
            order = np.argsort(-amounts.round(12), kind="stable")
            parts += self._expected(row, amounts, order[amounts[order] > 0])
        return tuple(parts)

    def _stated(self, term: Term, row: int, most: float, complete: bool) -> Part:
        if (probe := term.best_probe(row)) is None:
            finding = term.finding
            return Part(finding.name, 0.0, "unknown", "not recorded in this case", _spelt(finding))
        code, factor = probe.column.codes.item(row), 1.0 if complete else probe.factor(row)
        if not (part := self._said.get(key := (id(probe), code, factor, most, complete))):
            stated = _spelt(term.finding)
            stored = probe.label or spell(probe.attribute.kind, probe.column[row])
            kind, reason, paths = _judge(
                self._retriever.likeness, term, probe, code, stated, stored
            )
            match = 1.0 if complete else probe.table.item(code) * factor
            if match and factor < 1:
                reason += f" (relevance {factor:.2f} in this case)"
            part = Part(term.finding.name, most * match, kind, reason, stated, stored, paths)
            self._said[key] = part
        return part

    @cached_property
    def _words(self) -> list[str]:
        return split_words(self._query.text)

    def _text(self, row: int, contribution: float) -> Part:
        texts = self._snapshot.schema.texts
        bags = (self._snapshot.cases.words(attribute.id) for attribute in texts)
        shared = list(dict.fromkeys(word for bag in bags for word in bag.shared(row, self._words)))
        name, stored = ", ".join(attribute.name for attribute in texts), ", ".join(shared[:8])
        if not shared:
            return Part(name, 0.0, "different", "shares no word")
        return Part(name, contribution, "text", f"shares the words {stored}", stored=stored)

    def _diagnosis(self, row: int, share: float) -> Iterator[Part]:
        diagnoser, diagnosis = self._retriever.diagnoser, self._snapshot.schema.diagnosis
        if diagnosis and (position := diagnoser.of_cases.item(row)) >= 0:
            label, chance = diagnoser.labels[position], self._search.probabilities.item(0, position)
            contribution = share * self._ranker.diagnosis_match.item(0, position)
            reason = f"{label} is {chance:.0%} likely{self._by_rule(diagnosis, label)}"
            yield Part(diagnosis.name, contribution, "diagnosis", reason, stored=label)

    @cached_property
    def _variables(self) -> list[tuple[Attribute, Column, str | None]]:
        schema, columns = self._snapshot.schema, self._snapshot.cases.columns
        variables = self._retriever.models.table.variables
        return [(schema[v.column], columns[v.column], v.member) for v in variables]

    def _expected(self, row: int, amounts: Floats, positions: Ints) -> Iterator[Part]:
        places, variables = self._retriever.expecter.places, self._variables
        for position, amount in zip(positions.tolist(), amounts[positions].tolist(), strict=True):
            attribute, column, member = variables[position]
            if not (part := self._said.get(key := (position, column.codes.item(row), amount))):
                cell, chance = (
                    column[row],
                    self._search.marginals.item(0, places.item(position, row)),
                )
                stored = member or spell(attribute.kind, cell)
                about = "a value like " if attribute.kind in ORDERED else ""
                reason = f"{about}{stored} is {chance:.0%} likely from your findings"
                if self._fired:
                    label = attribute.interval_of(cell) if isinstance(cell, float) else stored
                    reason += self._by_rule(attribute, label)
                part = self._said[key] = Part(
                    attribute.name, amount, "inferred", reason, "", stored
                )
            yield part

    def _by_rule(self, attribute: Attribute, label: str | None) -> str:
        rules = (
            one for one in self._fired if (one.attribute, one.value) == (attribute.name, label)
        )
        return next((f"; by the rule: {one}" for one in rules), "")


def _spelt(finding: Finding) -> str:
    return ("not " if finding.negated else "") + (finding.value or finding.name)


def _judge(
    likeness: Likeness, term: Term, probe: Probe, code: int, stated: str, stored: str
) -> tuple[PartKind, str, tuple[Path, ...]]:
    finding, attribute, similarity = term.finding, probe.attribute, probe.table.item(code)
    if code == UNKNOWN_CODE:
        return "unknown", "not recorded in this case", ()
    if code == NOT_APPLICABLE_CODE:
        return "different", "does not apply in this case", ()
    if similarity == 1:
        if stored == stated or (finding.negated and attribute.kind == "set"):
            return "matched", stated, ()
        inner, outer = (stated, stored) if _is_number(finding) else (stored, stated)
        return "matched", f"{inner} {'is' if finding.negated else 'counts as'} {outer}", ()
    if not similarity:
        shown = finding.value if finding.negated else stored
        return "different", f"has {shown}" if finding.negated else f"{shown}, not {stated}", ()
    if probe is term.own and attribute.kind in ORDERED:
        return "similar", f"{stored} is near {stated} ({similarity:.0%})", ()
    if finding.steps:
        return "similar", f"{stored} aligns with {stated} ({similarity:.0%})", ()
    if attribute.id == finding.attribute and (
        judge := _table_judge(likeness, attribute, finding, stored, similarity)
    ):
        return "similar", f"{stored} is like {stated} {judge} ({similarity:.0%})", ()
    routes = likeness.reach(finding.concept)[attribute.values[stored]].routes
    paths = tuple(route.in_words(likeness.net) for route in routes)
    return "path", f"{'; and '.join(map(str, paths[:2]))} ({similarity:.0%})", paths


def _is_number(finding: Finding) -> bool:
    return len(set(finding.bounds)) == 1 and not finding.negated


def _table_judge(
    likeness: Likeness, attribute: Attribute, finding: Finding, stored: str, similarity: float
) -> str:
    """Who finds two values alike, if it is not a path."""
    if stored in attribute.similarities.get(finding.value, {}):
        return "by the expert's table"
    reach = likeness.reach(finding.concept).get(attribute.values[stored])
    by_path = reach and (reach.strength >= similarity or similarity > NETWORK_SHARE)
    return "" if by_path else "in the records"


def _unscored(snapshot: Snapshot, finding: Finding, row: int) -> Part:
    if not finding.attribute:
        return Part(
            finding.name, 0.0, "unknown", "its absence informs the diagnosis only", str(finding)
        )
    column = snapshot.cases.columns[finding.attribute]
    stored = spell(column.kind, column[row])
    if finding.is_unseen:
        reason = f"{finding.value} has never been seen"
        return Part(finding.name, 0.0, "unseen", reason, finding.value, stored)
    reason = "has no weight" if finding.applicable else "n/a informs the diagnosis only"
    return Part(finding.name, 0.0, "unknown", reason, finding.value, stored)
