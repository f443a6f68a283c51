"""Records, as users hold them, into cases; and cases back into records."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

import numpy as np

from creek.cases.model.attributes import Attribute, Schema, for_reading
from creek.cases.model.casebase import (
    USUAL,
    Case,
    Importance,
    Predictive,
    Standing,
    Status,
    cells_by_row,
)
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.values import (
    cleaned,
    joined,
    members_of,
    read_cell,
    refuse_case_twins,
    refuse_code,
    respell,
    respelling_notes,
    symbols_in,
    with_values,
)
from creek.core import names
from creek.core.arrays import Ints
from creek.core.errors import CreekError
from creek.core.messages import Phrase
from creek.warehouse import cells
from creek.warehouse.column import Absent, Column, Value, spell
from creek.warehouse.kinds import codes
from creek.warehouse.options import Notation, ReadOptions
from creek.warehouse.raw import RawColumn, RawTable
from creek.warehouse.table import Table

STATUS = "status"
RELEVANCE = "relevance"
"""The keys under which a record gives its case's standing."""

_DOUBTED = re.compile(r"(.+)@ ?(?:0?\.[0-9]+|1(?:\.0+)?|[0-9.]+%)")


def reserved(snapshot: Snapshot, word: str) -> str:
    """Return the key of a record's status or relevance: with `@` if an attribute has that name."""
    return f"@{word}" if snapshot.get_attribute(word) else word


def keys_of(snapshot: Snapshot, word: str) -> tuple[str, str]:
    """Return the folded keys under which a record may give its status, or its relevance."""
    return f"@{word}", reserved(snapshot, word)


def is_id_or_status(snapshot: Snapshot, header: str) -> bool:
    """Return whether a column is one of the two that hold no attribute."""
    keys = names.fold(snapshot.settings.id_column), *keys_of(snapshot, STATUS)
    return names.fold(header) in keys


def read_case(snapshot: Snapshot, record: Mapping[str, object], id_: str = "") -> Case:
    """Return the case in a record. Its id is the record's, else `id_`. An absent key is unknown."""
    special = {names.fold(snapshot.settings.id_column): "id"}
    special |= {key: word for word in (STATUS, RELEVANCE) for key in keys_of(snapshot, word)}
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
        refuse_code(snapshot, attribute, written)
        if (cell := read_cell(snapshot, attribute, written)) is not None:
            _refuse_doubt(attribute, cell)
            held[attribute.id] = cell
    standing = read_standing(snapshot, extras.get(STATUS), extras.get(RELEVANCE))
    return Case(_id(extras["id"]) if "id" in extras else id_, _by_level(snapshot, held), standing)


def _by_level(snapshot: Snapshot, held: dict[str, Value | Absent]) -> dict[str, Value | Absent]:
    """Spread a diagnosis over its levels, if it is given once and as an answer names it."""
    given = [level for level in snapshot.schema.diagnosis_levels if level.id in held]
    if len(given) != 1 or (label := held[given[0].id]) in given[0].values:
        return held
    if not (spread := snapshot.causes.cells(str(label))):
        return held
    return {key: cell for key, cell in held.items() if key != given[0].id} | spread


def _refuse_doubt(attribute: Attribute, cell: Value | Absent) -> None:
    """Refuse a query's "leak@0.7", which would otherwise become a new value."""
    for symbol in symbols_in(attribute, [cell]) - attribute.values.keys():
        if doubted := _DOUBTED.fullmatch(symbol):
            raise CreekError(
                f'{attribute.name} is "{symbol}", but only a query takes a certainty. '
                f'Write "{doubted[1].strip()}", or leave {attribute.name} out if it is in doubt.'
            )


def _id(written: object) -> str:
    return written.strip() if isinstance(written, str) else cells.symbol(written)


