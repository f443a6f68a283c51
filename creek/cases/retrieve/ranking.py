"""A case's whole score, and each query's best cases by it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from creek.arrays import Floats, Ints, Mask
from creek.cases.retrieve.focus import floors, leading
from creek.cases.retrieve.matching import Pairs
from creek.cases.retrieve.search import Search
from creek.cases.retrieve.weights import Shares, shares_of
from creek.cases.snapshot import Snapshot
from creek.lazy import cached_property

ACTIVATED = 100
"""At the level `activate`, how many cases the network hands to the net."""

_STATED, _RECOGNISED, _TEXT, _DIAGNOSIS, _INFERRED = range(len(Shares._fields))


class Ranking(NamedTuple):
    """The best cases' rows and scores, and how many cases in all tie with the first."""

    rows: Ints
    scores: Floats
    tied: int
    stated: Floats
    """Their match on the stated findings."""
    complete: Mask


@dataclass(frozen=True, eq=False)
class Ranker:
    """Scores and ranks the cases for each query of a search."""

    search: Search

    @cached_property
    def shares(self) -> Floats:
        """By query, partial or full match, and part of `Shares`: the most that it can be."""
        search, settings = self.search, self.search.snapshot.settings
        by_diagnosis = settings.level in ("medium", "high") and settings.uses("diagnosis")
        present = np.zeros((len(search), len(Shares._fields)), np.bool_)
        present[:, _STATED] = terms = search.by_findings.terms.counts
        present[:, _RECOGNISED] = search.by_recognised.terms.counts if search.recognised else 0
        present[list(search.texts), _TEXT] = True
        present[:, _DIAGNOSIS] = by_diagnosis and len(search.retriever.diagnoser.labels) > 1
        present[:, _INFERRED] = settings.uses("inference") and self.expected.any(axis=1)
        # A value never seen matches no case, so it lowers every score alike.
        known = terms + (present[:, _RECOGNISED] | present[:, _TEXT])
        most = np.where(search.unseen > 0, known / np.maximum(known + search.unseen, 1), 1)
        kinds = list(zip(map(tuple, present.tolist()), most.tolist(), strict=True))
        places = {kind: place for place, kind in enumerate(dict.fromkeys(kinds))}
        shares = np.array([shares_of(Shares(*parts), most) for parts, most in places], float)
        return shares[[places[kind] for kind in kinds]]

    @cached_property
    def diagnosis_match(self) -> Floats:
        """Each diagnosis' probability over the largest; and last, 0 for a case that has none."""
        probabilities = self.search.probabilities
        match = np.zeros((len(probabilities), probabilities.shape[1] + 1))
        match[:, :-1] = probabilities / probabilities.max(axis=1, initial=1e-300, keepdims=True)
        return match

    @cached_property
    def expected(self) -> Floats:
        """What each state that was not stated is worth, by the network's belief in it."""
        return self.search.retriever.expecter.expect(self.search.marginals, self.search.stated)

    @cached_property
    def leaves(self) -> Floats:
        """Each case's posterior as a leaf of the network."""
        expecter, likeness = self.search.retriever.expecter, self.search.retriever.likeness
        return expecter.leaves(self.search.marginals, likeness)

    def scores(self, pairs: Pairs) -> Floats:
        """The score of each case for its query."""
        return self._with_inferred(pairs, self._before_inferred(pairs))

    def best(self, k: int, among: Mask | None = None) -> list[Ranking]:
        """The `k` best cases for each query."""
        search, size = self.search, len(self.search)
        if search.snapshot.settings.level == "activate":
            activated = self._activated(max(ACTIVATED, k))
            among = activated if among is None else activated & among
        # The inferred part is the dearest, and is added only where it could lift a case enough.
        slack = self.shares[:, :, _INFERRED].max(axis=1)
        pairs, scores = search.focus.best(k, self._before_inferred, self._needed, among, slack)
        scores = np.minimum(self._with_inferred(pairs, scores).round(12), 1)
        kept = np.flatnonzero(scores >= floors(pairs.queries, scores, size, k)[pairs.queries])
        order = kept[
            _in_order(search.snapshot, pairs.queries[kept], pairs.rows[kept], scores[kept])
        ]
        (queries, rows, stated, complete), scores = pairs.take(order), scores[order]
        starts = queries.searchsorted(np.arange(size + 1))
        tied = np.bincount(queries[scores == scores[starts[queries]]], minlength=size).tolist()
        spans = (slice(start, min(start + k, stop)) for start, stop in pairwise(starts.tolist()))
        return [
            Ranking(rows[span], scores[span], ties, stated[span], complete[span])
            for span, ties in zip(spans, tied, strict=True)
        ]

    @property
    def _by_leaves(self) -> bool:
        return self.search.snapshot.settings.level == "low"

    def _needed(self, scores: Floats) -> Floats:
        """By query and diagnosis: the match on the findings that these scores take at least."""
        if self._by_leaves:
            return np.zeros((len(scores), 1))
        stated, recognised, text, diagnosis, _ = self.shares[:, 0].T[:, :, None]
        lacking = scores[:, None] - recognised - text
        if diagnosis.any():
            lacking = lacking - diagnosis * self.diagnosis_match
        return lacking / np.maximum(stated, 1e-9)

    def _before_inferred(self, pairs: Pairs) -> Floats:
        search, (queries, rows, stated, _) = self.search, pairs
        if self._by_leaves:
            return self.leaves[queries, rows]
        kinds = _kinds(pairs)
        scores = self._share(_STATED, kinds) * stated
        if search.recognised:
            scores += self._share(_RECOGNISED, kinds) * self._recognised[queries, rows]
        if search.texts:
            scores += self._share(_TEXT, kinds) * self._texts[queries, rows]
        if self.shares[:, 0, _DIAGNOSIS].any():
            taught = search.retriever.diagnoser.of_cases[rows]
            scores += self._share(_DIAGNOSIS, kinds) * self.diagnosis_match[queries, taught]
        return scores

    def _with_inferred(self, pairs: Pairs, scores: Floats) -> Floats:
        if self._by_leaves or not self.shares[:, 0, _INFERRED].any():
            return scores
        inferred = self.search.retriever.expecter.sums(self.expected, pairs.queries, pairs.rows)
        return scores + self._share(_INFERRED, _kinds(pairs)) * inferred

    def _share(self, part: int, kinds: Ints) -> Floats:
        return self.shares[:, :, part].take(kinds)

    @cached_property
    def _recognised(self) -> Floats:
        matcher = self.search.by_recognised
        return self._by_query({i: matcher.everywhere(i)[0] for i in self.search.recognised})

    @cached_property
    def _texts(self) -> Floats:
        return self._by_query(self.search.texts)

    def _by_query(self, matches: dict[int, Floats]) -> Floats:
        table = np.zeros((len(self.search), len(self.search.snapshot.cases)))
        for i, by_case in matches.items():
            table[i] = by_case
        return table

    def _activated(self, count: int) -> Mask:
        activated = np.zeros(self.leaves.shape, np.bool_)
        for i, leaves in enumerate(self.leaves):
            activated[i, leading((1 + leaves) * self.search.searched.get(i, 1), count)] = True
        return activated


