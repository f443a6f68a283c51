"""Adding a concept, a value, an attribute or a relation type."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.editing import checks
from creek.editing.change import Change
from creek.editing.fields import Names
from creek.editing.net import attributes, cascade, setting
from creek.editing.net.linking import linked
from creek.semnet.model import RelationType


def add_concept(
    snapshot: Snapshot,
    name: str,
    fields: Mapping[str, Any],
    subclass_of: Names,
    value_of: str | None,
) -> Change:
    """Return the change that adds a concept, or that makes one a value of an attribute."""
    if value_of is None:
        concept = snapshot.net.new_concept(
            checks.free_name(snapshot, name), snapshot.schema.attributes
        )
        after, id_ = cascade.with_net(snapshot, concepts={concept.id: concept}), concept.id
        summary = f'added the concept "{concept.name}"'
    else:
        attribute = snapshot.attribute(checks.clean_name(value_of))
        after = attributes.with_value(snapshot, attribute.id, name)
        ((label, id_),) = after.schema[attribute.id].values.items() - attribute.values.items()
        summary = f'added the value "{label}" to {attribute.name}'
    after = _with_classes(setting.described(after, id_, **fields), id_, subclass_of)
    return Change.of(summary, snapshot, after)


def add_attribute(
    snapshot: Snapshot, name: str, fields: Mapping[str, Any], subclass_of: Names
) -> Change:
    """Return the change that adds an attribute. Its other fields may imply its kind."""
    name = checks.free_attribute_name(snapshot, name)
    concept = snapshot.net.new_concept(name, snapshot.schema.attributes)
    attribute = Attribute(id=concept.id, name=name)
    after = cascade.with_net(snapshot, concepts={concept.id: concept})
    after = cascade.with_attribute(after, attribute.id, attribute)
    fields = dict(fields)
    if fields.get("unit") or fields.get("intervals"):
        fields.setdefault("kind", "number")
    if names.fold(str(fields.get("role"))) == "events":
        fields.setdefault("kind", "sequence")
    after = _with_classes(
        setting.with_attribute_fields(after, attribute, fields), concept.id, subclass_of
    )
    return Change.of(f'added the attribute "{name}"', snapshot, after)


def add_relation_type(
    snapshot: Snapshot, name: str, fields: Mapping[str, Any], inverse: str | None
) -> Change:
    """Return the change that adds a relation type, symmetric if it is its own `inverse`."""
    name = checks.free_relation_name(snapshot.net, name)
    inverse = f"inverse-of-{name}" if inverse is None else inverse
    inverse = checks.free_relation_name(snapshot.net, inverse)
    type_ = RelationType(
        name=name, inverse=name if names.fold(inverse) == names.fold(name) else inverse
    )
    after = setting.with_type(snapshot, type_, fields)
    return Change.of(f'added the relation type "{name}"', snapshot, after)


def _with_classes(snapshot: Snapshot, id_: str, classes: Names) -> Snapshot:
    for name in checks.listed(classes):
        above = snapshot.concept(checks.clean_name(name))
        snapshot = linked(snapshot, snapshot.net.relation(id_, "subclass-of", above))
    return snapshot
