"""The Bayesian networks of a snapshot: learned structures, with tables from the present cases.

A "flat row" holds one number for each state of each variable, the variables end to end.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain

import numpy as np

from creek.bn_bridge.grounding import Observed
from creek.bn_bridge.network import Network
from creek.bn_bridge.parameters import SMOOTHING, fit
from creek.bn_bridge.synonyms import Synonym, find_synonyms
from creek.cases.model.attributes import Attribute
from creek.cases.model.settings import Likenesses
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.finding_batch import FindingBatch
from creek.cases.query.findings import Finding, closed
from creek.core.arrays import Floats, Ints, Mask
from creek.core.compiled import kernel
from creek.core.lazy import remembering
from creek.warehouse.bins import bin_names
from creek.warehouse.coded import (
    PRESENT,
    UNKNOWN,
    CodedTable,
    Codes,
    Variable,
    variables_of,
)
from creek.warehouse.column import Column
from creek.warehouse.counts import count

MAX_STATES = 100
"""The most states of a finding's variable. Rarer values still match, but networks ignore them."""

SAMPLE = 20_000
"""Structures and weights are learned from at most this many cases. All cases are counted."""

_DIAGNOSTIC_SMOOTHING = 20.0
"""The diagnostic network's tables are split by the diagnosis too, so they need a heavier prior."""

_CACHED_FINDINGS = 8192
"""The likelihoods of this many findings are kept, since a batch of queries repeats them."""


