"""The controls of the page's forms, and reading what was changed in them."""

from collections.abc import Mapping
from typing import Any

from nicegui import ui
from nicegui.elements.mixins.value_element import ValueElement

from creek.core.errors import CreekError
from creek.editing.fields import FieldChanges, fields_of
from creek.inspection.navigation import search
from creek.web.pages.net.page_state import PageState
from creek.web.widgets.combo import Choice, Combo

STRENGTH = "Above 0, and at most 1."

Fields = dict[str, ValueElement[Any]]
"""A form's controls, by the keywords of the edit that they fill in."""

_DECLARED = fields_of(FieldChanges)
_LABELS = {
    "strength": "Usual strength",
    "level": "Integration level",
    "blank": "An empty cell means",
    "holds": "It holds",
    "asset_level": "Level among the asset's columns",
    "afterwards": "Known only afterwards: never asked",
    "private": "Left out of reports",
    "shown": "Shown in lists of cases",
    "relabel": "The unit was wrong: keep the numbers",
}
"""The labels of the fields whose names would not explain them."""

_SHARES = ("severity", "strength")
_SHARE_STEP = 0.05
"""What an arrow key adds to a number that lies between 0 and 1."""

_SUGGESTIONS = 8
"""So many names fit below a field in a dialog."""


def control(name: str, value: Any, choices: Mapping[Any, str] | None = None) -> ValueElement[Any]:
    """Draw the control for one of an edit's fields, as its declared type calls for.

    Args:
        name: The field's keyword.
        value: What the control starts with.
        choices: The choices to offer, with their labels. By default all are offered by name.
    """
    field, label = _DECLARED[name], _LABELS.get(name, name.capitalize())
    if field.type is bool:
        return ui.checkbox(label, value=value)
    element: ValueElement[Any]
    if field.choices:
        element = ui.select(
            dict(choices) if choices else [*field.choices], label=label, value=value
        )
    elif field.is_number:
        element = ui.number(label, value=value, step=_SHARE_STEP if name in _SHARES else None)
    else:
        element = ui.input(label, value=value)
    element.props["hint"] = field.description
    return element


def controls(values: Mapping[str, Any], *names: str) -> Fields:
    """Draw a control for each of these fields, starting with its entry in `values`."""
    return {name: control(name, values[name]) for name in names}


def concept_field(desk: PageState, label: str, value: str = "") -> Combo:
    """Draw a field for a name, which suggests names from the net as it is typed."""

    def suggestions(typed: str) -> tuple[list[Choice], str]:
        found = search(desk.snapshot, typed, _SUGGESTIONS)
        if found == [typed]:
            return [], ""
        return [Choice(name, name) for name in found], ""

    field = Combo(desk.visit, label, suggestions).classes("net-concept")
    field.props.update(field=True, initial=value)
    field.value = value
    return field.on("choose", lambda chosen: setattr(field, "value", str(chosen.args[1])))


def share_field(label: str, value: float | None, hint: str) -> ui.number:
    """Draw a field for a number from 0 to 1. The library checks it; a browser would clamp it."""
    return ui.number(label, value=value, step=_SHARE_STEP).props(f'hint="{hint}"')


def altered(fields: Fields, was: Mapping[str, Any]) -> dict[str, Any]:
    """Return the values that were changed. Sending only those spares other people's changes."""
    return {key: field.value for key, field in fields.items() if field.value != was[key]}


def something(changes: dict[str, Any]) -> dict[str, Any]:
    """Return the changes, or raise an error if there are none."""
    if not changes:
        raise CreekError("Nothing is altered yet. Change a field first.")
    return changes


def lines(field: ui.textarea) -> list[str]:
    """Return the items of a field that holds one on each line."""
    return [line.strip() for line in field.value.splitlines() if line.strip()]
