"""Plain tables."""

from collections.abc import Iterable, Sequence

from nicegui import ui

from creek.core.markup import Markup, tag


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> ui.html:
    """Add a read-only table. Columns of numbers are set to the right."""
    rows = list(rows)
    kinds = [
        "number" if any(_is_number(row[at]) for row in rows) else None for at in range(len(header))
    ]

    def line(name: str, cells: Sequence[object]) -> Markup:
        pairs = zip(cells, kinds, strict=True)
        return tag("tr", *(tag(name, _shown(cell), class_=kind) for cell, kind in pairs))

    head, body = tag("thead", line("th", header)), tag("tbody", *(line("td", row) for row in rows))
    # `tag` has escaped every cell.
    return ui.html(tag("table", head, body, class_="table"), sanitize=False).classes("scrolls")


def _is_number(cell: object) -> bool:
    return isinstance(cell, int | float) and not isinstance(cell, bool)


def _shown(cell: object) -> object:
    match cell:
        case None:
            return ""
        case bool():
            return "yes" if cell else "no"
        case int():
            return f"{cell:,}"
        case float():
            return f"{cell:,.3f}"
        case list() | tuple():
            return ", ".join(map(str, cell))
    return cell
