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
from creek.editing import checks
from creek.editing.change import Change
from creek.editing.net import attributes, cascade, converting
from creek.editing.net.targets import target
from creek.semnet.model import Family, RelationType

CONCEPT_FIELDS = (
    "description",
    "severity",
    "synonyms",
    "references",
    "drop_synonyms",
    "drop_references",
)
TYPE_FIELDS = ("description", "family", "strength")
BASE_FIELDS = ("description", "level")


def set_fields(
    snapshot: Snapshot, name: str | None = None, *, relation_type: bool = False, **fields: Any
) -> Change:
    """Set fields of what `name` names; with no name, of the knowledge base.

    `synonyms`, `references`, `values`, `intervals` and `similarities` add to what is there.
    `None` clears a severity, a weight or a similarity.
    """
    if name is None:
        require_fields(fields, BASE_FIELDS, "a knowledge base")
        if "level" in fields:
            fields["level"] = names.find("level", str(fields["level"]), get_args(Level))
        settings = checks.revised(snapshot.settings, snapshot.name, **fields)
        return Change.of(_summary("", fields), snapshot, replace(snapshot, settings=settings))
    found = target(snapshot, name, relation_type)
    if isinstance(found, RelationType):
        after = with_type(snapshot, found, fields)
    elif isinstance(found, Attribute):
        after = with_attribute_fields(snapshot, found, fields)
    else:
        require_fields(fields, CONCEPT_FIELDS, f'the concept "{found.name}"')
        after = described(snapshot, found.id, **fields)
    summary = _summary(found.name, fields)
    if isinstance(found, Attribute) and _numbers_became_symbols(found, after):
        # No cell was corrected, so the source may still bring back 3.10 for 3.1.
        summary += " (`creek sync` brings back the digits as the source writes them)"
        return Change.between(summary, snapshot, after, kind="convert")
    if not (isinstance(found, Attribute) and converting.converts(found, fields.get("unit", ""))):
        return Change.between(summary, snapshot, after)
    if fields.get("relabel"):
        return Change.between(f"{summary} (in place of {found.unit})", snapshot, after)
    summary += f" (converted from {found.unit})"
    return Change.between(summary, snapshot, after, kind="convert")


def _numbers_became_symbols(old: Attribute, after: Snapshot) -> bool:
    now = after.schema.attributes.get(old.id, old)
    return old.kind == "number" and now.kind in ("symbol", "text")


def require_fields(fields: Mapping[str, Any], allowed: Iterable[str], owner: str) -> None:
    """Refuse a field that does not apply, rather than ignore it."""
    if strays := [field for field in fields if field not in allowed]:
        own = (field for field in allowed if not field.startswith(("drop_", "relabel")))
        raise CreekError(f"{owner} has no {names.quoted(strays, 'or')}. It has: {', '.join(own)}.")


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
    """With a concept's own fields set."""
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
    """With the fields of an attribute, and of its concept, set."""
    require_fields(fields, attributes.FIELDS + CONCEPT_FIELDS, f'the attribute "{attribute.name}"')
    if words := {field: fields[field] for field in fields if field in CONCEPT_FIELDS}:
        snapshot = described(cascade.with_concept_for(snapshot, attribute), attribute.id, **words)
    own = {field: fields[field] for field in fields if field not in words}
    return attributes.with_fields(snapshot, attribute.id, **own) if own else snapshot


def with_type(snapshot: Snapshot, type_: RelationType, fields: Mapping[str, Any]) -> Snapshot:
    """With a relation type's fields set. Its relations keep the strengths that they have."""
    require_fields(fields, TYPE_FIELDS, f'the relation type "{type_.name}"')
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
        raise CreekError("nothing is given to set. `creek net set --help` lists the fields.")
    parts = []
    for field, value in fields.items():
        if field == "relabel":
            continue
        brief = field != "description" and isinstance(value, str | int | float | None)
        shown = f"{value:g}" if isinstance(value, float) else "none" if value is None else value
        parts.append(field.removeprefix("drop_") + f" {shown}" * brief)
    return "set " + f'"{name}": ' * bool(name) + ", ".join(dict.fromkeys(parts))
