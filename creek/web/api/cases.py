"""Retaining cases, reading them, and changing them."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from creek.cases.model.casebase import Status
from creek.cases.model.view import Cases
from creek.cases.retain.receipt import Receipt
from creek.inspection.browsing import Selection
from creek.web import limits
from creek.web.api.history import OUTCOME
from creek.web.api.routing import Base, Editor, Retainer, gives, reply
from creek.web.api.schemas import Body, EditBody, Name, Names, Text, Value

router = APIRouter(tags=["Cases"])

# Never a string, which the library would take for the name of a file.
Record = dict[Name, Text | Value | dict[Name, Names]]


class Retain(Body):
    cases: Record | Annotated[list[Record], Field(max_length=limits.MOST_ROWS)]
    """One record or a list of them: values by attribute, with the id and diagnosis if known."""
    text: Text | None = None
    """The narrative of one record. If no attribute holds narratives, one is added."""
    repair: Text | None = None
    """What was done in one record. If no attribute holds repairs, one is added."""
    status: Status | None = None
    """Without it, a case with a diagnosis is confirmed, and one without is open."""
    replace: bool = False
    """Let a record take the place of a stored case with its id. This needs the right to edit."""
    repeats: bool = False
    """Store all of a list's records that have no id, even those that equal a stored case."""
    new_diagnosis: bool = False
    """Store a diagnosis that is new, though it looks like a typing error for a known one."""
    reason: Name = ""
    dry_run: bool = False


class Filter(BaseModel, extra="forbid", use_attribute_docstrings=True):
    where: Names = Field([])
    """Each is `ATTRIBUTE=VALUE`, with a value, a class or a range `A..B`."""
    status: Status | None = None
    words: Name = ""
    """Part of the id, or words that are all in the narrative."""
    sort: Name = ""
    """An attribute; by default the id."""
    descending: bool = False
    start: Annotated[int, Field(ge=0)] = 0
    limit: Annotated[int, Field(ge=1, le=limits.MOST_ROWS)] = 100


class Page(BaseModel):
    """Some of the `total` cases that pass the filter."""

    revision: int
    total: int
    cases: list[dict[str, Any]]


class Correction(EditBody):
    record: Record = Field({})
    """The cells to set. A null makes one unknown."""
    status: Status | None = None
    new_diagnosis: bool = False
    """Store a diagnosis that is new, though it looks like a typing error for a known one."""


class Removal(EditBody, strict=False):
    """Its fields come in the address, as text."""


@router.post("/retain", **gives(Receipt))
def retain(kb: Base, person: Retainer, body: Retain) -> Response:
    """Store new cases, all or none, and say what they teach."""
    if body.replace:
        person.require("edit")
    return reply(kb.retain(body.cases, author=person.name, **body.given("cases")))


@router.get("/cases", **gives(Page))
def list_cases(kb: Base, only: Annotated[Filter, Query()]) -> Response:
    """The records of the cases that pass a filter, a page at a time."""
    browser = kb.browser
    selection = Selection(
        tuple(only.where), only.status or "", only.words, only.sort, only.descending
    )
    snapshot, rows, cases = browser.snapshot, browser.rows(selection), Cases(browser.snapshot)
    records = [cases[snapshot.cases.ids[row]] for row in rows[only.start :][: only.limit]]
    return reply({"revision": snapshot.revision, "total": len(rows), "cases": records})


@router.get("/cases/{id:path}", response_model=dict[str, Any])
def case(kb: Base, id: Name) -> Response:
    """All that a case records, in the form that `retain` takes."""
    return reply(kb.cases[id])


@router.patch("/cases/{id:path}", **OUTCOME)
def correct_case(kb: Base, person: Editor, id: Name, correction: Correction) -> Response:
    """Set some cells of a case. Another diagnosis marks it corrected."""
    kb.cases[id]  # Tells a case that is missing from a misspelt attribute.
    return reply(kb.edit.correct_case(id, author=person.name, **correction.given()))


@router.delete("/cases/{id:path}", **OUTCOME)
def remove_case(
    kb: Base, person: Editor, id: Name, options: Annotated[Removal, Query()]
) -> Response:
    """Remove a case. Undo brings it back."""
    return reply(kb.edit.remove_cases(id, author=person.name, **options.given()))
