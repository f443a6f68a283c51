"""Where creek may not write, or the disk is full, it says so and changes nothing."""

import shutil
import tempfile
from pathlib import Path

import pytest

import creek
from creek import CreekError
from creek.core import caches
from tests import simulated
from tests.children import forks, room_for, under, unprivileged

pytestmark = forks


def export(kb, path):
    kb.export(path, overwrite=True)


WRITERS = {
    "built.creek": lambda _, path: simulated.build(path=path, overwrite=True),
    "saved.creek": lambda kb, path: kb.save(path, overwrite=True),
    "report.html": lambda kb, path: kb.ask(["pipe"]).save(path, overwrite=True),
    **dict.fromkeys(["a.csv", "a.xlsx", "a.jsonl", "a.parquet", "a.ttl", "text"], export),
}


@pytest.fixture
def folder():
    """Unlike `tmp_path`, within the reach of another user."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        yield Path(name)


def tree(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def permit(folder, folders, files):
    for path in folder, *folder.rglob("*"):
        path.chmod(folders if path.is_dir() else files)


HARDSHIPS = {
    "full disk": (room_for(600), 0o777, 0o666),
    "read-only folder": (unprivileged, 0o555, 0o666),
    "read-only file": (unprivileged, 0o777, 0o444),
}


@pytest.mark.parametrize("hardship", HARDSHIPS)
@pytest.mark.parametrize("name", WRITERS)
def test_an_output_that_cannot_be_written_leaves_the_old_one(name, hardship, original, folder):
    kb, (limit, *modes) = creek.init(source=original), HARDSHIPS[hardship]
    WRITERS[name](kb, folder / name)
    kb.edit.remove_cases("r1")
    permit(folder, *modes)
    before = tree(folder)
    with pytest.raises(CreekError, match=f"{name}.*(Nothing was changed|is read-only)"):
        under(limit, lambda: WRITERS[name](kb, folder / name))
    assert tree(folder) == before


@pytest.mark.parametrize("hardship", [*HARDSHIPS, "disk that fills in the commit"])
def test_a_change_that_cannot_be_written_is_not_made_and_asking_goes_on(hardship, original, folder):
    path = shutil.copy(original, folder / "kb.creek")
    limit, *modes = HARDSHIPS.get(hardship, (room_for(path.stat().st_size), 0o777, 0o666))
    best = creek.open(path).ask(["pipe"]).matches[0].id
    creek.init(source=path).edit.add("warm")
    permit(folder, *modes)

    def attempt():
        kb = creek.open(path)
        with pytest.raises(CreekError, match="kb.creek.*Nothing was changed.*(write|space)"):
            kb.edit.add("big", description="x" * 100_000)
        return kb.revision, kb.snapshot.net.get("big"), kb.ask(["pipe"]).matches[0].id

    assert under(limit, attempt) == (0, None, best)
    assert tree(folder) == {path: original.read_bytes()}


def test_sqlites_own_word_for_a_full_disk_has_its_remedy(path):
    kb = creek.open(path)
    with (  # noqa: PT012
        pytest.raises(CreekError, match="Nothing was changed. Free some disk space"),
        kb.journal.writing(),
        kb.journal.database.transaction() as connection,
    ):
        connection.execute("PRAGMA max_page_count = 1")
        kb.edit.add("big", description="x" * 100_000)
    assert kb.revision == 0


def test_a_replaced_file_keeps_its_permissions_and_its_link(original, tmp_path):
    target, link = tmp_path / "private.csv", tmp_path / "link.csv"
    target.touch(0o600)
    link.symlink_to(target)
    export(creek.open(original), link)
    assert link.is_symlink()
    assert (target.stat().st_mode & 0o777, target.read_text()[:3]) == (0o600, "ref")


@pytest.fixture
def cache(folder, monkeypatch):
    monkeypatch.setattr(caches.platformdirs, "user_cache_path", lambda _: folder / "home" / "cache")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder / "home" / "cache"


@pytest.mark.parametrize(
    "spoil", [lambda b: b[:5000], lambda b: b"junk", lambda b: b.replace(b"case#54", b"case#45")]
)
def test_a_damaged_cache_is_made_again(spoil, cache):
    cases = dict(creek.open("car").cases)
    (cached,) = cache.iterdir()
    whole = cached.read_bytes()
    cached.write_bytes(spoil(whole))
    assert dict(creek.open("car").cases) == cases
    assert cached.read_bytes() == whole


def test_the_cache_may_be_deleted_while_in_use(cache):
    creek.open("car")
    car = creek.open("car")
    shutil.rmtree(cache)
    assert len(car.history()) == 1


def test_a_full_disk_leaves_no_cache_and_no_error(cache):
    assert under(room_for(600), lambda: len(creek.open("car").cases)) == 10
    assert not tree(cache)


@pytest.mark.parametrize("home", ["read-only", "a file"])
def test_without_a_home_the_cache_is_private_among_the_temporary_files(home, cache, folder):
    text = folder / "car"
    creek.open("car").export(text)
    shutil.rmtree(cache.parent)
    cache.parent.mkdir(0o555) if home == "read-only" else cache.parent.touch()
    assert under(unprivileged, lambda: len(creek.open(text).cases)) == 10
    (private,) = folder.glob("creek-*")
    assert (private.stat().st_mode & 0o777, len(tree(private))) == (0o700, 1)
    private.chmod(0o777)
    assert under(unprivileged, caches.cache_folder) is None
    assert under(unprivileged, lambda: len(creek.open(text).cases)) == 10
