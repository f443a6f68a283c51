"""The case base: cases stored by column, and read or changed one at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, count, repeat
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from creek.core import progress
from creek.core.arrays import Ints, Mask
from creek.semnet.model import Frozen
from creek.semnet.net import updated
from creek.text.corpus import Corpus
from creek.warehouse.column import (
    FIRST_CODE,
    NOT_APPLICABLE,
    NOT_APPLICABLE_CODE,
    UNKNOWN_CODE,
    Absent,
    Cell,
    Column,
    Kind,
    Value,
)

Status = Literal["open", "confirmed", "corrected", "failed"]
Predictive = Literal["sufficient", "strongly-indicative", "indicative", "spurious"]
Importance = Literal["necessary", "characteristic", "informative", "irrelevant"]

TEACHING: tuple[Status, ...] = ("confirmed", "corrected")
"""The statuses of the cases that models may learn from."""
_PREDICTIVE = {"sufficient": 1.0, "strongly-indicative": 0.9, "indicative": 0.7, "spurious": 0.0}
_IMPORTANCE = {"necessary": 1.0, "characteristic": 0.9, "informative": 0.7, "irrelevant": 0.0}
"""A finding's relevance factor is the mean of its predictive strength and its importance."""
_BATCH = 2_000
"""So many cases are turned into dicts at a time, between reports of progress."""


class Standing(Frozen):
    """What is said about a case, beside what it records."""

    status: Status = "confirmed"
    relevance: dict[str, tuple[Predictive, Importance]] = Field(default_factory=dict)
    """By the concept id of an attribute or a finding. A finding not listed counts in full."""

    @property
    def is_usual(self) -> bool:
        """Whether it is `USUAL`. To compare two models takes twenty times as long."""
        return self.status == USUAL.status and not self.relevance


USUAL = Standing()


@dataclass(frozen=True)
class Case:
    """One case. `cells` is by attribute id, and leaves out what is unknown."""

    id: str
    cells: Mapping[str, Value | Absent]
    standing: Standing = field(default_factory=Standing)


@dataclass
class _Shortcuts:
    """What saves a case base work, and never changes an answer. A copy starts without any."""

    mark: object = field(default_factory=object)
    """Stands for the case base, so that a later one can name it without keeping it alive."""
    grown_from: object = None
    """The mark of the case base that this one extends."""
    rows: dict[str, int] | None = None
    """Each id's row, once that look-up has been made or inherited."""


