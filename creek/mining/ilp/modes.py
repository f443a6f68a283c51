"""Modes say how a predicate may be used in a body."""

from __future__ import annotations

import itertools
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from creek.core import names
from creek.core.arrays import Ints
from creek.core.errors import CreekError
from creek.mining.ilp.facts import CLASSES, Facts

_ARGUMENT = r"\s*([-+#])\s*([^\s,()]+)\s*"
_MODE = re.compile(rf"\s*(.+?)\(((?:{_ARGUMENT},)*{_ARGUMENT})\)\s*")


class Mode(NamedTuple):
    """A mode declaration.

    Each argument has a type and a sign: `+` a known variable, `-` a new one, `#` a value.
    """

    predicate: str
    signs: str
    types: tuple[str, ...]

    def at(self, sign: str) -> tuple[int, ...]:
        """Return the arguments that have this sign."""
        return tuple(i for i, own in enumerate(self.signs) if own == sign)

    def typed(self, sign: str) -> set[str]:
        """Return the types of the arguments that have this sign."""
        return {self.types[i] for i in self.at(sign)}

    def with_known(self) -> Iterator[Mode]:
        """Yield this mode, and those in which a known variable stands for a new one."""
        for signs in itertools.product(*("+-" if sign == "-" else sign for sign in self.signs)):
            yield self._replace(signs="".join(signs))


def declared(
    texts: Iterable[str], tuples: Mapping[str, Ints], target: str
) -> tuple[tuple[str, ...], list[Mode]]:
    """Parse the user's modes into the target's types and the other modes.

    Every predicate needs one that can be used.
    """
    modes = [_parsed(text, tuples) for text in texts]
    if missing := [p for p in tuples if all(mode.predicate != p for mode in modes)]:
        raise CreekError(
            f"the modes are incomplete: {names.quoted(missing)} has none. "
            "Declare one for the target and for each predicate, or leave the predicate out."
        )
    head = next(mode.types for mode in modes if mode.predicate == target)
    modes = [mode for mode in modes if mode.predicate != target]
    reached = reachable(head, modes)
    for mode in modes:
        if lacking := sorted(mode.typed("+") - reached):
            raise CreekError(
                f"the modes are incomplete: {mode.predicate} needs +{lacking[0]}, which neither "
                f"{target} nor any other mode gives. Declare one with -{lacking[0]}."
            )
    return head, [variant for mode in modes for variant in mode.with_known()]


def inferred(
    facts: Facts, tuples: Mapping[str, Ints], things: Collection[str] = ()
) -> tuple[dict[str, tuple[str, ...]], list[Mode]]:
    """Infer each predicate's types and modes. Arguments that share a constant share a type.

    A last argument is a value if its type is never a first one, or one of a predicate in `things`.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    columns = [column for rows in tuples.values() for column in rows]
    places = np.repeat(np.arange(len(columns)), [*map(len, columns)])
    edges = places, np.concatenate(columns) + len(columns)
    size = len(columns) + len(facts.constants)
    graph = coo_array((np.ones(len(places), np.bool_), edges), (size, size))
    groups = iter(connected_components(graph, directed=False)[1])
    types = {p: tuple(f"type {next(groups)}" for _ in rows) for p, rows in tuples.items()}
    entities = {t for p, own in types.items() for t in (own if p in things else own[:1])}
    modes = []
    for predicate, own in types.items():
        value = "" if own[-1] in entities else "#"
        for signs in map("".join, itertools.product("+-", repeat=len(own) - len(value))):
            if "+" in signs:
                modes.append(Mode(predicate, signs + value, own))
    if len(types.get(CLASSES, ())) == 2:
        modes = [m for m in modes if m.predicate != CLASSES] + [Mode(CLASSES, "+#", types[CLASSES])]
    return types, modes


def reachable(types: Iterable[str], modes: Collection[Mode]) -> set[str]:
    """Return the types that a body can come to, from these."""
    known = set(types)
    while more := {t for m in modes if m.typed("+") <= known for t in m.typed("-")} - known:
        known |= more
    return known


def _parsed(text: str, tuples: Mapping[str, Ints]) -> Mode:
    if not (match := _MODE.fullmatch(text)):
        raise CreekError(f'cannot read the mode "{text}". Write it as parent(+person, -person).')
    signs, types = zip(*re.findall(_ARGUMENT, match[2]), strict=True)
    predicate = names.find("predicate", match[1], tuples)
    if tuples[predicate].size and len(signs) != (arity := len(tuples[predicate])):
        raise CreekError(f'the mode "{text}" does not fit: {predicate} takes {arity} arguments.')
    if "+" not in signs or signs.count("#") > 1:
        raise CreekError(f'the mode "{text}" needs a + argument, and may have one # at most.')
    return Mode(predicate, "".join(signs), types)
