"""A change: one edit of a knowledge base, worked out against one revision."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from creek.cases.model.casebase import Case, CaseBase, codes_in
from creek.cases.model.narratives import with_vectors
from creek.cases.model.snapshot import Snapshot
from creek.core.arrays import Ints
from creek.store.delta import Delta
from creek.store.history import ChangeKind
from creek.warehouse.column import UNKNOWN_CODE


@dataclass(frozen=True)
class Change:
    """One edit, which is applied whole, and only to the revision that it was made against."""

    summary: str
    delta: Delta
    revision: int
    notes: tuple[str, ...] = ()
    """What its maker should know, such as what an import left out."""
    kind: ChangeKind = "other"
    folder: str = ""
    """For the import of a text folder: a key that tells that folder from others."""

    @classmethod
    def of(
        cls,
        summary: str,
        old: Snapshot,
        new: Snapshot,
        cases: Mapping[str, Case | None] = {},
        *,
        kind: ChangeKind = "other",
    ) -> Change:
        """Return the change from `old` to `new`, ignoring their cases, that also sets `cases`."""
        return cls(summary, Delta.between(old, new, cases), old.revision, kind=kind)

    @classmethod
    def between(
        cls, summary: str, old: Snapshot, new: Snapshot, *, kind: ChangeKind = "other"
    ) -> Change:
        """Return the change from `old` to `new`, which have the same cases in the same rows."""
        altered = new.cases.cases(_altered_rows(old.cases, new.cases))
        return cls.of(summary, old, new, {case.id: case for case in altered}, kind=kind)

    def outcome(self, before: Snapshot) -> tuple[Snapshot, Delta]:
        """Return the next snapshot and the whole delta, with any relearning that is due."""
        from creek.cases.fitting.learn import keep_current

        after = with_vectors(replace(self.delta.apply(before), revision=before.revision + 1))
        if self.delta.learned or (learned := keep_current(after, before)) is after.learned:
            return after, self.delta
        return replace(after, learned=learned), self.delta.with_learned(learned)


def _altered_rows(old: CaseBase, new: CaseBase) -> Ints:
    """Return the rows whose cells or standing differ between two versions of the same cases."""
    altered = np.zeros(len(old), np.bool_)
    for attribute in {*old.columns, *new.columns}:
        before, after = old.columns.get(attribute), new.columns.get(attribute)
        if before is after:
            continue
        if before is not None and after is not None and before.kind == after.kind:
            altered |= codes_in(before, after) != before.codes
            continue
        # The store starts such a column afresh, so every cell must be written, to be undone.
        for column in (before, after):
            if column is not None:
                altered |= column.codes != UNKNOWN_CODE
    if old.standings is not new.standings:
        for id_ in {*old.standings, *new.standings}:
            altered[old.rows[id_]] |= old.standings.get(id_) != new.standings.get(id_)
    return np.flatnonzero(altered)
