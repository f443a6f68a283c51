"""Cascading updates: whatever refers to a concept or a relation type follows its edit.

Every function gives a snapshot with the same cases in the same rows, for `Change.between`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from creek.cases.model.attributes import Attribute, Schema
from creek.cases.model.events import split_event
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.rules import conjunction_name
from creek.core import names
from creek.editing.checks import require_sound
from creek.semnet.model import Concept, Relation, RelationKey
from creek.semnet.net import Net, updated
from creek.semnet.proposals import Proposal
from creek.warehouse.column import Cell, Column, Value

V = TypeVar("V")


def with_net(snapshot: Snapshot, **changes: Any) -> Snapshot:
    """Return a snapshot with `concepts`, `types` and `relations` set; `None` removes one."""
    return replace(snapshot, net=snapshot.net.changed(**changes))


def with_attribute(snapshot: Snapshot, id_: str, attribute: Attribute | None) -> Snapshot:
    """Return a snapshot with an attribute set. `None` removes it, with its column."""
    schema = Schema(updated(snapshot.schema.attributes, {id_: attribute}))
    return replace(snapshot, schema=schema, cases=snapshot.cases.with_columns(schema.kinds))


def with_column(snapshot: Snapshot, attribute: str, column: Column) -> Snapshot:
    """Return a snapshot with one attribute's column replaced."""
    columns = {**snapshot.cases.columns, attribute: column}
    corpora = {ids: c for ids, c in snapshot.cases.corpora.items() if attribute not in ids}
    return replace(snapshot, cases=replace(snapshot.cases, columns=columns, corpora=corpora))


def with_concept_for(snapshot: Snapshot, attribute: Attribute) -> Snapshot:
    """Return a snapshot in which the attribute has a concept. A detail may have lacked one."""
    if attribute.id in snapshot.net.concepts:
        return snapshot
    name = snapshot.net.free_name(attribute.name)
    return with_net(snapshot, concepts={attribute.id: Concept(id=attribute.id, name=name)})


def named(concept: Concept, name: str, also: Iterable[str] = ()) -> Concept:
    """Return the concept under `name`, with its earlier names and `also` as synonyms."""
    spellings = {names.fold(name): name}
    for spelling in (*concept.synonyms, concept.name, *also):
        spellings.setdefault(names.fold(spelling), spelling)
    return concept.model_copy(update={"name": name, "synonyms": tuple(spellings.values())[1:]})


def with_conjunctions_renamed(before: Snapshot, after: Snapshot) -> Snapshot:
    """Return `after`, where each rule that was named after its conditions still is."""
    old, new, renamed = before.net, after.net, dict[str, Concept]()
    for id_ in sorted({subject for subject, type_, _ in new.relations if type_ == "requires"}):
        was = conjunction_name(old, old.related(id_, "requires"))
        name = conjunction_name(new, new.related(id_, "requires"))
        owner = getattr(new.get(name), "id", id_)
        is_free = owner == id_ and all(concept.name != name for concept in renamed.values())
        if new.name(id_) == was != name and is_free:
            renamed[id_] = named(new.concepts[id_], name)
    return with_net(after, concepts=renamed) if renamed else after


def label_in(name: str, attribute: Attribute) -> str | None:
    """Return the label in a name of the form `ATTRIBUTE=label`, or `None` for another form."""
    for at, letter in enumerate(name):
        if letter == "=" and names.fold(name[:at]) == names.fold(attribute.name):
            return name[at + 1 :].strip()
    return None


def relabelled(snapshot: Snapshot, concept: str, label: str | None, heir: str = "") -> Snapshot:
    """Return a snapshot in which a value is spelt `label`, in its attribute and in the cases.

    A label of `None` removes the value. With `heir`, the label is bound to that concept instead.
    """
    attribute, old = snapshot.schema.bindings[concept]
    rows = {key: moved(row, old, label) for key, row in attribute.similarities.items()}
    table = {
        stated: kept
        for stated, row in moved(rows, old, label).items()
        if (kept := {other: share for other, share in row.items() if other != stated})
    }
    update = {
        "values": moved(attribute.values | {old: heir or concept}, old, label),
        "intervals": moved(attribute.intervals, old, label),
        "similarities": table,
    }
    if attribute.role != "events":
        snapshot = _respelt(snapshot, attribute, lambda symbol: label if symbol == old else symbol)
    return with_attribute(snapshot, attribute.id, attribute.model_copy(update=update))


