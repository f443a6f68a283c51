"""Writing over a folder loses nothing."""

import errno
import shutil
from pathlib import Path

import pytest

from creek.core.errors import StoreError
from creek.interchange.locate import locate
from creek.store.text import read_folder, write_folder


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(locate("car"), tmp_path / "kb")
    (tmp_path / "kb" / ".git").mkdir()
    (tmp_path / "kb" / ".git" / "HEAD").write_text("main")
    return tmp_path / "kb"


@pytest.fixture(scope="module")
def pipeline():
    return read_folder(locate("pipeline"))


def content(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_a_folder_with_files_is_not_written_unless_told(folder, pipeline):
    before = content(folder)
    with pytest.raises(StoreError, match="overwrite=True"):
        write_folder(pipeline, folder, overwrite=False)
    assert content(folder) == before


def test_an_empty_folder_needs_no_permission(tmp_path, pipeline):
    write_folder(pipeline, tmp_path, overwrite=False)
    assert {path.name for path in tmp_path.iterdir()} == {"net.yaml", "attributes.yaml"}


def test_overwriting_replaces_all_of_creeks_files_and_none_of_the_users(folder, pipeline):
    (folder / "cases.yaml").rename(folder / "Cases.yml")
    theirs = {p: held for p, held in content(folder).items() if ".y" not in p.name}
    write_folder(pipeline, folder, overwrite=True)
    after = content(folder)
    assert theirs.items() <= after.items()
    assert {path.name for path in after.keys() - theirs} == {"net.yaml", "attributes.yaml"}
    assert read_folder(folder).net.concepts == pipeline.net.concepts


def test_a_file_is_never_replaced_by_a_folder(folder, pipeline):
    with pytest.raises(StoreError, match="is a file"):
        write_folder(pipeline, folder / "README.md", overwrite=True)


def failing_at(monkeypatch, method, step, act):
    real, calls = getattr(Path, method), iter(range(100))

    def call(*arguments, **options):
        if next(calls) == step:
            act()
        return real(*arguments, **options)

    monkeypatch.setattr(Path, method, call)


def full_disk():
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("method", "step"), [("write_text", 0), ("write_text", 1), *(("rename", n) for n in range(6))]
)
def test_a_failure_at_any_step_leaves_the_folder_as_it_was(
    folder, pipeline, monkeypatch, method, step
):
    before = content(folder)
    failing_at(monkeypatch, method, step, full_disk)
    with pytest.raises(StoreError, match="No space left"):
        write_folder(pipeline, folder, overwrite=True)
    assert content(folder) == before


def test_a_failure_leaves_no_new_folder(tmp_path, pipeline, monkeypatch):
    failing_at(monkeypatch, "write_text", 1, full_disk)
    with pytest.raises(StoreError):
        write_folder(pipeline, tmp_path / "new", overwrite=False)
    assert content(tmp_path) == {}


@pytest.mark.parametrize("step", range(6))
def test_what_a_kill_would_leave_is_refused_and_can_be_written_again(
    folder, pipeline, monkeypatch, step
):
    left, old = folder.with_name("left"), (folder / "net.yaml").read_bytes()
    failing_at(monkeypatch, "rename", step, lambda: shutil.copytree(folder, left))
    write_folder(pipeline, folder, overwrite=True)
    with pytest.raises(StoreError, match="cut short"):
        read_folder(left)
    assert old in content(left).values()
    write_folder(pipeline, left, overwrite=True)
    assert read_folder(left).net.concepts == pipeline.net.concepts


def test_two_spellings_of_one_file_are_refused(folder):
    shutil.copy(folder / "net.yaml", folder / "net.yml")
    with pytest.raises(StoreError, match=r"both net\.yaml and net\.yml"):
        read_folder(folder)


def test_a_folder_of_other_things_is_no_knowledge_base(tmp_path):
    with pytest.raises(StoreError, match=r"has no net\.yaml"):
        read_folder(tmp_path)
