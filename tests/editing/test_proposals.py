import pytest

from creek import CreekError
from creek.semnet.proposals import Proposal


def linking(kb, first, second, strength=0.6, relation="causes"):
    snapshot = kb.snapshot
    relation = snapshot.net.relation(*(snapshot.concept(first), relation, snapshot.concept(second)))
    learned = relation.model_copy(update={"strength": strength, "source": "network"})
    return Proposal(summary="as first said", evidence="9 of 10", set_relations=(learned,))


def statuses(kb):
    return [review.status for review in kb.proposals.list(status=None)]


def test_offers_are_numbered_and_runs_named_apart_and_the_net_is_left_alone(kb):
    net = kb.snapshot.net
    first = kb.proposals.offer("bn", [linking(kb, "trip", "alarm"), linking(kb, "oil", "drip")])
    second = kb.proposals.offer("bn", [linking(kb, "hot", "trip")])
    assert [(p.number, p.run) for p in first + second] == [(1, "bn"), (2, "bn"), (3, "bn-2")]
    assert [review.number for review in kb.proposals.list(run="bn")] == [1, 2]
    assert (kb.snapshot.net, kb.revision) == (net, 2)


def test_what_is_pending_rejected_or_true_already_does_not_come_back(kb):
    kb.proposals.offer("bn", [linking(kb, "trip", "alarm"), linking(kb, "oil", "drip")])
    kb.proposals.reject(2)
    revision = kb.revision
    again = [("trip", "alarm", 0.2), ("oil", "drip", 0.3), ("bubbles", "rattle", 0.82)]
    assert kb.proposals.offer("bn", [linking(kb, *link) for link in again]) == ()
    assert kb.revision == revision
    kb.proposals.offer("bn", [linking(kb, "bubbles", "rattle", 0.3)] * 2)
    assert [r.summary for r in kb.proposals.list(run="bn-2")] == [
        "bubbles causes signs=rattle (0.3, now 0.8)"
    ]


def test_accepting_a_run_is_one_change_that_undo_reverses(kb, exported):
    before = exported(kb)
    kb.proposals.offer("bn", [linking(kb, "trip", "alarm"), linking(kb, "oil", "drip")])
    assert "2 relations added" in kb.proposals.preview(run="bn").effects
    kb.proposals.accept(run="bn")
    assert kb.snapshot.net.relations["trip", "causes", "alarm"].source == "network"
    assert statuses(kb) == ["accepted"] * 2
    kb.undo()
    assert (statuses(kb), exported(kb)) == (["pending"] * 2, before)


def test_undo_passes_over_offers_and_rejections(kb):
    kb.edit.add("tar")
    kb.proposals.offer("bn", [linking(kb, "trip", "alarm")])
    kb.proposals.reject(1)
    assert "tar" in kb.undo().summary
    assert kb.proposals.offer("bn", [linking(kb, "trip", "alarm")]) == ()
    kb.proposals.reopen(1)
    assert statuses(kb) == ["pending"]


def test_a_rejection_outlasts_merges_and_their_undoing(kb):
    kb.proposals.offer("bn", [linking(kb, "trip", "alarm")])
    kb.edit.merge("trip", "spare")
    kb.proposals.reject(1)
    assert kb.proposals.offer("bn", [linking(kb, "spare", "alarm")]) == ()
    kb.undo()
    assert kb.proposals.offer("bn", [linking(kb, "trip", "alarm")]) == ()
    assert statuses(kb) == ["rejected"]


def test_redo_does_not_accept_what_was_rejected_since(kb):
    kb.proposals.offer("bn", [linking(kb, "trip", "alarm")])
    kb.proposals.accept(1)
    kb.undo()
    kb.proposals.reject(1)
    with pytest.raises(CreekError, match="has since been rejected"):
        kb.redo()


def test_a_proposal_follows_renames_and_merges(kb):
    kb.proposals.offer("bn", [linking(kb, "trip", "alarm", relation="worsens")])
    kb.edit.rename("alarm", "siren")
    kb.edit.merge("trip", "spare")
    kb.edit.rename("worsens", "feeds")
    assert kb.proposals[1].summary == "spare feeds siren (0.6)"
    assert kb.proposals.accept(1).summary == "accepted proposal 1: spare feeds siren (0.6)"
    assert kb.snapshot.net.related("spare", "feeds") == {"alarm": 0.6}


def test_a_proposal_whose_concept_is_gone_says_so_and_stops_its_run(kb):
    kb.proposals.offer("bn", [linking(kb, "trip", "alarm"), linking(kb, "spare", "alarm")])
    kb.edit.remove("spare")
    assert kb.proposals[2].obstacle == 'the concept "spare" is gone.'
    with pytest.raises(CreekError, match='proposal 2 cannot be accepted: the concept "spare"'):
        kb.proposals.accept(run="bn")
    assert statuses(kb) == ["pending"] * 2


def test_proposals_add_classes_unlink_and_merge(kb):
    snapshot = kb.snapshot
    net, oil, water = snapshot.net, snapshot.concept("oil"), snapshot.concept("water")
    class_ = net.new_concept("thin")

    def joining(member):
        relations = (net.relation(member, "subclass-of", class_.id),)
        return {"add_concepts": (class_,), "set_relations": relations}

    unlinking = {"remove_relations": ((water, "subclass-of", "aqueous"),)}
    does = [{"merge": (oil, water)}, joining(oil), joining("spare"), unlinking]
    kb.proposals.offer("classes", [Proposal(summary="", evidence="", **one) for one in does])
    assert kb.proposals[2].steps == ("add thin", "fluid=oil subclass-of thin (0.9)")
    kb.proposals.accept(run="classes")
    assert {*kb.snapshot.net.descendants("thin")} == {water, "spare"}
    assert [*kb.snapshot.net.ancestors(water)] == ["thin"]
    assert "oil" not in {case.get("fluid") for case in kb.cases.values()}


def test_a_proposal_cannot_close_a_taxonomy(kb):
    kb.proposals.offer("bn", [linking(kb, "liquid", "water", relation="subclass-of")])
    with pytest.raises(CreekError, match="cycle"):
        kb.proposals.accept(1)


@pytest.mark.parametrize(
    ("numbers", "run", "message"),
    [([], None, "give the numbers"), ([9], None, "no proposal 9"), ([], "nb", "Choose from: bn")],
)
def test_a_decision_names_proposals_that_are_there(kb, numbers, run, message):
    kb.proposals.offer("bn", [linking(kb, "trip", "alarm")])
    with pytest.raises(CreekError, match=message):
        kb.proposals.reject(*numbers, run=run)
