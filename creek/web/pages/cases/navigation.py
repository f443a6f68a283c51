"""The heading that the views of the cases share."""

from nicegui import ui

from creek.web.widgets.basics import box, text

_VIEWS = {
    "/cases": "All cases",
    "/cases/add": "Add from a file",
    "/cases/upkeep": "Audit and drift",
}


def cases_heading(path: str) -> None:
    """With links to the other views."""
    with box("cases-head"):
        text("h1", "Cases")
        with box("cases-views", "nav").props("aria-label=Views"):
            for target, name in _VIEWS.items():
                link = ui.link(name, target)
                if target == path:
                    link.props("aria-current=page")
