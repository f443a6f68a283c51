"""The diagnoses that a domain brings, and how they join the records' own column of causes."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from creek.cases.model.attributes import Attribute, Role, Schema
from creek.cases.model.casebase import CaseBase
from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.semnet.model import Concept
from creek.semnet.net import Net
from creek.warehouse.column import Column
from creek.warehouse.table import Table

DIAGNOSIS = "diagnosis"
"""The name of the diagnosis, until records give it their own."""

SIGNS = "signs"
"""The name of the finding whose values are a table's symptoms and effects."""

_MOSTLY = 0.5
"""A column holds a domain's codes if more than this share of its filled cells are among them."""


def id_synonym(id_: str) -> str:
    """Return the synonym by which a code's id finds it.

    An id stands only as a value of the diagnosis, since "18" or "AIR" in a sentence is no code.
    """
    return f"{DIAGNOSIS}={id_}"


def with_codes(snapshot: Snapshot, codes: Iterable[str]) -> Snapshot:
    """Return a snapshot with no cases, whose diagnosis has these concepts as its values."""
    return _with_attribute(
        snapshot, Attribute(id=DIAGNOSIS, name=DIAGNOSIS, role="diagnosis"), codes
    )


def with_signs(snapshot: Snapshot, signs: Collection[str]) -> Snapshot:
    """Return a snapshot with no cases, in which these concepts can be stated and asked for."""
    attribute = Attribute(id=SIGNS, name=SIGNS, kind="set")
    return _with_attribute(snapshot, attribute, signs) if signs else snapshot


def _with_attribute(snapshot: Snapshot, attribute: Attribute, values: Iterable[str]) -> Snapshot:
    net = snapshot.net
    concept = net.new_concept(net.free_name(attribute.name))
    fields = {"id": concept.id, "values": {net.name(value): value for value in values}}
    schema = Schema({**snapshot.schema.attributes, concept.id: attribute.model_copy(update=fields)})
    net = net.changed(concepts={concept.id: concept})
    return replace(snapshot, net=net, schema=schema, cases=CaseBase().with_columns(schema.kinds))


def _without(snapshot: Snapshot, attribute: Attribute) -> Snapshot:
    """Return a snapshot with no cases, in which an attribute's values are plain concepts."""
    schema = Schema({a.id: a for a in snapshot.schema.ordered if a is not attribute})
    net = snapshot.net.changed(concepts={attribute.id: None})
    return replace(snapshot, net=net, schema=schema, cases=CaseBase().with_columns(schema.kinds))


def joined_diagnosis(
    table: Table,
    domain: Snapshot,
    roles: Mapping[str, Role],
    id_column: str | None,
    unknown: Collection[str],
) -> tuple[Table, Snapshot]:
    """Return records and a domain that have the same diagnosis, if the domain brings one.

    It is the column that `roles` names; else the one that holds the domain's codes; else a new,
    blank one. `unknown` are the user's words for "not recorded", which are no diagnoses.
    """
    stated = next((c for c in reversed([*roles]) if roles[c] == "diagnosis"), None)
    if stated:
        domain = _with_leaves_as_codes(domain, table, stated)
    if (theirs := domain.schema.diagnosis) is None:
        return table, domain
    if namesake := next((c for c in table.columns if domain.schema.get(c) is theirs), None):
        return table, with_diagnosis_named(domain, namesake, unknown)
    if stated:
        # A column that the domain knows as something else is not what its diagnoses are about.
        is_free = domain.schema.get(stated) is None
        return table, with_diagnosis_named(domain, stated, unknown) if is_free else domain
    free = [c for c in table.columns if c not in (*roles, id_column) and not domain.schema.get(c)]
    if coded := _column_of_codes(table, free, domain):
        note = f"{coded} is the diagnosis, since it holds the codes of {domain.name}"
        table = replace(table, notes=(*table.notes, note))
        return table, with_diagnosis_named(domain, coded, unknown)
    blank = Column.of("symbol", [None] * len(table))
    table = replace(table, columns={**table.columns, theirs.name: blank})
    return table, with_diagnosis_named(domain, theirs.name, unknown)


