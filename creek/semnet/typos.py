"""Pairs of names that differ by a typo, found without comparing every pair."""

from __future__ import annotations

import itertools
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from creek.core import names

_WORD = re.compile(r"[^\W\d_]{3,}")
_GAP = re.compile(r"(?<=[^\W\d_])-(?=[^\W_])|(?<=\d)-(?=[^\W\d_])")

# Longer names and words are not searched for typos, which bounds the work.
_LONGEST_NAME = 200
_LONGEST_WORD = 30


# Short words a letter apart are mostly two words: "seam" and "steam", "micro" and "macro".
_SHORTEST_TO_LOSE_A_LETTER = 6
_SHORTEST_TO_CHANGE_ONE = 9


def slips(spellings: Iterable[str]) -> list[tuple[str, str]]:
    """Return the names that differ only in their gaps, or in one word by a plural or a letter.

    >>> slips(["gas tank", "gastank", "high-pressure", "high-presure", "low-pressure"])
    [('gas tank', 'gastank'), ('high-pressure', 'high-presure')]
    """
    by_letters, by_setting = defaultdict(list), defaultdict(list)
    for spelling in spellings:
        key = names.fold(spelling)
        # Two attributes that are named alike are one fault, not one for each of their values.
        start = key.find("=") + 1
        by_letters[key[:start] + _GAP.sub("", key[start:])].append(spelling)
        if len(key) > _LONGEST_NAME:
            continue
        for match in _WORD.finditer(key, start):
            by_setting[key[: match.start()], key[match.end() :]].append((match[0], spelling))

    groups = list(by_letters.values())
    for words in by_setting.values():
        if len(words) > 1:
            by_variant = defaultdict(list)
            for word, spelling in words:
                for variant in set(_variants(word)):
                    by_variant[variant].append((word, spelling))
            for variant, found in by_variant.items():
                if len(found) > 1:
                    groups += _alike(variant, found)
    return sorted({pair for group in groups for pair in itertools.pairwise(sorted(group))})


def _variants(word: str) -> Iterator[Hashable]:
    """Yield a word's typos. The first letter stays, since people seldom get that wrong."""
    yield word
    if word.endswith("s") and not word.endswith("ss"):
        yield word[:-1]
    if _SHORTEST_TO_LOSE_A_LETTER <= len(word) <= _LONGEST_WORD:
        for at in range(1, len(word)):
            yield word[:at] + word[at + 1 :]
            yield word[:at] + word[at : at + 2][::-1] + word[at + 2 :]
            if len(word) >= _SHORTEST_TO_CHANGE_ONE:
                yield word[:at], word[at + 1 :]


def _alike(variant: Hashable, found: list[tuple[str, str]]) -> list[list[str]]:
    """Return the groups of names that share a variant and are one typo apart.

    Words that lose different letters to become the same are two slips apart, not one.
    """
    if not isinstance(variant, str):
        return [[spelling for _, spelling in found]]
    whole = [spelling for word, spelling in found if word == variant]
    return [[one, other] for one in whole for word, other in found if word != variant]
