"""Scores of a structure, family by family. All are logarithms, and higher is better."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from creek import names
from creek.bn_bridge.graph import Parents
from creek.bn_bridge.junction import Floats, Ints
from creek.compiled import kernel
from creek.warehouse.coded import UNKNOWN, CodedTable
from creek.warehouse.counts import cells_of_rows, count

_PENALISED, _BDEU, _K2 = range(3)
SCORES = {"bic": _PENALISED, "aic": _PENALISED, "mdl": _PENALISED, "bdeu": _BDEU, "k2": _K2}

BDEU_ROWS = 10.0
"""BDeu's equivalent sample size."""


class Scorer:
    """Scores families on one table. A family is scored on the rows that know all its variables.

    Scores on different rows cannot be compared, so searches use the *gain*: the score with the
    parents, less the score without them on the same rows.
    """

    def __init__(self, table: CodedTable, score: str = "bic") -> None:
        self.table, self.name = table, names.find("score", score, SCORES)
        self.cost = 1.0 if self.name == "aic" else math.log(max(len(table), 2)) / 2
        """What a free parameter costs; for the Bayesian scores, in the limit of many rows."""
        self._formula = SCORES[self.name], self.cost
        self._codes = np.ascontiguousarray(table.codes)
        self._rows_by_state = _rows_by_state(table)

    def score(self, child: int, parents: Sequence[int]) -> float:
        """The score of one family."""
        return _score(self._counts(child, parents), *self._formula)

    def gain(self, child: int, parents: Sequence[int]) -> float:
        """What `parents` add to the score of `child`."""
        return _gain(self._counts(child, parents), *self._formula)

    def gains(self, child: int, parents: Sequence[int], candidates: Ints) -> Floats:
        """The gain of `parents` together with each one of `candidates`."""
        sizes = self.table.sizes
        cells, width = cells_of_rows(self._codes, sizes, np.array((*parents, child), np.int64))
        return _gains(
            cells, width, sizes[child], candidates, sizes, *self._rows_by_state, *self._formula
        )

    def _counts(self, child: int, parents: Sequence[int]) -> Floats:
        return count(self.table, (*parents, child)).reshape(-1, self.table.sizes[child])


def structure_score(table: CodedTable, parents: Parents, score: str = "bic") -> float:
    """The score of a whole structure."""
    scorer = Scorer(table, score)
    return sum(scorer.score(child, its_parents) for child, its_parents in enumerate(parents))


def _rows_by_state(table: CodedTable) -> tuple[NDArray[np.uint32], Ints, Ints, Ints]:
    """The rows of each state, but for a variable's commonest, which is counted by subtraction.

    State `s` of `v`, from `UNKNOWN` up, has `rows[starts[i]:starts[i + 1]]`, at `i = zero[v] + s`.
    """
    rows, lengths, commonest = [np.empty(0, np.uint32)], [np.zeros(1, np.int64)], []
    for column, size in zip(table.codes, table.sizes, strict=True):
        frequencies = np.bincount(column - UNKNOWN, minlength=size + 1)
        commonest.append(frequencies.argmax() + UNKNOWN)
        frequencies[frequencies.argmax()] = 0
        rest = np.flatnonzero(column != commonest[-1])
        rows.append(rest[np.argsort(column[rest], kind="stable")].astype(np.uint32))
        lengths.append(frequencies)
    zero = np.cumsum(table.sizes + 1) - table.sizes
    return np.concatenate(rows), np.concatenate(lengths).cumsum(), zero, np.array(commonest)


@kernel
def _gains(
    cells: NDArray[np.uint32],
    width: int,
    states: int,
    candidates: Ints,
    sizes: Ints,
    rows: NDArray[np.uint32],
    starts: Ints,
    zero: Ints,
    commonest: Ints,
    kind: int,
    cost: float,
) -> Floats:
    """`cells` holds each row's cell among the `width` of the family so far."""
    gains = np.zeros(len(candidates))
    everyone, tally, rest = (
        np.zeros(width + 1, np.int64),
        np.zeros(width + 1, np.int64),
        np.zeros(width),
    )
    for cell in cells:
        everyone[cell] += 1
    for place, candidate in enumerate(candidates):
        counts = np.zeros(sizes[candidate] * width)
        for cell in range(width):
            rest[cell] = everyone[cell]
        for state in range(UNKNOWN, sizes[candidate]):
            at = zero[candidate] + state
            for entry in range(np.uint64(starts[at]), np.uint64(starts[at + 1])):
                tally[cells[rows[entry]]] += 1
            for cell in range(width):
                if state != UNKNOWN:
                    counts[state * width + cell] = tally[cell]
                rest[cell] -= tally[cell]
                tally[cell] = 0
        for cell in range(width if commonest[candidate] != UNKNOWN else 0):
            counts[commonest[candidate] * width + cell] = rest[cell]
        gains[place] = _gain(counts.reshape(-1, states), kind, cost)
    return gains


@kernel
def _gain(counts: Floats, kind: int, cost: float) -> float:
    alone = np.zeros((1, counts.shape[1]))
    for given in range(counts.shape[0]):
        for state in range(counts.shape[1]):
            alone[0, state] += counts[given, state]
    return _score(counts, kind, cost) - _score(alone, kind, cost)


@kernel
def _score(counts: Floats, kind: int, cost: float) -> float:
    """`counts` has a row for each combination of the parents' states."""
    combinations, states = counts.shape
    pseudo = BDEU_ROWS / counts.size if kind == _BDEU else 1.0
    score = -cost * combinations * (states - 1) if kind == _PENALISED else 0.0
    for given in range(combinations):
        total = 0.0
        for state in range(states):
            total += counts[given, state]
            score += _term(counts[given, state], kind, pseudo)
        score -= _term(total, kind, pseudo * states)
    return score


@kernel
def _term(count: float, kind: int, pseudo: float) -> float:
    if count == 0:
        return 0.0
    if kind == _PENALISED:
        return count * math.log(count)
    return math.lgamma(count + pseudo) - math.lgamma(pseudo)
