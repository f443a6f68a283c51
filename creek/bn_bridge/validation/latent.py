"""Fitting a small model with hidden nodes to counts, and the degrees of freedom that are left.

The model's cells form a grid: a combination of inputs, one of outputs, and one of hidden states.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from creek.bn_bridge.validation.significance import deviance, freedom
from creek.core.arrays import Floats, Ints

_STARTS = 3
"""Random starts of EM, which can stick at a local optimum if a node is hidden."""

_STEPS = 400
"""The most steps of EM from one start."""

_SETTLED = 5e-3
"""EM stops once a step lowers the G statistic by less than this."""

_TINY = 1e-12
"""Added to probabilities and tallies, so that none is zero."""

_EMPTY = 1e-3
"""A cell with a smaller expected count takes no part in the rank."""


class ModelNode(NamedTuple):
    """A node whose probability in a grid cell is `fixed + free * table[row, state]`."""

    rows: Ints
    states: Ints
    fixed: Floats
    free: Floats


class Fit(NamedTuple):
    """A fit's expected counts and G statistic. With zero `degrees`, any counts would fit."""

    expected: Floats
    statistic: float
    degrees: float


def fit_nodes(nodes: Sequence[ModelNode], counts: Floats, seed: int = 0) -> Fit:
    """Fit the nodes' tables to `counts[inputs, outputs]` by EM, from a few starts."""
    random = np.random.default_rng(seed)
    shapes = [(int(node.rows.max()) + 1, int(node.states.max()) + 1) for node in nodes]
    starts = [
        [random.dirichlet(np.full(states, 3), rows) for rows, states in shapes]
        for _ in range(_STARTS if nodes[0].rows.shape[-1] > 1 else 1)
    ]
    statistic, expected, tables = min(
        (_climb(nodes, tables, counts) for tables in starts), key=lambda result: result[0]
    )
    # The rank is taken just off the fit, where no probability is zero and no two are equal.
    nearby = [0.99 * table + 0.01 * other for table, other in zip(tables, starts[0], strict=True)]
    leverage = _leverage(nodes, nearby, expected)
    return Fit(expected, statistic, float((freedom(expected) * (1 - leverage).round(4)).sum()))


def _joint(nodes: Sequence[ModelNode], tables: Sequence[Floats]) -> tuple[Floats, list[Floats]]:
    """Return each cell's probability, and the share of each node's factor that its table gives."""
    joint, shares = np.ones(nodes[0].rows.shape), []
    for node, table in zip(nodes, tables, strict=True):
        own = node.free * table[node.rows, node.states]
        joint *= (factor := node.fixed + own + _TINY)
        shares.append(own / factor)
    return joint, shares


def _climb(
    nodes: Sequence[ModelNode], tables: list[Floats], counts: Floats
) -> tuple[float, Floats, list[Floats]]:
    places = [(n.rows * t.shape[1] + n.states).ravel() for n, t in zip(nodes, tables, strict=True)]
    tables, statistic = list(tables), np.inf
    for _ in range(_STEPS):
        joint, shares = _joint(nodes, tables)
        seen = joint.sum(axis=-1)
        expected = seen * counts.sum(axis=1, keepdims=True)
        before, statistic = statistic, deviance(counts, expected)
        if before - statistic < _SETTLED:
            break
        filled = joint * (counts / seen)[..., None]
        for at, (table, share) in enumerate(zip(tables, shares, strict=True)):
            tally = np.bincount(places[at], (filled * share).ravel(), table.size) + _TINY
            tally = tally.reshape(table.shape)
            tables[at] = tally / tally.sum(axis=1, keepdims=True)
    return statistic, expected, tables


def _leverage(nodes: Sequence[ModelNode], tables: Sequence[Floats], expected: Floats) -> Floats:
    """Return each count's leverage. They sum to the number of inputs plus the Jacobian's rank."""
    joint, shares = _joint(nodes, tables)
    seen, leverage = joint.sum(axis=-1), np.zeros(expected.shape)
    live = expected > _EMPTY
    inputs, cells = np.nonzero(live)[0], np.arange(live.sum())[:, None]
    blocks = [np.eye(len(expected))[inputs]]
    for node, table, share in zip(nodes, tables, shares, strict=True):
        uses = np.zeros((len(cells), *table.shape))
        posterior = (joint * share)[live] / seen[live, None]
        np.add.at(uses, (cells, node.rows[live], node.states[live]), posterior)
        slopes = uses - uses.sum(axis=-1, keepdims=True) * table
        blocks.append(slopes[:, uses.any(axis=0)])
    jacobian = np.hstack(blocks) * np.sqrt(seen[live] * expected.sum(axis=1)[inputs])[:, None]
    jacobian /= np.maximum(np.linalg.norm(jacobian, axis=0), 1e-6)
    values, vectors = np.linalg.eigh(jacobian.T @ jacobian)
    spanned = values > 1e-10
    basis = jacobian @ (vectors[:, spanned] / np.sqrt(values[spanned]))
    leverage[live] = np.minimum((basis**2).sum(axis=1), 1)
    return leverage
