"""How well each stored value stands for a stated finding: retrieval's activate and explain."""

from __future__ import annotations

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from creek.arrays import Floats, Ints, Mask
from creek.cases.attributes import Attribute
from creek.cases.events import split_event
from creek.cases.learning.models import Models
from creek.cases.retrieve.alignment import align
from creek.cases.retrieve.closeness import Peak, Scale, closeness
from creek.cases.retrieve.query import Finding, finding_of, holding
from creek.cases.snapshot import Snapshot
from creek.lazy import remembering
from creek.semnet.net import Net
from creek.semnet.paths import Route, activate, independent, parallel_strength, surroundings
from creek.warehouse.coded import UNKNOWN, Codes
from creek.warehouse.column import FIRST_CODE, ORDERED

NETWORK_SHARE = 0.2
"""Two different values that the network cannot tell apart count as this much of a match."""

NEARLY = 0.999
"""The most that a finding gets from a case that does not hold it."""

_MOST_SURPRISE = 5.0
_CACHED_CELLS = 4_000_000


class Reach(NamedTuple):
    """How the net leads from one concept to another: independent routes, taken together."""

    strength: float
    routes: list[Route]


class Table(NamedTuple):
    """A finding against its own column, by code; and how rare a match is, in nats."""

    similarity: Floats | Peak
    surprise: float


