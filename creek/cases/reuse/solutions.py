"""A proposed solution, and the recorded ones that it may draw on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from creek import names
from creek.arrays import Mask
from creek.cases.attributes import Attribute
from creek.cases.snapshot import Snapshot
from creek.results import Result
from creek.warehouse.column import FIRST_CODE, spell

StepKind = Literal["kept", "added", "substituted", "dropped", "failed", "alternative"]

_FAILED_OUTCOMES = ("failure", "failed", "unsuccessful")


@dataclass(frozen=True)
class Step(Result):
    """One thing to do, or to leave undone. `support` counts the similar cases that did it."""

    step: str
    kind: StepKind
    reason: str
    case: str | None
    """The case that it comes from; none if only the net speaks for it."""
    support: int

    def __str__(self) -> str:
        return self.step


@dataclass(frozen=True)
class Solution(Result):
    """Steps in their order; or, where records hold only actions in words, the alternatives."""

    rows = "steps"
    steps: tuple[Step, ...] = ()
    diagnosis: str | None = None
    """What it is a repair for."""
    case: str | None = None
    """The case whose repair was adapted."""
    cases: int = 0
    """How many similar cases were consulted."""
    dropped: tuple[Step, ...] = ()
    warnings: tuple[Step, ...] = ()
    """Steps that were taken in similar cases that failed."""

    @property
    def in_order(self) -> tuple[Step, ...]:
        """The steps that are all to be taken."""
        return tuple(step for step in self.steps if step.kind != "alternative")

    @property
    def alternatives(self) -> tuple[Step, ...]:
        """The actions to choose among, the best supported first."""
        return tuple(step for step in self.steps if step.kind == "alternative")

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: int) -> Step:
        return self.steps[index]

    def __str__(self) -> str:
        lines = [f"{n}. {step}: {step.reason}" for n, step in enumerate(self.steps, 1)]
        lines += [f"dropped {step}: {step.reason}" for step in self.dropped]
        lines += [f"beware of {step}: {step.reason}" for step in self.warnings]
        return "\n".join(lines) or "no solution is recorded"


def solution_of(
    snapshot: Snapshot, row: int, attributes: Iterable[Attribute] | None = None
) -> tuple[str, ...]:
    """A case's solution as steps, over these solution attributes or all."""
    steps: list[str] = []
    chosen = snapshot.schema.with_role("solution") if attributes is None else attributes
    for column in map(snapshot.column, chosen):
        cell = column[row]
        if isinstance(cell, tuple):
            steps += cell
        elif isinstance(cell, str | float):
            steps.append(spell(column.kind, cell))
    return tuple(steps)


def worked_and_failed(snapshot: Snapshot, attributes: Iterable[Attribute]) -> tuple[Mask, Mask]:
    """Of the cases that record a solution: those where it worked, and those where it failed."""
    cases = snapshot.cases
    recorded, failed = np.zeros((2, len(cases)), np.bool_)
    for attribute in attributes:
        recorded |= snapshot.column(attribute).codes >= FIRST_CODE
    failed[[cases.rows[id_] for id_, s in cases.standings.items() if s.status == "failed"]] = True
    for column in map(snapshot.column, snapshot.schema.with_role("outcome")):
        if column.kind == "symbol":
            bad = np.array([names.fold(v) in _FAILED_OUTCOMES for v in column.values], np.bool_)
            failed |= column.by_row(bad, False, False) & cases.teaching
    return recorded & cases.teaching & ~failed, recorded & failed
