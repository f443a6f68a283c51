"""Cases that record the same findings, or nearly the same."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from creek.cases.model.snapshot import Snapshot
from creek.core import progress
from creek.core.arrays import Ints
from creek.core.results import Result
from creek.warehouse.column import FIRST_CODE, Column

SHOWN = 3
"""A case's receipt names only this many of its closest duplicates."""

_FINDINGS_NEEDED = (5, 20)
"""With so many findings, a case that differs in one of them, or in two, is nearly the same."""

_CANDIDATES = 300
"""Of the cases that agree with one on a group of attributes, only so many are compared."""

_MULTIPLIER = np.uint32(0x9E3779B1)
"""Knuth's constant for multiplicative hashing: a prime near 2**32 over the golden ratio."""


@dataclass(frozen=True)
class Duplicate(Result):
    """Another case, the attributes in which it differs, and its diagnosis if that is another."""

    id: str
    differs_in: tuple[str, ...]
    other_diagnosis: str | None

    def __str__(self) -> str:
        how = f"differs in {', '.join(self.differs_in)}" if self.differs_in else "the same findings"
        other = f"; diagnosed {self.other_diagnosis}" if self.other_diagnosis else ""
        return f"{self.id} ({how}{other})"


def duplicates(snapshot: Snapshot, rows: Sequence[int]) -> list[tuple[Duplicate, ...]]:
    """Return each row's closest duplicates and near duplicates, found by blocking.

    Cases that differ in `d` attributes agree on one of `d + 1` groups of them, so only cases that
    share a group's key are compared.
    """
    attributes = [*snapshot.schema.matched, *snapshot.schema.texts]
    columns = [snapshot.column(attribute) for attribute in attributes]
    groups = bisect(_FINDINGS_NEEDED, len(columns)) + 1
    keys = [_keys(columns[first::groups]) for first in range(groups)]
    # The key of the whole case too, so that no true copy is lost among too many candidates.
    candidates = [_sharing(key, rows) for key in (sum(keys[1:], keys[0]), *keys)]
    found = []
    for i, row in enumerate(progress.track("finding duplicates", rows)):
        others = np.concatenate([[row], *(sharing[i] for sharing in candidates)])
        codes = np.array([column.codes.take(others) for column in columns])
        differs = codes != codes[:, :1]
        allowed = bisect(_FINDINGS_NEEDED, np.count_nonzero(codes[:, 0] >= FIRST_CODE))
        counts = np.where(others == row, allowed + 1, differs.sum(axis=0))
        near = np.flatnonzero(counts <= allowed)
        near = near[np.unique(others[near], return_index=True)[1]]
        found.append(
            tuple(
                Duplicate(
                    snapshot.cases.ids[others[j]],
                    tuple(attributes[a].name for a in np.flatnonzero(differs[:, j])),
                    _other_diagnosis(snapshot, row, others[j]),
                )
                for j in near[np.argsort(counts[near], kind="stable")[:SHOWN]]
            )
        )
    return found


def _keys(columns: Sequence[Column]) -> NDArray[np.uint32]:
    """Return a hash of each row's cells in these columns, to serve as a blocking key."""
    keys = np.zeros(len(columns[0]), np.uint32)
    for column in columns:
        keys += column.codes
        keys *= _MULTIPLIER
    return keys


def _sharing(keys: NDArray[np.uint32], rows: Sequence[int]) -> list[Ints]:
    """Return, for each of `rows`, the first rows that have its key."""
    wanted = keys[rows]
    members = np.flatnonzero(np.isin(keys, wanted, kind="sort"))
    members = members[np.argsort(keys[members], kind="stable")]
    starts, ends = (np.searchsorted(keys[members], wanted, side) for side in ("left", "right"))
    return [members[start:end][:_CANDIDATES] for start, end in zip(starts, ends, strict=True)]


def _other_diagnosis(snapshot: Snapshot, row: int, other: int) -> str | None:
    if snapshot.schema.diagnosis is None:
        return None
    column = snapshot.causes.column
    own, theirs = column[row], column[other]
    return theirs if isinstance(theirs, str) and own not in (None, theirs) else None
