"""Listing cases, to find those that need a correction."""

from __future__ import annotations

import heapq
from dataclasses import dataclass

import numpy as np

from creek.cases.model.casebase import Status
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.parsing import Stated
from creek.cases.reuse.solutions import solution_of
from creek.core import names
from creek.core.results import Result
from creek.core.wording import counted
from creek.inspection.browsing import passing


@dataclass(frozen=True)
class Heading(Result):
    """A case in one line."""

    id: str
    status: Status
    diagnosis: str | None
    solution: tuple[str, ...]


@dataclass(frozen=True)
class Listing(Result):
    """The first of the cases that were asked for, and how many there are in all."""

    rows = "cases"
    cases: tuple[Heading, ...]
    total: int

    def __str__(self) -> str:
        first = f"the first {len(self.cases):,} of " * (len(self.cases) < self.total)
        return first + counted(self.total, "case")


def listing(
    snapshot: Snapshot, where: Stated = None, status: str | None = None, limit: int | None = None
) -> Listing:
    """The cases that `where` allows and that have this status, in the order of their ids."""
    cases, diagnosis = snapshot.cases, snapshot.schema.diagnosis
    rows = np.flatnonzero(passing(snapshot, where, status)).tolist()
    most = len(rows) if limit is None else limit
    first = heapq.nsmallest(most, rows, key=lambda row: names.natural(cases.ids[row]))

    def heading(row: int) -> Heading:
        label = snapshot.column(diagnosis)[row] if diagnosis else None
        facts = label if isinstance(label, str) else None, solution_of(snapshot, row)
        return Heading(cases.ids[row], cases.standing(row).status, *facts)

    return Listing(tuple(map(heading, first)), len(rows))
