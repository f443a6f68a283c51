"""Long work, each piece in a child process with a copy of the knowledge base.

A child has an interpreter lock of its own and a low priority, so answers stay quick; and it can be
killed, so a cancel needs no help from the work.
"""

from __future__ import annotations

import contextlib
import itertools
import os
import pickle
import secrets
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Literal, cast

from creek.core.errors import CreekError, LimitError, UnknownNameError
from creek.core.results import Result
from creek.knowledge_base import KnowledgeBase
from creek.web.people import Person

Work = Callable[[KnowledgeBase], Any]
"""It travels by pickle, as does its result: a function of a module, or a `partial` of one."""

State = Literal["waiting", "running", "done", "failed", "cancelled"]

AT_ONCE = max(2, (os.cpu_count() or 1) // 2)
"""So many jobs run together. The other cores are left for answering queries."""

MOST_WAITING = 8
"""A longer queue is refused, since nobody would wait for its end."""

KEPT = 50
"""Of each kind, so many finished jobs stay listed."""

NICENESS = 10
"""How far a job's priority is lowered, in the units of `nice`."""


@dataclass(frozen=True)
class Status(Result):
    """A job's state and progress at one moment."""

    id: int
    kind: str
    title: str
    author: str
    state: State
    task: str
    done: int
    total: int | None
    """The steps of `task`, if they are known."""
    seconds: float
    revision: int | None
    """The revision that the work read, once it has started."""
    error: str


@dataclass(eq=False)
class Job:
    """One piece of work. Any thread may read it, and none of its methods but `wait` blocks."""

    id: int
    kind: str
    title: str
    author: str
    state: State = "waiting"
    progress: tuple[str, int, int | None] = ("", 0, None)
    revision: int | None = None
    result: Any = None
    failure: CreekError | None = None
    _nonce: str = field(default_factory=lambda: secrets.token_hex(4))
    _started: float | None = None
    _ended: float | None = None
    _child: subprocess.Popen[bytes] | None = None
    _lock: threading.Lock = field(default_factory=threading.Lock)
    _over: threading.Event = field(default_factory=threading.Event)

    @property
    def key(self) -> str:
        """What a link calls it. The `id` would not do, since each server counts from 1 again."""
        return f"{self.id}-{self._nonce}"

    @property
    def active(self) -> bool:
        """Whether it is waiting or running."""
        return self.state in ("waiting", "running")

    @property
    def error(self) -> str:
        """Why it failed, worded for Python; empty unless it has."""
        return str(self.failure) if self.failure else ""

    def status(self) -> Status:
        """Return the job's state and progress, without its result."""
        seconds = (self._ended or time.monotonic()) - self._started if self._started else 0
        about = self.id, self.kind, self.title, self.author, self.state
        return Status(*about, *self.progress, round(seconds, 1), self.revision, self.error)

    def yields_to(self, person: Person) -> bool:
        """Return whether `person` may cancel the job: it is theirs, or they may edit."""
        return person.name == self.author or person.may("edit")

    def cancel(self) -> None:
        """Stop it now. One that has ended stays as it is."""
        self._end("cancelled")

    def wait(self, seconds: float | None = None) -> bool:
        """Block until it has ended, and say whether it has."""
        return self._over.wait(seconds)

    def _end(self, state: State, result: Any = None, failure: CreekError | None = None) -> None:
        with self._lock:
            if self.active:
                self.result, self.failure, self._ended = result, failure, time.monotonic()
                self.state = state
            if self._child:
                self._child.kill()
        self._over.set()

    def _run(self, kb: KnowledgeBase, work: Work, turns: threading.Semaphore) -> None:
        with turns:
            with self._lock:
                if not self.active:
                    return
                self.state, self._started = "running", time.monotonic()
            try:
                self._supervise(kb, work)
            except CreekError as error:
                self._end("failed", failure=CreekError(error.note))
            except OSError as error:
                self._end("failed", failure=CreekError(str(error)))
            finally:
                died = CreekError("the work stopped short. It may have run out of memory.")
                self._end("failed", failure=died)

    def _supervise(self, kb: KnowledgeBase, work: Work) -> None:
        with tempfile.TemporaryDirectory(prefix="creek-job-") as folder:
            copy = Path(folder, "copy.creek")
            with kb.journal.database.transaction():
                self.revision = kb.revision
                kb.save(copy)
            with _child(copy) as child:
                with self._lock:
                    self._child = child
                    if not self.active:
                        return
                for what, content in _exchange(child, (kb.snapshot.name, work)):
                    if what == "progress":
                        self.progress = content
                    elif what == "result":
                        self._end("done", result=content)
                    else:
                        self._end("failed", failure=CreekError(content))


@contextlib.contextmanager
def _child(copy: Path) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "creek.web.job_child", str(copy)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        process_group=0,  # Ctrl-C is for the server, which then ends its children.
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    ) as child:
        try:
            if hasattr(os, "setpriority"):
                own = os.getpriority(os.PRIO_PROCESS, 0)
                os.setpriority(os.PRIO_PROCESS, child.pid, own + NICENESS)
            yield child
        finally:
            child.kill()


def _exchange(child: subprocess.Popen[bytes], order: object) -> Iterator[tuple[str, Any]]:
    """Send the order, and yield the child's messages until it has ended."""
    orders, messages = cast(IO[bytes], child.stdin), cast(IO[bytes], child.stdout)
    with contextlib.suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        pickle.dump(order, orders)
        orders.flush()
        while True:
            yield pickle.load(messages)


class Jobs:
    """One server's jobs. They belong to no page, so they outlive a reload.

    >>> import creek
    >>> with contextlib.closing(Jobs()) as jobs:
    ...     job = jobs.start(creek.open("car"), KnowledgeBase.check, kind="check", title="Check")
    ...     job.wait(), job.state
    (True, 'done')
    """

    def __init__(self) -> None:
        self._jobs: dict[int, Job] = {}
        self._ids = itertools.count(1)
        self._lock = threading.Lock()
        self._turns = threading.Semaphore(AT_ONCE)
        self._threads: list[threading.Thread] = []

    def start(
        self, kb: KnowledgeBase, work: Work, *, kind: str, title: str, author: str = ""
    ) -> Job:
        """Have `work` called with a read-only copy of `kb`, as it is when the job's turn comes."""
        with self._lock:
            if sum(job.active for job in self._jobs.values()) >= AT_ONCE + MOST_WAITING:
                raise LimitError(
                    f"{MOST_WAITING} runs are waiting already. Cancel one, or try again later."
                )
            ended = [job for job in self._jobs.values() if job.kind == kind and not job.active]
            for job in ended[:-KEPT]:
                del self._jobs[job.id]
            job = Job(next(self._ids), kind, title, author)
            self._jobs[job.id] = job
            thread = threading.Thread(target=job._run, args=(kb, work, self._turns), daemon=True)
            self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
            thread.start()
        return job

    def __getitem__(self, id_: int) -> Job:
        if job := self._jobs.get(id_):
            return job
        raise UnknownNameError(f"no run {id_} on this server. Runs are forgotten when it stops.")

    def list(self, kind: str | None = None) -> list[Job]:
        """Return the jobs, or those of one kind, the newest first."""
        with self._lock:
            return [job for job in reversed(self._jobs.values()) if kind in (None, job.kind)]

    def close(self) -> None:
        """Cancel them all, and wait until their processes and copies have gone."""
        for job in self.list():
            job.cancel()
        for thread in self._threads:
            thread.join()
