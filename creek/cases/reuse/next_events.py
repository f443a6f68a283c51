"""What came next, in the cases whose events began as the query's do."""

from __future__ import annotations

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from creek.cases.model.events import split_event
from creek.cases.query.findings import Finding
from creek.cases.retrieve.retriever import Scoring
from creek.core.results import Result
from creek.warehouse.column import FIRST_CODE

_CASES = 30
"""So many of the best aligned cases are consulted."""

_ALIGNED = 0.5
"""A case counts only if its events align with the query's at least this well."""

_NEAR = 0.75
"""It must also reach this share of the best case's alignment."""


@dataclass(frozen=True)
class NextEvent(Result):
    """An event that followed in `support` of `among` aligned cases; in `next` of them, at once."""

    event: str
    support: int
    next: int
    among: int
    delay: float | None
    """The median time after the last event that aligned, in the cases' own unit."""
    cases: tuple[str, ...]

    def __str__(self) -> str:
        delay = "" if self.delay is None else f", typically {self.delay:g} later"
        return f"{self.event}: in {self.support} of {self.among} cases{delay}"


def next_events(scoring: Scoring) -> tuple[NextEvent, ...]:
    """Return what followed the query's events. Those that most often came at once are first."""
    schema = scoring.snapshot.schema
    stated = (f for f in scoring.query.findings if f.steps and not f.negated)
    found = [s for f in stated if schema[f.attribute].role == "events" for s in _after(scoring, f)]
    return tuple(sorted(found, key=lambda s: (-s.next, -s.support, s.delay or 0, s.event)))


def _after(scoring: Scoring, finding: Finding) -> Iterator[NextEvent]:
    """Yield the events that followed one stated sequence, in the cases that align with it."""
    snapshot = scoring.snapshot
    attribute = snapshot.schema[finding.attribute]
    column = snapshot.column(attribute)
    by_value, covered = scoring.retriever.local.alignment(attribute, finding.steps)
    aligned = scoring.within_search(column.by_row(by_value, 0, 0), 0)
    rows = scoring.best(_CASES, aligned >= max(_ALIGNED, _NEAR * aligned.max(initial=0))).rows
    delays, firsts = defaultdict[str, dict[str, float | None]](dict), Counter[str]()
    for row in rows.tolist():
        value, case = column.codes[row] - FIRST_CODE, snapshot.cases.ids[row]
        events = list(map(split_event, column.values[value]))
        past, start = events[: covered[value]], events[covered[value] - 1][0]
        # What the query has had already, and this case had only later, is no news.
        overtaken = set(finding.steps) - {event for _, event in past}
        later = [(time, event) for time, event in events[len(past) :] if event not in overtaken]
        firsts.update(event for _, event in later[:1])
        for time, event in later:
            delays[event].setdefault(case, None if time is None or start is None else time - start)
    for event, by_case in delays.items():
        known = [delay for delay in by_case.values() if delay is not None]
        delay = round(statistics.median(known), 9) if known else None
        yield NextEvent(event, len(by_case), firsts[event], len(rows), delay, tuple(by_case))
