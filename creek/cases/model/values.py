"""From what a user wrote to a clean cell, and from a new value to its concept."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from creek.cases.model.attributes import Attribute, Schema
from creek.cases.model.events import split_event
from creek.cases.model.placeholders import recorded, without_placeholders
from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.core.arrays import Floats
from creek.core.errors import CreekError
from creek.core.messages import Operation, Option, Phrase
from creek.semnet.model import Concept
from creek.semnet.net import numbered, updated
from creek.warehouse import cells
from creek.warehouse.column import NOT_APPLICABLE, Cell, Column
from creek.warehouse.kinds import codes, durations
from creek.warehouse.kinds.traits import DECIMAL_MARKS
from creek.warehouse.table import Table
from creek.warehouse.units import conversion

_UNKNOWN = ("?", "unknown")
_POINT_OR_THOUSANDS = re.compile(
    r"(?<![0-9,@])(?<![0-9]\.)[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9,eE]|\.[0-9])"
)


def read_cell(snapshot: Snapshot, attribute: Attribute, written: object) -> Cell:
    """Return the cell that `written` stands for. A known value comes back as the cases spell it."""
    try:
        return recorded(attribute, _cell_as_written(snapshot, attribute, written))
    except cells.NoTextError as error:
        raise error.at(attribute.name) from None


def _cell_as_written(snapshot: Snapshot, attribute: Attribute, written: object) -> Cell:
    if cells.is_blank(written) or (isinstance(written, str) and written.strip() == "?"):
        return None
    if attribute.traits.is_free_text:
        return (
            NOT_APPLICABLE
            if cells.means_not_applicable(written)
            else attribute.traits.read(written)
        )
    if isinstance(written, str) and (label := _label(snapshot, attribute, written)):
        return (label,) if attribute.traits.is_many_valued else label
    if cells.means_not_applicable(written):
        return NOT_APPLICABLE
    if attribute.traits.is_many_valued:
        return respell(snapshot, attribute, tuple(members_of(snapshot, attribute, written))) or None
    if isinstance(written, list | tuple | set | dict):
        raise CreekError(f"{attribute.name} takes one value, not {written}.")
    if attribute.traits.is_ordered:
        return read_number(attribute, without_thousands(snapshot, attribute, written))
    return respell(snapshot, attribute, cells.symbol(written))


def members_of(snapshot: Snapshot, attribute: Attribute, written: object) -> list[str]:
    """Split a cell at ";". Known values of a set may also be divided as they are in a file."""
    if attribute.traits.has_independent_members and isinstance(written, str):
        if snapshot.label(attribute, written):
            return [written]
        for mark in "|\n,":
            parts = cells.split_members(written, mark)
            if parts and all(snapshot.label(attribute, part) for part in parts):
                return parts
    return cells.split_members(written)


def respell(snapshot: Snapshot, attribute: Attribute, cell: Cell) -> Cell:
    """Return a clean cell with its known symbols spelt as the cases spell them."""
    if isinstance(cell, str) and not attribute.traits.is_free_text:
        return _label(snapshot, attribute, cell) or cell
    if isinstance(cell, tuple) and attribute.role == "events":
        return tuple(_respell_event(snapshot, event) for event in cell)
    if isinstance(cell, tuple):
        members = [str(respell(snapshot, attribute, member)) for member in cell]
        return attribute.traits.pack(members)
    return cell


def _label(snapshot: Snapshot, attribute: Attribute, spelling: str) -> str | None:
    label = snapshot.label(attribute, spelling)
    if label and label != spelling:
        refuse_case_twins(attribute, {label, cells.symbol(spelling)})
        if cells.case_may_matter(label, spelling):
            return _twin(attribute, spelling) or label
    return label


def _twin(attribute: Attribute, spelling: str) -> str | None:
    """Return the value that is meant where there are several, such as "Co" and "CO"."""
    key = names.fold(spelling)
    twins = sorted(label for label in attribute.values if names.fold(label) == key)
    if len(twins) < 2:
        return None
    if meant := [label for label in twins if not cells.case_may_matter(label, spelling)]:
        return meant[0]
    raise CreekError(
        f'{attribute.name} has {names.quoted(twins)} as different values, and "{spelling}" may '
        "be either. Write it as one of them."
    )


def respelling_notes(snapshot: Snapshot, attribute: Attribute, symbols: Iterable[str]) -> list[str]:
    """Return a note for each symbol such as "Co" that is read as a known one such as "CO"."""
    labels = {symbol: snapshot.schema.label(attribute, symbol) for symbol in sorted(symbols)}
    return [
        f'{attribute.name} is read with "{symbol}" as "{label}". '
        f'If they are different values, give "{symbol}" another name'
        for symbol, label in labels.items()
        if label and cells.case_may_matter(symbol, label)
    ]


def refuse_case_twins(attribute: Attribute, symbols: Iterable[str]) -> None:
    """Refuse to take "mW" for "MW", unless the attribute has both as values."""
    for twins in cells.case_twins(symbols):
        if not attribute.values.keys() >= set(twins):
            raise CreekError(
                f"{attribute.name} has {names.quoted(twins)}, which differ only in letter case. "
                "If they are one value, write them alike. If not, rename them so that their "
                "letters differ."
            )


def cleaned(snapshot: Snapshot, attribute: Attribute, table: Table, header: str) -> Column:
    """Return a file's column spelt as the cases are, with blanks as the attribute reads them."""
    column = table.without_blanks(header) if attribute.blank == "n/a" else table.columns[header]
    if column.traits.is_free_text and any(map(cells.means_not_applicable, column.values)):
        column = column.mapped("text", lambda text: read_cell(snapshot, attribute, text))
    elif not column.is_numeric and (attribute.values or attribute.role == "events"):
        column = column.mapped(column.kind, lambda value: respell(snapshot, attribute, value))
    return without_placeholders(attribute, column)


