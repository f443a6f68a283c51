"""A query's text as a sequence of terms, and the findings that runs of them mention."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from creek.cases.query.findings import Finding
from creek.core.lazy import cached_property
from creek.text import english
from creek.text.negation import denials
from creek.text.tokens import BREAK, split_terms, term_spans
from creek.text.variants import Phrase, stem_of
from creek.warehouse import headers

_CUES = english.NEGATIONS | english.INABILITIES

_ROOT_LETTERS = 5
_FAULT_ROOTS = frozenset(stem for stem in english.FAULT_STEMS if len(stem) == _ROOT_LETTERS)
"""These join what a stemmer leaves apart, as "explode" and "explosion". Shorter ones mislead."""

_EMPTY_IN_A_HEADER = frozenset(
    {"abbreviation", "code", "flag", "id", "ind", "indicator", "involved", "name", "type", "yn"}
)
"""These say what kind of column it is, and not what it is about."""

_REMEMBERED_ROOTS = 50_000


class Mention(NamedTuple):
    """The terms of a text at `places` state a finding, or its absence."""

    finding: Finding
    places: range
    words: str
    """As they were typed, with any denial."""


class Sentence:
    """A text's terms, each with its root and its place in the text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.terms: Phrase = tuple(split_terms(text))
        self.roots: Phrase = tuple(map(root_of, self.terms))

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """Where each term starts and ends in the text."""
        return term_spans(self.text)

    def denial(self, places: range) -> range | None:
        """Return these places with the words that deny them, if any do.

        Here "no flow" denies "flow", though a search takes it for a symptom. A name such as
        "does not fire" is not denied by its own words.

        >>> sentence = Sentence("leak but no sign of rust")
        >>> sentence.denial(range(0, 1)), sentence.denial(range(5, 6))
        (None, range(2, 6))
        """
        if _CUES.isdisjoint(self.terms[places.start : places.stop]):
            for scope in self._denials:
                if scope.start < places.stop and places.start < scope.stop:
                    return range(min(scope.start, places.start), max(scope.stop, places.stop))
        if places.start and self.terms[places.start - 1] in _CUES:
            return range(places.start - 1, places.stop)
        return None

    def around(self, places: range, reach: int) -> list[int]:
        """Return the places within `reach` on either side of these, in the same clause."""
        before = range(places.start - 1, max(places.start - reach, 0) - 1, -1)
        after = range(places.stop, min(places.stop + reach, len(self.terms)))
        found = []
        for side in (before, after):
            for place in side:
                if self.terms[place] == BREAK:
                    break
                found.append(place)
        return found

    def quoted(self, places: range) -> str:
        """Return the text at these places, on one line."""
        return " ".join(self.text[self.spans[places[0]][0] : self.spans[places[-1]][1]].split())

    @cached_property
    def _denials(self) -> list[range]:
        return list(denials(self.terms))


@lru_cache(_REMEMBERED_ROOTS)
def root_of(term: str) -> str:
    """Return what the forms of a word share.

    >>> root_of("leaking"), root_of("exploded") == root_of("explosion")
    ('leak', True)
    """
    return term[:_ROOT_LETTERS] if term[:_ROOT_LETTERS] in _FAULT_ROOTS else stem_of(term)


def subject_words(header: str) -> Phrase:
    """Return the words of a header that say what it is about.

    >>> subject_words("IGNITE_IND"), subject_words("DepthOfCover")
    (('ignite',), ('depth', 'cover'))
    """
    words = split_terms(headers.words(header))
    return tuple(w for w in words if w not in english.STOP_WORDS and w not in _EMPTY_IN_A_HEADER)


def smoothed(agreeing: float, total: float, prior: float, weight: float) -> float:
    """Return the m-estimate of a share: the `prior` counts as `weight` more observations."""
    return (agreeing + weight * prior) / (total + weight)
