"""A verdict on each of the net's claims."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np
from scipy import optimize, stats

from creek.bn_bridge.validation.claims import Claim, Study
from creek.bn_bridge.validation.significance import (
    Excess,
    deviance,
    excess,
    freedom,
    independence,
    p_likelier,
    patterns,
)
from creek.core import progress
from creek.core.arrays import Floats
from creek.core.results import Result
from creek.core.statistics import discoveries
from creek.semnet.model import Relation
from creek.semnet.paths import MIN_STRENGTH
from creek.semnet.proposals import Proposal
from creek.warehouse.coded import UNKNOWN
from creek.warehouse.counts import count

Verdict = Literal["contradicted", "wrong strength", "missing", "not decidable", "supported"]
Direction = Literal["compelled", "reversed", "open"]

_HINT = 0.05
"""A p-value that hints at an effect, and so stays a contradiction."""

_LEAST_BASELINE = 0.005
"""A smaller baseline would be reported as 0%."""

_MOST = 0.999
"""The greatest strength that is fitted or tested: one exception should not refute a certainty."""


@dataclass(frozen=True)
class Counts(Result):
    """Of the cases with a cause, how many have the effect; and of those without it."""

    both: int
    with_cause: int
    effect_alone: int
    without_cause: int

    def __str__(self) -> str:
        sides = (self.both, self.with_cause), (self.effect_alone, self.without_cause)
        one, other = (f"{some:,} of {all_:,} ({some / max(all_, 1):.0%})" for some, all_ in sides)
        return f"{one} with it, {other} without"


@dataclass(frozen=True)
class Mend(Result):
    """A relation to set to a strength; or to remove, if `strength` is `None`."""

    subject: str
    relation: str
    object: str
    strength: float | None


@dataclass(frozen=True)
class ArcCheck(Result):
    """What the cases say of one relation, or of a chain of them through hidden concepts."""

    verdict: Verdict
    source: str
    relation: str
    target: str
    reason: str
    through: tuple[str, ...] = ()
    stated: float | None = None
    fitted: float | None = None
    """The noisy-OR strength that suits the cases best."""
    counts: Counts | None = None
    p_value: float | None = None
    weight: float = 0.0
    """How much is at stake: the log-likelihood, in nats, that the verdict rests on."""
    direction: Direction = "open"
    """Whether the network learned from the cases alone compels this direction, or the other."""
    proposal: Proposal | None = None
    """The change to the net that would mend it."""
    mend: Mend | None = None
    """The same change by the concepts' names, as an expert would enter it."""
    record: tuple[str, ...] = ()
    """For a fault that no one link can be blamed for: the concepts that cases should record."""
    _relations: tuple[Relation, ...] = field(default=(), repr=False, compare=False)

    @property
    def is_overstated(self) -> bool:
        """Whether its fault is that the net claims more than the cases show."""
        is_weaker = self.verdict == "wrong strength" and (self.fitted or 0) < (self.stated or 0)
        return is_weaker or self.verdict == "contradicted"

    @property
    def statement(self) -> str:
        """The claim in words."""
        through = f" through {', '.join(self.through)}" if self.through else ""
        return f"{self.source} {self.relation} {self.target}{through}"

    def __str__(self) -> str:
        counts = f"{self.counts}; " if self.counts else ""
        return f"{self.verdict}: {self.statement}: {counts}{self.reason}"


class _Test(NamedTuple):
    """The tests of a claim: `p_none` against no effect, and `p_stated` against its strength."""

    p_none: float
    p_stated: float
    gain: float
    loss: float = 0.0
    cases: int = 0
    fitted: float | None = None
    counts: Counts | None = None
    baseline: float = 0.0
    """The effect's share, among the cases with the cause, by its other causes alone."""
    matched: Excess | None = None
    """Among cases that agree on all the other causes."""
    due: float = 0.0
    """The stated strength, or as much less as rival values could take from it, nearest `fitted`."""


def judge(study: Study, level: float, found: Collection[tuple[int, int]] = ()) -> list[ArcCheck]:
    """Check each of `study.claims`. `found` are arcs between variables that the net lacks."""
    groups = defaultdict(list)
    for claim in study.claims:
        groups[claim.target, "" if claim.causal else claim.source].append(claim)
    tests = {}
    for claims in progress.track("checking arcs", list(groups.values())):
        between_values = [claim for claim in claims if not is_whole(study, claim)]
        results = [*zip(between_values, _strength_tests(study, between_values), strict=True)]
        results += [
            (c, _dependence_test(study, c, claims, found)) for c in claims if is_whole(study, c)
        ]
        tests.update({(c.source, c.target, c.causal): test for c, test in results})
    ordered = [tests[claim.source, claim.target, claim.causal] for claim in study.claims]
    present = discoveries([test.p_none for test in ordered], level).tolist()
    refuted = discoveries([test.p_stated for test in ordered], level).tolist()
    rows = zip(study.claims, ordered, present, refuted, strict=True)
    return _with_tables(study, [_check(study, *row) for row in rows], level)


