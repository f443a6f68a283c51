"""KEX (Berka and Ivanek 1994): weighted rules, each kept only if it corrects what the rest compose.

The paper composes a conjunction's weight from its own parts, so attributes that say the same thing
count twice. Here it is composed in each row that the conjunction matches, from all rules so far.
"""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

import numpy as np
from scipy.special import chdtri, expit, logit, softmax

from creek.core import names, progress
from creek.core.arguments import checked
from creek.core.arrays import Floats
from creek.core.compiled import kernel
from creek.core.errors import CreekError
from creek.core.results import Result
from creek.mining import discretisation
from creek.mining.distributions import Rows, indicators
from creek.mining.literals import Literal, Strings
from creek.mining.options import KexOptions
from creek.mining.parameters import takes
from creek.mining.rules import Rule, RuleSet, Tally
from creek.mining.tables import Minable, MiningTable
from creek.warehouse import cells
from creek.warehouse.coded import UNKNOWN, Codes
from creek.warehouse.options import ReadKeywords

if TYPE_CHECKING:
    import pandas as pd

Consulted: TypeAlias = "Minable | Mapping[str, Any]"
"""Rows, or one case as a dict."""

Conjunction = tuple[int, ...]
"""Positions among all the states of all conditions."""

_PRIOR_PRECISION = 0.1
"""The precision of a prior on each rule's log odds, which keeps a weight off 0 and 1."""

_CELL_VISITS = 10_000_000
"""The work of one step of the beam search, which sets its width."""
_BEAM_WIDTHS = (5, 200)
"""The least and the greatest width, whatever the size of the table."""

SAMPLE = 20_000
"""Rules are found and weighed in at most so many rows. All rows are counted."""

_MOST_RULES = 1_000
"""The search stops here: nobody reads more, and each rule slows the reweighing."""
_SWEEPS = 10
"""The most passes over the rules when they are reweighed."""
_SETTLED = 0.01
"""Reweighing ends when no log odds move by more."""
_NEUTRAL = 0.05
"""A rule with lower log odds changes next to nothing, and is dropped."""
_FIRST_STEPS = 8
"""The Newton steps that fit a new rule's weight."""
_LONGEST_STEP = 1.5
"""A Newton step moves log odds by at most this, lest it overshoot."""


def compose(weights: Iterable[float]) -> float:
    """Combine weights by xy / (xy + (1 - x)(1 - y)). A weight of 0.5 changes nothing.

    >>> round(compose([0.8, 0.5, 0.6]), 3)
    0.857
    """
    return float(expit(sum(map(logit, weights))))


@dataclass(frozen=True)
class WeightedRule(Rule):
    """A rule that multiplies its decision's odds by those of `weight`."""

    weight: float

    def __str__(self) -> str:
        return f"{self.text} (weight {self.weight:.3f}; {self.a:,} of {self.a + self.b:,})"


@dataclass(frozen=True)
class Verdict(Result):
    """One decision's rules that match a row, and the weight that they compose."""

    decision: str
    probability: float
    weight: float
    rules: tuple[WeightedRule, ...]


@dataclass(frozen=True)
class Consultation(Result):
    """A verdict for each decision, the most probable first."""

    rows = "verdicts"
    verdicts: tuple[Verdict, ...]

    def __str__(self) -> str:
        lines = []
        for verdict in self.verdicts:
            lines.append(
                f"{verdict.decision}: {verdict.probability:.1%}, weight {verdict.weight:.3f}"
            )
            lines += [f"  {rule.weight:.3f}  {rule.condition}" for rule in verdict.rules]
        return "\n".join(lines)


