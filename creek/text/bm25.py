"""BM25 (Robertson and Zaragoza 2009), in which a word also matches through its variants."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from creek.core.arrays import Floats, Ints, Mask
from creek.core.compiled import kernel
from creek.core.lazy import cached_property, remembering
from creek.text import english
from creek.text.corpus import FIRST_WORD, PASSAGE_TERMS, Corpus, Terms
from creek.text.negation import DENIED, is_denial_word
from creek.text.tokens import is_unspaced, is_word, split_words
from creek.text.variants import INFLECTION, SETTLED, Lexicon, Phrase, Variants, stem_of

_SATURATION = 1.2
_LENGTH_NORMALISATION = 0.75
"""BM25's k1 and b, at their usual values."""

_PASSAGE_SHARE = 0.5
"""The share of a long narrative's score that comes from its best passage."""

_STOP_WORD_NATS = 1.5
"""The most that a stop word tells. In shorthand "the" is rare, and still says nothing."""

_LONGEST_PHRASE = 3
_LONE_CHARACTER = 0.3
"""In a script without spaces, what one character of a pair counts for."""

_REMEMBERED_WORDS = 2_000

Thesaurus = Mapping[Phrase, Sequence[Phrase]]
"""By the stems of a phrase, the phrases that mean the same."""


def thesaurus_of(groups: Iterable[Sequence[str]]) -> Thesaurus:
    """Return the thesaurus in which the names of each group mean the same."""
    thesaurus: dict[Phrase, list[Phrase]] = {}
    for group in groups:
        phrases = [phrase for name in group if (phrase := tuple(split_words(name)))]
        for phrase in phrases:
            thesaurus.setdefault(stems_of(phrase), []).extend(phrases)
    return thesaurus


def synonyms_in(text: str, thesaurus: Thesaurus) -> str:
    """Return the single words that mean the same as a word of the text, as a text."""
    words = split_words(text)
    phrases = (phrase for word in words for phrase in thesaurus.get((stem_of(word),), ()))
    return ". ".join(sorted({phrase[0] for phrase in phrases if len(phrase) == 1} - {*words}))


def stems_of(phrase: Phrase) -> Phrase:
    """Return the stem of each word."""
    return tuple(map(stem_of, phrase))


class QueryWord(NamedTuple):
    """A word of a query, and the stored phrases that match it, each with its strength."""

    typed: str
    variants: tuple[tuple[Phrase, float], ...]

    def __hash__(self) -> int:
        return hash(self.typed)

    @property
    def is_denied(self) -> bool:
        """Whether the query says that this is not so."""
        return self.typed.startswith(DENIED)

    @property
    def is_telling(self) -> bool:
        """Whether it is worth naming as a reason."""
        is_trivial = len(self.typed) == 1 and self.typed.isascii()
        return not (is_trivial or self.typed in english.STOP_WORDS or self.typed in _NEGATIONS)


_NEGATIONS = english.NEGATIONS | english.INABILITIES


def as_typed(word: str) -> QueryWord:
    """Return a word that matches only itself, whether a text affirms it or denies it."""
    return QueryWord(word, (((word,), 1.0), ((DENIED + word,), 1.0)))


class Postings(NamedTuple):
    """The rows or passages that have a word, in order."""

    units: Ints
    strengths: Floats
    """That of the best variant in each."""
    weights: Floats
    """BM25's term weight, which allows for repeats and for length."""


@dataclass(frozen=True, eq=False)
class Partition:
    """A corpus cut into units that are scored on their own: its rows, or their passages."""

    corpus: Corpus
    starts: Ints
    """The first position of each unit, and then the corpus' length."""

    def __len__(self) -> int:
        return len(self.starts) - 1

    def postings(self, positions: Terms, strengths: Floats) -> Postings:
        """Gather a word's occurrences, which are in order, by unit."""
        units = self.starts.searchsorted(positions, "right") - 1
        firsts = np.flatnonzero(np.diff(units, prepend=-1))
        best, repeats = np.maximum.reduceat(strengths, firsts), np.diff(firsts, append=len(units))
        units = units[firsts]
        return Postings(units, best, best * repeats / (repeats + self._damping[units]))

    @cached_property
    def _damping(self) -> Floats:
        lengths = np.diff(np.append(0, np.cumsum(self.corpus.terms >= FIRST_WORD))[self.starts])
        usual = max(lengths.sum() / max(np.count_nonzero(lengths), 1), 1)
        return _SATURATION * (1 - _LENGTH_NORMALISATION + _LENGTH_NORMALISATION * lengths / usual)


