"""Drift: whether the latest cases come from another world than the earlier ones, and where."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from creek.bn_bridge.compare import Divergence, divergence
from creek.bn_bridge.parameters import fit
from creek.bn_bridge.structure import search
from creek.bn_bridge.suggest import learned_relations
from creek.cases.networks.models import Models
from creek.core.arrays import Floats, Ints
from creek.core.results import Result
from creek.semnet.proposals import Proposal
from creek.warehouse.coded import UNKNOWN, CodedTable

STEP = 25
"""Drift is tested whenever the cases that teach pass a multiple of this."""

WINDOWS = (25, 50, 100, 200, 400)
"""How many of the latest cases are held against the rest. A larger file is one more window."""

FALSE_ALARMS = 0.002
"""In a steady stream, at most about this share of the tests find drift."""

_SAMPLE = 4_000
"""The test looks at no more than this many cases of a side, so its time does not grow with them."""

_STATES = 800
"""Only this many states are tested, because the work grows with the number of their pairs."""

_SHIFTS = 8
"""A result names this many of the clearest shifts, which is as many as a reader follows up."""

_PROPOSALS = 5
"""Drift proposes only this many of the strongest relations, so as not to flood the expert."""

_VARIABLES_SHOWN = 3
"""The headline names this many of the variables at which the network differs most."""


@dataclass(frozen=True)
class DistributionShift(Result):
    """A value whose share has changed: among all cases, or `among` those with another value."""

    attribute: str
    value: str
    among: str | None
    before: float
    after: float

    def __str__(self) -> str:
        among = f" where {self.among}" if self.among else ""
        went = "rose" if self.after > self.before else "fell"
        shares = f"from {self.before:.0%} to {self.after:.0%}"
        return f"{self.attribute}={self.value} {went} {shares}{among}"


@dataclass(frozen=True)
class Drift(Result):
    """The `recent` cases against the `earlier`. There is drift if `evidence` passes `threshold`.

    `divergence` is then how far those cases together have moved the network.
    """

    rows = "shifts"
    derived = ("flagged",)
    recent: int
    earlier: int
    evidence: float
    threshold: float
    shifts: tuple[DistributionShift, ...] = ()
    divergence: Divergence | None = None

    @property
    def flagged(self) -> bool:
        """Whether the test found drift."""
        return bool(self.shifts)

    @property
    def headline(self) -> str:
        """A line that gives the verdict."""
        if not self.recent:
            return f"not tested: that takes {WINDOWS[0]} retained cases, and as many before them"
        verb = "differ from" if self.flagged else "are like"
        line = f"the latest {self.recent:,} cases {verb} the {self.earlier:,} before them"
        if self.divergence:
            most = ", ".join(
                family.variable for family in self.divergence.families[:_VARIABLES_SHOWN]
            )
            line += f", and changed the network most at {most}"
        return line

    def __str__(self) -> str:
        return "\n".join([self.headline, *(f"  {shift}" for shift in self.shifts)])


class _Tally(NamedTuple):
    """Counts by condition and state: the cases with both, and those where the state is known.

    Condition 0 is none at all, and condition `1 + s` is state `s`.
    """

    both: Floats
    known: Floats


def drift(models: Models, recent: Sequence[str]) -> Drift:
    """Test whether the cases with these ids, the latest first, differ from all the others.

    Each value's share is compared, alone and given each other value, so a new dependence shows as
    well as a new frequency. The evidence is the cases times the KL divergence of their two-by-two
    table from no change. Chance passes `t` with a probability of about `exp(-t)` at most.
    """
    table, latest = models.table, _places(models, recent)
    sizes = {size for size in (*WINDOWS, len(latest)) if WINDOWS[0] <= size <= len(latest)}
    windows = sorted(size for size in sizes if len(table) - size >= WINDOWS[0])
    states = _common_states(models) if windows else np.zeros((0, 2), np.int64)
    if not len(states):
        return Drift(0, len(table), 0.0, 0.0)
    latest = latest[: windows[-1]]
    oldest = _tally(table, states, _sample(np.delete(np.arange(len(table)), latest)))
    pieces = [_tally(table, states, places) for places in np.split(latest, windows[:-1])]
    total, newer = np.sum([oldest, *pieces], axis=0), _Tally(*np.zeros_like(oldest))
    # Shares alone are few beside the pairs, so they get half of the false alarms to themselves.
    tests = np.array([len(states), *[len(states) ** 2] * len(states)])[:, None] * len(windows)
    thresholds, trials = np.log(2 * tests / FALSE_ALARMS), []
    for size, piece in zip(windows, pieces, strict=True):
        newer = _Tally(*np.add(newer, piece))
        older = _Tally(*total - newer)
        trials.append((_evidence(older, newer) - thresholds, size, older, newer))
    excess, size, older, newer = max(trials, key=lambda trial: trial[0].max())
    threshold = float(thresholds[excess.max(axis=1).argmax(), 0])
    verdict = size, len(table) - size, float(excess.max()) + threshold, threshold
    if excess.max() <= 0:
        return Drift(*verdict)
    earlier = fit(
        table.take(np.delete(np.arange(len(table)), latest[:size])), models.domain.parents
    )
    shifts = _shifts(table, states, excess, older, newer)
    return Drift(*verdict, shifts, divergence(models.domain, earlier))


def _places(models: Models, ids: Sequence[str]) -> Ints:
    """Return the rows of the coded table that hold these cases. Open cases have none."""
    cases = models.snapshot.cases
    rows = np.array([cases.rows[id_] for id_ in ids if id_ in cases.rows], np.int64)
    return np.cumsum(cases.teaching)[rows[cases.teaching[rows]]] - 1


def _sample(places: Ints) -> Ints:
    """Return a seeded random sample of the rows.

    A sample drawn by content would take equal cases all together, which would look like drift.
    """
    if len(places) <= _SAMPLE:
        return places
    return np.random.default_rng(0).choice(places, _SAMPLE, replace=False)


def _common_states(models: Models) -> Ints:
    """Return the (variable, state) pairs to test. Dates are left out, as they always drift."""
    table, kinds = models.table, models.snapshot.schema.kinds
    codes = table.codes[:, :: math.ceil(len(table) / _SAMPLE)]
    found = [
        (-np.count_nonzero(codes[position] == state), position, state)
        for position, variable in enumerate(table.variables)
        if kinds[variable.column] != "date"
        for state in range(len(variable.states))
    ]
    return np.array(sorted(found)[:_STATES], np.int64).reshape(-1, 3)[:, 1:]


def _tally(table: CodedTable, states: Ints, places: Ints) -> _Tally:
    codes, owners = table.codes[:, places], states[:, 0]
    holds = np.ones((1 + len(states), len(places)), np.float32)
    holds[1:] = codes[owners] == states[:, 1:]
    known = holds @ (codes != UNKNOWN).T.astype(np.float32)
    return _Tally((holds @ holds.T)[:, 1:].astype(float), known[:, owners].astype(float))


def _evidence(older: _Tally, newer: _Tally) -> Floats:
    """Return the log likelihood ratio of a separate share on each side against a common one."""

    def fitted(both: Floats, known: Floats) -> Floats:
        parts = np.array([both, known - both])
        return (parts * np.log(np.maximum(parts, 1) / np.maximum(known, 1))).sum(axis=0)

    return fitted(*older) + fitted(*newer) - fitted(*np.add(older, newer))


def _shifts(
    table: CodedTable, states: Ints, excess: Floats, older: _Tally, newer: _Tally
) -> tuple[DistributionShift, ...]:
    """Return the clearest rise and fall of each variable.

    A shift that is conditional on another variable is preferred only if it is much clearer.
    """

    def named(state: int) -> tuple[str, str]:
        variable = table.variables[states[state, 0]]
        return variable.name, variable.states[states[state, 1]]

    shifts: dict[tuple[str, bool], DistributionShift] = {}
    ranks = np.vstack([2 * excess[0], excess[1:]])
    passed = np.argwhere(excess > 0)
    for given, state in passed[np.argsort(-ranks[excess > 0], kind="stable")].tolist():
        before, after = (
            float(t.both[given, state] / t.known[given, state]) for t in (older, newer)
        )
        among = "=".join(named(given - 1)) if given else None
        shift = DistributionShift(*named(state), among, before, after)
        shifts.setdefault((shift.attribute, after > before), shift)
        if len(shifts) == _SHIFTS:
            break
    return tuple(shifts.values())


def proposals(models: Models, recent: Sequence[str], found: Drift) -> list[Proposal]:
    """Propose relations for the values that rose, from a network of the recent cases alone."""
    places, net = _places(models, recent)[: found.recent], models.snapshot.net
    table = models.table.take(places)
    network = fit(table, search(table, restarts=0))
    risen = {
        (shift.attribute, (shift.value,)) for shift in found.shifts if shift.after > shift.before
    }
    concepts = {c for c, seen in models.grounding.items() if (seen.variable, seen.states) in risen}
    relations = [
        relation
        for relation in learned_relations(network, models.grounding)
        if {relation.subject, relation.object} & concepts
        and relation.object not in {link.other for link in net.links(relation.subject)}
    ]
    return [
        Proposal(
            summary=f"link {net.name(r.subject)} {r.type} {net.name(r.object)} ({r.strength:g})",
            evidence=f"{r.evidence}, in the latest {found.recent:,} cases",
            set_relations=(r,),
        )
        for r in sorted(relations, key=lambda relation: -relation.strength)[:_PROPOSALS]
    ]