def record_from_items(snapshot: Snapshot, items: Sequence[str]) -> dict[str, object]:
    """Return the record that `ATTRIBUTE=VALUE` items and the names of values make. Steps add up."""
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
        if name in record and not (attribute and attribute.traits.is_many_valued):
            raise CreekError(f"{name} is given twice. Give it once.")
        record[name] = f"{record[name]}; {value}" if name in record else value
    return record


def _refuse_denial(snapshot: Snapshot, attribute: Attribute, value: str) -> None:
    """Refuse a query's "not leak", which would otherwise become a new value."""
    word, _, rest = value.partition(" ")
    denies = word.lower() == "not" and snapshot.label(attribute, rest)
    if denies and not (snapshot.label(attribute, value) or cells.means_not_applicable(value)):
        raise CreekError(
            f'{attribute.name} is "{value}", but only a query rules a value out. Say what it is, '
            f'or write "{word}-{rest}" if that is a new value.'
        )


def read_standing(snapshot: Snapshot, status: object, relevance: object) -> Standing:
    """Parse a status, and `{finding or attribute: (predictive strength, importance)}`."""
    if status is None and not relevance:
        return USUAL
    factors, relevance = {}, relevance or {}
    if not isinstance(relevance, Mapping):
        raise CreekError(
            "relevance takes findings, each with a predictive strength and importance."
        )
    for name, pair in relevance.items():
        words = cells.split_members(pair, ",")
        if len(words) != 2:
            raise CreekError(
                f'the relevance of "{name}" takes a predictive strength and an importance, '
                "such as [indicative, characteristic]."
            )
        factors[snapshot.identity(name)] = (
            names.find("predictive strength", words[0], get_args(Predictive)),
            names.find("importance", words[1], get_args(Importance)),
        )
    status = names.find("status", str(status or USUAL.status), get_args(Status))
    return Standing.model_validate({"status": status, "relevance": factors})


def read_table(
    snapshot: Snapshot, source: Any, options: ReadOptions, *, ids: bool, lenient: Sequence[str] = ()
) -> Table:
    """Return a file or a DataFrame, with each known column read as its attribute's kind."""
    from creek.warehouse.reader import raw_table, read

    known, id_column = for_reading(snapshot.headers), snapshot.settings.id_column
    known["kinds"] |= {id_column: "text", reserved(snapshot, RELEVANCE): "text"}
    raw = raw_table(source, options, [id_column] if ids else [])
    _refuse_codes(snapshot, raw)
    table = read(raw, options, id=id_column if ids else None, lenient=lenient, **known)
    notes = list(table.notes)
    for header, column in table.columns.items():
        if (attribute := snapshot.get_attribute(header)) and attribute.values:
            notes += respelling_notes(snapshot, attribute, symbols_in(attribute, column.values))
    return replace(table, notes=tuple(notes))


def _refuse_codes(snapshot: Snapshot, table: RawTable) -> None:
    for header, raw in zip(table.headers, table.columns, strict=True):
        attribute = snapshot.get_attribute(header)
        if not (attribute and attribute.kind == "number" and isinstance(raw, RawColumn)):
            continue
        suspects = raw.filled & raw.matching(codes.MAYBE_CODE)
        if suspects.any() and codes.pads_decimals(raw):
            suspects &= ~raw.matching(r"\.")
        for index in np.flatnonzero(suspects).tolist():
            try:
                refuse_code(snapshot, attribute, raw.texts[index].as_py())
            except CreekError as error:
                line = table.lines[np.argmax(raw.codes == index)]
                raise error.at(f"{table.origin}, row {line}") from None


def record_notes(snapshot: Snapshot, records: Iterable[Mapping[str, object]]) -> tuple[str, ...]:
    """Return what the reader would note of these records' spellings, were they a file."""
    notes = []
    for record in records:
        for key, written in record.items():
            if (attribute := snapshot.get_attribute(str(key))) and attribute.values:
                symbols = symbols_in(attribute, members_of(snapshot, attribute, written))
                notes += respelling_notes(snapshot, attribute, symbols)
    return tuple(dict.fromkeys(notes))


