"""One page of the grid, as a table whose headings sort it."""

from collections.abc import Sequence

from creek.cases.model.snapshot import Snapshot
from creek.core.markup import Markup, tag
from creek.core.wording import counted
from creek.inspection.browsing import Selection, Sheet
from creek.web.widgets.address import case_link
from creek.web.widgets.live import act

PAGE = 50
"""How many cases the browser is sent at a time."""

STATUS_COLOURS = {"confirmed": "good", "corrected": "good", "open": "warn", "failed": "bad"}

_LONGEST_CELL = 120
"""A cell is cut here, so that narratives do not make a page large."""

_LONGEST_UNCLIPPED = 24
"""A longer cell may be clipped by its column, so it also gets a tooltip."""


def sheet_markup(snapshot: Snapshot, selection: Selection, found: Sheet) -> Markup:
    """Return a page of the grid as HTML, with the count and the buttons that turn the page."""
    if not found.total:
        return _empty(bool(len(snapshot.cases)))
    attributes = [snapshot.attribute(name) for name in found.columns[2:]]
    kinds = [None, None, *("number" if a.kind == "number" else None for a in attributes)]
    titles = [
        *found.columns[:2],
        *(f"{a.title} ({a.unit})" if a.unit else a.title for a in attributes),
    ]
    head = (_head(*about, selection) for about in zip(found.columns, titles, kinds, strict=True))
    rows = (_row(cells, kinds) for cells in found.cells)
    table = tag("table", tag("thead", tag("tr", *head)), tag("tbody", *rows), class_="table")
    return tag(
        "div",
        _pager(found, len(snapshot.cases)),
        tag(
            "div", table, class_="scrolls cases-grid", tabindex=0, role="region", aria_label="Cases"
        ),
        class_="stack tight",
    )


def _head(name: str, title: str, kind: str | None, selection: Selection) -> Markup:
    order = "descending" if selection.descending else "ascending"
    button = act("sort", name, title, class_="clipped")
    return tag("th", button, class_=kind, aria_sort=order if selection.sort == name else None)


def _row(cells: Sequence[str], kinds: Sequence[str | None]) -> Markup:
    id_, status, *values = cells
    return tag(
        "tr",
        tag("td", tag("a", id_, href=case_link(id_))),
        tag("td", tag("span", status, class_=f"tag {STATUS_COLOURS[status]}")),
        *(_cell(value, kind) for value, kind in zip(values, kinds[2:], strict=True)),
    )


def _cell(value: str, kind: str | None) -> Markup:
    shown = value[:_LONGEST_CELL]
    classes = f"{kind or ''} faint".strip() if value == "n/a" else kind
    return tag(
        "td", shown, class_=classes, title=shown if len(shown) > _LONGEST_UNCLIPPED else None
    )


def _pager(found: Sheet, cases: int) -> Markup:
    end, last = found.start + len(found.cells), (found.total - 1) // PAGE * PAGE
    count = f"{found.start + 1:,} to {end:,} of {counted(found.total, 'case')}"
    if found.total < cases:
        count += f", out of {cases:,}"
    stops = {
        "First": 0,
        "Previous": max(found.start - PAGE, 0),
        "Next": min(end, last),
        "Last": last,
    }
    buttons = (
        act(
            "page",
            str(to),
            name,
            class_="pill",
            data_repeats="",
            disabled="" if to == found.start else None,
        )
        for name, to in stops.items()
    )
    said = tag("span", count, class_="grow muted", role="status")
    return tag("div", said, *(buttons if last else ()), class_="cluster")


def _empty(is_filtered: bool) -> Markup:
    title, advice = "No cases yet", "Add some from a file, or retain one on the Ask page."
    if is_filtered:
        title, advice = "No case passes these filters", "Remove one, or choose another status."
    words = tag("p", title, class_="empty-title"), tag("p", advice, class_="muted")
    return tag("div", *words, class_="panel empty")
