"""A query as it was typed, which a link can carry and a person changes one item at a time."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from creek.cases.answer.answer import Answer, answer
from creek.cases.consult.questions import Question
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Finding, Query, case_findings, case_text, holding
from creek.cases.query.parsing import parse_query
from creek.cases.retrieve.retriever import Retriever
from creek.core.arrays import Mask
from creek.core.errors import CreekError
from creek.warehouse.coded import ABSENT, PRESENT
from creek.warehouse.column import ORDERED

_EXAMPLE_FINDINGS, _EXAMPLE_WORDS = 3, 12


@dataclass(frozen=True)
class Item:
    """One finding or limit: as `ask` takes it, and in two parts for people to read."""

    item: str
    attribute: str
    value: str
    finding: Finding


def read_item(snapshot: Snapshot, typed: str, *, limit: bool = False) -> Item:
    """The first of `read_items`."""
    return read_items(snapshot, typed, limit=limit)[0]


def read_items(snapshot: Snapshot, typed: str, *, limit: bool = False) -> list[Item]:
    """What one item states: a finding, or several members of a set; or else a limit."""
    if limit:
        found = [one for group in parse_query(snapshot, where=[typed]).where for one in group]
    else:
        found = list(parse_query(snapshot, [typed]).findings)
    if not found:
        raise CreekError(f'"{typed}" states no finding. Give a value.')
    return [Item(str(f), f.name if f.attribute else "", _in_words(snapshot, f), f) for f in found]


def _in_words(snapshot: Snapshot, finding: Finding) -> str:
    words = finding.value or finding.name
    if finding.bounds and not finding.labels and words[-1] in "0123456789.":
        words = f"{words} {snapshot.schema[finding.attribute].unit}".rstrip()
    doubt = f" ({finding.certainty:.0%} sure)" if finding.certainty < 1 else ""
    return f"{'not ' * finding.negated}{words}{doubt}"


@dataclass(frozen=True)
class Inquiry:
    """Findings, words and limits by name, so that it outlasts any one snapshot.

    >>> import creek
    >>> car = creek.open("car").snapshot
    >>> Inquiry().stating(car, "dim-lights").stating(car, "not dim lights").findings
    ('lights!=dim-lights',)
    """

    findings: tuple[str, ...] = ()
    text: str = ""
    where: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    """The subjects of the questions that got "don't know"."""

    @property
    def is_empty(self) -> bool:
        """Whether nothing has been said."""
        return self == Inquiry()

    def query(self, snapshot: Snapshot) -> Query:
        """In a snapshot's own terms."""
        query = parse_query(snapshot, self.findings, self.text, self.where)
        passed = map(snapshot.identity, self.unknown)
        return replace(query, declined=tuple(sorted({*query.declined, *passed})))

    def answer(self, retriever: Retriever, k: int = 10) -> Answer:
        """What `ask` says."""
        return answer(retriever, self.query(retriever.snapshot), k)

    def stating(self, snapshot: Snapshot, typed: str) -> Inquiry:
        """With a finding more, in place of any that it contradicts. An event joins the others."""
        findings = list(self.findings)
        for new in read_items(snapshot, typed):
            item = new.item
            for old in [old for old in findings if _clash(snapshot, old, new)]:
                findings.remove(old)
                if len(new.finding.steps) == 1 and read_item(snapshot, old).finding.steps:
                    item = f"{old}; {new.finding.value}"
            findings.append(item)
        return replace(self, findings=tuple(findings))

    def limiting(self, snapshot: Snapshot, typed: str) -> Inquiry:
        """With a limit more."""
        new = (limit.item for limit in read_items(snapshot, typed, limit=True))
        return replace(self, where=tuple(dict.fromkeys([*self.where, *new])))

    def saying(self, words: str) -> Inquiry:
        """With more words."""
        return replace(self, text=" ".join(f"{self.text} {words}".split()))

    def passing(self, subject: str) -> Inquiry:
        """With "don't know" for the question that `subject_of` names so."""
        return replace(self, unknown=tuple(dict.fromkeys([*self.unknown, subject])))

    def without(self, part: str, item: str) -> Inquiry:
        """Less its `text`, or one item of its `findings`, `where` or `unknown`."""
        rest: Any = "" if part == "text" else tuple(i for i in getattr(self, part) if i != item)
        return replace(self, **{part: rest})


def _clash(snapshot: Snapshot, old: str, new: Item) -> bool:
    """Whether a finding is repeated or contradicted. One that no longer reads is left alone."""
    try:
        earlier = read_item(snapshot, old).finding
    except CreekError:
        return False
    if (earlier.attribute, earlier.name) != (new.finding.attribute, new.finding.name):
        return False
    with contextlib.suppress(CreekError):
        parse_query(snapshot, [old, new.item])
        return earlier.value == new.finding.value
    return True


def subject_of(question: Question) -> str:
    """What a question asks about, by a name that no other question has."""
    return f"{question.attribute}={question.finding}" if question.finding else question.attribute


def item_of(question: Question, reply: str) -> str:
    """The finding that one of a question's replies states."""
    if question.finding and reply in (PRESENT, ABSENT):
        return f"{question.attribute}{'!=' if reply == ABSENT else '='}{question.finding}"
    return f"{question.attribute}={reply}"


def of_case(snapshot: Snapshot, id_: str) -> Inquiry:
    """A stored case's findings and narrative, as if they were new."""
    row = snapshot.row(id_)
    return Inquiry(tuple(map(str, case_findings(snapshot, row))), case_text(snapshot, row))


def examples(snapshot: Snapshot, count: int = 3) -> Iterator[Inquiry]:
    """Short queries to begin with, each from a case of one of the commonest diagnoses."""
    diagnosis, teaching = snapshot.schema.diagnosis, snapshot.cases.teaching
    kinds = snapshot.column(diagnosis).codes if diagnosis else np.arange(len(teaching))
    codes, firsts, sizes = np.unique(kinds[teaching], return_index=True, return_counts=True)
    for kind in np.argsort(-sizes, kind="stable")[:count]:
        row = int(np.flatnonzero(teaching)[firsts[kind]])
        findings = _most_typical(snapshot, row, kinds == codes[kind])
        words = "" if findings else " ".join(case_text(snapshot, row).split()[:_EXAMPLE_WORDS])
        if findings or words:
            yield Inquiry(findings, words)


def _most_typical(snapshot: Snapshot, row: int, alike: Mask) -> tuple[str, ...]:
    """The findings of a case that, each in turn, best tell those `alike` from the cases left."""
    findings = [finding for finding in case_findings(snapshot, row) if finding.applicable]
    left, chosen = np.ones(len(alike), np.bool_), list[str]()

    def held(finding: Finding) -> Mask:
        codes = snapshot.column(snapshot.schema[finding.attribute]).codes
        return holding(snapshot, finding).take(codes)

    def merit(finding: Finding) -> tuple[bool, float]:
        attribute, has = snapshot.schema[finding.attribute], held(finding)
        is_plain = attribute.role == "finding" and attribute.kind not in ORDERED
        return is_plain, float(has[alike & left].mean() - has[left].mean())

    while findings and len(chosen) < _EXAMPLE_FINDINGS:
        findings.remove(best := max(findings, key=merit))
        chosen.append(str(best))
        left &= held(best)
    return tuple(chosen)
