"""What a net is made of: concepts, relation types and relations."""

from typing import Annotated, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    StringConstraints,
    ValidationInfo,
    field_validator,
)
from pydantic_core import PydanticCustomError

from creek.core.choices import Family as Family

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Strength = Annotated[float, Field(gt=0, le=1)]
Source = Literal["expert", "network", "rule"]
RuleMiner = Literal["rules", "associations", "kex", "tree", "links"]
RelationKey = tuple[str, str, str]

EVERYTHING = "*"
"""In a relation type's `carries`, this stands for every type."""


class Frozen(BaseModel):
    """A validated, immutable record."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Concept(Frozen):
    """A node of the net. Its id never changes; its name may."""

    id: Name
    name: Name
    description: str = ""
    synonyms: tuple[Name, ...] = ()
    references: tuple[str, ...] = ()
    severity: Annotated[float, Field(ge=0, le=1)] | None = None
    """For a diagnosis: how grave it is to miss."""
    iri: str = ""
    annotations: tuple[str, ...] = ()
    """Imported RDF statements that creek has no slot for, in N-Triples."""


class RelationType(Frozen):
    """A kind of link. A symmetric one is its own inverse."""

    name: Name
    inverse: Name
    family: Family = "associative"
    """How explanation paths may use it. `evidential` runs from an effect to its cause."""
    strength: Strength = 0.5
    """Of a relation that states none."""
    carries: tuple[str, ...] = ()
    """The types of relation that a subject takes over from its object."""
    single: bool = False
    """Whether a concept has one such relation at most."""
    description: str = ""
    iri: str = ""


class Relation(Frozen):
    """A link between two concept ids, always stored in its type's forward direction."""

    subject: str
    type: str
    object: str
    strength: Strength
    source: Source = "expert"
    evidence: str = ""
    """What speaks for it, in words for a reader. No reasoning depends on them."""
    miner: RuleMiner | None = None
    """For a mined rule: the miner that found it, if that is known."""
    matched: NonNegativeInt = 0
    """For a mined rule: how many cases met its conditions when it was mined."""
    right: NonNegativeInt = 0
    """How many of the `matched` cases bore the rule out."""
    conditions: NonNegativeInt = 0
    """For a rule's `requires`: how many conditions the rule has, so that a lost one is noticed."""

    @field_validator("right")
    @classmethod
    def _at_most_matched(cls, right: int, given: ValidationInfo) -> int:
        if right > given.data.get("matched", 0):
            raise PydanticCustomError("above_matched", "Input should be no more than matched")
        return right

    @property
    def key(self) -> RelationKey:
        """What makes two relations the same one."""
        return self.subject, self.type, self.object


BUILT_IN = (
    RelationType(
        name="subclass-of",
        inverse="has-subclass",
        family="taxonomic",
        strength=0.9,
        carries=(EVERYTHING,),
    ),
    RelationType(
        name="instance-of",
        inverse="has-instance",
        family="taxonomic",
        strength=0.95,
        carries=(EVERYTHING,),
    ),
    RelationType(name="part-of", inverse="has-part", carries=("located-in",)),
    RelationType(name="located-in", inverse="location-of", single=True),
    RelationType(
        name="causes", inverse="caused-by", family="causal", strength=0.9, carries=("causes",)
    ),
    RelationType(name="indicates", inverse="indicated-by", family="evidential", strength=0.7),
    RelationType(name="has-fault", inverse="fault-of"),
    RelationType(name="tested-by", inverse="test-for"),
    RelationType(name="treats", inverse="treated-by", strength=0.8),
    RelationType(name="aggravates", inverse="aggravated-by", family="none"),
    RelationType(name="similar-to", inverse="similar-to", strength=0.8),
    RelationType(name="excludes", inverse="excludes", family="none", strength=1),
    RelationType(name="requires", inverse="required-by", family="none", strength=1),
)
