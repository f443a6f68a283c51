"""The gist of a work order: its parts, its symptoms and its repair, whatever the wording."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from typing import Literal, NamedTuple

from creek.core.lazy import remembering
from creek.text import english, work_words
from creek.text.corpus import Corpus
from creek.text.negation import DENIED, analyse
from creek.text.tokens import is_word
from creek.text.variants import SAME_ROOT, Lexicon, stem_of

_ACTION_OF_STEM = {
    stem_of(verb): action for action, verbs in work_words.ACTIONS.items() for verb in verbs.split()
}
_VERBS = frozenset(" ".join(work_words.ACTIONS.values()).split())
_PRECEDENCE = list(work_words.ACTIONS)
_NOUN_ENDINGS = ("er", "or", "s")
"""An adjuster is no adjustment, and seals are things."""

_SAME_COMPANY = 0.35
"""A word stands for a commoner variant only if the cosine of their neighbours reaches this.

So "cyl" is "cylinder", and "cab" is not "cable".
"""
_LABEL_SHARE = 0.9
"""A word that a number follows this often is part of a label, as in "WO 1234"."""
_FEWEST_FOR_A_LABEL = 10

_SHARED_PARTS = 0.5
"""Two repairs with no known verb are one if this share of their words is common to both."""

_REMEMBERED_WORDS = 100_000


class Gist(NamedTuple):
    """What a text says, in words that are the same for all their forms and short forms."""

    parts: frozenset[str]
    """The things that it names, with their positions but without their numbers."""
    symptoms: frozenset[str]
    action: str
    """The main repair, as a key of `ACTIONS`; empty if it names none."""
    target: tuple[str, ...]
    """What that was done to, with the head noun last: intake, gasket."""
    is_check_out: bool
    """Whether it tells only of looking, as "ops check good" does."""

    @property
    def names_a_trouble(self) -> bool:
        """Whether it names any part or symptom."""
        return bool(self.parts or self.symptoms)

    def is_same_repair(self, other: Gist) -> bool:
        """Tell whether two texts have one action on one kind of part. One may say more."""
        if self.action != other.action:
            return False
        if not self.action:
            shared = len(self.parts & other.parts)
            return shared > 1 and shared >= _SHARED_PARTS * len(self.parts | other.parts)
        if not (self.target and other.target):
            return bool(self.target or other.target or self.symptoms & other.symptoms)
        (*ours, head), (*theirs, their_head) = self.target, other.target
        agree = not ours or not theirs or ours[-1] in theirs or theirs[-1] in ours
        return (head == their_head and agree) or set(self.target) == set(other.target)

    def tells_of(self, trouble: Gist) -> bool:
        """Tell whether it names a trouble's parts and its symptom.

        Where either has no symptom, it must name no other part: a cylinder's hose is not the
        cylinder.
        """
        if not trouble.parts <= self.parts:
            return False
        if self.symptoms and trouble.symptoms:
            return not self.symptoms.isdisjoint(trouble.symptoms)
        return bool(trouble.parts) and self.parts - trouble.parts <= work_words.POSITIONS


class _Word(NamedTuple):
    kind: Literal["action", "check", "preposition", "position", "symptom", "part", "other"]
    key: str = ""


class Gists:
    """Reads texts in the vocabulary of one corpus.

    >>> gists = Gists(Corpus.of([]))
    >>> gist = gists.of_text("REMOVED & REPLACED #4 INTAKE GASKETS. LEAK CK GOOD")
    >>> gist.action, gist.target, gists.of_text("OPS & LEAK CK GOOD").is_check_out
    ('replace', ('intak', 'gasket'), True)
    """

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._lexicon = Lexicon(corpus)
        self._word = remembering(self._read_word, _REMEMBERED_WORDS)
        self._company = remembering(self._count_company, _REMEMBERED_WORDS)
        self._by_key: dict[int, Gist] = {}
        self.of_text = remembering(self._of_text, _REMEMBERED_WORDS)

    def of_row(self, row: int) -> Gist:
        """Return the gist of a text in the corpus."""
        if (key := self.corpus.keys.item(row)) not in self._by_key:
            terms = map(self.corpus.spellings.__getitem__, self.corpus.terms_of(row).tolist())
            self._by_key[key] = self._of_terms(list(terms))
        return self._by_key[key]

    def _of_text(self, text: str) -> Gist:
        return self._of_terms(analyse(text))

    def _of_terms(self, terms: Sequence[str]) -> Gist:
        runs = [list(_compounded(run)) for worded, run in groupby(terms, is_word) if worded]
        clauses = [list(map(self._word, run)) for run in runs]
        words = [word for clause in clauses for word in clause]
        actions = (word.key for word in words if word.kind == "action")
        action = min(actions, key=_PRECEDENCE.index, default="")
        # "Safetied bolt" tells of work, though no list has its verb.
        openers = (run[0] for run in runs if self._word(run[0]).kind == "part")
        tells_of_work = action or any(opener.endswith("ed") for opener in openers)
        return Gist(
            parts=frozenset(word.key for word in words if word.kind in ("part", "position")),
            symptoms=frozenset(word.key for word in words if word.kind == "symptom"),
            action=action,
            target=_target(clauses, _Word("action", action)),
            is_check_out=not tells_of_work and any(word.kind == "check" for word in words),
        )

    def _read_word(self, term: str) -> _Word:
        """Return what a term is. Another spelling is read as the usual one."""
        term = work_words.SAME_AS.get(term, term)
        if word := _listed(term):
            return word
        if self._is_label(term):
            return _Word("other")
        usual = self._usual_spelling(term)
        if work_words.SAME_AS.get(usual, usual) == term:
            return _Word("part", stem_of(term))
        return self._word(usual)

    def _is_label(self, term: str) -> bool:
        following = self.corpus.terms[self.corpus.positions([term]) + 1].tolist()
        numbers = sum(self.corpus.spellings[after][0].isdigit() for after in following)
        return len(following) >= _FEWEST_FOR_A_LABEL and numbers >= _LABEL_SHARE * len(following)

    def _usual_spelling(self, term: str) -> str:
        """Return the commonest variant of a word that is used as it is; perhaps the word itself."""
        variants = [
            phrase[0]
            for phrase, match in self._lexicon.of_word(term).items()
            if len(phrase) == 1 and match != SAME_ROOT  # A crankcase is no crankshaft.
            if self.corpus.frequency(phrase[0]) > self.corpus.frequency(term)
            if stem_of(phrase[0]) == stem_of(term) or self._keep_company(term, phrase[0])
        ]
        # A verb's forms differ in meaning: "fittings" must not become "fit".
        nouns = (variant for variant in variants if not _is_form_of_verb(term, variant))
        return max(nouns, key=self.corpus.frequency, default=term)

    def _keep_company(self, one: str, other: str) -> bool:
        first, second = self._company(one), self._company(other)
        shared = sum(times * second[word] for word, times in first.items())
        norms = math.hypot(*first.values()) * math.hypot(*second.values())
        return shared > _SAME_COMPANY * norms

    def _count_company(self, term: str) -> Counter[str]:
        """Count the parts that stand next to a word."""
        places = self.corpus.positions([term])
        beside = Counter(self.corpus.terms[[*(places - 1), *(places + 1)]].tolist())
        company = Counter[str]()
        for neighbour, times in beside.items():
            if not _listed(word := self.corpus.spellings[neighbour]):
                company[stem_of(word)] += times
        return company


def _compounded(terms: Iterable[str]) -> Iterator[str]:
    """Yield the terms, with pairs such as "re seal" and "top up" as one word."""
    held = ""
    for term in terms:
        if held == "re":
            held += term
        elif (held, term) in work_words.COMPOUNDS:
            held = work_words.COMPOUNDS[held, term]
        else:
            yield from filter(None, [held])
            held = term
    yield held


def _listed(term: str) -> _Word | None:
    """Return what a term is, if the lists of English know it or it is no word."""
    if term.startswith(DENIED) or term in work_words.CHECKS:
        return _Word("check")
    if term in work_words.PREPOSITIONS:
        return _Word("preposition")
    if (position := work_words.SAME_AS.get(term, term)) in work_words.POSITIONS:
        return _Word("position", position)
    if not term.isalpha() or term in english.STOP_WORDS or term in work_words.VAGUE:
        return _Word("other")
    is_noun = term in work_words.NOUNS_TOO or (term not in _VERBS and term.endswith(_NOUN_ENDINGS))
    if stem_of(term) in _ACTION_OF_STEM and not is_noun:
        return _Word("action", _ACTION_OF_STEM[stem_of(term)])
    if term in english.NEGATIONS or term in english.INABILITIES:
        return _Word("symptom", "not")
    if term.startswith(english.FAULT_STEMS) and term not in work_words.LIKE_FAULTS:
        return _Word("symptom", next(filter(term.startswith, english.FAULT_STEMS)))
    return _Word("symptom", term) if term in work_words.SYMPTOMS else None


def _is_form_of_verb(term: str, variant: str) -> bool:
    return stem_of(term) == stem_of(variant) and _listed(variant) is not None


def _target(clauses: Sequence[Sequence[_Word]], verb: _Word) -> tuple[str, ...]:
    """Return the parts named just after a verb; or else all that are named before it."""
    before: list[_Word] = []
    for clause in clauses:
        if verb in clause:
            at = clause.index(verb)
            after = takewhile(lambda word: word.kind not in ("preposition", "check"), clause[at:])
            return _parts([*after]) or _parts(clause[at:]) or _parts([*before, *clause[:at]])
        before += clause
    return ()


def _parts(words: Sequence[_Word]) -> tuple[str, ...]:
    return tuple(word.key for word in words if word.kind == "part")
