"""The network that came with a domain, as a Dirichlet prior that the local cases update."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from creek.bn_bridge.network import Network
from creek.bn_bridge.parameters import fit
from creek.cases.model.attributes import Attribute
from creek.cases.model.background import BackgroundVariable
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.models import Models
from creek.core.arrays import Floats, Ints
from creek.warehouse.bins import bin_names
from creek.warehouse.coded import ABSENT, PRESENT, UNKNOWN, CodedTable, Variable
from creek.warehouse.column import NOT_APPLICABLE

WORTH = 200
"""However many its cases, a background is worth at most this many local ones, as sites differ."""

_SMOOTHING = 5.0
"""How many cases the table with one parent fewer is worth. It stands in for withheld counts."""


class _Shared(NamedTuple):
    """A stored variable that this base has too, and the local state of each stored one."""

    stored: BackgroundVariable
    variable: Variable
    states: Ints


@dataclass(eq=False)
class BackgroundModels(Models):
    """One network over the background's variables, counted on its cases and the local ones.

    It has the diagnoses of both bases. A variable that this base lacks is left out.
    """

    @classmethod
    def of(cls, snapshot: Snapshot) -> BackgroundModels | None:
        """Return the models, if the snapshot's background has a network for its diagnosis."""
        models = cls(snapshot)
        has_diagnosis = len(snapshot.background.variables) - 1 in models._shared
        return models if has_diagnosis and len(models._shared) > 1 else None

    @cached_property
    def share(self) -> float:
        """The background's share of all the evidence, which falls as local cases come."""
        worth = min(self.snapshot.background.cases, WORTH)
        return worth / (worth + np.count_nonzero(self.table.codes[-1] != UNKNOWN))

    @cached_property
    def domain(self) -> Network:
        """The background's structure, with the tables' posterior means."""
        position = {stored: at for at, stored in enumerate(self._shared)}
        parents = [
            [position[parent] for parent in shared.stored.parents if parent in position]
            for shared in self._shared.values()
        ]
        return fit(self.table, parents, smoothing=_SMOOTHING, counts=self._pooled_counts)

    def _pooled_counts(self, family: tuple[int, ...]) -> Floats:
        """Return the local counts of some parents and a child, plus the background's."""
        # Local cases are weighed up, and not the background's down, so smoothing stays as it is.
        counts = self.counts(family) * max(self.snapshot.background.cases / WORTH, 1)
        shared = list(self._shared.values())
        if cells := shared[family[-1]].stored.counts[len(family) - 1]:
            *stored, cases = np.transpose(cells)
            states = np.array([shared[v].states[s] for v, s in zip(family, stored, strict=True)])
            known = (states != UNKNOWN).all(axis=0)
            np.add.at(counts, tuple(states[:, known]), cases[known])
        return counts

    def _code_cases(self) -> CodedTable:
        variables, cases = (
            [shared.variable for shared in self._shared.values()],
            self.snapshot.cases,
        )
        rows = np.flatnonzero(cases.teaching)
        columns = {v.column: cases.columns[v.column].take(rows) for v in variables}
        return CodedTable.encode(variables, columns)

    @cached_property
    def _shared(self) -> dict[int, _Shared]:
        """The variables that still mean here what they meant there, by their stored positions."""
        schema, variables, shared = self.snapshot.schema, self.snapshot.background.variables, {}
        for position, stored in enumerate(variables):
            attribute = schema.attributes.get(stored.attribute)
            if attribute is None or (attribute.kind, attribute.unit) != (stored.kind, stored.unit):
                continue
            is_last = position == len(variables) - 1
            has_role = attribute is schema.diagnosis if is_last else attribute.is_matched
            if has_role and (found := self._as_local(stored, attribute, position)):
                shared[position] = found
        return shared

    def _as_local(
        self, stored: BackgroundVariable, attribute: Attribute, position: int
    ) -> _Shared | None:
        # A merge may have made two stored variables one. The evidence must then count once.
        earlier = self.snapshot.background.variables[:position]
        if any((v.attribute, v.member) == (stored.attribute, stored.member) for v in earlier):
            return None
        labels = {concept: label for label, concept in attribute.values.items()}
        if stored.member is not None and stored.member not in labels:
            return None
        if stored.member is not None or stored.cuts is not None:
            named = (
                [ABSENT, PRESENT] if stored.cuts is None else bin_names(stored.kind, stored.cuts)
            )
            states, codes = list(named), list(range(len(named)))
        else:
            theirs = [labels.get(concept) for concept in stored.values]
            states = sorted({*self._local_states(attribute), *filter(None, theirs)})
            codes = [states.index(label) if label else UNKNOWN for label in theirs]
        if not states:
            return None
        if attribute.role != "diagnosis":
            codes.append(len(states))
            states.append(str(NOT_APPLICABLE))
        member = labels.get(stored.member or "")
        variable = Variable(str(position), tuple(states), attribute.id, stored.cuts, member)
        return _Shared(stored, variable, np.array(codes))

    def _local_states(self, attribute: Attribute) -> list[str]:
        """Return the values of a symbol that the local networks would have."""
        column = self.snapshot.column(attribute).take(np.flatnonzero(self.snapshot.cases.teaching))
        variables = self._variables(attribute, column)
        return [state for v in variables for state in v.states if state in attribute.values]
