"""The text signal: a narrative's words by BM25, and its resemblance to the query as a whole."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from creek.cases.model.snapshot import Snapshot
from creek.cases.retrieve.signals.base import Part, Tabulated
from creek.cases.retrieve.text_match import TextMatch
from creek.text.bm25 import Occurrence
from creek.text.negation import DENIED
from creek.text.tokens import is_unspaced
from creek.text.variants import Phrase, stem_of

_WORDS_IN_A_REASON = 8

_RESEMBLANCE_WORTH_NAMING = 0.25
"""A case that shares no word, and resembles the query less than this, is called different."""

_MOSTLY = 1.5
"""If a match is this many times what its words give, the reason names the resemblance too."""


@dataclass(frozen=True, eq=False)
class TextSignal(Tabulated):
    """The `TextMatch.scores` of each query that has words."""

    matches: Mapping[int, TextMatch]
    snapshot: Snapshot

    @classmethod
    def of(cls, matches: Mapping[int, TextMatch], queries: int, snapshot: Snapshot) -> TextSignal:
        """Return the signal of a batch, given the matches of those queries that have words."""
        scores = np.zeros((queries, len(snapshot.cases)))
        for query, match in matches.items():
            scores[query] = match.scores
        return cls(scores, matches, snapshot)

    def explain(self, row: int, weight: float) -> Iterator[Part]:
        match, contribution = self.matches[0], weight * self.scores.item(0, row)
        name = ", ".join(attribute.name for attribute in self.snapshot.schema.texts)
        shared = match.shared(row)[:_WORDS_IN_A_REASON]
        contradictions = ", ".join(match.contradictions(row))
        but = f"; but has {contradictions}, which you deny" if contradictions else ""
        resembles = match.by_resemblance[row] >= _RESEMBLANCE_WORTH_NAMING
        if shared:
            stored = ", ".join(dict.fromkeys(_in_words(found.phrase) for found in shared))
            named = ", ".join(dict.fromkeys(map(_named, shared)))
            is_mostly_meaning = match.scores[row] > _MOSTLY * match.by_words[row]
            more = ", and says something like it" if is_mostly_meaning and resembles else ""
            yield Part(name, contribution, "text", f"has {named}{more}{but}", stored=stored)
        elif resembles:
            yield Part(name, contribution, "text", f"says something like it in other words{but}")
        else:
            yield Part(name, contribution, "different", f"shares no word{but}")


def _named(found: Occurrence) -> str:
    """Name a stored word, with the typed one if a reader might not see that they are the same."""
    word, stored = found.word, _in_words(found.phrase)
    is_obvious = word.is_denied or stem_of("".join(found.phrase)) == stem_of(word.typed)
    return stored if is_obvious else f"{stored} (for {word.typed})"


def _in_words(phrase: Phrase) -> str:
    stored = ("" if is_unspaced(phrase[0]) else " ").join(phrase)
    return f"no {stored.replace(DENIED, '')}" if stored.startswith(DENIED) else stored
