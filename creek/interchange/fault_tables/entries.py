"""Several entries in one cell, as in "1. Worn seal 2. Dry running", and what goes with each."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from creek.cases.model.placeholders import is_usual_placeholder

_MARKER = re.compile(
    r"(?:^|(?<=\s))\(?([0-9]{1,2}|[a-z])(?:[.)]\s+|[.)](?=[^\W\d_]{2}))", re.IGNORECASE
)
_BULLET = re.compile(r"^\s*[-*\N{EN DASH}]\s+|[•●▪◦\uf0b7]", re.MULTILINE)
_SEMICOLON = re.compile(r";(?![^(]*\))")
_NOTHING = ("none", "nil")


class Entry(NamedTuple):
    """One thing that a cell lists, with the number or letter that it is listed under."""

    text: str
    marker: str = ""


def entries(cell: str) -> list[Entry]:
    """Split a cell at its numbers; else at its bullets; else at line breaks and semicolons.

    >>> entries("1. Worn seal; cracked face 2. Gap over 0.5 mm")
    [Entry(text='Worn seal; cracked face', marker='1'), Entry(text='Gap over 0.5 mm', marker='2')]
    >>> [entry.text for entry in entries("Air lock; Blocked\\nstrainer.\\nN/A")]
    ['Air lock', 'Blocked strainer']
    """
    if markers := _markers(cell):
        ends = [marker.start() for marker in markers[1:]] + [len(cell)]
        listed = [(cell[m.end() : end], m[1].lower()) for m, end in zip(markers, ends, strict=True)]
    elif _BULLET.search(cell):
        listed = [(text, "") for text in _BULLET.split(cell)]
    else:
        listed = [(text, "") for line in _unwrapped(cell) for text in _SEMICOLON.split(line)]
    tidied = (Entry(" ".join(text.split()).strip(" .,;"), marker) for text, marker in listed)
    return [entry for entry in tidied if not _says_nothing(entry.text)]


def _markers(cell: str) -> list[re.Match[str]]:
    """Return the markers of a list that opens the cell: each starts a line, or follows the last."""
    found: list[re.Match[str]] = []
    for marker in _MARKER.finditer(cell):
        starts_line = not cell[: marker.start()].rpartition("\n")[2].strip()
        if found and (starts_line or _rank(marker[1]) == _rank(found[-1][1]) + 1):
            found.append(marker)
        elif marker.start() == 0:
            found = [marker]
    return found


def _rank(marker: str) -> int:
    return int(marker) if marker.isdigit() else ord(marker.lower())


def _unwrapped(cell: str) -> Iterator[str]:
    """Yield a cell's lines. Where entries start with a capital, one in lower case only wraps."""
    whole = ""
    for line in filter(None, map(str.strip, cell.splitlines())):
        if whole[:1].isupper() and line[0].islower():
            whole += f" {line}"
        else:
            yield whole
            whole = line
    yield whole


def _says_nothing(text: str) -> bool:
    return not text or text.casefold() in _NOTHING or is_usual_placeholder(text)


def paired(causes: Sequence[Entry], others: Sequence[Entry]) -> list[list[str]] | None:
    """Return the remedies or checks that go with each cause; `None` if the cells do not say.

    They go by their markers, or else by their order. One alone goes with every cause.

    >>> paired(entries("a) air lock b) wear"), entries("b) replace"))
    [[], ['replace']]
    """
    if len(causes) > 1 and others:
        markers = {other.marker for other in others}
        if all(markers) and markers <= {cause.marker for cause in causes}:
            return [[o.text for o in others if o.marker == cause.marker] for cause in causes]
        if len(others) == len(causes):
            return [[other.text] for other in others]
        if len(others) > 1:
            return None
    return [[other.text for other in others] for _ in causes]
