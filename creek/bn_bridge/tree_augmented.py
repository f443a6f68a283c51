"""Tree-augmented naive Bayes: the diagnosis is a parent of all, and each may have one more."""

import numpy as np

from creek.bn_bridge.graph import Parents
from creek.bn_bridge.parent_sets import MAX_TABLE, TIE
from creek.bn_bridge.scores import Scorer
from creek.core import progress
from creek.warehouse.coded import CodedTable


def tree_augmented(table: CodedTable, root: int) -> Parents:
    """Return each variable's parents: `root`, and its neighbour in the forest that gains most.

    An arc is weighed by BDeu and not by mutual information, which many states would inflate.
    """
    scorer, sizes = Scorer(table, "bdeu"), table.sizes
    others = np.delete(np.arange(len(sizes)), root)
    gains = np.zeros((len(sizes), len(sizes)))
    for child in progress.track("comparing variables", others.tolist()):
        fits = sizes[others] * sizes[child] * sizes[root] <= MAX_TABLE
        if (candidates := others[fits & (others < child)]).size:
            gains[child, candidates] = scorer.increments(child, [root], candidates)
    gains += gains.T

    # Prim's algorithm, in which a variable that gains by no neighbour starts a tree of its own.
    parents: list[tuple[int, ...]] = [()] * len(sizes)
    waiting = others.tolist()
    best, source = np.full(len(sizes), TIE), np.full(len(sizes), root)
    while waiting:
        child = waiting.pop(int(best[waiting].argmax()))
        parents[child] = (root,) if source[child] == root else (root, int(source[child]))
        source[gains[child] > best] = child
        best = np.maximum(best, gains[child])
    return tuple(parents)
