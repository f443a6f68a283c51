"""The jobs that pages and routes start. Their processes import this, so it imports no page."""

from functools import partial
from typing import Any

from creek.discovery.finds import FINDERS, Finds, MinerRun, mine
from creek.experiments.experiment import describe, experiment_of, with_defaults
from creek.experiments.run import evaluate
from creek.knowledge_base import KnowledgeBase
from creek.web.jobs import Job, Jobs, Work
from creek.web.people import Person

MINER = "miner"
EXPERIMENT = "experiment"
"""The kinds of job."""


def start_once(jobs: Jobs, kb: KnowledgeBase, person: Person, kind: str, work: Work) -> Job:
    """Start work that takes no options. If it is under way already, that run serves everyone."""
    running = next((job for job in jobs.list(kind) if job.active), None)
    return running or jobs.start(kb, work, kind=kind, title=kind.capitalize(), author=person.name)


def start_miner(jobs: Jobs, kb: KnowledgeBase, person: Person, run: MinerRun) -> Job:
    """Start a miner. It changes nothing, so anyone who may ask may mine."""
    title = FINDERS[run.miner].title
    if run.decision:
        title += f" for {kb.snapshot.attribute(run.decision).name}"
    work = partial(_mine, run)
    return jobs.start(kb, work, kind=MINER, title=title, author=person.name)


def _mine(run: MinerRun, kb: KnowledgeBase) -> Finds:
    return mine(kb.retriever, run)


def start_experiment(jobs: Jobs, kb: KnowledgeBase, person: Person, fields: dict[str, Any]) -> Job:
    """Start an experiment. `fields` are those of `Experiment`, from a page that names no file."""
    experiment = with_defaults(experiment_of(fields), kb.snapshot)
    work = partial(evaluate, experiment=experiment)
    return jobs.start(kb, work, kind=EXPERIMENT, title=describe(experiment), author=person.name)
