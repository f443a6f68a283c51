"""The cases that an overview is about, as a log of events: who, when and at what cost."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.timeline import Timeline, timeline_of
from creek.cases.query.findings import Finding, Limits, holding
from creek.cases.query.parsing import Stated, parse_query
from creek.cases.retrieve.retriever import Retriever
from creek.core.arrays import Ints, Mask
from creek.warehouse.column import FIRST_CODE
from creek.warehouse.recurrence import NONE


@dataclass(frozen=True, eq=False)
class Log:
    """Every array has an entry for each case of the snapshot, whether `selected` or not."""

    snapshot: Snapshot
    limits: Limits
    selected: Mask

    @classmethod
    def of(cls, retriever: Retriever, where: Stated) -> Log:
        """Select the cases that `where` allows."""
        snapshot = retriever.snapshot
        query = parse_query(snapshot, where=where)
        allowed = retriever.score(query).searched if query.where else None
        everything = np.ones(len(snapshot.cases), np.bool_)
        return cls(snapshot, query.where, everything if allowed is None else allowed)

    @cached_property
    def timeline(self) -> Timeline:
        """The cases' assets, times, costs and troubles."""
        return timeline_of(self.snapshot)

    @cached_property
    def rows(self) -> Ints:
        """The rows of the selected cases."""
        return np.flatnonzero(self.selected)

    @cached_property
    def date(self) -> Attribute | None:
        """The attribute that dates the cases. A meter's reading has no calendar, and is none."""
        date = self.snapshot.schema.date
        return date if date and date.kind == "date" else None

    @cached_property
    def dated(self) -> Mask:
        """The cases that have a date."""
        return ~np.isnan(self.timeline.times) & (self.date is not None)

    @cached_property
    def days(self) -> Ints:
        """The day of each case that is `dated`."""
        return np.floor(np.where(self.dated, self.timeline.times, 0)).astype(np.int64)

    @cached_property
    def assets(self) -> Ints:
        """Each case's asset, or `NONE`. If no column names assets, all cases share the asset 0."""
        if self.snapshot.schema.assets:
            return self.timeline.assets.codes
        return np.zeros(len(self.selected), np.int64)

    @cached_property
    def placed(self) -> Mask:
        """The cases that have both an asset and a date."""
        return np.asarray(self.dated & (self.assets != NONE))

    @cached_property
    def has_private_words(self) -> bool:
        """Whether a report must leave the narratives out."""
        return any(attribute.private for attribute in self.snapshot.schema.texts)

    def cost_of(self, rows: Ints) -> float | None:
        """Return what these cases cost together, or `None` if no column holds costs."""
        return float(np.nansum(self.timeline.costs[rows])) if self.snapshot.schema.cost else None

    @cached_property
    def window(self) -> tuple[float, float]:
        """The first and the last day that the limits allow. Either may be infinite."""
        first, last = -np.inf, np.inf
        for group in self.limits:
            is_on_date = self.date and group[0].attribute == self.date.id
            if is_on_date and all(limit.bounds and not limit.negated for limit in group):
                first = max(first, np.floor(min(limit.bounds[0] for limit in group)))
                last = min(last, np.floor(max(limit.bounds[1] for limit in group)))
        return first, last

    def fleet(self, size: int) -> Mask:
        """Return which of so many assets the limits allow.

        A limit on what never varies within an asset, such as its site, chooses assets. A limit on
        a cause does not: an asset that never had that cause was still at risk of it.
        """
        allowed, schema = np.ones(size, np.bool_), self.snapshot.schema
        for group in self.limits if schema.assets else ():
            attribute = schema.attributes.get(group[0].attribute)
            if attribute is None or attribute.role == "diagnosis" or attribute == self.date:
                continue
            codes = self.snapshot.column(attribute).codes
            known = (codes >= FIRST_CODE) & (self.assets != NONE)
            of_asset = np.zeros(size, codes.dtype)
            of_asset[self.assets[known]] = codes[known]
            if np.array_equal(of_asset[self.assets[known]], codes[known]):
                held = np.any([holding(self.snapshot, limit) for limit in group], axis=0)
                allowed &= held[of_asset]
        return allowed

    @cached_property
    def where(self) -> tuple[str, ...]:
        """The limits as they are written."""
        return tuple(_written(limit) for group in self.limits for limit in group)

    def narrowed(self, *values: tuple[Attribute, str]) -> tuple[str, ...]:
        """Return the limits with these added; or none, if they would be read as alternatives."""
        limited = {group[0].attribute: group for group in self.limits}
        if any(
            [*map(str, limited.get(a.id, ()))] not in ([], [f"{a.name}={v}"]) for a, v in values
        ):
            return ()
        return tuple(dict.fromkeys([*self.where, *(f"{a.name}={v}" for a, v in values)]))


def _written(limit: Finding) -> str:
    is_bound = limit.bounds and limit.value.startswith(("<", ">")) and not limit.negated
    return limit.name + limit.value if is_bound and not limit.labels else str(limit)
