"""Numbers in a text, each given to the one attribute that its unit, words and size point to.

The narratives are evidence twice over. They show the unit of a column that states none, and how
often a number that is worded in some way is the one that its case records.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Finding, finding_of
from creek.cases.query.mentions import Sentence, root_of, smoothed, subject_words
from creek.core.arrays import Floats, Ints, Mask
from creek.core.lazy import cached_property, remembering
from creek.text import english
from creek.text.corpus import Corpus
from creek.text.tokens import is_word
from creek.warehouse.column import FIRST_CODE, UNKNOWN_CODE
from creek.warehouse.units import conversion

_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?|[0-9]*\.[0-9]+|[0-9]+"
_AMOUNT = re.compile(
    rf"""
    (?<![\w.,/:\#$])(?<!\w-)                                  # not within a code, a date or a time
    (?P<minus>[-\N{{MINUS SIGN}}])?
    (?:(?:(?P<whole>[0-9]{{1,3}})[ -])?(?P<over>[0-9]{{1,2}})/(?P<under>2|4|8|16|32|64)
      |(?P<number>{_NUMBER}))
    (?![0-9]|[-.,/:][0-9])
    (?:(?P<gap>[ -]?)(?P<unit>["%]|(?:deg(?:rees?)?[ ]?|°[ ]?)?[^\W\d_]+[23]?(?:/[^\W\d_]+[23]?)?))?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_PLAIN_NUMBER = re.compile(_NUMBER)

_COMPARISONS = frozenset({"above", "below", "by", "over", "than", "under"})
"""After one of these, a number is a bound or a change, and not the value."""

_DIMENSIONS = {"deep": "depth", "dia": "diameter", "long": "length", "wide": "width"}
_DIMENSIONS |= {"temp": "temperature", "vib": "vibration"}
"""Words that a header spells otherwise."""

_REACH = 3
"""The words that say what a number measures lie within so many terms of it."""

_DIGITS = 3
"""A number in a sentence is round, so it converts to so many digits: 610 mm is 24 inches."""

_OUTLIERS = 0.01
"""A number that is not named must lie among the recorded ones, less this share at each end."""

_FEWEST_WITNESSES = 3
"""So many narratives must give a column's number in a unit, for that to be the column's unit."""

_PRIOR, _PRIOR_CASES = 0.7, 3
"""A number that fits is believed at first, as firmly as if so many cases had shown it."""

_ENOUGH = 0.4
"""The share of the numbers so worded that must be the recorded one. A narrative has several."""

_REMEMBERED_WORDINGS = 10_000


class _Amount(NamedTuple):
    """A number in a text, with its unit if it has one."""

    number: float
    unit: str
    places: range


class Measurements:
    """Finds the values of a snapshot's numeric attributes in a text."""

    def __init__(self, snapshot: Snapshot, corpus: Corpus | None) -> None:
        self._snapshot = snapshot
        asked = [attribute for attribute in snapshot.schema.matched if attribute.is_asked]
        uses = Counter(root for attribute in asked for root in _subject(attribute))
        written = None if corpus is None else _WrittenNumbers(corpus)
        self._gauges = [
            _Gauge(snapshot, a, frozenset(r for r in _subject(a) if uses[r] == 1), written)
            for a in asked
            if a.kind == "number"
        ]

    def within(self, sentence: Sentence) -> Iterator[tuple[Finding, range]]:
        """Yield the finding of each number that has just one attribute to go to."""
        for amount in _amounts(sentence) if self._gauges else ():
            if found := self._finding(sentence, amount):
                yield found, amount.places

    def _finding(self, sentence: Sentence, amount: _Amount) -> Finding | None:
        """Try the attributes that are named beside it, and failing those, all that it fits."""
        nearby = _words_beside(sentence, amount.places)
        values = {g: v for g in self._gauges if (v := g.value_of(amount, nearby)) is not None}
        if any(gauge.is_named(nearby) for gauge in self._gauges):
            chosen = [g for g, v in values.items() if g.is_named(nearby) and g.is_possible(v)]
        else:
            after = sentence.terms[amount.places.stop : amount.places.stop + 1]
            fitting = [g for g, v in values.items() if amount.unit and g.is_usual(v)]
            chosen = [g for g in fitting if g.is_meant(amount.unit, nearby, "".join(after))]
        if len(chosen) > 1:
            shared = {gauge: len(gauge.subject & nearby) for gauge in chosen}
            chosen = [gauge for gauge in chosen if shared[gauge] == max(shared.values())]
        if len(chosen) != 1:
            return None
        return finding_of(self._snapshot, chosen[0].attribute, values[chosen[0]])


@dataclass(frozen=True, eq=False)
class _WrittenNumbers:
    """Every number in the narratives."""

    corpus: Corpus

    @cached_property
    def positions(self) -> Ints:
        return np.flatnonzero(~np.isnan(self._by_term)[self.corpus.terms])

    @cached_property
    def rows(self) -> Ints:
        return self.corpus.rows[self.positions].astype(np.int64)

    @cached_property
    def numbers(self) -> Floats:
        return self._by_term[self.corpus.terms[self.positions]]

    def followers(self, distance: int) -> Ints:
        """Return the term that stands so far after each number."""
        return self.corpus.terms.take(self.positions + distance, mode="clip").astype(np.int64)

    def followed_by(self, term: str, distance: int) -> Mask:
        """Tell which numbers have this term so far after them."""
        return self.followers(distance) == self.corpus.vocabulary.get(term, -1)

    @cached_property
    def units(self) -> list[str]:
        """The units that follow numbers."""
        following = map(self.corpus.spellings.__getitem__, np.unique(self.followers(1)).tolist())
        return [term for term in following if _is_unit(term, is_attached=False)]

    @cached_property
    def _by_term(self) -> Floats:
        spellings = self.corpus.spellings
        return np.array([_number(t) if _PLAIN_NUMBER.fullmatch(t) else np.nan for t in spellings])


class _Gauge:
    """A numeric attribute, with what the records show of its unit, its range and its wording."""

    def __init__(
        self,
        snapshot: Snapshot,
        attribute: Attribute,
        own_words: frozenset[str],
        written: _WrittenNumbers | None,
    ) -> None:
        self.attribute, self.subject = attribute, _subject(attribute)
        self._column, self._own_words = snapshot.column(attribute), own_words
        self._written = written
        self._share = remembering(self._agreeing_share, _REMEMBERED_WORDINGS)

    def is_named(self, nearby: set[str]) -> bool:
        """Tell whether these words have its whole name, or a part that no other name has."""
        return bool(self._own_words & nearby or (self.subject and self.subject <= nearby))

    def value_of(self, amount: _Amount, nearby: set[str]) -> float | None:
        """Return an amount in the attribute's unit. If either is unknown, it needs a name."""
        if not (amount.unit and self._unit):
            return amount.number if self.subject & nearby else None
        try:
            value = conversion.convert(amount.number, amount.unit, self._unit)
        except conversion.UnitError:
            return None
        return value if value in (None, amount.number) else float(f"{value:.{_DIGITS}g}")

    def is_usual(self, number: float) -> bool:
        """Tell whether a number lies among the recorded ones."""
        return self._range is None or self._range[0] <= number <= self._range[1]

    def is_possible(self, number: float) -> bool:
        """Tell whether a number is no further outside the usual range than that is wide."""
        if self._range is None:
            return True
        low, high = self._range
        width = high - low or abs(high)
        return low - width <= number <= high + width

    def is_meant(self, unit: str, nearby: set[str], following: str) -> bool:
        """Tell whether the numbers that are worded like this one are often the attribute's.

        A word of its name says that it applies, and that the unit is only another for its own.
        """
        own, applies = self._unit or unit, bool(self.subject & nearby)
        units = {own} if applies else {own, unit}
        return all(self._share(each, following, applies) >= _ENOUGH for each in units)

    def _agreeing_share(self, unit: str, following: str, applies: bool) -> float:
        """Ask the numbers in this unit, and then those of them that the same word follows."""
        if (written := self._written) is None:
            return _PRIOR
        alike = np.zeros(len(written.positions), np.bool_)
        for other in written.units:
            if conversion.meanings(other) & conversion.meanings(unit):
                alike |= written.followed_by(other, 1)
        codes = self._column.codes[written.rows]
        alike &= codes >= FIRST_CODE if applies else codes != UNKNOWN_CODE
        share = smoothed(self._agreeing[alike].sum(), alike.sum(), _PRIOR, _PRIOR_CASES)
        alike &= written.followed_by(following, 2)
        return smoothed(self._agreeing[alike].sum(), alike.sum(), share, _PRIOR_CASES)

    @cached_property
    def _unit(self) -> str:
        """Its own, or else the one in which the narratives most often give its number."""
        if self.attribute.unit or (written := self._written) is None:
            return self.attribute.unit
        agreeing = written.followers(1)[self._agreeing]
        counts = np.bincount(agreeing, minlength=len(written.corpus.vocabulary))
        witnesses = {unit: counts[written.corpus.vocabulary[unit]] for unit in written.units}
        best = max(witnesses, key=witnesses.__getitem__, default="")
        return best if witnesses.get(best, 0) >= _FEWEST_WITNESSES else ""

    @cached_property
    def _agreeing(self) -> Mask:
        """Which numbers in the narratives are their own case's value."""
        assert self._written is not None
        recorded = self._column.by_row(self._column.numbers, np.nan, np.nan)
        return np.isclose(recorded[self._written.rows], self._written.numbers)

    @cached_property
    def _range(self) -> tuple[float, float] | None:
        numbers = np.repeat(self._column.numbers, self._column.frequencies)
        if not len(numbers := numbers[~np.isnan(numbers)]):
            return None
        low, high = np.quantile(numbers, [_OUTLIERS, 1 - _OUTLIERS], method="nearest").tolist()
        return low, high


def _amounts(sentence: Sentence) -> Iterator[_Amount]:
    """Yield the numbers that a text states as values.

    >>> [amount[:2] for amount in _amounts(Sentence('1-1/2" tap, 1,200 psi at 10:30, over 5 bar'))]
    [(1.5, '"'), (1200.0, 'psi')]
    """
    starts: list[int] = []
    for found in _AMOUNT.finditer(sentence.text):
        starts = starts or [start for start, _ in sentence.spans]
        number = _number(found["number"] or found["whole"] or "0")
        if found["over"]:
            number += int(found["over"]) / int(found["under"])
        unit, end = found["unit"] or "", found.end()
        if unit and not _is_unit(unit, is_attached=not found["gap"]):
            if not found["gap"]:
                continue  # It is a code or an ordinal, as "3B" and "2nd" are.
            unit, end = "", found.start("gap")
        places = range(bisect_left(starts, found.start()), bisect_left(starts, end))
        is_compared = places.start and sentence.terms[places.start - 1] in _COMPARISONS
        if places and not (is_compared or sentence.denial(places)):
            yield _Amount(-number if found["minus"] else number, unit, places)


def _is_unit(word: str, *, is_attached: bool) -> bool:
    """The "in" of "24in" is a unit, and that of "24 in the yard" is not."""
    is_a_word = word.casefold() in english.STOP_WORDS and not is_attached
    return not is_a_word and conversion.is_usual_unit(word)


def _number(written: str) -> float:
    return float(written.replace(",", ""))


def _subject(attribute: Attribute) -> frozenset[str]:
    words = subject_words(attribute.name)
    return frozenset(root_of(word) for word in words if word != attribute.unit.casefold())


def _words_beside(sentence: Sentence, places: range) -> set[str]:
    """Return the roots around a number, short of any word that stands nearer to another number."""
    numbers = [p for p in sentence.around(places, 2 * _REACH) if sentence.terms[p][0].isdigit()]
    roots = set()
    for place in sentence.around(places, _REACH):
        distance = max(places.start - place, place - places[-1])
        term = sentence.terms[place]
        if is_word(term) and all(abs(place - other) >= distance for other in numbers):
            roots.add(root_of(_DIMENSIONS.get(term, term)))
    return roots
