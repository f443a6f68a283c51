"""Lists that an export spreads over adjacent columns of one name, as Jira does with `Labels`."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from creek.warehouse import cells
from creek.warehouse.raw import RawColumn

_LONGEST_LABEL = 4
"""In words, on average. Longer cells, such as comments, are joined into one text."""


def gathered(
    headers: Sequence[str], columns: Sequence[RawColumn], notes: list[str]
) -> tuple[list[str], list[RawColumn]]:
    """Return the headers and the columns, with each spread list as one column and a note on it."""
    kept: list[tuple[str, RawColumn]] = []
    for header, pairs in groupby(zip(headers, columns, strict=True), key=lambda pair: pair[0]):
        run = [raw for _, raw in pairs]
        if header and len(run) > 1 and (whole := _as_one(run)):
            notes.append(f'the {len(run)} columns called "{header}" are read as one')
            run = [whole]
        kept += [(header, raw) for raw in run]
    return [header for header, _ in kept], [raw for _, raw in kept]


def _as_one(run: Sequence[RawColumn]) -> RawColumn | None:
    """Return the column of lists; `None` if these may be different fields that share a name.

    Lists hold words, fill from the left, differ in length and name no member twice.
    """
    filled = np.array([~raw.blank[raw.codes] for raw in run])
    if filled.all() or (filled[1:] & ~filled[:-1]).any():
        return None
    written = (raw.texts.take(raw.codes).to_pylist() for raw in run)
    rows = [[text for text in row if text] for row in zip(*written, strict=True)]
    members = {text for row in rows for text in row}
    if any(len(set(row)) < len(row) for row in rows):
        return None
    if members and all(map(cells.is_figure, members)):
        return None
    if sum(len(text.split()) for text in members) > _LONGEST_LABEL * len(members):
        return RawColumn.of("\n".join(row) for row in rows)
    return RawColumn.of(rows)
