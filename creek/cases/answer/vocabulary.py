"""The names that a finding can be completed to, and finding them by the starts of their words."""

from __future__ import annotations

import functools
import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from creek.cases.model.attributes import Attribute
from creek.cases.model.events import steps_of
from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.text.bm25 import split_words
from creek.warehouse.column import ORDERED

_TRIED = 50


class Name(NamedTuple):
    """A value or a concept. `own` has its words, and `words` its attribute's too, `_spaced`."""

    item: str
    spelling: str
    own: str
    words: str
    cases: int


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The names of one snapshot. Each list is made when it is first needed."""

    snapshot: Snapshot
    _values: dict[str, list[Name]] = field(default_factory=dict)

    def values(self, attribute: Attribute) -> list[Name]:
        """An attribute's symbols, intervals or events."""
        if attribute.id not in self._values:
            self._values[attribute.id] = list(self._counted(attribute))
        return self._values[attribute.id]

    @functools.cached_property
    def findings(self) -> list[Name]:
        """Every value that may be stated, and then the net's other concepts and synonyms."""
        schema = self.snapshot.schema
        found = [name for a in schema.matched if a.role != "events" for name in self.values(a)]
        for concept in self.snapshot.net.concepts.values():
            binding = schema.bindings.get(concept.id)
            if concept.id in schema.attributes or (binding and not binding.attribute.is_matched):
                continue
            for spelling in concept.synonyms if binding else (concept.name, *concept.synonyms):
                found.append(Name(concept.name, spelling, _spaced(spelling), _spaced(spelling), 0))
        return found

    @functools.cached_property
    def limits(self) -> list[Name]:
        """The findings, and the diagnoses, repairs and outcomes."""
        others = (a for a in self.snapshot.schema.ordered if a.values and not a.is_matched)
        return [*self.findings, *(name for a in others for name in self.values(a))]

    def _counted(self, attribute: Attribute) -> Iterator[Name]:
        column, counts = self.snapshot.column(attribute), dict.fromkeys(attribute.values, 0)
        if attribute.kind not in ORDERED:
            held = column.members.symbols
            symbols = steps_of(held) if attribute.role == "events" else held
            for symbol, total in zip(symbols, column.member_frequencies.tolist(), strict=True):
                counts[symbol] = counts.get(symbol, 0) + total
        context = _spaced(attribute.name)
        for label, count in counts.items():
            own = _spaced(label)
            yield Name(f"{attribute.name}={label}", label, own, own + context, count)


@functools.lru_cache(maxsize=1)
def vocabulary(snapshot: Snapshot) -> Vocabulary:
    """The latest snapshot's is kept, since each key that is typed needs it."""
    return Vocabulary(snapshot)


def is_begun(name: str, begun: str) -> bool:
    """Whether each word typed starts a word of the name.

    >>> is_begun("PIPE_WALL_THICKNESS", "thick pipe"), is_begun("PIPE_WALL_THICKNESS", "all")
    (True, False)
    """
    spaced = _spaced(name)
    return all(f" {word}" in spaced for word in split_words(begun))


def begun_so(known: Sequence[Name], begun: str) -> list[Name]:
    """A whole name first, then those begun in their own words; among equals, the commonest."""
    words, whole = [f" {word}" for word in split_words(begun)], _spaced(begun)
    if begun and not words:
        return [name for name in known if begun in name.spelling]
    for word in words:
        known = [name for name in known if word in name.words]
    return sorted(
        known, key=lambda n: (n.own != whole, not all(map(n.own.__contains__, words)), -n.cases)
    )


def slips_for(known: Sequence[Name], typed: str) -> list[Name]:
    """The nearest spellings, among the names that share most pairs of letters with it."""
    spaced = _spaced(typed)
    pairs = {spaced[at : at + 2] for at in range(len(spaced) - 1)}
    likeliest = heapq.nlargest(
        _TRIED,
        known,
        key=lambda n: sum(map(n.own.__contains__, pairs)) / (len(n.own) + len(spaced) + 1),
    )
    by_spelling = {name.spelling: name for name in likeliest}
    return [by_spelling[spelling] for spelling in names.nearest(typed, by_spelling)]


def _spaced(name: str) -> str:
    """With a space before each word, so that one substring test finds the start of any."""
    return "".join(f" {word}" for word in split_words(name))
