"""The passage of a narrative that matched a query, with the matching words marked."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from creek.text.tokens import is_word, split_terms, term_spans

EXCERPT_TERMS = 30
"""About two lines."""

_LEAD_IN = 6
"""So many terms are shown before the first match, or fewer if its clause starts later."""

_WINDOW = EXCERPT_TERMS - _LEAD_IN
_ELLIPSIS = "…"

Span = tuple[int, int]


class Highlight(NamedTuple):
    """The term at a place in a text matches a word of the query, and is worth so much."""

    place: int
    word: str
    weight: float


class Excerpt(str):
    """A passage on one line. `marks` has the start and the end of each word that matched."""

    marks: tuple[Span, ...]

    def __new__(cls, passage: str = "", marks: Sequence[Span] = ()) -> Self:
        excerpt = super().__new__(cls, passage)
        excerpt.marks = tuple(marks)
        return excerpt

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """Yield the passage in pieces, each with whether it is marked.

        >>> list(Excerpt("hyd cyl leaking", [(4, 7)]).pieces())
        [('hyd ', False), ('cyl', True), (' leaking', False)]
        """
        done = 0
        for start, end in self.marks:
            if start > done:
                yield self[done:start], False
            yield self[start:end], True
            done = end
        if done < len(self):
            yield self[done:], False


def excerpt(text: str, highlights: Iterable[Highlight]) -> Excerpt:
    """Return the part of a text whose highlights are worth most; with none, its opening."""
    terms, spans = split_terms(text), term_spans(text)
    if not spans:
        return Excerpt(" ".join(text.split()))
    worth: dict[int, dict[str, float]] = {}
    for place, word, weight in highlights:
        worth.setdefault(place, {})[word] = weight
    first = _start_of_passage(terms, worth)
    last = min(first + EXCERPT_TERMS, len(terms)) - 1
    start = spans[first][0] if first else 0
    end = spans[last][1] if last < len(terms) - 1 else len(text.rstrip())
    before, after = _ELLIPSIS if first else "", _ELLIPSIS if last < len(terms) - 1 else ""
    shift = len(before) - start
    marked = (spans[place] for place in sorted(worth) if first <= place <= last)
    passage = before + re.sub(r"\s", " ", text[start:end]) + after
    return Excerpt(passage, [(low + shift, high + shift) for low, high in marked])


def _start_of_passage(terms: Sequence[str], worth: dict[int, dict[str, float]]) -> int:
    """Try a window from each match. In a window, each of the query's words counts once."""

    places = sorted(worth)

    def total(first: int) -> float:
        window = places[bisect_left(places, first) : bisect_left(places, first + _WINDOW)]
        return sum({word: w for place in window for word, w in worth[place].items()}.values())

    if len(terms) <= EXCERPT_TERMS or not worth:
        return 0
    match = max(places, key=total)
    if match <= _LEAD_IN:
        return 0
    breaks = [place for place in range(match - _LEAD_IN, match) if not is_word(terms[place])]
    return breaks[0] + 1 if breaks else match - _LEAD_IN
