"""The ways to come by a knowledge base: open one, start one, or build one from records."""

from __future__ import annotations

import os
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from creek.cases.model.narratives import choose_encoder
from creek.cases.model.snapshot import Snapshot
from creek.core import names, progress
from creek.core.arguments import checked
from creek.core.choices import Kind
from creek.core.errors import CreekError
from creek.core.safe_files import refuse_existing
from creek.editing.journal import Journal, new_entry
from creek.interchange.inputs import refuse_own_input
from creek.interchange.locate import compiled, is_database, locate, names_a_base
from creek.knowledge_base import KnowledgeBase, StrPath
from creek.store.database import Database
from creek.store.history import ChangeKind
from creek.warehouse.options import ReadKeywords, ReadOptions
from creek.warehouse.sources.address import is_relational, short_name

if TYPE_CHECKING:
    from creek.cases.model.plan import Plan
    from creek.mining.relational.miner import VirtualAttributes
    from creek.warehouse.prepare.preparation import Preparation
    from creek.warehouse.prepare.recipe import Recipe
    from creek.warehouse.reader import Source

ColumnName = Hashable | list[str]
"""A column's header, or a list of just that. A DataFrame's headers need not be strings."""


@checked
def open(name: StrPath) -> KnowledgeBase:
    """Open a `.creek` file; or, read-only, a text folder, a shipped domain or an RDF file.

    A troubleshooting table or an FMEA sheet opens too, as a knowledge base with no cases.

    Args:
        name: The path of the file or folder, or the name of a shipped domain.

    >>> open("car").ask(["engine-does-not-fire"]).matches[0].complete
    True
    """
    path = locate(name)
    if is_database(path):
        return KnowledgeBase(Journal(Database.open(path, path.name)), origin=path)
    return KnowledgeBase(Journal(*compiled(path), read_only=True), origin=path)


@checked
def init(
    path: StrPath | None = None, *, source: StrPath | None = None, overwrite: bool = False
) -> KnowledgeBase:
    """Create a knowledge base that is empty, or a copy of another.

    Args:
        path: The `.creek` file to make. Without it, the knowledge base is in memory.
        source: What to copy: anything that `open` takes, a list of failure codes or a taxonomy.
        overwrite: Replace the file at `path`, if there is one.
    """
    if source is None:
        return _create(Snapshot("new"), "created", path, overwrite)
    _check_destination(path, overwrite, source)
    snapshot = _snapshot_of(source)
    return _create(snapshot, f"copied {snapshot.name}", path, overwrite, _notes_on(source))


