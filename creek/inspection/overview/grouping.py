"""Putting the selected cases into groups: by a column, by a class of the net, or by their words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.query.findings import class_finding, holding
from creek.core import names
from creek.core.arrays import Floats, Ints
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.inspection.overview.log import Log
from creek.inspection.overview.results import Group
from creek.warehouse.column import FIRST_CODE, Column, spell

NOT_CODED = "(not coded)"
NOT_RECORDED = "(not recorded)"

_MOST_NUMBERS = 12
"""A column with more distinct numbers is grouped by ranges."""

_RANGES = 5
"""They are its quintiles."""


class Part(NamedTuple):
    """The rows of some selected cases, and the limits that select them."""

    rows: Ints
    where: tuple[str, ...] = ()


Parts = Mapping[str, Part]


def split(rows: Ints, codes: Ints, size: int) -> list[Ints]:
    """Return the rows that have each of so many codes.

    >>> [part.tolist() for part in split(np.array([7, 8, 9]), np.array([2, 0, 2]), 3)]
    [[8], [], [7, 9]]
    """
    ordered, ends = rows[np.argsort(codes, kind="stable")], np.bincount(codes, minlength=size)
    bounds = np.append(0, np.cumsum(ends)).tolist()
    return [ordered[bounds[code] : bounds[code + 1]] for code in range(size)]


def ranked(log: Log, parts: Parts, blank: str | None) -> tuple[Group, ...]:
    """Return the parts as the rows of a Pareto chart. The other cases come last, named `blank`."""
    held = [name for name, part in parts.items() if len(part.rows)]
    commonest = sorted(held, key=lambda name: (-len(parts[name].rows), name))
    costs = {name: log.cost_of(parts[name].rows) for name in commonest}
    costliest = sorted(commonest, key=lambda name: -(costs[name] or 0))
    counts = _running_totals(parts, commonest, np.ones(len(log.selected)))
    spent = _running_totals(parts, costliest, np.nan_to_num(log.timeline.costs))
    groups, rest = [], log.selected.copy()
    for name in commonest:
        (rows, where), cost = parts[name], costs[name]
        running = int(counts[name]), None if cost is None else spent[name]
        groups.append(Group(name, len(rows), cost, where, rows, log, False, *running))
        rest[rows] = False
    if blank and (rows := np.flatnonzero(rest)).size:
        whole = len(log.rows), log.cost_of(log.rows)
        groups.append(Group(blank, len(rows), log.cost_of(rows), (), rows, log, True, *whole))
    return tuple(groups)


def _running_totals(parts: Parts, order: Sequence[str], amounts: Floats) -> dict[str, float]:
    """Return the cumulative amount after each part. A case counts in the first that holds it."""
    uncounted, total, totals = amounts.copy(), 0.0, {}
    for name in order:
        totals[name] = total = total + float(uncounted[parts[name].rows].sum())
        uncounted[parts[name].rows] = 0
    return totals


def by_name(log: Log, name: str) -> tuple[str, Parts]:
    """Group by the attribute or the class of this name, and return its own spelling too."""
    snapshot = log.snapshot
    if attribute := snapshot.get_attribute(name):
        return attribute.name, by_attribute(log, attribute)
    if not snapshot.is_name(name):
        known = [*(a.name for a in snapshot.schema.ordered), *snapshot.net.spellings()]
        raise names.unknown_name("column or class", name, known, snapshot.name)
    concept = snapshot.concept(name)
    fans = snapshot.net.fans(concept)
    below = [c for fan in fans if fan.family == "taxonomic" and not fan.forward for c in fan.others]
    if not below:
        raise CreekError(
            f'"{name}" has nothing below it to group by.',
            Phrase("Name a column or a class, or use it with {}.", Option("where")),
        )
    return snapshot.net.name(concept), by_concepts(log, below)


def by_attribute(log: Log, attribute: Attribute) -> Parts:
    """Group by a column's values, the members of its sets, or ranges of its numbers or dates."""
    column = log.snapshot.column(attribute)
    if attribute.traits.is_ordered:
        found = _rows_by_name(log, column, [(name,) for name in _ranges(attribute, column)])
        return {name: Part(rows, log.narrowed((attribute, name))) for name, rows in found.items()}
    members = [value if isinstance(value, tuple) else (value,) for value in column.values]
    return _with_limits(log, _rows_by_name(log, column, members), [attribute])


def by_causes(log: Log) -> Parts:
    """Group by cause, as finely as each case records it."""
    causes = log.snapshot.causes
    found = _rows_by_name(log, causes.column, [*map(causes.names, causes.column.values)])
    return _with_limits(log, found, log.snapshot.schema.diagnosis_levels)


