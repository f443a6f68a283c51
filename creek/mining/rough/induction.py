"""Decision rules by rough sets, pruned on held-out rows."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from creek.core import names, progress
from creek.core.errors import LimitError
from creek.mining.literals import Strings
from creek.mining.options import ReductOptions, RoughRuleOptions
from creek.mining.parameters import takes
from creek.mining.pruning import held_out, pruning_curve
from creek.mining.rough.growing import grown_rules
from creek.mining.rough.reduct_rules import rules_from_reducts
from creek.mining.rough.reducts import METHODS, ReductSearch
from creek.mining.rough.selection import LEAST_WORTH, Stakes, worths
from creek.mining.rules import Rule, RuleSet, by_strongest, by_support, ranked
from creek.mining.tables import Minable, MiningTable, mining_table, require_decision
from creek.warehouse.coded import DEFAULT_BINS

SELECTIVE = "selective"
MAX_DECISIONS = 1_000
"""A column with more values is an id, and no decision."""
SAMPLE = 20_000
"""The selective method finds its rules in at most so many rows. All rows are counted."""

_FOLDS = 5
_FEW_FOLDS = 3
"""Fewer folds save time where there are `_MANY_ROWS`, or where each fold searches for reducts."""
_MANY_ROWS = 5_000
_FINE_BINS = 32
"""The selective method chooses its own cuts, among those between this many bins."""
_WORTHS = LEAST_WORTH * 1.3 ** np.arange(40)
"""The least worths that held-out rows choose among: a geometric series."""


@takes(RoughRuleOptions)
def rough_rules(source: Minable, options: RoughRuleOptions) -> RuleSet:
    """Learn rules for a decision by rough sets, and return them with the strongest first.

    The selective method keeps the few rules that pay on held-out rows. Any other method makes a
    rule of each row's values under each of that method's reducts.

    Args:
        source: A DataFrame, a list of dicts, a file or a table.

    >>> rows = [{"mm": n, "seal": n % 3, "leaks": n >= 40} for n in range(0, 60, 2)]
    >>> rules = rough_rules(rows * 3, decision="leaks")
    >>> print(rules)
    if mm < 40 then leaks = False (60 of 60)
    if mm >= 40 then leaks = True (30 of 30)
    otherwise leaks = False
    >>> rules.predict([{"mm": 45}, {"mm": 3, "seal": 7}]).tolist()
    [True, False]
    """
    method = names.find("method", options.method, (SELECTIVE, *METHODS))
    selective, support = method == SELECTIVE, options.support
    table = mining_table(
        source,
        options.decision,
        attributes=options.attributes,
        bins=options.bins or (_FINE_BINS if selective else DEFAULT_BINS),
        blank=options.blank,
        **options.reading,
    )
    _check(table)
    rules, trials = _selected(table, options) if selective else _from_reducts(table, options)
    pruning = pruning_curve(trials, support or (1 if selective else None)) if trials else None
    least = pruning.support if pruning else support or 1
    kept = RuleSet.of(rules.pruned(support=least), table, rules.vote)
    return replace(kept, notes=rules.notes, pruning=pruning)


def _check(table: MiningTable) -> None:
    require_decision(table, "rules")
    if len(table.classes) > MAX_DECISIONS:
        raise LimitError(
            f"{table.variables[-1].name} has {len(table.classes):,} values, and the limit for a "
            f"decision is {MAX_DECISIONS:,}. Group them, or choose another decision."
        )


Trials = list[tuple[RuleSet, MiningTable]]


def _selected(table: MiningTable, options: RoughRuleOptions) -> tuple[RuleSet, Trials]:
    """Keep the rules that reach a worth, which is the one that earns most on held-out rows."""
    accuracy, vote, seed = options.accuracy or 0, options.vote or by_strongest, options.seed

    def weighed(rows: MiningTable) -> dict[Rule, float]:
        grown = grown_rules(rows, rows.shuffled(seed), options.plain)
        return worths([rule for rule in grown if rule.accuracy >= accuracy], rows)

    def reaching(found: dict[Rule, float]) -> Iterable[Rule]:
        return (rule for rule, worth in found.items() if worth >= least)

    sample = table.take(table.shuffled(seed)[:SAMPLE])
    folds = held_out(sample, _FOLDS if len(sample) < _MANY_ROWS else _FEW_FOLDS, seed)
    tried = [weighed(train) for train, _ in progress.track("trying on held-out rows", folds)]
    earned = np.zeros(len(_WORTHS))
    for found, (train, test) in zip(tried, folds, strict=True):
        stakes, worth = Stakes(list(found), test, train), np.array([*found.values()])
        earned += [stakes.total(worth >= level) for level in _WORTHS]
    least = _WORTHS[earned.argmax()]
    strings = Strings(table.codes)
    counted = (Rule.counted(r.antecedent, r.succedent, strings) for r in reaching(weighed(sample)))
    trials = [
        (RuleSet.of(reaching(found), train, vote), test)
        for found, (train, test) in zip(tried, folds, strict=True)
    ]
    return RuleSet.of(ranked(r for r in counted if r.accuracy >= accuracy), table, vote), trials


def _from_reducts(table: MiningTable, options: RoughRuleOptions) -> tuple[RuleSet, Trials]:
    """Return the rules of the whole table's reducts, and those of each fold with its test rows."""

    def learned(rows: MiningTable) -> RuleSet:
        search = ReductSearch(rows, ReductOptions(method=options.method, seed=options.seed))
        found = ranked(rules_from_reducts(search, options.objects, options.accuracy))
        rules = RuleSet.of(found, rows, options.vote or by_support)
        return replace(rules, notes=(*search.notes, *rules.notes))

    whole, folds = learned(table), held_out(table, _FEW_FOLDS, options.seed)
    return whole, [(learned(a), b) for a, b in progress.track("trying on held-out rows", folds)]
