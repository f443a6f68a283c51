"""The diagnoses that a domain brings, and how they join the records' own column of causes."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from creek.cases.model.attributes import Attribute, Role, Schema
from creek.cases.model.casebase import CaseBase
from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.semnet.model import Concept
from creek.warehouse.column import Column
from creek.warehouse.table import Table

DIAGNOSIS = "diagnosis"
"""The name of the diagnosis, until records give it their own."""

_MOSTLY = 0.5
"""A column holds a domain's codes if more than this share of its filled cells are among them."""


def id_synonym(id_: str) -> str:
    """Return the synonym by which a code's id finds it.

    An id stands only as a value of the diagnosis, since "18" or "AIR" in a sentence is no code.
    """
    return f"{DIAGNOSIS}={id_}"


def with_codes(snapshot: Snapshot, codes: Iterable[str]) -> Snapshot:
    """Return a snapshot with no cases, whose diagnosis has these concepts as its values."""
    net = snapshot.net
    concept = net.new_concept(net.free_name(DIAGNOSIS))
    values = {net.name(code): code for code in codes}
    diagnosis = Attribute(id=concept.id, name=DIAGNOSIS, role="diagnosis", values=values)
    schema = Schema({**snapshot.schema.attributes, diagnosis.id: diagnosis})
    net = net.changed(concepts={concept.id: concept})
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
    if (theirs := domain.schema.diagnosis) is None:
        return table, domain
    stated = next((c for c in reversed([*roles]) if roles[c] == "diagnosis"), None)
    if namesake := next((c for c in table.columns if domain.schema.get(c) is theirs), None):
        return table, with_diagnosis_named(domain, namesake, unknown)
    if stated:
        # A column that the domain knows as something else is not what its diagnoses are about.
        is_free = domain.schema.get(stated) is None
        return table, with_diagnosis_named(domain, stated, unknown) if is_free else domain
    free = [column for column in table.columns if column not in roles and column != id_column]
    if coded := _column_of_codes(table, free, domain, theirs):
        note = f"{coded} is the diagnosis, since it holds the codes of {domain.name}"
        table = replace(table, notes=(*table.notes, note))
        return table, with_diagnosis_named(domain, coded, unknown)
    blank = Column.of("symbol", [None] * len(table))
    table = replace(table, columns={**table.columns, theirs.name: blank})
    return table, with_diagnosis_named(domain, theirs.name, unknown)


def _column_of_codes(
    table: Table, candidates: Iterable[str], domain: Snapshot, diagnosis: Attribute
) -> str | None:
    """Return the column of symbols in which most cells are codes of the domain, if there is one."""
    shares = {}
    for name in candidates:
        column = table.columns[name]
        if column.kind == "symbol" and len(column.values) and not domain.schema.get(name):
            is_code = [domain.label(diagnosis, value) is not None for value in column.values]
            shares[name] = column.frequencies[is_code].sum() / column.frequencies.sum()
    best = max(shares, key=shares.__getitem__, default=None)
    return best if best and shares[best] > _MOSTLY else None


def for_base(domain: Snapshot, base: Snapshot) -> Snapshot:
    """Return a domain whose diagnosis is that of `base`, if both have one."""
    ours = base.schema.diagnosis
    return with_diagnosis_named(domain, ours.name) if ours else domain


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
