"""Values that a text names: by a label, a distinctive part of one, or a yes/no column's header.

A phrase is only a candidate for a value. Its spelling gives a prior that it means the value, and
the cases whose narratives have the phrase then decide, by how many of them have the value.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Finding, finding_of
from creek.cases.query.mentions import Sentence, root_of, smoothed, subject_words
from creek.core.arrays import Ints
from creek.core.lazy import remembering
from creek.text import english
from creek.text.bm25 import WordIndex
from creek.text.negation import DENIED
from creek.text.tokens import is_word, split_terms, split_words
from creek.text.variants import Phrase
from creek.warehouse.column import UNKNOWN_CODE

_LIKELY, _UNLIKELY = 0.85, 0.2
"""The priors of a phrase that is believed until the records deny it, and of one that is not."""

_PRIOR_CASES = 3
"""A prior counts as so many cases."""

_ENOUGH_FOR_A_WHOLE, _ENOUGH_FOR_A_PART = 0.6, 0.75
"""The share of the cases with a phrase that must have the value."""

_LEAST_ODDS_RATIO = 2
"""A phrase must also raise the odds of the value this much, or any word would state a usual one."""

_FEW_VALUES = 30
"""Among more values than this, as among towns, a label that is a common word is to be expected."""

_LONGEST_PART = 3
_OPENING = 3
"""Two words are stemmed as one only if so many letters begin a name. It saves time."""

_REMEMBERED_PHRASES = 10_000

_YES, _NO = frozenset({"yes", "y", "true"}), frozenset({"no", "n", "false"})
_VAGUE = frozenset(
    {
        *("bad", "good", "high", "large", "low", "major", "medium", "minor", "new", "normal"),
        *("off", "ok", "old", "other", "out", "small", "unknown", "up", "down"),
        *("left", "right"),
        *_YES,
        *_NO,
        *english.NEGATIONS,
        *english.STOP_WORDS,
    }
)
"""Such a word could be said of anything, so it names a value only beside its attribute's name."""

_QUALIFIERS = frozenset({"due", "except", "excluding", "than", *english.NEGATIONS})
"""What follows one of these in a label or a header is not what it names."""


class _Candidate(NamedTuple):
    """A value that a phrase may name."""

    attribute: str
    label: str
    is_whole: bool
    prior: float
    """It is 0 for a label that needs its attribute's name beside it."""
    opposite: str = ""
    """For a yes/no attribute, the label that a denial states."""


