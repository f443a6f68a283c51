"""Reading the net, and changing it."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from creek.editing.fields import (
    AttributeFields,
    ConceptFields,
    ConceptRemovals,
    Description,
    RelationTypeFields,
    SettingsFields,
    UnitCorrection,
)
from creek.inspection.check import Check
from creek.inspection.show import CountedFrame
from creek.semnet import outline
from creek.web.api.history import OUTCOME
from creek.web.api.routing import Base, Editor, gives, reply
from creek.web.api.schemas import EditBody, Name, Names, with_fields

router = APIRouter(prefix="/net", tags=["Net"])


@router.get("/taxonomy", **gives(outline.Taxonomy))
def taxonomy(kb: Base, depth: Annotated[int | None, Query(ge=1, le=100)] = None) -> Response:
    """The classes from the top down."""
    return reply(kb.taxonomy(depth))


@router.get("/search", **gives(list[str]))
def search(kb: Base, words: Name) -> Response:
    """The names that these words may mean, the likeliest first."""
    return reply(kb.search(words))


@router.get("/frame", **gives(CountedFrame))
def frame(kb: Base, name: Name) -> Response:
    """A concept, an attribute, a value or a case, with its own and inherited relations."""
    return reply(kb.show(name))


@router.get("/check", **gives(Check))
def check(kb: Base) -> Response:
    """Every fault in the net and the attributes."""
    return reply(kb.check())


@with_fields(Description, ConceptFields)
class Add(EditBody):
    name: Name
    subclass_of: Names = Field([])
    value_of: Name | None = None
    """The attribute that it is a value of."""


@with_fields(Description, ConceptFields, AttributeFields)
class AddAttribute(EditBody):
    name: Name
    subclass_of: Names = Field([])


@with_fields(Description, RelationTypeFields)
class AddRelationType(EditBody):
    name: Name
    inverse: Name | None = None


@with_fields(
    Description,
    ConceptFields,
    ConceptRemovals,
    AttributeFields,
    UnitCorrection,
    RelationTypeFields,
    SettingsFields,
)
class Set(EditBody):
    """Only the fields that are sent are set. Lists add to what is there."""

    name: Name | None = None
    """Without it, the fields are those of the knowledge base."""
    relation_type: bool = False


class Unlink(EditBody):
    subject: Name
    relation: Name
    object_: Name = Field(alias="object")


class LinkBody(Unlink):
    strength: float | None = None
    """Above 0, and at most 1."""


class Named(EditBody):
    name: Name
    relation_type: bool = False
    """Whether the name is a relation type's."""


class Rename(Named):
    new: Name


class MergeBody(Named):
    into: Name
    """The one that stays."""


class Remove(Named):
    cascade: bool = False
    """Also take it out of whatever uses it."""


@router.post("/add", **OUTCOME)
def add(kb: Base, person: Editor, edit: Add) -> Response:
    """Add a concept, or a value of an attribute."""
    return reply(kb.edit.add(author=person.name, **edit.given()))


@router.post("/add-attribute", **OUTCOME)
def add_attribute(kb: Base, person: Editor, edit: AddAttribute) -> Response:
    """Add an attribute, which is unknown in every case."""
    return reply(kb.edit.add_attribute(author=person.name, **edit.given()))


@router.post("/add-relation-type", **OUTCOME)
def add_relation_type(kb: Base, person: Editor, edit: AddRelationType) -> Response:
    """Add a kind of link."""
    return reply(kb.edit.add_relation_type(author=person.name, **edit.given()))


@router.post("/link", **OUTCOME)
def link(kb: Base, person: Editor, edit: LinkBody) -> Response:
    """State a relation, or set its strength."""
    return reply(kb.edit.link(author=person.name, **edit.given()))


@router.post("/unlink", **OUTCOME)
def unlink(kb: Base, person: Editor, edit: Unlink) -> Response:
    """Remove a relation."""
    return reply(kb.edit.unlink(author=person.name, **edit.given()))


@router.post("/set", **OUTCOME)
def set_fields(kb: Base, person: Editor, edit: Set) -> Response:
    """Set fields of a concept, an attribute, a relation type or the knowledge base."""
    return reply(kb.edit.set(author=person.name, **edit.given()))


@router.post("/rename", **OUTCOME)
def rename(kb: Base, person: Editor, edit: Rename) -> Response:
    """Rename a concept, a value, an attribute or a relation type. The cases follow."""
    return reply(kb.edit.rename(author=person.name, **edit.given()))


@router.post("/merge", **OUTCOME)
def merge(kb: Base, person: Editor, edit: MergeBody) -> Response:
    """Make two concepts, attributes or relation types one. The cases follow."""
    return reply(kb.edit.merge(author=person.name, **edit.given()))


@router.post("/remove", **OUTCOME)
def remove(kb: Base, person: Editor, edit: Remove) -> Response:
    """Remove a concept, an attribute or a relation type."""
    return reply(kb.edit.remove(author=person.name, **edit.given()))
