import json
from typing import NamedTuple

import pytest

import creek
from creek.cli import main
from tests.data import shared


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def run(capsys):
    """Runs the `creek` command in this process."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Ran(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def gas():
    """The public gas transmission incidents with their 28 findings. Tests must not change it."""
    folder = shared("phmsa-gas-transmission")
    return creek.build(
        folder / "incidents.xlsx",
        diagnosis="MAP_CAUSE",
        id="REPORT_NUMBER",
        findings=(folder / "findings.txt").read_text().split(),
        text=["NARRATIVE"],
    )
