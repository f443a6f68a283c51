"""Target leakage: columns whose value, or whose being filled, all but names the diagnosis."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from creek.core import names
from creek.core.arrays import Mask
from creek.warehouse.column import FIRST_CODE, Column, spell
from creek.warehouse.screening.gates import MIN_EVIDENCE, Counts, Gate, Gatekeepers
from creek.warehouse.screening.reasons import reason

FEW_ROWS = 50
"""In fewer rows than this an honest finding may well be right every time."""

MIN_SHUT_SHARE = 0.15
"""A column leaks by being filled only if its blanks rule out this share of the rows."""
_SPELT_OUT = 0.85
"""A copy holds the diagnosis's own words in this share of its rows, slips allowed for."""
_FEWEST_ROWS_FOR_EXACT = 20
"""In a short table, even an exact copy needs so many rows to be told from chance."""
_MOST = 0.9
"""The share of the rows that counts as nearly all of them."""
_LEAST_COVERAGE = 0.5
"""A column is judged only if this share of the rows have a value that another row has."""
_ERROR_RATIO = 0.3
"""A suspect makes less than this share of the errors of guessing the commonest diagnosis."""
_BINARY_ERROR_RATIO = 0.1
"""Between two diagnoses an honest finding can be strong, so a copy must err this much less."""
_COPY_ACCURACY = 0.88
"""A symbol that picks among many diagnoses this accurately is a copy of them."""
_NUMBER_COPY_ACCURACY = 0.93
"""A measurement can honestly separate several diagnoses, so more is asked of a number."""
_GROUPING_ACCURACY = 0.99
"""A column that the diagnosis determines this accurately is a grouping of the diagnoses."""
_ALMOST_EXACT = 0.997
"""Above this accuracy, the errors are too few to test for how they fall."""
_SCATTER_DEVIATIONS = 5
"""Errors are clustered if their chi-squared lies so many deviations above its mean."""
_ROWS_PER_CODE = 10
"""Whole numbers that stand for diagnoses are each in at least so many rows."""
_DIAGNOSES_LISTED = 3
"""The most diagnoses that a reason names."""

_BY_VALUE = "gives the diagnosis away by its value"
_BY_FILLING = "gives the diagnosis away by being filled"


@dataclass(frozen=True, eq=False)
class _Predictions:
    """Leave-one-out predictions of one column from another, by the 1R rule."""

    rows: Counts
    right: Counts
    """By value: the rows that have the answer most usual among the value's other rows."""
    answers: Counts
    """The rows of each answer."""
    coverage: float

    @property
    def accuracy(self) -> float:
        return float(self.right.sum() / max(self.rows.sum(), 1))

    @property
    def errors(self) -> int:
        return int(self.rows.sum() - self.right.sum())

    @property
    def errors_of_the_commonest(self) -> int:
        return int(self.rows.sum() - self.answers.max(initial=0))

    @property
    def many_answers(self) -> bool:
        return _many(self.answers)

    @property
    def errors_are_scattered(self) -> bool:
        """Whether errors fall evenly, as slips do. An honest finding errs where it is vague."""
        expected = self.rows * (1 - self.accuracy)
        if self.accuracy >= _ALMOST_EXACT:
            return True
        if np.count_nonzero(self.rows > self.right) == 1:
            return False
        chi_square = ((self.rows - self.right - expected) ** 2 / expected).sum() / self.accuracy
        return bool(
            chi_square < len(self.rows) + _SCATTER_DEVIATIONS * math.sqrt(2 * len(self.rows))
        )


def _many(answers: Counts) -> bool:
    """Return whether no two answers cover nine rows in ten."""
    return bool(np.sort(answers)[-2:].sum() < _MOST * answers.sum())


