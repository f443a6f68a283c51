"""From a text folder to a snapshot, or to the list of its faults."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from creek.cases.model.casebase import USUAL, Case, CaseBase
from creek.cases.model.records import admit
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.values import respell, symbols_in
from creek.core import progress
from creek.core.errors import CreekError
from creek.core.faults import Fault
from creek.core.messages import Operation, Phrase
from creek.inspection.check import Check, errors
from creek.semnet.check import net_warnings
from creek.store.text.attributes_file import read_attributes
from creek.store.text.cases_file import read_cases, read_remarks
from creek.store.text.draft import FolderDraft
from creek.store.text.folder import ATTRIBUTES, CASES, FILES, NET, TABLE, own_files
from creek.store.text.net_file import read_net, read_relations
from creek.store.text.table_file import read_table_file
from creek.warehouse.formats.yaml_nodes import NOTHING, YamlNode, load_nodes

_LISTED = 20
"""An error lists this many faults, which fit a screen. A check of the folder lists them all."""

_KINDS_BY_FILE = {
    NET: ("concepts", "types", "relations", "settings"),
    ATTRIBUTES: ("attributes",),
    CASES: ("cases",),
    TABLE: ("cases",),
}


class Folder(NamedTuple):
    """A text folder, with what an import must know of it beside its content."""

    snapshot: Snapshot
    base: str
    """The digest of what it was exported from. It is empty if the folder does not say."""
    kinds: frozenset[str]
    """The kinds of entry for which it has a file. Of the others it says nothing."""


def read_folder(folder: Path) -> Snapshot:
    """Return the snapshot in a text folder, with nothing learned yet. Warnings do not stop it.

    >>> from creek.interchange.locate import locate
    >>> len(read_folder(locate("car")).cases)
    10
    """
    return read_export(folder).snapshot


def read_export(folder: Path) -> Folder:
    """Return what `read_folder` does, with the folder's base and the kinds of entry it has."""
    snapshot, draft = _read(folder)
    found = [fault for fault in _placed(draft, errors(snapshot)) if fault.severity == "error"]
    if len(found) == 1:
        raise CreekError(str(found[0]))
    if found:
        lines = [f"{folder} has {len(found):,} errors:", *map(str, found[:_LISTED])]
        listing = "\n  ".join(lines)
        if len(found) <= _LISTED:
            raise CreekError(listing)
        raise CreekError(Phrase("{}\n  Run {} to see the rest.", listing, Operation("check")))
    kinds = frozenset(kind for name in own_files(folder) for kind in _KINDS_BY_FILE[name])
    return Folder(snapshot, draft.base, kinds)


def check_folder(folder: Path) -> Check:
    """Return every fault of a text folder, each with its file and line."""
    snapshot, draft = _read(folder)
    faults = _placed(draft, [*errors(snapshot), *net_warnings(snapshot.net)])
    return Check(snapshot.name, tuple(faults))


def _read(folder: Path) -> tuple[Snapshot, FolderDraft]:
    """Read as much as can be read. What depends on a file that cannot be parsed is not checked."""
    draft, files = FolderDraft(), own_files(folder)
    progress.report(f"reading {folder.name}")
    net_root, attributes_root, cases_root = (
        load_nodes(files[name], draft.faults.append) if name in files else NOTHING
        for name in (NET, ATTRIBUTES, CASES)
    )
    settings, net, statements = read_net(draft, net_root or NOTHING)
    schema = read_attributes(draft, attributes_root or NOTHING)
    snapshot = Snapshot(folder.resolve().name, net.changed(draft.concepts), schema)
    snapshot = replace(snapshot, cases=CaseBase().with_columns(schema.kinds), settings=settings)
    if attributes_root is not None:
        # Only net.yaml says which column of the table holds the ids.
        table = files.get(TABLE) if net_root is not None else None
        snapshot = _with_cases(draft, snapshot, cases_root or NOTHING, table)
    # Relations come last, since they may name values that the cases add.
    for id_ in snapshot.net.concepts.keys() - draft.concepts.keys():
        attribute = snapshot.schema.bindings[id_].attribute
        draft.add(snapshot.net.concepts[id_], draft.places["attribute", attribute.id])
    relations = read_relations(draft, net, statements, all_named=attributes_root is not None)
    return replace(snapshot, net=snapshot.net.changed(relations=relations)), draft


def _with_cases(
    draft: FolderDraft, snapshot: Snapshot, root: YamlNode, table: Path | None
) -> Snapshot:
    base = read_table_file(draft, snapshot, table) if table else CaseBase()
    written = read_cases(draft, snapshot, root)
    base = base.changed({case.id: case for case, _ in written}, snapshot.schema.kinds)
    snapshot = _admitted(replace(snapshot, cases=base))
    said = ((case.id, read_remarks(draft, snapshot, rest)) for case, rest in written if rest)
    standings = {**base.standings, **{id_: standing for id_, standing in said if standing != USUAL}}
    return replace(snapshot, cases=replace(snapshot.cases, standings=standings))


def _admitted(snapshot: Snapshot) -> Snapshot:
    """Return the snapshot with concepts for the values of the attributes that declare none."""
    held = {id_: column.values for id_, column in snapshot.cases.columns.items()}
    open_ = [a for a in snapshot.schema.ordered if not a.values and symbols_in(a, held[a.id])]
    grown, _ = admit(snapshot, [Case("", {a.id: value}) for a in open_ for value in held[a.id]])
    columns = {
        a.id: snapshot.column(a).mapped(a.kind, partial(respell, grown, grown.schema[a.id]))
        for a in open_
    }
    return replace(grown, cases=replace(grown.cases, columns={**grown.cases.columns, **columns}))


def _placed(draft: FolderDraft, more: Iterable[Fault]) -> list[Fault]:
    """Return the draft's faults and the further ones given, ordered by file and line."""
    faults = list(draft.faults)
    for fault in more:
        about = fault._about
        node = draft.places.get(about) or draft.places.get(("case", about[1]), NOTHING)
        faults.append(replace(fault, file=node.file or None, line=node.line))
    order = {name.partition(".")[0]: place for place, name in enumerate(FILES)}

    def key(fault: Fault) -> tuple[int, str, int, str]:
        file = fault.file or ""
        return order.get(Path(file).stem.lower(), 0), file, fault.line or 0, fault.message

    return sorted(faults, key=key)
