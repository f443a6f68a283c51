"""What to check next: the most expected information about the diagnosis, over its cost."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from creek.arrays import Floats
from creek.cases.consult.outlook import Outlook
from creek.cases.retrieve.scoring import Scoring
from creek.errors import CreekError
from creek.results import Deferred, Result
from creek.warehouse.coded import ABSENT, PRESENT

_REPLIES, _RARE_REPLY = 4, 0.03
_UNLIKELY_TO_APPLY = 0.1
_BEST_CASES = 30
"""Without a diagnosis, a question should split this many."""


@dataclass(frozen=True)
class Reply(Result):
    """A likely reply, with the diagnosis that would lead after it and that one's share."""

    reply: str
    probability: float
    diagnosis: str | None
    share: float | None

    def __str__(self) -> str:
        then = f" → {self.diagnosis} {self.share:.0%}" if self.diagnosis else ""
        return f"{self.reply} ({self.probability:.0%}){then}"


@dataclass(frozen=True)
class Question(Deferred):
    """Something to check. For a member of a set, `finding` names it and the reply is yes or no."""

    rows = "replies"
    derived = ("replies",)
    attribute: str
    finding: str | None
    information: float
    """In bits, allowing for chance and for a reply of "don't know"."""
    cost: float
    test: str | None
    unit: str
    _outlook: Outlook = field(repr=False, compare=False)
    _position: int = field(repr=False, compare=False)
    _chances: Floats = field(repr=False, compare=False)

    @property
    def subject(self) -> str:
        """What is asked about: the finding, or else the attribute."""
        return self.finding or self.attribute

    @cached_property
    def replies(self) -> tuple[Reply, ...]:
        """The likeliest first. Each tells what `ask` would say with that reply added."""
        outlook, replies = self._outlook, list[Reply]()
        labels = outlook.scoring.retriever.diagnoser.labels
        first, *others = np.argsort(-self._chances, kind="stable")[:_REPLIES].tolist()
        codes = [first, *(code for code in others if self._chances[code] >= _RARE_REPLY)]
        findings = [outlook.finding(outlook.offsets[self._position] + code) for code in codes]
        for code, finding, after in zip(codes, findings, outlook.after(findings), strict=True):
            yes_or_no = ABSENT if finding.negated else PRESENT
            reply = yes_or_no if self.finding and finding.applicable else finding.value
            shares = zip(labels, after.tolist(), strict=True)
            leader = max(shares, key=lambda item: item[1], default=(None, None))
            replies.append(Reply(reply, float(self._chances[code]), *leader))
        return tuple(replies)

    def __str__(self) -> str:
        test = f" by {self.test}" if self.test else ""
        return f"{self.subject}?{test} ({self.information:.2f} bits, cost {self.cost:g})"


def questions(scoring: Scoring, n: int = 5) -> tuple[Question, ...]:
    """The `n` best things to check next, the best first."""
    if not isinstance(n, int | np.integer) or n < 1:
        raise CreekError(f"n must be a whole number from 1 up, not {n!r}.")
    outlook = Outlook(scoring)
    if not outlook.variables:
        return ()
    several = len(scoring.retriever.diagnoser.labels) > 1
    chances, bits = _about_the_diagnosis(outlook) if several else _among_the_best_cases(outlook)
    bits = bits * outlook.known
    can_apply = outlook.totals(chances * outlook.applies) > _UNLIKELY_TO_APPLY
    worth = (bits / outlook.costs * (outlook.askable & can_apply)).round(12)
    asked = []
    for position in np.argsort(-worth, kind="stable")[: min(n, np.count_nonzero(worth))].tolist():
        attribute, member = outlook.attribute(position), outlook.variables[position].member
        facts = float(bits[position]), attribute.cost, outlook.test(position), attribute.unit
        own = chances[outlook.owners == position]
        asked.append(Question(attribute.name, member, *facts, outlook, position, own))
    return tuple(asked)


def _about_the_diagnosis(outlook: Outlook) -> tuple[Floats, Floats]:
    """Each state's chance, and each variable's mutual information less what chance would give."""
    shares, given = outlook.shares, outlook.given
    chances = shares @ given
    spread = outlook.totals(_entropy_terms(chances))
    information = np.maximum(spread - outlook.totals(shares @ _entropy_terms(given)), 0)
    # Miller and Madow's bias, with the values and diagnoses that are still in play.
    values, diagnoses = 2**spread, 2 ** _entropy_terms(shares).sum()
    bias = (values - 1) * (diagnoses - 1) / (2 * np.log(2) * (outlook.experience + 1))
    # With few cases the bias swallows everything, and a small remainder keeps the order.
    return chances, np.maximum(information - bias, information / values**2)


def _among_the_best_cases(outlook: Outlook) -> tuple[Floats, Floats]:
    """How evenly the commonest reply splits them, so that many values are no advantage."""
    scoring = outlook.scoring
    teaching = scoring.snapshot.cases.teaching
    if scoring.terms or scoring.text is not None:
        rows = scoring.best(_BEST_CASES, teaching).rows
    else:
        rows = np.flatnonzero(scoring.within_search(teaching, False))
    chances = outlook.normalised(outlook.counts(np.cumsum(teaching)[rows] - 1))
    commonest = np.maximum.reduceat(chances, outlook.offsets[:-1])
    return chances, _entropy_terms(commonest) + _entropy_terms(1 - commonest)


def _entropy_terms(probabilities: Floats) -> Floats:
    return -probabilities * np.log2(np.maximum(probabilities, 1e-300))
