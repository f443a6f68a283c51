"""A literal is an attribute with a set of its states. An unknown cell satisfies none."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from creek.core.results import Result
from creek.mining.tables import Coding
from creek.warehouse import bits
from creek.warehouse.coded import Codes, Variable
from creek.warehouse.column import ORDERED, Kind, spell


@dataclass(frozen=True)
class Literal(Result):
    """A test of one attribute.

    `text` says it in the fewest words: a value, a range, a set, or all values but some.
    """

    derived = ("attribute", "states")
    text: str
    _key: tuple[int, tuple[int, ...]] = field(repr=False)
    _variable: Variable = field(repr=False, compare=False)
    _kind: Kind = field(repr=False, compare=False)

    @classmethod
    def of(cls, coding: Coding, position: int, codes: Iterable[int]) -> Literal:
        """Return the literal that a variable is in one of these states."""
        variable, codes = coding.variables[position], tuple(sorted(codes))
        kind = coding.kind(position)
        return cls(_text(variable, kind, codes), (position, codes), variable, kind)

    @property
    def key(self) -> tuple[int, tuple[int, ...]]:
        """The position of its variable, and the codes of its states."""
        return self._key

    @property
    def codes(self) -> tuple[int, ...]:
        """The codes of its states."""
        return self._key[1]

    @property
    def variable(self) -> Variable:
        """How its attribute is coded."""
        return self._variable

    @property
    def kind(self) -> Kind:
        """The kind of its column."""
        return self._kind

    @property
    def attribute(self) -> str:
        """The name of its variable."""
        return self._variable.name

    @property
    def states(self) -> tuple[str, ...]:
        """The states that satisfy it."""
        return tuple(self._variable.states[code] for code in self.codes)

    def __str__(self) -> str:
        return self.text


def ends(variable: Variable, codes: tuple[int, ...]) -> tuple[float | None, float | None] | None:
    """Return the lower and the upper cut of a run of bins, with `None` for an open end."""
    if variable.cuts is None or not _is_run(variable, codes):
        return None
    cuts = (None, *variable.cuts, None)
    return cuts[codes[0]], cuts[codes[-1] + 1]


def _is_run(variable: Variable, codes: tuple[int, ...]) -> bool:
    return codes[-1] - codes[0] == len(codes) - 1 and variable.not_applicable not in codes


def _text(variable: Variable, kind: Kind, codes: tuple[int, ...]) -> str:
    name, states = variable.name, [variable.states[code] for code in codes]
    if variable.member is not None and len(codes) == 1 and codes[0] != variable.not_applicable:
        return f"{variable.column} {'has' if codes[0] else 'lacks'} {variable.member}"
    match ends(variable, codes):
        case None, float(high):
            return f"{name} < {spell(kind, high)}"
        case float(low), None:
            return f"{name} >= {spell(kind, low)}"
        case float(low), float(high):
            return f"{spell(kind, low)} <= {name} < {spell(kind, high)}"
    if len(codes) == 1:
        return f"{name} = {states[0]}"
    if kind in ORDERED and variable.cuts is None and _is_run(variable, codes):
        return f"{states[0]} <= {name} <= {states[-1]}"
    others = [variable.states[code] for code in sorted({*range(len(variable.states))} - {*codes})]
    if len(others) == 1:
        return f"{name} != {others[0]}"
    if 0 < len(others) < len(states):
        return f"{name} not in {{{', '.join(others)}}}"
    return f"{name} in {{{', '.join(states)}}}"


class Strings(dict[tuple[int, tuple[int, ...]], int]):
    """The rows that satisfy each literal, by its key, as bit strings that are made on demand."""

    def __init__(self, codes: Codes) -> None:
        self.codes, self.every = codes, (1 << codes.shape[1]) - 1

    def __missing__(self, key: tuple[int, tuple[int, ...]]) -> int:
        column, states = self.codes[key[0]], key[1]
        held = (column >= states[0]) & (column <= states[-1])
        # Most literals are a value, a run of bins, or all values but one.
        if gaps := [*{*range(states[0], states[-1])}.difference(states)]:
            held &= column != gaps[0] if len(gaps) == 1 else np.isin(column, states)
        rows = self[key] = bits.string(held)
        return rows

    def matching(self, literals: Iterable[Literal]) -> int:
        """Return the rows that satisfy all of these literals."""
        rows = self.every
        for literal in literals:
            if not (rows := rows & self[literal.key]):
                break
        return rows
