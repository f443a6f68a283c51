"""Diagnoses that look like typing errors. Once stored, such a word would lead answers."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from creek.cases.model.casebase import Case
from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.core.results import Result
from creek.core.wording import some

_WORD = re.compile(r"[^\W_]+")

_SHORTEST_WORD = 4
"""Shorter words that differ in a letter are codes, as ELP and ELU are, or grades, as A and B."""

_LONG_WORD = 6
"""Among shorter words, another first letter makes another word: wear, tear, gear."""

_VERY_LONG_WORD = 9
"""A word of this length is still recognised after two typing errors."""

_CACHED_NAMES = 4096
"""Each new name is compared with every known one, so this many are kept split into words."""


@dataclass(frozen=True)
class Misspelling(Result):
    """A new diagnosis, the one that it may be a typing error for, and the cases that have it."""

    written: str
    meant: str
    cases: tuple[str, ...]

    def __str__(self) -> str:
        return f'"{self.written}" may be a slip for "{self.meant}" (case {some(self.cases)})'


class MisspeltDiagnosisError(CreekError):
    """A case was refused, because its diagnosis is new and is spelt almost as a known one."""

    def __init__(self, misspelling: Misspelling) -> None:
        self.misspelling = misspelling
        super().__init__(
            f'the diagnosis "{misspelling.written}" is not known. Did you mean '
            f'"{misspelling.meant}"? Nothing was stored.',
            Phrase("Correct it, or {pass} {}.", Option("new_diagnosis", True)),
        )


def misspelt_diagnoses(snapshot: Snapshot, cases: Sequence[Case]) -> tuple[Misspelling, ...]:
    """Return the new diagnoses of these cases that are spelt almost as another.

    The other is a known diagnosis, or one that more of these cases have. A name that the expert's
    net knows is no typing error, nor is a new combination of known causes.
    """
    if (attribute := snapshot.schema.diagnosis) is None:
        return ()
    ids_by_diagnosis = defaultdict(list)
    for case in cases:
        diagnosis = case.cells.get(attribute.id)
        is_new = isinstance(diagnosis, str) and diagnosis not in attribute.values
        if is_new and snapshot.causes.split(str(diagnosis)) == (diagnosis,):
            ids_by_diagnosis[str(diagnosis)].append(case.id)
    if not ids_by_diagnosis:
        return ()
    column = snapshot.column(attribute)
    frequency = Counter(dict.fromkeys(attribute.values, 0))
    frequency.update(dict(zip(column.values, column.frequencies.tolist(), strict=True)))
    known = [diagnosis for diagnosis, _ in frequency.most_common()]
    found = []
    for written, ids in ids_by_diagnosis.items():
        commoner = [other for other, others in ids_by_diagnosis.items() if len(others) > len(ids)]
        if not snapshot.net.get(written) and (meant := intended(written, known + commoner)):
            found.append(Misspelling(written, meant, tuple(ids)))
    return tuple(found)


def intended(written: str, known: Iterable[str]) -> str | None:
    """Return the first known name that `written` is a likely typing error for.

    >>> intended("corosion", ["erosion", "corrosion"]), intended("over load", ["overload"])
    ('corrosion', 'overload')
    >>> intended("F102", ["F101"]), intended("internal leak", ["external leak"])
    (None, None)
    """
    words = _words(written)
    for name in known:
        theirs = _words(name)
        if len(words) == len(theirs):
            if words != theirs and all(map(_is_same_word, words, theirs)):
                return name
        elif (joined := "".join(words)) == "".join(theirs) and joined.isalpha():
            return name
    return None


@lru_cache(_CACHED_NAMES)
def _words(name: str) -> list[str]:
    return _WORD.findall(names.fold(name))


def _is_same_word(first: str, second: str) -> bool:
    """Return whether two words are equal but for typing errors. Codes must be equal outright."""
    if first == second:
        return True
    length = max(len(first), len(second))
    if length < _SHORTEST_WORD or not (first + second).isalpha():
        return False
    if first[0] != second[0]:
        return length >= _LONG_WORD and _within_edits(first, second, 1)
    return _within_edits(first, second, 2 if length >= _VERY_LONG_WORD else 1)


def _within_edits(first: str, second: str, edits: int) -> bool:
    """Return whether the optimal string alignment distance is at most `edits`.

    An edit drops, adds or replaces a letter, or swaps two neighbours (Damerau 1964).
    """
    if first == second:
        return True
    if edits < max(abs(len(first) - len(second)), 1):
        return False
    while first and second and first[0] == second[0]:
        first, second = first[1:], second[1:]
    rests = [(first[1:], second), (first, second[1:]), (first[1:], second[1:])]
    if first[:2] == second[:2][::-1]:
        rests.append((first[2:], second[2:]))
    return any(_within_edits(one, other, edits - 1) for one, other in rests)
