import pytest

import creek
from creek.store import tables
from tests import simulated

QUERY = {"item": "pipe", "age": 31}


def test_asking_neither_writes_nor_learns(path, monkeypatch):
    monkeypatch.setattr("creek.cases.fitting.learn.search", None)
    before = path.read_bytes()
    assert creek.open(path).ask(QUERY).matches
    assert path.read_bytes() == before
    assert [file.name for file in path.parent.iterdir()] == ["kb.creek"]


def test_nothing_is_overwritten_unless_told(path):
    before = path.read_bytes()
    for make in (lambda **o: simulated.build(path=path, **o), lambda **o: creek.init(path, **o)):
        with pytest.raises(creek.CreekError, match="exists.*overwrite=True"):
            make()
    assert path.read_bytes() == before
    assert len(creek.init(path, overwrite=True).cases) == 0


def test_another_handle_sees_a_change_at_its_next_question(path):
    asking = creek.open(path)
    asking.ask(QUERY)
    creek.open(path).retain({"ref": "new", "item": "flange", "cause": "wear"})
    assert asking.ask({"item": "flange"}).matches[0].id == "new"


def test_cases_are_the_same_before_and_after_the_columns_are_rewritten(path, monkeypatch):
    monkeypatch.setattr(tables, "_RECENT_CASES", 3)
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
    with pytest.raises(creek.CreekError, match="read-only.*`init\\(.my.creek., source="):
        creek.open(folder).edit.add("x")
    cases = folder / "cases.yaml"
    cases.write_text(cases.read_text().replace("case#54", "case#99"))
    assert "case#99" in creek.open(folder).cases


def test_a_missing_knowledge_base_names_the_nearest(path):
    with pytest.raises(creek.CreekError, match="Did you mean .*kb.creek"):
        creek.open(path.with_name("kbb.creek"))