@dataclass(frozen=True, eq=False)
class CaseBase:
    """A column for each attribute id. The rows are in the order in which the cases arrived.

    A corrected case keeps its place in that order. Its row changes when an earlier case is removed.
    """

    ids: list[str] = field(default_factory=list)
    columns: Mapping[str, Column] = field(default_factory=dict)
    standings: Mapping[str, Standing] = field(default_factory=dict)
    """By case id, where it is not `USUAL`."""
    corpora: dict[tuple[str, ...], Corpus] = field(default_factory=dict)
    """The texts that have been analysed, by the ids of the columns that they join."""
    serials: Ints | None = None
    """Each row's serial number of arrival, ascending. `None` means that it is the row itself.

    Unlike a row, a serial number outlasts removals, so undo can put a case back in its place.
    """
    retired: frozenset[str] = frozenset()
    """The numbers of the cases that were removed, which `free_ids` never gives out again."""
    _shortcuts: _Shortcuts = field(default_factory=_Shortcuts, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def rows(self) -> dict[str, int]:
        """Each id's row."""
        if self._shortcuts.rows is None:
            self._shortcuts.rows = dict(zip(self.ids, range(len(self)), strict=True))
        return self._shortcuts.rows

    def _rows_of(self, ids: Mapping[str, object]) -> list[int]:
        """Return the rows of the stored ids among these. One pass is quicker than `rows`."""
        if self._shortcuts.rows is not None or not ids:
            return [self.rows[id_] for id_ in ids if id_ in self.rows]
        return list(compress(range(len(self)), map(ids.__contains__, self.ids)))

    @cached_property
    def id_array(self) -> NDArray[np.object_]:
        """`ids`, for picking many at once."""
        return np.fromiter(self.ids, object, len(self))

    def extends(self, earlier: CaseBase) -> bool:
        """Return whether one `changed` made this from `earlier`, only by appending cases."""
        return self._shortcuts.grown_from is earlier._shortcuts.mark

    def serials_of(self, ids: Mapping[str, object]) -> dict[str, int]:
        """Return the serial number of each of these cases that is stored."""
        return self._serials_at(self._rows_of(ids))

    def _serials_at(self, rows: list[int]) -> dict[str, int]:
        serials = rows if self.serials is None else self.serials[rows].tolist()
        return {self.ids[row]: serial for row, serial in zip(rows, serials, strict=True)}

    def free_ids(self, taken: Iterable[str] = ()) -> Iterator[str]:
        """Yield numbers for cases that come with no id. No case has, or ever had, one of them."""
        taken = set(taken)
        for id_ in map(str, count(len(self) + 1)):
            if id_ not in self.rows and id_ not in self.retired and id_ not in taken:
                yield id_

    def standing(self, row: int) -> Standing:
        """Return the status and relevance factors of a case."""
        return self.standings.get(self.ids[row], USUAL)

    def case(self, row: int) -> Case:
        """Return the case in a row."""
        cells = ((attribute, column[row]) for attribute, column in self.columns.items())
        known = {attribute: cell for attribute, cell in cells if cell is not None}
        return Case(self.ids[row], known, self.standing(row))

    def cases(self, rows: Ints) -> Iterator[Case]:
        """Yield the cases in these rows, many times as quickly as one by one."""
        for row, cells in zip(rows.tolist(), cells_by_row(self.columns, rows), strict=True):
            yield Case(self.ids[row], cells, self.standing(row))

    def some(self, ids: Iterable[str]) -> dict[str, Case | None]:
        """Return, for each id, its case or `None`."""
        found: dict[str, Case | None] = dict.fromkeys(ids)
        return found | {case.id: case for case in self.cases(np.array(self._rows_of(found), int))}

    def get(self, id_: str) -> Case | None:
        """Return the case with this id."""
        return self.case(self.rows[id_]) if id_ in self.rows else None

    def corpus(self, attributes: tuple[str, ...]) -> Corpus:
        """Return one or more text columns as a corpus, in which each case's texts are joined."""
        if attributes not in self.corpora:
            columns = (self.columns[attribute].cells() for attribute in attributes)
            self.corpora[attributes] = Corpus.of(_joined_texts(columns))
        return self.corpora[attributes]

    @cached_property
    def teaching(self) -> Mask:
        """A mask of the rows that models may learn from."""
        teaching = np.ones(len(self), np.bool_)
        for row in self._rows_of(self.standings):
            teaching[row] = self.standing(row).status in TEACHING
        return teaching

    @cached_property
    def relevances(self) -> dict[str, dict[int, float]]:
        """The relevance factors that cases list, by concept id and row."""
        listed: dict[str, dict[int, float]] = {}
        for id_, standing in self.standings.items():
            for concept, (predictive, importance) in standing.relevance.items():
                factor = (_PREDICTIVE[predictive] + _IMPORTANCE[importance]) / 2
                listed.setdefault(concept, {})[self.rows[id_]] = factor
        return listed

    def take(self, rows: Ints) -> CaseBase:
        """Return a case base of these rows."""
        ids = self.id_array[rows].tolist()
        return CaseBase(
            ids,
            {attribute: column.take(rows) for attribute, column in self.columns.items()},
            {id_: self.standings[id_] for id_ in filter(self.standings.__contains__, ids)},
            {joined: corpus.take(rows) for joined, corpus in self.corpora.items()},
            retired=self.retired,
        )

    def with_columns(self, kinds: Mapping[str, Kind]) -> CaseBase:
        """Return the cases with just these columns. A new or retyped one is all unknown."""
        kept = {
            key: column for key, column in self.columns.items() if column.kind == kinds.get(key)
        }
        if len(kept) == len(kinds) == len(self.columns):
            return self
        unknown = np.zeros(len(self), np.uint8)
        added = {key: Column.from_codes(kinds[key], [], unknown) for key in kinds.keys() - kept}
        corpora = {joined: c for joined, c in self.corpora.items() if kept.keys() >= set(joined)}
        return replace(self, columns=kept | added, corpora=corpora)

    def changed(
        self,
        cases: Mapping[str, Case | None],
        kinds: Mapping[str, Kind],
        serials: Mapping[str, int] = {},
    ) -> CaseBase:
        """Return the case base with these cases set, or gone where they are `None`.

        `kinds` has every attribute. A stored case keeps its place and a new one comes last, unless
        `serials` gives it a place.
        """
        base = self.with_columns(kinds)
        if not cases:
            return base
        new = [case for case in cases.values() if case is not None]
        removed = (id_ for id_, case in cases.items() if case is None)
        retired = self.retired.union(filter(str.isdecimal, removed))
        outdated = self._rows_of(cases)
        order = self._serials_with(new, {**self._serials_at(outdated), **serials})
        grown = replace(base._extended(new), serials=order, retired=retired)
        if outdated or np.any(order[1:] < order[:-1]):
            rows = np.delete(np.arange(len(grown)), outdated)
            rows = rows[np.argsort(order[rows], kind="stable")]
            return replace(grown.take(rows), serials=order[rows])
        grown._shortcuts.grown_from = base._shortcuts.mark
        if base._shortcuts.rows is not None:
            # Copying the look-up is several times as quick as making it again.
            added = {case.id: row for row, case in enumerate(new, len(base))}
            grown._shortcuts.rows = base.rows | added
        return grown

    def _serials_with(self, new: Sequence[Case], placed: Mapping[str, int]) -> Ints:
        """Return the serial numbers of the rows, followed by those of the `new` cases."""
        stored = np.arange(len(self)) if self.serials is None else self.serials
        unused = count(max([-1, *stored[-1:].tolist(), *placed.values()]) + 1)
        added = [placed[case.id] if case.id in placed else next(unused) for case in new]
        return np.concatenate([stored, np.array(added, np.int64)])

    def _extended(self, new: Sequence[Case]) -> CaseBase:
        """Return the case base with a row more for each case, even if its id has one already."""
        if not new:
            return self

        def cells(attribute: str) -> list[Cell]:
            return [case.cells.get(attribute) for case in new]

        standings = {
            case.id: None if case.standing.is_usual else case.standing
            for case in new
            if case.id in self.standings or not case.standing.is_usual
        }
        columns = progress.track("storing cases", list(self.columns.items()))
        return CaseBase(
            self.ids + [case.id for case in new],
            {key: column.extended(cells(key)) for key, column in columns},
            updated(self.standings, standings),
            {
                joined: corpus.extended(_joined_texts(map(cells, joined)))
                for joined, corpus in self.corpora.items()
            },
        )


def join_texts(cells: Iterable[Cell]) -> str:
    """Return the texts among one case's cells, each on a line of its own."""
    return "\n".join(cell for cell in cells if isinstance(cell, str))


def _joined_texts(columns: Iterable[Sequence[Cell]]) -> list[str]:
    return list(map(join_texts, zip(*columns, strict=True)))


def cells_by_row(columns: Mapping[str, Column], rows: Ints) -> Iterator[dict[str, Value | Absent]]:
    """Yield, for each of these rows, its known cells by attribute."""
    for first in progress.track("reading cases", range(0, len(rows), _BATCH)):
        batch = rows[first : first + _BATCH]
        records: list[dict[str, Value | Absent]] = [{} for _ in batch]
        for key, column in columns.items():
            codes = column.codes[batch]
            cells = np.full(len(batch), NOT_APPLICABLE)
            cells[codes >= FIRST_CODE] = column.values[codes[codes >= FIRST_CODE] - FIRST_CODE]
            for record, cell in compress(zip(records, cells.tolist(), strict=True), codes.tolist()):
                record[key] = cell
        yield from records


def codes_in(column: Column, other: Column) -> Ints:
    """Return the cells of `other` in the codes of `column`; -1 for a value that it lacks."""
    if column.is_numeric and other.is_numeric:
        first, end = (np.searchsorted(column.values, other.values, s) for s in ("left", "right"))
        recoded = np.where(first < end, first + FIRST_CODE, -1)
    else:
        codes = dict(zip(column.values.tolist(), count(FIRST_CODE)))
        recoded = np.fromiter(map(codes.get, other.values.tolist(), repeat(-1)), np.int64)
    return other.by_row(recoded, UNKNOWN_CODE, NOT_APPLICABLE_CODE)
