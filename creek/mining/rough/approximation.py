"""Indiscernibility, and each decision as a rough set. Rows go by their position in the source."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from creek.core import names
from creek.core.arrays import Floats, Ints, Mask
from creek.core.results import Result
from creek.mining.options import RoughSetOptions
from creek.mining.parameters import takes
from creek.mining.tables import Minable, MiningTable, mining_table, require_decision

Rows = Ints


@dataclass(frozen=True)
class RoughSet(Result):
    """The rows of one decision, as far as the attributes can describe them. Figures count rows."""

    derived = ("size", "certain", "possible", "accuracy", "definability")
    decision: str
    _rows: Rows = field(repr=False, compare=False)
    _blocks: Rows = field(repr=False, compare=False)
    _inside: Mask = field(repr=False, compare=False)

    @property
    def membership(self) -> Floats:
        """The rough membership of each row: the share of its class that has this decision."""
        return (np.bincount(self._blocks, self._inside) / np.bincount(self._blocks))[self._blocks]

    @property
    def lower(self) -> Rows:
        """The lower approximation: the rows whose whole class has the decision."""
        return self._rows[self.membership == 1]

    @property
    def upper(self) -> Rows:
        """The upper approximation: the rows in whose class some row has the decision."""
        return self._rows[self.membership > 0]

    @property
    def boundary(self) -> Rows:
        """The boundary region: the rows that may or may not have the decision."""
        return np.setdiff1d(self.upper, self.lower)

    @property
    def size(self) -> int:
        """How many rows have the decision."""
        return int(self._inside.sum())

    @property
    def certain(self) -> int:
        """The size of `lower`."""
        return len(self.lower)

    @property
    def possible(self) -> int:
        """The size of `upper`."""
        return len(self.upper)

    @property
    def accuracy(self) -> float:
        """The accuracy of approximation: `certain` over `possible`."""
        return self.certain / self.possible if self.possible else 1.0

    @property
    def definability(self) -> str:
        """Whether some rows are certainly in it, and whether some are certainly out."""
        if self.certain == self.possible:
            return "definable"
        if self.possible < len(self._rows):
            return "roughly definable" if self.certain else "internally undefinable"
        return "externally undefinable" if self.certain else "totally undefinable"

    def __str__(self) -> str:
        counts = f"{self.size:,} rows, {self.certain:,} certain, {self.possible:,} possible"
        return f"{self.decision}: {counts}; {self.definability}"


@dataclass(frozen=True)
class Approximations(Result):
    """A rough set for each decision, by its value. `dependency` is the share of certain rows."""

    rows = "sets"
    sets: tuple[RoughSet, ...]
    classes: int
    dependency: float
    notes: tuple[str, ...]

    def __getitem__(self, decision: object) -> RoughSet:
        by_name = {one.decision: one for one in self.sets}
        return by_name[names.find("decision", str(decision), by_name)]

    def __str__(self) -> str:
        summary = f"{self.classes:,} classes; {self.dependency:.1%} of the rows are certain"
        return "\n".join([*self.notes, summary, *map(str, self.sets)])


def information_system(source: Minable, options: RoughSetOptions) -> MiningTable:
    """Code a source as rough sets see it: each cell is one value, even if it holds a set."""
    return mining_table(
        source,
        options.decision,
        attributes=options.attributes,
        bins=options.bins,
        members=False,
        blank=options.blank,
        **options.reading,
    )


@takes(RoughSetOptions)
def indiscernibility(source: Minable, options: RoughSetOptions) -> list[Rows]:
    """Return the classes of rows that agree on all attributes.

    Args:
        source: A DataFrame, a list of dicts, a file or a table.

    >>> [rows.tolist() for rows in indiscernibility([{"a": 1}, {"a": 2}, {"a": 1}])]
    [[0, 2], [1]]
    """
    table = information_system(source, options)
    blocks = _blocks(table)
    order = np.argsort(blocks, kind="stable")
    return np.split(table.rows[order], np.flatnonzero(np.diff(blocks[order])) + 1)


@takes(RoughSetOptions)
def approximations(source: Minable, options: RoughSetOptions) -> Approximations:
    """Return each decision's lower and upper approximation (Pawlak 1982).

    Args:
        source: A DataFrame, a list of dicts, a file or a table.

    >>> rows = [{"a": 1, "d": "leak"}, {"a": 2, "d": "leak"}, {"a": 2, "d": "dry"}]
    >>> leak = approximations(rows, "d")["leak"]
    >>> leak.lower.tolist(), leak.boundary.tolist(), leak.membership.tolist()
    ([0], [1, 2], [1.0, 0.5, 0.5])
    """
    table = information_system(source, options)
    require_decision(table, "approximations")
    blocks = _blocks(table)
    sets = tuple(
        RoughSet(state, table.rows, blocks, table.decisions == code)
        for code, state in enumerate(table.variables[-1].states)
    )
    certain = sum(one.certain for one in sets)
    return Approximations(sets, int(blocks.max()) + 1, certain / len(table), table.notes)


def _blocks(table: MiningTable) -> Rows:
    codes = table.codes[: table.coding.conditions]
    order, blocks = np.lexsort(codes), np.zeros(len(table), np.int64)
    blocks[order[1:]] = np.cumsum(np.diff(codes[:, order]).any(axis=0))
    return blocks
