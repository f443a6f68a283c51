"""The rules in the net, and what they conclude from a query.

A rule of one condition is an `indicates` relation. With more, it is a concept that `requires`
each of them and `indicates` the conclusion.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.models import Models
from creek.cases.query.findings import Finding, finding_of, holding
from creek.core.arrays import Floats, Ints, Mask
from creek.core.results import Result
from creek.semnet.model import Relation, RelationKey
from creek.semnet.net import Net
from creek.warehouse.column import UNKNOWN_CODE

COUNTS = "{:,} of {:,} cases"
"""How a rule's counts are worded."""

_PRIOR_CASES = 2.0
"""In the m-estimate of a rule's confidence, the conclusion's prior counts as this many cases."""


class NetRule(NamedTuple):
    """A rule over concept ids. One that has lost a condition is not `whole`, and never fires."""

    conditions: tuple[str, ...]
    relation: Relation
    whole: bool

    def text(self, net: Net) -> str:
        """Return the rule in words, under the names that its concepts have now."""
        antecedent = " and ".join(map(net.name, self.conditions or [self.relation.subject]))
        return f"if {antecedent} then {net.name(self.relation.object)}"

    def cases(self, snapshot: Snapshot) -> tuple[Ints, Ints]:
        """Return the rows of the teaching cases that confirm the rule, and that contradict it."""

        def by_row(concept: str, rows: Ints) -> Mask:
            if concept not in snapshot.schema.bindings:
                return np.zeros(len(rows), np.bool_)
            finding = _finding(snapshot, concept)
            return holding(snapshot, finding)[snapshot.cases.columns[finding.attribute].codes[rows]]

        rows = np.flatnonzero(snapshot.cases.teaching)
        for condition in self.conditions:
            rows = rows[by_row(condition, rows)]
        if concluded := snapshot.schema.bindings.get(self.relation.object):
            rows = rows[snapshot.column(concluded.attribute).codes[rows] != UNKNOWN_CODE]
        right = by_row(self.relation.object, rows)
        return rows[right], rows[~right]


def conjunction_name(net: Net, conditions: Iterable[str]) -> str:
    """Return the name that a miner gives to the concept which requires these conditions."""
    return " and ".join(map(net.name, sorted(conditions)))


def rules_in(snapshot: Snapshot, net: Net) -> Iterator[NetRule]:
    """Yield the mined rules and the expert's conjunctions whose conclusions cases record."""
    recorded = snapshot.schema.bindings
    indications = (key for key in net.relations if key[1] == "indicates" and key[2] in recorded)
    for relation in map(net.relations.__getitem__, sorted(indications)):
        subject, mined = relation.subject, relation.source == "rule"
        required = () if subject in recorded else tuple(net.related(subject, "requires"))
        if required:
            expected = max(net.relations[subject, "requires", c].conditions for c in required)
            whole = len(required) >= expected and all(c in recorded for c in required)
            if whole or mined:
                yield NetRule(required, relation, whole)
        elif mined:
            whole = subject in recorded
            yield NetRule((subject,) if whole else (), relation, whole)


def _finding(snapshot: Snapshot, concept: str) -> Finding:
    return finding_of(snapshot, *snapshot.schema.bindings[concept])


@dataclass(frozen=True)
class Fired(Result):
    """A rule that a query satisfies. `right` of the `matched` cases bear it out today."""

    rule: str
    attribute: str
    value: str
    strength: float
    certainty: float
    """How sure the query is of the conditions."""
    right: int
    matched: int
    _conclusion: Finding = field(repr=False, compare=False)
    background_right: int = 0
    background_matched: int = 0
    """For a rule that came with a domain: its counts in the base where it was mined."""

    def confidence(self, prior: float) -> float:
        """Return how often the conclusion will hold, given how often it does with no rule.

        A rule from a domain gets the m-estimate over both bases' cases (Cestnik 1990), so one
        that rests on few says little. It is never above the strength that the net gives it.
        """
        if not self.background_matched:
            return self.strength
        right, matched = self.right + self.background_right, self.matched + self.background_matched
        return min((right + _PRIOR_CASES * prior) / (matched + _PRIOR_CASES), self.strength)

    @property
    def conclusion(self) -> Finding:
        """The finding that the rule infers."""
        return self._conclusion

    def __str__(self) -> str:
        here = COUNTS.format(self.right, self.matched)
        if not self.background_matched:
            return f"{self.rule} ({here})"
        there = COUNTS.format(self.background_right, self.background_matched)
        also = f", and {here} here" if self.matched else ""
        return f"{self.rule} ({there} in the domain{also})"


