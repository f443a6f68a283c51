"""The parts, symptoms and repair in a work order."""

import pytest

from creek.text.corpus import Corpus
from creek.text.gist import Gists

GISTS = Gists(Corpus.of([]))
read = GISTS.of_text


@pytest.mark.parametrize(
    "wording",
    [
        "REMOVED & REPLACED #4 INTAKE GASKET",
        "R&R gaskets.",
        "R & R L/H intake gasket IAW manual",
        "installed new gasket, ops & leak ck good",
        "gasket replaced",
        "cleaned area, changed out gasket",
    ],
)
def test_one_repair_has_many_wordings(wording):
    assert read(wording).is_same_repair(read("REPLACED GASKET"))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("replaced intake gasket", "replaced rocker cover gasket"),
        ("replaced gasket", "resealed gasket"),
        ("replace bucket", "replace bucket tooth"),
        ("procedure 1", "procedure 2"),
    ],
)
def test_other_repairs_stay_apart(one, other):
    assert not read(one).is_same_repair(read(other))


def test_actions_in_another_language_go_by_their_words():
    assert read("Dichtung getauscht").is_same_repair(read("Dichtung vorne getauscht"))
    assert not read("Dichtung getauscht").is_same_repair(read("Lager getauscht"))


@pytest.mark.parametrize(
    ("wording", "is_check_out"),
    [
        ("OPS & LEAK CK GOOD", True),
        ("NO LEAK NOTED ON RUN UP.", True),
        ("Inspected seal, found serviceable", True),
        ("TIGHTENED SCREWS. LEAK CK GOOD", False),
        ("SAFETIED BOLT, OPS CK GOOD", False),
        ("re-seal check valve", False),
    ],
)
def test_a_check_out_is_told_from_a_repair(wording, is_check_out):
    assert read(wording).is_check_out == is_check_out


def test_a_short_form_is_the_word_whose_company_it_keeps():
    stored = ["boom cylinder", "bucket cylinder", "bucket cyl", "power cable", "earth cable"]
    gists = Gists(Corpus.of([*stored, "cab door"]))
    short, full = map(
        gists.of_text, ["L/H bucket cyl leaking", "repair leak, left bucket cylinder"]
    )
    assert (short.parts, short.symptoms) == (full.parts, full.symptoms)
    assert gists.of_text("cab").parts != gists.of_text("cable").parts
