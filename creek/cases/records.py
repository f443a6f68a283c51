"""Records, as users hold them, into cases; and cases back into records."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

import numpy as np

from creek import names
from creek.cases.attributes import Attribute
from creek.cases.casebase import USUAL, Case, Importance, Predictive, Standing, Status
from creek.cases.snapshot import Snapshot
from creek.cases.values import (
    cleaned,
    read_cell,
    refuse_case_twins,
    respell,
    symbols_in,
    with_values,
)
from creek.errors import CreekError
from creek.warehouse import cells
from creek.warehouse.column import MANY_VALUED, Absent, Column, Kind, Value, spell
from creek.warehouse.options import ReadOptions
from creek.warehouse.table import Table

STATUS, RELEVANCE = "status", "relevance"
_DOUBTED = re.compile(r"(.+)@ ?(?:0?\.[0-9]+|1(?:\.0+)?|[0-9.]+%)")


def reserved(snapshot: Snapshot, word: str) -> str:
    """The key of a record's status or relevance: with `@` if an attribute has that name."""
    return f"@{word}" if snapshot.get_attribute(word) else word


def read_case(snapshot: Snapshot, record: Mapping[str, object], id_: str = "") -> Case:
    """The case in a record. Its id is the record's, else `id_`. An absent key is unknown."""
    special = {names.fold(snapshot.settings.id_column): "id"}
    for word in (STATUS, RELEVANCE):
        special |= {f"@{word}": word, reserved(snapshot, word): word}
    held: dict[str, Value | Absent] = {}
    extras: dict[str, Any] = {}
    for key, written in record.items():
        if role := special.get(names.fold(str(key))):
            if not cells.is_blank(written):
                extras[role] = written
            continue
        attribute = snapshot.attribute(str(key))
        if attribute.id in held:
            raise CreekError(f"{attribute.name} is given twice. Give it once.")
        if (cell := read_cell(snapshot, attribute, written)) is not None:
            _refuse_doubt(attribute, cell)
            held[attribute.id] = cell
    standing = read_standing(snapshot, extras.get(STATUS), extras.get(RELEVANCE))
    return Case(_id(extras["id"]) if "id" in extras else id_, held, standing)


def _refuse_doubt(attribute: Attribute, cell: Value | Absent) -> None:
    """A query's "leak@0.7" would otherwise become a new value."""
    for symbol in symbols_in(attribute, [cell]) - attribute.values.keys():
        if doubted := _DOUBTED.fullmatch(symbol):
            raise CreekError(
                f'{attribute.name} is "{symbol}", but only a query takes a certainty. '
                f'Write "{doubted[1].strip()}", or leave {attribute.name} out if it is in doubt.'
            )


def _id(written: object) -> str:
    return written.strip() if isinstance(written, str) else cells.symbol(written)


def record_from_items(snapshot: Snapshot, items: Sequence[str]) -> dict[str, object]:
    """The record that `ATTRIBUTE=VALUE` items and the names of values make. Steps add up."""
    record: dict[str, Any] = {}
    for item in items:
        name, equals, value = (part.strip() for part in item.partition("="))
        attribute = None
        if (compared := snapshot.comparison(item)) and compared[1] == "=":
            attribute, value = compared[0], compared[2].strip()
            _refuse_denial(snapshot, attribute, value)
        elif compared and not snapshot.is_name(item):
            raise CreekError(f'"{item}" is for a query. A case takes {compared[0].name}=VALUE.')
        elif not equals or snapshot.is_name(item):
            binding = snapshot.schema.bindings.get(snapshot.concept(item, "finding"))
            if binding is None:
                raise CreekError(f'"{item}" is no value of an attribute. Write ATTRIBUTE=VALUE.')
            attribute, value = binding
        name = attribute.name if attribute else name
        if name in record and not (attribute and attribute.kind in MANY_VALUED):
            raise CreekError(f"{name} is given twice. Give it once.")
        record[name] = f"{record[name]}; {value}" if name in record else value
    return record


def _refuse_denial(snapshot: Snapshot, attribute: Attribute, value: str) -> None:
    word, _, rest = value.partition(" ")
    denies = word.lower() == "not" and snapshot.label(attribute, rest)
    if denies and not (snapshot.label(attribute, value) or cells.means_not_applicable(value)):
        raise CreekError(
            f'{attribute.name} is "{value}", but only a query rules a value out. Say what it is, '
            f'or write "{word}-{rest}" if that is a new value.'
        )


def read_standing(snapshot: Snapshot, status: object, relevance: object) -> Standing:
    """A status, and `{finding or attribute: (predictive strength, importance)}`."""
    if status is None and not relevance:
        return USUAL
    factors = {}
    if relevance and not isinstance(relevance, Mapping):
        raise CreekError(
            "relevance takes findings, each with a predictive strength and importance."
        )
    for name, pair in relevance.items() if isinstance(relevance, Mapping) else ():
        words = cells.split_members(pair, ",")
        if len(words) != 2:
            raise CreekError(
                f'the relevance of "{name}" takes a predictive strength and an importance, '
                "such as [indicative, characteristic]."
            )
        attribute = snapshot.get_attribute(name)
        factors[attribute.id if attribute else snapshot.concept(name)] = (
            names.find("predictive strength", words[0], get_args(Predictive)),
            names.find("importance", words[1], get_args(Importance)),
        )
    status = names.find("status", str(status or USUAL.status), get_args(Status))
    return Standing.model_validate({"status": status, "relevance": factors})


