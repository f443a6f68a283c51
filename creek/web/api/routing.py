"""What routes share: the knowledge base, the person, and results and errors as JSON."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any

import pydantic_core
from fastapi import Depends, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from pydantic import BaseModel

from creek.cases.model.view import UnknownCaseError
from creek.core.errors import CreekError, StaleRevisionError, StoreError, UnknownNameError
from creek.core.results import plain
from creek.core.wording import some
from creek.knowledge_base import KnowledgeBase
from creek.web.api.schemas import schema_of
from creek.web.guard import refusal
from creek.web.people import ForbiddenError, Person, Right
from creek.web.workbench import person_of, workbench_of


class Error(BaseModel):
    """An error, with its place, its cause and its remedy."""

    detail: str


ERRORS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Error, "description": "Refused, and nothing was changed."},
    503: {"model": Error, "description": "The knowledge base's file cannot be read or written."},
}

_LONGEST_PLACE = 80
"""An unknown field's name is the sender's own text, so an error quotes only its start."""

TOKEN = Depends(HTTPBearer(auto_error=False))
"""It only tells OpenAPI of the token, which the guard has checked."""


# A dependency that is `async` costs no thread.
async def _served(request: Request) -> KnowledgeBase:
    if (kb := workbench_of(request).kb) is None:
        raise HTTPException(409, "no knowledge base is open. Choose one on the start page.")
    return kb


Base = Annotated[KnowledgeBase, Depends(_served)]


def _may(right: Right) -> Callable[..., Awaitable[Person]]:
    """Return a dependency that gives the caller, after requiring that they have this right."""

    async def person(request: Request) -> Person:
        person_of(request).require(right)
        return person_of(request)

    return person


Asker = Annotated[Person, Depends(_may("ask"))]
Retainer = Annotated[Person, Depends(_may("retain"))]
Editor = Annotated[Person, Depends(_may("edit"))]


def gives(kind: Any) -> dict[str, Any]:
    """Return the options for a route that replies with a result of this type."""
    return {"response_model": schema_of(kind)}


def reply(result: object, status: int = 200) -> Response:
    """Send a result in the JSON of `--json`, without FastAPI's second validation of it."""
    return Response(pydantic_core.to_json(plain(result)), status, media_type="application/json")


async def refused(request: Request, error: Exception) -> Response:
    """Send the library's error, with the HTTP status that fits it."""
    kb = workbench_of(request).kb
    match error:
        case ForbiddenError():
            status = 403
        case StaleRevisionError():
            status = 409
        case StoreError():
            status = 403 if kb and kb.journal.read_only else 503
        case UnknownNameError() if request.method in ("GET", "DELETE"):
            status = 404
        case UnknownCaseError():
            status = 404
        case _:
            status = 400
    return refusal(status, str(error))


async def misshapen(_: Request, error: RequestValidationError) -> Response:
    """Say in a line what does not fit the schema, without sending it all back."""
    faults: dict[str, str] = {}
    for fault in error.errors():
        place = fault["loc"][1:2] if fault["type"] != "json_invalid" else ()
        faults.setdefault(str(place[0])[:_LONGEST_PLACE] if place else "the body", fault["msg"])
    listed = some([f"{place}: {message}" for place, message in faults.items()])
    return refusal(422, f"{listed}. Send JSON as /api/docs describes it.")


async def failed(*_: object) -> Response:
    """Report a fault of creek's own. Its traceback goes only to the log."""
    return refusal(500, "something went wrong in creek. The server's log says what.")


HANDLERS: dict[Any, Any] = {CreekError: refused, RequestValidationError: misshapen, 500: failed}
