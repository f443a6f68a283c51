"""Reducts, approximations and rules on the terminal."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from creek.cli.terminal import cautions, clipped, rest, table, text

if TYPE_CHECKING:
    from creek.mining.rough.approximation import Approximations
    from creek.mining.rough.reducts import Reducts
    from creek.mining.rules import Confusion, RuleSet

_FIRST = 30
"""The reducts or rules that are shown without --all."""


def reducts_view(found: Reducts, full: bool) -> Iterator[object]:
    """Show the reducts, and the core."""
    yield from cautions(found.notes)
    yield from map(str, found[: None if full else _FIRST])
    yield from rest(0 if full else len(found) - _FIRST, "--all")
    yield text(f"Reducts: {len(found):,}. Core: {{{', '.join(map(str, found.core))}}}.", "dim")


def approximations_view(found: Approximations) -> Iterator[object]:
    """Show a line for each decision."""
    yield from cautions(found.notes)
    rows = (
        (s.decision, s.size, s.certain, s.possible, s.possible - s.certain, s.definability)
        for s in found.sets
    )
    yield table(["decision", ">rows", ">lower", ">upper", ">boundary", ""], rows)
    yield text(f"{found.classes:,} classes; {found.dependency:.1%} of the rows are certain.", "dim")


def rules_view(found: RuleSet, confusion: Confusion | None, full: bool) -> Iterator[object]:
    """Show the rules, and how they did on held-out rows and on the user's own test rows."""
    yield from cautions(found.notes)
    rows = [
        (f"{r.a:,}", f"{r.accuracy:.0%}", f"{r.coverage:.0%}", r.succedent.states[0], r.condition)
        for r in found[: None if full else _FIRST]
    ]
    rows.append(("", "", "", found.fallback, "no rule matches"))
    yield table([">support", ">accuracy", ">coverage", found.decision, "if"], rows)
    yield from rest(0 if full else len(found) - _FIRST, "--all")
    if found.pruning:
        point = found.pruning.chosen
        figures = f"{point.accuracy:.1%} right and {point.unmatched:.1%} unmatched"
        yield text(f"On held-out rows, from support {point.support:,} up: {figures}.", "dim")
    if confusion:
        headers = [
            "actual",
            *(f">{clipped(name, 12)}" for name in confusion.decisions),
            ">unmatched",
        ]
        cells = zip(confusion.decisions, confusion.counts, confusion.unmatched, strict=True)
        yield from ["", table(headers, ((name, *row, missed) for name, row, missed in cells))]
        score = f"On the test rows: {confusion.accuracy:.1%} right, with the fallback."
        if confusion.unseen:
            score += f" Left out for an unknown decision: {confusion.unseen:,}."
        yield score


def indexes_view(indexes: Mapping[str, Sequence[str]]) -> Iterator[object]:
    """Show a line for each case."""
    yield from (f"{case}: {', '.join(findings)}" for case, findings in indexes.items())
