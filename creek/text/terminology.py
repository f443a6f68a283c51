"""Terminology extraction: a corpus' short forms, and the parts and symptoms that recur in it.

The lexicon's rules say which spellings might be one word, and the words around them say whether
they are (Harris's distributional hypothesis). Terms are runs of content words, as in RAKE.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from rapidfuzz.distance import Prefix

from creek.text import english
from creek.text.corpus import Corpus
from creek.text.tokens import BREAK, is_word
from creek.text.variants import CONTRACTION, SLIP, TRUNCATION, Lexicon, Phrase, stem_of

WordClass = Literal["content", "fault", "repair", "filler", "other"]

FEWEST_CASES = 5
"""A term recurs if this many cases have it."""

_FEWEST_FAULTY = 3

_LONGEST_TERM = 3
"""In words."""

_SHORTEST_WORD = 3
"""A shorter word may stand for too many others."""

_SAME_COMPANY = 0.3
"""The least cosine between the neighbours of two spellings of one word."""

_FEWEST_DROPPED = 3
"""A word cut by fewer letters is more often another word, as "line" is to "liner"."""

_REPAIRS = "adjust change changeout fit fix install overhaul refit renew repair replace"
_REPAIR_STEMS = frozenset(map(stem_of, _REPAIRS.split()))
"""The stems of verbs whose object is a part."""

_POSITIONS = frozenset(
    ["both", "front", "hand", "left", "lh", "lhs", "new", "rear", "rh", "rhs", "right", "side"]
)
"""Words between a verb and its part, or in a part's name, that say only which one is meant."""

_PARTICLES = frozenset(["a", "an", "down", "off", "out", "over", "the", "through", "up"])

_HEDGES = frozenset(["estimated", "minor", "possible", "potential", "small", "suspected"])

_ADVERBS = ("ely", "lly", "tly", "sly", "wly", "dly")
"""Endings that "assembly" and "supply" do not have."""

_PARTICIPLES = ("ed", "en", "ing", "wn", "rn")

_NO_FAULTS = frozenset(["block", "blocks", "blowdown", "blower", "blowers", "burner", "excavator"])
"""These start as words for faults do, but name equipment."""

_ENDING = 2
"""Words that differ only in so many last letters are forms of one word, and neither is a slip."""


class Spelling(NamedTuple):
    """Another way to write `word`, with its uses, and a neighbour that the two have in common."""

    word: str
    written: str
    uses: int
    beside: str


@dataclass
class Term:
    """A phrase under all its spellings, with the rows that have it."""

    spellings: Counter[Phrase] = field(default_factory=Counter)
    rows: set[int] = field(default_factory=set)
    repaired: set[int] = field(default_factory=set)
    """The rows in which it is the whole object of a verb of repair."""
    reported: set[int] = field(default_factory=set)
    """The rows in which it is a whole run of words, which starts or ends with a fault."""
    faulty: set[int] = field(default_factory=set)
    """The rows in which it stands in one run with a word for a fault."""

    @property
    def is_part(self) -> bool:
        """Whether it is often repaired, and sometimes faulty, as the "cost" of repair is not."""
        return len(self.repaired) >= FEWEST_CASES and len(self.faulty) >= _FEWEST_FAULTY

    @property
    def is_symptom(self) -> bool:
        """Whether it is often what a case reports."""
        return len(self.reported) >= FEWEST_CASES


