import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from creek.text.negation import DENIED, affirmed, analyse, is_denial_word
from creek.text.tokens import split_terms, split_words, term_spans


def denied(text):
    words = (term[1:] for term in analyse(text) if term.startswith(DENIED))
    return " ".join(word for word in words if not is_denial_word(word))


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("leak, no excavation", "excavation"),
        ("leak without ignition", "ignition"),
        ("no visible signs of corrosion", "corrosion"),
        ("no fire or explosion", "fire or explosion"),
        ("no third party damage, pinhole", "third party damage"),
        ("no leak pump very noisy", "leak"),
        ("no oil leak but noisy", "oil leak"),
        ("it doesn't leak", "leak"),
        ("not overheating", "overheating"),
        ("not caused by lightning", "lightning"),
        ("cavitation ruled out", "cavitation"),
        ("ruled out corrosion", "corrosion"),
        ("leak excavation ruled out", "excavation"),
        ("corrosion not found", "corrosion"),
        ("leaks: none", "leaks"),
    ],
)
def test_a_denial_covers_its_subject_and_no_more(text, subject):
    assert denied(text) == subject
    assert not set(subject.split()) & set(split_words(affirmed(text)))


@pytest.mark.parametrize(
    "text",
    [
        "not working",
        "no flow",
        "no power fuse blown",
        "won't start",
        "does not charge",
        "drive not detected",
        "earth not connected",
        "No. 3 bearing hot",
        "no 3 cyl low compression",
    ],
)
def test_a_lack_of_function_is_a_symptom(text):
    assert analyse(text) == split_terms(text)
    assert affirmed(text) == text


@pytest.mark.parametrize("form", ["NFC", "NFD", "NFKC", "NFKD"])
def test_every_unicode_form_gives_the_same_terms(form):
    text = "Étanchéité ÜBERHITZUNG Протечка पंप लीक 漏油 ガス 누유"
    assert split_terms(unicodedata.normalize(form, text)) == split_terms(text)
    assert split_terms(text)[:5] == ["etancheite", "uberhitzung", "протечка", "पंप", "लीक"]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["no", "not", "leak", "or", ":", "ruled out"]) | st.text()))
def test_any_text_has_a_span_for_each_term(pieces):
    text = " ".join(pieces)
    terms = analyse(text)
    assert len(terms) == len(term_spans(text))
    assert all(term and " " not in term for term in terms)
    assert len(affirmed(text)) <= len(text)
