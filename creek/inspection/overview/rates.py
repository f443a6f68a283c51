"""The tables that set the cases against time and exposure."""

from __future__ import annotations

import math
from itertools import compress

import numpy as np

from creek.core.arrays import Floats, Ints, Mask
from creek.inspection.overview.changes import rate_change
from creek.inspection.overview.excess import MATERIAL_RATIO, clumping, excess_p_values
from creek.inspection.overview.grouping import Part, Parts, split
from creek.inspection.overview.inventory import Fleet
from creek.inspection.overview.lifetimes import gaps_between, mean_gap, median_gap
from creek.inspection.overview.log import Log
from creek.inspection.overview.periods import Calendar, spell_day
from creek.inspection.overview.results import (
    REPEAT_DAYS,
    Asset,
    Change,
    Lifetime,
    Measure,
    Period,
    Repeat,
)
from creek.inspection.overview.service import Service
from creek.warehouse.recurrence import NONE

ALL_CASES = "All cases"

_FALSE_DISCOVERIES = 0.05
"""The most that are expected among the assets that are flagged, and among the changes."""

_DAMPING = 4
"""It is added to the variance by which repeats are ranked, so that a lone pair does not lead."""

_FEWEST_GAPS = 5
"""Fewer gaps give an interval too wide to be of use."""


def observed_days(log: Log) -> tuple[int, int]:
    """Return the first and the last day that both the records and the limits cover."""
    days, (first, last) = log.days[log.dated], log.window
    return int(max(days.min(), first)), int(min(days.max(), last))


def periods(log: Log, service: Service | None, calendar: Calendar) -> tuple[Period, ...]:
    """Return the cases of each period."""
    rows, edges = log.rows[log.dated[log.rows]], calendar.edges.tolist()
    parts = split(rows, calendar.of_days(log.days[rows]), len(calendar))
    exposure = expected = np.zeros(len(calendar))
    if service:
        exposure = service.by_period(calendar.edges)
        expected = _expected(log, service, calendar, rows)
    (first, last), date = observed_days(log), log.date.name if log.date else ""
    table = []
    for i, (name, part) in enumerate(zip(calendar.names, parts, strict=True)):
        start, end = edges[i], edges[i + 1] - 1
        where = (*log.where, f"{date}>={spell_day(start)}", f"{date}<={spell_day(end)}")
        counted = name, len(part), log.cost_of(part), where, part, log
        is_partial = start < first or end > last
        table.append(
            Period(*counted, spell_day(start), exposure.item(i), expected.item(i), is_partial)
        )
    return tuple(table)


def changes(log: Log, service: Service, calendar: Calendar, series: Parts) -> tuple[Change, ...]:
    """Return the lasting changes in the rate of all cases, of their cost, and of each series."""
    counted = log.placed & (service.spells_of(log.assets, log.days) != NONE)
    counted &= service.exposure[log.assets] > 0
    everything = log.rows[counted[log.rows]]
    tests = [_tested(log, service, calendar, "", "cases", everything)]
    if log.snapshot.schema.cost:
        tests.append(_tested(log, service, calendar, "", "cost", everything))
    for name, (rows, _) in series.items():
        tests.append(_tested(log, service, calendar, name, "cases", rows[counted[rows]]))
    passed = _discoveries(np.array([test.p if test else 1.0 for test in tests]))
    return tuple(filter(None, compress(tests, passed)))


def _tested(
    log: Log, service: Service, calendar: Calendar, name: str, measure: Measure, rows: Ints
) -> Change | None:
    """Return the likeliest change in these cases' rate, unless it is too small to matter."""
    amounts = np.fmax(log.timeline.costs[rows], 0) if measure == "cost" else np.ones(len(rows))
    if not amounts.any():
        return None
    totals = np.bincount(calendar.of_days(log.days[rows]), amounts, len(calendar)).astype(float)
    plain = service.by_period(calendar.edges)
    # An asset's own mean cost rests on its few dearest jobs, and is too unsure to be a weight.
    weighted = plain if measure == "cost" else _expected(log, service, calendar, rows)
    # In this unit, a sum of costs that come at random has the variance of a Poisson count.
    unit = float(amounts @ amounts / amounts.sum())
    if (found := rate_change(totals / unit, weighted)) is None:
        return None
    before, after = _rates(totals, plain, found.period)
    if _direction(before, after) * _direction(*_rates(totals, weighted, found.period)) <= 0:
        return None
    since = spell_day(calendar.edges.item(found.period))
    return Change(name, measure, since, before, after, found.p)


def _expected(log: Log, service: Service, calendar: Calendar, rows: Ints) -> Floats:
    """Return how many of these cases each period would hold, if each asset kept its own rate.

    So it is no change when a troublesome asset joins the fleet or leaves it.
    """
    exposure = service.exposure
    cases = np.bincount(log.assets[rows[log.placed[rows]]], minlength=len(exposure))
    return service.by_period(calendar.edges, cases / np.where(exposure > 0, exposure, 1))


def _discoveries(p_values: Floats) -> Mask:
    """Return which tests pass Benjamini and Hochberg's procedure."""
    from scipy.stats import false_discovery_control

    return false_discovery_control(p_values) <= _FALSE_DISCOVERIES


