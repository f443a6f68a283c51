"""Ways from the main table to the others, and the rows that they reach in time."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from creek.core.arrays import Floats, Ints
from creek.core.errors import LimitError
from creek.core.messages import Option, Phrase
from creek.warehouse.column import Column
from creek.warehouse.keys import ForeignKey
from creek.warehouse.relational import Tables

MAX_PAIRS = 30_000_000
"""The most rows of one detail table, each counted once for every main row that reaches it."""


@dataclass(frozen=True)
class Join:
    """A step along a key: `down` to the rows that refer to a row, or up to the one referred to."""

    key: ForeignKey
    down: bool
    label: str

    @property
    def table(self) -> str:
        """The table that it leads to."""
        return self.key.table if self.down else self.key.parent


Path = tuple[Join, ...]


def end_of(tables: Tables, path: Path) -> str:
    """Return the table that a path leads to."""
    return path[-1].table if path else tables.main


def detail_paths(tables: Tables, depth: int, path: Path = ()) -> Iterator[Path]:
    """Yield the paths to detail tables.

    Only the first step may go up, as from a fault to its pump.
    """
    if len(path) >= depth:
        return
    for step in _steps(tables, path):
        if step.down:
            yield (*path, step)
        if step.down or not path:
            yield from detail_paths(tables, depth, (*path, step))


def lookup_paths(tables: Tables, depth: int, path: Path) -> Iterator[Path]:
    """Yield `path`, and its continuations that look one row up for each of its rows."""
    yield path
    if len(path) >= depth:
        return
    for step in _steps(tables, path):
        if not step.down:
            yield from lookup_paths(tables, depth, (*path, step))


def _steps(tables: Tables, path: Path) -> Iterator[Join]:
    # No table comes twice, so no attribute can hold the diagnoses of the main table.
    here, passed = end_of(tables, path), {tables.main, *(step.table for step in path)}
    for key in sorted(tables.keys, key=str):
        down = key.parent == here
        there = key.table if down else key.parent
        if here in (key.table, key.parent) and there not in passed:
            twins = sum({k.table, k.parent} == {here, there} for k in tables.keys) > 1
            yield Join(key, down, f"{there}[{' '.join(key.columns)}]" if twins else there)


class ReachedRows(NamedTuple):
    """Pairs of a main row and a row at the end of a path, which is -1 where a look-up fails."""

    owners: Ints
    rows: Ints
    origins: Ints
    """For each pair, the pair that it came from, before the last step down."""


@dataclass(frozen=True, eq=False)
class Walker:
    """The follower of paths. With `until`, it sees only the earlier rows of a `dated` table."""

    tables: Tables
    until: str | None
    dated: Mapping[str, str]
    _reached: dict[Path, ReachedRows] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.tables[self.tables.main])

    def column(self, path: Path, name: str) -> Column:
        """Return a column of the table at the end of a path."""
        table = self.tables[end_of(self.tables, path)]
        return table.columns[table.name(name)]

    def spread(self, path: Path, column: Column, by_value: NDArray[Any], blank: Any) -> Any:
        """Return the entry for the value in `column` of each pair that `path` reaches."""
        return _at(column.by_row(by_value, blank, blank), self.reach(path).rows, blank)

    def cutoffs(self) -> Floats:
        """Return each main row's time, or NaN; all are infinite if there is no cut-off."""
        return self._times((), self.until) if self.until else np.full(len(self), np.inf)

    def reach(self, path: Path) -> ReachedRows:
        """Return the pairs of a path.

        A look-up keeps those of the path before it, in their order.
        """
        if not path:
            return ReachedRows(*[np.arange(len(self))] * 3)
        if path not in self._reached:
            self._reached[path] = self._walk(path)
        return self._reached[path]

    def _walk(self, path: Path) -> ReachedRows:
        step, (owners, rows, origins) = path[-1], self.reach(path[:-1])
        parents = self.tables.parent_rows(step.key)
        if step.down:
            origins, rows = _children(step, rows, parents, len(self.tables[step.key.parent]))
            owners = owners[origins]
        else:
            rows = _at(parents, rows, -1)
        if step.table not in self.dated:
            return ReachedRows(owners, rows, origins)
        earlier = _at(self._times(path, self.dated[step.table]), rows, np.nan)
        earlier = earlier < self.cutoffs()[owners]
        if step.down:
            return ReachedRows(owners[earlier], rows[earlier], origins[earlier])
        return ReachedRows(owners, np.where(earlier, rows, -1), origins)

    def _times(self, path: Path, name: str) -> Floats:
        column = self.column(path, name)
        return column.by_row(column.numbers, np.nan, np.nan)


def _at(values: NDArray[Any], rows: Ints, blank: Any) -> NDArray[Any]:
    """Return `values[rows]`, in which row -1 is `blank`."""
    return np.append(values, np.array(blank, values.dtype))[rows]


def _children(step: Join, rows: Ints, parents: Ints, size: int) -> tuple[Ints, Ints]:
    """Return each pair of a position in `rows` and a row whose parent stands there."""
    held = np.flatnonzero(rows >= 0)
    uses = np.bincount(rows[held], minlength=size)
    fan = _at(uses, parents, 0)
    if (pairs := int(fan.sum())) > MAX_PAIRS:
        raise LimitError(
            f"the main rows reach {pairs:,} rows of {step.table} between them, and the limit is "
            f"{MAX_PAIRS:,}.",
            Phrase(
                "{Pass} {}, or take the main rows a part at a time.", Option("ignore", [step.table])
            ),
        )
    children = np.repeat(np.arange(len(parents)), fan)
    positions = (np.cumsum(uses) - uses)[parents[children]]
    if uses.max(initial=0) > 1:
        positions += np.arange(pairs) - (np.cumsum(fan) - fan)[children]
    return held[np.argsort(rows[held], kind="stable")][positions], children
