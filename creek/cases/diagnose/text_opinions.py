"""The opinions that come from a query's words: what they affirm, and what they deny."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from creek.cases.diagnose.diagnoses import Diagnoses
from creek.cases.diagnose.opinions import DENIAL, strongest
from creek.cases.model.descriptions import Description
from creek.cases.query.query_text import QueryText
from creek.core.arrays import Floats
from creek.core.lazy import cached_property
from creek.text.bm25 import QueryWord, Thesaurus, synonyms_in
from creek.text.regression import LocalRidge, Neighbourhood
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

_RESEMBLES = 0.45
"""If some narrative has this kernel with a query, the regression needs no help from keywords."""

_NEGLIGIBLE = 0.05
"""A smaller share for keywords is not worth looking them up."""

_KEYWORD_WEIGHT = 2.0
"""So that keywords count in full where the nearest narrative has half of that kernel."""

_CLOSE_DESCRIPTION = 0.1
"""A description is named as a reason if its kernel is this far above that of unrelated texts."""


@dataclass(frozen=True, eq=False)
class TextModel:
    """The regression from a text to a diagnosis. The net's descriptions count as further cases."""

    diagnoses: Diagnoses
    space: TextSpace
    descriptions: Sequence[Description]
    thesaurus: Thesaurus

    @cached_property
    def ridge(self) -> LocalRidge:
        """The regression itself."""
        position = {label: i for i, label in enumerate(self.diagnoses.labels)}
        counts = [
            {position[label]: cases for label, cases in one.cases.items() if label in position}
            for one in self.descriptions
        ]
        texts = [one.text for one in self.descriptions]
        embedded = self.space.embed(texts, [synonyms_in(text, self.thesaurus) for text in texts])
        return LocalRidge(self.space, embedded, counts, len(position))

    def neighbourhood(self, text: QueryText) -> Neighbourhood:
        """Return the searched cases and the descriptions that are most like a query."""
        labels = self.diagnoses.of_cases
        if text.searched is not None:
            labels = np.where(text.searched, labels, UNKNOWN)
        return self.ridge.neighbourhood(text.to_cases, labels, text.to_descriptions)

    def closest_description(self, text: QueryText, diagnosis: int) -> Description | None:
        """Return the description of a diagnosis that is most like a query, if any is like it."""
        label = self.diagnoses.labels[diagnosis]
        own = text.to_descriptions * [label in one.cases for one in self.descriptions]
        is_close = own.max(initial=0) >= self.space.unrelated + _CLOSE_DESCRIPTION
        return self.descriptions[int(own.argmax())] if is_close else None


@dataclass(frozen=True, eq=False)
class RegressionOpinion:
    """Kernel ridge regression from the narratives and descriptions to their diagnoses."""

    model: TextModel
    texts: Mapping[int, QueryText]
    """By query, where it has words."""
    priors: Floats

    def log_likelihood_ratios(self) -> Floats:
        # Queries that differ in their findings alone share a text, and its regression.
        by_text = {text: query for query, text in self.texts.items()}
        priors = self.priors[list(by_text.values())]
        shares = self.model.ridge.predict(list(map(self.model.neighbourhood, by_text)), priors)
        roots = np.sqrt(shares.clip(min=0) + _SMALLEST_SHARE) - np.sqrt(priors + _SMALLEST_SHARE)
        evidence = {
            text: _NATS_PER_ROOT_SHARE * root + self._by_keywords(text)
            for text, root in zip(by_text, roots, strict=True)
        }
        ratios = np.zeros_like(self.priors)
        ratios[list(self.texts)] = [evidence[text] for text in self.texts.values()]
        return ratios

    def _by_keywords(self, text: QueryText) -> Floats | float:
        """Naive Bayes on single words, as far as no narrative resembles the text as a whole.

        A cosine makes little of one telling word in a long narrative. Short ones need no such help.
        """
        if text.to_cases is None:
            return 0
        share = (1 - text.to_cases.max(initial=0) / _RESEMBLES) * text.index.share_of_long_rows
        if share < _NEGLIGIBLE or not text.affirmed:
            return 0
        ratios = [_word_ratios(self.model.diagnoses, text, word) for word in text.affirmed]
        # Words repeat each other, so their sum is damped by the root of their number.
        return _KEYWORD_WEIGHT * share * np.sum(ratios, axis=0) / np.sqrt(len(ratios))

    def explain(self, diagnosis: int) -> str:
        diagnoses, text = self.model.diagnoses, self.texts[0]
        ratios = {w.typed: _word_ratios(diagnoses, text, w)[diagnosis] for w in text.affirmed}
        if telling := strongest(ratios):
            return f"its cases often say {telling}"
        if (description := self.model.closest_description(text, diagnosis)) is None:
            return "it is the nearest to your words in meaning or spelling"
        if description.concept == diagnoses.concepts[diagnosis]:
            return f'your words are like "{description.text}"'
        return f"your words are like {diagnoses.net.name(description.concept)}, in the net"


@dataclass(frozen=True, eq=False)
class DenialOpinion:
    """A denied word speaks against the diagnoses that it names or goes with, and never for one."""

    diagnoses: Diagnoses
    texts: Mapping[int, QueryText]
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

    def _against(self, text: QueryText, word: QueryWord) -> Floats:
        named = [
            any(are_forms_of_one_root(word.typed, other) for other in words)
            for words in self._words_of_labels
        ]
        return np.maximum(DENIAL * np.array(named), _word_ratios(self.diagnoses, text, word))

    @cached_property
    def _words_of_labels(self) -> list[list[str]]:
        return list(map(split_words, self.diagnoses.labels))


def _word_ratios(diagnoses: Diagnoses, text: QueryText, word: QueryWord) -> Floats:
    """Return for each diagnosis how much commoner it is among the cases that have a word."""
    if text.to_cases is None:
        return np.zeros(len(diagnoses))
    rows, strengths, _ = text.index.hits(word).by_row
    kept = strengths >= SAME_ROOT
    if text.searched is not None:
        kept &= text.searched[rows]
    (counts,) = diagnoses.tally(1, np.zeros(kept.sum(), int), rows[kept])
    expected = counts / diagnoses.prior + _WORD_PRIOR_CASES
    return np.log(expected / (counts.sum() + _WORD_PRIOR_CASES))
