"""Reading attributes.yaml: the attributes, and the concepts that they and their values are."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from creek.cases.model.attributes import Attribute, Schema
from creek.cases.model.values import read_number
from creek.core.errors import CreekError
from creek.semnet.model import Concept
from creek.store.text.cases_file import exact_number
from creek.store.text.draft import FolderDraft
from creek.warehouse.formats.yaml_nodes import NOTHING, YamlNode, repeated

_FIELDS = (
    *(name.replace("_", "-") for name in Attribute.model_fields if name not in ("id", "name")),
    "id",
    "concept",
)
_OPEN_END = ("", "null", "~", ".inf", "-.inf", "inf", "-inf")

_Value = tuple[str, YamlNode, str | None]
"""A label, its place, and its concept's name, which is `None` if it is only listed."""


def value_name(attribute: Attribute, label: str) -> str:
    """Return the name of a value's concept, for a value that gives it none."""
    return f"{attribute.name}={label}"


def read_attributes(draft: FolderDraft, root: YamlNode) -> Schema:
    """Return the attributes. The concepts that net.yaml lacks for them are added to `draft`."""
    attributes: dict[str, Attribute] = {}
    values: dict[str, list[_Value]] = {}
    entries = draft.entries(root, "attributes")
    written = [(name, key, draft.fields(body, _FIELDS)) for name, key, body in entries]
    for name, key, fields in sorted(written, key=lambda entry: "id" not in entry[2]):
        listed, ranges = fields.pop("values", NOTHING), fields.pop("intervals", NOTHING)
        concept = next((text for text, _ in draft.names(fields.pop("concept", NOTHING))), name)
        kind = "number" if ranges.value else "symbol"
        attribute = draft.record(Attribute, fields, id=draft.fold(name), name=name, kind=kind)
        id_ = attribute.id
        if attribute.role != "detail":
            id_ = _concept(draft, concept, id_ if "id" in fields else None, key)
        if other := attributes.get(id_):
            message = f'"{name}" is the same attribute as "{other.name}". Give it its own id.'
            draft.fault(key, "repeated-name", message)
            continue
        draft.places["attribute", id_] = key
        draft.places["similarities", id_] = fields.get("similarities", key)
        attribute = attribute.model_copy(update={"id": id_})
        intervals = dict(_intervals(draft, attribute, ranges))
        attributes[id_] = attribute.model_copy(update={"intervals": intervals})
        values[id_] = _values(draft, attributes[id_], listed)
    bound = _bind(draft, attributes, values)
    return Schema({id_: _with_values(draft, a, bound[id_]) for id_, a in attributes.items()})


def _concept(draft: FolderDraft, name: str, id_: str | None, key: YamlNode) -> str:
    if id_ is None or id_ in draft.concepts:
        return id_ or draft.declare(name, key)
    if other := draft.concept(name):
        message = f'the concept "{name}" has the id "{other}". Give it the id "{id_}" in net.yaml.'
        draft.fault(key, "form", message)
        return other
    return draft.add(Concept(id=id_, name=name), key)


def _intervals(
    draft: FolderDraft, attribute: Attribute, node: YamlNode
) -> Iterator[tuple[str, tuple[float | None, ...]]]:
    for label, key, ends in draft.entries(node, "intervals"):
        draft.places["value", attribute.id, label] = key
        with draft.noting(ends, "form"):
            if not isinstance(ends.value, list) or len(ends.value) != 2:
                raise CreekError(f'"{label}" takes two bounds, such as [0, 10] or [10, null].')
            yield label, tuple(_bound(attribute, end) for end in ends.value)


def _bound(attribute: Attribute, end: YamlNode) -> float | None:
    written = str(end.plain())
    if written.lower() in _OPEN_END:
        return None
    number = exact_number(attribute, written) if end.exact else read_number(attribute, written)
    if number is None:
        raise CreekError(f'"{written}" is no bound. Give a {attribute.kind}, or null for none.')
    return number


def _values(draft: FolderDraft, attribute: Attribute, node: YamlNode) -> list[_Value]:
    found: dict[str, _Value] = {}
    twins: list[_Value] = []
    if isinstance(node.value, dict):
        for label, key, body in draft.entries(node, "values", folded=False):
            name = next((text for text, _ in draft.names(body)), value_name(attribute, label))
            _, first, first_name = found.setdefault(draft.fold(label), (label, key, name))
            if first is key:
                continue
            # "Co" and "CO" are two values if each names a concept of its own.
            if draft.fold(first_name or "") == draft.fold(name):
                draft.faults.append(repeated(key, first))
            else:
                twins.append((label, key, name))
    else:
        for label, item in draft.names(node):
            if (first := found.setdefault(draft.fold(label), (label, item, None))[1]) is not item:
                draft.faults.append(repeated(item, first))
    for label in attribute.intervals:
        place = draft.places["value", attribute.id, label]
        if stated := found.get(draft.fold(label)):
            found[draft.fold(label)] = label, place, stated[2]
        elif attribute.role != "detail":
            found[draft.fold(label)] = label, place, None
    return [*found.values(), *twins]


def _bind(
    draft: FolderDraft, attributes: dict[str, Attribute], values: dict[str, list[_Value]]
) -> dict[str, dict[str, str]]:
    """Bind each value to a concept. A listed value gets its namesake only if that is unclaimed."""
    everyone = [(id_, *value) for id_, some in values.items() for value in some]
    stated = {(id_, label): draft.declare(name, at) for id_, label, at, name in everyone if name}
    taken = {*stated.values(), *(id_ for id_, a in attributes.items() if a.role != "detail")}
    owners = Counter(draft.fold(label) for _, label, _, name in everyone if name is None)
    bound: dict[str, dict[str, str]] = {id_: {} for id_ in attributes}
    for id_, label, node, name in everyone:
        draft.places["value", id_, label] = node
        if name is None:
            name = value_name(attributes[id_], label)
            free = owners[draft.fold(label)] == 1 and draft.concept(label) not in taken
            name = label if free and not draft.concept(name) else name
        bound[id_][label] = draft.declare(name, node)
    return bound


def _with_values(draft: FolderDraft, attribute: Attribute, values: dict[str, str]) -> Attribute:
    """Return the attribute with its values, and with its similarities spelt to match."""
    labels = {draft.fold(label): label for label in values}

    def spelt(written: str) -> str:
        return written if written in values else labels.get(draft.fold(written), written)

    similarities = {
        spelt(stated): {spelt(stored): share for stored, share in row.items()}
        for stated, row in attribute.similarities.items()
    }
    return attribute.model_copy(update={"values": values, "similarities": similarities})