class Hits(NamedTuple):
    """Where a query's word matches."""

    by_row: Postings
    by_passage: Postings
    information: float
    """In nats: minus the logarithm of the share of rows that match. With none, the most of all."""
    rarity: float
    """BM25's inverse document frequency."""


class Occurrence(NamedTuple):
    """From a place among a row's terms, a phrase matches a word of the query."""

    place: int
    phrase: Phrase
    word: QueryWord
    strength: float


class WordIndex:
    """Searches a corpus by words."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.lexicon = Lexicon(corpus)
        self.hits = remembering(self._hits, _REMEMBERED_WORDS)
        self._by_first_term = remembering(self._variants_by_first_term, 1)

    def expand(self, terms: Sequence[str], thesaurus: Thesaurus) -> tuple[QueryWord, ...]:
        """Return a query's distinct words, each with its variants and its synonyms."""
        terms = [part for term in terms for part in self._parts(term)]
        found: dict[str, Variants] = {}
        for term, following in pairwise([*terms, ""]):
            if is_unspaced(term):
                found |= _by_pairs(term, following, found)
            elif term.startswith(DENIED):
                found |= self._denied(term.removeprefix(DENIED))
            elif is_word(term):
                found[term] = self.lexicon.of_word(term)
        for phrase in _phrases(terms):
            others = self._synonyms(thesaurus.get(stems_of(phrase), ()))
            if len(phrase) > 1:
                others = self.lexicon.of_phrase(phrase) | others
            for word in filter(found.__contains__, phrase if others else ()):
                found[word] = _strongest(found[word], others)
        return tuple(QueryWord(word, tuple(variants.items())) for word, variants in found.items())

    def word(self, typed: str) -> QueryWord:
        """Return one word with its variants."""
        return QueryWord(typed, tuple(self.lexicon.of_word(typed).items()))

    def stand_ins(self, terms: Sequence[str], thesaurus: Thesaurus) -> str:
        """Return the best stored variant of each affirmed word that no row has as it was typed."""
        unknown = [term for term in terms if term[0] != DENIED and not self.corpus.has(term)]
        phrases = []
        for word in self.expand(unknown, thesaurus):
            held = ((match, len(self.corpus.positions(p)), p) for p, match in word.variants)
            phrases += sorted(variant for variant in held if variant[1] and word.is_telling)[-1:]
        return ". ".join(" ".join(phrase) for _, _, phrase in phrases)

    def scores(self, words: Sequence[QueryWord]) -> Floats:
        """Return every row's score: a mean of its BM25 as a whole, and that of its best passage."""
        hits = list(map(self.hits, words))
        whole = _summed([(hit.rarity, hit.by_row) for hit in hits], len(self.rows))
        if self.passages is self.rows:
            return whole
        by_passage = _summed([(hit.rarity, hit.by_passage) for hit in hits], len(self.passages))
        best = np.maximum.reduceat(by_passage, self._first_passages)
        return (1 - _PASSAGE_SHARE) * whole + _PASSAGE_SHARE * best

    def occurrences(self, words: Sequence[QueryWord], row: int) -> list[Occurrence]:
        """Return every match of the telling words in a row, in the order of its terms."""
        terms = [self.corpus.spellings[term] for term in self.corpus.terms_of(row).tolist()]
        by_first_term = self._by_first_term(tuple(words))
        return [
            Occurrence(place, phrase, word, strength)
            for place, term in enumerate(terms)
            for phrase, word, strength in by_first_term.get(term, ())
            if tuple(terms[place : place + len(phrase)]) == phrase
        ]

    def _variants_by_first_term(
        self, words: tuple[QueryWord, ...]
    ) -> dict[str, list[tuple[Phrase, QueryWord, float]]]:
        variants: dict[str, list[tuple[Phrase, QueryWord, float]]] = {}
        for word in words:
            for phrase, strength in word.variants if word.is_telling else ():
                variants.setdefault(phrase[0], []).append((phrase, word, strength))
        return variants

    @cached_property
    def rows(self) -> Partition:
        """The corpus by rows."""
        return Partition(self.corpus, self.corpus.starts)

    @cached_property
    def passages(self) -> Partition:
        """The corpus by passages. Where every row is short, they are the rows."""
        corpus = self.corpus
        if np.diff(corpus.starts).max(initial=0) <= 2 * PASSAGE_TERMS:
            return self.rows
        starts = _passage_starts(corpus.starts, corpus.terms < FIRST_WORD, PASSAGE_TERMS)
        return Partition(corpus, np.append(np.flatnonzero(starts), len(starts)))

    @cached_property
    def share_of_long_rows(self) -> float:
        """The share of the texts that have several passages."""
        long_rows = np.count_nonzero(self.corpus.lengths > 2 * PASSAGE_TERMS)
        return long_rows / max(self.corpus.documents, 1)

    @cached_property
    def _first_passages(self) -> Ints:
        return self.passages.starts.searchsorted(self.corpus.starts[:-1])

    def _hits(self, word: QueryWord) -> Hits:
        found = [self.corpus.positions(phrase) for phrase, _ in word.variants]
        strengths = np.repeat([strength for _, strength in word.variants], list(map(len, found)))
        order = np.argsort(positions := np.concatenate(found), kind="stable")
        by_row = by_passage = self.rows.postings(positions[order], strengths[order])
        if self.passages is not self.rows:
            by_passage = self.passages.postings(positions[order], strengths[order])
        rows, matching = self.corpus.documents, float(by_row.strengths.sum())
        information = math.log((rows + 2) / (matching + 1))
        rarity = math.log1p((rows - matching + 0.5) / (matching + 0.5))
        if word.typed in english.STOP_WORDS:
            information, rarity = min(information, _STOP_WORD_NATS), min(rarity, _STOP_WORD_NATS)
        return Hits(by_row, by_passage, information, rarity)

    def _synonyms(self, phrases: Iterable[Phrase]) -> Variants:
        """A synonym of one word matches in any of its forms."""
        found: Variants = {}
        for phrase in phrases:
            forms = self.lexicon.of_word(phrase[0]) if len(phrase) == 1 else {phrase: 1.0}
            found |= {form: SETTLED for form, match in forms.items() if match >= INFLECTION}
        return found

    def _parts(self, term: str) -> Phrase:
        """A word that matches nothing as it stands may be two, run together."""
        if not term.isalpha() or self.corpus.has(term):
            return (term,)
        variants = self.lexicon.of_word(term)
        if any(len(self.corpus.positions(p)) for p, match in variants.items() if match >= SETTLED):
            return (term,)
        return self.lexicon.split(term)

    def _denied(self, word: str) -> dict[str, Variants]:
        """The subject of a denial matches the denial of any of its variants."""
        if is_denial_word(word) or word in english.STOP_WORDS:
            return {}
        variants = self.lexicon.of_word(word).items()
        return {DENIED + word: {tuple(DENIED + w for w in p): match for p, match in variants}}


