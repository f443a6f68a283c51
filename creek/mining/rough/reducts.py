"""Reducts: the least sets of attributes that tell apart what all of them do."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from creek.core import names, progress
from creek.core.errors import CreekError, LimitError
from creek.core.messages import Note, Option, Phrase
from creek.core.results import Result
from creek.mining.options import ReductOptions
from creek.mining.parameters import takes
from creek.mining.rough import reduct_search
from creek.mining.rough.approximation import information_system
from creek.mining.rough.discernibility import (
    Blocks,
    Pairs,
    Subtable,
    rivals_of,
    table_pairs,
)
from creek.mining.rough.reduct_search import Attributes
from creek.mining.tables import Minable, MiningTable
from creek.warehouse.coded import FEW_VALUES

METHODS = ("johnson", "exhaustive", "genetic", "dynamic")
MAX_OBJECTS = 20_000
"""Each object is held against all others, so the work grows with the square of this."""

_SUBTABLES = np.repeat([0.5, 0.6, 0.7, 0.8, 0.9], 4)
"""The sizes of the random subtables for dynamic reducts, as shares of the rows."""
_BRED_ON = 2_000
"""The genetic search scores its population on a sample of this many rows."""
_PRINTED = 20
"""The reducts that `str` shows."""


@dataclass(frozen=True)
class Reduct(Result):
    """A minimal set of attributes that tells the rows apart, in the table's order."""

    attributes: tuple[Any, ...]
    stability: float | None = None
    """For a dynamic reduct: the share of random subtables that it is a reduct of too."""
    objects: tuple[int, ...] = ()
    """For an object-related reduct: the positions of the rows that it belongs to."""

    def __str__(self) -> str:
        stable = "" if self.stability is None else f"  stability {self.stability:.2f}"
        objects = f"  {len(self.objects):,} objects" if self.objects else ""
        return f"{{{', '.join(map(str, self.attributes))}}}{stable}{objects}"


@dataclass(frozen=True)
class Reducts(Result, Sequence[Reduct]):
    """A table's reducts: the stablest first, then those of most objects, then the shortest."""

    rows = "reducts"
    derived = ("core",)
    reducts: tuple[Reduct, ...]
    method: str
    complete: bool
    """False if an exhaustive search was cut short. What it has found are reducts all the same."""
    notes: tuple[str, ...]
    _table: MiningTable = field(repr=False, compare=False)
    _pairs: Blocks = field(repr=False, compare=False)

    def __len__(self) -> int:
        return len(self.reducts)

    def __getitem__(self, index: Any) -> Any:
        return self.reducts[index]

    @cached_property
    def core(self) -> tuple[Any, ...]:
        """The attributes that every exact reduct of the whole table has, found here or not."""
        left = reduct_search.without_each(self._pairs, range(self._table.coding.conditions))
        return tuple(self._table.coding.label(v) for v, pairs in enumerate(left) if pairs.count)

    def __str__(self) -> str:
        more = [f"and {len(self) - _PRINTED:,} more"] if len(self) > _PRINTED else []
        return "\n".join([*self.notes, *map(str, self.reducts[:_PRINTED]), *more])


