"""Importing a text folder: what the folder changed is applied, and what was done since stays."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from creek.cases.model.attributes import Attribute, Schema
from creek.cases.model.casebase import USUAL, Case, Standing
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.values import respell, symbols_in
from creek.core import names, progress
from creek.core.errors import CreekError
from creek.core.messages import Note, Option, Phrase
from creek.core.wording import first_lines, some
from creek.editing import checks
from creek.editing.change import Change
from creek.editing.importing.three_way import Earlier, FieldDifference, Finding, Merge, Past, Side
from creek.editing.net import cascade
from creek.inspection.check import errors
from creek.semnet.model import Frozen, RelationKey
from creek.store.delta import Delta
from creek.store.digest import records_of
from creek.store.text.reader import Folder
from creek.warehouse.column import UNKNOWN_CODE, Cell, spell

_DIFFERENCES_NAMED = 10
"""A note or a refusal names so many differences, and counts the rest."""

_EXPORT_AGAIN = "Nothing was imported. Export again, and repeat the edit there."
_NOUNS = {"concepts": "concept", "types": "relation type", "attributes": "attribute"}


@dataclass
class FolderImport:
    """The merge of a folder, which already has our ids, into the snapshot `here`."""

    here: Snapshot
    folder: Folder
    past: Past
    remove: bool = False
    """Whether cases and attributes go because the folder dropped them."""
    prefer: Side | None = None
    _found: dict[Finding, list[str]] = field(default_factory=lambda: defaultdict(list))
    _in_use: list[str] = field(default_factory=list)

    def change(self) -> Change:
        """Return the change, with notes on all that it leaves as it is. It has no summary yet."""
        merged = self._merged_records().apply(self.here)
        respelt = _respelt(self.here, merged)
        merged = replace(merged, cases=respelt.cases.with_columns(merged.schema.kinds))
        cases = {
            **Change.between("", self.here, merged).delta.cases,
            **self._merged_cases(respelt, merged),
        }
        if self._found["conflict"] and not self.prefer:
            listed = "".join(
                f"\n  {one}" for one in first_lines(self._found["conflict"], _DIFFERENCES_NAMED)
            )
            raise CreekError(
                f"{self.folder.snapshot.name} and {self.here.name} have both changed:{listed}\n"
                "Nothing was imported.",
                Phrase("{Pass} {} or {}.", Option("prefer", "folder"), Option("prefer", "here")),
            )
        merged = replace(merged, cases=merged.cases.changed(cases, merged.schema.kinds))
        merged = self._with_all_in_use(merged)
        if fault := next(errors(merged), None):
            raise CreekError(
                f"{self.folder.snapshot.name} does not fit what {self.here.name} has now: "
                f"{fault} {_EXPORT_AGAIN}"
            )
        change = Change.of("", self.here, merged, cases)
        return replace(change, notes=tuple(self._notes(change.delta)))

    def _merged_records(self) -> Delta:
        """Merge the net, the attributes and the settings."""
        ours, theirs = records_of(self.here), records_of(self.folder.snapshot)
        changes: dict[str, Any] = defaultdict(dict)
        for kind in ours:
            for key in {**ours[kind], **theirs[kind]}:
                old, new = ours[kind].get(key), theirs[kind].get(key)
                if old != new and (old is None or kind in self.folder.kinds):
                    changes[kind][key] = self._merged_record(kind, key, old, new)
        return Delta(**changes)

    def _merged_record(
        self, kind: str, key: Any, ours: Frozen | None, theirs: Frozen | None
    ) -> Frozen | None:
        past = self.past.of(kind, key, _fields)
        if ours and theirs and not self.past.base_is_known:
            # The folder has it, so it is no older than the entry is.
            past = [earlier for earlier in past if earlier.value is not None]
        # Only a known base shows that the folder dropped something, rather than never had it.
        dropped = self.remove or self.past.base_is_known
        merge = Merge(self.remove if kind == "attributes" else dropped, dropped, self.prefer)
        fields = merge.entry(ours and _fields(ours), theirs and _fields(theirs), past)
        differences = merge.differences
        if kind == "concepts" and not (ours and theirs) and self._is_value(key):
            # A value that only one side has is reported with its attribute, and not twice.
            differences = [one for one in differences if one.finding == "conflict"]
        self._note(self._title(kind, key), differences)
        model: Any = type(ours or theirs)
        return None if fields is None else checks.valid(model, self._title(kind, key), **fields)

    def _is_value(self, concept: str) -> bool:
        return any(concept in side.schema.bindings for side in (self.here, self.folder.snapshot))

    def _merged_cases(self, here: Snapshot, merged: Snapshot) -> dict[str, Case | None]:
        """Merge the cases. Those of `here` are already spelt as `merged` spells its values."""
        if "cases" not in self.folder.kinds:
            there = replace(self.folder.snapshot, cases=here.cases)
            stated = set(merged.schema.attributes)
        else:
            there = _respelt(self.folder.snapshot, merged)
            stated = self._stated_columns(here, there, merged)
        recast = [a for a in merged.schema.ordered if self._is_recast(a)]
        differing = differing_cases(_with_only(here, stated), _with_only(there, stated))
        if recast:
            differing = there.cases.some([*here.cases.ids, *differing])
        # The store starts a column of another kind afresh, so even an equal cell must be written.
        has_new_columns = any(a.kind != self.here.schema[a.id].kind for a in recast)
        spellers = {id_: _speller(self.here, merged, id_, old=True) for id_ in stated}

        def stated_fields(case: Case) -> dict[str, Any]:
            cells = {key: cell for key, cell in case.cells.items() if key in stated}
            return {"cells": cells} | _fields(case.standing)

        def past_fields(case: Case) -> dict[str, Any]:
            fields = stated_fields(case)
            return fields | {"cells": {k: spellers[k](v) for k, v in fields["cells"].items()}}

        stored, cases = here.cases.some(differing), dict[str, Case | None]()
        for id_, theirs in progress.track("merging cases", list(differing.items())):
            ours, past = stored[id_], self.past.of("cases", id_, past_fields)
            if self.folder.base and not self.past.base_is_known:
                # It came from another knowledge base, where this id may be another case's.
                past.insert(0, Earlier(None))
            merge = Merge(removes_entry=self.remove, prefer=self.prefer)
            fields = merge.entry(
                stated_fields(ours) if ours else None,
                stated_fields(theirs) if theirs else None,
                past,
                whole=True,
            )
            self._note(f"case {id_}", merge.differences)
            case = None if fields is None else _case(id_, fields, ours, stated, merged.schema)
            if case != ours or (case and has_new_columns):
                cases[id_] = case
            if case:
                self._require_recast(recast, case, ours, theirs)
        return cases

    def _stated_columns(self, here: Snapshot, there: Snapshot, merged: Snapshot) -> set[str]:
        """Return the attributes whose cells the folder gives. A column left blank gives none."""
        stated = merged.schema.attributes.keys() & there.schema.attributes.keys()
        if self.remove or len(there.cases) < 2:
            return stated
        shared = np.array(
            [here.cases.rows[i] for i in there.cases.ids if i in here.cases.rows], int
        )
        for id_ in sorted(stated & here.schema.attributes.keys()):
            is_blank = (there.cases.columns[id_].codes == UNKNOWN_CODE).all()
            if is_blank and (here.cases.columns[id_].codes[shared] != UNKNOWN_CODE).sum() > 1:
                stated.remove(id_)
                self._found["lacking"].append(f"the cells of {merged.schema[id_].name}")
        return stated

    def _is_recast(self, attribute: Attribute) -> bool:
        """Return whether the two sides hold an attribute's cells in different kinds or units."""
        ours = self.here.schema.attributes.get(attribute.id)
        theirs = self.folder.snapshot.schema.attributes.get(attribute.id)
        return bool(ours and theirs and not _holds_alike(ours, theirs))

    def _require_recast(
        self, recast: list[Attribute], case: Case, ours: Case | None, theirs: Case | None
    ) -> None:
        """Refuse a cell that comes from the side whose kind or unit its attribute does not keep."""
        for attribute in recast:
            if _holds_alike(attribute, self.here.schema[attribute.id]):
                source = ours
            else:
                source = theirs if "cases" in self.folder.kinds else None
            cell = case.cells.get(attribute.id)
            if cell is not None and (source is None or cell != source.cells.get(attribute.id)):
                raise CreekError(
                    f"{attribute.name} has another kind or unit in {self.folder.snapshot.name} "
                    f"than in {self.here.name}, and case {case.id} has it in the old one.",
                    _EXPORT_AGAIN,
                )

    def _with_all_in_use(self, merged: Snapshot) -> Snapshot:
        """Put back each value, concept and type that one side removed and the other still uses."""
        sides = self.folder.snapshot, self.here
        for attribute in merged.schema.ordered:
            known: dict[str, str] = {}
            for side in sides:
                known |= getattr(side.schema.attributes.get(attribute.id), "values", {})
            used = symbols_in(attribute, merged.column(attribute).values) & known.keys()
            if missing := {label: known[label] for label in sorted(used - {*attribute.values})}:
                restored = attribute.model_copy(update={"values": attribute.values | missing})
                merged = cascade.with_attribute(merged, attribute.id, restored)

        concepts = {**sides[0].net.concepts, **sides[1].net.concepts}
        types = {**sides[0].net.types, **sides[1].net.types}
        merged = _following_merges(merged, {id_: c.name for id_, c in concepts.items()})
        used = {end for subject, _, object_ in merged.net.relations for end in (subject, object_)}
        used |= {a.id for a in merged.schema.ordered if a.role != "detail"}
        used |= {*merged.schema.bindings, *merged.cases.relevances}
        lost = (used & concepts.keys()) - merged.net.concepts.keys()
        lost_types = {type_ for _, type_, _ in merged.net.relations} - merged.net.types.keys()
        self._in_use = sorted([*(concepts[id_].name for id_ in lost), *lost_types])
        return cascade.with_net(
            merged,
            concepts={id_: concepts[id_] for id_ in lost},
            types={name: types[name] for name in lost_types},
        )

    def _name(self, kind: str, key: str) -> str:
        """Return an entry's name here, or else in the folder."""
        ours, theirs = records_of(self.here)[kind], records_of(self.folder.snapshot)[kind]
        return getattr(ours.get(key) or theirs.get(key), "name", key)

    def _title(self, kind: str, key: Any) -> str:
        """Return what a note calls an entry."""
        if kind == "relations":
            subject, type_, object_ = key
            return f"{self._name('concepts', subject)} {type_} {self._name('concepts', object_)}"
        return f"{_NOUNS[kind]} {self._name(kind, key)}" if kind in _NOUNS else "the settings"

    def _note(self, title: str, differences: list[FieldDifference]) -> None:
        """Record each conflict by itself, and an entry's other differences together."""
        fields: dict[Finding, list[str]] = defaultdict(list)
        for finding, path, here, folder in differences:
            name = " ".join(path)
            if path[:1] == ("cells",):
                name = self._name("attributes", path[1])
            if finding == "conflict":
                sides = f"{_shown(here)} here, {_shown(folder)} in the folder"
                self._found[finding].append(f"{_place(title, name)}: {sides}")
            else:
                fields[finding].append(name)
        for finding, found in fields.items():
            self._found[finding].append(_place(title, some(found)))

    def _notes(self, delta: Delta) -> Iterator[str]:
        def listed(items: list[str]) -> str:
            return some(sorted(items, key=names.natural), _DIFFERENCES_NAMED)

        removed = [f"case {id_}" for id_, case in delta.cases.items() if case is None]
        for kind in ("attributes", "concepts", "types", "relations"):
            removed += (self._title(kind, k) for k, e in getattr(delta, kind).items() if e is None)
        if removed:
            yield f"Removes what the folder dropped: {listed(removed)}."
        if newer := self._found["newer"]:
            yield Note(
                f"Keeps what was done here since the export: {listed(newer)}.",
                Phrase("{Pass} {} to go back on that.", Option("replace", True)),
            )
        if lacking := self._found["lacking"]:
            yield Note(
                f"Keeps what the folder lacks: {listed(lacking)}.",
                Phrase("{Pass} {} to remove that.", Option("remove", True)),
            )
        if self._in_use:
            yield f"Keeps what is still in use: {listed(self._in_use)}."
        winner = "the folder's" if self.prefer == "folder" else "the one here"
        for conflict in self._found["conflict"]:
            yield f"Both changed {conflict}. Takes {winner}."


