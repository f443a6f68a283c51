"""Filtering, sorting, paging and listing the cases, over their coded columns."""

from __future__ import annotations

import functools
import heapq
import string
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from creek.cases.model.attributes import Attribute
from creek.cases.model.casebase import USUAL, CaseBase, Status
from creek.cases.model.records import STATUS, reserved
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.stories import shown_cells
from creek.cases.query.parsing import Stated, parse_query
from creek.cases.retrieve.retriever import Retriever
from creek.cases.reuse.solutions import solution_of
from creek.core import names
from creek.core.arrays import Ints, Mask
from creek.core.results import Result
from creek.core.wording import counted
from creek.text.bm25 import WordIndex, as_typed
from creek.text.tokens import split_words
from creek.warehouse.column import FIRST_CODE, Column, spell

STATUSES: tuple[Status, ...] = get_args(Status)

_MOST_FINDING_COLUMNS = 40
"""A grid with more columns than this is slow to draw, and nobody scrolls so far."""

_MOST_SORTED_NATURALLY = 2_000
"""Up to so many symbols sort as people expect ("P-2" before "P-10"). That is slow for more."""


@dataclass(frozen=True)
class Selection:
    """Which cases, in which order."""

    where: tuple[str, ...] = ()
    status: str = ""
    words: str | tuple[str, ...] = ""
    """One filter or several. Each is a part of the id, or words that are all in the narratives."""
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


@dataclass(frozen=True)
class Heading(Result):
    """A case in one line."""

    id: str
    status: Status
    diagnosis: str | None
    solution: tuple[str, ...]
    shown: dict[str, str]
    """Its asset and date, or its values in the columns that were chosen to be shown."""
    text: str


@dataclass(frozen=True)
class Listing(Result):
    """The first of the cases that were asked for, and how many there are in all."""

    rows = "cases"
    cases: tuple[Heading, ...]
    total: int

    def __str__(self) -> str:
        total = counted(self.total, "case")
        return (
            f"the first {len(self.cases):,} of {total}" if len(self.cases) < self.total else total
        )


