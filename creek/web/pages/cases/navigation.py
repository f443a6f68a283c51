"""The heading that the views of the cases share."""

from creek.web.widgets.basics import heading, page_links

_VIEWS = {
    "/cases": "All cases",
    "/cases/add": "Add from a file",
    "/cases/upkeep": "Audit and drift",
}


def cases_heading(path: str) -> None:
    """Draw the heading, with a tab for each view. The one at `path` is current."""
    heading("Cases", "Past failures: what was found, what it was, and what was done.", 1)
    page_links("Views", _VIEWS, path).classes("tabs")
