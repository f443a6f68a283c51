"""The diagnosis signal: a case counts the more for having a diagnosis that is likely here."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from creek.cases.diagnose.diagnoses import Diagnoses
from creek.cases.networks.rules import Fired
from creek.cases.retrieve.signals.base import Bounds, Part, Tabulated, as_bounds
from creek.core.arrays import Floats, Ints
from creek.core.compiled import kernel
from creek.core.lazy import cached_property
from creek.warehouse.coded import UNKNOWN, Codes

_OPEN_GATE = 0.5
"""A case that matches the words this well, against the best case, has its diagnosis count fully."""


@dataclass(frozen=True, eq=False)
class DiagnosisSignal:
    """The mean share of the case's causes, over that of the likeliest cause."""

    diagnoses: Diagnoses
    probabilities: Floats
    """By query and diagnosis."""
    fired: Sequence[Sequence[Fired]]

    def score(self, queries: Ints, rows: Ints) -> Floats:
        return self._by_diagnosis[queries, self.diagnoses.of_cases[rows] - UNKNOWN]

    def upper_bound(self) -> Bounds:
        return _by_case(as_bounds(self._by_diagnosis), self.diagnoses.of_cases)

    def explain(self, row: int, weight: float) -> Iterator[Part]:
        attribute = self.diagnoses.snapshot.schema.diagnosis
        diagnosis = self.diagnoses.of_cases.item(row)
        if attribute and diagnosis != UNKNOWN:
            label = self.diagnoses.labels[diagnosis]
            share = self._mean_shares.item(0, diagnosis)
            reason = f"{label} is {share:.0%} likely"
            if len(self.diagnoses.membership.by_label[diagnosis]) > 1:
                reason = f"its causes are {share:.0%} likely on average"
            reason += by_rule(self.fired[0], attribute.name, label)
            contribution = weight * self._by_diagnosis.item(0, diagnosis - UNKNOWN)
            yield Part(attribute.name, contribution, "diagnosis", reason, stored=label)

    @cached_property
    def expected(self) -> Floats:
        """By query, the mean score of a case whose diagnosis is drawn by the probabilities."""
        return (self.probabilities * self._by_diagnosis[:, 1:]).sum(axis=1)

    @cached_property
    def _shares(self) -> Floats:
        return self.diagnoses.membership.shares(self.probabilities)

    @cached_property
    def _mean_shares(self) -> Floats:
        return self.diagnoses.membership.mean_shares(self._shares)

    @cached_property
    def _by_diagnosis(self) -> Floats:
        """By query, a score of 0 for a case with no diagnosis, and then each diagnosis' score."""
        relative = np.minimum(self._mean_shares / self._shares.max(axis=1, keepdims=True), 1)
        return np.hstack([np.zeros((len(relative), 1)), relative])


@dataclass(frozen=True, eq=False)
class GatedDiagnosisSignal:
    """The same beside words, where it counts only as far as the case matches them.

    So a likely diagnosis never brings in a case about something else. A case with no diagnosis
    gets the mean over the query's diagnoses, and is not pushed out by those that have one.
    """

    ungated: DiagnosisSignal
    words: Tabulated

    def score(self, queries: Ints, rows: Ints) -> Floats:
        undiagnosed = self.ungated.diagnoses.of_cases[rows] == UNKNOWN
        expected = self.ungated.expected[queries]
        likely = np.where(undiagnosed, expected, self.ungated.score(queries, rows))
        return self._gates[queries, rows] * likely

    def upper_bound(self) -> Bounds:
        return as_bounds(self._gates)

    def explain(self, row: int, weight: float) -> Iterator[Part]:
        attribute = self.ungated.diagnoses.snapshot.schema.diagnosis
        gated = weight * self._gates.item(0, row)
        if self.ungated.diagnoses.of_cases[row] != UNKNOWN:
            yield from self.ungated.explain(row, gated)
        elif attribute and gated:
            reason = "not recorded; its words suggest a likely one"
            yield Part(attribute.name, gated * self.ungated.expected.item(0), "diagnosis", reason)

    @cached_property
    def _gates(self) -> Floats:
        best = self.words.scores.max(axis=1, keepdims=True, initial=0)
        return np.minimum(self.words.scores / _OPEN_GATE, best)


def by_rule(fired: Sequence[Fired], attribute: str, value: str | None) -> str:
    """Return the end of a reason, which cites the best rule that concludes a value if any does."""
    rules = (rule for rule in fired if (rule.attribute, rule.value) == (attribute, value))
    return next((f"; by the rule: {rule}" for rule in rules), "")


@kernel
def _by_case(by_diagnosis: Bounds, of_cases: Codes) -> Bounds:
    bounds = np.empty((len(by_diagnosis), len(of_cases)), np.uint16)
    for query in range(len(bounds)):
        table, line = by_diagnosis[query], bounds[query]
        for row in range(len(line)):
            line[row] = table[np.uint64(of_cases[row] - UNKNOWN)]
    return bounds
