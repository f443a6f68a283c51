"""Local similarity: how well each stored value stands for one stated finding."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.model.events import split_event
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.activation import Activation
from creek.cases.networks.models import Models
from creek.cases.query.findings import Finding, finding_of, holding
from creek.cases.retrieve.alignment import align
from creek.cases.retrieve.numeric_similarity import Peak, Scale, closeness
from creek.core.arrays import Floats, Ints, Mask
from creek.core.errors import CreekError
from creek.core.lazy import remembering
from creek.semnet.paths import activate
from creek.warehouse.coded import UNKNOWN, Codes
from creek.warehouse.column import FIRST_CODE, spell

SimilarityFunction = Callable[[Any, Any], float]
"""The user's similarity of a stated value to a stored one, from 0 to 1."""

NEARLY = 0.999
"""The most that a finding gets from a case that does not hold it."""

WEAK = 0.25
"""Two values that are less alike than this are called different."""

_MOST_INFORMATION = 5.0
"""In nats. A finding rarer than 1 case in 150 is as likely to be a slip as to be telling."""

_UNCOUNTED_INFORMATION = 3.0
"""In nats, what a finding is taken to tell if no case can record it: as 1 case in 20 would."""

_CACHED_CELLS = 4_000_000
"""Findings' tables are kept until they have this many entries together."""


class SimilarityTable(NamedTuple):
    """A finding's similarity to each code of its own column, and how rare a match is."""

    similarity: Floats | Peak
    information: float
    """Minus the logarithm of the share of cases that match."""


