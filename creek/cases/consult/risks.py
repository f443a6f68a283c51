"""Less likely but grave diagnoses, each with the check that would rule it out."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from creek.cases.consult.value_of_information import PredictiveModel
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
    snapshot, labels = scoring.snapshot, scoring.retriever.diagnoses.labels
    if not labels or snapshot.schema.diagnosis is None:
        return ()
    concepts, shares = snapshot.schema.diagnosis.values, scoring.probabilities
    severities = np.array([severity(snapshot.net, concepts[label]) for label in labels])
    grave = (severities >= GRAVE) & (shares * severities >= NEGLIGIBLE)
    tied_for_first = np.flatnonzero(shares > shares.max() - 1e-12)
    grave[min(tied_for_first, key=labels.__getitem__)] = False
    by_weight = np.argsort(-shares * _WEIGHT**severities, kind="stable")
    chosen = by_weight[grave[by_weight]].tolist()
    model = PredictiveModel(scoring, tuple(chosen))
    return tuple(_risk(model, d, float(severities[d])) for d in chosen)


def severity(net: Net, concept: str) -> float:
    """Return a diagnosis' own severity, or that of its nearest class that has one."""
    given = (net.concepts[c].severity for c in (concept, *net.ancestors(concept)))
    return next((severity for severity in given if severity is not None), 0.0)


def _risk(model: PredictiveModel, diagnosis: int, gravity: float) -> Risk:
    """Return a risk with its check: a value that is likely otherwise, but unlikely under it."""
    scoring = model.scoring
    label = scoring.retriever.diagnoses.labels[diagnosis]
    share = float(scoring.probabilities[diagnosis])
    if not model.variables:
        return Risk(label, share, gravity)
    row = model.diagnoses.index(diagnosis)
    others = np.delete(model.shares, row)
    otherwise = others @ np.delete(model.given, row, axis=0) / others.sum()
    # Against a grave fault a sure check matters more than a cheap one, so cost counts for less.
    ease = model.askable * model.known / np.sqrt(model.costs)
    promise = otherwise * model.applies * ease[model.owners]
    worth = promise * np.log(otherwise / model.given[row])
    best, most = Risk(label, share, gravity), 0.0
    places = np.argsort(-worth)[: min(_TRIED, np.count_nonzero(worth > 0))].tolist()
    findings = list(map(model.finding, places))
    for place, finding, shares in zip(places, findings, model.after(findings), strict=True):
        position, after = model.owners[place], float(shares[diagnosis])
        if (gain := promise[place] * np.log(share / max(after, 1e-9))) > most:
            member = model.variables[position].member
            named = write(member, None, negated=finding.negated) if member else str(finding)
            best = Risk(label, share, gravity, finding.name, named, model.test(position), after)
            most = gain
    return best
