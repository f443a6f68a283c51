"""A sound file opens wherever it lies, and is never called damaged."""

import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from creek.core.errors import StoreError
from creek.core.safe_files import sqlite_uri
from creek.store.connections import explained


def test_sqlite_takes_the_uri_of_a_windows_share(tmp_path):
    share = PureWindowsPath("//server/team/pumps #1.creek")
    assert sqlite_uri(share, "mode=ro") == "file:////server/team/pumps%20%231.creek?mode=ro"
    assert sqlite_uri(PureWindowsPath("C:/a.creek"), "mode=ro") == "file:///C:/a.creek?mode=ro"


@pytest.mark.skipif("os.name == 'nt'", reason="only POSIX reads //tmp as the local /tmp")
def test_a_path_in_the_form_of_a_share_opens(tmp_path):
    uri = sqlite_uri(PureWindowsPath(f"/{tmp_path}/a b.db"), "mode=rwc")
    with closing(sqlite3.connect(uri, uri=True)) as connection:
        connection.execute("CREATE TABLE t (x)")
    assert (tmp_path / "a b.db").stat().st_size


def use_after_closing():
    (connection := sqlite3.connect(":memory:")).close()
    connection.execute("SELECT 1")


@pytest.mark.parametrize(
    "fail", [lambda: sqlite3.connect("file:a.creek?mode=none", uri=True), use_after_closing]
)
def test_a_failure_that_is_not_the_files_is_not_called_damage(fail):
    with pytest.raises(StoreError, match="a.creek: ") as caught, explained("a.creek"):
        fail()
    assert "damaged" not in str(caught.value)
