"""The steps by which a body can grow: a chain of links to new variables, and then a test."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from creek.core.arrays import Ints
from creek.core.errors import LimitError
from creek.mining.ilp.clauses import Atom, Body, Var, atoms, occurrences, substituted
from creek.mining.ilp.coverage import Bindings, join, solve
from creek.mining.ilp.facts import Facts
from creek.mining.ilp.modes import Mode
from creek.mining.ilp.problem import Problem

Types = Mapping[Var, str]

_NUMBER = ""
"""The type of a variable that only thresholds use."""

_MOST_CODES = 50
"""So many whole numbers may be codes, and are tested for equality too."""


class Probe(NamedTuple):
    """A step, and its bindings. If it has a `value`, a constant or a threshold is yet to choose."""

    step: tuple[Atom, ...]
    types: Types
    value: Var | None
    bindings: Bindings

    @property
    def codes(self) -> Ints:
        """The value in each binding."""
        assert self.value
        return self.bindings.columns[self.value]

    def tested(self, test: str, constant: str | float) -> tuple[Atom, ...]:
        """Return the step, with its value "=" a constant, or ">=" or "<" a number."""
        assert self.value
        if test == "=":
            return (*self.step[:-1], substituted(self.step[-1], {self.value: constant}))
        return (*self.step, Atom(test, (self.value, constant)))

    def tests(self, facts: Facts) -> tuple[str, ...]:
        """Return the tests that suit the values of its predicate."""
        if not self.step:
            return ">=", "<"
        predicate, args = self.step[-1]
        at = args.index(self.value)
        numbers = facts.numbers[facts.index(predicate, (at,)).levels[0]]
        if np.isnan(numbers).any():
            return ("=",)
        codes = len(numbers) <= _MOST_CODES and not (numbers % 1).any()
        return ("=", ">=", "<") if codes else (">=", "<")


@dataclass(eq=False)
class Refiner:
    """The refinement operator. A step may pass through `lookahead` links that test nothing."""

    problem: Problem
    lookahead: int
    too_large: set[str] = field(default_factory=set)

    @property
    def notes(self) -> list[str]:
        """What the search had to pass over."""
        return [f"Some steps through {p} had too many bindings." for p in sorted(self.too_large)]

    def probes(
        self, examples: Bindings, body: Body, types: Types, chain: tuple[Atom, ...] = ()
    ) -> Iterator[Probe]:
        """Yield each step that holds for one of the examples, which all satisfy the body."""
        facts, whole = self.problem.facts, (*body, *chain)
        solved: dict[frozenset[Var], Bindings] = {}
        for atom, mode in self._atoms(whole, types, chain):
            terms = dict(zip(occurrences((atom,)), mode.types, strict=True))
            new = {v: type_ for v, type_ in terms.items() if v not in types}
            value = occurrences((atom,))[mode.at("#")[0]] if "#" in mode.signs else None
            step, needed = (*chain, atom), frozenset(terms.keys() - new.keys())
            if twin := self._twin(atom, mode, whole):
                known = twin.args[mode.at("#")[0]] if value else None
                if not isinstance(known, Var) or types.get(known) != _NUMBER:
                    continue
                # The number is already at hand, and can take a second threshold.
                step, needed, value, new = (), frozenset([known]), known, {}
            try:
                if needed not in solved:
                    solved[needed] = solve(facts, examples, whole, needed)
                found = join(facts, solved[needed], atom) if step else solved[needed]
            except LimitError:
                self.too_large.add(atom.predicate)
                continue
            if len(found):
                grown = {**types, **new, **({value: _NUMBER} if value else {})}
                yield Probe(step, grown, value, found)
                if new and not value and len(chain) < self.lookahead:
                    yield from self.probes(examples, body, grown, step)

    def _atoms(self, body: Body, types: Types, chain: Body) -> Iterator[tuple[Atom, Mode]]:
        """Yield the atoms that may come next. After a link, they use a variable that it brought."""
        earlier = {*self.problem.types, *occurrences(body[:-1])}
        brought, size = set(occurrences(chain[-1:])) - earlier, len([*atoms(body)])
        for mode in self.problem.modes:
            choices = [
                [v for v in types if types[v] == type_] if sign == "+" else [Var((size, at))]
                for at, (sign, type_) in enumerate(zip(mode.signs, mode.types, strict=True))
            ]
            for args in itertools.product(*choices):
                if len({*args}) == len(args) and (not chain or brought.intersection(args)):
                    yield Atom(mode.predicate, args), mode

    def _twin(self, atom: Atom, mode: Mode, body: Body) -> Atom | None:
        """Return an atom of the body that this one would repeat, or walk back along."""
        inputs, seen = mode.at("+"), set(self.problem.types)
        for other in (literal for literal in body if isinstance(literal, Atom)):
            if other.predicate == atom.predicate and all(
                other.args[at] == atom.args[at] for at in inputs
            ):
                back = "-" in mode.signs and any(atom.args[at] not in seen for at in inputs)
                if back or self.problem.facts.index(atom.predicate, inputs).determinate:
                    return other
            seen.update(occurrences((other,)))
        return None
