"""Which term of a mixture each column gets. Missing is a value, as in AutoClass.

Normal terms find classes in any number that is not normal. So a long tail is taken by its
logarithm, a value that many rows share is a state of its own, and a number that has one hump and
goes with no other column is set aside.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtrc

from creek.core import progress
from creek.core.arrays import Floats, Ints
from creek.core.errors import CreekError
from creek.mining.autoclass.mixture import Terms
from creek.mining.distributions import Multinomials, Normals, Rows, rounding
from creek.warehouse.coded import ABSENT, MAX_STATES, PRESENT, UNKNOWN
from creek.warehouse.column import (
    FIRST_CODE,
    NOT_APPLICABLE,
    NOT_APPLICABLE_CODE,
    Column,
    Kind,
    spell,
)

UNKNOWN_STATE, RECORDED = "unknown", "recorded"

_FEW_VALUES = 10
"""A number with no more distinct values than this is modelled as a symbol."""
_SPIKE = 0.3
"""A value that a greater share of the rows have is a state of its own."""
_SKEWED = 1.5
"""Numbers with a greater skewness may be modelled by their logarithm."""
_SKEW_LEFT = 0.75
"""They are, if that leaves less than this share of the skewness."""
_TAIL = 0.02
"""Outliers are judged against the range without this share at each end."""
_FEWEST_TO_JUDGE = 60
"""With fewer numbers, a histogram cannot show that there is only one mode."""
_LEVEL = 0.01
"""The level of the tests of independence, before Bonferroni's correction."""
_VALLEY = 3.5
"""A bin is a valley if it lies this many standard errors below a bin on each side."""
_MANY_ROWS = 300
"""From this many rows up, the test of independence takes sixths of a number, and not thirds."""
_WIDEST_BLOCK = 16
"""The most numbers that covary by default, since the parameters grow with its square."""
_MOST_PATTERNS = 32
"""The most patterns of missing numbers in a block, since each has its own marginal."""


@dataclass(frozen=True, eq=False)
class Trait:
    """One variable: each row's state, and for the state `RECORDED` its number."""

    name: str
    kind: Kind
    states: tuple[str, ...]
    codes: NDArray[np.signedinteger]
    member: str | None = None
    numbers: Floats | None = None
    scaled: Floats | None = None
    """`numbers` as the normal term sees them. Both are NaN in the rows of other states."""

    def take(self, rows: Rows) -> Trait:
        """Return the trait for these rows only."""
        numbers, scaled = (None if x is None else x[rows] for x in (self.numbers, self.scaled))
        return replace(self, codes=self.codes[rows], numbers=numbers, scaled=scaled)


def traits_of(columns: Mapping[str, Column]) -> list[Trait]:
    """Return the columns' traits, sorted by name so that the columns' order does not matter."""
    traits = []
    for name, column in progress.track("modelling columns", sorted(columns.items())):
        distinct, filled = np.count_nonzero(column.frequencies), column.frequencies.sum()
        if column.traits.is_ordered and distinct > max(min(_FEW_VALUES, filled / 4), 2):
            traits.append(_measured(name, column))
            continue
        if column.traits.is_many_valued:
            traits += _members(name, column)
            continue
        spelt = column.mapped("symbol", partial(spell, column.kind))
        states = (UNKNOWN_STATE, str(NOT_APPLICABLE), *spelt.values)
        traits.append(_trait(name, column, states, spelt.codes))
    return traits


def _trait(name: str, column: Column, states: Sequence[str], codes: NDArray[np.integer]) -> Trait:
    held = np.bincount(codes) > 0
    # Small codes are sorted many times faster.
    recode = (np.cumsum(held) - 1).astype(np.int16 if len(held) < MAX_STATES else np.int64)
    return Trait(name, column.kind, tuple(compress(states, held)), recode[codes])


def _members(name: str, column: Column) -> Iterator[Trait]:
    """Yield a trait that says whether a set is recorded, and a binary one for each member."""
    states = (UNKNOWN_STATE, str(NOT_APPLICABLE), RECORDED)
    yield _trait(name, column, states, np.minimum(column.codes, FIRST_CODE))
    for symbol in column.members.symbols:
        held = column.members.best(column.members.among([symbol])).astype(np.int16)
        codes = column.by_row(held, UNKNOWN, UNKNOWN)
        yield Trait(f"{name}={symbol}", column.kind, (ABSENT, PRESENT), codes, symbol)


def _measured(name: str, column: Column) -> Trait:
    spikes = column.frequencies > max(_SPIKE * column.frequencies.sum(), _FEW_VALUES)
    apart = np.flatnonzero(spikes | np.isnan(column.numbers))
    named = [spell(column.kind, value) for value in column.values[apart].tolist()]
    by_value = np.full(len(column.values), FIRST_CODE)
    by_value[apart] += 1 + np.arange(len(apart))
    codes = column.by_row(by_value, 0, NOT_APPLICABLE_CODE)
    trait = _trait(name, column, [UNKNOWN_STATE, str(NOT_APPLICABLE), RECORDED, *named], codes)
    numbers = np.where(codes == FIRST_CODE, column.by_row(column.numbers, np.nan, np.nan), np.nan)
    known = np.sort(numbers[codes == FIRST_CODE])
    if len(np.unique(known)) < 2:
        return trait
    scaled = numbers / np.abs(known).max()
    if known[0] >= 0 and _skew(scaled) > _SKEWED:
        logs = np.log(numbers + (known[known > 0][0] if known[0] == 0 else 0))
        scaled = logs if abs(_skew(logs)) < _skew(scaled) * _SKEW_LEFT else scaled
    return replace(trait, numbers=numbers, scaled=_standard(scaled))


