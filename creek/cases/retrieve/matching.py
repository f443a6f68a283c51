"""The match of cases with the findings: the weighted mean of their terms, compiled."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from creek.cases.retrieve.numeric_similarity import Peak, compiled_closeness
from creek.cases.retrieve.signals.base import ONE, Bounds
from creek.cases.retrieve.terms import Terms
from creek.cases.retrieve.top_k import cases_reaching
from creek.cases.retrieve.upper_bounds import CodeMatrix, tent_bounds
from creek.core.arrays import Floats, Ints, Mask
from creek.core.compiled import kernel
from creek.core.lazy import cached_property
from creek.warehouse.column import UNKNOWN_CODE

_NONE = -1

_RUN = 512
"""So many cases are matched at a time, so that their partial results stay in the first cache."""

_LINE, _RELEVANCE, _TABLE, _FIRST_CODE, _LAST_CODE = range(5)
"""The columns of `_Packed.lookups`."""


class _Packed(NamedTuple):
    """Terms as arrays. Term `t` has the look-ups `starts[t]:starts[t + 1]`, any own one first."""

    starts: Ints
    has_own: Mask
    lookups: Ints
    """Each look-up's line of the matrix; its line of `relevances`; where its table starts in
    `tables`, or for a `Peak` in the matrix's positions; and a `Peak`'s first and last code."""
    peaks: Floats
    """For each look-up that is a `Peak`, its low and its high position."""
    tables: Floats
    relevances: Floats


@dataclass(frozen=True, eq=False)
class Matcher:
    """Scores and bounds the match of cases with the terms of a batch of queries."""

    matrix: CodeMatrix
    terms: Terms

    def match(self, queries: Ints, rows: Ints) -> tuple[Floats, Mask]:
        """Return each case's match from 0 to 1, and whether it has every finding.

        It is quickest with a query's cases together.
        """
        matches, complete = self._sums(self.terms, queries, rows)
        complete &= self.terms.counts[queries] > 0
        # A relevance factor takes nothing from a case that has every finding.
        matches[complete] = 1
        return matches, complete

    def score(self, queries: Ints, rows: Ints) -> Floats:
        """Return the matches alone."""
        return self.match(queries, rows)[0]

    def upper_bound(self) -> Bounds:
        """Return a bound on each case's match, by query."""
        return self._bounds

    def is_complete(self, row: int) -> bool:
        """Tell whether a case has every finding of the first query."""
        return bool(self.match(np.zeros(1, np.int64), np.array([row]))[1][0])

    def full_matches(self) -> tuple[Ints, Ints]:
        """Return the queries and rows of all the cases that have every finding of their query."""
        queries, rows = cases_reaching(self._bounds, np.full(len(self._bounds), ONE, np.uint16))
        _, complete = self.match(queries, rows)
        return queries[complete], rows[complete]

    @cached_property
    def _bounds(self) -> Bounds:
        """Terms that are no tents, such as sets and those with paths, are matched exactly."""
        terms = self.terms
        bounds, tented = tent_bounds(self.matrix, terms)
        for query in set(terms.queries[~tented].tolist()):
            others = terms.only(np.flatnonzero(~tented & (terms.queries == query)))
            rows = np.arange(bounds.shape[1])
            sums, complete = self._sums(others, np.full(len(rows), query), rows)
            sums[complete] = others.weights.sum()
            bounds[query] += np.ceil(sums * ONE).astype(np.uint16)
        return bounds

    def _sums(self, terms: Terms, queries: Ints, rows: Ints) -> tuple[Floats, Mask]:
        sums, complete = np.zeros(len(rows)), np.ones(len(rows), np.bool_)
        codes, positions = self.matrix.codes, self.matrix.positions
        entries = terms.starts, terms.picks, terms.weights
        _add_terms(*self._packed, codes, positions, *entries, queries, rows, sums, complete)
        return sums, complete

    @cached_property
    def _packed(self) -> _Packed:
        starts, lookups, peaks, tables, used = [0], [], [], [np.zeros(0)], 0
        relevances: dict[int, tuple[int, Floats]] = {}
        for term in self.terms.distinct:
            for lookup in (term.own, *term.others) if term.own else term.others:
                line, table, relevance = self.matrix.line(lookup.attribute), lookup.table, _NONE
                if lookup.relevance is not None:
                    new = len(relevances), lookup.relevance
                    relevance, _ = relevances.setdefault(id(lookup.relevance), new)
                if isinstance(table, Peak):
                    start = self.matrix.position_starts[line]
                    lookups.append((line, relevance, start, table.first, table.last))
                    peaks.append((table.low, table.high))
                else:
                    lookups.append((line, relevance, used, _NONE, _NONE))
                    peaks.append((0, 0))
                    tables.append(table)
                    used += len(table)
            starts.append(len(lookups))
        return _Packed(
            np.array(starts),
            np.array([term.own is not None for term in self.terms.distinct], np.bool_),
            np.array(lookups, np.int64, ndmin=2),
            np.array(peaks, float, ndmin=2),
            np.concatenate(tables),
            np.array([factors for _, factors in relevances.values()], ndmin=2),
        )


