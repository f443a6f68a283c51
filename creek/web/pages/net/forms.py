"""Adding, linking, renaming, merging and removing. Each is a dialog around one `kb.edit` call."""

from functools import partial
from typing import Any, get_args

from nicegui import ui

from creek.cases.model.snapshot import Snapshot
from creek.core.wording import counted, some
from creek.editing.net.removing import uses_of
from creek.editing.net.targets import target
from creek.warehouse.column import Kind
from creek.web.pages.net.fields import STRENGTH, concept_field, share_field
from creek.web.pages.net.page_state import PageState
from creek.web.widgets.basics import box, text


async def add_concept(desk: PageState, subclass_of: str = "") -> None:
    """A new concept, which is then opened."""
    dialog = desk.dialog("Add a concept")
    with dialog.fields:
        name = ui.input("Name")
        above = concept_field(desk, "Its class (optional)", subclass_of)
        description = ui.input("Description (optional)")

    def make(**making: Any) -> Any:
        classes = above.value.strip() or ()
        return desk.edit.add(
            name.value, subclass_of=classes, description=description.value, **making
        )

    if await desk.change(dialog, make):
        await desk.open(name.value, grow=bool(subclass_of))


async def add_value(desk: PageState, attribute: str) -> None:
    """A new value of an attribute."""
    dialog = desk.dialog(f"Add a value to {attribute}")
    with dialog.fields:
        name = ui.input("Value")
    await desk.change(
        dialog, lambda **making: desk.edit.add(name.value, value_of=attribute, **making)
    )


async def add_attribute(desk: PageState) -> None:
    """A new attribute, which is then opened."""
    dialog = desk.dialog("Add an attribute")
    with dialog.fields:
        text("p", "Something that can be observed. It starts as unknown in every case.", "muted")
        with box("change-row"):
            name = ui.input("Name").classes("wide")
            kind = ui.select([*get_args(Kind)], label="Kind", value="symbol")
            unit = ui.input("Unit (optional)")

    def make(**making: Any) -> Any:
        return desk.edit.add_attribute(name.value, kind=kind.value, unit=unit.value, **making)

    if await desk.change(dialog, make):
        await desk.open(name.value)


async def link(desk: PageState, name: str) -> None:
    """A link from this concept to another."""
    types = desk.snapshot.net.types.values()
    labels = dict.fromkeys(label for type_ in types for label in (type_.name, type_.inverse))
    dialog = desk.dialog(f"Add a link from {name}")
    with dialog.fields:
        with box("change-row"):
            relation = ui.select([*labels], label="Relation", value="causes")
            other = concept_field(desk, "To concept").classes("wide")
        given = share_field("Strength", None, f"{STRENGTH} Leave it blank for the usual one.")
    await desk.change(
        dialog,
        lambda **making: desk.edit.link(name, relation.value, other.value, given.value, **making),
    )


async def strength(
    desk: PageState, subject: str, relation: str, object_: str, value: float
) -> None:
    """Another strength for a link."""
    dialog = desk.dialog(f"{subject} {relation} {object_}")
    with dialog.fields:
        given = share_field("Strength", value, STRENGTH)
    await desk.change(
        dialog, lambda **making: desk.edit.link(subject, relation, object_, given.value, **making)
    )


async def unlink(desk: PageState, subject: str, relation: str, object_: str) -> None:
    """Remove a link."""
    dialog = desk.dialog(f"Unlink {subject} {relation} {object_}", "Unlink")
    await desk.change(dialog, partial(desk.edit.unlink, subject, relation, object_), preview=True)


async def rename(desk: PageState, name: str, *, relation_type: bool = False) -> None:
    """Another name. The cases follow."""
    dialog = desk.dialog(f"Rename {name}", "Rename")
    with dialog.fields:
        follows = "Its cases and links follow, and the old name stays as a synonym."
        text("p", "Its links follow." if relation_type else follows, "muted")
        new = ui.input("New name", value=name)
    make = partial(desk.edit.rename, name, relation_type=relation_type)
    await desk.change(dialog, lambda **making: make(new.value, **making))


async def merge(desk: PageState, name: str) -> None:
    """Make this one with another, which is then opened."""
    dialog = desk.dialog(f"Merge {name} into another", "Merge")
    with dialog.fields:
        text("p", "Its cases and links go to the other, and its name becomes a synonym.", "muted")
        into = concept_field(desk, "The one that stays")
    if await desk.change(dialog, lambda **making: desk.edit.merge(name, into.value, **making)):
        await desk.open(into.value, grow=True)


async def remove(desk: PageState, name: str, *, relation_type: bool = False) -> None:
    """Remove it, with every use of it, which the dialog lists first."""

    async def list_uses(snapshot: Snapshot) -> None:
        found = partial(target, snapshot, name, relation_type)
        uses = await desk.visit.run(lambda: uses_of(snapshot, found()))
        with dialog.fields.clear():
            text("p", "It is taken out of all these:" if uses else "Nothing uses it.")
            for kind, users in (uses or {}).items():
                with box():
                    text("h3", counted(len(users), kind))
                    text("p", some(users, 12), "muted")
            if uses and "case" in uses:
                text("p", "No case is removed: what it recorded here becomes unknown.")

    dialog = desk.dialog(f"Remove {name}", "Remove")
    dialog.overtaken = list_uses
    await list_uses(desk.snapshot)
    make = partial(desk.edit.remove, name, cascade=True, relation_type=relation_type)
    await desk.change(dialog, make, preview=True)
