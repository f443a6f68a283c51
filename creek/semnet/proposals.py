"""A proposal: a change to the net that a network or a miner suggests, and an expert decides."""

from typing import Literal

from creek.semnet.model import Concept, Frozen, Relation, RelationKey

Status = Literal["pending", "accepted", "rejected"]


class Proposal(Frozen):
    """Concepts go by id, so a proposal outlives their renaming."""

    summary: str
    evidence: str
    add_concepts: tuple[Concept, ...] = ()
    set_relations: tuple[Relation, ...] = ()
    remove_relations: tuple[RelationKey, ...] = ()
    merge: tuple[str, str] | None = None
    """A concept, and the one that it should be merged into."""
    cases: tuple[str, ...] = ()
    """Ids of some cases behind it."""
    number: int = 0
    run: str = ""
    status: Status = "pending"

    @property
    def gist(self) -> frozenset[object]:
        """What it would do, without the figures. A later run that repeats it has the same gist."""
        return frozenset(
            [("add", concept.id) for concept in self.add_concepts]
            + [("set", *relation.key) for relation in self.set_relations]
            + [("remove", *key) for key in self.remove_relations]
            + ([("merge", *sorted(self.merge))] if self.merge else [])
        )