@checked
def build(
    source: Source | Mapping[str, Any],
    *,
    diagnosis: ColumnName | Sequence[ColumnName] | None = None,
    id: ColumnName | None = None,
    findings: Sequence[str] | None = None,
    text: Sequence[str] | None = None,
    solution: Sequence[str] | None = None,
    outcome: ColumnName | None = None,
    task: ColumnName | None = None,
    events: ColumnName | None = None,
    status: ColumnName | None = None,
    asset: Sequence[str] | None = None,
    date: ColumnName | None = None,
    cost: ColumnName | None = None,
    join_rows: bool = False,
    kinds: Mapping[str, str] | None = None,
    exclude: Sequence[str] | None = None,
    show: Sequence[str] | None = None,
    unknown: Sequence[str] | None = None,
    worked: Sequence[str] | None = None,
    failed: Sequence[str] | None = None,
    domain: StrPath | None = None,
    encoder: StrPath | None = None,
    virtual: bool | VirtualAttributes = False,
    path: StrPath | None = None,
    overwrite: bool = False,
    **reading: Unpack[ReadKeywords],
) -> KnowledgeBase:
    """Build a knowledge base from records, with a case for each row.

    The roles and the words that are named here are stored, so cases that are retained later are
    read in the same way.

    Args:
        source: A file, a folder of tables, a SQL URL, a mapping file, a DataFrame or dicts.
        diagnosis: The column that says what was wrong; or several, as levels of cause with the
            broadest first. A cell may join several causes.
        id: The column that names each case. Without it, the cases are numbered.
        findings: The columns to match on. By default they are chosen, and `info().left_out` says
            why the others were not.
        text: The columns of narrative, whose words are matched.
        solution: The columns that say what was done.
        outcome: The column that says how it ended.
        task: The column that says what was asked for.
        events: The column of what led up to the failure, such as `0: noise; 2: heat`.
        status: The column that holds open, confirmed, corrected or failed.
        asset: The column that names the machine; or several, such as site, system and unit.
        date: The column that says when, as a date or a running number such as hours in service.
        cost: The column that says what the job cost.
        join_rows: Make one case of the rows that share an id, with their actions as its steps.
        kinds: By column, how to read it: symbol, number, date, text, set or sequence.
        exclude: Columns, or patterns such as `*_EMAIL`, to neither match nor put in a report.
        show: The columns that tell a case in a list, in place of its asset and its date.
        unknown: More words that mean "not recorded" in the diagnosis or a solution; or, written as
            `COLUMN=WORD`, in another column.
        worked: Outcomes that mean that the repair worked. `info().outcomes` says how each was read.
        failed: Outcomes that mean that the repair failed.
        domain: An expert's net to join: anything that `open` takes, a list of failure codes or a
            taxonomy. Its diagnoses join the records', which then need no column of them.
        encoder: The sentence encoder for the narratives: a name on the model hub, a folder, or
            `"none"`. By default a small English model is fetched, unless there is much text.
        virtual: Findings to compute from detail tables: these, or if `True` the usual ones.
        path: The `.creek` file to make. Without it, the knowledge base is in memory.
        overwrite: Replace the file at `path`, if there is one.
        **reading: How to read the source.
    """
    from creek.cases.fitting.handover import with_background
    from creek.cases.fitting.learn import learn
    from creek.cases.model.building import from_records
    from creek.cases.model.plan import Plan
    from creek.editing.ingest.sync import with_source, with_virtual
    from creek.warehouse.reader import raw_table

    _check_destination(path, overwrite, source, domain)
    plan = Plan(
        diagnosis=names.listed(diagnosis),
        id=_one_column("id", id),
        findings=None if findings is None else names.listed(findings),
        text=names.listed(text),
        solution=names.listed(solution),
        outcome=_one_column("outcome", outcome),
        task=_one_column("task", task),
        events=_one_column("events", events),
        status=_one_column("status", status),
        asset=names.listed(asset),
        date=_one_column("date", date),
        cost=_one_column("cost", cost),
        join_rows=join_rows,
        kinds={str(column): kind for column, kind in (kinds or {}).items()},
        exclude=names.listed(exclude),
        show=names.listed(show),
        unknown=names.listed(unknown),
        worked=names.listed(worked),
        failed=names.listed(failed),
    )
    origin = short_name(source) if isinstance(source, str | os.PathLike) else None
    expert = None if domain is None else _domain_of(domain)
    name = origin or "the knowledge base"
    remarks = () if domain is None else _notes_on(domain)
    records: Any = source
    options, widening = ReadOptions(**reading), None
    if virtual is not False:
        records, widening, plan = _widened(source, virtual, plan, reading)
        remarks = (*remarks, *widening.notes)
    elif is_relational(source):
        records = raw_table(records, options, ())
        if records.id and not id and names.fold(records.id) not in map(names.fold, plan.roles()):
            plan = replace(plan, id=records.id)
    left_to_read = options if widening is None else ReadOptions()
    snapshot, notes = from_records(name, records, plan, left_to_read, expert)
    if expert is not None:
        snapshot, on_background = with_background(snapshot, expert)
        notes += on_background
    if is_relational(source):
        snapshot = replace(snapshot, settings=with_source(snapshot.settings, source, options))
    if widening is not None:
        snapshot = replace(snapshot, settings=with_virtual(snapshot.settings, widening))
    snapshot, on_encoder = choose_encoder(snapshot, None if encoder is None else os.fspath(encoder))
    snapshot = replace(snapshot, learned=learn(snapshot))
    summary = f"built from {origin or 'a table'}"
    return _create(
        snapshot, summary, path, overwrite, (*remarks, *notes, *on_encoder), kind="build"
    )


def _widened(
    source: Any, virtual: bool | VirtualAttributes, plan: Plan, reading: ReadKeywords
) -> tuple[Any, VirtualAttributes, Plan]:
    """Return the main table with virtual attributes, their definitions, and a plan with them."""
    from creek.mining.relational.miner import virtual_attributes
    from creek.warehouse.relational import read_tables

    if isinstance(virtual, bool):
        tables = read_tables(source, **reading)
        virtual = virtual_attributes(tables)
    else:
        tables = virtual.read(source, **reading)
    named, main = {*map(names.fold, plan.roles())}, tables[tables.main]
    virtual = virtual.with_lookups(tables, named)
    if plan.findings is not None:
        added = [a.name for a in virtual.attributes if names.fold(a.name) not in named]
        plan = replace(plan, findings=[*plan.findings, *added])
    if not plan.id and len(tables.id) == 1 and names.fold(tables.id[0]) not in named:
        plan = replace(plan, id=tables.id[0])
    keys = (column for key in tables.keys if key.table == tables.main for column in key.columns)
    numbered = {column: "symbol" for column in keys if main.columns[column].kind == "number"}
    return virtual.apply(tables), virtual, replace(plan, kinds={**numbered, **plan.kinds})


