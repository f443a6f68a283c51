"""Exact inference: one junction tree on flat arrays, with a clique for each variable.

Tables, likelihoods and messages are all *factors*, laid end to end in that order. Going up, a
clique adds the logarithms of its factors and sums its own variable out into a message, so nothing
underflows. Going down, it hands each factor its posterior: for a likelihood that is the variable's
marginal, and for a table its expected counts. Only states that the evidence leaves possible are
visited, so the more is known, the less it costs.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from creek import progress
from creek.bn_bridge.graph import Parents, cells, triangulate
from creek.compiled import kernel
from creek.errors import LimitError

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

MAX_CELLS = 50_000_000
"""The largest tree that exact inference takes on: about 1 GB while it runs."""

_CELLS_PER_STEP = 20_000_000


class Beliefs(NamedTuple):
    """What the rows of evidence imply. `counts` is all the tables' expected counts, flat."""

    marginals: Floats
    log_probability: Floats
    counts: Floats


@dataclass(frozen=True, eq=False)
class JunctionTree:
    """Clique `c` is described by `cliques[c]`, up to `cliques[c + 1]`, leaves first."""

    offsets: Ints
    cliques: Ints
    """Where a clique's variables start in `scopes`, its links in `links`, and its cells."""
    scopes: Ints
    links: Ints
    """For each factor of a clique, its message last: where it starts, then a stride an axis."""
    factor_cells: int
    widest: int

    @property
    def cells(self) -> int:
        """The size of all cliques together, which bounds the cost of a query."""
        return int(self.cliques[-1, 2])

    def propagate(
        self, log_tables: Floats, likelihoods: Floats, weights: Floats | None = None
    ) -> Beliefs:
        """Infer each row. Given the rows' `weights`, also add up the expected counts."""
        rows, tables, counting = len(likelihoods), len(log_tables), weights is not None
        weights = np.ones(rows) if weights is None else weights
        marginals, log_probability = np.empty(likelihoods.shape), np.empty(rows)
        logs, mass = np.empty(self.factor_cells), np.empty(self.factor_cells)
        logs[:tables], mass[:tables] = log_tables, 0
        tree = self.offsets, self.cliques, self.scopes, self.links
        belief, index = np.empty(self.cells), np.empty(self.widest, np.uint32)
        live, states = np.empty_like(self.offsets), np.empty(likelihoods.shape[1], np.int64)
        step = 1 + _CELLS_PER_STEP // (1 + self.cells)
        for start in range(0, rows, step):
            if rows > step:
                progress.report("inferring", start, rows)
            part = slice(start, start + step)
            _propagate(
                *tree, tables, counting, logs, mass, belief, index, live, states,
                likelihoods[part], weights[part], marginals[part], log_probability[part],
            )  # fmt: skip
        return Beliefs(marginals, log_probability, mass[:tables])


@lru_cache(maxsize=32)
def junction_tree(sizes: tuple[int, ...], parents: Parents) -> JunctionTree:
    """The tree of a structure, which all networks of that structure share."""
    cliques = triangulate(sizes, parents)
    clique_cells = [cells(sizes, [clique]) for clique in cliques]
    if sum(clique_cells) > MAX_CELLS:
        raise LimitError(
            f"exact inference on this network needs over 2^{sum(clique_cells).bit_length() - 1} "
            f"cells, and the limit is {MAX_CELLS:,}. Use `estimate`, which samples, or fewer arcs."
        )
    inputs = [(*its_parents, child) for child, its_parents in enumerate(parents)]
    inputs += [(variable,) for variable in range(len(sizes))]
    factors = inputs + [clique[:-1] for clique in cliques]
    starts = list(accumulate((cells(sizes, [scope]) for scope in factors), initial=0))

    # A factor belongs to the clique of the first of its variables to be eliminated.
    turn = {clique[-1]: place for place, clique in enumerate(cliques)}
    held: list[list[int]] = [[] for _ in cliques]
    for factor, scope in enumerate(factors):
        if scope:
            held[min(turn[variable] for variable in scope)].append(factor)

    bounds = [(0, 0, 0)]
    scopes: list[int] = []
    links: list[int] = []
    for place, clique in enumerate(cliques):
        scopes += clique
        for factor in (*held[place], len(inputs) + place):
            links += [starts[factor], *_strides(sizes, factors[factor], clique)]
        bounds.append((len(scopes), len(links), bounds[-1][2] + clique_cells[place]))
    return JunctionTree(
        np.cumsum([0, *sizes], dtype=np.int64),
        np.array(bounds, np.int64),
        np.array(scopes, np.int64),
        np.array(links, np.int64),
        starts[-1],
        max(clique_cells, default=0),
    )


