"""Baskets in their usual shapes, as one bit string for each frequent item."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from creek.core.errors import CreekError
from creek.mining.guha.cedents import Cedent, coefficients, refuse_large
from creek.mining.guha.conjunctions import Counts
from creek.mining.guha.quantifiers import exactly
from creek.mining.literals import Literal
from creek.mining.options import ItemsetOptions
from creek.mining.tables import Coding, MiningTable, mining_table
from creek.warehouse import bits, cells
from creek.warehouse.bits import Words
from creek.warehouse.coded import ABSENT, PRESENT, Variable
from creek.warehouse.options import ReadKeywords, ReadOptions
from creek.warehouse.reader import read

_TICKS, _CROSSES = {"1", "true"}, {"0", "false"}


@dataclass(frozen=True, eq=False)
class Items:
    """The items that at least `least` of the baskets hold."""

    names: list[str]
    literals: list[Literal]
    words: Words
    baskets: int
    least: int
    coding: Coding
    notes: tuple[str, ...] = ()

    @property
    def variables(self) -> Counts:
        """The variable of each item. No basket holds two values of one variable."""
        return np.array([literal.key[0] for literal in self.literals], np.int64)


def items_of(source: Any, options: ItemsetOptions) -> Items:
    """Return the frequent items of lists, of a table of baskets, or of a table of their items."""
    basket, item, support = options.basket, options.item, exactly(options.support)
    if item is not None:
        return _of_lists(
            _grouped(source, basket, item, options.reading), cells.symbol(item), support
        )
    if basket is not None:
        raise CreekError("basket names the column that groups the items. Name theirs with item.")
    if isinstance(source, Iterable) and not isinstance(source, str) and not hasattr(source, "iloc"):
        source = list(source)
        if not any(isinstance(row, Mapping) for row in source):
            return _of_lists([cells.split_members(row) for row in source], "items", support)
    table = mining_table(
        source,
        attributes=options.attributes,
        bins=options.bins,
        blank=options.blank,
        **options.reading,
    )
    return _of_table(table, support)


def _grouped(
    source: Any, basket: Hashable | None, item: Hashable, reading: ReadKeywords
) -> list[list[str]]:
    """Group the rows into baskets by the column `basket`. Without it, each row is a basket."""
    named = [cells.symbol(name) for name in (item, basket) if name is not None]
    kinds: dict[str, Any] = dict(zip(named, ("set", "text"), strict=False))
    table = read(source, ReadOptions(**reading), needs=named, kinds=kinds, uses=())
    table.tell()
    held, *given = (table.columns[table.name(name)].cells() for name in named)
    keys = given[0] if given else range(len(table))
    baskets: dict[object, list[str]] = defaultdict(list)
    for row, (key, members) in enumerate(zip(keys, held, strict=True)):
        if key is None:
            raise CreekError(f"{table.place(row)}: {basket} is blank. Say which basket it is in.")
        baskets[key] += members if isinstance(members, tuple) else ()
    return list(baskets.values())


def _of_lists(baskets: list[list[str]], column: str, support: Fraction) -> Items:
    """Return the frequent items of lists.

    Rare items get no bit string, so a large catalogue costs only what the baskets hold.
    """
    if not baskets:
        raise CreekError("there are no baskets to mine. Give at least one.")
    least, holders = math.ceil(support * len(baskets)), defaultdict(list)
    for row, basket in enumerate(baskets):
        for name in set(basket):
            holders[name].append(row)
    names = sorted(name for name, rows in holders.items() if len(rows) >= least)
    refuse_large(len(names), len(baskets))
    strings = [bits.string(np.bincount(holders[name]) > 0) for name in names]
    variables = (Variable(f"{column}={n}", (ABSENT, PRESENT), column, member=n) for n in names)
    coding = Coding(tuple(variables), {column: "set"}, decided=False)
    literals = [Literal.of(coding, position, [1]) for position in range(len(names))]
    return Items(names, literals, bits.words(strings, len(baskets)), len(baskets), least, coding)


def _of_table(table: MiningTable, support: Fraction) -> Items:
    """Return a table's frequent items: its values, or its ticked columns if it has only ticks."""
    least, sets = math.ceil(support * len(table)), coefficients(table.coding, {}, ())
    states = [[state.casefold() for state in variable.states] for variable in table.variables]
    if ticked := all({*own} <= _TICKS | _CROSSES for own in states):
        sets = [[(code,) for code, state in enumerate(own) if state in _TICKS] for own in states]
    items = Cedent.of(table, sets, range(len(sets)), 1, least)
    names = [literal.attribute if ticked else literal.text for literal in items.literals]
    words = bits.words(items.strings, len(table))
    return Items(names, items.literals, words, len(table), least, table.coding, table.notes)
