"""The scan: for every case, a cheap ceiling that its match on the findings cannot exceed.

Most terms are tent-shaped over a column's grades: 1 at the stated value, and beside it a slope for
a number or a low floor for a symbol. That is arithmetic on small integers, which a processor does
for many cases at a stroke. Any other term is matched exactly.
"""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from creek.arrays import Ints
from creek.cases.retrieve.closeness import NEAR, REACH, Peak
from creek.cases.retrieve.likeness import NETWORK_SHARE
from creek.cases.retrieve.matching import Matcher
from creek.cases.retrieve.matrix import GRADES, Matrix
from creek.cases.retrieve.terms import Term
from creek.compiled import kernel

Ceilings = NDArray[np.uint16]

WHOLE = 40_000
"""A match of 1, in a ceiling's units. Rounding adds up to 1 a term, for which there is room."""

_TOP = round(GRADES * REACH / NEAR)
"""The height of a number's tent, on the scale on which closeness falls by 1 a grade."""

_SHOULDER = math.ceil(_TOP * NEAR) + 1
"""Where its slope starts. Numbers may be almost a grade closer than their grades are."""

_NO_TENT = (-1, 0, 0, 0, 0.0)


def ceilings(matcher: Matcher) -> Ceilings:
    """By query and case. Each is at least 1, so that 0 can stand for a case that is left out."""
    terms, grades = matcher.terms, matcher.matrix.grades
    tents = np.array([_tent(matcher.matrix, term) for term in terms.distinct] + [_NO_TENT])
    tented = tents[terms.picks, 0] >= 0
    picks, queries, tops = terms.picks[tented], terms.queries[tented], terms.weights[tented] * WHOLE
    floors = tops * tents[picks, -1]
    bounds = np.empty((terms.size, grades.shape[1]), np.uint16)
    bounds[:] = (2 + np.bincount(queries, floors, terms.size)).astype(np.uint16)[:, None]
    rises = np.ceil(tops - floors).astype(np.uint16)
    _add_tents(grades, tents.astype(np.int64), queries, picks, rises, bounds)
    for query in set(terms.queries[~tented].tolist()):
        sums, complete = matcher.everywhere(query, entries := ~tented & (terms.queries == query))
        sums[complete] = terms.weights[entries].sum()
        bounds[query] += np.ceil(sums * WHOLE).astype(np.uint16)
    return bounds


def _tent(matrix: Matrix, term: Term) -> tuple[int, int, int, int, float]:
    """Its line; the first and last grade of its top; whether it slopes; and its floor."""
    if term.own is None or term.others:
        return _NO_TENT
    line, table = matrix.line(term.own.attribute), term.own.table
    if isinstance(table, Peak):
        return line, int(table.low * GRADES), int(table.high * GRADES), True, 0
    grade, floor = term.summit
    if term.own.column.is_numeric or floor > NETWORK_SHARE:
        return _NO_TENT
    return line, grade % 2**8, grade % 2**8, False, floor


@kernel
def _add_tents(
    grades: NDArray[np.uint8],
    tents: Ints,
    queries: Ints,
    picks: Ints,
    rises: NDArray[np.uint16],
    bounds: Ceilings,
) -> None:
    """The casts keep each step as narrow as it can be, and so the vectors as full."""
    u8, u16 = np.uint8, np.uint16
    for entry in range(len(queries)):
        tent, rise, totals = picks[entry], rises[entry], bounds[queries[entry]]
        column, first, last = grades[tents[tent, 0]], u8(tents[tent, 1]), u8(tents[tent, 2])
        if tents[tent, 3]:
            slope = u16(rise // _TOP + 1)
            for row in range(len(totals)):
                apart = u8(u8(max(column[row], last) - last) | u8(first - min(column[row], first)))
                height = u8(u8(_SHOULDER) - min(apart, u8(_SHOULDER))) if apart else u8(_TOP)
                totals[row] += min(u16(u16(height) * slope), rise)
        else:
            for row in range(len(totals)):
                totals[row] += rise if column[row] == first else u16(0)
