"""A proposed solution, and the recorded ones that it may draw on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.model.outcomes import Verdict, outcomes_in, verdict
from creek.cases.model.snapshot import Snapshot
from creek.cases.reuse.lasting import Lasting
from creek.core.arrays import Mask
from creek.core.results import Result
from creek.warehouse.column import FIRST_CODE, spell

StepKind = Literal["kept", "added", "substituted", "dropped", "failed", "alternative", "unclear"]
"""An unclear step was taken in similar cases, but their outcomes do not say that it worked."""

_CHOICES = ("alternative", "unclear")


@dataclass(frozen=True)
class Step(Result):
    """One thing to do, or to leave undone. `support` counts the similar cases that did it."""

    step: str
    kind: StepKind
    reason: str
    case: str | None
    """The case that it comes from; none if only the net speaks for it."""
    support: int
    lasting: Lasting | None = None
    """How long the trouble stayed away after it, where cases have an asset and a date."""
    cost: float | None = None
    """The median cost of the jobs in which it was done."""

    @property
    def grounds(self) -> str:
        """The reason, with how it lasted."""
        return f"{self.reason}; {self.lasting}" if self.lasting else self.reason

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
    """Steps that were taken in similar cases that failed, or that were short-lived."""
    check_outs: int = 0
    """How many of the similar cases record only a check, which is no repair."""
    lasting: Lasting | None = None
    cost: float | None = None
    """As for a step, of the jobs that had all the steps `in_order`."""

    @property
    def in_order(self) -> tuple[Step, ...]:
        """The steps that are all to be taken."""
        return tuple(step for step in self.steps if step.kind not in _CHOICES)

    @property
    def alternatives(self) -> tuple[Step, ...]:
        """The actions to choose among, the best supported first."""
        return tuple(step for step in self.steps if step.kind in _CHOICES)

    @property
    def is_unclear(self) -> bool:
        """Whether the alternatives come from cases whose outcomes are not understood."""
        return any(step.kind == "unclear" for step in self.steps)

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: int) -> Step:
        return self.steps[index]

    def __str__(self) -> str:
        lines = [f"{n}. {step}: {step.grounds}" for n, step in enumerate(self.steps, 1)]
        lines += [f"dropped {step}: {step.reason}" for step in self.dropped]
        lines += [f"beware of {step}: {step.grounds}" for step in self.warnings]
        return "\n".join(lines) or "no solution is recorded"


def solution_of(
    snapshot: Snapshot, row: int, attributes: Iterable[Attribute] | None = None
) -> tuple[str, ...]:
    """Return a case's solution as steps, from these solution attributes or from all."""
    steps: list[str] = []
    chosen = snapshot.schema.with_role("solution") if attributes is None else attributes
    for column in map(snapshot.column, chosen):
        cell = column[row]
        if isinstance(cell, tuple):
            steps += cell
        elif isinstance(cell, str | float):
            steps.append(spell(column.kind, cell))
    return tuple(steps)


class Endings(NamedTuple):
    """The cases that record a solution, by how it ended."""

    usable: Mask
    """It worked, or the case is confirmed and has no outcome."""
    proven: Mask
    """It worked. Where outcomes never record a success, every usable case counts."""
    failed: Mask
    unclear: Mask


def endings(snapshot: Snapshot, attributes: Iterable[Attribute]) -> Endings:
    """Sort the cases that record a solution in one of `attributes` by their status and outcome."""
    cases = snapshot.cases
    recorded = np.zeros(len(cases), np.bool_)
    for attribute in attributes:
        recorded |= snapshot.column(attribute).codes >= FIRST_CODE
    said = {word: np.zeros(len(cases), np.bool_) for word in get_args(Verdict)}
    for attribute in snapshot.schema.with_role("outcome"):
        column = snapshot.column(attribute)
        verdicts = np.array([verdict(attribute, word) for word in outcomes_in(column)], str)
        for word in said:
            said[word] |= column.by_row(verdicts == word, False, False) & cases.teaching
    failed = said["failed"]
    failed[[cases.rows[id_] for id_, s in cases.standings.items() if s.status == "failed"]] = True
    unclear = recorded & said["unclear"] & ~failed
    usable = recorded & cases.teaching & ~failed & ~unclear
    proven = usable & said["worked"] if said["worked"].any() else usable
    return Endings(usable, proven, recorded & failed, unclear)
