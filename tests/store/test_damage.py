"""A file that cannot be trusted gets a clear error, and is left as it is."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

import creek
from creek import CreekError


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


DAMAGE = {
    "empty": (lambda p: p.write_bytes(b""), "not a knowledge base"),
    "records": (lambda p: p.write_text("a,b\n1,2\n" * 99), "`build`"),
    "someone else's": (lambda p: execute(p, "PRAGMA application_id = 7"), "not a knowledge base"),
    "newer": (lambda p: execute(p, "PRAGMA user_version = 99"), "Upgrade creek"),
    "garbled": (lambda p: execute(p, "UPDATE columns SET data = x'00'"), "restore it from a copy"),
    "a row short": (lambda p: execute(p, "DELETE FROM entries WHERE kind = 'learned'"), "restore"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_file_that_cannot_be_read_is_named_and_left_untouched(damage, path, run):
    spoil, remedy = DAMAGE[damage]
    spoil(path)
    before = files(path.parent)
    with pytest.raises(CreekError, match=f"kb.creek.*{remedy}"):
        creek.open(path)
    assert run("net", "add", path, "tar").code == 2
    assert files(path.parent) == before


def test_another_programs_unfinished_log_is_left_alone(tmp_path):
    (tmp_path / "live").mkdir()
    with closing(sqlite3.connect(tmp_path / "live" / "theirs.creek")) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
        folder = shutil.copytree(tmp_path / "live", tmp_path / "crashed")
    before = files(folder)
    with pytest.raises(CreekError, match="not a knowledge base"):
        creek.open(folder / "theirs.creek")
    assert files(folder) == before


def test_a_file_that_gets_a_newer_format_while_open_is_not_written(path):
    kb = creek.open(path)
    execute(path, "PRAGMA user_version = 99")
    with pytest.raises(CreekError, match="Upgrade creek"):
        kb.edit.add("tar")


def test_a_file_cut_short_at_any_length_is_refused(path):
    # Its last page is then the end of a long text, and has bytes to spare.
    creek.open(path).edit.add("tar", description="x" * 30_000)
    whole = path.read_bytes()
    ends = {*range(0, len(whole), 512), *range(1, 120, 7), *range(len(whole) - 40, len(whole))}
    for end in ends:
        path.write_bytes(whole[:end])
        with pytest.raises(CreekError, match="kb.creek.*(restore it from a copy|`build`)"):
            creek.open(path)
        assert files(path.parent) == {"kb.creek": whole[:end]}


def test_damage_in_the_middle_is_refused_unless_it_changes_nothing(path):
    def content():
        with creek.open(path) as kb:
            snapshot, undoing = kb.snapshot, kb.journal.database.inverse(1)
            knowledge = snapshot.net.concepts, snapshot.schema.attributes, snapshot.learned
            return dict(kb.cases), knowledge, kb.history(), undoing

    creek.open(path).retain({"ref": "new", "item": "flange", "cause": "wear"})
    whole, sound, dice, refusals = path.read_bytes(), content(), random.Random(0), []
    in_use = [at for at, byte in enumerate(whole) if byte]
    for at in dice.sample(in_use, 400):
        noise = dice.choice([bytes([whole[at] ^ 1]), dice.randbytes(4), bytes(512)])
        damaged = (whole[:at] + noise + whole[at + len(noise) :])[: len(whole)]
        path.write_bytes(damaged)
        try:
            assert content() == sound
        except CreekError as error:
            refusals.append(str(error))
        assert files(path.parent) == {"kb.creek": damaged}
    assert len(refusals) > 200
    assert all("kb.creek" in message for message in refusals)
