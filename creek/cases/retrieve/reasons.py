"""Why a case matched: parts in words, which add up to its score."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from creek.cases.attributes import Attribute
from creek.cases.retrieve.likeness import NETWORK_SHARE
from creek.cases.retrieve.query import Finding
from creek.cases.retrieve.scoring import Scoring
from creek.cases.retrieve.terms import Probe, Term
from creek.cases.retrieve.weights import Shares
from creek.cases.words import split_words
from creek.results import Result
from creek.semnet.paths import Path
from creek.warehouse.column import NOT_APPLICABLE, ORDERED, spell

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


def parts_of(scoring: Scoring, row: int, complete: bool) -> tuple[Part, ...]:
    """The stated findings first, then the text, the diagnosis and what was inferred."""
    if scoring.snapshot.settings.level == "low":
        return tuple(_leaf_parts(scoring, row))
    shares = Shares(*scoring.ranker.shares[0, int(complete)].tolist())
    parts = [
        _term_part(scoring, term, row, shares.stated * weight, complete)
        for term, weight in scoring.terms
    ]
    if len(parts) < len(scoring.query.findings):
        scored = {term.finding for term, _ in scoring.terms}
        parts += [_unscored(scoring, f, row) for f in scoring.query.findings if f not in scored]
    for term, weight in scoring.search.by_recognised.terms.of(0) if scoring.recognised else ():
        part = _term_part(scoring, term, row, shares.recognised * weight, False)
        if part.contribution:
            parts.append(replace(part, reason=f"in your words, {part.reason}"))
    if scoring.text is not None:
        parts.append(_text_part(scoring, row, shares.text * scoring.text[row]))
    parts += _diagnosis_part(scoring, row, shares.diagnosis)
    parts += sorted(
        _inferred_parts(scoring, row, shares.inferred),
        key=lambda part: -round(part.contribution, 12),
    )
    return tuple(parts)


def _term_part(scoring: Scoring, term: Term, row: int, most: float, complete: bool) -> Part:
    """Cases that match alike share the part."""
    probe = term.best_probe(row)
    alike = probe and (id(probe), probe.column.codes.item(row), probe.factor(row))
    if not (part := scoring.parts.get(key := (term, most, complete, alike))):
        part = scoring.parts[key] = _new_term_part(scoring, term, probe, row, most, complete)
    return part


def _new_term_part(
    scoring: Scoring, term: Term, probe: Probe | None, row: int, most: float, complete: bool
) -> Part:
    finding = term.finding
    stated = ("not " if finding.negated else "") + (finding.value or finding.name)
    if probe is None:
        return Part(finding.name, 0.0, "unknown", "not recorded in this case", stated)
    stored = probe.label or spell(probe.attribute.kind, probe.column[row])
    kind, reason, paths = _judge(scoring, term, probe, row, stated, stored)
    match = 1.0 if complete else probe.similarity(row) * probe.factor(row)
    if not complete and match and probe.factor(row) < 1:
        reason += f" (relevance {probe.factor(row):.2f} in this case)"
    return Part(finding.name, most * match, kind, reason, stated, stored, paths)


def _judge(
    scoring: Scoring, term: Term, probe: Probe, row: int, stated: str, stored: str
) -> tuple[PartKind, str, tuple[Path, ...]]:
    finding, attribute, cell = term.finding, probe.attribute, probe.column[row]
    similarity = probe.similarity(row)
    if cell is None:
        return "unknown", "not recorded in this case", ()
    if cell is NOT_APPLICABLE:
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
        judge := _table_judge(scoring, attribute, finding, stored, similarity)
    ):
        return "similar", f"{stored} is like {stated} {judge} ({similarity:.0%})", ()
    likeness = scoring.retriever.likeness
    routes = likeness.reach(finding.concept)[attribute.values[stored]].routes
    paths = tuple(route.in_words(likeness.net) for route in routes)
    return "path", f"{'; and '.join(map(str, paths[:2]))} ({similarity:.0%})", paths


def _is_number(finding: Finding) -> bool:
    return len(set(finding.bounds)) == 1 and not finding.negated


def _table_judge(
    scoring: Scoring, attribute: Attribute, finding: Finding, stored: str, similarity: float
) -> str:
    """Who finds two values alike, if it is not a path."""
    if stored in attribute.similarities.get(finding.value, {}):
        return "by the expert's table"
    reach = scoring.retriever.likeness.reach(finding.concept).get(attribute.values[stored])
    by_path = reach and (reach.strength >= similarity or similarity > NETWORK_SHARE)
    return "" if by_path else "in the records"


def _unscored(scoring: Scoring, finding: Finding, row: int) -> Part:
    if not finding.attribute:
        return Part(
            finding.name, 0.0, "unknown", "its absence informs the diagnosis only", str(finding)
        )
    column = scoring.snapshot.cases.columns[finding.attribute]
    stored = spell(column.kind, column[row])
    if finding.is_unseen:
        reason = f"{finding.value} has never been seen"
        return Part(finding.name, 0.0, "unseen", reason, finding.value, stored)
    reason = "has no weight" if finding.applicable else "n/a informs the diagnosis only"
    return Part(finding.name, 0.0, "unknown", reason, finding.value, stored)


def _text_part(scoring: Scoring, row: int, contribution: float) -> Part:
    texts, words = scoring.snapshot.schema.texts, split_words(scoring.query.text)
    bags = (scoring.snapshot.cases.words(attribute.id) for attribute in texts)
    shared = list(dict.fromkeys(word for bag in bags for word in bag.shared(row, words)))
    name, stored = ", ".join(attribute.name for attribute in texts), ", ".join(shared[:8])
    if not shared:
        return Part(name, 0.0, "different", "shares no word")
    return Part(name, float(contribution), "text", f"shares the words {stored}", stored=stored)


def _diagnosis_part(scoring: Scoring, row: int, share: float) -> Iterator[Part]:
    diagnoser, diagnosis = scoring.retriever.diagnoser, scoring.snapshot.schema.diagnosis
    if diagnosis and share and (position := diagnoser.of_cases[row]) >= 0:
        label, probability = diagnoser.labels[position], scoring.probabilities[position]
        contribution = share * scoring.ranker.diagnosis_match.item(0, position)
        reason = f"{label} is {probability:.0%} likely{_by_rule(scoring, diagnosis, label)}"
        yield Part(diagnosis.name, contribution, "diagnosis", reason, stored=label)


def _by_rule(scoring: Scoring, attribute: Attribute, label: str | None) -> str:
    if not scoring.fired:
        return ""
    rules = (one for one in scoring.fired if (one.attribute, one.value) == (attribute.name, label))
    return next((f"; by the rule: {one}" for one in rules), "")


def _inferred_parts(scoring: Scoring, row: int, share: float) -> Iterator[Part]:
    if share:
        amounts = share * scoring.ranker.expected[0, scoring.retriever.expecter.places[:, row]]
        for position, amount in enumerate(amounts.tolist()):
            if amount:
                yield _expected(scoring, position, row, amount)


def _leaf_parts(scoring: Scoring, row: int) -> Iterator[Part]:
    retriever = scoring.retriever
    amounts = retriever.expecter.leaf_parts(scoring.marginals, retriever.likeness, np.array([row]))
    for position in np.flatnonzero(amounts[:, 0]).tolist():
        yield _expected(scoring, position, row, float(amounts[position, 0]))


def _expected(scoring: Scoring, position: int, row: int, amount: float) -> Part:
    variable = scoring.retriever.models.table.variables[position]
    code = scoring.snapshot.cases.columns[variable.column].codes.item(row)
    if (key := (position, code, amount)) not in scoring.parts:
        scoring.parts[key] = _new_expected(scoring, position, row, amount)
    return scoring.parts[key]


def _new_expected(scoring: Scoring, position: int, row: int, amount: float) -> Part:
    variable = scoring.retriever.models.table.variables[position]
    attribute = scoring.snapshot.schema[variable.column]
    cell = scoring.snapshot.column(attribute)[row]
    stored = variable.member or spell(attribute.kind, cell)
    probability = scoring.marginals.item(scoring.retriever.expecter.places.item(position, row))
    about = "a value like " if attribute.kind in ORDERED else ""
    reason = f"{about}{stored} is {probability:.0%} likely from your findings"
    label = attribute.interval_of(cell) if isinstance(cell, float) else stored
    reason += _by_rule(scoring, attribute, label)
    return Part(attribute.name, amount, "inferred", reason, stored=stored)
