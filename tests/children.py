"""Forked children, which start warm and may be killed, or stripped of rights, without harm."""

import os
import pickle
import signal
from contextlib import contextmanager

import pytest

forks = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="forks a child"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]
NOBODY = 65534


@contextmanager
def child(work):
    """Yield the id of a process that runs `work(pipe)`, and the pipe's other end."""
    reading, writing = os.pipe()
    if not (process := os.fork()):
        try:
            work(os.fdopen(writing, "wb", 0))
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        try:
            yield process, pipe
        finally:
            os.kill(process, signal.SIGKILL)
            os.waitpid(process, 0)


def under(hardship, work):
    """What `work` returns or raises in a child that has called `hardship`."""

    def run(pipe):
        hardship()
        try:
            outcome = work()
        except Exception as error:
            outcome = error
        pickle.dump(outcome, pipe)

    with child(run) as (_, pipe):
        outcome = pickle.load(pipe)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def unprivileged():
    """Permissions do not bind root."""
    if os.geteuid() == 0:
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)


def room_for(size):
    """A hardship: writing past `size` bytes of any file fails, as on a full disk."""
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
