"""What every signal is: its protocol, its explanation, and the fixed point of its bounds."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from creek.core.arrays import Floats, Ints
from creek.core.results import Result
from creek.semnet.paths import Path

Bounds = NDArray[np.uint16]
"""Upper bounds by query and case, or in one column for all of a query's cases.

They are 16-bit integers, so that a processor works on many cases with each instruction.
"""

ONE = 40_000
"""A score of 1 as a bound. The rest of the 16 bits is room for rounding up."""

PartKind = Literal[
    "matched",
    "similar",
    "path",
    "text",
    "diagnosis",
    "inferred",
    "different",
    "unknown",
    "unseen",
    "exact",
    "custom",
]


@dataclass(frozen=True)
class Part(Result):
    """What one attribute adds to a case's score, and why."""

    attribute: str
    contribution: float
    kind: PartKind
    reason: str
    stated: str = ""
    stored: str = ""
    paths: tuple[Path, ...] = ()

    def __str__(self) -> str:
        return f"+{self.contribution:.3f} {self.attribute}: {self.reason}"


class Bounded(Protocol):
    """A score from 0 to 1 of each case for each query of a batch, with a cheap upper bound."""

    def score(self, queries: Ints, rows: Ints) -> Floats:
        """Return the score of case `rows[i]` for query `queries[i]`."""

    def upper_bound(self) -> Bounds:
        """Return bounds that no score exceeds. The tighter they are, the quicker the search."""


class Signal(Bounded, Protocol):
    """One term of a case's score."""

    def explain(self, row: int, weight: float) -> Iterable[Part]:
        """Return parts that add up to `weight` times a case's score for the first query."""


def as_bounds(scores: Floats) -> Bounds:
    """Round scores up to bounds."""
    return (scores * ONE + 1).astype(np.uint16)


@dataclass(frozen=True, eq=False)
class Tabulated:
    """The scoring half of a signal that works out every case's score at once."""

    scores: Floats
    """By query and case."""

    def score(self, queries: Ints, rows: Ints) -> Floats:
        return self.scores[queries, rows]

    def upper_bound(self) -> Bounds:
        return as_bounds(self.scores)
