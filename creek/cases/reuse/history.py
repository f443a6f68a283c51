"""The history of the asset that a query names: its earlier cases, and which had this trouble."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from creek.cases.model.snapshot import Snapshot
from creek.cases.model.timeline import timeline_of
from creek.cases.query.findings import Finding
from creek.cases.retrieve.retriever import Scoring
from creek.cases.reuse.solutions import solution_of
from creek.core.arrays import Ints, Mask
from creek.core.results import Result
from creek.semnet.net import Net
from creek.warehouse.column import spell


@dataclass(frozen=True)
class PastCase(Result):
    """An earlier case of the asset."""

    id: str
    asset: str
    date: str | None
    diagnosis: str | None
    text: str
    solution: tuple[str, ...]
    cost: float | None
    same_trouble: bool
    """Whether it had the leading diagnosis, or names the parts and the symptom in the query."""

    def __str__(self) -> str:
        told = self.date, self.id, self.diagnosis or self.text, "; ".join(self.solution)
        return "  ".join(filter(None, told))


def history(scoring: Scoring, diagnosis: str | None) -> tuple[PastCase, ...]:
    """Return the searched cases of the asset that a query names, the latest first."""
    snapshot, timeline = scoring.snapshot, timeline_of(scoring.snapshot)
    if not (stated := asset_findings(scoring)):
        return ()
    earlier = scoring.within_search(_befell(snapshot, stated), False)
    if scoring.query.leave_out is not None:
        earlier &= ~(timeline.times > timeline.times[scoring.query.leave_out])
    # Of cases at one time, or with none, the one that was stored last comes first.
    rows = np.flatnonzero(earlier)[::-1]
    rows = rows[np.argsort(-timeline.times[rows], kind="stable")]
    date = snapshot.schema.date
    told = rows.tolist(), scoring.retriever.recorded_diagnoses(rows), timeline.costs[rows].tolist()
    repeats = _same_trouble(scoring, stated, diagnosis, rows).tolist()
    return tuple(
        PastCase(
            id=snapshot.cases.ids[row],
            asset=timeline.asset_name(row),
            date=(spell(date.kind, snapshot.column(date)[row]) or None) if date else None,
            diagnosis=recorded,
            text=snapshot.narrative(row),
            solution=solution_of(snapshot, row),
            cost=None if np.isnan(cost) else cost,
            same_trouble=is_repeat,
        )
        for row, recorded, cost, is_repeat in zip(*told, repeats, strict=True)
    )


def asset_findings(scoring: Scoring) -> list[Finding]:
    """Return the findings and limits that name an asset, a class of them, or a whole of them."""
    snapshot, query = scoring.snapshot, scoring.query
    if not (levels := {attribute.id for attribute in snapshot.schema.assets}):
        return []
    limits = (finding for group in query.where for finding in group)
    return [
        finding
        for finding in dict.fromkeys([*query.findings, *scoring.recognised, *limits])
        if finding.applicable and not finding.negated
        if finding.attribute in levels or (not finding.attribute and _assets(snapshot, finding))
    ]


def _befell(snapshot: Snapshot, stated: list[Finding]) -> Mask:
    """Return a mask of the cases of the stated assets. Two of one attribute are alternatives."""
    by_attribute: dict[str, Mask] = {}
    for finding in stated:
        held = by_attribute.setdefault(finding.attribute, np.zeros(len(snapshot.cases), np.bool_))
        for attribute, labels in _assets(snapshot, finding).items():
            column = snapshot.cases.columns[attribute]
            held |= column.by_row(column.members.best(column.members.among(labels)), False, False)
    return np.all([*by_attribute.values()], axis=0)


def _assets(snapshot: Snapshot, finding: Finding) -> dict[str, list[str]]:
    """Return the assets that a finding covers, as values by attribute."""
    found: dict[str, list[str]] = {}
    for concept in _within(snapshot.net, finding.concept) if finding.concept else ():
        bound = snapshot.schema.bindings.get(concept)
        if bound and bound.attribute.holds == "asset":
            found.setdefault(bound.attribute.id, []).append(bound.label)
    return found


def _within(net: Net, whole: str) -> Iterator[str]:
    """Yield a concept, and all that are its kinds or its parts at any depth."""
    queue, seen = [whole], {whole}
    for concept in queue:
        yield concept
        below = {*net.descendants(concept), *net.related(concept, "has-part")} - seen
        queue += below
        seen |= below


def _same_trouble(
    scoring: Scoring, assets: list[Finding], diagnosis: str | None, rows: Ints
) -> Mask:
    """Tell which of these cases had the query's trouble. An asset alone tells of no trouble."""
    trouble, query = timeline_of(scoring.snapshot).trouble, scoring.query
    same = np.zeros(len(rows), np.bool_)
    if diagnosis and (query.text or set(query.findings) - set(assets)):
        same |= scoring.snapshot.causes.having(diagnosis)[rows]
    if trouble.reader and query.text:
        asked = trouble.reader.of_text(query.text)
        tags = trouble.reader.of_text(" ".join(finding.value for finding in assets))
        asked = asked._replace(parts=asked.parts - tags.parts)
        gists = map(trouble.gist, rows.tolist())
        same |= np.fromiter((bool(gist and gist.tells_of(asked)) for gist in gists), np.bool_)
    return same
