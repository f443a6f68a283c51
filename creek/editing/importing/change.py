"""An import as one change. A text folder brings its own changes; any other source only adds."""

from __future__ import annotations

import dataclasses
import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack, cast, get_args

from creek.cases.model.casebase import CaseBase
from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.core.errors import CreekError
from creek.core.safe_files import reading_from
from creek.editing.change import Change
from creek.editing.importing.folder import FolderImport, differing_cases
from creek.editing.importing.identities import meeting_ids, renumbered, same_ids
from creek.editing.importing.three_way import Past, Side
from creek.editing.importing.union import united
from creek.editing.preview import effects
from creek.interchange.foreign import Foreign, read_for, refuse_cycles
from creek.store.database import Database
from creek.store.delta import Delta
from creek.store.digest import records_of
from creek.store.text.reader import Folder, read_export
from creek.warehouse.options import ReadKeywords, ReadOptions
from creek.warehouse.sources.address import local_path

_KEY_DIGITS = 16
"""The history knows a folder by a digest of its path, since others may read the history."""


def import_change(
    snapshot: Snapshot,
    source: Path,
    database: Database | None = None,
    *,
    attribute: str | Sequence[str] = (),
    levels: Sequence[str] = (),
    parent: str | None = None,
    cases: bool = True,
    remove: bool = False,
    replace: bool = False,
    prefer: str | None = None,
    **reading: Unpack[ReadKeywords],
) -> Change:
    """Return the change that brings in a text folder, RDF, a taxonomy or a myCBR project.

    `database` has the history of `snapshot`. `KnowledgeBase.import_` describes the rest.
    """
    source, options = local_path(source), ReadOptions(**reading)
    origin = source.resolve().name
    attributes = names.listed(attribute)
    with reading_from(source):
        is_folder = source.is_dir()
    if is_folder:
        if attributes or levels or parent or options != ReadOptions():
            raise CreekError(
                f"{origin} is a text folder. Leave out the options for reading a file."
            )
        side = cast(Side, names.find("side", prefer, get_args(Side))) if prefer else None
        history = None if replace else database
        change = _from_folder(snapshot, source, history, cases, remove or replace, side)
    elif remove or replace or prefer:
        raise CreekError(
            f"{origin} can only add to a knowledge base. Removing, replacing and preferring a side "
            "are for a text folder."
        )
    else:
        foreign = read_for(snapshot, source, _listed(levels), parent, options)
        change = _from_file(snapshot, foreign, origin, attributes, cases)
    done = ", ".join(effects(change.delta, snapshot)) or "nothing new"
    return dataclasses.replace(change, summary=f"imported {origin}: {done}")


def _from_folder(
    snapshot: Snapshot,
    path: Path,
    history: Database | None,
    cases: bool,
    remove: bool,
    prefer: Side | None,
) -> Change:
    """Merge a folder. With no `history` to heed, every difference is the folder's change."""
    theirs, base, kinds = read_export(path)
    if _is_blank(theirs) and not _is_blank(snapshot):
        raise CreekError(f"{theirs.name} holds no knowledge. Check the path.")
    key = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:_KEY_DIGITS]
    if history is None:
        past, kinds = Past(base_is_known=True), frozenset([*records_of(theirs), "cases"])
    else:
        past = Past.since(base, key, snapshot, history)
    theirs = renumbered(theirs, same_ids(snapshot, theirs))
    # A folder may be anyone's upload, so it never chooses the model that this machine runs.
    encoder = snapshot.settings.model_dump(include={"encoder", "encoder_revision"})
    theirs = dataclasses.replace(theirs, settings=theirs.settings.model_copy(update=encoder))
    folder = Folder(theirs, base, kinds if cases else kinds - {"cases"})
    change = FolderImport(snapshot, folder, past, remove, prefer).change()
    return dataclasses.replace(change, folder=key)


def _from_file(
    snapshot: Snapshot, foreign: Foreign, origin: str, attributes: Sequence[str], cases: bool
) -> Change:
    new, notes = foreign.snapshot, list(foreign.notes)
    if not cases:
        new = dataclasses.replace(new, cases=CaseBase().with_columns(new.schema.kinds))
    if attributes or not _is_blank(snapshot):
        ids = meeting_ids(snapshot, new, attributes or foreign.attributes, notes)
        new = united(snapshot, renumbered(new, ids), notes)
    refuse_cycles(new.net, new.net.relations.keys() - snapshot.net.relations.keys(), origin)
    new = dataclasses.replace(
        new, learned=snapshot.learned, proposals=snapshot.proposals, background=snapshot.background
    )
    change = Change.of("", snapshot, new, differing_cases(snapshot, new))
    return dataclasses.replace(change, notes=tuple(notes))


def _is_blank(snapshot: Snapshot) -> bool:
    """Return whether a snapshot is empty, so that it can take a file's settings and ids."""
    blank = Snapshot("", learned=snapshot.learned, proposals=snapshot.proposals)
    return not (len(snapshot.cases) or Delta.between(blank, snapshot))


def _listed(levels: Sequence[str]) -> Sequence[str]:
    return [level.strip() for level in levels.split(",")] if isinstance(levels, str) else levels
