"""Outcomes: whether the words in an outcome column say that the repair worked."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from creek.cases.model.attributes import Attribute
from creek.cases.model.placeholders import is_usual_placeholder
from creek.core import names
from creek.core.errors import CreekError
from creek.warehouse import headers
from creek.warehouse.column import Column, spell

Verdict = Literal["worked", "failed", "unclear"]

_REMEMBERED = 2**16
"""Every answer reads each distinct outcome, and a column of free text has many."""

# "Closed" and "completed" are in no list: they tell of the paperwork, and not of the fault.
_SUCCESS = (
    r"(fix(ed)?|repaired|resolved|solved|cured|cleared|corrected|rectified|restored|remedied|sorted"
    r"|success(ful|fully)?|succeeded|effective|work(s|ed|ing)|pass(ed)?|ok(ay)?|good|satisfactory"
    r"|serviceable|operational|(back in|returned to|return to) (service|operation|use)"
    r"|behoben|repariert|erfolgreich|r[ée]par[ée]e?|r[ée]solue?|reparado|resuelto|gerepareerd)"
)
_FAILURE = (
    r"(fail(s|ed|ure)?|un(successful|resolved|solved|fixed|repaired|satisfactory|serviceable)"
    r"|(un|ir)(repairable|reparable|fixable)|ineffective|inoperative|nok|worse|bad"
    r"|re ?(o?ccurr?(ed|ence|ing)|curr?(ed|ence|ing|s)|work(ed)?|opened)|repeat(ed)?"
    r"|persist(s|ed|ing)?|came back|come ?back|call ?back|scrapped|written off|end of life"
    r"|beyond (economic(al)? )?repair|still (broken|faulty|leaking|present|down|there))"
)
_NEGATION = r"(not|no|non|never|cannot|unable|without|\w+n t|(did|does|is|was|ca|wo)nt|nicht|pas)"
# What a negation turns into a failure, besides the words of success: "no change", "did not help".
_IMPROVEMENT = r"(help(ed)?|change|effect|improvement|better|repair(able)?|resolve|work|fixable)"
_HEDGE = (
    r"(part(ly|ial|ially)|temp(orary|orarily)?|maybe|possibly|probably|almost|nearly|sure|if"
    r"|pending|awaiting|yet|to be|being|needs?|on it|but|then|until|tested|checked|verified"
    r"|found)"
)

_SAYS_SUCCESS = re.compile(rf"\b{_SUCCESS}\b")
_SAYS_FAILURE = re.compile(rf"\b{_FAILURE}\b")
_DENIES_SUCCESS = re.compile(
    rf"\b({_NEGATION}|failed)( (be|been|to|fully|longer|yet))* ({_SUCCESS}|{_IMPROVEMENT})\b"
)
_DENIES_FAILURE = re.compile(rf"\b{_NEGATION}( (further|more))? {_FAILURE}\b")
_CASTS_DOUBT = re.compile(rf"\b({_NEGATION}|{_HEDGE})\b")
# In "replaced bad seal", the word of failure is about the part.
_TELLS_OF_THE_WORK = re.compile(r"\b(replaced|changed|renewed|removed|swapped|found)\b")
_TESTED_GOOD = re.compile(rf"\b(tested|checked|verified) (?={_SUCCESS}\b)")
_WORD = re.compile(r"[^\W_]+")

# A bare yes or no answers the header's question, which may be "Fixed?" or "Recurred?".
_YES = ("yes", "y", "true", "t", "1")
_NO = ("no", "n", "false", "f", "0")


def verdict(attribute: Attribute, outcome: str) -> Verdict:
    """Return what an outcome says of the repair. What the user told creek comes first.

    >>> result = Attribute(id="result", name="result", role="outcome", failed=("No joy",))
    >>> [verdict(result, words) for words in ("Fixed", "Not fixed", "no joy", "Closed")]
    ['worked', 'failed', 'failed', 'unclear']
    """
    key = names.fold(outcome)
    if key in map(names.fold, attribute.failed):
        return "failed"
    if key in map(names.fold, attribute.worked):
        return "worked"
    if key not in (*_YES, *_NO):
        return _usual_verdict(outcome)
    if_yes = _usual_verdict(headers.words(attribute.name))
    if key in _YES or if_yes == "unclear":
        return if_yes
    return "failed" if if_yes == "worked" else "worked"


@lru_cache(_REMEMBERED)
def _usual_verdict(outcome: str) -> Verdict:
    """Read an outcome by its words. One that says both things, or hedges, is unclear."""
    words = _TESTED_GOOD.sub("", " ".join(_WORD.findall(outcome.casefold())))
    words, denied_successes = _DENIES_SUCCESS.subn("", words)
    words, denied_failures = _DENIES_FAILURE.subn("", words)
    worked = bool(denied_failures or _SAYS_SUCCESS.search(words))
    failed = bool(denied_successes or _SAYS_FAILURE.search(words))
    if worked == failed:
        return "unclear"
    if failed:
        return "failed" if denied_successes or not _TELLS_OF_THE_WORK.search(words) else "unclear"
    return "unclear" if "?" in outcome or _CASTS_DOUBT.search(words) else "worked"


def outcomes_in(column: Column) -> list[str]:
    """Return a column's distinct values as words, whatever its kind."""
    return [spell(column.kind, value) for value in column.values.tolist()]


def with_verdicts(attribute: Attribute, worked: Sequence[str], failed: Sequence[str]) -> Attribute:
    """Return the attribute, told that these of its outcomes worked and that these failed."""
    if attribute.role != "outcome":
        raise CreekError(
            f"{attribute.name} is not the outcome, so its values cannot say how a repair ended. "
            "Give it the role outcome first."
        )
    if both := [word for word in worked if names.fold(word) in map(names.fold, failed)]:
        raise CreekError(f"{names.quoted(both)} is given as worked and as failed. Choose one.")
    told = {*map(names.fold, [*worked, *failed])}

    def revised(old: Sequence[str], new: Sequence[str]) -> tuple[str, ...]:
        return tuple(sorted({*new, *(word for word in old if names.fold(word) not in told)}))

    return attribute.model_copy(
        update={
            "worked": revised(attribute.worked, worked),
            "failed": revised(attribute.failed, failed),
        }
    )


def settled(attribute: Attribute, outcomes: Sequence[str]) -> Attribute:
    """Return the attribute with the last unclear outcome read as having worked, if it must have.

    That is so when the user has named the failures, and no other outcome is a success.
    """
    others = [outcome for outcome in outcomes if verdict(attribute, outcome) != "failed"]
    if not attribute.failed or len(others) != 1 or verdict(attribute, others[0]) == "worked":
        return attribute
    if is_usual_placeholder(others[0]) or _CASTS_DOUBT.search(headers.words(others[0])):
        return attribute
    return with_verdicts(attribute, others, ())
