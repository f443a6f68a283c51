"""Placeholders: what people write in a diagnosis or a solution that they cannot fill in."""

from __future__ import annotations

import re
from collections import Counter

from creek.cases.model.attributes import Attribute
from creek.core import names
from creek.warehouse.column import Cell, Column, spell

# "Other" and "no fault found" are not among these: they are conclusions.
_NOT_RECORDED = re.compile(
    r"""
    n[ ]?[ak] | nan | null | undefined | blank | empty | x{2,}
    | tb[acd] | t[ ]b[ ][acd] | to[ ]be[ ](advised|confirmed|determined|decided)
    | pending | under[ ]investigation | unassigned | uncoded | unclassified | unspecified
    | (cause[ ])?(unk|unkn|unknown|undetermined)([ ]cause)?
    | not[ ](yet[ ])?
      (known|recorded|specified|stated|given|provided|entered|available|assigned|coded|determined)
    | no[ ](data|entry|info|information) | don[ ]?t[ ]know | (please[ ])?select([ ]one)?
    | unbekannt | inconnue? | desconocid[oa] | onbekend | ukjent | okänd
    """,
    re.VERBOSE,
)
# As a diagnosis these say that nothing was wrong; as a repair they say nothing.
_NO_SOLUTION = ("none", "nil")
_SODIUM = "Na"
"""Oil and water analyses report it, and no one writes "not available" this way."""
_LONGEST_PLACEHOLDER = 30
"""Longer cells are passed over at once, which keeps a column of narratives quick to read."""
_WORD = re.compile(r"[^\W_]+")
_ONLY_MARKS = re.compile(r"[-\N{EN DASH}\N{EM DASH}_.?*/#\s]+")


def is_placeholder(attribute: Attribute, written: str) -> bool:
    """Return whether `written` means "not recorded" in this attribute.

    One of the attribute's own values never does, so an expert can declare that `NA` is a cause.

    >>> cause = Attribute(id="cause", name="cause", role="diagnosis", unknown=("See notes",))
    >>> [is_placeholder(cause, word) for word in ("NA", "--", "see notes", "Other")]
    [True, True, True, False]
    """
    if not (_is_usual(attribute, written) or _is_among(written, attribute.unknown)):
        return False
    return not _is_among(written, tuple(attribute.values))


def _is_usual(attribute: Attribute, written: str) -> bool:
    if attribute.role == "solution" and written.casefold() in _NO_SOLUTION:
        return True
    return attribute.role in ("diagnosis", "solution") and is_usual_placeholder(written)


def is_usual_placeholder(written: str) -> bool:
    """Return whether `written` is one of the usual ways to say "not recorded"."""
    if len(written) > _LONGEST_PLACEHOLDER or written == _SODIUM:
        return False
    words = " ".join(_WORD.findall(written.casefold()))
    return bool(_ONLY_MARKS.fullmatch(written) or _NOT_RECORDED.fullmatch(words))


def _is_among(written: str, words: tuple[str, ...]) -> bool:
    return any(names.fold(written) == names.fold(word) for word in words)


def _takes_placeholders(attribute: Attribute) -> bool:
    return attribute.role in ("diagnosis", "solution") or bool(attribute.unknown)


def recorded(attribute: Attribute, cell: Cell) -> Cell:
    """Return a clean cell without its placeholders, or `None` if it holds nothing else."""
    if not _takes_placeholders(attribute):
        return cell
    if isinstance(cell, tuple):
        return tuple(member for member in cell if not is_placeholder(attribute, member)) or None
    if isinstance(cell, str | float) and is_placeholder(attribute, spell(attribute.kind, cell)):
        return None
    return cell


def without_placeholders(attribute: Attribute, column: Column) -> Column:
    """Return the column with its placeholders unknown."""
    if not count_placeholders(attribute, column):
        return column
    return column.mapped(column.kind, lambda value: recorded(attribute, value))


def count_placeholders(attribute: Attribute, column: Column) -> Counter[str]:
    """Return each placeholder in a column, with the number of rows that hold it."""
    counts = Counter[str]()
    if not _takes_placeholders(attribute):
        return counts
    for value, rows in zip(column.values.tolist(), column.frequencies.tolist(), strict=True):
        for word in value if isinstance(value, tuple) else (spell(column.kind, value),):
            if is_placeholder(attribute, word):
                counts[word] += rows
    return counts
