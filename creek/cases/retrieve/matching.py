"""The exact match of chosen cases on the stated findings."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from creek.arrays import Floats, Ints, Mask
from creek.cases.retrieve.closeness import Peak, one_closeness
from creek.cases.retrieve.matrix import Matrix
from creek.cases.retrieve.terms import Terms
from creek.compiled import kernel
from creek.lazy import cached_property
from creek.warehouse.column import UNKNOWN_CODE

_NONE = -1


class Pairs(NamedTuple):
    """Queries, each with a case: its match from 0 to 1, and whether it has every finding."""

    queries: Ints
    rows: Ints
    stated: Floats
    complete: Mask

    def take(self, which: NDArray[Any]) -> Pairs:
        """These pairs alone."""
        return Pairs(*(values[which] for values in self))


class _Probes(NamedTuple):
    """The probes of term `t` lie at `starts[t]:starts[t + 1]`, its own one first if it has one."""

    starts: Ints
    has_own: Mask
    places: Ints
    """Each probe's line; its line in `relevance`; where its table or ranks start; and for a
    `Peak`, its first and last code."""
    slopes: Floats
    """The low, the high and the height of a `Peak`."""
    tables: Floats
    relevance: Floats


@dataclass(frozen=True, eq=False)
class Matcher:
    """Matches cases on the terms of some queries."""

    matrix: Matrix
    terms: Terms

    def pairs(self, queries: Ints, rows: Ints) -> Pairs:
        """These cases against these queries. It is quickest with a query's cases together."""
        stated, complete = self._sums(self.terms, queries, rows)
        complete &= self.terms.counts[queries] > 0
        # A relevance factor takes nothing from a case that has every finding.
        stated[complete] = 1
        return Pairs(queries, rows, stated, complete)

    def everywhere(self, query: int, entries: Ints | None = None) -> tuple[Floats, Mask]:
        """Every case's sum over a query's terms, or over some, and whether it has them all."""
        terms = self.terms if entries is None else self.terms.only(entries)
        rows = np.arange(self.matrix.codes.shape[1])
        return self._sums(terms, np.full(len(rows), query), rows)

    def _sums(self, terms: Terms, queries: Ints, rows: Ints) -> tuple[Floats, Mask]:
        sums, complete = np.zeros(len(rows)), np.ones(len(rows), np.bool_)
        entries, matrix = (terms.starts, terms.picks, terms.weights), self.matrix
        _add(*self._probes, matrix.codes, matrix.ranks, *entries, queries, rows, sums, complete)
        return sums, complete

    @cached_property
    def _probes(self) -> _Probes:
        starts, places, slopes, tables, used = [0], [], [], [np.zeros(0)], 0
        factors: dict[int, tuple[int, Floats]] = {}
        for term in self.terms.distinct:
            for probe in (term.own, *term.others) if term.own else term.others:
                line, table, factor = self.matrix.line(probe.attribute), probe.table, _NONE
                if probe.relevance is not None:
                    new = len(factors), probe.relevance
                    factor, _ = factors.setdefault(id(probe.relevance), new)
                if isinstance(table, Peak):
                    places.append((line, factor, self.matrix.rank_starts[line], *table[:2]))
                    slopes.append(table[2:5])
                else:
                    places.append((line, factor, used, _NONE, _NONE))
                    slopes.append((0, 0, 0))
                    tables.append(table)
                    used += len(table)
            starts.append(len(places))
        return _Probes(
            np.array(starts),
            np.array([term.own is not None for term in self.terms.distinct], np.bool_),
            np.array(places, np.int64, ndmin=2),
            np.array(slopes, float, ndmin=2),
            np.concatenate(tables),
            np.array([relevance for _, relevance in factors.values()], ndmin=2),
        )


@kernel
def _add(
    probe_starts: Ints,
    has_own: Mask,
    places: Ints,
    slopes: Floats,
    tables: Floats,
    relevance: Floats,
    codes: NDArray[Any],
    ranks: Floats,
    starts: Ints,
    picks: Ints,
    weights: Floats,
    queries: Ints,
    rows: Ints,
    sums: Floats,
    complete: Mask,
) -> None:
    """A run of one query's cases at a time, and in it one probe at a time."""
    run, at = 512, np.uint64  # An unsigned index spares the check for counting from the end.
    best, holds, silent = np.empty(run), np.empty(run, np.bool_), np.empty(run, np.bool_)
    start = 0
    while start < len(rows):
        query, size = queries[start], 1
        while size < run and start + size < len(rows) and queries[start + size] == query:
            size += 1
        for entry in range(starts[query], starts[query + 1]):
            term, weight = picks[entry], weights[entry]
            probe = probe_starts[term]
            if (
                probe_starts[term + 1] == probe + 1
                and places[probe, 1] == places[probe, 3] == _NONE
            ):
                # One table and nothing else is the commonest term by far.
                line, table = at(places[probe, 0]), places[probe, 2]
                for i in range(at(start), at(start + size)):
                    match = tables[at(table + codes[line, at(rows[i])])]
                    sums[i] += weight * match
                    complete[i] &= match == 1
                continue
            for i in range(size):
                best[i], holds[i], silent[i] = 0, False, True
            for probe in range(probe_starts[term], probe_starts[term + 1]):
                line, factor, table = at(places[probe, 0]), places[probe, 1], places[probe, 2]
                first, last = places[probe, 3], places[probe, 4]
                low, high, height = slopes[probe, 0], slopes[probe, 1], slopes[probe, 2]
                own = has_own[term] and probe == probe_starts[term]
                for i in range(size):
                    row = at(rows[at(start + i)])
                    code = codes[line, row]
                    if first == _NONE:
                        match = tables[at(table + code)]
                    else:
                        near = one_closeness(ranks[at(table + code)], low, high, height)
                        match = max(near, 1.0 * ((first <= code) & (code <= last)))
                    holds[i] |= match == 1
                    if factor != _NONE:
                        match *= relevance[at(factor), row]
                    best[i] = max(best[i], match * silent[i])
                    if own:
                        silent[i] = code == UNKNOWN_CODE
            for i in range(size):
                sums[at(start + i)] += weight * best[i]
                complete[at(start + i)] &= holds[i]
        start += size
