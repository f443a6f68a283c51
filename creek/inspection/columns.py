"""What `build` would make of each column of a file, without the wait for learning."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from creek.cases.model.attributes import Attribute
from creek.cases.model.building import from_records
from creek.cases.model.plain_roles import proposed_roles
from creek.cases.model.plan import Plan
from creek.cases.model.snapshot import Snapshot
from creek.core.results import Result
from creek.inspection.info import AttributeSummary, OutcomeSummary, outcomes, summary
from creek.warehouse.column import spell
from creek.warehouse.options import ReadOptions
from creek.warehouse.reader import read

_EXAMPLES = 3
"""A few cells are enough to recognise a column by."""


@dataclass(frozen=True)
class Columns(Result):
    """How a file's columns would be used. Each that is `left_out` has the reason as its note."""

    rows = "used"
    cases: int
    used: tuple[AttributeSummary, ...]
    left_out: tuple[AttributeSummary, ...]
    notes: tuple[str, ...]
    """What the reader did with the file that you should know of."""
    outcomes: tuple[OutcomeSummary, ...]


def columns(
    file: Path, plan: Plan, options: ReadOptions, domain: Snapshot | None = None
) -> Columns:
    """Read a file as `build` does, and return what would become of each column but the id."""
    snapshot, notes = from_records(file.name, file, plan, options, domain)
    every = [_with_examples(snapshot, attribute) for attribute in snapshot.schema.ordered]
    used = sorted((c for c in every if c.role != "detail"), key=lambda c: c.role == "finding")
    left_out = tuple(column for column in every if column.role == "detail")
    return Columns(len(snapshot.cases), tuple(used), left_out, notes, outcomes(snapshot))


def proposed_plan(file: Path, options: ReadOptions) -> Plan:
    """Return the roles that a file's headers and cells make plain, for a person to confirm."""
    roles: dict[str, Any] = proposed_roles(read(file, options, uses=()).columns)
    return Plan(**roles)


def _with_examples(snapshot: Snapshot, attribute: Attribute) -> AttributeSummary:
    """Summarise an attribute, with some cells as examples where it has no list of values."""
    about, first = summary(snapshot, attribute), snapshot.column(attribute).values[:_EXAMPLES]
    return replace(about, values=about.values or tuple(spell(attribute.kind, v) for v in first))
