"""One knowledge base in many threads, and one file in many processes."""

import shutil
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import creek
from creek.core.errors import StaleRevisionError
from creek.store import tables
from creek.store.database import Database
from tests import simulated

NEVER = 30
"""Seconds after which a call is taken to be waiting for the lock that the test holds."""

WRITER = """
import sys, creek
kb = creek.open(sys.argv[1])
for i in range(8):
    kb.retain({"ref": f"{sys.argv[2]}{i}", "item": f"{sys.argv[2]} {i}", "cause": "wear"})
"""


def case(id_):
    return {"ref": id_, "item": f"part {id_}", "cause": "wear"}


def elsewhere(function):
    return ThreadPoolExecutor(1).submit(function).result(NEVER)


@pytest.fixture(params=["file", "memory"])
def kb(request, path):
    return creek.open(path) if request.param == "file" else creek.init(source=path)


@pytest.mark.parametrize("fails", [False, True])
def test_asking_neither_waits_for_a_writing_thread_nor_sees_its_work(kb, fails):
    def look():
        return kb.revision, "new" in kb.cases, kb.ask(["pipe"]).matches, kb.retriever

    before = look()
    try:
        with kb.journal.writing():
            kb.retain(case("new"))
            assert "new" in kb.cases
            assert elsewhere(look) == before
            if fails:
                raise KeyboardInterrupt
    except KeyboardInterrupt:
        assert look() == before
    assert elsewhere(look)[:2] == ((0, False) if fails else (1, True))


def test_a_change_too_large_for_sqlites_cache_does_not_shut_readers_out(path):
    kb = creek.open(path)
    with kb.journal.writing():
        kb.edit.add("big", description="x" * 5_000_000)
        assert elsewhere(lambda: creek.open(path).revision) == 0


def test_asking_does_not_wait_for_a_commit_that_takes_long(path):
    kb = creek.open(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert len(elsewhere(lambda: kb.ask(["pipe"]).matches)) == 10


def test_asking_opens_no_transaction_while_nothing_changes(path, monkeypatch):
    kb = creek.open(path)
    monkeypatch.setattr(Database, "transaction", None)
    assert kb.snapshot is kb.snapshot


def test_writers_in_several_threads_lose_nothing_and_readers_see_whole_changes(kb):
    done, size = threading.Event(), len(kb.cases)

    def write(name):
        for i in range(5):
            kb.retain(case(f"{name}{i}"))
            kb.edit.add_case({"item": f"part {name}-{i}"}, id=f"{name}-{i}")

    def read():
        revisions = []
        while not done.wait(0.001):
            snapshot = kb.snapshot
            assert len(snapshot.cases) == size + snapshot.revision
            assert kb.ask(["pipe"]).matches
            revisions.append(snapshot.revision)
        return revisions

    with ThreadPoolExecutor(6) as threads:
        readers = [threads.submit(read) for _ in range(2)]
        try:
            list(threads.map(write, "abcd"))
        finally:
            done.set()
    assert all(reader.result() == sorted(reader.result()) for reader in readers)
    assert (kb.revision, len(kb.journal.database.load().cases)) == (40, size + 40)


def test_two_processes_write_while_others_ask(path):
    size = len(creek.open(path).cases)
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, path, name]) for name in "xy"]
    asking = creek.open(path)
    while any(writer.poll() is None for writer in writers):
        for kb in asking, creek.open(path):
            snapshot = kb.snapshot
            assert len(snapshot.cases) == size + snapshot.revision
            assert len(kb.ask(["pipe"]).matches) == 10
        threading.Event().wait(0.02)
    assert [writer.returncode for writer in writers] == [0, 0]
    assert (len(asking.cases), asking.revision) == (size + 16, 16)
    assert asking.ask({"item": "y 7"}).matches[0].id == "y7"


def test_undo_and_redo_take_the_revision_that_the_caller_saw(kb):
    for name in "a", "b":
        kb.edit.add(name)
    with pytest.raises(StaleRevisionError, match='added the concept "b"'):
        kb.undo(revision=1)
    assert kb.undo(revision=2).revision == 3
    with pytest.raises(StaleRevisionError):
        kb.redo(revision=2)
    assert kb.redo(revision=3).revision == 4


def test_a_reader_takes_in_a_few_changes_without_loading_the_cases_again(path, monkeypatch):
    asking, writing = creek.open(path), creek.open(path)
    writing.retain(case("new"))
    writing.edit.remove_cases("r1")
    writing.edit.add("tar")
    writing.undo()
    monkeypatch.setattr(tables, "cases_of", None)
    assert dict(asking.cases) == dict(writing.cases)
    assert asking.snapshot.net.concepts == writing.snapshot.net.concepts


@pytest.mark.parametrize("how", ["built over", "copied over"])
def test_a_reader_follows_a_file_that_is_replaced_at_the_same_revision(path, how):
    kb = creek.open(path)
    target = path if how == "built over" else path.with_name("other.creek")
    simulated.build(simulated.records(45), path=target, overwrite=True)
    if how == "copied over":
        shutil.copyfile(target, path)
    assert len(kb.cases) == 45
    kb.retain(case("new"))
    assert len(creek.open(path).cases) == 46


def test_a_file_is_not_replaced_under_a_writer(path):
    kb = creek.open(path)
    with ThreadPoolExecutor(1) as thread:
        with kb.journal.writing():
            kb.edit.add("tar")
            replacing = thread.submit(creek.init, path, overwrite=True)
            with pytest.raises(TimeoutError):
                replacing.result(0.3)
        assert replacing.result().revision == 0


def test_an_idle_knowledge_base_is_one_file_that_may_be_copied(path):
    kb = creek.open(path)
    kb.retain(case("new"))
    assert [*path.parent.iterdir()] == [path]
    assert "new" in creek.open(shutil.copy(path, path.with_name("copy.creek"))).cases


@pytest.mark.parametrize("replacing", [False, True])
def test_a_reader_counts_only_the_new_cases_and_answers_as_if_opened_anew(path, replacing):
    asking, query = creek.open(path), {"item": "pipe", "site": "north"}
    asking.ask(query)
    record = {"ref": "r59" if replacing else "new", "item": "pipe", "cause": "wear"}
    creek.open(path).retain(record, replace=replacing)
    assert asking.retriever.models.is_coded != replacing
    assert asking.ask(query).to_dict() == creek.open(path).ask(query).to_dict()
