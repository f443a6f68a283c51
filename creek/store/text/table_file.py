"""Reading cases.csv, through the one table reader."""

from __future__ import annotations

import re
from pathlib import Path

from creek.cases.model.casebase import USUAL, CaseBase
from creek.cases.model.records import (
    STATUS,
    keys_of,
    read_standing,
    read_table,
    reserved,
    table_columns,
)
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.values import read_cell
from creek.core import names
from creek.core.errors import CreekError, LimitError
from creek.core.faults import Fault
from creek.store.text.draft import FolderDraft
from creek.warehouse import cells
from creek.warehouse.column import Cell, Column
from creek.warehouse.formats.yaml_nodes import YamlNode
from creek.warehouse.options import ReadOptions
from creek.warehouse.reader import read
from creek.warehouse.table import Table

_ROW = re.compile(r"rows? ([0-9]+)")


def table_base(snapshot: Snapshot, path: Path) -> tuple[CaseBase, Table]:
    """Return the cases in a file, and the table that they were read from, row for row."""
    # Whatever the source had, this file is written with decimal points.
    table = read_table(snapshot, path, ReadOptions(decimal="."), ids=True)
    ids = list(map(str, table.columns[table.name(snapshot.settings.id_column)].cells()))
    standings = {}
    for name, column in table.columns.items():
        if _is_status(snapshot, name):
            statuses = column.cells()
            said = {word: read_standing(snapshot, word, None) for word in set(statuses)}
            unusual = {word: standing for word, standing in said.items() if standing != USUAL}
            pairs = zip(ids, statuses, strict=True)
            standings = {id_: unusual[word] for id_, word in pairs if word in unusual}
    base = CaseBase(ids, table_columns(snapshot, table), standings)
    return base.with_columns(snapshot.schema.kinds), table


def _is_status(snapshot: Snapshot, header: str) -> bool:
    return names.fold(header) in keys_of(snapshot, STATUS)


def read_table_file(draft: FolderDraft, snapshot: Snapshot, path: Path) -> CaseBase:
    """Return the cases in a file. If it is refused, note its faults and salvage the rest."""
    try:
        base, table = table_base(snapshot, path)
    except LimitError:
        raise
    except CreekError as error:
        # The reader stops at its first fault, so a second look is needed to list them all.
        before = len(draft.faults)
        base = _salvage(draft, snapshot, path)
        if len(draft.faults) == before:
            draft.faults.append(_refusal(str(error), path))
        return base
    _note_rows(draft, base.ids, table, path)
    draft.faults += [Fault("file", f"{note}.", "warning", str(path)) for note in table.notes]
    return base


def _refusal(message: str, path: Path) -> Fault:
    message = message.removeprefix(f"{path.name}, ").removeprefix(f"{path.name}: ")
    row = _ROW.match(message)
    return Fault("form", message, file=str(path), line=int(row[1]) if row else None)


def _note_rows(draft: FolderDraft, ids: list[str], table: Table, path: Path) -> None:
    file = str(path)
    for id_, line in zip(ids, table.lines.tolist(), strict=True):
        here = YamlNode(id_, file, line)
        if not id_:
            draft.fault(here, "form", "the id is blank. Give the case one.")
        elif (first := draft.places.setdefault(("case", id_), here)) is not here:
            message = f'the id "{id_}" is already on line {first.line}. Change one.'
            draft.fault(here, "repeated-name", message)


def _salvage(draft: FolderDraft, snapshot: Snapshot, path: Path) -> CaseBase:
    """Read the file as text, and note every column, id and cell that will not do."""
    id_column = snapshot.settings.id_column
    known = [id_column, reserved(snapshot, STATUS), *(a.name for a in snapshot.schema.ordered)]
    try:
        table = read(path, needs=[id_column], kinds=dict.fromkeys(known, "text"), uses=known)
    except CreekError:
        return CaseBase()
    ids = [str(id_ or "") for id_ in table.columns[table.name(id_column)].cells()]
    _note_rows(draft, ids, table, path)
    columns = {}
    for name, column in table.columns.items():
        attribute = snapshot.get_attribute(name)
        if names.fold(name) == names.fold(id_column):
            continue
        if attribute is None and not _is_status(snapshot, name):
            header = YamlNode(name, str(path), int(table.lines.min(initial=2)) - 1)
            draft.fault(header, "dangling-name", draft.unknown("attribute", name, known))
            continue
        cleaned, problems = _clean(snapshot, name, column)
        for text, line in zip(column.cells(), table.lines.tolist(), strict=True):
            if text in problems:
                draft.fault(YamlNode("", str(path), line), "form", problems[text])
        if attribute:
            columns[attribute.id] = cleaned
    return CaseBase(ids, columns)


def _clean(snapshot: Snapshot, name: str, column: Column) -> tuple[Column, dict[Cell, str]]:
    """Return a column of text as its attribute's kind, and the fault of each text that is not."""
    attribute = snapshot.get_attribute(name)
    problems: dict[Cell, str] = {}

    def clean(text: str) -> Cell:
        try:
            if attribute:
                return read_cell(snapshot, attribute, text)
            read_standing(snapshot, text, None)
        except cells.AmbiguousCellError:
            pass  # The rest of its column may settle a cell that alone reads in two ways.
        except CreekError as error:
            problems[text] = error.note
        return None

    return column.mapped(attribute.kind if attribute else "text", clean), problems
