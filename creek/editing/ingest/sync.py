"""Syncing with a source: its new and changed rows come in, and what people changed stays."""

from __future__ import annotations

import dataclasses
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote

import numpy as np
from pydantic import TypeAdapter, ValidationError

from creek.cases.model.casebase import Case
from creek.cases.model.records import is_id_or_status
from creek.cases.model.settings import Settings
from creek.cases.model.snapshot import Snapshot
from creek.cases.retain.receipt import Receipt, under
from creek.core import names
from creek.core.errors import CreekError
from creek.core.messages import Note, Operation, Option, Phrase
from creek.core.passwords import HIDDEN
from creek.core.results import Result
from creek.core.wording import counted, some
from creek.editing.cases import differences
from creek.editing.change import Change
from creek.editing.ingest.incoming import (
    Incoming,
    Triage,
    has_findings,
    identified,
    read_incoming,
    triage,
)
from creek.editing.ingest.retain import commit_cases
from creek.editing.journal import Journal
from creek.editing.net.converting import in_source_units
from creek.editing.retrievers import Retrievers
from creek.store.database import Database
from creek.store.history import REWORDING, stacks
from creek.warehouse.column import FIRST_CODE, NOT_APPLICABLE
from creek.warehouse.options import ReadOptions
from creek.warehouse.raw import RawTable
from creek.warehouse.reader import raw_table
from creek.warehouse.sources.address import address, is_relational, is_url, short_name

if TYPE_CHECKING:
    from creek.mining.relational.miner import VirtualAttributes

_STATUS = "@status"
"""Among the ids of the attributes that a person changed in a case, this stands for its status."""

_REMOVED = "@removed"
"""Among the same ids, this says that a person removed the whole case."""

_DIFFERENCES_SHOWN = 3
"""A case gets one line of the result, which has room for this many differences."""

_WIPED_SHARE = 0.2
"""People blank a cell here and there. A column that loses more than this share came out broken."""

_MADE_UP_ID_COLUMN = re.compile(r"id(?:-[0-9]+)?")
"""What `build` calls the ids of records that have none."""


@dataclass(frozen=True)
class Synced(Result):
    """The result of a sync. `changed` and `kept` give each difference as stored → source's."""

    receipt: Receipt
    added: tuple[str, ...] = ()
    changed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    kept: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Where the source differs from what a person made of a case, which stays."""
    removed: tuple[str, ...] = ()
    """Rows whose cases a person removed, and which stay out."""
    missing: tuple[str, ...] = ()
    """Stored cases that the source does not have. They stay."""

    @property
    def headline(self) -> str:
        """A line that says what happened."""
        receipt = self.receipt
        if receipt.dry_run:
            return f"Dry run against revision {receipt.revision}: {receipt.summary}"
        lead = "revision" if receipt.cases else "at revision"
        return f"{lead} {receipt.revision}: {receipt.summary}"

    def lines(self) -> Iterator[tuple[str, str]]:
        """Yield the lines under the headline, each with its topic."""
        changed = [
            f"{id_}: {some(changes, _DIFFERENCES_SHOWN)}" for id_, changes in self.changed.items()
        ]
        yield from under("changed", changed)
        kept = [
            f"{id_}: the source would change {some(changes, _DIFFERENCES_SHOWN)}"
            for id_, changes in self.kept.items()
        ]
        yield from under("kept", kept)
        if self.removed:
            yield "left out", f"removed here, and still in the source: {some(self.removed)}"
        if self.kept or self.removed:
            yield "", Note(Phrase("{} takes the source's word for these", Option("replace", True)))
        if self.missing:
            yield "missing", f"not in the source, and kept: {some(self.missing)}"
        yield from self.receipt.lines()

    def __str__(self) -> str:
        return "\n".join([self.headline, *(f"  {topic:12}{line}" for topic, line in self.lines())])


def with_source(settings: Settings, source: Any, options: ReadOptions) -> Settings:
    """Return the settings with a source's address and reading options, but no password."""
    if not isinstance(source, str | os.PathLike):
        return settings
    reading = {k: str(v) for k, v in dataclasses.asdict(options).items() if v is not None}
    return settings.model_copy(update={"source": address(source), "reading": reading})


