"""What cases.csv and cases.yaml say of a snapshot. Whatever is written has been read back."""

from __future__ import annotations

import csv
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from creek.cases.model.attributes import Attribute
from creek.cases.model.casebase import USUAL, CaseBase, codes_in
from creek.cases.model.records import RELEVANCE, STATUS, reserved
from creek.cases.model.snapshot import Snapshot
from creek.core import names, progress
from creek.core.arrays import Ints, Mask
from creek.core.errors import CreekError
from creek.core.safe_files import spreadsheet_text
from creek.store.text.cases_file import cell_of
from creek.store.text.emit import Exact
from creek.store.text.table_file import table_base
from creek.warehouse.column import NOT_APPLICABLE, Value, spell
from creek.warehouse.formats.yaml_nodes import YamlNode

FEW_CASES = 200
"""Up to so many, all cases go to cases.yaml."""

_ROUNDS = 4
Rows = Ints


def write_table(snapshot: Snapshot, path: Path) -> Rows:
    """Write the cases that a table holds exactly, if they are many. Return the other rows."""
    cases = snapshot.cases
    rows = np.array(sorted(range(len(cases)), key=lambda row: names.natural(cases.ids[row])), int)
    if len(rows) <= FEW_CASES:
        return rows
    texts, fits = _table_texts(snapshot)
    # The reader looks at whole columns, so a row that leaves may change how another is read.
    for _ in range(_ROUNDS):
        if len(chosen := rows[fits[rows]]) <= FEW_CASES:
            break
        progress.report(f"writing {path.name}")
        # With the mark, Excel too knows that it is UTF-8.
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(map(spreadsheet_text, texts))
            writer.writerows(
                zip(*(column[chosen].tolist() for column in texts.values()), strict=True)
            )
        try:
            same = _same(cases, chosen, table_base(snapshot, path)[0])
        except CreekError:
            break
        if same.all():
            return rows[~fits[rows]]
        fits[chosen] = same
    path.unlink(missing_ok=True)
    return rows


def _table_texts(snapshot: Snapshot) -> tuple[dict[str, NDArray[Any]], Mask]:
    """Return each column's cells as text, and the rows that may survive a round trip in a table."""
    cases = snapshot.cases
    texts = {snapshot.settings.id_column: np.array([*map(spreadsheet_text, cases.ids)], object)}
    fits = np.array([id_ == id_.strip() and id_.isprintable() for id_ in cases.ids])
    for attribute in snapshot.schema.ordered:
        column = snapshot.column(attribute)
        spelt = [_table_text(attribute, value) for value in column.values.tolist()]
        absent = ("?", "") if attribute.blank == "n/a" else ("", str(NOT_APPLICABLE))
        texts[attribute.name] = column.by_row(np.array(spelt, object), *absent)
        fits &= column.by_row(np.array(["\0" not in text for text in spelt], bool), True, True)
    for id_, standing in cases.standings.items():
        fits[cases.rows[id_]] &= not standing.relevance
    if any(standing.status != USUAL.status for standing in cases.standings.values()):
        statuses = [cases.standing(row).status for row in range(len(cases))]
        texts[reserved(snapshot, STATUS)] = np.array(statuses, object)
    return texts, fits


def _table_text(attribute: Attribute, value: Value) -> str:
    text = spell(attribute.kind, value)
    # Without a semicolon in the column, a comma would be taken to divide members.
    if isinstance(value, tuple) and len(value) == 1 and ("," in text or "|" in text):
        text += ";"
    return spreadsheet_text(text)


def _same(cases: CaseBase, rows: Rows, read: CaseBase) -> Mask:
    """Return a mask of the rows that were read back just as they were written."""
    places = np.array([read.rows.get(cases.ids[row], -1) for row in rows.tolist()])
    same = places >= 0
    if not same.any():
        return same
    for key, column in cases.columns.items():
        same &= codes_in(column, read.columns[key])[places] == column.codes[rows]
    return same


def cases_data(snapshot: Snapshot, rows: Rows) -> dict[str, Any]:
    """Return the content of cases.yaml for these rows."""
    cases = snapshot.cases.take(rows)
    records: list[dict[str, Any]] = [{} for _ in cases.ids]
    for attribute in progress.track("writing cases", snapshot.schema.ordered):
        column = cases.columns[attribute.id]
        written = [_written(snapshot, attribute, value) for value in column.values.tolist()]
        by_code = [None, str(NOT_APPLICABLE), *written]
        for row in np.flatnonzero(column.codes).tolist():
            records[row][attribute.name] = by_code[column.codes[row]]
    for id_, standing in cases.standings.items():
        record = records[cases.rows[id_]]
        if standing.status != USUAL.status:
            record[reserved(snapshot, STATUS)] = standing.status
        if standing.relevance:
            pairs = ((snapshot.net.name(id_), pair) for id_, pair in standing.relevance.items())
            record[reserved(snapshot, RELEVANCE)] = dict(sorted(pairs))
    return dict(zip(cases.ids, records, strict=True))


def _written(snapshot: Snapshot, attribute: Attribute, value: Value) -> Any:
    """Return a value as people write it, or marked as exact if that would be read as another."""
    with suppress(CreekError):
        text = spell(attribute.kind, value)
        node = YamlNode([*map(YamlNode, value)] if isinstance(value, tuple) else text)
        if cell_of(snapshot, attribute, node) == value:
            return text if attribute.kind == "date" else value
    return Exact(spell("number", value) if isinstance(value, float) else value)
