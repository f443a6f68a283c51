"""Expectation maximisation (EM): tables from incomplete rows, and for hidden variables."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from creek.bn_bridge.network import Network
from creek.bn_bridge.parameters import SMOOTHING, fit, smoothed
from creek.core import progress
from creek.core.arrays import Floats
from creek.core.errors import CreekError
from creek.warehouse.coded import UNKNOWN, CodedTable, Variable

_STATES_PER_BATCH = 2_000_000
"""The likelihoods held at once: 16 MB."""

_TOLERANCE = 1e-5
"""EM stops once a step gains less log-likelihood than this for each known cell."""

_HIDDEN_TOLERANCE = 1e-7
"""The tolerance with a hidden variable, whose climb begins on a plateau."""


def em(
    table: CodedTable,
    parents: Sequence[Sequence[int]],
    *,
    smoothing: float = SMOOTHING,
    starts: int = 5,
    seed: int = 0,
    tolerance: float | None = None,
    max_steps: int = 500,
) -> Network:
    """Fit the tables of a structure to the known cells by EM, smoothed as by `fit`.

    A variable that no row knows is hidden: its tables begin at random, and the best of so many
    `starts` is kept. EM stops once a step moves the log-likelihood by less than `tolerance` a
    known cell: by default 1e-5, or 1e-7 with a hidden variable, whose climb begins on a plateau.
    """
    network = fit(table, parents, smoothing=smoothing)
    unknown = table.codes == UNKNOWN
    if not unknown.any():
        return network
    beginnings = [network]
    if hidden := set(np.flatnonzero(unknown.all(axis=1)).tolist()):
        random = np.random.default_rng(seed)
        beginnings = [_scrambled(network, hidden, random) for _ in range(max(starts, 1))]
    patterns, weights = distinct_rows(table)
    if tolerance is None:
        tolerance = _HIDDEN_TOLERANCE if hidden else _TOLERANCE
    enough = tolerance * np.count_nonzero(~unknown)

    def climb(network: Network) -> tuple[float, Network]:
        before = -np.inf
        for step in range(max_steps):
            progress.report("fitting to incomplete rows", step)
            counts, likelihood = _expect(network, patterns, weights)
            network = replace(network, tables=tuple(smoothed(c, smoothing) for c in counts))
            change, before = abs(likelihood - before), likelihood
            if change <= enough:
                break
        return before, network

    return max(map(climb, beginnings), key=lambda end: end[0])[1]


def with_hidden(table: CodedTable, hidden: Sequence[Variable]) -> CodedTable:
    """Return `table` with further variables that are unknown in every row."""
    blank = np.full((len(hidden), len(table)), UNKNOWN, np.int16)
    return CodedTable((*table.variables, *hidden), np.concatenate([table.codes, blank]))


def log_likelihood(network: Network, table: CodedTable) -> float:
    """Return the logarithm of the probability of the known cells of `table`."""
    check_variables(network, table)
    parts = (likelihoods for _, likelihoods in batches(network, table))
    return sum(float(network.infer(likelihoods)[1].sum()) for likelihoods in parts)


def check_variables(network: Network, table: CodedTable) -> None:
    """Refuse a table whose codes mean something other than the network's."""
    ours, theirs = ([(v.name, v.states) for v in side.variables] for side in (network, table))
    if ours != theirs:
        raise CreekError(
            "the table's variables or states are not the network's. "
            "Code it with CodedTable.encode(network.variables, columns)."
        )


def distinct_rows(table: CodedTable) -> tuple[CodedTable, Floats]:
    """Return the distinct rows, in an order that depends on the cells alone, and their counts."""
    codes = table.codes[:, np.lexsort(table.codes)]
    first = np.ones(len(table), bool)
    first[1:] = (codes[:, 1:] != codes[:, :-1]).any(axis=0)
    weights = np.diff(np.flatnonzero(first), append=len(table)).astype(np.float64)
    return CodedTable(table.variables, np.ascontiguousarray(codes[:, first])), weights


def batches(network: Network, table: CodedTable) -> Iterator[tuple[slice, Floats]]:
    """Yield the rows as likelihoods, a few at a time, since those are far larger than codes."""
    step = 1 + _STATES_PER_BATCH // (1 + int(network.offsets[-1]))
    for start in range(0, len(table), step):
        rows = slice(start, start + step)
        yield rows, network.likelihoods(table.codes[:, rows])


def _expect(network: Network, table: CodedTable, weights: Floats) -> tuple[list[Floats], float]:
    totals, likelihood = [np.zeros_like(t) for t in network.tables], 0.0
    for rows, likelihoods in batches(network, table):
        counts, log_probability = network.expected_counts(likelihoods, weights[rows])
        likelihood += float(weights[rows] @ log_probability)
        for total, part in zip(totals, counts, strict=True):
            total += part
    return totals, likelihood


def _scrambled(network: Network, hidden: set[int], random: np.random.Generator) -> Network:
    tables = tuple(
        random.dirichlet(np.ones(table.shape[-1]), table.shape[:-1])
        if hidden & {child, *network.parents[child]}
        else table
        for child, table in enumerate(network.tables)
    )
    return replace(network, tables=tables)
