"""Two snapshots that agree on ids, as one. Whatever is already said here stands."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from textwrap import shorten
from typing import TypeVar

from creek.cases.model.attributes import Attribute, Schema
from creek.cases.model.casebase import Case
from creek.cases.model.records import admit
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.values import respell
from creek.core import names, progress
from creek.core.errors import CreekError, UnknownNameError
from creek.core.messages import Option, Phrase
from creek.core.wording import counted, some
from creek.editing.checks import statement
from creek.semnet.model import BUILT_IN, Concept, Frozen
from creek.semnet.net import Net, numbered

Record = TypeVar("Record", bound=Frozen)

_JOINED_IN_CONCEPTS = ("id", "name", "synonyms", "references", "annotations")
_JOINED_IN_ATTRIBUTES = ("id", "name", "role", "values", "similarities", "note")
"""The fields that are joined, or reported in a way of their own, and so are not compared whole."""

_QUOTED_CHARACTERS = 60
"""Enough of a description to recognise it by."""


def united(base: Snapshot, new: Snapshot, notes: list[str]) -> Snapshot:
    """Return `base` with all that `new` adds. Where `new` disagrees, add a line to `notes`."""
    net = base.net.changed(concepts=_concepts(base, new.net, notes))
    net = _with_relations(net, new, notes)
    attributes = {a.id: _attribute(base, a, new.name) for a in new.schema.ordered}
    schema = Schema({**base.schema.attributes, **attributes})
    diagnoses = schema.with_role("diagnosis")
    if len({attribute.levels_up for attribute in diagnoses}) < len(diagnoses):
        raise CreekError(
            f"{new.name} has another diagnosis than {base.name}: "
            f"{names.quoted(a.name for a in diagnoses)}. Give them one name first."
        )
    snapshot = replace(base, net=net, schema=schema, cases=base.cases.with_columns(schema.kinds))
    for id_, concept in new.net.concepts.items():
        notes += _ignored(net.name(id_), net.concepts[id_], concept, _JOINED_IN_CONCEPTS)
    for theirs in new.schema.ordered:
        notes += _ignored_of_attribute(snapshot, schema[theirs.id], theirs)
    notes += _ignored("the settings", base.settings, new.settings)
    return _with_cases(snapshot, new, notes)


def _ignored(title: str, kept: Record, theirs: Record, besides: Collection[str] = ()) -> list[str]:
    """Return a note for each field that the file states, and that stays as it is here."""
    stated = theirs.model_dump(exclude_defaults=True, exclude={*besides})
    return [
        _difference(title, field.replace("_", " "), getattr(kept, field), getattr(theirs, field))
        for field in stated
        if getattr(kept, field) != getattr(theirs, field)
    ]


def _difference(title: str, field: str, ours: object, theirs: object) -> str:
    def shown(value: object) -> str:
        if isinstance(value, float):
            return f"{value:g}"
        if field == "description":
            value = shorten(str(value), _QUOTED_CHARACTERS)
        return f'"{value}"' if value else "none"

    return f"ignored for {title}: {field} {shown(theirs)}; it stays {shown(ours)}"


def _ignored_of_attribute(snapshot: Snapshot, kept: Attribute, theirs: Attribute) -> list[str]:
    notes = _ignored(kept.name, kept, theirs, _JOINED_IN_ATTRIBUTES)
    if kept.role != theirs.role:
        notes.append(_difference(kept.name, "role", kept.role, theirs.role))
    for first, row in theirs.similarities.items():
        own = kept.similarities.get(snapshot.label(kept, first) or first, {})
        for second, similarity in row.items():
            if (ours := own.get(snapshot.label(kept, second) or second)) != similarity:
                field = f"similarity of {first} to {second}"
                notes.append(_difference(kept.name, field, ours, similarity))
    return notes


def _filled(ours: Record, theirs: Record, *fields: str) -> Record:
    """Return `ours`, with the other side's value in each of these fields that it leaves empty."""
    empty = (field for field in fields if getattr(ours, field) in (None, "", (), {}))
    return ours.model_copy(update={field: getattr(theirs, field) for field in empty})


def _concepts(base: Snapshot, new: Net, notes: list[str]) -> dict[str, Concept]:
    values = defaultdict(set)
    for concept, (_, label) in base.schema.bindings.items():
        values[names.fold(label)].add(concept)
    spelt = set(map(names.fold, base.net.spellings()))
    concepts, shadowing = {}, []
    for id_, theirs in new.concepts.items():
        if ours := base.net.concepts.get(id_):
            concepts[id_] = _filled(ours, theirs, "description", "severity", "iri")
            continue
        name = next(n for n in numbered(theirs.name) if names.fold(n) not in spelt)
        spelt.add(names.fold(name))
        concepts[id_] = Concept(**dict(theirs) | {"name": name, "synonyms": ()})
        if values[names.fold(name)]:
            shadowing.append(name)
        if name != theirs.name:
            notes.append(f'"{theirs.name}" comes in as "{name}", since that name is taken')
    if shadowing:
        notes.append(f"new concepts, and not the values of the same name: {', '.join(shadowing)}")
    for id_, theirs in new.concepts.items():
        ours, synonyms = concepts[id_], []
        for spelling in (theirs.name, *theirs.synonyms):
            other = base.net.get(spelling)
            owners = {other.id} if other else values[names.fold(spelling)]
            if spelling != ours.name and (rivals := sorted(map(base.net.name, owners - {id_}))):
                notes.append(
                    f'kept apart: "{ours.name}" and {names.quoted(rivals)}, which share only the '
                    f'word "{spelling}". If they are one, merge them.'
                )
        for spelling in (theirs.name, *theirs.synonyms):
            # A synonym must not take over a word that already means something else.
            if (key := names.fold(spelling)) not in spelt and values[key] <= {id_}:
                spelt.add(key)
                synonyms.append(spelling)
        more = {
            "synonyms": (*ours.synonyms, *synonyms),
            "references": _extended(ours.references, theirs.references),
            "annotations": tuple(sorted({*ours.annotations, *theirs.annotations})),
        }
        concepts[id_] = ours.model_copy(update=more)
    return concepts


