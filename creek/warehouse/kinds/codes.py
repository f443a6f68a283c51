"""Telling codes from measurements. Part 78E3 is not 78,000, and clause 1.10 is not clause 1.1."""

import re

import numpy as np

from creek.core.arrays import Floats, Mask
from creek.core.messages import Option, Phrase
from creek.warehouse.kinds import hints
from creek.warehouse.raw import RawColumn, Site

_EXACT_DIGITS = 15
"""A float holds every whole number of so many digits."""
_FEWEST_DIGITS = 3
"""Shorter numbers under a header such as "stage no" are as likely ranks, whose order matters."""
_LONGEST_LIST = 30
"""An outline seldom has more entries under one heading; 1.5 beside 1.50 is a measurement."""

_LONG = rf"[0-9]{{{_EXACT_DIGITS + 1},}}"
_PADDED = r"0[0-9]+"
_WITH_LETTER_E = r"[0-9]+[eE][0-9]+"
# Software writes an exponent with a sign, and people write one digit before it.
_NO_EXPONENT = r"[0-9]{2,}E[0-9]+"
_OUTLINE = r"[1-9][0-9]*(\.[1-9][0-9]?)?"
_NUMERAL = r"-?[0-9]+(\.[0-9]+)?([eE][0-9]+)?"

_TENTH_ENTRY = r"([1-9][0-9]*)\.10"

_DIGIT_CODE = f"^({_LONG}|{_PADDED}|{_WITH_LETTER_E})$"
MAYBE_CODE = f"{_DIGIT_CODE}|^{_TENTH_ENTRY}$"
"""The cells that `would_lose_code` may be true of."""


def are_codes(raw: RawColumn, site: Site) -> bool:
    """Return whether a column is to be kept as it is written, though it may read as numbers."""
    hint = hints.hint(site.name)
    if hint == "code":
        return True
    if (suspect := raw.filled & raw.matching(_DIGIT_CODE)).any():
        if hint in ("measurement", "duration"):
            return bool((suspect & _shaped(raw, _LONG)).any())
        if hint in ("label", "numbering") or _has_code(raw, suspect):
            return True
    if hint in ("measurement", "duration"):
        return False

    if hint in ("label", "numbering") and _all_shaped(raw, f"[0-9]{{{_FEWEST_DIGITS},}}"):
        return True
    if _is_outline(raw, is_labelled=hint == "label"):
        reason = "it is numbered like an outline, where 1.1 is not 1.10"
    elif raw.declared_text and _all_shaped(raw, _NUMERAL):
        reason = "the database holds it as text"
    else:
        return False
    site.note(
        f"{site.name} is read as codes, since {reason}.",
        Phrase("If they are quantities, {pass} {}", Option("kinds", {site.name: "number"})),
    )
    return True


def _shaped(raw: RawColumn, pattern: str) -> Mask:
    return raw.matching(f"^(?:{pattern})$")


def _with_digits(raw: RawColumn) -> Mask:
    return raw.filled & raw.matching("[0-9]")


def _all_shaped(raw: RawColumn, pattern: str) -> bool:
    """Return whether every cell that has a digit has this shape, and there is one."""
    cells = _with_digits(raw)
    return bool(cells.any() and _shaped(raw, pattern)[cells].all())


def _has_code(raw: RawColumn, suspect: Mask) -> bool:
    """Return whether the cells alone show codes. 7E12 is one among 7012 and 7013."""
    if (suspect & _shaped(raw, f"{_LONG}|{_PADDED}|{_NO_EXPONENT}")).any():
        return True
    width = len(raw.cell(raw.first_row(suspect)))
    has_plain_numbers = (_with_digits(raw) & ~suspect).any()
    return bool(has_plain_numbers) and _all_shaped(raw, f"[0-9E]{{{width}}}")


def _is_outline(raw: RawColumn, *, is_labelled: bool) -> bool:
    """Return whether cells such as 1.2 number a list: by the header, or by 1.1 beside 1.10."""
    if not (is_labelled or (raw.filled & raw.matching(r"\.[1-9]0$")).any()):
        return False
    if not _all_shaped(raw, _OUTLINE):
        return False
    dotted = {text for text in raw.chosen(_with_digits(raw)).to_pylist() if "." in text}
    if is_labelled:
        return bool(dotted)
    highest = max(int(text.partition(".")[2]) for text in dotted) if dotted else 0
    return highest <= _LONGEST_LIST and any(f"{text}0" in dotted for text in dotted)


def would_lose_code(text: str, header: str, stored: Floats) -> bool:
    """Return whether `text` is a code, which would lose digits among these `stored` numbers.

    >>> would_lose_code("02134", "site", np.array([10001.0, 90210.0]))
    True
    >>> would_lose_code("03", "month", np.array([1.0, 12.0]))
    False
    """
    hint = hints.hint(header)
    if hint in ("measurement", "duration") or not re.match(MAYBE_CODE, text):
        return False
    if tenth := re.fullmatch(_TENTH_ENTRY, text):
        return _is_outline_up_to_nine(stored, heading=int(tenth[1]))
    if float(text) in stored:  # The source has always written its numbers so.
        return False
    if re.fullmatch(_LONG, text):
        return not (np.abs(stored) >= 10**_EXACT_DIGITS).any()
    if hint in ("code", "label", "numbering") or re.fullmatch(_NO_EXPONENT, text):
        return True
    widths = {len(str(int(number))) if number.is_integer() else 0 for number in stored.tolist()}
    is_wider = bool(widths) and 0 not in widths and len(text.lstrip("0")) > max(widths)
    is_padded_anyway = is_wider and text.startswith("0")  # No zero was needed to line it up.
    return len(text) >= _FEWEST_DIGITS and (widths == {len(text)} or is_padded_anyway)


def _is_outline_up_to_nine(stored: Floats, heading: int) -> bool:
    """Return whether the numbers run from 1.1 to 1.9, and could all be an outline's entries."""
    entries = [float(f"{heading}.{entry}") for entry in range(1, 10)]
    return bool(np.isin(entries, stored).all() and (stored == stored.round(1)).all())


def pads_decimals(raw: RawColumn) -> bool:
    """Return whether a column has cells such as 1.20, beside which 1.10 is a measurement."""
    return bool((raw.filled & raw.matching(r"^[0-9]+\.[02-9]0$")).any())