def _by_pairs(character: str, following: str, found: Mapping[str, Variants]) -> dict[str, Variants]:
    """In a script without spaces, each pair of characters is a word, as is a lone one."""
    if is_unspaced(following):
        alone = {(character,): _LONE_CHARACTER, (following,): _LONE_CHARACTER}
        return {character + following: alone | {(character, following): 1.0}}
    is_in_a_pair = any(word.endswith(character) for word in found)
    return {} if is_in_a_pair else {character: {(character,): 1.0}}


def _phrases(terms: Sequence[str]) -> Iterable[Phrase]:
    for start in range(len(terms)):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(terms)) + 1):
            yield tuple(terms[start:end])


def _strongest(some: Variants, others: Variants) -> Variants:
    return some | {phrase: max(match, some.get(phrase, 0)) for phrase, match in others.items()}


def _summed(weighted: Sequence[tuple[float, Postings]], units: int) -> Floats:
    scores = np.zeros(units)
    for rarity, postings in weighted:
        scores[postings.units] += rarity * postings.weights
    return scores


@kernel
def _passage_starts(row_starts: Ints, is_break: Mask, length: int) -> Mask:
    """Cut at the first punctuation after about `length` terms, and at twice that at latest."""
    starts = np.zeros(len(is_break), np.bool_)
    for row in range(len(row_starts) - 1):
        first, end = row_starts[row], row_starts[row + 1]
        starts[first] = True
        for position in range(first + 1, end - length // 2):
            so_far = position - first
            if so_far >= 2 * length or (so_far >= 3 * length // 4 and is_break[position - 1]):
                starts[position], first = True, position
    return starts
