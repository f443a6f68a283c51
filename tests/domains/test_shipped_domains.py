import pandas as pd
import pytest

import creek
from creek.store.text import load_yaml
from scripts.simulate_drilling import FOLDER
from tests.data import shared

PARTS_OF_CASE_16 = [
    "high-pump-pressure",
    "tight-spot",
    "complete-initial-loss",
    "decreasing-loss-when-pump-off",
    "low-pump-rate",
]


@pytest.fixture(scope="module")
def car():
    return creek.open("car")


@pytest.fixture(scope="module")
def drilling():
    return creek.open("drilling")


def test_wet_fuel_explains_an_engine_that_does_not_fire(car):
    assert car.explain("water-in-gas-tank", "engine-does-not-fire").strength >= 0.9 * 0.8


def test_a_cause_that_no_case_records_finds_the_cases_with_its_effects(car):
    best = car.ask(["condensation-in-gas-tank"]).matches[0]
    assert best.diagnosis == "water-in-gas-tank"
    assert any("water-in-gas-tank" in part.reason for part in best.parts)


def test_five_of_its_findings_put_case_16_first(drilling):
    first, second = drilling.ask(PARTS_OF_CASE_16, k=2).matches
    assert (first.id, first.diagnosis) == ("case-16", "induced-fracture-lc")
    assert first.score > second.score


@pytest.mark.parametrize("name", ["high-mud-density", "high-mud-density-1.41-1.7kg/l"])
def test_an_interval_answers_to_its_short_and_its_long_name(drilling, name):
    assert drilling.ask([*PARTS_OF_CASE_16, name]).matches[0].score == pytest.approx(
        drilling.ask([*PARTS_OF_CASE_16, "mud-density=1.55"]).matches[0].score
    )


@pytest.mark.parametrize(
    ("findings", "failure"),
    [
        (["pit-gain", "tripping-out", "improper-hole-fill-up"], "swabbed-kick"),
        (
            ["string-immobile", "permeable-sandstone", "normal-pump-pressure"],
            "differential-sticking",
        ),
        (["bit-drop", "complete-initial-loss"], "cavernous-formation-lc"),
        (["low-pump-pressure", "weak-mwd-signal"], "drillstring-washout"),
    ],
)
def test_textbook_signs_give_the_textbook_failure(drilling, findings, failure):
    assert next(iter(drilling.ask(findings).diagnoses)) == failure


def test_pipeline_maps_every_spelling_in_the_public_records():
    attributes = load_yaml(FOLDER.parent / "pipeline" / "attributes.yaml")
    records = pd.read_excel(
        shared("phmsa-gas-transmission/incidents.xlsx"),
        sheet_name=1,
        engine="calamine",
        usecols=list(attributes),
        keep_default_na=False,
    )
    unmapped = {
        (name, spelling)
        for name, attribute in attributes.items()
        if "values" in attribute
        for spelling in set(records[name]) - {"", *attribute["values"]}
    }
    assert not unmapped
