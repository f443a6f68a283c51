"""Contact and record-keeping columns, which tell of people and paperwork and not of the failure."""

import re
from collections.abc import Mapping

from creek.warehouse import headers
from creek.warehouse.column import Column, spell
from creek.warehouse.headers import vocabulary
from creek.warehouse.screening.reasons import reason

_SAMPLE = 200
"""So many of a column's distinct values show what it holds."""
_MOST = 0.6
"""The share of those that must fit a pattern; the rest may be remarks such as "none given"."""

# A header is about its last noun: "phone number" is a contact, and "phone model" is not.
_TAIL = r"(_(no|nr|num|number|\#|id|name|line|text|txt|code|ext|extension|details|info))*$"
_EMAIL_HEADER = vocabulary(rf"(\w*e_?mail|eml)(_addr(ess)?)? {_TAIL}")
_PHONE_HEADER = vocabulary(
    rf"(\w*(?<!micro)(?<!geo)(?<!hydro)phone|tele?|telefon|\w*fax|facsimile|mobile|pager) {_TAIL}"
)
_STREET_HEADER = vocabulary(rf"(\w*(street|address|addr)|p_?o_box) {_TAIL}")
_POSTCODE_HEADER = vocabulary(rf"(\w*zip(code)?|postal(code)?|post_?code) {_TAIL}")
_MACHINE_ADDRESS = vocabulary(
    "ip|mac|bus|modbus|can|memory|register|node|network|device|slave|port|plc|io"
)
_PERSON_HEADER = vocabulary(
    rf"""
    \w*preparer\w* | authori[sz]er | ^signature | signatory | (first|last|given|family|full)_name
    | surname | (contact|point_of_contact)_(name|person|title|details|info)
    | ( author | reporter | request[eo]r | submitter | originator | caller | approver | reviewer
      | assignee | assigned_to | supervisor | foreman | technician | mechanic | fitter | engineer
      | inspector | investigator | planner | manager | witness | username ) (_title)? {_TAIL}
    | (operator|customer|client|owner|tenant|employee|person|user|tech|driver)_name
    | (customer|client|owner|site|vendor|supplier|emergency)_contact$
    | ( prepared | entered | created | modified | changed | updated | submitted | approved
      | reviewed | signed | authori[sz]ed | raised | reported | requested | logged | recorded
      | closed | completed | repaired | performed | inspected | verified ) _?by {_TAIL}
    """
)
# These may head a person's name, or else a part: a relay has a contact, and a valve an operator.
_MAYBE_PERSON_HEADER = vocabulary("^(contact|operator|user|tech|employee|person|who)$")
_REST_OF_AN_ADDRESS = re.compile(r"(.*?) ?(city|town|state|province|county|country)\b.*")
_START_OF_AN_ADDRESS = re.compile(r"(.*?) ?(street|address|addr)\b.*")

_PAPER = r"(report|rpt|record|form|document|doc|entry|filing|submission|file|datafile)"
_WHEN = r"(date|time|datetime|timestamp|dt|on|at)"
_HANDLED = (
    r"(created|creation|modified|updated|edited|entered|submitted|approved|approval|reviewed"
    r"|signed|prepared|filed|exported|imported|extracted|printed)"
)
_RECORD_HEADER = vocabulary(
    rf"""
    {_PAPER}_(type|status|state|version|revision|received|name|id|no|nr|num|numbers?|\#)
    | (rpt|entry|filing|submission)_{_WHEN}
    | {_HANDLED}_{_WHEN} | {_WHEN}_{_HANDLED}$
    | as_of$ | (approval|workflow|review)_(status|state) | data_(source|provider|owner)
    | (wo|job|ticket|order|case|incident|request)_status
    | time_?zone | daylight_savings? | url | hyperlink | filename | guid | uuid
    """
)
_STAMP_HEADER = vocabulary(rf"^(last_)?{_HANDLED}$")
_REFERENCE_HEADER = vocabulary(
    r"""
    (event|incident|case|ticket|order|wo|po|permit|invoice|claim|notification|reference)
    _(id|no|nr|num|numbers?|ref|\#)$
    """
)
_STATUS_HEADER = vocabulary("status | state")
_WORKFLOW = re.compile(
    r"(?i)\b(open|closed|new|draft|submitted|approved|rejected|pending|assigned|cancell?ed"
    r"|completed?|in progress|on hold|final|reviewed|archived)\b"
)
_VALVE_POSITIONS = {"open", "closed"}

