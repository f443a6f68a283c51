"""Findings from words, through `ask` and `retain`. The records are invented."""

import itertools

import pytest

import creek
from creek.cases.answer.confirming import draft

TOWNS = ["Spring", "Broken Arrow", *(f"Town{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")]
TOWNS += ["Odessa", "Midland", "Hobbs"]
PRODUCTS = {"CRUDE OIL": "crude", "REFINED PRODUCT": "diesel"}


def records():
    kinds = itertools.product(PRODUCTS, ["PIPE", "VALVE"], [8, 12, 24, 30], ["YES", "NO", "NO"] * 2)
    for i, (product, item, diameter, ignited) in enumerate(kinds):
        fire = "It ignited" if ignited == "YES" else "No ignition"
        yield {
            "COMMODITY": product,
            "ITEM_INVOLVED": item,
            "PIPE_DIAMETER": diameter,
            "PIPE_WALL_THICKNESS": 0.2 + i % 5 / 20,
            "Inlet pressure (bar)": 20 + i % 37,
            "Outlet pressure (bar)": 22 + i % 31,
            "IGNITE_IND": ignited,
            "vibration": ["high", "low"][i % 5 % 2],
            "town": TOWNS[i % len(TOWNS)],
            "tag": f"P-{101 + i % 7}",
            "cause": "corrosion" if product == "CRUDE OIL" else "wear",
            "story": f"{PRODUCTS[product]} from a {diameter} inch {item.lower()}. {fire}. "
            f"A spring failed {i % 9 + 1} ft from the road, and oil was seen",
        }


def build(**options):
    findings = [name for name in next(records()) if name not in ("cause", "story")]
    return creek.build([*records()], diagnosis="cause", findings=findings, **options)


@pytest.fixture(scope="module")
def told():
    return build(text=["story"])


@pytest.fixture(scope="module")
def untold():
    return build(exclude=["story"])


@pytest.fixture(params=["told", "untold"])
def kb(request):
    return request.getfixturevalue(request.param)


def test_a_sentence_states_a_product_a_diameter_an_item_and_an_absence(kb):
    assert kb.ask(text="crude leak on a 24 inch pipe, no ignition").recognised == {
        "COMMODITY=CRUDE OIL": "crude",
        "PIPE_DIAMETER=24": "24 inch",
        "ITEM_INVOLVED=PIPE": "pipe",
        "IGNITE_IND=NO": "no ignition",
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("it ignited", ["IGNITE_IND=YES"]),
        ("did not ignite", ["IGNITE_IND=NO"]),
        ("ignition: none", ["IGNITE_IND=NO"]),
        ("valves ruled out", ["ITEM_INVOLVED!=VALVE"]),
        ("p101 is noisy", ["tag=P-101"]),
        ("vibration is high", ["vibration=high"]),
        ("wall 1/4", ["PIPE_WALL_THICKNESS=0.25"]),
        ("inlet at 3 MPa, outlet 25 bar", ["Inlet pressure (bar)=30", "Outlet pressure (bar)=25"]),
        ("near broken arrow", ["town=Broken Arrow"]),
        ("town: Spring", ["town=Spring"]),
        ("pressure was 30 bar", []),
        ("inlet over 30 bar", []),
        ("inlet 30 kg", []),
        ("wall 90", []),
        ("high temperature", []),
        ("broken spring", []),
        ("a valve or a pipe", []),
        ("oil 2 ft from the road at 12:30", []),
    ],
)
def test_what_is_plain_is_read_and_what_is_ambiguous_is_not(kb, text, expected):
    assert sorted(kb.ask(text=text).recognised) == expected


def test_the_narratives_show_the_unit_of_a_column_that_states_none(told):
    assert [*told.ask(text="diameter 610 mm").recognised] == ["PIPE_DIAMETER=24"]


def test_the_findings_reach_the_diagnosis_without_any_narrative(untold):
    assert untold.ask(text="crude everywhere").diagnoses["corrosion"] > 0.65


def test_a_mention_of_what_is_usual_never_makes_it_less_likely(untold):
    [finding] = untold.ask(text="not p102")._scoring.recognised
    assert finding.certainty > 6 / 7


@pytest.mark.parametrize("stated", [["COMMODITY=?"], {"COMMODITY": None}, ["REFINED PRODUCT"]])
def test_what_is_stated_or_unknown_is_not_read(told, stated):
    assert [*told.ask(stated, text="crude at the valve").recognised] == ["ITEM_INVOLVED=VALVE"]


def test_one_concept_of_the_net_can_be_dropped():
    drilling, text = creek.open("drilling"), "tight spots, and no kick"
    assert len(drilling.ask(text=text).recognised) == 2
    assert [*drilling.ask(["kick=?"], text=text).recognised.values()] == ["tight spots"]
    assert [*drilling.ask(["tight-spot=?"], text=text).recognised] == ["not kick"]


def test_a_draft_keeps_those_that_were_left(told):
    text = "crude, not the valve, no ignition"
    drafted = draft(told.ask(["COMMODITY=?"], text=text))
    assert (drafted.record, drafted.left_out) == ({"IGNITE_IND": "NO", "story": text}, ())


def test_retain_stores_the_words_and_no_guess():
    base = build(text=["story"])
    receipt = base.retain(["cause=wear", "VALVE"], text="crude at the pipe", id="new")
    assert base.cases["new"] == {
        "id": "new",
        "cause": "wear",
        "ITEM_INVOLVED": "VALVE",
        "story": "crude at the pipe",
    }
    assert any("COMMODITY=CRUDE OIL" in note and "PIPE" not in note for note in receipt.notes)


def test_words_need_one_record_and_are_given_once(told):
    with pytest.raises(creek.CreekError, match="one record"):
        told.retain([{"cause": "wear"}, {"cause": "wear"}], text="worn", dry_run=True)
    with pytest.raises(creek.CreekError, match="twice"):
        told.retain({"story": "torn"}, text="worn", dry_run=True)
