"""Vocabulary from narratives, and the ranking of proposals. All cases are simulated."""

import pytest

import creek
from creek import CreekError
from creek.semnet.proposals import Proposal

ORDERS = {
    "burst": ["hydraulic hose leaking", "hyd hose leaking", "replace hydraulic hose"],
    "worn": ["replace bucket tooth", "broken bucket tooth", "bucket tooth cracked"],
    "flat": ["battery dead", "charge battery", "pipeline battery flat"],
}


def orders(**more):
    rows = [
        {"order": text, "cause": cause, "shift": "ab"[i % 2], "crew": "xy"[i % 2]}
        for cause, texts in ORDERS.items()
        for text in texts
        for i in range(8)
    ]
    return creek.build(rows, **{"text": "order", "findings": ["shift", "crew"]} | more)


def summaries(kb):
    return [proposal.summary for proposal in kb.mining.vocabulary()]


def test_without_a_diagnosis_it_finds_short_forms_parts_and_symptoms():
    found = summaries(orders())
    assert 'read "hyd" as "hydraulic"' in found
    assert 'add the part "bucket tooth"' in found
    assert 'add the symptom "hydraulic hose leaking"' in found


def test_a_term_is_linked_to_its_diagnosis_once_and_all_can_be_accepted():
    kb = orders(diagnosis="cause")
    filed = kb.proposals.offer("words", kb.mining.vocabulary())
    links = [p.summary for p in filed if p.set_relations]
    assert links == [p.summary for p in filed[:3]]
    assert {link.split()[-1] for link in links} == set(ORDERS)
    kb.proposals.accept(run="words")
    assert kb.snapshot.net.related(kb.snapshot.concept("battery"), "indicates")
    assert not kb.proposals.offer("again", [p for p in kb.mining.vocabulary() if p.set_relations])


def test_a_term_that_the_findings_already_account_for_is_not_linked():
    rows = [
        {"order": text, "cause": cause, "system": f"{cause} system"}
        for cause, texts in ORDERS.items()
        for text in texts * 20
    ]
    kb = creek.build(rows, diagnosis="cause", text="order", findings="system")
    assert not any(proposal.set_relations for proposal in kb.mining.vocabulary())


def test_a_short_form_joins_the_experts_concept_under_its_present_name():
    kb = orders()
    kb.edit.add("hydraulic")
    [filed] = kb.proposals.offer("words", [p for p in kb.mining.vocabulary() if p.add_synonyms])
    kb.edit.rename("hydraulic", "fluid power")
    kb.proposals.accept(filed.number)
    assert kb.snapshot.net.get("hyd").name == "fluid power"
    kb.undo()
    assert kb.snapshot.net.get("hyd") is None


def test_a_link_that_tells_of_the_diagnosis_ranks_above_a_true_but_idle_one():
    kb = orders(diagnosis="cause")
    concept, net = kb.snapshot.concept, kb.snapshot.net
    idle = net.relation(concept("shift=a"), "indicates", concept("crew=x"), 1)
    kb.proposals.offer("idle", [Proposal(summary="idle", evidence="", set_relations=[idle])])
    kb.proposals.offer("words", kb.mining.vocabulary(1))
    assert [review.run for review in kb.proposals.list()] == ["idle", "words"]
    assert [review.run for review in kb.proposals.list(ranked=True)] == ["words", "idle"]


def test_a_base_without_narratives_is_refused():
    with pytest.raises(CreekError, match="no narratives"):
        orders(text=[]).mining.vocabulary()
