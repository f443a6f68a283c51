"""A pruned decision tree from scikit-learn, as a rule for each leaf."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from concurrent.futures import Future, wait
from functools import cache
from threading import Thread
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.tree import DecisionTreeClassifier

from creek.core import progress
from creek.core.arrays import Ints, Mask
from creek.mining import discretisation
from creek.mining.literals import Literal, Strings
from creek.mining.options import TreeOptions
from creek.mining.parameters import takes
from creek.mining.pruning import held_out
from creek.mining.rules import Rule, RuleSet, by_support, ranked
from creek.mining.tables import NOTHING_UNKNOWN, Minable, MiningTable
from creek.warehouse import bits
from creek.warehouse.coded import UNKNOWN, Codes

_PRICES = (32, 16, 8, 4, 2, 1, 0)
"""The prices of a leaf, in bits, that held-out rows choose among. The highest wins a tie."""
_TRIED_ROWS = 5_000
"""The price is chosen on a sample of this size, since each fold grows a tree."""
_FOLDS = 5
"""The folds of that sample."""
_TESTED_STATES = 100
"""Only the commonest values of a symbol become features, which bounds the matrix."""


class Feature(NamedTuple):
    """What a node may test: that a variable is in one state, or else how high its state is."""

    position: int
    state: int | None

    def of(self, codes: NDArray[Any]) -> NDArray[Any]:
        """Return the feature's value for these states of its variable."""
        return codes if self.state is None else codes == self.state


class Tree(NamedTuple):
    """A fitted `DecisionTreeClassifier`, its columns, and the nodes that still split."""

    model: Any
    features: list[Feature]
    splits: Mask

    @classmethod
    def grown(cls, table: MiningTable, seed: int) -> Tree:
        """Grow a tree until its leaves are pure."""
        ordered, features = discretisation.ladders(table), []
        for position, variable in enumerate(table.variables[:-1]):
            if position in ordered:
                states = [None, *{variable.not_applicable} - {UNKNOWN}]
            else:
                commonest = np.argsort(-table.frequencies(position), kind="stable")
                states = commonest[:_TESTED_STATES].tolist()
            features += [Feature(position, state) for state in states]
        model = DecisionTreeClassifier(criterion="entropy", random_state=seed)
        _fit(model, _matrix(features, table.codes), table.decisions)
        return cls(model, features, model.tree_.feature >= 0)

    def pruned(self, price: float) -> Tree:
        """Prune to the leaves that each save more than `price` bits on the rows' decisions.

        This is scikit-learn's `ccp_alpha`, which grows the tree again for each price and takes
        time by the square of its size.
        """
        if not price:
            return self
        nodes, splits = self.model.tree_, self.splits.copy()
        costs, children = nodes.impurity * nodes.n_node_samples + price, _children(nodes)
        for node in np.flatnonzero(splits)[::-1]:
            apart = costs[children[node]].sum()
            splits[node], costs[node] = apart < costs[node] - 1e-9, min(apart, costs[node])
        for node in np.flatnonzero(self.splits):
            splits[children[node]] &= splits[node]
        return self._replace(splits=splits)

    def decisions(self, nodes: Any) -> Any:
        """Return the commonest decision in each of these nodes."""
        return self.model.classes_[self.model.tree_.value[nodes, 0].argmax(axis=-1)]

    def predict(self, codes: Codes) -> NDArray[Any]:
        """Return the tree's own decision for each coded row."""
        paths = self.model.decision_path(_matrix(self.features, codes))
        return self.decisions(paths.indices[paths.indptr[:-1] + paths @ self.splits.astype(int)])


class Leaves(RuleSet):
    """Rules that exclude each other. A row with an unseen value may match none of them."""

    def voted(self, codes: Codes) -> Ints:
        """Decide each row.

        Where no rule matches, those that its known cells allow vote by support.
        """
        voted = super().voted(codes)
        lost, preference = codes[:, voted == UNKNOWN], np.array(self._preference)
        strings, tally = Strings(lost), np.zeros((len(preference), lost.shape[1]))
        for rule in self.rules:
            allowed = strings.every
            for literal in rule.antecedent:
                allowed &= strings[literal.key] | strings[literal.key[0], (UNKNOWN,)]
            tally[rule.succedent.codes[0], bits.mask(allowed, lost.shape[1])] += rule.support
        winners = preference[tally[preference].argmax(axis=0)]
        voted[voted == UNKNOWN] = np.where(tally.any(axis=0), winners, UNKNOWN)
        return voted


