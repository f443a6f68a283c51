"""Reading net.yaml: the settings, the relation types, the concepts and their relations."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from creek.cases.model.settings import Settings
from creek.core import names
from creek.semnet.model import BUILT_IN, Concept, Relation, RelationKey, RelationType
from creek.semnet.net import Net
from creek.store.format_1_rules import with_typed_fields
from creek.store.text.draft import Entry, FolderDraft
from creek.warehouse.formats.yaml_nodes import NOTHING, YamlNode

RELATIONS = "relations"
"""Holds those of a concept's relations whose type is named like one of its fields."""

EXPORTED_FROM = "exported-from"
"""Holds the digest of the knowledge that was exported, so that an import can tell what changed."""

CONCEPT_FIELDS = tuple(name for name in Concept.model_fields if name != "name")
_SETTINGS = tuple(name.replace("_", "-") for name in Settings.model_fields)
_TYPE_FIELDS = tuple(name for name in RelationType.model_fields if name != "name")
_RELATION_FIELDS = tuple(
    name for name in Relation.model_fields if name not in ("subject", "type", "object")
)


class Statement(NamedTuple):
    """The relations of one name at one concept. They are read once every concept is known."""

    subject: str
    relation: str
    key: YamlNode
    targets: YamlNode


def read_net(draft: FolderDraft, root: YamlNode) -> tuple[Settings, Net, list[Statement]]:
    """Return the settings, a net of the relation types, and the statements of net.yaml.

    The concepts are added to `draft`.
    """
    fields = draft.fields(root, ("concepts", "relation-types", EXPORTED_FROM, *_SETTINGS))
    draft.base = "".join(name for name, _ in draft.names(fields.pop(EXPORTED_FROM, NOTHING)))
    types = _read_types(draft, fields.pop("relation-types", NOTHING))
    statements = _read_concepts(draft, fields.pop("concepts", NOTHING))
    return draft.record(Settings, fields), Net(types=types), statements


def _read_types(draft: FolderDraft, node: YamlNode) -> dict[str, RelationType]:
    types = {type_.name: type_ for type_ in BUILT_IN}
    for name, key, body in draft.entries(node, "relation types"):
        built_in = types.get(draft.fold(name))
        fields = draft.fields(body, _TYPE_FIELDS)
        if not built_in and not fields.get("inverse", NOTHING).value:
            remedy = "Add inverse: NAME; a symmetric type is its own."
            draft.fault(key, "form", f'the relation type "{name}" has no inverse. {remedy}')
        given = dict(built_in) if built_in else {"name": name, "inverse": name}
        type_ = draft.record(RelationType, fields, **given)
        types[type_.name] = type_
        draft.places["type", type_.name] = key
    spelling = {draft.fold(name): name for name in types}
    for name, type_ in types.items():
        carries = tuple(spelling.get(draft.fold(other), other) for other in type_.carries)
        types[name] = type_.model_copy(update={"carries": carries})
    return types


def _read_concepts(draft: FolderDraft, node: YamlNode) -> list[Statement]:
    written = []
    for name, key, body in draft.entries(node, "concepts"):
        fields = {}
        slots: list[Entry] = []
        for text, slot, value in draft.entries(body, f"the relations of {name}"):
            if draft.fold(text) in CONCEPT_FIELDS:
                fields[draft.fold(text)] = value
            elif draft.fold(text) == RELATIONS:
                slots += draft.entries(value, "relations")
            else:
                slots.append((text, slot, value))
        written.append((name, key, fields, slots))

    statements = []
    # Stated ids come first: a new concept may take the old name of a renamed one.
    for name, key, fields, slots in sorted(written, key=lambda entry: "id" not in entry[2]):
        concept = draft.record(Concept, fields, id=draft.free_id(name), name=name)
        if other := draft.concepts.get(concept.id):
            message = f'"{other.name}" has the id "{other.id}" too. Delete or change one.'
            draft.fault(fields["id"], "repeated-name", message)
            concept = concept.model_copy(update={"id": draft.free_id(name)})
        draft.add(concept, key)
        statements += [Statement(concept.id, *slot) for slot in slots]
    return statements


def read_relations(
    draft: FolderDraft, net: Net, statements: list[Statement], *, all_named: bool
) -> dict[RelationKey, Relation]:
    """Return the relations that the statements give.

    A missing concept is a fault only if `all_named` says that every file of concepts was read.
    """
    labels = [name for type_ in net.types.values() for name in (type_.name, type_.inverse)]
    known = set(map(names.fold, labels))
    relations: dict[RelationKey, Relation] = {}
    for subject, label, key, targets in statements:
        if draft.fold(label) not in known:
            message = draft.unknown("relation or field", label, [*labels, *CONCEPT_FIELDS])
            draft.fault(key, "unknown-field", f"{message} A new type goes under relation-types.")
            continue
        for name, node, fields in _targets(draft, targets):
            other = draft.concept(name)
            relation = net.relation(subject, label, other or name)
            if fields:
                relation = with_typed_fields(draft.record(Relation, fields, **relation.__dict__))
            if other is None:
                if all_named:
                    message = draft.unknown("concept", name, draft.ids)
                    draft.fault(node, "dangling-name", f"{message} A new one goes under concepts.")
            elif (first := relations.setdefault(relation.key, relation)) is relation:
                draft.places["relation", *relation.key] = node
            elif first != relation:
                line = draft.places["relation", *relation.key].line
                message = f'"{label} {name}" is stated otherwise on line {line}. Keep one.'
                draft.fault(node, "repeated-name", message)
    return relations


def _targets(
    draft: FolderDraft, node: YamlNode
) -> Iterator[tuple[str, YamlNode, Mapping[str, YamlNode]]]:
    """Read a statement's targets: a name, a map of names to strengths or fields, or a list."""
    for item in node.value if isinstance(node.value, list) else [node]:
        if not isinstance(item.value, dict):
            yield from ((name, at, {}) for name, at in draft.names(item))
            continue
        for name, key, body in draft.entries(item, "concepts"):
            short = isinstance(body.value, str)
            yield name, key, {"strength": body} if short else draft.fields(body, _RELATION_FIELDS)
