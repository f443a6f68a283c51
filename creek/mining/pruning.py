"""How far to prune is decided on rows that the rules have not seen."""

from __future__ import annotations

from collections.abc import Sequence

from creek.mining.rules import Point, Pruning, RuleSet
from creek.mining.tables import MiningTable
from creek.warehouse.coded import UNKNOWN
from creek.warehouse.folds import deal

FEWEST_ROWS = 30
"""With fewer, held-out rows tell too little, and nothing is pruned."""

_SUPPORTS = (1, 2, 3, 5, 10, 25, 50, 100, 250, 500, 1_000)
"""The least supports that held-out rows choose among."""


def pruning_curve(trials: Sequence[tuple[RuleSet, MiningTable]], support: int | None) -> Pruning:
    """Score each fold's rules at each least support. By default, choose the highest best one."""
    points, rows = [], sum(len(test) for _, test in trials)
    for least in sorted({*_SUPPORTS, support or 1}):
        trials = [(rules.pruned(support=least), test) for rules, test in trials]
        right = sum(round(rules.confusion(t).accuracy * len(t)) for rules, t in trials)
        missed = sum(int((rules.voted(t.codes) == UNKNOWN).sum()) for rules, t in trials)
        count = sum(len(rules) for rules, _ in trials) / len(trials)
        points.append(Point(least, count, right / rows, missed / rows))
        if not count and least >= (support or 1):
            break
    best = max(points, key=lambda point: (point.accuracy, point.rules > 0, point.support))
    return Pruning(tuple(points), support or best.support)


def held_out(table: MiningTable, folds: int, seed: int) -> list[tuple[MiningTable, MiningTable]]:
    """Return each fold's training and test rows; nothing if the table is too small."""
    if len(table) < FEWEST_ROWS:
        return []
    fold = deal(table.shuffled(seed), table.decisions, folds)
    return [(table.take(fold != i), table.take(fold == i)) for i in range(folds)]
