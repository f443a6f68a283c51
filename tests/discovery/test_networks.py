import itertools

import numpy as np
import pandas as pd
import pytest

import creek


@pytest.fixture(scope="module")
def valves():
    """Simulated: two seals fail alike, and a third differently."""
    random = np.random.default_rng(0)
    seal = random.choice(["=nitrile", "rubber", "steel"], 600)
    worn = random.random(600) < np.where(seal == "steel", 0.1, 0.9)
    columns = {"seal": seal, "fault": np.where(worn, "wear", "crack")}
    columns["size"] = np.where(worn, 10, 20) + random.random(600)
    return creek.build(pd.DataFrame(columns), diagnosis="fault", findings=["seal", "size"])


@pytest.fixture(scope="module")
def car():
    return creek.open("car")


def test_an_explanation_is_the_same_from_either_end(car):
    things = ["water-in-gas-tank", "engine-does-not-fire", "battery-low", "dim-lights"]
    for first, second in itertools.combinations(things, 2):
        there, back = car.explain(first, second), car.explain(second, first)
        assert there.strength == back.strength
        assert all(path.steps[0].subject == second for path in back.paths)
    assert car.explain(*things[:2]).strength > 0.5


def test_a_concept_is_like_itself_and_unlike_its_rival(car):
    assert car.explain("battery-voltage=11", "low-battery-voltage").strength == 1
    assert car.explain("dim-lights", "bright-lights").strength == 0


def test_the_network_explains_with_its_own_numbers(valves):
    found = valves.explain("seal=steel", "crack").dependence
    assert found.given == pytest.approx(
        valves.networks.domain.posteriors({"seal": "steel"})["fault"]["crack"]
    )
    assert (found.trails[0].variables[0], found.trails[0].variables[-1]) == ("seal", "fault")
    assert valves.explain("rubber", "steel").comparison.differ
    assert valves.explain("size=10.5", "seal").dependence.bits > 0


def test_similarities_export_as_text_that_is_no_formula(valves, tmp_path):
    found = valves.networks.similarity("seal")
    assert found.to_frame().loc["rubber", "=nitrile"] > 0.7 > found.matrix[1][2]
    found.write(tmp_path / "seal.csv")
    assert (tmp_path / "seal.csv").read_text().startswith("seal,'=nitrile,rubber,steel")


def test_learning_keeps_to_the_limits(valves):
    network = valves.networks.learn(required=[("size", "seal")], forbidden=[("seal", "fault")])
    assert ("size", "seal") in network.edges
    assert ("seal", "fault") not in network.edges


def test_suggestions_cite_cases_and_leave_the_net_alone(valves):
    before, proposals = valves.revision, valves.networks.suggestions()
    assert any(proposal.add_concepts for proposal in proposals)
    assert "seal=steel indicates fault=crack" in " ".join(p.summary for p in proposals)
    assert all(p.cases and {*p.cases} <= valves.snapshot.cases.rows.keys() for p in proposals)
    assert valves.revision == before


def test_the_whole_drilling_net_compiles_and_answers():
    found = creek.open("drilling").networks.query(["bit-drop"], from_net=True)
    [states] = [s for s in found.posteriors.values() if "cavernous-formation-lc" in s]
    assert max(states, key=states.get) == "cavernous-formation-lc"


def test_impossible_findings_are_named(car):
    with pytest.raises(creek.CreekError, match='finds "dim-lights" and "bright-lights" impossible'):
        car.networks.query(["cloudy-fuel", "dim-lights", "bright-lights"])


def test_a_value_that_starts_with_not_is_no_negation():
    records = [{"motor": state} for state in ("running", "not running", "idle")] * 10
    networks = creek.build(records, findings=["motor"]).networks
    assert networks.query(["not running"]) == networks.query(["motor=not running"])
    assert networks.query(["not idle"]) != networks.query(["idle"])


def test_findings_are_written_as_for_ask():
    records = [{"seal": "worn" if i % 4 else "new", "depth": i} for i in range(200)]
    query = creek.build(records, findings=["seal", "depth"]).networks.query
    assert query(["seal!=worn"]) == query(["not seal=worn"]) == query(["seal=new"])
    doubted = query(["seal=new@0.9"])
    prior = doubted.priors["seal"]["new"]
    odds = 9 * prior / (1 - prior)
    assert doubted.posteriors["seal"]["new"] == pytest.approx(odds / (1 + odds))
    shallowest, *_, deepest = query(["depth>150"]).posteriors["depth"].values()
    assert shallowest == 0 < deepest
