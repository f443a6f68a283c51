"""Tokenisation: a text as a sequence of terms, in any script and any Unicode form."""

from __future__ import annotations

import unicodedata
from functools import lru_cache

import regex

BREAK = "."
"""The term for any punctuation that ends a clause."""

COLON = ":"
"""Ends a clause too, but may join a subject to its denial, as in "leaks: none"."""

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_LETTER = rf"[[\p{{L}}\p{{M}}]--{_UNSPACED}]"
_TOKEN = regex.compile(
    rf"""
      \p{{L}}(?:[/\\&.]\p{{Latin}})+(?![\p{{L}}\p{{N}}])       # L/H, R&R, r.h.s
    | {_LETTER}{{1,2}}\p{{N}}[{_LETTER}\p{{N}}]*               # a code, such as F101
    | {_LETTER}+(?:['\N{{RIGHT SINGLE QUOTATION MARK}}`]\p{{Latin}}{{1,2}}\b)?
    | \p{{N}}+(?:[.,]\p{{N}}+)*
    | (?=\p{{L}}){_UNSPACED}\p{{M}}*                           # one character of such a script
    | [.,;:!?()\n\N{{IDEOGRAPHIC FULL STOP}}\N{{FULLWIDTH COMMA}}]+ | (?<=\s)-+(?=\s)
    """,
    regex.VERBOSE | regex.VERSION1,
)
_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}])\p{M}+")
_JOINERS = regex.compile(r"(?<=\p{L})[^\p{L}\p{M}\p{N}]")
_IS_UNSPACED = regex.compile(_UNSPACED)

_REMEMBERED_TOKENS = 100_000
"""About the vocabulary of a million work orders."""


def split_terms(text: str) -> list[str]:
    """Return the terms of a text, in lower case and without accents.

    >>> split_terms("L/H hyd cyl won't extend, POS4 étanchéité")
    ['lh', 'hyd', 'cyl', 'wont', 'extend', '.', 'pos', '4', 'etancheite']
    """
    return list(map(_term, _TOKEN.findall(text)))


def term_spans(text: str) -> list[tuple[int, int]]:
    """Return where each of `split_terms` starts and ends in the text."""
    return [token.span() for token in _TOKEN.finditer(text)]


def split_words(text: str) -> list[str]:
    """Return the terms of a text without its punctuation."""
    return list(filter(is_word, split_terms(text)))


def is_word(term: str) -> bool:
    """Tell a word from punctuation."""
    return term not in (BREAK, COLON)


def is_unspaced(term: str) -> bool:
    """Tell whether a term is a character of a script that puts no spaces between words."""
    return bool(_IS_UNSPACED.match(term))


@lru_cache(_REMEMBERED_TOKENS)
def _term(token: str) -> str:
    if not token[0].isalnum():
        return COLON if token == COLON else BREAK
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", token).casefold())
    return unicodedata.normalize("NFC", _JOINERS.sub("", plain))
