"""Which cases teach and which are asked about. No split depends on the order of the rows."""

from __future__ import annotations

import numpy as np

from creek.cases.fitting.holdout import Fold, split, teaching_rows
from creek.cases.model.snapshot import Snapshot
from creek.core.arrays import Ints
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.experiments.experiment import Experiment
from creek.warehouse.column import FIRST_CODE


def folds_of(snapshot: Snapshot, experiment: Experiment) -> list[Fold]:
    """Split the confirmed cases into folds. Any prefix of a fold's `train` is a fair sample."""
    rows = teaching_rows(snapshot, experiment.seed)
    if len(rows) < experiment.folds:
        raise CreekError(
            f"{snapshot.name} has {len(rows)} confirmed cases, too few for {experiment.folds} "
            "folds.",
            Phrase("Retain or confirm more cases, or lower {}.", Option("folds")),
        )
    if experiment.time:
        return _forward_in_time(snapshot, rows, experiment.time, experiment.folds)
    if experiment.group:
        return _grouped(snapshot, rows, experiment.group, experiment.folds)
    return split(snapshot, experiment.folds, experiment.seed)


def _forward_in_time(snapshot: Snapshot, rows: Ints, name: str, folds: int) -> list[Fold]:
    """Split into periods of about equal size, and test on each after training on the earlier."""
    column = snapshot.column(snapshot.attribute(name))
    if not column.traits.is_ordered:
        raise CreekError(
            f"{name} is a {column.kind}.", Phrase("{} needs a date or a number.", Option("time"))
        )
    times = column.by_row(column.numbers, np.nan, np.nan)[rows]
    rows, times = rows[~np.isnan(times)], times[~np.isnan(times)]
    ordered = np.sort(times)
    cuts = np.arange(1, folds + 1) * len(ordered) // (folds + 1)
    starts = ordered[cuts[cuts < len(ordered)]]
    if len(np.unique([*ordered[:1], *starts])) <= folds:
        raise CreekError(
            f"the values of {name} do not make {folds + 1} periods.",
            Phrase("Lower {}, or choose another attribute.", Option("folds")),
        )
    period = np.searchsorted(starts, times, side="right")
    return [Fold(rows[period < i], rows[period == i]) for i in range(1, folds + 1)]


def _grouped(snapshot: Snapshot, rows: Ints, name: str, folds: int) -> list[Fold]:
    """Deal groups, the largest first, to the smallest fold. A case without a value is a group."""
    codes = snapshot.column(snapshot.attribute(name)).codes[rows].astype(np.int64)
    codes = np.where(codes < FIRST_CODE, -1 - np.arange(len(rows)), codes)
    _, firsts, groups, sizes = np.unique_all(codes)
    if len(sizes) < folds:
        raise CreekError(
            f"{name} makes {len(sizes)} groups, too few for {folds} folds.",
            Phrase("Lower {}, or choose another attribute.", Option("folds")),
        )
    loads, fold_of = [0] * folds, np.empty(len(sizes), np.int64)
    for group in np.lexsort([firsts, -sizes]).tolist():
        fold_of[group] = lightest = loads.index(min(loads))
        loads[lightest] += sizes[group]
    return [Fold(rows[fold_of[groups] != i], rows[fold_of[groups] == i]) for i in range(folds)]
