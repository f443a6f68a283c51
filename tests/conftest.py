import json
import os
from pathlib import Path
from typing import NamedTuple

import pytest

import creek
from creek.cli import main
from tests import data
from tests.data import shared

SLOW_FIXTURES = {"browser", "cluster", "capped", "gas"}
"""They start a browser, a Dask cluster or a process under limits, or build from public data."""

SLOW_FILES = {
    "test_fuzzing.py",
    "test_jobs.py",
    "test_kills.py",
    "test_serve.py",
    "test_small_tables.py",
}
"""Their tests sweep over many inputs, or start and kill processes."""


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests that are marked slow")


def is_quick(config):
    """Whether to leave out the slow tests: neither `--slow` nor any path was given."""
    return config.args_source is not config.ArgsSource.ARGS and not config.getoption("slow")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        fixtures = getattr(item, "fixturenames", ())
        if item.path.name in SLOW_FILES or SLOW_FIXTURES.intersection(fixtures):
            item.add_marker(pytest.mark.slow)
        if item.get_closest_marker("slow") and is_quick(config):
            item.add_marker(pytest.mark.skip(reason="slow: run with --slow"))


@pytest.fixture(scope="session", autouse=True)
def _public_data_is_slow(pytestconfig):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(data, "WANTED", not is_quick(pytestconfig))
        yield


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        # The model stays where it was fetched to. Only the tests that name it pay for encoding.
        patch.setenv("HF_HOME", os.environ.get("HF_HOME", f"{Path.home()}/.cache/huggingface"))
        patch.setenv("CREEK_ENCODER", "none")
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
