import shutil

import pytest

from tests import simulated


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    path = tmp_path_factory.mktemp("kb") / "kb.creek"
    simulated.build(simulated.records(60), path=path).close()
    return path


@pytest.fixture
def path(original, tmp_path):
    """A file of 60 simulated cases, alone in its folder."""
    return shutil.copy(original, tmp_path / "kb.creek")
