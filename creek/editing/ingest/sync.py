"""Syncing with a source: its new and changed rows come in, and what people changed stays."""

from __future__ import annotations

import dataclasses
import os
import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any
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
from creek.core.messages import Note
from creek.core.passwords import HIDDEN
from creek.core.results import Result
from creek.core.wording import counted, some
from creek.editing.cases import differences
from creek.editing.change import Change
from creek.editing.ingest.incoming import (
    Arrivals,
    Sorted,
    has_findings,
    identified,
    read_arrivals,
    sort_out,
)
from creek.editing.ingest.retain import store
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

_STATUS, _REMOVED = "@status", "@removed"
"""Beside attributes' ids, what else a person may have changed in a case."""

_WIPED_SHARE = 0.2
"""People blank a cell here and there. A column that loses more than this share came out broken."""

_MADE_UP_ID_COLUMN = re.compile(r"id(?:-[0-9]+)?")
"""What `build` calls the ids of records that have none."""


@dataclass(frozen=True)
class Synced(Result):
    """What a sync did. `changed` and `kept` give each difference as stored value → source's."""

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
        """What happened, in a line."""
        receipt = self.receipt
        if receipt.dry_run:
            return f"Dry run against revision {receipt.revision}: {receipt.summary}"
        lead = "revision" if receipt.cases else "at revision"
        return f"{lead} {receipt.revision}: {receipt.summary}"

    def lines(self) -> Iterator[tuple[str, str]]:
        """The rest, each line with its topic."""
        yield from under("changed", [f"{id_}: {some(c, 3)}" for id_, c in self.changed.items()])
        kept = [f"{id_}: the source would change {some(c, 3)}" for id_, c in self.kept.items()]
        yield from under("kept", kept)
        if self.removed:
            yield "left out", f"removed here, and still in the source: {some(self.removed)}"
        if self.kept or self.removed:
            yield "", "--replace takes the source's word for these"
        if self.missing:
            yield "missing", f"not in the source, and kept: {some(self.missing)}"
        yield from self.receipt.lines()

    def __str__(self) -> str:
        return "\n".join([self.headline, *(f"  {topic:12}{line}" for topic, line in self.lines())])


def remembering(settings: Settings, source: Any, options: ReadOptions) -> Settings:
    """The settings with where a source is and how it is read, but never its password."""
    if not isinstance(source, str | os.PathLike):
        return settings
    reading = {k: str(v) for k, v in dataclasses.asdict(options).items() if v is not None}
    return settings.model_copy(update={"source": address(source), "reading": reading})


def with_virtual(settings: Settings, virtual: VirtualAttributes) -> Settings:
    """The settings with the definitions of the virtual attributes."""
    definitions = TypeAdapter(type(virtual)).dump_json(virtual).decode()
    return settings.model_copy(update={"virtual": definitions})


def sync(
    journal: Journal,
    retrievers: Retrievers,
    source: Any = None,
    *,
    password: str | None = None,
    replace: bool = False,
    erase: Sequence[str] = (),
    author: str = "",
    reason: str = "",
    dry_run: bool = False,
    **reading: Any,
) -> Synced:
    """Bring in the new and changed rows of `source`, or of the one last used, as one change.

    `replace` lets the source overrule people's corrections. A source that would blank much of a
    column is refused, unless `erase` names that column.
    """
    source, options = _resolved(journal.latest(), source, password, reading)
    raw, left_to_read = _rows(journal.latest(), source, options)
    name = short_name(source) if isinstance(source, str | os.PathLike) else raw.origin
    with journal.writing(dry_run) as before:
        arrivals, given = _arrivals(before, in_source_units(before, raw), left_to_read)
        if not all(case.id for case in arrivals.cases):
            arrivals, _ = identified(journal.database, before, arrivals, given, removed=True)
        present = {*arrivals.unchanged, *(case.id for case in arrivals.cases)}
        found = sort_out(before, _completed(before, arrivals, given), replacing=True)
        held = {} if replace else _edits(journal.database, before, found.cases)
        new, changed, kept, removed = _merged(before, found, held)
        _refuse_wipe(before, name, present, new, names.listed(erase))
        added = tuple(case.id for case in new.cases if case.id not in changed)
        summary = f"synced with {name}: {counted(len(added), 'new case')}, {len(changed):,} changed"
        settings = remembering(before.settings, source, options)
        if not (new.cases or dry_run or settings == before.settings):
            after = dataclasses.replace(before, settings=settings)
            journal.commit(
                Change.of(summary, before, after, kind="sync"), author=author, reason=reason
            )
            before = journal.latest()
        making: dict[str, Any] = {"author": author, "reason": reason, "dry_run": dry_run}
        notes = arrivals.notes
        receipt = store(
            journal, retrievers, before, new, summary, notes, settings, kind="sync", **making
        )
    missing = sorted(before.cases.rows.keys() - present, key=names.natural)
    return Synced(receipt, added, changed, kept, removed, tuple(missing))


def _resolved(
    snapshot: Snapshot, source: Any, password: str | None, reading: Mapping[str, Any]
) -> tuple[Any, ReadOptions]:
    """The options that were used last still hold for the same source, or from URL to URL."""
    last, given = snapshot.settings, {k: v for k, v in reading.items() if v is not None}
    if source is None and not (source := last.source):
        raise CreekError(f"{snapshot.name} remembers no source. Give one: creek sync KB SOURCE")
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
    """The source's rows with their virtual attributes, and the options that still apply to them."""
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


