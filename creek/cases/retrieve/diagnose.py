"""The likely diagnoses: several opinions, pooled with weights that were fitted out of fold."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from creek.arrays import Floats, Ints, Mask
from creek.cases.retrieve.likeness import Likeness
from creek.cases.retrieve.query import Finding
from creek.cases.retrieve.rules import Fired
from creek.cases.retrieve.statements import Statements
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

_ROW = {name: row for row, name in enumerate(DEFAULT_WEIGHTS)}

OCCASIONS = ("no findings", "every finding", "a narrative")

_HIDDEN = 3.0
"""How rare, in nats, a finding is taken to be if it is denied, or no case can record it."""

VOTERS = 50
"""So many of the best matches vote, with any that tie with the last."""

_NEAREST, _NEAR = 0.03, 0.12
"""A case's vote falls by a factor of e when its match is this far below the best."""


class Voters(NamedTuple):
    """Queries, each with a case that votes on it, and how well that case matches."""

    queries: Ints
    rows: Ints
    matches: Floats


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
    def voting(self) -> Mask | None:
        """The cases that have a vote; `None` if all."""
        voting = self.of_cases != UNKNOWN
        return None if voting.all() else voting

    def opinions(self, stated: Statements, posteriors: dict[str, Floats], voters: Voters) -> Floats:
        """By query, name in `DEFAULT_WEIGHTS` and diagnosis. Rules and words are heard later."""
        said = {name: self._against_prior(posterior) for name, posterior in posteriors.items()}
        said["net"] = self._by_paths(stated)
        said["nearest cases"], said["near cases"] = self._votes(
            voters, stated.size, _NEAREST, _NEAR
        )
        opinions = np.zeros((stated.size, len(DEFAULT_WEIGHTS), len(self.labels)))
        for name, opinion in said.items():
            opinions[:, _ROW[name]] = opinion
        return opinions

    def hear_rules(self, opinions: Floats, fired: Sequence[Fired]) -> None:
        """Rules overlap, so each diagnosis gains only by its best: its odds over the prior's."""
        support, diagnosis = opinions[_ROW["rules"]], self.likeness.snapshot.schema.diagnosis
        for one in fired:
            if diagnosis and one.attribute == diagnosis.name and one.value in self.labels:
                at, strength = self.labels.index(one.value), min(one.strength, 0.999)
                ratio = strength * (1 - self.prior[at]) / ((1 - strength) * self.prior[at])
                support[at] = max(support[at], one.certainty * np.log(max(ratio, 1)))

    def hear_names(self, opinions: Floats, recognised: Sequence[Finding]) -> None:
        """Add to one query's opinions that of the findings in its text."""
        opinions[_ROW["named in the text"]] = self._by_paths(Statements.of([recognised]))

    def by_text(self, text: str, voters: Voters) -> Floats:
        """One query's opinions from its words, and from the narratives most like them."""
        opinions = np.zeros((len(DEFAULT_WEIGHTS), len(self.labels)))
        opinions[_ROW["words"]] = self._by_words(text)
        (opinions[_ROW["nearest texts"]],) = self._votes(voters, 1, _NEAR)
        return opinions

    def blend(self, stated: Statements, with_text: list[int]) -> Floats:
        """How much of each of `OCCASIONS` each query is. Each has its own weights."""
        places = self._places
        known = (
            [places[f.attribute]] if f.attribute and not f.is_unseen else []
            for f in stated.findings
        )
        blend = np.zeros((stated.size, len(OCCASIONS)))
        blend[:, 1] = stated.marks(list(known), len(places)).sum(axis=1) / max(len(places), 1)
        blend[:, 0] = 1 - blend[:, 1]
        blend[with_text] = 0, 0, 1
        return blend

    @cached_property
    def _places(self) -> dict[str, int]:
        return {a.id: place for place, a in enumerate(self.likeness.snapshot.schema.matched)}

    def pool(self, opinions: Floats, blend: Floats) -> Floats:
        """The probability of each diagnosis, for each query."""
        logits = np.log(self.prior) + np.einsum("qk,ko,qod->qd", blend, self._weights, opinions)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    @cached_property
    def _weights(self) -> Floats:
        fitted, count = self.likeness.models.snapshot.learned.pool, len(OCCASIONS)
        return np.array([fitted.get(name, [w] * count) for name, w in DEFAULT_WEIGHTS.items()]).T

    def _against_prior(self, posterior: Floats) -> Floats:
        """`posterior` holds the taught diagnoses' probabilities over their prior ones."""
        taught, ratios = posterior.shape[1], np.empty((len(posterior), len(self.labels)))
        ratios[:, :taught] = np.log(np.maximum(posterior, 1e-6))
        # A diagnosis that no case has is no likelier than the least likely one that some have.
        ratios[:, taught:] = ratios[:, :taught].min(axis=1, keepdims=True)
        return ratios

    def _by_paths(self, stated: Statements) -> Floats:
        """The net's support for each diagnosis. A finding that most cases share tells little."""
        support, net = np.zeros((stated.size, len(self.labels))), self.likeness.net
        heard = [bool(net.links(f.concept) or not f.attribute) for f in stated.findings]
        if any(heard):
            findings = compress(stated.findings, heard)
            said = np.array([self._telling(f) * self._support(f.concept) for f in findings])
            queries, items = stated.spread(heard)
            np.add.at(support, queries, said[items])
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

    def _votes(self, voters: Voters, size: int, *widths: float) -> Iterator[Floats]:
        (queries, rows, matches), best = voters, np.zeros(size)
        np.maximum.at(best, queries, matches)
        behind, shape = matches - best[queries], (size, len(self.labels))
        ballots = queries * len(self.labels) + self.of_cases[rows]
        for width in widths:
            counts = np.bincount(ballots, np.exp(behind / width), math.prod(shape)).reshape(shape)
            yield np.log((counts / self.prior + 1) / (counts.sum(axis=1, keepdims=True) + 1))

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
