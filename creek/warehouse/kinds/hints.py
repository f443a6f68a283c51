"""What a column's header suggests that its cells are.

A header is only a hint. It decides between readings that the cells allow, such as 2134 and 02134.
"""

import re
from functools import lru_cache
from typing import Literal

from creek.warehouse import headers

_HEADERS_REMEMBERED = 4096
"""Each test of a column asks for its hint again, and a wide form has hundreds of columns."""

Hint = Literal["code", "label", "numbering", "date", "duration", "measurement"]
"""A `code` is never a quantity. A `label` or a `numbering` may be one, as "pipe ID" is."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_CODES = _set(
    "code codes serial sn pn sku mpn ean upc barcode imei vin zip zipcode postcode plz phone fax "
    "telephone version firmware revision wbs dtc"
)
_LABELS = _set("part item model tag section clause chapter paragraph rev ver release ref reference")
_NUMBERINGS = _set("no nr num number # id key wo asset equipment account lot batch")
# Each makes a quantity of "number" or "section": "acid number", "cross section".
_QUALIFIERS = _set("acid base cetane octane iodine reynolds mach froude cycle total cross")

_DATES = _set("date dates dated datum fecha datetime timestamp")
_EVENTS = _set(
    "opened closed raised reported created completed finished started installed commissioned "
    "failed occurred repaired inspected received logged done due when"
)
_PLANS = _set(
    "due next expiry expires expiration until planned scheduled target deadline warranty forecast"
)

_DURATIONS = _set(
    "duration dauer downtime uptime runtime outage elapsed delay ttr mttr tbf mtbf npt "
    "days hours hrs minutes mins seconds secs"
)
# Each makes a duration of "time": "repair time", "time to repair".
_SPANS = _set("repair down lead cycle run running response wait waiting travel lost spent taken to")
_SHORT_UNITS = _set("min mins minutes sec secs seconds ss")

_UNITS = _set("mm cm km ft inch inches kg lb lbs bar psi psig kpa mpa rpm hz kw kv ppm pct usd")
_QUANTITIES = _set(
    "thickness length width height depth diameter radius size distance gap clearance wear area "
    "volume weight mass density load force torque stress strain pressure temp temperature speed "
    "velocity flow rate frequency vibration voltage current power energy resistance viscosity "
    "concentration humidity ph level angle ratio percent cost price amount quantity qty count "
    "cycles age years mileage reading measurement"
)

_NARRATIVE = headers.vocabulary(
    r"""
    ^ ((original|job|work|order|wo|problem|fault|failure|defect|event|incident|short|long|free)_)*
    ((short|long|free)?text | description | desc | narrative | summary) $
    | ^ (problem | complaint | discrepancy) $
    """
)

_BRACKETED = re.compile(r"[(\[].*")
_PREPOSITIONS = _set("of per since to at in on by for")


@lru_cache(_HEADERS_REMEMBERED)
def hint(header: str) -> Hint | None:
    """Return what a header suggests. Its head noun counts most, and then any other word.

    >>> hint("Pressure code"), hint("Date of pressure test"), hint("Cost to date"), hint("ID (mm)")
    ('code', 'date', 'measurement', 'measurement')
    """
    words = set(_words(header))
    head = _head_noun(header)
    if "time" in words and words & _SPANS:
        return "duration"
    if head in _DURATIONS:
        return "duration"
    if head in _CODES:
        return "code"
    if head in _QUANTITIES or head in _UNITS:
        return "measurement"
    if words & _DATES or (words & _EVENTS and words <= _EVENTS | _PREPOSITIONS):
        return "date"
    if head in _LABELS or head in _NUMBERINGS:
        if words & _UNITS or words & _QUALIFIERS or "of" in words:
            return "measurement"
        return "label" if words & _LABELS else "numbering"
    if words & _DURATIONS or "ss" in words or "hh" in words:
        return "duration"
    return "measurement" if words & _QUANTITIES or words & _UNITS else None


def _words(header: str) -> list[str]:
    return headers.words(header).split()


def _head_noun(header: str) -> str:
    """Return the last word before any bracket or preposition: "date" in "Due date of test"."""
    head = ""
    for word in _words(_BRACKETED.sub("", header)):
        if head and word in _PREPOSITIONS:
            break
        head = word
    return head


def names_a_narrative(header: str) -> bool:
    """Return whether a header names an account of the trouble, and not of a part or a cause.

    >>> [*map(names_a_narrative, ["Short text", "ProblemDescription", "Cause description"])]
    [True, True, False]
    """
    return bool(_NARRATIVE.search(headers.words(header)))


def looks_ahead(header: str) -> bool:
    """Return whether a column's dates may lie far in the future, as those of "Next test" do."""
    return not _PLANS.isdisjoint(_words(header))


def counts_minutes(header: str) -> bool:
    """Return whether 1:30 under this header is minutes and seconds, not hours and minutes."""
    words = set(_words(header))
    return bool(words & _SHORT_UNITS) and words.isdisjoint({"h", "hh", "hrs", "hours"})
