"""The fields that several of the page's forms have."""

from collections.abc import Mapping
from typing import Any

from nicegui import ui
from nicegui.elements.mixins.value_element import ValueElement

from creek.core.errors import CreekError
from creek.inspection.navigation import search
from creek.web.pages.net.page_state import PageState
from creek.web.widgets.combo import Choice, Combo

STRENGTH = "Above 0, and at most 1."

Fields = dict[str, ValueElement[Any]]


def concept_field(desk: PageState, label: str, value: str = "") -> Combo:
    """A name, with suggestions from the net as it is typed."""

    def suggestions(typed: str) -> tuple[list[Choice], str]:
        found = search(desk.snapshot, typed, 8)
        return [Choice(name, name) for name in found if found != [typed]], ""

    field = Combo(desk.visit, label, suggestions).classes("net-concept")
    field.props.update(field=True, initial=value)
    field.value = value
    return field.on("choose", lambda chosen: setattr(field, "value", str(chosen.args[1])))


def share_field(label: str, value: float | None, hint: str) -> ui.number:
    """A number from 0 to 1. The library refuses others, where a browser would trim them."""
    return ui.number(label, value=value, step=0.05).props(f'hint="{hint}"')


def altered(fields: Fields, was: Mapping[str, Any]) -> dict[str, Any]:
    """Only these are sent, so that applying a change again leaves others' changes alone."""
    return {key: field.value for key, field in fields.items() if field.value != was[key]}


def something(changes: dict[str, Any]) -> dict[str, Any]:
    """These changes, unless there are none."""
    if not changes:
        raise CreekError("Nothing is altered yet. Change a field first.")
    return changes


def lines(field: ui.textarea) -> list[str]:
    """What a field holds, an item a line."""
    return [line.strip() for line in field.value.splitlines() if line.strip()]
