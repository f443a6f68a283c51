"""The likely diagnoses: several opinions, pooled with weights that were fitted out of fold."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from creek.arrays import Floats
from creek.cases.retrieve.focus import leading
from creek.cases.retrieve.likeness import Likeness
from creek.cases.retrieve.query import Finding
from creek.cases.retrieve.rules import Fired
from creek.cases.words import split_words
from creek.semnet.paths import Route, parallel_strength
from creek.warehouse.coded import UNKNOWN, Codes

DEFAULT_WEIGHTS = {
    "diagnostic network": 0.3,
    "domain network": 0.4,
    "nearest cases": 0.2,
    "near cases": 0.1,
    "net": 0.5,
    "rules": 0.1,
    "named in the text": 0.5,
    "words": 0.5,
    "nearest texts": 0.3,
}
"""Each opinion's weight until cases can tell better."""

OCCASIONS = ("no findings", "every finding", "a narrative")

_HIDDEN = 3.0
"""How rare, in nats, a finding is taken to be if it is denied, or no case can record it."""

_VOTERS = 50
_NEAREST, _NEAR = 0.03, 0.12
"""A case's vote falls by a factor of e when its match is this far below the best."""


@dataclass(frozen=True, eq=False)
class Diagnoser:
    """An opinion is a log-likelihood ratio for each diagnosis: zero when it has nothing to say."""

    likeness: Likeness

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The diagnoses that cases teach, then those that only the expert's net speaks of."""
        taught, diagnosis = self.likeness.models.diagnoses, self.likeness.snapshot.schema.diagnosis
        values = diagnosis.values if diagnosis else {}
        linked = {label for label, concept in values.items() if self.likeness.net.links(concept)}
        return *taught, *sorted(linked - set(taught))

    @cached_property
    def prior(self) -> Floats:
        """Each diagnosis' share of the cases, with half a case added to each."""
        taught = self.likeness.models.taught
        counts = np.bincount(taught[taught != UNKNOWN], minlength=len(self.labels)) + 0.5
        return counts / counts.sum()

    @cached_property
    def of_cases(self) -> Codes:
        """For each case searched, the position in `labels` of what it teaches, or `UNKNOWN`."""
        snapshot = self.likeness.snapshot
        if snapshot.schema.diagnosis is None:
            return np.full(len(snapshot.cases), UNKNOWN, np.int16)
        column = snapshot.column(snapshot.schema.diagnosis)
        position = {label: i for i, label in enumerate(self.labels)}
        codes = np.array([position.get(label, UNKNOWN) for label in column.values], np.int16)
        return np.where(snapshot.cases.teaching, column.by_row(codes, UNKNOWN, UNKNOWN), UNKNOWN)

    @cached_property
    def _all_teach(self) -> bool:
        return bool((self.of_cases != UNKNOWN).all())

    def opinions(
        self,
        findings: Sequence[Finding],
        recognised: Sequence[Finding],
        fired: Sequence[Fired],
        text: str,
        posteriors: dict[str, Floats],
        matches: Floats | None,
        text_matches: Floats | None,
    ) -> Floats:
        """A row for each of `DEFAULT_WEIGHTS`. A case whose match is negative has no vote."""
        said = {name: self._against_prior(posterior) for name, posterior in posteriors.items()}
        said["net"] = self._by_paths(findings)
        said["rules"] = self._by_rules(fired)
        said["named in the text"] = self._by_paths(recognised)
        if matches is not None:
            said["nearest cases"], said["near cases"] = self._votes(matches, (_NEAREST, _NEAR))
        if text_matches is not None:
            said["nearest texts"] = self._votes(text_matches, (_NEAR,))[0]
            said["words"] = self._by_words(text)
        opinions = np.zeros((len(DEFAULT_WEIGHTS), len(self.labels)))
        for row, name in zip(opinions, DEFAULT_WEIGHTS, strict=True):
            row[:] = said.get(name, 0)
        return opinions

    def blend(self, findings: Sequence[Finding], with_text: bool) -> Floats:
        """How much of each of `OCCASIONS` a query is. Each has its own weights."""
        stated = {finding.attribute for finding in findings if not finding.is_unseen} - {""}
        fullness = len(stated) / max(len(self.likeness.snapshot.schema.matched), 1)
        return np.array([0, 0, 1.0] if with_text else [1 - fullness, fullness, 0])

    def pool(self, opinions: Floats, blend: Floats) -> Floats:
        """The probability of each diagnosis."""
        logits = np.log(self.prior) + blend @ self._weights @ opinions
        odds = np.exp(logits - logits.max(initial=-np.inf))
        return odds / odds.sum()

    @cached_property
    def _weights(self) -> Floats:
        fitted, count = self.likeness.models.snapshot.learned.pool, len(OCCASIONS)
        return np.array([fitted.get(name, [w] * count) for name, w in DEFAULT_WEIGHTS.items()]).T

    def _against_prior(self, posterior: Floats) -> Floats:
        """`posterior` holds the taught diagnoses' probabilities over their prior ones."""
        ratios = np.log(np.maximum(posterior, 1e-6))
        # A diagnosis that no case has is no likelier than the least likely one that some have.
        return np.append(ratios, np.full(len(self.labels) - len(ratios), ratios.min()))

    def _by_rules(self, fired: Sequence[Fired]) -> Floats:
        """Rules overlap, so each diagnosis gains only by its best: its odds over the prior's."""
        support, diagnosis = np.zeros(len(self.labels)), self.likeness.snapshot.schema.diagnosis
        for one in fired:
            if diagnosis and one.attribute == diagnosis.name and one.value in self.labels:
                at, strength = self.labels.index(one.value), min(one.strength, 0.999)
                ratio = strength * (1 - self.prior[at]) / ((1 - strength) * self.prior[at])
                support[at] = max(support[at], one.certainty * np.log(max(ratio, 1)))
        return support

    def _by_paths(self, findings: Sequence[Finding]) -> Floats:
        """The net's support for each diagnosis. A finding that most cases share tells little."""
        support = np.zeros(len(self.labels))
        for finding in findings:
            if self.likeness.net.links(finding.concept) or not finding.attribute:
                support += self._telling(finding) * self._support(finding.concept)
        return support

    def _telling(self, finding: Finding) -> float:
        if finding.negated:
            return -_HIDDEN * finding.certainty
        counted = finding.attribute and len(self.likeness.snapshot.cases)
        return (self.likeness.table(finding).surprise if counted else _HIDDEN) * finding.certainty

    def _support(self, concept: str) -> Floats:
        """How strongly paths that never turn lead to each diagnosis; far more if it is one."""
        if concept not in self._supports:
            net, diagnosis = self.likeness.net, self.likeness.snapshot.schema.diagnosis
            strengths = {
                other: parallel_strength(route.strength for route in routes if _counts(route))
                for other, (_, routes) in self.likeness.reach(concept).items()
            }
            strengths |= dict.fromkeys(
                [concept, *net.ancestors(concept), *net.descendants(concept)], 2
            )
            concepts = [diagnosis.values[label] for label in self.labels] if diagnosis else []
            self._supports[concept] = np.array([strengths.get(c, 0.0) for c in concepts])
        return self._supports[concept]

    @cached_property
    def _supports(self) -> dict[str, Floats]:
        return {}

    def _votes(self, matches: Floats, widths: Sequence[float]) -> list[Floats]:
        """Cases that tie with the last voter vote too, so the rows' order never matters."""
        voters = leading(
            matches if self._all_teach else np.where(self.of_cases < 0, -1, matches), _VOTERS
        )
        voters = voters[matches[voters] > 0]
        behind = matches[voters] - matches[voters].max(initial=0)
        votes = []
        for width in widths:
            counts = np.bincount(self.of_cases[voters], np.exp(behind / width), len(self.labels))
            votes.append(np.log((counts / self.prior + 1) / (counts.sum() + 1)))
        return votes

    def _by_words(self, text: str) -> Floats:
        """Naive Bayes on the words' presence, damped because words repeat each other."""
        models, evidence, known = self.likeness.models, np.zeros(len(self.labels)), 0
        for attribute in models.snapshot.schema.texts:
            words = models.snapshot.cases.words(attribute.id)
            counts = words.tally(words.known(split_words(text)), models.taught, len(self.labels))
            totals = counts.sum(axis=1, keepdims=True)
            evidence += np.log((counts / self.prior + 5) / (totals + 5)).sum(axis=0)
            known += len(counts)
        return evidence / np.sqrt(max(known, 1))


def _counts(route: Route) -> bool:
    """A mined rule has an opinion of its own, and is not heard twice."""
    return not route.turned and all(link.relation.source != "rule" for link in route.links)
