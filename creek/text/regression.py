"""Kernel ridge regression from a text to its label, fitted anew around each query.

This is local learning (Bottou and Vapnik 1992). Nothing is trained beforehand, so a case counts
as soon as it is stored, and the work for a query does not grow with the cases or the labels.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from creek.core.arrays import Floats, Ints
from creek.text.similarity import TextSpace

RIDGE = 0.4
"""The noise in one case's label, against a kernel whose greatest value is 1."""

NEIGHBOURS = 400
"""So many texts come within about a point of a regression on all of them."""

NEIGHBOURS_WORDS = 30_000
"""Long narratives take longer to compare and tell more each, so fewer of them are used."""

_MOST_AT_ONCE = 3_000
"""Queries share one kernel matrix as long as their neighbours are no more than this."""


class Neighbourhood(NamedTuple):
    """The labelled texts that are most like a query."""

    texts: Ints
    """Which of the space's distinct texts they are."""
    similarities: Floats
    counts: Floats
    """By text and label, how many cases have both."""


def neighbourhood(space: TextSpace, similarities: Floats, labels: Ints, size: int) -> Neighbourhood:
    """Return a query's nearest texts, given each row's similarity and its label.

    Labels run up to `size`, and a row with a negative one is left out.
    """
    first_rows, text_of_row = space.distinct
    rows = np.flatnonzero((labels >= 0) & (similarities > 0))
    by_text = np.zeros(len(first_rows))
    by_text[text_of_row[rows]] = similarities[rows]
    least = np.partition(by_text, -NEIGHBOURS)[-NEIGHBOURS] if len(by_text) > NEIGHBOURS else 0
    texts = np.flatnonzero((by_text >= least) & (by_text > 0))
    texts = texts[np.argsort(-by_text[texts], kind="stable")][:NEIGHBOURS]
    words_before = np.cumsum(lengths := space.corpus.lengths[first_rows[texts]]) - lengths
    texts = texts[words_before < NEIGHBOURS_WORDS]

    places = np.full(len(first_rows), -1)
    places[texts] = np.arange(len(texts))
    rows = rows[places[text_of_row[rows]] >= 0]
    counts = np.zeros((len(texts), size))
    np.add.at(counts, (places[text_of_row[rows]], labels[rows]), 1)
    return Neighbourhood(texts, by_text[texts], counts)


def predict(space: TextSpace, neighbourhoods: Sequence[Neighbourhood], priors: Floats) -> Floats:
    """Return each query's estimated share of each label. With no neighbours it is the prior."""
    texts = np.unique(np.concatenate([near.texts for near in neighbourhoods]))
    if len(texts) > _MOST_AT_ONCE:
        half = len(neighbourhoods) // 2
        halves = (neighbourhoods[:half], priors[:half]), (neighbourhoods[half:], priors[half:])
        return np.vstack([predict(space, *some) for some in halves])
    embedded = space.rows(space.distinct[0][texts])
    gram = embedded.similarities(embedded)
    predictions = priors.copy()
    for prediction, near in zip(predictions, neighbourhoods, strict=True):
        places, cases = texts.searchsorted(near.texts), near.counts.sum(axis=1)
        # Cases with one text are one observation, with that much less noise.
        noisy = gram[places][:, places] + np.diag(RIDGE / cases)
        votes = np.linalg.solve(noisy, near.similarities)
        prediction += votes @ (near.counts / cases[:, None] - prediction)
    return predictions
