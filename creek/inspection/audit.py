"""Case-base maintenance: wrong diagnoses, outliers, thin regions, pivotal and redundant cases."""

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
from creek.warehouse.column import spell

if TYPE_CHECKING:
    import pandas as pd

SAMPLE = 2_000
"""So many held-out cases give steady figures, and take seconds and not minutes."""

_LEAST_RIVAL_PROBABILITY = 0.75
"""A diagnosis is likely wrong only if another is at least this probable."""

_MOST_OWN_PROBABILITY = 0.05
"""A diagnosis is likely wrong only if it is itself at most this probable."""

_REDUNDANT_MATCH = 0.9
"""A redundant case matches another at least so well."""

_OUTLIER_DEVIATIONS = 3.5
"""An outlier's best match is so many robust standard deviations below the median."""

_MAD_TO_DEVIATION = 1.4826
"""The standard deviation of a normal distribution, in median absolute deviations."""

_LEAST_OUTLIER_GAP = 0.2
"""However tightly the matches cluster, an outlier's lies this far below the median."""

_STRAY_RANGES = 3
"""A stray number lies beyond the others by so many times their range."""

_TRIMMED_PERCENT = 1
"""That range leaves out so much at each end, so that strays do not widen it."""

_FEW_CASES = 5
"""Fewer cases than this make a diagnosis rare, and are too few to judge a region by."""

_THIN_GAP = 0.1
"""In a thin region, the mean best match falls at least this far below the median."""

_MOST_OVERLAP = 0.5
"""A region is not listed if this share of its cases lies in regions that are listed already."""

_REMARKS_PRINTED = 5
"""The text form gives the start of each list; the fields hold them whole."""


@dataclass(frozen=True)
class Remark(Result):
    """A listed case (by its id) or region (by its finding), with the reason."""

    subject: str
    reason: str


@dataclass(frozen=True)
class Audit(Result):
    """What an audit found. Each list starts with what matters most."""

    cases: int
    audited: int
    solved: float | None
    """The share of the audited cases that another case solves."""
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
        sample = f"a sample of {self.audited:,} of the " if self.audited < self.cases else ""
        line = f"Audited {sample}{self.cases:,} cases that teach."
        if self.solved is None:
            return line
        return f"{line} {self.solved:.0%} are solved by one of their {NEIGHBOURS} nearest."

    def to_frame(self) -> pd.DataFrame:
        """Return a DataFrame with a row for each remark."""
        import pandas as pd

        rows = [(kind, r.subject, r.reason) for kind, some in self.sections.items() for r in some]
        return pd.DataFrame(rows, columns=["list", "subject", "reason"])

    def __str__(self) -> str:
        lines = [self.headline]
        for heading, remarks in self.sections.items():
            lines += [f"{heading}: {len(remarks):,}"]
            lines += [
                f"  {remark.subject}: {remark.reason}" for remark in remarks[:_REMARKS_PRINTED]
            ]
        return "\n".join(lines)


def audit(retriever: Retriever, sample: int = SAMPLE) -> Audit:
    """Cross-validate up to `sample` of the teaching cases against all the others.

    A case solves another if it is among that one's nearest, and has its diagnosis.
    """
    if sample < 1:
        raise CreekError(f"cannot audit {sample} cases. Ask for 1 or more.")
    snapshot = retriever.snapshot
    rows = teaching_rows(snapshot)
    held_out = list(trials(snapshot, rows[:sample]))
    answers = _answers(snapshot)
    reach = {
        trial.row: frozenset(n for n in trial.neighbours if answers[n] == answers[trial.row])
        for trial in held_out
        if answers[trial.row]
    }
    dismissed = dismissed_rows(snapshot)

    def standing(flags: dict[int, str]) -> dict[int, str]:
        return {row: why for row, why in flags.items() if row not in dismissed}

    wrong = standing(_wrong_diagnoses(snapshot, held_out, reach))
    sound = {row: solvers for row, solvers in reach.items() if row not in wrong}
    outliers = standing(_far_cases(snapshot, held_out) | _stray_numbers(snapshot))

    def remarks(reasons: dict[int, str]) -> tuple[Remark, ...]:
        return tuple(Remark(snapshot.cases.ids[row], why) for row, why in reasons.items())

    return Audit(
        len(rows),
        min(sample, len(rows)),
        sum(map(bool, reach.values())) / len(reach) if reach else None,
        remarks(wrong),
        remarks(outliers),
        (*_rare_diagnoses(retriever.models), *_thin_regions(retriever.models, held_out)),
        remarks(_pivotal(snapshot, sound, answers)),
        remarks(_redundant(snapshot, held_out, reach)),
    )


