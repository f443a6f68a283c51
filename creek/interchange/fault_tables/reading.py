"""A troubleshooting table or an FMEA as a net, whose diagnoses are the table's causes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product

from creek.cases.model.failure_codes import with_codes, with_signs
from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.core.errors import CreekError
from creek.core.wording import some
from creek.interchange.fault_tables.entries import Entry, paired
from creek.interchange.fault_tables.layout import FaultTable
from creek.interchange.fault_tables.rows import FaultRow, fault_rows, top_of_scale
from creek.semnet.model import Concept, Relation, RelationKey
from creek.semnet.net import Net
from creek.warehouse.raw import rows_named


def read_fault_tables(name: str, tables: Sequence[FaultTable]) -> tuple[Snapshot, list[str]]:
    """Return the knowledge in a file's tables, and the notes on its reading."""
    rows = [list(fault_rows(table)) for table in tables]
    draft, notes = _Draft([row for own in rows for row in own]), []
    for table, own in zip(tables, rows, strict=True):
        for row in own:
            draft.add(row)
        notes += [f"{table.origin}: {note}" for note in _notes(table, own)]
    if not draft.diagnoses:
        raise CreekError(f"{name} has no cause below its header. Add a row for each.")
    snapshot = with_codes(Snapshot(name, draft.net()), draft.diagnoses)
    return with_signs(
        snapshot, [sign for sign in draft.signs if sign not in draft.diagnoses]
    ), notes


def _shared_by_items(rows: Iterable[FaultRow]) -> set[str]:
    """Return the modes and causes that several items have. The wear of each is its own thing."""
    owners = defaultdict[str, set[str]](set)
    for row in rows:
        for entry in (*row.modes, *row.causes):
            owners[names.fold(entry.text)].update(map(names.fold, row.items[-1:]))
    return {fault for fault, items in owners.items() if len(items) > 1}


def _faults(row: FaultRow) -> list[Entry]:
    """Return a row's diagnoses: its causes; else its modes; else a symptom that has a remedy."""
    return row.causes or row.modes or (row.signs if row.remedies else [])


def _keys(row: FaultRow) -> list[tuple[str, ...]]:
    """Return each of a row's modes, with the items that it belongs to."""
    return [(*row.items, mode.text) for mode in row.modes]


class _Draft:
    """A net that grows row by row. Spellings of one name are one concept."""

    def __init__(self, rows: Sequence[FaultRow]) -> None:
        self._shared, self._types = _shared_by_items(rows), Net()
        self._have_causes = {key for row in rows if row.causes for key in _keys(row)}
        self._concepts: dict[str, Concept] = {}
        self._relations: dict[RelationKey, Relation] = {}
        self.diagnoses: dict[str, None] = {}
        self.signs: dict[str, None] = {}

    def net(self) -> Net:
        return self._types.changed(concepts=self._concepts, relations=self._relations)

    def add(self, row: FaultRow) -> None:
        """Add a row: its cause causes its mode, and that causes its signs."""
        items = [self._concept(item) for item in row.items]
        for whole, part in pairwise(items):
            self._link([part], "part-of", [whole])
        modes = [self._fault(mode.text, row) for mode in row.modes]
        causes = [self._fault(cause.text, row) for cause in row.causes]
        if not (causes or modes or row.remedies):
            return
        signs = [self._concept(sign.text) for sign in row.signs]
        self._link(causes, "causes", modes or signs)
        self._link(modes, "causes", signs)
        self._link(items[-1:], "has-fault", [*modes, *causes])
        self.signs |= dict.fromkeys([*modes, *signs])
        # A mode may stand on a row of its own, above its causes.
        if causes or row.remedies or not self._have_causes.issuperset(_keys(row)):
            self._add_diagnoses(causes or modes or signs, row)

    def _add_diagnoses(self, faults: list[str], row: FaultRow) -> None:
        self.diagnoses |= dict.fromkeys(faults)
        for relation, listed in (("tested-by", row.checks), ("treated-by", row.remedies)):
            to_all = [[entry.text for entry in listed]] * len(faults)
            for fault, texts in zip(faults, paired(_faults(row), listed) or to_all, strict=True):
                self._link([fault], relation, [self._concept(text) for text in texts])
        if row.severity is not None:
            for concept in map(self._concepts.__getitem__, faults):
                gravest = max(concept.severity or 0, row.severity)
                self._concepts[concept.id] = concept.model_copy(update={"severity": gravest})

    def _fault(self, name: str, row: FaultRow) -> str:
        is_shared = row.items and names.fold(name) in self._shared
        return self._concept(f"{name} ({row.items[-1]})" if is_shared else name)

    def _concept(self, name: str) -> str:
        id_ = names.fold(name)
        self._concepts.setdefault(id_, Concept(id=id_, name=name))
        return id_

    def _link(self, subjects: Sequence[str], type_: str, objects: Sequence[str]) -> None:
        for subject, object_ in product(subjects, objects):
            if subject != object_:
                relation = self._types.relation(subject, type_, object_)
                self._relations[relation.key] = relation


def _notes(table: FaultTable, rows: Sequence[FaultRow]) -> Iterator[str]:
    """Yield how a table's columns were read, and which of its rows were in doubt."""
    read = (f'"{field.header}" as the {field.role}' for field in table.fields)
    yield f"read {', '.join(read)}"
    if unread := [f'"{header}"' for header in table.unread]:
        yield f"left out {some(unread)}"
    for field in table.with_role("severity"):
        top = top_of_scale(field.header)
        yield f'a rating of {top} is the gravest. A header such as "Severity (1-5)" sets the scale'
    explained = {sign for row in rows if _faults(row) for sign in row.signs}
    if bare := [row.number for row in rows if not explained.issuperset(row.signs)]:
        yield f"left out {rows_named(bare)}: no cause and no remedy"
    if unpaired := [row.number for row in rows if paired(_faults(row), row.remedies) is None]:
        yield f"in {rows_named(unpaired)}, each remedy goes with each cause. Number them"
