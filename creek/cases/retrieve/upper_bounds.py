"""The scan: a cheap upper bound on every case's match with the findings.

Most terms are tent-shaped over a column's grades: 1 at the stated value, and beside it a slope for
a number or a low floor for a symbol. That is arithmetic on bytes, which a processor does for many
cases at once.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from creek.cases.model.attributes import Attribute
from creek.cases.retrieve.local_similarity import WEAK, LocalSimilarity
from creek.cases.retrieve.numeric_similarity import NEAR, NO_POSITION, REACH, Peak
from creek.cases.retrieve.signals.base import ONE, Bounds
from creek.cases.retrieve.terms import Term, Terms
from creek.core.arrays import Floats, Ints, Mask
from creek.core.compiled import kernel
from creek.warehouse.column import FIRST_CODE

_GRADES = 160
"""A number's grade is its position in so many steps to the unit."""

_NO_GRADE = 255
"""The grade of a cell without a number."""

_TENT_HEIGHT = round(_GRADES * REACH / NEAR)
"""The height of a number's tent, on the scale on which closeness falls by 1 a grade."""

_SHOULDER = math.ceil(_TENT_HEIGHT * NEAR) + 1
"""Where its slope starts. Two numbers may be almost a grade closer than their grades are."""

_LAST_GRADE = _NO_GRADE - _SHOULDER
"""The numbers of the tails share the first and the last grade, which only loosens their bounds."""


class CodeMatrix:
    """The cases' codes, a line for each attribute, as compiled loops need them.

    A line is filled when it is first asked for; until then it takes no memory.
    """

    def __init__(self, local: LocalSimilarity) -> None:
        snapshot, self._local = local.snapshot, local
        attributes = [a for a in (*snapshot.schema.matched, snapshot.schema.diagnosis) if a]
        widths = [len(snapshot.column(attribute).values) + FIRST_CODE for attribute in attributes]
        shape = len(attributes), len(snapshot.cases)
        self._lines = {attribute.id: line for line, attribute in enumerate(attributes)}
        self._filled: dict[str, int] = {}
        self.codes = np.empty(shape, np.uint16 if max(widths, default=0) <= 2**16 else np.uint32)
        self.grades = np.empty(shape, np.uint8)
        """A byte for each cell: a number's grade, or else the last byte of the code."""
        self.positions = np.empty(sum(widths))
        """For the columns of numbers, by code. A line's start at its `position_starts`."""
        self.position_starts: list[int] = np.cumsum([0, *widths]).tolist()

    def line(self, attribute: Attribute) -> int:
        """Return where an attribute's column lies."""
        if attribute.id not in self._filled:
            line, column = self._lines[attribute.id], self._local.snapshot.column(attribute)
            # Two threads may fill a line at once, so nothing but final values goes into it.
            self.codes[line] = grades = column.codes
            if column.is_numeric:
                positions = self._local.scale(attribute.id).positions
                self.positions[slice(*self.position_starts[line : line + 2])] = positions
                by_code = np.where(positions == NO_POSITION, _NO_GRADE, _grade(positions))
                grades = by_code.astype(np.uint8)[column.codes]
            self.grades[line] = grades
            self._filled[attribute.id] = line
        return self._filled[attribute.id]


def _grade(position: Floats | float) -> Any:
    """Return a position's grade. The median's position, a half, has the middle grade."""
    grade = (position - 0.5) * _GRADES + _LAST_GRADE / 2
    return np.minimum(np.maximum(grade, 0), _LAST_GRADE).astype(np.uint8)


class _Tent(NamedTuple):
    """A term's shape over the grades of one line of the matrix."""

    line: int
    first: int
    last: int
    slopes: bool
    floor: float


_NO_TENT = _Tent(-1, 0, 0, False, 0.0)


def tent_bounds(matrix: CodeMatrix, terms: Terms) -> tuple[Bounds, Mask]:
    """Bound the sum of the tent-shaped terms, and tell which entries of `terms` those are.

    Every bound is at least 1, so that 0 can mark a case that is left out.
    """
    tents = np.array([*(_tent(matrix, term) for term in terms.distinct), _NO_TENT])
    lines, firsts, lasts, slopes, floors = tents[terms.picks].T
    tented = lines != _NO_TENT.line
    queries, tops = terms.queries[tented], terms.weights[tented] * ONE
    floors = tops * floors[tented]
    bounds = np.empty((terms.stated.size, matrix.grades.shape[1]), np.uint16)
    bounds[:] = (2 + np.bincount(queries, floors, len(bounds))).astype(np.uint16)[:, None]
    lines, firsts, lasts, slopes = (a[tented].astype(int) for a in (lines, firsts, lasts, slopes))
    rises = np.ceil(tops - floors).astype(np.uint16)
    _add_tents(matrix.grades, queries, lines, firsts, lasts, slopes, rises, bounds)
    return bounds, tented


def _tent(matrix: CodeMatrix, term: Term) -> _Tent:
    if term.own is None or term.others:
        return _NO_TENT
    line, table = matrix.line(term.own.attribute), term.own.table
    if isinstance(table, Peak):
        return _Tent(line, int(_grade(table.low)), int(_grade(table.high)), True, 0)
    code, floor = term.best_code
    if term.own.column.is_numeric or floor > WEAK:
        return _NO_TENT
    return _Tent(line, code % 2**8, code % 2**8, False, floor)


@kernel
def _add_tents(
    grades: NDArray[np.uint8],
    queries: Ints,
    lines: Ints,
    firsts: Ints,
    lasts: Ints,
    slopes: Ints,
    rises: NDArray[np.uint16],
    bounds: Bounds,
) -> None:
    """The casts keep each step as narrow as it can be, and so the vectors as full."""
    u8, u16 = np.uint8, np.uint16
    for entry in range(len(queries)):
        column, totals = grades[lines[entry]], bounds[queries[entry]]
        first, last, rise = u8(firsts[entry]), u8(lasts[entry]), rises[entry]
        if slopes[entry]:
            slope = u16(rise // _TENT_HEIGHT + 1)
            for row in range(len(totals)):
                above = u8(max(column[row], last) - last)
                below = u8(first - min(column[row], first))
                apart = u8(above | below)
                on_slope = u8(u8(_SHOULDER) - min(apart, u8(_SHOULDER)))
                height = on_slope if apart else u8(_TENT_HEIGHT)
                totals[row] += min(u16(u16(height) * slope), rise)
        else:
            for row in range(len(totals)):
                totals[row] += rise if column[row] == first else u16(0)
