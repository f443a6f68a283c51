"""Retain: what new cases have taught, and which of them need a second look."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from creek.bn_bridge.compare import Divergence, divergence
from creek.bn_bridge.parameters import fit
from creek.cases.model.casebase import Case, Status
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.conflict import Slip, check
from creek.cases.networks.models import Models
from creek.cases.retain.duplicates import Duplicate, duplicates
from creek.cases.retain.indexes import Indexing, indexings
from creek.cases.retain.spelling import intended
from creek.core.results import Result
from creek.warehouse.coded import CodedTable
from creek.warehouse.column import Column, spell

INDEXED = 100
"""Of a file, the receipt gives the indexes of only so many cases."""

_RESPELT = 200
"""Nearest spellings are sought for only so many new values of an attribute."""

_USUALLY_NEW = 0.1
"""Where this share of the cases bring a new value, one is likelier than a typing error."""

_FEWEST_SINGLETONS = 20
"""In a small base every value is rare, so fewer values seen once show nothing."""

_FEWEST_NUMBERS = 10
"""With fewer different numbers on record, their range says too little to doubt a new one."""


@dataclass(frozen=True)
class NewValue(Result):
    """A value that has become a concept, and the known one that it may be a slip for."""

    attribute: str
    value: str
    nearest: str | None

    def __str__(self) -> str:
        hint = f' (did you mean "{self.nearest}"?)' if self.nearest else ""
        return f"{self.attribute}={self.value}{hint}"


@dataclass(frozen=True)
class Retained(Result):
    """One stored case. `consistent` and `conflict` are `None` while there are too few to judge."""

    id: str
    status: Status
    consistent: bool | None
    conflict: float | None
    slip: Slip | None
    out_of_range: tuple[str, ...]
    duplicates: tuple[Duplicate, ...]
    indexing: Indexing | None

    @property
    def doubts(self) -> list[str]:
        """The reasons to look at the case again. A near duplicate that agrees with it is none."""
        twins = [twin for twin in self.duplicates if twin.other_diagnosis or not twin.differs_in]
        doubts = [str(self.slip)] if self.slip else []
        return [*doubts, *self.out_of_range, *(f"like {twin}" for twin in twins[:1])]


def retained(before: Models, after: Models, cases: Sequence[Case]) -> tuple[Retained, ...]:
    """Return the checks, duplicates and indexes of cases that are new in `after`."""
    rows = [after.snapshot.cases.rows[case.id] for case in cases]
    checks, twins = check(before, cases), duplicates(after.snapshot, rows)
    indexes = indexings(after, rows[:INDEXED])
    return tuple(
        Retained(
            case.id,
            case.standing.status,
            None if conflict is None else slip is None,
            conflict,
            slip,
            tuple(_out_of_range(before.snapshot, case)),
            twins[i],
            indexes[i] if i < INDEXED else None,
        )
        for i, (case, (conflict, slip)) in enumerate(zip(cases, checks, strict=True))
    )


def _out_of_range(snapshot: Snapshot, case: Case) -> Iterator[str]:
    """Yield a warning for each number that lies far outside its attribute's recorded range.

    The network sees only bins, so it would not notice a number in the wrong unit.
    """
    for attribute in snapshot.schema.matched:
        number = case.cells.get(attribute.id)
        if not attribute.traits.is_ordered or not isinstance(number, float):
            continue
        column = snapshot.column(attribute)
        known = column.values if column.is_numeric else column.numbers[~np.isnan(column.numbers)]
        if len(known) >= _FEWEST_NUMBERS:
            low, high = float(known[0]), float(known[-1])
            if max(low - number, number - high) > high - low:
                value, least, most = (spell(attribute.kind, n) for n in (number, low, high))
                yield f"{attribute.name} is {value}, far outside the recorded {least} to {most}"


def new_values(before: Snapshot, after: Snapshot) -> tuple[NewValue, ...]:
    """Return the values that `after` has and `before` has not."""
    if after.schema is before.schema:
        return ()
    found = []
    for attribute in after.schema.ordered:
        known = before.schema[attribute.id].values
        column = before.column(before.schema[attribute.id])
        is_doubted = attribute.role != "finding" or not _expects_new_values(column)
        for i, label in enumerate(sorted(attribute.values.keys() - known.keys())):
            nearest = intended(label, known) if is_doubted and i < _RESPELT else None
            found.append(NewValue(attribute.name, label, nearest))
    return tuple(found)


def _expects_new_values(column: Column) -> bool:
    """Return whether new values are usual, as among towns, so that one is no sign of a slip.

    The share of values that were seen once is the chance that the next is new (Good 1953).
    """
    counts = column.member_frequencies if column.traits.is_many_valued else column.frequencies
    singletons = int(np.count_nonzero(counts == 1))
    return singletons >= max(_FEWEST_SINGLETONS, _USUALLY_NEW * int(counts.sum()))


def network_change(before: Models, after: Models) -> Divergence:
    """Return KL(after

    before) for the domain network, under today's variables and arcs.
    """
    variables, old = after.table.variables, before.snapshot.cases
    if not variables:
        return Divergence(0.0, ())
    if (before.table.variables, before.snapshot.learned) == (variables, after.snapshot.learned):
        return divergence(after.domain, before.domain)
    table = CodedTable.encode(variables, old.columns).take(np.flatnonzero(old.teaching))
    return divergence(after.domain, fit(table, after.domain.parents))
