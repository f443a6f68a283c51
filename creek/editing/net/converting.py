"""Giving an attribute another unit, with all that is measured in it kept in step."""

from __future__ import annotations

import math
from dataclasses import replace

from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.editing import checks
from creek.editing.net import cascade
from creek.editing.net.renaming import requalified
from creek.warehouse.column import Cell, Value
from creek.warehouse.raw import RawTable
from creek.warehouse.units import conversion, unit_headers


def converts(attribute: Attribute, unit: str) -> bool:
    """Return whether giving an attribute this unit converts it. A first unit only labels it."""
    return attribute.traits.has_unit and bool(attribute.unit and unit) and attribute.unit != unit


def with_unit(snapshot: Snapshot, attribute: Attribute, unit: str, *, relabel: bool) -> Snapshot:
    """Return a snapshot with an attribute in `unit`. With `relabel` its numbers stay the same."""
    if converts(attribute, unit) and not relabel:
        snapshot = _converted(snapshot, attribute, unit)
        attribute = snapshot.schema[attribute.id]
    source_unit = attribute.source_unit
    if source_unit == unit or (source_unit and not conversion.are_comparable(source_unit, unit)):
        source_unit = ""
    attribute = attribute.model_copy(update={"unit": unit, "source_unit": source_unit})
    snapshot = cascade.with_attribute(snapshot, attribute.id, attribute)
    return _with_true_name(snapshot, attribute) if unit else snapshot


def require_source_unit_fits(attribute: Attribute) -> None:
    """Refuse a source's unit that does not convert to the attribute's."""
    if (
        attribute.source_unit
        and conversion.convert(1, attribute.source_unit, attribute.unit) is None
    ):
        raise CreekError(
            f'{attribute.name} is in {attribute.unit or "no unit"}, and "{attribute.source_unit}" '
            "does not convert to that. Give a unit of the same quantity."
        )


def in_source_units(snapshot: Snapshot, raw: RawTable) -> RawTable:
    """Return a source's table, with its bare numbers in the units that it has always had."""
    known = {name: a.unit for name, a in snapshot.headers.items() if a.traits.has_unit}
    raw = raw.under_known_headers(known)
    before_conversion = {
        header: attribute.source_unit
        for header in raw.headers
        if (attribute := snapshot.get_attribute(header))
        and attribute.source_unit
        and not unit_headers.parse(header)
    }
    return replace(raw, units={**before_conversion, **raw.units})


def _converted(snapshot: Snapshot, attribute: Attribute, unit: str) -> Snapshot:
    """Convert the cells, the intervals and the curve, but leave the attribute's label."""
    try:
        convert = conversion.conversion(attribute.unit, unit)
    except conversion.AmbiguousUnitError as error:
        cause = Phrase("{} is in {}. {}", attribute.name, attribute.unit, error.note)
        raise CreekError(cause) from None
    except conversion.UnitError:
        raise CreekError(
            f'{attribute.name} is in {attribute.unit}, which does not convert to "{unit}".',
            Phrase("If its numbers were in {} all along, add {}.", unit, Option("relabel", True)),
        ) from None
    if convert == conversion.SAME:
        return snapshot

    def number(amount: float) -> float:
        if not math.isfinite(converted := convert(amount)):
            raise CreekError(f"{attribute.name} has {amount:g}, which is too large for {unit}.")
        return converted

    def cell(value: Value) -> Cell:
        return number(value) if isinstance(value, float) else value

    # A curve is drawn over differences, which no change of zero moves.
    difference = replace(convert, shift=0.0)
    update = {
        "intervals": {
            name: tuple(None if end is None else number(end) for end in ends)
            for name, ends in attribute.intervals.items()
        },
        "closeness": tuple((difference(gap), share) for gap, share in attribute.closeness),
        "source_unit": attribute.source_unit or attribute.unit,
    }
    column = snapshot.column(attribute).mapped("number", cell)
    snapshot = cascade.with_attribute(snapshot, attribute.id, attribute.model_copy(update=update))
    return cascade.with_column(snapshot, attribute.id, column)


def _with_true_name(snapshot: Snapshot, attribute: Attribute) -> Snapshot:
    """Rename "Head (ft)" to "Head (m)". The old name is no synonym, as it would mislead."""
    name = unit_headers.restated(attribute.name, attribute.unit)
    if name == attribute.name:
        return snapshot
    checks.free_attribute_name(snapshot, name, attribute.id)
    snapshot = requalified(snapshot, attribute, name)
    if concept := snapshot.net.concepts.get(attribute.id):
        concept = cascade.named(concept, name)
        kept = tuple(s for s in concept.synonyms if names.fold(s) != names.fold(attribute.name))
        concept = concept.model_copy(update={"synonyms": kept})
        snapshot = cascade.with_net(snapshot, concepts={concept.id: concept})
    renamed = attribute.model_copy(update={"name": name})
    return cascade.with_attribute(snapshot, attribute.id, renamed)
