"""Reading a proposal against the present net: describing it, testing it and carrying it out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.rules import conjunction_name
from creek.core.errors import CreekError
from creek.core.messages import Operation, Phrase
from creek.core.results import Result
from creek.core.wording import some
from creek.editing import checks
from creek.editing.change import Change
from creek.editing.net import cascade
from creek.editing.net.merging import merged
from creek.semnet.model import Concept, Relation, RelationKey
from creek.semnet.proposals import Proposal, Status
from creek.warehouse.column import spell

SAME_STRENGTH = 0.05
"""A relation is in the net already if its strength there is this close to the one proposed."""

_STEPS_SUMMARISED = 3
"""A summary is one line, so it names only the first steps."""


@dataclass(frozen=True)
class Review(Result):
    """A proposal as an expert reads it."""

    number: int
    run: str
    status: Status
    summary: str
    steps: tuple[str, ...]
    """Each thing that it does. Like `summary`, they use the concepts' present names."""
    offered_as: str
    """Its summary in the words of the run that made it."""
    evidence: str
    cases: tuple[str, ...]
    obstacle: str
    """Why it can no longer be accepted, if something that it needs is gone."""
    worth: float = 0.0
    """An estimate of what it would tell of the cases' diagnoses, in nats, when it was offered."""
    is_rule: bool = False
    """Whether `summary` words a rule of several conditions, whole."""

    def __str__(self) -> str:
        return f"proposal {self.number}: {self.summary}"


@dataclass(frozen=True)
class CitedCase(Result):
    """A case behind a proposal, with its diagnosis and its narrative."""

    id: str
    diagnosis: str
    text: str


def cited_cases(snapshot: Snapshot, ids: Sequence[str]) -> list[CitedCase]:
    """Return the cases that a proposal or a rule cites, leaving out any since removed."""
    schema, rows = snapshot.schema, snapshot.cases.rows

    def said(id_: str, *attributes: Attribute | None) -> str:
        cells = (spell(a.kind, snapshot.column(a)[rows[id_]]) for a in attributes if a)
        return " ".join(filter(None, cells))

    cited = (id_ for id_ in ids if id_ in rows)
    return [CitedCase(id_, said(id_, schema.diagnosis), said(id_, *schema.texts)) for id_ in cited]


def review(snapshot: Snapshot, proposal: Proposal) -> Review:
    """Describe a proposal with the concepts' present names."""
    steps = tuple(_steps(snapshot, _resolved(snapshot, proposal)))
    rule = _as_rule(snapshot, proposal)
    return Review(
        proposal.number,
        proposal.run,
        proposal.status,
        rule or some(steps, _STEPS_SUMMARISED) or "nothing, since its concepts were merged",
        steps,
        proposal.summary,
        proposal.evidence,
        tuple(id_ for id_ in proposal.cases if id_ in snapshot.cases.rows),
        _obstacle(snapshot, _resolved(snapshot, proposal)) if proposal.status == "pending" else "",
        proposal.worth,
        bool(rule),
    )


def holds(snapshot: Snapshot, proposal: Proposal) -> bool:
    """Return whether the net already says all that the proposal would add."""
    proposal, relations = _resolved(snapshot, proposal), snapshot.net.relations
    return (
        not (proposal.add_concepts or proposal.add_synonyms or proposal.merge)
        and not any(key in relations for key in proposal.remove_relations)
        and all(
            new.key in relations
            and abs(relations[new.key].strength - new.strength) <= SAME_STRENGTH
            for new in proposal.set_relations
        )
    )


def accept(snapshot: Snapshot, proposals: Sequence[Proposal]) -> Change:
    """Return the one change that carries out these proposals and marks them accepted."""
    after, numbers = snapshot, [proposal.number for proposal in proposals]
    for number in numbers:
        try:
            # Read anew, for an earlier one may have merged its concepts.
            after = _carried_out(after, _resolved(after, after.proposals[number]))
        except CreekError as error:
            raise CreekError(
                Phrase(
                    "proposal {} cannot be accepted: {} Nothing was changed.", number, error.note
                ),
                Phrase("{} puts it aside.", Operation("proposals.reject")),
            ) from None
    marked = {n: after.proposals[n].model_copy(update={"status": "accepted"}) for n in numbers}
    if len(proposals) == 1:
        summary = f"accepted {review(snapshot, proposals[0])}"
    else:
        summary = f"accepted proposals {some(list(map(str, numbers)))}"
    return Change.between(
        summary, snapshot, replace(after, proposals={**after.proposals, **marked})
    )