def _column_of_codes(table: Table, candidates: Iterable[str], domain: Snapshot) -> str | None:
    """Return the column of symbols in which most cells are codes of the domain, if there is one."""
    [diagnosis], shares = domain.schema.with_role("diagnosis"), {}
    for name in candidates:
        column = table.columns[name]
        if column.kind == "symbol" and len(column.values):
            is_code = [domain.label(diagnosis, value) is not None for value in column.values]
            shares[name] = column.frequencies[is_code].sum() / column.frequencies.sum()
    best = max(shares, key=shares.__getitem__, default=None)
    return best if best and shares[best] > _MOSTLY else None


def _with_leaves_as_codes(domain: Snapshot, table: Table, diagnosis: str) -> Snapshot:
    """Return a domain whose leaves are its codes, if it is a bare taxonomy of the diagnosis.

    It is one if the diagnosis is blank or mostly among its leaves, and no other column is.
    """
    net = domain.net
    is_ontology = any(concept.iri for concept in net.concepts.values())
    if domain.schema.attributes or is_ontology or {*net.taxonomy()} != net.relations.keys():
        return domain
    coded = with_codes(domain, leaves(net))
    others = [column for column in table.columns if column != diagnosis]
    is_blank = not len(table.columns[diagnosis].values)
    fits = is_blank or _column_of_codes(table, [diagnosis], coded)
    return coded if fits and net.concepts and not _column_of_codes(table, others, coded) else domain


def leaves(net: Net) -> list[str]:
    """Return the concepts of a taxonomy that are no class of others."""
    classes = {above for _, _, above in net.taxonomy()}
    return [concept for concept in net.concepts if concept not in classes]


def for_base(table: Snapshot, base: Snapshot) -> Snapshot:
    """Return the knowledge of a table of faults as it is to join `base`.

    Its diagnoses join those of `base`, unless more of them are values of a finding. Its signs stay
    plain concepts where the cases have findings of their own, whose values they may then meet.
    """
    if (signs := table.schema.get(SIGNS)) and len(base.cases) and not base.schema.get(SIGNS):
        table = _without(table, signs)
    theirs, ours = table.schema.diagnosis, base.schema.diagnosis
    if theirs is None:
        return table

    def shared(attribute: Attribute | None) -> int:
        return sum(bool(attribute and base.label(attribute, code)) for code in theirs.values)

    most = max(map(shared, base.schema.matched), default=0)
    if most > max(shared(ours), _MOSTLY * len(theirs.values)):
        return _without(table, theirs)
    return with_diagnosis_named(table, ours.name) if ours else table


def with_diagnosis_named(domain: Snapshot, name: str, unknown: Collection[str] = ()) -> Snapshot:
    """Return a domain whose diagnosis has this name, and none of the values `unknown`."""
    if (old := domain.schema.diagnosis) is None:
        return domain
    net, dropped = domain.net, set(map(names.fold, unknown))
    concepts: dict[str, Concept] = {}
    if names.fold(name) != names.fold(old.name):
        concepts[old.id] = net.concepts[old.id].model_copy(update={"name": net.free_name(name)})
        for code in map(net.concepts.__getitem__, old.values.values()):
            synonyms = tuple(_qualified_anew(synonym, old.name, name) for synonym in code.synonyms)
            concepts[code.id] = code.model_copy(update={"synonyms": synonyms})
    values = {label: id_ for label, id_ in old.values.items() if names.fold(label) not in dropped}
    renamed = old.model_copy(update={"name": name, "values": values})
    schema = Schema({**domain.schema.attributes, old.id: renamed})
    return replace(domain, net=net.changed(concepts=concepts), schema=schema)


def _qualified_anew(synonym: str, old: str, new: str) -> str:
    attribute, equals, value = synonym.partition("=")
    return f"{new}={value}" if equals and attribute == old else synonym
