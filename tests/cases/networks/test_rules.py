from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import creek
from creek.cases.query.parsing import parse_query
from creek.cases.retrieve.retriever import Retriever
from creek.experiments.experiment import Experiment
from creek.experiments.training import Training

CONJUNCTION = "if load=high and seal=dry then fault=wear"


def records():
    """Simulated. AIR means a trip; else a dry seal under high load means wear. Oil shows seal."""
    random = np.random.default_rng(0)
    values = {"mode": ["AIR", "VIB", "OHE"], "seal": ["dry", "wet"], "load": ["high", "low"]}
    frame = pd.DataFrame({name: random.choice(some, 150) for name, some in values.items()})
    worn = (frame.seal == "dry") & (frame.load == "high")
    frame.loc[worn, "mode"] = "VIB"
    others = random.choice(["leak", "rust"], 150)
    frame["fault"] = np.select([frame["mode"] == "AIR", worn], ["trip", "wear"], others)
    return frame.assign(oil=np.where(frame.seal == "dry", "dark", "clear")).assign(
        id=[f"c{i}" for i in range(150)]
    )


@pytest.fixture(scope="module")
def accepted(tmp_path_factory):
    path = tmp_path_factory.mktemp("rules") / "pumps.creek"
    findings = ["mode", "seal", "load", "oil"]
    with creek.build(records(), diagnosis="fault", id="id", findings=findings, path=path) as kb:
        kb.proposals.offer("rules", kb.mining.proposals(attributes=findings[:3], most=2))
        kb.proposals.accept(run="rules")
    return path


@pytest.fixture
def kb(accepted):
    return creek.init(source=accepted)


def scoring(kb, findings, **settings):
    snapshot = replace(kb.snapshot, settings=kb.snapshot.settings.model_copy(update=settings))
    return Retriever(snapshot).score(parse_query(snapshot, findings, None, None))


def fired(kb, findings, **settings):
    return [one.rule for one in scoring(kb, findings, **settings).fired]


def test_accepted_rules_are_relations_with_their_counts(kb):
    net, trips = kb.snapshot.net, (records()["mode"] == "AIR").sum()
    relation = net.relations[net.find("mode=AIR").id, "indicates", net.find("fault=trip").id]
    assert (relation.source, relation.evidence) == ("rule", f"{trips} of {trips} cases")
    conjunction = net.find("load=high and seal=dry").id
    assert [*map(net.name, net.related(conjunction, "requires"))] == ["load=high", "seal=dry"]
    assert kb.check().faults == ()
    assert not kb.proposals.offer(
        "again", kb.mining.proposals(attributes=["mode", "seal", "load"], most=2)
    )


def test_a_conjunction_fires_only_when_all_its_parts_hold(kb):
    assert fired(kb, {"seal": "dry", "load": "high"}) == [CONJUNCTION]
    assert fired(kb, {"seal": "dry"}) == fired(kb, ["seal=dry", "load!=high"]) == []
    assert fired(kb, {"seal": "dry", "load": "high"}, without=("rules",)) == []


def test_a_rule_weighs_its_diagnosis_once_and_shows_its_counts(kb):
    with_rules, without = (scoring(kb, {"mode": "AIR"}, without=w) for w in [(), ("rules",)])
    heard, unheard = with_rules.search.pool.evidence, without.search.pool.evidence
    assert [name for name in heard if (heard[name] != unheard.get(name, 0)).any()] == ["rules"]
    trip = kb.retriever.diagnoses.labels.index("trip")
    assert with_rules.probabilities[trip] > without.probabilities[trip]
    assert kb.snapshot.learned.expert_arcs == ()
    answer, worn = kb.ask({"seal": "dry", "load": "high"}), (records().fault == "wear").sum()
    said = f"{CONJUNCTION} ({worn} of {worn} cases)"
    assert any(said in part.reason for part in answer.matches[0].parts)
    assert [*map(str, answer.rules)] == [said]


def test_a_rule_infers_a_finding_on_which_another_fires(kb):
    kb.proposals.offer("seals", kb.mining.proposals("seal", attributes=["oil"], most=2))
    kb.proposals.accept(run="seals")
    assert fired(kb, {"oil": "dark", "load": "high"}) == ["if oil=dark then seal=dry", CONJUNCTION]
    assert fired(kb, {"oil": "dark", "load": "high", "seal": "wet"}) == []
    (seal,) = (p for p in kb.ask({"oil": "dark"}).matches[0].parts if p.attribute == "seal")
    assert "if oil=dark then seal=dry" in seal.reason


def test_a_case_that_contradicts_a_rule_flags_and_weakens_it(kb):
    assert kb.mining.check().flagged == 0
    before = scoring(kb, {"mode": "AIR"}).fired[0].strength
    receipt = kb.retain({"id": "odd", "mode": "AIR", "fault": "leak"})
    assert "if mode=AIR then fault=trip fails in odd" in str(receipt)
    first, second = kb.mining.check().verdicts
    assert (first.exceptions, "contradicted" in first.flag, second.flag) == (("odd",), True, "")
    assert scoring(kb, {"mode": "AIR"}).fired[0].strength < before


def test_a_rule_that_loses_a_condition_does_not_fire_on_the_rest(kb):
    kb.edit.unlink("load=high and seal=dry", "requires", "load=high")
    assert fired(kb, {"seal": "dry"}) == []
    assert "lost a condition" in kb.mining.check().verdicts[0].flag


def test_an_experts_relation_is_never_proposed_over(kb):
    kb.edit.link("mode=AIR", "indicates", "fault=trip", 0.4)
    assert all("AIR then" not in proposal.summary for proposal in kb.mining.proposals())


def test_a_fold_mines_its_own_rules(kb):
    net = Training(kb.snapshot, Experiment(), np.arange(75), np.arange(150)).searched.net
    counts = {r.evidence for r in net.relations.values() if r.type == "indicates"}
    faults = records().fault[:75].value_counts()
    assert counts == {f"{faults[name]} of {faults[name]} cases" for name in ("trip", "wear")}


def test_a_cases_reduct_gives_its_indexes_and_its_relevance_factors(kb):
    case = records().query("mode == 'AIR'").id.iloc[0]
    assert kb.mining.indexes()[case] == ("mode=AIR",)
    kb.weigh_by_reducts()
    factors, row = kb.snapshot.cases.relevances, kb.snapshot.row(case)
    assert factors["mode"][row] > factors["seal"][row]
    assert kb.weigh_by_reducts().action == "none"


def test_rules_take_the_new_name_of_a_condition_whether_accepted_or_waiting(kb):
    waiting = creek.build(records(), diagnosis="fault", id="id", findings=["mode", "seal", "load"])
    waiting.proposals.offer("rules", waiting.mining.proposals(most=2))
    for base in kb, waiting:
        base.edit.rename("seal=dry", "parched")
    shown = [review.summary for review in waiting.proposals.list() if review.is_rule]
    waiting.proposals.accept(run="rules")
    for base in kb, waiting:
        conjunctions = [c.name for c in base.snapshot.net.concepts.values() if " and " in c.name]
        for said in shown, conjunctions:
            assert any("parched" in name for name in said)
            assert not any("dry" in name for name in said)