def _kinds(pairs: Pairs) -> Ints:
    """For each pair, its place among the queries' partial and full matches."""
    return 2 * pairs.queries + pairs.complete


def _in_order(snapshot: Snapshot, queries: Ints, rows: Ints, scores: Floats) -> Ints:
    """By query and falling score. Equal scores go by what the cases hold, and then by id."""
    order = np.lexsort([-scores, queries])
    runs, keys = queries[order], scores[order]
    for key_of in snapshot.fingerprints, partial(_id_ranks, snapshot):
        same = (runs[:-1] == runs[1:]) & (keys[:-1] == keys[1:])
        if not same.any():
            break
        runs = np.append(0, np.cumsum(~same))
        tied = np.flatnonzero(np.append(same, False) | np.append(False, same))
        keys = np.zeros(len(order), np.uint64)
        keys[tied] = key_of(rows[order[tied]])
        moved = tied[np.lexsort([keys[tied], runs[tied]])]
        order[tied], keys[tied] = order[moved], keys[moved]
    return order


def _id_ranks(snapshot: Snapshot, rows: Ints) -> Ints:
    """Shorter ids first, so that numbers are in their order."""
    ids = np.array([snapshot.cases.ids[row] for row in rows.tolist()])
    return np.lexsort([ids, np.strings.str_len(ids)]).argsort()
