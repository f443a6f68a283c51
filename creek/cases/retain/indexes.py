"""Which of a case's findings bear on its diagnosis, and which few of them find it again."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.models import Models
from creek.cases.query.finding_batch import FindingBatch
from creek.cases.query.findings import Finding, case_findings, holding
from creek.core import progress
from creek.core.arrays import Floats, Ints, Mask
from creek.core.results import Result

TOLERANCE = 0.05
"""In nats: how far leaving findings out may move the belief in the diagnosis."""

_LEADING = 3
"""So many of the most relevant findings are indexes in any event, if the case has enough."""

_FINDINGS_PER_LEADING = 4
"""A case has enough for one such index with every four findings."""

_TINY = 1e-300
"""Probabilities are raised to this, so that their logarithms are finite."""

_AT_ONCE = 8
"""So many longer sets of findings are tried at a time. A few are usually enough."""

_COMPARED = 2_000
"""The next index is chosen on a sample of at most so many rivals."""


@dataclass(frozen=True)
class Indexing(Result):
    """A case's relevant findings and indexes, written as `ask` takes them.

    `findings` counts all its findings, and `rivals` the other cases that have all its indexes.
    """

    findings: int
    relevant: tuple[str, ...]
    indexes: tuple[str, ...]
    rivals: int


def indexings(models: Models, rows: Sequence[int]) -> list[Indexing]:
    """Return the relevant findings and the indexes of the stored cases in these rows."""
    found, beliefs = [], dict[Finding, Floats]()
    for row in progress.track("indexing cases", rows):
        findings = [f for f in case_findings(models.snapshot, row) if f.applicable]
        relevant = _relevant(models, findings, beliefs)
        leading = relevant[: min(_LEADING, len(findings) // _FINDINGS_PER_LEADING)]
        ranked = relevant + findings
        indexes, rivals = identifying(models.snapshot, row, [*dict.fromkeys(ranked)], leading)
        spelt = tuple(map(str, relevant)), tuple(map(str, indexes))
        found.append(Indexing(len(findings), *spelt, rivals))
    return found


def _relevant(
    models: Models, findings: Sequence[Finding], beliefs: dict[Finding, Floats]
) -> list[Finding]:
    """Return the fewest findings, the most telling first, that give the belief that all give.

    `beliefs` keeps what each finding gives alone, for the next case.
    """
    if models.root is None or not findings:
        return []
    network = models.diagnostic
    alone = models.evidence(FindingBatch.of([[], *([finding] for finding in findings)]))
    new = {finding: i for i, finding in enumerate(findings, 1) if finding not in beliefs}
    evidence = np.vstack([alone.prod(axis=0), alone[list(new.values())]])
    whole, *each = network.marginal(models.root, evidence).copy()
    beliefs.update(zip(new, each, strict=True))
    order = np.argsort(_divergences(whole, np.array([beliefs[f] for f in findings])), kind="stable")
    steps, growing = [0, *order + 1], alone[:1]
    for first in range(0, len(steps), _AT_ONCE):
        growing = growing[-1] * alone[steps[first : first + _AT_ONCE]].cumprod(axis=0)
        given = network.marginal(models.root, growing)
        if (enough := _divergences(whole, given) <= TOLERANCE).any():
            break
    return [findings[i] for i in order[: first + enough.argmax()]]


def _divergences(belief: Floats, others: Floats) -> Floats:
    """Return the Kullback-Leibler divergence KL(belief || other) for each of `others`."""
    return np.log(np.maximum(belief, _TINY) / np.maximum(others, _TINY)) @ belief


def identifying(
    snapshot: Snapshot, row: int, findings: Sequence[Finding], leading: Sequence[Finding]
) -> tuple[list[Finding], int]:
    """Choose a case's indexes by greedy set cover, and count the other cases that share them.

    The indexes are `leading`, and then whichever finding rules out the most other cases.

    Retrieval ranks a case with every stated finding above all others, so these find the case.
    """
    holds = {finding: holding(snapshot, finding) for finding in findings}

    def sharing(finding: Finding, rows: Ints) -> Mask:
        return holds[finding].take(snapshot.cases.columns[finding.attribute].codes.take(rows))

    rivals, chosen = np.delete(np.arange(len(snapshot.cases)), row), list(leading)
    for finding in leading:
        rivals = rivals.compress(sharing(finding, rivals))
    left = [finding for finding in findings if finding not in leading]
    while left and (len(rivals) or not chosen):
        some = rivals[:: len(rivals) // _COMPARED + 1].copy()
        best = left.pop(np.argmin([np.count_nonzero(sharing(finding, some)) for finding in left]))
        shared = sharing(best, rivals)
        if not (chosen and shared.all()):
            rivals, chosen = rivals.compress(shared), [*chosen, best]
    return chosen, len(rivals)