def _strides(sizes: Sequence[int], scope: Sequence[int], clique: Sequence[int]) -> list[int]:
    """How far one step along each axis of `clique` moves in a factor over `scope`."""
    strides, stride = {}, 1
    for variable in reversed(scope):
        strides[variable] = stride
        stride *= sizes[variable]
    return [strides.get(variable, 0) for variable in clique]


@kernel
def _propagate(
    offsets: Ints,
    cliques: Ints,
    scopes: Ints,
    links: Ints,
    tables: int,
    counting: bool,
    logs: Floats,
    mass: Floats,
    belief: Floats,
    index: NDArray[np.uint32],
    live: Ints,
    states: Ints,
    likelihoods: Floats,
    weights: Floats,
    marginals: Floats,
    log_probability: Floats,
) -> None:
    """Variable `v` has `live[v]` possible states, which are listed from `states[offsets[v]]`."""

    def locate(clique: int, link: int) -> int:
        """Fill `index` with the factor's cell for each live cell of the clique; say how many."""
        index[0], found = links[link], 1
        first = cliques[clique, 0]
        for axis in range(cliques[clique + 1, 0] - 1, first - 1, -1):
            variable, stride = scopes[axis], links[link + 1 + axis - first]
            for choice in range(live[variable] - 1, -1, -1):
                shift, copy = stride * states[offsets[variable] + choice], choice * found
                for cell in range(found):
                    index[np.uint64(copy + cell)] = index[cell] + shift
            found *= live[variable]
        return found

    for row in range(len(likelihoods)):
        total = 0.0
        for variable in range(len(offsets) - 1):
            live[variable] = 0
            for state in range(offsets[variable], offsets[variable + 1]):
                likelihood = likelihoods[row, state]
                mass[tables + state] = 0
                if likelihood > 0:
                    logs[tables + state] = 0 if likelihood == 1 else math.log(likelihood)
                    states[offsets[variable] + live[variable]] = state - offsets[variable]
                    live[variable] += 1
            if live[variable] == 0:
                total = -math.inf

        for clique in range(len(cliques) - 1 if total == 0 else 0):
            width, base = cliques[clique + 1, 0] - cliques[clique, 0] + 1, cliques[clique, 2]
            first, message = cliques[clique, 1], cliques[clique + 1, 1] - width
            for link in range(first, message + 1, width):
                found = locate(clique, link)
                for cell in range(found if link < message else 0):
                    at = np.uint64(base + cell)
                    belief[at] = logs[index[cell]] + (belief[at] if link > first else 0.0)
            own = live[scopes[cliques[clique + 1, 0] - 1]]
            for cell in range(0, found, own):
                logs[index[cell]] = _normalise(belief, base + cell, base + cell + own)
                mass[index[cell]] = 0
            if width == 2:  # a root, whose message is one number
                total += logs[index[0]]
                mass[index[0]] = 1

        for clique in range(len(cliques) - 2 if total > -math.inf else -1, -1, -1):
            width, base = cliques[clique + 1, 0] - cliques[clique, 0] + 1, cliques[clique, 2]
            first, message = cliques[clique, 1], cliques[clique + 1, 1] - width
            for link in range(message, first - 1, -width):
                if links[link] < tables and not counting:
                    break
                found, weight = locate(clique, link), weights[row] if links[link] < tables else 1.0
                for cell in range(found):
                    if link == message:
                        belief[np.uint64(base + cell)] *= mass[index[cell]]
                    else:
                        mass[index[cell]] += weight * belief[np.uint64(base + cell)]

        log_probability[row] = total
        for state in range(offsets[-1]):
            marginals[row, state] = min(mass[tables + state], 1.0)


@kernel
def _normalise(logs: Floats, start: int, stop: int) -> float:
    """Turn a stretch of logarithms into shares of their sum, and return the sum's logarithm."""
    top, total = -math.inf, 0.0
    for cell in range(start, stop):
        top = max(top, logs[cell])
    for cell in range(start, stop):
        below = logs[cell] - top
        logs[cell] = 1.0 if below == 0 else math.exp(below) if below > -math.inf else 0.0
        total += logs[cell]
    if total <= 1:
        return top
    for cell in range(start, stop):
        logs[cell] /= total
    return top + math.log(total)
