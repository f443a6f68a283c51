"""Answers, questions and explanations."""

from collections.abc import Callable
from typing import Annotated

import anyio
from fastapi import APIRouter, Response
from pydantic import ConfigDict, Field

from creek.cases.answer.answer import Answer
from creek.cases.consult.questions import Question
from creek.core.errors import CreekError
from creek.inspection.explain import Explanation
from creek.inspection.info import Info
from creek.web import limits
from creek.web.api.routing import Asker, Base, gives, reply
from creek.web.api.schemas import Body, Name, Names, Text, Value
from creek.web.people import Person

router = APIRouter(tags=["Asking"])

Stated = Annotated[dict[Name, Value], Field(max_length=limits.MOST_FINDINGS)] | Names | None
Count = Annotated[int, Field(ge=1, le=limits.MOST_MATCHES)]

_TURNS = anyio.CapacityLimiter(1)
"""Queries are answered in the order that they came. More threads only fight for the interpreter."""


class QueryBody(Body):
    model_config = ConfigDict(json_schema_extra={"examples": [{"findings": ["tight-spot"]}]})

    findings: Stated = None
    """Values by attribute, or items such as `tight-spot`, `not kick@0.8` and `depth>=3000`."""
    text: Text | None = None
    """The failure in words."""
    where: Stated = None
    """Search only the cases with these: a value, a class or a range `A..B`."""


class Ask(QueryBody):
    k: Count = 10
    """How many cases."""


class Questions(QueryBody):
    n: Count = 10
    """How many questions."""


async def _in_turn(work: Callable[[], object]) -> Response:
    """Answer off the event loop, and apart from the threads that waiting writers can fill."""
    return await anyio.to_thread.run_sync(lambda: reply(work()), limiter=_TURNS)


@router.post("/ask", **gives(Answer))
async def ask(kb: Base, query: Ask) -> Response:
    """The past cases most like these findings, and the likely diagnoses: `creek ask --json`."""
    if not (query.findings or query.text or query.where):
        raise CreekError("give findings or text. /api/info lists the attributes.")
    return await _in_turn(lambda: kb.ask(**query.given()))


@router.post("/questions", **gives(list[Question]))
async def questions(kb: Base, query: Questions) -> Response:
    """What to check next, the best first. A key that is given, even as null, is not asked again."""
    return await _in_turn(lambda: kb.questions(**query.given()))


@router.get("/explain", **gives(Explanation))
def explain(kb: Base, first: Name, second: Name) -> Response:
    """Why two findings, concepts or attributes are alike."""
    return reply(kb.explain(first, second))


@router.get("/info", **gives(Info))
def info(kb: Base) -> Response:
    """The knowledge base's revision, size, attributes and diagnoses."""
    return reply(kb.info())


@router.get("/me", **gives(Person))
async def me(person: Asker) -> Response:
    """Whose token this is, and what it may do."""
    return reply(person)
