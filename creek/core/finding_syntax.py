"""The grammar of a written finding, apart from any knowledge base.

    finding   = ["not "] (NAME | ATTRIBUTE operator VALUE) ["@" certainty]
    operator  = "=" | "!=" | "<" | "<=" | ">" | ">="
    certainty = "0.7" | "70%"

A name may itself hold any of these marks. So each function here only says how a text could be
split, and its caller decides by the names that it knows.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from creek.core.errors import CreekError

_OPERATOR = re.compile(r"[!<>]=|[=<>]")
_NEGATION = re.compile(r"\s*not\s+(.+)", re.IGNORECASE | re.DOTALL)
_CERTAINTY = re.compile(r"(.+?)\s*@\s*([0-9]*\.?[0-9]+)(%?)\s*", re.DOTALL)
_UNFINISHED_CERTAINTY = re.compile(r"(.+?)(@[0-9.]*%?)", re.DOTALL)


class Comparison(NamedTuple):
    """The three parts of `depth>=3000`, with their spaces as written."""

    name: str
    operator: str
    value: str


def comparisons(item: str) -> Iterator[Comparison]:
    """Yield each way to split an item at an operator, the shortest name first.

    >>> [tuple(split) for split in comparisons("a<b>=3")]
    [('a', '<', 'b>=3'), ('a<b', '>=', '3')]
    """
    for operator in _OPERATOR.finditer(item):
        yield Comparison(item[: operator.start()], operator[0], item[operator.end() :])


def first_comparison(item: str) -> Comparison | None:
    """Split an item at its first operator, if a name comes before that."""
    first = next(comparisons(item), None)
    return first if first and first.name else None


def after_not(item: str) -> str | None:
    """Return what follows a leading "not", or `None` if the item has none."""
    negation = _NEGATION.fullmatch(item)
    return negation[1] if negation else None


def before_certainty(item: str) -> str | None:
    """Return what precedes a trailing certainty, or `None` if the item has none."""
    parts = _CERTAINTY.fullmatch(item)
    return parts[1] if parts else None


def certainty_of(item: str) -> float:
    """Return an item's trailing certainty, or 1 if it has none.

    >>> certainty_of("kick@70%"), certainty_of("kick")
    (0.7, 1.0)
    """
    parts = _CERTAINTY.fullmatch(item)
    if parts is None:
        return 1.0
    certainty = float(parts[2]) / (100 if parts[3] else 1)
    if not 0 < certainty <= 1:
        raise CreekError(f'the certainty in "{item}" must lie in (0, 1]. Write @0.7 or @70%.')
    return certainty


def split_unfinished_certainty(typed: str) -> tuple[str, str]:
    """Split text that is still being typed into a finding and its certainty so far.

    >>> split_unfinished_certainty("kick @0."), split_unfinished_certainty("kick@")
    (('kick', '@0.'), ('kick', ''))
    """
    parts = _UNFINISHED_CERTAINTY.fullmatch(typed)
    return (parts[1].strip(), parts[2].rstrip("@")) if parts else (typed, "")


def write(name: str, value: str | None, *, negated: bool = False, certainty: float = 1) -> str:
    """Write a finding. Without a value, it is a name that stands alone.

    >>> write("kick", None, negated=True), write("mud", "oil", negated=True, certainty=0.7)
    ('not kick', 'mud!=oil@0.7')
    """
    if value is None:
        item = f"not {name}" if negated else name
    else:
        item = f"{name}!={value}" if negated else f"{name}={value}"
    return f"{item}@{certainty:g}" if certainty < 1 else item
