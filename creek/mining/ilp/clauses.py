"""Function-free clauses: how they are held, written, read and compared."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from creek.core.errors import CreekError
from creek.mining.prolog import prolog_atom, prolog_number

COMPARISONS = (">=", "<")

_BARE = re.compile(r"[a-z][A-Za-z0-9_]*")
_WORD = r"'[^'\\]*'|-?\d+(?:\.\d+)?(?![\w.])|[\w#]+"
_ATOM = re.compile(rf"\s*({_WORD})\(((?:\s*(?:{_WORD})\s*,)*\s*(?:{_WORD})\s*)\)\s*(:-|,|\.?\s*$)")


@dataclass(frozen=True)
class Var:
    """A variable. Its name tells it from others, and is never shown."""

    name: Hashable


Constant = str | float
Term = Var | Constant


class Atom(NamedTuple):
    """A predicate with its arguments, or one of `COMPARISONS` between a variable and a number."""

    predicate: str
    args: tuple[Term, ...]


class Not(NamedTuple):
    """Negation as failure. Variables that occur only inside it are its own."""

    body: Body


Body = tuple[Atom | Not, ...]


class Clause(NamedTuple):
    """`head :- body`. It prints as Prolog.

    >>> print(parse("daughter(X, Y) :- female(X), parent(Y, X), lives(X, 'New York', Z)"))
    daughter(A, B) :- female(A), parent(B, A), lives(A, 'New York', _).
    """

    head: Atom
    body: Body = ()

    def __str__(self) -> str:
        head, body = written((self.head,), self.body)
        return f"{head} :- {body}." if self.body else f"{head}."


def atoms(body: Body) -> Iterator[Atom]:
    """Yield every atom of a body, negated or not."""
    for literal in body:
        yield from atoms(literal.body) if isinstance(literal, Not) else [literal]


def occurrences(body: Body) -> list[Var]:
    """Return the variables from left to right, with repeats."""
    return [term for atom in atoms(body) for term in atom.args if isinstance(term, Var)]


def substituted(atom: Atom, theta: Mapping[Var, Term]) -> Atom:
    """Return the atom with these variables replaced."""
    terms = (theta.get(term, term) if isinstance(term, Var) else term for term in atom.args)
    return Atom(atom.predicate, tuple(terms))


def matches(
    general: Iterable[Atom], specific: Body, theta: Mapping[Var, Term]
) -> Iterator[Mapping[Var, Term]]:
    """Yield each extension of `theta` that puts every general atom among the specific ones."""
    if not (general := tuple(general)):
        yield theta
        return
    predicate, pattern = general[0]
    for atom in specific:
        if isinstance(atom, Atom) and (atom.predicate, len(atom.args)) == (predicate, len(pattern)):
            more = dict(theta)
            pairs = zip(pattern, atom.args, strict=True)
            if all((more.setdefault(p, t) if isinstance(p, Var) else p) == t for p, t in pairs):
                yield from matches(general[1:], specific, more)


def subsumes(general: Clause, specific: Clause) -> bool:
    """Return whether one clause theta-subsumes the other (Plotkin). Neither may have a negation.

    >>> subsumes(parse("p(X) :- q(X, Y)"), parse("p(A) :- q(A, b), r(A)"))
    True
    """
    heads = matches([general.head], (specific.head,), {})
    return any(True for theta in heads for _ in matches(atoms(general.body), specific.body, theta))


def linked(bound: Iterable[Var], body: Body) -> Body:
    """Drop the literals that share no variable with `bound` or with an earlier literal."""
    known, kept = set(bound), []
    for literal in body:
        if not known.isdisjoint(own := occurrences((literal,))):
            kept.append(literal)
            known.update(own)
    return tuple(kept)


def written(*bodies: Body) -> list[str]:
    """Write conjunctions that share their variables, as Prolog."""
    uses = Counter(variable for body in bodies for variable in occurrences(body))
    shared = (variable for variable, count in uses.items() if count > 1)
    letters = {v: f"{chr(ord('A') + i % 26)}{i // 26 or ''}" for i, v in enumerate(shared)}

    def literal_text(literal: Atom | Not) -> str:
        if isinstance(literal, Not):
            inner = ", ".join(map(literal_text, literal.body))
            return f"\\+ ({inner})" if len(literal.body) > 1 else f"\\+ {inner}"
        terms = [letters.get(t, "_") if isinstance(t, Var) else quoted(t) for t in literal.args]
        if literal.predicate in COMPARISONS:
            return f" {literal.predicate} ".join(terms)
        return f"{quoted(literal.predicate)}({', '.join(terms)})"

    return [", ".join(map(literal_text, body)) or "true" for body in bodies]


def quoted(constant: Constant) -> str:
    """Write a constant as Prolog reads it."""
    if isinstance(constant, str):
        return constant if _BARE.fullmatch(constant) else prolog_atom(constant)
    return prolog_number(constant).removesuffix(".0")


def parse(text: str) -> Clause:
    """Read a clause of plain atoms. Each `_` and each `#` is a variable of its own."""
    found: list[Atom] = []
    at, joint = 0, ","
    while joint in (":-", ","):
        match = _ATOM.match(text, at)
        if not match or match[3] == (":-" if found else ","):
            raise CreekError(
                f'cannot read "{text}" at character {at + 1}. Write it as p(X, Y) :- q(X), r(Y, a).'
            )
        words = re.finditer(_WORD, match[2])
        terms = tuple(_term(word[0], match.start(2) + word.start()) for word in words)
        found.append(Atom(match[1].strip("'"), terms))
        at, joint = match.end(), match[3]
    return Clause(found[0], tuple(found[1:]))


def _term(word: str, place: int) -> Term:
    if word in ("_", "#"):
        return Var((word, place))
    if word[0].isupper() or word[0] == "_":
        return Var(word)
    return float(word) if re.fullmatch(r"-?\d+(\.\d+)?", word) else word.strip("'")