def fingerprints(snapshot: Snapshot, ids: Sequence[str]) -> dict[str, str]:
    """Return a hash of what the audit reads in each of these cases, by id."""
    rows = np.array([snapshot.cases.rows[id_] for id_ in ids], np.int64)
    return dict(zip(ids, map(hex, snapshot.fingerprints(rows).tolist()), strict=True))


def dismissed_rows(snapshot: Snapshot) -> set[int]:
    """Return the rows of the cases whose flags were dismissed, and that have not changed since."""
    dismissed, rows = snapshot.settings.dismissed, snapshot.cases.rows
    present = fingerprints(snapshot, [id_ for id_ in dismissed if id_ in rows])
    return {rows[id_] for id_, fingerprint in present.items() if fingerprint == dismissed[id_]}


def _answers(snapshot: Snapshot) -> list[str]:
    """Return each case's diagnosis, or its solution if there is no diagnosis attribute."""
    schema = snapshot.schema
    for attribute in (*schema.with_role("diagnosis"), *schema.with_role("solution")):
        column = snapshot.column(attribute)
        spelt = np.array([spell(column.kind, value) for value in column.values], object)
        return column.by_row(spelt, "", "").tolist()
    return [""] * len(snapshot.cases)


def _wrong_diagnoses(
    snapshot: Snapshot, held_out: Sequence[HeldOutResult], reach: competence.Reachability
) -> dict[int, str]:
    """Find the cases whose findings point firmly elsewhere. A rare diagnosis is not doubted."""
    if snapshot.schema.diagnosis is None:
        return {}
    column, found = snapshot.causes.column, []
    common = set(column.values[column.frequencies >= _FEW_CASES])
    for trial in held_out:
        recorded = str(column[trial.row])
        if recorded not in common or recorded not in trial.diagnoses:
            continue
        likelier = max(trial.diagnoses, key=trial.diagnoses.__getitem__)
        if not {*snapshot.causes.names(recorded)}.isdisjoint(snapshot.causes.names(likelier)):
            continue
        own, best = trial.diagnoses[recorded], trial.diagnoses[likelier]
        if (
            own <= _MOST_OWN_PROBABILITY
            and best >= _LEAST_RIVAL_PROBABILITY
            and len(reach[trial.row]) <= 1
        ):
            like = next((n for n in trial.neighbours if column[n] == likelier), trial.nearest)
            nearest = snapshot.cases.ids[like]
            why = (
                f"recorded {recorded} ({own:.1%}), but like {likelier} ({best:.0%}); see {nearest}"
            )
            found.append((own / best, trial.row, why))
    return {row: why for _, row, why in sorted(found)}


def _far_cases(snapshot: Snapshot, held_out: Sequence[HeldOutResult]) -> dict[int, str]:
    """Find the cases whose best match is unusually poor, by the modified z-score."""
    if not held_out:
        return {}
    matches = np.array([trial.match for trial in held_out])
    usual, ids = np.median(matches), snapshot.cases.ids
    deviation = _MAD_TO_DEVIATION * np.median(abs(matches - usual))
    least = usual - max(_OUTLIER_DEVIATIONS * deviation, _LEAST_OUTLIER_GAP)
    return {
        t.row: f"its best match is {ids[t.nearest]}, at {t.match:.2f}; {usual:.2f} is usual"
        for t in sorted(held_out, key=lambda trial: trial.match)
        if t.match < least
    }


def _stray_numbers(snapshot: Snapshot) -> dict[int, str]:
    """Find the numbers that lie far out, which matching by rank cannot see, in all the cases."""
    found = {}
    for attribute in snapshot.schema.matched:
        column = snapshot.column(attribute)
        if not attribute.traits.is_ordered:
            continue
        known = np.sort(column.numbers[np.isfinite(column.numbers)])
        if len(known) < 2 * _FEW_CASES:
            continue
        trimmed = math.ceil(len(known) * _TRIMMED_PERCENT / 100)
        low, high = known[trimmed].item(), known[-1 - trimmed].item()
        beyond = np.maximum(low - column.numbers, column.numbers - high) > _STRAY_RANGES * (
            high - low
        )
        for row in np.flatnonzero(column.by_row(beyond, False, False)).tolist():
            value, least, most = (spell(attribute.kind, n) for n in (column[row], low, high))
            found[row] = f"{attribute.name} is {value}; nearly all lie from {least} to {most}"
    return found


