"""The few choices that belong to a knowledge base as a whole."""

from typing import Literal

from pydantic import Field

from creek.semnet.model import Frozen, Name

Level = Literal["low", "activate", "medium", "high"]
"""How closely the Bayesian network is joined to the semantic net."""

KnowledgeSource = Literal[
    "net", "rules", "network", "diagnosis", "inference", "similarity", "weights", "text"
]


class Settings(Frozen):
    """Stored with the knowledge base; an experiment varies them on a snapshot."""

    description: str = ""
    id_column: Name = "id"
    only_declared: bool = False
    """As a domain: records that join it get its findings, and no others are chosen for them."""
    level: Level = "medium"
    without: tuple[KnowledgeSource, ...] = ()
    """The knowledge sources that retrieval leaves unused."""
    source: str = ""
    """Where `sync` reads: a path, or a URL without its password."""
    reading: dict[str, str] = Field(default_factory=dict)
    """The options that `source` is read with."""
    virtual: str = ""
    """The definitions of the virtual attributes, in JSON, which `sync` works out anew."""

    def uses(self, source: KnowledgeSource) -> bool:
        """Whether retrieval draws on a knowledge source."""
        if source in ("inference", "similarity"):
            return source not in self.without and self.uses("network") and self.level == "medium"
        return source not in self.without


class Learned(Frozen):
    """What is costly to learn from the cases, and so is stored.

    The networks' tables are not among it: they are counted from the cases as they are now.
    Variables go by their attribute's id; a set has one for each of its `members`.
    """

    cases: int = 0
    """How many cases taught it."""
    attributes: tuple[str, ...] = ()
    cuts: dict[str, tuple[float, ...]] = Field(default_factory=dict)
    members: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    diagnostic_parents: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    domain_parents: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    expert_arcs: tuple[tuple[str, str, float], ...] = ()
    """The prior under which `domain_parents` was found."""
    alarm: float | None = None
    """The conflict past which a new case has a likely slip; `None` if the cases are too few."""
    pool: dict[str, tuple[float, ...]] = Field(default_factory=dict)
    """The weight of each opinion on the diagnosis, for each kind of query."""
