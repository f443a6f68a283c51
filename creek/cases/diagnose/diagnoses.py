"""The diagnoses that an answer chooses among, and how often the cases record each."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import filterfalse

import numpy as np

from creek.cases.diagnose.kin import Kinship
from creek.cases.diagnose.membership import Membership
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.models import Models
from creek.core.arrays import Floats, Ints, Mask
from creek.semnet.net import Net
from creek.warehouse.coded import UNKNOWN, Codes

_JEFFREYS = 0.5
"""The cases added to each diagnosis' count, so that one with no case yet is still possible."""

_DOUBT_CASES = 2.0
_SETTLED_CASES = 300
"""At most, the even prior counts twice as much as the first so many coded cases."""

_LIMITS_PRIOR_CASES = 2.0
"""Within a query's limits, the prior of the whole base counts as this many cases."""


@dataclass(frozen=True, eq=False)
class Diagnoses:
    """Every array over diagnoses is in the order of `labels`.

    A label is all that a case records: perhaps several causes, or a broad one alone. `membership`
    turns the labels' probabilities into the shares of causes and classes.
    """

    snapshot: Snapshot
    net: Net
    models: Models

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The diagnoses that cases teach, then those that only the expert's net speaks of."""
        taught, attribute = self.models.diagnoses, self.snapshot.schema.diagnosis
        values = attribute.values if attribute else {}
        declared = {label for label, concept in values.items() if self._is_declared(concept)}
        untaught = filterfalse(self.snapshot.causes.is_ambiguous, declared - set(taught))
        return *taught, *sorted(untaught)

    def _is_declared(self, concept: str) -> bool:
        """Return whether the background knows a value, or the expert has named or linked it.

        A bare `ATTRIBUTE=value` was made for a cell, and outlasts the case that had it.
        """
        if concept in self.snapshot.background.diagnoses:
            return True
        known = self.net.concepts[concept]
        is_bare = "=" in known.name and not (known.description or known.synonyms)
        return bool(self.net.links(concept)) or (self.snapshot.settings.uses("net") and not is_bare)

    @cached_property
    def concepts(self) -> list[str]:
        """The id of each diagnosis' concept."""
        return list(map(self.snapshot.causes.concept, self.labels))

    @cached_property
    def all_concepts(self) -> list[list[str]]:
        """For each label, its own concept and those of every cause and level that it records."""
        within = ([c for cause in of for c in cause.concepts] for of in self.membership.by_label)
        pairs = zip(self.concepts, within, strict=True)
        return [list(dict.fromkeys([own, *others])) for own, others in pairs]

    @cached_property
    def membership(self) -> Membership:
        """The causes and classes in each label, by the net that is in use."""
        causes = self.snapshot.causes
        in_use = causes if causes.net is self.net else replace(causes, net=self.net)
        return Membership(self.labels, in_use)

    @cached_property
    def kinship(self) -> Kinship | None:
        """Which labels borrow evidence from each other; `None` if none has any kin."""
        kinship = Kinship(self.membership, self._taught_cases)
        return kinship if kinship.families else None

    @cached_property
    def _taught_cases(self) -> Floats:
        taught = self.models.taught
        return np.bincount(taught[taught != UNKNOWN], minlength=len(self)).astype(float)

    @cached_property
    def prior(self) -> Floats:
        """Each diagnosis' share of the cases that teach.

        While a backlog is being coded, those are no fair sample. The more cases are uncoded and
        the more diagnoses are still unused, the nearer the prior is to even.
        """
        counts = self._taught_cases
        if not len(counts):
            return counts + _JEFFREYS
        taught = counts.sum()
        uncoded = 1 - taught / max(len(self.models.snapshot.cases), 1)
        doubt = uncoded * np.mean(counts == 0) * min(taught, _SETTLED_CASES)
        smoothed = counts + _JEFFREYS + _DOUBT_CASES * doubt / len(counts)
        return smoothed / smoothed.sum()

    def prior_within(self, limits: Mask) -> Floats:
        """Return each diagnosis' share of the cases that a query's limits let through."""
        taught = self.of_cases[limits]
        counts = np.bincount(taught[taught != UNKNOWN], minlength=len(self))
        return (counts + _LIMITS_PRIOR_CASES * self.prior) / (counts.sum() + _LIMITS_PRIOR_CASES)

    @cached_property
    def of_cases(self) -> Codes:
        """For each case, the position in `labels` of its confirmed diagnosis, or `UNKNOWN`."""
        snapshot = self.snapshot
        if snapshot.schema.diagnosis is None:
            return np.full(len(snapshot.cases), UNKNOWN, np.int16)
        column = snapshot.causes.column
        position = {label: i for i, label in enumerate(self.labels)}
        codes = np.array([position.get(label, UNKNOWN) for label in column.values], np.int16)
        return np.where(snapshot.cases.teaching, column.by_row(codes, UNKNOWN, UNKNOWN), UNKNOWN)

    @cached_property
    def diagnosed(self) -> Mask | None:
        """The cases that have a confirmed diagnosis; `None` if all do."""
        diagnosed = self.of_cases != UNKNOWN
        return None if diagnosed.all() else diagnosed

    def having(self, cause: str) -> Mask:
        """Return which cases are confirmed to have a cause, alone or with others."""
        return np.append(False, self.membership.holding(cause))[self.of_cases - UNKNOWN]

    def tally(self, size: int, queries: Ints, rows: Ints, weights: Floats | None = None) -> Floats:
        """Count these cases by query and diagnosis. A case with no diagnosis is passed over."""
        width = len(self) + 1
        cells = queries * width + (self.of_cases[rows] - UNKNOWN)
        return np.bincount(cells, weights, size * width).reshape(size, width)[:, 1:].astype(float)
