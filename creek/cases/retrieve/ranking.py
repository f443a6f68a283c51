"""Each query's best cases, in order."""

from __future__ import annotations

from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from creek.cases.model.snapshot import Snapshot
from creek.cases.retrieve.evidence import Evidence
from creek.cases.retrieve.search import Search
from creek.cases.retrieve.top_k import Scored, top_k
from creek.core.arrays import Floats, Ints, Mask

ACTIVATED = 100
"""At the level `activate`, how many cases the network hands to the net."""

SPECIFIC = 3
"""A query with words, or with this many findings, is specific enough to mean one case."""

FEW_EXACT = 3
"""If more cases than this hold exactly a query, it singles none out, and only the newest leads."""

_DIGITS = 12
"""Scores are rounded, so that equal ones tie whatever order their parts were added in."""


class Ranking(NamedTuple):
    """One query's best cases."""

    rows: Ints
    scores: Floats
    tied: int
    """How many cases in all have the first one's score."""
    stated: Floats
    """Their match with the stated findings."""
    complete: Mask
    """Whether each has all of those."""


def rank(search: Search, k: int, among: Mask | None = None) -> list[Ranking]:
    """Return the `k` best cases of each query: any exact matches, and then by falling score."""
    evidence = search.evidence
    allowed = evidence.allowed(among)
    if evidence.snapshot.settings.level == "activate":
        activated = _activated(search, max(ACTIVATED, k))
        allowed = activated if allowed is None else activated & allowed
    found = top_k(search.score, k, allowed)
    found = found._replace(scores=np.minimum(found.scores.round(_DIGITS), 1))
    found = _with_exact_first(found, exact_matches(evidence), among)
    queries, rows, precedence = found.take(_in_order(evidence.snapshot, found))

    starts = queries.searchsorted(np.arange(len(search) + 1))
    tied = np.bincount(queries[precedence == precedence[starts[queries]]], minlength=len(search))
    kept = np.arange(len(queries)) - starts[queries] < k
    queries, rows, scores = queries[kept], rows[kept], np.minimum(precedence[kept], 1)
    stated, complete = evidence.findings.match(queries, rows)
    spans = (
        slice(*ends) for ends in pairwise(queries.searchsorted(range(len(search) + 1)).tolist())
    )
    return [
        Ranking(rows[span], scores[span], ties, stated[span], complete[span])
        for span, ties in zip(spans, tied.tolist(), strict=True)
    ]


def exact_matches(evidence: Evidence) -> tuple[Ints, Ints]:
    """Return the queries and rows of the confirmed cases that hold just what a specific query says.

    Such a case has the query's findings, and its words and no others; or, if the query has no
    words, no other findings. It is what retaining the query would have stored.
    """
    (queries, rows), findings = evidence.fitting, evidence.findings.terms.counts
    has_words = np.zeros(len(evidence), np.bool_)
    has_words[list(evidence.words)] = True
    specific = (has_words | (findings >= SPECIFIC))[queries]
    queries, rows = queries[specific], rows[specific]
    if not len(rows):
        return queries, rows
    exact = evidence.index.finding_counts[rows] <= findings[queries]
    for i, match in evidence.words.items():
        own = slice(*queries.searchsorted([i, i + 1]))
        exact[own] = match.holds_no_others(rows[own])
    exact &= evidence.snapshot.cases.teaching[rows]
    queries, rows = queries[exact], rows[exact]
    is_newest = np.append(queries[1:] != queries[:-1], True)[: len(rows)]
    kept = is_newest | (np.bincount(queries)[queries] <= FEW_EXACT)
    return queries[kept], rows[kept]


def _with_exact_first(found: Scored, exact: tuple[Ints, Ints], among: Mask | None) -> Scored:
    """Give exact matches a precedence above any score, the higher the later they were stored."""
    queries, rows = exact
    if among is not None:
        queries, rows = queries[among[rows]], rows[among[rows]]
    if not len(rows):
        return found
    others = ~np.isin(found.queries << 32 | found.rows, queries << 32 | rows)
    return found.take(others).joined(Scored(queries, rows, rows.astype(np.float64) + 2))


def _activated(search: Search, count: int) -> Mask:
    best = top_k(search.leaves, count, search.evidence.allowed())
    activated = np.zeros((len(search), len(search.evidence.snapshot.cases)), np.bool_)
    activated[best.queries, best.rows] = True
    return activated


def _in_order(snapshot: Snapshot, found: Scored) -> Ints:
    """Order by query and falling score. Equal scores go by what the cases hold, and then by id."""
    order = np.lexsort([-found.scores, found.queries])
    runs, keys = found.queries[order], found.scores[order]
    for key_of in snapshot.fingerprints, partial(_id_ranks, snapshot):
        same = (runs[:-1] == runs[1:]) & (keys[:-1] == keys[1:])
        if not same.any():
            break
        runs = np.append(0, np.cumsum(~same))
        tied = np.flatnonzero(np.append(same, False) | np.append(False, same))
        keys = np.zeros(len(order), np.uint64)
        keys[tied] = key_of(found.rows[order[tied]])
        moved = tied[np.lexsort([keys[tied], runs[tied]])]
        order[tied], keys[tied] = order[moved], keys[moved]
    return order


def _id_ranks(snapshot: Snapshot, rows: Ints) -> Ints:
    """Shorter ids come first, so that numbers are in their order."""
    ids = np.array([snapshot.cases.ids[row] for row in rows.tolist()])
    return np.lexsort([ids, np.strings.str_len(ids)]).argsort()
