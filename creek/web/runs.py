"""The jobs that pages and routes start. Their processes import this, so it imports no page."""

from functools import partial
from typing import Any

from creek.discovery.miners import Finds, Miner, MinerOptions, mine
from creek.experiments.experiment import describe, experiment_of, settled
from creek.experiments.run import evaluate
from creek.knowledge_base import KnowledgeBase
from creek.web.jobs import Job, Jobs, Work
from creek.web.people import Person

MINER, EXPERIMENT = "miner", "experiment"
"""Kinds of job."""

MINERS: dict[Miner, str] = {
    "rules": "Rough-set rules",
    "associations": "Associations",
    "kex": "Weighted rules (KEX)",
    "tree": "Decision tree",
    "reducts": "Reducts",
    "classes": "Classes",
    "network": "Network suggestions",
}


def start_once(jobs: Jobs, kb: KnowledgeBase, person: Person, kind: str, work: Work) -> Job:
    """Work that takes no options. If it is under way already, that run serves everyone."""
    running = next((job for job in jobs.list(kind) if job.active), None)
    return running or jobs.start(kb, work, kind=kind, title=kind.capitalize(), author=person.name)


def start_miner(jobs: Jobs, kb: KnowledgeBase, person: Person, options: MinerOptions) -> Job:
    """Mining changes nothing, so anyone who may ask may mine."""
    title = MINERS[options.miner]
    if options.decision:
        title += f" for {kb.snapshot.attribute(options.decision).name}"
    work = partial(_mine, options)
    return jobs.start(kb, work, kind=MINER, title=title, author=person.name)


def _mine(options: MinerOptions, kb: KnowledgeBase) -> Finds:
    return mine(kb.retriever, options)


def start_experiment(jobs: Jobs, kb: KnowledgeBase, person: Person, fields: dict[str, Any]) -> Job:
    """Likewise. `fields` are those of `Experiment`, and come from the page, which names no file."""
    experiment = settled(experiment_of(fields), kb.snapshot)
    work = partial(evaluate, experiment=experiment)
    return jobs.start(kb, work, kind=EXPERIMENT, title=describe(experiment), author=person.name)
