"""Long work, which goes on after the request that started it."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response

from creek.discovery.miners import Finds, MinerOptions
from creek.web import runs
from creek.web.api.routing import Asker, Base, gives, reply
from creek.web.jobs import Jobs, Status
from creek.web.workbench import workbench_of

router = APIRouter(prefix="/jobs", tags=["Jobs"])


async def _jobs(request: Request) -> Jobs:
    return workbench_of(request).jobs


Held = Annotated[Jobs, Depends(_jobs)]


@router.get("", **gives(list[Status]))
def list_jobs(jobs: Held) -> Response:
    """This server's jobs, the newest first."""
    return reply([job.status() for job in jobs.list()])


@router.post("/mine", status_code=202, **gives(Status))
def start_miner(jobs: Held, kb: Base, person: Asker, options: MinerOptions) -> Response:
    """Start a miner. It changes nothing."""
    return reply(runs.start_miner(jobs, kb, person, options).status(), 202)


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
