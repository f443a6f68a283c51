"""When each asset was in service, and how much exposure that gave it."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from creek.core.arrays import Floats, Ints, Mask

DAYS_A_YEAR = 365.25

_SHORTEST_ABSENCE = 180
"""Days. A shorter silence may be a shutdown or a lull, and counts as service."""

_CHANCE_OF_SILENCE = 1e-4
"""A silence that is less likely than this, at the asset's own rate, is an absence."""


@dataclass(frozen=True, eq=False)
class Service:
    """Spells of service, sorted by asset and then by day. Both ends of a spell lie within it."""

    assets: Ints
    first_days: Ints
    last_days: Ints
    daily: Floats
    """By asset, the exposure that one day of service gives."""

    @classmethod
    def inferred(cls, assets: Ints, days: Ints, fleet: int) -> Service:
        """Infer the service of a `fleet` of so many assets, in years, from their dated cases.

        An asset serves from the log's first day to its last, except in a silence that is too long
        for chance. To take its own first and last case instead would make two cases in one week
        the worst rate in the fleet.
        """
        first, last = int(days.min()), int(days.max())
        span = last - first + 1
        busy = np.unique(assets * span + (days - first))
        # Every asset gets a mark just before the log and just after it, which bound its silences.
        everyone = np.arange(fleet)
        owners = np.concatenate([everyone, busy // span, everyone])
        marks = np.concatenate([np.full(fleet, -1), busy % span, np.full(fleet, span)]) + first
        order = np.argsort(owners, kind="stable")
        owners, marks = owners[order], marks[order]

        silences = np.diff(marks) - 1
        busy_days = np.bincount(busy // span, minlength=fleet)[owners[1:]]
        chance = (busy_days + 1) * (1 - np.maximum(silences, 0) / span) ** busy_days
        absent = (silences >= _SHORTEST_ABSENCE) & (chance < _CHANCE_OF_SILENCE)
        breaks = np.flatnonzero(absent | (np.diff(owners) > 0))
        starts, ends = np.append(0, breaks + 1), np.append(breaks, len(marks) - 1)
        spells = cls(owners[starts], marks[starts], marks[ends], np.full(fleet, 1 / DAYS_A_YEAR))
        return spells.within(first, last)

    def within(self, first: float, last: float) -> Service:
        """Return the service between two days."""
        starts = np.maximum(self.first_days, first).astype(np.int64)
        ends = np.minimum(self.last_days, last).astype(np.int64)
        return replace(self, first_days=starts, last_days=ends)._only(starts <= ends)

    def of_assets(self, kept: Mask) -> Service:
        """Return the service of some of the assets."""
        return self._only(kept[self.assets])

    def _only(self, spells: Mask) -> Service:
        return Service(
            self.assets[spells], self.first_days[spells], self.last_days[spells], self.daily
        )

    def with_totals(self, exposure: Floats) -> Service:
        """Spread each asset's known exposure evenly over its service. NaN counts as none."""
        return replace(self, daily=np.nan_to_num(exposure) / np.maximum(self.days, 1))

    @property
    def days(self) -> Floats:
        """Each asset's days in service."""
        lengths = self.last_days - self.first_days + 1
        return np.bincount(self.assets, lengths, len(self.daily)).astype(np.float64)

    @property
    def exposure(self) -> Floats:
        """Each asset's exposure."""
        return self.days * self.daily

    def by_period(self, edges: Ints, weights: Floats | None = None) -> Floats:
        """Return the fleet's exposure between each two `edges`, perhaps weighted by asset."""
        daily = (self.daily if weights is None else self.daily * weights)[self.assets]
        starts, ends = (
            np.clip(days, edges[0], edges[-1]) - edges[0]
            for days in (self.first_days, self.last_days + 1)
        )

        def by_day(amounts: Floats) -> Floats:
            size = int(edges[-1] - edges[0]) + 1
            return np.cumsum(np.bincount(starts, amounts, size) - np.bincount(ends, amounts, size))

        # Rounding in the running sum must not leave a trace of exposure on a day with no asset.
        exposure = np.where(by_day(np.sign(daily)) > 0, by_day(daily), 0.0)
        return np.add.reduceat(exposure, edges[:-1] - edges[0])

    def spells_of(self, assets: Ints, days: Ints) -> Ints:
        """Return the spell in which each case came, or -1 if its asset was not in service."""
        if not len(self.assets):
            return np.full(len(assets), -1)
        stride = 2**32  # More days than any calendar has, so that one key sorts by both.
        starts = self.assets * stride + self.first_days
        spells = np.searchsorted(starts, assets * stride + days, side="right") - 1
        inside = (self.assets[spells] == assets) & (days <= self.last_days[spells])
        return np.where(inside, spells, -1)

    def progress(self, spells: Ints, days: Ints) -> Floats:
        """Return how far through its asset's whole service each case came, from 0 to 1."""
        lengths = self.last_days - self.first_days + 1
        totals = self.days
        earlier = np.cumsum(lengths) - lengths - (np.cumsum(totals) - totals)[self.assets]
        served = earlier[spells] + days - self.first_days[spells]
        return np.asarray(served / totals[self.assets[spells]], np.float64)