class Likeness:
    """Similarities over the values of a snapshot, each worked out once. Paths run over `net`."""

    def __init__(self, snapshot: Snapshot, net: Net, models: Models) -> None:
        self.snapshot, self.net, self.models = snapshot, net, models
        tabled = (a for a in snapshot.schema.matched if not self._has_peaks(a))
        widest = max((len(snapshot.column(attribute).values) for attribute in tabled), default=0)
        self.cached_findings = _CACHED_CELLS // (widest + 100) + 1
        self.table = remembering(self._table, self.cached_findings)
        self.reach = remembering(self._reach)
        self.stand_ins = remembering(self._stand_ins, 4096)
        self.scale = remembering(self._new_scale)
        self._states = remembering(self._new_states)
        self._relevance = remembering(self._new_relevance, 256)

    def _reach(self, concept: str) -> dict[str, Reach]:
        """The values that a concept activates, by their concept ids."""
        routes = activate(self.net, concept, self._goal) if self.net.links(concept) else {}
        reaches = ((other, self.joined(concept, other, routes[other])) for other in routes)
        return {other: reach for other, reach in reaches if reach}

    @cached_property
    def _goal(self) -> list[set[str]]:
        return surroundings(self.net, self.snapshot.schema.bindings)

    def joined(self, first: str, second: str, routes: list[Route]) -> Reach | None:
        """What the routes between two concepts amount to."""
        one, other = map(self.snapshot.schema.bindings.get, (first, second))
        rivals = one and other and one.attribute is other.attribute
        if one and rivals and one.attribute.kind in ("symbol", *ORDERED):
            routes = [route for route in routes if self._likens(one.attribute, route)]
        routes = independent(routes)
        return Reach(parallel_strength(r.strength for r in routes), routes) if routes else None

    def _likens(self, attribute: Attribute, route: Route) -> bool:
        """Values of one attribute exclude each other, so only a narrow class makes them alike."""
        types = [self.net.types[link.relation.type] for link in route.links]
        if all(type_.name == "similar-to" for type_ in types):
            return True
        if attribute.kind in ORDERED or any(type_.family != "taxonomic" for type_ in types):
            return False
        rising = [link.other for link in route.links if link.forward]
        if len(rising) in (0, len(route.links)):
            return True
        return not {*attribute.values.values()} <= {*self.net.descendants(rising[-1])}

    def _stand_ins(self, finding: Finding) -> dict[str, float]:
        """The stored findings that may speak for this one where a case lacks it, by concept id."""
        if finding.negated or not finding.concept:
            return {}
        found = {concept: reach.strength for concept, reach in self.reach(finding.concept).items()}
        if attribute := self.snapshot.schema.attributes.get(finding.attribute):
            given = attribute.similarities.get(finding.value, {})
            found |= {
                attribute.values[label]: given[label] for label in given.keys() & attribute.values
            }
        return {c: strength for c, strength in found.items() if self.is_comparable(finding, c)}

    def is_comparable(self, finding: Finding, concept: str) -> bool:
        """Whether cases record a concept as a finding; or, against a hidden one, as a diagnosis."""
        binding = self.snapshot.schema.bindings.get(concept)
        roles = ("task", "finding") if finding.attribute else ("task", "finding", "diagnosis")
        return binding is not None and binding.attribute.role in roles

    def _has_peaks(self, attribute: Attribute) -> bool:
        return self.snapshot.column(attribute).is_numeric and not attribute.closeness

    def _table(self, finding: Finding) -> Table:
        attribute = self.snapshot.schema[finding.attribute]
        table: Floats | Peak
        if finding.bounds and not finding.negated and self._has_peaks(attribute):
            table = self.scale(attribute.id).peak(*finding.bounds)
            matching = self.scale(attribute.id).matching(table)
        else:
            holds = holding(self.snapshot, finding)
            table = np.zeros(len(holds))
            if not finding.negated:
                table[FIRST_CODE:] = self._similarity(attribute, finding)
            table = np.where(holds, 1, np.minimum(table, NEARLY))
            matching = float(table[FIRST_CODE:] @ self.snapshot.column(attribute).frequencies)
        surprise = math.log((len(self.snapshot.cases) + 1) / (matching + 1))
        return Table(table, min(surprise, _MOST_SURPRISE))

    def _similarity(self, attribute: Attribute, finding: Finding) -> Floats | float:
        if finding.steps:
            return self.alignment(attribute, finding.steps)[0]
        if finding.bounds:
            scale, (low, high) = self.scale(attribute.id), finding.bounds
            if attribute.closeness:
                return scale.by_curve(low, high, attribute.closeness)
            peak = scale.peak(low, high)
            return closeness(scale.ranks[FIRST_CODE:], peak.low, peak.high, peak.height)
        return self._symbols(attribute, finding) if attribute.kind == "symbol" else 0

    def _new_scale(self, attribute: str) -> Scale:
        return Scale.of(self.snapshot.schema[attribute], self.snapshot.cases.columns[attribute])

    def _symbols(self, attribute: Attribute, finding: Finding) -> Floats:
        """The expert's table decides; else the stronger of the net and the network."""
        column, bindings = self.snapshot.column(attribute), self.snapshot.schema.bindings
        similarity = np.zeros(len(column.values))
        if self.snapshot.settings.uses("similarity"):
            similarity = NETWORK_SHARE * self.by_network(attribute, finding.value)
        given = attribute.similarities.get(finding.value, {})
        excluded = dict.fromkeys(self.net.related(finding.concept, "excludes"), 0.0)
        for concept, strength in (excluded | self.stand_ins(finding)).items():
            if concept in bindings and bindings[concept].attribute is attribute:
                label = bindings[concept].label
                if (at := column.members.position.get(label)) is not None:
                    decided = label in given or concept in excluded
                    similarity[at] = strength if decided else max(strength, similarity[at])
        return similarity

    def by_network(self, attribute: Attribute, label: str) -> Floats:
        """The network's similarity of `label` to each value of the attribute's column."""
        for position in self.models.positions.get(attribute.id, ()):
            if (state := self.models.table.variables[position].code(label)) != UNKNOWN:
                return np.append(self.models.similarity(position)[state], 0)[self._states(position)]
        return np.zeros(len(self.snapshot.column(attribute).values))

    def _new_states(self, position: int) -> Codes:
        variable = self.models.table.variables[position]
        return variable.value_codes(self.snapshot.cases.columns[variable.column])

    def alignment(self, attribute: Attribute, steps: tuple[str, ...]) -> tuple[Floats, Ints]:
        """`align` against each sequence of the attribute's column."""
        members, timed = self.snapshot.column(attribute).members, attribute.role == "events"
        stored = [split_event(symbol)[1] if timed else symbol for symbol in members.symbols]
        concepts = {step: attribute.step_concept(self.net, step) for step in {*steps, *stored}}
        alike = np.zeros((len(steps), len(stored)))
        for row, step in zip(alike, steps, strict=True):
            routes = activate(self.net, concepts[step])
            likeness = {step: 1.0}
            for other, concept in concepts.items():
                if reach := self.joined(concepts[step], concept, routes.get(concept, [])):
                    likeness[other] = min(reach.strength, NEARLY)
            row[:] = [likeness.get(other, 0) for other in stored]
        return align(alike, members.indices, members.starts, timed)

    def cells_of(self, attribute: Attribute, label: str) -> Mask:
        """By the codes of an attribute's column: whether the cell is, or has, this value."""
        if attribute.kind in ORDERED:
            return holding(self.snapshot, finding_of(self.snapshot, attribute, label))
        members = self.snapshot.column(attribute).members
        return np.concatenate([[False] * FIRST_CODE, members.best(members.among([label]))])

    def relevance(self, attribute: Attribute, label: str | None = None) -> Floats | None:
        """Each case's relevance factor for an attribute, or for one value; `None` if all are 1."""
        return self._relevance(attribute.id, label) if self.snapshot.cases.relevances else None

    def _new_relevance(self, attribute: str, label: str | None) -> Floats | None:
        cases, values = self.snapshot.cases, self.snapshot.schema[attribute].values
        factors: dict[int, float] = {}
        for concept in [attribute, *(values.values() if label is None else [values[label]])]:
            factors |= cases.relevances.get(concept, {})
        if not factors:
            return None
        relevance = np.ones(len(cases))
        relevance[list(factors)] = list(factors.values())
        return relevance