@takes(TreeOptions)
def tree_rules(source: Minable, options: TreeOptions) -> Leaves:
    """Grow and prune a decision tree, and return a rule for each leaf.

    A tree has to send every row somewhere, so an unknown cell counts as the value n/a.

    Args:
        source: A DataFrame, a list of dicts, a file or a table.

    >>> rows = [{"heat": n, "state": "hot" if n > 5 else "fine"} for n in range(9)]
    >>> print(*tree_rules(rows, "state"), sep="\\n")
    if heat < 6 then state = fine (6 of 6)
    if heat >= 6 then state = hot (3 of 3)
    """
    table = discretisation.fine(source, options, NOTHING_UNKNOWN)
    price = _price(table, options.seed) if options.price is None else options.price
    return leaves(Tree.grown(table, options.seed).pruned(price), table)


def _price(table: MiningTable, seed: int) -> float:
    """Return the highest price of a leaf among those that do best on held-out rows."""
    folds = held_out(table.take(table.shuffled(seed)[:_TRIED_ROWS]), _FOLDS, seed)
    right = np.zeros(len(_PRICES))
    for train, test in progress.track("pruning the tree", folds):
        tree = Tree.grown(train, seed)
        right += [(tree.pruned(p).predict(test.codes) == test.decisions).sum() for p in _PRICES]
    return _PRICES[right.argmax()] if folds else 0


def leaves(tree: Tree, table: MiningTable) -> Leaves:
    """Return a rule for each leaf of a tree grown on `table`, with one literal an attribute."""
    nodes, between = tree.model.tree_, discretisation.ladders(table)
    starts: dict[int, set[int]] = {position: set() for position in between}
    for node in np.flatnonzero(tree.splits):
        feature, start = tree.features[nodes.feature[node]], int(nodes.threshold[node]) + 1
        if feature.state is None and 0 < start <= len(between[feature.position]):
            starts[feature.position].add(start)
    coarse = discretisation.merged(table, starts)
    # For each state that rules speak of, one of the finer states that the tree was grown on.
    samples = [np.arange(len(variable.states)) for variable in coarse.variables]
    for position, begun in starts.items():
        fine = [0, *sorted(begun), table.variables[position].not_applicable]
        samples[position] = np.array(fine[: len(samples[position])])
    strings, coding = Strings(coarse.codes), coarse.coding
    literal = cache(lambda position, *states: Literal.of(coding, position, states))

    def rule(path: dict[int, Mask], decision: int) -> Rule:
        antecedent = (literal(v, *np.flatnonzero(on).tolist()) for v, on in path.items())
        return Rule.counted(tuple(antecedent), literal(coding.conditions, decision), strings)

    found = progress.track("counting the leaves", [*_paths(tree, samples)])
    return Leaves.of(ranked(rule(*leaf) for leaf in found), coarse, by_support)


def _paths(tree: Tree, samples: list[NDArray[Any]]) -> Iterator[tuple[dict[int, Mask], int]]:
    """Yield each leaf's path, as the states that each variable may have, and its decision."""
    nodes, pending = tree.model.tree_, [(0, dict[int, Mask]())]
    while pending:
        node, path = pending.pop()
        if not tree.splits[node]:
            yield path, int(tree.decisions(node))
            continue
        feature = tree.features[nodes.feature[node]]
        left = feature.of(samples[feature.position]) <= nodes.threshold[node]
        for child, side in (nodes.children_right[node], ~left), (nodes.children_left[node], left):
            allowed = path.get(feature.position, True) & side
            pending.append((child, path | {feature.position: allowed}))


def _children(nodes: Any) -> Ints:
    """Return each node's two children. A child's number is above its parent's."""
    return np.column_stack([nodes.children_left, nodes.children_right])


def _fit(model: Any, matrix: NDArray[np.float32], decisions: Codes) -> None:
    """Fit on a thread that can be left behind, since scikit-learn does not hear Ctrl-C."""
    fitted = Future[None]()

    def fit() -> None:
        try:
            fitted.set_result(model.fit(matrix, decisions))
        except Exception as error:
            fitted.set_exception(error)

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The number of unique classes")
        Thread(target=fit, daemon=True).start()
        while not wait([fitted], timeout=0.2).done:
            progress.report("growing the tree")
    fitted.result()


def _matrix(features: list[Feature], codes: Codes) -> NDArray[np.float32]:
    return np.array([feature.of(codes[feature.position]) for feature in features], np.float32).T
