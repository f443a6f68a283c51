"""The predictive distribution of the open findings, from which a check's value follows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from weakref import WeakKeyDictionary

import numpy as np

from creek.bn_bridge.network import Network
from creek.bn_bridge.parameters import fit
from creek.cases.model.attributes import Attribute
from creek.cases.networks.models import Models
from creek.cases.query.findings import Finding, closed, finding_of
from creek.cases.retrieve.retriever import Scoring
from creek.core.arrays import Floats, Ints, Mask
from creek.core.compiled import kernel
from creek.semnet.frames import inherited
from creek.warehouse.coded import ABSENT, PRESENT, UNKNOWN, Codes, Variable
from creek.warehouse.column import NOT_APPLICABLE, spell

_DIAGNOSES = 24
"""Only this many of the likeliest are told apart, with any that the caller names."""
_EXPERT_CASES = 4
"""The expert's net counts as this many cases of each diagnosis."""
_LEAK = 0.1
"""How often a sign shows without its cause, against a value that is a sign of nothing."""
_SURE = 0.98
"""A finding settles another if this share of the cases that have it agree on the other."""
_WITNESSES = 8
"""Fewer cases than this settle nothing, however well they agree."""

_forecasters = WeakKeyDictionary[Models, Network]()
"""Each network is fitted once. It holds no reference to its key, and goes when that does."""


