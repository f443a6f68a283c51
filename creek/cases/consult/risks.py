"""Less likely but grave diagnoses, each with the check that would rule it out."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from creek.cases.consult.predictive_model import PredictiveModel
from creek.cases.retrieve.retriever import Scoring
from creek.core.finding_syntax import write
from creek.core.results import Result
from creek.core.wording import percent
from creek.semnet.net import Net

GRAVE = 0.5
"""The least severity that makes a diagnosis a risk."""

NEGLIGIBLE = 0.002
"""A diagnosis whose share times its severity is below this has been ruled out."""

_WEIGHT = 100
"""In ordering risks, a severity of 1 counts this many times as much as one of 0."""

_TRIED = 4
"""So many of the most promising findings are tried against each risk. Each costs a search."""


@dataclass(frozen=True)
class Risk(Result):
    """A grave diagnosis. Were `attribute` to show `finding`, it would keep `share_after`."""

    diagnosis: str
    share: float
    severity: float
    attribute: str | None = None
    finding: str | None = None
    test: str | None = None
    share_after: float | None = None

    @property
    def check(self) -> str:
        """What to look for, in words."""
        if self.share_after is None:
            return "no check that is left would make it less likely"
        test = f" ({self.test})" if self.test else ""
        return f"{self.finding}{test} would leave {percent(self.share_after)}"

    def __str__(self) -> str:
        return f"{self.diagnosis} ({percent(self.share)}, severity {self.severity:g}): {self.check}"


def risks(scoring: Scoring) -> tuple[Risk, ...]:
    """Return the risks, the weightiest first. The leading diagnosis is not among them."""
    membership, net = scoring.retriever.diagnoses.membership, scoring.snapshot.net
    if not (names := membership.names):
        return ()
    shares = scoring.shares
    severities = np.array([severity(net, *cause.concepts[::-1]) for cause in membership.causes])
    grave = (severities >= GRAVE) & (shares * severities >= NEGLIGIBLE)
    tied_for_first = np.flatnonzero(shares > shares.max() - 1e-12)
    grave[min(tied_for_first, key=names.__getitem__)] = False
    by_weight = np.argsort(-shares * _WEIGHT**severities, kind="stable")
    chosen = by_weight[grave[by_weight]].tolist()
    labels = (membership.label_for(names[cause], scoring.probabilities) for cause in chosen)
    model = PredictiveModel(scoring, tuple(labels))
    return tuple(_risk(model, cause, float(severities[cause])) for cause in chosen)


def severity(net: Net, *concepts: str) -> float:
    """Return a diagnosis' own severity, or that of its nearest class that has one.

    `concepts` are the diagnosis, and then any broader causes that it is recorded under.
    """
    given = (net.concepts[c].severity for own in concepts for c in (own, *net.ancestors(own)))
    return next((severity for severity in given if severity is not None), 0.0)


def _risk(model: PredictiveModel, cause: int, gravity: float) -> Risk:
    """Return a risk with its check: a value that is likely otherwise, but unlikely under it."""
    membership = model.scoring.retriever.diagnoses.membership
    label, share = membership.names[cause], float(model.scoring.shares[cause])
    has_it = membership.holding(label)[model.diagnoses]
    if not model.variables or has_it.all():
        return Risk(label, share, gravity)
    under_it, otherwise = (
        np.average(model.given[rows], axis=0, weights=model.shares[rows])
        for rows in (has_it, ~has_it)
    )
    # Against a grave fault a sure check matters more than a cheap one, so cost counts for less.
    ease = model.askable * model.known / np.sqrt(model.costs)
    promise = otherwise * model.applies * ease[model.owners]
    worth = promise * np.log(otherwise / under_it)
    best, most = Risk(label, share, gravity), 0.0
    places = np.argsort(-worth)[: min(_TRIED, np.count_nonzero(worth > 0))].tolist()
    findings = list(map(model.finding, places))
    for place, finding, shares in zip(places, findings, model.after(findings), strict=True):
        position, after = model.owners[place], float(shares[cause])
        if (gain := promise[place] * np.log(share / max(after, 1e-9))) > most:
            member = model.variables[position].member
            named = write(member, None, negated=finding.negated) if member else str(finding)
            best = Risk(label, share, gravity, finding.name, named, model.test(position), after)
            most = gain
    return best
