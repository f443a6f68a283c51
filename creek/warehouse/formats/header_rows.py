"""Headers of two rows, in which the upper names groups of columns: "Discharge" over "temp"."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from creek.warehouse import cells


def joined(upper: Sequence[str], lower: Sequence[str], below: Sequence[str]) -> list[str] | None:
    """Return the names that two rows give together; `None` if `lower` may be a case.

    A group spans the blanks or the repeats to its right. The sign that `lower` is no case is that
    it holds only words, one of which stands in such a span and above a number.

    >>> joined(["id", "Inlet", ""], ["", "flow", "temp"], ["w1", "3.5", "20"])
    ['id', 'Inlet flow', 'Inlet temp']
    """
    names, group, spans_numbers = [], "", False
    for top, word, cell in zip_longest(upper, lower, below, fillvalue=""):
        is_spanned = bool(group and word) and top in ("", group)
        spans_numbers |= is_spanned and cells.is_figure(cell)
        name = group if is_spanned else top
        names.append(name if word == name else f"{name} {word}".strip())
        group = name if word not in ("", name) else ""
    if not spans_numbers or any(map(cells.is_figure, lower)) or _repeated(names):
        return None
    return names


def told_apart(upper: Sequence[str], lower: Sequence[str]) -> list[str] | None:
    """Return `lower` with its repeated names prefixed by their groups, if that makes them differ.

    >>> told_apart(["", "Inlet", "Outlet"], ["id", "temp", "temp"])
    ['id', 'Inlet temp', 'Outlet temp']
    """
    repeated, names, group = _repeated(lower), [], ""
    for top, word in zip_longest(upper[: len(lower)], lower, fillvalue=""):
        group = top or group
        names.append(f"{group} {word}".strip() if word in repeated else word)
    return names if repeated and not _repeated(names) else None


def _repeated(names: Sequence[str]) -> set[str]:
    return {name for name, count in Counter(names).items() if name and count > 1}
