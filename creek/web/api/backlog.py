"""The cases that lack a diagnosis: suggestions, confirmations and candidates for new codes."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from creek.cases.backlog.new_codes import NewCode
from creek.cases.backlog.suggestions import Backlog
from creek.web import limits
from creek.web.api.history import OUTCOME
from creek.web.api.routing import Base, Retainer, gives, reply
from creek.web.api.schemas import EditBody, Name, Names

router = APIRouter(tags=["Backlog"])

_MOST_SUGGESTIONS = 200
"""Each has a reason and a group to work out, so a request may ask for only so many."""

Count = Annotated[int, Field(ge=0, le=_MOST_SUGGESTIONS)]


class Wanted(BaseModel, extra="forbid", use_attribute_docstrings=True):
    n: Count = 10
    skip: Names = Field([])
    """The ids of cases not to offer."""


class Confirmation(EditBody):
    ids: Annotated[list[Name], Field(max_length=limits.MOST_ROWS)]
    """Cases that lack a diagnosis, such as a suggestion's `id` and `copies`."""
    diagnosis: Name
    new_diagnosis: bool = False
    """Store a diagnosis that is new, though it looks like a typing error for a known one."""
    spot_check: bool = False
    """They are one of the backlog's `spot_checks`, and count toward its estimate."""


@router.get("/backlog", **gives(Backlog))
def backlog(kb: Base, wanted: Annotated[Wanted, Query()]) -> Response:
    """Suggest diagnoses for the cases that lack one, the most worth confirming first."""
    return reply(kb.backlog(wanted.n, skip=wanted.skip))


@router.post("/backlog", **OUTCOME)
def diagnose(kb: Base, person: Retainer, confirmation: Confirmation) -> Response:
    """Confirm one diagnosis for these cases, as one change. It overwrites no other."""
    return reply(kb.edit.diagnose(author=person.name, **confirmation.given()))


@router.get("/backlog/new-codes", **gives(tuple[NewCode, ...]))
def new_codes(kb: Base, n: Annotated[Count, Query()] = 10) -> Response:
    """Group the undiagnosed cases that fit no diagnosis, as candidates for new ones."""
    return reply(kb.new_codes(n))