class WeightedRules(RuleSet):
    """KEX's rule base. It starts with an empty rule for each decision."""

    @checked
    def consult(self, source: Consulted, **reading: Unpack[ReadKeywords]) -> list[Consultation]:
        """Compose the rules that match each row, or one case that is given as a dict."""
        if isinstance(source, Mapping):
            for name, value in source.items():
                self._check(names.find("attribute", name, self._coding.kinds), value)
            source = [source]
        return [self._consultation(rules) for rules in self.matching(source, **reading)]

    def _check(self, column: str, value: Any) -> None:
        """Refuse a value that fits no state. In one case that is a slip, and not an unknown."""
        if cells.is_blank(value) or value == "?" or cells.means_not_applicable(value):
            return
        codes = self._coding.encode([{column: value}])
        for variable, [code] in zip(self._coding.variables, codes, strict=True):
            if variable.column == column and code == UNKNOWN:
                raise names.unknown_name("value", str(value), variable.states, column)

    def _consultation(self, rules: tuple[Any, ...]) -> Consultation:
        states = self._coding.variables[-1].states
        own = [tuple(r for r in rules if r.succedent.codes == (d,)) for d in self._preference]
        chances = softmax([sum(logit(rule.weight) for rule in rules) for rules in own])
        verdicts = (
            Verdict(states[decision], float(chance), compose(r.weight for r in rules), rules)
            for decision, chance, rules in zip(self._preference, chances, own, strict=True)
        )
        return Consultation(tuple(sorted(verdicts, key=lambda verdict: -verdict.probability)))

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write the rules as .txt, .csv or .json."""
        if Path(path).suffix.lower() == ".pl":
            raise CreekError("Prolog clauses would lose the weights. Save .txt, .csv or .json.")
        super().save(path, overwrite=overwrite)

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each rule, with its weight."""
        return super().to_frame().assign(weight=[self[i].weight for i in range(len(self))])


@takes(KexOptions)
def kex(source: Minable, options: KexOptions) -> WeightedRules:
    """Learn KEX's weighted rules, and return them with the short ones first.

    A conjunction becomes a rule if its validity exceeds what is composed for it, by a chi-square
    test at `alpha`. Past one literal, `alpha` is shared among all conjunctions of that length.

    Args:
        source: A DataFrame, a list of dicts, a file or a table.

    >>> rows = [{"seal": "worn", "leak": "yes"}] * 9 + [{"seal": "new", "leak": "no"}] * 11
    >>> kex(rows, "leak").predict([{"seal": "worn"}, {}]).tolist()
    ['yes', 'no']
    """
    table = discretisation.by_decision(discretisation.fine(source, options, options.blank))
    sample = table.take(table.shuffled(0)[:SAMPLE])
    base = _RuleBase(sample.take(np.lexsort(sample.codes)))
    for length in range(1, min(options.max_length, table.coding.conditions) + 1):
        while len(base.weights) < _MOST_RULES and base.extend(length, options.alpha):
            progress.report("weighing rules", len(base.weights))
            base.reweigh()
    if len(base.weights) >= _MOST_RULES:
        note = f"Stopped at {len(base.weights):,} rules. A smaller alpha asks more of each."
        table = replace(table, notes=(*table.notes, note))
    rules = sorted(base.rules(table), key=lambda rule: (bool(rule.antecedent), -rule.weight))
    return WeightedRules.of(rules, table, _by_weight)


def _by_weight(tally: Tally, rule: Any) -> Tally:
    return tally + logit(rule.weight)


