"""Rule models: clauses whose predicates are variables, filled in every way that the types allow."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from creek.core import names
from creek.core.arrays import Mask
from creek.core.errors import CreekError, LimitError
from creek.mining.ilp.clauses import Atom, Body, Var, atoms, occurrences, parse, substituted
from creek.mining.ilp.coverage import Bindings, solve
from creek.mining.ilp.covering import cover, gain, price_of
from creek.mining.ilp.problem import Problem, problem_of
from creek.mining.ilp.theory import Theory
from creek.mining.options import RuleModelOptions
from creek.mining.parameters import takes

MAX_INSTANCES = 100_000
"""The most ways to fill in one model, since each is tried."""

_TRIED = 20
"""This many of the best instances are pruned and scored for each clause."""


@takes(RuleModelOptions)
def rule_models(source: Any, options: RuleModelOptions) -> Theory:
    """Cover the examples with instances of rule models.

    Args:
        source: Tables; or, with a `target`, a dict of facts or a net.

    >>> family = {"parent": [("ann", "mary"), ("ann", "tom"), ("tom", "eve"), ("tom", "ian")],
    ...           "female": ["ann", "mary", "eve"], "daughter": [("mary", "ann"), ("eve", "tom")]}
    >>> print(rule_models(family, "P(X, Y) :- Q(X), R(Y, X)", target="daughter"))
    daughter(A, B) :- female(A), parent(B, A).  % 2 of 2
    """
    problem = problem_of(source, options)
    bodies = [body for model in names.listed(options.models) for body in _instances(problem, model)]

    def search(label: int, examples: Bindings) -> list[Body]:
        positive = problem.labels == label
        found = [option for body in bodies for option in _filled(problem, body, examples, positive)]
        return [body for _, body in sorted(found, key=lambda option: -option[0])[:_TRIED]]

    return Theory.of(problem, cover(problem, search, price_of(problem, options.price)))


def _instances(problem: Problem, model: str) -> list[tuple[Atom, ...]]:
    head, literals = parse(model)
    variables = occurrences((head,))
    if not len(head.args) == len({*variables}) == len(problem.types):
        raise CreekError(f'the head of "{model}" must have {len(problem.types)} variables.')
    renaming = dict(zip(variables, problem.types, strict=True))
    body = [substituted(atom, renaming) for atom in atoms(literals)]
    signatures = {mode.predicate: mode.types for mode in problem.modes}
    choices = {
        name: [p for p, types in signatures.items() if len(types) == len(args)]
        if name[:1].isupper() and name not in signatures
        else [names.find("predicate", name, signatures)]
        for name, args in body
    }
    if (size := math.prod(map(len, choices.values()))) > MAX_INSTANCES:
        raise LimitError(
            f'"{model}" has {size:,} instances, and the limit is {MAX_INSTANCES:,}. '
            "Name some of its predicates."
        )
    found = []
    for chosen in itertools.product(*choices.values()):
        named, types = dict(zip(choices, chosen, strict=True)), dict(problem.types)
        instance = tuple(Atom(named[name], args) for name, args in body)
        if all(
            len(args) == len(signatures[name])
            and (not isinstance(term, Var) or types.setdefault(term, type_) == type_)
            for name, args in instance
            for term, type_ in zip(args, signatures[name], strict=False)
        ):
            found.append(instance)
    if not found:
        raise CreekError(f'no predicates fit "{model}". Choose from: {", ".join(signatures)}.')
    return found


def _filled(
    problem: Problem, body: tuple[Atom, ...], examples: Bindings, positive: Mask
) -> Iterator[tuple[float, Body]]:
    """Yield the body with the best constants for its `#`s, each with its gain."""
    slots = [v for v in occurrences(body) if isinstance(v.name, tuple) and v.name[0] == "#"]
    found = solve(problem.facts, examples, body, slots)
    if len(found):
        columns = [found.examples * 0, *(found.columns[slot] for slot in slots)]
        fillings, groups = np.unique(columns, axis=1, return_inverse=True)
        held = np.bincount(groups.ravel())
        p = np.bincount(groups.ravel()[positive[found.examples]], minlength=len(held))
        gains = gain(p, held - p, positive[examples.examples].mean())
        for at in np.argsort(-gains, kind="stable")[:_TRIED]:
            constants = (problem.facts.constants[code] for code in fillings[1:, at])
            theta = dict(zip(slots, constants, strict=True))
            yield gains[at], tuple(substituted(atom, theta) for atom in body)
