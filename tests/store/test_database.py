import sqlite3
from contextlib import closing

import pytest

import creek
from creek.store import database
from tests import simulated

QUERY = {"item": "pipe", "age": 31}


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


DAMAGE = {
    "cut short": (lambda p: p.write_bytes(p.read_bytes()[:9000]), "restore it from a copy"),
    "empty": (lambda p: p.write_bytes(b""), "not a knowledge base"),
    "records": (lambda p: p.write_text("a,b\n1,2\n" * 99), "creek build"),
    "someone else's": (lambda p: execute(p, "PRAGMA application_id = 7"), "not a knowledge base"),
    "newer": (lambda p: execute(p, "PRAGMA user_version = 99"), "Upgrade creek"),
    "garbled": (lambda p: execute(p, "UPDATE columns SET data = x'00'"), "restore it from a copy"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_file_that_cannot_be_read_is_named_and_left_untouched(damage, path):
    spoil, remedy = DAMAGE[damage]
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(creek.CreekError, match=f"kb.creek.*{remedy}"):
        creek.open(path)
    assert path.read_bytes() == before


def test_asking_neither_writes_nor_learns(path, monkeypatch):
    monkeypatch.setattr("creek.cases.learning.learn.search", None)
    before = path.read_bytes()
    assert creek.open(path).ask(QUERY).matches
    assert path.read_bytes() == before
    assert [file.name for file in path.parent.iterdir()] == ["kb.creek"]


def test_nothing_is_overwritten_unless_told(path):
    before = path.read_bytes()
    for make in (lambda **o: simulated.build(path=path, **o), lambda **o: creek.init(path, **o)):
        with pytest.raises(creek.CreekError, match="exists.*--overwrite"):
            make()
    assert path.read_bytes() == before
    assert len(creek.init(path, overwrite=True).cases) == 0


def test_a_full_disk_changes_nothing(path):
    kb, before = creek.open(path), path.read_bytes()

    def fill():
        with kb.journal.writing(), kb.journal.database.transaction() as connection:
            connection.execute("PRAGMA max_page_count = 1")
            kb.edit.add("big", description="x" * 100_000)

    with pytest.raises(creek.CreekError, match="Nothing was changed. Free some disk space"):
        fill()
    assert path.read_bytes() == before
    assert kb.revision == 0
    assert kb.snapshot.net.get("big") is None


def test_another_handle_sees_a_change_at_its_next_question(path):
    asking = creek.open(path)
    asking.ask(QUERY)
    creek.open(path).retain({"ref": "new", "item": "flange", "cause": "wear"})
    assert asking.ask({"item": "flange"}).matches[0].id == "new"


def test_cases_are_the_same_before_and_after_the_columns_are_rewritten(path, monkeypatch):
    monkeypatch.setattr(database, "_RECENT_CASES", 3)
    kb = creek.open(path)
    for i in range(5):
        kb.retain({"ref": f"n{i}", "item": f"part {i}", "age": i, "cause": "wear"})
        kb.edit.remove_cases(f"r{i}")
        reopened = creek.open(path)
        assert dict(reopened.cases) == dict(kb.cases)
        assert reopened.ask(QUERY).matches == kb.ask(QUERY).matches


def test_a_folder_is_read_only_and_its_cache_follows_its_files(tmp_path):
    folder = tmp_path / "car"
    creek.open("car").export(folder)
    with pytest.raises(creek.CreekError, match="read-only.*creek init"):
        creek.open(folder).edit.add("x")
    cases = folder / "cases.yaml"
    cases.write_text(cases.read_text().replace("case#54", "case#99"))
    assert "case#99" in creek.open(folder).cases


def test_a_missing_knowledge_base_names_the_nearest(path):
    with pytest.raises(creek.CreekError, match="Did you mean .*kb.creek"):
        creek.open(path.with_name("kbb.creek"))