class NamedValues:
    """Finds the values of a snapshot's symbols and sets in a text."""

    def __init__(self, snapshot: Snapshot, narratives: WordIndex | None) -> None:
        self._snapshot, self._narratives = snapshot, narratives
        self._candidates: dict[Phrase, list[_Candidate]] = defaultdict(list)
        for attribute in snapshot.schema.matched:
            if attribute.is_asked and attribute.kind in ("symbol", "set"):
                for phrase, candidate in self._candidates_of(attribute):
                    self._candidates[tuple(map(root_of, phrase))].append(candidate)
        self._reliability = remembering(self._reliability_of, _REMEMBERED_PHRASES)
        self._starts = {roots[:end] for roots in self._candidates for end in range(len(roots) + 1)}
        self._openings = {roots[0][:_OPENING] for roots in self._candidates if len(roots) == 1}

    def at(self, sentence: Sentence, start: int) -> tuple[Finding, range] | None:
        """Return the finding of the longest phrase that starts here and names one value."""
        for places, phrase, roots in self._phrases(sentence, start):
            if roots in self._candidates and (named := self._best(sentence, places, phrase, roots)):
                attribute, denied = self._snapshot.schema[named.attribute], sentence.denial(places)
                if denied and named.opposite:
                    return finding_of(self._snapshot, attribute, named.opposite), places
                finding = finding_of(self._snapshot, attribute, named.label)
                return replace(finding, negated=bool(denied)), places
        return None

    def _phrases(self, sentence: Sentence, start: int) -> list[tuple[range, Phrase, Phrase]]:
        """Return the places, terms and roots of what may be a name from here, the longest first."""
        terms, roots = sentence.terms, sentence.roots
        ends = takewhile(
            lambda end: roots[start:end] in self._starts, range(start + 1, len(terms) + 1)
        )
        found = [(range(start, end), terms[start:end], roots[start:end]) for end in ends][::-1]
        pair = terms[start : start + 2]
        if len(pair) == 2 and is_word(pair[1]) and english.STOP_WORDS.isdisjoint(pair):
            joined = "".join(pair)  # As in "shut down" and "P 101".
            if joined[:_OPENING] in self._openings and root_of(joined) != roots[start]:
                place = sum(len(places) > 1 for places, _, _ in found)
                found.insert(place, (range(start, start + 2), (joined,), (root_of(joined),)))
        return found

    def _best(
        self, sentence: Sentence, places: range, phrase: Phrase, roots: Phrase
    ) -> _Candidate | None:
        """Prefer a label beside its attribute's name, then a whole one, then the surest."""
        ranked = []
        for candidate in self._candidates[roots]:
            if self._is_introduced(sentence, places, candidate):
                ranked.append(((True, True, 1.0), candidate))
            elif candidate.prior:
                reliability = self._reliability(phrase, candidate, False)
                if candidate.opposite and sentence.denial(places):
                    reliability = reliability or self._reliability(phrase, candidate, True)
                if reliability:
                    ranked.append(((False, candidate.is_whole, reliability), candidate))
        best = max((rank for rank, _ in ranked), default=None)
        leaders = {candidate for rank, candidate in ranked if rank == best}
        return leaders.pop() if len(leaders) == 1 else None

    def _is_introduced(self, sentence: Sentence, places: range, candidate: _Candidate) -> bool:
        """Tell whether a label has its attribute's name beside it, as in "vibration is high"."""
        if not candidate.is_whole or candidate.opposite:
            return False
        subject = {*map(root_of, subject_words(self._snapshot.schema[candidate.attribute].name))}
        if len(places) == 1 and sentence.terms[places.start] in english.STOP_WORDS:
            # "Unit A" names a unit, and "a unit" does not.
            return places.start > 0 and subject == {sentence.roots[places.start - 1]}
        nearby = {sentence.roots[place] for place in sentence.around(places, len(subject) + 1)}
        return bool(subject) and subject <= nearby

    def _reliability_of(self, phrase: Phrase, candidate: _Candidate, is_denied: bool) -> float:
        """Return the share of the cases with a phrase that have the value, or 0 if too low."""
        column = self._snapshot.cases.columns[candidate.attribute]
        label = candidate.opposite if is_denied else candidate.label
        by_code = np.append([False, False], column.members.best(column.members.among([label])))
        share = candidate.prior
        # Its other forms give the prior for the very one typed: "piping" is not quite "pipe".
        for forms in (self._other_forms(phrase), [phrase]):
            codes = column.codes[self._rows_with(forms, is_denied)]
            codes = codes[codes != UNKNOWN_CODE]
            share = smoothed(by_code[codes].sum(), len(codes), share, _PRIOR_CASES)
        if share < (_ENOUGH_FOR_A_WHOLE if candidate.is_whole else _ENOUGH_FOR_A_PART):
            return 0
        if candidate.prior == _LIKELY and candidate.is_whole:
            return share
        usual = by_code[column.codes].sum() / max(np.count_nonzero(column.codes), 1)
        return share if share * (1 - usual) > _LEAST_ODDS_RATIO * usual * (1 - share) else 0

    def _other_forms(self, phrase: Phrase) -> list[Phrase]:
        """Return the phrase with each other stored form of its last word."""
        *first, last = phrase
        variants = self._narratives.lexicon.of_word(last) if self._narratives else {}
        forms = (form for form in variants if root_of("".join(form)) == root_of(last))
        return [(*first, *form) for form in forms if form != (last,)]

    def _rows_with(self, phrases: list[Phrase], is_denied: bool) -> Ints:
        """Return the cases whose narratives affirm, or else deny, one of these phrases."""
        if self._narratives is None or not phrases:
            return np.zeros(0, np.int64)
        corpus, mark = self._narratives.corpus, DENIED if is_denied else ""
        positions = [corpus.positions([mark + term for term in phrase]) for phrase in phrases]
        return np.unique(corpus.rows[np.concatenate(positions)]).astype(np.int64)

    def _candidates_of(self, attribute: Attribute) -> Iterator[tuple[Phrase, _Candidate]]:
        """Yield each phrase that may name one of an attribute's values."""
        if answers := _yes_and_no(attribute):
            if subject := _before_qualifier(subject_words(attribute.name)):
                yield subject, _Candidate(attribute.id, answers[0], True, _LIKELY, answers[1])
            return
        labels = {label: tuple(split_words(label)) for label in attribute.values}
        has_few = len(labels) <= _FEW_VALUES
        for label, words in labels.items():
            whole = _Candidate(attribute.id, label, True, _prior_of_whole(words, has_few))
            if words:
                yield words, whole
            if len(words) == 2 and _is_code(words):
                yield ("".join(words),), whole
        if has_few:
            yield from self._parts(attribute, labels)

    def _parts(
        self, attribute: Attribute, labels: dict[str, Phrase]
    ) -> Iterator[tuple[Phrase, _Candidate]]:
        """Yield the parts of labels. One that opens a label, and is half of it, is believed."""
        parts = {label: set(_parts_of(label)) - {words} for label, words in labels.items()}
        uses = Counter(word for words in labels.values() for word in set(words))
        for label, words in labels.items():
            # The expert gives synonyms to a concept that has other names.
            is_experts = bool(self._snapshot.net.links(attribute.values[label]))
            for part in parts[label]:
                is_opening = words[: len(part)] == part and 2 * len(part) >= len(words)
                is_own = any(uses[word] == 1 for word in part)
                is_fault = len(part) == 1 and part[0].startswith(english.FAULT_STEMS)
                is_believed = is_opening and is_own and not (is_fault or is_experts)
                prior = _LIKELY if is_believed else _UNLIKELY
                yield part, _Candidate(attribute.id, label, False, prior)


