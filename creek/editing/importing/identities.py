"""Which of the concepts and attributes that come in are ones that are already here."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from creek.cases.model.attributes import Schema
from creek.cases.model.casebase import CaseBase
from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.core.wording import counted
from creek.semnet.model import Concept
from creek.semnet.net import Net, numbered


class Ids(NamedTuple):
    """A mapping from the ids of an import to those of the knowledge base."""

    concepts: Mapping[str, str]
    attributes: Mapping[str, str]


def same_ids(base: Snapshot, folder: Snapshot) -> Ids:
    """Match an edited copy with the knowledge base: by id, or else by name."""
    stated = {*folder.net.concepts, *folder.schema.attributes}
    ids = {id_: id_ for id_ in stated}
    here = {*base.net.concepts, *base.schema.attributes}
    free = here - stated
    for id_ in sorted(stated - here):
        if attribute := folder.schema.attributes.get(id_):
            namesake = getattr(base.schema.get(attribute.name), "id", None)
        else:
            namesake = getattr(base.net.get(folder.net.name(id_)), "id", None)
        if namesake in free:
            free.remove(namesake)
            ids[id_] = namesake
    return Ids(ids, ids)


def meeting_ids(base: Snapshot, new: Snapshot, homes: Sequence[str], notes: list[str]) -> Ids:
    """Match a foreign file's concepts with ours: by IRI, by name, or as an attribute's value.

    `homes` are the attributes whose values may be meant; without any, the names decide.
    Every match is named in `notes`.
    """
    concepts, attributes = _meet_attributes(base, new)
    roles = {*new.schema.attributes, *new.schema.bindings}
    busy = {*base.schema.attributes, *base.schema.bindings}
    by_iri = {concept.iri: concept for concept in base.net.concepts.values() if concept.iri}
    claimed = set(concepts.values())
    matches = defaultdict(list)
    for theirs, ours in attributes.items():
        matches["as attributes"].append(_pair(new.schema[theirs].name, base.schema[ours].name))
    for theirs in concepts.keys() - attributes.keys():
        matches["as values"].append(_pair(new.net.name(theirs), base.net.name(concepts[theirs])))

    def meet(own: Concept, other: Concept | None, basis: str) -> None:
        # Two names may be synonyms here, but two IRIs are two things; and a concept has one role.
        if own.id in concepts or other is None or (own.id in roles and other.id in busy):
            return
        if other.id not in claimed or not (own.iri or own.id in roles):
            concepts[own.id] = other.id
            claimed.add(other.id)
            matches[basis].append(_pair(own.name, other.name))

    for concept in new.net.concepts.values():
        meet(concept, by_iri.get(concept.iri), "by IRI")
    for concept in new.net.concepts.values():
        meet(concept, _namesake(base.net, concept, concept.id in roles), "by name")
    for id_, value in _meet_values(base, new, concepts, homes, notes).items():
        meet(new.net.concepts[id_], base.net.concepts[value], "as values")
    for basis, pairs in matches.items():
        notes.append(f"matched {basis}: {', '.join(sorted(pairs, key=names.natural))}")

    taken = {*base.net.concepts, *base.schema.attributes}

    def unused(id_: str) -> str:
        taken.add(free := next(n for n in numbered(id_) if n not in taken))
        return free

    concepts |= {id_: unused(id_) for id_ in sorted(new.net.concepts.keys() - concepts.keys())}
    for id_ in sorted(new.schema.attributes.keys() - attributes.keys()):
        attributes[id_] = unused(id_) if new.schema[id_].role == "detail" else concepts[id_]
    return Ids(concepts, attributes)


def _namesake(net: Net, concept: Concept, has_role: bool) -> Concept | None:
    """Return the concept that has, or was made under, this one's name.

    A synonym is no such proof: an ontology lists "torque" under "adjust", and a well has a torque.
    It counts only for a plain name in a list, which refers to a concept as any command would, and
    then only if the synonym did not come from an ontology.
    """
    key, found = names.fold(concept.name), net.get(concept.name)
    if found is None or key in (names.fold(found.name), found.id):
        return found
    if not (concept.iri or found.iri or has_role):
        return found
    # An earlier import had to number it, as the synonym held its name.
    earlier = net.concepts.get(key)
    return earlier if earlier and not earlier.iri else None


def _pair(theirs: str, ours: str) -> str:
    return ours if theirs == ours else f"{theirs} = {ours}"


def _meet_attributes(base: Snapshot, new: Snapshot) -> tuple[dict[str, str], dict[str, str]]:
    """Match attributes by name, and with them their concepts and those of their values."""
    concepts, attributes = dict[str, str](), dict[str, str]()
    for theirs in new.schema.ordered:
        ours = base.get_attribute(theirs.name)
        if ours is None or ours.id in attributes.values():
            continue
        if (ours.kind, ours.unit or theirs.unit) != (theirs.kind, theirs.unit or ours.unit):
            here, there = (f"{a.kind} in {a.unit}" if a.unit else a.kind for a in (ours, theirs))
            raise CreekError(
                f"{ours.name} is a {here} here, and a {there} in {new.name}. Rename one of them."
            )
        attributes[theirs.id] = ours.id
        if "detail" not in (ours.role, theirs.role):
            concepts[theirs.id] = ours.id
        for label, concept in theirs.values.items():
            if known := base.label(ours, label):
                concepts[concept] = ours.values[known]
    return concepts, attributes


def _meet_values(
    base: Snapshot, new: Snapshot, met: Mapping[str, str], homes: Sequence[str], notes: list[str]
) -> dict[str, str]:
    """Match the file's names with the values of attributes.

    A few chance matches do not make an attribute the subject of the file.
    """
    schema = base.schema
    allowed = [base.attribute(home) for home in homes] or schema.ordered
    values: dict[str, dict[str, str]] = defaultdict(dict)
    for attribute in allowed:
        for label, concept in attribute.values.items():
            values[names.fold(label)][attribute.id] = concept
    plain = new.net.concepts.keys() - new.schema.bindings.keys() - new.schema.attributes.keys()
    candidates = {id_: values[names.fold(new.net.name(id_))] for id_ in sorted(plain)}
    votes = Counter(attribute for owners in candidates.values() for attribute in owners)
    most = max(votes.values(), default=0)
    subjects = {
        id_
        for id_, count in votes.items()
        if homes or 2 * count > most or (count > 1 and 2 * count >= len(schema[id_].values))
    }
    meetings, counts = {}, Counter[str]()
    for id_, owners in candidates.items():
        ranked = sorted(owners.keys() & subjects, key=lambda owner: (-votes[owner], owner))
        if id_ in met or not ranked:
            continue
        if len(ranked) > 1 and votes[ranked[0]] == votes[ranked[1]]:
            rivals = names.quoted(schema[owner].name for owner in ranked)
            raise CreekError(
                f'{new.name}: "{new.net.name(id_)}" is a value of {rivals}.',
                Phrase("Say which is meant, with {}.", Option("attribute")),
            )
        meetings[id_] = owners[ranked[0]]
        counts[schema[ranked[0]].name] += 1
    notes += [f"found {counted(n, 'value')} of {name} in it" for name, n in counts.most_common()]
    return meetings


def renumbered(snapshot: Snapshot, ids: Ids) -> Snapshot:
    """Return the same knowledge under other ids. Concepts that get one id become synonyms."""
    net, cases, to = snapshot.net, snapshot.cases, ids.concepts
    concepts: dict[str, Concept] = {}
    for concept in net.concepts.values():
        if first := concepts.get(to[concept.id]):
            synonyms = (*first.synonyms, concept.name, *concept.synonyms)
            concepts[first.id] = first.model_copy(update={"synonyms": synonyms})
        else:
            concepts[to[concept.id]] = concept.model_copy(update={"id": to[concept.id]})
    relations = {}
    for (subject, type_, object_), relation in net.relations.items():
        if to[subject] != to[object_] or subject == object_:
            moved = net.relation(to[subject], type_, to[object_])
            ends = {"subject": moved.subject, "object": moved.object}
            relations[moved.key] = relation.model_copy(update=ends)
    attributes = {}
    for id_, attribute in snapshot.schema.attributes.items():
        values = {label: to[concept] for label, concept in attribute.values.items()}
        update = {"id": ids.attributes[id_], "values": values}
        attributes[ids.attributes[id_]] = attribute.model_copy(update=update)
    standings = {}
    for id_, standing in cases.standings.items():
        relevance = {to.get(c) or ids.attributes[c]: pair for c, pair in standing.relevance.items()}
        standings[id_] = standing.model_copy(update={"relevance": relevance})
    columns = {ids.attributes[id_]: column for id_, column in cases.columns.items()}
    return replace(
        snapshot,
        net=Net(types=net.types).changed(concepts=concepts, relations=relations),
        schema=Schema(attributes),
        cases=CaseBase(cases.ids, columns, standings),
    )
