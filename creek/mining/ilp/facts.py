"""Ground facts as integer codes, with an index for each way in which they are looked up."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from creek.core.arrays import Floats, Ints
from creek.core.errors import CreekError
from creek.mining.ilp.clauses import Atom, Constant
from creek.semnet.net import Net

Plain = Mapping[str, Iterable[Any]]
"""For each predicate, its tuples. A lone value is a tuple of one."""

CLASSES = "isa"
"""In a net's facts: a concept, and any class above it."""


@dataclass(frozen=True, eq=False)
class Index:
    """A predicate's tuples, grouped by some of their arguments."""

    levels: tuple[Ints, ...]
    order: Ints
    starts: Ints

    @classmethod
    def of(cls, columns: Sequence[Ints], size: int) -> Index:
        """Group `size` tuples by these columns of theirs."""
        groups, levels = np.zeros(size, np.int64), []
        for column in columns:
            level, groups = np.unique(groups << 32 | column, return_inverse=True)
            levels.append(level)
        starts = np.r_[0, np.bincount(groups, minlength=1).cumsum()]
        return cls(tuple(levels), np.argsort(groups, kind="stable"), starts)

    def find(self, columns: Sequence[Ints], size: int) -> tuple[Ints, Ints]:
        """Return where each of `size` keys' tuples start in `order`, and how many it has."""
        groups, found = np.zeros(size, np.int64), np.ones(size, np.bool_)
        if not len(self.order):
            return self.starts[groups], np.zeros(size, np.int64)
        for level, column in zip(self.levels, columns, strict=True):
            keys = groups << 32 | column
            if level is self.levels[0]:
                groups = self._first_groups.take(keys - level[0], mode="clip")
            else:
                groups = np.minimum(np.searchsorted(level, keys), len(level) - 1)
            found &= level[groups] == keys
        return self.starts[groups], (self.starts[groups + 1] - self.starts[groups]) * found

    @cached_property
    def _first_groups(self) -> Ints:
        """The first level's group for each code. A look-up is quicker than a binary search."""
        level = self.levels[0]
        return np.searchsorted(level, np.arange(level[0], level[-1] + 1))

    @property
    def determinate(self) -> bool:
        """Whether a key has one tuple at most."""
        return len(self.starts) - 1 >= len(self.order)


@dataclass(eq=False)
class Facts:
    """Ground facts. Each predicate has `tuples[argument, tuple]`, as positions in `constants`."""

    tuples: dict[str, Ints] = field(default_factory=dict)
    constants: list[Constant] = field(default_factory=list)
    codes: dict[Constant, int] = field(default_factory=dict)
    _numbers: Floats = field(default_factory=lambda: np.empty(0))
    _indexes: dict[str, dict[tuple[int, ...], Index]] = field(default_factory=dict)

    def coded(self, constants: Iterable[Constant]) -> Ints:
        """Return the code of each constant, which may be a new one."""
        constants = list(constants)
        for constant in constants:
            if self.codes.setdefault(constant, len(self.constants)) == len(self.constants):
                self.constants.append(constant)
        return np.array([self.codes[constant] for constant in constants], np.int64)

    def coded_tuples(self, predicate: str, given: Iterable[Any]) -> Ints:
        """Return a user's tuples, each once. One with an unknown part states nothing."""
        rows = [tuple(row) if isinstance(row, tuple | list) else (row,) for row in given]
        if len(arities := {*map(len, rows)}) > 1 or 0 in arities:
            lengths = " and ".join(map(str, sorted(arities)))
            raise CreekError(f"{predicate} has tuples of {lengths} values. Give all one length.")
        known = {tuple(map(_constant, row)) for row in rows if all(map(_is_known, row))}
        flat = (constant for row in sorted(known, key=str) for constant in row)
        return self.coded(flat).reshape(-1, max(arities, default=1)).T

    def state(self, predicate: str, tuples: Ints) -> None:
        """Make these all that is true of a predicate."""
        self.tuples[predicate], self._indexes[predicate] = tuples, {}

    def add(self, plain: Plain) -> Facts:
        """State a user's facts too."""
        for predicate, given in plain.items():
            # A name of signs alone could be a comparison, or a directive once it is exported.
            if predicate in self.tuples or not any(map(str.isalnum, predicate)):
                raise CreekError(f'the predicate "{predicate}" is taken. Give it another name.')
            self.state(predicate, self.coded_tuples(predicate, given))
        return self

    def copy(self) -> Facts:
        """Return a copy to state more in. It shares the constants, which only ever grow."""
        return Facts({**self.tuples}, self.constants, self.codes, self._numbers, {**self._indexes})

    def index(self, predicate: str, positions: tuple[int, ...]) -> Index:
        """Return an index of a predicate's tuples by these arguments."""
        indexes, tuples = self._indexes[predicate], self.tuples[predicate]
        if positions not in indexes:
            indexes[positions] = Index.of([tuples[at] for at in positions], tuples.shape[1])
        return indexes[positions]

    @property
    def numbers(self) -> Floats:
        """The number that each code stands for; NaN for a symbol."""
        if len(self._numbers) != len(self.constants):
            self._numbers = np.array([np.nan if isinstance(c, str) else c for c in self.constants])
        return self._numbers

    def atoms(self, predicate: str) -> Iterator[Atom]:
        """Yield a predicate's facts, spelt out."""
        for row in self.tuples[predicate].T.tolist():
            yield Atom(predicate, tuple(self.constants[code] for code in row))


def plain_facts(source: Plain | Net) -> Plain:
    """Return a net as facts: `isa`, and each type of relation in use. Facts stay as they are.

    >>> plain_facts(Net.of([("rust", "causes", "leak", 0.8)]))
    {'causes': [('rust', 'leak')]}
    """
    if not isinstance(source, Net):
        return source
    found: dict[str, list[tuple[str, str]]] = {}
    above = ((one, CLASSES, class_) for one in source.concepts for class_ in source.ancestors(one))
    for subject, type_, object_ in sorted([*source.relations, *above]):
        pair = source.name(subject), source.name(object_)
        symmetric = type_ in source.types and source.types[type_].inverse == type_
        found.setdefault(type_, []).extend([pair, pair[::-1]] if symmetric else [pair])
    return found


def _is_known(value: Any) -> bool:
    return value is not None and (not isinstance(value, numbers.Real) or np.isfinite(float(value)))


def _constant(value: Any) -> Constant:
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    # A long id would lose its last digits as a float.
    return float(value) if is_number and float(value) == value else str(value)