@kernel
def _add_terms(
    lookup_starts: Ints,
    has_own: Mask,
    lookups: Ints,
    peaks: Floats,
    tables: Floats,
    relevances: Floats,
    codes: NDArray[Any],
    positions: Floats,
    starts: Ints,
    picks: Ints,
    weights: Floats,
    queries: Ints,
    rows: Ints,
    sums: Floats,
    complete: Mask,
) -> None:
    """Match a run of one query's cases at a time, and within it one look-up at a time."""
    at = np.uint64  # An unsigned index spares the check for counting from the end.
    best, holds, unrecorded = np.empty(_RUN), np.empty(_RUN, np.bool_), np.empty(_RUN, np.bool_)
    start = 0
    while start < len(rows):
        query, size = queries[start], 1
        while size < _RUN and start + size < len(rows) and queries[start + size] == query:
            size += 1
        for entry in range(starts[query], starts[query + 1]):
            term, weight = picks[entry], weights[entry]
            own, end = lookup_starts[term], lookup_starts[term + 1]
            if (
                end == own + 1
                and lookups[own, _RELEVANCE] == _NONE
                and lookups[own, _FIRST_CODE] == _NONE
            ):
                # One table and nothing else is the commonest term by far.
                line, table = at(lookups[own, _LINE]), lookups[own, _TABLE]
                for i in range(at(start), at(start + size)):
                    match = tables[at(table + codes[line, at(rows[i])])]
                    sums[i] += weight * match
                    complete[i] &= match == 1
                continue
            for i in range(size):
                best[i], holds[i], unrecorded[i] = 0, False, True
            for lookup in range(own, end):
                line, table = at(lookups[lookup, _LINE]), lookups[lookup, _TABLE]
                first, last = lookups[lookup, _FIRST_CODE], lookups[lookup, _LAST_CODE]
                relevance, low, high = (
                    lookups[lookup, _RELEVANCE],
                    peaks[lookup, 0],
                    peaks[lookup, 1],
                )
                is_own = has_own[term] and lookup == own
                for i in range(size):
                    row = at(rows[at(start + i)])
                    code = codes[line, row]
                    if first == _NONE:
                        match = tables[at(table + code)]
                    else:
                        near = compiled_closeness(positions[at(table + code)], low, high)
                        match = max(near, 1.0 * ((first <= code) & (code <= last)))
                    holds[i] |= match == 1
                    if relevance != _NONE:
                        match *= relevances[at(relevance), row]
                    best[i] = max(best[i], match * unrecorded[i])
                    if is_own:
                        unrecorded[i] = code == UNKNOWN_CODE
            for i in range(size):
                sums[at(start + i)] += weight * best[i]
                complete[at(start + i)] &= holds[i]
        start += size
