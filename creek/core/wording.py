"""How summaries and refusals count and list things."""

import re
from collections.abc import Sequence

_END = r"(-?\d[\d.,:e+-]*?)"
_RANGES = {
    re.compile(f"<{_END}"): r"under \1",
    re.compile(f"<={_END}"): r"up to \1",
    re.compile(f">{_END}"): r"over \1",
    re.compile(f">={_END}"): r"at least \1",
    re.compile(rf"{_END}\.\.{_END}"): r"\1 to \2",
}


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, in the plural unless the number is 1.

    >>> counted(1, "case"), counted(1200, "case")
    ('1 case', '1,200 cases')
    """
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def some(items: Sequence[str], most: int = 5) -> str:
    """List the first `most` items, and count the rest.

    >>> some("abcd", 2)
    'a, b and 2 more'
    """
    shown = ", ".join(items[:most])
    return f"{shown} and {len(items) - most:,} more" if len(items) > most else shown


def first_lines(items: Sequence[object], most: int) -> list[str]:
    """Return a line for each of the first `most` items, and one that counts the rest.

    >>> first_lines("abcd", 2)
    ['a', 'b', 'and 2 more']
    """
    lines = [str(item) for item in items[:most]]
    if len(items) > most:
        lines.append(f"and {len(items) - most:,} more")
    return lines


def sentence(words: str) -> str:
    """Capitalise a summary and end it with a full stop. Names keep their case.

    >>> sentence("retained case A7")
    'Retained case A7.'
    """
    capitalised = words[:1].upper() + words[1:]
    return capitalised if words.endswith((".", "?")) else f"{capitalised}."


def percent(share: float) -> str:
    """Write a share as a percentage, which is never rounded to nothing or to certainty.

    >>> percent(0.304), percent(0.004), percent(0.0001), percent(0.999)
    ('30%', '0.4%', '<0.1%', '>99%')
    """
    if share < 0.0095:
        return f"{share:.1%}" if share >= 0.001 else "<0.1%"
    return f"{share:.0%}" if share < 0.995 else ">99%"


def range_in_words(value: str) -> str:
    """Put a range of the query syntax into words. Any other value stays as it is.

    >>> [*map(range_in_words, ["<8", ">=2.5", "8..12.5", "<unknown>"])]
    ['under 8', 'at least 2.5', '8 to 12.5', '<unknown>']
    """
    for pattern, words in _RANGES.items():
        if found := pattern.fullmatch(value):
            return found.expand(words)
    return value
