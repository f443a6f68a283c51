"""The KL test of a causal fragment: is the cases' divergence from it below alpha?"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Literal

import numpy as np
from scipy import stats
from scipy.special import kl_div

from creek.bn_bridge.noisy_or import either, firing
from creek.bn_bridge.validation.claims import Study
from creek.bn_bridge.validation.fragments import Fragment
from creek.bn_bridge.validation.latent import Fit, ModelNode, fit_nodes
from creek.bn_bridge.validation.significance import patterns
from creek.core.arrays import Floats, Ints
from creek.core.errors import LimitError
from creek.core.results import Result
from creek.warehouse.coded import UNKNOWN

_FEWEST = 5
"""A combination of inputs counts only if this many cases have it."""

_MAX_CELLS = 4_096
"""The largest grid of a fragment's fit, which bounds its time."""

_MAX_INPUTS = 32
"""Only so many combinations of inputs count, the commonest first."""


@dataclass(frozen=True)
class KLTest(Result):
    """KL(cases || fragment) in nats. A true fragment passes `alpha` as rarely as the level."""

    verdict: Literal["accepted", "rejected", "not testable"]
    reason: str = ""
    """Why it is not testable; or, if it is rejected, the count that it misses most."""
    kl: float | None = None
    alpha: float | None = None
    degrees: float | None = None
    p_value: float | None = None


@dataclass(frozen=True)
class FragmentCheck(Result):
    """A fragment's two tests: whether its structure fits the cases, and its strengths."""

    centre: tuple[str, ...]
    hidden: bool
    effects: tuple[str, ...]
    cases: int
    structure: KLTest
    strengths: KLTest

    def __str__(self) -> str:
        verdicts = f"structure {self.structure.verdict}, strengths {self.strengths.verdict}"
        return f"around {', '.join(self.centre)}: {verdicts}"


def check_fragment(study: Study, fragment: Fragment, level: float, seed: int) -> FragmentCheck:
    """Fit the fragment's effects given its causes, with its hidden concepts summed out."""
    head = (
        tuple(map(study.net.name, fragment.centre)),
        fragment.centre[0] not in study.recorded,
        tuple(study.table.variables[output.variable].name for output in fragment.outputs),
    )
    try:
        grid = _Grid(study, fragment)
    except LimitError as error:
        untestable = KLTest("not testable", str(error))
        return FragmentCheck(*head, 0, untestable, untestable)
    structure = grid.test(fit_nodes(grid.nodes(stated=False), grid.counts, seed), level)
    strengths = KLTest("not testable", "a strength between whole attributes implies no table")
    if not grid.has_whole:
        strengths = grid.test(fit_nodes(grid.nodes(stated=True), grid.counts, seed), level)
    return FragmentCheck(*head, int(grid.counts.sum()), structure, strengths)


