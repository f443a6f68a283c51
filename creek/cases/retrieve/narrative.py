"""What a query's words say by themselves, whatever findings come with them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from creek.arrays import Floats, Mask
from creek.cases.retrieve.diagnose import VOTERS, Diagnoser, Voters
from creek.cases.retrieve.focus import leading
from creek.cases.retrieve.recognise import named
from creek.cases.words import split_words
from creek.lazy import cached_property

_WEAK = 0.25
"""The best narrative counts in full only if it reaches this share of the query's BM25 bound."""


@dataclass(frozen=True, eq=False)
class Narrative:
    """A text, against the cases that are `searched`; `None` is all."""

    diagnoser: Diagnoser
    text: str
    searched: Mask | None

    @cached_property
    def concepts(self) -> dict[str, bool]:
        """Those that it names, and whether it denies each."""
        snapshot = self.diagnoser.likeness.snapshot
        return named(snapshot, self.text) if snapshot.settings.uses("net") else {}

    @cached_property
    def matches(self) -> Floats | None:
        """Each case's match on the words, from 0 to 1; `None` if either side has none."""
        snapshot, words = self.diagnoser.likeness.snapshot, split_words(self.text)
        if not (words and snapshot.schema.texts):
            return None
        bags = [snapshot.cases.words(attribute.id) for attribute in snapshot.schema.texts]
        scores = np.sum([bag.bm25(words) for bag in bags], axis=0)
        scores = scores if self.searched is None else scores * self.searched
        bound = max(bag.mass(words) for bag in bags)
        return scores / max(scores.max(initial=0), _WEAK * bound, 1e-9)

    @cached_property
    def opinions(self) -> Floats | float:
        """What the words, and the narratives most like them, add to the opinions."""
        if (matches := self.matches) is None:
            return 0
        voting = self.diagnoser.voting
        rows = leading(matches if voting is None else matches * voting, VOTERS)
        return self.diagnoser.by_text(self.text, Voters(np.zeros_like(rows), rows, matches[rows]))
