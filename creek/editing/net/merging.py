"""Merging: one concept, attribute or relation type takes over all that another was."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.values import joined
from creek.core import names
from creek.core.errors import CreekError
from creek.core.messages import Operation, Phrase
from creek.core.wording import counted, some
from creek.editing.change import Change
from creek.editing.checks import free_label, require_own
from creek.editing.net import cascade
from creek.editing.net.renaming import requalified, retyped
from creek.editing.net.targets import target
from creek.semnet.model import RelationKey, RelationType
from creek.semnet.proposals import Proposal
from creek.warehouse.column import Column, spell


def merge(snapshot: Snapshot, name: str, into: str, *, relation_type: bool = False) -> Change:
    """Return the change that makes `name` a synonym of `into`, whose fields take precedence."""
    gone = target(snapshot, name, relation_type)
    kept = target(snapshot, into, isinstance(gone, RelationType))
    if gone is kept:
        raise CreekError(f'"{name}" and "{into}" are already one. Name two different ones.')
    if isinstance(gone, RelationType):
        require_own(gone, "merged into another")
        heir, forward = snapshot.net.direction(into)
        _, was_forward = snapshot.net.direction(name)
        after = retyped(snapshot, gone, heir, flip=forward != was_forward)
    elif isinstance(kept, RelationType):
        raise CreekError(f'"{kept.name}" is a relation type, and "{gone.name}" is not.')
    else:
        after = cascade.with_conjunctions_renamed(snapshot, merged(snapshot, gone.id, kept.id))
    return Change.between(f'merged "{gone.name}" into "{kept.name}"', snapshot, after, kind="merge")


def merged(snapshot: Snapshot, gone: str, kept: str) -> Snapshot:
    """Return a snapshot in which two concepts or attributes, given by id, are one."""
    attributes, bindings = snapshot.schema.attributes, snapshot.schema.bindings
    if gone in attributes and kept in attributes:
        return _merged_attributes(snapshot, attributes[gone], attributes[kept])
    if gone in attributes or (gone in bindings and kept in attributes):
        name = (attributes.get(gone) or attributes[kept]).name
        raise CreekError(f"{name} is an attribute, so it merges only with another attribute.")
    if kept in attributes:
        snapshot = cascade.with_concept_for(snapshot, attributes[kept])
    snapshot = cascade.with_steps(snapshot, {gone: snapshot.net.name(kept)})
    if gone not in bindings:
        return _absorbed(snapshot, gone, kept)
    attribute, label = bindings[gone]
    snapshot = _absorbed(_merged_values(snapshot, gone, kept), gone, kept)
    return cascade.answering_to(snapshot, attribute.id, label, kept)


def _merged_values(snapshot: Snapshot, gone: str, kept: str) -> Snapshot:
    """Respell the value `gone` as `kept`. Two intervals that meet become one."""
    attribute, old = snapshot.schema.bindings[gone]
    if kept not in snapshot.schema.bindings:
        name = snapshot.net.name(kept)
        label = free_label(snapshot, attribute, cascade.label_in(name, attribute) or name, gone)
        return cascade.relabelled(snapshot, gone, label, kept)
    other, label = snapshot.schema.bindings[kept]
    if other is not attribute:
        raise CreekError(
            f'"{old}" is a value of {attribute.name}, and "{label}" of {other.name}. '
            "Link them with similar-to, or merge the attributes."
        )
    if old in attribute.intervals and label in attribute.intervals:
        lower, upper = sorted([old, label], key=attribute.bounds)
        if attribute.bounds(lower)[1] < attribute.bounds(upper)[0]:
            raise CreekError(f'"{lower}" and "{upper}" do not meet, so they make no one interval.')
        high = max(attribute.bounds(lower)[1], attribute.bounds(upper)[1])
        both = attribute.intervals[lower][0], None if math.isinf(high) else high
        widened = attribute.model_copy(update={"intervals": attribute.intervals | {label: both}})
        snapshot = cascade.with_attribute(snapshot, attribute.id, widened)
    return cascade.relabelled(snapshot, gone, label, kept)


def _absorbed(snapshot: Snapshot, gone: str, kept: str) -> Snapshot:
    """Put `kept` wherever `gone` was in the net, relevance factors, proposals and background."""

    def heir(concept: str) -> str:
        return kept if concept == gone else concept

    def move(key: RelationKey) -> RelationKey:
        return heir(key[0]), key[1], heir(key[2])

    def follow(proposal: Proposal) -> dict[str, Any]:
        pair = tuple(map(heir, proposal.merge or ()))
        added = tuple(concept for concept in proposal.add_concepts if concept.id != gone)
        return {
            "merge": pair if len(set(pair)) == 2 else None,
            "add_concepts": added,
            "add_synonyms": tuple((heir(c), name) for c, name in proposal.add_synonyms),
        }

    old, new = snapshot.net.concepts[gone], snapshot.net.concepts[kept]
    inherited = {
        "description": new.description or old.description,
        "references": tuple(dict.fromkeys(new.references + old.references)),
        "severity": old.severity if new.severity is None else new.severity,
        "iri": new.iri or old.iri,
        "annotations": tuple(dict.fromkeys(new.annotations + old.annotations)),
    }
    new = cascade.named(new, new.name, [old.name, *old.synonyms]).model_copy(update=inherited)
    snapshot = cascade.rewired(snapshot, (link.relation for link in snapshot.net.links(gone)), move)
    snapshot = cascade.with_proposals(cascade.with_relevance(snapshot, gone, kept), follow)
    snapshot = replace(snapshot, background=snapshot.background.after_merge(gone, kept))
    return cascade.with_net(snapshot, concepts={gone: None, kept: new})


def _merged_attributes(snapshot: Snapshot, gone: Attribute, kept: Attribute) -> Snapshot:
    for field in ("kind", "role", "unit", "intervals"):
        ours, theirs = getattr(gone, field), getattr(kept, field)
        if ours and theirs and ours != theirs:
            raise CreekError(
                f"{gone.name} and {kept.name} differ in {field}: {ours} and {theirs}.",
                Phrase("Make them agree with {} first.", Operation("edit.set")),
            )
    snapshot = cascade.with_concept_for(cascade.with_concept_for(snapshot, gone), kept)
    twins = {
        concept: twin
        for label, concept in gone.values.items()
        if (twin := snapshot.label(kept, label))
    }
    for concept, label in twins.items():
        heir = kept.values[label]
        snapshot = cascade.with_steps(snapshot, {concept: snapshot.net.name(heir)})
        snapshot = _absorbed(cascade.relabelled(snapshot, concept, label, heir), concept, heir)
    gone = snapshot.schema[gone.id]
    stated = {*gone.similarities, *kept.similarities}
    update = {
        "values": kept.values | gone.values,
        "intervals": kept.intervals or gone.intervals,
        "unit": kept.unit or gone.unit,
        "weight": gone.weight if kept.weight is None else kept.weight,
        "closeness": kept.closeness or gone.closeness,
        "similarities": {
            label: gone.similarities.get(label, {}) | kept.similarities.get(label, {})
            for label in sorted(stated)
        },
    }
    snapshot = cascade.with_column(snapshot, kept.id, _joined_column(snapshot, gone, kept))
    snapshot = requalified(snapshot, gone, kept.name)
    snapshot = cascade.with_attribute(snapshot, gone.id, None)
    snapshot = cascade.with_attribute(snapshot, kept.id, kept.model_copy(update=update))
    return _absorbed(snapshot, gone.id, kept.id)


def _joined_column(snapshot: Snapshot, gone: Attribute, kept: Attribute) -> Column:
    """Return the two attributes' cells in one column. Refuse if any case has them disagree."""
    both = snapshot.column(gone), snapshot.column(kept)
    column, rows = joined(*both)
    clashes = [
        f"{snapshot.cases.ids[row]} ({', '.join(spell(c.kind, c[row]) for c in both)})"
        for row in rows
    ]
    if clashes:
        raise CreekError(
            f"{gone.name} and {kept.name} disagree in {counted(len(clashes), 'case')}: "
            f"{some(sorted(clashes, key=names.natural))}. Correct them first."
        )
    return column
