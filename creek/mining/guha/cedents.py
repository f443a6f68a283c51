"""What may stand in an antecedent, a succedent or a condition: the literals of each variable."""

from __future__ import annotations

import itertools
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from creek.core import names
from creek.core.errors import CreekError, LimitError
from creek.core.messages import Option, Phrase
from creek.mining.guha.conjunctions import MAX_BITS, Counts, frequent
from creek.mining.literals import Literal, Strings
from creek.mining.tables import Coding, MiningTable
from creek.warehouse import bits, cells
from creek.warehouse.coded import UNKNOWN
from creek.warehouse.column import ORDERED

States = tuple[int, ...]

MAX_LITERALS = 50_000
"""The most literals of one attribute."""

_KINDS = ("values", "only", "subsets", "intervals", "cuts", "left-cuts", "right-cuts")


def positions(coding: Coding, spellings: Iterable[Hashable]) -> list[int]:
    """Return the variables of these columns, in that order. A set has one for each member."""
    by_name: dict[str, list[int]] = {}
    for position, variable in enumerate(coding.variables):
        by_name.setdefault(variable.column or variable.name, []).append(position)
    found = (names.find("column to mine", cells.symbol(s), by_name) for s in spellings)
    return list(dict.fromkeys(position for name in found for position in by_name[name]))


def coefficients(
    coding: Coding, kinds: Mapping[Hashable, str], negate: Iterable[Hashable]
) -> list[list[States]]:
    """Return for each variable, the sets of its states that make a literal."""
    asked = {v: kind for name, kind in kinds.items() for v in positions(coding, [name])}
    negated, result = set(positions(coding, negate)), []
    for position, variable in enumerate(coding.variables):
        every = range(len(variable.states))
        sets = _sets(coding, position, asked.get(position, "values"))
        if len(chosen := list(itertools.islice(sets, MAX_LITERALS + 1))) > MAX_LITERALS:
            raise LimitError(
                f"refused: {variable.name} would have more than {MAX_LITERALS:,} literals. Ask for "
                "smaller sets, or group its values."
            )
        if position in negated:
            chosen += [tuple(s for s in every if s not in own) for own in map(set, chosen)]
        # The widest first, so that of two equal rules the narrower is the one to be folded away.
        result.append(sorted(filter(None, dict.fromkeys(chosen)), key=len, reverse=True))
    return result


def _sets(coding: Coding, position: int, text: str) -> Iterator[States]:
    variable = coding.variables[position]
    kind, _, argument = text.partition(":")
    kind, every = names.find("kind of literal", kind, _KINDS), range(len(variable.states))
    if kind == "only":
        return iter([(variable.states.index(names.find("value", argument, variable.states)),)])
    if argument and (kind == "values" or not argument.isdecimal() or not int(argument)):
        raise CreekError(f'cannot read "{text}" for {variable.name}. Write it like subsets:2.')
    if kind == "values":
        # That a set lacks a member is a negation.
        return zip(every[1:] if variable.member is not None else every)
    if kind == "subsets":
        sizes = range(1, min(int(argument or 2) + 1, len(every)))
        return (states for size in sizes for states in itertools.combinations(every, size))
    if coding.kind(position) not in ORDERED:
        raise CreekError(f"{variable.name} has no order, so it has no {kind}. Use subsets.")
    return _runs(len(every) - (variable.not_applicable != UNKNOWN), kind, int(argument or 0))


def _runs(states: int, kind: str, longest: int) -> Iterator[States]:
    for size in range(1, min(longest + 1, states) if longest else states):
        last = states - size
        starts = {"cuts": (0, last), "left-cuts": (0,), "right-cuts": (last,)}
        for start in starts.get(kind, range(last + 1)):
            yield tuple(range(start, start + size))


@dataclass(frozen=True, eq=False)
class Cedent:
    """The literals of one side that reach the base, and the rows where each is true."""

    literals: list[Literal]
    strings: list[int]
    variables: Counts
    rows: int
    max_length: int
    possible: int
    """How many conjunctions the task allows, whatever their counts."""

    @classmethod
    def of(
        cls,
        table: MiningTable,
        sets: Sequence[Sequence[States]],
        variables: Sequence[int],
        max_length: int,
        base: int,
    ) -> Cedent:
        """Build a side from the `sets` of states of these variables, in their order."""
        literals = []
        for v in variables:
            held = table.frequencies(v).tolist()
            common = (own for own in sets[v] if sum(held[state] for state in own) >= base)
            literals += [Literal.of(table.coding, v, own) for own in common]
        refuse_large(len(literals), len(table))
        strings, max_length = Strings(table.codes), min(max_length, len(variables))
        by_length = [1] + [0] * max_length
        for v, length in itertools.product(variables, range(max_length, 0, -1)):
            by_length[length] += by_length[length - 1] * len(sets[v])
        return cls(
            literals,
            [strings[literal.key] for literal in literals],
            np.array([literal.key[0] for literal in literals], np.int64),
            len(table),
            max_length,
            sum(by_length[1:]),
        )

    def conjunctions(self, base: int, side: str) -> list[tuple[Literal, ...]]:
        """Return the conjunctions of its literals that reach the base, the shortest first."""
        remedy = Phrase("Lower {}, or name fewer columns.", Option(f"max_{side}"))
        words = bits.words(self.strings, self.rows)
        levels = frequent(words, self.variables, base, self.max_length, side, remedy)
        numbers = [row for level in levels for row in level.conjunctions.tolist()]
        return [tuple(self.literals[n] for n in row) for row in numbers]


def refuse_large(strings: int, rows: int) -> None:
    """Stop before making more bit strings than memory should hold."""
    if strings * rows > MAX_BITS:
        raise LimitError(
            f"refused: {strings:,} bit strings of {rows:,} rows take over a gigabyte. Raise the "
            "base or the support, or use fewer columns."
        )
