"""What the narratives speak of, which stands in for the causes while few cases are coded."""

from __future__ import annotations

from collections import defaultdict

import numpy as np

from creek.inspection.overview.grouping import Part, Parts
from creek.inspection.overview.log import Log
from creek.text.corpus import FIRST_WORD
from creek.text.work_words import POSITIONS

_TERMS_READ = 600
"""The commonest words hold every part that could top a chart, and its usual short forms."""

_MOST_TOPICS = 30
"""More of either kind would be a list of words, and no summary."""


def by_words(log: Log) -> tuple[Parts, Parts]:
    """Group the cases by the parts that they name, and by the symptoms.

    A group holds all the forms of a word, and goes by the commonest.
    """
    gists = log.timeline.trouble.reader
    if gists is None or log.has_private_words:
        return {}, {}
    corpus = gists.corpus
    is_read = log.selected[corpus.rows] & (corpus.terms >= FIRST_WORD)
    terms, rows = corpus.terms[is_read], corpus.rows[is_read].astype(np.int64)
    uses = np.bincount(terms, minlength=len(corpus.vocabulary))
    parts, symptoms = defaultdict[str, list[int]](list), defaultdict[str, list[int]](list)
    for term in np.argsort(-uses, kind="stable")[
        : min(_TERMS_READ, np.count_nonzero(uses))
    ].tolist():
        gist = gists.of_text(corpus.spellings[term])
        for part in gist.parts - POSITIONS:
            parts[part].append(term)
        for symptom in gist.symptoms:
            symptoms[symptom].append(term)

    def grouped(forms: dict[str, list[int]]) -> Parts:
        commonest = sorted(forms.values(), key=lambda some: -uses[some].sum())[:_MOST_TOPICS]
        return {
            corpus.spellings[some[0]]: Part(np.unique(rows[np.isin(terms, some)]))
            for some in commonest
        }

    return grouped(parts), grouped(symptoms)
