"""A query in the knowledge base's own terms, and the cases that hold each of its findings."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.model.events import steps_of
from creek.cases.model.snapshot import Snapshot
from creek.core import finding_syntax
from creek.core.arrays import Mask
from creek.warehouse.column import NOT_APPLICABLE, Absent, Cell, Value, spell


@dataclass(frozen=True, order=True)
class Finding:
    """One thing that a query states. A concept that no attribute records has no `attribute`."""

    attribute: str
    name: str
    value: str
    concept: str = ""
    labels: tuple[str, ...] = ()
    """The values that make it hold: its own, and those below it in the taxonomy."""
    bounds: tuple[float, ...] = ()
    """For a number or a date: the least and the greatest that make it hold."""
    steps: tuple[str, ...] = ()
    negated: bool = False
    certainty: float = 1.0
    applicable: bool = True

    def __hash__(self) -> int:
        # Findings are looked up all the time, and these two nearly always tell them apart.
        return hash((self.name, self.value))

    @property
    def is_unseen(self) -> bool:
        """Whether it states a value that the knowledge base has never met."""
        return self.applicable and not (self.concept or self.labels or self.bounds or self.steps)

    @property
    def can_match(self) -> bool:
        """Whether it can add to a match. Neither `n/a` nor an unrecorded concept's absence can."""
        return self.applicable and not self.is_unseen and bool(self.attribute or not self.negated)

    @property
    def is_point(self) -> bool:
        """Whether it states one number or moment, and not a range."""
        return len(set(self.bounds)) == 1

    @property
    def as_certain(self) -> Finding:
        """The same finding with no doubt."""
        return replace(self, certainty=1)

    def __str__(self) -> str:
        value = self.value if self.attribute else None
        return finding_syntax.write(
            self.name, value, negated=self.negated, certainty=self.certainty
        )


Limits = tuple[tuple[Finding, ...], ...]
"""A case is within limits if, in every group, it holds one of the findings."""


@dataclass(frozen=True)
class Query:
    """What an engineer knows of a new failure."""

    findings: tuple[Finding, ...] = ()
    text: str = ""
    where: Limits = ()
    declined: tuple[str, ...] = ()
    """Ids of the attributes and concepts not to ask about: given as a key, or as unknown."""
    leave_out: int | None = None
    """A row that is not searched, when a stored case is the query."""
    id: str | None = field(default=None, compare=False)
    """The id of the row that it came from, in a batch."""


def finding_of(snapshot: Snapshot, attribute: Attribute, cell: Value | Absent) -> Finding:
    """Return the finding that an attribute has this value, or that a set has this member."""
    head = attribute.id, attribute.name, spell(attribute.kind, cell)
    if isinstance(cell, Absent):
        return Finding(*head, applicable=False)
    if isinstance(cell, tuple):
        return Finding(*head, steps=cell)
    concept = attribute.concept_of(cell)
    if isinstance(cell, float):
        return Finding(*head, concept, bounds=(cell, cell))
    return class_finding(snapshot, attribute, concept, cell) if concept else Finding(*head)


def class_finding(snapshot: Snapshot, attribute: Attribute, concept: str, value: str) -> Finding:
    """Return the finding that an attribute's value is `concept`, or anything below it."""
    below = snapshot.net.descendants(concept) if snapshot.net.links(concept) else ()
    bindings = map(snapshot.schema.bindings.get, (concept, *below))
    labels = sorted([b.label for b in bindings if b and b.attribute.id == attribute.id])
    bounds: tuple[float, ...] = ()
    if attribute.traits.is_ordered and len(labels) == 1:
        bounds = closed(*attribute.bounds(labels[0]))
    return Finding(attribute.id, attribute.name, value, concept, tuple(labels), bounds)


def closed(low: float, high: float) -> tuple[float, float]:
    """Return the inclusive bounds of a range that excludes `high`."""
    return low, float(np.nextafter(high, -np.inf)) if np.isfinite(high) else high


def stated_values(attribute: Attribute, cell: Cell) -> Sequence[Value | Absent]:
    """Return what a cell states: nothing, a value, a set's members, or events without times."""
    if not isinstance(cell, tuple):
        return () if cell is None else (cell,)
    if attribute.traits.has_independent_members:
        return cell
    return (steps_of(cell) if attribute.role == "events" else cell,)


def findings_of(snapshot: Snapshot, attribute: Attribute, cell: Cell) -> list[Finding]:
    """Return a finding for each value that a cell states."""
    return [finding_of(snapshot, attribute, value) for value in stated_values(attribute, cell)]


def case_findings(
    snapshot: Snapshot, row: int, attributes: Iterable[Attribute] | None = None
) -> list[Finding]:
    """Return the findings of a stored case, as a query would state them; `n/a` is among them."""
    chosen = snapshot.schema.matched if attributes is None else attributes
    return [f for a in chosen for f in findings_of(snapshot, a, snapshot.column(a)[row])]


def holding(snapshot: Snapshot, finding: Finding) -> Mask:
    """Return, for each code of the attribute's column, whether such a cell holds the finding."""
    attribute = snapshot.schema[finding.attribute]
    column = snapshot.column(attribute)
    if not finding.applicable:
        held = np.zeros(len(column.values), np.bool_)
    elif attribute.traits.is_ordered:
        held = _within(snapshot, attribute, finding)
    elif finding.steps:
        sequences = map(steps_of, column.values) if attribute.role == "events" else column.values
        length = len(finding.steps) if attribute.role == "events" else None
        held = np.array([steps[:length] == finding.steps for steps in sequences], np.bool_)
    else:
        held = column.members.best(column.members.among(finding.labels))
    not_applicable = finding.value == str(NOT_APPLICABLE) and not finding.negated
    # The first two codes are unknown, which holds nothing, and not applicable.
    return np.concatenate([[False, not_applicable], held != finding.negated])


def _within(snapshot: Snapshot, attribute: Attribute, finding: Finding) -> Mask:
    """Return which values of an ordered attribute lie in a finding's range or intervals."""
    column = snapshot.column(attribute)
    ranges = [finding.bounds] if finding.bounds else []
    ranges = ranges or [closed(*attribute.bounds(label)) for label in finding.labels]
    held = np.zeros(len(column.values), np.bool_)
    for low, high in ranges:
        held |= (column.numbers >= low) & (column.numbers <= high)
        if column.values.dtype == object:
            # A case that records only an interval holds what lies inside it, or around it.
            for value in np.flatnonzero(np.isnan(column.numbers)):
                start, end = closed(*attribute.bounds(column.values[value]))
                held[value] |= start <= low <= high <= end or low <= start <= end <= high
    return held
