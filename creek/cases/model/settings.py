"""The few choices that belong to a knowledge base as a whole."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from creek.core.choices import Level as Level
from creek.core.passwords import without_passwords
from creek.semnet.model import Frozen, Name

KnowledgeSource = Literal[
    "net", "rules", "network", "diagnosis", "inference", "similarity", "weights", "text"
]


class Settings(Frozen):
    """Stored with the knowledge base; an experiment varies them on a snapshot."""

    description: str = ""
    id_column: Name = "id"
    join_rows: bool = False
    """Whether the rows of a table that share an id are one job, and so one case."""
    only_declared: bool = False
    """As a domain: records that join it get its findings, and no others are chosen for them."""
    level: Level = "medium"
    without: tuple[KnowledgeSource, ...] = ()
    """The knowledge sources that retrieval leaves unused."""
    source: Annotated[str, AfterValidator(without_passwords)] = ""
    """Where `sync` reads: a path, or a URL without its password."""
    reading: dict[str, str] = Field(default_factory=dict)
    """The options that `source` is read with."""
    virtual: str = ""
    """The definitions of the virtual attributes, in JSON, which `sync` works out anew."""
    encoder: str = ""
    """The sentence encoder: its name on the model hub, or its folder. Empty if there is none."""
    encoder_revision: str = ""
    """Which very model that is: its commit on the hub, or the checksum of its graph."""
    dismissed: dict[str, str] = Field(default_factory=dict)
    """The cases that the audit is not to doubt, by id, each with its fingerprint when checked."""

    def uses(self, source: KnowledgeSource) -> bool:
        """Return whether retrieval draws on a knowledge source."""
        if source in ("inference", "similarity"):
            return source not in self.without and self.uses("network") and self.level == "medium"
        return source not in self.without


LEARNING_VERSION = 2
"""Raise it when the same cases would teach something else, so that stored bases learn again."""


class ColumnProfile(Frozen):
    """What the teaching cases held in one column."""

    known: int = 0
    """How many had a value."""
    values: dict[str, int] = Field(default_factory=dict)
    """How many had each of the commonest symbols, by concept id."""
    span: tuple[float, float] | None = None
    """The least and the greatest number."""


class Profile(Frozen):
    """The cases as they were when they were learned from, in brief."""

    columns: dict[str, ColumnProfile] = Field(default_factory=dict)
    witnesses: dict[str, int] = Field(default_factory=dict)
    """The fingerprints of a sample of the cases, by case id."""


Likenesses = dict[str, tuple[tuple[str, str, float], ...]]
"""By attribute id: two values' concept ids, and how much of a match each is for the other."""


class Learned(Frozen):
    """What is costly to learn from the cases, and so is stored.

    The networks' tables are not among it: they are counted from the cases as they are now.
    Variables go by their attribute's id; a set has one for each of its `members`.
    """

    version: int = 0
    """The `LEARNING_VERSION` that learned it."""
    cases: int = 0
    """How many cases taught it."""
    profile: Profile = Field(default_factory=Profile)
    attributes: tuple[str, ...] = ()
    cuts: dict[str, tuple[float, ...]] = Field(default_factory=dict)
    members: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    diagnostic_parents: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    domain_parents: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    expert_arcs: tuple[tuple[str, str, float], ...] = ()
    """The prior under which `domain_parents` was found."""
    synonyms: Likenesses | None = None
    """The values that may be codes for one thing; `None` if they have not been sought."""
    alarm: float | None = None
    """The conflict past which a new case has a likely slip; `None` if the cases are too few."""
    pool: dict[str, tuple[float, ...]] = Field(default_factory=dict)
    """The weight of each opinion on the diagnosis, for each kind of query."""

    @property
    def is_outdated(self) -> bool:
        """Whether another version of the method learned this, so that it must be learned again."""
        return self.version != LEARNING_VERSION