def joined(first: Column, second: Column) -> tuple[Column, list[int]]:
    """Merge two columns of one attribute, and return the rows in which they disagree too."""
    held, clashes = list[Cell](), []
    for row, (one, other) in enumerate(zip(first.cells(), second.cells(), strict=True)):
        if other is None or (other is NOT_APPLICABLE and one is not None):
            other = one
        elif (
            first.traits.has_independent_members
            and isinstance(one, tuple)
            and isinstance(other, tuple)
        ):
            other = first.traits.pack([*one, *other])
        elif one not in (None, NOT_APPLICABLE, other):
            clashes.append(row)
        held.append(other)
    return Column.of(first.kind, held), clashes


def _respell_event(snapshot: Snapshot, event: str) -> str:
    step = split_event(event)[1]
    concept = snapshot.net.get(step)
    return event.removesuffix(step) + concept.name if concept else event


def read_number(attribute: Attribute, written: object) -> float | None:
    """Return a number in the attribute's unit, or a date in days; `None` for "unknown" or "?"."""
    try:
        if (number := _parse(attribute, written)) is not None:
            return number
    except cells.NoTextError:
        raise  # `read_cell` names the attribute, as it does for every kind.
    except CreekError as error:
        raise error.at(attribute.name) from None
    if names.fold(cells.as_text(written)) in _UNKNOWN:
        return None
    measure = cells.amount_and_unit(str(written))
    if attribute.traits.has_unit and measure and not attribute.unit:
        raise CreekError(
            f'{attribute.name} has no unit to convert "{measure[1]}" to. Give the number alone, '
            "or set the attribute's unit."
        )
    message = f'{attribute.name} is a {attribute.kind}, and "{written}" is not one.'
    if intervals := names.nearest(str(written), attribute.intervals) or list(attribute.intervals):
        raise CreekError(f"{message} Give a number, or {names.quoted(intervals, 'or')}.")
    raise CreekError(f"{message} Write it like {attribute.traits.example}.")


def _parse(attribute: Attribute, written: object) -> float | None:
    """Return a number or a date, in the attribute's notation if it reads in two ways."""
    if attribute.kind == "date":
        days = attribute.traits.read(written, attribute.notation, attribute.name)
        return days if isinstance(days, float) else cells.parse_serial(cells.symbol(written))
    if cells.is_number(written):
        return cells.parse_number(written)
    # creek prints decimal points, so a point alone is for `without_thousands` to settle.
    decimal = DECIMAL_MARKS.get(attribute.notation) if "," in str(written) else None
    number = _with_unit(attribute, written, decimal) if attribute.unit else None
    return cells.parse_number(written, decimal) if number is None else number


