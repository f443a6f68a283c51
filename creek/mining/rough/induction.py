"""Decision rules by rough sets, pruned on held-out rows."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from creek.core import names, progress
from creek.core.errors import CreekError, LimitError
from creek.mining.literals import Strings
from creek.mining.pruning import Pruning, held_out
from creek.mining.rough.growing import grown_rules
from creek.mining.rough.reduct_rules import laid_rules
from creek.mining.rough.reducts import METHODS, ReductSearch
from creek.mining.rough.selection import LEAST_WORTH, Stakes, worths
from creek.mining.rules import Rule, RuleSet, Vote, by_strongest, by_support, ranked
from creek.mining.tables import Minable, MiningTable, mining_table
from creek.warehouse.coded import DEFAULT_BINS

SELECTIVE = "selective"
MAX_DECISIONS = 1_000
SAMPLE = 20_000
"""The selective method finds its rules in at most so many rows. All rows are counted."""

_FINE_BINS = 32
_WORTHS = LEAST_WORTH * 1.3 ** np.arange(40)


def rough_rules(
    source: Minable,
    decision: Hashable | None = None,
    method: str = SELECTIVE,
    *,
    objects: bool = False,
    accuracy: float | None = None,
    support: int | None = None,
    plain: bool = False,
    vote: Vote | None = None,
    seed: int = 0,
    **coding: Any,
) -> RuleSet:
    """Rules for a decision, the strongest first. `coding` is for `mining_table`.

    The selective method keeps the few rules that pay on held-out rows. Any other lays the reducts
    of that method on the table, or on each of its `objects`. An `accuracy` of 1 gives definite
    rules. The least `support` is chosen on held-out rows, unless it is given.

    >>> rows = [{"mm": n, "seal": n % 3, "leaks": n >= 40} for n in range(0, 60, 2)]
    >>> rules = rough_rules(rows * 3, decision="leaks")
    >>> print(rules)
    if mm < 40 then leaks = False (60 of 60)
    if mm >= 40 then leaks = True (30 of 30)
    otherwise leaks = False
    >>> rules.predict([{"mm": 45}, {"mm": 3, "seal": 7}]).tolist()
    [True, False]
    """
    method = names.find("method", method, (SELECTIVE, *METHODS))
    selective = method == SELECTIVE
    coding["bins"] = coding.get("bins") or (_FINE_BINS if selective else DEFAULT_BINS)
    table = mining_table(source, decision, **coding)
    _check(table, accuracy, support)
    if selective:
        rules, trials = _selected(table, accuracy or 0, plain, vote or by_strongest, seed)
    else:
        rules, trials = _laid(table, method, objects, accuracy, vote or by_support, seed)
    pruning = Pruning.of(trials, support or (1 if selective else None)) if trials else None
    least = pruning.support if pruning else support or 1
    kept = RuleSet.of(rules.pruned(support=least), table, rules.vote)
    return replace(kept, notes=rules.notes, pruning=pruning)


def _check(table: MiningTable, accuracy: float | None, support: int | None) -> None:
    if not table.coding.decided:
        raise CreekError("rules need a decision. Name its column with --decision.")
    if accuracy is not None and not 0 <= accuracy <= 1:
        raise CreekError(f"accuracy must be from 0 to 1, not {accuracy}.")
    if support is not None and support < 1:
        raise CreekError(f"support is a number of rows, from 1 up, not {support}.")
    if len(table.classes) > MAX_DECISIONS:
        raise LimitError(
            f"{table.variables[-1].name} has {len(table.classes):,} values, and the limit for a "
            f"decision is {MAX_DECISIONS:,}. Group them, or choose another decision."
        )


Trials = list[tuple[RuleSet, MiningTable]]


def _selected(
    table: MiningTable, accuracy: float, plain: bool, vote: Vote, seed: int
) -> tuple[RuleSet, Trials]:
    """Each fold weighs its own rules. The worth that earns most on the held-out rows is asked."""

    def weighed(rows: MiningTable) -> dict[Rule, float]:
        grown = grown_rules(rows, rows.shuffled(seed), plain)
        return worths([rule for rule in grown if rule.accuracy >= accuracy], rows)

    def reaching(found: dict[Rule, float]) -> Iterable[Rule]:
        return (rule for rule, worth in found.items() if worth >= least)

    sample = table.take(table.shuffled(seed)[:SAMPLE])
    folds = held_out(sample, 5 if len(sample) < SAMPLE / 4 else 3, seed)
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


def _laid(
    table: MiningTable, method: str, objects: bool, accuracy: float | None, vote: Vote, seed: int
) -> tuple[RuleSet, Trials]:
    def learned(rows: MiningTable) -> RuleSet:
        search = ReductSearch(rows, method, seed=seed)
        rules = RuleSet.of(ranked(laid_rules(search, objects, accuracy)), rows, vote)
        return replace(rules, notes=(*search.notes, *rules.notes))

    whole, folds = learned(table), held_out(table, 3, seed)
    return whole, [(learned(a), b) for a, b in progress.track("trying on held-out rows", folds)]
