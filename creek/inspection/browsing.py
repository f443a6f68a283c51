"""Filtering, sorting and paging the cases, over their coded columns."""

from __future__ import annotations

import functools
import string
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from creek.cases.model.casebase import USUAL, CaseBase, Status
from creek.cases.model.records import STATUS, reserved
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.parsing import Stated, parse_query
from creek.cases.retrieve.retriever import Retriever
from creek.core import names
from creek.core.arrays import Ints, Mask
from creek.core.results import Result
from creek.text.bm25 import split_words
from creek.warehouse.column import FIRST_CODE, Column, spell

STATUSES: tuple[Status, ...] = get_args(Status)
_FINDINGS = 40
_NATURAL = 2_000
"""Up to so many symbols sort as people would have them; more, by their characters."""


@dataclass(frozen=True)
class Selection:
    """Which cases, in which order. `words` are part of the id, or all in the narratives."""

    where: tuple[str, ...] = ()
    status: str = ""
    words: str = ""
    sort: str = ""
    """A column's name. Equal cells go by their ids, and cells with no value come last."""
    descending: bool = False


@dataclass(frozen=True)
class Sheet(Result):
    """One page of the `total` cases selected. It starts after `start` others."""

    rows = "cells"
    columns: tuple[str, ...]
    cells: tuple[tuple[str, ...], ...]
    start: int
    total: int


def sheet(
    snapshot: Snapshot, selection: Selection, columns: Sequence[str], start: int, size: int
) -> Sheet:
    """The id, the status and these attributes. A `start` past the end gives the last page.

    >>> import creek
    >>> deepest = Selection(("tight-spot",), sort="has-depth-of-occurrence", descending=True)
    >>> page = sheet(creek.open("drilling").snapshot, deepest, ["has-failure"], 0, 2)
    >>> page.columns, len(page.cells)
    (('id', 'status', 'has-failure'), 2)
    """
    cases, rows = snapshot.cases, selected(snapshot, selection)
    start = max(0, min(start, (len(rows) - 1) // size * size))
    attributes = [snapshot.attribute(name) for name in columns]
    cells = tuple(
        (
            cases.ids[row],
            cases.standing(row).status,
            *(spell(a.kind, snapshot.column(a)[row]) for a in attributes),
        )
        for row in rows[start : start + size].tolist()
    )
    head = snapshot.settings.id_column, reserved(snapshot, STATUS)
    return Sheet((*head, *(a.name for a in attributes)), cells, start, len(rows))


def usual_columns(snapshot: Snapshot, selection: Selection) -> list[str]:
    """The diagnosis and the outcome; whatever is filtered on; the repair; the first findings.

    Findings that most cases lack come after the others.
    """
    schema, limits = snapshot.schema, parse_query(snapshot, where=selection.where).where

    findings = [a for a in schema.ordered if a.is_matched]
    findings.sort(key=lambda a: 2 * int(snapshot.column(a).frequencies.sum()) < len(snapshot.cases))
    shown = [
        *schema.with_role("diagnosis"),
        *schema.with_role("outcome"),
        *(schema[limit.attribute] for group in limits for limit in group if limit.attribute),
        *schema.with_role("solution"),
        *[*schema.texts, *findings][:_FINDINGS],
        *filter(None, [snapshot.get_attribute(selection.sort)]),
    ]
    return list(dict.fromkeys(attribute.name for attribute in shown))


def narrowed(snapshot: Snapshot, selection: Selection) -> Snapshot:
    """With the selected cases alone, in their order: for `export`."""
    return replace(snapshot, cases=snapshot.cases.take(selected(snapshot, selection)))


def selected(snapshot: Snapshot, selection: Selection) -> Ints:
    """The rows of the selected cases, in order."""
    kept = passing(snapshot, selection.where, selection.status or None)
    if selection.words.strip():
        kept = kept & _mentioning(snapshot, selection.words.strip())
    rows = _index(snapshot.cases).by_id
    rows = rows[kept[rows]]
    if selection.sort in ("", snapshot.settings.id_column):
        return rows[::-1] if selection.descending else rows
    if selection.sort == reserved(snapshot, STATUS):
        ranks = _index(snapshot.cases).statuses * (-1 if selection.descending else 1)
    else:
        ranks = _ranks(snapshot.column(snapshot.attribute(selection.sort)), selection.descending)
    return rows[np.argsort(ranks[rows], kind="stable")]


def passing(snapshot: Snapshot, where: Stated, status: str | None) -> Mask:
    """Which cases `where` allows, and have this status."""
    allowed = Retriever(snapshot).score(parse_query(snapshot, where=where)).searched
    kept = np.ones(len(snapshot.cases), np.bool_) if allowed is None else allowed
    if status is None:
        return kept
    wanted = STATUSES.index(names.find("status", status, STATUSES))
    return kept & (_index(snapshot.cases).statuses == wanted)


def _mentioning(snapshot: Snapshot, typed: str) -> Mask:
    in_id = np.strings.find(_index(snapshot.cases).ids, typed.lower()) >= 0
    bags, words = [snapshot.cases.words(a.id) for a in snapshot.schema.texts], split_words(typed)
    if not (bags and words):
        return in_id
    each = [np.any([bag.bm25([word]) > 0 for bag in bags], axis=0) for word in set(words)]
    return in_id | np.all(each, axis=0)


def _ranks(column: Column, descending: bool) -> NDArray[Any]:
    """Each row's place among the values, in the codes' own small type, which sorts quickest."""
    count = len(column.values)
    ranks = np.arange(count)  # A column's values are sorted already.
    if column.kind == "symbol" and count <= _NATURAL:
        ranks = np.argsort(sorted(range(count), key=lambda v: names.natural(column.values[v])))
    ranks = count - 1 - ranks if descending else ranks
    return column.by_row(ranks.astype(column.codes.dtype), count + FIRST_CODE - 1, count)


@dataclass(frozen=True)
class _Index:
    """What a case base keeps by id and not by column, as arrays."""

    cases: CaseBase

    @functools.cached_property
    def ids(self) -> NDArray[Any]:
        return np.strings.lower(np.array(self.cases.ids, np.dtypes.StringDType()))

    @functools.cached_property
    def by_id(self) -> Ints:
        """By all but the number that ends an id, and then by that number."""
        rows = np.argsort(self.ids, kind="stable")
        for key in np.strings.str_len(self.ids), np.strings.rstrip(self.ids, string.digits):
            rows = rows[np.argsort(key[rows], kind="stable")]
        return rows

    @functools.cached_property
    def statuses(self) -> NDArray[np.int8]:
        statuses = np.full(len(self.cases), STATUSES.index(USUAL.status), np.int8)
        for id_, standing in self.cases.standings.items():
            statuses[self.cases.rows[id_]] = STATUSES.index(standing.status)
        return statuses


_index = functools.lru_cache(maxsize=1)(_Index)
