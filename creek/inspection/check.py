"""Every fault of a knowledge base at once: those of its net, its attributes and its cases."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.values import symbols_in
from creek.core import names
from creek.core.faults import Fault
from creek.core.results import Result
from creek.core.wording import counted, some
from creek.semnet.check import MAX_HINTS, net_errors, net_warnings
from creek.warehouse.column import FIRST_CODE, spell


@dataclass(frozen=True)
class Check(Result):
    """What is wrong with a knowledge base."""

    rows = "faults"
    name: str
    faults: tuple[Fault, ...]

    @property
    def summary(self) -> str:
        """How many errors and warnings there are."""
        severities = sorted(fault.severity for fault in self.faults)
        counts = ((word, len(list(group))) for word, group in itertools.groupby(severities))
        found = ", ".join(counted(count, word) for word, count in counts)
        return f"{self.name}: {found or 'no faults'}"

    def __str__(self) -> str:
        return "\n".join([*(f"{fault.severity}: {fault}" for fault in self.faults), self.summary])


def check(snapshot: Snapshot) -> Check:
    """Return all the faults of a snapshot, the errors first.

    >>> from creek.semnet.net import Net
    >>> net = Net.of([("rust", "causes", "leak", 0.8), ("dent", "causes", "leaks", 0.3)])
    >>> [fault.kind for fault in check(Snapshot("pipes", net)).faults]
    ['near-duplicate']
    """
    faults = [*errors(snapshot), *net_warnings(snapshot.net)]
    return Check(
        snapshot.name, tuple(sorted(faults, key=lambda f: (f.severity, f.kind, f.message)))
    )


def errors(snapshot: Snapshot) -> Iterator[Fault]:
    """Yield the faults that would make answers wrong."""
    yield from net_errors(snapshot.net)
    yield from _roles(snapshot)
    yield from _bindings(snapshot)
    for attribute in snapshot.schema.ordered:
        yield from _intervals(attribute)
        yield from _similarities(attribute)
        yield from _cells(snapshot, attribute)
    for id_, standing in snapshot.cases.standings.items():
        for concept in standing.relevance:
            if concept not in snapshot.net.concepts:
                message = f'case {id_} gives the relevance of "{concept}", which is no concept.'
                yield Fault("dangling-name", f"{message} Remove it.", _about=("case", id_))


def _roles(snapshot: Snapshot) -> Iterator[Fault]:
    by_level: dict[int, str] = {}
    for attribute in snapshot.schema.with_role("diagnosis"):
        about = "attribute", attribute.id
        if (first := by_level.setdefault(attribute.levels_up, attribute.name)) != attribute.name:
            both = names.quoted([first, attribute.name])
            yield Fault("form", f"{both} are both the diagnosis. Keep one.", _about=about)
        elif attribute.kind != "symbol":
            message = f"the diagnosis {attribute.name} is a {attribute.kind}. Make it a symbol."
            yield Fault("form", message, _about=about)
    if attribute_ := snapshot.schema.get(snapshot.settings.id_column):
        message = f'"{attribute_.name}" is the column of the cases\' ids. Set another id-column.'
        yield Fault("repeated-name", message, _about=("attribute", attribute_.id))


def _bindings(snapshot: Snapshot) -> Iterator[Fault]:
    """Yield a fault for each attribute or value that has no concept of its own."""
    ordered = snapshot.schema.ordered
    claims = [(a.id, a.name, ("attribute", a.id)) for a in ordered if a.role != "detail"]
    values = [
        (concept, f"{a.name}={label}", ("value", a.id, label))
        for a in ordered
        for label, concept in sorted(a.values.items())
    ]
    owners: dict[str, str] = {}
    for concept, what, about in (*claims, *values):
        if concept not in snapshot.net.concepts:
            message = f'{what} is the concept "{concept}", which the net lacks. Add it.'
            yield Fault("dangling-name", message, _about=about)
        elif (owner := owners.setdefault(concept, what)) != what:
            message = (
                f'{owner} and {what} are both the concept "{snapshot.net.name(concept)}". '
                "Give each its own, and link them."
            )
            yield Fault("repeated-name", message, _about=about)


def _intervals(attribute: Attribute) -> Iterator[Fault]:
    if attribute.intervals and not attribute.traits.is_ordered:
        message = f"{attribute.name} is a {attribute.kind}, and has intervals. Make it a number."
        yield Fault("interval", message, _about=("attribute", attribute.id))
    widest = ""
    for label in sorted(attribute.intervals, key=lambda label: (attribute.bounds(label), label)):
        (low, high), about = attribute.bounds(label), ("value", attribute.id, label)
        if low >= high:
            message = f"{_range(attribute, label)} holds nothing. Put the lower bound first."
            yield Fault("interval", f"{attribute.name}: {message}", _about=about)
            continue
        if widest and low < attribute.bounds(widest)[1]:
            message = f"{_range(attribute, label)} overlaps {_range(attribute, widest)}."
            yield Fault("interval", f"{attribute.name}: {message} Move a bound.", _about=about)
        if not widest or high > attribute.bounds(widest)[1]:
            widest = label


def _range(attribute: Attribute, label: str) -> str:
    low, high = (spell(attribute.kind, end) or "null" for end in attribute.intervals[label])
    return f'"{label}" [{low}, {high}]'


def _similarities(attribute: Attribute) -> Iterator[Fault]:
    table = attribute.similarities
    if symbols_in(attribute, table):
        strays = {*table, *itertools.chain(*table.values())} - attribute.values.keys()
        for number, label in enumerate(sorted(strays)):
            message = f"similarities: {_no_value(attribute, label, number)}"
            yield Fault("unknown-value", message, _about=("similarities", attribute.id))


def _cells(snapshot: Snapshot, attribute: Attribute) -> Iterator[Fault]:
    """Yield a fault for each value that cases hold and the attribute lacks, at its first case."""
    column = snapshot.column(attribute)
    if attribute.traits.is_ordered:
        strays = set(column.values[np.isnan(column.numbers)]) - attribute.intervals.keys()
    else:
        strays = symbols_in(attribute, column.values) - attribute.values.keys()
    if not strays:
        return
    holders: dict[str, list[str]] = {label: [] for label in sorted(strays)}
    for id_, code in zip(snapshot.cases.ids, column.codes.tolist(), strict=True):
        value = column.values[code - FIRST_CODE] if code >= FIRST_CODE else ()
        for label in strays.intersection(value if isinstance(value, tuple) else [value]):
            holders[label].append(id_)
    for number, (label, ids) in enumerate(holders.items()):
        ids.sort(key=names.natural)
        message = f"case {some(ids, 1)}: {_no_value(attribute, label, number)}"
        remedy = "A new one goes under the attribute's values."
        yield Fault("unknown-value", f"{message} {remedy}", _about=("cell", ids[0], attribute.id))


def _no_value(attribute: Attribute, label: str, number: int) -> str:
    """Word an unknown value. Only the first few get suggestions, which are slow to find."""
    known = sorted(attribute.values) if number < MAX_HINTS else ()
    return str(names.unknown_name("value", label, known, attribute.name))
