"""Findings recognised in free text, through the names and synonyms of the expert's concepts."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Finding, Query
from creek.cases.query.parsing import concept_finding
from creek.core import names
from creek.text.tokens import split_words

CERTAINTY = 0.7
"""A finding that is read from words is less sure than one that is stated."""

_LONGEST_NAME = 6
"""No name of more words than this is looked for."""

_NEGATION_SCOPE = 3
"""A denial reaches a name that starts within so many words after it."""

_DENIALS = {"no", "not", "without", "never", "nor"}
_CLAUSE_END = re.compile(r"[.,;:!?\n]\s|\bbut\b", re.IGNORECASE)


class Mention(NamedTuple):
    """A concept that a text names, with the words that name it."""

    concept: str
    denied: bool
    words: list[str]


def mentions(snapshot: Snapshot, text: str) -> list[Mention]:
    """Return the first mention of each concept in a text. The longest name wins."""
    found: dict[str, Mention] = {}
    for clause in _CLAUSE_END.split(text):
        words, start = split_words(clause), 0
        while start < len(words):
            length, concept = _longest(snapshot, words[start : start + _LONGEST_NAME])
            if concept:
                denied = not _DENIALS.isdisjoint(words[max(start - _NEGATION_SCOPE, 0) : start])
                found.setdefault(concept, Mention(concept, denied, words[start : start + length]))
            start += length
    return list(found.values())


def recognise(snapshot: Snapshot, query: Query, mentioned: list[Mention]) -> list[Finding]:
    """Return the mentions that the query's findings leave open, as findings."""
    schema = snapshot.schema
    stated = {f.concept for f in query.findings}
    stated |= {
        f.attribute for f in query.findings if f.attribute and schema[f.attribute].kind != "set"
    }
    findings = (
        replace(concept_finding(snapshot, concept), negated=denied, certainty=CERTAINTY)
        for concept, denied, _ in mentioned
        if concept not in stated and concept not in schema.attributes
    )
    return sorted(finding for finding in findings if finding.attribute not in stated - {""})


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


def _longest(snapshot: Snapshot, words: list[str]) -> tuple[int, str]:
    """Return the length and the concept of the longest name that starts these words, or (1, "")."""
    if names.fold(words[0]).partition("-")[0] not in snapshot.net.first_words:
        return 1, ""
    for length in range(len(words), 0, -1):
        concept = snapshot.net.get("-".join(words[:length]))
        # A bare word that is only a value's spelling, such as "other", is too weak a sign.
        if concept and (length > 1 or concept.synonyms or snapshot.net.links(concept.id)):
            return length, concept.id
    return 1, ""
