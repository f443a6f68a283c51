"""Putting the overview together from its tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

import numpy as np

from creek.cases.backlog.uncoded import probabilities, uncoded_rows
from creek.cases.query.parsing import Stated
from creek.cases.retrieve.retriever import Retriever
from creek.core import names
from creek.core.choices import PeriodLength
from creek.inspection.overview import grouping, rates
from creek.inspection.overview.grouping import NOT_CODED, NOT_RECORDED, Part, Parts, ranked, split
from creek.inspection.overview.inventory import fleet_of
from creek.inspection.overview.log import Log
from creek.inspection.overview.notes import notes
from creek.inspection.overview.periods import Calendar, spell_day
from creek.inspection.overview.results import Change, Group, Overview, Period
from creek.inspection.overview.topics import by_words
from creek.warehouse.reader import Source

_PERIODS_SHOWN = 50
"""So many columns still fit a phone's screen."""

_PERIODS_TESTED = 75
"""More periods measure the dispersion better, until one busy spell spans many of them."""

_SERIES_TESTED = 30
"""So many of the commonest groups are tested for a change. Each more costs the others power."""

_LIFETIMES = 8
"""So many of the commonest groups get a time between failures."""

_LIKELY = 0.5
"""A diagnosis is suggested only if it is likelier than all the others together."""

_UNCLEAR = "(no likely cause)"


def overview(
    retriever: Retriever,
    where: Stated,
    *,
    by: str | None,
    period: PeriodLength | None,
    suggest: bool,
    inventory: Source | None,
    exposure: str | None,
) -> Overview:
    """Summarise the cases within some limits, as `KnowledgeBase.overview` describes."""
    if period not in (None, *get_args(PeriodLength)):
        raise names.unknown_name("period", str(period), get_args(PeriodLength))
    log, snapshot = Log.of(retriever, where), retriever.snapshot
    schema, fleet = snapshot.schema, fleet_of(log, inventory, exposure)
    causes = grouping.by_causes(log) if schema.diagnosis else {}
    diagnoses = ranked(log, causes, NOT_CODED) if schema.diagnosis else ()
    by, chosen = grouping.by_name(log, by) if by else ("", {})
    groups = ranked(log, chosen, NOT_RECORDED) if by else ()
    classes = grouping.by_classes(log, causes) if causes else {}
    coded = sum(group.cases for group in diagnoses if not group.is_blank)
    parts, symptoms = by_words(log) if coded < len(log.rows) / 2 else ({}, {})
    series = _commonest(chosen or causes or parts)

    calendar, periods, changes = None, tuple[Period, ...](), tuple[Change, ...]()
    if (days := log.days[log.selected & log.dated]).size:
        observed = rates.observed_days(log)
        calendar = (
            Calendar.covering(*observed, period)
            if period
            else Calendar.fitting(*observed, _PERIODS_SHOWN)
        )
        periods = rates.periods(log, fleet.service, calendar)
        if fleet.service:
            # The test has periods of its own, so that no finding depends on how the chart is cut.
            steps = Calendar.fitting(*observed, _PERIODS_TESTED)
            tested = dict(series[:_SERIES_TESTED])
            changes = rates.changes(log, fleet.service, steps, tested)

    assets = rates.assets(log, fleet) if schema.assets and len(log.rows) else ()
    service = fleet.service if assets else None
    repeats, repeats_expected = rates.repeats(log) if service else ((), 0.0)
    return Overview(
        name=snapshot.name,
        revision=snapshot.revision,
        where=log.where,
        cases=len(log.rows),
        cost=log.cost_of(log.rows),
        span=(spell_day(int(days.min())), spell_day(int(days.max()))) if days.size else None,
        diagnoses=diagnoses,
        classes=ranked(log, classes, NOT_CODED) if classes else (),
        suggested=_suggested(retriever, log) if suggest else (),
        parts=ranked(log, parts, None),
        symptoms=ranked(log, symptoms, None),
        by=by,
        groups=groups,
        period=calendar.length if calendar else None,
        periods=periods,
        changes=changes,
        exposure_unit=fleet.unit,
        assets=assets,
        repeats=repeats,
        repeats_expected=repeats_expected,
        lifetimes=rates.lifetimes(log, service, dict(series[:_LIFETIMES])) if service else (),
        notes=notes(log, fleet, assets, diagnoses),
    )


def _commonest(parts: Parts) -> Sequence[tuple[str, Part]]:
    return sorted(parts.items(), key=lambda named: (-len(named[1].rows), named[0]))


def _suggested(retriever: Retriever, log: Log) -> tuple[Group, ...]:
    """Group the selected cases that are not coded by their likely diagnosis."""
    rows, labels = uncoded_rows(log.snapshot), retriever.diagnoses.membership.names
    rows = rows[log.selected[rows]]
    uncoded = replace(log, selected=np.isin(np.arange(len(log.selected)), rows))
    if not (labels and len(rows)):
        return ranked(uncoded, {}, _UNCLEAR)
    shares = retriever.diagnoses.membership.shares(probabilities(retriever, rows))
    is_likely = shares.max(axis=1) > _LIKELY
    parts = split(rows[is_likely], shares[is_likely].argmax(axis=1), len(labels))
    return ranked(uncoded, dict(zip(labels, map(Part, parts), strict=True)), _UNCLEAR)
