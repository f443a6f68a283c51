"""What to check next: the most expected information about the diagnosis, over its cost."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from creek.cases.consult.replies import ReplyChances
from creek.cases.consult.risks import percent
from creek.cases.consult.value_of_information import PredictiveModel
from creek.cases.query.findings import Finding
from creek.cases.retrieve.retriever import Scoring
from creek.core.arrays import Floats
from creek.core.errors import CreekError
from creek.core.results import Result
from creek.warehouse.coded import ABSENT, PRESENT

SETTLED = "No further check is likely to change this answer."
"""What an answer says in place of questions."""

CHANGE = 0.05
"""A reply changes the answer if it moves this much of the shares to other diagnoses."""

_UNLIKELY_TO_APPLY = 0.1
"""What has no greater chance to apply is not asked."""

_SPARE_CANDIDATES = 5
"""After this many more candidates than were wanted, the less informative ones are not tried."""

_BEST_CASES = 30
_FULL_MATCHES = 1_000
"""Without a diagnosis, a question should split so many best cases, or so many full matches."""


@dataclass(frozen=True)
class Reply(Result):
    """A likely reply, with the diagnosis that would lead after it and that one's share."""

    reply: str
    probability: float
    diagnosis: str | None
    share: float | None

    @property
    def outcome(self) -> str:
        """The diagnosis that would lead and its share, in words; empty if there is none."""
        return "" if self.share is None else f"{self.diagnosis} {percent(self.share)}"

    def __str__(self) -> str:
        then = f" → {self.outcome}" if self.outcome else ""
        return f"{self.reply} ({percent(self.probability)}){then}"


@dataclass(frozen=True)
class Question(Result):
    """Something to check. For a member of a set, `finding` names it and the reply is yes or no."""

    rows = "replies"
    attribute: str
    finding: str | None
    information: float
    """In bits, allowing for chance and for a reply of "don't know"."""
    cost: float
    test: str | None
    unit: str
    replies: tuple[Reply, ...]
    """The likeliest first. Each tells what `ask` would say with that reply added."""

    @property
    def subject(self) -> str:
        """What is asked about: the finding, or else the attribute."""
        return self.finding or self.attribute

    def __str__(self) -> str:
        test = f" by {self.test}" if self.test else ""
        return f"{self.subject}?{test} ({self.information:.2f} bits, cost {self.cost:g})"


def questions(scoring: Scoring, n: int = 5) -> tuple[Question, ...]:
    """Return the `n` best things to check next, of those whose reply could change the answer."""
    if not isinstance(n, int | np.integer) or n < 1:
        raise CreekError(f"n must be a whole number from 1 up, not {n!r}.")
    outlook = PredictiveModel(scoring)
    if not outlook.variables:
        return ()
    several = len(scoring.retriever.diagnoses) > 1
    forecast, bits = _about_the_diagnosis(outlook) if several else _among_the_best_cases(outlook)
    bits = bits * outlook.known
    can_apply = outlook.totals(forecast * outlook.applies) > _UNLIKELY_TO_APPLY
    worth = (bits / outlook.costs * (outlook.askable & can_apply)).round(12)
    candidates = np.argsort(-worth, kind="stable")[: np.count_nonzero(worth)].tolist()
    chances, asked = ReplyChances(outlook, forecast), list[Question]()
    for positions in candidates[:n], candidates[n : n + _SPARE_CANDIDATES]:
        if len(asked) < n:
            asked += _worth_asking(chances, positions, bits)
    return tuple(asked[:n])


def _worth_asking(chances: ReplyChances, positions: list[int], bits: Floats) -> Iterator[Question]:
    """Try the likely replies about these variables, all in one search."""
    outlook, now = chances.outlook, chances.outlook.scoring.probabilities
    likely = {position: chances.likely(position) for position in positions}
    results = iter(outlook.after([finding for some in likely.values() for finding, _ in some]))
    for position, offered in likely.items():
        after = [next(results) for _ in offered]
        applying = 1 - sum(chance for finding, chance in offered if not finding.applicable)
        if applying <= _UNLIKELY_TO_APPLY:
            continue
        if len(now) > 1 and not any(_changes(now, shares) for shares in after):
            continue
        attribute, member = outlook.attribute(position), outlook.variables[position].member
        replies = (_reply(outlook, member, *one, s) for one, s in zip(offered, after, strict=True))
        yield Question(
            attribute=attribute.name,
            finding=member,
            information=float(bits[position]),
            cost=attribute.cost,
            test=outlook.test(position),
            unit=attribute.unit,
            replies=tuple(replies),
        )


def _changes(now: Floats, after: Floats) -> bool:
    """Compare two sets of shares by their total variation distance."""
    return bool(np.abs(after - now).sum() / 2 >= CHANGE)


def _reply(
    outlook: PredictiveModel, member: str | None, finding: Finding, chance: float, shares: Floats
) -> Reply:
    reply = finding.value
    if member and finding.applicable:
        reply = ABSENT if finding.negated else PRESENT
    if not len(shares):
        return Reply(reply, chance, None, None)
    leader = outlook.scoring.retriever.diagnoses.labels[shares.argmax()]
    return Reply(reply, chance, leader, float(shares.max()))


def _about_the_diagnosis(outlook: PredictiveModel) -> tuple[Floats, Floats]:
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


def _among_the_best_cases(outlook: PredictiveModel) -> tuple[Floats, Floats]:
    """How evenly the commonest reply splits them, so that many values are no advantage."""
    scoring = outlook.scoring
    teaching = scoring.snapshot.cases.teaching
    if scoring.can_match:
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
