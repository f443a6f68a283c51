"""Kernel ridge regression from a text to its label, fitted anew around each query.

This is local learning (Bottou and Vapnik 1992). Nothing is trained beforehand, so a case counts
as soon as it is stored, and the work for a query does not grow with the cases or the labels.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from creek.core.arrays import Floats, Ints
from creek.text.similarity import Embedded, TextSpace

Labels = NDArray[np.signedinteger[Any]]

RIDGE = 0.4
"""The noise in one case's label, against a kernel whose greatest value is 1."""

RIDGE_WITHOUT_MEANING = 0.8
"""Spelling alone explains less of a label, so more of it is noise."""

NEIGHBOURS = 400
"""So many texts come within about a point of a regression on all of them."""

NEIGHBOURS_WORDS = 30_000
"""Long narratives take longer to compare and tell more each, so fewer of them are used."""

NEAREST_EXAMPLES = 60
"""Of the examples that are no cases, a query's regression takes this many."""

_MOST_AT_ONCE = 3_000
"""Queries share one kernel matrix as long as their neighbours are no more than this."""


class Neighbourhood(NamedTuple):
    """The labelled texts that are most like a query."""

    texts: Ints
    """The space's distinct texts have the first numbers, and the examples follow them."""
    similarities: Floats
    counts: Floats
    """By text and label, how many cases have both."""


@dataclass(frozen=True, eq=False)
class LocalRidge:
    """The regression over a space's rows, and some further examples."""

    space: TextSpace
    examples: Embedded
    example_counts: Sequence[Mapping[int, float]]
    """For each example, how many cases of each label it counts as."""
    labels: int

    def neighbourhood(
        self, to_rows: Floats | None, row_labels: Labels, to_examples: Floats
    ) -> Neighbourhood:
        """Return a query's nearest texts, given its similarities. A negative label is none."""
        has_label = [bool(counts) for counts in self.example_counts]
        nearest = _largest(to_examples * has_label, NEAREST_EXAMPLES)
        counts = np.zeros((len(nearest), self.labels))
        for line, example in zip(counts, nearest.tolist(), strict=True):
            line[list(self.example_counts[example])] = list(self.example_counts[example].values())
        examples = Neighbourhood(nearest + self._texts, to_examples[nearest], counts)
        if to_rows is None:
            return examples
        rows = self._among_rows(to_rows, row_labels)
        return Neighbourhood._make(map(np.concatenate, zip(rows, examples, strict=True)))

    def predict(self, neighbourhoods: Sequence[Neighbourhood], priors: Floats) -> Floats:
        """Return each query's estimated share of each label. With no neighbours it is the prior."""
        texts = np.unique(np.concatenate([near.texts for near in neighbourhoods]))
        if len(texts) > _MOST_AT_ONCE:
            half = len(neighbourhoods) // 2
            halves = (neighbourhoods[:half], priors[:half]), (neighbourhoods[half:], priors[half:])
            return np.vstack([self.predict(*some) for some in halves])
        rows = self.space.rows(self.space.distinct[0][texts[texts < self._texts]])
        embedded = rows.joined(self.examples.take(texts[texts >= self._texts] - self._texts))
        gram = embedded.similarities(embedded)
        noise = RIDGE if self.space.encoder else RIDGE_WITHOUT_MEANING
        predictions = priors.copy()
        for prediction, near in zip(predictions, neighbourhoods, strict=True):
            places, cases = texts.searchsorted(near.texts), near.counts.sum(axis=1)
            noisy = gram[np.ix_(places, places)]
            # Cases with one text are one observation, with that much less noise.
            noisy[np.diag_indices(len(places))] += noise / cases
            votes = np.linalg.solve(noisy, near.similarities)
            prediction += votes @ (near.counts / cases[:, None] - prediction)
        return predictions

    @property
    def _texts(self) -> int:
        return len(self.space.distinct[0])

    def _among_rows(self, similarities: Floats, labels: Labels) -> Neighbourhood:
        first_rows, text_of_row = self.space.distinct
        rows = np.flatnonzero(labels >= 0)
        by_text = np.zeros(len(first_rows))
        by_text[text_of_row[rows]] = similarities[rows]
        texts = _largest(by_text, NEIGHBOURS)
        lengths = self.space.corpus.lengths[first_rows[texts]]
        texts = texts[np.cumsum(lengths) - lengths < NEIGHBOURS_WORDS]

        places = np.full(len(first_rows), -1)
        places[texts] = np.arange(len(texts))
        rows = rows[places[text_of_row[rows]] >= 0]
        counts = np.zeros((len(texts), self.labels))
        np.add.at(counts, (places[text_of_row[rows]], labels[rows]), 1)
        return Neighbourhood(texts, by_text[texts], counts)


def _largest(values: Floats, most: int) -> Ints:
    """Return the places of the largest values above 0, the largest first, and ties in order."""
    least = np.partition(values, -most)[-most] if len(values) > most else 0
    places = np.flatnonzero((values >= least) & (values > 0))
    return places[np.argsort(-values[places], kind="stable")][:most]