@dataclass(frozen=True, eq=False)
class Rulebook:
    """The rules of `net`, counted on the cases that teach `models`."""

    snapshot: Snapshot
    net: Net
    models: Models
    _counts: dict[NetRule, tuple[int, ...]] = field(default_factory=dict, init=False)

    @cached_property
    def rules(self) -> list[NetRule]:
        """The rules that can fire: the whole ones, unless rules are switched off."""
        used = self.snapshot.settings.uses("rules")
        return [rule for rule in rules_in(self.snapshot, self.net) if rule.whole] if used else []

    def fired(self, findings: Sequence[Finding]) -> tuple[Fired, ...]:
        """Return the rules that fire by forward chaining, the strongest first.

        No rule overrules a finding of the query.
        """
        if not self.rules:
            return ()
        held: dict[str, float] = {}
        for finding in findings:
            if finding.concept and not finding.negated:
                self._hold(held, finding.concept, finding.certainty)
        fired, waiting = [], self.rules
        while ready := [rule for rule in waiting if all(c in held for c in rule.conditions)]:
            waiting = [rule for rule in waiting if rule not in ready]
            new = (self._fire(rule, math.prod(held[c] for c in rule.conditions)) for rule in ready)
            for one in [one for one in new if not self._is_settled(one.conclusion, findings)]:
                self._hold(held, one.conclusion.concept, one.certainty * one.strength)
                fired.append(one)
        return tuple(sorted(fired, key=lambda one: -one.certainty * one.strength))

    def informed(self, marginals: Floats, fired: Iterable[Fired]) -> Floats:
        """Return the marginals, with each conclusion at least as likely as its best rule says."""
        marginals, decided = marginals.copy(), {self.models.root}
        for one in fired:
            for position, holds in self.models.states_holding(one.conclusion):
                beliefs, least = marginals[self.models.span(position)], one.certainty * one.strength
                if position not in decided and 0 < (now := beliefs[holds].sum()) < least:
                    beliefs *= np.where(holds, least / now, (1 - least) / (1 - now))
                decided.add(position)
        return marginals

    def _hold(self, held: dict[str, float], concept: str, certainty: float) -> None:
        for implied in (concept, *self.net.ancestors(concept)):
            held[implied] = max(held.get(implied, 0), certainty)

    def _is_settled(self, conclusion: Finding, findings: Sequence[Finding]) -> bool:
        several = self.snapshot.schema[conclusion.attribute].traits.has_independent_members
        return any(
            conclusion.value in stated.labels or not (several or stated.negated)
            for stated in findings
            if stated.attribute == conclusion.attribute
        )

    def _fire(self, rule: NetRule, certainty: float) -> Fired:
        if rule not in self._counts:
            self._counts[rule] = tuple(map(len, rule.cases(self.models.snapshot)))
        (right, wrong), strength = self._counts[rule], rule.relation.strength
        is_borrowed = rule.relation.key in self._borrowed
        right_there, there = (rule.relation.right, rule.relation.matched) if is_borrowed else (0, 0)
        if rule.relation.source == "rule" and wrong:
            # Cases that contradict a mined rule weaken it at once, before anyone reviews it:
            # its strength is at most Laplace's estimate of its confidence.
            strength = min(strength, (right + right_there + 1) / (right + wrong + there + 2))
        found = _finding(self.snapshot, rule.relation.object)
        facts = found.name, found.value, strength, certainty, right, right + wrong
        return Fired(rule.text(self.net), *facts, found, right_there, there)

    @cached_property
    def _borrowed(self) -> set[RelationKey]:
        return set(self.snapshot.background.rules)