class _RuleBase:
    """The rules so far, as log odds by decision and conjunction, and what they compose by row."""

    def __init__(self, table: MiningTable) -> None:
        sizes = np.array([len(variable.states) for variable in table.variables[:-1]])
        self.table, self.held = table, indicators(table.codes[:-1], sizes).tocsc()
        self.literals = [(v, state) for v, size in enumerate(sizes) for state in range(size)]
        self.width = int(np.clip(_CELL_VISITS // max(self.held.nnz, 1), *_BEAM_WIDTHS))
        self.covered: dict[Conjunction, Rows] = {(): np.arange(len(table))}
        odds = (table.classes + 0.5) / (table.classes + 0.5).mean()
        self.weights = {(d, Conjunction()): math.log(odds[d]) for d in range(len(odds))}
        self.odds = np.repeat(odds[:, None], len(table), axis=1)
        self.total = self.odds.sum(axis=0)

    def extend(self, length: int, alpha: float) -> bool:
        """Give each decision the conjunction that the rules explain worst. Was there any?"""
        before = len(self.weights)
        for decision in range(len(self.odds)):
            for statistic, conjunction in self._surprises(decision, length):
                tried = (
                    math.comb(len(self.literals), len(conjunction)) if len(conjunction) > 1 else 1
                )
                if statistic > chdtri(1, alpha / tried):
                    self.weights[decision, conjunction] = 0
                    self.covered[conjunction] = self._rows(conjunction)
                    self._weigh(decision, conjunction, steps=_FIRST_STEPS)
                    break
        return len(self.weights) > before

    def reweigh(self) -> None:
        """Bring each rule's composed weight back toward its validity, now that others have come."""
        for _ in range(_SWEEPS):
            moves = [self._weigh(*key, steps=1) for key in self.weights if key[1]]
            if max(moves) < _SETTLED:
                break

    def rules(self, table: MiningTable) -> Iterator[WeightedRule]:
        """Yield the rules that later ones have not made idle, with their counts in `table`."""
        coding, strings = table.coding, Strings(table.codes)
        for (decision, conjunction), weight in self.weights.items():
            if weight > _NEUTRAL or not conjunction:
                keys = (self.literals[i] for i in conjunction)
                antecedent = tuple(Literal.of(coding, v, [state]) for v, state in keys)
                succedent = Literal.of(coding, coding.conditions, [decision])
                rule = Rule.counted(antecedent, succedent, strings)
                yield WeightedRule(**vars(rule), weight=float(expit(weight)))

    def _surprises(self, decision: int, length: int) -> Iterator[tuple[float, Conjunction]]:
        """Yield the new conjunction with the greatest chi-square, for each length in turn."""
        composed = self.odds[decision] / self.total
        excess, variance = (self.table.decisions == decision) - composed, composed * (1 - composed)
        beam: list[Conjunction] = [()]
        for _ in range(length):
            within = np.zeros((len(composed), len(beam)))
            for column, conjunction in enumerate(beam):
                within[self._rows(conjunction), column] = 1
            sums, spreads = (self.held.T @ (within * x[:, None]) for x in (excess, variance))
            # One row's worth of excess is no rule, however rare its decision. An id would give it.
            statistics = np.round(
                np.where(sums > 1, sums**2 / (spreads + _PRIOR_PRECISION), sums - 1), 9
            )
            best = _greatest(statistics.ravel(), self.width * length)
            longer: dict[Conjunction, float] = {}
            for literal, column in zip(*np.unravel_index(best, sums.shape), strict=True):
                if literal not in beam[column]:
                    conjunction = tuple(sorted((*beam[column], int(literal))))
                    longer.setdefault(conjunction, statistics[literal, column])
            beam = list(longer)[: self.width]
            if new := next((c for c in longer if (decision, c) not in self.weights), None):
                yield longer[new], new

    def _rows(self, conjunction: Conjunction) -> Rows:
        if not conjunction:
            return self.covered[()]
        first, *others = conjunction
        rows = self.held.indices[self.held.indptr[first] : self.held.indptr[first + 1]]
        for position, state in map(self.literals.__getitem__, others):
            rows = rows[self.table.codes[position, rows] == state]
        return rows.astype(np.int64)

    def _weigh(self, decision: int, conjunction: Conjunction, steps: int) -> float:
        """Fit one rule's weight, and say how far its last step moved it."""
        key, step = (decision, conjunction), 0.0
        facts = self.covered[conjunction], self.table.decisions, self.odds[decision], self.total
        for _ in range(steps):
            step = _newton(decision, self.weights[key], *facts)
            self.weights[key] += step
        return abs(step)


def _greatest(values: Floats, most: int) -> Rows:
    """Return the positions of the greatest values, in order.

    Of equal ones, the earlier comes first.
    """
    least = np.partition(values, -most)[-most] if len(values) > most else -np.inf
    reaching = np.flatnonzero(values >= least)
    return reaching[np.argsort(-values[reaching], kind="stable")[:most]]


@kernel
def _newton(
    decision: int, weight: float, rows: Rows, decisions: Codes, odds: Floats, total: Floats
) -> float:
    """Take one step on a rule's log odds, in its rows too. A rule never speaks against."""
    slope, curvature = -_PRIOR_PRECISION * weight, _PRIOR_PRECISION
    for row in rows:
        composed = min(odds[row] / total[row], 1.0)
        slope += (decisions[row] == decision) - composed
        curvature += composed * (1 - composed)
    step = min(max(slope / curvature, -_LONGEST_STEP, -weight), _LONGEST_STEP)
    factor = math.exp(step)
    for row in rows:
        others = max(total[row] - odds[row], odds[row] * 1e-12)
        odds[row] *= factor
        total[row] = odds[row] + others
    return step