_EMAIL = re.compile(r"^.{0,60}?[\w.+-]@[\w-]+\.[A-Za-z]{2,}.{0,60}$")
# Only forms that no part number has: an international prefix, or a North American area code.
_PHONE = re.compile(r"^(\+\d{1,3}[ -][\d ()-]{7,}|\(\d{3}\) ?\d{3}-\d{4}|\d{3}[-.]\d{3}[-.]\d{4})$")
_FULL_NAME = re.compile(r"^[A-Z]([a-z]+,?|\.)( [A-Z]([\w'-]+|\.?)){1,2}$")
_DIALLED = re.compile(r"(\d[ ().-]{0,2}){5}")
_STREET = re.compile(
    r"(?i)^(\d+[a-z]?,? (\S+ ){1,4}(street|st|road|rd|avenue|ave|lane|ln|boulevard|blvd|parkway)"
    r"\.?(,|$| suite| ste\b)|p\.? ?o\.? box \d)"
)


def contacts_and_records(columns: Mapping[str, Column]) -> dict[str, str]:
    """Return the contact and record-keeping columns, each with its reason.

    >>> who = Column.of("symbol", ["ann@example.org", "bo@example.org"])
    >>> item = Column.of("symbol", ["pump", "fan"])
    >>> contacts_and_records({"who": who, "item": item})
    {'who': 'is a contact: it holds e-mail addresses'}
    """
    words = {name: headers.words(name) for name in columns}
    addressees = {
        found[1]
        for header in words.values()
        if _names_a_street(header) and (found := _START_OF_AN_ADDRESS.fullmatch(header))
    }
    reasons: dict[str, str] = {}
    for name, column in columns.items():
        sample = _sample(column)
        if contact := _contact(words[name], column, sample):
            reasons[name] = reason("is a contact", f": {contact}")
        elif _completes_an_address(words[name], addressees):
            reasons[name] = reason("is a contact", ": it is part of an address")
        elif _is_about_the_record(words[name], column):
            reasons[name] = reason("is record-keeping", ": its header says so")
        elif _is_workflow_status(words[name], sample):
            reasons[name] = reason("is record-keeping", ": it says how far the paperwork has come")
    return reasons


def _sample(column: Column) -> list[str]:
    step = len(column.values) // _SAMPLE + 1
    return [spell(column.kind, value) for value in column.values[::step].tolist()]


def _mostly(pattern: re.Pattern[str], sample: list[str]) -> bool:
    return sum(bool(pattern.search(value)) for value in sample) > _MOST * len(sample)


def _contact(header: str, column: Column, sample: list[str]) -> str | None:
    """Return what shows that a column is a way to reach someone, if anything does."""
    held = {"e-mail addresses": _EMAIL, "telephone numbers": _PHONE, "street addresses": _STREET}
    if not column.is_numeric:
        for what, pattern in held.items():
            if _mostly(pattern, sample):
                return f"it holds {what}"
    if _PHONE_HEADER.search(header) and (not sample or _mostly(_DIALLED, sample)):
        return "it holds telephone numbers"
    if _EMAIL_HEADER.search(header) or _POSTCODE_HEADER.search(header) or _names_a_street(header):
        return "its header names an address"
    if _MAYBE_PERSON_HEADER.search(header) and _mostly(_FULL_NAME, sample):
        return "it holds people's names"
    return "its header names a person" if _PERSON_HEADER.search(header) else None


def _names_a_street(header: str) -> bool:
    return bool(_STREET_HEADER.search(header)) and not _MACHINE_ADDRESS.search(header)


def _completes_an_address(header: str, addressees: set[str]) -> bool:
    """Return whether this is "owner city" beside "owner street". A site's own city is a finding."""
    if header == "name":
        return bool(addressees)
    found = _REST_OF_AN_ADDRESS.fullmatch(header)
    return found is not None and found[1] in addressees


def _is_about_the_record(header: str, column: Column) -> bool:
    if _STAMP_HEADER.search(header):
        return column.kind == "date"
    if _REFERENCE_HEADER.search(header):
        # An event id that keeps coming back is a code for what happened.
        return bool(2 * len(column.values) > column.frequencies.sum())
    return bool(_RECORD_HEADER.search(header))


def _is_workflow_status(header: str, sample: list[str]) -> bool:
    if not (_STATUS_HEADER.search(header) and _mostly(_WORKFLOW, sample)):
        return False
    # A valve or a breaker is open or closed too, but its header names it.
    positions = all(_VALVE_POSITIONS & {*value.casefold().split()} for value in sample)
    return not positions or bool(_STATUS_HEADER.fullmatch(header))