def _extended(ours: tuple[str, ...], theirs: tuple[str, ...]) -> tuple[str, ...]:
    return (*ours, *(text for text in theirs if text not in ours))


def _with_relations(net: Net, new: Snapshot, notes: list[str]) -> Net:
    """Add the incoming relations. Their types are matched by IRI, or else by either name."""
    by_iri = {type_.iri: name for name, type_ in net.types.items() if type_.iri}
    spellings, matches = {}, []
    for name, type_ in new.net.types.items():
        spelling = by_iri.get(type_.iri) or _spelling(net, name)
        if spelling is None and (opposite := _spelling(net, type_.inverse)):
            met, forward = net.direction(opposite)
            spelling = met.inverse if forward else met.name
        if spelling is None:
            net = net.changed(types={name: type_})
        elif spelling in net.types:
            net = net.changed(types={spelling: _filled(net.types[spelling], type_, "description")})
        spellings[name] = spelling or name
        if spelling and type_ not in BUILT_IN:
            matches.append(name if name == spelling else f"{name} = {spelling}")
            notes += _ignored(spelling, net.direction(spelling)[0], type_, ("name", "inverse"))
    if matches:
        notes.append(f"matched as relation types: {', '.join(sorted(matches))}")
    relations = {}
    for theirs in new.net.relations.values():
        key = net.relation(theirs.subject, spellings[theirs.type], theirs.object).key
        if key not in net.relations:
            ends = dict(zip(("subject", "type", "object"), key, strict=True))
            relations[key] = theirs.model_copy(update=ends)
        else:
            ours = net.relations[key]
            notes += _ignored(statement(net, key), ours, theirs, ("subject", "type", "object"))
    return net.changed(relations=relations)


def _spelling(net: Net, name: str) -> str | None:
    try:
        type_, forward = net.direction(name)
    except UnknownNameError:
        return None
    return type_.name if forward else type_.inverse


def _attribute(base: Snapshot, theirs: Attribute, origin: str) -> Attribute:
    ours = base.schema.attributes.get(theirs.id)
    if ours is None:
        if names.fold(theirs.name) == names.fold(base.settings.id_column):
            raise CreekError(f"{theirs.name} is an attribute in {origin}, and the cases' id here.")
        return theirs
    if "detail" in (ours.role, theirs.role):
        return ours

    def spelt(label: str) -> str:
        return base.label(ours, label) or label

    table = {
        spelt(a): {spelt(b): s for b, s in row.items()} for a, row in theirs.similarities.items()
    }
    if theirs.intervals and ours.intervals and theirs.intervals != ours.intervals:
        raise CreekError(f"{ours.name} has other intervals in {origin}. Rename one of the two.")
    more = {
        "values": {spelt(label): concept for label, concept in theirs.values.items()} | ours.values,
        "similarities": table | {a: table.get(a, {}) | row for a, row in ours.similarities.items()},
    }
    return _filled(ours, theirs, "unit", "weight", "closeness", "intervals").model_copy(update=more)


def _with_cases(snapshot: Snapshot, new: Snapshot, notes: list[str]) -> Snapshot:
    added, clashes = [], []
    for row in progress.track("comparing cases", range(len(new.cases))):
        case = new.cases.case(row)
        cells = {key: respell(snapshot, snapshot.schema[key], c) for key, c in case.cells.items()}
        if (ours := snapshot.cases.get(case.id)) is None:
            added.append(Case(case.id, cells, case.standing))  # type: ignore[arg-type]
        elif any(ours.cells.get(key) != cell for key, cell in cells.items()):
            clashes.append(case.id)
        else:
            notes += _ignored(f"case {case.id}", ours.standing, case.standing)
    if clashes:
        raise CreekError(
            f"{new.name} has {counted(len(clashes), 'case')} whose id is taken here by one that "
            f"differs: {some(clashes)}.",
            Phrase("{Pass} {}, or import into a new knowledge base.", Option("cases", False)),
        )
    snapshot, added = admit(snapshot, added)
    cases = snapshot.cases.changed({case.id: case for case in added}, snapshot.schema.kinds)
    return replace(snapshot, cases=cases)
