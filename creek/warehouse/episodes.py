"""Cases from an event log: each failure of a unit, what led to it, and what was done after."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from itertools import groupby
from math import inf
from typing import Any, NamedTuple, Unpack

import numpy as np
import pandas as pd

from creek.core import names, progress
from creek.core.arguments import checked
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.core.results import Result
from creek.warehouse.cells import SECONDS_PER_DAY
from creek.warehouse.column import FIRST_CODE, Cell, Column, Kind, spell
from creek.warehouse.kinds.column_notes import without_notes_on
from creek.warehouse.options import ReadKeywords, ReadOptions
from creek.warehouse.reader import Source, read
from creek.warehouse.recurrence import NONE, next_occurrences
from creek.warehouse.screening import choose_findings
from creek.warehouse.table import Table

LONGEST = 100
"""A case's sequence holds the last so many events before its failure."""

_SPAN = re.compile(r"([0-9]+(?:\.[0-9]+)?) *(s|min|h|d|w)")
_SECONDS_IN = {"s": 1, "min": 60, "h": 3_600, "d": SECONDS_PER_DAY, "w": 7 * SECONDS_PER_DAY}
_ROUNDING = 1e-9
"""Dates are fractions of a day, so a difference of two is seldom exact."""

Names = str | Sequence[str]
Span = float | str | None


@dataclass(frozen=True)
class Episode(Result):
    """One failure. `events` is timed from its first, so it does not tell when the failure came."""

    id: str
    unit: str
    time: str
    failure: str
    events: tuple[str, ...]
    seen: tuple[str, ...]
    previous_failure: str | None
    previous_solution: tuple[str, ...]
    solution: tuple[str, ...]
    outcome: str | None
    status: str
    readings: Mapping[str, Cell]


