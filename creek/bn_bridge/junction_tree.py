"""Exact inference: one junction tree on flat arrays, with a clique for each variable."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from creek.bn_bridge import propagation
from creek.bn_bridge.graph import Parents, cells, triangulate
from creek.bn_bridge.propagation import Workspace
from creek.core import progress
from creek.core.arrays import Floats, Ints
from creek.core.errors import LimitError

MAX_CELLS = 50_000_000
"""The largest tree that exact inference takes on: about 1 GB while it runs."""

_CELLS_PER_STEP = 20_000_000
"""The work of one compiled call. Progress is reported, and can be cancelled, between calls."""


class Calibration(NamedTuple):
    """The result of propagation. `counts` holds all the tables' expected counts, flat."""

    marginals: Floats
    log_probability: Floats
    counts: Floats


@dataclass(frozen=True, eq=False)
class JunctionTree:
    """A junction tree in flat arrays. Rows `c` and `c + 1` of `cliques` bound clique `c`."""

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

    def draw(self, log_tables: Floats, likelihoods: Floats, chances: Floats) -> Ints:
        """Sample states `[row, variable]` from each row's joint posterior; -1 if impossible.

        `chances[row, variable]` are uniform in [0, 1).
        """
        drawn, work = np.full(chances.shape, -1), self._workspace(log_tables, False)
        for part in self._steps(len(drawn)):
            propagation.draw(work, likelihoods[part], chances[part], drawn[part])
        return drawn

    def propagate(
        self,
        log_tables: Floats,
        likelihoods: Floats,
        weights: Floats | None,
        only: int | None = None,
    ) -> Calibration:
        """Infer each row. Given the rows' `weights`, also add up the expected counts.

        With `only`, the marginals of other variables may be left at zero.
        """
        lowest = 0 if only is None else self.scopes[self.cliques[1:, 0] - 1].tolist().index(only)
        work = self._workspace(log_tables, weights is not None, lowest)
        weights = np.ones(len(likelihoods)) if weights is None else weights
        marginals, log_probability = np.empty(likelihoods.shape), np.empty(len(likelihoods))
        for part in self._steps(len(likelihoods)):
            propagation.propagate(
                work, likelihoods[part], weights[part], marginals[part], log_probability[part]
            )
        return Calibration(marginals, log_probability, work.mass[: work.tables])

    def _workspace(self, log_tables: Floats, counting: bool, lowest: int = 0) -> Workspace:
        tables = len(log_tables)
        logs, mass = np.empty(self.factor_cells), np.empty(self.factor_cells)
        logs[:tables], mass[:tables] = log_tables, 0
        tree = self.offsets, self.cliques, self.scopes, self.links
        belief, where = np.empty(self.cells), np.empty(self.widest, np.uint32)
        live, states = np.empty_like(self.offsets), np.empty(self.offsets[-1], np.int64)
        return Workspace(*tree, tables, counting, lowest, logs, mass, belief, where, live, states)

    def _steps(self, rows: int) -> Iterator[slice]:
        step = 1 + _CELLS_PER_STEP // (1 + self.cells)
        for start in range(0, rows, step):
            if rows > step:
                progress.report("inferring", start, rows)
            yield slice(start, start + step)


@lru_cache(maxsize=32)
def junction_tree(sizes: tuple[int, ...], parents: Parents) -> JunctionTree:
    """Build the junction tree of a structure. All networks of that structure share it."""
    cliques = triangulate(sizes, parents, MAX_CELLS)
    clique_cells = [cells(sizes, [clique]) for clique in cliques]
    if sum(clique_cells) > MAX_CELLS:
        raise LimitError(
            f"exact inference on this network needs more than the limit of {MAX_CELLS:,} cells. "
            "Use `bn_bridge.estimate`, which samples and states its error, or fewer arcs."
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
    """Return how far one step along each axis of `clique` moves in a factor over `scope`."""
    strides, stride = {}, 1
    for variable in reversed(scope):
        strides[variable] = stride
        stride *= sizes[variable]
    return [strides.get(variable, 0) for variable in clique]
