"""What networks and miners suggest, for an expert to decide."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from creek.editing.accepting import Review
from creek.semnet.proposals import Status
from creek.store.history import Entry
from creek.web import limits
from creek.web.api.history import OUTCOME
from creek.web.api.routing import Base, Editor, gives, reply
from creek.web.api.schemas import Deciding, EditBody, Name, Whole

router = APIRouter(prefix="/proposals", tags=["Proposals"])


class Chosen(Deciding):
    numbers: Annotated[list[Whole], Field(max_length=limits.MOST_ROWS)] = Field([])
    run: Name | None = None
    """In place of numbers: all those of this run."""


class Accept(Chosen, EditBody):
    pass


@router.get("", **gives(list[Review]))
def proposals(kb: Base, status: Status = "pending", run: Name | None = None) -> Response:
    """The proposals that have a status, with their evidence."""
    return reply(kb.proposals.list(run=run, status=status))


@router.get("/{number:int}", **gives(Review))
def proposal(kb: Base, number: int) -> Response:
    """One proposal."""
    return reply(kb.proposals[number])


@router.post("/accept", **OUTCOME)
def accept(kb: Base, person: Editor, chosen: Accept) -> Response:
    """Carry proposals out, as one change that can be undone."""
    return reply(
        kb.proposals.accept(*chosen.numbers, author=person.name, **chosen.given("numbers"))
    )


@router.post("/reject", **gives(Entry))
def reject(kb: Base, person: Editor, chosen: Chosen) -> Response:
    """Turn proposals down. No later run brings them back."""
    return reply(
        kb.proposals.reject(*chosen.numbers, author=person.name, **chosen.given("numbers"))
    )


@router.post("/reopen", **gives(Entry))
def reopen(kb: Base, person: Editor, chosen: Chosen) -> Response:
    """Take a rejection back."""
    return reply(
        kb.proposals.reopen(*chosen.numbers, author=person.name, **chosen.given("numbers"))
    )