@dataclass(eq=False)
class Models:
    """Two networks over the same variables, the last of which is the diagnosis if there is one.

    Only the cases that teach are counted. `snapshot` may be a fold of the cases that are searched.
    Each part is computed on first use.
    """

    snapshot: Snapshot
    _table: CodedTable | None = field(default=None, init=False)
    _similarities: dict[int, Floats] = field(default_factory=dict, init=False)
    _counts: dict[tuple[int, ...], Floats] = field(default_factory=dict, init=False)

    @property
    def table(self) -> CodedTable:
        """The teaching cases, coded as the states of the networks' variables."""
        if self._table is None:
            self._table = self._code_cases()
        return self._table

    @property
    def is_coded(self) -> bool:
        """Whether `table` has been made already, so that reading it costs nothing."""
        return self._table is not None

    def _code_cases(self) -> CodedTable:
        cases = self.snapshot.cases
        columns = {a.id: self._column(a) for a in self._attributes}
        if not cases.teaching.all():
            rows = np.flatnonzero(cases.teaching)
            columns = {key: column.take(rows) for key, column in columns.items()}
        variables = (v for a in self._attributes for v in self._variables(a, columns[a.id]))
        return CodedTable.encode([v for v in variables if v.states], columns)

    def _column(self, attribute: Attribute) -> Column:
        is_diagnosis = attribute.role == "diagnosis"
        return self.snapshot.causes.column if is_diagnosis else self.snapshot.column(attribute)

    def counts(self, variables: tuple[int, ...]) -> Floats:
        """Return the contingency table of the teaching cases over these variables."""
        if variables not in self._counts:
            self._counts[variables] = count(self.table, variables)
        return self._counts[variables]

    def count_on(self, earlier: Models) -> None:
        """Update the counts of `earlier`, whose cases are the first of these, with the new cases.

        Nothing is taken over if they are many, bring a new state, or have set off relearning.
        """
        cases, known, first = self.snapshot.cases, earlier.table, len(earlier.snapshot.cases)
        rows = first + np.flatnonzero(cases.teaching[first:])
        if len(rows) >= MAX_STATES or self.snapshot.learned is not earlier.snapshot.learned:
            return
        columns = {a.id: self._column(a).take(rows) for a in self._attributes}
        states = {variable.name: set(variable.states) for variable in known.variables}
        met = (v for a in self._attributes for v in self._variables(a, columns[a.id]))
        if known.variables and all(set(v.states) <= states.get(v.name, set()) for v in met):
            more = CodedTable.encode(known.variables, columns)
            self._table = replace(known, codes=np.hstack([known.codes, more.codes]))
            for variables, counts in earlier._counts.copy().items():
                self._counts[variables] = counts + count(more, variables)

    @cached_property
    def root(self) -> int | None:
        """The position of the diagnosis, if any case teaches one."""
        diagnosis, variables = self.snapshot.schema.diagnosis, self.table.variables
        taught = diagnosis and variables and variables[-1].column == diagnosis.id
        return len(variables) - 1 if taught else None

    @cached_property
    def diagnoses(self) -> tuple[str, ...]:
        """The diagnoses that the cases teach."""
        return () if self.root is None else self.table.variables[self.root].states

    @cached_property
    def taught(self) -> Codes:
        """For each case, the position in `diagnoses` of the one that it teaches, or `UNKNOWN`."""
        taught = np.full(len(self.snapshot.cases), UNKNOWN, np.int16)
        if self.root is not None:
            taught[self.snapshot.cases.teaching] = self.table.codes[self.root]
        return taught

    @cached_property
    def domain(self) -> Network:
        """The network learned under the expert's prior. It infers findings."""
        return self._network(self.snapshot.learned.domain_parents, SMOOTHING)

    @cached_property
    def diagnostic(self) -> Network:
        """The tree-augmented network rooted in the diagnosis."""
        return self._network(self.snapshot.learned.diagnostic_parents, _DIAGNOSTIC_SMOOTHING)

    @cached_property
    def prior(self) -> Floats:
        """Every state's probability before any finding, as a flat row."""
        prior: Floats = self.domain.infer(np.ones((1, self.domain.offsets[-1])))[0][0]
        return prior

    @cached_property
    def positions(self) -> dict[str, list[int]]:
        """The positions of each attribute's variables, by its id."""
        positions: dict[str, list[int]] = {}
        for position, variable in enumerate(self.table.variables):
            positions.setdefault(variable.column, []).append(position)
        return positions

    def span(self, position: int) -> slice:
        """Return the slice of a flat row that holds a variable's states."""
        return slice(*self.domain.offsets[position : position + 2].tolist())

    def key(self, position: int) -> str:
        """Return a variable's key in `Learned`: the id of its attribute, or of its set member."""
        variable = self.table.variables[position]
        values = self.snapshot.schema[variable.column].values
        return variable.column if variable.member is None else values[variable.member]

    def similarity(self, position: int) -> Floats:
        """Return how much of a match each state of a variable is for each other one.

        It is near 1 for two codes of one thing, and 0 for most pairs. The diagonal is 1.
        """
        if position not in self._similarities:
            variable = self.table.variables[position]
            concepts = self.snapshot.schema[variable.column].values
            states = {concepts.get(label): state for state, label in enumerate(variable.states)}
            matrix = np.eye(len(variable.states))
            for first, second, likeness in self.likenesses.get(variable.column, ()):
                if first in states and second in states:
                    a, b = states[first], states[second]
                    matrix[a, b] = matrix[b, a] = likeness
            self._similarities[position] = matrix
        return self._similarities[position]

    @cached_property
    def likenesses(self) -> Likenesses:
        """The synonyms that were learned; or if none were sought, those of the present cases."""
        if self.snapshot.learned.synonyms is not None:
            return self.snapshot.learned.synonyms
        found: dict[str, list[tuple[str, str, float]]] = {}
        for synonym in self.find_synonyms():
            variable = self.table.variables[synonym.variable]
            concepts = self.snapshot.schema[variable.column].values
            first, second = (concepts[variable.states[s]] for s in (synonym.first, synonym.second))
            found.setdefault(variable.column, []).append((first, second, synonym.likeness))
        return {attribute: tuple(pairs) for attribute, pairs in found.items()}

    def find_synonyms(self) -> list[Synonym]:
        """Search the cases for values of a finding that are codes for one thing."""
        table, schema = self.table, self.snapshot.schema
        if len(table) > SAMPLE:
            table = table.take(np.random.default_rng(0).choice(len(table), SAMPLE, replace=False))
        findings = enumerate(table.variables[: self.root])
        symbols = [position for position, v in findings if schema[v.column].kind == "symbol"]
        return find_synonyms(table, symbols, self.root)

    def evidence(self, stated: FindingBatch) -> Floats:
        """Return each query's findings as virtual evidence: a flat row of likelihoods."""
        said = list(map(self._likelihoods, stated.findings))
        pieces = list(chain.from_iterable(said))
        places = np.array([place for place, _ in pieces], np.int64)
        weights = [np.zeros(0), *(weights for _, weights in pieces)]
        starts = np.cumsum(list(map(len, weights)))
        likelihoods = np.ones((stated.size, self.domain.offsets[-1]))
        queries, chosen = stated.spread(list(map(len, said)))
        _weigh(likelihoods, queries, chosen, places, starts, np.concatenate(weights))
        return likelihoods

    @cached_property
    def _likelihoods(self) -> Callable[[Finding], list[tuple[int, Floats]]]:
        """A memoised map from a finding to its variables' offsets and likelihood vectors."""
        return remembering(self._new_likelihoods, _CACHED_FINDINGS)

    def _new_likelihoods(self, finding: Finding) -> list[tuple[int, Floats]]:
        found = []
        for position, holds in self.states_holding(finding):
            span, sure, weights = self.span(position), finding.certainty, holds.astype(float)
            if sure < 1 and holds.any() and not holds.all():
                # Jeffrey's rule: alone, the finding ends up with just the stated probability.
                before = self.prior[span][holds].sum()
                weights = np.where(holds, sure / before, (1 - sure) / (1 - before))
            found.append((span.start, weights))
        return found

    def states_holding(self, finding: Finding) -> list[tuple[int, Mask]]:
        """Return the variables that a finding bears on, each with the states that it allows."""
        found = []
        for position in self.positions.get(finding.attribute, ()):
            variable = self.table.variables[position]
            holds = np.zeros(len(variable.states), np.bool_)
            if not finding.applicable:
                holds[variable.not_applicable] = variable.not_applicable != UNKNOWN
            elif variable.member is not None:
                # A class says that one of its members is there, but not which.
                alone = finding.negated or finding.value == variable.member
                holds[variable.states.index(PRESENT)] = alone and variable.member in finding.labels
            elif variable.cuts is not None:
                attribute = self.snapshot.schema[finding.attribute]
                named = (closed(*attribute.bounds(label)) for label in finding.labels)
                for bounds in [finding.bounds] if finding.bounds else named:
                    first, last = np.searchsorted(variable.cuts, bounds, side="right")
                    holds[first : last + 1] = True
            else:
                holds[[code for code in map(variable.code, finding.labels) if code >= 0]] = True
            if holds.any():
                found.append((position, holds != finding.negated))
        return found

    @cached_property
    def grounding(self) -> dict[str, Observed]:
        """The variable and the states that stand for each recorded concept, by its id."""
        grounding = {}
        for variable in self.table.variables:
            attribute = self.snapshot.schema[variable.column]
            if variable.member is not None:
                grounding[attribute.values[variable.member]] = Observed(variable.name, (PRESENT,))
                continue
            grounding[attribute.id] = Observed(variable.name)
            for state in variable.states:
                if state in attribute.values:
                    grounding[attribute.values[state]] = Observed(variable.name, (state,))
        return grounding

    @cached_property
    def _attributes(self) -> list[Attribute]:
        schema = self.snapshot.schema
        findings = [a for a in schema.matched if a.kind != "sequence"]
        return findings + ([schema.diagnosis] if schema.diagnosis else [])

    def _variables(self, attribute: Attribute, column: Column) -> list[Variable]:
        """Return an attribute's variables, with the bins and members that were learned."""
        learned, is_finding = self.snapshot.learned, attribute.role != "diagnosis"
        variables = partial(
            variables_of, attribute.name, column, key=attribute.id, not_applicable=is_finding
        )
        if attribute.traits.has_independent_members:
            chosen = set(learned.members.get(attribute.id, ()))
            labels = sorted(attribute.values, key=attribute.values.__getitem__)
            return variables(members=[x for x in labels if attribute.values[x] in chosen])
        if attribute.traits.is_ordered:
            cuts, states = _bins(attribute, learned.cuts.get(attribute.id, ()))
            return variables(cuts=cuts, states=states) if len(column.values) else []
        held = np.flatnonzero(column.frequencies)
        if is_finding and len(held) > MAX_STATES:
            ids = np.array([attribute.values[label] for label in column.values[held]])
            held = held[np.lexsort([ids, -column.frequencies[held]])[:MAX_STATES]]
        return variables(states=sorted(column.values[held]))

    def _network(self, parents: Mapping[str, tuple[str, ...]], smoothing: float) -> Network:
        position = {self.key(v): v for v in range(len(self.table.variables))}
        known = [[position[p] for p in parents.get(key, ()) if p in position] for key in position]
        return fit(self.table, known, smoothing=smoothing, counts=self.counts)


@kernel
def _weigh(
    likelihoods: Floats, queries: Ints, pieces: Ints, places: Ints, starts: Ints, weights: Floats
) -> None:
    """Multiply each likelihood vector into its query's row, unless earlier ones contradict it."""
    for i in range(len(pieces)):
        query, piece, possible = queries[i], pieces[i], False
        shift = places[piece] - starts[piece]
        for at in range(starts[piece], starts[piece + 1]):
            possible |= likelihoods[query, at + shift] * weights[at] > 0
        if possible:
            for at in range(starts[piece], starts[piece + 1]):
                likelihoods[query, at + shift] *= weights[at]


def _bins(attribute: Attribute, cuts: tuple[float, ...]) -> tuple[tuple[float, ...], list[str]]:
    """Return a number's cuts and bin names. The expert's named intervals override `cuts`."""
    if attribute.intervals:
        ends = {end for bounds in attribute.intervals.values() for end in bounds}
        cuts = tuple(sorted(end for end in ends if end is not None))
    states = list(bin_names(attribute.kind, cuts))
    for state, low in enumerate([-np.inf, *cuts]):
        interval = attribute.interval_of(low)
        if interval and interval not in states:
            states[state] = interval
    return cuts, states
