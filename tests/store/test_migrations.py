"""A file of format 1 reads as format 2 would hold it, and becomes that at its first change."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import creek
from creek.store import tables
from creek.store.history import stacks


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(Path(__file__).with_name("format-1-full.creek"), tmp_path))


def format_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def contents(kb):
    snapshot = kb.snapshot
    cases = [snapshot.cases.get(id_) for id_ in snapshot.cases.ids]
    return cases, dict(snapshot.net.relations), dict(snapshot.proposals), snapshot.settings


def conditions(kb):
    return [r.conditions for r in kb.snapshot.net.relations.values() if r.type == "requires"]


def test_reading_leaves_even_a_read_only_file_as_it_was(old):
    before = old.read_bytes()
    old.chmod(0o444)
    with creek.open(old) as kb:
        assert kb.ask(text="wet floor").matches[0].id == "p31"
        assert conditions(kb) == [2, 2]
        assert "renamed" in kb.edit.redo(dry_run=True).summary
        assert kb.retain({"fluid": "oil"}, dry_run=True).cases
    assert old.read_bytes() == before


def test_each_old_summary_gives_its_kind(old):
    kinds = {e.revision: e.kind for e in creek.open(old).history() if e.kind != "other"}
    assert kinds == {0: "build", 23: "sync", 28: "retain", 32: "rename", 33: "rename"}


def test_the_first_change_migrates_the_file_and_alters_nothing_else(old):
    kb, watching = creek.open(old), creek.open(old)
    before, history = contents(kb), kb.history()
    inverses = [kb.journal.database.inverse(entry.revision) for entry in history]
    kb.edit.add("tar")
    assert format_of(old) == tables.FORMAT
    for reader in (kb, watching, creek.open(old)):
        assert (contents(reader), reader.history()[:-1]) == (before, history)
        assert reader.frame("tar").name == "tar"
    assert [kb.journal.database.inverse(entry.revision) for entry in history] == inverses


def test_the_old_history_is_undone_and_redone_with_typed_rules(old):
    kb = creek.open(old)
    before, steps = contents(kb), len(stacks(kb.history())[0])
    for _ in range(steps):
        kb.undo()
    assert (len(creek.open(old).cases), conditions(kb)) == (30, [])
    for _ in range(steps):
        kb.redo()
    assert contents(creek.open(old)) == before


def test_a_first_change_that_fails_leaves_format_1(old, monkeypatch):
    def fail(*_):
        raise sqlite3.OperationalError("disk I/O error")

    before = old.read_bytes()
    monkeypatch.setattr(tables, "append", fail)
    with pytest.raises(creek.CreekError, match="Nothing was changed"):
        creek.open(old).edit.add("tar")
    assert old.read_bytes() == before


def test_damage_since_opening_is_not_given_new_checksums(old):
    kb = creek.open(old)
    with closing(sqlite3.connect(old)) as connection, connection:
        connection.execute("UPDATE history SET author = 'x' WHERE revision = 1")
    with pytest.raises(creek.CreekError, match="damaged"):
        kb.edit.add("tar")
    assert format_of(old) == 1
