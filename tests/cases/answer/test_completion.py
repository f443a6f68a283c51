import dataclasses
import gc
import random
import weakref

import pandas as pd
import pytest

import creek
from creek.cases.answer.completion import complete, spellings


@pytest.fixture(scope="module")
def drilling():
    return creek.open("drilling")


@pytest.mark.parametrize(
    ("typed", "item"),
    [
        ("tight", "has-observable-parameter=tight-spot"),
        ("pres pump HIGH", "pump-pressure=high-pump-pressure"),
        ("torque", "torque="),
        ("not torq", "not torque="),
        ("torque=err", "torque=erratic-torque"),
        ("torq!=err", "torque!=erratic-torque"),
        ("not pit ga", "pit-volume!=pit-gain"),
        ("torque=n/", "torque=n/a"),
        ("tight@70%", "has-observable-parameter=tight-spot@0.7"),
        ("mud-density=12.9 ppg", "mud-density=1.545761"),
        ("12.9 ppg", "mud-density=1.545761"),
        ("depth 3000..4000", "has-depth-of-occurrence=3000..4000"),
        ("dens>1.4", "mud-density=>1.4"),
        ("has-events=pit-loss; reduced ret", "has-events=pit-loss; reduced-return-flow"),
    ],
)
def test_the_first_option_is_what_was_meant(drilling, typed, item):
    first = complete(drilling.snapshot, typed).options[0]
    assert (first.item, first.sure) == (item, True)


@pytest.mark.parametrize("typed", ["tihgt-spot", "has-observable-paramter=tight"])
def test_a_slip_gets_a_suggestion_that_is_not_sure(drilling, typed):
    found = complete(drilling.snapshot, typed)
    assert found.options[0].item == "has-observable-parameter=tight-spot"
    assert not found.is_prose
    assert not any(option.sure for option in found.options)


def test_a_new_value_is_offered_last_and_a_bad_unit_is_explained(drilling):
    last = complete(drilling.snapshot, "torque=hihg-torque").options[-1]
    assert (last.item, last.hint, last.sure) == ("torque=hihg-torque", "never seen", False)
    assert "does not convert" in complete(drilling.snapshot, "mud-density=3 kg").problem


def test_a_sentence_or_a_word_of_the_narratives_is_prose(drilling):
    assert complete(drilling.snapshot, "the pipe is dragging").is_prose
    records = pd.DataFrame({"part": ["seal", "shaft"], "story": ["a sail came off", "it bent"]})
    snapshot = creek.build(records, findings=["part"], text=["story"]).snapshot
    assert complete(snapshot, "sail").is_prose
    assert not complete(snapshot, "sael").is_prose


def test_a_diagnosis_is_a_limit_but_no_finding(drilling):
    assert complete(drilling.snapshot, "key-seating").is_prose
    limit = complete(drilling.snapshot, "key seat", limits=True).options[0]
    cases = (drilling.cases.to_frame()["has-failure"] == "key-seating").sum()
    assert (limit.item, limit.hint) == ("has-failure=key-seating", f"{cases} cases")


def test_whatever_is_typed_each_finding_offered_can_be_asked(drilling):
    pieces = ["=", "!=", ">", "..", "@", ";", "(", " ", "not ", "0.7", "12", "n/a", "ppg", "😀"]
    pieces += ["pit", "mud", "torque", "has-events", "high"]
    generator, offered = random.Random(0), 0
    for _ in range(400):
        typed = "".join(generator.choices(pieces, k=generator.randint(1, 4)))
        limits = generator.random() < 0.3
        for option in complete(drilling.snapshot, typed, limits=limits, most=2).options:
            if option.kind == "finding":
                answer = drilling.ask(**{"where" if limits else "findings": [option.item]}, k=1)
                assert limits or answer.findings == (option.item,)
                offered += 1
    assert offered > 100


def test_a_cell_completes_its_last_step_and_a_whole_value_offers_the_others(drilling):
    snapshot = drilling.snapshot
    repair, outcome = map(snapshot.attribute, ["has-repair-activity", "has-outcome"])
    assert spellings(snapshot, repair, "mine; shale inh") == ["mine; added-shale-inhibitor"]
    assert spellings(snapshot, outcome, "failure") == ["success", "failure"]


def test_completion_keeps_no_snapshot_alive():
    snapshot = dataclasses.replace(creek.open("car").snapshot)
    assert complete(snapshot, "dim").options
    alive = weakref.ref(snapshot)
    del snapshot
    gc.collect()
    assert alive() is None


@pytest.fixture(scope="module")
def pipes():
    """Simulated: Weld is a county of 3 cases, and a word in an item of 60."""
    rows = [
        {
            "county": "WELD" if n < 3 else "HARRIS",
            "item": "WELD/FUSION" if n % 2 else "PIPE",
            "pipe_diameter": 6 + n % 30,
            "FailureMode": "BrittleCrack" if n % 3 else "leak",
        }
        for n in range(120)
    ]
    return creek.build(rows, findings=list(rows[0])).snapshot


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("weld", "item=WELD/FUSION"),
        ("not weld", "item!=WELD/FUSION"),
        ("county=weld", "county=WELD"),
        ("county weld", "county=WELD"),
        ("pipe diameter 24 in", "pipe_diameter=24"),
        ("pipe_diameter=24 in", "pipe_diameter=24"),
        ("diameter > 24 inches", "pipe_diameter=>24"),
        ("failure mode", "FailureMode="),
        ("brittle crack", "FailureMode=BrittleCrack"),
    ],
)
def test_enter_takes_what_was_most_likely_meant(pipes, typed, first):
    found = complete(pipes, typed)
    assert (found.options[0].item, found.options[0].sure, found.is_prose) == (first, True, False)


def test_the_rare_value_that_was_spelt_is_still_offered(pipes):
    assert complete(pipes, "weld").options[1].item == "county=WELD"


def test_a_unit_that_cannot_be_the_columns_is_refused_and_other_words_are_prose(pipes):
    found = complete(pipes, "pipe diameter 600 mm")
    assert 'no unit to convert "mm"' in found.problem
    assert not found.is_prose
    assert not any(option.sure for option in found.options)
    assert complete(pipes, "pipe 24 leaked").is_prose
