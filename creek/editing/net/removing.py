"""Removing a concept, an attribute or a relation type, and finding what uses it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.model.events import steps_of
from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.core.wording import counted, some
from creek.editing import checks
from creek.editing.change import Change
from creek.editing.net import cascade as carry
from creek.editing.net.renaming import without_type
from creek.editing.net.targets import Target, target
from creek.semnet.model import RelationKey, RelationType
from creek.warehouse.column import UNKNOWN_CODE, Value

Uses = dict[str, list[str]]
"""The users of something, each in words, by their kind: "relation", "case" and so on."""


def remove(
    snapshot: Snapshot, name: str, *, cascade: bool = False, relation_type: bool = False
) -> Change:
    """Remove a concept, an attribute or a relation type; with `cascade`, every use of it too.

    No case is ever removed: a cell that held the concept becomes unknown.
    """
    found = target(snapshot, name, relation_type)
    if isinstance(found, RelationType):
        checks.require_own(found, "removed")
    uses = uses_of(snapshot, found)
    if uses and not cascade:
        lines = [f"  {counted(len(users), kind)}: {some(users)}" for kind, users in uses.items()]
        template = (
            '"{}" is in use, by\n{}\n'
            "Merge it into another, or {pass} {} to take it out of all these."
        )
        raise CreekError(Phrase(template, found.name, "\n".join(lines), Option("cascade", True)))
    if isinstance(found, RelationType):
        relations = dict.fromkeys(key for key in snapshot.net.relations if key[1] == found.name)
        after = without_type(carry.with_net(snapshot, relations=relations), found.name)
    elif isinstance(found, Attribute):
        after = carry.with_attribute(without_values(snapshot, found), found.id, None)
        after = _without_concepts(after, {found.id} & snapshot.net.concepts.keys())
    else:
        after = _without_concept(snapshot, found.id)
    summary = f'removed "{found.name}"'
    if uses:
        counts = ", ".join(counted(len(users), kind) for kind, users in uses.items())
        summary += f", which was used by {counts}"
    return Change.between(summary, snapshot, after)


def uses_of(snapshot: Snapshot, found: Target) -> Uses:
    """Return the relations, cases and settings that a cascading removal would alter."""
    if isinstance(found, RelationType):
        uses = _uses_of_type(snapshot, found)
    elif isinstance(found, Attribute):
        uses = _uses_of_attribute(snapshot, found)
    else:
        uses = _uses_of_concept(snapshot, found.id)
    return {kind: sorted(users, key=names.natural) for kind, users in uses.items() if users}


def without_values(snapshot: Snapshot, attribute: Attribute, keep_linked: bool = False) -> Snapshot:
    """Return a snapshot without an attribute's `ATTRIBUTE=label` concepts. Named ones stay."""
    own = _own_values(snapshot, attribute)
    gone = [concept for concept in own if not (keep_linked and snapshot.net.links(concept))]
    return _without_concepts(snapshot, gone)


def _without_concept(snapshot: Snapshot, concept: str) -> Snapshot:
    snapshot = _without_concepts(snapshot, [concept])
    return (
        carry.relabelled(snapshot, concept, None)
        if concept in snapshot.schema.bindings
        else snapshot
    )


def _without_concepts(snapshot: Snapshot, concepts: Iterable[str]) -> Snapshot:
    gone = dict.fromkeys(concepts)
    snapshot = carry.with_steps(snapshot, gone)
    weighed = {c for standing in snapshot.cases.standings.values() for c in standing.relevance}
    for concept in weighed & gone.keys():
        snapshot = carry.with_relevance(snapshot, concept, None)
    return carry.with_net(snapshot, concepts=gone, relations=dict.fromkeys(_keys(snapshot, gone)))


def _own_values(snapshot: Snapshot, attribute: Attribute) -> list[str]:
    concepts = attribute.values.values()
    return [c for c in concepts if carry.label_in(snapshot.net.name(c), attribute) is not None]


def _keys(snapshot: Snapshot, concepts: Iterable[str]) -> set[RelationKey]:
    return {link.relation.key for concept in concepts for link in snapshot.net.links(concept)}


def _uses_of_type(snapshot: Snapshot, type_: RelationType) -> Uses:
    net = snapshot.net
    carriers = (other for other in net.types.values() if type_.name in other.carries)
    return {
        "relation": [checks.statement(net, key) for key in net.relations if key[1] == type_.name],
        "relation type": [other.name for other in carriers if other is not type_],
    }


def _uses_of_attribute(snapshot: Snapshot, attribute: Attribute) -> Uses:
    concepts = {attribute.id, *_own_values(snapshot, attribute)}
    recording = snapshot.cases.id_array[snapshot.column(attribute).codes != UNKNOWN_CODE]
    return {
        "relation": [checks.statement(snapshot.net, key) for key in _keys(snapshot, concepts)],
        "case": list({*recording, *_cases_naming(snapshot, concepts)}),
    }


def _uses_of_concept(snapshot: Snapshot, concept: str) -> Uses:
    cases, pairs = set(_cases_naming(snapshot, {concept})), set[str]()
    if binding := snapshot.schema.bindings.get(concept):
        attribute, label = binding
        cases.update(
            _cases_with(snapshot, attribute, lambda v: label in (v if type(v) is tuple else (v,)))
        )
        table = attribute.similarities
        pairs = {" and ".join(sorted([a, b])) for a in table for b in table[a] if label in (a, b)}
    return {
        "relation": [checks.statement(snapshot.net, key) for key in _keys(snapshot, [concept])],
        "case": list(cases),
        "similarity setting": list(pairs),
    }


def _cases_naming(snapshot: Snapshot, concepts: set[str]) -> Iterator[str]:
    """Yield the ids of the cases whose events or relevance factors name one of the concepts."""
    for id_, standing in snapshot.cases.standings.items():
        if not concepts.isdisjoint(standing.relevance):
            yield id_

    def names_one(attribute: Attribute, events: Value) -> bool:
        steps = steps_of(events) if isinstance(events, tuple) else ()
        return any(attribute.step_concept(snapshot.net, step) in concepts for step in steps)

    for attribute in snapshot.schema.with_role("events"):
        yield from _cases_with(snapshot, attribute, partial(names_one, attribute))


def _cases_with(
    snapshot: Snapshot, attribute: Attribute, test: Callable[[Value], bool]
) -> list[str]:
    column = snapshot.column(attribute)
    passing = np.fromiter(map(test, column.values.tolist()), np.bool_)
    return snapshot.cases.id_array[column.by_row(passing, False, False)].tolist()
