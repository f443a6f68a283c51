"""The one engine under every learner: a body is a chain of joins, for all examples at once."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from creek.core import names
from creek.core.arrays import Ints, Mask
from creek.core.errors import CreekError, LimitError
from creek.mining.ilp.clauses import COMPARISONS, Atom, Body, Clause, Not, Var, occurrences
from creek.mining.ilp.facts import Facts

MAX_BINDINGS = 10_000_000
"""The most rows that one join may make."""

_ANY = ""
"""The predicate that is true of every constant."""


@dataclass(frozen=True, eq=False)
class Bindings:
    """The substitutions that satisfy a body.

    Row `i` is one for `examples[i]`, with a code for each variable.
    """

    examples: Ints
    columns: Mapping[Var, Ints]

    @classmethod
    def of(cls, columns: Mapping[Var, Ints]) -> Bindings:
        """Return bindings with an example for each row of these columns."""
        return cls(np.arange(len(next(iter(columns.values())))), columns)

    def __len__(self) -> int:
        return len(self.examples)

    def take(self, rows: Ints | Mask) -> Bindings:
        """Return these rows only."""
        return Bindings(self.examples[rows], {v: codes[rows] for v, codes in self.columns.items()})

    def projected(self, variables: Collection[Var]) -> Bindings:
        """Return the distinct rows of these variables."""
        kept = {v: codes for v, codes in self.columns.items() if v in variables}
        if len(kept) == len(self.columns):
            return self
        first, groups = np.unique(self.examples, return_index=True, return_inverse=True)[1:]
        for codes in kept.values():
            if (codes != codes[first][groups]).any():
                keys = groups << 32 | codes
                first, groups = np.unique(keys, return_index=True, return_inverse=True)[1:]
        return Bindings(self.examples, kept).take(first)


def join(facts: Facts, bindings: Bindings, atom: Atom) -> Bindings:
    """Extend each row in every way that makes the atom a fact."""
    columns, size = bindings.columns, len(bindings)
    if atom.predicate in COMPARISONS:
        variable, limit = atom.args
        assert isinstance(variable, Var)
        assert isinstance(limit, float)
        values = facts.numbers[columns[variable]]
        return bindings.take(values >= limit if atom.predicate == ">=" else values < limit)
    tuples = _tuples(facts, atom)
    given = {
        at: columns[term] if isinstance(term, Var) else np.full(size, facts.codes.get(term, -1))
        for at, term in enumerate(atom.args)
        if not isinstance(term, Var) or term in columns
    }
    # Where the first given argument finds one tuple, checking the others beats looking them up.
    keys = tuple(given)[:1]
    keys = keys if facts.index(atom.predicate, keys).determinate else tuple(given)
    index = facts.index(atom.predicate, keys)
    starts, counts = index.find([given[at] for at in keys], size)
    if (total := int(counts.sum())) > MAX_BINDINGS:
        raise LimitError(
            f"joining {atom.predicate} makes {total:,} bindings, and the limit is "
            f"{MAX_BINDINGS:,}. Use fewer rows or shorter clauses."
        )
    rows = np.repeat(np.arange(size), counts)
    found = index.order[np.arange(total) + (starts - counts.cumsum() + counts)[rows]]
    new: dict[Var, Ints] = {}
    agree = np.ones(total, np.bool_)
    for at, term in enumerate(atom.args):
        if isinstance(term, Var) and at not in given:
            codes = tuples[at, found]
            agree &= new.setdefault(term, codes) == codes
        elif at not in keys:
            agree &= tuples[at, found] == given[at][rows]
    old = bindings.take(rows)
    joined = Bindings(old.examples, {**old.columns, **new})
    return joined if agree.all() else joined.take(agree)


def solve(facts: Facts, bindings: Bindings, body: Body, keep: Collection[Var] = ()) -> Bindings:
    """Return the distinct values of `keep` that satisfy the body, for each example.

    A variable is dropped after its last use, so that independent parts add and don't multiply.
    """
    left = {literal: set(occurrences((literal,))) for literal in body}
    outer = {v for literal, own in left.items() if isinstance(literal, Atom) for v in own}
    given, keep = set(bindings.columns), set(keep)
    wanted = _leading_to(keep - given, [own - given for own in left.values()])

    def cost(literal: Atom | Not) -> tuple[bool, ...]:
        own = left[literal]
        free = (own & outer) - bindings.columns.keys()
        waiting = bool(free) and (isinstance(literal, Not) or literal.predicate in COMPARISONS)
        begun = (own - free) - given
        return waiting, bool(free), free == own, not begun, bool(free & wanted)

    while left:
        del left[literal := min(left, key=cost)]
        if isinstance(literal, Not):
            bindings = bindings.take(~covers(facts, bindings, literal.body))
        else:
            bindings = join(facts, bindings, literal)
        if not len(bindings):
            return Bindings(bindings.examples, dict.fromkeys(keep, bindings.examples))
        bindings = bindings.projected(keep.union(given, *left.values()))
    return bindings


def covers(facts: Facts, bindings: Bindings, body: Body) -> Mask:
    """Return whether the body holds for each row.

    Rows are halved until their joins are in bounds.
    """
    rows = np.arange(len(bindings))
    try:
        solved = solve(facts, Bindings(rows, bindings.columns), body)
    except LimitError:
        if len(rows) < 2:
            raise
        halves = np.array_split(rows, 2)
        return np.concatenate([covers(facts, bindings.take(half), body) for half in halves])
    return np.bincount(solved.examples, minlength=len(rows)) > 0


def closure(facts: Facts, clauses: Iterable[Clause]) -> Facts:
    """Return the facts with all that follows from them.

    No clause may negate what another concludes.

    >>> from creek.mining.ilp.clauses import parse
    >>> rules = parse("up(X, Y) :- on(X, Y)"), parse("up(X, Y) :- on(X, Z), up(Z, Y)")
    >>> facts = Facts().add({"on": [("a", "b"), ("b", "c")]})
    >>> [atom.args for atom in closure(facts, rules).atoms("up")]
    [('a', 'b'), ('a', 'c'), ('b', 'c')]
    """
    facts, clauses = facts.copy(), list(clauses)
    facts.state(_ANY, np.arange(len(facts.constants))[None])
    for predicate, args in (clause.head for clause in clauses):
        if predicate not in facts.tuples:
            facts.state(predicate, np.empty((len(args), 0), np.int64))
    grown = True
    while grown:
        grown = False
        for clause in clauses:
            old = facts.tuples[clause.head.predicate]
            new = np.unique(np.hstack([old, _conclusions(facts, clause)]), axis=1)
            if new.shape != old.shape:
                facts.state(clause.head.predicate, new)
                grown = True
    return facts


def _conclusions(facts: Facts, clause: Clause) -> Ints:
    head = occurrences((clause.head,))
    bound = occurrences(tuple(literal for literal in clause.body if isinstance(literal, Atom)))
    body = (*clause.body, *(Atom(_ANY, (v,)) for v in head if v not in bound))
    found = solve(facts, Bindings(np.zeros(1, np.int64), {}), body, head)
    return np.array(
        [
            found.columns[t] if isinstance(t, Var) else facts.coded([t]).repeat(len(found))
            for t in clause.head.args
        ]
    )


def _tuples(facts: Facts, atom: Atom) -> Ints:
    if atom.predicate not in facts.tuples:
        raise names.unknown_name("predicate", atom.predicate, facts.tuples)
    tuples, arity = facts.tuples[atom.predicate], len(atom.args)
    if tuples.size and len(tuples) != arity:
        raise CreekError(f"{atom.predicate} takes {len(tuples)} arguments, not {arity}.")
    return tuples.reshape(arity, tuples.shape[1])


def _leading_to(variables: set[Var], groups: list[set[Var]]) -> set[Var]:
    """Return the variables that are joined to these through the groups."""
    while more := set[Var]().union(*(g for g in groups if g & variables)) - variables:
        variables = variables | more
    return variables
