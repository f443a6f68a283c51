"""Sequential covering, and the price in bits that keeps it from fitting noise."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from creek import progress
from creek.errors import CreekError
from creek.mining.ilp.clauses import Body, Clause, linked, occurrences
from creek.mining.ilp.coverage import Bindings
from creek.mining.ilp.problem import Problem

LEAST_SUPPORT = 2
_Z = 1.5

Search = Callable[[int, Bindings], Iterable[tuple[Body, float]]]
"""From a class and the examples left, to bodies for it, each with its cost in bits."""


def price_of(problem: Problem, price: float | None) -> float:
    """The bits that a step must save. By default, it grows with the number of examples."""
    if not problem.outcomes and problem.layout:
        raise CreekError("say which column of the main table to predict, with `decision`.")
    if price is not None and not price >= 0:
        raise CreekError(f"the price of a step must be 0 or more, not {price}.")
    return 0.75 * math.log2(len(problem.labels)) if price is None else price


def saving(p: Any, n: Any, all_p: int, all_n: int) -> Any:
    """The bits saved on all labels, by telling `p` positives and `n` negatives from the rest."""
    return _bits(all_p, all_n) - _bits(p, n) - _bits(all_p - p, all_n - n)


def assured(p: int, n: int) -> float:
    """The accuracy that can be counted on: the lower end of Wilson's interval."""
    spread = _Z * math.sqrt(p * n / (p + n) + _Z**2 / 4)
    return (p + _Z**2 / 2 - spread) / (p + n + _Z**2)


def cover(problem: Problem, search: Search) -> Iterable[Clause]:
    """Take the surest body of the class that saves most, and set its examples aside, while it pays.

    A clause has to be right more often than any one other class would be.
    """
    left = problem.examples
    while len(np.unique(labels := problem.labels[left.examples])) > 1:
        progress.report("learning clauses", len(problem.labels) - len(left), len(problem.labels))
        best: list[tuple[float, int, Body]] = []
        for label in np.unique(labels[labels < len(problem.heads)]).tolist():
            total, found = int((labels == label).sum()), []
            for body, cost in search(label, left):
                counts = np.bincount(labels[problem.covered(body, left)], minlength=label + 1)
                p, n = int(counts[label]), int(counts.sum() - counts[label])
                worth = saving(p, n, total, len(labels) - total) - cost
                leads = p > np.delete(counts, label).max(initial=0)
                if leads and p >= LEAST_SUPPORT and worth > 0 and p * len(labels) > total * (p + n):
                    found.append((assured(p, n), worth, body))
            if found:
                _, worth, body = max(found, key=lambda one: one[:2])
                best.append((worth, label, body))
        if not best:
            return
        _, label, body = max(best, key=lambda one: (round(one[0], 6), -len(one[2])))
        body = _shortened(problem, body)
        yield Clause(problem.heads[label], body)
        taken = problem.covered(body, left)
        # A definition's negatives stay: no later clause may cover them either.
        left = left.take(~taken if problem.layout else ~taken | (labels != label))


def without(problem: Problem, body: Body, literal: Any) -> Body:
    """The body without a literal, and without those that hung on it."""
    return linked(problem.types, tuple(other for other in body if other != literal))


def _shortened(problem: Problem, body: Body) -> Body:
    """Without the literals that change nothing for any example. One that binds for others stays."""
    covered = problem.covered(body)
    for literal in reversed(body):
        at = body.index(literal)
        brought = {*occurrences((literal,))} - {*problem.types, *occurrences(body[:at])}
        shorter = without(problem, body, literal)
        if brought.isdisjoint(occurrences(body[at + 1 :])) and (
            np.array_equal(problem.covered(shorter), covered)
        ):
            body = shorter
    return body


def _bits(p: Any, n: Any) -> Any:
    p_term, n_term, whole = (count * np.log2(np.maximum(count, 1)) for count in (p, n, p + n))
    return whole - p_term - n_term
