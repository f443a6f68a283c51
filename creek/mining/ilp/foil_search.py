"""FOIL (Quinlan, 1990): grow each clause by the step with the best information gain."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from creek.core.arrays import Ints, Mask
from creek.core.errors import LimitError
from creek.mining.ilp.clauses import COMPARISONS, Atom, Body, Not, Var, occurrences, substituted
from creek.mining.ilp.coverage import Bindings, solve
from creek.mining.ilp.covering import LEAST_SUPPORT, LINK, cover, gain, price_of, saving
from creek.mining.ilp.facts import Facts
from creek.mining.ilp.problem import Problem, problem_of
from creek.mining.ilp.refinement import Probe, Refiner, Types
from creek.mining.ilp.theory import Theory, is_recursive
from creek.mining.options import FoilOptions
from creek.mining.parameters import takes
from creek.warehouse.bins import halfway

Tally = tuple[Ints, Ints, Callable[[int], Body]]
"""For several steps: the positives and the negatives that each keeps, and the step itself."""

_BELOW = Var("below")


@takes(FoilOptions)
def foil(source: Any, options: FoilOptions) -> Theory:
    """Learn clauses for the `decision` of tables, or for a `target` among facts (FOIL).

    Args:
        source: Tables; or, with a `target`, a dict of facts or a net.

    >>> family = {"parent": [("ann", "mary"), ("ann", "tom"), ("tom", "eve"), ("tom", "ian")],
    ...           "female": ["ann", "mary", "eve"], "daughter": [("mary", "ann"), ("eve", "tom")]}
    >>> print(foil(family, target="daughter"))
    daughter(A, B) :- female(A), parent(B, A).  % 2 of 2
    """
    problem = problem_of(source, options)
    lookahead = problem.usual_lookahead if options.lookahead is None else options.lookahead
    refiner, price = Refiner(problem, lookahead), price_of(problem, options.price)
    search = _Search(problem, refiner, price, options.beam, options.max_steps)
    clauses = []
    for clause in cover(problem, search.bodies, search.price):
        clauses.append(clause)
        if is_recursive(clause):
            # Descents along two relations could together go round in a circle.
            search.descents = [step for step in search.descents if set(step) <= set(clause.body)]
    return Theory.of(problem, clauses, refiner.notes)


class _Node(NamedTuple):
    body: Body
    types: Types
    examples: Bindings
    debt: float = 0
    """The part of their price that the steps have yet to save."""


@dataclass(eq=False)
class _Search:
    problem: Problem
    refiner: Refiner
    price: float
    width: int
    max_steps: int

    def bodies(self, label: int, examples: Bindings) -> Iterator[Body]:
        """Search with a beam, and yield each body that has paid for all its steps."""
        positive = self.problem.labels == label
        beam, seen = [_Node((), self.problem.types, examples)], set()
        for _ in range(self.max_steps):
            options = [option for node in beam for option in self._options(node, positive)]
            options.sort(key=lambda option: (-round(option[0], 6), len(option[1].body)))
            beam = []
            for _, node in options:
                kept = node.examples.take(self.problem.covered(node.body, node.examples))
                if (key := kept.examples.tobytes()) not in seen:
                    seen.add(key)
                    beam.append(node._replace(examples=kept))
                if len(beam) == self.width:
                    break
            for body in (node.body for node in beam if not node.debt):
                yield from (body, self._refitted(body, examples, positive))
            beam = [node for node in beam if not positive[node.examples.examples].all()]

    def _refitted(self, body: Body, examples: Bindings, positive: Mask) -> Body:
        """Choose each threshold again, now that the later steps are known."""
        facts, share = self.problem.facts, positive[examples.examples].mean()
        for at, literal in enumerate(body[:-1]):
            if isinstance(literal, Atom) and literal.predicate in COMPARISONS:
                (value,) = occurrences((literal,))
                with suppress(LimitError):
                    found = solve(facts, examples, body[:at] + body[at + 1 :], [value])
                    probe = Probe((), {}, value, found)
                    p, n, step_at = _thresholds(literal.predicate, facts, probe, positive)
                    if len(p):
                        best = step_at(int(gain(p, n, share).argmax()))
                        body = (*body[:at], *best, *body[at + 1 :])
        return body

    def _options(self, node: _Node, positive: Mask) -> Iterator[tuple[float, _Node]]:
        """Yield the best few of each kind of step, with its gain less the price of its links."""
        all_p = int(positive[node.examples.examples].sum())
        all_n = len(node.examples) - all_p
        for (p, n, step_at), types in self._tallies(node, positive, all_p, all_n):
            gains = gain(p, n, all_p / (all_p + all_n))
            gains[p < LEAST_SUPPORT] = 0
            for at in np.argsort(-gains, kind="stable")[:2].tolist():
                if gains[at] > 1e-9:
                    step = step_at(at)
                    cost = self.price * (1 + LINK * (_length(step) - 1))
                    debt = max(node.debt + cost - saving(p[at], n[at], all_p, all_n), 0)
                    grown = _Node((*node.body, *step), types, node.examples, debt)
                    yield gains[at] - cost, grown

    def _tallies(
        self, node: _Node, positive: Mask, all_p: int, all_n: int
    ) -> Iterator[tuple[Tally, Types]]:
        inner = node.types.keys() - self.problem.types.keys()
        for probe in self.refiner.probes(node.examples, node.body, node.types):
            for p, n, step_at in _tests(self.problem.facts, probe, positive):
                yield (p, n, step_at), probe.types
                # Only a step that hangs on the head alone fails for just the other examples.
                if probe.step and inner.isdisjoint(occurrences(probe.step)):
                    yield (all_p - p, all_n - n, partial(_negated, step_at)), node.types
        for step in () if _BELOW in node.types else self.descents:
            kept = node.examples.take(self.problem.covered(step, node.examples))
            types = {**node.types, _BELOW: self.problem.types[Var(step[1].args.index(_BELOW))]}
            yield _plain(step, kept.examples, positive), types

    @cached_property
    def descents(self) -> list[tuple[Atom, Atom]]:
        """Recursive steps that must end: one argument moves along a relation without cycles."""
        problem, found = self.problem, []
        for mode in () if problem.layout else problem.modes:
            if mode.signs in ("+-", "-+") and _is_acyclic(problem.facts.tuples[mode.predicate]):
                for variable in (v for v, t in problem.types.items() if mode.types == (t, t)):
                    args = (variable, _BELOW) if mode.signs == "+-" else (_BELOW, variable)
                    call = substituted(problem.heads[0], {variable: _BELOW})
                    found.append((Atom(mode.predicate, args), call))
        return found


def _tests(facts: Facts, probe: Probe, positive: Mask) -> Iterator[Tally]:
    """Yield a probe's constants and thresholds, counted by examples and not by bindings."""
    examples = probe.bindings.examples
    if probe.value is None:
        yield _plain(probe.step, np.unique(examples), positive)
        return
    for test in probe.tests(facts):
        tally = _constants if test == "=" else partial(_thresholds, test)
        yield tally(facts, probe, positive)


