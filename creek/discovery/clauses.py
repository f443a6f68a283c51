"""Clauses about the net's own relations, and the links that they say it lacks."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from creek.core.errors import CreekError, LimitError
from creek.core.results import Result
from creek.discovery.proposing import strength_of
from creek.mining.ilp import Theory, foil
from creek.mining.ilp.coverage import closure
from creek.mining.ilp.facts import CLASSES, Facts, plain_facts
from creek.mining.ilp.problem import MAX_CLOSED_WORLD
from creek.mining.options import LinkOptions
from creek.semnet.frames import inherited
from creek.semnet.net import Net
from creek.semnet.proposals import Proposal


@dataclass(frozen=True)
class Conclusions(Result):
    """Clauses about the net, and the links that they propose.

    The net has no variables, so it takes what clauses conclude, and not the clauses.
    """

    theory: Theory
    proposals: tuple[Proposal, ...]


def conclusions(net: Net, options: LinkOptions) -> Conclusions:
    """Define a relation by the others with FOIL, and propose the links that follow and are new.

    A net is never complete, so only a concept that has such a link gives negative examples.
    """
    type_, facts = net.direction(options.relation)[0], dict(plain_facts(net))
    if type_.name not in facts:
        raise CreekError(
            f'the net has no "{type_.name}" link to learn from. Name another relation.'
        )
    if type_.family == "taxonomic":
        del facts[CLASSES]  # It would give the answer away.
    subjects = [concept for concept in net.concepts if net.related(concept, type_.name)]
    if (size := len(subjects) * len(net.concepts)) > MAX_CLOSED_WORLD:
        raise LimitError(
            f"{type_.name} has {size:,} pairs to try, and the limit is {MAX_CLOSED_WORLD:,}. "
            "Call mining.foil with the net, and a sample of negatives."
        )
    negatives = [
        (net.name(subject), net.name(other))
        for subject in subjects
        for other in net.concepts.keys() - inherited(net, subject, type_.name).keys()
    ]
    theory = foil(
        facts, target=type_.name, negatives=negatives, **options.keywords("relation", "most")
    )
    return Conclusions(theory, tuple(islice(_proposals(net, type_.name, theory), options.most)))


def _proposals(net: Net, type_: str, theory: Theory) -> Iterator[Proposal]:
    seen, facts = set(), Facts().add(plain_facts(net))
    for clause in theory:
        tried = clause.right + clause.wrong
        evidence = f"{clause.text} ({clause.right:,} of {tried:,} known links)"
        strength = strength_of(clause.right, tried)
        mined = {"source": "rule", "evidence": evidence, "miner": "links"}
        for pair in sorted(atom.args for atom in closure(facts, [clause.clause]).atoms(type_)):
            subject, object_ = (net.find(str(name)).id for name in pair)
            link = net.relation(subject, type_, object_, strength)
            known = link.key in seen or object_ in inherited(net, subject, type_)
            seen.add(link.key)
            if not known and subject != object_:
                yield Proposal(
                    summary=f"{pair[0]} {type_} {pair[1]}",
                    evidence=evidence,
                    set_relations=(link.model_copy(update=mined),),
                )