class ReductSearch:
    """One method of search on one table. An exhaustive search has one budget for all its calls."""

    def __init__(self, table: MiningTable, options: ReductOptions) -> None:
        self.table, self.options, self.complete = table, options, True
        self.method = names.find("method", options.method, METHODS)
        if options.share < 1 and self.method == "exhaustive":
            raise CreekError("an exhaustive search is exact. For a share below 1, use genetic.")
        self._random = np.random.default_rng(options.seed)

    def __call__(self, pairs: Pairs) -> dict[Attributes, float | None]:
        """Return the reducts of some pairs, each with its stability if the method gives one."""
        width, share = self.table.coding.conditions, self.options.share
        match self.method:
            case "dynamic":
                return {**reduct_search.dynamic(pairs, share, self._subtables)}
            case "genetic":
                found = reduct_search.genetic(pairs, width, share, self._sample, self._random)
            case "exhaustive":
                found, complete = reduct_search.exhaustive(pairs, width, self._spent)
                self.complete &= complete
            case _:
                found = {reduct_search.johnson(pairs, (1 - share) * pairs.count)}
        return dict.fromkeys(sorted(found))

    def by_object(
        self, pairs: Blocks
    ) -> Iterator[tuple[Pairs, int, dict[Attributes, float | None]]]:
        """Yield each row's pairs, its position and its reducts."""
        if len(self.table) > MAX_OBJECTS:
            raise LimitError(
                f"the table has {len(self.table):,} rows, and the limit for object-related reducts "
                f"is {MAX_OBJECTS:,}.",
                Phrase("Take a sample, or leave out {}.", Option("objects")),
            )
        for rivals in rivals_of(pairs, progress.track("finding reducts", range(len(self.table)))):
            yield rivals, rivals.row, self(rivals)

    @property
    def notes(self) -> list[str]:
        """A note that the search was cut short, if it was."""
        if self.complete:
            return []
        limits = f"{self.options.most:,} reducts or {self.options.seconds:g} seconds"
        remedy = "Raise {} or {}, choose fewer attributes, or use genetic."
        cause = f"The search was cut short at {limits}: there may be more."
        return [Note(cause, Phrase(remedy, Option("most"), Option("seconds")))]

    def _spent(self, found: int) -> bool:
        progress.report("searching for all reducts", found)
        return time.thread_time() > self._deadline or found > self.options.most

    @cached_property
    def _deadline(self) -> float:
        return time.thread_time() + self.options.seconds

    @cached_property
    def _sample(self) -> Subtable:
        return reduct_search.subtable(self.table.shuffled(self.options.seed), _BRED_ON)

    @cached_property
    def _subtables(self) -> list[Subtable]:
        order = self.table.shuffled(self.options.seed)
        sizes = np.ceil(_SUBTABLES * len(order)).astype(int)
        return [reduct_search.subtable(self._random.permutation(order), size) for size in sizes]


@takes(ReductOptions)
def reducts(source: Minable, options: ReductOptions) -> Reducts:
    """Find the reducts of a table as it is given, or of each of its rows.

    A reduct tells apart all rows that differ in the decision and in some attribute. Without a
    decision, every two rows that differ count. Unknown and not applicable are each a value.

    Args:
        source: A DataFrame, a list of dicts, a file or a table.

    >>> rows = [{"a": a, "b": b, "twin": b, "xor": a != b} for a in (0, 1) for b in (0, 1)]
    >>> found = reducts(rows, decision="xor", method="exhaustive")
    >>> [reduct.attributes for reduct in found], found.core
    ([('a', 'b'), ('a', 'twin')], ('a',))
    """
    table, objects = information_system(source, options), options.objects
    search, pairs = ReductSearch(table, options), table_pairs(table, options.preserve)
    owners: dict[Attributes, list[int]] = defaultdict(list)
    stabilities: dict[Attributes, list[float]] = defaultdict(list)
    for _, row, found in search.by_object(pairs) if objects else [(pairs, 0, search(pairs))]:
        for attributes, stability in found.items():
            owners[attributes] += [int(table.rows[row])] if objects else []
            stabilities[attributes] += [] if stability is None else [stability]
    means = {key: sum(some) / len(some) for key, some in stabilities.items() if some}
    order = sorted(owners, key=lambda key: (-means.get(key, 0), -len(owners[key]), len(key), key))
    listed = (
        Reduct(tuple(map(table.coding.label, key)), means.get(key), tuple(owners[key]))
        for key in order
    )
    notes = (*search.notes, *table.notes, *_notes(table, pairs, {v for key in order for v in key}))
    return Reducts(tuple(listed), search.method, search.complete, notes, table, pairs)


def _notes(table: MiningTable, pairs: Blocks, used: set[int]) -> Iterator[str]:
    if not pairs.count:
        yield "No two rows need telling apart, so the one reduct is empty."
    if table.coding.decided and (mixed := np.count_nonzero(pairs.labels != table.decisions)):
        yield f"Inconsistent: {mixed:,} rows equal another in all but the decision."
    many = max(len(table) / 4, FEW_VALUES)
    if keys := [
        v.name for i, v in enumerate(table.variables) if i in used and len(v.states) > many
    ]:
        yield Note(
            f"Values seldom repeat in {', '.join(keys)}, which makes for short reducts that say "
            "little.",
            Phrase("Leave ids out with {}.", Option("attributes")),
            Phrase("Put measurements in {}.", Option("bins")),
        )
