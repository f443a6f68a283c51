"""Killed in the middle of a write, a process loses nothing that it had acknowledged."""

import os
import random
import shutil
import signal
import time
from itertools import chain

import pytest

import creek
from creek.cases.model.snapshot import Snapshot
from creek.store import tables
from creek.store.delta import Delta
from tests import simulated
from tests.children import child, forks, room_for, under

pytestmark = forks
KILLS = 40
"""For each of the five kinds of work."""

ATTEMPTS = 1000

RECORDS = simulated.records(12)[["ref", "site", "cause"]].to_dict("records")


def retain(path, step):
    creek.open(path).retain({"ref": f"n{step}", "site": f"site {step}", "cause": "wear"})


def build(path, step):
    """First where there is no file, and then over one."""
    creek.build(RECORDS[: 11 + step], id="ref", diagnosis="cause", path=path, overwrite=True)


def import_(path, step):
    taxonomy = path.parent.with_name("taxonomy.yaml")
    taxonomy.write_text(f"name: kit {step}\nchildren: [name: saw {step}, name: file {step}]")
    creek.open(path).import_(taxonomy)


def merge(path, step):
    creek.open(path).edit.merge(["site=north", "site=east"][step], "site=south")


def relearn(path, step):
    kb = creek.open(path)
    learned = kb.snapshot.learned
    kb.edit.remove_cases(*(f"r{4 * step + i}" for i in range(4)))
    assert kb.snapshot.learned != learned


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    build(path := tmp_path_factory.mktemp("kb") / "kb.creek", 1)
    return path


def state(path):
    if not path.exists():
        return None
    with creek.open(path) as kb:
        entries = sorted(Delta.between(Snapshot(""), kb.snapshot).rows())
        return entries, dict(kb.cases), [entry.summary for entry in kb.history()]


def is_writing(path):
    return any(name != path.name for name in os.listdir(path.parent))  # noqa: PTH208


def is_committing(path):
    """SQLite marks its journal just before it first overwrites a page of the file."""
    try:
        with path.with_name(f"{path.name}-journal").open("rb") as journal:
            return any(journal.read(8))
    except FileNotFoundError:
        return False


def killed(work, path, step, is_inside, delay):
    """Kill a child some time after `is_inside` comes to hold in this step of its work.

    Returns how many steps it had acknowledged, or `None` if the moment had passed by then.
    """

    def run(pipe):
        for done in range(step + 1):
            work(path, done)
            pipe.write(b".")

    with child(run) as (process, pipe):
        acknowledged = pipe.read(step)
        os.set_blocking(pipe.fileno(), False)
        while not is_inside(path):
            if (last := pipe.read(1)) is not None:
                assert last, "the work failed"
                return None
            time.sleep(0.0001)
        time.sleep(delay)
        # Stopped first, so that it is known where the kill lands.
        os.kill(process, signal.SIGSTOP)
        os.waitid(os.P_PID, process, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        return len(acknowledged + (pipe.read() or b"")) if is_inside(path) else None


@pytest.mark.parametrize("work", [retain, build, import_, merge, relearn])
def test_a_kill_inside_a_write_leaves_whole_changes_only(work, original, tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "_RECENT_CASES", 1)
    path = tmp_path / "alone" / "kb.creek"

    def afresh():
        shutil.rmtree(path.parent, ignore_errors=True)
        path.parent.mkdir()
        if work is not build:
            shutil.copy(original, path)

    afresh()
    states = [state(path)]
    for step in range(2):
        work(path, step)
        states.append(state(path))
    assert states[0] != states[1] != states[2]

    dice, kills, longest = random.Random(0), 0, {is_writing: 0.004, is_committing: 0.002}
    for _ in range(ATTEMPTS):
        afresh()
        step = dice.randrange(2)
        is_inside = is_committing if kills % 4 and work is not build else is_writing
        acknowledged = killed(work, path, step, is_inside, dice.uniform(0, longest[is_inside]))
        # The delays grow to span the write, however quick the disk is.
        longest[is_inside] *= 0.6 if acknowledged is None else 1.1
        if acknowledged is None:
            continue
        kills += 1
        assert state(path) == states[acknowledged]
        if kills % 2:
            work(path, step)
            assert state(path) == states[step + 1]
            assert [*path.parent.iterdir()] == [path]
        if kills == KILLS:
            return
    pytest.fail(f"only {kills} kills landed inside a write")


@pytest.fixture
def cut_short(original, tmp_path):
    """A file that a killed writer has partly overwritten, with the journal that mends it."""
    path = tmp_path / "kb.creek"
    merge(shutil.copy(original, path), 0)
    for attempt in range(ATTEMPTS):
        path.with_name("kb.creek-journal").unlink(missing_ok=True)
        killed(merge, shutil.copy(original, path), 0, is_committing, attempt % 10 * 0.0002)
        if is_committing(path) and path.read_bytes() != original.read_bytes():
            return path
    pytest.fail("no kill landed inside a commit")


@pytest.mark.parametrize("deleted", [False, True])
def test_a_killed_writers_journal_is_not_played_into_a_new_file(cut_short, deleted):
    if deleted:
        cut_short.unlink()
    build(cut_short, 0)
    assert len(creek.open(cut_short).cases) == 11
    assert [*cut_short.parent.iterdir()] == [cut_short]


def test_a_save_that_fails_over_a_killed_writers_file_leaves_it_whole(cut_short, original):
    larger = creek.init(source=original)
    larger.edit.add("big", description="x" * 200_000)
    with pytest.raises(creek.CreekError, match="Nothing was changed"):
        under(room_for(150_000), lambda: larger.save(cut_short, overwrite=True))
    assert state(cut_short) == state(original)


@pytest.mark.parametrize("name", ["out.csv", "out"])
def test_what_a_killed_export_leaves_goes_with_the_next(name, original, tmp_path):
    kb, path = creek.open(original), tmp_path / name

    def export(path, _):
        kb.export(path, overwrite=True)

    def has_draft(_):
        return any(
            name.startswith(".") for _, *names in os.walk(tmp_path) for name in chain(*names)
        )

    assert any(killed(export, path, 0, has_draft, 0) == 0 for _ in range(ATTEMPTS))
    export(path, 0)
    assert not has_draft(path)
