"""Setting an attribute's fields, with its column and its values kept in step."""

from __future__ import annotations

import itertools
import math
from dataclasses import replace
from typing import Any, get_args

from creek.cases.model.attributes import Attribute, Role
from creek.cases.model.outcomes import with_verdicts
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.tracking import require_kind_fits
from creek.cases.model.values import (
    read_cell,
    read_number,
    refuse_case_twins,
    respell,
    symbols_in,
    with_values,
)
from creek.core import names
from creek.core.choices import Holds
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.editing import checks
from creek.editing.fields import Bounds, Intervals, Names, Similarities
from creek.editing.net import cascade, converting
from creek.editing.net.removing import without_values
from creek.semnet.net import updated
from creek.warehouse import cells
from creek.warehouse.column import Cell, Kind, Value, spell


def with_fields(
    snapshot: Snapshot,
    id_: str,
    *,
    values: Names = (),
    intervals: Intervals | None = None,
    similarities: Similarities | None = None,
    worked: Names = (),
    failed: Names = (),
    relabel: bool = False,
    **fields: Any,
) -> Snapshot:
    """Return a snapshot with an attribute's fields set, and its lists and tables added to.

    A new unit converts the attribute's numbers, unless `relabel` says that the old one was wrong.
    """
    before = snapshot
    if "unit" in fields:
        old = snapshot.schema[id_]
        unit = checks.revised(old, old.name, unit=fields.pop("unit")).unit.strip()
        snapshot = converting.with_unit(snapshot, old, unit, relabel=relabel)
    elif relabel:
        raise CreekError(
            Phrase("{} corrects a unit.", Option("relabel")),
            Phrase("Give the right one with {}.", Option("unit")),
        )
    was_converted = snapshot.cases.columns.get(id_) is not before.cases.columns.get(id_)
    old = snapshot.schema[id_]
    for field, choices in ("kind", Kind), ("role", Role):
        if field in fields:
            fields[field] = names.find(field, str(fields[field]), get_args(choices))
    if fields.get("holds"):
        holds = names.find("holds", str(fields.pop("holds")), get_args(Holds))
        snapshot, implied = _making_way(snapshot, old, holds)
        fields = implied | fields
    new = checks.revised(old, old.name, **fields)
    require_kind_fits(new)
    converting.require_source_unit_fits(new)
    if new.afterwards != old.afterwards and new.blank != "n/a" and new.role != "detail":
        new = new.model_copy(update={"note": ""})  # The reason that `build` gave no longer holds.
    if (new.kind, new.role) != (old.kind, old.role):
        snapshot = _recast(snapshot, old, new)
    else:
        snapshot = cascade.with_attribute(snapshot, id_, new)
    for label in checks.listed(values):
        if not snapshot.label(snapshot.schema[id_], checks.clean_name(label)):
            snapshot = with_value(snapshot, id_, label)
    for label, bounds in (intervals or {}).items():
        snapshot = _with_interval(snapshot, id_, label, bounds)
    if intervals:
        _refuse_overlaps(snapshot.schema[id_])
    for (first, second), share in (similarities or {}).items():
        snapshot = _with_similarity(snapshot, snapshot.schema[id_], first, second, share)
    if worked or failed:
        told = with_verdicts(snapshot.schema[id_], checks.listed(worked), checks.listed(failed))
        snapshot = cascade.with_attribute(snapshot, id_, told)
    if was_converted and id_ in snapshot.learned.cuts:  # The learned bins are in the old unit.
        from creek.cases.fitting.learn import learn

        snapshot = replace(snapshot, learned=learn(snapshot))
    return snapshot


def _making_way(
    snapshot: Snapshot, attribute: Attribute, holds: str
) -> tuple[Snapshot, dict[str, Any]]:
    """Return a snapshot in which an attribute can hold this, and the fields that it then needs.

    There is one date and one cost. A further asset column is a finer level, and can be stated.
    """
    implied: dict[str, Any] = {"holds": holds}
    others = [a for a in snapshot.schema.ordered if a.holds == holds and a.id != attribute.id]
    if holds != "asset":
        for other in others:
            relieved = other.model_copy(update={"holds": None})
            snapshot = cascade.with_attribute(snapshot, other.id, relieved)
    elif attribute.holds != "asset":
        implied["asset_level"] = max((other.asset_level + 1 for other in others), default=0)
        implied["kind"] = "symbol"
        implied["role"] = "finding" if attribute.role == "detail" else attribute.role
    return snapshot, implied


def with_value(snapshot: Snapshot, id_: str, label: str) -> Snapshot:
    """Return a snapshot with a new symbol among an attribute's values."""
    attribute = snapshot.schema[id_]
    if attribute.traits.is_ordered:
        raise CreekError(
            f"{attribute.name} is a {attribute.kind}, so its values are intervals.",
            Phrase("Give one with {}.", Option("intervals", {label: "LOW..HIGH"})),
        )
    if not symbols_in(attribute, ["any"]):
        what = "text" if attribute.traits.is_free_text else f"the role {attribute.role}"
        raise CreekError(f"{attribute.name} has no list of values, since it has {what}.")
    return _with_label(snapshot, attribute, label)


def _with_label(snapshot: Snapshot, attribute: Attribute, name: str) -> Snapshot:
    """Bind a new label to a concept of that name, or to `ATTRIBUTE=label` if the name is taken."""
    schema, given = snapshot.schema, cascade.label_in(checks.clean_name(name), attribute)
    label = checks.free_label(snapshot, attribute, name if given is None else given)
    in_use = snapshot.net.get(label) or schema.get(label)
    if given is None and not in_use and not any(schema.label(a, label) for a in schema.ordered):
        concept = snapshot.net.new_concept(label, schema.attributes)
        snapshot = cascade.with_net(snapshot, concepts={concept.id: concept})
    return with_values(snapshot, {attribute.id: {label}})


