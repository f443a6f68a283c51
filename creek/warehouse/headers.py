"""Column headers as words, so that a vocabulary can be matched against them."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

from creek.core import names

_WORD = re.compile(r"[^\W\d_]+|#")
_IDENTIFIER = re.compile(r"[^\W\d]\w*")

_LONGEST_INITIALS = 4
"""A header of one word in capitals is taken for initials, as MAOP is, up to this length."""


def label(header: str) -> str:
    """Return a header as people would write it. One that is not an identifier stays as it is.

    >>> [*map(label, ["PIPE_DIAMETER", "PMType", "hours_run", "MAOP", "Cost (USD)", "pH"])]
    ['Pipe diameter', 'PM type', 'hours run', 'MAOP', 'Cost (USD)', 'pH']
    """
    if not _IDENTIFIER.fullmatch(header) or (
        len(header) <= _LONGEST_INITIALS and "_" not in header
    ):
        return header
    parts = names.unjoined(header).replace("_", " ").split() or [header]
    if header.isupper():
        return " ".join(parts).capitalize()
    return " ".join([parts[0], *(part.lower() if part.istitle() else part for part in parts[1:])])


def words(header: str) -> str:
    """Return a header's words in lower case, with one space between them and without digits.

    >>> words("PREPARER_E-MAIL2"), words("dateClosed"), words("Cost (USD)")
    ('preparer e mail', 'date closed', 'cost usd')
    """
    return " ".join(_WORD.findall(names.unjoined(header).casefold()))


def vocabulary(pattern: str) -> re.Pattern[str]:
    """Compile a verbose pattern that matches whole `words`. An underscore stands for a space.

    >>> bool(vocabulary("closed_date | cost").search(words("TotalCost")))
    True
    """
    return re.compile(rf"(?<!\S)(?:{pattern.replace('_', '[ ]')})(?!\S)", re.VERBOSE)


def matching(pattern: str, headers: Iterable[str]) -> list[str]:
    """Return the header that `pattern` names, or else all that its `*` and `?` match.

    >>> matching("*_email", ["Preparer Email", "OWNER_EMAIL", "item"])
    ['Preparer Email', 'OWNER_EMAIL']
    """
    headers = list(headers)
    if named := [header for header in headers if names.fold(header) == names.fold(pattern)]:
        return named
    # Brackets hold units in a header, so they stand for themselves.
    glob = _spaced(pattern).replace("[", "[[]")
    return [header for header in headers if fnmatchcase(_spaced(header), glob)]


def _spaced(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name.casefold())
