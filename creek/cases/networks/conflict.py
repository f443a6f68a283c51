"""Conflict analysis: whether a case's findings fit the network, and which is the likely error."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from creek.bn_bridge.network import Network
from creek.bn_bridge.parameters import fit
from creek.cases.model.casebase import Case
from creek.cases.networks.models import Models
from creek.core import progress
from creek.core.arrays import Floats, Ints
from creek.core.results import Result
from creek.warehouse.coded import UNKNOWN, CodedTable, Codes
from creek.warehouse.column import Column, spell
from creek.warehouse.counts import count

FEWEST_CASES = 30
"""With fewer, the network knows too little to doubt a case."""

FALSE_ALARMS = 0.02
"""The alarm level is set so that this share of the stored cases would pass it."""

LEAST_ALARM = math.log(3)
"""However tidy the stored cases, a slip must explain a case three times as well as no slip."""

_HELD_OUT = 400
"""The alarm level is a quantile over at most this many cases, which leaves eight above it."""

_FOLDS = 5
"""About one part in this many of the cases is held out at a time."""

_BATCH = 1_000
"""So many cases are propagated together, which bounds the memory."""

_TRACE = 1e-30
"""Stands for a likelihood of 0: too small to move a marginal, but safe to divide by."""

_LEAST_RATIO = 1e-9
"""Keeps the logarithm finite for a case with no findings."""


@dataclass(frozen=True)
class Slip(Result):
    """A recorded value and a likelier one, each with its probability given the rest of the case."""

    attribute: str
    value: str
    probability: float
    likelier: str
    likelier_probability: float

    def __str__(self) -> str:
        chance = f"{self.probability:.1%}" if self.probability >= 0.001 else "under 0.1%"
        return (
            f"{self.attribute} is {self.value} ({chance} given the rest); "
            f"{self.likelier} is likelier ({self.likelier_probability:.0%})"
        )


class Conflicts(NamedTuple):
    """For each case: its conflict, and the position of its most suspect variable."""

    scores: Floats
    suspects: Ints


def given_the_rest(network: Network, codes: Codes) -> Floats:
    """Return, for each case, every state's probability given the case's other variables.

    Each state that the case rules out is left a trace of likelihood. To first order its marginal
    is then that trace times its joint with the rest, so one propagation serves all variables.
    """
    likelihoods = np.maximum(network.likelihoods(codes), _TRACE)
    joints = network.infer(likelihoods)[0] / likelihoods
    totals = np.add.reduceat(joints, network.offsets[:-1], axis=1)
    return joints / np.repeat(totals, network.sizes, axis=1)


def conflicts(network: Network, codes: Codes) -> Conflicts:
    """Return each case's log likelihood ratio of one wrongly recorded finding against none.

    A slip turns any one finding into any other of its `k` states. For a finding with probability
    `p` given the rest, that makes the case (1 - p) / ((k - 1) p) times as likely.
    """
    others = np.maximum(np.array(network.sizes) - 1, 1)
    scores, suspects = [], []
    for start in progress.track("checking cases", range(0, codes.shape[1], _BATCH)):
        batch = codes[:, start : start + _BATCH]
        known, places = batch.T != UNKNOWN, network.offsets[:-1] + np.maximum(batch.T, 0)
        own = np.take_along_axis(given_the_rest(network, batch), places, axis=1)
        ratios = known * (1 - own) / (others * np.maximum(own, _TRACE))
        scores.append(ratios.sum(axis=1) / np.maximum(known.sum(axis=1), 1))
        suspects.append(ratios.argmax(axis=1))
    return Conflicts(np.log(np.concatenate(scores).clip(_LEAST_RATIO)), np.concatenate(suspects))


def alarm_level(models: Models) -> float | None:
    """Return the conflict that `FALSE_ALARMS` of the stored cases exceed, out of fold."""
    table = models.table
    if len(table) < FEWEST_CASES or len(table.variables) < 2:
        return None
    sample = np.arange(0, len(table), math.ceil(len(table) / _HELD_OUT))
    folds = math.ceil(_FOLDS * len(sample) / len(table))
    scores = [_held_out(models, table.take(sample[fold::folds])) for fold in range(folds)]
    level = np.quantile(np.concatenate(scores), 1 - FALSE_ALARMS, method="higher")
    return round(max(float(level), LEAST_ALARM), 4)


def _held_out(models: Models, held: CodedTable) -> Floats:
    def counts(variables: tuple[int, ...]) -> Floats:
        return models.counts(variables) - count(held, variables)

    return conflicts(fit(models.table, models.domain.parents, counts=counts), held.codes).scores


def check(models: Models, cases: Sequence[Case]) -> list[tuple[float | None, Slip | None]]:
    """Return each new case's conflict, with its likely slip if that is past the alarm level."""
    if (level := models.snapshot.learned.alarm) is None:
        return [(None, None)] * len(cases)
    kinds = models.snapshot.schema.kinds
    columns = {k: Column.of(kinds[k], (c.cells.get(k) for c in cases)) for k in models.positions}
    codes = CodedTable.encode(models.table.variables, columns).codes
    found = conflicts(models.domain, codes)

    def slip(row: int) -> Slip:
        position = int(found.suspects[row])
        variable = models.table.variables[position]
        chances = given_the_rest(models.domain, codes[:, [row]])[0, models.span(position)]
        state, likelier = codes[position, row], chances.argmax()
        recorded = spell(kinds[variable.column], cases[row].cells[variable.column])
        return Slip(
            variable.name,
            recorded if variable.member is None else variable.states[state],
            float(chances[state]),
            variable.states[likelier],
            float(chances[likelier]),
        )

    scores = found.scores.tolist()
    return [(score, slip(row) if score > level else None) for row, score in enumerate(scores)]
