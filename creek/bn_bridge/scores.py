"""Scores of a structure, family by family. All are logarithms, and higher is better."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from creek.bn_bridge.graph import Parents
from creek.core import names
from creek.core.arrays import Floats, Ints
from creek.core.compiled import kernel
from creek.core.errors import CreekError
from creek.warehouse.coded import UNKNOWN, CodedTable
from creek.warehouse.counts import cells_of_rows, count

# The formulas, as numbers that compiled code can branch on.
_PENALISED = 0
_BDEU = 1
_K2 = 2

SCORES = ("sparse", "bic", "aic", "mdl", "bdeu", "k2")
"""`sparse` is AIC with a price on each arc, so it finds weak effects in large families too."""

BDEU_ROWS = 10.0
"""BDeu's equivalent sample size."""

# Neighbouring rows are tallied apart, so that an addition need not wait for the one before it.
_LANES = 4
_N_LOG_N = np.arange(4096) * np.log(np.arange(4096).clip(1))
"""n log n for small counts, which are most of them."""


class Scorer:
    """Scores families on one table. A family is scored on the rows that know all its variables.

    Scores on different rows cannot be compared, so searches use the *gain*: the score with the
    parents, less the score without them on the same rows.
    """

    def __init__(self, table: CodedTable, score: str = "bic") -> None:
        for variable in table.variables:
            if not variable.states:
                raise CreekError(f'"{variable.name}" has no states. Leave it out.')
        self.table, self.name = table, names.find("score", score, SCORES)
        precision = math.log(max(len(table), 2)) / 2
        naming = math.log(max(len(table.variables), 1))
        self.cost = 1.0 if self.name in ("aic", "sparse") else precision
        """What a free parameter costs; for the Bayesian scores, in the limit of many rows."""
        self.arc_cost = {"mdl": naming, "sparse": naming + precision}.get(self.name, 0.0)
        self._formula = {"bdeu": _BDEU, "k2": _K2}.get(self.name, _PENALISED), self.cost
        self._codes = np.ascontiguousarray(table.codes)
        self._rows_by_state = _rows_by_state(table)

    def score(self, child: int, parents: Sequence[int]) -> float:
        """Return the score of one family."""
        return _score(self._counts(child, parents), *self._formula) - self.arc_cost * len(parents)

    def gain(self, child: int, parents: Sequence[int]) -> float:
        """Return what `parents` add to the score of `child`."""
        return _gain(self._counts(child, parents), 1, *self._formula) - self.arc_cost * len(parents)

    def gains(self, child: int, parents: Sequence[int], candidates: Ints) -> Floats:
        """Return the gain of `parents` together with each one of `candidates`."""
        return self._extend(child, parents, candidates, False) - self.arc_cost * (len(parents) + 1)

    def increments(self, child: int, parents: Sequence[int], candidates: Ints) -> Floats:
        """Return what each one of `candidates` adds to `parents`, on the rows that know it."""
        return self._extend(child, parents, candidates, True) - self.arc_cost

    def price(self, parents: Parents) -> float:
        """Return what a structure's parameters and arcs cost."""
        sizes = self.table.sizes.tolist()
        return sum(
            self.cost * (size - 1) * math.prod(sizes[v] for v in some) + self.arc_cost * len(some)
            for size, some in zip(sizes, parents, strict=True)
        )

    def _extend(self, child: int, parents: Sequence[int], candidates: Ints, over: bool) -> Floats:
        """Return each candidate's gain, `over` the family as it is or else over the child alone."""
        sizes = self.table.sizes
        cells, width = cells_of_rows(self._codes, sizes, np.array((*parents, child), np.int64))
        states = int(sizes[child])
        kept = width // states if over else 1
        return _gains(
            cells, width, states, kept, candidates, sizes, *self._rows_by_state, *self._formula
        )

    def _counts(self, child: int, parents: Sequence[int]) -> Floats:
        return count(self.table, (*parents, child)).reshape(-1, self.table.sizes[child])


def structure_score(table: CodedTable, parents: Parents, score: str = "bic") -> float:
    """Return the score of a whole structure."""
    scorer = Scorer(table, score)
    return sum(scorer.score(child, its_parents) for child, its_parents in enumerate(parents))


def _rows_by_state(table: CodedTable) -> tuple[NDArray[np.uint32], Ints, Ints, Ints]:
    """Index the rows by state. A variable's commonest state is counted by subtraction.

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
    kept: int,
    candidates: Ints,
    sizes: Ints,
    rows: NDArray[np.uint32],
    starts: Ints,
    zero: Ints,
    commonest: Ints,
    kind: int,
    cost: float,
) -> Floats:
    """Return each candidate's gain. `cells` holds each row's cell among the family's `width`."""
    gains, tally = np.zeros(len(candidates)), np.zeros((width + 1) * _LANES, np.int64)
    everyone, rest = np.zeros(width), np.zeros(width)

    def take(cell: int) -> int:
        total = 0
        for lane in range(_LANES):
            total += tally[cell * _LANES + lane]
            tally[cell * _LANES + lane] = 0
        return total

    for row in range(len(cells)):
        cells[row] = cells[row] * _LANES + row % _LANES
        tally[cells[row]] += 1
    for cell in range(width):
        everyone[cell] = take(cell)
    for place, candidate in enumerate(candidates):
        counts = np.zeros(sizes[candidate] * width)
        for cell in range(width):
            rest[cell] = everyone[cell]
        for state in range(UNKNOWN, sizes[candidate]):
            start, stop = starts[zero[candidate] + state], starts[zero[candidate] + state + 1]
            for entry in range(np.uint64(start), np.uint64(stop)):
                tally[cells[rows[entry]]] += 1
            if stop == start:
                continue
            for cell in range(width):
                found = take(cell)
                rest[cell] -= found
                if state != UNKNOWN:
                    counts[state * width + cell] = found
        if commonest[candidate] != UNKNOWN:
            for cell in range(width):
                counts[commonest[candidate] * width + cell] = rest[cell]
        gains[place] = _gain(counts.reshape(-1, states), kept, kind, cost)
    return gains


@kernel
def _gain(counts: Floats, kept: int, kind: int, cost: float) -> float:
    """Return the score, less that with only the last parents, which have `kept` combinations."""
    fewer = np.zeros((kept, counts.shape[1]))
    for first in range(0, counts.shape[0], kept):
        for given in range(kept):
            for state in range(counts.shape[1]):
                fewer[given, state] += counts[first + given, state]
    return _score(counts, kind, cost) - _score(fewer, kind, cost)


@kernel
def _score(counts: Floats, kind: int, cost: float) -> float:
    """Return a family's score. `counts` has a row for each combination of the parents' states."""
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
    if kind == _PENALISED:
        return _N_LOG_N[int(count)] if count < len(_N_LOG_N) else count * math.log(count)
    return math.lgamma(count + pseudo) - math.lgamma(pseudo) if count else 0.0
