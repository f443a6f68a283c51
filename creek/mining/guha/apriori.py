"""Apriori (Agrawal and Srikant 1994): the itemsets that many baskets hold, and their rules."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from creek.core.arguments import checked
from creek.core.messages import Option, Phrase
from creek.core.results import Result
from creek.mining.guha.baskets import Items, items_of
from creek.mining.guha.conjunctions import Conjunctions, Counts, Level, frequent
from creek.mining.guha.missing import of_margins
from creek.mining.guha.quantifiers import Quantifier
from creek.mining.guha.rules import Association, Associations
from creek.mining.guha.search import Harvest
from creek.mining.guha.verify import Found
from creek.mining.options import MAX_RESULTS, ItemsetOptions
from creek.mining.parameters import Bounds, takes

if TYPE_CHECKING:
    import pandas as pd

_PRINTED = 40
"""The itemsets that `str` shows."""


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

    derived = ("itemsets",)
    baskets: int
    least: int
    """The fewest baskets that make an itemset frequent."""
    notes: tuple[str, ...]
    _items: Items = field(repr=False)
    _levels: list[Level] = field(repr=False)

    @cached_property
    def itemsets(self) -> tuple[Itemset, ...]:
        """The itemsets. They are made on first use, since finding rules needs only the arrays."""
        return tuple(map(Itemset, *(column.tolist() for column in self._columns().values())))

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each itemset."""
        import pandas as pd

        return pd.DataFrame(self._columns())

    def _columns(self) -> dict[str, NDArray[Any]]:
        names = np.array(self._items.names, object)
        rows = (zip(*names[level.conjunctions.T], strict=True) for level in self._levels)
        items = np.fromiter(itertools.chain.from_iterable(rows), object, len(self))
        counts = np.concatenate([level.counts for level in self._levels])
        order = np.argsort(-counts, kind="stable")
        columns = {"items": items, "count": counts, "support": counts / self.baskets}
        return {name: column[order] for name, column in columns.items()}

    def __len__(self) -> int:
        return sum(len(level.counts) for level in self._levels)

    def __getitem__(self, index: Any) -> Any:
        return self.itemsets[index]

    def summary(self) -> str:
        """Say how many itemsets there are."""
        return f"Itemsets in at least {self.least:,} of {self.baskets:,} baskets: {len(self):,}."

    def __str__(self) -> str:
        return "\n".join([*self.notes, *map(str, self.itemsets[:_PRINTED]), self.summary()])

    @checked
    def rules(self, confidence: float = 0.9, top: int | None = None) -> Associations:
        """Return the rules that part an itemset in two, where one part implies the other.

        >>> print(itemsets([["gasket", "bolt"], ["gasket", "bolt"], ["bolt"]], 0.5).rules(0.9))
        if items has gasket then items has bolt (2 of 2)
        1 rule (implication, confidence 0.9, base 2).
        """
        if top is not None:
            Bounds(at_least=1, at_most=MAX_RESULTS).check("top", top)
        quantifier = Quantifier.of("implication", {"confidence": confidence})
        sides = [(side, "i4", (len(self._levels),)) for side in ("antecedent", "succedent")]
        record = np.dtype([*sides, ("table", "i8", (4,)), ("support", "i8"), ("merit", "f8")])
        harvest = Harvest(np.empty(0, record), top, may_cut=True)
        for found in _splits(self._levels, self.baskets, quantifier, record):
            harvest.add(found)
        rules, best, literals = [], harvest.best(), self._items.literals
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


@takes(ItemsetOptions)
def itemsets(source: Any, options: ItemsetOptions) -> Itemsets:
    """Find the sets of items that many baskets hold (Apriori).

    Args:
        source: Lists of items; or a table with a row for each basket; or one with a row for each
            item, whose columns `basket` and `item` name.
    """
    items = items_of(source, options)
    remedy = Phrase("Raise {}, or lower {}.", Option("support"), Option("max_length"))
    levels = frequent(
        items.words,
        items.variables,
        items.least,
        options.max_length,
        "itemset",
        remedy,
        options.cluster,
    )
    return Itemsets(items.baskets, items.least, items.notes, items, levels)


def _splits(
    levels: Sequence[Level], baskets: int, quantifier: Quantifier, record: np.dtype[Any]
) -> Iterator[Found]:
    keys = [_keys(level.conjunctions) for level in levels]

    def counts_of(parts: Conjunctions) -> Counts:
        """Look up the counts of parts of frequent itemsets, which are frequent themselves."""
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
    """Return each row as bytes, which sort as the rows do."""
    return np.ascontiguousarray(conjunctions, ">u4").view(f"V{4 * conjunctions.shape[1]}")[:, 0]
