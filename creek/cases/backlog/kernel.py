"""How alike two stored cases are, as a kernel that needs no diagnosis to be learned from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.retrieve.index import CaseIndex
from creek.core.arrays import Floats, Ints
from creek.core.lazy import cached_property
from creek.warehouse.column import FIRST_CODE

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_FINDINGS_BESIDE_WORDS = 0.1
"""Words describe the failure, while the findings beside them are often only its setting."""

_QUANTILES = (0.2, 0.4, 0.6, 0.8)
"""Two numbers or dates are alike if they lie in the same fifth of the cases."""


@dataclass(frozen=True, eq=False)
class CaseKernel:
    """A weighted sum of the narratives' kernel and the cosine of the findings, from 0 to 1."""

    index: CaseIndex

    @property
    def has_words(self) -> bool:
        """Whether the cases have narratives, and reasoning reads them."""
        snapshot = self.index.snapshot
        return bool(snapshot.schema.texts) and snapshot.settings.uses("text")

    def between(self, rows: Ints, others: Ints) -> Floats:
        """Return the kernel of each of these cases with each of the others."""
        by_findings = (self._findings[rows] @ self._findings[others].T).toarray()
        if not self.has_words:
            return by_findings
        space = self.index.text_space
        by_words = space.rows(rows).similarities(space.rows(others))
        share = _FINDINGS_BESIDE_WORDS if self.index.snapshot.schema.matched else 0
        return share * by_findings + (1 - share) * by_words

    def with_all(self, rows: Ints) -> Floats:
        """Return by case the kernel with every stored one: on words, or else on findings."""
        if self.has_words:
            return self.index.text_space.similarities(self.index.text_space.rows(rows))
        return (self._findings[rows] @ self._findings.T).toarray()

    def without_copies(self, rows: Ints) -> tuple[Ints, Ints]:
        """Return the first of the rows that say each thing, in their order, and how many say it."""
        _, firsts, counts = np.unique(self.copy_keys[rows], return_index=True, return_counts=True)
        order = np.argsort(firsts)
        return rows[firsts[order]], counts[order]

    @cached_property
    def copy_keys(self) -> Ints:
        """A number for each case, which it shares with those that say just the same."""
        snapshot = self.index.snapshot
        if self.has_words:
            return self.index.text_space.distinct[1]
        codes = [snapshot.column(attribute).codes for attribute in snapshot.schema.matched]
        by_case = np.column_stack([np.zeros(len(snapshot.cases), np.uint8), *codes])
        return np.unique(by_case, axis=0, return_inverse=True)[1]

    @cached_property
    def _findings(self) -> csr_array:
        """Each case's findings as a unit vector, in which a rare one weighs more."""
        from scipy.sparse import csr_array, hstack

        snapshot = self.index.snapshot
        nothing = csr_array((len(snapshot.cases), 0))
        held = hstack([nothing, *map(self._indicators, snapshot.schema.matched)], format="csr")
        held.data *= np.log((len(snapshot.cases) + 1) / held.sum(axis=0)[held.indices])
        held.data /= np.sqrt(held.multiply(held).sum(axis=1)).repeat(np.diff(held.indptr))
        return held

    def _indicators(self, attribute: Attribute) -> csr_array:
        """Return by case a 1 for its value, for each member of its set, or for its quantile."""
        from scipy.sparse import csr_array

        column = self.index.snapshot.column(attribute)
        starts, states = np.arange(len(column.values) + 1), np.arange(len(column.values))
        if attribute.traits.has_independent_members:
            starts, states = column.members.starts, column.members.indices
        elif attribute.traits.is_ordered and len(column.values):
            cuts = np.quantile(column.numbers.repeat(column.frequencies), _QUANTILES)
            states = cuts.searchsorted(column.numbers)
        # The codes for unknown and not applicable come first, and have no state.
        starts = np.append(np.zeros(FIRST_CODE, int), starts)
        shape = len(starts) - 1, states.max(initial=0) + 1
        return csr_array((np.ones(len(states)), states, starts), shape)[column.codes]
