"""Learning accepted proposals again in each fold, since they came from all the cases."""

from __future__ import annotations

import math
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from creek.bn_bridge.suggest import learned_relations
from creek.cases.fitting.learn import learn
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.rules import NetRule, rules_in
from creek.cases.retrieve.retriever import Retriever
from creek.discovery.mining import Mining
from creek.discovery.networks import Networks
from creek.semnet.model import Relation
from creek.semnet.proposals import Proposal

# A fold's rules need only these shares of the weakest accepted rule's confidence and support,
# since the same rule may score lower there by chance.
_CONFIDENCE_ASKED = 0.9
_SUPPORT_ASKED = 0.5


def relearned(fold: Snapshot, whole: Snapshot) -> Snapshot:
    """Add to a fold's expert net its own versions of what was accepted in `whole`."""
    accepted = [p for p in whole.proposals.values() if p.status == "accepted"]
    classes = [p for p in accepted if p.case_classes and whole.net.links(p.add_concepts[0].id)]
    arcs = {key for key, r in whole.net.relations.items() if r.source == "network"}
    if arcs := arcs - {relation.key for p in classes for relation in p.set_relations}:
        found = {r.key: r for r in _from_networks(fold) if r.key in arcs}
        fold = replace(fold, net=fold.net.changed(relations=found))
    if classes:
        concepts = (p for p in Mining(fold).class_proposals() if p.case_classes)
        fold = _accepting(fold, [*concepts][: len(classes)])
    return _with_rules(fold, whole)


def _with_rules(fold: Snapshot, whole: Snapshot) -> Snapshot:
    """Mine as many rules for each attribute as were accepted: associations or rough-set rules."""
    groups = defaultdict(list)
    for rule in rules_in(whole, whole.net):
        if rule.relation.source == "rule" and rule.relation.key not in whole.background.rules:
            decision = whole.schema.bindings[rule.relation.object].attribute.name
            by_association = rule.relation.miner == "associations" and rule.relation.right > 0
            groups[decision, by_association].append(rule)
    for (decision, by_association), rules in sorted(groups.items()):
        if not fold.column(fold.attribute(decision)).codes[fold.cases.teaching].any():
            continue
        if by_association:
            fold = _accepting(fold, _associations_like(rules, decision, fold, whole))
        else:
            fold = _accepting(fold, Mining(fold).proposals(decision, most=len(rules)))
    return fold


def _accepting(fold: Snapshot, proposals: list[Proposal]) -> Snapshot:
    concepts = {concept.id: concept for p in proposals for concept in p.add_concepts}
    relations = {relation.key: relation for p in proposals for relation in p.set_relations}
    return replace(fold, net=fold.net.changed(concepts=concepts, relations=relations))


def _from_networks(fold: Snapshot) -> Iterator[Relation]:
    """Yield every relation that the networks would propose from these cases."""
    # A class that was proposed must be absent, to be proposed again under the same id.
    proposed = (concept.id for p in fold.proposals.values() for concept in p.add_concepts)
    net = fold.net.changed(concepts={c: None for c in proposed if not fold.net.links(c)})
    retriever = Retriever(replace(fold, net=net, learned=learn(fold)))
    network, grounding = retriever.models.domain, retriever.models.grounding
    # Whether an arc is causal was the expert's say, so each is offered in both readings.
    yield from learned_relations(network, grounding)
    yield from learned_relations(network, grounding, network.edges)
    for proposal in Networks(retriever).suggestions(most=sys.maxsize):
        yield from proposal.set_relations
    # The concept of an accepted term is still in the fold's net, but its link is counted anew.
    mining = Mining(replace(fold, learned=retriever.snapshot.learned))
    for proposal in mining.vocabulary(sys.maxsize) if fold.schema.texts else ():
        yield from proposal.set_relations


def _associations_like(
    rules: list[NetRule], decision: str, fold: Snapshot, whole: Snapshot
) -> list[Proposal]:
    """Mine associations as many and as long as `rules`, with thresholds set by the weakest."""
    counts = [(rule.relation.right, rule.relation.matched) for rule in rules]
    share = fold.cases.teaching.sum() / whole.cases.teaching.sum()
    return Mining(fold).association_proposals(
        [decision],
        most=len(rules),
        max_length=max(1, *(len(rule.conditions) for rule in rules)),
        confidence=_CONFIDENCE_ASKED * min(right / matched for right, matched in counts),
        base=math.ceil(_SUPPORT_ASKED * share * min(right for right, _ in counts)),
    )
