"""Inverse resolution (Muggleton and Buntine, 1988): clauses from which the given ones follow."""

from __future__ import annotations

from collections.abc import Mapping

from creek.core.errors import CreekError
from creek.mining.ilp.clauses import (
    Atom,
    Clause,
    Not,
    Term,
    Var,
    atoms,
    matches,
    occurrences,
    parse,
    substituted,
)


def absorb(clause: Clause | str, by: Clause | str) -> Clause:
    """Put the head of `by` in place of its body. Resolving the two gives `clause` back.

    >>> print(absorb("grandma(X, Z) :- parent(X, Y), female(X), parent(Y, Z)",
    ...              by="mother(M, C) :- parent(M, C), female(M)"))
    grandma(A, B) :- mother(A, C), parent(C, B).
    """
    clause, by = _plain(clause), _plain(by)
    hidden = {*occurrences(by.body)} - {*occurrences((by.head,))}
    for theta in matches(atoms(by.body), clause.body, {}):
        gone = {substituted(atom, theta) for atom in atoms(by.body)}
        rest = [literal for literal in clause.body if literal not in gone]
        head = substituted(by.head, theta)
        # What the head hides must be variables that nothing else needs.
        private = {theta[v] for v in hidden if isinstance(theta[v], Var)}
        if (
            len(private) == len(hidden)
            and private.isdisjoint(occurrences((clause.head, head, *rest)))
            and theta.keys() >= {*occurrences((by.head,))}
            and gone
        ):
            rest.insert(min(map(clause.body.index, gone)), head)
            return Clause(clause.head, tuple(rest))
    raise CreekError(f"cannot absorb: the body of {by} is no separable part of {clause}")


def intra_construct(first: Clause | str, second: Clause | str, name: str) -> tuple[Clause, ...]:
    """Invent the predicate `name` for where two clauses differ.

    The result is one clause for what they share, and two that define the new predicate.

    >>> print(*intra_construct("grandpa(X, Z) :- father(X, Y), father(Y, Z)",
    ...                        "grandpa(A, C) :- father(A, B), mother(B, C)", "parent"), sep="\\n")
    grandpa(A, B) :- father(A, C), parent(C, B).
    parent(A, B) :- father(A, B).
    parent(A, B) :- mother(A, B).
    """
    first, second = _plain(first), _plain(second)
    if name in (atom.predicate for c in (first, second) for atom in atoms((c.head, *c.body))):
        raise CreekError(f'"{name}" is in use. Give the invented predicate another name.')
    theta = next(filter(_renames, matches([second.head], (first.head,), {})), None)
    if theta is None:
        raise CreekError(f"the heads of {first} and {second} differ. Give two for the same head.")
    shared: list[Atom | Not] = []
    others = []
    for atom in atoms(second.body):
        free = tuple(literal for literal in first.body if literal not in shared)
        if (more := next(filter(_renames, matches([atom], free, theta)), None)) is None:
            others.append(atom)
        else:
            theta = more
            shared.append(substituted(atom, theta))
    apart = {v: Var((name, v)) for v in occurrences(second.body)} | {**theta}
    parts = (
        tuple(literal for literal in first.body if literal not in shared),
        tuple(substituted(atom, apart) for atom in others),
    )
    outside = occurrences((first.head, *shared))
    args = tuple(dict.fromkeys(v for part in parts for v in occurrences(part) if v in outside))
    if not args:
        raise CreekError(f"{first} and {second} differ in nothing that their variables could name.")
    invented = Atom(name, args)
    return Clause(first.head, (*shared, invented)), *(Clause(invented, part) for part in parts)


def _plain(clause: Clause | str) -> Clause:
    clause = parse(clause) if isinstance(clause, str) else clause
    if any(isinstance(literal, Not) for literal in clause.body):
        raise CreekError(f"inverse resolution takes no negation, as in {clause}")
    return clause


def _renames(theta: Mapping[Var, Term]) -> bool:
    return len({term for term in theta.values() if isinstance(term, Var)}) == len(theta)