def differing_cases(old: Snapshot, new: Snapshot) -> dict[str, Case | None]:
    """Return each case of `new` that `old` lacks or has otherwise, and `None` for each one gone."""
    before, after = old.cases, new.cases
    if before is after:
        return {}
    shared = [id_ for id_ in after.ids if id_ in before.rows]
    aligned = (
        replace(side, cases=side.cases.take(np.array([side.cases.rows[i] for i in shared], int)))
        for side in (old, new)
    )
    altered = Change.between("", *aligned).delta.cases
    added = after.some(id_ for id_ in after.ids if id_ not in before.rows)
    return {**altered, **added, **dict.fromkeys(sorted(before.rows.keys() - after.rows.keys()))}


def _fields(record: Frozen) -> dict[str, Any]:
    return record.model_dump(exclude_defaults=True)


def _case(
    id_: str, fields: dict[str, Any], ours: Case | None, stated: set[str], schema: Schema
) -> Case:
    """Return a merged case, with its own cells for the attributes that the folder does not give."""
    own = ours.cells if ours else {}
    cells = {key: own[key] for key in own if key not in stated and key in schema.attributes}
    standing = {name: value for name, value in fields.items() if name != "cells"}
    return Case(id_, cells | fields.get("cells", {}), Standing(**standing) if standing else USUAL)


