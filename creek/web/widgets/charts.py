"""ECharts in the workbench's colours."""

from typing import Any

from nicegui import ui

ACCENT, INK, MUTED, LINE = "#0f6b6b", "#1b2628", "#5a686b", "#dde3e3"
GOOD, WARN, BAD = "#1f7a45", "#8f5a00", "#b3362b"
"""The colours of style.css, which a chart cannot read."""

_THEME = {
    "color": [ACCENT, "#c9822b", "#4a6fa5", "#8c5a8f", "#6f8f3d", BAD, MUTED],
    "textStyle": {"fontFamily": "system-ui, sans-serif", "color": INK},
}


def chart(options: dict[str, Any], description: str) -> ui.echart:
    """A chart whose tooltip is drawn, and is never HTML. `description` is for screen readers.

    Users' names belong in `data`, and never in a `formatter`, a `rich` label or a key.
    """
    options = {"animation": False, **options}
    if "tooltip" in options:
        options["tooltip"] = {"confine": True, **options["tooltip"], "renderMode": "richText"}
    element = ui.echart(options, renderer="svg", theme=_THEME).classes("chart")
    element.props.update({"role": "img", "aria-label": description})
    return element
