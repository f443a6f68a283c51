"""Upkeep: the cases to check, to keep and to spare, and where more are needed."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from creek.cases.fitting.holdout import teaching_rows
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.models import Models
from creek.cases.retrieve.retriever import Retriever
from creek.core import names
from creek.core.errors import CreekError
from creek.core.results import Result
from creek.inspection import competence
from creek.inspection.cross_validation import NEIGHBOURS, HeldOutResult, trials
from creek.warehouse.column import ORDERED, spell

if TYPE_CHECKING:
    import pandas as pd

SAMPLE = 2_000

_SURE, _DOUBTED = 0.75, 0.05
"""A diagnosis is likely wrong if another is at least this probable, and it at most that."""
_ALIKE = 0.9
"""A redundant case matches another so well."""
_FAR = 3.5
"""An outlier's best match is so many robust standard deviations below the usual."""
_GAP = 3
"""A stray number lies so many times the range of the others beyond them."""
_FEW, _THIN = 5, 0.1
"""A thin region has fewer cases than this, or their best matches fall so far below the usual."""


@dataclass(frozen=True)
class Remark(Result):
    """A case by its id, or a region by its finding; and why it is listed."""

    subject: str
    reason: str


@dataclass(frozen=True)
class Audit(Result):
    """Each list starts with what matters most. `solved` is the share that other cases solve."""

    cases: int
    audited: int
    solved: float | None
    wrong_diagnoses: tuple[Remark, ...]
    outliers: tuple[Remark, ...]
    thin_regions: tuple[Remark, ...]
    pivotal: tuple[Remark, ...]
    redundant: tuple[Remark, ...]

    @property
    def sections(self) -> dict[str, tuple[Remark, ...]]:
        """The lists under their headings."""
        return {
            "likely wrong diagnoses": self.wrong_diagnoses,
            "outliers": self.outliers,
            "thinly covered regions": self.thin_regions,
            "pivotal cases": self.pivotal,
            "redundant cases": self.redundant,
        }

    @property
    def headline(self) -> str:
        """What was audited, and how competent the cases are."""
        sample = f"a sample of {self.audited:,} of the " * (self.audited < self.cases)
        line = f"Audited {sample}{self.cases:,} cases that teach."
        if self.solved is None:
            return line
        return f"{line} {self.solved:.0%} are solved by one of their {NEIGHBOURS} nearest."

    def to_frame(self) -> pd.DataFrame:
        """A row for each remark."""
        import pandas as pd

        rows = [(kind, r.subject, r.reason) for kind, some in self.sections.items() for r in some]
        return pd.DataFrame(rows, columns=["list", "subject", "reason"])

    def __str__(self) -> str:
        lines = [self.headline]
        for heading, remarks in self.sections.items():
            lines += [f"{heading}: {len(remarks):,}"]
            lines += [f"  {remark.subject}: {remark.reason}" for remark in remarks[:5]]
        return "\n".join(lines)


def audit(retriever: Retriever, sample: int = SAMPLE) -> Audit:
    """Put up to `sample` of the teaching cases to all the others, out of fold.

    A case solves another if it is among that one's nearest, and has its diagnosis.
    """
    if sample < 1:
        raise CreekError(f"cannot audit {sample} cases. Ask for 1 or more.")
    snapshot = retriever.snapshot
    rows = teaching_rows(snapshot)
    tried = list(trials(snapshot, rows[:sample]))
    lessons = _lessons(snapshot)
    reach = {
        trial.row: frozenset(n for n in trial.neighbours if lessons[n] == lessons[trial.row])
        for trial in tried
        if lessons[trial.row]
    }
    wrong = _wrong_diagnoses(snapshot, tried, reach)
    sound = {row: solvers for row, solvers in reach.items() if row not in wrong}
    outliers = _far_cases(snapshot, tried) | _stray_numbers(snapshot)

    def remarks(reasons: dict[int, str]) -> tuple[Remark, ...]:
        return tuple(Remark(snapshot.cases.ids[row], why) for row, why in reasons.items())

    return Audit(
        len(rows),
        min(sample, len(rows)),
        sum(map(bool, reach.values())) / len(reach) if reach else None,
        remarks(wrong),
        remarks(outliers),
        (*_rare_diagnoses(retriever.models), *_thin_regions(retriever.models, tried)),
        remarks(_pivotal(snapshot, sound, lessons)),
        remarks(_redundant(snapshot, tried, reach)),
    )


def _lessons(snapshot: Snapshot) -> list[str]:
    """What each case answers: its diagnosis, or else its solution. Empty if it has none."""
    schema = snapshot.schema
    for attribute in (*schema.with_role("diagnosis"), *schema.with_role("solution")):
        column = snapshot.column(attribute)
        spelt = np.array([spell(column.kind, value) for value in column.values], object)
        return column.by_row(spelt, "", "").tolist()
    return [""] * len(snapshot.cases)


def _wrong_diagnoses(
    snapshot: Snapshot, tried: Sequence[HeldOutResult], reach: competence.Reachability
) -> dict[int, str]:
    """A rare diagnosis is always improbable, and so is not doubted."""
    if snapshot.schema.diagnosis is None:
        return {}
    column, found = snapshot.column(snapshot.schema.diagnosis), []
    common = set(column.values[column.frequencies >= _FEW])
    for trial in tried:
        recorded = str(column[trial.row])
        if recorded not in common or recorded not in trial.diagnoses:
            continue
        likelier = max(trial.diagnoses, key=trial.diagnoses.__getitem__)
        own, best = trial.diagnoses[recorded], trial.diagnoses[likelier]
        if own <= _DOUBTED and best >= _SURE and len(reach[trial.row]) <= 1:
            like = next((n for n in trial.neighbours if column[n] == likelier), trial.nearest)
            nearest = snapshot.cases.ids[like]
            why = (
                f"recorded {recorded} ({own:.1%}), but like {likelier} ({best:.0%}); see {nearest}"
            )
            found.append((own / best, trial.row, why))
    return {row: why for _, row, why in sorted(found)}


