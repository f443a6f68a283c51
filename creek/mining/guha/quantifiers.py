"""Quantifiers: when a four-fold table makes a rule hold (Hajek and Havranek 1978)."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from creek.core import names
from creek.core.arrays import Floats, Ints, Mask
from creek.core.compiled import kernel
from creek.core.errors import CreekError

Tables = Ints
"""Four rows, `a`, `b`, `c` and `d`, and a column for each rule."""


_DEFAULTS = {"confidence": 0.9, "margin": 0.5, "alpha": 0.05}
_PARAMETERS = {
    "implication": ("confidence",),
    "double-implication": ("confidence",),
    "equivalence": ("confidence",),
    "above-average": ("margin",),
    "below-average": ("margin",),
    "critical-implication": ("confidence", "alpha"),
    "fisher": ("alpha",),
    "chi-square": ("alpha",),
}
_RATIOS: dict[str, Callable[..., tuple[Any, Any]]] = {
    "implication": lambda a, b, c, d: (a, a + b),
    "double-implication": lambda a, b, c, d: (a, a + b + c),
    "equivalence": lambda a, b, c, d: (a + d, a + b + c + d),
    "above-average": lambda a, b, c, d: (a * (a + b + c + d), (a + b) * (a + c)),
    "below-average": lambda a, b, c, d: (-a * (a + b + c + d), (a + b) * (a + c)),
}
_ROUNDING = 1e-9
"""A merit this near its threshold may be on the wrong side only through rounding."""


def exactly(number: float) -> Fraction:
    """Return the decimal fraction that a float stands for, such as 9/10 for 0.9.

    >>> exactly(0.9), exactly(5 / 6)
    (Fraction(9, 10), Fraction(5, 6))
    """
    simple = Fraction(float(number)).limit_denominator(10**7)
    return simple if float(simple) == number else Fraction(str(number))


@dataclass(frozen=True)
class Quantifier:
    """A GUHA quantifier.

    It rates a rule by its merit: a ratio, or minus the log of a p-value. More is always better.

    >>> quantifier = Quantifier.of("double-implication", {"confidence": 0.95})
    >>> tables = np.array([[950, 30, 20, 69_000], [950, 31, 20, 69_000]]).T
    >>> quantifier.holds(tables, quantifier.merit(tables)).tolist()
    [True, False]
    """

    name: str
    parameters: dict[str, float]

    @classmethod
    def of(cls, name: str, given: Mapping[str, float | None]) -> Quantifier:
        """Return the quantifier of this name. A parameter that it would ignore is refused."""
        name = names.find("quantifier", name, _PARAMETERS)
        parameters = {key: _DEFAULTS[key] for key in _PARAMETERS[name]}
        for key, value in given.items():
            if value is None:
                continue
            if key not in parameters:
                raise CreekError(f"{name} takes {' and '.join(parameters)}. Leave out {key}.")
            most = math.inf if name == "above-average" else 0.5 if key == "alpha" else 1
            if not (0 <= value <= most and math.isfinite(value)) or (key, value) == ("alpha", 0):
                raise CreekError(f"{key} must lie between 0 and {most}, and is {value}.")
            parameters[key] = value
        return cls(name, parameters)

    def __str__(self) -> str:
        return ", ".join([self.name, *(f"{key} {v:g}" for key, v in self.parameters.items())])

    @property
    def is_test(self) -> bool:
        """Whether it goes by a p-value."""
        return self.name not in _RATIOS

    @property
    def is_negative(self) -> bool:
        """Whether its antecedent speaks against the succedent."""
        return self.name == "below-average"

    @property
    def measure_name(self) -> str:
        """The name of the figure that `measure` returns."""
        return (
            "p-value" if self.is_test else "lift" if "margin" in self.parameters else "confidence"
        )

    @property
    def ceiling(self) -> float | None:
        """The merit that no rule can pass, if there is one."""
        return 1 if self.parameters.keys() == {"confidence"} else None

    def merit(self, tables: Tables) -> Floats:
        """Return the merit of each four-fold table. Each must have an `a` of at least 1."""
        if self.is_test:
            return -self.log_p(tables)
        above, below = _RATIOS[self.name](*tables)
        return above / below

    def measure(self, merit: Floats) -> Floats:
        """Return a merit as people read it: a share, a lift or a p-value."""
        return np.exp(-merit) if self.is_test else np.abs(merit)

    def holds(self, tables: Tables, merit: Floats) -> Mask:
        """Return whether the rule holds for each table.

        A table on the threshold holds. Near it, a ratio is compared in whole numbers.
        """
        if self.is_test:
            return merit >= -math.log(self.parameters["alpha"]) - _ROUNDING
        (threshold,) = map(exactly, self.parameters.values())
        if "margin" in self.parameters:
            threshold += -1 if self.is_negative else 1
        holds = merit > float(threshold)
        near = np.flatnonzero(np.abs(merit - float(threshold)) <= _ROUNDING * abs(float(threshold)))
        above, below = _RATIOS[self.name](*tables[:, near].astype(object))
        holds[near] = above * threshold.denominator >= below * threshold.numerator
        return holds

    def log_p(self, tables: Tables) -> Floats:
        """Return the log p-value of each table. A ratio gets Fisher's test, in its own direction.

        A test of dependence gives p = 1 to a table that leans the other way.
        """
        a, b, c, d = tables.astype(np.float64)
        if self.name not in ("critical-implication", "chi-square"):
            return _log_fisher(b, a, d, c) if self.is_negative else _log_fisher(a, b, c, d)
        from scipy import special

        with np.errstate(divide="ignore", invalid="ignore"):
            if self.name == "critical-implication":
                return np.log(special.betainc(a, b + 1, self.parameters["confidence"]))
            margins = (a + b) * (a + c) * (b + d) * (c + d)
            z = (a * d - b * c) * np.sqrt((a + b + c + d) / margins)
            return np.where(a * d > b * c, math.log(2) + special.log_ndtr(-z), 0)


@kernel
def _log_fisher(a: Floats, b: Floats, c: Floats, d: Floats) -> Floats:
    """Return the log p-value of Fisher's exact test.

    SciPy's takes up to a millisecond a table, and vanishes below 1e-308.
    """
    logs = np.zeros(len(a))
    for i in range(len(a)):
        if a[i] * d[i] <= b[i] * c[i]:
            continue
        first = -math.lgamma(a[i] + b[i] + c[i] + d[i] + 1)
        for cell, beside in ((a[i], b[i]), (b[i], d[i]), (d[i], c[i]), (c[i], a[i])):
            first += math.lgamma(cell + beside + 1) - math.lgamma(cell + 1)
        term, tail, k = 1.0, 1.0, 0
        while term > 1e-17:
            term *= (b[i] - k) * (c[i] - k) / ((a[i] + k + 1) * (d[i] + k + 1))
            tail, k = tail + term, k + 1
        logs[i] = first + math.log(tail)
    return logs
