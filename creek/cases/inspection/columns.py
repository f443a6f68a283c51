"""What `build` would make of each column of a file, without the wait for learning."""

from dataclasses import dataclass
from pathlib import Path

from creek.cases.inspection.overview import AttributeSummary, summary
from creek.cases.intake import Plan, from_records
from creek.results import Result
from creek.warehouse.options import ReadOptions


@dataclass(frozen=True)
class Columns(Result):
    """Each column that is `left_out` has the reason as its note. The id is in neither list."""

    rows = "used"
    cases: int
    used: tuple[AttributeSummary, ...]
    left_out: tuple[AttributeSummary, ...]
    notes: tuple[str, ...]
    """What the reader did with the file that you should know of."""


def columns(file: Path, plan: Plan, options: ReadOptions) -> Columns:
    """Read a file as `build` does."""
    snapshot, notes = from_records(file.name, file, plan, options)
    every = [summary(snapshot, attribute) for attribute in snapshot.schema.ordered]
    used = sorted((c for c in every if c.role != "detail"), key=lambda c: c.role == "finding")
    left_out = tuple(column for column in every if column.role == "detail")
    return Columns(len(snapshot.cases), tuple(used), left_out, notes)
