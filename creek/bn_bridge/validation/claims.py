"""What a net claims about a table: its causal chains from one recorded concept to another."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from creek.bn_bridge.grounding import Grounding
from creek.bn_bridge.network import Network
from creek.semnet.model import Relation
from creek.semnet.net import Link, Net
from creek.semnet.paths import MAX_LINKS, Route, independent, parallel_strength
from creek.warehouse.coded import UNKNOWN, CodedTable, Codes

_ROUTES_THROUGH = 4
"""Only this many routes go on from a hidden concept, which bounds the search."""


@dataclass(frozen=True, eq=False)
class Recorded:
    """A concept that holds where one of its `members` does: a variable, in some of its states."""

    table: CodedTable
    variable: int
    members: Sequence[tuple[int, tuple[str, ...]]] = ()

    @property
    def whole(self) -> bool:
        """Whether it is the variable itself."""
        return not self.members

    @cached_property
    def codes(self) -> Codes:
        """Each row's state if this is a `whole` variable, and otherwise 1 where it holds."""
        table = self.table
        if self.whole:
            return table.codes[self.variable]
        holds, known = np.zeros(len(table), np.bool_), np.ones(len(table), np.bool_)
        for variable, states in self.members:
            marked = [state in states for state in table.variables[variable].states]
            holds |= np.array([*marked, False])[table.codes[variable]]
            known &= table.codes[variable] != UNKNOWN
        return np.where(holds | known, holds, UNKNOWN).astype(np.int16)


class Claim(NamedTuple):
    """`source` causes `target`, directly or through hidden concepts; or else indicates it."""

    source: str
    target: str
    routes: list[Route]
    causal: bool = True

    @property
    def strength(self) -> float:
        """The noisy-OR strength of all its routes together."""
        return parallel_strength(route.strength for route in self.routes)

    @property
    def relations(self) -> list[Relation]:
        """Every relation that the claim rests on."""
        return [link.relation for route in self.routes for link in route.links]


@dataclass(frozen=True, eq=False)
class Study:
    """A net and a table to check it against, with the grounding that joins them."""

    net: Net
    grounding: Grounding
    table: CodedTable
    network: Network | None = None
    """The tables that go with the net's arcs, if the expert gave any."""

    @cached_property
    def recorded(self) -> dict[str, Recorded]:
        """The grounded concepts, and each class of one column's values. The rest are hidden."""
        position = {variable.name: v for v, variable in enumerate(self.table.variables)}
        recorded, kinds = {}, defaultdict(list)
        for concept, (name, states) in self.grounding.items():
            if not states:
                recorded[concept] = Recorded(self.table, position[name])
                continue
            for kind in (concept, *self.net.ancestors(concept)):
                kinds[kind].append((position[name], states))
        for kind, members in kinds.items():
            own = position[self.grounding[kind].variable] if kind in self.grounding else None
            column = self._column(members[0][0] if own is None else own)
            alike = [member for member in members if self._column(member[0]) == column]
            if kind not in recorded and (own is not None or alike == members):
                variable = alike[0][0] if own is None else own
                recorded[kind] = Recorded(self.table, variable, alike)
        return recorded

    @cached_property
    def claims(self) -> list[Claim]:
        """A claim for each two recorded concepts, of different variables, that the net joins."""
        recorded, claims = self.recorded, []
        for source in sorted(recorded):
            for target, routes in sorted(self.chains(source).items()):
                # A concept's own relation overrides the one that it inherits.
                own = [route for route in routes if self.family(route.links[0]) == "causal"]
                claims.append(Claim(source, target, independent(own or routes)))
            for link in self.net.links(source):
                if link.forward and self.family(link) == "evidential" and link.other in recorded:
                    route = Route(link.relation.strength, (link,))
                    claims.append(Claim(source, link.other, [route], causal=False))
        return [c for c in claims if recorded[c.source].variable != recorded[c.target].variable]

    @cached_property
    def hidden(self) -> list[str]:
        """The concepts with a causal relation that the table does not record."""
        concepts = (c for c in sorted(self.net.concepts) if c not in self.recorded)
        return [c for c in concepts if "causal" in map(self.family, self.net.links(c))]

    def chains(self, start: str) -> dict[str, list[Route]]:
        """Return the first recorded concepts that `start` leads to, each with the routes."""
        reached, visits = defaultdict(list), Counter[str]()
        queue = [(start, Route(1.0, ()))]
        for concept, route in queue:
            behind = {start, *(link.other for link in route.links)}
            for link, strength in self._onward(concept):
                longer = Route(route.strength * strength, (*route.links, link))
                if link.other in behind:
                    continue
                if link.other not in self.recorded:
                    visits[link.other] += 1
                    if visits[link.other] <= _ROUTES_THROUGH and len(longer.links) < MAX_LINKS:
                        queue.append((link.other, longer))
                elif "causal" in map(self.family, longer.links):
                    reached[link.other].append(longer)
        return reached

    def family(self, link: Link) -> str:
        """Return the family of a link's relation type."""
        return self.net.types[link.relation.type].family

    def _onward(self, concept: str) -> Iterator[tuple[Link, float]]:
        """Yield what a concept brings about: its effects, and with certainty its classes."""
        for link in self.net.links(concept):
            if link.forward and (family := self.family(link)) in ("causal", "taxonomic"):
                yield link, link.relation.strength if family == "causal" else 1.0

    def _column(self, variable: int) -> str:
        return self.table.variables[variable].column or self.table.variables[variable].name
