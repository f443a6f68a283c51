"""The opinions that come from a query's words: what they affirm, and what they deny."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from creek.cases.diagnose.diagnoses import Diagnoses
from creek.cases.diagnose.opinions import DENIAL, strongest
from creek.core.arrays import Floats, Mask
from creek.text import regression
from creek.text.bm25 import QueryWord, WordIndex
from creek.text.similarity import TextSpace
from creek.text.tokens import split_words
from creek.text.variants import SAME_ROOT, are_forms_of_one_root
from creek.warehouse.coded import UNKNOWN

_NATS_PER_ROOT_SHARE = 8.0
"""Turns a regression's shares into evidence, on the square-root scale that steadies their noise."""

_SMALLEST_SHARE = 0.01
"""Keeps the square root from making much of the noise around a share of 0."""

_WORD_PRIOR_CASES = 5
"""A word's counts are smoothed by so many cases, so that one rare word proves little."""


class Words(Protocol):
    """What these opinions need of one query's text."""

    @property
    def index(self) -> WordIndex: ...
    @property
    def similarities(self) -> Floats: ...
    @property
    def searched(self) -> Mask | None: ...
    @property
    def affirmed(self) -> Sequence[QueryWord]: ...
    @property
    def denied(self) -> Sequence[QueryWord]: ...


@dataclass(frozen=True, eq=False)
class RegressionOpinion:
    """Kernel ridge regression from the narratives to their diagnoses."""

    diagnoses: Diagnoses
    space: TextSpace
    texts: Mapping[int, Words]
    """By query, where it has words."""
    priors: Floats

    def log_likelihood_ratios(self) -> Floats:
        # Queries that differ in their findings alone share a text, and its regression.
        by_text = {text: query for query, text in self.texts.items()}
        priors = self.priors[list(by_text.values())]
        shares = regression.predict(self.space, list(map(self._neighbourhood, by_text)), priors)
        roots = np.sqrt(shares.clip(min=0) + _SMALLEST_SHARE) - np.sqrt(priors + _SMALLEST_SHARE)
        evidence = dict(zip(by_text, _NATS_PER_ROOT_SHARE * roots, strict=True))
        ratios = np.zeros_like(self.priors)
        ratios[list(self.texts)] = [evidence[text] for text in self.texts.values()]
        return ratios

    def explain(self, diagnosis: int) -> str:
        text = self.texts[0]
        ratios = {w.typed: _word_ratios(self.diagnoses, text, w)[diagnosis] for w in text.affirmed}
        if telling := strongest(ratios):
            return f"its cases often say {telling}"
        return "its cases read like your words"

    def _neighbourhood(self, text: Words) -> regression.Neighbourhood:
        labels = self.diagnoses.of_cases
        if text.searched is not None:
            labels = np.where(text.searched, labels, UNKNOWN)
        return regression.neighbourhood(self.space, text.similarities, labels, len(self.diagnoses))


@dataclass(frozen=True, eq=False)
class DenialOpinion:
    """A denied word speaks against the diagnoses that it names or goes with, and never for one."""

    diagnoses: Diagnoses
    texts: Mapping[int, Words]
    queries: int

    def log_likelihood_ratios(self) -> Floats:
        ratios = np.zeros((self.queries, len(self.diagnoses)))
        for query, text in self.texts.items():
            for word in text.denied:
                # The words of one denial repeat each other, so the strongest alone counts.
                ratios[query] = np.minimum(ratios[query], -self._against(text, word))
        return ratios

    def explain(self, diagnosis: int) -> str:
        denied = ", ".join(word.typed for word in self.texts[0].denied)
        return f"you deny {denied}, which speaks against the others"

    def _against(self, text: Words, word: QueryWord) -> Floats:
        named = [
            any(are_forms_of_one_root(word.typed, other) for other in split_words(label))
            for label in self.diagnoses.labels
        ]
        return np.maximum(DENIAL * np.array(named), _word_ratios(self.diagnoses, text, word))


def _word_ratios(diagnoses: Diagnoses, text: Words, word: QueryWord) -> Floats:
    """Return for each diagnosis how much commoner it is among the cases that have a word."""
    rows, strengths, _ = text.index.hits(word).by_row
    kept = strengths >= SAME_ROOT
    if text.searched is not None:
        kept &= text.searched[rows]
    (counts,) = diagnoses.tally(1, np.zeros(kept.sum(), int), rows[kept])
    expected = counts / diagnoses.prior + _WORD_PRIOR_CASES
    return np.log(expected / (counts.sum() + _WORD_PRIOR_CASES))
