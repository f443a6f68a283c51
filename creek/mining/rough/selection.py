"""From many candidate rules to the few that are worth reading.

The strongest matching rule decides a row, and stakes its strength `s` on it. It earns `2s - s^2`
if it is right and `-s^2` if not, which is the Brier score less a constant. A rule's worth is what
the set would lose without it, for each unit of its size.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from creek.core import progress
from creek.core.arrays import Floats, Ints, Mask
from creek.core.compiled import kernel
from creek.mining.literals import Strings
from creek.mining.rules import Rule, ranked
from creek.mining.tables import MiningTable
from creek.warehouse import bits
from creek.warehouse.bits import Words
from creek.warehouse.coded import Codes

LEAST_WORTH = 0.02
"""A rule that earns less than this for each unit of its size is never kept."""
MAX_RULES = 300
"""The most candidates that are added, before the least worthy are dropped again."""
_SIZE_EXPONENT = 1.5
"""A rule's size is its length to this power."""


class Stakes:
    """Ranked rules on some rows. After the last rule comes the commonest decision of `learned`."""

    def __init__(self, rules: Sequence[Rule], table: MiningTable, learned: MiningTable) -> None:
        strings, self.decisions = Strings(table.codes), table.decisions
        matched = [*(strings.matching(rule.antecedent) for rule in rules), strings.every]
        self.matches = _by_row(bits.words(matched, len(table)), len(table))
        self.states = np.array([*(r.succedent.codes[0] for r in rules), learned.classes.argmax()])
        share = (learned.classes.max() + 1) / (len(learned) + 2)
        self.strengths = np.array([*(rule.strength for rule in rules), share])

    def earned(self, deciders: Ints) -> Floats:
        """Return what each row earns, given the rule that decides it."""
        strengths = self.strengths[deciders]
        return strengths * (2 * (self.states[deciders] == self.decisions) - strengths)

    def total(self, kept: Mask) -> float:
        """Return what the `kept` rules earn together."""
        return float(self.earned((self.matches & np.append(kept, True)).argmax(axis=1)).sum())


def worths(candidates: Sequence[Rule], table: MiningTable) -> dict[Rule, float]:
    """Return the best candidates, ranked, with their worths.

    Those that reach any one worth make a good set together.
    """
    rules = _added(ranked(candidates), table)
    stakes, sizes = Stakes(rules, table, table), _sizes(rules)
    kept, worth, level = np.ones(len(rules) + 1, np.bool_), np.zeros(len(rules)), 0.0
    first, second = _first_two(stakes.matches)
    for _ in rules:
        losses = np.bincount(first, stakes.earned(first) - stakes.earned(second), len(kept))
        prices = np.where(kept[:-1], losses[:-1] / sizes, np.inf)
        least = int(prices.argmin())
        worth[least] = level = max(level, prices[least])
        kept[least], rows = False, (first == least) | (second == least)
        first[rows], second[rows] = _first_two(stakes.matches[rows] & kept)
    return dict(zip(rules, worth.tolist(), strict=True))


def _sizes(rules: Sequence[Rule]) -> Floats:
    """Return each rule's size.

    It grows faster than its length, since each literal multiplies the rules that fit by chance.
    """
    return np.array([len(rule.antecedent) for rule in rules]) ** _SIZE_EXPONENT


def _first_two(matches: Mask) -> tuple[Ints, Ints]:
    first, rest = matches.argmax(axis=1), matches.copy()
    rest[np.arange(len(rest)), first] = False
    rest[:, -1] = True
    return first, rest.argmax(axis=1)


def _added(rules: Sequence[Rule], table: MiningTable) -> list[Rule]:
    """Add the rule that earns most for its size, while any earns enough."""
    if not rules:
        return []
    stakes, sizes, chosen = Stakes(rules, table, table), _sizes(rules), list[int]()
    facts = stakes.matches, stakes.states, stakes.strengths, stakes.decisions
    deciders, gains = np.full(len(table), len(rules)), np.zeros(len(rules))
    _offer(gains, 1.0, np.arange(len(table)), deciders, *facts)
    while len(chosen) < MAX_RULES and (gains / sizes).max() >= LEAST_WORTH:
        progress.report("choosing rules", len(chosen))
        chosen.append(best := int((gains / sizes).argmax()))
        taken = np.flatnonzero(stakes.matches[:, best] & (deciders > best))
        _offer(gains, -1.0, taken, deciders, *facts)
        deciders[taken] = best
        _offer(gains, 1.0, taken, deciders, *facts)
    return [rules[i] for i in sorted(chosen)]


@kernel
def _by_row(strings: Words, rows: int) -> Mask:
    """Unpack bit strings as `[row, string]`.

    NumPy's transpose would miss the cache at each cell.
    """
    held = np.empty((rows, len(strings)), np.bool_)
    for row in range(rows):
        for string in range(len(strings)):
            held[row, string] = strings[string, row // 64] >> np.uint64(row % 64) & np.uint64(1)
    return held


@kernel
def _offer(
    gains: Floats,
    sign: float,
    rows: Ints,
    deciders: Ints,
    matches: Mask,
    states: Ints,
    strengths: Floats,
    decisions: Codes,
) -> None:
    """Add what each stronger rule would gain by taking these rows from their deciders."""
    for row in rows:
        decider, truth = deciders[row], decisions[row]
        now = strengths[decider] * (2 * (states[decider] == truth) - strengths[decider])
        for rule in range(decider):
            then = strengths[rule] * (2 * (states[rule] == truth) - strengths[rule])
            gains[rule] += sign * matches[row, rule] * (then - now)
