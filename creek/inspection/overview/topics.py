"""What the narratives speak of, which stands in for the causes while few cases are coded."""

from __future__ import annotations

from collections import defaultdict

import numpy as np

from creek.inspection.overview.grouping import Part, Parts
from creek.inspection.overview.log import Log
from creek.text.corpus import FIRST_WORD
from creek.text.english import INABILITIES, NEGATIONS, SHORT_FORMS
from creek.text.negation import DENIED
from creek.text.variants import stem_of
from creek.text.work_words import POSITIONS

_TERMS_READ = 600
"""The commonest words hold every part that could top a chart, and its usual short forms."""

_MOST_TOPICS = 30
"""More of either kind would be a list of words, and no summary."""


_LONGEST_SHORT_FORM = 3
"""A group is not named "hyd" if some of its cases write "hydraulic"."""


def by_words(log: Log) -> tuple[Parts, Parts]:
    """Group the cases by the parts that they name, and by the symptoms.

    A group holds all the forms of a word, and goes by a common one.
    """
    gists = log.timeline.trouble.reader
    if gists is None or log.has_private_words:
        return {}, {}
    corpus = gists.corpus
    is_denied = np.array([term.startswith(DENIED) for term in corpus.spellings])[corpus.terms]
    is_negation = np.array([term in NEGATIONS for term in corpus.spellings])[corpus.terms]
    # "No leak" names nothing, though "no power" is a symptom.
    is_denial = is_denied | (is_negation & np.roll(is_denied, -1))
    is_read = log.selected[corpus.rows] & (corpus.terms >= FIRST_WORD) & ~is_denial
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
            _name([corpus.spellings[term] for term in some]): Part(
                np.unique(rows[np.isin(terms, some)])
            )
            for some in commonest
        }

    return grouped(parts), grouped(symptoms)


def _name(forms: list[str]) -> str:
    """Name a group by the commonest of its forms that is written out."""
    usual = forms[0]
    if usual in NEGATIONS or usual in INABILITIES:
        return "Not working"
    if len(meanings := SHORT_FORMS.get(usual, ())) == 1:
        return meanings[0].capitalize()
    if len(usual) > _LONGEST_SHORT_FORM:
        return usual.capitalize()
    written_out = (
        form for form in forms if stem_of(form) != stem_of(usual) and len(form) > len(usual)
    )
    return next(written_out, usual).capitalize()
