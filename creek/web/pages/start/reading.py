"""The controls for what a file does not say of itself."""

import re
from collections.abc import Callable
from typing import Any

from nicegui import ui

from creek.web.widgets.basics import box

_LABELS = {
    "--decimal": "Decimal mark",
    "--dates": "Dates",
    "--separator": "Separator",
    "--header-row": "Header row",
    "--sheet": "Sheet",
    "--encoding": "Encoding",
    "--id": "Id",
    "--text": "Narrative",
    "--solution": "Solution",
    "--findings": "Findings",
}
"""The reader's messages name the command line's options. These are their controls."""


class Reading:
    """They stay folded away until a message calls for one."""

    def __init__(self, changed: Callable[[], object]) -> None:
        def choice(flag: str, choices: dict[Any, str]) -> ui.select:
            return ui.select(choices, label=_LABELS[flag], clearable=True, on_change=changed)

        separators = {",": "Comma", ";": "Semicolon", "tab": "Tab", "|": "Bar", " ": "Space"}
        with ui.expansion("How the file is written"), box("start-fields"):
            self._controls: dict[str, ui.select | ui.input | ui.number] = {
                "--decimal": choice("--decimal", {".": "Point: 5,318.5", ",": "Comma: 5.318,5"}),
                "--dates": choice("--dates", {True: "Day first", False: "Month first"}),
                "--separator": choice("--separator", separators),
                "--header-row": ui.number(_LABELS["--header-row"], min=0, on_change=changed),
                "--sheet": ui.input(_LABELS["--sheet"], on_change=changed),
                "--encoding": ui.input(_LABELS["--encoding"], on_change=changed),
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


def in_page_words(message: str) -> str:
    """A message of the reader's, with controls in place of options.

    >>> print(in_page_words("day or month first? Pass --dates day-first or --dates month-first"))
    day or month first? Say which below.
    >>> print(in_page_words("row 9 is empty. Pass another --header-row."))
    row 9 is empty. Give another “Header row”.
    """
    message = re.sub(r"Pass --(decimal|dates) .*", "Say which below.", message)
    message = re.sub(r"--[a-z-]+", lambda flag: f"“{_LABELS.get(flag[0], flag[0])}”", message)
    return message.replace(" Pass ", " Give ").replace(" pass ", " give ")