def _plain(step: Body, examples: Ints, positive: Mask) -> Tally:
    p = positive[examples].sum(keepdims=True)
    return p, len(examples) - p, lambda _: step


def _constants(facts: Facts, probe: Probe, positive: Mask) -> Tally:
    pairs = np.unique(probe.codes << 32 | probe.bindings.examples)
    codes, starts, counts = np.unique(pairs >> 32, return_index=True, return_counts=True)
    p = np.add.reduceat(positive[pairs & 0xFFFFFFFF].astype(np.int64), starts)
    return p, counts - p, lambda at: probe.tested("=", facts.constants[codes[at]])


def _thresholds(test: str, facts: Facts, probe: Probe, positive: Mask) -> Tally:
    """Count the examples that pass each threshold. One passes if its most extreme value does."""
    sign = -1 if test == ">=" else 1
    least = np.full(len(positive), np.inf)
    np.minimum.at(least, probe.bindings.examples, sign * facts.numbers[probe.codes])
    held = least < np.inf
    values, groups, counts = np.unique(least[held], return_inverse=True, return_counts=True)
    p = np.bincount(groups[positive[held]], minlength=len(values)).cumsum()[:-1]

    def step_at(at: int) -> Body:
        return probe.tested(test, halfway(*sorted((sign * values[at : at + 2]).tolist())))

    return p, counts.cumsum()[:-1] - p, step_at


def _negated(step_at: Callable[[int], Body], at: int) -> Body:
    return (Not(step_at(at)),)


def _length(step: Body) -> int:
    """Return the length of a step. Links and negations count, and a threshold does not."""
    if isinstance(step[0], Not):
        return 1 + _length(step[0].body)
    return max(sum(literal[0] not in COMPARISONS for literal in step), 1)


def _is_acyclic(pairs: Ints) -> bool:
    while pairs.size and not (inner := np.isin(pairs[0], pairs[1])).all():
        pairs = pairs[:, inner]
    return not pairs.size
