"""The names that a finding can be completed to, and finding them by the starts of their words."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

from creek.cases.model.attributes import Attribute
from creek.cases.model.events import steps_of
from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.text.tokens import split_words

_SHORTLIST = 50
"""Edit distance is slow, so only the names that share most pairs of letters get it: this many."""

_FAR_COMMONER = 10
"""A value that only holds the words typed needs so many times the cases of one they spell."""


class Name(NamedTuple):
    """A value or a concept that a finding can be completed to."""

    item: str
    """The finding, as `ask` takes it."""
    spelling: str
    own: str
    """The words of the spelling, each after a space."""
    words: str
    """Those words, the parts of any in camel case, and the attribute's too."""
    cases: int
    attribute: str = ""


_LISTS = WeakKeyDictionary[Snapshot, dict[tuple[str, ...], list[Name]]]()
"""Each key that is typed needs these lists. They hold only text, and go when the snapshot does."""


@dataclass(frozen=True)
class Vocabulary:
    """The names of one snapshot. Each list is made when it is first needed."""

    snapshot: Snapshot

    def values(self, attribute: Attribute) -> list[Name]:
        """Return an attribute's symbols, intervals or events."""
        return self._kept(("values", attribute.id), lambda: self._counted(attribute))

    @property
    def findings(self) -> list[Name]:
        """Every value that may be stated, and then the net's other concepts and synonyms."""
        return self._kept(("findings",), self._findings)

    @property
    def limits(self) -> list[Name]:
        """The findings, and the diagnoses, repairs and outcomes."""
        return self._kept(("limits",), self._limits)

    def _kept(self, key: tuple[str, ...], make: Callable[[], Iterator[Name]]) -> list[Name]:
        lists = _LISTS.setdefault(self.snapshot, {})
        if key not in lists:
            lists[key] = list(make())
        return lists[key]

    def _findings(self) -> Iterator[Name]:
        schema = self.snapshot.schema
        for attribute in schema.matched:
            if attribute.role != "events":
                yield from self.values(attribute)
        for concept in self.snapshot.net.concepts.values():
            binding = schema.bindings.get(concept.id)
            if concept.id in schema.attributes or (binding and not binding.attribute.is_matched):
                continue
            # A value's own name is listed with its attribute, above.
            spellings = concept.synonyms if binding else (concept.name, *concept.synonyms)
            for spelling in spellings:
                yield Name(concept.name, spelling, _spaced(spelling), _searched(spelling), 0)

    def _limits(self) -> Iterator[Name]:
        yield from self.findings
        for attribute in self.snapshot.schema.ordered:
            if attribute.values and not attribute.is_matched:
                yield from self.values(attribute)

    def _counted(self, attribute: Attribute) -> Iterator[Name]:
        column, counts = self.snapshot.column(attribute), dict.fromkeys(attribute.values, 0)
        if not attribute.traits.is_ordered:
            held = column.members.symbols
            symbols = steps_of(held) if attribute.role == "events" else held
            for symbol, total in zip(symbols, column.member_frequencies.tolist(), strict=True):
                counts[symbol] = counts.get(symbol, 0) + total
        context = _searched(attribute.name)
        for label, count in counts.items():
            item, words = f"{attribute.name}={label}", _searched(label) + context
            yield Name(item, label, _spaced(label), words, count, attribute.id)


def has_prefixes(name: str, begun: str) -> bool:
    """Return whether each word typed starts a word of the name.

    >>> has_prefixes("WALL_THICKNESS", "thick wall"), has_prefixes("WALL_THICKNESS", "all")
    (True, False)
    """
    spaced = _searched(name)
    return all(f" {word}" in spaced for word in split_words(begun))


def prefix_matches(known: Sequence[Name], begun: str) -> list[Name]:
    """Return the names that have a word starting with each word typed.

    A whole name comes first, then those that match without their attribute's words, and among
    equals the commonest.
    """
    words, whole = [f" {word}" for word in split_words(begun)], _spaced(begun)
    if begun and not words:
        return [name for name in known if begun in name.spelling]
    for word in words:
        known = [name for name in known if word in name.words]
    return sorted(
        known, key=lambda n: (n.own != whole, not all(map(n.own.__contains__, words)), -n.cases)
    )


def likelier_meanings(known: Sequence[Name], typed: str) -> list[Name]:
    """Return the values that are likelier meant than the rare one which `typed` spells in full.

    They hold its words whole, belong to another attribute, and are far commoner. So "weld" means
    the item WELD/FUSION of many cases, sooner than the county WELD of a few.
    """
    whole = _spaced(typed)
    holding = [name for name in known if f"{whole} " in f"{name.own} "]
    spelt = [name for name in holding if name.own == whole]
    if not (cases := sum(name.cases for name in spelt)):
        return []
    attributes = {name.attribute for name in spelt}
    rivals = (name for name in holding if name.attribute not in attributes)
    return sorted((n for n in rivals if n.cases >= _FAR_COMMONER * cases), key=lambda n: -n.cases)


def nearest_spellings(known: Sequence[Name], typed: str) -> list[Name]:
    """Return the names that a mistyped text may have meant, the nearest first."""
    spaced = _spaced(typed)
    pairs = {spaced[at : at + 2] for at in range(len(spaced) - 1)}
    likeliest = heapq.nlargest(
        _SHORTLIST,
        known,
        key=lambda n: sum(map(n.own.__contains__, pairs)) / (len(n.own) + len(spaced) + 1),
    )
    by_spelling = {name.spelling: name for name in likeliest}
    return [by_spelling[spelling] for spelling in names.nearest(typed, by_spelling)]


def _spaced(name: str) -> str:
    """Put a space before each word, so that one substring test finds the start of any."""
    return "".join(f" {word}" for word in split_words(name))


def _searched(name: str) -> str:
    """Return a name's words as `_spaced` does, and then the parts of those in camel case."""
    parted = names.unjoined(name)
    return _spaced(name) if parted == name else _spaced(f"{name} {parted}")
