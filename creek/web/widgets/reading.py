"""The controls for the reading options: what a file does not say of itself."""

from collections.abc import Callable
from typing import Any

from nicegui import ui

from creek.core.errors import CreekError
from creek.core.messages import options_named
from creek.web.dialect import CONTROLS
from creek.web.widgets.basics import box, fold

_DECIMAL_MARKS = {".": "Point: 5,318.5", ",": "Comma: 5.318,5"}
_DATE_ORDERS = {True: "Day first", False: "Month first"}
_SEPARATORS = {",": "Comma", ";": "Semicolon", "tab": "Tab", "|": "Bar", " ": "Space"}

_TYPING_PAUSE_MS = 600
"""A change reads the file again, so a typed option waits for a pause in the typing."""


class Reading:
    """A control for each reading option. They stay folded away until an error calls for one."""

    def __init__(self, changed: Callable[[], object]) -> None:
        def choice(name: str, choices: dict[Any, str]) -> ui.select:
            return ui.select(choices, label=CONTROLS[name], clearable=True, on_change=changed)

        with fold("How the file is written"), box("fields"):
            self._controls: dict[str, ui.select | ui.input | ui.number] = {
                "decimal": choice("decimal", _DECIMAL_MARKS),
                "day_first": choice("day_first", _DATE_ORDERS),
                "separator": choice("separator", _SEPARATORS),
                "header_row": ui.number(CONTROLS["header_row"], min=0, on_change=changed),
                "sheet": ui.input(CONTROLS["sheet"], on_change=changed),
                "encoding": ui.input(CONTROLS["encoding"], on_change=changed),
            }
        for typed in "header_row", "sheet", "encoding":
            self._controls[typed].props(f"debounce={_TYPING_PAUSE_MS}")

    def options(self) -> dict[str, Any]:
        """Return the options that are set, as keyword arguments of `build` and `retain`."""
        values = {name: control.value for name, control in self._controls.items()}
        options = {name: value for name, value in values.items() if value not in (None, "")}
        if "header_row" in options:
            options["header_row"] = int(options["header_row"])
        return options

    def offer(self, error: CreekError, place: ui.element) -> None:
        """Move the controls that an error names to a place beside it."""
        named = options_named(error.note)
        for name, control in self._controls.items():
            if name in named and control not in place:
                control.move(place)
