"""Where repairs are lists of steps: how long the jobs with each step lasted, and what they cost."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.retrieve.retriever import Scoring
from creek.cases.reuse.lasting import TrackRecord, track_record
from creek.cases.reuse.solutions import Solution, Step, solution_of
from creek.core.arrays import Ints, Mask


@dataclass(frozen=True, eq=False)
class StepRecords:
    """Compares the jobs that had a step with the others that had the `similar` cases' trouble."""

    scoring: Scoring
    attributes: Sequence[Attribute]
    similar: Ints

    @cached_property
    def short_lived(self) -> tuple[Step, ...]:
        """A warning of each step after which the trouble came back sooner, beyond chance."""
        warnings = []
        for step, support in self._support.most_common():
            caution = self._recorded(Step(step, "failed", "short-lived", None, support))
            if caution.lasting and caution.lasting.verdict == "shorter":
                latest = self._record.rows[self._having([step])][0]
                warnings.append(replace(caution, case=self.scoring.snapshot.cases.ids[latest]))
        return tuple(warnings)

    def without_short_lived(self) -> Mask:
        """Return a mask of the record's cases that took none of those steps."""
        avoided = {warning.step for warning in self.short_lived}
        mask = np.zeros(len(self.scoring.snapshot.cases), np.bool_)
        mask[self._record.rows] = list(map(avoided.isdisjoint, self._jobs))
        return mask

    def annotated(self, solution: Solution) -> Solution:
        """Return a solution with the record of each of its steps, and of all of them together."""
        whole = self._having(step.step for step in solution.steps)
        if not (solution.steps and len(self._record.rows)):
            return solution
        return replace(
            solution,
            steps=tuple(map(self._recorded, solution.steps)),
            lasting=self._record.lasting(whole, len(self._support)),
            cost=self._record.cost(whole),
        )

    def _recorded(self, step: Step) -> Step:
        jobs = self._having([step.step])
        lasting = self._record.lasting(jobs, len(self._support))
        return replace(step, lasting=lasting, cost=self._record.cost(jobs))

    def _having(self, steps: Iterable[str]) -> Mask:
        return np.fromiter(map(set(steps).issubset, self._jobs), np.bool_)

    @cached_property
    def _record(self) -> TrackRecord:
        return track_record(self.scoring, self.similar, self.attributes)

    @cached_property
    def _jobs(self) -> list[frozenset[str]]:
        """The steps of each case in the record."""
        return [frozenset(self._steps(row)) for row in self._record.rows.tolist()]

    @cached_property
    def _support(self) -> Counter[str]:
        repairs = map(self._steps, self.similar.tolist())
        return Counter(step for steps in repairs for step in dict.fromkeys(steps))

    def _steps(self, row: int) -> tuple[str, ...]:
        return solution_of(self.scoring.snapshot, row, self.attributes)
