"""One fragment of a task: some antecedents under one condition, against every succedent."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from creek.core.arrays import Mask
from creek.mining.guha import missing
from creek.mining.guha.cedents import Cedent, refuse_large
from creek.mining.guha.conjunctions import Conjunctions, Counts, Targets, count
from creek.mining.guha.quantifiers import Quantifier, Tables
from creek.mining.literals import Literal, Strings
from creek.warehouse import bits
from creek.warehouse.bits import Words
from creek.warehouse.coded import UNKNOWN, Codes

Found = NDArray[Any]
"""A record for each rule that holds, of the type `Task.record`."""

Sides = Sequence[tuple[Literal, ...]]


@dataclass(frozen=True, eq=False)
class Task:
    """All that a worker needs, as arrays.

    A side has two strings: the rows where it is true, and its wide rows. When missing cells are
    deleted those are the rows where it is known; otherwise, those where it is not false.
    """

    quantifier: Quantifier
    mode: str
    base: int
    max_length: int
    literals: Words
    wide_literals: Words | None
    """`None` if they are all rows."""
    variables: Counts
    """Of each literal."""
    conditions: Words
    targets: Targets
    columns: Counts
    """For each succedent, the targets that are its true rows, its wide rows and all rows."""
    in_condition: Mask
    """By variable and condition."""
    in_succedent: Mask

    @classmethod
    def of(
        cls,
        codes: Codes,
        antecedent: Cedent,
        succedents: Sides,
        conditions: Sides,
        quantifier: Quantifier,
        mode: str,
        base: int,
    ) -> Task:
        """Return the task of verifying every rule with these sides."""
        strings, rows = Strings(codes), codes.shape[1]
        unknown = [bits.string(column == UNKNOWN) for column in codes]
        refuse_large(2 * len(succedents) + len(conditions), rows)

        def wide(literal: Literal) -> int:
            gaps = unknown[literal.key[0]]
            return strings.every ^ gaps if mode == "delete" else strings[literal.key] | gaps

        targets = {strings.every: 0}
        pairs = ((strings.matching(s), reduce(operator.and_, map(wide, s))) for s in succedents)
        columns = [[*(targets.setdefault(s, len(targets)) for s in pair), 0] for pair in pairs]
        widened = [wide(literal) for literal in antecedent.literals]
        complete = all(string == strings.every for string in widened)
        return cls(
            quantifier,
            mode,
            base,
            antecedent.max_length,
            bits.words(antecedent.strings, rows),
            None if complete else bits.words(widened, rows),
            antecedent.variables,
            bits.words([strings.matching(condition) for condition in conditions], rows),
            Targets.of(list(targets), rows),
            np.array(columns, np.int64).reshape(-1, 3).T,
            _uses(conditions, len(codes)),
            _uses(succedents, len(codes)),
        )

    @property
    def record(self) -> np.dtype[Any]:
        """The record type of a rule that was found.

        A short antecedent ends in -1. `support` counts the rows known to have both sides.
        """
        sides = [("antecedent", "i4", (self.max_length,)), ("succedent", "i4"), ("condition", "i4")]
        return np.dtype([*sides, ("table", "i8", (4,)), ("support", "i8"), ("merit", "f8")])


def _uses(sides: Sides, variables: int) -> Mask:
    uses = np.zeros((variables, len(sides)), np.bool_)
    for number, side in enumerate(sides):
        uses[[literal.key[0] for literal in side], number] = True
    return uses


class WorkUnit(NamedTuple):
    """A fragment for a worker to verify.

    `bar` is the merit and the support that a rule must beat, once only the best are kept.
    """

    condition: int
    antecedents: Conjunctions
    bar: tuple[float, int] | None


class Verified(NamedTuple):
    """A fragment's rules, and those of its antecedents that are worth extending."""

    condition: int
    tried: int
    frequent: Conjunctions
    found: Found


def verify(task: Task, fragment: WorkUnit) -> Verified:
    """Return the rules of a fragment that hold. No variable stands twice in a rule."""
    condition, antecedents, bar = fragment
    # When the bar is the highest merit there is, only more support can beat it.
    base = bar[1] + 1 if bar and bar[0] == task.quantifier.ceiling else task.base
    within = task.conditions[condition]
    counts = count(task.literals, antecedents, within, task.targets, base)
    founded = counts[:, task.columns[0]] >= base
    founded &= ~task.in_succedent[task.in_condition[:, condition]].any(axis=0)
    for literals in antecedents.T:
        founded &= ~task.in_succedent[task.variables[literals]]
    kept = founded.any(axis=1)
    frequent, counts, (rows, succedents) = antecedents[kept], counts[kept], founded[kept].nonzero()

    tables = _tables(task, within, frequent, counts, rows, task.columns[:, succedents])
    merit, support = task.quantifier.merit(tables), counts[rows, task.columns[0, succedents]]
    holds = task.quantifier.holds(tables, merit)
    if bar:
        holds &= (merit > bar[0]) | ((merit == bar[0]) & (support > bar[1]))
    found = np.full(holds.sum(), -1, task.record)
    found["antecedent"][:, : frequent.shape[1]] = frequent[rows[holds]]
    found["succedent"], found["condition"] = succedents[holds], condition
    found["table"], found["support"] = tables.T[holds], support[holds]
    found["merit"] = merit[holds]
    return Verified(condition, len(antecedents), frequent, found)


def _tables(
    task: Task,
    within: Words,
    antecedents: Conjunctions,
    counts: Counts,
    rows: Counts,
    columns: Counts,
) -> Tables:
    """Return the four-fold table of each rule, given by its row of `counts` and its columns."""
    true = counts[rows, columns]
    wide = anything = bits.ones(task.targets.words & within)[columns]
    if task.wide_literals is not None:
        wide = count(task.wide_literals, antecedents, within, task.targets)[rows, columns]
    if task.mode == "delete":
        return missing.of_margins(true[0], true[1], wide[0], wide[1])
    return missing.completed(np.array([true, wide, anything]), task.quantifier, task.mode)
