from random import Random

import pytest

from scripts import simulate_drilling as simulator


@pytest.fixture(scope="module")
def domain():
    return simulator.read_domain()


def test_the_shipped_cases_are_what_the_script_writes():
    assert (simulator.FOLDER / "cases.yaml").read_text(encoding="utf-8") == simulator.simulate()


def test_causes_combine_by_noisy_or(domain):
    both = {"high-ecd", "surge-pressure"}  # each of strength 0.5
    chance = simulator.chance(domain, "fracture-pressure-exceeded", both)
    assert chance == pytest.approx(1 - 0.25 * (1 - simulator.LEAK))


def test_a_rounded_reading_stays_in_its_interval(domain):
    intervals, rng = domain.findings["mud-density"]["intervals"], Random(0)
    readings = [simulator.number_in("normal-mud-density", intervals, rng) for _ in range(500)]
    assert (min(readings), max(readings)) == (1.2, 1.4)


def test_every_failure_has_a_treatment(domain):
    assert [f for f in domain.failures if not simulator.treatments(domain, {f})] == []
