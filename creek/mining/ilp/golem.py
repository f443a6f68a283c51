"""Relative least general generalisation (Plotkin, 1971), of pairs of examples, as in Golem."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from functools import partial
from typing import Any, cast

import numpy as np

from creek.core.errors import CreekError, LimitError
from creek.mining.ilp.clauses import Atom, Body, Clause, Not, Var, linked, occurrences
from creek.mining.ilp.coverage import Bindings, join
from creek.mining.ilp.covering import cover, price_of
from creek.mining.ilp.facts import Facts
from creek.mining.ilp.modes import Mode
from creek.mining.ilp.problem import Problem, problem_of
from creek.mining.ilp.theory import Theory
from creek.mining.options import GolemOptions
from creek.mining.parameters import takes

MAX_LITERALS = 500
"""The most literals in an lgg, whose size is the product of its two clauses' sizes."""

Pair = tuple[str, int, int]
"""A type, and a constant of it from each of two examples. It becomes one variable."""


def lgg(first: Clause, second: Clause) -> Clause:
    """Return the least general generalisation of two clauses.

    It is the most specific clause that subsumes both, less the literals not linked to its head.

    >>> from creek.mining.ilp.clauses import parse
    >>> print(lgg(parse("daughter(mary, ann) :- female(mary), parent(ann, mary)"),
    ...           parse("daughter(eve, tom) :- female(eve), parent(tom, eve), tall(eve)")))
    daughter(A, B) :- female(A), parent(B, A).
    """
    if not (head := _general(first.head, second.head)):
        raise CreekError(f"the heads of {first} and {second} have nothing in common.")
    pairs = itertools.product(first.body, second.body)
    found = (_general(a, b) for a, b in pairs if isinstance(a, Atom) and isinstance(b, Atom))
    body, kept = tuple(dict.fromkeys(filter(None, found))), cast(Body, ())
    while len(more := linked(occurrences((head, *kept)), body)) > len(kept):
        kept = more
    return Clause(head, kept)


@takes(GolemOptions)
def rlgg(source: Any, options: GolemOptions) -> Theory:
    """Learn clauses as relative least general generalisations of pairs of examples (Golem).

    Args:
        source: Tables; or, with a `target`, a dict of facts or a net.
    """
    problem = problem_of(source, options)
    random = np.random.default_rng(options.seed)
    search = partial(_bodies, problem, options.depth, options.pairs, random)
    return Theory.of(problem, cover(problem, search, price_of(problem, options.price)))


def _general(first: Atom, second: Atom) -> Atom | None:
    if (first.predicate, len(first.args)) != (second.predicate, len(second.args)):
        return None
    pairs = zip(first.args, second.args, strict=True)
    return Atom(first.predicate, tuple(a if a == b else Var((a, b)) for a, b in pairs))


def _bodies(
    problem: Problem,
    depth: int,
    pairs: int,
    random: np.random.Generator,
    label: int,
    examples: Bindings,
) -> Iterator[Body]:
    positives = examples.examples[problem.labels[examples.examples] == label]
    drawn = random.permutation(positives)[: 2 * pairs].tolist()
    for pair in random.permutation([*itertools.combinations(drawn, 2)])[:pairs].tolist():
        yield _reduced(problem, _generalised(problem, pair, depth), examples, label)


def _generalised(problem: Problem, pair: list[int], depth: int) -> Body:
    """Return the lgg of two examples' facts.

    It grows from the head, so that only linked pairs are made.
    """
    terms = {
        (problem.types[variable], codes.item(pair[0]), codes.item(pair[1])): variable
        for variable, codes in problem.examples.columns.items()
    }
    body: dict[Atom | Not, None] = {}
    for level in range(depth):
        known = [*terms]
        # A link at the last level would lead to no test.
        for mode in (m for m in problem.modes if level < depth - 1 or "-" not in m.signs):
            for keys in _paired(problem.facts, mode, known):
                args = [
                    problem.facts.constants[k[1]] if sign == "#" else terms.setdefault(k, Var(k))
                    for sign, k in zip(mode.signs, keys, strict=True)
                ]
                body[Atom(mode.predicate, tuple(args))] = None
                if len(body) > MAX_LITERALS:
                    raise LimitError(
                        f"two examples generalise to over {MAX_LITERALS:,} literals, which is "
                        "the limit. Lower the depth, or use foil."
                    )
    return tuple(body)


def _paired(facts: Facts, mode: Mode, known: list[Pair]) -> Iterator[list[Pair]]:
    """Yield pairs of facts of a mode, whose inputs are known pairs and whose values agree."""
    variables = [*map(Var, range(len(mode.signs)))]
    inputs = ([pair[1:] for pair in known if pair[0] == mode.types[at]] for at in mode.at("+"))
    for chosen in itertools.product(*inputs):
        given = dict(zip(map(Var, mode.at("+")), np.array(chosen), strict=True))
        found = join(facts, Bindings.of(given), Atom(mode.predicate, tuple(variables)))
        rows = np.array([found.columns[variable] for variable in variables]).T
        for a, b in itertools.product(*(rows[found.examples == side].tolist() for side in (0, 1))):
            if all(a[at] == b[at] for at in mode.at("#")):
                yield list(zip(mode.types, a, b, strict=True))


def _reduced(problem: Problem, body: Body, examples: Bindings, label: int) -> Body:
    """Drop the literals that keep no negative out, trying first those that lose most positives."""
    positive = problem.labels[examples.examples] == label
    negatives, positives = examples.take(~positive), examples.take(positive)
    allowed = problem.covered(body, negatives).sum()
    chains: dict[Var, Body] = dict.fromkeys(problem.types, ())
    breadth = {}
    for literal in body:
        own = occurrences((literal,))
        chain = (*(link for variable in own for link in chains.get(variable, ())), literal)
        chains = dict.fromkeys(own, chain) | chains
        breadth[literal] = problem.covered(chain, positives).sum()
    for literal in sorted(body, key=breadth.__getitem__):
        if literal in body:
            shorter = linked(problem.types, tuple(other for other in body if other != literal))
            body = shorter if problem.covered(shorter, negatives).sum() <= allowed else body
    return body
