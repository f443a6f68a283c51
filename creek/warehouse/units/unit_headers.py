"""Headers that state their column's unit: "Pressure (bar)", "flow [m3/h]", "depth_ft"."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from creek.core import names
from creek.warehouse.units import conversion

_BRACKETED = re.compile(r"(.*?\S)(?: *\[(?:in )?(.+)\]| *\((?:in )?(.+)\))")
_LAST_WORD = re.compile(r"(.*?[^\s_,])(?:,? in |[ _,]+|(?=[%°$€£]))([^\s_,]+)")
_LAST_TWO_WORDS = re.compile(r"(?i)(.*?[^\s_,])[ _,]+([^\s_,]+)[ _](?:per[ _])?([^\s_,]+)")
_CHOICE_OR_SPAN = re.compile(r"[A-Z](?:[/-][A-Z])+(?<![A-Z]/[SHD])|[0-9]+ ?[^\W\d].*")
"""Such as "(Y/N)" and "(30 days)", whose words are all units."""
_ENDS_IN_A_SPAN = re.compile(r"(?i)[ _][0-9]{2,}[ _](?:feet|ft|hours|hrs|days|weeks|months|years)$")
_PRICE = re.compile(r"(?i)(?:cost|price)$")
_TEMPERATURE = re.compile(r"(?i)temp")
_ALSO_A_WORD = re.compile(
    "in|min|mo|mth|day|week|month|year|yr|hour|hr|minute|second|sec|rev|cycle|stroke|degree|api|"
    "hp|cp|cv|ps|pa|ma|md|ms|mt|te|lt|cc|cf|cum|kp|kn|dan|ha|mi|db|sar|cad|bo|foot|meter|metre|"
    "barrel|rad|pas|gm|[a-z][0-9]?|[0-9].*",
    re.IGNORECASE,
)
"""At the end of a header, these are as often a word or another abbreviation: "temp_min"."""


class Header(NamedTuple):
    """A header's two parts."""

    subject: str
    unit: str


def parse(header: str) -> Header | None:
    """Return what a header is about and the unit that it states, if it states one.

    >>> parse("Flow [m3/h]"), parse("vib_mm_s"), parse("temp_min")
    (Header(subject='Flow', unit='m3/h'), Header(subject='vib', unit='mm/s'), None)
    """
    stated = _split(header)
    if not stated or _CHOICE_OR_SPAN.fullmatch(stated.unit):
        return None
    # "gas_cost_in_mcf" is in money for each mcf.
    is_price = _PRICE.search(stated.subject) and not re.search(r"[/%]", stated.unit)
    return None if is_price and not conversion.is_currency(stated.unit) else stated


def _split(header: str) -> Header | None:
    if bracketed := _BRACKETED.fullmatch(header):
        subject, unit = bracketed[1], (bracketed[2] or bracketed[3]).strip()
        is_plural = header.lower().endswith(f"{subject[-1].lower()}(s)")
        return Header(subject, unit) if not is_plural and conversion.is_usual_unit(unit) else None
    if _ENDS_IN_A_SPAN.search(header):
        return None
    if two := _LAST_TWO_WORDS.fullmatch(header):
        subject, first, second = two.groups()
        if first.lower() == "deg" and second.upper() in ("C", "F"):
            return Header(subject, f"°{second.upper()}")
        if first.lower() == "per":  # "cost_per_km" is not in kilometres.
            return None
        if (_is_plain(first) or first in ("m", "l", "in")) and _is_plain_or_letter(second):
            is_torque = {first.lower(), second.lower().rstrip("sf")} in ({"ft", "lb"}, {"in", "lb"})
            if first != "in" or is_torque or second.lower() == "s":
                return Header(subject, f"{first}{'-' if is_torque else '/'}{second}")
    if last := _LAST_WORD.fullmatch(header):
        subject, word = last.groups()
        if word.upper() in ("C", "F", "K") and _TEMPERATURE.search(subject):
            return Header(subject, "K" if word in "kK" else f"°{word.upper()}")
        if (_is_plain(word) or word == "m") and not re.search(r"(?i)[ _]per$", subject):
            return Header(subject, word)
    return None


def _is_plain(word: str) -> bool:
    """Return whether a word outside brackets can hardly be anything but a unit."""
    if _ALSO_A_WORD.fullmatch(word):
        return word.lower() in ("m2", "m3")
    return conversion.is_usual_unit(word)


def _is_plain_or_letter(word: str) -> bool:
    return word.lower() in ("s", "sec", "min", "h", "hr", "d", "day", "l", "m") or _is_plain(word)


def restated(header: str, unit: str) -> str:
    """Return a header that states `unit` in place of its own. One that states none is kept.

    >>> restated("Head (ft)", "m"), restated("Head", "m")
    ('Head (m)', 'Head')
    """
    stated = parse(header)
    if not stated or (unit and conversion.meanings(stated.unit) == conversion.meanings(unit)):
        return header
    return f"{stated.subject} ({unit})" if unit else stated.subject


def known_as(headers: Collection[str], known: Mapping[str, str]) -> dict[str, Header]:
    """Return each header that is a `known` column but for its unit, as that name and that unit.

    `known` has the unit of each column, by name.

    >>> known_as(["Head (ft)", "speed [kg]"], {"Head (m)": "m", "Speed": "rpm"})
    {'Head (ft)': Header(subject='Head (m)', unit='ft')}
    """
    taken, spoken_for = set(map(names.fold, known)), set(map(names.fold, headers))
    found = {}
    for header in headers if any(known.values()) else ():
        if names.fold(header) in taken or not (stated := parse(header)):
            continue
        candidates = [
            name
            for name, unit in known.items()
            if unit
            and names.fold(name) not in spoken_for
            and names.fold(name).startswith(subject := names.fold(stated.subject))
            and subject in (names.fold(name), names.fold((parse(name) or [name])[0]))
            and conversion.are_comparable(stated.unit, unit)
        ]
        if len(candidates) == 1:
            found[header] = Header(candidates[0], stated.unit)
            spoken_for.add(names.fold(candidates[0]))
    return found
