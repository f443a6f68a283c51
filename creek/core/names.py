"""Names match whatever their case or spacing; a miss names the nearest ones."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from numbers import Integral
from typing import Any

from creek.core.errors import UnknownNameError
from creek.core.wording import some

# Only between words: the sign of "-5" and of grade "A-" is no spacing.
_JOINER = re.compile(r"(?<=[^\W_])[ _-]+(?=[^\W_])")
_SPACE_AT_MARK = re.compile(r" (?=\W)|(?<=\W) ")
_FOLDED = re.compile(r"[a-z0-9]++(?:-[a-z0-9]++)*+")
# Folding keeps these: the minus sign of "zone -1", and the raised or lowered digits of "10²".
_MINUS = re.compile(r"(?<=[^\W_])[ _-]+-(?=\.?[0-9])")
_EXPONENT = re.compile(r"(?<=[0-9])([⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+|[₀-₉]+)")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_DIGITS = re.compile(r"([0-9]+)")

_LONGEST_NUMBER = 20
"""Numbers are padded to this many digits for sorting, which holds any 64-bit id."""

_TYPO_SIMILARITY = 0.7
"""The least `difflib` ratio of a typo: about one wrong letter in four."""

_SHORTEST_PART = 3
"""A shorter string is a part of too many names to suggest any."""

_MOST_CHOICES = 40
"""Among more names than this, a few examples would not help."""

_CHOICES_SHOWN = 8


@lru_cache(4096)
def fold(name: str) -> str:
    """Return the normal form of a name, which all its spellings share.

    >>> fold(" Pump  Pressure") == fold("PUMP_PRESSURE") == fold("pump-pressure")
    True
    >>> fold("Weld / Fusion"), fold("A-")
    ('weld/fusion', 'a-')
    >>> fold("Zone 1"), fold("Zone -1"), fold("10²"), fold("m²")
    ('zone-1', 'zone--1', '10²', 'm2')
    """
    if _FOLDED.fullmatch(name):  # Recognising a text's findings asks this of every phrase.
        return name
    spaced = " ".join(_compatible(name).casefold().split())
    parts = _MINUS.split(spaced) if "-" in spaced else [spaced]
    return "--".join([_JOINER.sub("-", _SPACE_AT_MARK.sub("", part)) for part in parts])


def _compatible(name: str) -> str:
    """Return Unicode's compatibility form (NFKC), but for exponents, which would become digits."""
    if name.isascii():
        return name
    pieces = _EXPONENT.split(name)
    pieces[::2] = [unicodedata.normalize("NFKC", piece) for piece in pieces[::2]]
    return "".join(pieces)


def unjoined(name: str) -> str:
    """Return a name with a space between the words that camel case joins.

    >>> unjoined("FailureMode"), unjoined("ESPTrip"), unjoined("PUMP_ID")
    ('Failure Mode', 'ESP Trip', 'PUMP_ID')
    """
    return _CAMEL_HUMP.sub(" ", name)


def search_for(part: str) -> Callable[[str], object]:
    """Return a test of whether a folded name holds `part`, with its words joined or apart.

    >>> bool(search_for("failure mode")(fold("FailureMode")))
    True
    >>> bool(search_for("FailureMode")(fold("failure mode")))
    True
    """
    return re.compile("-?".join(map(re.escape, _JOINER.split(fold(unjoined(part)))))).search


def natural(name: str) -> tuple[list[str], str]:
    """Return a key for natural sorting, in which runs of digits compare as numbers.

    >>> sorted(["case-10", "case-9"], key=natural)
    ['case-9', 'case-10']
    """
    pieces = _DIGITS.split(name.casefold())
    pieces[1::2] = [digits.zfill(_LONGEST_NUMBER) for digits in pieces[1::2]]
    return pieces, name


def listed(given: Any) -> list[str]:
    """Return none, one or several names as a list of strings. A column's name may be a number.

    >>> listed(None), listed("age"), listed(["age", 3])
    ([], ['age'], ['age', '3'])
    """
    if given is None:
        return []
    return [str(given)] if isinstance(given, str | Integral) else [*map(str, given)]


def nearest(name: str, known: Iterable[str], count: int = 3) -> list[str]:
    """Return the known names that `name` may be a typo for, or a part of, the likeliest first."""
    key = fold(name)
    spelling = {fold(candidate): candidate for candidate in sorted(known, reverse=True)}
    slips = difflib.get_close_matches(key, spelling, count, cutoff=_TYPO_SIMILARITY)
    slips.sort(key=lambda other: other[:1] != key[:1])  # The first letter is seldom the slip.
    wholes = []
    if len(key) >= _SHORTEST_PART:
        wholes = sorted((other for other in spelling if key in other), key=len)
    return [spelling[other] for other in dict.fromkeys(slips + wholes)][:count]


def quoted(names: Iterable[str], last: str = "and") -> str:
    """Return names in quotes, listed as in a sentence.

    >>> print(quoted(["a", "b", "c"], "or"))
    "a", "b" or "c"
    """
    *others, final = [f'"{name}"' for name in names]
    return f"{', '.join(others)} {last} {final}" if others else final


def unknown_name(what: str, name: str, known: Iterable[str], place: str = "") -> UnknownNameError:
    """Return the error for a name that was not found, with suggestions.

    >>> print(unknown_name("attribute", "pump-presure", ["pump-pressure"], "drilling"))
    no attribute "pump-presure" in drilling. Did you mean "pump-pressure"?
    """
    known = list(known)
    message = f'no {what} "{name}"' + (f" in {place}." if place else ".")
    if near := nearest(name, known):
        message += f" Did you mean {quoted(near, 'or')}?"
    elif 0 < len(known) <= _MOST_CHOICES:
        message += f" Choose from: {some(known, _CHOICES_SHOWN)}."
    return UnknownNameError(message)


def find(what: str, name: object, known: Iterable[str], place: str = "") -> str:
    """Return the known spelling of `name`, or raise an error that suggests the nearest ones."""
    name, known = str(name), list(known)
    if name in known:
        return name
    key = fold(name)
    for candidate in known:
        if fold(candidate) == key:
            return candidate
    raise unknown_name(what, name, known, place)