def is_whole(study: Study, claim: Claim) -> bool:
    """Return whether a claim is about a whole variable, and not about one of its values."""
    return study.recorded[claim.source].whole or study.recorded[claim.target].whole


def contingency_counts(cause: np.ndarray, effect: np.ndarray) -> Counts:
    """Return the 2 x 2 counts of two columns that are 1, 0 or unknown."""
    sides = (effect[(cause == held) & (effect != UNKNOWN)] for held in (1, 0))
    return Counts(*(int(number) for side in sides for number in (side.sum(), len(side))))


def _dependence_test(
    study: Study, claim: Claim, rivals: list[Claim], found: Collection[tuple[int, int]]
) -> _Test:
    source, target = study.recorded[claim.source], study.recorded[claim.target]
    others = [study.recorded[rival.source] for rival in rivals]
    given = [other.codes for other in others if other.variable != source.variable]
    given += [study.table.codes[parent] for parent, child in found if child == target.variable]
    test = independence(source.codes, target.codes, given)
    loss = -math.log(max(test.p_present, 1e-300))
    return _Test(test.p_value, test.p_present, test.nats * test.cases, loss, test.cases)


def _strength_tests(study: Study, claims: list[Claim]) -> Iterator[_Test]:
    """Fit all causes of one effect together, as a noisy-OR with a leak, and vary each in turn."""
    for place, claim in enumerate(claims):
        cause, effect = study.recorded[claim.source].codes, study.recorded[claim.target].codes
        counts = contingency_counts(cause, effect)
        if not (counts.with_cause and counts.without_cause):
            yield _Test(1.0, 1.0, 0.0, counts=counts)
            continue
        known = (cause != UNKNOWN) & (effect != UNKNOWN)
        causes, cases, hits = _design(study, claims, known, effect[known])
        best, likelihood = _fit(causes, cases, hits, np.full(causes.shape[1], 0.1))
        without = _fit(causes, cases, hits, best, (place, 0.0))[1]
        least = claim.strength * _survival(study, claim, known & (cause == 1))
        due = min(max(-math.expm1(-best[place]), least), claim.strength, _MOST)
        gain = max(likelihood - without, 0)
        loss = max(likelihood - _fit(causes, cases, hits, best, (place, -math.log1p(-due)))[1], 0)
        exposed, others = cases * causes[:, place], np.delete(causes, place, 1)
        anyway = exposed @ -np.expm1(-others @ np.delete(best, place)) / max(exposed.sum(), 1)
        rivals = [study.recorded[rival.source].codes for rival in claims if rival is not claim]
        yield _Test(
            float(stats.norm.sf(math.sqrt(2 * gain))),
            float(stats.chi2.sf(2 * loss, 1)),
            gain,
            loss,
            int(known.sum()),
            -math.expm1(-best[place]),
            counts,
            float(anyway),
            excess(cause, effect, patterns(rivals, len(cause))[0]),
            due,
        )


def _survival(study: Study, claim: Claim, rows: np.ndarray) -> float:
    """Return how often the effect wins, in these rows, over its attribute's other values."""
    recorded, rivalry = study.recorded, np.full(rows.sum(), 1e-9)
    source, target = recorded[claim.source], recorded[claim.target]
    rivals = study.claims if claim.causal else []
    for rival in rivals:
        cause, effect = recorded[rival.source], recorded[rival.target]
        competes = effect.variable == target.variable and cause.variable != source.variable
        if competes and rival.causal and rival.target != claim.target and not cause.whole:
            rivalry += rival.strength * (cause.codes[rows] == 1)
    return float(np.mean(-np.expm1(-rivalry) / rivalry))


def _design(
    study: Study, claims: list[Claim], rows: np.ndarray, effect: np.ndarray
) -> tuple[Floats, Floats, Floats]:
    """Return the design matrix of causes, the leak last, with each row's cases and effects."""
    columns = {claim.source: study.recorded[claim.source].codes[rows] for claim in claims}
    numbers, firsts = patterns(list(columns.values()), len(effect))
    causes = np.ones((len(firsts), len(claims) + 1))
    for place, (source, column) in enumerate(columns.items()):
        share = (column == 1).sum() / max((column != UNKNOWN).sum(), 1)
        causes[:, place] = np.where(column[firsts] == UNKNOWN, share, column[firsts])
        for member in columns.keys() & study.net.descendants(source):
            causes[columns[member][firsts] == 1, place] = 0
    cases, hits = (np.bincount(numbers, weights).astype(float) for weights in (None, effect))
    return causes, cases, hits


