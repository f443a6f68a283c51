"""Apriori (Agrawal and Srikant 1994): the itemsets that many baskets hold, and their rules."""

from __future__ import annotations

import itertools
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from creek.errors import CreekError
from creek.mining.guha.baskets import Items, items_of
from creek.mining.guha.conjunctions import Conjunctions, Counts, Level, frequent
from creek.mining.guha.miner import require_counts
from creek.mining.guha.missing import of_margins
from creek.mining.guha.quantifiers import Quantifier, exactly
from creek.mining.guha.rules import Association, Associations
from creek.mining.guha.search import Harvest
from creek.mining.guha.verify import Found
from creek.results import Result

_PRINTED = 40


@dataclass(frozen=True)
class Itemset(Result):
    """Items that `count` baskets hold together; `support` is their share of all baskets."""

    items: tuple[str, ...]
    count: int
    support: float

    def __str__(self) -> str:
        return f"{', '.join(self.items)} ({self.count:,})"


@dataclass(frozen=True, eq=False)
class Itemsets(Result, Sequence[Itemset]):
    """The frequent itemsets, the commonest first."""

    rows = "itemsets"
    derived = ("itemsets",)
    baskets: int
    least: int
    """The fewest baskets that make an itemset frequent."""
    notes: tuple[str, ...]
    _items: Items = field(repr=False)
    _levels: list[Level] = field(repr=False)

    @cached_property
    def itemsets(self) -> tuple[Itemset, ...]:
        """Made on first use, since counting them and finding their rules need only the arrays."""
        names, found = np.array(self._items.names, object), list[Itemset]()
        for sets, counts in self._levels:
            items = zip(*names[sets.T], strict=True)
            found += map(Itemset, items, counts.tolist(), (counts / self.baskets).tolist())
        return tuple(sorted(found, key=attrgetter("count"), reverse=True))

    def __len__(self) -> int:
        return sum(len(level.counts) for level in self._levels)

    def __getitem__(self, index: Any) -> Any:
        return self.itemsets[index]

    def __str__(self) -> str:
        total = f"Itemsets in at least {self.least:,} of {self.baskets:,} baskets: {len(self):,}."
        return "\n".join([*self.notes, *map(str, self.itemsets[:_PRINTED]), total])

    def rules(self, confidence: float = 0.9, top: int | None = None) -> Associations:
        """Each way of parting an itemset in two, where one part implies the other.

        >>> print(itemsets([["gasket", "bolt"], ["gasket", "bolt"], ["bolt"]], 0.5).rules(0.9))
        if items has gasket then items has bolt (2 of 2)
        1 rule (implication, confidence 0.9, base 2).
        """
        require_counts(top=top)
        quantifier, literals = (
            Quantifier.of("implication", confidence=confidence),
            self._items.literals,
        )
        sides = [(side, "i4", (len(self._levels),)) for side in ("antecedent", "succedent")]
        record = np.dtype([*sides, ("table", "i8", (4,)), ("support", "i8"), ("merit", "f8")])
        remedy = "Raise the thresholds, or keep the best with --top N."
        harvest = Harvest(np.empty(0, record), top, remedy)
        for found in _splits(self._levels, self.baskets, quantifier, record):
            harvest.add(found)
        rules, best = [], harvest.best()
        fields = (best[name].tolist() for name in ("antecedent", "succedent", "table", "merit"))
        for *numbers, (a, b, c, d), merit in zip(*fields, strict=True):
            if_, then = (tuple(literals[n] for n in side if n >= 0) for side in numbers)
            rules.append(Association(if_, then[0], a, b, c, d, merit, then[1:]))
        cut = [f"Cut to the top {top:,}: more rules hold."] if harvest.bar else []
        return replace(
            Associations.undecided(rules, self._items.coding),
            notes=(*self.notes, *cut),
            task=f"{quantifier}, base {self.least:,}",
        )


def itemsets(
    source: Any,
    support: float = 0.01,
    *,
    max_length: int = 3,
    basket: Hashable | None = None,
    item: Hashable | None = None,
    cluster: str | None = None,
    **reading: Any,
) -> Itemsets:
    """The itemsets that at least the share `support` of the baskets hold.

    `source` is lists of items; or a table with a row for each basket; or one with a row for each
    item, whose columns `basket` and `item` name.
    """
    require_counts(max_length=max_length)
    if not 0 < support <= 1:
        raise CreekError(f"support is a share above 0 and up to 1, such as 0.01, not {support}.")
    items = items_of(source, basket, item, exactly(support), reading)
    too_many = "itemsets. Raise --support, or lower --max-length."
    levels = frequent(items.words, items.variables, items.least, max_length, too_many, cluster)
    return Itemsets(items.baskets, items.least, items.notes, items, levels)


def _splits(
    levels: Sequence[Level], baskets: int, quantifier: Quantifier, record: np.dtype[Any]
) -> Iterator[Found]:
    keys = [_keys(level.conjunctions) for level in levels]

    def counts_of(parts: Conjunctions) -> Counts:
        """Every part of a frequent itemset is frequent, and so has been counted."""
        level = parts.shape[1] - 1
        return levels[level].counts[np.searchsorted(keys[level], _keys(parts))]

    for length, (sets, both) in enumerate(levels, 1):
        for size in range(1, length):
            for places in map(list, itertools.combinations(range(length), size)):
                if_, then = sets[:, places], np.delete(sets, places, axis=1)
                tables = of_margins(both, counts_of(if_), counts_of(then), np.array(baskets))
                merit = quantifier.merit(tables)
                holds = quantifier.holds(tables, merit)
                found = np.full(holds.sum(), -1, record)
                found["antecedent"][:, :size] = if_[holds]
                found["succedent"][:, : length - size] = then[holds]
                found["table"], found["support"] = tables.T[holds], both[holds]
                found["merit"] = merit[holds]
                yield found


def _keys(conjunctions: Conjunctions) -> NDArray[np.void]:
    """Each row as bytes, which sort as the rows do."""
    return np.ascontiguousarray(conjunctions, ">u4").view(f"V{4 * conjunctions.shape[1]}")[:, 0]
