"""From a table to a network, in one call."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Unpack

import numpy as np

from creek.bn_bridge.expectation_maximisation import em, log_likelihood
from creek.bn_bridge.graph import Parents
from creek.bn_bridge.network import Network
from creek.bn_bridge.parameters import SMOOTHING
from creek.bn_bridge.prior import Prior
from creek.bn_bridge.sampling import fill
from creek.bn_bridge.scores import Scorer
from creek.bn_bridge.structure import MAX_TREE_CELLS, NO_PRIOR, RESTARTS, search
from creek.core import progress
from creek.core.arguments import checked
from creek.core.errors import CreekError
from creek.warehouse.coded import FEW_VALUES, UNKNOWN, CodedTable, variables_of
from creek.warehouse.column import spell
from creek.warehouse.options import ReadKeywords, ReadOptions

if TYPE_CHECKING:
    from creek.warehouse.reader import Source

_ROUNDS = 10
"""The most rounds of structural EM."""

_PATIENCE = 2
"""Structural EM stops after so many rounds without a better network."""

_LEAST_GAIN = 1
"""A network counts as better if it gains this many nats; less is the noise of the filling."""


@checked
def learn(
    source: Source | CodedTable,
    *,
    score: str = "sparse",
    prior: Prior = NO_PRIOR,
    seed: int = 0,
    restarts: int = RESTARTS,
    smoothing: float = SMOOTHING,
    max_cells: int = MAX_TREE_CELLS,
    **reading: Unpack[ReadKeywords],
) -> Network:
    """Learn the arcs and the tables from a DataFrame, a file or a coded table.

    Incomplete rows are used by structural EM: fill them from the network so far, search again, and
    in the end keep the structure that best explains the cells that are known.

    Args:
        source: The rows to learn from.
        score: What the search maximises: "sparse", "bic", "aic", "mdl", "bdeu" or "k2".
        prior: The expert's beliefs in arcs, and limits on them.
        seed: Seeds every random choice.
        restarts: How many times the search reverses each family and climbs again.
        smoothing: How many rows the table with one parent fewer is worth.
        max_cells: The largest junction tree allowed, which bounds the cost of inference.
        **reading: How to read a file; see `ReadKeywords`.

    >>> rows = [{"rain": rain, "lawn": "wet" if rain else "dry"} for rain in [True, False] * 20]
    >>> network = learn(rows, prior=Prior(order=["rain", "lawn"]))
    >>> network.edges, round(network.posteriors({"lawn": "wet"})["rain"]["True"], 2)
    ([('rain', 'lawn')], 0.96)
    """
    table = source if isinstance(source, CodedTable) else coded(source, **reading)

    def structure(rows: CodedTable) -> Parents:
        return search(
            rows, score=score, prior=prior, seed=seed, restarts=restarts, max_cells=max_cells
        )

    def fitted(parents: Parents) -> Network:
        return em(table, parents, smoothing=smoothing, seed=seed)

    best = fitted(structure(table))
    if not (table.codes == UNKNOWN).any():
        return best
    # Sorted, so that a row is filled alike wherever it stands.
    in_order, scorer = table.take(np.lexsort(table.codes)), Scorer(table, score)

    def merit(network: Network) -> float:
        return log_likelihood(network, in_order) - scorer.price(network.parents)

    latest, best_merit, best_turn = best, merit(best), -1
    for turn in progress.track("learning from incomplete rows", range(_ROUNDS)):
        latest = fitted(structure(fill(latest, in_order, seed=seed + turn)))
        if (latest_merit := merit(latest)) > best_merit + _LEAST_GAIN:
            best, best_merit, best_turn = latest, latest_merit, turn
        elif turn - best_turn >= _PATIENCE:
            break
    return best


def coded(source: Source, **reading: Unpack[ReadKeywords]) -> CodedTable:
    """Return the table that `learn` sees: no free text or empty columns, and numbers in bins."""
    from creek.warehouse.reader import read_states

    table = read_states(source, ReadOptions(**reading))
    table.tell()
    columns = {
        name: c.mapped("symbol", partial(spell, c.kind)) if len(c.values) <= FEW_VALUES else c
        for name, c in table.columns.items()
    }
    variables = [v for name, c in columns.items() if len(c.values) for v in variables_of(name, c)]
    if not variables:
        raise CreekError(f"{table.origin} has no symbols or numbers to learn from. Add some rows.")
    return CodedTable.encode(variables, columns)
