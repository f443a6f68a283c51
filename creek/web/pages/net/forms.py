"""Adding, linking, renaming, merging and removing. Each is a dialog around one `kb.edit` call."""

from functools import partial
from typing import Any

from nicegui import ui

from creek.cases.model.snapshot import Snapshot
from creek.core.wording import counted, some
from creek.editing.net.removing import uses_of
from creek.editing.net.targets import target
from creek.web.pages.net.fields import STRENGTH, concept_field, control, share_field
from creek.web.pages.net.page_state import PageState
from creek.web.widgets.basics import box, text

_USERS_LISTED = 12
"""So many uses of each kind are named before a removal; the rest are counted."""


async def add_concept(desk: PageState, subclass_of: str = "") -> None:
    """Ask for a new concept, add it and open it."""
    dialog = desk.dialog("Add a concept")
    with dialog.fields:
        name = ui.input("Name")
        above = concept_field(desk, "Its class (optional)", subclass_of)
        description = ui.input("Description (optional)")

    def make(**options: Any) -> Any:
        classes = above.value.strip() or ()
        return desk.edit.add(
            name.value, subclass_of=classes, description=description.value, **options
        )

    if await desk.change(dialog, make):
        await desk.open(name.value, grow=bool(subclass_of))


async def add_value(desk: PageState, attribute: str) -> None:
    """Ask for a new value of an attribute, and add it."""
    dialog = desk.dialog(f"Add a value to {attribute}")
    with dialog.fields:
        name = ui.input("Value")
    await desk.change(
        dialog, lambda **options: desk.edit.add(name.value, value_of=attribute, **options)
    )


async def add_attribute(desk: PageState) -> None:
    """Ask for a new attribute, add it and open it."""
    dialog = desk.dialog("Add an attribute")
    with dialog.fields:
        text("p", "Something that can be observed. It starts as unknown in every case.", "muted")
        with box("change-row"):
            name = ui.input("Name").classes("wide")
            kind = control("kind", "symbol")
            unit = ui.input("Unit (optional)")

    def make(**options: Any) -> Any:
        return desk.edit.add_attribute(name.value, kind=kind.value, unit=unit.value, **options)

    if await desk.change(dialog, make):
        await desk.open(name.value)


async def link(desk: PageState, name: str) -> None:
    """Ask for a link from this concept to another, and add it."""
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
        lambda **options: desk.edit.link(name, relation.value, other.value, given.value, **options),
    )


async def strength(
    desk: PageState, subject: str, relation: str, object_: str, value: float
) -> None:
    """Ask for another strength for a link, and set it."""
    dialog = desk.dialog(f"{subject} {relation} {object_}")
    with dialog.fields:
        given = share_field("Strength", value, STRENGTH)
    await desk.change(
        dialog, lambda **options: desk.edit.link(subject, relation, object_, given.value, **options)
    )


async def unlink(desk: PageState, subject: str, relation: str, object_: str) -> None:
    """Preview the removal of a link, and remove it if the expert agrees."""
    dialog = desk.dialog(f"Unlink {subject} {relation} {object_}", "Unlink")
    await desk.change(dialog, partial(desk.edit.unlink, subject, relation, object_), preview=True)


async def rename(desk: PageState, name: str, *, relation_type: bool = False) -> None:
    """Ask for another name, and rename. The cases follow."""
    dialog = desk.dialog(f"Rename {name}", "Rename")
    with dialog.fields:
        follows = "Its cases and links follow, and the old name stays as a synonym."
        text("p", "Its links follow." if relation_type else follows, "muted")
        new = ui.input("New name", value=name)
    make = partial(desk.edit.rename, name, relation_type=relation_type)
    await desk.change(dialog, lambda **options: make(new.value, **options))


async def merge(desk: PageState, name: str) -> None:
    """Ask which concept to merge this one into, merge them and open the result."""
    dialog = desk.dialog(f"Merge {name} into another", "Merge")
    with dialog.fields:
        text("p", "Its cases and links go to the other, and its name becomes a synonym.", "muted")
        into = concept_field(desk, "The one that stays")
    if await desk.change(dialog, lambda **options: desk.edit.merge(name, into.value, **options)):
        await desk.open(into.value, grow=True)


async def remove(desk: PageState, name: str, *, relation_type: bool = False) -> None:
    """List the uses of something, and remove it with all of them if the expert agrees."""

    async def list_uses(snapshot: Snapshot) -> None:
        found = partial(target, snapshot, name, relation_type)
        uses = await desk.visit.run(lambda: uses_of(snapshot, found()))
        with dialog.fields.clear():
            text("p", "It is taken out of all these:" if uses else "Nothing uses it.")
            for kind, users in (uses or {}).items():
                with box():
                    text("h3", counted(len(users), kind))
                    text("p", some(users, _USERS_LISTED), "muted")
            if uses and "case" in uses:
                text("p", "No case is removed: what it recorded here becomes unknown.")

    dialog = desk.dialog(f"Remove {name}", "Remove")
    dialog.overtaken = list_uses
    await list_uses(desk.snapshot)
    make = partial(desk.edit.remove, name, cascade=True, relation_type=relation_type)
    await desk.change(dialog, make, preview=True)
