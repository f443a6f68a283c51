"""What net.yaml and attributes.yaml say of a snapshot: all that reading would not supply."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from creek.cases.model.attributes import Attribute
from creek.cases.model.settings import Settings
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.values import read_number
from creek.core.names import fold, natural
from creek.semnet.model import BUILT_IN, Concept, Frozen, Relation
from creek.semnet.net import Net
from creek.store.text.attributes_file import value_name
from creek.store.text.emit import Exact
from creek.store.text.net_file import CONCEPT_FIELDS, RELATIONS
from creek.warehouse.column import spell


def net_data(snapshot: Snapshot) -> dict[str, Any]:
    """Return the content of net.yaml."""
    net, implied = snapshot.net, _implied(snapshot)
    data = _differences(snapshot.settings, dict(Settings()))
    if types := _types(net):
        data["relation-types"] = types
    concepts = (concept for concept in net.concepts.values() if concept.id not in implied)
    return data | {"concepts": _by_name((c.name, _concept(net, c)) for c in concepts)}


def attributes_data(snapshot: Snapshot) -> dict[str, Any]:
    """Return the content of attributes.yaml."""
    implied = _implied(snapshot)
    return {a.name: _attribute(snapshot.net, a, a.id in implied) for a in snapshot.schema.ordered}


def _by_name(entries: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    return dict(sorted(entries, key=lambda entry: natural(entry[0])))


def _differences(record: Frozen, usual: Mapping[str, Any]) -> dict[str, Any]:
    """Return the fields that differ from `usual`, or from their default where it has none."""
    stated = record.model_dump(exclude_defaults=True)
    return {
        name.replace("_", "-"): value
        for name, value in record.__dict__.items()
        if (value != usual[name] if name in usual else name in stated)
    }


def _implied(snapshot: Snapshot) -> set[str]:
    """Return the concepts that attributes.yaml implies, and that net.yaml can leave out."""
    net, made = snapshot.net, []
    for attribute in snapshot.schema.ordered:
        if attribute.role != "detail":
            made.append(Concept(id=attribute.id, name=attribute.name))
        for label, id_ in attribute.values.items():
            if id_ == fold(name := value_name(attribute, label)):
                made.append(Concept(id=id_, name=name))
    subjects = {subject for subject, _, _ in net.relations}
    return {c.id for c in made if net.concepts.get(c.id) == c and c.id not in subjects}


def _types(net: Net) -> dict[str, Any]:
    usual = {type_.name: dict(type_) for type_ in BUILT_IN}
    changes = {n: _differences(t, usual.get(n, {"name": n})) for n, t in net.types.items()}
    return _by_name((name, fields) for name, fields in changes.items() if fields)


def _concept(net: Net, concept: Concept) -> dict[str, Any]:
    data = _differences(concept, {"id": fold(concept.name), "name": concept.name})
    by_type = defaultdict(list)
    for link in net.links(concept.id):
        if link.forward:
            by_type[link.relation.type].append(link.relation)
    for name in sorted(by_type, key=lambda name: (net.types[name].family != "taxonomic", name)):
        clashes = fold(name) in (*CONCEPT_FIELDS, RELATIONS)
        slots = data.setdefault(RELATIONS, {}) if clashes else data
        slots[name] = _targets(net, by_type[name], net.types[name].strength)
    return data


def _targets(net: Net, relations: list[Relation], usual: float) -> Any:
    """Return the shortest YAML form that holds these relations."""
    targets = _by_name((net.name(r.object), _strength(r)) for r in relations)
    if any(strength != usual for strength in targets.values()):
        return targets
    return list(targets) if len(targets) > 1 else next(iter(targets))


def _strength(relation: Relation) -> Any:
    fields = relation.model_dump(exclude={"subject", "type", "object"}, exclude_defaults=True)
    return relation.strength if fields.keys() == {"strength"} else fields


def _attribute(net: Net, attribute: Attribute, implied: bool) -> dict[str, Any]:
    in_net = attribute.role != "detail" and not implied
    usual = {"id": attribute.id if in_net else fold(attribute.name), "name": attribute.name}
    data = _differences(attribute, usual | ({"kind": None} if attribute.intervals else {}))
    if in_net and net.name(attribute.id) != attribute.name:
        data["concept"] = net.name(attribute.id)
    data.pop("values", None)
    if attribute.intervals:
        labels = sorted(attribute.intervals, key=lambda label: (attribute.bounds(label), label))
        data["intervals"] = {
            label: [_bound(attribute, end) for end in attribute.intervals[label]]
            for label in labels
        }
    if rows := attribute.similarities:
        data["similarities"] = _by_name((key, _by_name(rows[key].items())) for key in rows)
    if values := _values(net, attribute):
        data["values"] = values
    return data


def _bound(attribute: Attribute, end: float | None) -> Any:
    if end is None or attribute.kind != "date":
        return end
    date = spell("date", end)
    return date if read_number(attribute, date) == end else Exact(spell("number", end))


def _values(net: Net, attribute: Attribute) -> Any:
    """Return an attribute's values for YAML: a list if each is named as its concept, else a map.

    The map leaves out a concept's name where the reader would make up the same one.
    """
    concepts = _by_name((label, net.name(id_)) for label, id_ in attribute.values.items())
    namesakes = {
        label
        for label, name in concepts.items()
        if label == name and not net.get(value_name(attribute, label))
    }
    if attribute.role != "detail":
        for label in namesakes & attribute.intervals.keys():
            del concepts[label]
    if namesakes.issuperset(concepts):
        return list(concepts)
    return {
        label: None if name == value_name(attribute, label) else name
        for label, name in concepts.items()
    }
