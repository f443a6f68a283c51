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
_BEST_CASES, _FULL_MATCHES = 30, 1_000
"""Without a diagnosis, a question should split so many best cases, or so many full matches."""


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
    _forecast: _Forecast = field(repr=False, compare=False)
    _position: int = field(repr=False, compare=False)

    @property
    def subject(self) -> str:
        """What is asked about: the finding, or else the attribute."""
        return self.finding or self.attribute

    @cached_property
    def replies(self) -> tuple[Reply, ...]:
        """The likeliest first. Each tells what `ask` would say with that reply added."""
        return tuple(self._forecast.replies[self._position])

    def __str__(self) -> str:
        test = f" by {self.test}" if self.test else ""
        return f"{self.subject}?{test} ({self.information:.2f} bits, cost {self.cost:g})"


@dataclass(frozen=True, eq=False)
class _Forecast:
    """The replies to some questions, which are quickest to try all together."""

    outlook: Outlook
    positions: list[int]
    chances: Floats

    @cached_property
    def replies(self) -> dict[int, list[Reply]]:
        outlook, labels = self.outlook, self.outlook.scoring.retriever.diagnoser.labels
        places = [place for position in self.positions for place in self._likely(position)]
        findings = list(map(outlook.finding, places))
        replies: dict[int, list[Reply]] = {position: [] for position in self.positions}
        for place, finding, shares in zip(places, findings, outlook.after(findings), strict=True):
            position, reply = outlook.owners[place], finding.value
            if outlook.variables[position].member and finding.applicable:
                reply = ABSENT if finding.negated else PRESENT
            leader = (labels[shares.argmax()], float(shares.max())) if labels else (None, None)
            replies[position].append(Reply(reply, float(self.chances[place]), *leader))
        return replies

    def _likely(self, position: int) -> list[int]:
        start, stop = self.outlook.offsets[position : position + 2]
        first, *others = start + np.argsort(-self.chances[start:stop], kind="stable")[:_REPLIES]
        return [first, *(place for place in others if self.chances[place] >= _RARE_REPLY)]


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
    positions = np.argsort(-worth, kind="stable")[: min(n, np.count_nonzero(worth))].tolist()
    forecast, asked = _Forecast(outlook, positions, chances), []
    for position in positions:
        attribute, member = outlook.attribute(position), outlook.variables[position].member
        facts = float(bits[position]), attribute.cost, outlook.test(position), attribute.unit
        asked.append(Question(attribute.name, member, *facts, forecast, position))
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
        best = scoring.best(_BEST_CASES, teaching)
        rows = best.rows
        if best.complete.all():
            # Full matches are ordered by how typical they are, so the first few may be all alike.
            more = scoring.best(_FULL_MATCHES, teaching)
            rows = more.rows[more.complete]
    else:
        rows = np.flatnonzero(scoring.within_search(teaching, False))
    chances = outlook.normalised(outlook.counts(np.cumsum(teaching)[rows] - 1))
    commonest = np.maximum.reduceat(chances, outlook.offsets[:-1])
    return chances, _entropy_terms(commonest) + _entropy_terms(1 - commonest)


def _entropy_terms(probabilities: Floats) -> Floats:
    return -probabilities * np.log2(np.maximum(probabilities, 1e-300))
