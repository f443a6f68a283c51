"""Findings recognised in free text: the expert's concepts, the records' values, and numbers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations, takewhile

import numpy as np

from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Finding, Query, holding
from creek.cases.query.measurements import Measurements
from creek.cases.query.mentions import Mention, Sentence, root_of
from creek.cases.query.named_values import NamedValues
from creek.cases.query.parsing import concept_finding, rules_out
from creek.core.lazy import remembering
from creek.text.bm25 import WordIndex
from creek.text.tokens import split_words
from creek.text.variants import Phrase

CERTAINTY = 0.7
"""A mention moves the belief in its finding this part of the way from the usual to the certain."""

_REMEMBERED_FINDINGS = 10_000


class Recogniser:
    """Reads findings from texts, for one snapshot. `narratives` searches its cases' own."""

    def __init__(self, snapshot: Snapshot, narratives: WordIndex | None) -> None:
        self._snapshot = snapshot
        self._concepts = dict(_concept_names(snapshot)) if snapshot.settings.uses("net") else {}
        self._starts = {roots[:end] for roots in self._concepts for end in range(len(roots) + 1)}
        self._values = NamedValues(snapshot, narratives)
        self._measurements = Measurements(snapshot, narratives.corpus if narratives else None)
        self._doubted = remembering(self._with_certainty, _REMEMBERED_FINDINGS)

    def mentions(self, text: str) -> list[Mention]:
        """Return all that a text mentions. The longest name wins, and no term is read twice."""
        sentence = Sentence(text)
        named = list(self._names(sentence))
        taken = {place for _, places in named for place in places}
        numbers = (n for n in self._measurements.within(sentence) if n[1].start not in taken)
        return [
            Mention(finding, places, sentence.quoted(sentence.denial(places) or places))
            for finding, places in [*named, *numbers]
        ]

    def recognise(self, query: Query, mentioned: Sequence[Mention]) -> dict[Finding, str]:
        """Return the findings that a query's words add to it, each with the words that state it.

        What the query states, or says is unknown, stands. Two mentions that contradict each other
        are both dropped.
        """
        settled, by_subject = self._settled(query), defaultdict[str, dict[Finding, str]](dict)
        for finding, _, words in mentioned:
            if settled.isdisjoint((finding.attribute, finding.concept)):
                by_subject[finding.attribute or finding.concept].setdefault(finding, words)
        found: dict[Finding, str] = {}
        for said in by_subject.values():
            pairs = (pair for pair in permutations(said, 2) if not pair[0].negated)
            clashing = {f for pair in pairs if rules_out(self._snapshot, *pair) for f in pair}
            found |= {self._doubted(f): words for f, words in said.items() if f not in clashing}
        return dict(sorted(found.items()))

    def _settled(self, query: Query) -> set[str]:
        """Return the ids of the attributes and concepts on which the words are not heard."""
        schema, stated = self._snapshot.schema, {f.attribute for f in query.findings} - {""}
        open_sets = {attribute for attribute in stated if schema[attribute].kind == "set"}
        return {*stated, *query.declined, *(f.concept for f in query.findings)} - {"", *open_sets}

    def _names(self, sentence: Sentence) -> Iterator[tuple[Finding, range]]:
        start = 0
        while start < len(sentence.terms):
            found = self._concept_at(sentence, start), self._values.at(sentence, start)
            longest = max(filter(None, found), key=lambda named: len(named[1]), default=None)
            if longest:
                yield longest
            start = longest[1].stop if longest else start + 1

    def _concept_at(self, sentence: Sentence, start: int) -> tuple[Finding, range] | None:
        roots = sentence.roots
        ends = takewhile(lambda e: roots[start:e] in self._starts, range(start + 1, len(roots) + 1))
        for end in reversed([*ends]):
            if concept := self._concepts.get(roots[start:end]):
                finding, places = concept_finding(self._snapshot, concept), range(start, end)
                return replace(finding, negated=bool(sentence.denial(places))), places
        return None

    def _with_certainty(self, finding: Finding) -> Finding:
        """A fixed certainty would speak against whatever is more usual than that."""
        usual = 0.0
        if finding.attribute:
            codes = self._snapshot.cases.columns[finding.attribute].codes
            usual = holding(self._snapshot, finding)[codes].sum() / max(np.count_nonzero(codes), 1)
        return replace(finding, certainty=float(usual + CERTAINTY * (1 - usual)))


def subject_of(snapshot: Snapshot, finding: Finding) -> str:
    """Return the name by which to say that a finding is unknown. A set's member has its own."""
    if finding.attribute and snapshot.schema[finding.attribute].kind != "set":
        return finding.name
    return snapshot.net.name(finding.concept)


def named_by_events(snapshot: Snapshot, query: Query) -> list[Finding]:
    """Return the findings that the query's events name, unless it states them too."""
    schema, stated = snapshot.schema, {finding.concept for finding in query.findings}
    concepts = {
        schema[finding.attribute].step_concept(snapshot.net, step)
        for finding in query.findings
        for step in finding.steps
        if schema[finding.attribute].role == "events"
    }
    return [concept_finding(snapshot, concept) for concept in sorted(concepts - stated - {""})]


def _concept_names(snapshot: Snapshot) -> Iterator[tuple[Phrase, str]]:
    """Yield the roots of each name and synonym that is taken at its word, with its concept.

    These are the concepts that the expert has placed or named. A value that is only a spelling in
    the records is left to `NamedValues`.
    """
    net, schema = snapshot.net, snapshot.schema
    for concept in net.concepts.values():
        # One with no link and no attribute could match nothing, and would only lower each score.
        is_experts = net.links(concept.id) or (concept.synonyms and concept.id in schema.bindings)
        if is_experts and concept.id not in schema.attributes:
            for name in (concept.name, *concept.synonyms):
                yield tuple(map(root_of, split_words(name))), concept.id