@checked
def prepare(
    source: Source | KnowledgeBase,
    *,
    decision: Hashable | None = None,
    id: Hashable | None = None,
    findings: Sequence[str] | None = None,
    carry: Sequence[str] | None = None,
    not_applicable: Sequence[str] | None = None,
    kinds: Mapping[str, Kind] | None = None,
    recipe: Recipe | None = None,
    **reading: Unpack[ReadKeywords],
) -> Preparation:
    """Start to prepare a table for mining. The source stays as it is.

    Args:
        source: Records, as for `build`; or a knowledge base, which supplies its own roles.
        decision: The column to be predicted.
        id: The column that names each row.
        findings: The columns to prepare. If they are named, the columns with no role are dropped.
        carry: Columns to keep as they are.
        not_applicable: The columns whose blanks mean "does not apply". By default they are found
            as `build` finds them.
        kinds: By column, how to read it: symbol, number, date, text, set or sequence.
        recipe: Earlier steps to replay, and to go on from. It names its own columns.
        **reading: How to read the source.
    """
    from creek.warehouse.prepare.preparation import Preparation

    named = {
        "decision": decision,
        "id": id,
        "findings": findings,
        "carry": carry,
        "not_applicable": not_applicable,
    }
    roles: dict[str, Any] = {role: given for role, given in named.items() if given is not None}
    records, own_roles = _table_and_roles(source)
    return Preparation.of(records, kinds=kinds, recipe=recipe, **(own_roles | roles), **reading)


def _table_and_roles(source: Source | KnowledgeBase) -> tuple[Any, dict[str, Any]]:
    """Return a knowledge base's cases with the roles of their columns, or records as they are."""
    if isinstance(source, str | os.PathLike) and names_a_base(source):
        with open(source) as knowledge_base:
            return knowledge_base.cases.for_preparing()
    if isinstance(source, KnowledgeBase):
        return source.cases.for_preparing()
    return source, {}


def _check_destination(path: StrPath | None, overwrite: bool, *sources: object) -> None:
    """Refuse a path that is taken, or is one of the sources, before any work is done."""
    if path is not None:
        refuse_own_input(Path(path), *sources)
        refuse_existing(Path(path), overwrite)


def _one_column(role: str, column: object) -> str | None:
    """Return the name of the column with this role. A DataFrame's columns need not be strings."""
    if not isinstance(column, list):
        return None if column is None else str(column)
    if len(column) > 1:
        raise CreekError(
            f"the {role} is one column, and {names.quoted(map(str, column))} are given. Choose one."
        )
    return str(column[0]) if column else None


def _snapshot_of(name: StrPath) -> Snapshot:
    """Return the snapshot that `open` would give. A taxonomy or a list of codes is taken too."""
    from creek.interchange.foreign import is_foreign

    path = locate(name)
    if path.is_dir() or is_foreign(path):
        database, snapshot = compiled(path)
        database.close()
        return snapshot
    return Database.open(path, path.name).load()


def _notes_on(name: StrPath) -> Sequence[str]:
    """Return how a table of knowledge is read. Any other source has no notes."""
    from creek.interchange.foreign import notes_on_table

    return notes_on_table(locate(name))


def _domain_of(name: StrPath) -> Snapshot:
    """Return what a domain gives. A `.creek` file gives what its cases taught, too."""
    from creek.cases.fitting.handover import as_domain
    from creek.interchange.foreign import is_foreign

    snapshot, path = _snapshot_of(name), locate(name)
    return snapshot if path.is_dir() or is_foreign(path) else as_domain(snapshot)


def _create(
    snapshot: Snapshot,
    summary: str,
    path: StrPath | None,
    overwrite: bool,
    notes: Sequence[str] = (),
    kind: ChangeKind = "other",
) -> KnowledgeBase:
    progress.report("storing")
    snapshot = replace(snapshot, name=Path(path).name if path else snapshot.name, revision=0)
    database = Database.in_memory(snapshot, new_entry(0, "create", summary, kind=kind))
    if path is None:
        return KnowledgeBase(Journal(database, snapshot), notes)
    version = database.version()
    database.save(Path(path), overwrite=overwrite)
    database.close()
    database = Database.open(Path(path), snapshot.name)
    with database.transaction():
        # Someone else may have been quick to change it.
        journal = Journal(database, snapshot if database.version() == version else None)
    return KnowledgeBase(journal, notes, origin=Path(path))
