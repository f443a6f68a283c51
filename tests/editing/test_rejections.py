"""A rejected proposal stays rejected, whatever its concepts are called later."""

import pytest

import creek
from creek.semnet.model import Relation
from creek.semnet.proposals import Proposal

RECORDS = [
    {"seal": seal, "load": load, "fault": "wear" if (seal, load) == ("dry", "high") else "leak"}
    for seal in ("dry", "wet")
    for load in ("high", "low")
] * 8


@pytest.mark.parametrize("mined", ["proposals", "association_proposals"])
@pytest.mark.parametrize(("old", "new"), [("seal=dry", "parched"), ("load", "duty")])
@pytest.mark.parametrize("rejected", [True, False])
def test_a_rule_is_not_offered_again_after_a_rename(mined, old, new, rejected):
    kb = creek.build(RECORDS, diagnosis="fault")
    offered = kb.proposals.offer("first", getattr(kb.mining, mined)())
    assert any(proposal.add_concepts for proposal in offered)
    if rejected:
        kb.proposals.reject(run="first")
    kb.edit.rename(old, new)
    assert kb.proposals.offer("second", getattr(kb.mining, mined)()) == ()


def class_of(kb, name, members, source):
    concept = kb.snapshot.net.new_concept(name)
    links = [
        Relation(subject=member, type="subclass-of", object=concept.id, strength=0.9, source=source)
        for member in members
    ]
    return [Proposal(summary="", evidence="", add_concepts=[concept], set_relations=links)]


@pytest.mark.parametrize(("source", "is_new"), [("network", False), ("expert", True)])
def test_a_learned_class_is_known_by_its_members_and_a_person_s_by_its_name(source, is_new):
    kb, seals = creek.build(RECORDS, diagnosis="fault"), ["seal=dry", "seal=wet"]
    kb.proposals.offer("first", class_of(kb, "dry or wet", seals, source))
    kb.proposals.reject(run="first")
    assert (
        bool(kb.proposals.offer("again", class_of(kb, "parched or wet", seals, source))) == is_new
    )
    assert kb.proposals.offer("other", class_of(kb, "dry or wet", seals[:1], source))
