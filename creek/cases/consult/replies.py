"""The likely replies to a question, with chances that agree with the cases like the query."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from creek.cases.consult.predictive_model import PredictiveModel
from creek.cases.query.findings import Finding, finding_of
from creek.cases.retrieve.top_k import top_k
from creek.core.arrays import Floats, Ints
from creek.warehouse.coded import UNKNOWN
from creek.warehouse.column import FIRST_CODE

_MOST_REPLIES = 4

_RARE_REPLY = 0.03
"""A reply with a smaller chance is offered only if it is the likeliest."""

_NEAREST = 30
"""So many best matches speak for a query that few cases fit in full."""

_NETWORK_CASES = 10
"""Against the nearest cases, the network's forecast counts as this many cases."""

_ESTIMATE_CASES = 3
"""Against the cases that fit the whole query, all else counts as this many."""

Outcome = int | str
"""A state's place in a flat row, or a value that is too rare for the networks to have a state."""


@dataclass(frozen=True, eq=False)
class ReplyChances:
    """Refines the network's forecast by the nearest cases, and that by the cases that fit."""

    model: PredictiveModel
    forecast: Floats
    """Each state's chance by the network, as a flat row."""

    def likely(self, position: int) -> list[tuple[Finding, float]]:
        """Return the likely replies about one variable with their chances, the likeliest first."""
        chances = self._by_network(position)
        if self.model.is_recorded(position):
            for rows, prior_cases in self._witnesses:
                counts = self._counts(position, rows)
                total = counts.total() + prior_cases
                chances = {
                    outcome: (counts[outcome] + prior_cases * chances.get(outcome, 0)) / total
                    for outcome in [*chances, *counts]
                }
        first, *others = sorted(chances, key=lambda outcome: -chances[outcome])[:_MOST_REPLIES]
        offered = [first, *(outcome for outcome in others if chances[outcome] >= _RARE_REPLY)]
        return [(self._finding(position, outcome), chances[outcome]) for outcome in offered]

    def _by_network(self, position: int) -> dict[Outcome, float]:
        """Return the network's forecast, less the share of the values too rare for a state."""
        model = self.model
        places = np.arange(*model.offsets[position : position + 2])
        chances = self.forecast[places]
        if model.is_recorded(position) and model.attribute(position).kind == "symbol":
            column = model.scoring.retriever.models.snapshot.column(model.attribute(position))
            common = model.variables[position].value_codes(column) != UNKNOWN
            rare_odds = column.frequencies[~common].sum() / column.frequencies[common].sum()
            chances = chances / (1 + rare_odds * chances[model.applies[places]].sum())
        return dict(zip(places.tolist(), chances.tolist(), strict=True))

    def _counts(self, position: int, rows: Ints) -> Counter[Outcome]:
        """Count what these cases record for a variable."""
        model, variable = self.model, self.model.variables[position]
        column = model.scoring.snapshot.column(model.attribute(position))
        by_code = np.bincount(column.codes[rows], minlength=len(column.values) + FIRST_CODE)
        states = np.append([UNKNOWN, variable.not_applicable], variable.value_codes(column))
        counts: Counter[Outcome] = Counter()
        for code in np.flatnonzero(by_code).tolist():
            if states[code] != UNKNOWN:
                counts[int(model.offsets[position] + states[code])] += by_code.item(code)
            elif code >= FIRST_CODE and column.kind == "symbol":
                counts[column.values[code - FIRST_CODE]] += by_code.item(code)
        return counts

    def _finding(self, position: int, outcome: Outcome) -> Finding:
        if isinstance(outcome, int):
            return self.model.finding(outcome)
        return finding_of(self.model.scoring.snapshot, self.model.attribute(position), outcome)

    @cached_property
    def _witnesses(self) -> list[tuple[Ints, int]]:
        """The rows to count at each step, with the cases that the estimate so far counts as."""
        scoring = self.model.scoring
        search, teaching = scoring.search, scoring.snapshot.cases.teaching
        steps = [(scoring.fitting[teaching[scoring.fitting]], _ESTIMATE_CASES)]
        if scoring.can_match:
            match = search.words if search.evidence.words else search.evidence.findings
            nearest = top_k(match, _NEAREST, search.evidence.allowed(teaching))
            steps.insert(0, (nearest.rows[nearest.scores > 0], _NETWORK_CASES))
        return steps
