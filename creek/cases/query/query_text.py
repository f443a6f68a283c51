"""A query's text, analysed, and compared with the narratives and with the net's descriptions."""

from __future__ import annotations

from dataclasses import dataclass

from creek.core.arrays import Floats, Mask
from creek.core.lazy import cached_property
from creek.text.bm25 import QueryWord, Thesaurus, WordIndex
from creek.text.negation import DENIED


@dataclass(frozen=True, eq=False)
class QueryText:
    """The similarities are the kernel of what the text affirms."""

    index: WordIndex
    """Of the narratives; or where the cases have none, of the descriptions."""
    thesaurus: Thesaurus
    terms: tuple[str, ...]
    to_cases: Floats | None
    """The similarity to each case, if the cases have narratives."""
    to_descriptions: Floats
    searched: Mask | None
    """The cases that are searched; `None` is all."""

    @cached_property
    def words(self) -> tuple[QueryWord, ...]:
        """Each distinct word, with its variants."""
        return self.index.expand(self.terms, self.thesaurus)

    @cached_property
    def affirmed(self) -> list[QueryWord]:
        """The words that it does not deny, and that are worth naming."""
        return [word for word in self.words if word.is_telling and not word.is_denied]

    @cached_property
    def denied(self) -> list[QueryWord]:
        """What it denies and does not also affirm, as a case would affirm it."""
        words = self.index.expand([term for term in self.terms if term[0] == DENIED], {})
        subjects = (word.typed.removeprefix(DENIED) for word in words)
        return [self.index.word(subject) for subject in subjects if subject not in self.terms]