def with_virtual(settings: Settings, virtual: VirtualAttributes) -> Settings:
    """Return the settings with the definitions of the virtual attributes."""
    definitions = TypeAdapter(type(virtual)).dump_json(virtual).decode()
    return settings.model_copy(update={"virtual": definitions})


def sync(
    journal: Journal,
    retrievers: Retrievers,
    source: Any,
    *,
    password: str | None,
    replace: bool,
    erase: Sequence[str],
    author: str,
    reason: str,
    dry_run: bool,
    reading: Mapping[str, Any],
) -> Synced:
    """Bring in the new and changed rows of `source`, or of the one last used, as one change.

    `KnowledgeBase.sync` describes the parameters. `reading` holds the fields of `ReadOptions` that
    the caller gave.
    """
    source, options = _source_and_options(journal.latest(), source, password, reading)
    raw, left_to_read = _rows(journal.latest(), source, options)
    name = short_name(source) if isinstance(source, str | os.PathLike) else raw.origin
    with journal.writing(dry_run) as before:
        incoming, given = _read_source(before, in_source_units(before, raw), left_to_read)
        if not all(case.id for case in incoming.cases):
            incoming, _ = identified(journal.database, before, incoming, given, removed=True)
        present = {*incoming.unchanged, *(case.id for case in incoming.cases)}
        found = triage(before, _with_stored_cells(before, incoming, given), replacing=True)
        held = {} if replace else _manual_edits(journal.database, before, found.cases)
        new, changed, kept, removed = _merged(before, found, held)
        _refuse_wipe(before, name, present, new, names.listed(erase))
        added = tuple(case.id for case in new.cases if case.id not in changed)
        summary = f"synced with {name}: {counted(len(added), 'new case')}, {len(changed):,} changed"
        settings = with_source(before.settings, source, options)
        if not (new.cases or dry_run or settings == before.settings):
            after = dataclasses.replace(before, settings=settings)
            journal.commit(
                Change.of(summary, before, after, kind="sync"), author=author, reason=reason
            )
            before = journal.latest()
        receipt = commit_cases(
            journal,
            retrievers,
            before,
            new,
            summary=summary,
            notes=incoming.notes,
            settings=settings,
            kind="sync",
            author=author,
            reason=reason,
            dry_run=dry_run,
        )
    missing = sorted(before.cases.rows.keys() - present, key=names.natural)
    return Synced(receipt, added, changed, kept, removed, tuple(missing))


def _source_and_options(
    snapshot: Snapshot, source: Any, password: str | None, reading: Mapping[str, Any]
) -> tuple[Any, ReadOptions]:
    """Return the source to read, and how to read it.

    The options that were used last still hold for the same source, or from one URL to another.
    """
    last, given = snapshot.settings, {k: v for k, v in reading.items() if v is not None}
    if source is None and not (source := last.source):
        raise CreekError(
            f"{snapshot.name} remembers no source.", Phrase("Give one to {}.", Operation("sync"))
        )
    options = ReadOptions()
    named = isinstance(source, str | os.PathLike)
    if named and (address(source) == last.source or (is_url(source) and is_url(last.source))):
        options = TypeAdapter(ReadOptions).validate_python(last.reading)
    if given.keys() & {"table", "query"}:
        options = replace(options, table=None, query=None)
    if password and is_url(source):
        source = source.replace(f":{HIDDEN}@", f":{quote(password, safe='')}@", 1)
    return source, replace(options, **given)