@dataclass(frozen=True)
class Episodes(Result):
    """A log's failures, by unit and time. Build on them with `to_frame()` and `roles`."""

    cases: tuple[Episode, ...]
    notes: tuple[str, ...]
    _kinds: Mapping[str, Kind] = field(repr=False)

    def __len__(self) -> int:
        return len(self.cases)

    def __str__(self) -> str:
        counts = {
            "Failures": len(self),
            "units": len({case.unit for case in self.cases}),
            "with events before": sum(bool(case.events) for case in self.cases),
            "with a solution": sum(bool(case.solution) for case in self.cases),
            "came back": sum(case.status == "failed" for case in self.cases),
        }
        return "\n".join(["; ".join(f"{what}: {n:,}" for what, n in counts.items()), *self.notes])

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each case. The last reading of a column of the log is `last COLUMN`."""
        own = [field.name for field in fields(Episode) if field.name != "readings"]
        records = []
        for case in self.cases:
            record = {name: getattr(case, name) for name in own} | dict(case.readings)
            records.append({name: None if cell == () else cell for name, cell in record.items()})
        return pd.DataFrame(records)

    @property
    def roles(self) -> dict[str, Any]:
        """The arguments that tell `creek.build` which column is what."""
        kinds = {"previous_failure": "symbol", "seen": "set", "previous_solution": "set"}
        filled = self.to_frame().notna().any()
        kinds = {name: kind for name, kind in {**kinds, **self._kinds}.items() if filled[name]}
        roles = {name: name for name in ("id", "events", "solution", "outcome", "status")}
        named = {"diagnosis": "failure", "findings": [*kinds], "asset": "unit", "date": "time"}
        return roles | named | {"kinds": kinds | {"solution": "sequence"}}


class _Event(NamedTuple):
    unit: str
    time: float
    name: str
    readings: tuple[Cell, ...]


class _Incident(NamedTuple):
    """The failures of a unit at one moment, and the events on each side that belong to them."""

    time: float
    failures: list[str]
    before: list[_Event]
    after: list[_Event]


@checked
def episodes(
    source: Source,
    *,
    unit: Names,
    time: str,
    event: str,
    failure: Names,
    repair: Names = (),
    before: Span = None,
    after: Span = None,
    recurrence: Span = None,
    findings: Names | None = None,
    **reading: Unpack[ReadKeywords],
) -> Episodes:
    """Return a case for each failure in an event log, with what led to it and what was done.

    In the name of an event, `*` stands for any text. A span is a number in the unit of `time`,
    or for dates a number of days or text such as "90min", "12h" or "2w".

    Args:
        source: A table with a row for each event.
        unit: The column or columns that name what the event befell.
        time: The column that says when, as a date or a number.
        event: The column that says what happened.
        failure: The events that are failures.
        repair: The events that are repairs. By default, all events within `after` are.
        before: How far back a failure's findings go, though never past the previous failure.
        after: How long after a failure a repair still belongs to it.
        recurrence: A repair failed if the same failure came back within this span.
        findings: Columns of readings, whose last values join each case. Chosen by default.
        **reading: How to read the source; see `ReadKeywords`.

    >>> log = [{"pump": "P1", "day": day, "what": what} for day, what in
    ...        [(1, "noise"), (3, "heat"), (4, "seizure"), (5, "new bearing")]]
    >>> [case] = episodes(log, unit="pump", time="day", event="what", failure="seizure",
    ...                   after=2).cases
    >>> case.events, case.solution
    (('0: noise', '2: heat'), ('new bearing',))
    """
    if not repair and after is None:
        raise CreekError(
            "a repair cannot be told from a sign of the next failure.",
            Phrase(
                "Name the repairs with {}, or say with {} how long a repair may take.",
                Option("repair"),
                Option("after"),
            ),
        )
    units, asked = names.listed(unit), None if findings is None else names.listed(findings)
    kinds: dict[str, Kind] = {**dict.fromkeys(units, "symbol"), event: "sequence"}
    needs = [*units, time, event, *(asked or ())]
    table = read(source, ReadOptions(**reading), needs=needs, kinds=kinds, uses=needs)
    units, time, event = [*map(table.name, units)], table.name(time), table.name(event)
    clock, vocabulary = table.columns[time], table.columns[event].members.symbols
    if not clock.traits.is_ordered:
        raise CreekError(
            f"{table.origin}: {time} holds no dates or numbers.",
            Phrase("Name another {}.", Option("time")),
        )
    failures, repairs = (_matching(names.listed(n), vocabulary, table) for n in (failure, repair))
    if both := sorted(failures & repairs):
        raise CreekError(f'"{both[0]}" is given as a failure and as a repair. Choose one.')
    lookback = _span(before, clock.kind)
    repair_window = _span(after, clock.kind)
    recurrence_window = _span(recurrence, clock.kind)

    if asked is None:
        others = [name for name in table.columns if name not in (*units, time, event)]
        useless = choose_findings(table, others, None)
        asked = [name for name in others if name not in useless]
    asked = [*map(table.name, asked)]
    readings = {f"last {name}": table.columns[name] for name in asked}
    log, notes = _events(table, units, time, event, [*readings.values()])
    end, cases = max((event.time for event in log), default=0), list[Episode]()
    for name, own in groupby(log, lambda event: event.unit):
        progress.report("making episodes", len(cases))
        incidents = list(_incidents([*own], failures, repairs, lookback, repair_window))
        outcomes = (
            [None] * len(incidents)
            if recurrence is None or not incidents
            else _outcomes(incidents, recurrence_window, end)
        )
        for incident, previous, outcome in zip(
            incidents, [None, *incidents], outcomes, strict=False
        ):
            cases.append(_episode(name, clock.kind, incident, previous, outcome, readings))
    mended = sum(len(case.solution) for case in cases)
    if repairs and (stray := sum(event.name in repairs for event in log) - mended):
        notes.append(f"Repairs left out for following no failure in time: {stray:,}.")
    if not cases:
        raise CreekError(f"{table.origin}: no failure has a unit and a time.", *notes)
    last = {name: column.kind for name, column in readings.items()}
    notes += without_notes_on(table.columns.keys() - {*units, time, event, *asked}, table.notes)
    return Episodes(tuple(_with_own_ids(cases)), tuple(notes), last)


def _matching(patterns: Sequence[str], events: Sequence[str], table: Table) -> set[str]:
    """Return the events that these names or wildcard patterns match."""
    chosen = set()
    for pattern in patterns:
        wild = re.compile(".*".join(map(re.escape, pattern.split("*"))), re.IGNORECASE)
        found = [event for event in events if wild.fullmatch(event)]
        chosen.update(found or [names.find("event", pattern, events, table.origin)])
    return chosen


def _span(span: Span, clock: Kind) -> float:
    """Return a length of time in the log's own unit, which for dates is the day."""
    if span is None:
        return inf
    is_dated = clock == "date"
    if is_dated and (written := _SPAN.fullmatch(str(span).strip())):
        return float(written[1]) * _SECONDS_IN[written[2]] / SECONDS_PER_DAY
    with suppress(ValueError):
        if (length := float(span)) >= 0:
            return length
    form = (
        "days, or like 90min, 12h or 2w"
        if is_dated
        else Phrase("in the unit of {}", Option("time"))
    )
    raise CreekError(
        f'"{span}" is no length of time.', Phrase("Write a number of 0 or more: {}.", form)
    )


