import os
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

import creek
from creek.core import progress
from creek.core.errors import LimitError, UnknownNameError
from creek.web import jobs as module
from creek.web.jobs import Jobs

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it looks at processes as POSIX does")

PATIENCE = 120


def describe(kb):
    print("a stray line")
    return kb.snapshot.name, len(kb.cases), kb.journal.read_only, os.getpid(), os.nice(0)


def spin(kb):
    """It never returns to creek, so only a kill stops it."""
    progress.report(str(kb.journal.database.path), os.getpid())
    while True:
        pass


def explain(kb):
    return kb.explain("no-such-thing", "battery-low")


def divide(kb):
    return 1 / 0


def die(kb):
    os._exit(9)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def spinning(job):
    until(lambda: job.progress[1])
    return Path(job.progress[0]), job.progress[1]


@pytest.fixture
def jobs(monkeypatch):
    monkeypatch.setattr(module, "AT_ONCE", 1)
    monkeypatch.setattr(module, "NICENESS", 1)
    with closing(Jobs()) as jobs:
        yield jobs


@pytest.fixture
def start(jobs):
    return partial(jobs.start, creek.init(None, source="car"), kind="test", title="A test")


def test_work_runs_in_a_humbler_process_on_a_read_only_copy(jobs):
    kb = creek.init(None, source="car")
    kb.edit.add("rust")
    job = jobs.start(kb, describe, kind="test", title="A test", author="ann")
    assert job.wait(PATIENCE)
    name, cases, read_only, pid, niceness = job.result
    assert (name, cases, read_only) == (kb.snapshot.name, len(kb.cases), True)
    assert pid != os.getpid()
    assert niceness == min(os.nice(0) + 1, 19)
    status = job.status()
    assert (status.state, status.author, status.revision) == ("done", "ann", kb.revision)
    job.cancel()
    assert jobs[job.id].state == "done"


def test_a_cancel_kills_the_work_and_gives_its_turn_to_the_next(start):
    first, second, third = start(spin), start(spin), start(describe)
    copy, pid = spinning(first)
    assert [job.state for job in (first, second, third)] == ["running", "waiting", "waiting"]
    second.cancel()
    first.cancel()
    assert third.wait(PATIENCE)
    assert [job.state for job in (first, second, third)] == ["cancelled", "cancelled", "done"]
    assert second.revision is None
    assert not is_running(pid)
    assert not copy.parent.exists()


@pytest.mark.parametrize(
    ("work", "message"),
    [(explain, '"no-such-thing"'), (divide, "ZeroDivisionError"), (die, "stopped short")],
)
def test_a_failure_is_a_message(start, work, message):
    job = start(work)
    assert job.wait(PATIENCE)
    assert job.state == "failed"
    assert message in job.error


def test_the_queue_and_the_list_are_bounded(jobs, start, monkeypatch):
    monkeypatch.setattr(module, "KEPT", 2)
    other = start(spin, kind="other")
    waiting = [start(spin) for _ in range(module.MOST_WAITING)]
    with pytest.raises(LimitError, match="waiting already"):
        start(spin)
    for job in waiting:
        job.cancel()
    newest = start(spin)
    assert jobs.list("test") == [newest, waiting[-1], waiting[-2]]
    assert jobs[other.id] is other
    with pytest.raises(UnknownNameError):
        jobs[waiting[0].id]


def test_closing_leaves_no_child_and_no_copy(jobs, start):
    copy, pid = spinning(start(spin))
    jobs.close()
    assert not is_running(pid)
    assert not copy.parent.exists()


def test_no_child_outlives_a_server_that_is_killed():
    script = f"""
import creek, {__name__} as tests
from creek.web import jobs
jobs.NICENESS = 0
job = jobs.Jobs().start(creek.open("car"), tests.spin, kind="test", title="")
print(*tests.spinning(job), sep="\\n", flush=True)
job.wait()
"""
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as server:
        copy, pid = Path(server.stdout.readline().strip()), int(server.stdout.readline())
        assert is_running(pid)
        server.kill()
    until(lambda: not is_running(pid))
    assert not copy.parent.exists()
