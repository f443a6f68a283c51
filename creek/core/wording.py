"""How summaries and refusals count and list things."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "case"), counted(1200, "case")
    ('1 case', '1,200 cases')
    """
    return f"{number:,} {noun}{'s' * (number != 1)}"


def some(items: Sequence[str], most: int = 5) -> str:
    """The first few of a list that may be long.

    >>> some("abcd", 2)
    'a, b and 2 more'
    """
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" * (len(items) > most))


def first_lines(items: Sequence[object], most: int) -> list[str]:
    """`some`, with a line for each.

    >>> first_lines("abcd", 2)
    ['a', 'b', 'and 2 more']
    """
    return [*map(str, items[:most]), *[f"and {len(items) - most:,} more"] * (len(items) > most)]


def sentence(words: str) -> str:
    """A summary as a sentence of its own. Names keep their case.

    >>> sentence("retained case A7")
    'Retained case A7.'
    """
    return words[:1].upper() + words[1:] + "." * (not words.endswith((".", "?")))