def _leave_one_out(clue: Column, answer: Column) -> _Predictions:
    """Predict each row's `answer` from the other rows that have its `clue`."""
    both = (clue.codes >= FIRST_CODE) & (answer.codes >= FIRST_CODE)
    width = len(answer.values) + FIRST_CODE
    joint = clue.codes[both].astype(np.int64) * width + answer.codes[both]
    if len(clue.values) * width < 4 * len(joint):
        counts = np.bincount(joint)
        pairs, counts = np.flatnonzero(counts), counts[counts > 0]
    else:
        pairs, counts = np.unique(joint, return_counts=True)
    _, value = np.unique(pairs // width, return_inverse=True)
    rows = np.bincount(value, counts).astype(np.int64)
    top = np.zeros_like(rows)
    np.maximum.at(top, value, counts)
    # With its own row held out, an answer that only ties for the top loses.
    tied = np.bincount(value, counts == top[value]) > 1
    again = rows > 1
    answers = np.bincount(pairs % width, counts * again[value]).astype(np.int64)
    coverage = rows[again].sum() / max(len(joint), 1)
    return _Predictions(rows[again], np.where(tied, 0, top)[again], answers[answers > 0], coverage)


def by_value(column: Column, diagnosis: Column) -> str | None:
    """Return why `column` is the diagnosis under other, finer or coarser labels; or `None`."""
    if column.traits.is_ordered and _is_measurement(column, diagnosis):
        return None
    predictions = _leave_one_out(column, diagnosis)
    total = predictions.rows.sum()
    telling = predictions.errors < _ERROR_RATIO * predictions.errors_of_the_commonest
    if predictions.coverage >= _LEAST_COVERAGE and telling and _is_copy(column, predictions):
        return reason(_BY_VALUE, f": it names it in {predictions.right.sum():,} of {total:,} rows")
    if column.traits.is_ordered:
        return None
    # Any two yes-or-no columns share their words, so there only an exact copy counts.
    same, diagnosed = _same_words(column, diagnosis), int(diagnosis.frequencies.sum())
    varied = diagnosed >= FEW_ROWS and _many(diagnosis.frequencies)
    if same == diagnosed > len(column) / 2 or (varied and same > _MOST * diagnosed):
        return reason(_BY_VALUE, f": it repeats it in {same:,} of {diagnosed:,} rows")
    back = _leave_one_out(diagnosis, column)
    if back.rows.sum() >= FEW_ROWS and back.many_answers and back.accuracy >= _GROUPING_ACCURACY:
        rows = f"{back.right.sum():,} of {back.rows.sum():,} rows"
        return reason(_BY_VALUE, f": it is a grouping of the diagnoses in {rows}")
    return None


def spells_out(column: Column, diagnosis: Column) -> bool:
    """Return whether `column` holds the diagnosis's own name, alone or as "corrosion, external"."""
    both = (column.codes >= FIRST_CODE) & (diagnosis.codes >= FIRST_CODE)
    codes = np.stack([column.codes[both], diagnosis.codes[both]], axis=1) - FIRST_CODE
    pairs, counts = np.unique(codes, axis=0, return_counts=True)
    own, labels = ([names.fold(spell(c.kind, v)) for v in c.values] for c in (column, diagnosis))
    begins = [
        bool(re.match(rf"{re.escape(labels[label])}(?!\w)", own[value])) for value, label in pairs
    ]
    return bool(counts[begins].sum() > _SPELT_OUT * counts.sum())


def _is_measurement(column: Column, diagnosis: Column) -> bool:
    """Return whether numbers are measured. Codes are few, or whole and much repeated."""
    if len(column.values) <= len(diagnosis.values):
        return False
    return bool(
        (column.numbers % 1).any() or column.frequencies.sum() < _ROWS_PER_CODE * len(column.values)
    )


def _is_copy(column: Column, predictions: _Predictions) -> bool:
    """Return whether a column predicts the diagnosis better than an honest finding could."""
    one_each = len(predictions.rows) <= len(predictions.answers)
    if predictions.rows.sum() < FEW_ROWS:
        exact = one_each and predictions.accuracy == 1 and predictions.many_answers
        return bool(
            exact and predictions.rows.sum() >= max(_FEWEST_ROWS_FOR_EXACT, len(column) / 2)
        )
    if predictions.many_answers and (one_each or not column.traits.is_ordered):
        return predictions.accuracy >= _COPY_ACCURACY
    # An honest finding can tell two diagnoses apart, and a measurement several.
    if predictions.many_answers:
        sure = predictions.accuracy >= _NUMBER_COPY_ACCURACY
    else:
        at_most = predictions.errors + 2 * math.sqrt(predictions.errors)
        sure = at_most <= _BINARY_ERROR_RATIO * predictions.errors_of_the_commonest
    return sure and (one_each or predictions.errors_are_scattered)


def _same_words(column: Column, diagnosis: Column) -> int:
    """Return the number of rows in which a column spells the diagnosis itself."""
    if len(column.values) > 2 * len(diagnosis.values):
        return 0
    own, others = ([names.fold(spell(c.kind, v)) for v in c.values] for c in (column, diagnosis))
    code = {key: code for code, key in enumerate(others, FIRST_CODE)}
    recoded = column.by_row(np.array([code.get(key, -1) for key in own], np.int64), -1, -1)
    return int(np.count_nonzero(recoded == diagnosis.codes))


def by_filling(columns: Mapping[str, Column], diagnosis: Column) -> dict[str, str]:
    """Return the columns that are filled for some diagnoses only, each with its reason."""
    filled = {name: column.codes >= FIRST_CODE for name, column in columns.items()}
    known = diagnosis.codes >= FIRST_CODE
    suspects = {n: gate for n, held in filled.items() if (gate := _gate(diagnosis, held, known))}
    if not suspects:
        return {}

    # A diameter is filled for pipes, whatever their diagnosis: it says no more than the item does.
    honest = Gatekeepers({name: c for name, c in columns.items() if name not in suspects})
    leaks: dict[str, str] = {}
    for name, gate in suspects.items():
        if found := honest.best(name, filled[name]):
            keeper, other = found
            asked = known & ~other.shut[columns[keeper].codes]
            if other.evidence > gate.evidence and not _gate(diagnosis, filled[name], asked):
                continue
        leaks[name] = reason(_BY_FILLING, f": {_filled_for(gate, diagnosis)}")
    others = [name for name in columns if name not in suspects]
    return leaks | _follow_ups({n: filled[n] for n in leaks}, {n: filled[n] for n in others})


def _gate(diagnosis: Column, filled: Mask, among: Mask) -> Gate | None:
    """Return the diagnosis as a gate to a column, if it shuts out a fair share of these rows."""
    if filled.all():
        return None
    size = len(diagnosis.values) + FIRST_CODE
    rows = np.bincount(diagnosis.codes[among], minlength=size)
    gate = Gate.of(rows, np.bincount(diagnosis.codes[among & filled], minlength=size))
    return gate if gate and rows[gate.shut].sum() >= MIN_SHUT_SHARE * rows.sum() else None


def _filled_for(gate: Gate, diagnosis: Column) -> str:
    codes = np.flatnonzero(~gate.shut & (gate.rows > 0))
    if len(codes) > _DIAGNOSES_LISTED:
        return (
            f"it is blank in {(gate.rows - gate.filled)[gate.shut].sum():,} of the "
            f"{gate.rows[gate.shut].sum():,} rows of {np.count_nonzero(gate.shut)} diagnoses"
        )
    spelt = " or ".join(spell(diagnosis.kind, diagnosis.values[c - FIRST_CODE]) for c in codes)
    return f"{gate.filled[codes].sum():,} of {gate.filled.sum():,} filled rows are {spelt}"


def _follow_ups(leaks: Mapping[str, Mask], others: Mapping[str, Mask]) -> dict[str, str]:
    """Return the columns, too sparse to judge alone, that are filled only where a leak is."""
    if not leaks:
        return {}
    order = sorted(leaks, key=lambda name: (np.count_nonzero(leaks[name]), name))
    blank = np.packbits([~leaks[name] for name in order], axis=1)
    found: dict[str, str] = {}
    for name, held in others.items():
        count = np.count_nonzero(held)
        for index in np.flatnonzero(~(blank & np.packbits(held)).any(axis=1))[:1]:
            surprise = -count * math.log(leaks[order[index]].mean())
            if surprise > MIN_EVIDENCE + math.log(len(leaks)):
                found[name] = reason(
                    _BY_FILLING, f": all its {count:,} rows also have {order[index]}"
                )
    return found
