"""Attributes: what a case may record, and which concepts its values are."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, NamedTuple, get_args

from pydantic import Field

from creek.core import names
from creek.core.choices import Blank, Holds, Kind
from creek.core.choices import Role as Role
from creek.semnet.model import Frozen, Name
from creek.semnet.net import Net
from creek.warehouse import headers
from creek.warehouse.kinds.traits import KINDS, Traits
from creek.warehouse.options import Notation

Share = Annotated[float, Field(ge=0, le=1)]
_ROLE_ORDER = get_args(Role)


class Attribute(Frozen):
    """Something that a case records. Unless it is a detail, `id` is also its concept's id."""

    id: Name
    name: Name
    label: str = ""
    """What answers and pages call it, if not its name in plain words."""
    kind: Kind = "symbol"
    role: Role = "finding"
    holds: Holds | None = None
    """Whether it says which asset the case befell, when, or at what cost."""
    asset_level: Annotated[int, Field(ge=0)] = 0
    """Its place among several asset columns, such as site, system and unit. The broadest is 0."""
    levels_up: Annotated[int, Field(ge=0)] = 0
    """For a diagnosis in several columns: how far above the finest this one is. The finest is 0."""
    values: dict[str, str] = Field(default_factory=dict)
    """Each symbol or interval, spelt as the cases spell it, with the id of its concept."""
    intervals: dict[str, tuple[float | None, float | None]] = Field(default_factory=dict)
    """Named ranges of a number, from the first bound up to but not including the second."""
    unit: str = ""
    source_unit: str = ""
    """What the source's bare numbers are in, if the stored ones have been converted since."""
    notation: Notation | None = None
    """The decimal mark or the order of dates in its records. Later files are read in it."""
    cost: Annotated[float, Field(gt=0)] = 1
    blank: Blank = "unknown"
    """What an empty cell in a file of records means."""
    weight: Annotated[float, Field(ge=0)] | None = None
    """The expert's weight in matching, which overrides the learned one."""
    similarities: dict[str, dict[str, Share]] = Field(default_factory=dict)
    """The expert's table, by stated value and then stored value. It overrides what is learned."""
    closeness: tuple[tuple[float, Share], ...] = ()
    """The expert's curve for a number: points of (stored minus stated, similarity)."""
    afterwards: bool = False
    """Whether it is known only once the job is done, as a cost is. A query may still state it."""
    private: bool = False
    """Whether a report leaves it out, as it does contact and record-keeping columns."""
    shown: bool = False
    """Whether a list of cases gives its value, to tell each case by."""
    unknown: tuple[str, ...] = ()
    """Words that mean "not recorded" here, besides the usual placeholders."""
    worked: tuple[str, ...] = ()
    """Outcomes that mean that the repair worked, besides the usual words."""
    failed: tuple[str, ...] = ()
    """Outcomes that mean that the repair failed, besides the usual words."""
    note: str = ""
    """Why `build` treated the column as it did."""
    category: str = ""
    """The reason in `note` without its figures, such as "is an id". Details are grouped by it."""

    @property
    def title(self) -> str:
        """What people read: its label, or else its name in plain words."""
        return self.label or headers.label(self.name)

    @property
    def traits(self) -> Traits:
        """The behaviour of the attribute's kind."""
        return KINDS[self.kind]

    @property
    def is_matched(self) -> bool:
        """Whether a query may state it."""
        return self.role in ("task", "finding", "events") and not self.traits.is_free_text

    @property
    def is_asked(self) -> bool:
        """Whether someone at the call-out can know it, so that it may be asked for."""
        return self.is_matched and not self.afterwards

    def bounds(self, interval: str) -> tuple[float, float]:
        """Return the ends of a named interval; an open end is infinite."""
        low, high = self.intervals[interval]
        return -math.inf if low is None else low, math.inf if high is None else high

    def interval_of(self, number: float) -> str | None:
        """Return the named interval that holds `number`."""
        holding = (name for name in self.intervals if number >= self.bounds(name)[0])
        return min((name for name in holding if number < self.bounds(name)[1]), default=None)

    def concept_of(self, value: str | float) -> str:
        """Return the id of the concept that a symbol or a number is; empty if there is none."""
        if self.traits.is_ordered and isinstance(value, float):
            return self.values.get(self.interval_of(value) or "", "")
        return self.values.get(str(value), "")

    def step_concept(self, net: Net, step: str) -> str:
        """Return the id of the concept that a step of a sequence names; empty if there is none."""
        named = net.get(step)
        return self.values.get(step) or (named.id if named else "")


