"""The tree-augmented network: the diagnosis is a parent of all, and each may have one more."""

import numpy as np

from creek import progress
from creek.bn_bridge.graph import Parents
from creek.bn_bridge.scores import Scorer
from creek.warehouse.coded import CodedTable


def tree_augmented(table: CodedTable, root: int) -> Parents:
    """Each variable's parents: `root`, and its neighbour in the forest that gains most."""
    scorer, count = Scorer(table, "k2"), len(table.variables)
    others = np.delete(np.arange(count), root)
    gains = np.zeros((count, count))
    for child in progress.track("comparing variables", others.tolist()):
        gains[child, others] = scorer.gains(child, [root], others) - scorer.gain(child, [root])
    gains += gains.T

    parents: list[tuple[int, ...]] = [()] * count
    waiting = others.tolist()
    best, source = np.zeros(count), np.full(count, root)
    while waiting:
        child = waiting.pop(int(best[waiting].argmax()))
        parents[child] = (root,) if source[child] == root else (root, int(source[child]))
        source[gains[child] > best] = child
        best = np.maximum(best, gains[child])
    return tuple(parents)
