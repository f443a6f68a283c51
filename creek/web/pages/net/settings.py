"""The settings of a concept or an attribute."""

from typing import Any

from nicegui import ui

from creek.cases.model.attributes import Attribute
from creek.cases.model.outcomes import verdict
from creek.cases.model.snapshot import Snapshot
from creek.semnet.model import Concept
from creek.warehouse.column import Kind, spell
from creek.warehouse.options import Notation
from creek.web.pages.net.fields import (
    Fields,
    altered,
    concept_field,
    control,
    controls,
    lines,
    share_field,
    something,
)
from creek.web.pages.net.page_state import PageState
from creek.web.widgets.basics import box, text

_LISTS = ("synonyms", "references")
_OF_ATTRIBUTE = (
    "label",
    "shown",
    "role",
    "kind",
    "unit",
    "weight",
    "cost",
    "blank",
    "afterwards",
    "private",
    "holds",
    "asset_level",
)
_NEW_INTERVALS = 2
"""Two empty rows let one interval be split in a single change."""
_BLANKS = {"unknown": "unknown", "n/a": "not applicable"}
_HOLDS = {None: "none of these", "asset": "the asset", "date": "the date", "cost": "the cost"}
_NOTATIONS: dict[Kind, dict[Notation, str]] = {
    "number": {"decimal-point": "decimal point: 2.5", "decimal-comma": "decimal comma: 2,5"},
    "date": {"day-first": "day first: 31/12", "month-first": "month first: 12/31"},
}


async def settings(desk: PageState, name: str) -> None:
    """Open the dialog for a concept's fields, with those of its attribute if it is one."""
    id_ = desk.snapshot.identity(name)
    attribute, was = desk.snapshot.schema.attributes.get(id_), _present(desk.snapshot, id_)
    dialog = desk.dialog(f"Settings of {name}")
    with dialog.fields:
        fields: Fields = {"description": _area("Description", was["description"])}
        with box("change-row"):
            lists = {k: _area(f"{k.capitalize()}, one a line", "\n".join(was[k])) for k in _LISTS}
        fields |= controls(was, "severity")
        if attribute:
            was |= {"relabel": False, "notation": attribute.notation}
            fields |= _attribute_fields(attribute, was)
        verdicts = _verdict_fields(attribute) if attribute and attribute.role == "outcome" else {}

    def make(**options: Any) -> Any:
        changes = altered(fields, was)
        changes |= {key: field.value for key, field in verdicts.items() if field.value}
        for key, field in lists.items():
            added = [item for item in lines(field) if item not in was[key]]
            dropped = [item for item in was[key] if item not in lines(field)]
            if added:
                changes[key] = added
            if dropped:
                changes[f"drop_{key}"] = dropped
        return desk.edit.set(name, **something(changes), **options)

    async def show_theirs(now: Snapshot) -> None:
        for key, value in _present(now, id_).items():
            if value != was.get(key):
                said = ", ".join(value) if key in _LISTS else value
                text(
                    "p",
                    f"{key.capitalize()} now: {'none' if said in (None, '') else said}",
                    "prose",
                )

    dialog.overtaken = show_theirs
    await desk.change(dialog, make)


def _present(snapshot: Snapshot, id_: str) -> dict[str, Any]:
    """Return the values that the dialog's fields have in a snapshot."""
    concept = snapshot.net.concepts.get(id_) or Concept(id=id_, name=id_)
    present = {key: getattr(concept, key) for key in ("description", "severity", *_LISTS)}
    if attribute := snapshot.schema.attributes.get(id_):
        present |= {key: getattr(attribute, key) for key in _OF_ATTRIBUTE}
    return present


def _area(label: str, value: str) -> ui.textarea:
    return ui.textarea(label, value=value).props("rows=2")


def _attribute_fields(attribute: Attribute, was: dict[str, Any]) -> Fields:
    with box("change-row"):
        fields = controls(was, "label", "role", "kind", "unit")
    with box("change-row"):
        fields |= controls(was, "weight", "cost")
        fields["blank"] = control("blank", was["blank"], _BLANKS)
    with box("change-row"):
        fields["holds"] = control("holds", was["holds"], _HOLDS)
        if attribute.holds == "asset":
            fields |= controls(was, "asset_level")
    with box("cluster"):
        fields |= controls(was, "afterwards", "private", "shown")
    if attribute.traits.has_unit:
        fields |= controls(was, "relabel")
    if attribute.kind in _NOTATIONS:
        fields["notation"] = control("notation", was["notation"], _NOTATIONS[attribute.kind])
    return fields


def _verdict_fields(attribute: Attribute) -> Fields:
    """Offer each outcome to be read as having worked or failed, unless it is read so already."""
    fields: Fields = {}
    with box("change-row"):
        for meaning in ("worked", "failed"):
            others = [word for word in attribute.values if verdict(attribute, word) != meaning]
            fields[meaning] = ui.select(others, label=f"Read as {meaning}", multiple=True)
    return fields


async def intervals(desk: PageState, attribute: Attribute) -> None:
    """Open the dialog that names ranges of a number, or moves their ends in one change."""
    was = {
        label: tuple(spell(attribute.kind, end) for end in attribute.intervals[label])
        for label in sorted(attribute.intervals, key=attribute.bounds)
    }
    dialog, rows = desk.dialog(f"Intervals of {attribute.name}"), []
    with dialog.fields:
        text("p", "An end that is left blank is open. Intervals may not overlap.", "muted")
        empty_rows = [("", ("", "")) for _ in range(_NEW_INTERVALS)]
        for label, (low, high) in [*was.items(), *empty_rows]:
            with box("change-row"):
                name = ui.input("Name" if label else "New interval", value=label).classes("wide")
                name.props["readonly"] = bool(label)
                rows.append((name, ui.input("From", value=low), ui.input("Below", value=high)))

    def make(**options: Any) -> Any:
        typed = {n.value: (a.value, b.value) for n, a, b in rows if n.value or a.value or b.value}
        changes = {label: ends for label, ends in typed.items() if ends != was.get(label)}
        return desk.edit.set(attribute.name, intervals=something(changes), **options)

    await desk.change(dialog, make)


async def similarity(desk: PageState, attribute: Attribute) -> None:
    """Open the dialog for the expert's own similarity of two values."""
    dialog = desk.dialog(f"How alike two values of {attribute.name} are")
    with dialog.fields:
        with box("change-row"):
            one, other = (concept_field(desk, label) for label in ("One value", "The other"))
        share = share_field("Similarity", None, "From 0 to 1. Blank: go by what is learned.")

    def make(**options: Any) -> Any:
        table = {(one.value, other.value): share.value}
        return desk.edit.set(attribute.name, similarities=table, **options)

    await desk.change(dialog, make)