@dataclass(frozen=True, eq=False)
class Terminology:
    """The vocabulary of a corpus. Each part is worked out when it is first needed."""

    corpus: Corpus

    @cached_property
    def spellings(self) -> dict[str, Spelling]:
        """The short forms and slips, by how they are written."""
        lexicon = Lexicon(self.corpus)
        found = {}
        for written in filter(self._may_vary, self.corpus.spellings):
            words = [word for word in _readings(lexicon, written) if self._may_vary(word)]
            best = max(words, key=lambda word: self._likeness(written, word), default=None)
            if best and self._likeness(written, best) >= _SAME_COMPANY:
                shared = self._company[written].keys() & self._company[best].keys()
                beside = max(sorted(shared), key=self._company[written].__getitem__)
                found[written] = Spelling(best, written, self.corpus.frequency(written), beside)
        # "Hyd" may lead to the slip "hydralic", which leads on to the word.
        onward = {s.written: s.word for s in found.values()}
        found = {w: s._replace(word=onward.get(s.word, s.word)) for w, s in found.items()}
        return {written: s for written, s in found.items() if s.word not in onward}

    @cached_property
    def terms(self) -> list[Term]:
        """The phrases that recur, the commonest first."""
        terms = defaultdict[Phrase, Term](Term)
        for row in range(len(self.corpus)):
            for run, is_object in self._runs(row):
                stems = tuple(stem_of(self.written_out(word)) for word in run)
                is_faulty = "fault" in map(self._classes.__getitem__, run)
                for length in range(1, min(len(run), _LONGEST_TERM) + 1):
                    for at in range(len(run) - length + 1):
                        term = terms[stems[at : at + length]]
                        term.spellings[run[at : at + length]] += 1
                        term.rows.add(row)
                        if is_faulty:
                            term.faulty.add(row)
                if self._is_symptom(run):
                    terms[stems].reported.add(row)
                elif is_object and not is_faulty:
                    terms[stems].repaired.add(row)
        recurring = (term for term in terms.values() if len(term.rows) >= FEWEST_CASES)
        return sorted(recurring, key=lambda term: (-len(term.rows), self.name(term)))

    def written_out(self, word: str) -> str:
        """Return the word that a short form or a slip stands for; any other word as it is."""
        return self.spellings[word].word if word in self.spellings else word

    def name(self, term: Term) -> str:
        """Return a term's commonest spelling, written out."""
        commonest = min(term.spellings, key=lambda phrase: (-term.spellings[phrase], phrase))
        return " ".join(map(self.written_out, commonest))

    def _is_symptom(self, run: Phrase) -> bool:
        """Tell "oil leak" and "blown hose" from "leak" alone, and from "leak location"."""
        starts = self._classes[run[0]] == "fault" and run[0].endswith(_PARTICIPLES)
        return len(run) > 1 and (starts or self._classes[run[-1]] == "fault")

    def _runs(self, row: int) -> Iterator[tuple[Phrase, bool]]:
        """Yield a row's runs of content and fault words, and whether a verb of repair leads in."""
        words = (self.corpus.spellings[term] for term in self.corpus.terms_of(row).tolist())
        after_repair, before = False, BREAK
        for kind, group in groupby(words, lambda w: self._classes[w].replace("fault", "content")):
            run = tuple(group)
            if kind == "content":
                yield run, after_repair and not run[-1].endswith("ed")
            is_verb = kind == "repair" and _is_verb(run[-1], before)
            after_repair, before = is_verb or (after_repair and kind == "filler"), run[-1]

    @cached_property
    def _classes(self) -> dict[str, WordClass]:
        return {word: _class_of(self.written_out(word)) for word in self.corpus.spellings}

    def _may_vary(self, word: str) -> bool:
        is_plain = word.isalpha() and word not in english.STOP_WORDS | english.NEGATIONS
        return is_plain and len(word) >= _SHORTEST_WORD and word in self._company

    def _likeness(self, word: str, other: str) -> float:
        """Return the cosine between two words' neighbours."""
        ours, theirs = self._company[word], self._company[other]
        return sum(ours[beside] * theirs[beside] for beside in ours.keys() & theirs.keys())

    @cached_property
    def _company(self) -> dict[str, dict[str, float]]:
        """Each word's neighbours as a unit vector. A neighbour of many words weighs little."""
        words: Sequence[str] = [self.corpus.spellings[term] for term in self.corpus.terms.tolist()]
        beside = defaultdict[str, Counter[str]](Counter)
        for (left, right), times in Counter(pairwise(words)).items():
            for word, other in ((left, right), (right, left)):
                if is_word(other) and other.isalpha() and other not in english.STOP_WORDS:
                    beside[word][other] += times
        company = {}
        for word, counts in beside.items():
            weights = {
                other: math.sqrt(times) * math.log(1 + len(beside) / len(beside.get(other) or "."))
                for other, times in counts.items()
            }
            norm = math.hypot(*weights.values())
            company[word] = {other: weight / norm for other, weight in weights.items()}
        return company


def _readings(lexicon: Lexicon, written: str) -> Iterator[str]:
    """Yield the words that a spelling may be a slip for, or be short for."""
    uses = lexicon.corpus.frequency
    for phrase, match in lexicon.of_word(written).items():
        if len(phrase) > 1 or uses(word := phrase[0]) < FEWEST_CASES:
            continue
        if match == SLIP:
            root = min(len(word), len(written)) - _ENDING
            fits = uses(word) > uses(written) and Prefix.similarity(word, written) < root
        else:
            is_shorter = len(word) - len(written) >= _FEWEST_DROPPED
            fits = match in (TRUNCATION, CONTRACTION) and is_shorter
        if fits and not _is_compound(lexicon, written, word):
            yield word


def _is_compound(lexicon: Lexicon, start: str, word: str) -> bool:
    """Tell whether a word is `start` and another word: "pipe" is not short for "pipeline"."""
    rest = word[len(start) :] if word.startswith(start) else ""
    return len(rest) >= _SHORTEST_WORD and lexicon.corpus.frequency(rest) >= FEWEST_CASES


def _is_verb(word: str, before: str) -> bool:
    """Tell "to repair the valve" and "replaced the valve" from "the repair cost"."""
    if word.endswith(("ed", "ing")):
        return True
    return not word.endswith(("s", "ment", "tion")) and (
        before in ("to", "and") or not is_word(before)
    )


def _class_of(word: str) -> WordClass:
    if word in _POSITIONS or word in _PARTICLES:
        return "filler"
    is_function_word = word in english.STOP_WORDS or word in english.NEGATIONS
    is_qualifier = word in _HEDGES or word.endswith(_ADVERBS)
    if is_function_word or is_qualifier or not word.isalpha() or len(word) < _SHORTEST_WORD:
        return "other"
    if stem_of(word) in _REPAIR_STEMS:
        return "repair"
    return "fault" if word.startswith(english.FAULT_STEMS) and word not in _NO_FAULTS else "content"
