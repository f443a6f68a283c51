"""Long work, which goes on after the request that started it."""

import operator
from functools import reduce
from typing import TYPE_CHECKING, Annotated, Any, Literal

from fastapi import APIRouter, Body, Depends, HTTPException, Request, Response
from pydantic import BaseModel, ConfigDict, Field, create_model

from creek.discovery.finds import FINDERS, Finder, Finds, MinerRun
from creek.mining.options import Label, Labels
from creek.mining.parameters import Control, Parameter
from creek.web import runs
from creek.web.api.routing import Asker, Base, gives, reply
from creek.web.jobs import Jobs, Status
from creek.web.workbench import workbench_of

router = APIRouter(prefix="/jobs", tags=["Jobs"])


_LONGEST_NAME = 1_000
"""In characters, of an attribute that a request names."""


def _request_model(name: str, finder: Finder) -> type[BaseModel]:
    """Return the body that starts a miner: its name, and its options that have a control."""
    fields: dict[str, Any] = {"miner": (Literal[name], ...)}
    fields |= {p.name: _field(p, p.control) for p in finder.options.parameters() if p.control}
    if finder.can_be_named:
        fields["named"] = bool, Field(False, description="Use only the values that are concepts.")
    config = ConfigDict(extra="forbid", allow_inf_nan=False)
    title = f"Mine{name.capitalize()}"
    return create_model(title, __config__=config, __doc__=finder.summary, **fields)


def _field(parameter: Parameter, control: Control) -> tuple[Any, Any]:
    default, description, bounds = parameter.default, parameter.description, parameter.bounds
    if parameter.type in (Label, Labels):
        return str | None, Field(default, description=description, max_length=_LONGEST_NAME)
    if parameter.type is str and control.choices:
        return Literal[*control.choices], Field(default, description=description)
    return parameter.type, Field(
        default,
        description=description,
        ge=bounds.at_least,
        gt=bounds.above,
        le=control.limit or bounds.at_most,
        lt=bounds.below,
    )


if TYPE_CHECKING:
    MinerRequest = BaseModel
else:
    _ANY_MINER = reduce(operator.or_, (_request_model(*entry) for entry in FINDERS.items()))
    MinerRequest = Annotated[_ANY_MINER, Body(discriminator="miner")]


async def _jobs(request: Request) -> Jobs:
    return workbench_of(request).jobs


Held = Annotated[Jobs, Depends(_jobs)]


@router.get("", **gives(list[Status]))
def list_jobs(jobs: Held) -> Response:
    """This server's jobs, the newest first."""
    return reply([job.status() for job in jobs.list()])


@router.post("/mine", status_code=202, **gives(Status))
def start_miner(jobs: Held, kb: Base, person: Asker, body: MinerRequest) -> Response:
    """Start a miner. It changes nothing."""
    given = body.model_dump()
    name, named = given.pop("miner"), given.pop("named", False)
    run = MinerRun(name, FINDERS[name].options(**given), named)
    return reply(runs.start_miner(jobs, kb, person, run).status(), 202)


@router.get("/{number:int}", **gives(Status))
def job_status(jobs: Held, number: int) -> Response:
    """How far a job has come."""
    return reply(jobs[number].status())


@router.get("/{number:int}/result", **gives(Finds))
def job_result(jobs: Held, number: int) -> Response:
    """What a miner found. A job that a page started gives the library's result for its kind."""
    if (job := jobs[number]).state != "done":
        raise HTTPException(409, f"run {number} has no result: it is {job.state}.")
    return reply(job.result)


@router.delete("/{number:int}", **gives(Status))
def cancel_job(jobs: Held, person: Asker, number: int) -> Response:
    """Stop a job of your own; or anyone's, if you may edit."""
    if not (job := jobs[number]).yields_to(person):
        person.require("edit")
    job.cancel()
    return reply(job.status())