def _far_cases(snapshot: Snapshot, tried: Sequence[HeldOutResult]) -> dict[int, str]:
    if not tried:
        return {}
    matches = np.array([trial.match for trial in tried])
    usual, ids = np.median(matches), snapshot.cases.ids
    least = usual - max(_FAR * 1.4826 * np.median(abs(matches - usual)), 2 * _THIN)
    return {
        t.row: f"its best match is {ids[t.nearest]}, at {t.match:.2f}; {usual:.2f} is usual"
        for t in sorted(tried, key=lambda trial: trial.match)
        if t.match < least
    }


def _stray_numbers(snapshot: Snapshot) -> dict[int, str]:
    """Matching goes by rank, and cannot see how far out a number lies. This looks at all."""
    found = {}
    for attribute in snapshot.schema.matched:
        column = snapshot.column(attribute)
        if attribute.kind not in ORDERED:
            continue
        known = np.sort(column.numbers[np.isfinite(column.numbers)])
        if len(known) < 2 * _FEW:
            continue
        trimmed = math.ceil(len(known) / 100)
        low, high = known[trimmed].item(), known[-1 - trimmed].item()
        beyond = np.maximum(low - column.numbers, column.numbers - high) > _GAP * (high - low)
        for row in np.flatnonzero(column.by_row(beyond, False, False)).tolist():
            value, least, most = (spell(attribute.kind, n) for n in (column[row], low, high))
            found[row] = f"{attribute.name} is {value}; nearly all lie from {least} to {most}"
    return found


def _rare_diagnoses(models: Models) -> Iterator[Remark]:
    if diagnosis := models.snapshot.schema.diagnosis:
        counts = [] if models.root is None else models.counts((models.root,)).tolist()
        cases = dict.fromkeys(diagnosis.values, 0) | dict(
            zip(models.diagnoses, counts, strict=True)
        )
        for label in sorted(cases, key=lambda label: (cases[label], names.natural(label))):
            if cases[label] < _FEW:
                taught = f"is taught by only {cases[label]:.0f}" if cases[label] else "has no case"
                yield Remark(f"{diagnosis.name}={label}", taught)


def _thin_regions(models: Models, tried: Sequence[HeldOutResult]) -> list[Remark]:
    """Values whose cases lie far from their nearest. Each case speaks for one region only."""
    if not (tried and models.table.variables):
        return []
    places = np.cumsum(models.snapshot.cases.teaching)[[trial.row for trial in tried]] - 1
    matches, codes = np.array([trial.match for trial in tried]), models.table.codes[:, places]
    usual, regions = np.median(matches), []
    for variable, row in zip(models.table.variables, codes, strict=True):
        for code, state in enumerate(variable.states):
            inside = row == code
            if inside.sum() >= _FEW and (gap := usual - matches[inside].mean()) >= _THIN:
                regions.append((gap * math.sqrt(inside.sum()), f"{variable.name}={state}", inside))
    remarks, listed = [], np.zeros(len(tried), np.bool_)
    for _, name, inside in sorted(regions, key=lambda region: -region[0]):
        if listed[inside].mean() < 0.5:
            listed |= inside
            why = f"{inside.sum():,} cases match their nearest at {matches[inside].mean():.2f}"
            remarks.append(Remark(name, f"{why}; {usual:.2f} is usual"))
    return remarks


def _pivotal(
    snapshot: Snapshot, reach: competence.Reachability, lessons: Sequence[str]
) -> dict[int, str]:
    """Those with most to lose come first, and among them those with the rarest lesson."""
    lost, ids, cases = competence.pivotal(reach), snapshot.cases.ids, Counter(lessons)
    reasons = {}
    for row in sorted(lost, key=lambda row: (-len(lost[row]), cases[lessons[row]], ids[row])):
        others = sorted((ids[other] for other in lost[row] - {row}), key=names.natural)
        why = ["no other case solves it"] * (row in lost[row])
        why += [f"it alone solves {', '.join(others)}"] * bool(others)
        reasons[row] = f"{lessons[row]}: {', and '.join(why)}"
    return reasons


def _redundant(
    snapshot: Snapshot, tried: Sequence[HeldOutResult], reach: competence.Reachability
) -> dict[int, str]:
    """Each names its double, which stays. A case with a solution of its own is never redundant."""
    solutions = [snapshot.column(a).codes for a in snapshot.schema.with_role("solution")]
    doubles, needed = dict[int, HeldOutResult](), set[int]()
    for trial in sorted(tried, key=lambda trial: -trial.match):
        row, double = trial.row, trial.nearest
        alike = trial.match >= _ALIKE and double in reach.get(row, ())
        free = row not in needed and double not in doubles
        if alike and free and all(codes[row] == codes[double] for codes in solutions):
            doubles[row] = trial
            needed.add(double)
    return {
        row: f"matches {snapshot.cases.ids[doubles[row].nearest]} at {doubles[row].match:.2f}"
        for row in competence.redundant(reach, doubles)
    }
