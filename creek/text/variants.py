"""Query expansion for shop language: the stored spellings that may stand for a typed word.

Each rule works in both directions, so that "hyd" finds "hydraulic" and "hydraulic" finds "hyd".
"""

from __future__ import annotations

import re
import sys
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, groupby
from operator import itemgetter

import numpy as np
import Stemmer
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA, LCSseq, Prefix

from creek.core.lazy import cached_property, remembering
from creek.text import english
from creek.text.corpus import Corpus

Phrase = tuple[str, ...]
Variants = dict[Phrase, float]
"""Stored phrases, each with how much of a match it is. The typed word itself is 1."""

INFLECTION = 0.92
"""Another form of the word: "leaking" for "leaks"."""

SETTLED = 0.9
"""The same words run together or apart, a listed short form, or a synonym in the net."""

TRUNCATION = 0.85
"""A word cut short: "hyd" for "hydraulic"."""

SLIP = 0.8
"""A word with one letter wrong, or two if it is long."""

SAME_ROOT = 0.75
"""A word that starts alike: "corroded" for "corrosion"."""

INITIALS = 0.75
"""The first letters of a phrase: "pto" for "power take off"."""

CONTRACTION = 0.7
"""A word with letters left out: "brg" for "bearing"."""

_SHORTEST_TRUNCATION = 3
_SHORTEST_ROOT = 5
_SHORTEST_WITH_A_SLIP = 5
_SHORTEST_WITH_TWO_SLIPS = 9
_LONGEST_CONTRACTION = 6
_LONGEST_INITIALS = 3
_SHORTEST_PART = 2
"""Of a word that is run together, as "up" is in "topup"."""

_LONGEST_WORD = 40
"""A longer run of letters is no word, and the search for its parts would grow with its square."""

_RARER = 5
"""A word is the usual spelling, or the usual meaning of a short form, if it is so much commoner."""

_MOST_OF_A_SLIP = 3
"""A spelling that occurs more often is a word of its own, as "stick" is beside "stuck"."""

_MOST_GUESSES = 8
"""A word stands for its commonest guesses only. "Con" would otherwise match half the cases."""

_REMEMBERED_WORDS = 10_000
_LAST_CHARACTER = chr(sys.maxunicode)
_VOWELS = frozenset("aeiou")
_NEGATIONS = sorted(english.INABILITIES | {"no", "not"})
_MEANT_BY: defaultdict[Phrase, list[str]] = defaultdict(list)
for _short, _meanings in english.SHORT_FORMS.items():
    for _meaning in _meanings:
        _MEANT_BY[tuple(_meaning.split())].append(_short)


