"""The ways to come by a knowledge base: open one, start one, or build one from records."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from creek.cases.model.snapshot import Snapshot
from creek.core import names, progress
from creek.core.errors import CreekError
from creek.core.safe_files import refuse_existing
from creek.editing.journal import Journal, signed
from creek.interchange.inputs import refuse_own_input
from creek.interchange.locate import compiled, is_database, locate, names_a_base
from creek.knowledge_base import KnowledgeBase, StrPath
from creek.store.database import Database
from creek.store.history import ChangeKind
from creek.warehouse.options import ReadOptions
from creek.warehouse.sources.address import is_relational, short_name

if TYPE_CHECKING:
    from creek.cases.model.building import Plan
    from creek.mining.relational.miner import VirtualAttributes
    from creek.warehouse.prepare.preparation import Preparation


def open(name: StrPath) -> KnowledgeBase:
    """Open a `.creek` file; or, read-only, a text folder, a shipped domain or an RDF file.

    >>> open("car").ask(["engine-does-not-fire"]).matches[0].complete
    True
    """
    path = locate(name)
    if is_database(path):
        return KnowledgeBase(Journal(Database.open(path, path.name)), origin=path)
    return KnowledgeBase(Journal(*compiled(path), read_only=True), origin=path)


def init(
    path: StrPath | None = None, *, source: StrPath | None = None, overwrite: bool = False
) -> KnowledgeBase:
    """A new knowledge base: empty, or a copy of `source`. Without a path it is in memory."""
    if source is None:
        return _create(Snapshot("new"), "created", path, overwrite)
    _refuse(path, overwrite, source)
    snapshot = _snapshot_of(source)
    return _create(snapshot, f"copied {snapshot.name}", path, overwrite)


def build(
    source: Any,
    *,
    diagnosis: str | None = None,
    id: str | None = None,
    findings: Sequence[str] | None = None,
    text: Sequence[str] | None = None,
    solution: Sequence[str] | None = None,
    outcome: str | None = None,
    task: str | None = None,
    events: str | None = None,
    status: str | None = None,
    kinds: Mapping[str, str] | None = None,
    exclude: Sequence[str] | None = None,
    unknown: Sequence[str] | None = None,
    worked: Sequence[str] | None = None,
    failed: Sequence[str] | None = None,
    domain: StrPath | None = None,
    virtual: bool | VirtualAttributes = False,
    path: StrPath | None = None,
    overwrite: bool = False,
    **reading: Any,
) -> KnowledgeBase:
    """A knowledge base from a file, a database or a DataFrame. Without a path it is in memory.

    With no `findings` they are chosen, and `info().left_out` says why others were not. `domain`
    joins an expert's net. `virtual` adds findings from detail tables: these, or if `True` the
    usual ones. `reading` takes the fields of `ReadOptions`, such as `sheet`.

    `exclude` names columns, or patterns such as `*_EMAIL`, that are neither matched nor put in a
    report. `unknown` names more words that mean "not recorded" in the diagnosis or a solution, or
    as `COLUMN=WORD` in another column. `worked` and `failed` name outcomes that creek does not
    understand; `info().outcomes` says how it read each. All three are stored, and cases that are
    retained later are read the same way.
    """
    from creek.cases.fitting.learn import learn
    from creek.cases.model.building import Plan, from_records
    from creek.editing.ingest.sync import remembering, with_virtual
    from creek.warehouse.reader import raw_table

    _refuse(path, overwrite, source, domain)
    plan = Plan(
        diagnosis=_one_column("diagnosis", diagnosis),
        id=_one_column("id", id),
        findings=None if findings is None else names.listed(findings),
        text=names.listed(text),
        solution=names.listed(solution),
        outcome=_one_column("outcome", outcome),
        task=_one_column("task", task),
        events=_one_column("events", events),
        status=_one_column("status", status),
        kinds={str(column): kind for column, kind in (kinds or {}).items()},
        exclude=names.listed(exclude),
        unknown=names.listed(unknown),
        worked=names.listed(worked),
        failed=names.listed(failed),
    )
    origin = short_name(source) if isinstance(source, str | os.PathLike) else None
    expert = None if domain is None else _snapshot_of(domain)
    name = origin or "the knowledge base"
    remarks: Sequence[str] = ()
    records, options, widening = source, ReadOptions(**reading), None
    if virtual is not False:
        records, widening, plan = _widened(source, virtual, plan, reading)
        remarks = widening.notes
    elif is_relational(source):
        records = raw_table(source, options, ())
        if records.id and not id and names.fold(records.id) not in map(names.fold, plan.roles()):
            plan = replace(plan, id=records.id)
    left_to_read = options if widening is None else ReadOptions()
    snapshot, notes = from_records(name, records, plan, left_to_read, expert)
    if is_relational(source):
        snapshot = replace(snapshot, settings=remembering(snapshot.settings, source, options))
    if widening is not None:
        snapshot = replace(snapshot, settings=with_virtual(snapshot.settings, widening))
    snapshot = replace(snapshot, learned=learn(snapshot))
    summary = f"built from {origin or 'a table'}"
    return _create(snapshot, summary, path, overwrite, (*remarks, *notes), kind="build")


def _widened(
    source: Any, virtual: bool | VirtualAttributes, plan: Plan, reading: Mapping[str, Any]
) -> tuple[Any, VirtualAttributes, Plan]:
    """The main table with its virtual attributes; those; and the plan that takes them in."""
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


def prepare(source: Any, **options: Any) -> Preparation:
    """Start to prepare a file, a DataFrame or a knowledge base's cases, which stay as they are.

    `options` are those of `Preparation.of`. A knowledge base supplies its own roles.
    """
    from creek.warehouse.prepare.preparation import Preparation

    if isinstance(source, str | os.PathLike) and names_a_base(source):
        with open(source) as knowledge_base:
            return prepare(knowledge_base, **options)
    if not isinstance(source, KnowledgeBase):
        return Preparation.of(source, **options)
    table, roles = source.cases.for_preparing()
    given = {name: value for name, value in options.items() if value is not None}
    return Preparation.of(table, **roles | given)


def _refuse(path: StrPath | None, overwrite: bool, *sources: object) -> None:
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
    """What `open` would give. Here a table is welcome too, as a taxonomy."""
    from creek.interchange.foreign import is_foreign

    path = locate(name)
    if path.is_dir() or is_foreign(path):
        database, snapshot = compiled(path)
        database.close()
        return snapshot
    return Database.open(path, path.name).load()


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
    database = Database.in_memory(snapshot, signed(0, "create", summary, kind=kind))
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
