"""A proposal: a change to the net that a network or a miner suggests, and an expert decides."""

from collections import defaultdict
from typing import Literal

from creek.semnet.model import Concept, Frozen, Relation, RelationKey

Status = Literal["pending", "accepted", "rejected"]

_CLASS_LINKS = ("indicates", "subclass-of")
"""The relations by which a network defines a class of cases, or of values."""


class Proposal(Frozen):
    """A suggested change. It refers to concepts by id, so it outlives their renaming."""

    summary: str
    evidence: str
    add_concepts: tuple[Concept, ...] = ()
    add_synonyms: tuple[tuple[str, str], ...] = ()
    """Each is a concept, and another name for it."""
    set_relations: tuple[Relation, ...] = ()
    remove_relations: tuple[RelationKey, ...] = ()
    merge: tuple[str, str] | None = None
    """A concept, and the one that it should be merged into."""
    cases: tuple[str, ...] = ()
    """Ids of some cases behind it."""
    worth: float = 0.0
    """An estimate of what it would tell of the cases' diagnoses, in nats, when it was made."""
    number: int = 0
    run: str = ""
    status: Status = "pending"

    @property
    def gist(self) -> frozenset[object]:
        """What it would do, without the figures. A later run that repeats it has the same gist."""
        coined = self._coined_concepts()
        added = (concept.id for concept in self.add_concepts if concept.id not in coined)
        keys = (relation.key for relation in self.set_relations)
        return frozenset(
            [("add", concept) for concept in added]
            + [("set", coined.get(s, s), type_, coined.get(o, o)) for s, type_, o in keys]
            + [("call", *pair) for pair in self.add_synonyms]
            + [("remove", *key) for key in self.remove_relations]
            + ([("merge", *sorted(self.merge))] if self.merge else [])
        )

    @property
    def case_classes(self) -> set[str]:
        """The ids of the classes of cases that it adds: new concepts that findings indicate."""
        learned = (r for r in self.set_relations if (r.type, r.source) == ("indicates", "network"))
        return {concept.id for concept in self.add_concepts} & {r.object for r in learned}

    def _coined_concepts(self) -> dict[str, frozenset[tuple[str, str]]]:
        """Return the parts that define each conjunction or class that a learner made up.

        Such a concept's id is made from the names of its parts, so a run after a renaming would
        give it another. Its parts' own ids never change.
        """
        added = {concept.id for concept in self.add_concepts}
        parts = defaultdict(set)
        for relation in self.set_relations:
            if relation.source == "rule" and relation.type == "requires":
                parts[relation.subject].add((relation.type, relation.object))
            elif relation.source == "network" and relation.type in _CLASS_LINKS:
                if relation.object in added:
                    parts[relation.object].add((relation.type, relation.subject))
                elif relation.subject in added and relation.type == "indicates":
                    parts[relation.subject].add((relation.type, relation.object))
        return {concept: frozenset(own) for concept, own in parts.items()}