def _standard(numbers: Floats) -> Floats:
    """Standardise the numbers.

    Far outliers, such as 9999 for unknown, are clipped first, or the rest would be one point.
    """
    low, high = np.nanquantile(numbers, [_TAIL, 1 - _TAIL], method="nearest")
    numbers = numbers.clip(2 * low - high, 2 * high - low) if low < high else numbers
    # Sorted, so that no sum depends on the rows' order.
    known = np.sort(numbers[~np.isnan(numbers)])
    return (numbers - known.mean()) / known.std()


def _skew(numbers: Floats) -> float:
    return float(np.nanmean(_standard(numbers) ** 3))


def uninformative(traits: Sequence[Trait]) -> list[str]:
    """Name the numbers that cannot tell classes apart, being unimodal and independent."""
    coarse = [_coarse(trait) for trait in traits]
    return [
        trait.name
        for i, trait in enumerate(progress.track("looking for ties", traits))
        if trait.scaled is not None
        and (known := ~np.isnan(trait.scaled)).sum() >= _FEWEST_TO_JUDGE
        and _has_one_hump(trait.scaled[known])
        and all(
            independence(coarse[i][known], other[known]) > _LEVEL / len(traits)
            for other in coarse[:i] + coarse[i + 1 :]
        )
    ]


def _coarse(trait: Trait) -> Ints:
    """Recode a trait for a chi-square test: its commonest states, with numbers in quantiles."""
    parts = 3 if len(trait.codes) < _MANY_ROWS else 6
    codes = trait.codes + 1
    if trait.scaled is not None:
        cuts = np.nanquantile(trait.scaled, np.arange(1, parts) / parts)
        bins = len(trait.states) + 1 + np.searchsorted(cuts, trait.scaled)
        codes = np.where(np.isnan(trait.scaled), codes, bins)
    ranks = np.argsort(np.argsort(-np.bincount(codes), kind="stable"))
    return np.minimum(ranks, 4 * parts)[codes]


def independence(first: Ints, second: Ints) -> float:
    """Return the p-value of Pearson's chi-square test on two columns of codes."""
    width = second.max() + 1
    counts = np.bincount(first * width + second, minlength=(first.max() + 1) * width)
    counts = counts.reshape(-1, width)
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / len(first)
    freedom = (counts.shape[0] - 1) * (counts.shape[1] - 1)
    return float(chdtrc(freedom, ((counts - expected) ** 2 / expected).sum())) if freedom else 1.0


def _has_one_hump(numbers: Floats) -> bool:
    """Return whether no histogram has a bin that lies far below a bin on each side of it."""
    values, counts = np.unique(numbers, return_counts=True)
    # Each value is spread over its step, or bins that hold unequally many steps would be valleys.
    reach = np.minimum(np.sqrt(3 * rounding(numbers)), np.diff(values, prepend=-np.inf) / 2)
    edges = np.append(values - reach, values[-1] + reach[0])
    for bins in (5, 10, 20):
        below = np.interp(np.linspace(edges[0], edges[-1], bins + 1), edges, [0, *counts.cumsum()])
        heights = np.diff(below)
        rims = np.minimum(
            np.maximum.accumulate(heights), np.maximum.accumulate(heights[::-1])[::-1]
        )
        if (rims - heights > _VALLEY * np.sqrt(rims + heights)).any():
            return False
    return True


def candidate_models(
    traits: Sequence[Trait], together: Sequence[str] | None
) -> list[tuple[list[str], Terms]]:
    """Return the models to compare, each with the numbers that covary in it.

    By default: none, or all.
    """
    scaled = {trait.name: trait.scaled for trait in traits if trait.scaled is not None}
    varied = [trait for trait in traits if len(trait.states) > 1]
    sizes = np.array([len(trait.states) for trait in varied])
    states = [Multinomials(np.array([t.codes for t in varied]), sizes)] if varied else []

    def normals(blocks: list[list[str]]) -> list[Normals]:
        values = np.array([[scaled[name] for name in block] for block in blocks])
        errors = np.array([[rounding(scaled[name]) for name in block] for block in blocks])
        return [Normals(np.moveaxis(values, 2, 0), errors)] if values.size else []

    if unmeasured := {*(together or ())} - scaled.keys():
        name = min(unmeasured)
        raise CreekError(f"{name} is not a measured number, so it cannot covary. Leave it out.")
    options = [sorted({*together})] if together is not None else [[], *_block(scaled)]
    return [
        (block, [*states, *normals([[n] for n in scaled if n not in block]), *normals([block])])
        for block in options
    ]


def _block(scaled: Mapping[str, Floats]) -> list[list[str]]:
    """Choose a block of two or more numbers that are mostly known together, if there is one."""
    block: list[str] = []
    for name in sorted(scaled, key=lambda name: np.isnan(scaled[name]).sum())[:_WIDEST_BLOCK]:
        gaps = sum(np.isnan(scaled[n]).astype(int) << i for i, n in enumerate([*block, name]))
        if np.mean(gaps == 0) >= 0.5 and len(np.unique(gaps)) <= _MOST_PATTERNS:
            block.append(name)
    return [sorted(block)] if len(block) > 1 else []
