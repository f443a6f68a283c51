"""The rows of a troubleshooting table or an FMEA, each made whole from the rows above it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from creek.core.errors import CreekError
from creek.interchange.fault_tables.entries import Entry, entries
from creek.interchange.fault_tables.layout import FaultTable, Field, Role
from creek.warehouse import cells

_DITTO = re.compile(r"""["“”〃]|''|ditto|do\.|(same )?as above\.?|same""", re.IGNORECASE)

_SEVERITIES = {
    0.1: ("negligible", "insignificant", "very low", "iv"),
    0.2: ("minor", "low", "l"),
    0.4: ("marginal", "moderate", "medium", "m", "iii"),
    0.7: ("major", "high", "serious", "h"),
    0.8: ("critical", "severe", "very high", "ii"),
    1.0: ("catastrophic", "hazardous", "i"),
}
"""The words and the classes that stand for each severity."""

_USUAL_TOP = 10
"""An FMEA rates severity from 1 to 10, unless its header gives another scale."""
_SCALE = re.compile(r"\b[01] ?(?:-|\N{EN DASH}|to|\.\.) ?([1-9][0-9]*)")
_RATING = re.compile(r"[0-9]+(?:[.,][0-9]+)?")


class FaultRow(NamedTuple):
    """What one row states. `items` run from the whole to the part."""

    number: int
    items: list[str]
    modes: list[Entry]
    signs: list[Entry]
    causes: list[Entry]
    checks: list[Entry]
    remedies: list[Entry]
    severity: float | None


def fault_rows(table: FaultTable) -> Iterator[FaultRow]:
    """Yield each row, with a blank read as "as above" until something that it lies under changes.

    A cause lies under a mode, or else under a symptom; and that under the items.
    """
    subject: Role = "mode" if table.with_role("mode") else "sign"
    tiers = [[field] for field in table.with_role("item")]
    tiers += [table.with_role(subject), table.with_role("cause")]
    ratings = table.with_role("severity")
    above = dict.fromkeys(table.fields, "")
    for number, texts in table.lines:
        row = {field: texts[field.position] for field in table.fields}
        row |= {field: above[field] for field, text in row.items() if _DITTO.fullmatch(text)}
        if not any(row.values()):
            continue
        for tier in tiers:
            if any(row[field] not in ("", above[field]) for field in tier):
                break
            row |= {field: above[field] for field in tier}
            if tier == table.with_role(subject):
                row |= {field: row[field] or above[field] for field in ratings}
        above = row
        place = f"{table.origin}, row {number}"
        yield FaultRow(
            number,
            [" ".join(row[field].split()) for field in table.with_role("item") if row[field]],
            _listed(row, "mode"),
            _listed(row, "sign"),
            _listed(row, "cause"),
            _listed(row, "check"),
            _listed(row, "remedy"),
            _severity(ratings[0], row[ratings[0]], place) if ratings else None,
        )


def _listed(row: dict[Field, str], role: Role) -> list[Entry]:
    return [entry for field, text in row.items() if field.role == role for entry in entries(text)]


def top_of_scale(header: str) -> int:
    """Return the gravest rating in a column of severities.

    >>> top_of_scale("Severity (1-5)"), top_of_scale("SEV")
    (5, 10)
    """
    return int(stated[1]) if (stated := _SCALE.search(header)) else _USUAL_TOP


def _severity(field: Field, text: str, place: str) -> float | None:
    """Return a rating such as "7", "7 - High" or "critical" as a severity from 0 to 1."""
    if not text or not (_RATING.match(text) or entries(text)):
        return None
    top = top_of_scale(field.header)
    if rating := _RATING.match(text):
        number = cells.parse_number(rating[0].replace(",", "."), ".")
        if number is not None and number <= top:
            return round(number / top, 2)
    for severity, words in _SEVERITIES.items():
        if " ".join(text.casefold().split()) in words:
            return severity
    raise CreekError(
        f'{place}: {field.header} is "{text}". Give a number up to {top}, or a word such as '
        '"minor" or "critical". For another scale, head the column like "Severity (1-100)".'
    )