def answering_to(snapshot: Snapshot, attribute: str, label: str, concept: str) -> Snapshot:
    """Return a snapshot that still reads an old label as `concept`, through a new synonym."""
    owner, value = snapshot.schema[attribute], snapshot.net.concepts[concept]
    qualified = f"{owner.name}={label}"
    if snapshot.label(owner, label) or snapshot.net.get(qualified):
        return snapshot
    return with_net(snapshot, concepts={concept: named(value, value.name, [qualified])})


def with_steps(snapshot: Snapshot, spellings: Mapping[str, str | None]) -> Snapshot:
    """Return a snapshot with the events of these concepts respelt or dropped. Times are kept."""
    net = snapshot.net

    def respell(attribute: Attribute, event: str) -> str | None:
        step = split_event(event)[1]
        new = spellings.get(attribute.step_concept(net, step), step)
        return new and event.removesuffix(step) + new

    for attribute in snapshot.schema.with_role("events"):
        snapshot = _respelt(snapshot, attribute, partial(respell, attribute))
    return snapshot


def with_relevance(snapshot: Snapshot, concept: str, heir: str | None) -> Snapshot:
    """Return a snapshot with a concept's relevance factors passed to `heir`, or dropped."""
    standings = {
        id_: standing.model_copy(update={"relevance": moved(standing.relevance, concept, heir)})
        for id_, standing in snapshot.cases.standings.items()
        if concept in standing.relevance
    }
    if not standings:
        return snapshot
    cases = replace(snapshot.cases, standings=updated(snapshot.cases.standings, standings))
    return replace(snapshot, cases=cases)


def rewired(
    snapshot: Snapshot, relations: Iterable[Relation], move: Callable[[RelationKey], RelationKey]
) -> Snapshot:
    """Return a snapshot with these relations, and those of the proposals, under new keys.

    Where the net has a relation under the new key already, that one stays.
    """
    net, relations = snapshot.net, list(relations)
    arrived = {
        relation.key: relation
        for relation in moved_relations(net, relations, move)
        if relation.key not in net.relations
    }
    net = net.changed(relations=dict.fromkeys(r.key for r in relations) | arrived)
    require_sound(net, arrived)

    def follow(proposal: Proposal) -> dict[str, object]:
        removed = (_stored(net, move(key)) for key in proposal.remove_relations)
        return {
            "set_relations": tuple(moved_relations(net, proposal.set_relations, move)),
            "remove_relations": tuple(key for key in removed if key[0] != key[2]),
        }

    return with_proposals(replace(snapshot, net=net), follow)


def with_proposals(snapshot: Snapshot, update: Callable[[Proposal], dict[str, Any]]) -> Snapshot:
    """Return a snapshot with every proposal updated; rejected ones too, so they stay rejected."""
    proposals = {n: p.model_copy(update=update(p)) for n, p in snapshot.proposals.items()}
    return replace(snapshot, proposals=proposals)


def moved(entries: Mapping[str, V], old: str, new: str | None) -> dict[str, V]:
    """Return `entries` with one key replaced in place, or dropped. An entry under `new` stays.

    >>> moved({"a": 1, "b": 2}, "a", "c"), moved({"a": 1, "b": 2}, "a", "b")
    ({'c': 1, 'b': 2}, {'b': 2})
    """
    if new is None or (new != old and new in entries):
        return {key: value for key, value in entries.items() if key != old}
    return {new if key == old else key: value for key, value in entries.items()}


def moved_relations(
    net: Net, relations: Iterable[Relation], move: Callable[[RelationKey], RelationKey]
) -> Iterable[Relation]:
    """Yield these relations under their new keys, except any that would become a loop."""
    for relation in relations:
        subject, type_, object_ = _stored(net, move(relation.key))
        if subject != object_:
            yield relation.model_copy(update={"subject": subject, "type": type_, "object": object_})


def _stored(net: Net, key: RelationKey) -> RelationKey:
    """Return the key in the direction in which the net stores that relation type."""
    return net.relation(*key).key if key[1] in net.types else key


def _respelt(
    snapshot: Snapshot, attribute: Attribute, respell: Callable[[str], str | None]
) -> Snapshot:
    def cell(value: Value) -> Cell:
        if isinstance(value, tuple):
            members = [new for new in map(respell, value) if new]
            return attribute.traits.pack(members) or None
        return respell(value) if isinstance(value, str) else value

    column = snapshot.column(attribute)
    if all(cell(value) == value for value in column.values.tolist()):
        return snapshot
    return with_column(snapshot, attribute.id, column.mapped(attribute.kind, cell))