def _rates(counts: Floats, exposure: Floats, cut: int) -> tuple[float, float]:
    """Return the rate before a period, and from there on."""
    before, after = slice(cut), slice(cut, None)
    return (
        float(counts[before].sum() / exposure[before].sum()),
        float(counts[after].sum() / exposure[after].sum()),
    )


def _direction(before: float, after: float) -> int:
    """Return 1 for a material rise, -1 for a material fall, and otherwise 0."""
    return (after >= MATERIAL_RATIO * before) - (before >= MATERIAL_RATIO * after)


def assets(log: Log, fleet: Fleet) -> tuple[Asset, ...]:
    """Return each asset's cases beside those that its exposure predicts, the worst first."""
    rows = log.rows[log.assets[log.rows] != NONE]
    parts = split(rows, log.assets[rows], len(fleet.names))
    counts, exposed = np.array([len(part) for part in parts], np.float64), fleet.exposure > 0
    expected, is_worse = np.full(len(parts), np.nan), np.zeros(len(parts), np.bool_)
    if exposed.any():
        exposure = fleet.exposure[exposed]
        expected[exposed] = exposure * counts[exposed].sum() / exposure.sum()
        p_values = excess_p_values(counts[exposed], exposure, _clumping(log, fleet.service))
        is_worse[exposed] = _discoveries(p_values)
    is_measured = bool(fleet.service or fleet.unit)
    order = np.lexsort((-counts, -np.nan_to_num(counts - expected, nan=-np.inf), ~is_worse))
    return tuple(
        Asset(
            fleet.names[i],
            len(parts[i]),
            log.cost_of(parts[i]),
            _asset_limits(log, parts[i]),
            parts[i],
            log,
            fleet.exposure.item(i) if exposed[i] and is_measured else None,
            expected.item(i) if exposed[i] else None,
            bool(is_worse[i]),
        )
        for i in order[(exposed | (counts > 0))[order]].tolist()
    )


def _asset_limits(log: Log, rows: Ints) -> tuple[str, ...]:
    cells = [(a, log.snapshot.column(a)[r]) for r in rows[:1] for a in log.snapshot.schema.assets]
    path = [(attribute, cell) for attribute, cell in cells if isinstance(cell, str)]
    return log.narrowed(*path) if path and len(path) == len(cells) else ()


def _clumping(log: Log, service: Service | None) -> float:
    if service is None:
        return 1.0
    rows, spells = _in_service(log, service, log.rows)
    return clumping(log.assets[rows], service.progress(spells, log.days[rows]))


def _in_service(log: Log, service: Service, rows: Ints) -> tuple[Ints, Ints]:
    """Return those of the rows whose asset was in service, and the spell of each."""
    rows = rows[log.placed[rows]]
    spells = service.spells_of(log.assets[rows], log.days[rows])
    return rows[spells != NONE], spells[spells != NONE]


def lifetimes(log: Log, service: Service, series: Parts) -> tuple[Lifetime, ...]:
    """Return the time between failures, for all the cases and for each series that has enough."""
    table = []
    for name, (rows, where) in {ALL_CASES: Part(log.rows, log.where), **series}.items():
        served, spells = _in_service(log, service, rows)
        gaps = gaps_between(spells, log.days[served], service.last_days)
        if (ended := int(gaps.ended.sum())) >= _FEWEST_GAPS:
            counted = name, len(rows), log.cost_of(rows), where, rows, log
            mean, median = mean_gap(gaps), median_gap(gaps)
            estimates = mean.value, (mean.low, mean.high), median.value, (median.low, median.high)
            table.append(Lifetime(*counted, ended, len(gaps.days) - ended, *estimates))
    return tuple(table)


def repeats(log: Log) -> tuple[tuple[Repeat, ...], float]:
    """Return the repeats by asset and trouble, and how many chance would bring in all."""
    timeline, troubles = log.timeline, log.timeline.troubles
    rows = np.flatnonzero(log.selected & log.placed & (troubles.codes != NONE))
    pairs = np.unique(
        log.assets[rows] * len(troubles.names) + troubles.codes[rows], return_inverse=True
    )[1]
    expected = np.bincount(pairs, timeline.chance_anyway(rows, REPEAT_DAYS))
    earlier = timeline.preceding[rows]
    is_repeat = (earlier != NONE) & (log.days[rows] - log.days[earlier] <= REPEAT_DAYS)
    repeated, codes = np.unique(pairs[is_repeat], return_inverse=True)
    table = []
    for pair, part in zip(repeated, split(rows[is_repeat], codes, len(repeated)), strict=True):
        asset, trouble = timeline.assets.names[log.assets[part[0]]], _trouble(log, part[0])
        counted = f"{asset}: {trouble}", len(part), log.cost_of(part), (), part, log
        table.append(Repeat(*counted, asset, trouble, expected.item(pair)))
    table.sort(key=lambda row: (row.expected - row.cases) / math.sqrt(row.expected + _DAMPING))
    return tuple(table), float(expected.sum())


def _trouble(log: Log, row: int) -> str:
    """Return the name of a case's trouble, unless that would quote a private narrative."""
    troubles = log.timeline.troubles
    if log.has_private_words and log.timeline.trouble.diagnosed[row] == NONE:
        return f"as in case {log.snapshot.cases.ids[row]}"
    return troubles.names[troubles.codes[row]]
