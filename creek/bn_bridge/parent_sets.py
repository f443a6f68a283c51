"""The best parents for a variable among those that may be: grow greedily, then shrink.

Every step is remembered, as in the grow-shrink trees of BOSS (Andrews et al. 2023), so that most
questions are answered without counting.
"""

import math
from typing import NamedTuple

import numpy as np

from creek.bn_bridge.graph import members
from creek.bn_bridge.prior import Limits
from creek.bn_bridge.scores import Scorer

TIE = 1e-6
"""Gains closer than this differ by rounding alone."""

MAX_TABLE = 100_000
"""The most cells that a learned table may have."""

_CANDIDATES = 80
"""In a wider table, a variable considers the expert's parents and those that tell most alone."""

_EXPERT_ROWS = 200
"""The number of rows at which the expert's word has lost half its weight."""


_EXPERT_TRUST = 2.5
"""With no rows, a belief of 1 / this or more pays for the whole of its arc's cost."""


class ParentSet(NamedTuple):
    """Chosen parents. The choice stands until a variable in `watched` joins or leaves the offer."""

    gain: float
    parents: int
    watched: int


class Family:
    """The search for one child's parents, with every step of it memoised."""

    def __init__(self, scorer: Scorer, limits: Limits, child: int, max_cells: int) -> None:
        self._scorer, self._child = scorer, child
        self._beliefs, self.required = limits.beliefs[child], limits.required[child]
        self._sizes: list[int] = scorer.table.sizes.tolist()
        self._max_table = min(max_cells, MAX_TABLE)
        self._gains: dict[int, float] = {}
        self._steps: dict[int, list[tuple[int, float]]] = {}
        self._shrunk: dict[int, tuple[float, int]] = {}

        barred = limits.forbidden[child] | self.required | 1 << child
        self.candidates = [v for v in range(len(self._sizes)) if not barred >> v & 1]
        if len(self.candidates) > _CANDIDATES:
            gains = self._extensions(self.required)
            likeliest = sorted(gains, key=lambda v: (v not in self._beliefs, -gains[v]))
            self.candidates = likeliest[:_CANDIDATES]

    def choose(self, offered: int) -> ParentSet:
        """Return the best parents found within the set `offered`."""
        parents, watched = self.required, 0
        while True:
            steps = self._steps.get(parents)
            for bit, gain in self._improvements(parents) if steps is None else steps:
                watched |= bit
                if offered & bit:
                    parents |= bit
                    self._gains.setdefault(parents, gain)
                    break
            else:
                return ParentSet(*(self._shrunk.get(parents) or self._shrink(parents)), watched)

    def gain(self, parents: int) -> float:
        """Return the score of a set of parents: the data's gain plus the expert's credit."""
        if parents not in self._gains:
            gain = self._scorer.gain(self._child, list(members(parents)))
            self._gains[parents] = gain + self._credit(parents)
        return self._gains[parents]

    def losses(self, parents: int) -> dict[int, float]:
        """Return what would be lost without each of `parents`."""
        return {v: self.gain(parents) - self.gain(parents ^ 1 << v) for v in members(parents)}

    def _improvements(self, parents: int) -> list[tuple[int, float]]:
        """Return each further parent that would raise the gain, with that gain; the best first."""
        least = self.gain(parents) + TIE
        better = [(1 << v, gain) for v, gain in self._extensions(parents).items() if gain > least]
        self._steps[parents] = sorted(better, key=lambda step: -step[1])
        return self._steps[parents]

    def _extensions(self, parents: int) -> dict[int, float]:
        chosen, sizes = list(members(parents)), self._sizes
        room = self._max_table // math.prod(sizes[v] for v in (*chosen, self._child))
        fitting = [v for v in self.candidates if sizes[v] <= room and not parents >> v & 1]
        by_data = self._scorer.gains(self._child, chosen, np.array(fitting, np.int64))
        gains = dict(zip(fitting, (by_data + self._credit(parents)).tolist(), strict=True))
        for believed in gains.keys() & self._beliefs:
            gains[believed] += self._credit(parents | 1 << believed) - self._credit(parents)
        return gains

    def _shrink(self, grown: int) -> tuple[float, int]:
        parents = grown
        while losses := [
            (loss, v)
            for v, loss in self.losses(parents).items()
            if loss < TIE and not self.required >> v & 1
        ]:
            parents ^= 1 << min(losses)[1]
        self._shrunk[grown] = self.gain(parents), parents
        return self._shrunk[grown]

    def _credit(self, parents: int) -> float:
        """Return the prior's credit: each belief, plus a share of the arc's cost that fades.

        A fixed credit cannot do both jobs. It would be too small to keep an arc between
        many-valued variables on few rows, or too large to drop a false binary one on many.
        """
        trust = _EXPERT_TRUST * _EXPERT_ROWS / (_EXPERT_ROWS + len(self._scorer.table))
        credit, parameters = 0.0, self._sizes[self._child] - 1
        for parent, belief in self._beliefs.items():
            if parents >> parent & 1:
                added = parameters * (self._sizes[parent] - 1)
                cost = added * self._scorer.cost + self._scorer.arc_cost
                credit += belief + min(1, trust * belief) * cost
                parameters += added
        return credit
