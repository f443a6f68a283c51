"""Record linkage: which stored case each record without an id is.

Equal records can be real repeats, so they are matched by count. If two stored cases equal a row
that a file has three times, two of those rows are known and the third is new.
"""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from creek.cases.model.casebase import Case, codes_in
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.values import respell
from creek.core import names, progress
from creek.core.arrays import Ints
from creek.store.database import Database
from creek.store.history import EDITS, stacks
from creek.warehouse import cells
from creek.warehouse.column import FIRST_CODE, NOT_APPLICABLE, Column, Value

_NUMERAL = re.compile(r"-?[0-9]+(?:\.[0-9]+)?(?:[eE][0-9]+)?")

Content = frozenset[tuple[str, Value]]
"""The values that a case holds, each with the id of its attribute."""

Versions = Mapping[str, Sequence[Case]]
"""By id, what a case was before each edit of it, the oldest first."""


def earlier_versions(database: Database, snapshot: Snapshot, *, removed: bool) -> Versions:
    """Return what the edited cases were before, for that is what their source still says.

    Cases that are no longer stored are included only if `removed` is true.
    """
    versions: dict[str, deque[Case]] = defaultdict(deque)
    # What each case held after the revision at hand, as the walk goes back through the history.
    states: dict[str, Case | None] = {}
    standing, _ = stacks(database.history()[: snapshot.revision + 1])
    for entry in reversed(standing):
        undoing = database.inverse(entry.revision).cases
        edited = {id_: case for id_, case in undoing.items() if case and entry.kind in EDITS}
        for id_, before in edited.items():
            present = snapshot.cases.get(id_)
            if present or removed:
                later = versions[id_][0] if versions[id_] else present
                version = _without_edit(later, before, states.get(id_, present))
                versions[id_].appendleft(_spelt_as_now(snapshot, version))
        states.update(undoing)
    return dict(versions)


def former_numbers(database: Database, snapshot: Snapshot) -> set[str]:
    """Return the attributes that held numbers before they were made symbols."""
    changes, _ = stacks(database.history()[: snapshot.revision + 1])
    return {
        id_
        for entry in changes
        if entry.kind == "convert"
        for id_, old in database.inverse(entry.revision).attributes.items()
        if old and old.kind == "number"
    } & {attribute.id for attribute in snapshot.schema.ordered if attribute.kind == "symbol"}


def _without_edit(case: Case | None, before: Case, after: Case | None) -> Case:
    """Take back one edit. The other cells keep what a later sync or a change of unit gave them."""
    if case is None or after is None:
        return before
    kept = (key for key in case.cells if before.cells.get(key) == after.cells.get(key))
    restored = {key: cell for key, cell in before.cells.items() if cell != after.cells.get(key)}
    return Case(case.id, {key: case.cells[key] for key in kept} | restored)


def _spelt_as_now(snapshot: Snapshot, case: Case) -> Case:
    attributes = snapshot.schema.attributes
    kept = (key for key in case.cells if key in attributes)
    spelt = {key: respell(snapshot, attributes[key], case.cells[key]) for key in kept}
    return Case(case.id, {key: cell for key, cell in spelt.items() if cell is not None})


