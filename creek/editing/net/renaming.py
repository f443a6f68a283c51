"""Renaming. Ids stay, so answers are the same, and old names stay as synonyms for old files."""

from __future__ import annotations

from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.editing import checks
from creek.editing.change import Change
from creek.editing.net import cascade
from creek.editing.net.targets import target
from creek.semnet.model import Concept, RelationKey, RelationType


def rename(snapshot: Snapshot, name: str, new: str, *, relation_type: bool = False) -> Change:
    """Return the change that renames a concept, a value, an attribute or a relation type."""
    found, new = target(snapshot, name, relation_type), checks.clean_name(new)
    old = found.name
    if isinstance(found, RelationType):
        _, is_forward = snapshot.net.direction(name)
        old = found.name if is_forward else found.inverse
        after = _renamed_type(snapshot, found, old, new)
    elif isinstance(found, Attribute):
        after = _renamed_attribute(snapshot, found, new)
    elif found.id in snapshot.schema.bindings:
        after = _renamed_value(snapshot, found, new)
        new = after.net.name(found.id)
    else:
        after = _renamed(snapshot, cascade.named(found, new))
    after = cascade.with_conjunctions_renamed(snapshot, after)
    return Change.between(f'renamed "{old}" to "{new}"', snapshot, after, kind="rename")


def requalified(snapshot: Snapshot, attribute: Attribute, name: str) -> Snapshot:
    """Return a snapshot in which the attribute's `ATTRIBUTE=label` concepts go by `name=label`."""

    def anew(spelling: str) -> str:
        label = cascade.label_in(spelling, attribute)
        return spelling if label is None else f"{name}={label}"

    values = (snapshot.net.concepts[concept] for concept in attribute.values.values())
    return _renamed(
        snapshot, *(cascade.named(c, anew(c.name), map(anew, c.synonyms)) for c in values)
    )


def retyped(
    snapshot: Snapshot, old: RelationType, new: RelationType, flip: bool = False
) -> Snapshot:
    """Return a snapshot with the type `new` wherever `old` was. `flip` reverses its relations."""

    def move(key: RelationKey) -> RelationKey:
        subject, type_, object_ = key
        if type_ != old.name:
            return key
        return (object_, new.name, subject) if flip else (subject, new.name, object_)

    relations = [r for r in snapshot.net.relations.values() if r.type == old.name]
    snapshot = cascade.with_net(snapshot, types={new.name: new})
    return without_type(cascade.rewired(snapshot, relations, move), old.name, new.name)


def without_type(snapshot: Snapshot, name: str, heir: str | None = None) -> Snapshot:
    """Return a snapshot without an unused relation type. Types that carried it carry `heir`."""
    types = {
        key: type_.model_copy(
            update={"carries": tuple(cascade.moved(dict.fromkeys(type_.carries), name, heir))}
        )
        for key, type_ in snapshot.net.types.items()
        if name in type_.carries
    }
    return cascade.with_net(snapshot, types={**types, name: None})


def _renamed(snapshot: Snapshot, *concepts: Concept) -> Snapshot:
    before, changed = snapshot.net.concepts, {}
    for concept in concepts:
        for name in {concept.name, *concept.synonyms} - {*before[concept.id].synonyms}:
            if name != before[concept.id].name:
                checks.free_name(snapshot, name, concept.id)
        changed[concept.id] = concept
    steps = {id_: c.name for id_, c in changed.items() if c.name != before[id_].name}
    return cascade.with_net(cascade.with_steps(snapshot, steps), concepts=changed)


def _renamed_value(snapshot: Snapshot, concept: Concept, new: str) -> Snapshot:
    attribute, old = snapshot.schema.bindings[concept.id]
    given = cascade.label_in(new, attribute)
    label = checks.free_label(snapshot, attribute, new if given is None else given, concept.id)
    qualified = given is not None or cascade.label_in(concept.name, attribute) is not None
    name = f"{attribute.name}={label}" if qualified else label
    after = cascade.relabelled(_renamed(snapshot, cascade.named(concept, name)), concept.id, label)
    return cascade.answering_to(after, attribute.id, old, concept.id)


def _renamed_attribute(snapshot: Snapshot, attribute: Attribute, new: str) -> Snapshot:
    checks.free_attribute_name(snapshot, new, attribute.id)
    if new == attribute.name:
        return snapshot
    snapshot = requalified(cascade.with_concept_for(snapshot, attribute), attribute, new)
    snapshot = _renamed(snapshot, cascade.named(snapshot.net.concepts[attribute.id], new))
    renamed = attribute.model_copy(update={"name": new})
    return cascade.with_attribute(snapshot, attribute.id, renamed)


def _renamed_type(snapshot: Snapshot, type_: RelationType, old: str, new: str) -> Snapshot:
    checks.require_own(type_, "renamed")
    checks.free_relation_name(snapshot.net, new, instead_of=old)
    update = {field: new for field in ("name", "inverse") if getattr(type_, field) == old}
    renamed = type_.model_copy(update=update)
    if renamed.name == type_.name:
        return cascade.with_net(snapshot, types={type_.name: renamed})
    return retyped(snapshot, type_, renamed)