def without_thousands(snapshot: Snapshot, attribute: Attribute, written: object) -> object:
    """Return what was typed, with 2.250 as 2250 where the records have decimal commas.

    It may also be copied from an answer, which has decimal points. The two readings differ by a
    factor of 1,000, so the one that lies nearer to a stored number is meant.
    """
    if attribute.notation != "decimal-comma" or not isinstance(written, str):
        return written
    sizes = np.abs(_stored_numbers(snapshot, attribute))
    if not (sizes := sizes[sizes > 0]).size:
        return written

    def distance(number: str) -> float:
        return float(np.abs(np.log(sizes / float(number))).min())

    return _POINT_OR_THOUSANDS.sub(
        lambda found: min(found[0], found[0].replace(".", ""), key=distance), written
    )


def _stored_numbers(snapshot: Snapshot, attribute: Attribute) -> Floats:
    column = snapshot.cases.columns.get(attribute.id)
    return np.empty(0) if column is None else column.numbers[~np.isnan(column.numbers)]


def refuse_code(snapshot: Snapshot, attribute: Attribute, written: object) -> None:
    """Refuse to store a code such as 02134 among numbers, where it would lose digits."""
    if attribute.kind != "number" or attribute.unit or not len(snapshot.cases):
        return
    text = cells.symbol(written) if isinstance(written, str | int) else ""
    if not re.match(codes.MAYBE_CODE, text):
        return
    if codes.would_lose_code(text, attribute.name, _stored_numbers(snapshot, attribute)):
        raise CreekError(
            f'{attribute.name} holds numbers, so "{text}" would be stored as '
            f"{cells.symbol(float(text))}.",
            Phrase(
                "If it is a code, first use {} with {}.",
                Operation("edit.set"),
                Option("kind", "symbol"),
            ),
            "If it is no code, write it as that number.",
        )


def _with_unit(attribute: Attribute, written: object, decimal: str | None) -> float | None:
    """Return "60 psi", "$40" or a duration such as 1:30 in the attribute's unit."""
    text = cells.symbol(written)
    hours = durations.hours(text, attribute.name)
    if hours is not None and conversion.are_comparable(durations.UNIT, attribute.unit):
        return conversion.convert(hours, durations.UNIT, attribute.unit)
    return conversion.read_amount(text, attribute.unit, decimal)


def symbols_in(attribute: Attribute, held: Iterable[Cell]) -> set[str]:
    """Return the symbols in these cells that are, or should become, concepts."""
    if attribute.role in ("detail", "events") or not attribute.traits.is_symbolic:
        return set()
    groups = (cell if isinstance(cell, tuple) else (cell,) for cell in held)
    return {symbol for group in groups for symbol in group if isinstance(symbol, str)}


def with_values(snapshot: Snapshot, symbols: dict[str, set[str]]) -> Snapshot:
    """Return a snapshot in which these symbols, by attribute id, are concepts.

    A symbol that only one attribute has becomes the expert's concept of that name, if there is
    one and it is free. Any other becomes a new concept, `ATTRIBUTE=symbol`. Concepts match whatever
    their case, so those of "Co" and "CO" also say which case they have.
    """
    net, schema = snapshot.net, snapshot.schema
    owners: dict[str, set[str]] = {}
    for id_, labels in symbols.items():
        for label in labels:
            owners.setdefault(names.fold(label), set()).add(id_)
    taken = {*schema.bindings, *schema.attributes}
    concepts: dict[str, Concept] = {}
    attributes = {}
    for id_, labels in sorted(symbols.items()):
        attribute, bound = schema[id_], {}
        spellings = Counter(map(names.fold, labels))
        for label in sorted(labels - attribute.values.keys()):
            name = f"{attribute.name}={label}"
            namesake = net.get(label) if len(owners[names.fold(label)]) == 1 else None
            if spellings[names.fold(label)] > 1:
                names_ = numbered(f"{name} ({_case_of(label)})")
                made = {names.fold(concept.name) for concept in concepts.values()}
                name, namesake = next(n for n in names_ if names.fold(n) not in made), None
            concept = next((c for c in (net.get(name), namesake) if c and c.id not in taken), None)
            if concept is None:
                concept = net.new_concept(net.free_name(name), taken)
                concepts[concept.id] = concept
            taken.add(concept.id)
            bound[label] = concept.id
        if bound:
            attributes[id_] = attribute.model_copy(update={"values": attribute.values | bound})
    if not attributes:
        return snapshot
    schema = Schema(updated(schema.attributes, attributes))
    return replace(snapshot, net=net.changed(concepts=concepts), schema=schema)


def _case_of(label: str) -> str:
    if label.isupper():
        return "capitals"
    return "lower case" if label.islower() else "mixed case"