def for_reading(by_header: Mapping[str, Attribute]) -> dict[str, Any]:
    """Return the keywords of `reader.read` for the columns that hold these attributes."""
    return {
        "kinds": {header: a.kind for header, a in by_header.items()},
        "labels": {
            h: [*(a.intervals if a.traits.is_ordered else a.values)] for h, a in by_header.items()
        },
        "notations": {header: a.notation for header, a in by_header.items() if a.notation},
        "units": {header: a.unit for header, a in by_header.items() if a.traits.has_unit},
    }


class Binding(NamedTuple):
    """The value that a concept is."""

    attribute: Attribute
    label: str


@dataclass(frozen=True, eq=False)
class Schema:
    """All attributes by id, and the look-ups over them."""

    attributes: Mapping[str, Attribute] = field(default_factory=dict)
    _labels: dict[str, dict[str, str]] = field(default_factory=dict, init=False)

    def __getitem__(self, attribute: str) -> Attribute:
        return self.attributes[attribute]

    @cached_property
    def ordered(self) -> tuple[Attribute, ...]:
        """The attributes by role and then by name, whatever the order of the columns."""
        by_name = sorted(self.attributes.values(), key=lambda a: names.natural(a.name))
        return tuple(sorted(by_name, key=lambda a: _ROLE_ORDER.index(a.role)))

    @cached_property
    def matched(self) -> tuple[Attribute, ...]:
        """The attributes that a query may state."""
        return tuple(sorted((a for a in self.ordered if a.is_matched), key=lambda a: a.id))

    @cached_property
    def texts(self) -> tuple[Attribute, ...]:
        """The narratives that a query's words are matched against."""
        return tuple(a for a in self.with_role("finding") if a.traits.is_free_text)

    @cached_property
    def private(self) -> tuple[str, ...]:
        """The names of the attributes that a report leaves out."""
        return tuple(attribute.name for attribute in self.ordered if attribute.private)

    @cached_property
    def diagnosis(self) -> Attribute | None:
        """The attribute that holds a case's diagnosis, at the finest level."""
        return next(reversed(self.diagnosis_levels), None)

    @cached_property
    def diagnosis_levels(self) -> tuple[Attribute, ...]:
        """The attributes that hold a case's diagnosis, the broadest first."""
        return tuple(sorted(self.with_role("diagnosis"), key=lambda a: a.levels_up))[::-1]

    @cached_property
    def assets(self) -> tuple[Attribute, ...]:
        """The attributes that together name a case's asset, the broadest first."""
        levels = (attribute for attribute in self.ordered if attribute.holds == "asset")
        return tuple(sorted(levels, key=lambda attribute: attribute.asset_level))

    @cached_property
    def date(self) -> Attribute | None:
        """The attribute that says when a case happened."""
        return next((attribute for attribute in self.ordered if attribute.holds == "date"), None)

    @cached_property
    def cost(self) -> Attribute | None:
        """The attribute that says what a case cost."""
        return next((attribute for attribute in self.ordered if attribute.holds == "cost"), None)

    @cached_property
    def shown(self) -> tuple[Attribute, ...]:
        """The attributes that tell a case in a list: those chosen, or else its asset and date."""
        chosen = tuple(attribute for attribute in self.ordered if attribute.shown)
        return chosen or tuple(filter(None, [*self.assets, self.date]))

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        """Each attribute's kind, by id."""
        return {attribute.id: attribute.kind for attribute in self.ordered}

    def with_role(self, role: Role) -> tuple[Attribute, ...]:
        """Return the attributes that play one role."""
        return self._by_role[role]

    @cached_property
    def _by_role(self) -> dict[str, tuple[Attribute, ...]]:
        return {role: tuple(a for a in self.ordered if a.role == role) for role in _ROLE_ORDER}

    @cached_property
    def bindings(self) -> dict[str, Binding]:
        """For each concept that is a value: its attribute, and how the cases spell it."""
        return {
            concept: Binding(attribute, label)
            for attribute in self.ordered
            for label, concept in attribute.values.items()
        }

    @cached_property
    def _by_name(self) -> dict[str, Attribute]:
        return {names.fold(attribute.name): attribute for attribute in self.ordered}

    def get(self, spelling: str) -> Attribute | None:
        """Return the attribute of this name."""
        return self._by_name.get(names.fold(spelling))

    def title(self, name: str) -> str:
        """Return what people read for an attribute's name. Any other name stays as it is."""
        attribute = self.get(name)
        return attribute.title if attribute else name

    def label(self, attribute: Attribute, spelling: str) -> str | None:
        """Return how the cases spell one of an attribute's values."""
        if spelling in attribute.values:
            return spelling
        if attribute.id not in self._labels:
            self._labels[attribute.id] = {names.fold(label): label for label in attribute.values}
        return self._labels[attribute.id].get(names.fold(spelling))
