"""The net's mined rules against the cases that have come since."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from creek.cases.model.casebase import Case
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.rules import COUNTS, NetRule, Rulebook, rules_in
from creek.core.results import Result
from creek.core.wording import some
from creek.discovery.proposing import EXAMPLES

LEVEL = 0.05
"""A rule is flagged if its new exceptions are less probable than this."""


@dataclass(frozen=True)
class RuleVerdict(Result):
    """How a mined rule holds `then` and `now`. `flag` is empty for a rule that still holds."""

    rule: str
    then: str
    now: str
    flag: str
    exceptions: tuple[str, ...]
    """Ids of the last few cases that it gets wrong."""

    def __str__(self) -> str:
        cited = f"; see {', '.join(self.exceptions)}" if self.exceptions else ""
        return f"{self.rule}: " + (f"{self.flag}{cited}" if self.flag else f"holds ({self.now})")


@dataclass(frozen=True)
class RuleCheck(Result):
    """A verdict on each mined rule, the flagged ones first."""

    rows = "verdicts"
    derived = ("flagged",)
    verdicts: tuple[RuleVerdict, ...]

    @property
    def flagged(self) -> int:
        """The number of rules that need a look."""
        return sum(bool(verdict.flag) for verdict in self.verdicts)

    def __str__(self) -> str:
        tally = f"Mined rules in the net: {len(self.verdicts):,}. Flagged: {self.flagged:,}."
        return "\n".join([tally, *map(str, self.verdicts)])


def check_rules(snapshot: Snapshot) -> RuleCheck:
    """Flag a definite rule at its first exception, and any other at more than chance gives."""
    mined = (rule for rule in rules_in(snapshot, snapshot.net) if rule.relation.source == "rule")
    verdicts = (_verdict(snapshot, rule) for rule in mined)
    return RuleCheck(tuple(sorted(verdicts, key=lambda verdict: not verdict.flag)))


def contradictions(rulebook: Rulebook, cases: Sequence[Case]) -> tuple[str, ...]:
    """Describe each rule that some of these stored cases go against."""
    snapshot, found = rulebook.snapshot, []
    rows = [snapshot.cases.rows[case.id] for case in cases]
    for rule in rulebook.rules:
        right, wrong = rule.cases(snapshot)
        if against := snapshot.cases.id_array[np.intersect1d(rows, wrong)].tolist():
            now = COUNTS.format(len(right), len(right) + len(wrong))
            ids = some(against, EXAMPLES)
            found.append(f"{rule.text(snapshot.net)} fails in {ids}; it now holds in {now}")
    return tuple(found)


def _verdict(snapshot: Snapshot, rule: NetRule) -> RuleVerdict:
    text = rule.text(snapshot.net)
    were_right, matched = rule.relation.right, rule.relation.matched
    then = COUNTS.format(were_right, matched) if matched else ""
    if not rule.whole:
        return RuleVerdict(text, then, "", "has lost a condition, so it no longer fires", ())
    right, wrong = rule.cases(snapshot)
    now = COUNTS.format(len(right), len(right) + len(wrong))
    misses, hits = len(wrong) - (matched - were_right), max(len(right) - were_right, 0)
    definite = 0 < were_right == matched
    doubted = misses > 0 and (definite or _chance(misses, hits, rule.relation.strength) < LEVEL)
    flag = f"contradicted, from {then or 'no counts'} to {now}" if doubted else ""
    return RuleVerdict(text, then, now, flag, tuple(snapshot.cases.id_array[wrong[-EXAMPLES:]]))


def _chance(misses: int, hits: int, strength: float) -> float:
    """Return the probability of this many misses or more, if the rule is as strong as it says."""
    from scipy.special import bdtrc

    return float(bdtrc(misses - 1, misses + hits, 1 - strength))