def by_classes(log: Log, recorded: Collection[str]) -> Parts:
    """Roll the `recorded` causes up to the broadest classes that tell them apart, if there are any.

    A cause that is in none of those classes stands for itself.
    """
    causes, below = log.snapshot.causes, defaultdict[str, set[str]](set)
    for cause in recorded:
        for name in causes.classes(cause):
            below[name].add(cause)
    # A root, which holds all that any class holds, tells nothing apart.
    classified = set[str]().union(*below.values())
    telling = {name: held for name, held in below.items() if held < classified}
    telling = telling or {name: held for name, held in below.items() if len(held) < len(recorded)}
    broadest: dict[str, set[str]] = {}
    for name, held in sorted(telling.items(), key=lambda named: -len(named[1])):
        if not any(held <= others for others in broadest.values()):
            broadest[name] = held
    if not broadest:
        return {}
    rolled = {c: [name for name, held in broadest.items() if c in held] or [c] for c in recorded}
    classes = [
        [name for cause in causes.names(label) for name in rolled.get(cause, ())]
        for label in causes.column.values
    ]
    found = _rows_by_name(log, causes.column, classes)
    return _with_limits(log, found, log.snapshot.schema.diagnosis_levels)


def _rows_by_name(log: Log, column: Column, groups: Sequence[Sequence[str]]) -> dict[str, Ints]:
    """Return the selected rows of each group. `groups` has the names for each of the values."""
    rows = log.rows[column.codes[log.rows] >= FIRST_CODE]
    by_value = split(rows, column.codes[rows].astype(np.int64) - FIRST_CODE, len(groups))
    found = defaultdict(list)
    for held, its_groups in zip(by_value, groups, strict=True):
        for name in dict.fromkeys(its_groups) if len(held) else ():
            found[name].append(held)
    return {name: np.concatenate(pieces) for name, pieces in found.items()}


def _with_limits(log: Log, found: Mapping[str, Ints], attributes: Sequence[Attribute]) -> Parts:
    """Give each group the limit that names it, if that selects just its cases.

    It may select more, as a value with others below it does, or fewer.
    """
    snapshot, parts = log.snapshot, {name: Part(rows) for name, rows in found.items()}
    for attribute in attributes:
        codes = snapshot.column(attribute).codes
        selected = np.bincount(
            codes[log.rows], minlength=len(snapshot.column(attribute).values) + FIRST_CODE
        )
        for name, rows in found.items():
            concept = attribute.values.get(name) or getattr(snapshot.net.get(name), "id", "")
            if attribute.values and concept:
                held = holding(snapshot, class_finding(snapshot, attribute, concept, name))
                is_exact = held[codes[rows]].all() and selected[held].sum() == len(rows)
            else:
                is_exact = not attribute.values and attribute.kind in ("symbol", "set")
            if is_exact:
                parts[name] = Part(rows, log.narrowed((attribute, name)))
    return parts


def _ranges(attribute: Attribute, column: Column) -> list[str]:
    """Return the group of each value of an ordered attribute: its interval, year or quantile."""
    values = column.values.tolist()
    spelt = [spell(attribute.kind, value) for value in values]
    if attribute.intervals:
        intervals = (isinstance(v, float) and attribute.interval_of(v) for v in values)
        return [interval or own for interval, own in zip(intervals, spelt, strict=True)]
    if attribute.kind == "date":
        return [date[: len("2020")] for date in spelt]
    if len(values) <= _MOST_NUMBERS:
        return spelt
    below = np.cumsum(column.frequencies) - column.frequencies
    quantiles = below * _RANGES // column.frequencies.sum()
    firsts, ends = (quantiles.searchsorted(quantiles, side).tolist() for side in ("left", "right"))
    return [
        "..".join(dict.fromkeys([spelt[first], spelt[end - 1]]))
        for first, end in zip(firsts, ends, strict=True)
    ]


def by_concepts(log: Log, concepts: Sequence[str]) -> Parts:
    """Group by concepts. A case is in the group of each that it records, or anything below."""
    snapshot, parts = log.snapshot, {}
    net, bindings = snapshot.net, snapshot.schema.bindings
    for concept in concepts:
        name = bindings[concept].label if concept in bindings else net.name(concept)
        bound = filter(None, map(bindings.get, (concept, *net.descendants(concept))))
        attributes = list({binding.attribute.id: binding.attribute for binding in bound}.values())
        held = np.zeros(len(log.selected), np.bool_)
        for attribute in attributes:
            finding = class_finding(snapshot, attribute, concept, name)
            held |= holding(snapshot, finding).take(snapshot.column(attribute).codes)
        where = log.narrowed((attributes[0], name)) if len(attributes) == 1 else ()
        parts[net.name(concept) if name in parts else name] = Part(
            np.flatnonzero(held & log.selected), where
        )
    return parts
