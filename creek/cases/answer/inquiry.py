"""The state of a consultation: a query by name, which grows one item at a time.

A `Dialogue` holds one for each turn, and the Ask page holds one in its address.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from creek.cases.answer.answer import Answer, answer
from creek.cases.consult.questions import Question
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Finding, Query, case_findings, holding
from creek.cases.query.parsing import parse_query
from creek.cases.retrieve.retriever import Retriever
from creek.core import finding_syntax
from creek.core.arrays import Mask
from creek.core.errors import CreekError
from creek.core.wording import range_in_words
from creek.warehouse.coded import ABSENT, PRESENT

_EXAMPLE_FINDINGS = 3
"""An example has enough findings to point to a diagnosis, and leaves some to be asked for."""

_EXAMPLE_WORDS = 12
"""An example from a narrative has about one line of it."""


@dataclass(frozen=True)
class Item:
    """One finding or limit: as `ask` takes it, and in two parts for people to read."""

    item: str
    attribute: str
    value: str
    finding: Finding


def read_item(snapshot: Snapshot, typed: str, *, limit: bool = False) -> Item:
    """Return the first finding or limit that an item states."""
    return read_items(snapshot, typed, limit=limit)[0]


def read_items(snapshot: Snapshot, typed: str, *, limit: bool = False) -> list[Item]:
    """Return what an item states: one finding or limit, or one for each member of a set."""
    if limit:
        found = [one for group in parse_query(snapshot, where=[typed]).where for one in group]
    else:
        found = list(parse_query(snapshot, [typed]).findings)
    if not found:
        raise CreekError(f'"{typed}" states no finding. Give a value.')
    return [_item(snapshot, finding) for finding in found]


def recognised_items(answer: Answer) -> list[Item]:
    """Return the findings that were read from an answer's words."""
    snapshot = answer._retriever.snapshot
    return [_item(snapshot, finding.as_certain) for finding in answer._scoring.recognised]


def stated_items(answer: Answer) -> list[Item]:
    """Return the findings that an answer's query states."""
    return [_item(answer._retriever.snapshot, finding) for finding in answer._query.findings]


def in_plain_words(snapshot: Snapshot, item: Item) -> tuple[str, str]:
    """Return an item's attribute by its label, and its value with any range in words."""
    value = item.value
    if item.finding.bounds:
        value = " ".join(map(range_in_words, value.split(" ")))
    return snapshot.schema.title(item.attribute), value


def _item(snapshot: Snapshot, finding: Finding) -> Item:
    attribute = finding.name if finding.attribute else ""
    return Item(str(finding), attribute, _in_words(snapshot, finding), finding)


def _in_words(snapshot: Snapshot, finding: Finding) -> str:
    words = finding.value or finding.name
    if finding.bounds and not finding.labels and words[-1] in "0123456789.":
        words = f"{words} {snapshot.schema[finding.attribute].unit}".rstrip()
    if finding.negated:
        words = f"not {words}"
    return f"{words} ({finding.certainty:.0%} sure)" if finding.certainty < 1 else words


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

    @classmethod
    def of(cls, snapshot: Snapshot, query: Query) -> Inquiry:
        """Write a parsed query back by name."""
        return cls(
            findings=tuple(map(str, query.findings)),
            text=query.text,
            where=tuple(str(limit) for group in query.where for limit in group),
            unknown=tuple(_subject_with_id(snapshot, id_) for id_ in query.declined),
        )

    @property
    def is_empty(self) -> bool:
        """Whether nothing has been said."""
        return self == Inquiry()

    def query(self, snapshot: Snapshot) -> Query:
        """Parse the inquiry against a snapshot."""
        query = parse_query(snapshot, self.findings, self.text, self.where)
        passed = map(snapshot.identity, self.unknown)
        return replace(query, declined=tuple(sorted({*query.declined, *passed})))

    def answer(self, retriever: Retriever, k: int = 10) -> Answer:
        """Answer the inquiry, as `ask` would."""
        return answer(retriever, self.query(retriever.snapshot), k)

    def stating(self, snapshot: Snapshot, typed: str) -> Inquiry:
        """Add a finding, in place of any that it contradicts. An event joins the others."""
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
        """Add a limit."""
        new = (limit.item for limit in read_items(snapshot, typed, limit=True))
        return replace(self, where=tuple(dict.fromkeys([*self.where, *new])))

    def saying(self, words: str) -> Inquiry:
        """Add words to the text."""
        return replace(self, text=" ".join(f"{self.text} {words}".split()))

    def passing(self, subject: str) -> Inquiry:
        """Add "don't know" for a question, by the name that `subject_of` gives it."""
        return replace(self, unknown=tuple(dict.fromkeys([*self.unknown, subject])))

    def without(self, part: str, item: str) -> Inquiry:
        """Remove the `text`, or one item of its `findings`, `where` or `unknown`."""
        rest: Any = "" if part == "text" else tuple(i for i in getattr(self, part) if i != item)
        return replace(self, **{part: rest})


