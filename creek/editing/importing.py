"""An import as one change. A text folder replaces what is there; any other source adds to it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from creek import names
from creek.cases.casebase import Case, CaseBase
from creek.cases.snapshot import Snapshot
from creek.editing.change import Change
from creek.editing.importing_ids import meeting_ids, renumbered, same_ids
from creek.editing.importing_union import united
from creek.editing.preview import effects
from creek.errors import CreekError
from creek.exports import reading_from
from creek.store.delta import Delta
from creek.store.foreign import read_for, refuse_cycles
from creek.store.locate import read_source
from creek.warehouse.options import ReadOptions
from creek.warehouse.sources.address import local_path


def import_change(
    snapshot: Snapshot,
    source: Path,
    *,
    attribute: str | Sequence[str] = (),
    levels: Sequence[str] = (),
    parent: str | None = None,
    cases: bool = True,
    **reading: Any,
) -> Change:
    """The change that brings in a text folder, RDF, a taxonomy or a myCBR project.

    `attribute` says whose values the file names. `levels`, or `parent`, and `reading` (the fields
    of `ReadOptions`) describe a table. Without `cases`, the file's cases are left out.
    """
    source, options = local_path(source), ReadOptions(**reading)
    origin = source.resolve().name
    attributes = names.listed(attribute)
    notes: list[str] = []
    with reading_from(source):
        is_folder = source.is_dir()
    if is_folder:
        if attributes or levels or parent or not cases or options != ReadOptions():
            raise CreekError(f"{origin} is a text folder, which is taken whole. Pass no options.")
        folder = read_source(source)
        if _is_blank(folder) and not _is_blank(snapshot):
            raise CreekError(f"{origin} holds no knowledge, and would erase all. Check the path.")
        new = renumbered(folder, same_ids(snapshot, folder))
    else:
        foreign = read_for(snapshot, source, _listed(levels), parent, options)
        new, notes = foreign.snapshot, list(foreign.notes)
        if not cases:
            new = replace(new, cases=CaseBase().with_columns(new.schema.kinds))
        if attributes or not _is_blank(snapshot):
            ids = meeting_ids(snapshot, new, attributes or foreign.attributes, notes)
            new = united(snapshot, renumbered(new, ids), notes)
    refuse_cycles(new.net, new.net.relations.keys() - snapshot.net.relations.keys(), origin)
    new = replace(new, learned=snapshot.learned, proposals=snapshot.proposals)
    change = Change.of("", snapshot, new, _differing_cases(snapshot, new))
    done = ", ".join(effects(change.delta, snapshot)) or "nothing new"
    return replace(change, summary=f"imported {origin}: {done}", notes=tuple(notes))


def _is_blank(snapshot: Snapshot) -> bool:
    """Whether nothing has been said in it yet, so that it can take a file's settings and ids."""
    blank = Snapshot("", learned=snapshot.learned, proposals=snapshot.proposals)
    return not (len(snapshot.cases) or Delta.between(blank, snapshot))


def _listed(levels: Sequence[str]) -> Sequence[str]:
    return [level.strip() for level in levels.split(",")] if isinstance(levels, str) else levels


def _differing_cases(old: Snapshot, new: Snapshot) -> dict[str, Case | None]:
    before, after = old.cases, new.cases
    if before is after:
        return {}
    shared = [id_ for id_ in after.ids if id_ in before.rows]
    aligned = (
        replace(side, cases=side.cases.take(np.array([side.cases.rows[i] for i in shared], int)))
        for side in (old, new)
    )
    altered = Change.between("", *aligned).delta.cases
    added = {id_: after.get(id_) for id_ in after.ids if id_ not in before.rows}
    return {**altered, **added, **dict.fromkeys(sorted(before.rows.keys() - after.rows.keys()))}
