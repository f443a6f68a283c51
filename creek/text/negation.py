"""Negation scope, by cue words before and after a subject, as in NegEx (Chapman et al. 2001).

A denial says that something is not so: "no corrosion", "excavation ruled out". A lack of function
is a symptom, and stays as it is: "no flow", "not working".
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from creek.text import english
from creek.text.tokens import COLON, is_word, split_terms, term_spans

DENIED = "¬"
"""Starts a denied term, so that it matches only the same denial."""

_LONGEST_SUBJECT = 3
"""In words, as in "third party damage"."""

_NUMBER_SIGN = "no"
_CONJUNCTIONS = ("or", "nor")
_COPULAS = ("is", "was", "were", "are", "been", "has", "have", "be", "can")
_AFTER_COLON = ("no", "none", "nil", "negative")
_CUES = (
    english.NEGATIONS
    | english.INABILITIES
    | {cue[0] for cue in english.DISMISSALS + english.NOT_FINDINGS}
)
_WORDS_OF_CUES = {word for cue in english.DISMISSALS + english.NOT_FINDINGS for word in cue}


def analyse(text: str) -> list[str]:
    """Return the terms of a text, with `DENIED` before each one that it denies.

    The words of the denial itself are marked too.

    >>> analyse("no flow, no sign of rust")
    ['no', 'flow', '.', '¬no', '¬sign', '¬of', '¬rust']
    >>> analyse("seal leak. Cavitation was ruled out")
    ['seal', 'leak', '.', '¬cavitation', '¬was', '¬ruled', '¬out']
    """
    terms = split_terms(text)
    if _CUES.isdisjoint(terms):
        return terms
    denied = {place for scope in denials(terms) for place in scope if is_word(terms[place])}
    return [DENIED + term if place in denied else term for place, term in enumerate(terms)]


def denials(terms: Sequence[str]) -> Iterator[range]:
    """Yield the places of each denial in these terms: its cue and its subject together."""
    for place, term in enumerate(terms):
        if term in _CUES and (scope := _after_subject(terms, place) or _before(terms, place)):
            yield scope


def is_denial_word(word: str) -> bool:
    """Tell whether a word of a denial only serves to deny, and is not its subject."""
    return word in _CUES or word in english.FILLERS or word in _WORDS_OF_CUES


def affirmed(text: str) -> str:
    """Return a text without its denials. An encoder would take them for what they deny.

    >>> affirmed("Gas leak with no ignition")
    'Gas leak with'
    """
    scopes = list(denials(split_terms(text)))
    if not scopes:
        return text
    spans, kept, start = term_spans(text), [], 0
    for scope in scopes:
        kept.append(text[start : spans[scope[0]][0]])
        start = max(start, spans[scope[-1]][1])
    return " ".join("".join([*kept, text[start:]]).split()).strip(" ,;")


def _before(terms: Sequence[str], cue: int) -> range | None:
    """Return the scope of a cue that comes before its subject, as in "no fire or explosion"."""
    if terms[cue] not in english.NEGATIONS and terms[cue] not in english.INABILITIES:
        return None
    first = _skip_fillers(terms, cue + 1)
    subject = _content_words(terms[first : first + _LONGEST_SUBJECT + 1])
    if not subject or (terms[cue] == _NUMBER_SIGN and subject[0][0].isdigit()):
        return None
    if _is_symptom(terms, cue, subject):
        return None
    end = first + _subject_length(subject)
    while end < len(terms) and terms[end] in _CONJUNCTIONS:
        first = _skip_fillers(terms, end + 1)
        if not (subject := _content_words(terms[first : first + _LONGEST_SUBJECT + 1])):
            break
        end = first + _subject_length(subject)
    return range(cue, end)


def _is_symptom(terms: Sequence[str], cue: int, subject: Sequence[str]) -> bool:
    if _is_fault(subject[0]):
        return False
    after_auxiliary = cue > 0 and terms[cue - 1] in english.AUXILIARIES
    if terms[cue] in english.INABILITIES or after_auxiliary:
        return True
    if subject[0] in english.FUNCTIONS:
        return not any(map(_is_fault, subject[1:2]))  # "No oil leak" is a denial.
    # What is "not turning" or "not connected" is amiss, and what is "not the pump" is dismissed.
    is_adverb = terms[cue] not in ("no", "without", "nil", "neither", "nor")
    return is_adverb and terms[cue + 1] == subject[0] and subject[0].endswith(("ing", "ed", "en"))


def _subject_length(words: Sequence[str]) -> int:
    """A subject ends with its faults. Shorthand has no commas, so of a long run one word counts."""
    faults = [place for place, word in enumerate(words[:_LONGEST_SUBJECT]) if _is_fault(word)]
    if faults:
        has_head = words[faults[0] + 1 : faults[0] + 2] in (["damage"], ["failure"], ["marks"])
        return faults[0] + 1 + has_head
    return len(words) if len(words) <= _LONGEST_SUBJECT else 1


def _after_subject(terms: Sequence[str], cue: int) -> range | None:
    """Return the scope of a cue that comes after its subject, as in "corrosion not found"."""
    ends_clause = cue + 1 == len(terms) or not is_word(terms[cue + 1])
    if cue > 0 and terms[cue - 1] == COLON and terms[cue] in _AFTER_COLON and ends_clause:
        last, length, needs_fault = cue - 1, 1, False
    elif length := _cue_length(terms, cue, english.DISMISSALS):
        last, needs_fault = cue, False
    elif length := _cue_length(terms, cue, english.NOT_FINDINGS):
        last, needs_fault = cue, True
    else:
        return None
    while last > 0 and terms[last - 1] in _COPULAS:
        last -= 1
    backwards = _content_words(terms[max(last - _LONGEST_SUBJECT - 1, 0) : last][::-1])
    if not backwards:
        # "Ruled out corrosion" has its subject after it.
        after = _content_words(terms[cue + length : cue + length + _LONGEST_SUBJECT + 1])
        return range(cue, cue + length + _subject_length(after)) if after else None
    if needs_fault and not _is_fault(backwards[0]):
        return None
    # An earlier fault in the run is what the text affirms: "leak excavation ruled out".
    earlier = [place for place, word in enumerate(backwards) if place > 1 and _is_fault(word)]
    if len(backwards) > 1 and backwards[0] != "damage" and _is_fault(backwards[1]):
        earlier = [1]
    words = min([*earlier, len(backwards) if len(backwards) <= _LONGEST_SUBJECT else 1])
    return range(last - words, cue + length)


def _cue_length(terms: Sequence[str], place: int, cues: Sequence[tuple[str, ...]]) -> int:
    return next((len(cue) for cue in cues if tuple(terms[place : place + len(cue)]) == cue), 0)


def _skip_fillers(terms: Sequence[str], place: int) -> int:
    while place < len(terms) and terms[place] in english.FILLERS:
        place += 1
    return place


def _content_words(terms: Sequence[str]) -> list[str]:
    """Return the terms up to the first stop word, negation or punctuation."""
    words = []
    for term in terms:
        if not is_word(term) or term in english.STOP_WORDS or term in _CUES:
            break
        words.append(term)
    return words


def _is_fault(word: str) -> bool:
    return word.startswith(english.FAULT_STEMS)
