"""A pruned decision tree from scikit-learn, as a rule for each leaf."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.tree import DecisionTreeClassifier

from creek import progress
from creek.arrays import Ints, Mask
from creek.errors import CreekError
from creek.mining import cuts
from creek.mining.literals import Literal, Strings
from creek.mining.pruning import held_out
from creek.mining.rules import Rule, RuleSet, by_support, ranked
from creek.mining.tables import NOTHING_UNKNOWN, Minable, MiningTable
from creek.warehouse import bits
from creek.warehouse.coded import UNKNOWN, Codes

_PRICES = (32, 16, 8, 4, 2, 1, 0)
_TRIED_ROWS, _FOLDS, _TESTED_STATES = 5_000, 5, 100


class Feature(NamedTuple):
    """What a node may test: that a variable is in one state, or else how high its state is."""

    position: int
    state: int | None

    def of(self, codes: NDArray[Any]) -> NDArray[Any]:
        """Its value for these states of its variable."""
        return codes if self.state is None else codes == self.state


class Tree(NamedTuple):
    """A fitted `DecisionTreeClassifier`, and its columns."""

    model: Any
    features: list[Feature]

    @classmethod
    def grown(cls, table: MiningTable, price: float, seed: int) -> Tree:
        """Pruned to the leaves that each save at least `price` bits on the rows' decisions."""
        ordered, features = cuts.ladders(table), []
        for position, variable in enumerate(table.variables[:-1]):
            if position in ordered:
                states = [None, *{variable.not_applicable} - {UNKNOWN}]
            else:
                counts = np.bincount(table.codes[position] + 1, minlength=2)[1:]
                states = np.argsort(-counts, kind="stable")[:_TESTED_STATES].tolist()
            features += [Feature(position, state) for state in states]
        model = DecisionTreeClassifier(
            criterion="entropy", ccp_alpha=price / len(table), random_state=seed
        )
        return cls(model.fit(_matrix(features, table.codes), table.decisions), features)

    def predict(self, codes: Codes) -> NDArray[Any]:
        """The tree's own decision for each coded row."""
        return self.model.predict(_matrix(self.features, codes))


class Leaves(RuleSet):
    """Rules that exclude each other. A row with an unseen value may match none of them."""

    def voted(self, codes: Codes) -> Ints:
        """Where no rule matches, those that the row's known cells allow vote by support."""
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


def tree_rules(
    source: Minable, decision: Hashable, *, price: float | None = None, seed: int = 0, **coding: Any
) -> Leaves:
    """The leaves of a tree. Without a `price` in bits for a leaf, held-out rows choose one.

    A tree has to send every row somewhere, so an unknown cell counts as the value n/a.

    >>> rows = [{"heat": n, "state": "hot" if n > 5 else "fine"} for n in range(9)]
    >>> print(*tree_rules(rows, "state"), sep="\\n")
    if heat < 6 then state = fine (6 of 6)
    if heat >= 6 then state = hot (3 of 3)
    """
    if price is not None and not price >= 0:
        raise CreekError(f"the price of a leaf must be 0 or more, not {price}.")
    table = cuts.fine(source, decision, blank=NOTHING_UNKNOWN, **coding)
    return leaves(Tree.grown(table, _price(table, seed) if price is None else price, seed), table)


def _price(table: MiningTable, seed: int) -> float:
    """The highest of those that do best."""
    folds = held_out(table.take(table.shuffled(seed)[:_TRIED_ROWS]), _FOLDS, seed)

    def right(price: float) -> int:
        trees = ((Tree.grown(train, price, seed), test) for train, test in folds)
        return sum(int((tree.predict(test.codes) == test.decisions).sum()) for tree, test in trees)

    return max(progress.track("pruning the tree", _PRICES), key=right) if folds else 0


def leaves(tree: Tree, table: MiningTable) -> Leaves:
    """A rule for each leaf of a tree that was grown on `table`, with one literal an attribute."""
    nodes, between = tree.model.tree_, cuts.ladders(table)
    starts: dict[int, set[int]] = {position: set() for position in between}
    for node in np.flatnonzero(nodes.feature >= 0):
        feature, start = tree.features[nodes.feature[node]], int(nodes.threshold[node]) + 1
        if feature.state is None and 0 < start <= len(between[feature.position]):
            starts[feature.position].add(start)
    coarse = cuts.merged(table, starts)
    # For each state that rules speak of, one of the finer states that the tree was grown on.
    samples = [np.arange(len(variable.states)) for variable in coarse.variables]
    for position, begun in starts.items():
        fine = [0, *sorted(begun), table.variables[position].not_applicable]
        samples[position] = np.array(fine[: len(samples[position])])
    strings, coding = Strings(coarse.codes), coarse.coding

    def rule(path: dict[int, Mask], decision: int) -> Rule:
        antecedent = [Literal.of(coding, v, np.flatnonzero(on).tolist()) for v, on in path.items()]
        succedent = Literal.of(coding, coding.conditions, [decision])
        rows = strings.matching(antecedent)
        a = (rows & strings[succedent.key]).bit_count()
        b, c = rows.bit_count() - a, int(table.classes[decision]) - a
        return Rule(tuple(antecedent), succedent, a, b, c, len(table) - a - b - c)

    return Leaves.of(ranked(rule(*leaf) for leaf in _paths(tree, samples)), coarse, by_support)


def _paths(tree: Tree, samples: list[NDArray[Any]]) -> Iterator[tuple[dict[int, Mask], int]]:
    """For each leaf: the states that lead to it, by variable, and its decision."""
    nodes, pending = tree.model.tree_, [(0, dict[int, Mask]())]
    while pending:
        node, path = pending.pop()
        if nodes.feature[node] < 0:
            yield path, int(tree.model.classes_[nodes.value[node].argmax()])
            continue
        feature = tree.features[nodes.feature[node]]
        left = feature.of(samples[feature.position]) <= nodes.threshold[node]
        for child, side in (nodes.children_right[node], ~left), (nodes.children_left[node], left):
            pending.append(
                (child, path | {feature.position: path.get(feature.position, True) & side})
            )


def _matrix(features: list[Feature], codes: Codes) -> NDArray[np.float32]:
    return np.array([feature.of(codes[feature.position]) for feature in features], np.float32).T
