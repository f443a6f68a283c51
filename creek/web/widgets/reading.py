"""The controls for what a file does not say of itself."""

from collections.abc import Callable
from typing import Any

from nicegui import ui

from creek.web.remedies import CONTROLS
from creek.web.widgets.basics import box, fold


class Reading:
    """They stay folded away until a message calls for one."""

    def __init__(self, changed: Callable[[], object]) -> None:
        def choice(flag: str, choices: dict[Any, str]) -> ui.select:
            return ui.select(choices, label=CONTROLS[flag], clearable=True, on_change=changed)

        separators = {",": "Comma", ";": "Semicolon", "tab": "Tab", "|": "Bar", " ": "Space"}
        with fold("How the file is written"), box("fields"):
            self._controls: dict[str, ui.select | ui.input | ui.number] = {
                "--decimal": choice("--decimal", {".": "Point: 5,318.5", ",": "Comma: 5.318,5"}),
                "--dates": choice("--dates", {True: "Day first", False: "Month first"}),
                "--separator": choice("--separator", separators),
                "--header-row": ui.number(CONTROLS["--header-row"], min=0, on_change=changed),
                "--sheet": ui.input(CONTROLS["--sheet"], on_change=changed),
                "--encoding": ui.input(CONTROLS["--encoding"], on_change=changed),
            }
        for typed in "--header-row", "--sheet", "--encoding":
            self._controls[typed].props("debounce=600")

    def options(self) -> dict[str, Any]:
        """What has been said, as the fields of `ReadOptions`."""
        said = {flag: control.value for flag, control in self._controls.items()}
        return {
            "decimal": said["--decimal"],
            "day_first": said["--dates"],
            "separator": said["--separator"],
            "header_row": None if said["--header-row"] is None else int(said["--header-row"]),
            "sheet": said["--sheet"] or None,
            "encoding": said["--encoding"] or None,
        }

    def offer(self, message: str, place: ui.element) -> None:
        """Bring the controls that a refusal names to a place beside it."""
        for flag, control in self._controls.items():
            if flag in message and control not in place:
                control.move(place)
