"""Rules as format 1 wrote them, with their figures in the prose of their evidence.

Files, text folders and RDF of that format are given typed fields as they are read. Only the
exact sentences that creek wrote are recognised, so an expert's "Smith 1994" is no figure.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from creek.semnet.model import Relation
from creek.semnet.proposals import Proposal
from creek.store.delta import Row

_CONDITIONS = re.compile(r"one of ([1-9][0-9]{0,5}) conditions")
_COUNTS = re.compile(r"([0-9][0-9,]{0,15}) of ([0-9][0-9,]{0,15})(?: cases)?")
"""How format 1 worded a rule's counts, such as 12 of 15 cases."""

_BY_ASSOCIATION = "; an association"


def with_typed_fields(relation: Relation) -> Relation:
    """Return the relation with the figures of its evidence as fields, unless it has them.

    >>> ends = {"subject": "a", "type": "indicates", "object": "b", "strength": 0.8}
    >>> typed = with_typed_fields(Relation(**ends, source="rule", evidence="40 of 1,050 cases"))
    >>> typed.right, typed.matched
    (40, 1050)
    """
    if not relation.evidence or relation.conditions or relation.matched:
        return relation
    if relation.type == "requires" and (stated := _CONDITIONS.fullmatch(relation.evidence)):
        return relation.model_copy(update={"conditions": int(stated[1]), "evidence": ""})
    is_mined_rule = relation.type == "indicates" and relation.source == "rule"
    if is_mined_rule and (stated := _COUNTS.fullmatch(relation.evidence)):
        right, matched = (int(figure.replace(",", "")) for figure in stated.groups())
        if right <= matched:
            return relation.model_copy(update={"right": right, "matched": matched})
    return relation


def association_rules(entries: Iterable[Row]) -> set[Relation]:
    """Return the rules that the association miner proposed, which only their proposals tell."""
    bodies = (body for kind, _, body in entries if kind == "proposals" and body)
    return {
        relation
        for proposal in map(Proposal.model_validate_json, bodies)
        if proposal.evidence.endswith(_BY_ASSOCIATION)
        for relation in proposal.set_relations
        if relation.type == "indicates"
    }


def upgraded_row(row: Row, associations: Collection[Relation]) -> Row:
    """Return a stored relation or proposal with typed rules. Other rows are returned as they are.

    `associations` is what `association_rules` finds among the file's present entries.
    """

    def upgraded(relation: Relation) -> Relation:
        typed = with_typed_fields(relation)
        if relation in associations:
            return typed.model_copy(update={"miner": "associations"})
        return typed

    kind, key, body = row
    entry: Relation | Proposal
    if body and kind == "relations":
        entry = upgraded(Relation.model_validate_json(body))
    elif body and kind == "proposals":
        proposal = Proposal.model_validate_json(body)
        relations = tuple(map(upgraded, proposal.set_relations))
        entry = proposal.model_copy(update={"set_relations": relations})
    else:
        return row
    return kind, key, entry.model_dump_json(exclude_defaults=True)
