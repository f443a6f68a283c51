"""Looking at a knowledge base: the frame and the picture of anything in it."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, fields, replace
from typing import Literal

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.core.errors import CreekError, UnknownNameError
from creek.core.results import Result
from creek.semnet.frames import Frame, Slot, frame
from creek.semnet.graph import Edge, Node
from creek.semnet.outline import neighbourhood
from creek.warehouse.column import Absent, Cell, spell


@dataclass(frozen=True)
class ValueCount(Result):
    """A value, its concept's name, and how many cases have it."""

    attribute: str
    value: str
    concept: str
    cases: int


@dataclass(frozen=True)
class CountedFrame(Frame):
    """A frame, with its counts among the cases."""

    what: Literal["concept", "attribute", "value", "case"] = "concept"
    about: str = ""
    """An attribute's role, kind and unit; a value's attribute; a case's status."""
    cases: int | None = None
    """How many cases have this value, or any value of this attribute."""
    values: tuple[ValueCount, ...] = ()

    @classmethod
    def of(cls, frame: Frame) -> CountedFrame:
        """Return a concept's frame, as yet with nothing from the cases."""
        return cls(**{field.name: getattr(frame, field.name) for field in fields(Frame)})


def identify(snapshot: Snapshot, name: str) -> str | Attribute | int:
    """Return the concept's id, the attribute or the case's row that a name stands for."""
    if attribute := snapshot.get_attribute(name):
        return attribute
    if name in snapshot.cases.rows and not snapshot.net.get(name):
        return snapshot.cases.rows[name]
    try:
        return snapshot.concept(name, "concept, attribute or case")
    except UnknownNameError:
        key = names.fold(name)
        for row, id_ in enumerate(snapshot.cases.ids):
            if names.fold(id_) == key:
                return row
        raise


def show(snapshot: Snapshot, name: str) -> CountedFrame:
    """Return the frame of a concept, an attribute, a value or a case."""
    found = identify(snapshot, name)
    if isinstance(found, int):
        return _case(snapshot, found)
    if isinstance(found, Attribute):
        return _attribute(snapshot, found)
    own = CountedFrame.of(frame(snapshot.net, found))
    if not (binding := snapshot.schema.bindings.get(found)):
        return own
    attribute, label = binding
    cases = _counts(snapshot, attribute)[label]
    about = f"{attribute.name}={_value(attribute, label)}"
    return replace(own, what="value", about=about, cases=cases)


def _attribute(snapshot: Snapshot, attribute: Attribute) -> CountedFrame:
    net, counts = snapshot.net, _counts(snapshot, attribute)
    if attribute.role == "detail":
        own = Frame(attribute.name, attribute.note, (), (), None, (), ())
    else:
        own = frame(net, attribute.id)

    def order(label: str) -> tuple[float, str]:
        return attribute.bounds(label)[0] if label in attribute.intervals else -counts[label], label

    values = tuple(
        ValueCount(attribute.name, _value(attribute, v), net.name(attribute.values[v]), counts[v])
        for v in sorted(attribute.values, key=order)
    )
    about = f"{attribute.role}, {attribute.kind}"
    if attribute.unit:
        about += f" in {attribute.unit}"
    cases = int(snapshot.column(attribute).frequencies.sum())
    return replace(CountedFrame.of(own), what="attribute", about=about, cases=cases, values=values)


def _value(attribute: Attribute, label: str) -> str:
    """Return a symbol as it is, and an interval as a query writes it."""
    if label not in attribute.intervals:
        return label
    return "..".join(spell(attribute.kind, end) for end in attribute.intervals[label])


def _counts(snapshot: Snapshot, attribute: Attribute) -> Counter[str]:
    column, counts = snapshot.column(attribute), Counter[str]()
    if attribute.traits.is_ordered:
        for label in attribute.intervals:
            low, high = attribute.bounds(label)
            inside = ((column.numbers >= low) & (column.numbers < high)) | (column.values == label)
            counts[label] = int(np.dot(column.frequencies, inside))
    elif attribute.values:
        for value, count in zip(column.values, column.frequencies.tolist(), strict=True):
            counts.update(dict.fromkeys(map(str, _values_in(value)), count))
    return counts


def _case(snapshot: Snapshot, row: int) -> CountedFrame:
    """Return a case as a frame with a slot for each value, as strong as its relevance factor."""
    case, slots = snapshot.cases.case(row), []
    factors = {id_: snapshot.cases.relevances[id_][row] for id_ in case.standing.relevance}
    for attribute in snapshot.schema.ordered:
        for value in _values_in(case.cells.get(attribute.id)):
            strength = factors.get(attribute.concept_of(value), factors.get(attribute.id, 1.0))
            text = spell(attribute.kind, value)
            slots.append(Slot(attribute.name, text, strength, case.id, False, "expert"))
    return CountedFrame(case.id, "", (), (), None, tuple(slots), (), "case", case.standing.status)


def picture(snapshot: Snapshot, name: str, depth: int = 1) -> tuple[list[Node], list[Edge], int]:
    """The `neighbourhood` of a concept; of an attribute and its values; or of a case's values."""
    found, net = identify(snapshot, name), snapshot.net
    if isinstance(found, str):
        return neighbourhood(net, [found], depth)
    if isinstance(found, Attribute):
        if found.role == "detail":
            raise CreekError(f"{found.name} is a detail, so it is not in the net. Draw another.")
        centre, centres = net.name(found.id), [found.id]
        spokes = dict.fromkeys(sorted(found.values.values()), "has value")
    else:
        case, centres, spokes = snapshot.cases.case(found), [], {}
        centre = net.free_name(case.id)
        for attribute in reversed(snapshot.schema.ordered):
            for value in _values_in(case.cells.get(attribute.id)):
                if concept := attribute.concept_of(value):
                    spokes[concept] = attribute.name
    nodes, edges, left_out = neighbourhood(net, [*centres, *spokes], depth - 1)
    drawn = {node.name for node in nodes} - {centre}
    edges += [Edge(centre, net.name(c), spokes[c]) for c in spokes if net.name(c) in drawn]
    others = [Node(node.name) for node in nodes if node.name in drawn]
    return [Node(centre, "focus"), *others], edges, left_out


def _values_in(cell: Cell) -> tuple[str | float, ...]:
    if cell is None or isinstance(cell, tuple):
        return cell or ()
    return (str(cell) if isinstance(cell, Absent) else cell,)