def _arrivals(snapshot: Snapshot, raw: RawTable, options: ReadOptions) -> tuple[Arrivals, set[str]]:
    """The source's cases, and the attributes that it has columns for."""
    id_column = snapshot.settings.id_column
    has_ids = names.fold(id_column) in map(names.fold, raw.headers)
    if not has_ids and not _MADE_UP_ID_COLUMN.fullmatch(id_column):
        raise CreekError(
            f'{raw.origin} has no column "{id_column}", so its rows cannot be matched with the '
            "cases. Put that column back, or add rows with `creek retain`."
        )
    known = {h: snapshot.get_attribute(h) for h in raw.headers if not is_id_or_status(snapshot, h)}
    given = {attribute.id for attribute in known.values() if attribute}
    strange = [header for header, attribute in known.items() if not attribute]
    absent = [attribute.name for attribute in snapshot.schema.ordered if attribute.id not in given]
    arrivals = read_arrivals(snapshot, raw.without(strange), None, None, options, given)
    for row, case in enumerate(arrivals.cases):
        if has_ids and not case.id:
            raise CreekError(f"{arrivals.place(row)}the id {id_column} is blank. Give it one.")
    notes = [note for note in arrivals.notes if not _is_a_join(note)]
    notes += [f"passed over, as no attributes: {some(strange)}"] * bool(strange)
    notes += [f"not in the source, so left as they are: {some(absent)}"] * bool(absent)
    bare = [
        case.id or f"row {raw.lines[row]}"
        for case, row in zip(arrivals.cases, arrivals.rows, strict=True)
        if not has_findings(snapshot, case)
    ]
    notes += [f"passed over, with no findings: {some(bare)}"] * bool(bare)
    return replace(arrivals, notes=tuple(notes)), given


def _completed(snapshot: Snapshot, arrivals: Arrivals, given: set[str]) -> Arrivals:
    """Those with findings, each with its stored cells where the source has no such column."""
    findable = [i for i, case in enumerate(arrivals.cases) if has_findings(snapshot, case)]
    arrivals = arrivals.only(findable)
    if not (absent := snapshot.schema.attributes.keys() - given):
        return arrivals
    cases = [_keeping(case, snapshot.cases.get(case.id) or case, absent) for case in arrivals.cases]
    return replace(arrivals, cases=cases)


def _refuse_wipe(
    snapshot: Snapshot, source: str, present: set[str], new: Sorted, erasable: Sequence[str]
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
        options = " ".join(f"--erase {shlex.quote(name)}" for name in wiped)
        raise CreekError(
            f"{source} would erase {losses}. Nothing was changed. Mend the source, or leave "
            f"the blank column out of it. If the values should go, pass {options}."
        )


def _recorded(case: Case) -> set[str]:
    return {key for key, cell in case.cells.items() if cell is not NOT_APPLICABLE}


def _keeping(case: Case, old: Case, attributes: set[str]) -> Case:
    cells = {key: cell for key, cell in case.cells.items() if key not in attributes}
    return replace(case, cells=cells | {k: v for k, v in old.cells.items() if k in attributes})


def _edits(database: Database, snapshot: Snapshot, cases: list[Case]) -> dict[str, set[str]]:
    """What in each of these cases was last set by a person, and not by a build or a sync.

    It is read from the changes that stand, so an undone correction protects nothing.
    """
    history = database.history()
    states = {case.id: snapshot.cases.get(case.id) for case in cases}
    by_person: dict[str, dict[str, bool]] = defaultdict(dict)
    for entry in reversed(stacks(history)[0] if cases else []):
        undoing = database.inverse(entry.revision)
        # A value under another name is still the source's. Cells that changed columns may not be.
        in_place = undoing.attributes.keys() <= snapshot.schema.attributes.keys()
        respelt = in_place and entry.kind in REWORDING
        for id_, earlier in undoing.cases.items():
            if id_ in states:
                for key in () if respelt else _altered(earlier, states[id_]):
                    by_person[id_].setdefault(key, entry.kind != "sync")
                states[id_] = earlier
    if history[0].kind != "build":
        # A copy starts a new history, so any of its cells may be a correction.
        for id_ in (id_ for id_, first in states.items() if first):
            by_person[id_] = dict.fromkeys(snapshot.schema.attributes, True) | by_person[id_]
    return {id_: {key for key, held in keys.items() if held} for id_, keys in by_person.items()}


def _altered(old: Case | None, new: Case | None) -> set[str]:
    if new is None:
        return {_REMOVED}
    old = old or Case(new.id, {}, new.standing)
    keys = {key for key in {*old.cells, *new.cells} if old.cells.get(key) != new.cells.get(key)}
    return keys | ({_STATUS} if old.standing.status != new.standing.status else set())


def _merged(
    snapshot: Snapshot, found: Sorted, held: Mapping[str, set[str]]
) -> tuple[Sorted, dict[str, tuple[str, ...]], dict[str, tuple[str, ...]], tuple[str, ...]]:
    """The cases to store; what changes in them; what was kept from changing; and who stays out."""
    new, changed, kept, removed = Sorted(skipped=found.skipped), {}, {}, []
    diagnosis = snapshot.schema.diagnosis
    for offered in found.cases:
        old, edited = snapshot.cases.get(offered.id), held.get(offered.id, set())
        if old is None:
            if _REMOVED in edited:
                removed.append(offered.id)
            else:
                new.cases.append(offered)
            continue
        case = _keeping(offered, old, edited)
        if _STATUS in edited or (diagnosis and diagnosis.id in edited):
            case = replace(case, standing=old.standing)
        if case != offered:
            kept[case.id] = tuple(differences(snapshot, case, offered))
        if case != old:
            changed[case.id] = tuple(differences(snapshot, old, case))
            new.cases.append(case)
            new.replaced.append(case.id)
    return new, changed, kept, tuple(removed)
