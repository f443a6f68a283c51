"""From what a user wrote to a clean cell, and from a new value to its concept."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from creek import names
from creek.cases.attributes import Attribute, Schema
from creek.cases.events import split_event
from creek.cases.snapshot import Snapshot
from creek.errors import CreekError
from creek.semnet.model import Concept
from creek.semnet.net import updated
from creek.warehouse import cells
from creek.warehouse.column import MANY_VALUED, NOT_APPLICABLE, ORDERED, Cell, Column
from creek.warehouse.table import Table

_UNKNOWN = ("?", "unknown")


def read_cell(snapshot: Snapshot, attribute: Attribute, written: object) -> Cell:
    """The cell that `written` stands for. A known value comes back as the cases spell it."""
    if cells.is_blank(written) or (isinstance(written, str) and written.strip() == "?"):
        return None
    if attribute.kind == "text":
        return NOT_APPLICABLE if cells.means_not_applicable(written) else str(written).strip()
    if isinstance(written, str) and (label := _label(snapshot, attribute, written)):
        return (label,) if attribute.kind in MANY_VALUED else label
    if cells.means_not_applicable(written):
        return NOT_APPLICABLE
    if attribute.kind in MANY_VALUED:
        return respell(snapshot, attribute, tuple(members_of(snapshot, attribute, written))) or None
    if isinstance(written, list | tuple | set | dict):
        raise CreekError(f"{attribute.name} takes one value, not {written}.")
    if attribute.kind in ORDERED:
        return read_number(attribute, written)
    return respell(snapshot, attribute, cells.symbol(written))


def members_of(snapshot: Snapshot, attribute: Attribute, written: object) -> list[str]:
    """Members are divided by ";". Known values of a set may be divided as in a file too."""
    if attribute.kind == "set" and isinstance(written, str):
        if snapshot.label(attribute, written):
            return [written]
        for mark in "|\n,":
            parts = cells.split_members(written, mark)
            if parts and all(snapshot.label(attribute, part) for part in parts):
                return parts
    return cells.split_members(written)


def respell(snapshot: Snapshot, attribute: Attribute, cell: Cell) -> Cell:
    """A clean cell with its known symbols spelt as the cases spell them."""
    if isinstance(cell, str) and attribute.kind != "text":
        return _label(snapshot, attribute, cell) or cell
    if isinstance(cell, tuple) and attribute.role == "events":
        return tuple(_respell_event(snapshot, event) for event in cell)
    if isinstance(cell, tuple):
        members = [str(respell(snapshot, attribute, member)) for member in cell]
        return tuple(sorted(set(members)) if attribute.kind == "set" else members)
    return cell


def _label(snapshot: Snapshot, attribute: Attribute, spelling: str) -> str | None:
    label = snapshot.label(attribute, spelling)
    if label and label != spelling:
        refuse_case_twins(attribute, {label, cells.symbol(spelling)})
    return label


def refuse_case_twins(attribute: Attribute, symbols: Iterable[str]) -> None:
    """Concepts match whatever their case, so "mW" and "MW" cannot be two of them."""
    for twins in cells.case_twins(symbols):
        raise CreekError(
            f"{attribute.name} has {names.quoted(twins)}, which differ only in letter case, and a "
            "knowledge base matches names whatever their case. If they are one value, write them "
            "alike. If not, rename them so that their letters differ."
        )


def cleaned(snapshot: Snapshot, attribute: Attribute, table: Table, header: str) -> Column:
    """A file's column spelt as the cases are, with its blanks as the attribute reads them."""
    column = table.without_blanks(header) if attribute.blank == "n/a" else table.columns[header]
    if column.kind == "text" and any(map(cells.means_not_applicable, column.values)):
        column = column.mapped("text", lambda text: read_cell(snapshot, attribute, text))
    elif not column.is_numeric and (attribute.values or attribute.role == "events"):
        column = column.mapped(column.kind, lambda value: respell(snapshot, attribute, value))
    return column


def joined(first: Column, second: Column) -> tuple[Column, list[int]]:
    """Two columns of one attribute as one, and the rows in which they disagree."""
    held, clashes = list[Cell](), []
    for row, (one, other) in enumerate(zip(first.cells(), second.cells(), strict=True)):
        if other is None or (other is NOT_APPLICABLE and one is not None):
            other = one
        elif first.kind == "set" and isinstance(one, tuple) and isinstance(other, tuple):
            other = tuple(sorted({*one, *other}))
        elif one not in (None, NOT_APPLICABLE, other):
            clashes.append(row)
        held.append(other)
    return Column.of(first.kind, held), clashes


def _respell_event(snapshot: Snapshot, event: str) -> str:
    step = split_event(event)[1]
    concept = snapshot.net.get(step)
    return event.removesuffix(step) + concept.name if concept else event


def read_number(attribute: Attribute, written: object) -> float | None:
    """A number in the attribute's unit, or a date in days; `None` if it is said to be unknown."""
    try:
        parse = cells.parse_date if attribute.kind == "date" else cells.parse_number
        if (number := parse(written)) is not None:
            return number
    except CreekError as error:
        raise CreekError(f"{attribute.name}: {error}") from error
    if names.fold(str(written)) in _UNKNOWN:
        return None
    if attribute.kind == "number" and (measure := cells.amount_and_unit(str(written))):
        return _in_own_unit(attribute, *measure)
    message = f'{attribute.name} is a {attribute.kind}, and "{written}" is not one.'
    if intervals := names.nearest(str(written), attribute.intervals) or list(attribute.intervals):
        raise CreekError(f"{message} Give a number, or {names.quoted(intervals, 'or')}.")
    example = "2024-03-31" if attribute.kind == "date" else "12.5"
    raise CreekError(f"{message} Write it like {example}.")


def _in_own_unit(attribute: Attribute, amount: str, unit: str) -> float:
    from creek.warehouse.units import convert

    if not attribute.unit:
        raise CreekError(
            f'{attribute.name} has no unit to convert "{unit}" to. Give the number alone, '
            "or set the attribute's unit."
        )
    if (number := convert(read_number(attribute, amount) or 0.0, unit, attribute.unit)) is None:
        raise CreekError(
            f'{attribute.name} is in {attribute.unit}, and "{unit}" does not convert to that. '
            "Give a unit of the same quantity, or the number alone."
        )
    return number


def symbols_in(attribute: Attribute, held: Iterable[Cell]) -> set[str]:
    """The symbols in these cells that are, or should become, concepts."""
    if attribute.role in ("detail", "events") or attribute.kind in (*ORDERED, "text"):
        return set()
    groups = (cell if isinstance(cell, tuple) else (cell,) for cell in held)
    return {symbol for group in groups for symbol in group if isinstance(symbol, str)}


def with_values(snapshot: Snapshot, symbols: dict[str, set[str]]) -> Snapshot:
    """A snapshot in which these symbols, by attribute id, are concepts.

    A symbol that only one attribute has becomes the expert's concept of that name, if there is
    one and it is free. Any other becomes a new concept, `ATTRIBUTE=symbol`.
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
        refuse_case_twins(attribute, labels)
        for label in sorted(labels - attribute.values.keys()):
            name = f"{attribute.name}={label}"
            namesake = net.get(label) if len(owners[names.fold(label)]) == 1 else None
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
