"""Giving an existing file an encoder. These use the real model, on invented records."""

import pytest

import creek
from creek.cli import main
from creek.text import encoder

JOBS = {"hot": "motor running very hot", "struck": "backhoe hit the pipe", "worn": "seal worn out"}
WORDS = "engine overheats"


@pytest.fixture
def path(tmp_path):
    records = [{"id": id_, "job": job} for id_, job in JOBS.items()]
    creek.build(records, id="id", text=["job"], path=tmp_path / "jobs.creek").close()
    return tmp_path / "jobs.creek"


def test_encoding_is_one_change_that_can_be_undone(path):
    kb = creek.open(path)
    before = kb.ask(text=WORDS).matches
    assert kb.info().encoder == "none"
    assert kb.encode().revision == 1
    reopened = creek.open(path)
    best = reopened.ask(text=WORDS).matches[0]
    assert (reopened.info().encoder, best.id) == (encoder.DEFAULT_MODEL, "hot")
    assert best.score > before[0].score + 0.1
    assert kb.encode().action == "none"
    kb.undo()
    assert kb.ask(text=WORDS).matches == before


def test_a_missing_model_is_fetched_and_what_was_retained_without_it_is_encoded(path, monkeypatch):
    def lacking(*_, **__):
        raise encoder.EncoderUnavailableError("not here")

    creek.open(path).encode()
    with monkeypatch.context() as patch:
        patch.setattr(encoder, "load", lacking)
        kb = creek.open(path)
        assert "no encoder" in [note.kind for note in kb.ask(text=WORDS).notes]
    assert kb.encode().action == "none"
    assert "no encoder" not in [note.kind for note in kb.ask(text=WORDS).notes]
    with monkeypatch.context() as patch:
        patch.setattr(encoder, "load", lacking)
        kb.retain({"job": "smoke from the stator"})
    assert kb.encode().summary == "encoded 1 text"
    assert creek.open(path).encode().action == "none"


def test_a_model_that_cannot_be_had_changes_nothing(path, tmp_path):
    kb = creek.open(path)
    with pytest.raises(creek.CreekError, match="cannot be loaded"):
        kb.encode(tmp_path)
    assert kb.revision == 0


def test_a_base_with_no_narratives_has_nothing_to_encode():
    kb = creek.init()
    assert kb.info().encoder is None
    with pytest.raises(creek.CreekError, match="no narratives"):
        kb.encode()


def test_the_command_sets_and_removes_the_encoder(path, capsys):
    def run(*arguments):
        with pytest.raises(SystemExit, match="0"):
            main([arguments[0], str(path), *arguments[1:]])
        return capsys.readouterr().out

    run("encode")
    assert f"Encoder: {encoder.DEFAULT_MODEL}" in run("info")
    assert "removed the encoder" in run("encode", "--encoder", "none")
    assert "Encoder: none" in run("info")


def test_an_imported_folder_does_not_choose_the_encoder(path, tmp_path):
    kb = creek.open(path)
    kb.encode()
    kb.export(tmp_path / "folder")
    kb.encode("none")
    kb.import_(tmp_path / "folder", replace=True)
    assert kb.info().encoder == "none"