class Lexicon:
    """A corpus' vocabulary, searched for the variants of words."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.of_word = remembering(self._of_word, _REMEMBERED_WORDS)
        self.of_phrase = remembering(self._of_phrase, _REMEMBERED_WORDS)
        self._initials_of = remembering(self._phrase_with_initials)

    def _of_word(self, word: str) -> Variants:
        """Return the variants of one word."""
        if word in _NEGATIONS:
            return {(other,): SETTLED for other in _NEGATIONS} | {(word,): 1.0}
        if not _is_spelt(word) or word in english.STOP_WORDS or len(word) == 1:
            return {(word,): 1.0}
        if word in english.SHORT_FORMS:
            found = {tuple(meaning.split()): SETTLED for meaning in english.SHORT_FORMS[word]}
        else:
            found = self._initials_of(word) | self._spellings(word) | self._parts_of(word)
        found |= {(short,): SETTLED for short in _MEANT_BY.get((word,), ())}
        return found | {(word,): 1.0}

    def _of_phrase(self, words: Phrase) -> Variants:
        """Return the stored short forms that stand for several typed words."""
        found: Variants = {(short,): SETTLED for short in _MEANT_BY.get(words, ())}
        if not all(map(_is_spelt, words)):
            return found
        joined, initials = "".join(words), "".join(word[0] for word in words)
        longer = self._starting_with(joined[: len(words[0]) + 1])
        found |= {(other,): SETTLED for other in longer if stem_of(other) == stem_of(joined)}
        if len(words) == 2:
            found = self._abridged(*words) | found
        is_taken = initials in english.SHORT_FORMS or initials in english.STOP_WORDS
        is_taken |= initials in _NEGATIONS or words[0] in english.STOP_WORDS
        if not is_taken and self.corpus.has(initials):
            usual = self._initials_of(initials)
            if words in usual or (len(words) == _LONGEST_INITIALS and not usual):
                found[initials,] = INITIALS
        return {
            phrase: match for phrase, match in found.items() if len(self.corpus.positions(phrase))
        }

    def _abridged(self, first: str, second: str) -> Variants:
        """Return what two words are cut to, as "p/brake" and "aircon"; or what "o/heat" is for."""
        if len(first) == 1:
            longer = (word for word in self._starting_with(first) if word[1:].endswith(second))
            return {(word,): TRUNCATION for word in longer if len(second) >= _SHORTEST_TRUNCATION}
        starts = [second[:end] for end in range(_SHORTEST_TRUNCATION, len(second) + 1)]
        forms = [form for start in starts for form in ((first + start,), (first[0], start))]
        return {form: TRUNCATION for form in forms if form[-1] in self.corpus.vocabulary}

    def _spellings(self, word: str) -> Variants:
        """Return the single words that are forms, slips or short forms of this one."""
        candidates, stem = self._starting_with(word[0]), stem_of(word)
        found = dict.fromkeys(self._contractions(word, candidates), CONTRACTION)
        forms = {}
        for other in self._near(word):
            shared = Prefix.similarity(word, other)
            if stem_of(other) == stem:
                forms[other] = INFLECTION
            elif shared == len(word):
                is_whole = len(word) >= _SHORTEST_ROOT and self.corpus.has(word)
                found[other] = CONTRACTION if is_whole else TRUNCATION
            elif shared == len(other):
                if _is_usual(word, self._starting_with(other), other, self.corpus):
                    found[other] = TRUNCATION
            elif shared >= _SHORTEST_ROOT:
                found[other] = SAME_ROOT
        for other in self._slips(word, candidates):
            found[other] = max(found.get(other, 0), SLIP)
        likeliest = sorted(found, key=lambda other: (-self.corpus.frequency(other), other))
        guesses = {other: found[other] for other in likeliest[:_MOST_GUESSES]}
        return {(other,): match for other, match in (guesses | forms).items()}

    def _near(self, word: str) -> list[str]:
        start = word[:_SHORTEST_TRUNCATION]
        return self._starting_with(start) if len(start) == _SHORTEST_TRUNCATION else []

    def _contractions(self, word: str, candidates: Sequence[str]) -> Iterator[str]:
        """One word is a subsequence of the other, and has dropped nearly all its vowels."""
        if _may_be_short(word):
            yield from _expansions(word, candidates)
        for short in self._short_forms.get(word[0], ()):
            is_within = LCSseq.similarity(short, word) == len(short) and _fits(short, word)
            if is_within and _is_usual(word, _expansions(short, candidates), short, self.corpus):
                yield short

    def _slips(self, word: str, candidates: Sequence[str]) -> Iterator[str]:
        """A short word is a slip only by two letters swapped, since "hose" is no "hole"."""
        most = 2 if len(word) >= _SHORTEST_WITH_TWO_SLIPS else 1
        for other, _, _ in process.extract(
            word, candidates, scorer=OSA.distance, score_cutoff=most, limit=None
        ):
            rarer, commoner = sorted(map(self.corpus.frequency, (word, other)))
            is_long = min(len(word), len(other)) >= _SHORTEST_WITH_A_SLIP
            is_swapped = sorted(word) == sorted(other) and len(word) > _SHORTEST_TRUNCATION
            is_rare = rarer <= 1 or (rarer <= _MOST_OF_A_SLIP and commoner >= _RARER * rarer)
            if (is_long or is_swapped) and is_rare:
                yield other

    def _parts_of(self, word: str) -> Variants:
        """Return the ways in which a word is two stored ones: "top up", or "o/heating"."""
        cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
        pairs = [(word[:cut], word[cut:]) for cut in cuts if self.corpus.has(word[:cut])]
        abridged = [(word[0], word[cut:]) for cut in cuts[:-1]]
        found = dict.fromkeys(abridged, TRUNCATION) | dict.fromkeys(pairs, SETTLED)
        return {pair: match for pair, match in found.items() if len(self.corpus.positions(pair))}

    def split(self, word: str) -> Phrase:
        """Return an unknown word as the two known ones that it runs together, if it does."""
        if not _is_spelt(word):
            return (word,)
        cuts = range(_SHORTEST_TRUNCATION, len(word) - _SHORTEST_TRUNCATION + 1)
        pairs = [(word[:cut], word[cut:]) for cut in cuts]
        best = max(pairs, key=lambda pair: min(map(self.corpus.frequency, pair)), default=None)
        if best is None or not all(map(self.corpus.has, best)):
            return (word,)
        return best

    def _phrase_with_initials(self, word: str) -> Variants:
        """Return the stored phrase with these initials, if one is commoner than all the rest."""
        if not 2 <= len(word) <= _LONGEST_INITIALS:
            return {}
        corpus, letters = self.corpus, self._initials
        starts = np.flatnonzero(letters[: len(letters) - len(word)] == ord(word[0]))
        for distance, letter in enumerate(word[1:], 1):
            starts = starts[letters[starts + distance] == ord(letter)]
        runs = corpus.terms[starts[:, None] + np.arange(len(word))].tolist()
        phrases = Counter(tuple(corpus.spellings[term] for term in run) for run in runs)
        return {
            phrase: INITIALS
            for phrase, times in phrases.most_common(1)
            if times > max(phrases.total() / 2, 1) and english.STOP_WORDS.isdisjoint(phrase[:1])
        }

    @cached_property
    def _initials(self) -> NDArray[np.uint32]:
        """The code of the first letter at each position of the corpus."""
        by_term = np.array([ord(term[0]) for term in self.corpus.spellings], np.uint32)
        return by_term[self.corpus.terms]

    def _starting_with(self, start: str) -> list[str]:
        """Return the stored words that start with these letters."""
        words = self._words
        return words[bisect_left(words, start) : bisect_left(words, start + _LAST_CHARACTER)]

    @cached_property
    def _short_forms(self) -> dict[str, list[str]]:
        """The stored words that may be contractions, by their first letter."""
        shorts = filter(_may_be_short, self._words)
        return {letter: list(words) for letter, words in groupby(shorts, itemgetter(0))}

    @cached_property
    def _words(self) -> list[str]:
        """The words that may be variants, in order."""
        held = compress(self.corpus.spellings, self.corpus.frequencies.tolist())
        return sorted(word for word in held if _is_spelt(word) and word not in english.STOP_WORDS)


def _is_spelt(word: str) -> bool:
    """Tell a word, which may have variants, from a code or from junk."""
    return word.isalpha() and len(word) <= _LONGEST_WORD


def _may_be_short(word: str) -> bool:
    """Tell whether a word has so few vowels that it may be a contraction."""
    if not 2 <= len(word) <= _LONGEST_CONTRACTION or word in english.SHORT_FORMS:
        return False
    vowels = sum(letter in _VOWELS for letter in word[1:-1])
    allowed = 1 if len(word) >= _SHORTEST_ROOT and word[-1] not in _VOWELS else 0
    return vowels <= allowed and word[1:] not in _VOWELS


def _expansions(short: str, candidates: Sequence[str]) -> list[str]:
    """Return the words that a contraction may be short for."""
    in_order = re.compile(".*?".join(short))
    return [full for full in filter(in_order.match, candidates) if _fits(short, full)]


def _is_usual(word: str, expansions: Sequence[str], short: str, corpus: Corpus) -> bool:
    """Tell whether a stored short form may mean this word. "Eng" is "engine", and not "engage"."""
    commonest = max(
        (other for other in expansions if other != short), key=corpus.frequency, default=word
    )
    if are_forms_of_one_root(word, commonest) or word.startswith(commonest):
        return True
    return corpus.frequency(commonest) <= _RARER * corpus.frequency(word) + 1


def _fits(short: str, full: str) -> bool:
    """Two letters, or a contraction that ends in a vowel, must end as the full word does."""
    must_keep_its_end = len(short) == 2 or short[-1] in _VOWELS
    return len(short) < len(full) and (short[-1] == full[-1] or not must_keep_its_end)


@lru_cache(_REMEMBERED_WORDS)
def stem_of(word: str) -> str:
    """Return a word's Snowball stem. Threads cannot share a stemmer, and one costs little."""
    return Stemmer.Stemmer("english", 0).stemWord(word)


def are_forms_of_one_root(word: str, other: str) -> bool:
    """Tell whether two words have one stem, or start alike.

    >>> are_forms_of_one_root("corroded", "corrosion"), are_forms_of_one_root("dig", "digital")
    (True, False)
    """
    return stem_of(word) == stem_of(other) or Prefix.similarity(word, other) >= _SHORTEST_ROOT