@dataclass(frozen=True, eq=False)
class PredictiveModel:
    """What each finding that a query leaves open would show, under each likely diagnosis.

    Arrays are by variable, or by state: a flat row has every variable's states end to end.
    `also` has the positions of diagnoses to tell apart even if they are unlikely.
    """

    scoring: Scoring
    also: tuple[int, ...] = ()

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        """The networks' findings, then those that the expert names and no case has recorded."""
        models = self.scoring.retriever.models
        matched = self.scoring.snapshot.schema.matched
        unrecorded = (a for a in matched if a.id not in models.positions)
        return *self._recorded, *(v for a in unrecorded for v in _declared(a))

    @cached_property
    def offsets(self) -> Ints:
        """The states of variable `v` lie at `offsets[v]:offsets[v + 1]`."""
        return np.cumsum([0, *(len(variable.states) for variable in self.variables)])

    @cached_property
    def owners(self) -> Ints:
        """The variable of each state."""
        return np.repeat(np.arange(len(self.variables)), np.diff(self.offsets))

    @cached_property
    def applies(self) -> Mask:
        """Which states are values, and not "n/a"."""
        applies = np.ones(self.offsets[-1], np.bool_)
        applies[self.offsets[1:] - 1] = [v.not_applicable == UNKNOWN for v in self.variables]
        return applies

    @cached_property
    def costs(self) -> Floats:
        """What it costs to check each variable."""
        return np.array([self.attribute(v).cost for v in range(len(self.variables))], np.float64)

    @cached_property
    def diagnoses(self) -> list[int]:
        """The positions of the diagnoses that are told apart."""
        likeliest = np.argsort(-self.scoring.probabilities, kind="stable")[:_DIAGNOSES]
        return list(dict.fromkeys([*likeliest.tolist(), *self.also]))

    @cached_property
    def shares(self) -> Floats:
        """The probability of each of `diagnoses`, if it is one of them."""
        shares = self.scoring.probabilities[self.diagnoses]
        return shares / shares.sum()

    @cached_property
    def given(self) -> Floats:
        """By diagnosis and state: how likely the state is, given that and the query."""
        retriever = self.scoring.retriever
        given, signs = self._by_network(), self._signs
        if not signs.any():
            return given
        usual = self.normalised(np.where(signs.any(axis=0), _LEAK, 1.0))
        unexplained = np.maximum(1 - self.totals(signs), _LEAK)[:, self.owners]
        expert = self.normalised(signs + unexplained * usual)
        cases = retriever.diagnoses.prior[self.diagnoses, None] * len(retriever.models.table)
        trust = self._expert_cases[self.owners]
        return given + trust / (cases + trust + 1e-12) * (expert - given)

    @cached_property
    def experience(self) -> Floats:
        """How many cases' worth lies behind `given`, for each variable."""
        return self._recording + self._expert_cases * len(self.diagnoses)

    @cached_property
    def known(self) -> Floats:
        """The chance that an engineer can tell each variable: how often cases record it."""
        return (self._recording + 1) / (len(self.scoring.retriever.models.table) + 1)

    @cached_property
    def askable(self) -> Mask:
        """Which variables are neither stated, declined nor settled, and can apply."""
        query, models = self.scoring.query, self.scoring.retriever.models
        stated = [*query.findings, *self.scoring.recognised, *(f for g in query.where for f in g)]
        spoken = {*query.declined, *(c for finding in stated for c in self._decided_by(finding))}
        askable = np.array(
            [
                self.attribute(v).is_asked
                and self.attribute(v).role != "task"
                and spoken.isdisjoint([variable.column, self.subject(v)])
                for v, variable in enumerate(self.variables)
            ]
        )
        for finding in stated:
            if finding.certainty < 1:
                continue
            for position, holds in models.states_holding(finding):
                rows = np.flatnonzero(np.append(holds, False)[models.table.codes[position]])
                askable &= ~self._settled(self.counts(rows))
        return askable

    def attribute(self, position: int) -> Attribute:
        """Return the attribute that a variable records."""
        return self.scoring.snapshot.schema[self.variables[position].column]

    def is_recorded(self, position: int) -> bool:
        """Return whether any case records a variable, and not just the expert's net."""
        return position < len(self._recorded)

    def subject(self, position: int) -> str:
        """Return the id of the concept that a variable is about: its attribute, or its member."""
        attribute, member = self.attribute(position), self.variables[position].member
        return attribute.id if member is None else attribute.values[member]

    def test(self, position: int) -> str | None:
        """Return the test that the net names for a variable, or else for one of its values."""
        net, attribute = self.scoring.snapshot.net, self.attribute(position)
        values = (
            sorted(attribute.values.values())
            if not attribute.traits.has_independent_members
            else []
        )
        for concept in filter(net.links, [self.subject(position), attribute.id, *values]):
            if tests := inherited(net, concept, "tested-by"):
                return net.name(max(sorted(tests), key=tests.__getitem__))
        return None

    def finding(self, place: int) -> Finding:
        """Return the finding that states the state at a place in the flat row."""
        snapshot, position = self.scoring.snapshot, int(self.owners[place])
        variable, attribute = self.variables[position], self.attribute(position)
        code = place - self.offsets[position]
        state = variable.states[code]
        if not self.applies[place]:
            return finding_of(snapshot, attribute, NOT_APPLICABLE)
        if variable.member is not None:
            member = finding_of(snapshot, attribute, variable.member)
            return replace(member, negated=state == ABSENT)
        if variable.cuts is None or state in attribute.intervals:
            return finding_of(snapshot, attribute, state)
        low, high = closed(*[-np.inf, *variable.cuts, np.inf][code : code + 2])
        numbers = snapshot.column(attribute).numbers
        held = numbers[(numbers >= low) & (numbers <= high)]
        # A bin goes by the recorded values in it, so that it can be typed as a range.
        bounds = (float(held.min()), float(held.max())) if len(held) else (low, high)
        ends = (spell(attribute.kind, end) if np.isfinite(end) else "" for end in bounds)
        return Finding(attribute.id, attribute.name, "..".join(dict.fromkeys(ends)), bounds=bounds)

    def after(self, findings: Sequence[Finding]) -> list[Floats]:
        """Return, for each finding, the probability of every diagnosis were it stated too."""
        query = self.scoring.query
        longer = [replace(query, findings=tuple(sorted([*query.findings, f]))) for f in findings]
        found = self.scoring.retriever.searching(longer, lambda search: search.shares)
        return [shares for some in found for shares in some]

    def totals(self, by_state: Floats) -> Floats:
        """Sum over each variable's states, along the last axis."""
        return np.add.reduceat(by_state, self.offsets[:-1], axis=-1)

    def normalised(self, by_state: Floats) -> Floats:
        """Scale each variable's states to add up to 1."""
        return by_state / np.maximum(self.totals(by_state), 1e-300)[..., self.owners]

    def counts(self, rows: Ints) -> Floats:
        """Count how many of these teaching cases have each state."""
        codes = self.scoring.retriever.models.table.codes[: len(self._recorded)]
        return _count_states(codes, self.offsets, rows)

    @property
    def _recorded(self) -> tuple[Variable, ...]:
        models = self.scoring.retriever.models
        return models.table.variables[: models.root]

    @cached_property
    def _all_counts(self) -> Floats:
        return self.counts(np.arange(len(self.scoring.retriever.models.table)))

    @cached_property
    def _recording(self) -> Floats:
        return self.totals(self._all_counts)

    @cached_property
    def _expert_cases(self) -> Floats:
        return np.where(self.totals(self._signs.sum(axis=0)) > 0, _EXPERT_CASES, 0.0)

    def _by_network(self) -> Floats:
        """Return, by diagnosis and state, the probability that the learned network gives."""
        models = self.scoring.retriever.models
        given = np.ones((len(self.diagnoses), self.offsets[-1]))
        if models.root is not None:
            evidence = np.tile(self.scoring.likelihoods, (len(given), 1))
            first = models.span(models.root).start
            for row, diagnosis in zip(evidence, self.diagnoses, strict=True):
                if diagnosis < len(models.diagnoses):
                    row[first:] = np.arange(len(models.diagnoses)) == diagnosis
            given[:, :first] = _forecaster(models).infer(evidence)[0][:, :first] + 1e-12
        return self.normalised(given)

    @cached_property
    def _signs(self) -> Floats:
        """By diagnosis and state: how strongly the net leads from the one to the other."""
        retriever, schema = self.scoring.retriever, self.scoring.snapshot.schema
        signs = np.zeros((len(self.diagnoses), self.offsets[-1]))
        positions = {self.subject(v): v for v in range(len(self.variables))}
        for row, diagnosis in zip(signs, self.diagnoses, strict=True):
            reaches = map(retriever.activation.reach, retriever.diagnoses.all_concepts[diagnosis])
            for concept, (strength, _) in chain.from_iterable(r.items() for r in reaches):
                attribute, label = schema.bindings[concept]
                is_member = attribute.traits.has_independent_members
                if (v := positions.get(concept if is_member else attribute.id)) is None:
                    continue
                if (code := self.variables[v].code(PRESENT if is_member else label)) != UNKNOWN:
                    row[self.offsets[v] + code] = max(strength, row[self.offsets[v] + code])
        return signs

    def _decided_by(self, finding: Finding) -> Iterator[str]:
        """Yield the attributes and members that a finding states, or decides by the net."""
        schema, net = self.scoring.snapshot.schema, self.scoring.snapshot.net
        if finding.attribute:
            several = schema[finding.attribute].kind == "set" and finding.applicable
            yield finding.concept if several else finding.attribute
            if several and finding.negated:
                yield from map(schema[finding.attribute].values.__getitem__, finding.labels)
        if finding.concept and not finding.negated and finding.certainty == 1:
            yield from net.related(finding.concept, "excludes")
            for label in ("causes", "requires"):
                for concept, strength in net.related(finding.concept, label).items():
                    if strength == 1 and (bound := schema.bindings.get(concept)):
                        yield (
                            concept
                            if bound.attribute.traits.has_independent_members
                            else bound.attribute.id
                        )

    def _settled(self, counts: Floats) -> Mask:
        """Return the variables on which the counted cases agree, though cases at large do not."""
        totals = self.totals(counts)[self.owners]
        agreed = (totals >= _WITNESSES) & (counts >= _SURE * totals)
        by_chance = self.normalised(self._all_counts) ** totals > 1 - _SURE
        return self.totals((agreed & ~(by_chance & self.applies)).astype(np.float64)) > 0


def _forecaster(models: Models) -> Network:
    """Refit the diagnostic network without the heavy smoothing that hides what findings tell."""
    if models not in _forecasters:
        _forecasters[models] = fit(models.table, models.diagnostic.parents)
    return _forecasters[models]


def _declared(attribute: Attribute) -> list[Variable]:
    """Return the variables of an attribute that the expert names, and no case records."""
    name, key, labels = attribute.name, attribute.id, sorted(attribute.values)
    if attribute.traits.has_independent_members:
        return [Variable(name, (ABSENT, PRESENT), key, member=label) for label in labels]
    return [Variable(name, tuple(labels), key)] if labels and attribute.kind != "sequence" else []


@kernel
def _count_states(codes: Codes, offsets: Ints, rows: Ints) -> Floats:
    counts = np.zeros(offsets[-1])
    for variable in range(len(codes)):
        for row in rows:
            if codes[variable, row] != UNKNOWN:
                counts[offsets[variable] + codes[variable, row]] += 1
    return counts
