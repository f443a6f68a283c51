"""The gist of a work order: what it is about, whatever its word forms and their order."""

from __future__ import annotations

from typing import NamedTuple

import Stemmer

from creek.text import english
from creek.text.corpus import FIRST_WORD, Corpus


class Gist(NamedTuple):
    """What a text says."""

    subject: frozenset[str]
    """The parts and symptoms that it names."""


class Gists:
    """Reads the gist of each row of a corpus."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._stems = Stemmer.Stemmer("english").stemWords(corpus.spellings)

    def of_row(self, row: int) -> Gist:
        """Return the gist of a stored text."""
        stems = {self._stems[t] for t in self._corpus.terms_of(row).tolist() if t >= FIRST_WORD}
        return Gist(frozenset(stems - english.STOP_WORDS))
