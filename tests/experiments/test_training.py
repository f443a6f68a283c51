"""Nothing is learned from a test case."""

from dataclasses import replace

import numpy as np
import pytest

from creek.bn_bridge.suggest import learned_relations
from creek.cases.networks.models import Models
from creek.cases.query.parsing import parse_query
from creek.experiments import Experiment, evaluate
from creek.experiments.training import Training
from tests.experiments import simulated

TRAIN = [f"leak {i}" for i in range(40)]


def training_of(snapshot):
    return Training(snapshot, Experiment(), np.array([snapshot.row(case) for case in TRAIN]))


def with_relations(snapshot, relations):
    return replace(snapshot, net=snapshot.net.changed(relations={r.key: r for r in relations}))


def with_accepted_arcs(snapshot):
    models = Models(snapshot)
    return with_relations(snapshot, learned_relations(models.domain, models.grounding))


def test_poisoning_the_test_cases_changes_no_model_and_no_answer(kb):
    frame = simulated.table()
    poison = {"mark": "new mark", "depth": 1e6, "signs": "new; odd", "story": "pitted novel"}
    frame.loc[40:, [*poison, "cause"]] = [*poison.values(), "sabotage"]
    clean, poisoned = (
        training_of(base.snapshot).retriever(kb.snapshot.settings)
        for base in (kb, simulated.build(frame))
    )
    assert clean.snapshot.learned == poisoned.snapshot.learned
    assert clean.snapshot.net.concepts == poisoned.snapshot.net.concepts

    asked = {"mark": "new mark", "depth": 6, "soil": "wet"}, "pitted novel new mark"
    one, other = (r.score(parse_query(r.snapshot, *asked)) for r in (clean, poisoned))
    assert one.probabilities.tolist() == other.probabilities.tolist()
    assert one.best(40).scores.tolist() == other.best(40).scores.tolist()


@pytest.mark.parametrize("leave_one_out", [False, True])
def test_shuffled_diagnoses_give_chance(leave_one_out):
    frame = simulated.table(150)
    frame["cause"] = np.random.default_rng(1).permutation(frame["cause"])
    options = {"findings": "all", "words": "all", "leave_one_out": leave_one_out}
    found = evaluate(simulated.build(frame), methods=["matching+bm25", "creek"], **options)
    for method in found.methods:
        assert found.figure(method, "first").value == pytest.approx(1 / 3, abs=0.12)
        assert found.figure(method, "accuracy").value == pytest.approx(1 / 3, abs=0.12)


def test_accepted_arcs_are_learned_again_from_the_fold(kb):
    whole = with_accepted_arcs(kb.snapshot)
    accepted, relearned = whole.net.relations, training_of(whole).taught.net.relations
    assert relearned
    assert relearned.keys() <= accepted.keys()
    assert any(relation.strength != accepted[key].strength for key, relation in relearned.items())


@pytest.mark.parametrize("source", ["expert", "network", "rule"])
def test_only_an_experts_relation_stays_in_a_fold_that_does_not_teach_it(kb, source):
    snapshot = kb.snapshot
    false = snapshot.net.relation(snapshot.concept("pit"), "indicates", snapshot.concept("weld"))
    whole = with_relations(snapshot, [false.model_copy(update={"source": source})])
    training = replace(training_of(whole), searched_rows=np.arange(60))
    for net in training.taught.net, training.searched.net:
        assert (false.key in net.relations) == (source == "expert")


def test_an_accepted_class_returns_only_where_the_fold_teaches_it():
    frame = simulated.table(240)
    frame.loc[(frame.mark == "pit") & (frame.index % 2 == 0), "mark"] = "hole"
    kb = simulated.build(frame, findings=["mark", "soil"], text=[])
    [proposal] = [p for p in kb.networks.suggestions(most=100) if p.add_concepts]
    kb.proposals.accept(kb.proposals.offer("test", [proposal])[0].number)
    links = {relation.key for relation in proposal.set_relations}
    many, few = (Training(kb.snapshot, Experiment(), np.arange(size)) for size in (220, 20))
    assert many.taught.net.relations.keys() == links
    assert not few.taught.net.relations


def accepting(kb, proposals):
    kb.proposals.offer("test", proposals)
    kb.proposals.accept(run="test")
    return kb.snapshot


def indications(relations):
    return {(r.subject, r.object, r.evidence) for r in relations if r.type == "indicates"}


def test_accepted_associations_are_mined_again_as_associations():
    frame, findings = simulated.table(240), ["mark", "soil", "maker"]
    kb, fold = (simulated.build(rows, findings=findings, text=[]) for rows in (frame, frame[:120]))
    asked = {"most": 3, "max_length": 2, "confidence": 0.8}
    whole = accepting(kb, kb.mining.association_proposals(base=30, **asked))
    taught = Training(whole, Experiment(), np.arange(120)).taught
    own = fold.mining.association_proposals(base=15, **asked)
    expected = indications(r for proposal in own for r in proposal.set_relations)
    assert indications(taught.net.relations.values()) == expected
    rough = fold.mining.proposals(most=3)
    assert expected != indications(r for proposal in rough for r in proposal.set_relations)


def test_accepted_classes_of_cases_are_found_again_in_the_fold_alone():
    frame = simulated.table(240)
    kb, fold = simulated.build(frame), simulated.build(frame[:150])
    whole = accepting(kb, kb.mining.class_proposals()[:2])
    training = Training(whole, Experiment(), np.arange(150), np.arange(240))
    own = [r for proposal in fold.mining.class_proposals()[:2] for r in proposal.set_relations]
    assert own
    for net in training.taught.net, training.searched.net:
        found = [(r.strength, r.evidence) for r in net.relations.values()]
        assert sorted(found) == sorted((r.strength, r.evidence) for r in own)
