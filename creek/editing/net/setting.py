"""Setting the fields of a concept, an attribute, a relation type or the knowledge base."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, get_args

from creek.cases.model.attributes import Attribute
from creek.cases.model.settings import Level
from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.core.errors import CreekError
from creek.core.messages import Operation, Phrase
from creek.editing import checks
from creek.editing.change import Change
from creek.editing.fields import (
    AttributeFields,
    ConceptFields,
    ConceptRemovals,
    Description,
    RelationTypeFields,
    SettingsFields,
    UnitCorrection,
    fields_of,
    require_fields,
)
from creek.editing.net import attributes, cascade, converting
from creek.editing.net.targets import target
from creek.semnet.model import Family, RelationType

_OF_CONCEPT = (Description, ConceptFields, ConceptRemovals)
"""The models whose fields are kept in a concept. An attribute's concept keeps them too."""


def set_fields(
    snapshot: Snapshot, name: str | None, fields: Mapping[str, Any], relation_type: bool
) -> Change:
    """Return the change that sets fields of what is named, or else of the knowledge base."""
    if name is None:
        return _set_settings(snapshot, fields)
    found = target(snapshot, name, relation_type)
    if isinstance(found, Attribute):
        return _set_attribute(snapshot, found, fields)
    if isinstance(found, RelationType):
        after = with_type(snapshot, found, fields)
    else:
        require_fields(fields, f'the concept "{found.name}"', *_OF_CONCEPT)
        after = described(snapshot, found.id, **fields)
    return Change.between(_summary(found.name, fields), snapshot, after)


def _set_settings(snapshot: Snapshot, fields: Mapping[str, Any]) -> Change:
    require_fields(fields, "a knowledge base", Description, SettingsFields)
    if "level" in fields:
        fields = {**fields, "level": names.find("level", fields["level"], get_args(Level))}
    settings = checks.revised(snapshot.settings, snapshot.name, **fields)
    return Change.of(_summary("", fields), snapshot, replace(snapshot, settings=settings))


def _set_attribute(snapshot: Snapshot, old: Attribute, fields: Mapping[str, Any]) -> Change:
    """Mark a change that rewrites cells as a conversion, so that a sync sees no correction."""
    after, summary = with_attribute_fields(snapshot, old, fields), _summary(old.name, fields)
    if old.kind == "number" and after.schema[old.id].kind in ("symbol", "text"):
        # No cell was corrected, so the source may still bring back 3.10 for 3.1.
        summary += " (a sync brings back the digits as the source writes them)"
        return Change.between(summary, snapshot, after, kind="convert")
    if not converting.converts(old, fields.get("unit", "")):
        return Change.between(summary, snapshot, after)
    if fields.get("relabel"):
        return Change.between(f"{summary} (in place of {old.unit})", snapshot, after)
    return Change.between(f"{summary} (converted from {old.unit})", snapshot, after, kind="convert")


def described(
    snapshot: Snapshot,
    id_: str,
    *,
    synonyms: Iterable[str] = (),
    references: Iterable[str] = (),
    drop_synonyms: Iterable[str] = (),
    drop_references: Iterable[str] = (),
    **fields: Any,
) -> Snapshot:
    """Return a snapshot with a concept's own fields set, and its lists added to or cut."""
    concept = snapshot.net.concepts[id_]

    def kept(what: str, held: tuple[str, ...], dropped: Iterable[str]) -> list[str]:
        gone = {names.find(what, str(item), held, concept.name) for item in checks.listed(dropped)}
        return [item for item in held if item not in gone]

    cited = kept("reference", concept.references, drop_references)
    cited += [reference for reference in checks.listed(references) if reference not in cited]
    new = checks.revised(
        concept,
        concept.name,
        **fields,
        synonyms=kept("synonym", concept.synonyms, drop_synonyms),
        references=cited,
    )
    if len(new.synonyms) < len(concept.synonyms):
        snapshot = cascade.with_steps(snapshot, {id_: concept.name})
    added = [checks.free_name(snapshot, synonym, id_) for synonym in checks.listed(synonyms)]
    if binding := snapshot.schema.bindings.get(id_):
        for synonym in added:
            checks.free_label(snapshot, binding.attribute, synonym, id_)
    return cascade.with_net(snapshot, concepts={id_: cascade.named(new, new.name, added)})


def with_attribute_fields(
    snapshot: Snapshot, attribute: Attribute, fields: Mapping[str, Any]
) -> Snapshot:
    """Return a snapshot with the fields of an attribute and of its concept set."""
    owner = f'the attribute "{attribute.name}"'
    require_fields(fields, owner, AttributeFields, UnitCorrection, *_OF_CONCEPT)
    own = dict(fields)
    if of_concept := {name: own.pop(name) for name in fields_of(*_OF_CONCEPT) if name in own}:
        snapshot = cascade.with_concept_for(snapshot, attribute)
        snapshot = described(snapshot, attribute.id, **of_concept)
    return attributes.with_fields(snapshot, attribute.id, **own) if own else snapshot


def with_type(snapshot: Snapshot, type_: RelationType, fields: Mapping[str, Any]) -> Snapshot:
    """Return a snapshot with a relation type's fields set. Its relations keep their strengths."""
    require_fields(fields, f'the relation type "{type_.name}"', Description, RelationTypeFields)
    family = names.find("family", str(fields.get("family", type_.family)), get_args(Family))
    new = checks.revised(type_, type_.name, **{**fields, "family": family})
    after = cascade.with_net(snapshot, types={new.name: new})
    if family != type_.family:
        checks.require_own(type_, "given another family")
        if new.name == new.inverse and family not in ("associative", "none"):
            raise CreekError(f'a {family} relation has a direction. Give "{new.name}" an inverse.')
        checks.require_sound(after.net, [key for key in after.net.relations if key[1] == new.name])
    return after


def _summary(name: str, fields: Mapping[str, Any]) -> str:
    if not fields:
        remedy = Phrase("The help of {} lists the fields.", Operation("edit.set"))
        raise CreekError("nothing is given to set.", remedy)
    parts = (_field_summary(field, value) for field, value in fields.items() if field != "relabel")
    listed = ", ".join(dict.fromkeys(parts))
    return f'set "{name}": {listed}' if name else f"set {listed}"


def _field_summary(field: str, value: object) -> str:
    """Name a field for the history, with its value if that is short."""
    field = field.removeprefix("drop_")
    if field == "description" or not isinstance(value, str | int | float | None):
        return field
    if value is None:
        return f"{field} none"
    return f"{field} {value:g}" if isinstance(value, float) else f"{field} {value}"
