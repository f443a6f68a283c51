"""The pairs of objects that some attributes still fail to tell apart, without a matrix of them.

For a whole table they are held as blocks of indiscernible rows; for one object, as a bit string
of its rivals. Every search for reducts runs on either.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol, Self, TypeVar

import numpy as np

from creek.core import names, progress
from creek.core.arrays import Ints, Mask
from creek.core.compiled import kernel
from creek.mining.literals import Strings
from creek.mining.tables import MiningTable
from creek.warehouse import bits
from creek.warehouse.coded import Codes

PRESERVED = ("discernibility", "generalised", "positive")
_WITNESSES = 64
"""The most discernibility sets that one failed candidate gives the exhaustive search."""
_MANY_ROWS = 20_000
"""With more rows than this, a split is slow enough to report progress."""


class Subtable(NamedTuple):
    """A subset of the rows, as a mask and as a bit string."""

    mask: Mask
    string: int


class Pairs(Protocol):
    """Pairs of objects that are still to be told apart."""

    @property
    def count(self) -> int:
        """The number of pairs."""

    def split(self, attribute: int) -> Self:
        """Return the pairs that agree on one more attribute."""

    def counts(self) -> Sequence[int]:
        """Return `split(attribute).count` for every attribute."""

    def within(self, subtable: Subtable) -> Self:
        """Return the pairs that lie in a subtable."""

    def witnesses(self) -> Iterable[int]:
        """Yield the discernibility sets of a few pairs, each as a bit for each attribute."""


P = TypeVar("P", bound=Pairs)


def after(pairs: P, attributes: Iterable[int]) -> P:
    """Return the pairs that agree on all these attributes."""
    for attribute in attributes:
        pairs = pairs.split(attribute)
    return pairs


@dataclass(frozen=True, eq=False)
class Blocks:
    """Pairs, as blocks of rows that agree so far.

    Block `b` is `rows[starts[b]:starts[b + 1]]`, in the order of their labels.

    Two rows of a block are a pair if their labels differ. A block without a pair is dropped.
    """

    codes: Codes
    states: int
    labels: Ints
    rows: Ints
    starts: Ints

    @classmethod
    def of(cls, codes: Codes, labels: Ints) -> Blocks:
        """Return all pairs of rows whose labels differ. Unknown counts as one more state."""
        rows = np.argsort(labels, kind="stable")
        return cls(codes, int(codes.max()) + 2, labels, rows, np.array([0, len(rows)]))

    @cached_property
    def count(self) -> int:
        return _conflicts(np.zeros(len(self.labels), np.int16), *self._arrays)

    def split(self, attribute: int) -> Blocks:
        self._report()
        parts = _split(self.codes[attribute], *self._arrays)
        return Blocks(self.codes, self.states, self.labels, *parts)

    def counts(self) -> list[int]:
        self._report()
        return [_conflicts(column, *self._arrays) for column in self.codes]

    def within(self, subtable: Subtable) -> Blocks:
        kept = subtable.mask[self.rows]
        starts = np.concatenate([[0], np.cumsum(kept)])[self.starts]
        return Blocks(self.codes, self.states, self.labels, self.rows[kept], starts)

    def witnesses(self) -> Iterator[int]:
        first, last = self.rows[self.starts[:-1]], self.rows[self.starts[1:] - 1]
        return _fewest(self.codes[:, first] != self.codes[:, last])

    def _report(self) -> None:
        if len(self.rows) > _MANY_ROWS:
            progress.report("telling rows apart")

    @property
    def _arrays(self) -> tuple[int, Ints, Ints, Ints]:
        return self.states, self.labels, self.rows, self.starts


@dataclass(slots=True)
class Rivals:
    """The pairs of one object with the `rows` that it must be told from.

    `alike` has the rows that share each of its values.
    """

    codes: Codes
    row: int
    alike: list[int]
    rows: int

    @property
    def count(self) -> int:
        return self.rows.bit_count()

    def split(self, attribute: int) -> Rivals:
        return Rivals(self.codes, self.row, self.alike, self.rows & self.alike[attribute])

    def counts(self) -> list[int]:
        return [(self.rows & alike).bit_count() for alike in self.alike]

    def within(self, subtable: Subtable) -> Rivals:
        return Rivals(self.codes, self.row, self.alike, self.rows & subtable.string)

    def witnesses(self) -> Iterator[int]:
        rivals = self.codes[:, bits.mask(self.rows, self.codes.shape[1])]
        return _fewest(rivals != self.codes[:, [self.row]])


def _fewest(differences: Mask) -> Iterator[int]:
    """Yield the pairs that differ least, since they say the most."""
    closest = np.argsort(differences.sum(axis=0), kind="stable")[:_WITNESSES]
    return map(bits.string, differences.T[closest])


def table_pairs(table: MiningTable, preserve: str = PRESERVED[0]) -> Blocks:
    """Return the pairs that a reduct must tell apart.

    Rows that agree on every condition but not on the decision get one label between them: their
    own, their set of decisions, or one for all such rows, by what is to be preserved.
    """
    preserve = names.find("thing to preserve", preserve, PRESERVED)
    codes, decided = table.codes[: table.coding.conditions], table.coding.decided
    labels = table.decisions.astype(np.int64) if decided else np.arange(len(table))
    mixed = after(Blocks.of(codes, labels), range(len(codes)))
    marks = np.arange(len(mixed.starts) - 1)
    if decided and preserve == "positive":
        marks[:] = 0
    elif decided and preserve == "generalised" and len(marks):
        first: dict[frozenset[int], int] = {}
        blocks = np.split(labels[mixed.rows], mixed.starts[1:-1])
        marks[:] = [first.setdefault(frozenset(block.tolist()), len(first)) for block in blocks]
    labels[mixed.rows] = np.repeat(labels.max() + 1 + marks, np.diff(mixed.starts))
    return Blocks.of(codes, labels)


def rivals_of(pairs: Blocks, rows: Iterable[int]) -> Iterator[Rivals]:
    """Yield the pairs that each of these rows is part of."""
    strings = Strings(pairs.codes)
    for row in rows:
        alike = [strings[v, (code,)] for v, code in enumerate(pairs.codes[:, row].tolist())]
        yield Rivals(pairs.codes, row, alike, bits.string(pairs.labels != pairs.labels[row]))


@kernel
def _conflicts(column: Codes, states: int, labels: Ints, rows: Ints, starts: Ints) -> int:
    """Count the pairs that are left.

    Each row pairs with the rows of its state that came before its own label's run.

    A state's counts hold only in its `home` block, so nothing has to be cleared. Unsigned indices
    spare the check for negative ones.
    """
    seen, earlier = np.zeros(states, np.int64), np.zeros(states, np.int64)
    home, latest, pairs = np.full(states, -1), np.full(states, -1), 0
    for block in range(len(starts) - 1):
        for at in range(starts[block], starts[block + 1]):
            row = np.uint64(rows[np.uint64(at)])
            state, label = np.uint64(column[row] + 1), labels[row]
            is_met = home[state] == block
            before = seen[state] * is_met
            rivals = earlier[state] * is_met if latest[state] == label else before
            home[state], latest[state] = block, label
            seen[state], earlier[state] = before + 1, rivals
            pairs += rivals
    return pairs


@kernel
def _split(column: Codes, states: int, labels: Ints, rows: Ints, starts: Ints) -> tuple[Ints, Ints]:
    """Split each block by a stable counting sort, and keep the parts that have two labels."""
    size, place = np.zeros(states, np.int64), np.zeros(states, np.int64)
    first, last = np.zeros(states, np.int64), np.zeros(states, np.int64)
    new_rows, new_starts = np.empty(len(rows), np.int64), np.zeros(len(rows) // 2 + 1, np.int64)
    parts = 0
    for block in range(len(starts) - 1):
        for at in range(starts[block], starts[block + 1]):
            state, label = column[rows[at]] + 1, labels[rows[at]]
            first[state] = first[state] if size[state] else label
            last[state] = label
            size[state] += 1
        for at in range(starts[block], starts[block + 1]):
            state = column[rows[at]] + 1
            if first[state] != last[state]:
                if size[state]:
                    place[state] = new_starts[parts]
                    parts += 1
                    new_starts[parts] = place[state] + size[state]
                new_rows[place[state]] = rows[at]
                place[state] += 1
            size[state] = 0
    return new_rows[: new_starts[parts]], new_starts[: parts + 1]
