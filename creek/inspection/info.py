"""What a knowledge base holds, at a glance."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from creek.cases.model.attributes import Attribute, Role
from creek.cases.model.narratives import NO_ENCODER
from creek.cases.model.outcomes import Verdict, outcomes_in, verdict
from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.core.results import Result
from creek.warehouse.column import Kind, spell

_VALUES_SHOWN = 5
"""So many of an attribute's commonest values fit on its line."""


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
    blank: Literal["unknown", "n/a"]
    afterwards: bool
    """Whether it is known only afterwards, and so is never asked."""


@dataclass(frozen=True)
class OutcomeSummary(Result):
    """One value of the outcome, with what it is taken to say of the repair."""

    outcome: str
    verdict: Verdict
    cases: int

    @property
    def meaning(self) -> str:
        """The verdict in a user's words."""
        return "not understood" if self.verdict == "unclear" else self.verdict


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
    """How many cases have each cause, alone or with others."""
    attributes: tuple[AttributeSummary, ...]
    left_out: dict[str, str]
    """The columns that are kept as details and not matched, each with the reason."""
    private: tuple[str, ...]
    """The columns that a report leaves out."""
    outcomes: tuple[OutcomeSummary, ...]
    asset: tuple[str, ...]
    """The columns that name the asset, the broadest first."""
    date: str | None
    cost: str | None
    encoder: str | None
    """The sentence encoder's name or folder; or else "none", if there are narratives."""
    undiagnosed: int
    """How many cases record no cause at any level."""

    def __str__(self) -> str:
        return (
            f"{self.name}: {self.cases:,} cases, {len(self.attributes):,} attributes, "
            f"{self.concepts:,} concepts, {self.relations:,} relations; revision {self.revision}"
        )


def info(snapshot: Snapshot) -> Info:
    """Return the overview of a snapshot."""
    schema = snapshot.schema
    diagnoses = snapshot.causes.counts() if schema.diagnosis else {}
    diagnosed = int(snapshot.causes.column.frequencies.sum()) if diagnoses else 0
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
        schema.private,
        outcomes(snapshot),
        tuple(level.name for level in schema.assets),
        schema.date.name if schema.date else None,
        schema.cost.name if schema.cost else None,
        snapshot.settings.encoder or (NO_ENCODER if schema.texts else None),
        len(snapshot.cases) - diagnosed,
    )


def outcomes(snapshot: Snapshot) -> tuple[OutcomeSummary, ...]:
    """Return how each outcome is read, the commonest first, with any that the user has named."""
    found = []
    for attribute in snapshot.schema.with_role("outcome"):
        column = snapshot.column(attribute)
        counts = dict(zip(outcomes_in(column), column.frequencies.tolist(), strict=True))
        held = {*map(names.fold, counts)}
        told = (*attribute.worked, *attribute.failed)
        counts |= {word: 0 for word in told if names.fold(word) not in held}
        found += [OutcomeSummary(word, verdict(attribute, word), n) for word, n in counts.items()]
    return tuple(sorted(found, key=lambda summary: -summary.cases))


def summary(snapshot: Snapshot, attribute: Attribute) -> AttributeSummary:
    """Summarise one attribute: how often it is filled, and its range or its commonest values."""
    column, kind = snapshot.column(attribute), attribute.kind
    distinct, values = len(column.values), sorted(attribute.values)
    if attribute.traits.is_ordered and len(numbers := column.numbers[~np.isnan(column.numbers)]):
        values = [f"{spell(kind, float(numbers.min()))}..{spell(kind, float(numbers.max()))}"]
    elif kind == "symbol" and distinct:
        values = column.values[np.argsort(-column.frequencies, kind="stable")].tolist()
    elif attribute.traits.is_many_valued:
        distinct = len(column.members.symbols)
    return AttributeSummary(
        name=attribute.name,
        role=attribute.role,
        kind=kind,
        filled=int(column.frequencies.sum()),
        distinct=distinct,
        values=tuple(values[:_VALUES_SHOWN]),
        unit=attribute.unit,
        note=attribute.note,
        blank=attribute.blank,
        afterwards=attribute.afterwards,
    )