def _fit(
    causes: Floats,
    cases: Floats,
    hits: Floats,
    start: Floats,
    fixed: tuple[int, float] | None = None,
) -> tuple[Floats, float]:
    """Fit a noisy-OR: return each cause's -log(1 - strength), and the log-likelihood."""

    def cost(rates: Floats) -> tuple[float, Floats]:
        total = causes @ rates
        chance = -np.expm1(-total)
        value = float((cases - hits) @ total - hits @ np.log(chance))
        return value, (cases - hits / chance) @ causes

    bounds = np.tile([0, -math.log1p(-_MOST)], (len(start), 1))
    bounds[-1, 0] = 1e-6
    if fixed:
        bounds[fixed[0]] = fixed[1]
    start = np.clip(start + 0.01, *bounds.T)
    found = optimize.minimize(cost, start, jac=True, method="L-BFGS-B", bounds=bounds)
    return found.x, -float(found.fun)


def _check(study: Study, claim: Claim, test: _Test, present: bool, refuted: bool) -> ArcCheck:
    net, whole = study.net, is_whole(study, claim)
    verdict, reason = (_on_dependence if whole else _on_strength)(claim, test, present, refuted)
    links = [link for route in claim.routes for link in route.links[:-1]]
    wrong = verdict in ("contradicted", "wrong strength")
    return ArcCheck(
        verdict,
        net.name(claim.source),
        "causes" if len(claim.routes[0].links) > 1 else claim.relations[0].type,
        net.name(claim.target),
        reason,
        through=tuple(dict.fromkeys(net.name(link.other) for link in links)),
        stated=round(claim.strength, 3),
        fitted=None if test.fitted is None else round(test.fitted, 3),
        counts=test.counts,
        p_value=test.p_stated if wrong else test.p_none,
        weight=round(test.loss if wrong else test.gain, 2),
        _relations=tuple(r for r in claim.relations if net.types[r.type].family != "taxonomic"),
    )


def _on_dependence(_: Claim, test: _Test, present: bool, refuted: bool) -> tuple[Verdict, str]:
    setting = f"in {test.cases:,} cases, with the effect's other causes held fixed"
    if present:
        return "supported", f"{test.gain / test.cases / math.log(2):.3f} bits in common {setting}"
    if refuted:
        return "contradicted", f"independent {setting}"
    return "not decidable", f"no dependence shows {setting}, but a weak one could hide"


def _on_strength(claim: Claim, test: _Test, present: bool, refuted: bool) -> tuple[Verdict, str]:
    counts, matched, stated = test.counts, test.matched, f"stated {claim.strength:.2f}"
    if counts is None or matched is None or test.fitted is None:
        return "not decidable", "it takes cases with the cause and cases without"
    strengths = f"{stated}, found {test.fitted:.2f}"
    if test.baseline >= _LEAST_BASELINE:
        strengths += f", on top of the {test.baseline:.0%} that would have it anyway"
    far = refuted and abs(test.fitted - test.due) >= MIN_STRENGTH
    if present:
        return "wrong strength" if far else "supported", strengths
    if not refuted:
        return "not decidable", f"too few cases to tell the {stated} from nothing"
    if test.fitted >= MIN_STRENGTH / 2:
        return "wrong strength" if far else "not decidable", strengths
    # Causes that work only together defeat a noisy-OR, so the plain counts have to agree with it.
    cases, effects = counts.with_cause + counts.without_cause, counts.both + counts.effect_alone
    if matched.p_above() > _HINT:
        if p_likelier(counts.both, counts.with_cause, effects, cases) > _HINT:
            return "contradicted", f"it makes the effect no likelier; {stated}"
        if matched.p_above(test.due) > 1 - _HINT:
            return "contradicted", f"the effect's other causes account for the difference; {stated}"
    return "not decidable", "the cases cannot tell it apart from the effect's other causes"


def _with_tables(study: Study, checks: list[ArcCheck], level: float) -> list[ArcCheck]:
    """Mark the arcs into a variable as of the wrong strength if its given table is wrong."""
    if (network := study.network) is None:
        return checks
    position = {variable.name: v for v, variable in enumerate(study.table.variables)}
    faults = {}
    for child, (parents, table) in enumerate(zip(network.parents, network.tables, strict=True)):
        family = [network.names[variable] for variable in (*parents, child)]
        if position.keys() >= {*family}:
            counts = count(study.table, [position[name] for name in family])
            totals = counts.sum(axis=-1, keepdims=True)
            statistic = deviance(counts, totals * table)
            degrees = max(freedom(totals * table).sum() - freedom(totals).sum(), 1)
            kl = statistic / max(2 * totals.sum(), 1)
            faults[family[-1]] = float(stats.chi2.sf(statistic, degrees)), kl
    wrong = dict(zip(faults, discoveries([p for p, _ in faults.values()], level), strict=True))
    for place, check in enumerate(checks):
        if check.verdict == "supported" and wrong.get(check.target):
            p_value, kl = faults[check.target]
            reason = f"the cases are {kl:.3f} nats from the table of {check.target}"
            checks[place] = replace(check, verdict="wrong strength", reason=reason, p_value=p_value)
    return checks