def _yes_and_no(attribute: Attribute) -> tuple[str, str] | None:
    """Return the labels of a yes/no attribute."""
    yes = [label for label in attribute.values if label.casefold() in _YES]
    no = [label for label in attribute.values if label.casefold() in _NO]
    return (yes[0], no[0]) if len(yes) == len(no) == 1 and attribute.kind == "symbol" else None


def _prior_of_whole(words: Phrase, has_few: bool) -> float:
    if _is_vague(words):
        return 0
    return _LIKELY if has_few or len(words) > 1 or _is_code(words) else _UNLIKELY


def _is_vague(words: Phrase) -> bool:
    is_a_letter = len("".join(words)) == 1 and "".join(words).isascii()
    return is_a_letter or all(word in _VAGUE or word[0].isdigit() for word in words)


def _is_code(words: Phrase) -> bool:
    joined = "".join(words)
    return joined[0].isalpha() and any(map(str.isdigit, joined))


def _before_qualifier(words: Phrase) -> Phrase:
    return tuple(takewhile(lambda word: word not in _QUALIFIERS, words))


def _parts_of(label: str) -> Iterator[Phrase]:
    """Yield the short runs of a label's words that could stand for it.

    >>> sorted(_parts_of("Valve site, but excluding tubing"))
    [('site',), ('valve',), ('valve', 'site')]
    """
    terms = _before_qualifier(tuple(split_terms(label)))
    for start in range(len(terms)):
        for end in range(start + 1, min(start + _LONGEST_PART, len(terms)) + 1):
            part = terms[start:end]
            is_trimmed = english.STOP_WORDS.isdisjoint((part[0], part[-1]))
            if is_trimmed and all(map(is_word, part)) and not _is_vague(part):
                yield part
