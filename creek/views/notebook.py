"""The display of any result in a notebook, as tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

from creek.views.html import render

if TYPE_CHECKING:
    from creek.core.results import Result

_ROWS = 20
"""A list shows so many items, as pandas does a long table's. `to_frame` has them all."""

_DEPTH = 3
"""What is nested deeper than this is only counted, since tables in tables stop being legible."""


def result_table(result: Result) -> str:
    """Return a result's fields as an HTML table. A list of results is a table of its own."""
    return render(
        "result.html", name=type(result).__name__, fields=result.to_dict(), most=_ROWS, depth=_DEPTH
    )