class CaseBrowser:
    """The cases of one snapshot, to be filtered, sorted and paged: `kb.browser`.

    >>> import creek
    >>> deepest = Selection(("tight-spot",), sort="has-depth-of-occurrence", descending=True)
    >>> page = CaseBrowser(creek.open("drilling").snapshot).sheet(deepest, ["has-failure"], 0, 2)
    >>> page.columns, len(page.cells)
    (('id', 'status', 'has-failure'), 2)
    """

    _index: _Index

    def __init__(self, snapshot: Snapshot, earlier: CaseBrowser | None = None) -> None:
        """Browse a snapshot. The index of an `earlier` browser is reused if it has these cases."""
        self.snapshot = snapshot
        if earlier is not None and earlier.snapshot.cases is snapshot.cases:
            self._index = earlier._index
        else:
            self._index = _Index(snapshot.cases)

    def listing(
        self, where: Stated = None, status: str | None = None, limit: int | None = None
    ) -> Listing:
        """Return a line for each case that passes the filters, in the order of their ids.

        Args:
            where: Limits on the cases, written as for `ask`.
            status: List only the cases with this status.
            limit: List at most so many. By default all are listed.
        """
        ids = self.snapshot.cases.ids
        rows = np.flatnonzero(self._passing(where, status)).tolist()
        most = len(rows) if limit is None else limit
        first = heapq.nsmallest(most, rows, key=lambda row: names.natural(ids[row]))
        return Listing(tuple(map(self._heading, first)), len(rows))

    def sheet(self, selection: Selection, columns: Sequence[str], start: int, size: int) -> Sheet:
        """Return one page of the selected cases as text.

        Args:
            selection: Which cases, in which order.
            columns: The attributes to show, after the id and the status.
            start: How many cases to skip. A start past the end gives the last page.
            size: How many cases a page holds.
        """
        snapshot, cases, rows = self.snapshot, self.snapshot.cases, self.rows(selection)
        last_page = (len(rows) - 1) // size * size
        start = max(0, min(start, last_page))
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

    def usual_columns(self, selection: Selection) -> list[str]:
        """Return the attributes that a grid shows for a selection.

        They are those that tell a case, the diagnosis, the outcome, whatever is filtered on, the
        solution, the narratives and the first findings. Findings that most cases lack come last.
        """
        snapshot, schema = self.snapshot, self.snapshot.schema
        limits = parse_query(snapshot, where=selection.where).where

        def is_sparse(attribute: Attribute) -> bool:
            return int(snapshot.column(attribute).frequencies.sum()) < len(snapshot.cases) / 2

        findings = sorted((a for a in schema.ordered if a.is_matched), key=is_sparse)
        shown = [
            *schema.shown,
            *schema.with_role("diagnosis"),
            *schema.with_role("outcome"),
            *(schema[limit.attribute] for group in limits for limit in group if limit.attribute),
            *schema.with_role("solution"),
            *[*schema.texts, *findings][:_MOST_FINDING_COLUMNS],
        ]
        if sorted_by := snapshot.get_attribute(selection.sort):
            shown.append(sorted_by)
        return list(dict.fromkeys(attribute.name for attribute in shown))

    def narrowed(self, selection: Selection) -> Snapshot:
        """Return a snapshot with only the selected cases, in their order, as for an export."""
        return replace(self.snapshot, cases=self.snapshot.cases.take(self.rows(selection)))

    def rows(self, selection: Selection) -> Ints:
        """Return the rows of the selected cases, in order."""
        snapshot = self.snapshot
        kept = self._passing(selection.where, selection.status or None)
        for words in filter(None, map(str.strip, names.listed(selection.words))):
            kept = kept & self._mentioning(words)
        rows = self._index.by_id
        rows = rows[kept[rows]]
        if selection.sort in ("", snapshot.settings.id_column):
            return rows[::-1] if selection.descending else rows
        if selection.sort == reserved(snapshot, STATUS):
            ranks = -self._index.statuses if selection.descending else self._index.statuses
        else:
            column = snapshot.column(snapshot.attribute(selection.sort))
            ranks = _ranks(column, selection.descending)
        return rows[np.argsort(ranks[rows], kind="stable")]

    def _passing(self, where: Stated, status: str | None) -> Mask:
        """Return a mask of the cases that `where` allows and that have this status."""
        snapshot = self.snapshot
        allowed = Retriever(snapshot).score(parse_query(snapshot, where=where)).searched
        kept = np.ones(len(snapshot.cases), np.bool_) if allowed is None else allowed
        if status is None:
            return kept
        wanted = STATUSES.index(names.find("status", status, STATUSES))
        return kept & (self._index.statuses == wanted)

    def _mentioning(self, typed: str) -> Mask:
        """Return a mask of the cases with this in their id, or with all its words in their text."""
        in_id = np.strings.find(self._index.ids, typed.lower()) >= 0
        if not (self.snapshot.schema.texts and (words := split_words(typed))):
            return in_id
        index = WordIndex(self.snapshot.corpus)
        return in_id | np.all([index.scores([as_typed(word)]) > 0 for word in words], axis=0)

    def _heading(self, row: int) -> Heading:
        snapshot, cases = self.snapshot, self.snapshot.cases
        cell = snapshot.causes.column[row] if snapshot.schema.diagnosis else None
        diagnosis = cell if isinstance(cell, str) else None
        return Heading(
            cases.ids[row],
            cases.standing(row).status,
            diagnosis,
            solution_of(snapshot, row),
            shown_cells(snapshot, row),
            snapshot.narrative(row),
        )


def _ranks(column: Column, descending: bool) -> NDArray[Any]:
    """Return each row's sorting rank, in the codes' own small type, which sorts quickest."""
    count = len(column.values)
    ranks = np.arange(count)  # A column's values are sorted already.
    if column.kind == "symbol" and count <= _MOST_SORTED_NATURALLY:
        ranks = np.argsort(sorted(range(count), key=lambda v: names.natural(column.values[v])))
    ranks = count - 1 - ranks if descending else ranks
    return column.by_row(ranks.astype(column.codes.dtype), count + FIRST_CODE - 1, count)


@dataclass(frozen=True)
class _Index:
    """The ids and statuses of a case base as arrays, each made when it is first needed."""

    cases: CaseBase

    @functools.cached_property
    def ids(self) -> NDArray[Any]:
        return np.strings.lower(np.array(self.cases.ids, np.dtypes.StringDType()))

    @functools.cached_property
    def by_id(self) -> Ints:
        """The rows in the order of their ids: by the text before any final number, then by it."""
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
