"""How well each stored value stands for a stated finding: retrieval's activate and explain."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from creek.bn_bridge.junction import Floats
from creek.cases.alignment import align
from creek.cases.attributes import Attribute
from creek.cases.events import split_event
from creek.cases.models import Models
from creek.cases.query import Finding, finding_of, holding
from creek.cases.snapshot import Snapshot
from creek.semnet.net import Net
from creek.semnet.paths import Route, activate, independent, parallel_strength
from creek.warehouse.coded import UNKNOWN
from creek.warehouse.column import FIRST_CODE, ORDERED

NETWORK_SHARE = 0.5
"""Two different values that the network cannot tell apart count as this much of a match."""

RANK_REACH = 0.5
"""Numbers with this share of the cases between them no longer match at all."""

_NEARLY = 0.99
"""The most that a finding gets from a case that does not hold it."""


class Reach(NamedTuple):
    """How the net leads from one concept to another: independent routes, taken together."""

    strength: float
    routes: list[Route]


@dataclass(frozen=True, eq=False)
class Likeness:
    """Similarities over the values of a snapshot, each worked out once. Paths run over `net`."""

    snapshot: Snapshot
    net: Net
    models: Models
    _reaches: dict[str, dict[str, Reach]] = field(default_factory=dict, init=False)
    _scales: dict[str, tuple[Floats, Floats, Floats]] = field(default_factory=dict, init=False)
    _tables: dict[Finding, tuple[Floats, NDArray[np.bool_]]] = field(
        default_factory=dict, init=False
    )

    def reach(self, concept: str) -> dict[str, Reach]:
        """The values that a concept activates, by their concept ids."""
        if concept not in self._reaches:
            bindings, reach = self.snapshot.schema.bindings, {}
            for other, routes in activate(self.net, concept).items():
                if other in bindings and (found := self.joined(concept, other, routes)):
                    reach[other] = found
            self._reaches[concept] = reach
        return self._reaches[concept]

    def joined(self, first: str, second: str, routes: list[Route]) -> Reach | None:
        """What the routes between two concepts amount to."""
        one, other = map(self.snapshot.schema.bindings.get, (first, second))
        if one and other and one.attribute is other.attribute and one.attribute.kind != "set":
            routes = [route for route in routes if self._likens(one.attribute, route)]
        routes = independent(routes)
        return Reach(parallel_strength(r.strength for r in routes), routes) if routes else None

    def _likens(self, attribute: Attribute, route: Route) -> bool:
        """Values of one attribute exclude each other, so only a narrow class makes them alike."""
        types = [self.net.types[link.relation.type] for link in route.links]
        if all(type_.name == "similar-to" for type_ in types):
            return True
        if attribute.kind == "sequence":
            return True
        if attribute.kind in ORDERED or any(type_.family != "taxonomic" for type_ in types):
            return False
        tops = [link.other for link in route.links[:-1] if link.forward]
        return not tops or not {*attribute.values.values()} <= {*self.net.descendants(tops[-1])}

    def table(self, finding: Finding) -> tuple[Floats, NDArray[np.bool_]]:
        """By the codes of the finding's own column: the similarity, and whether it holds."""
        if (known := self._tables.get(finding)) is not None:
            return known
        attribute = self.snapshot.schema[finding.attribute]
        holds = holding(self.snapshot, finding)
        table = np.zeros(len(holds))
        if finding.negated or attribute.kind == "set":
            pass
        elif finding.steps:
            table[FIRST_CODE:] = self.alignment(attribute, finding.steps)[0]
        elif attribute.kind in ORDERED:
            table[FIRST_CODE:] = self._closeness(attribute, finding)
        elif attribute.kind == "symbol":
            table[FIRST_CODE:] = self._symbols(attribute, finding)
        table = np.where(holds, 1, np.minimum(table, _NEARLY))
        if attribute.kind == "symbol" or len(table) <= 1024:
            if len(self._tables) > 20_000:
                self._tables.clear()
            self._tables[finding] = table, holds
        return table, holds

    def by_network(self, attribute: Attribute, label: str) -> Floats:
        """The network's similarity of `label` to each value of the attribute's column."""
        column = self.snapshot.column(attribute)
        for position in self.models.positions.get(attribute.id, ()):
            variable = self.models.table.variables[position]
            if (state := variable.code(label)) != UNKNOWN:
                row: Floats = np.append(self.models.similarity(position)[state], 0)
                return row[variable.value_codes(column)]
        return np.zeros(len(column.values))

    def alignment(
        self, attribute: Attribute, steps: tuple[str, ...]
    ) -> tuple[Floats, NDArray[np.int64]]:
        """`align` against each sequence of the attribute's column."""
        members, timed = self.snapshot.column(attribute).members, attribute.role == "events"
        stored = [split_event(s)[1] if timed else s for s in members.symbols]
        concepts = {step: self._step_concept(attribute, step) for step in {*steps, *stored}}
        alike = np.zeros((len(steps), len(stored)))
        for row, step in zip(alike, steps, strict=True):
            concept = concepts[step]
            routes = activate(self.net, concept) if concept else {}
            for i, other in enumerate(stored):
                if other == step or (concept and concepts[other] == concept):
                    row[i] = 1
                elif found := self.joined(
                    concept, concepts[other], routes.get(concepts[other], [])
                ):
                    row[i] = min(found.strength, _NEARLY)
        return align(alike, members.indices, members.starts, timed)

    def _step_concept(self, attribute: Attribute, step: str) -> str:
        named = self.net.get(step)
        return attribute.values.get(step) or (named.id if named else "")

    def _symbols(self, attribute: Attribute, finding: Finding) -> Floats:
        column = self.snapshot.column(attribute)
        similarity = np.zeros(len(column.values))
        if self.snapshot.settings.uses("similarity"):
            similarity = NETWORK_SHARE * self.by_network(attribute, finding.value)
        position, bindings = column.members.position, self.snapshot.schema.bindings
        for concept, (strength, _) in (
            self.reach(finding.concept).items() if finding.concept else ()
        ):
            owner, label = bindings[concept]
            if owner is attribute and label in position:
                similarity[position[label]] = max(similarity[position[label]], strength)
        for concept in self.net.related(finding.concept, "excludes"):
            if concept in bindings and bindings[concept].attribute is attribute:
                similarity[column.members.among([bindings[concept].label])] = 0
        for label, given in attribute.similarities.get(finding.value, {}).items():
            if label in position:
                similarity[position[label]] = given
        return similarity

    def _closeness(self, attribute: Attribute, finding: Finding) -> Floats:
        """Numbers are close when few cases lie between them, unless the expert gives a curve."""
        numbers, known, ranks = self._scale(attribute)
        if not finding.bounds or not len(known):
            return np.zeros(len(numbers))
        if attribute.closeness:
            differences = numbers - np.clip(numbers, *finding.bounds)
            return np.interp(differences, *np.transpose(sorted(attribute.closeness)))
        low, high = np.interp(finding.bounds, known, ranks)
        stored = ranks if known is numbers else np.interp(numbers, known, ranks)
        between = np.maximum(np.maximum(low - stored, stored - high), 0)
        # Past the recorded range ranks stand still, so distance takes over.
        beyond = max(finding.bounds[0] - known[-1], known[0] - finding.bounds[1], 0)
        fade = 1 / (1 + beyond / ((known[-1] - known[0]) or abs(known[0]) or 1))
        closeness: Floats = fade * np.maximum(1 - between / RANK_REACH, 0)
        return closeness

    def _scale(self, attribute: Attribute) -> tuple[Floats, Floats, Floats]:
        """Each value as a number; the distinct ones in order; and the mid-rank of each of those."""
        if attribute.id not in self._scales:
            column = self.snapshot.column(attribute)
            numbers = known = column.numbers
            counts = column.frequencies.astype(np.float64)
            if column.values.dtype == object:
                numbers = np.array([_typical(attribute, value) for value in column.values])
                known, inverse = np.unique(numbers, return_inverse=True)
                counts = np.bincount(inverse, counts).astype(np.float64)
            ranks = (np.cumsum(counts) - counts / 2) / max(counts.sum(), 1)
            self._scales[attribute.id] = numbers, known, ranks
        return self._scales[attribute.id]

    def cells_of(self, attribute: Attribute, label: str) -> NDArray[np.bool_]:
        """By the codes of an attribute's column: whether the cell is, or has, this value."""
        if attribute.kind in ORDERED:
            return self.table(finding_of(self.snapshot, attribute, label))[1]
        members = self.snapshot.column(attribute).members
        return np.concatenate([[False] * FIRST_CODE, members.best(members.among([label]))])

    @cached_property
    def _relevances(self) -> dict[str, dict[int, float]]:
        listed: dict[str, dict[int, float]] = {}
        for id_, standing in self.snapshot.cases.standings.items():
            for concept in standing.relevance:
                factor = standing.factor(concept) or 0.0
                listed.setdefault(concept, {})[self.snapshot.cases.rows[id_]] = factor
        return listed

    def relevance(self, attribute: Attribute, label: str | None = None) -> Floats | None:
        """Each case's relevance factor for an attribute, or for a member of a set; `None` if all 1."""
        if not self._relevances:
            return None
        factors = dict(self._relevances.get(attribute.id, {}))
        for concept in attribute.values.values() if label is None else [attribute.values[label]]:
            factors |= self._relevances.get(concept, {})
        if not factors:
            return None
        relevance = np.ones(len(self.snapshot.cases))
        relevance[list(factors)] = list(factors.values())
        return relevance


def _typical(attribute: Attribute, value: str | float) -> float:
    """A number, or the middle of an interval, or its only end."""
    if isinstance(value, float):
        return value
    ends = [end for end in attribute.intervals[value] if end is not None]
    return sum(ends) / max(len(ends), 1)
