"""Validation on a plain table, of a net, a network or a list of arcs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from creek.bn_bridge.grounding import Observed
from creek.bn_bridge.learning import coded
from creek.bn_bridge.network import Network
from creek.bn_bridge.prior import Arc
from creek.bn_bridge.validation import LEVEL
from creek.bn_bridge.validation.claims import Study
from creek.core import names
from creek.core.arguments import checked
from creek.core.errors import CreekError
from creek.semnet.net import Net
from creek.warehouse.coded import UNKNOWN, CodedTable
from creek.warehouse.column import Kind
from creek.warehouse.options import ReadKeywords, ReadOptions

if TYPE_CHECKING:
    from creek.bn_bridge.validation.report import Validation
    from creek.warehouse.reader import Source

_AFFIRMATIVE = {"yes", "true", "present", "1"}
_NEGATIVE = {"no", "false", "absent", "0"}


@checked
def validate(
    expert: Net | Network | Iterable[Arc],
    source: Source | CodedTable,
    *,
    reading: ReadKeywords | None = None,
    decision: int | None = None,
    level: float = LEVEL,
    seed: int = 0,
    learned: Network | None = None,
    with_fragments: bool = True,
) -> Validation:
    """Check what an expert says against a DataFrame or a file.

    A net's concept is recorded if it is named like a column, like `COLUMN=VALUE`, or like a value
    that one column alone has. Any other is hidden.

    Args:
        expert: A net, a network with its tables, or arcs as (parent, child).
        source: The rows to check against.
        reading: How to read a file; see `ReadKeywords`.
        decision: The position of a variable about which more missing relations are sought.
        level: The share of false verdicts of each kind to allow, and of false alarms on a fragment.
        seed: Seeds every random choice.
        learned: The network whose directions are reported. By default one is learned.
        with_fragments: Whether causal fragments are tested too, which is the slower part.

    >>> rows = [{"rain": i % 2, "lawn": i % 2, "moon": i // 2 % 2} for i in range(400)]
    >>> report = validate([("moon", "rain"), ("rain", "lawn")], rows)
    >>> [(arc.source, arc.verdict) for arc in report.arcs]
    [('moon', 'contradicted'), ('rain', 'supported')]
    """
    from creek.bn_bridge.validation.report import validate_study

    return validate_study(
        _study(expert, source, reading or {}),
        level=level,
        seed=seed,
        decision=decision,
        learned=learned,
        with_fragments=with_fragments,
    )


def _study(
    expert: Net | Network | Iterable[Arc], source: Source | CodedTable, reading: ReadKeywords
) -> Study:
    if isinstance(expert, Network):
        table = _coded_as(expert, source, ReadOptions(**reading))
        return replace(_of_arcs(expert.edges, table), network=expert)
    table = source if isinstance(source, CodedTable) else coded(source, **reading)
    if isinstance(expert, Net):
        return ground(expert, table)
    arcs = [(_column(table, parent), _column(table, child)) for parent, child in expert]
    return _of_arcs(arcs, table)


def ground(net: Net, table: CodedTable, *, by_values: bool = True) -> Study:
    """Join a net to a table by names, with new concepts for the columns and values that it lacks.

    A concept that is named like a column of yes and no is that column's yes.
    """
    owners = Counter(names.fold(state) for v in table.variables for state in v.states)
    grounding: dict[str, Observed] = {}
    added = {}

    def bind(observed: Observed, *spellings: str) -> None:
        found = (
            concept for s in spellings if (concept := net.get(s)) and concept.id not in grounding
        )
        concept = next(found, None) or net.new_concept(spellings[0], grounding)
        grounding[concept.id], added[concept.id] = observed, concept

    for variable in table.variables:
        name, folded = variable.name, {names.fold(state): state for state in variable.states}
        yes = [state for key, state in folded.items() if key in _AFFIRMATIVE]
        if by_values and len(yes) == 1 and folded.keys() <= _AFFIRMATIVE | _NEGATIVE:
            bind(Observed(name, (yes[0],)), name, f"{name}={yes[0]}")
            continue
        bind(Observed(name), name)
        if not by_values:
            continue
        for key, state in folded.items():
            spellings = [f"{name}={state}"]
            if owners[key] == 1:
                spellings.append(state)
            bind(Observed(name, (state,)), *spellings)
    return Study(net.changed(concepts=added), grounding, table)


def _column(table: CodedTable, spelling: str) -> str:
    return table.variables[table.index(str(spelling))].name


def _of_arcs(arcs: Iterable[Arc], table: CodedTable) -> Study:
    return ground(Net.of((a, "causes", b, 1) for a, b in arcs), table, by_values=False)


def _coded_as(network: Network, source: Source | CodedTable, options: ReadOptions) -> CodedTable:
    """Return the columns that are variables of the network, in its states."""
    from creek.warehouse.reader import raw_table, read

    if isinstance(source, CodedTable):
        if not {*source.variables} <= {*network.variables}:
            raise CreekError("the table is not coded by the network's variables. Pass its source.")
        return source
    raw = raw_table(source, options, ())
    table = read(raw, options, uses=())
    present = {names.fold(name): name for name in table.columns}
    variables = {
        present[key]: v for v in network.variables if (key := names.fold(v.name)) in present
    }
    if not variables:
        raise CreekError("no column is named like a variable of the network. Rename them.")
    # A state may be the number that a cell holds, or the cell as it is written.
    kinds: dict[str, Kind] = {
        name: "symbol"
        for name, v in variables.items()
        if v.cuts is None
        and (name in table.unread or UNKNOWN in v.value_codes(table.columns[name]))
    }
    table = read(raw, options, kinds=kinds, uses=variables)
    table.tell()
    columns = table.columns
    for name, variable in variables.items():
        for value in columns[name].values[variable.value_codes(columns[name]) == UNKNOWN]:
            raise names.unknown_name("state", str(value), variable.states, variable.name)
    codes = np.array([variable.encode(columns[name]) for name, variable in variables.items()])
    return CodedTable(tuple(variables.values()), codes)
