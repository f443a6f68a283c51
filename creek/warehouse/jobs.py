"""Joining the rows of one job, such as the operations of a work order, into one record."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain
from typing import Literal, cast

import numpy as np

from creek.core.errors import CreekError
from creek.core.wording import counted, some
from creek.warehouse.column import FIRST_CODE, Absent, Cell, Column, Value
from creek.warehouse.raw import rows_named
from creek.warehouse.table import Table

_Rule = Literal["first", "last", "sum", "steps", "all"]


def joined_jobs(
    table: Table,
    job: str,
    *,
    date: str | None = None,
    cost: str | None = None,
    steps: Collection[str] = (),
    last: Collection[str] = (),
) -> Table:
    """Return a table with a row for each job. A job's rows are taken by date, then as they stand.

    Texts and sets keep all that their rows say. Any column not named here keeps its first value.

    Args:
        table: The rows to join.
        job: The column that says which job a row belongs to.
        date: The column that orders a job's rows.
        cost: The column to add up.
        steps: The columns of actions, each of which becomes a step.
        last: The columns whose last value stands, such as the outcome.

    >>> from creek.warehouse.reader import read
    >>> rows = [{"wo": "W1", "did": "isolate", "usd": 5}, {"wo": "W1", "did": "weld", "usd": 20}]
    >>> table = joined_jobs(read(rows, kinds={"did": "text"}), "wo", cost="usd", steps=["did"])
    >>> [column.cells() for column in table.columns.values()]
    [['W1'], ['isolate; weld'], [25.0]]
    """
    jobs = _rows_by_job(table, job, date)
    rules: dict[str | None, _Rule] = {cost: "sum"}
    rules |= dict.fromkeys(steps, "steps")
    rules |= dict.fromkeys(last, "last")
    columns, varying = {}, []
    for name, column in table.columns.items():
        keeps_all = column.traits.is_free_text or column.traits.is_many_valued
        rule, cells = rules.get(name, "all" if keeps_all else "first"), column.cells()
        by_job = [[cells[row] for row in rows] for rows in jobs]
        columns[name] = Column.of(column.kind, (_joined(column, own, rule) for own in by_job))
        if rule == "first" and name != date and any(len({*_values(own)}) > 1 for own in by_job):
            varying.append(name)
    notes = [f"{counted(len(table), 'row')} are joined by {job} into {counted(len(jobs), 'job')}"]
    if varying:
        notes.append(f"a job keeps its first value where its rows differ in {some(varying)}")
    firsts = table.take(np.array([min(rows) for rows in jobs], np.int64))
    return replace(firsts, columns=columns, notes=(*table.notes, *notes))


def _rows_by_job(table: Table, job: str, date: str | None) -> list[list[int]]:
    """Return each job's rows in order. The jobs are in the order of their first rows."""
    codes = table.columns[job].codes
    if (blank := table.lines[codes < FIRST_CODE]).size:
        raise CreekError(
            f"{table.origin}, {rows_named(blank)}: the job {job} is blank.",
            "Give each row its job.",
        )
    jobs = defaultdict(list)
    for row, code in enumerate(codes.tolist()):
        jobs[code].append(row)
    if date is None:
        return list(jobs.values())
    dates = table.columns[date]
    times = dates.by_row(np.nan_to_num(dates.numbers, nan=np.inf), np.inf, np.inf).tolist()
    return [sorted(rows, key=times.__getitem__) for rows in jobs.values()]


def _values(cells: Sequence[Cell]) -> list[Value]:
    return [cell for cell in cells if cell is not None and not isinstance(cell, Absent)]


def _joined(column: Column, cells: Sequence[Cell], rule: _Rule) -> Cell:
    """Return the one cell that stands for a job's cells."""
    values = _values(cells)
    if not values:
        return cells[0]
    if rule == "sum" and column.is_numeric:
        return sum(cast(list[float], values))
    if rule in ("steps", "all") and column.traits.is_many_valued:
        members = tuple(chain.from_iterable(cast(list[tuple[str, ...]], values)))
        return tuple(sorted(set(members))) if column.traits.has_independent_members else members
    if rule in ("steps", "all") and column.traits.is_free_text:
        # Each row of a work order repeats its heading, but an action may be taken twice.
        return "; ".join(cast(list[str], values if rule == "steps" else [*dict.fromkeys(values)]))
    return values[-1] if rule == "last" else values[0]