def _with_only(snapshot: Snapshot, attributes: set[str]) -> Snapshot:
    columns = {key: c for key, c in snapshot.cases.columns.items() if key in attributes}
    return replace(snapshot, cases=replace(snapshot.cases, columns=columns, corpora={}))


def _holds_alike(first: Attribute, second: Attribute) -> bool:
    same_unit = first.unit == second.unit or not (first.unit and second.unit)
    return first.kind == second.kind and same_unit


def _respelt(side: Snapshot, merged: Snapshot) -> Snapshot:
    """Return one side with its cells spelt as `merged` spells them, whoever renamed a value."""
    for attribute in side.schema.ordered:
        target = merged.schema.attributes.get(attribute.id)
        if not target or target.kind != attribute.kind:
            continue
        if attribute.role == "events" or not attribute.values.items() <= target.values.items():
            speller = _speller(side, merged, attribute.id)
            column = side.column(attribute).mapped(attribute.kind, speller)
            side = cascade.with_column(side, attribute.id, column)
    return side


def _speller(
    side: Snapshot, merged: Snapshot, attribute: str, *, old: bool = False
) -> Callable[[Cell], Cell]:
    """Return the function that spells a cell of `side` as `merged` does.

    An `old` cell is from the history of `side`, which knows its values' old names as synonyms.
    """
    source, target = side.schema.attributes.get(attribute), merged.schema[attribute]
    if source is None or not (source.values or source.role == "events"):
        return lambda cell: cell
    labels = {concept: label for label, concept in target.values.items()}
    renamed: Mapping[Any, str] = {
        label: labels[concept] for label, concept in source.values.items() if concept in labels
    }

    def spelt(cell: Cell) -> Cell:
        cell = respell(side, source, cell) if old else cell
        if isinstance(cell, tuple):
            return respell(merged, target, tuple(renamed.get(one, one) for one in cell))
        return respell(merged, target, renamed.get(cell, cell))

    return spelt


def _following_merges(merged: Snapshot, names_by_id: Mapping[str, str]) -> Snapshot:
    """Move each relation of a concept that was merged away to the one that now has its name."""
    net = merged.net

    def heir(concept: str) -> str:
        if concept in net.concepts:
            return concept
        return getattr(net.get(names_by_id[concept]), "id", concept)

    def move(key: RelationKey) -> RelationKey:
        subject, type_, object_ = key
        return heir(subject), type_, heir(object_)

    stranded = [relation for key, relation in net.relations.items() if move(key) != key]
    moved = {r.key: r for r in cascade.moved_relations(net, stranded, move)}
    arrived = {key: relation for key, relation in moved.items() if key not in net.relations}
    return cascade.with_net(merged, relations=dict.fromkeys(r.key for r in stranded) | arrived)


def _place(title: str, fields: str) -> str:
    return f"{title} ({fields})" if fields else title


def _shown(value: Any) -> str:
    if value is None:
        return "absent"
    if isinstance(value, dict):
        return "one version"
    return spell("number", value) if isinstance(value, float) else f'"{value}"'
