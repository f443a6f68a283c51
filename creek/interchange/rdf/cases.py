"""The attributes and cases of an exported graph, read back."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from rdflib import Literal
from rdflib.term import Node

from creek.cases.model.attributes import Attribute, Schema
from creek.cases.model.casebase import Case, Standing
from creek.cases.model.records import admit
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.values import read_number
from creek.core import names, progress
from creek.core.errors import CreekError
from creek.interchange.rdf import terms
from creek.interchange.rdf.terms import ATTRIBUTE, CREEK
from creek.warehouse.column import NOT_APPLICABLE, Cell

Described = Mapping[Node, dict[Node, list[Node]]]
"""Objects by subject and predicate."""

_MISSING_NAMED = 5
"""An error names this many missing concepts, so that it stays readable."""


def with_cases(
    snapshot: Snapshot, ids: Mapping[Node, str], attributes: Described, cases: Described
) -> Snapshot:
    """Return a snapshot with these attributes and cases. `ids` maps each node to its concept."""
    by_predicate = {node: terms.record(Attribute, about) for node, about in attributes.items()}
    labels = {}
    for attribute in by_predicate.values():
        labels[attribute.id] = {id_: label for label, id_ in sorted(attribute.values.items())}
        own = [] if attribute.role == "detail" else [attribute.id]
        _require_concepts(snapshot, [*own, *attribute.values.values()], attribute.name)
    snapshot = replace(snapshot, schema=Schema({a.id: a for a in by_predicate.values()}))

    def value(attribute: Attribute, node: Node) -> str:
        if isinstance(node, Literal):
            return str(node)
        if node not in ids:
            raise CreekError(f"{attribute.name} is {node}, which is no concept. Correct it.")
        return labels[attribute.id].get(ids[node]) or snapshot.net.name(ids[node])

    @cache
    def cell(predicate: Node, *nodes: Node) -> Cell:
        attribute = by_predicate[predicate]
        if CREEK.notApplicable in nodes:
            return NOT_APPLICABLE
        values = [value(attribute, node) for node in nodes]
        if attribute.traits.is_many_valued:
            return tuple(sorted(values) if attribute.kind == "set" else values) or None
        if len(values) != 1:
            raise CreekError(f"{attribute.name} takes one value, not {len(values)}. Keep one.")
        if not attribute.traits.is_ordered or values[0] in attribute.intervals:
            return values[0]
        number = nodes[0].toPython() if isinstance(nodes[0], Literal) else None
        is_typed = attribute.kind == "number" and not isinstance(number, str | None)
        return read_number(attribute, float(values[0]) if is_typed else values[0])

    read: dict[str, Case] = {}
    for node, about in progress.track("reading cases", list(cases.items())):
        id_ = str(about[CREEK.id][0]) if CREEK.id in about else terms.local_name(node)
        try:
            if id_ in read:
                raise CreekError("the id is given twice. Change one.")
            for stray in (p for p in about if p not in by_predicate and str(p) in ATTRIBUTE):
                known = map(terms.local_name, by_predicate)
                raise names.unknown_name("attribute", terms.local_name(stray), known)
            cells = {by_predicate[p].id: cell(p, *about[p]) for p in about if p in by_predicate}
        except CreekError as error:
            error.at(f"{snapshot.name}, case {id_}")
            raise
        standing = terms.record(Standing, about)
        _require_concepts(snapshot, list(standing.relevance), f"case {id_}")
        read[id_] = Case(id_, {key: c for key, c in cells.items() if c is not None}, standing)
    snapshot, admitted = admit(snapshot, [read[id_] for id_ in sorted(read, key=names.natural)])
    by_id = {case.id: case for case in admitted}
    return replace(snapshot, cases=snapshot.cases.changed(by_id, snapshot.schema.kinds))


def _require_concepts(snapshot: Snapshot, ids: list[str], user: str) -> None:
    if missing := [id_ for id_ in ids if id_ not in snapshot.net.concepts]:
        raise CreekError(
            f"{snapshot.name}: {user} refers to {names.quoted(missing[:_MISSING_NAMED])}, "
            "but no concept has "
            "that creek:id. Put the concept back."
        )