def _clash(snapshot: Snapshot, old: str, new: Item) -> bool:
    """Return whether `new` repeats or contradicts `old`. One that no longer parses is kept."""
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


def _subject_with_id(snapshot: Snapshot, id_: str) -> str:
    """Return a name that `Snapshot.identity` reads as this attribute or concept."""
    if attribute := snapshot.schema.attributes.get(id_):
        return attribute.name
    if binding := snapshot.schema.bindings.get(id_):
        return finding_syntax.write(binding.attribute.name, binding.label)
    return snapshot.net.name(id_)


def subject_of(question: Question) -> str:
    """Return what a question asks about, by a name that no other question has."""
    return f"{question.attribute}={question.finding}" if question.finding else question.attribute


def item_of(question: Question, reply: str) -> str:
    """Return the finding that one of a question's replies states."""
    if question.finding and reply in (PRESENT, ABSENT):
        return finding_syntax.write(question.attribute, question.finding, negated=reply == ABSENT)
    return finding_syntax.write(question.attribute, reply)


def of_case(snapshot: Snapshot, id_: str) -> Inquiry:
    """Return a stored case's findings and narrative, as if they were new."""
    row = snapshot.row(id_)
    return Inquiry(tuple(map(str, case_findings(snapshot, row))), snapshot.narrative(row))


def examples(snapshot: Snapshot, count: int = 3) -> Iterator[Inquiry]:
    """Yield short queries to begin with, each from a case of one of the commonest diagnoses."""
    diagnosis, teaching = snapshot.schema.diagnosis, snapshot.cases.teaching
    kinds = snapshot.causes.column.codes if diagnosis else np.arange(len(teaching))
    codes, firsts, sizes = np.unique(kinds[teaching], return_index=True, return_counts=True)
    for kind in np.argsort(-sizes, kind="stable")[:count]:
        row = int(np.flatnonzero(teaching)[firsts[kind]])
        findings = _most_typical(snapshot, row, kinds == codes[kind])
        words = "" if findings else " ".join(snapshot.narrative(row).split()[:_EXAMPLE_WORDS])
        if findings or words:
            yield Inquiry(findings, words)


def _most_typical(snapshot: Snapshot, row: int, alike: Mask) -> tuple[str, ...]:
    """Choose, greedily, the findings of a case that best tell those `alike` from the rest."""
    findings = [finding for finding in case_findings(snapshot, row) if finding.applicable]
    left, chosen = np.ones(len(alike), np.bool_), list[str]()

    def held(finding: Finding) -> Mask:
        codes = snapshot.column(snapshot.schema[finding.attribute]).codes
        return holding(snapshot, finding).take(codes)

    def merit(finding: Finding) -> tuple[bool, float]:
        attribute, has = snapshot.schema[finding.attribute], held(finding)
        is_plain = attribute.role == "finding" and not attribute.traits.is_ordered
        return is_plain, float(has[alike & left].mean() - has[left].mean())

    while findings and len(chosen) < _EXAMPLE_FINDINGS:
        findings.remove(best := max(findings, key=merit))
        chosen.append(str(best))
        left &= held(best)
    return tuple(chosen)