class LocalSimilarity:
    """The similarities over a snapshot's values, each worked out once."""

    def __init__(
        self,
        snapshot: Snapshot,
        activation: Activation,
        models: Models,
        functions: Mapping[str, SimilarityFunction],
    ) -> None:
        self.snapshot = snapshot
        self.activation = activation
        self.models = models
        self.functions = functions
        """The user's own similarities by attribute id, which overrule all others."""
        tabled = (a for a in snapshot.schema.matched if not self._has_peaks(a))
        widest = max((len(snapshot.column(attribute).values) for attribute in tabled), default=0)
        self.cached_findings = _CACHED_CELLS // (widest + 100) + 1
        self.table = remembering(self._table, self.cached_findings)
        self.stand_ins = remembering(self._stand_ins, 4096)
        self.scale = remembering(self._new_scale)
        self._states = remembering(self._new_states)
        self._relevance = remembering(self._new_relevance, 256)

    def information(self, finding: Finding) -> float:
        """Return how much a finding tells, in nats, allowing for the user's doubt."""
        counted = finding.attribute and finding.can_match and len(self.snapshot.cases)
        nats = self.table(finding).information if counted else _UNCOUNTED_INFORMATION
        return nats * finding.certainty

    def _table(self, finding: Finding) -> SimilarityTable:
        attribute = self.snapshot.schema[finding.attribute]
        table: Floats | Peak
        if finding.bounds and not finding.negated and self._has_peaks(attribute):
            table = self.scale(attribute.id).peak(*finding.bounds)
            matching = self.scale(attribute.id).total(table)
        else:
            holds = holding(self.snapshot, finding)
            table = np.zeros(len(holds))
            if not finding.negated:
                table[FIRST_CODE:] = self._similarity(attribute, finding)
            table = np.where(holds, 1, np.minimum(table, NEARLY))
            matching = float(table[FIRST_CODE:] @ self.snapshot.column(attribute).frequencies)
        information = math.log((len(self.snapshot.cases) + 1) / (matching + 1))
        return SimilarityTable(table, min(information, _MOST_INFORMATION))

    def _has_peaks(self, attribute: Attribute) -> bool:
        overruled = attribute.closeness or attribute.id in self.functions
        return self.snapshot.column(attribute).is_numeric and not overruled

    def _similarity(self, attribute: Attribute, finding: Finding) -> Floats | float:
        """Return a finding's similarity to each value of its column."""
        if attribute.id in self.functions:
            return self._by_function(attribute, finding)
        if finding.steps:
            return self.alignment(attribute, finding.steps)[0]
        if finding.bounds:
            scale, (low, high) = self.scale(attribute.id), finding.bounds
            if attribute.closeness:
                return scale.by_curve(low, high, attribute.closeness)
            peak = scale.peak(low, high)
            return closeness(scale.positions[FIRST_CODE:], peak.low, peak.high)
        return self._of_symbols(attribute, finding) if attribute.kind == "symbol" else 0

    def _new_scale(self, attribute: str) -> Scale:
        return Scale.of(self.snapshot.schema[attribute], self.snapshot.cases.columns[attribute])

    def _by_function(self, attribute: Attribute, finding: Finding) -> Floats:
        """Call the user's function. Of a stated range, it gets the end nearest each value."""
        function = self.functions[attribute.id]
        pairs: list[tuple[Any, Any]]
        if finding.bounds:
            stored, (low, high) = self.scale(attribute.id).numbers, finding.bounds
            pairs = list(zip(stored.clip(low, high).tolist(), stored.tolist(), strict=True))
            if attribute.kind == "date":
                pairs = [(_moment(one), _moment(other)) for one, other in pairs]
        else:
            pairs = [(finding.value, value) for value in self.snapshot.column(attribute).values]
        similarities = [function(*pair) for pair in pairs]
        for pair, similarity in zip(pairs, similarities, strict=True):
            if not (
                isinstance(similarity, int | float | np.number | np.bool_) and 0 <= similarity <= 1
            ):
                raise CreekError(
                    f"the similarity of {attribute.name} gave {similarity!r} for {pair}. "
                    "It must give a number from 0 to 1."
                )
        return np.array(similarities, float)

    def _of_symbols(self, attribute: Attribute, finding: Finding) -> Floats:
        """The expert's table decides; without one, the stronger of the net and the records."""
        column, bindings = self.snapshot.column(attribute), self.snapshot.schema.bindings
        similarity = np.zeros(len(column.values))
        if self.snapshot.settings.uses("similarity"):
            similarity = self._learned(attribute, finding.value)
        given = attribute.similarities.get(finding.value, {})
        excluded = dict.fromkeys(self.activation.net.related(finding.concept, "excludes"), 0.0)
        for concept, strength in (excluded | self.stand_ins(finding)).items():
            if concept in bindings and bindings[concept].attribute is attribute:
                label = bindings[concept].label
                if (at := column.members.position.get(label)) is not None:
                    decided = label in given or concept in excluded
                    similarity[at] = strength if decided else max(strength, similarity[at])
        return similarity

    def _learned(self, attribute: Attribute, label: str) -> Floats:
        """Return the similarity that the records give `label` and each value of its column."""
        for position in self.models.positions.get(attribute.id, ()):
            if (state := self.models.table.variables[position].code(label)) != UNKNOWN:
                return np.append(self.models.similarity(position)[state], 0)[self._states(position)]
        return np.zeros(len(self.snapshot.column(attribute).values))

    def _new_states(self, position: int) -> Codes:
        variable = self.models.table.variables[position]
        return variable.value_codes(self.snapshot.cases.columns[variable.column])

    def _stand_ins(self, finding: Finding) -> dict[str, float]:
        """Return the stored findings that may speak for this one, by concept id."""
        if finding.negated or not finding.concept:
            return {}
        reaches = self.activation.reach(finding.concept)
        found = {concept: reach.strength for concept, reach in reaches.items()}
        if attribute := self.snapshot.schema.attributes.get(finding.attribute):
            given = attribute.similarities.get(finding.value, {})
            for label in given.keys() & attribute.values:
                found[attribute.values[label]] = given[label]
        return {c: strength for c, strength in found.items() if self.is_comparable(finding, c)}

    def is_comparable(self, finding: Finding, concept: str) -> bool:
        """Tell whether a concept is a recorded finding; or, for a hidden one, a diagnosis."""
        binding = self.snapshot.schema.bindings.get(concept)
        roles = ("task", "finding") if finding.attribute else ("task", "finding", "diagnosis")
        return binding is not None and binding.attribute.role in roles

    def alignment(self, attribute: Attribute, steps: tuple[str, ...]) -> tuple[Floats, Ints]:
        """`align` these steps with each sequence of the attribute's column."""
        net = self.activation.net
        members, timed = self.snapshot.column(attribute).members, attribute.role == "events"
        stored = [split_event(symbol)[1] if timed else symbol for symbol in members.symbols]
        concepts = {step: attribute.step_concept(net, step) for step in {*steps, *stored}}
        alike = np.zeros((len(steps), len(stored)))
        for row, step in zip(alike, steps, strict=True):
            routes = activate(net, concepts[step])
            similarity = {step: 1.0}
            for other, concept in concepts.items():
                if reach := self.activation.combine(
                    concepts[step], concept, routes.get(concept, [])
                ):
                    similarity[other] = min(reach.strength, NEARLY)
            row[:] = [similarity.get(other, 0) for other in stored]
        return align(alike, members.indices, members.starts, timed)

    def cells_of(self, attribute: Attribute, label: str) -> Mask:
        """Tell for each code of an attribute's column whether the cell is, or has, this value."""
        if attribute.traits.is_ordered:
            return holding(self.snapshot, finding_of(self.snapshot, attribute, label))
        members = self.snapshot.column(attribute).members
        return np.concatenate([[False] * FIRST_CODE, members.best(members.among([label]))])

    def relevance(self, attribute: Attribute, label: str | None = None) -> Floats | None:
        """Return each case's relevance factor for an attribute or a value; `None` if all are 1."""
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


def _moment(days: float) -> np.datetime64:
    return np.datetime64(spell("date", days))
