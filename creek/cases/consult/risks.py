"""Less likely but grave diagnoses, each with the check that would rule it out."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from creek.cases.consult.value_of_information import PredictiveModel
from creek.cases.retrieve.retriever import Scoring
from creek.core.results import Result
from creek.semnet.net import Net

GRAVE = 0.5
"""The least severity that makes a diagnosis a risk."""

NEGLIGIBLE = 0.002
"""A diagnosis whose share times its severity is below this has been ruled out."""

_WEIGHT = 100
"""In ordering risks, a severity of 1 counts this many times as much as one of 0."""
_TRIED = 4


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
    """The weightiest first. The leading diagnosis is in plain view, and is not among them."""
    snapshot, labels = scoring.snapshot, scoring.retriever.diagnoses.labels
    if not labels or snapshot.schema.diagnosis is None:
        return ()
    concepts, shares = snapshot.schema.diagnosis.values, scoring.probabilities
    severities = np.array([severity(snapshot.net, concepts[label]) for label in labels])
    grave = (severities >= GRAVE) & (shares * severities >= NEGLIGIBLE)
    grave[min(np.flatnonzero(shares > shares.max() - 1e-12), key=labels.__getitem__)] = False
    chosen = [
        d for d in np.argsort(-shares * _WEIGHT**severities, kind="stable").tolist() if grave[d]
    ]
    outlook = PredictiveModel(scoring, tuple(chosen))
    return tuple(_risk(outlook, d, float(severities[d])) for d in chosen)


def severity(net: Net, concept: str) -> float:
    """A diagnosis' own severity, or that of its nearest class that has one."""
    given = (net.concepts[c].severity for c in (concept, *net.ancestors(concept)))
    return next((severity for severity in given if severity is not None), 0.0)


def percent(share: float) -> str:
    """A share that is neither rounded away nor up to certainty.

    >>> percent(0.304), percent(0.004), percent(0.0001), percent(0.999)
    ('30%', '0.4%', '<0.1%', '>99%')
    """
    if share < 0.0095:
        return f"{share:.1%}" if share >= 0.001 else "<0.1%"
    return f"{share:.0%}" if share < 0.995 else ">99%"


def _risk(outlook: PredictiveModel, diagnosis: int, gravity: float) -> Risk:
    """The check is for the value that is likely otherwise, and most unlikely under this one."""
    scoring = outlook.scoring
    facts = scoring.retriever.diagnoses.labels[diagnosis], float(scoring.probabilities[diagnosis])
    if not outlook.variables:
        return Risk(*facts, gravity)
    row = outlook.diagnoses.index(diagnosis)
    others = np.delete(outlook.shares, row)
    otherwise = others @ np.delete(outlook.given, row, axis=0) / others.sum()
    # Against a grave fault a sure check matters more than a cheap one, so cost counts for less.
    ease = outlook.askable * outlook.known / np.sqrt(outlook.costs)
    promise = otherwise * outlook.applies * ease[outlook.owners]
    worth = promise * np.log(otherwise / outlook.given[row])
    best, most = Risk(*facts, gravity), 0.0
    places = np.argsort(-worth)[: min(_TRIED, np.count_nonzero(worth > 0))].tolist()
    findings = list(map(outlook.finding, places))
    for place, finding, shares in zip(places, findings, outlook.after(findings), strict=True):
        position, after = outlook.owners[place], float(shares[diagnosis])
        if (gain := promise[place] * np.log(facts[1] / max(after, 1e-9))) > most:
            member = outlook.variables[position].member
            named = f"{'not ' * finding.negated}{member}" if member else str(finding)
            best = Risk(*facts, gravity, finding.name, named, outlook.test(position), after)
            most = gain
    return best
