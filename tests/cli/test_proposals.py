import pytest

import creek
from creek.semnet.proposals import Proposal


@pytest.fixture
def offered(pumps):
    with creek.open(pumps) as kb:
        relations = [kb.snapshot.net.relation(c, "causes", "trip") for c in ("alarm", "spare")]
        proposals = [Proposal(summary="", evidence="9 of 10", set_relations=[r]) for r in relations]
        kb.proposals.offer("bn", proposals)
    return pumps


def test_proposals_are_listed_and_shown_with_their_evidence_and_effect(run, offered):
    assert "alarm causes trip" in run("proposals", "list", offered).out
    shown = run("proposals", "show", offered, 1).out
    assert "9 of 10" in shown
    assert "leave-one-out" in shown
    assert run("proposals", "show", offered, 1, "--json").json["preview"]["asked"] == 29


def test_proposals_are_rejected_reopened_and_accepted(run, offered):
    def statuses():
        return [p["status"] for p in run("proposals", "list", offered, "--all", "--json").json]

    run("proposals", "reject", offered, 1, 2)
    assert "is rejected" in run("proposals", "accept", offered, 1).err
    run("proposals", "reopen", offered, 2)
    run("proposals", "accept", offered, "--run", "bn", "--dry-run")
    assert statuses() == ["rejected", "pending"]
    run("proposals", "accept", offered, "--run", "bn")
    assert statuses() == ["rejected", "accepted"]


def test_a_proposal_whose_concept_is_gone_is_shown_without_a_preview(run, offered):
    run("net", "remove", offered, "spare")
    assert 'the concept "spare" is gone' in run("proposals", "show", offered, 2).out


def test_a_mined_conjunction_is_listed_as_a_rule_under_todays_names(run, tmp_path):
    records = [
        {"seal": seal, "load": load, "fault": "wear" if seal + load == "dryhigh" else "leak"}
        for seal in ["dry", "wet"] * 10
        for load in ["high", "low"]
    ]
    kb = creek.build(
        records, diagnosis="fault", findings=["seal", "load"], path=tmp_path / "k.creek"
    )
    kb.proposals.offer("rules", kb.mining.proposals())
    kb.edit.rename("dry", "parched")
    listed = " ".join(run("proposals", "list", tmp_path / "k.creek").out.split())
    assert "if load=high and seal=parched then fault=wear" in listed
