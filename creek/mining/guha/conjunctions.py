"""Conjunctions of bit strings, a length at a time: which are worth counting, and their counts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from creek.core import progress, workers
from creek.core.arrays import Ints
from creek.core.compiled import kernel
from creek.core.errors import LimitError
from creek.core.messages import Phrase
from creek.mining.options import MAX_RESULTS
from creek.warehouse import bits
from creek.warehouse.bits import Words

Conjunctions = NDArray[np.int32]
"""A row of ascending literal numbers for each. Rows are sorted, so neighbours share a prefix."""

Counts = Ints

MAX_BITS = 2**33
"""The most bits in one matrix of bit strings: a gigabyte."""

_FRAGMENT_WORDS = 2**26
"""The words that one fragment reads, which takes some hundredths of a second."""
_FRAGMENT_COUNTS = 2**17
"""The counts that one fragment makes, which take a few megabytes."""


class Targets(NamedTuple):
    """The strings in which conjunctions are counted, with the span of words that each occupies."""

    words: Words
    spans: Counts

    @classmethod
    def of(cls, strings: Sequence[int], rows: int) -> Targets:
        """Pack bit strings as targets.

        Where `count` is given a least count, the first string must contain the others.
        """
        spans = [((s & -s).bit_length() - bool(s), s.bit_length() + 63) for s in strings]
        return cls(bits.words(list(strings), rows), np.array(spans) // 64)

    @property
    def fragment_size(self) -> int:
        """How many conjunctions make one piece of work."""
        words = int(np.diff(self.spans).sum())
        return max(min(_FRAGMENT_WORDS // words, _FRAGMENT_COUNTS // len(self.words)), 1)


def count(
    strings: Words, conjunctions: Conjunctions, within: Words, targets: Targets, least: int = 0
) -> Counts:
    """Count the rows of `within` that each conjunction shares with each target.

    Where the first target's count is below `least`, the others are left at zero.
    """
    counts = np.zeros((len(conjunctions), len(targets.words)), np.int64)
    _count(strings, conjunctions, within, targets.words, targets.spans, least, counts)
    return counts


def singles(literals: NDArray[Any]) -> Conjunctions:
    """Return a conjunction of length one for each of these literals."""
    return literals.astype(np.int32)[:, None]


class Extensions:
    """The conjunctions that are one literal longer: each joins two that share all but their last.

    `variables` has each literal's variable; no conjunction takes two literals of one.

    >>> longer = Extensions(singles(np.arange(3)), variables=np.array([0, 0, 1]))
    >>> [fragment.tolist() for fragment in longer.fragments(10)]
    [[[0, 2], [1, 2]]]
    """

    def __init__(self, frequent: Conjunctions, variables: Counts) -> None:
        new_prefix = np.diff(frequent[:, :-1], axis=0, prepend=-1).any(axis=1)
        new_variable = np.diff(variables[frequent[:, -1]], prepend=-1) != 0
        family, block = np.cumsum(new_prefix), np.cumsum(new_prefix | new_variable)
        self._frequent = frequent
        self._ends: Counts = np.searchsorted(family, family, side="right")
        self._totals: Counts = np.cumsum(self._ends - np.searchsorted(block, block, side="right"))

    def __len__(self) -> int:
        return int(self._totals[-1]) if len(self._totals) else 0

    def fragments(self, size: int) -> Iterator[Conjunctions]:
        """Yield the longer conjunctions in order, `size` at a time."""
        for start in range(0, len(self), size):
            numbers = np.arange(start, min(start + size, len(self)))
            first = np.searchsorted(self._totals, numbers, side="right")
            second = self._ends[first] - (self._totals[first] - numbers)
            yield np.column_stack([self._frequent[first], self._frequent[second, -1]])


class Level(NamedTuple):
    """The frequent conjunctions of one length."""

    conjunctions: Conjunctions
    counts: Counts


def frequent(
    strings: Words,
    variables: Counts,
    least: int,
    max_length: int,
    noun: str,
    remedy: Phrase,
    cluster: str | None = None,
) -> list[Level]:
    """Return the conjunctions of each length that hold in at least `least` rows (Apriori)."""
    counts, rows = bits.ones(strings), 64 * strings.shape[1]
    levels = [Level(singles(np.flatnonzero(counts >= least)), counts[counts >= least])]
    every, found = Targets.of([(1 << rows) - 1], rows), len(levels[0].counts)
    with workers.pool(_keep_frequent, (strings, every, least), cluster) as spread:
        while len(levels) < max_length and (longer := Extensions(levels[-1][0], variables)):
            parts, size = list[Level](), every.fragment_size
            task = f"counting sets of {len(levels) + 1}"
            for part in spread(longer.fragments(size)):
                progress.report(task, len(parts) * size, len(longer))
                parts.append(part)
                if (found := found + len(part.counts)) > MAX_RESULTS:
                    cause = f"refused: there are more than {MAX_RESULTS:,} {noun}s."
                    raise LimitError(cause, remedy)
            levels.append(Level(*map(np.concatenate, zip(*parts, strict=True))))
    return levels


def _keep_frequent(shared: tuple[Words, Targets, int], fragment: Conjunctions) -> Level:
    strings, every, least = shared
    counts = count(strings, fragment, every.words[0], every)[:, 0]
    return Level(fragment[counts >= least], counts[counts >= least])


@intrinsic  # type: ignore[untyped-decorator]
def _ones(context: Any, word: Any) -> Any:
    """Count a word's set bits with the processor's own instruction."""
    return word(word), lambda context, builder, signature, values: builder.ctpop(values[0])


@kernel
def _count(
    strings: Words,
    conjunctions: Conjunctions,
    within: Words,
    targets: Words,
    spans: Counts,
    least: int,
    counts: Counts,
) -> None:
    prefix, last = within.copy(), conjunctions.shape[1] - 1
    for i in range(len(conjunctions)):
        shared = i > 0
        for place in range(last):
            shared = shared and conjunctions[i, place] == conjunctions[i - 1, place]
        if not shared:
            prefix = within.copy()
            for place in range(last):
                string = strings[conjunctions[i, place]]
                for w in range(len(prefix)):
                    prefix[w] &= string[w]
        string = strings[conjunctions[i, last]]
        for t in range(len(targets)):
            total = np.uint64(0)
            # Unsigned, since an index that may be negative keeps the loop from being vectorised.
            for w in range(np.uint64(spans[t, 0]), np.uint64(spans[t, 1])):
                total += _ones(prefix[w] & string[w] & targets[t, w])
            counts[i, t] = total
            if counts[i, 0] < least:
                break
