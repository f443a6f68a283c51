"""The difference between two snapshots: what a change writes, and what undoes it."""

from __future__ import annotations

import json
import operator
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from itertools import compress, filterfalse
from typing import Any

from creek.cases.model.attributes import Attribute, Schema
from creek.cases.model.background import Background
from creek.cases.model.casebase import USUAL, Case, Standing
from creek.cases.model.settings import Learned, Settings
from creek.cases.model.snapshot import Snapshot
from creek.core import progress
from creek.semnet.model import Concept, Frozen, Relation, RelationKey, RelationType
from creek.semnet.net import updated
from creek.semnet.proposals import Proposal
from creek.warehouse.column import NOT_APPLICABLE

Row = tuple[str, str, str | None]
"""An entry as it is stored: its kind, its key, and its body or `None`, the last two in JSON."""

_MODELS: dict[str, type[Frozen]] = {
    "concepts": Concept,
    "types": RelationType,
    "relations": Relation,
    "attributes": Attribute,
    "proposals": Proposal,
    "settings": Settings,
    "learned": Learned,
    "background": Background,
}
_ONLY = ""
"""The key of the settings, the background and what was learned, of which there is one each."""


@dataclass(frozen=True)
class Delta:
    """The difference between two snapshots: new entries by key, where `None` removes one."""

    concepts: Mapping[str, Concept | None] = field(default_factory=dict)
    types: Mapping[str, RelationType | None] = field(default_factory=dict)
    relations: Mapping[RelationKey, Relation | None] = field(default_factory=dict)
    attributes: Mapping[str, Attribute | None] = field(default_factory=dict)
    proposals: Mapping[int, Proposal | None] = field(default_factory=dict)
    settings: Mapping[str, Settings] = field(default_factory=dict)
    learned: Mapping[str, Learned] = field(default_factory=dict)
    background: Mapping[str, Background] = field(default_factory=dict)
    cases: Mapping[str, Case | None] = field(default_factory=dict)
    serials: Mapping[str, int] = field(default_factory=dict)
    """The place of some of those cases in the order of arrival, as `CaseBase.changed` takes it."""

    @classmethod
    def between(cls, old: Snapshot, new: Snapshot, cases: Mapping[str, Case | None] = {}) -> Delta:
        """Return the delta from `old` to `new`. Cases are not compared: `cases` gives those."""
        before, after = _entries(old), _entries(new)
        return cls(
            **{kind: _differences(before[kind], after[kind]) for kind in before}, cases=cases
        )

    def __bool__(self) -> bool:
        return any(getattr(self, kind.name) for kind in fields(self))

    def apply(self, snapshot: Snapshot) -> Snapshot:
        """Return `snapshot` with these entries. It shares the untouched parts, and their caches."""
        net, schema, cases = snapshot.net, snapshot.schema, snapshot.cases
        if self.concepts or self.types or self.relations:
            net = net.changed(self.concepts, self.types, self.relations)
        if self.attributes:
            schema = Schema(updated(schema.attributes, self.attributes))
        return replace(
            snapshot,
            net=net,
            schema=schema,
            cases=cases.changed(self.cases, schema.kinds, self.serials),
            settings=self.settings.get(_ONLY, snapshot.settings),
            learned=self.learned.get(_ONLY, snapshot.learned),
            background=self.background.get(_ONLY, snapshot.background),
            proposals=updated(snapshot.proposals, self.proposals),
        )

    def inverse(self, before: Snapshot) -> Delta:
        """Return the delta that undoes this one, once it has been applied to `before`."""
        old: dict[str, Any] = {**_entries(before), "cases": before.cases.some(self.cases)}
        entries = {kind: {key: old[kind].get(key) for key in getattr(self, kind)} for kind in old}
        return Delta(**entries, serials=before.cases.serials_of(self.cases))

    def with_learned(self, learned: Learned) -> Delta:
        """Return a copy of this delta that also replaces what was learned."""
        return replace(self, learned={_ONLY: learned})

    def rows(self) -> Iterator[Row]:
        """Serialise the entries as rows of the database."""
        for kind in _MODELS:
            for key, entry in getattr(self, kind).items():
                body = entry and entry.model_dump_json(exclude_defaults=True)
                yield kind, json.dumps(key), body
        for id_, case in progress.track("writing cases", list(self.cases.items())):
            yield (
                "cases",
                json.dumps(id_),
                _case_json(case, self.serials.get(id_)) if case else None,
            )

    @classmethod
    def from_rows(cls, rows: list[Row]) -> Delta:
        """Return the delta that `rows` serialised."""
        entries: dict[str, dict[Any, Any]] = {kind.name: {} for kind in fields(cls)}
        keys = json.loads(f"[{','.join(key for _, key, _ in rows)}]")
        for (kind, _, body), key in zip(rows, keys, strict=True):
            if kind == "cases":
                entries[kind][key], serial = _case_from_json(key, body) if body else (None, None)
                if serial is not None:
                    entries["serials"][key] = serial
            else:
                key = tuple(key) if kind == "relations" else key
                entries[kind][key] = body and _MODELS[kind].model_validate_json(body)
        return cls(**entries)


def packed(rows: Iterable[Row]) -> bytes:
    """Return rows as the history stores them."""
    return zlib.compress(json.dumps(list(rows)).encode(), 1)


def unpacked(inverse: bytes) -> list[Row]:
    """Return the rows that `packed` was given."""
    return json.loads(zlib.decompress(inverse))


def _entries(snapshot: Snapshot) -> dict[str, Any]:
    return {
        "concepts": snapshot.net.concepts,
        "types": snapshot.net.types,
        "relations": snapshot.net.relations,
        "attributes": snapshot.schema.attributes,
        "proposals": snapshot.proposals,
        "settings": {_ONLY: snapshot.settings},
        "learned": {_ONLY: snapshot.learned},
        "background": {_ONLY: snapshot.background},
    }


def _differences(old: Mapping[Any, Any], new: Mapping[Any, Any]) -> dict[Any, Any]:
    if old is new:
        return {}
    others = compress(new, map(operator.is_not, map(old.get, new), new.values()))
    changed = {key: new[key] for key in others if old.get(key) != new[key]}
    if len(old) + sum(key not in old for key in changed) == len(new):
        return changed
    return changed | dict.fromkeys(filterfalse(new.__contains__, old))


def _case_json(case: Case, serial: int | None) -> str:
    cells = {key: None if cell is NOT_APPLICABLE else cell for key, cell in case.cells.items()}
    standing = {} if case.standing.is_usual else case.standing.model_dump(exclude_defaults=True)
    return json.dumps([cells, standing, serial], ensure_ascii=False)


def _case_from_json(id_: str, body: str) -> tuple[Case, int | None]:
    cells, standing, serial = json.loads(body)
    for key, cell in cells.items():
        cells[key] = NOT_APPLICABLE if cell is None else tuple(cell) if type(cell) is list else cell
    return Case(id_, cells, Standing.model_validate(standing) if standing else USUAL), serial