def read_table(
    snapshot: Snapshot, source: Any, options: ReadOptions, *, ids: bool, lenient: Sequence[str] = ()
) -> Table:
    """A file or a DataFrame, with each known column read as its attribute's kind."""
    from creek.warehouse.reader import read

    schema, id_column = snapshot.schema, snapshot.settings.id_column
    kinds: dict[str, Kind] = {attribute.name: attribute.kind for attribute in schema.ordered}
    kinds |= {id_column: "text", reserved(snapshot, RELEVANCE): "text"}
    id_ = id_column if ids else None
    labels, units = schema.labels, schema.units
    return read(source, options, kinds=kinds, labels=labels, units=units, id=id_, lenient=lenient)


def table_columns(snapshot: Snapshot, table: Table) -> dict[str, Column]:
    """The attributes' columns in a table from `read_table`, by id, spelt as the cases are."""
    columns = {}
    for name in table.columns.keys() - _special_columns(snapshot, table):
        try:
            attribute = snapshot.attribute(name)
        except CreekError as error:
            raise CreekError(f"{table.origin}: {error} Rename or remove the column.") from error
        columns[attribute.id] = cleaned(snapshot, attribute, table, name)
    return dict(sorted(columns.items()))


def table_cases(snapshot: Snapshot, table: Table) -> list[Case]:
    """The cases in a table from `read_table`. A case with no id gets an empty one."""
    columns = {key: column.cells() for key, column in table_columns(snapshot, table).items()}
    special, cases = _special_columns(snapshot, table), []
    for row in range(len(table)):
        try:
            case = read_case(snapshot, {name: table.columns[name][row] for name in special})
        except CreekError as error:
            raise CreekError(f"{table.place(row)}: {error}") from error
        held = {key: cell for key, column in columns.items() if (cell := column[row]) is not None}
        cases.append(replace(case, cells=held))
    return cases


def _special_columns(snapshot: Snapshot, table: Table) -> set[str]:
    special = (snapshot.settings.id_column, reserved(snapshot, STATUS), f"@{STATUS}")
    return {name for name in table.columns if names.fold(name) in map(names.fold, special)}


def admit(snapshot: Snapshot, cases: Sequence[Case]) -> tuple[Snapshot, list[Case]]:
    """A snapshot in which every symbol of these cases is a concept, and the cases spelt to match.

    The cases themselves are not added.
    """
    symbols = {}
    for attribute in snapshot.schema.ordered:
        if found := symbols_in(attribute, (case.cells.get(attribute.id) for case in cases)):
            refuse_case_twins(attribute, found)
            new = sorted(found - attribute.values.keys(), reverse=True)
            symbols[attribute.id] = set({names.fold(symbol): symbol for symbol in new}.values())
    grown = with_values(snapshot, symbols)
    if grown is snapshot:
        return snapshot, list(cases)

    def spelt(case: Case) -> dict[str, Any]:
        return {key: respell(grown, grown.schema[key], cell) for key, cell in case.cells.items()}

    return grown, [replace(case, cells=spelt(case)) for case in cases]


def free_ids(snapshot: Snapshot, taken: Iterable[str] = ()) -> Iterable[str]:
    """Numbers for cases that come with no id."""
    number, taken = len(snapshot.cases), set(taken)
    while True:
        number += 1
        if str(number) not in snapshot.cases.rows and str(number) not in taken:
            yield str(number)


def table_of(snapshot: Snapshot, columns: Mapping[str, Column]) -> Table:
    """Columns of all the cases, by name, as a table to mine or prepare.

    Where blanks do not apply, what is still unknown was written "?", and is no blank.
    """
    rows = len(snapshot.cases)
    unread = {a.name: np.ones(rows, bool) for a in snapshot.schema.ordered if a.blank == "n/a"}
    return Table(columns, snapshot.name, np.arange(1, rows + 1), unread=unread)


def record_of(snapshot: Snapshot, case: Case) -> dict[str, object]:
    """A case under the user's names, in the form that `read_case` takes."""
    record: dict[str, object] = {snapshot.settings.id_column: case.id}
    for attribute in snapshot.schema.ordered:
        if (cell := case.cells.get(attribute.id)) is not None:
            as_text = attribute.kind == "date" or isinstance(cell, Absent)
            record[attribute.name] = spell(attribute.kind, cell) if as_text else cell
    if case.standing.status != USUAL.status:
        record[reserved(snapshot, STATUS)] = case.standing.status
    if case.standing.relevance:
        relevance = {snapshot.net.name(c): pair for c, pair in case.standing.relevance.items()}
        record[reserved(snapshot, RELEVANCE)] = dict(sorted(relevance.items()))
    return record
