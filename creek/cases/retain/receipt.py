"""The receipt of a retain."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from creek.bn_bridge.compare import Divergence
from creek.cases.retain.drift import Drift
from creek.cases.retain.lessons import NewValue, Retained
from creek.cases.retain.spelling import Misspelling
from creek.core.errors import CreekError
from creek.core.results import Result
from creek.core.wording import counted, some
from creek.semnet.proposals import Proposal

_LINES_SHOWN = 10
"""A receipt lists this many items under a topic and counts the rest, so as to fit a screen."""

_RELEVANT_SHOWN = 6
"""This many relevant findings fit on a line."""

_VARIABLES_SHOWN = 3
"""A receipt names this many of the variables at which the network moved most."""


@dataclass(frozen=True)
class Receipt(Result):
    """What a retain stored, and what it taught. `skipped` has the ids that were stored already."""

    rows = "cases"
    summary: str
    revision: int
    dry_run: bool
    skipped: tuple[str, ...]
    cases: tuple[Retained, ...] = ()
    replaced: tuple[str, ...] = ()
    new_values: tuple[NewValue, ...] = ()
    divergence: Divergence | None = None
    relearned: bool = False
    drift: Drift | None = None
    """The test for drift, if this retain made it due."""
    proposals: tuple[Proposal, ...] = ()
    notes: tuple[str, ...] = ()
    """What the reader did with the file that you should know of."""
    contradicted: tuple[str, ...] = ()
    """The net's rules that these cases go against."""
    misspelt: tuple[Misspelling, ...] = ()
    """The new diagnoses of a file that look like typing errors. They are stored as written."""
    erased: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By attribute, the replaced cases that lose it, since their new records leave it empty."""

    @property
    def case(self) -> Retained:
        """The case that was stored, if there is just one."""
        if len(self.cases) != 1:
            raise CreekError(f"this retain stored {len(self.cases):,} cases. See `cases`.")
        return self.cases[0]

    @property
    def headline(self) -> str:
        """A line that says what happened."""
        if not self.cases:
            return f"nothing to retain ({self.summary}): still at revision {self.revision}"
        if self.dry_run:
            return f"Dry run against revision {self.revision}: would have {self.summary}"
        return f"revision {self.revision}: {self.summary}"

    @property
    def warnings(self) -> list[str]:
        """The lines that deserve a second look: doubts, broken rules, odd spellings and drift."""
        doubts = [f"Case {case.id}: {doubt}" for case in self.cases for doubt in case.doubts]
        spellings = [f"Diagnosis {misspelling}" for misspelling in self.misspelt]
        spellings += [f"New value: {value}" for value in self._other_new_values if value.nearest]
        drift = [f"Drift: {self.drift.headline}"] if self.drift and self.drift.flagged else []
        every = [*self._erasure, *self.notes, *drift, *spellings, *self.contradicted, *doubts]
        return _first_lines(every)

    @property
    def _erasure(self) -> list[str]:
        """A warning of the cells that replacing erases, if there are any."""
        if not self.erased:
            return []
        cells = counted(sum(map(len, self.erased.values())), "stored cell")
        return [f"Replacing erases {cells}, which the new records lack: {some([*self.erased])}"]

    @property
    def _other_new_values(self) -> list[NewValue]:
        """The new values that `misspelt` does not list."""
        listed = {misspelling.written for misspelling in self.misspelt}
        return [value for value in self.new_values if value.value not in listed]

    def lines(self) -> Iterator[tuple[str, str]]:
        """Yield the lines under the headline, each with its topic."""
        yield from under("erased", [f"{name} of {some(ids)}" for name, ids in self.erased.items()])
        yield from under("misspelt?", self.misspelt)
        if len(self.cases) == 1:
            yield from _single_case_lines(self.case)
        elif self.cases:
            yield from _batch_lines(self.cases)
        yield from under("rules", self.contradicted)
        doubted_first = sorted(self._other_new_values, key=lambda value: not value.nearest)
        yield from under("new values", doubted_first)
        if self.divergence and self.divergence.total:
            most = ", ".join(
                family.variable for family in self.divergence.families[:_VARIABLES_SHOWN]
            )
            yield "network", f"changed most at {most}"
        if self.relearned:
            yield "learning", "bins, arcs and weights were learned again"
        if self.drift and self.drift.recent:
            yield "drift" if self.drift.flagged else "no drift", self.drift.headline
            yield from under("", self.drift.shifts)
        offered = [f"{p.number}: {p.summary}" if p.number else p.summary for p in self.proposals]
        yield from under("proposals", offered)
        yield from under("notes", self.notes)

    def __str__(self) -> str:
        return "\n".join([self.headline, *(f"  {topic:12}{line}" for topic, line in self.lines())])


def _single_case_lines(case: Retained) -> Iterator[tuple[str, str]]:
    if case.slip:
        yield "likely slip", str(case.slip)
    elif case.consistent:
        yield "findings", "consistent under the network"
    else:
        yield "findings", "not checked: the network has learned from too little"
    yield from under("range", case.out_of_range)
    if found := case.indexing:
        if found.relevant:
            yield "relevant", some(found.relevant, _RELEVANT_SHOWN)
        if found.indexes:
            alone = (
                f"shared with {found.rivals:,} more" if found.rivals else "no other case has all"
            )
            share = f"{len(found.indexes)} of {found.findings}"
            yield "indexes", f"{', '.join(found.indexes)} ({share}; {alone})"
    yield from under("duplicates", case.duplicates)


def _batch_lines(cases: Sequence[Retained]) -> Iterator[tuple[str, str]]:
    if cases[0].consistent is not None:
        consistent = sum(bool(case.consistent) for case in cases)
        yield "findings", f"consistent under the network in {consistent:,} of {len(cases):,}"
    closest = [case.duplicates[0] for case in cases if case.duplicates]
    if closest:
        same = sum(not twin.differs_in for twin in closest)
        yield "duplicates", f"{same:,} with another's findings, {len(closest) - same:,} nearly so"
    worst_first = sorted(cases, key=lambda c: (not c.out_of_range, not c.slip, -(c.conflict or 0)))
    doubts = [f"{case.id}: {'; '.join(case.doubts)}" for case in worst_first if case.doubts]
    yield from under("to look at", doubts)


def under(topic: str, items: Sequence[object]) -> Iterator[tuple[str, str]]:
    """Yield the first few items as lines, with the topic beside the first."""
    for number, line in enumerate(_first_lines(items)):
        yield topic if number == 0 else "", line


def _first_lines(items: Sequence[object]) -> list[str]:
    """Return a line for each of the first few items, and a count of the rest. Notes stay notes."""
    lines = [item if isinstance(item, str) else str(item) for item in items[:_LINES_SHOWN]]
    if len(items) > _LINES_SHOWN:
        lines.append(f"and {len(items) - _LINES_SHOWN:,} more")
    return lines
