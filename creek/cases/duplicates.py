"""Cases that record the same findings, or nearly the same."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from creek import names, progress
from creek.cases.snapshot import Snapshot
from creek.results import Result
from creek.warehouse.column import FIRST_CODE, Column

SHOWN = 3
_FINDINGS_PER_DIFFERENCE, _MOST_DIFFERENCES = 5, 3
_CANDIDATES = 300
"""Of the cases that agree with one on a group of attributes, only so many are compared."""
_MULTIPLIER = np.uint32(0x9E3779B1)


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
    """For each row, the closest cases that differ in at most one finding in five, and three in all.

    Cases that differ in `d` attributes agree on one of `d + 1` groups of them, so only cases that
    share a group's key are compared.
    """
    attributes = [*snapshot.schema.matched, *snapshot.schema.texts]
    columns = [snapshot.column(attribute) for attribute in attributes]
    most = min(len(columns) // _FINDINGS_PER_DIFFERENCE, _MOST_DIFFERENCES)
    keys = [_keys(columns[first :: most + 1]) for first in range(most + 1)]
    # The key of the whole case, so that no true copy is lost among too many candidates.
    sharing = [_sharing(key, rows) for key in (sum(keys[1:], keys[0]), *keys)]
    compared = np.unique(np.concatenate([members for members, _, _ in sharing]))
    codes = np.array([column.codes[compared] for column in columns]).T
    found = []
    for i, row in enumerate(progress.track("finding duplicates", rows)):
        others = np.unique(np.concatenate([m[start[i] : end[i]] for m, start, end in sharing]))
        others, own = others[others != row], codes[np.searchsorted(compared, row)]
        differs = codes[np.searchsorted(compared, others)] != own
        counts = differs.sum(axis=1)
        allowed = min((own >= FIRST_CODE).sum() // _FINDINGS_PER_DIFFERENCE, most)
        near = [j for j in np.argsort(counts, kind="stable")[:SHOWN] if counts[j] <= allowed]
        twins = (
            Duplicate(
                snapshot.cases.ids[others[j]],
                tuple(attributes[a].name for a in np.flatnonzero(differs[j])),
                _other_diagnosis(snapshot, row, others[j]),
            )
            for j in near
        )
        found.append(tuple(sorted(twins, key=lambda t: (len(t.differs_in), names.natural(t.id)))))
    return found


def _keys(columns: Sequence[Column]) -> NDArray[np.uint32]:
    keys = np.zeros(len(columns[0]), np.uint32)
    for column in columns:
        keys += column.codes
        keys *= _MULTIPLIER
    return keys


def _sharing(keys: NDArray[np.uint32], rows: Sequence[int]) -> tuple[NDArray[np.int64], ...]:
    """Rows in the order of their keys, and where those with the key of each of `rows` lie."""
    wanted = keys[rows]
    members = np.flatnonzero(np.isin(keys, wanted, kind="sort"))
    members = members[np.argsort(keys[members], kind="stable")]
    start, end = (np.searchsorted(keys[members], wanted, side) for side in ("left", "right"))
    return members, start, np.minimum(end, start + _CANDIDATES)


def _other_diagnosis(snapshot: Snapshot, row: int, other: int) -> str | None:
    if snapshot.schema.diagnosis is None:
        return None
    column = snapshot.column(snapshot.schema.diagnosis)
    own, theirs = column[row], column[other]
    return theirs if isinstance(theirs, str) and own not in (None, theirs) else None
