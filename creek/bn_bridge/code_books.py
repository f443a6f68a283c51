"""Groups of rows that each have codes of their own, as sites or periods may.

Correspondence analysis (reciprocal averaging) puts rows that share no codes at different points of
its leading axes. A split along an axis is kept if it parts the codes of several variables.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from creek.core.arrays import Floats, Ints, Mask
from creek.warehouse.coded import UNKNOWN, CodedTable

SHARED = -1
"""The owner of a code that several code books use."""

_FEWEST_ROWS = 20
"""A smaller group has too few cases to show what its codes mean."""

_FEWEST_RECODED = 3
"""Two variables part the rows alike wherever one refines the other, as a model does its make."""

_SAME_VARIABLES = 0.8
"""A further code book recodes this share as many variables; a real kind of case parts fewer."""

_MOST_BOOKS = 8
"""Each two code books are aligned, so the work grows with the square of their number."""

_PURITY = 0.95
"""A code belongs to a group that has this share of its rows, which allows for a few strays."""

_OWN_CELLS = 0.5
"""A variable is recoded if more than this share of each side's cells hold that side's own codes."""

_AXES = 4
"""The axes that are tried. A real contrast among the cases may outweigh a few recoded variables."""

_AVERAGINGS = 25
"""Enough for the leading axes to settle, since a split only needs their rough direction."""


class CodeBooks(NamedTuple):
    """A partition of the rows by the codes that they use."""

    size: int
    of_row: Ints
    owners: dict[int, Ints]
    """For each recoded variable, the code book of each state, or `SHARED`."""


def find_code_books(table: CodedTable, variables: Sequence[int]) -> CodeBooks | None:
    """Return the code books that `variables` are written in, or `None` if there is just one."""
    of_row, size = np.zeros(len(table), np.int64), 1
    pending, recoded = [0], set[int]()
    while pending and size < _MOST_BOOKS:
        rows = np.flatnonzero(of_row == pending[0])
        side, parted = _best_split(table.take(rows), variables)
        if len(parted) < max(_FEWEST_RECODED, _SAME_VARIABLES * len(recoded)):
            pending.pop(0)
            continue
        of_row[rows[side]] = size
        pending.append(size)
        recoded.update(parted)
        size += 1
    if size == 1:
        return None
    owners = {v: _owners(_counts(table, v, of_row, size)) for v in sorted(recoded)}
    return CodeBooks(size, of_row, owners)


def _best_split(table: CodedTable, variables: Sequence[int]) -> tuple[Mask, list[int]]:
    """Return one side of the split that parts the most variables' codes, and those variables."""
    best: tuple[Mask, list[int]] = np.zeros(len(table), np.bool_), []
    if len(table) < 2 * _FEWEST_ROWS or len(variables) < _FEWEST_RECODED:
        return best
    for axis in _leading_axes(table, variables).T:
        side = _two_means(axis)
        parted = [v for v in variables if _is_recoded(_counts(table, v, side.astype(np.int64), 2))]
        if len(parted) > len(best[1]):
            best = side, parted
    return best


def _leading_axes(table: CodedTable, variables: Sequence[int]) -> Floats:
    """Return the rows' scores on the leading axes of a multiple correspondence analysis."""
    from scipy.sparse import csr_array

    chosen = table.select(variables)
    positions, rows = np.nonzero(chosen.codes != UNKNOWN)
    states = (np.cumsum(chosen.sizes) - chosen.sizes)[positions] + chosen.codes[positions, rows]
    holds = csr_array((np.ones(len(rows)), (rows, states)), (len(table), chosen.sizes.sum()))
    per_row, per_state = (np.maximum(holds.sum(axis=axis), 1)[:, None] for axis in (1, 0))
    scores = holds @ np.random.default_rng(0).normal(size=(len(per_state), _AXES))
    for _ in range(_AVERAGINGS):
        scores = holds @ (holds.T @ scores / per_state) / per_row
        scores = np.linalg.qr(scores - scores.mean(axis=0))[0]
    return scores


def _two_means(scores: Floats) -> Mask:
    """Return the upper side of the cut with most variance between its sides (Otsu's method)."""
    ordered = np.sort(scores)
    below = np.arange(_FEWEST_ROWS, len(scores) - _FEWEST_ROWS + 1)
    between = np.cumsum(ordered - ordered.mean())[below - 1] ** 2 / (below * (len(scores) - below))
    side: Mask = scores >= ordered[below[between.argmax()]]
    return side


def _counts(table: CodedTable, variable: int, groups: Ints, size: int) -> Floats:
    """Count the rows by state and group. "Not applicable" is no code, and is left out."""
    codes = table.codes[variable].astype(np.int64)
    coded = (codes != UNKNOWN) & (codes != table.variables[variable].not_applicable)
    counts = np.bincount(codes[coded] * size + groups[coded], None, table.sizes[variable] * size)
    return counts.reshape(-1, size).astype(np.float64)


def _owners(counts: Floats) -> Ints:
    """Return the group that each state belongs to, judged by its share of each group's cells."""
    shares = counts / np.maximum(counts.sum(axis=0), 1)
    pure = shares.max(axis=1) > _PURITY * shares.sum(axis=1)
    return np.where(pure, shares.argmax(axis=1), SHARED)


def _is_recoded(counts: Floats) -> bool:
    """Return whether both sides mostly use their own codes.

    A code that is used once shows nothing.
    """
    owners, repeated = _owners(counts), counts.sum(axis=1) >= _FEWEST_ROWS / 4
    own = np.array([counts[repeated & (owners == side), side].sum() for side in (0, 1)])
    return bool((own > _OWN_CELLS * counts.sum(axis=0)).all())
