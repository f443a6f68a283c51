"""Sequential covering, and the price in bits that keeps it from fitting noise."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import compress
from typing import Any

import numpy as np

from creek.core import progress
from creek.core.arrays import Floats, Ints
from creek.core.errors import CreekError
from creek.mining.ilp.clauses import Atom, Body, Clause, Not, occurrences
from creek.mining.ilp.coverage import Bindings
from creek.mining.ilp.problem import Problem

LEAST_SUPPORT = 2
"""A clause that covers one example only restates it."""
_PRICE_FACTOR = 0.75
"""By default a test must save this share of the bits that it takes to name one example."""
LINK = 0.25
"""The share of the price that a literal pays if it only leads on to others."""

_Z = 1.5

Search = Callable[[int, Bindings], Iterable[Body]]
"""From a class and the examples left, to bodies for it."""


def require_decision(problem: Problem) -> None:
    """Refuse tables that have no classes to learn."""
    if problem.layout and not problem.outcomes:
        raise CreekError("say which column of the main table to predict, with `decision`.")


def price_of(problem: Problem, price: float | None) -> float:
    """Return the bits that a test must save. By default, it grows with the number of examples."""
    require_decision(problem)
    if price is not None and not price >= 0:
        raise CreekError(f"the price of a test must be 0 or more, not {price}.")
    # A closed world's negatives are many, and are no measure of the evidence.
    examples = len(problem.labels) if problem.layout else 2 * (problem.labels == 0).sum()
    return _PRICE_FACTOR * math.log2(examples) if price is None else price


def saving(p: Any, n: Any, all_p: int, all_n: int) -> Any:
    """Return the bits saved by telling `p` positives and `n` negatives from the rest."""
    return _bits(all_p, all_n) - _bits(p, n) - _bits(all_p - p, all_n - n)


def gain(p: Ints, n: Ints, share: float) -> Floats:
    """Return FOIL's gain for `p` positives and `n` negatives, where `share` were positive."""
    return p * np.log2(np.maximum(p, 1) / np.maximum(p + n, 1) / share)


def cover(problem: Problem, search: Search, price: float) -> Iterator[Clause]:
    """Yield clauses by sequential covering.

    While it pays, take the best body of the class that saves most, and set its rows aside.
    """
    left = problem.examples
    while len(present := np.unique(labels := problem.labels[left.examples])) > 1:
        progress.report("learning clauses", len(problem.labels) - len(left), len(problem.labels))
        best = []
        for label in present[present < len(problem.heads)].tolist():
            judge = _Judge(problem, left, label, price)
            bodies = dict.fromkeys(map(judge.pruned, search(label, left)))
            if paying := [body for body in bodies if judge.worth(body) > 0]:
                body = judge.best(paying)
                best.append((round(judge.worth(body), 6), -len(body), label, body))
        if not best:
            return
        *_, label, body = max(best, key=lambda one: one[:2])
        yield Clause(problem.heads[label], body)
        taken = problem.covered(body, left)
        # A definition's negatives stay: no later clause may cover them either.
        left = left.take(~taken if problem.layout else ~taken | (labels != label))


class _Judge:
    """The scorer of bodies for one class, on the examples that are left."""

    def __init__(self, problem: Problem, examples: Bindings, label: int, price: float) -> None:
        self.problem, self.examples, self.label, self.price = problem, examples, label, price
        self._counts: dict[Body, tuple[int, int, int]] = {}

    def counts(self, body: Body) -> tuple[int, int, int]:
        """Count the covered examples: of the class, of all others, and of the commonest other."""
        if body not in self._counts:
            covered = self.examples.examples[self.problem.covered(body, self.examples)]
            counts = np.bincount(self.problem.labels[covered], minlength=self.label + 1).tolist()
            self._counts[body] = counts.pop(self.label), sum(counts), max(counts, default=0)
        return self._counts[body]

    def pruned(self, body: Body) -> Body:
        """Drop the tests that save less than their price, given all the others."""
        while body:
            shorter = [tuple(x for x in body if x != test) for test in self._tests(body)]
            saved = [self._saved(body, other) for other in shorter]
            if min(saved) > max(self.price, 1e-9):
                break
            body = shorter[int(np.argmin(saved))]
        return body

    def worth(self, body: Body) -> float:
        """Return the bits saved, less the price.

        A clause has to be right more often than any other.
        """
        p, _, rival = self.counts(body)
        tests = len(self._tests(body))
        cost = self.price * (tests + LINK * (len(body) - tests))
        return self._saved(body, ()) - cost if p > rival and p >= LEAST_SUPPORT else 0

    def best(self, bodies: list[Body]) -> Body:
        """Choose the worthiest body among those that reach the best Wilson bound on accuracy."""
        p, n, _ = np.array([*map(self.counts, bodies)]).T
        spread = _Z * np.sqrt(p * n / (p + n) + _Z**2 / 4)
        assured = (p + _Z**2 / 2 - spread) / (p + n + _Z**2)
        return max(compress(bodies, p / (p + n) >= assured.max()), key=self.worth)

    def _saved(self, body: Body, general: Body) -> float:
        (p, n, _), (all_p, all_n, _) = self.counts(body), self.counts(general)
        return saving(p, n, all_p, all_n) if p * all_n > n * all_p else 0

    def _tests(self, body: Body) -> list[Atom | Not]:
        """Return the literals that bring no variable for a later one."""
        return [
            literal
            for at, literal in enumerate(body)
            if {*occurrences((literal,))} & {*occurrences(body[at + 1 :])}
            <= {*self.problem.types, *occurrences(body[:at])}
        ]


def _bits(p: Any, n: Any) -> Any:
    p_term, n_term, whole = (count * np.log2(np.maximum(count, 1)) for count in (p, n, p + n))
    return whole - p_term - n_term