def table_columns(snapshot: Snapshot, table: Table) -> dict[str, Column]:
    """Return the columns of a table from `read_table` by attribute id, spelt as the cases are."""
    columns: dict[str, Column] = {}
    headers: dict[str, str] = {}
    for name in (name for name in table.columns if not is_id_or_status(snapshot, name)):
        try:
            attribute = snapshot.attribute(name)
        except CreekError as error:
            cause = Phrase("{}: {}", table.origin, error.note)
            raise CreekError(cause, "Rename or remove the column.") from error
        column = cleaned(snapshot, attribute, table, name)
        # A file from before two attributes were merged has a column for each.
        if (other := headers.setdefault(attribute.id, name)) != name:
            column, clashes = joined(columns[attribute.id], column)
            if clashes:
                raise CreekError(
                    f'{table.place(clashes[0])}: "{other}" and "{name}" are both '
                    f"{attribute.name}, and differ. Keep one."
                )
        columns[attribute.id] = column
    return dict(sorted(columns.items()))


def with_notations(snapshot: Snapshot, notations: Mapping[str, Notation]) -> Snapshot:
    """Return a snapshot whose attributes remember a table's notations, unless they have one."""
    attributes = dict(snapshot.schema.attributes)
    for header, notation in notations.items():
        if (attribute := snapshot.get_attribute(header)) and attribute.notation is None:
            attributes[attribute.id] = attribute.model_copy(update={"notation": notation})
    if attributes == snapshot.schema.attributes:
        return snapshot
    return replace(snapshot, schema=Schema(attributes))


def table_cases(
    snapshot: Snapshot, table: Table, columns: Mapping[str, Column], rows: Ints
) -> list[Case]:
    """Return the cases in these rows of a table, given its `table_columns`.

    A missing id is empty.
    """
    special, cases = [name for name in table.columns if is_id_or_status(snapshot, name)], []
    for row, held in zip(rows.tolist(), cells_by_row(columns, rows), strict=True):
        try:
            case = read_case(snapshot, {name: table.columns[name][row] for name in special})
        except CreekError as error:
            raise error.at(table.place(row)) from None
        cases.append(Case(case.id, held, case.standing))
    return cases


def admit(snapshot: Snapshot, cases: Sequence[Case]) -> tuple[Snapshot, list[Case]]:
    """Return a snapshot in which these cases' symbols are concepts, and the cases respelt.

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


def table_of(snapshot: Snapshot, columns: Mapping[str, Column]) -> Table:
    """Return columns of all the cases, by name, as a table to mine or prepare.

    Where blanks do not apply, what is still unknown was written "?", and is no blank.
    """
    rows = len(snapshot.cases)
    unread = {a.name: np.ones(rows, bool) for a in snapshot.schema.ordered if a.blank == "n/a"}
    return Table(columns, snapshot.name, np.arange(1, rows + 1), unread=unread)


def record_of(snapshot: Snapshot, case: Case) -> dict[str, object]:
    """Return a case under the user's names, in the form that `read_case` takes."""
    record: dict[str, object] = {snapshot.settings.id_column: case.id}
    for attribute in snapshot.schema.ordered:
        if (cell := case.cells.get(attribute.id)) is not None:
            record[attribute.name] = attribute.traits.recorded(cell)
    if case.standing.status != USUAL.status:
        record[reserved(snapshot, STATUS)] = case.standing.status
    if case.standing.relevance:
        relevance = {snapshot.net.name(c): pair for c, pair in case.standing.relevance.items()}
        record[reserved(snapshot, RELEVANCE)] = dict(sorted(relevance.items()))
    return record


def spell_field(value: Any) -> str:
    """Return one value of `record_of` as text."""
    if isinstance(value, Mapping):
        return "; ".join(f"{name}: {', '.join(pair)}" for name, pair in value.items())
    return spell("number", value)
