"""What an overview assumes, what it leaves out, and what would add to it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from creek.core.messages import Note, Option, Phrase
from creek.core.wording import counted, some
from creek.inspection.overview.inventory import Fleet
from creek.inspection.overview.log import Log
from creek.inspection.overview.results import Asset, Group
from creek.warehouse.recurrence import NONE

_GAINS = {
    "diagnosis": "No column holds the causes, so they cannot be ranked.",
    "asset": "No column names the assets, so the worst of them, repeat failures and the time "
    "between failures are not shown.",
    "date": "No column of dates is named, so the trend, repeat failures and the time between "
    "failures are not shown.",
    "cost": "No column holds costs, so cases are only counted.",
}
"""By the option of `build` that names a role: what is lost without it."""


def notes(
    log: Log, fleet: Fleet, assets: Sequence[Asset], diagnoses: Sequence[Group]
) -> tuple[Note, ...]:
    """Return the notes of an overview. Their kinds are "assumed", "left out" and "missing"."""
    return *_assumed(log, fleet, diagnoses), *_left_out(log, assets), *_missing(log)


def _assumed(log: Log, fleet: Fleet, diagnoses: Sequence[Group]) -> Iterator[Note]:
    if sum(group.cases for group in diagnoses) > len(log.rows):
        several = "A case with several causes counts under each, with its whole cost."
        yield Note(several, "The running totals count it once.", kind="assumed")
    if not log.snapshot.schema.assets:
        return
    if fleet.service and not fleet.has_listed_dates:
        yield Note(
            "An asset is taken to be in service from the first record to the last, except in a "
            "silence of its own that lasts half a year or more and is too long for chance.",
            kind="assumed",
        )
    if fleet.unit and fleet.service:
        yield Note(f"An asset's {fleet.unit} is spread evenly over its service.", kind="assumed")
    elif not fleet.unit:
        alike = "work equally hard" if fleet.service else "have served equally long"
        yield Note(
            f"Rates assume that all assets {alike}.",
            Phrase("If their hours are known, {pass} {}.", Option("exposure")),
            Phrase("{Pass} {} for a list of the assets.", Option("inventory")),
            kind="assumed",
        )


def _left_out(log: Log, assets: Sequence[Asset]) -> Iterator[Note]:
    schema, costs = log.snapshot.schema, log.timeline.costs[log.rows]
    faults = {
        "with no date: in the totals, but in no period": log.date and ~log.dated[log.rows],
        "with no asset: in the totals, but in no rate": log.assets[log.rows] == NONE,
        "with no cost: counted, but adding nothing to costs": schema.cost and np.isnan(costs),
        "with a cost of 0, which may mean that none was booked": costs == 0,
        "with a negative cost: set against the others, as a credit": costs < 0,
    }
    for fault, cases in faults.items():
        if cases is not None and (number := int(cases.sum())):
            yield Note(f"{counted(number, 'case')} {fault}.", kind="left out")
    if unrated := [asset.name for asset in assets if asset.expected is None]:
        yield Note(f"No exposure is known for {some(unrated)}, so no rate is.", kind="left out")


def _missing(log: Log) -> Iterator[Note]:
    schema = log.snapshot.schema
    roles = {
        "diagnosis": schema.diagnosis,
        "asset": schema.assets,
        "date": log.date,
        "cost": schema.cost,
    }
    for role, attribute in roles.items():
        if not attribute:
            remedy = Phrase("{Pass} {} when you build.", Option(role))
            yield Note(_GAINS[role], remedy, kind="missing")