class Linkage:
    """Matches records with stored cases, one to one, on the attributes `compared`.

    A record that has an id takes no part, and neither does the case of that id.
    """

    def __init__(
        self,
        snapshot: Snapshot,
        records: Sequence[Case],
        compared: Collection[str],
        versions: Versions,
        taken: Iterable[str] = (),
    ) -> None:
        self._snapshot, self._records, self._versions = snapshot, records, versions
        self._compared = set(compared)
        schema = snapshot.schema
        self._details = {a.id for a in schema.with_role("detail")}
        self._findings = {a.id for a in (*schema.matched, *schema.texts)} & self._compared
        self._taken = {*taken, *(record.id for record in records if record.id)}
        self._unlinked = {
            position: self._content(record)
            for position, record in enumerate(progress.track("comparing records", records))
            if not record.id
        }

    def equal(self) -> dict[int, str]:
        """Link the records that equal a case, or an earlier version of one. Return ids by position.

        Cases that were never edited are offered first, as no other record could be theirs.
        """
        stored = list(self._snapshot.cases.cases(self._candidate_rows()))
        unedited = [case for case in stored if case.id not in self._versions]
        earlier = [case for versions in self._versions.values() for case in versions]
        edited = [case for case in stored if case.id in self._versions]
        links = {}
        for candidates in (unedited, earlier, edited):
            ids_by_content: dict[Content, deque[str]] = defaultdict(deque)
            for case in candidates:
                ids_by_content[self._content(case)].append(case.id)
            for position, content in list(self._unlinked.items()):
                if id_ := self._take(ids_by_content.get(content)):
                    links[position] = id_
                    del self._unlinked[position]
        return links

    def completed(self, numeric: Collection[str] = ()) -> dict[int, str]:
        """After `equal`, link the records that are a stored case with more of its cells filled in.

        Two failures may well have the same findings. So this is done only for a new export of
        the whole source, which is one that accounts for most of the stored cases. Codes of the
        attributes in `numeric` may have lost digits, and so are compared by their value.
        """
        stored = self._snapshot.cases
        if not self._unlinked or 2 * (len(self._taken) + len(self._unlinked)) <= len(stored):
            return {}
        # A column that one side has left wholly blank cannot tell cases apart.
        filled = {key for record in self._records for key in record.cells if _holds(record, key)}
        telling = {key for key in filled if len(stored.columns[key].values)}
        findings = self._findings & telling

        rows = [row for row, id_ in enumerate(stored.ids) if id_ not in self._taken]
        earlier = (case for versions in self._versions.values() for case in versions)
        # By the findings, then by which attributes have a value, then by those values.
        index: dict[Content, dict[frozenset[str], dict[Content, deque[str]]]] = defaultdict(dict)
        for case in (*earlier, *stored.cases(np.array(rows, np.int64))):
            content = _within(_by_value(self._content(case), numeric), telling)
            attributes = frozenset(key for key, _ in content)
            ids_by_content = index[_within(content, findings)].setdefault(attributes, {})
            ids_by_content.setdefault(content, deque()).append(case.id)

        links = {}
        for position, written in self._unlinked.items():
            content = _by_value(written, numeric)
            alike = index.get(_within(content, findings), {})
            for attributes in sorted(alike, key=len, reverse=True):
                if id_ := self._take(alike[attributes].get(_within(content, attributes))):
                    links[position] = id_
                    break
        accounted_for = sum(id_ in stored.rows for id_ in self._taken)
        return links if 2 * accounted_for > len(stored) else {}

    def _take(self, ids: deque[str] | None) -> str | None:
        """Claim the first of these cases that no record has yet."""
        while ids:
            if (id_ := ids.popleft()) not in self._taken:
                self._taken.add(id_)
                return id_
        return None

    def _candidate_rows(self) -> Ints:
        """Return the rows whose findings all occur among the records. No other can equal one."""
        stored = self._snapshot.cases
        possible = np.ones(len(stored), np.bool_)
        for key in self._findings:
            column = stored.columns[key]
            given = Column.of(column.kind, {record.cells.get(key) for record in self._records})
            possible &= (column.codes < FIRST_CODE) | np.isin(column.codes, codes_in(column, given))
        return np.flatnonzero(possible)

    def _content(self, case: Case) -> Content:
        """Return a case's compared values. Details are folded, as their spelling varies by file."""
        content: list[tuple[str, Value]] = []
        for key, cell in case.cells.items():
            if key not in self._compared or cell is NOT_APPLICABLE:
                continue
            if key not in self._details or isinstance(cell, float):
                content.append((key, cell))
            elif not cells.means_not_applicable(cell):
                content.append((key, names.fold(str(cell))))
        return frozenset(content)


def _holds(case: Case, attribute: str) -> bool:
    return case.cells[attribute] is not NOT_APPLICABLE


def _by_value(content: Content, attributes: Collection[str]) -> Content:
    """Read these attributes' numerals as numbers, so that "3.10" meets a stored "3.1"."""
    return frozenset(
        (key, float(value))
        if key in attributes and isinstance(value, str) and _NUMERAL.fullmatch(value)
        else (key, value)
        for key, value in content
    )


def _within(content: Content, attributes: Collection[str]) -> Content:
    return frozenset((key, value) for key, value in content if key in attributes)