def _rows(snapshot: Snapshot, source: Any, options: ReadOptions) -> tuple[RawTable, ReadOptions]:
    """Return the source's rows with their virtual attributes, and the options left to apply."""
    settings = snapshot.settings
    if not settings.virtual:
        return raw_table(source, options, [settings.id_column]), options
    from creek.mining.relational.miner import VirtualAttributes

    try:
        virtual = TypeAdapter(VirtualAttributes).validate_json(settings.virtual)
    except ValidationError as error:
        raise CreekError(
            f'the setting "virtual" of {snapshot.name} is not as `build` wrote it. Build it again.'
        ) from error
    wanted = [a.name for a in virtual.attributes if snapshot.get_attribute(a.name)]
    if is_relational(source) or isinstance(source, Mapping):
        wide = virtual.select(wanted).apply(source, **dataclasses.asdict(options))
        return raw_table(wide, ReadOptions(), [settings.id_column]), ReadOptions()
    raw = raw_table(source, options, [settings.id_column])
    headers = set(map(names.fold, raw.headers))
    if lacking := [name for name in wanted if names.fold(name) not in headers]:
        raise CreekError(
            f"{raw.origin} is one table, so the virtual attributes cannot be worked out from it, "
            f"and would be left out of date: {some(lacking)}. Sync with the folder or the database."
        )
    return raw, options


def _is_a_join(note: str) -> bool:
    """Return whether a note only says how tables were joined, which is the same at every sync."""
    return isinstance(note, Note) and note.kind == "join"


def _read_source(
    snapshot: Snapshot, raw: RawTable, options: ReadOptions
) -> tuple[Incoming, set[str]]:
    """Return the source's cases, and the ids of the attributes that it has columns for."""
    id_column = snapshot.settings.id_column
    has_ids = names.fold(id_column) in map(names.fold, raw.headers)
    if not has_ids and not _MADE_UP_ID_COLUMN.fullmatch(id_column):
        raise CreekError(
            f'{raw.origin} has no column "{id_column}", so its rows cannot be matched with the '
            "cases.",
            Phrase("Put that column back, or add rows with {}.", Operation("retain")),
        )
    known = {h: snapshot.get_attribute(h) for h in raw.headers if not is_id_or_status(snapshot, h)}
    given = {attribute.id for attribute in known.values() if attribute}
    strange = [header for header, attribute in known.items() if not attribute]
    absent = [attribute.name for attribute in snapshot.schema.ordered if attribute.id not in given]
    incoming = read_incoming(snapshot, raw.without(strange), None, None, options, given)
    for row, case in enumerate(incoming.cases):
        if has_ids and not case.id:
            raise CreekError(f"{incoming.place(row)}the id {id_column} is blank. Give it one.")
    notes = [note for note in incoming.notes if not _is_a_join(note)]
    if strange:
        notes.append(f"passed over, as no attributes: {some(strange)}")
    if absent:
        notes.append(f"not in the source, so left as they are: {some(absent)}")
    bare = [
        case.id or f"row {raw.lines[row]}"
        for case, row in zip(incoming.cases, incoming.rows, strict=True)
        if not has_findings(snapshot, case)
    ]
    if bare:
        notes.append(f"passed over, with no findings: {some(bare)}")
    return replace(incoming, notes=tuple(notes)), given


def _with_stored_cells(snapshot: Snapshot, incoming: Incoming, given: set[str]) -> Incoming:
    """Drop the cases with no findings, and fill in the stored cells of the absent columns."""
    findable = [i for i, case in enumerate(incoming.cases) if has_findings(snapshot, case)]
    incoming = incoming.only(findable)
    if not (absent := snapshot.schema.attributes.keys() - given):
        return incoming
    cases = [
        _with_cells_from(case, snapshot.cases.get(case.id) or case, absent)
        for case in incoming.cases
    ]
    return replace(incoming, cases=cases)


