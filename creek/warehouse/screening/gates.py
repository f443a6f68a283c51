"""Skip logic: forms ask some questions only after certain answers. A gate is one such rule."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from creek.core.arrays import Ints, Mask
from creek.warehouse.column import FIRST_CODE, UNKNOWN_CODE, Column

MIN_EVIDENCE = math.log(200)
"""A rule must be this much likelier than chance, as a log likelihood ratio."""
MAX_GATE_VALUES = 200
"""A question with more answers gates nothing, and the codes of this many fit in a byte."""

_SHUT_RATE = 0.1
"""A value shuts a column if that is filled at less than this share of its usual rate."""
_LEAK_RATE = 0.03
"""Behind a gate, the shut rows together are filled at most at this share of the others' rate."""
_OPEN_RATE = 0.5
"""Where a gate is open, the question is answered at least this often."""
_EXPLAINED_SHARE = 0.7
"""A gate accounts for at least this share of a column's blanks."""
_BLOCK_CELLS = 1_000_000
"""So many codes are counted at a time, which bounds the memory."""

Counts = Ints


@dataclass(frozen=True, eq=False)
class Gate:
    """A column is as good as never filled in the rows where another has a `shut` code."""

    rows: Counts
    filled: Counts
    shut: Mask

    @classmethod
    def of(cls, rows: Counts, filled: Counts) -> "Gate | None":
        """Return the gate in these counts by code, unless chance could have made it."""
        gate = cls(rows, filled, _shut(rows, filled, filled.sum() / max(rows.sum(), 1)))
        if not gate.shut.any() or gate.rate(gate.shut) > _LEAK_RATE * gate.rate(~gate.shut):
            return None
        # The shut codes were picked after looking, out of every subset of the codes.
        return gate if gate.evidence > MIN_EVIDENCE + np.count_nonzero(rows) * math.log(2) else None

    def rate(self, codes: Mask) -> float:
        """Return the share of rows with these codes that are filled."""
        return float(self.filled[codes].sum() / max(self.rows[codes].sum(), 1))

    @property
    def evidence(self) -> float:
        """The log likelihood ratio of two rates of filling against one."""
        parts = (self.shut, ~self.shut, np.ones_like(self.shut))
        shut, other, whole = (
            _log_likelihood(self.filled[p].sum(), self.rows[p].sum()) for p in parts
        )
        return shut + other - whole


def _shut(rows: Counts, filled: Counts, rate: Any) -> Mask:
    shut: Mask = (rows > 0) & (filled < _SHUT_RATE * rate * rows)
    return shut


def _log_likelihood(filled: int, rows: int) -> float:
    """Return the binomial log likelihood of so many filled rows, at its maximum."""
    return sum(count * math.log(count / rows) for count in (filled, rows - filled) if count)


class Gatekeepers:
    """Columns with few values, laid end to end so that one count tries them all as gates."""

    def __init__(self, columns: Mapping[str, Column]) -> None:
        self.columns = {
            name: column
            for name, column in columns.items()
            if not column.traits.is_free_text and 0 < len(column.values) <= MAX_GATE_VALUES
        }
        sizes = [len(column.values) + FIRST_CODE for column in self.columns.values()]
        self.starts = np.cumsum([0, *sizes])
        self.codes = np.array([column.codes for column in self.columns.values()], np.uint8)
        self.rows = self._count(self.codes)

    def _count(self, codes: NDArray[np.uint8]) -> Counts:
        """Count the rows by each column's codes. A blank is no value, and predicts nothing."""
        counts = np.zeros(self.starts[-1], np.int64)
        step = max(1, _BLOCK_CELLS // max(len(codes), 1))
        for start in range(0, codes.shape[-1], step):
            block = codes[:, start : start + step] + self.starts[:-1, None]
            counts += np.bincount(block.ravel(), minlength=len(counts))
        counts[self.starts[:-1] + UNKNOWN_CODE] = 0
        return counts

    def best(self, name: str, filled: Mask) -> tuple[str, Gate] | None:
        """Return the column that best explains the blanks of `name`, if any explains most."""
        blanks = np.count_nonzero(~filled)
        if not self.columns or blanks in (0, len(filled)):
            return None
        if 2 * blanks < len(filled):
            counts = self.rows - self._count(self.codes.compress(~filled, axis=1))
        else:
            counts = self._count(self.codes.compress(filled, axis=1))
        shut = _shut(self.rows, counts, filled.mean())
        explained = np.add.reduceat((self.rows - counts) * shut, self.starts[:-1])
        others = list(self.columns)
        gates = []
        for index in np.flatnonzero(explained >= _EXPLAINED_SHARE * blanks):
            span = slice(self.starts[index], self.starts[index + 1])
            gate = Gate.of(self.rows[span], counts[span]) if others[index] != name else None
            if gate and gate.rate(~gate.shut) >= _OPEN_RATE:
                gates.append((others[index], gate))
        return max(gates, key=lambda found: _merit(*found), default=None)


def _merit(name: str, gate: Gate) -> tuple[float, str]:
    """Return a gate's evidence, less a bit for each value that was free to shut or not."""
    return gate.evidence - np.count_nonzero(gate.rows) * math.log(2), name
