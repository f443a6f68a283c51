"""Numbers for learners that choose their own cuts: coded finely first, and then merged."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from creek.mining.options import DecisionOptions
from creek.mining.tables import Minable, MiningTable, mining_table, require_decision
from creek.warehouse import bins
from creek.warehouse.coded import UNKNOWN, Variable
from creek.warehouse.column import FIRST_CODE, NOT_APPLICABLE, UNKNOWN_CODE, Column

_FINE_BINS = 500
"""With this many bins, some cut lies near any that a learner might choose."""
_FALLBACK_BINS = 4
"""The bins of a number that no cut pays for on its own."""
_FEW_CODES = 10
"""So few whole numbers may well be codes, whose order means nothing."""


def fine(source: Minable, options: DecisionOptions, blank: str) -> MiningTable:
    """Code a source with so many bins for its numbers that any useful cut is among theirs."""
    table = mining_table(
        source,
        options.decision,
        attributes=options.attributes,
        bins=_FINE_BINS,
        centred=True,
        blank=blank,
        **options.reading,
    )
    require_decision(table, "classifiers")
    return table


def ladders(table: MiningTable) -> dict[int, tuple[float, ...]]:
    """Return the cuts between the states of each condition that is a number or a date."""
    found = {}
    for position, variable in enumerate(table.variables[: table.coding.conditions]):
        if variable.cuts is not None:
            found[position] = variable.cuts
        elif table.coding.kind(position) == "number":
            found[position] = tuple(
                float(s) for s in variable.states[1:] if s != str(NOT_APPLICABLE)
            )
    return found


def merged(table: MiningTable, starts: Mapping[int, Iterable[int]]) -> MiningTable:
    """Merge the states of these variables into bins. A new bin begins at each start."""
    variables, codes, between = list(table.variables), table.codes.copy(), ladders(table)
    for position, begun in starts.items():
        old, firsts = variables[position], sorted(set(begun))
        cuts = tuple(between[position][first - 1] for first in firsts)
        states = bins.bin_names(table.coding.kind(position), cuts)
        recode = np.searchsorted(firsts, np.arange(len(old.states)), side="right")
        if old.not_applicable != UNKNOWN:
            recode[-1], states = len(states), (*states, old.states[-1])
        variables[position] = Variable(old.name, states, old.column, cuts)
        codes[position] = np.append(recode, UNKNOWN)[codes[position]]
    # The note on the fine bins no longer holds.
    notes = tuple(note for note in table.notes if note != table.bins_note)
    coding = replace(table.coding, variables=tuple(variables))
    return MiningTable(coding, codes, table.rows, notes)


def by_decision(table: MiningTable) -> MiningTable:
    """Cut numbers by Fayyad and Irani's entropy method, or into quarters if no cut pays."""
    starts = {}
    for position, cuts in ladders(table).items():
        if table.variables[position].cuts is None and len(cuts) < _FEW_CODES:
            continue
        codes = table.codes[position].astype(np.int64)
        held = (codes != UNKNOWN) & (codes <= len(cuts))
        ranks = np.arange(len(cuts) + 1.0)
        column = Column.from_codes(
            "number", ranks, np.where(held, codes + FIRST_CODE, UNKNOWN_CODE)
        )
        chosen = bins.entropy(column, table.decisions)
        starts[position] = map(math.ceil, chosen or bins.equal_frequency(column, _FALLBACK_BINS))
    return merged(table, starts)