def _refuse_wipe(
    snapshot: Snapshot, source: str, present: set[str], new: Triage, erasable: Sequence[str]
) -> None:
    """Refuse to blank many of the values that a column holds for the cases `present`."""
    allowed = {snapshot.attribute(name).id for name in erasable}
    stored, lost = snapshot.cases, Counter[str]()
    old_cases = stored.some(new.replaced)
    for case in new.cases:
        if old := old_cases.get(case.id):
            lost.update(_recorded(old) - _recorded(case) - allowed)
    rows = [stored.rows[id_] for id_ in present if id_ in stored.rows] if lost else []
    wiped = {}
    for key, count in lost.most_common():
        held = np.count_nonzero(stored.columns[key].codes[rows] >= FIRST_CODE)
        if count > max(1, _WIPED_SHARE * held):
            wiped[snapshot.schema[key].name] = f"{count:,} of {held:,}"
    if wiped:
        losses = some([f"{name} in {share} cases" for name, share in wiped.items()])
        raise CreekError(
            f"{source} would erase {losses}. Nothing was changed.",
            "Mend the source, or leave the blank column out of it.",
            Phrase("If the values should go, {pass} {}.", Option("erase", list(wiped))),
        )


def _recorded(case: Case) -> set[str]:
    return {key for key, cell in case.cells.items() if cell is not NOT_APPLICABLE}


def _with_cells_from(case: Case, old: Case, attributes: set[str]) -> Case:
    cells = {key: cell for key, cell in case.cells.items() if key not in attributes}
    return replace(case, cells=cells | {k: v for k, v in old.cells.items() if k in attributes})


def _manual_edits(database: Database, snapshot: Snapshot, cases: list[Case]) -> dict[str, set[str]]:
    """Return the fields of each case that a person set last, and not a build or a sync.

    It is read from the changes that stand, so an undone correction protects nothing.
    """
    if not cases:
        return {}
    history = database.history()
    standing, _ = stacks(history)
    states = {case.id: snapshot.cases.get(case.id) for case in cases}
    by_person: dict[str, dict[str, bool]] = defaultdict(dict)
    for entry in reversed(standing):
        undoing = database.inverse(entry.revision)
        # A value under another name is still the source's. Cells that changed columns may not be.
        in_place = undoing.attributes.keys() <= snapshot.schema.attributes.keys()
        respelt = in_place and entry.kind in REWORDING
        for id_, earlier in undoing.cases.items():
            if id_ in states:
                if not respelt:
                    for key in _changed_fields(earlier, states[id_]):
                        by_person[id_].setdefault(key, entry.kind != "sync")
                states[id_] = earlier
    if history[0].kind != "build":
        # A copy starts a new history, so any of its cells may be a correction.
        for id_ in (id_ for id_, first in states.items() if first):
            by_person[id_] = dict.fromkeys(snapshot.schema.attributes, True) | by_person[id_]
    return {id_: {key for key, held in keys.items() if held} for id_, keys in by_person.items()}


def _changed_fields(old: Case | None, new: Case | None) -> set[str]:
    if new is None:
        return {_REMOVED}
    old = old or Case(new.id, {}, new.standing)
    keys = {key for key in {*old.cells, *new.cells} if old.cells.get(key) != new.cells.get(key)}
    return keys | ({_STATUS} if old.standing.status != new.standing.status else set())


class _Merged(NamedTuple):
    """The cases to store, and the fields of `Synced` that say how they came about."""

    new: Triage
    changed: dict[str, tuple[str, ...]]
    kept: dict[str, tuple[str, ...]]
    removed: tuple[str, ...]


def _merged(snapshot: Snapshot, found: Triage, held: Mapping[str, set[str]]) -> _Merged:
    """Merge the source's cases with the stored ones. The fields that are `held` stay as stored."""
    new, changed, kept, removed = Triage(skipped=found.skipped), {}, {}, []
    deciding = {_STATUS, *(level.id for level in snapshot.schema.diagnosis_levels)}
    for offered in found.cases:
        old, edited = snapshot.cases.get(offered.id), held.get(offered.id, set())
        if old is None:
            if _REMOVED in edited:
                removed.append(offered.id)
            else:
                new.cases.append(offered)
            continue
        case = _with_cells_from(offered, old, edited)
        if deciding & edited:
            case = replace(case, standing=old.standing)
        if case != offered:
            kept[case.id] = tuple(differences(snapshot, case, offered))
        if case != old:
            changed[case.id] = tuple(differences(snapshot, old, case))
            new.cases.append(case)
            new.replaced.append(case.id)
    return _Merged(new, changed, kept, tuple(removed))