def _recast(snapshot: Snapshot, old: Attribute, new: Attribute) -> Snapshot:
    """Give an attribute another kind or role: read its cells anew, and make symbols concepts."""
    _refuse_misfit(snapshot, new)
    column = snapshot.column(old)
    bare = Attribute(id="?", name=new.name, kind=new.kind, unit=new.unit)

    def reread(value: Value) -> Cell:
        several = isinstance(value, tuple) and new.traits.is_many_valued
        return read_cell(Snapshot(""), bare, value if several else spell(old.kind, value))

    if new.kind != old.kind:
        if old.intervals:
            raise CreekError(f"{old.name} has intervals. Remove them before changing its kind.")
        try:
            column = column.mapped(new.kind, reread)
        except CreekError as error:
            raise error.at(f"{old.name} cannot become a {new.kind} yet") from None
        if not new.traits.is_symbolic:
            snapshot = without_values(snapshot, old, keep_linked=True)
            new = new.model_copy(update={"values": {}, "similarities": {}})
    if (new.role == "detail") != (old.role == "detail"):
        if new.role == "detail":
            new = new.model_copy(update={"note": "set aside by an edit"})
        else:
            new = new.model_copy(update={"note": "", "private": False})
    if new.role != "detail":
        snapshot = cascade.with_concept_for(snapshot, new)
    snapshot = cascade.with_attribute(snapshot, new.id, new)
    unmet = [s for s in symbols_in(new, column.values) if not snapshot.label(new, s)]
    if new.kind != old.kind:  # Otherwise the reader has settled the spellings already.
        refuse_case_twins(new, symbols_in(new, column.values))
        by_key = {names.fold(symbol): symbol for symbol in sorted(unmet, reverse=True)}
        unmet = list(by_key.values())
    snapshot = with_values(snapshot, {new.id: set(unmet)})
    attribute = snapshot.schema[new.id]
    column = column.mapped(new.kind, lambda value: respell(snapshot, attribute, value))
    return cascade.with_column(snapshot, new.id, column)


def _refuse_misfit(snapshot: Snapshot, attribute: Attribute) -> None:
    needed = {"diagnosis": "symbol", "events": "sequence"}.get(attribute.role, attribute.kind)
    if attribute.kind != needed:
        raise CreekError(
            f"{attribute.name} is a {attribute.kind}; the role {attribute.role} takes a {needed}."
        )
    levels = snapshot.schema.diagnosis_levels
    holder = next((level for level in levels if level.levels_up == attribute.levels_up), None)
    if attribute.role == "diagnosis" and holder and holder.id != attribute.id:
        raise CreekError(f"{holder.name} is the diagnosis already. Give it another role first.")


def _with_interval(snapshot: Snapshot, id_: str, name: str, bounds: Bounds) -> Snapshot:
    attribute = snapshot.schema[id_]
    if not attribute.traits.is_ordered or attribute.role == "detail":
        raise CreekError(f"{attribute.name} takes no intervals: only a number or a date does.")
    ends = bounds.split("..") if isinstance(bounds, str) else bounds
    if not isinstance(ends, tuple | list) or len(ends) != 2:
        raise CreekError(
            f'the interval {name} is "{bounds}". Write it as LOW..HIGH, ..HIGH or LOW..'
        )
    low, high = _end(attribute, ends[0], -math.inf), _end(attribute, ends[1], math.inf)
    if low is not None and high is not None and low >= high:
        raise CreekError(f"the interval {name} is empty. Put its lower end first.")
    if not snapshot.label(attribute, checks.clean_name(name)):
        snapshot = _with_label(snapshot, attribute, name)
        attribute = snapshot.schema[id_]
    intervals = {**attribute.intervals, snapshot.label(attribute, name) or name: (low, high)}
    return cascade.with_attribute(
        snapshot, id_, attribute.model_copy(update={"intervals": intervals})
    )


def _end(attribute: Attribute, written: object, open_end: float) -> float | None:
    """Read one end of an interval. An open end is `None`."""
    if written is None or written == open_end or not str(written).strip():
        return None
    if cells.is_blank(written) or (number := read_number(attribute, written)) is None:
        raise CreekError(f'{attribute.name}: "{written}" cannot be the end of an interval.')
    return number


def _refuse_overlaps(attribute: Attribute) -> None:
    ordered = sorted(attribute.intervals, key=attribute.bounds)
    for lower, upper in itertools.pairwise(ordered):
        if attribute.bounds(lower)[1] > attribute.bounds(upper)[0]:
            raise CreekError(
                f'{attribute.name}: "{lower}" and "{upper}" would overlap. Set both in one change.'
            )


def _with_similarity(
    snapshot: Snapshot, attribute: Attribute, first: str, second: str, share: float | None
) -> Snapshot:
    if attribute.kind != "symbol":
        raise CreekError(
            f"{attribute.name} is a {attribute.kind}, and only symbols have a table of "
            "similarities. Link two values with similar-to instead."
        )
    one, other = (
        snapshot.label(attribute, checks.clean_name(value))
        or names.find("value", value, sorted(attribute.values), attribute.name)
        for value in (first, second)
    )
    if one == other:
        raise CreekError(f'"{one}" always matches itself in full. Name two different values.')
    table = dict(attribute.similarities)
    for stated, stored in (one, other), (other, one):
        row = updated(table.get(stated, {}), {stored: share})
        table = dict(updated(table, {stated: dict(row) or None}))
    revised = checks.revised(attribute, attribute.name, similarities=table)
    return cascade.with_attribute(snapshot, attribute.id, revised)