def _resolved(snapshot: Snapshot, proposal: Proposal) -> Proposal:
    """Point a proposal at the concepts that it would add, where the net has them by now."""
    net, ids, new = snapshot.net, {}, list[Concept]()
    synonyms = list(proposal.add_synonyms)
    for concept in proposal.add_concepts:
        if present := net.get(concept.name) or net.concepts.get(concept.id):
            ids[concept.id] = present.id
            synonyms += ((present.id, name) for name in concept.synonyms)
        else:
            new.append(_under_present_names(snapshot, proposal, concept))

    def move(key: RelationKey) -> RelationKey:
        return ids.get(key[0], key[0]), key[1], ids.get(key[2], key[2])

    relations = tuple(cascade.moved_relations(net, proposal.set_relations, move))
    lacking = tuple((c, name) for c, name in synonyms if getattr(net.get(name), "id", "") != c)
    update = {"add_concepts": tuple(new), "add_synonyms": lacking, "set_relations": relations}
    return proposal.model_copy(update=update)


def _under_present_names(snapshot: Snapshot, proposal: Proposal, concept: Concept) -> Concept:
    """Name a mined conjunction anew, since a condition may have been renamed while it waited."""
    net, mined = snapshot.net, (r for r in proposal.set_relations if r.source == "rule")
    parts = {r.object for r in mined if (r.subject, r.type) == (concept.id, "requires")}
    if not parts or not parts <= net.concepts.keys():
        return concept
    name = conjunction_name(net, parts)
    return concept if net.get(name) else concept.model_copy(update={"name": name})


def _obstacle(snapshot: Snapshot, proposal: Proposal) -> str:
    """Return why the proposal can no longer be accepted; empty if it can."""
    net, added = snapshot.net, {concept.id for concept in proposal.add_concepts}
    keys = [relation.key for relation in proposal.set_relations] + [*proposal.remove_relations]
    ends = [end for subject, _, object_ in keys for end in (subject, object_)]
    for concept in [*ends, *(proposal.merge or ()), *dict(proposal.add_synonyms)]:
        if concept not in net.concepts and concept not in added:
            return f'the concept "{concept}" is gone.'
    gone = (type_ for _, type_, _ in keys if type_ not in net.types)
    return next((f'the relation type "{type_}" is gone.' for type_ in gone), "")


def _carried_out(snapshot: Snapshot, proposal: Proposal) -> Snapshot:
    if obstacle := _obstacle(snapshot, proposal):
        raise CreekError(obstacle)
    for concept in proposal.add_concepts:
        for name in (concept.name, *concept.synonyms):
            checks.free_name(snapshot, name)
    relations: dict[RelationKey, Relation | None] = dict.fromkeys(proposal.remove_relations)
    relations |= {relation.key: relation for relation in proposal.set_relations}
    concepts = {concept.id: concept for concept in proposal.add_concepts}
    for id_, name in proposal.add_synonyms:
        concept = concepts.get(id_) or snapshot.net.concepts[id_]
        concepts[id_] = cascade.named(
            concept, concept.name, [checks.free_name(snapshot, name, id_)]
        )
    snapshot = cascade.with_net(snapshot, concepts=concepts, relations=relations)
    checks.require_sound(snapshot.net, (relation.key for relation in proposal.set_relations))
    return merged(snapshot, *proposal.merge) if proposal.merge else snapshot


def _as_rule(snapshot: Snapshot, proposal: Proposal) -> str:
    """Word a proposed conjunction as "if ... then ..."; return "" for any other proposal."""
    parts = [new.object for new in proposal.set_relations if new.type == "requires"]
    others = [new for new in proposal.set_relations if new.type != "requires"]
    if not (
        parts and len(proposal.add_concepts) <= 1 and [r.type for r in others] == ["indicates"]
    ):
        return ""
    net, (rule,) = snapshot.net, others
    *conditions, conclusion = (
        net.name(c) if c in net.concepts else c for c in (*parts, rule.object)
    )
    return f"if {' and '.join(conditions)} then {conclusion} ({rule.strength:.2g})"


def _steps(snapshot: Snapshot, proposal: Proposal) -> Iterator[str]:
    net, added = snapshot.net, {concept.id: concept for concept in proposal.add_concepts}

    def name(id_: str) -> str:
        concept = added.get(id_) or net.concepts.get(id_)
        return concept.name if concept else id_

    for concept in added.values():
        also = f" (also {', '.join(concept.synonyms)})" if concept.synonyms else ""
        yield f"add {concept.name}{also}"
    for id_, synonym in proposal.add_synonyms:
        yield f"also call {name(id_)} {synonym}"
    for new in proposal.set_relations:
        old = net.relations.get(new.key)
        was = f", now {old.strength:.2g}" if old and old.strength != new.strength else ""
        yield f"{name(new.subject)} {new.type} {name(new.object)} ({new.strength:.2g}{was})"
    for subject, type_, object_ in proposal.remove_relations:
        yield f"unlink {name(subject)} {type_} {name(object_)}"
    if proposal.merge:
        yield f"merge {name(proposal.merge[0])} into {name(proposal.merge[1])}"
