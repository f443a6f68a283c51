"""What to check next, by value of information: the bits expected on the diagnosis, over cost."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from creek.cases.consult.predictive_model import PredictiveModel
from creek.cases.consult.replies import ReplyChances
from creek.cases.query.findings import Finding
from creek.cases.retrieve.retriever import Scoring
from creek.core.arrays import Floats
from creek.core.errors import CreekError
from creek.core.results import Result
from creek.core.statistics import entropy, entropy_terms
from creek.core.wording import percent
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
"""Without a diagnosis, a question should split so many best cases."""

_FULL_MATCHES = 1_000
"""If all of those match in full, it should split up to so many full matches instead."""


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
    model = PredictiveModel(scoring)
    if not model.variables:
        return ()
    several = len(scoring.retriever.diagnoses) > 1
    forecast, bits = _about_the_diagnosis(model) if several else _among_the_best_cases(model)
    bits = bits * model.known  # A reply of "don't know" tells nothing.
    can_apply = model.totals(forecast * model.applies) > _UNLIKELY_TO_APPLY
    worth = (bits / model.costs * (model.askable & can_apply)).round(12)
    candidates = np.argsort(-worth, kind="stable")[: np.count_nonzero(worth)].tolist()
    chances, asked = ReplyChances(model, forecast), list[Question]()
    for positions in candidates[:n], candidates[n : n + _SPARE_CANDIDATES]:
        if len(asked) < n:
            asked += _worth_asking(chances, positions, bits)
    return tuple(asked[:n])


def _worth_asking(chances: ReplyChances, positions: list[int], bits: Floats) -> Iterator[Question]:
    """Try the likely replies about these variables, all in one search."""
    model, now = chances.model, chances.model.scoring.shares
    likely = {position: chances.likely(position) for position in positions}
    results = iter(model.after([finding for some in likely.values() for finding, _ in some]))
    for position, offered in likely.items():
        after = [next(results) for _ in offered]
        applying = 1 - sum(chance for finding, chance in offered if not finding.applicable)
        if applying <= _UNLIKELY_TO_APPLY:
            continue
        if len(now) > 1 and not any(_changes(now, shares) for shares in after):
            continue
        attribute, member = model.attribute(position), model.variables[position].member
        replies = (_reply(model, member, *one, s) for one, s in zip(offered, after, strict=True))
        yield Question(
            attribute=attribute.name,
            finding=member,
            information=float(bits[position]),
            cost=attribute.cost,
            test=model.test(position),
            unit=attribute.unit,
            replies=tuple(replies),
        )


def _changes(now: Floats, after: Floats) -> bool:
    """Compare two sets of shares by their total variation distance."""
    return bool(np.abs(after - now).sum() / 2 >= CHANGE)


def _reply(
    model: PredictiveModel, member: str | None, finding: Finding, chance: float, shares: Floats
) -> Reply:
    reply = finding.value
    if member and finding.applicable:
        reply = ABSENT if finding.negated else PRESENT
    if not len(shares):
        return Reply(reply, chance, None, None)
    leader = model.scoring.retriever.diagnoses.membership.names[shares.argmax()]
    return Reply(reply, chance, leader, float(shares.max()))


def _about_the_diagnosis(model: PredictiveModel) -> tuple[Floats, Floats]:
    """Return each state's chance, and each variable's mutual information with the diagnosis.

    The information has the Miller-Madow correction, for what a small sample shows by chance.
    """
    shares, given = model.shares, model.given
    chances = shares @ given
    spread = model.totals(entropy_terms(chances))
    information = np.maximum(spread - model.totals(shares @ entropy_terms(given)), 0)
    # Miller and Madow's bias, with the values and diagnoses that are still in play.
    values, diagnoses = 2**spread, 2 ** entropy(shares)
    bias = (values - 1) * (diagnoses - 1) / (2 * np.log(2) * (model.experience + 1))
    # With few cases the bias swallows everything, and a small remainder keeps the order.
    return chances, np.maximum(information - bias, information / values**2)


def _among_the_best_cases(model: PredictiveModel) -> tuple[Floats, Floats]:
    """Return each state's share of the best cases, and how evenly each variable splits them.

    The split is the commonest reply against the rest, so that many values are no advantage.
    """
    scoring = model.scoring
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
    chances = model.normalised(model.counts(np.cumsum(teaching)[rows] - 1))
    commonest = np.maximum.reduceat(chances, model.offsets[:-1])
    return chances, entropy_terms(commonest) + entropy_terms(1 - commonest)
