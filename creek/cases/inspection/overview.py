"""What a knowledge base holds, at a glance."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from creek.cases.attributes import Attribute, Role
from creek.cases.snapshot import Snapshot
from creek.results import Result
from creek.warehouse.column import MANY_VALUED, ORDERED, Kind, spell


@dataclass(frozen=True)
class AttributeSummary(Result):
    """One attribute: how many cases give it a value, and its range or its commonest values."""

    name: str
    role: Role
    kind: Kind
    filled: int
    distinct: int
    values: tuple[str, ...]
    unit: str
    note: str


@dataclass(frozen=True)
class Info(Result):
    """A knowledge base's size, attributes and diagnoses."""

    rows = "attributes"
    name: str
    description: str
    revision: int
    level: str
    cases: int
    learned_from: int
    """How many cases there were when structures and weights were last learned."""
    concepts: int
    relations: int
    diagnoses: dict[str, int]
    attributes: tuple[AttributeSummary, ...]
    left_out: dict[str, str]
    """The columns that are kept as details and not matched, each with the reason."""

    def __str__(self) -> str:
        return (
            f"{self.name}: {self.cases:,} cases, {len(self.attributes):,} attributes, "
            f"{self.concepts:,} concepts, {self.relations:,} relations; revision {self.revision}"
        )


def info(snapshot: Snapshot) -> Info:
    """The overview of a snapshot."""
    schema, diagnoses = snapshot.schema, {}
    if schema.diagnosis:
        column = snapshot.column(schema.diagnosis)
        order = np.argsort(-column.frequencies, kind="stable")
        diagnoses = dict(zip(column.values[order], column.frequencies[order].tolist(), strict=True))
    return Info(
        snapshot.name,
        snapshot.settings.description,
        snapshot.revision,
        snapshot.settings.level,
        len(snapshot.cases),
        snapshot.learned.cases,
        len(snapshot.net.concepts),
        len(snapshot.net.relations),
        diagnoses,
        tuple(summary(snapshot, a) for a in schema.ordered if a.role != "detail"),
        {attribute.name: attribute.note for attribute in schema.with_role("detail")},
    )


def summary(snapshot: Snapshot, attribute: Attribute) -> AttributeSummary:
    """One attribute of a snapshot."""
    column, kind = snapshot.column(attribute), attribute.kind
    distinct, values = len(column.values), sorted(attribute.values)
    if kind in ORDERED and len(numbers := column.numbers[~np.isnan(column.numbers)]):
        values = [f"{spell(kind, float(numbers.min()))}..{spell(kind, float(numbers.max()))}"]
    elif kind == "symbol" and distinct:
        values = column.values[np.argsort(-column.frequencies, kind="stable")].tolist()
    elif kind in MANY_VALUED:
        distinct = len(column.members.symbols)
    head = attribute.name, attribute.role, kind, int(column.frequencies.sum()), distinct
    return AttributeSummary(*head, tuple(values[:5]), attribute.unit, attribute.note)
