"""How many of the suggestions are right, measured on spot checks.

The cases that teach most are the doubtful ones, so the share of those that creek got right says
little of the rest. Nor do its probabilities, while few cases have calibrated them. A spot check
is drawn at random, and is asked again of today's knowledge without its own diagnosis.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np

from creek.cases.backlog.uncoded import in_random_order, probabilities
from creek.cases.model.casebase import Standing
from creek.cases.retrieve.retriever import Retriever
from creek.core.arrays import Ints
from creek.core.results import Result
from creek.core.wording import counted, percent

CONFIDENCE = 0.9
"""The interval holds the true share so often."""

_FOLDS = 5
"""A fifth of the spot checks is hidden at a time, which is a small part of all that teaches."""

_FEWEST_CHECKS = 5
"""With fewer, the interval would span nearly everything, and a figure would only mislead."""

SpotChecks = Sequence[Sequence[str]]
"""For each spot check, the ids of the drawn case and of the near-copies confirmed with it."""


@dataclass(frozen=True)
class Estimate(Result):
    """The share of right suggestions among the undiagnosed cases. With few checks it is `None`."""

    checks: int
    right: int
    accuracy: float | None = None
    low: float | None = None
    high: float | None = None
    """With `low`, the 90% Wilson interval."""
    claimed: float | None = None
    """The mean probability of the checks' suggestions, to hold against `accuracy`."""

    def __str__(self) -> str:
        if self.accuracy is None or self.claimed is None:
            needed = counted(_FEWEST_CHECKS - self.checks, "more spot check")
            return f"How many suggestions are right is not known yet: that takes {needed}."
        return (
            f"About {self.accuracy:.0%} of the suggestions are right "
            f"(likely {self.low:.0%} to {self.high:.0%}): {self.right:,} of {self.checks:,} "
            f"random spot checks were, at a mean probability of {percent(self.claimed)}."
        )


def estimate(retriever: Retriever, spot_checks: SpotChecks) -> Estimate:
    """Cross-validate the spot checks whose cases still have a confirmed diagnosis."""
    snapshot, diagnoses = retriever.snapshot, retriever.diagnoses
    stored = snapshot.cases.rows
    found = (np.array([stored[id_] for id_ in ids if id_ in stored], int) for ids in spot_checks)
    # Spot checks are drawn in this order, so the first of a group is the one that was drawn.
    groups = [in_random_order(snapshot, rows) for rows in found if len(rows)]
    groups = [rows for rows in groups if diagnoses.of_cases[rows[0]] >= 0]
    right, claimed = 0, 0.0
    for fold in filter(None, (groups[i::_FOLDS] for i in range(_FOLDS))):
        blind = _without_diagnoses(retriever, np.concatenate(fold))
        drawn = np.array([rows[0] for rows in fold])
        membership = blind.diagnoses.membership
        for row, shares in zip(drawn, membership.shares(probabilities(blind, drawn)), strict=True):
            if len(shares):
                truth = diagnoses.labels[diagnoses.of_cases[row]]
                right += membership.names[shares.argmax()] in snapshot.causes.names(truth)
                claimed += float(shares.max())
    if (checks := len(groups)) < _FEWEST_CHECKS:
        return Estimate(checks, right)
    low, high = wilson_interval(right, checks)
    return Estimate(checks, right, right / checks, low, high, claimed / checks)


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Return the score interval for a share (Wilson 1927), at the level `CONFIDENCE`.

    >>> [round(end, 2) for end in wilson_interval(15, 20)]
    [0.57, 0.87]
    """
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    centre = (successes + z**2 / 2) / (trials + z**2)
    half = z * (successes * (trials - successes) / trials + z**2 / 4) ** 0.5 / (trials + z**2)
    return max(centre - half, 0.0), min(centre + half, 1.0)


def _without_diagnoses(retriever: Retriever, rows: Ints) -> Retriever:
    """Return a retriever that these cases do not teach."""
    snapshot, cases = retriever.snapshot, retriever.snapshot.cases
    opened = dict.fromkeys(cases.id_array[rows].tolist(), Standing(status="open"))
    cases = replace(cases, standings={**cases.standings, **opened})
    blind = Retriever(replace(snapshot, cases=cases, learned=retriever.models.snapshot.learned))
    if snapshot.schema.texts:  # These know nothing of diagnoses, and are slow to make again.
        blind.word_index, blind.text_space = retriever.word_index, retriever.text_space
    return blind