def _within(start: float, end: float, span: float) -> bool:
    """Return whether `end` comes at most `span` after `start`."""
    return end - start <= span + _ROUNDING


def _events(
    table: Table, units: Sequence[str], time: str, event: str, readings: Sequence[Column]
) -> tuple[list[_Event], list[str]]:
    """Return the events by unit and time, whatever the rows' order, and notes on rows left out."""
    needed = {name: table.columns[name].codes >= FIRST_CODE for name in (*units, time, event)}
    notes = [
        f"Rows left out for having no {name}: {(~held).sum():,} (first: {table.place(row)})."
        for name, held in needed.items()
        for row in np.flatnonzero(~held)[:1]
    ]
    cells: dict[str, list[Any]] = {name: table.columns[name].cells() for name in needed}
    order = np.lexsort([table.columns[time].codes, *(column.codes for column in readings)])
    log = [
        _Event(
            " / ".join(cells[name][row] for name in units),
            cells[time][row],
            what,
            tuple(column[row] for column in readings),
        )
        for row in order[np.all([*needed.values()], axis=0)[order]].tolist()
        for what in cells[event][row]
    ]
    return sorted(log, key=lambda event: event[:3]), notes


def _incidents(
    log: Sequence[_Event],
    failures: set[str],
    repairs: set[str],
    lookback: float,
    repair_window: float,
) -> Iterator[_Incident]:
    """Yield one unit's incidents. Each one's `after` fills as the later events go by."""
    incident, signs = None, list[_Event]()
    for time, at_once in groupby(log, lambda event: event.time):
        events = [*at_once]
        if failed := sorted({event.name for event in events} & failures):
            recent = [sign for sign in signs if _within(sign.time, time, lookback)]
            incident = _Incident(time, failed, before=recent, after=[])
            signs = []
            yield incident
        is_in_repair_window = incident is not None and _within(incident.time, time, repair_window)
        for event in (event for event in events if event.name not in failures):
            is_repair = event.name in repairs if repairs else is_in_repair_window
            if incident and is_repair and is_in_repair_window:
                incident.after.append(event)
            elif not is_repair and not failed:
                signs.append(event)


def _outcomes(incidents: Sequence[_Incident], window: float, end: float) -> list[str | None]:
    """Return whether a unit's failures recurred; `None` where the log ends too soon to tell."""
    times = np.array([incident.time for incident in incidents])
    rows = np.repeat(np.arange(len(incidents)), [len(one.failures) for one in incidents])
    failures = [name for incident in incidents for name in incident.failures]
    troubles = np.unique(failures, return_inverse=True)[1]
    following = next_occurrences(np.zeros(len(incidents), np.int64), times, rows, troubles)
    outcomes: list[str | None] = []
    for time, later in zip(times.tolist(), following.tolist(), strict=True):
        if later != NONE and _within(time, times[later], window):
            outcomes.append("failed")
        else:
            outcomes.append("succeeded" if _within(0, window, end - time) else None)
    return outcomes


def _episode(
    unit: str,
    clock: Kind,
    incident: _Incident,
    previous: _Incident | None,
    outcome: str | None,
    readings: Mapping[str, Column],
) -> Episode:
    """Return the case for one failure."""
    last: dict[str, Cell] = dict.fromkeys(readings)
    for event in incident.before:
        for (name, column), cell in zip(readings.items(), event.readings, strict=True):
            if cell is not None:
                last[name] = column.traits.recorded(cell)
    recent, time = incident.before[-LONGEST:], spell(clock, incident.time)
    elapsed = (np.format_float_positional(e.time - recent[0].time, 5, trim="-") for e in recent)
    return Episode(
        id=f"{unit} at {time}",
        unit=unit,
        time=time,
        failure=" + ".join(incident.failures),
        events=tuple(f"{when}: {event.name}" for when, event in zip(elapsed, recent, strict=True)),
        seen=tuple(sorted({event.name for event in incident.before})),
        previous_failure=" + ".join(previous.failures) if previous else None,
        previous_solution=tuple(event.name for event in previous.after) if previous else (),
        solution=tuple(event.name for event in incident.after),
        outcome=outcome,
        status="failed" if outcome == "failed" else "confirmed",
        readings=last,
    )


def _with_own_ids(cases: Sequence[Episode]) -> Iterator[Episode]:
    """Yield the cases with distinct ids, since failures within one second are spelt alike."""
    uses = Counter[str]()
    for case in cases:
        uses[case.id] += 1
        yield case if uses[case.id] == 1 else replace(case, id=f"{case.id} ({uses[case.id]})")