class _Grid:
    """A fragment's counts, and the value of each of its parts in each cell of `latent`'s grid."""

    def __init__(self, study: Study, fragment: Fragment) -> None:
        self.study, self.fragment, recorded = study, fragment, study.recorded
        self.hidden = [concept for concept in fragment.centre if concept not in recorded]
        if not fragment.outputs:
            raise LimitError(
                "no effect of it is both recorded and free of ties to other hidden concepts"
            )
        self.inner = {concept for output in fragment.outputs for concept in output.concepts}
        links = [*fragment.causes, *(link for o in fragment.outputs for link in o.causes)]
        self.sources = sorted({cause for cause, _ in links} - self.inner - {*self.hidden})
        self.has_whole = any(recorded[c].whole for c in (*self.sources, *self.inner))
        if any(not self._is_before(cause, effect) for cause, effect in fragment.causes):
            raise LimitError("it holds a causal cycle")
        known = np.all([recorded[c].codes != UNKNOWN for c in (*self.sources, *self.inner)], axis=0)
        numbers = patterns([recorded[source].codes for source in self.sources], len(known))[0]
        cases = np.bincount(numbers[known], minlength=len(known))
        width = math.prod(output.size for output in fragment.outputs) * 2 ** len(self.hidden)
        if width > _MAX_CELLS:
            raise LimitError(f"its effects and hidden concepts have over {_MAX_CELLS:,} states")
        common = np.argsort(-cases, kind="stable")[: min(_MAX_INPUTS, _MAX_CELLS // width)]
        rows = np.flatnonzero(known & np.isin(numbers, common[cases[common] >= _FEWEST]))
        if not len(rows):
            raise LimitError(f"no {_FEWEST} cases record it all and agree on its causes")
        self._count(rows)

    def _is_before(self, cause: str, effect: str) -> bool:
        """Return whether a link into the centre closes no cycle."""
        reached = [effect]
        for concept in reached:
            reached += [b for a, b in self.fragment.causes if a == concept and b not in reached]
        return cause not in reached and not (self.hidden and cause in self.inner)

    def _count(self, rows: Ints) -> None:
        recorded, outputs = self.study.recorded, self.fragment.outputs
        inputs = {source: recorded[source].codes for source in self.sources}
        numbers, firsts = patterns([column[rows] for column in inputs.values()], len(rows))
        found = [
            patterns([recorded[c].codes[rows] for c in o.concepts], len(rows)) for o in outputs
        ]
        sizes = [len(examples) for _, examples in found]
        self.shape = len(firsts), math.prod(sizes), 2 ** len(self.hidden)
        self.counts = np.zeros(self.shape[:2])
        np.add.at(self.counts, (numbers, np.ravel_multi_index([n for n, _ in found], sizes)), 1)
        given, seen, unseen = np.indices(self.shape)
        self.values: dict[Hashable, np.ndarray] = {}
        self.values |= {source: column[rows[firsts]][given] for source, column in inputs.items()}
        self.values |= {concept: unseen >> bit & 1 for bit, concept in enumerate(self.hidden)}
        self.holds: dict[str, np.ndarray] = dict.fromkeys(self.hidden, np.array([0, 1]))
        for output, state, (_, examples) in zip(
            outputs, np.unravel_index(seen, sizes), found, strict=True
        ):
            self.values[output.variable] = state
            for concept in output.concepts:
                self.holds[concept] = recorded[concept].codes[rows[examples]]
                self.values[concept] = self.holds[concept][state]

    def nodes(self, stated: bool) -> list[ModelNode]:
        """Return the model's nodes: free tables, or noisy-ORs of the `stated` strengths."""
        nodes = []
        for concept in self.hidden:
            causes = {link: s for link, s in self.fragment.causes.items() if link[1] == concept}
            nodes.append(self._node(concept, causes, stated))
        for output in self.fragment.outputs:
            nodes.append(self._node(output.variable, output.causes, stated))
        return nodes

    def _node(
        self,
        key: Hashable,
        causes: Mapping[tuple[str, str], float],
        stated: bool,
    ) -> ModelNode:
        states = self.values[key]
        parents = [] if stated else [cause for cause, _ in causes]
        rows = patterns([self.values[parent].ravel() for parent in parents], states.size)[0]
        fired = np.zeros((*self.shape, states.max() + 1))
        fired = reduce(either, self._firings(causes) if stated else [], firing(fired))
        fixed = np.take_along_axis(fired, states[..., None], axis=-1)[..., 0]
        return ModelNode(rows.reshape(self.shape), states, fixed, fired[..., -1])

    def _firings(self, causes: Mapping[tuple[str, str], float]) -> list[Floats]:
        pushes: dict[str, Floats] = defaultdict(lambda: np.zeros(1))
        for (cause, effect), strength in sorted(causes.items(), key=lambda item: item[1]):
            active = self.values[cause] == 1
            for member in self.study.net.descendants(cause):
                if (member, effect) in causes:
                    active &= self.values[member] != 1
            shares = self.holds[effect] / max(self.holds[effect].sum(), 1)
            pushes[cause] = pushes[cause] + strength * active[..., None] * shares
        return [firing(push) for push in pushes.values()]

    def test(self, fit: Fit, level: float) -> KLTest:
        """Test a fit. Under a true fragment, 2N x KL is about chi-square."""
        # With no freedom left, a fit can still run into the bounds of its probabilities.
        if fit.degrees < 0.5 and fit.statistic < stats.chi2.isf(level / 10, 1):
            return KLTest("not testable", "any cases like these would fit it")
        degrees, scale = max(fit.degrees, 1), 2 * float(self.counts.sum())
        p_value = float(stats.chi2.sf(fit.statistic, degrees))
        alpha = float(stats.chi2.isf(level, degrees)) / scale
        figures = fit.statistic / scale, alpha, round(degrees, 1), p_value
        if p_value >= level:
            return KLTest("accepted", "", *figures)
        return KLTest("rejected", self._worst(fit.expected), *figures)

    def _worst(self, expected: Floats) -> str:
        """Describe the cause and effect, or the two effects, whose count the fit misses most."""
        recorded, parts = self.study.recorded, []
        for concept in (*self.sources, *sorted(self.inner)):
            name, values = self.study.net.name(concept), self.values[concept][..., 0]
            if recorded[concept].whole:
                states = self.study.table.variables[recorded[concept].variable].states
                parts += [(concept, f"{name}={states[s]}", values == s) for s in np.unique(values)]
            else:
                parts.append((concept, name, values == 1))
        misses = []
        for place, (concept, name, cells) in enumerate(parts):
            if concept not in self.inner:
                continue
            for other, other_name, other_cells in parts[:place]:
                if recorded[other].variable != recorded[concept].variable:
                    seen, due = (
                        part[cells & other_cells].sum() for part in (self.counts, expected)
                    )
                    words = f"{seen:,.0f} cases have {other_name} and {name}; it expects {due:,.0f}"
                    misses.append((kl_div(seen, due + 1e-9), words))
        return max(misses, default=(0, ""))[1]