def _rare_diagnoses(models: Models) -> Iterator[Remark]:
    if diagnosis := models.snapshot.schema.diagnosis:
        counts = [] if models.root is None else models.counts((models.root,)).tolist()
        causes = models.snapshot.causes
        values = (value for value in diagnosis.values if not causes.is_ambiguous(value))
        cases = {name: 0.0 for value in values for name in causes.names(value)}
        for label, count in zip(models.diagnoses, counts, strict=True):
            cases |= {name: cases.get(name, 0) + count for name in causes.names(label)}
        for label in sorted(cases, key=lambda label: (cases[label], names.natural(label))):
            if cases[label] < _FEW_CASES:
                taught = f"is taught by only {cases[label]:.0f}" if cases[label] else "has no case"
                yield Remark(f"{diagnosis.name}={label}", taught)


def _thin_regions(models: Models, held_out: Sequence[HeldOutResult]) -> list[Remark]:
    """Find the values whose cases lie far from their nearest, without listing cases twice."""
    if not (held_out and models.table.variables):
        return []
    # The coded table has a column only for each case that teaches.
    places = np.cumsum(models.snapshot.cases.teaching)[[trial.row for trial in held_out]] - 1
    matches, codes = np.array([trial.match for trial in held_out]), models.table.codes[:, places]
    usual, regions = np.median(matches), []
    for variable, row in zip(models.table.variables, codes, strict=True):
        for code, state in enumerate(variable.states):
            inside = row == code
            if inside.sum() >= _FEW_CASES and (gap := usual - matches[inside].mean()) >= _THIN_GAP:
                regions.append((gap * math.sqrt(inside.sum()), f"{variable.name}={state}", inside))
    remarks, listed = [], np.zeros(len(held_out), np.bool_)
    for _, name, inside in sorted(regions, key=lambda region: -region[0]):
        if listed[inside].mean() < _MOST_OVERLAP:
            listed |= inside
            why = f"{inside.sum():,} cases match their nearest at {matches[inside].mean():.2f}"
            remarks.append(Remark(name, f"{why}; {usual:.2f} is usual"))
    return remarks


def _pivotal(
    snapshot: Snapshot, reach: competence.Reachability, answers: Sequence[str]
) -> dict[int, str]:
    """Explain each pivotal case; those with most to lose first, then the rarest answers."""
    lost, ids, cases = competence.pivotal(reach), snapshot.cases.ids, Counter(answers)
    reasons = {}
    for row in sorted(lost, key=lambda row: (-len(lost[row]), cases[answers[row]], ids[row])):
        others = sorted((ids[other] for other in lost[row] - {row}), key=names.natural)
        why = []
        if row in lost[row]:
            why.append("no other case solves it")
        if others:
            why.append(f"it alone solves {', '.join(others)}")
        reasons[row] = f"{answers[row]}: {', and '.join(why)}"
    return reasons


def _redundant(
    snapshot: Snapshot, held_out: Sequence[HeldOutResult], reach: competence.Reachability
) -> dict[int, str]:
    """Find the cases with a near double that stays and has the same solution."""
    solutions = [snapshot.column(a).codes for a in snapshot.schema.with_role("solution")]
    doubles, needed = dict[int, HeldOutResult](), set[int]()
    for trial in sorted(held_out, key=lambda trial: -trial.match):
        row, double = trial.row, trial.nearest
        alike = trial.match >= _REDUNDANT_MATCH and double in reach.get(row, ())
        free = row not in needed and double not in doubles
        if alike and free and all(codes[row] == codes[double] for codes in solutions):
            doubles[row] = trial
            needed.add(double)
    return {
        row: f"matches {snapshot.cases.ids[doubles[row].nearest]} at {doubles[row].match:.2f}"
        for row in competence.redundant(reach, doubles)
    }
